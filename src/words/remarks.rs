//! Each remark's sentence, and each doubt's about an adjusted gap.

use std::fmt;

use crate::{
    base::text::{counted, grouped, quoted},
    learn::{smote::Shortcut, svm::LANDMARKS},
    measure::gaps::Undefined,
    report::{
        claims::Doubt,
        remark::Remark,
        source::{GIVEN, source_label},
    },
};

pub const UNANIMOUS: &str = "Everyone got the same decision, so the groups cannot differ in how they were treated and nothing about them is judged. Check the decision column, its positive value and any threshold.";

impl fmt::Display for Remark {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&sentence(self))
    }
}

fn sentence(remark: &Remark) -> String {
    match remark {
        Remark::Noted(note) => note.to_string(),
        Remark::LeftOut(it) => format!("Rows {} because {}: {}.", if it.filtered { "filtered out" } else { "dropped" }, it.reason, grouped(it.rows)),
        Remark::DroppedRowsCounted => "Class sizes and balance count the dropped rows too.".into(),
        Remark::Published { size, rounded_to } => published(*size, *rounded_to),
        Remark::Discreet(sentence) => sentence.clone(),
        Remark::SingleClass { attribute, class } => format!(
            "“{attribute}” has a single class{}. Its indices are 0 and it has no gaps: the data say nothing about anyone else.",
            class.as_ref().map(|class| format!(", “{class}”")).unwrap_or_default()
        ),
        Remark::OnlyInPopulation { attribute, class } => format!(
            "{} is in the population given for “{attribute}”, but no row has it.",
            class.as_ref().map_or("A class".into(), |class| format!("“{class}”"))
        ),
        Remark::UndefinedRates { attribute, undefined } => format!(
            "In “{attribute}”, a group whose rate has a zero denominator was {}. Each gap lists such groups.",
            match undefined {
                Undefined::Omit => "left out of that gap",
                Undefined::Zero => "counted as 0",
            }
        ),
        Remark::WorseThanChance(decider) => format!(
            "{}: the AUC is under 0.5, so the scores rank people worse than chance.{}",
            source_label(decider.0, decider.1),
            if *decider == GIVEN { " Check the score's direction and the positive outcome." } else { "" }
        ),
        Remark::Unanimous(GIVEN) => UNANIMOUS.into(),
        Remark::Unanimous((model, variant)) => format!(
            "{}: in at least one run it gave everyone the same decision, so its small gaps mean nothing.",
            source_label(*model, *variant)
        ),
        Remark::WhoCountsForPay => "The pay tables count the rows of women and men. Hourly pay that is blank, or zero or less, leaves a row out of the figures on pay, but not of those on bonuses. A blank bonus is no bonus. No figure is given for fewer than three people.".into(),
        Remark::ExtremeAmounts => "A few amounts are so far from the rest that they blur the means. So like-with-like gaps are given in per cent, from the amount's logarithm, which they move far less.".into(),
        Remark::ProportionalAmounts => "The controls fit the amount much better in per cent than in units. So like-with-like gaps are given in per cent, from its logarithm.".into(),
        Remark::RivalsLackRows { rows } => format!("The rival scores are compared without {} that lack one of them.", counted(*rows, "row")),
        Remark::NotTuned => "The models were not tuned, so they have no cross-validated F1.".into(),
        Remark::StoppedEarly((model, variant)) => format!(
            "{}: in at least one run the solver stopped at its limit of work, short of its tolerance.",
            source_label(*model, *variant)
        ),
        Remark::Smote(Shortcut::FewNeighbours) => "SMOTE had fewer than 5 neighbours in the smaller class, so it used those there were.".into(),
        Remark::Smote(Shortcut::AllCategorical) => "All features are categorical, so SMOTE found neighbours by counting mismatches.".into(),
        Remark::Smote(Shortcut::NoSpread) => "Most numeric features have no spread in the smaller class, so SMOTE counted a category mismatch as 1.".into(),
        Remark::KernelApproximated { above_rows, in_audited_model } => format!(
            "With more than {} training rows, the SVM's RBF kernel is approximated{} (Nyström, up to {LANDMARKS} landmarks, every row used). {} The exact kernel can be asked for throughout, and is much slower.",
            grouped(*above_rows as u64),
            if *in_audited_model { "" } else { " in cross-validation" },
            if *in_audited_model { "That can move its gaps by about 0.03." } else { "The model that is audited is exact." },
        ),
        Remark::SearchedColumns { columns } => format!("Proxies and hidden subgroups were searched for in the first {columns} columns."),
        Remark::SearchedRows { rows } => format!("Proxies and hidden subgroups were searched for in {} rows drawn at random.", grouped(*rows as u64)),
        Remark::SearchedOneRowEach => "Proxies and hidden subgroups were searched for in one row of each person, drawn at random.".into(),
        Remark::SearchSkippedFlawed { columns } => format!("The search for proxies and subgroups passed over {}, where some cells cannot be read.", quoted(columns)),
        Remark::SearchSkippedTelling { columns } => format!("The decision can almost be read from {}, which the search for subgroups therefore passed over.", quoted(columns)),
        Remark::MitigationRefused { message } => message.clone(),
        Remark::OnlyThresholdRules { message } => format!(
            "Only the threshold rules can be used: the other methods learn from features.{}",
            message.as_ref().map(|message| format!(" {message}")).unwrap_or_default()
        ),
        Remark::PositiveAssumedGood => "Mitigation takes the positive class to be good for the person, since the recipe does not say.".into(),
        Remark::FittedOnJudgedRows => "Thresholds on given scores or decisions are fitted and judged on the same rows, so rates will be less equal on new people.".into(),
        Remark::NoDecisionsToMitigate => "With no decisions to start from, “unmitigated” means the most profitable single threshold.".into(),
        Remark::UnscoredRowsUnmitigated => "Mitigation leaves out the rows that have no score.".into(),
        Remark::RepresentationsSampled { rows } => format!("Fair representations are fitted on a random {} of the training rows.", grouped(*rows as u64)),
        Remark::ConsistencySampled { rows } => format!("Consistency is measured among a random {} rows.", grouped(*rows as u64)),
        Remark::NoGapToClose { attribute } => format!("“{attribute}” has only one group, so there is no gap to close. The most profitable threshold and individual fairness still apply."),
        Remark::OneOutcomeOnly { attribute, classes } => format!(
            "In “{attribute}”, one of the two outcomes never occurs for {}. Parity and massaging still cover such a group. Equal opportunity and equalised odds leave its undefined rate free, and reweighing leaves its rows as they are.",
            quoted(classes)
        ),
    }
}

fn published(size: u32, rounded_to: Option<u32>) -> String {
    let rest = match rounded_to {
None => "with whatever would show them by subtraction. The classes' own counts are exact; other figures that rest on hidden people are rounded.".into(),
Some(base) => format!("and the other figures were rounded, since hiding alone could not protect everyone. Counts are to the nearest {base}, so they may not add up. Rates, ratios and amounts are rounded to protect single people: more coarsely for fewer people, and never across four-fifths."),
};
    format!(
        "This copy is for publication. Everyone was audited, and every verdict is that audit's, from its unrounded figures. Then groups of fewer than {size} people were hidden, {rest} Hidden subgroups, curves and the tables of single runs are left out."
    )
}

impl fmt::Display for Doubt {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StandIns(controls) => write!(out, "Who is in this group can partly be told from {}, so adjusting may hide a real gap.", quoted(controls)),
            Self::InOneClass(controls) => write!(out, "The adjusted gap is an average, and differs widely between the classes of {}. Compare those one by one.", quoted(controls)),
            Self::LittleOverlap => out.write_str("The groups barely overlap in the controls, so the adjusted gap rests on few people, and on the model's form."),
            Self::FewEvents => out.write_str("The rarer decision occurs under ten times for each term, so the adjusted gap is rough. Use fewer controls."),
            Self::Penalised => out.write_str("Some class has only one decision, so Firth's fit was used."),
        }
    }
}
