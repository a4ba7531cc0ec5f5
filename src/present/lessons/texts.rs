//! Each lesson's words and dials.

/// Something to move.
pub struct Dial {
    pub label: &'static str,
    pub stops: &'static [&'static str],
    pub start: usize,
}

pub struct Text {
    /// Its name in a link.
    pub key: &'static str,
    pub title: &'static str,
    pub opening: &'static str,
    pub sample: Option<&'static str>,
    pub dials: &'static [Dial],
    pub question: &'static str,
    pub answer: &'static str,
}

const SCORES: &[&str] = &["2", "3", "4", "5", "6", "7", "8", "9", "10"];

pub const BALANCE: Text = Text {
    key: "balance",
    title: "How the balance indices react",
    opening: "Before any model is trained, you can count who is in the data. A balance index turns those counts into one number, from 0 (everyone in one class) to 1 (all classes equal). Here every class has 100 people but the last, which is yours to change.",
    sample: None,
    dials: &[
        Dial {
            label: "People in the last class",
            stops: &[
                "0", "1", "2", "5", "10", "20", "35", "50", "75", "100", "200", "500", "1000",
                "5000",
            ],
            start: 7,
        },
        Dial { label: "Number of classes", stops: &["2", "3", "4", "5", "6", "8"], start: 0 },
    ],
    question: "Shrink the last class to 2 people, then add classes. Which index still sounds the alarm?",
    answer: "Only IIR, the smallest class divided by the largest. The others describe the spread as a whole, so one nearly empty class hardly moves them once there are several full ones. That is why an attribute with no flag is not cleared: look at the counts.",
};

pub const COMPAS: Text = Text {
    key: "compas",
    title: "COMPAS, and why the criteria conflict",
    opening: "COMPAS scores defendants from 1 to 10 for their risk of re-arrest. Journalists found that its false alarms fell more often on Black defendants. Its maker replied that a flag meant about the same in both groups. The first two rows below are the journalists' test (separation), and the last two are the maker's (sufficiency).",
    sample: Some("compas"),
    dials: &[
        Dial { label: "Flag African-American defendants from a score of", stops: SCORES, start: 3 },
        Dial { label: "Flag Caucasian defendants from a score of", stops: SCORES, start: 3 },
    ],
    question: "Can you set the two thresholds so that all four pairs of dots meet?",
    answer: "No. Raise the first threshold until the error rates meet, and a flag now means a higher chance of re-arrest in one group than in the other. This is arithmetic, not a fault of these scores: when two groups are re-arrested at different rates, only a perfect predictor meets both tests. You must choose by the harm. Re-arrest also depends on who is policed, so the base rates are not neutral facts either.",
};

/// Its figures are the threshold explorer's.
pub const FICO: Text = Text {
    key: "fico",
    title: "What each rule costs",
    opening: "A lender sees a credit score and must choose whom to accept. One default wipes out the gain from several repaid loans, so a loan pays only above the break-even chance of repayment. Each rule below is a different idea of fairness, solved for the most profit that it allows.",
    sample: Some("fico"),
    dials: &[],
    question: "Which rule gives up the most profit? Do all the people who gain a loan under it benefit?",
    answer: "Demographic parity gives up the most. To accept every group at one rate, it refuses likely repayers in some groups and lends to likely defaulters in others, and a default harms the borrower too. Equal opportunity looks only at people who would repay, and costs much less. Equalised odds lies between them: it makes every group share the error rates of the group whose scores are least informative, partly by lot.",
};

pub const PROXIES: Text = Text {
    key: "proxies",
    title: "Why removing the attribute does not remove the bias",
    opening: "A logistic regression learns from the 1994 US census who earned over $50,000. The obvious way to make it treat women and men alike is to hide their sex from it. Take that column away, and then the ones that hint at it. The model is trained afresh each time.",
    sample: Some("adult"),
    dials: &[Dial {
        label: "Hidden from the model",
        stops: &[
            "nothing",
            "sex",
            "sex and role in the household",
            "those and marital status",
            "those and occupation",
            "those and hours worked",
            "those and age",
        ],
        start: 0,
    }],
    question: "What happens to the gap when only sex is hidden? What does it take to shrink it?",
    answer: "Hiding sex changes almost nothing, because the other columns give it away: “husband” and “wife” most plainly, but also marital status and occupation. The gap narrows only when those go too, and accuracy goes with them. Hiding the attribute from the auditor is worse still, since the gap can then no longer be measured.",
};

pub const CHANCE: Text = Text {
    key: "chance",
    title: "How small groups produce gaps by chance",
    opening: "An employer hires by lot: each of 1,000 applicants in a large group has a 30% chance. At first, so does each applicant in a small group, and nobody is treated differently. The hiring is drawn 1,000 times, and each time it is audited.",
    sample: None,
    dials: &[
        Dial {
            label: "People in the small group",
            stops: &["5", "10", "20", "30", "50", "100", "200", "500", "1000"],
            start: 2,
        },
        Dial {
            label: "Their real chance, in per cent",
            stops: &["10", "15", "20", "25", "30"],
            start: 4,
        },
    ],
    question: "With 20 people treated like everyone else, how often does the four-fifths rule cry foul? Now cut their real chance to 20%. How many people does a test need to notice?",
    answer: "The bare rule fails an even-handed employer about half the time, because with 20 people one hire moves the rate by five points. A test keeps false alarms to 5% or less, but in a small group it also misses real harm: it takes a couple of hundred people before a cut from 30% to 20% is usually caught. So a small group's gap is rarely proof, and its lack of a finding is no clearance.",
};
