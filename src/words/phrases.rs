//! Turns of phrase that findings and views share.

use crate::{
    base::{
        collect::distinct,
        ids::ScoreId,
        text::{capitalised, counted, fold, has_word, listed, quoted, shorten, words},
        vocabulary::{AGE, INITIALS, MEN, PROBABILITY, SEX, WOMEN, Words},
    },
    measure::{gaps::Measure, impact::is_below_four_fifths},
    recipe::{grouping::MERGED, plan::Wording},
    report::{
        Report,
        claims::{Allowance, Further, Key, Quantity, Slice},
    },
};

const NAMED: usize = 5;

/// A list that ends with how many more there are.
pub fn first_few(mut parts: Vec<String>, noun: &str) -> String {
    let rest = parts.len().saturating_sub(NAMED);
    parts.truncate(NAMED);
    parts.extend((rest > 0).then(|| counted(rest, noun)));
    listed(&parts)
}

/// Three decimals, never rounded up to four-fifths.
pub fn ratio_text(ratio: f64) -> String {
    format!("{:.3}", if is_below_four_fifths(ratio) { ratio.min(0.799) } else { ratio })
}

const WITH: &str = "people with";

/// A group as a sentence names it: "Black people", "people aged under 25", "people with grade “B”".
pub fn people_of(report: &Report, attribute: &str, group: &str) -> String {
    const ADJECTIVAL: [&str; 7] =
        ["sex", "gender", "race", "ethnicity", "ethnic", "nationality", "religion"];
    const NOUNS: [&str; 4] = ["women", "men", "girls", "boys"];
    // A class that is a column is named like “p_black” or “race_black”.
    let is_probable = report.recipe.probabilities.iter().any(|it| it.attribute == attribute);
    let bare = group
        .split_once('_')
        .filter(|(opening, _)| {
            (is_probable && (PROBABILITY.is(opening) || fold(opening) == "p"))
                || fold(opening) == fold(attribute)
        })
        .map(|(_, name)| capitalised(name));
    let group = report
        .recipe
        .report
        .names
        .get(group)
        .filter(|_| is_probable)
        .or(bare.as_ref())
        .map_or(group, String::as_str);
    let column = attribute;
    let (is_crossed, attribute) = (report.is_crossed(attribute), &report.name_of(attribute));
    let group = group
        .split_once(" (")
        .filter(|_| group.chars().count() > 40 && !is_crossed)
        .map_or(group, |(name, _)| name);
    let (group, words) = (shorten(group, 40), words(group));
    let parts: Vec<_> = group.split(MERGED).map(fold).collect();
    let is_only = |names: Words, initial: &str| {
        parts.iter().any(|it| names.is(it)) && parts.iter().all(|it| names.is(it) || it == initial)
    };
    // An M is a man or a woman by the initial beside it.
    let has_class =
        |initial: &str| report.classes_of(column).any(|row| fold(&row.class) == initial);
    let initials = INITIALS
        .iter()
        .find(|pair| SEX.is_in(column) && !is_crossed && pair.iter().all(|it| has_class(it)));
    // Beside a class that spells the word out, an initial holds only some of those people.
    let is_initial = |side: usize| {
        initials.is_some_and(|pair| parts == [pair[side]])
            && !report.classes_of(column).any(|row| [WOMEN, MEN][side].is(&row.class))
    };
    let is_word = group.chars().filter(|it| it.is_alphabetic()).count() > 3;
    if NOUNS.contains(&fold(&group).as_str()) {
        fold(&group)
    } else if is_only(WOMEN, "f") || is_initial(0) {
        "women".into()
    } else if is_only(MEN, "m") || is_initial(1) {
        "men".into()
    } else if !is_crossed && AGE.is_in(attribute) && group.contains(|it: char| it.is_ascii_digit())
    {
        format!(
            "people aged {}",
            group.to_lowercase().replace("less than", "under").replace("greater than", "over")
        )
    } else if is_crossed
        || (has_word(attribute, &ADJECTIVAL) && is_word && (words.len() > 3 || words == ["other"]))
    {
        format!("“{group}” people")
    } else if has_word(attribute, &ADJECTIVAL) && is_word {
        format!("{group} people")
    } else {
        format!("{WITH} {attribute} “{group}”")
    }
}

/// A claim's group and the other, as a sentence names them.
pub fn sides(report: &Report, key: Key) -> [String; 2] {
    let names = &report.claims.names;
    let labels = key.labels(names);
    let [who, whom] =
        labels.map(|label| people_of(report, &names.attribute(key.attribute).name, label));
    // The attribute need not be named twice.
    let are_alike = [&who, &whom].iter().all(|it| it.starts_with(WITH));
    [who, if are_alike { format!("“{}”", shorten(labels[1], 40)) } else { whom }]
}

/// Whom a rate is among, and what it counts: "Among people who [among], so many [event]".
pub struct Counted {
    pub among: Option<String>,
    pub event: String,
    /// The event is the rate's complement, which spares the reader a double negative.
    pub is_complement: bool,
}

pub fn counted_by(report: &Report, quantity: Quantity, slice: Slice) -> Counted {
    let Wording { outcome: [positive, negative], decision: [selected, passed_over] } =
        &report.wording;
    let names = &report.claims.names;
    let makes_decisions = |score| score == ScoreId::AUDITED && !report.recipe.audits_score_itself();
    let (among, event) = match (quantity, slice.stage, slice.score) {
        (Quantity::Scoring, ..) => (None, scored_well(report).into()),
        (_, Some(stage), _) => {
            (None, format!("passed “{}”", shorten(&report.name_of(&names.stages[stage.0]), 40)))
        }
        (_, _, Some(score)) if !makes_decisions(score) => {
            (None, format!("were picked by “{}”", shorten(&report.name_of(names.score(score)), 40)))
        }
        (Quantity::Rate(Measure::Tpr), ..) => (Some(positive), selected.clone()),
        (Quantity::Rate(Measure::Fpr), ..) => (Some(negative), selected.clone()),
        (Quantity::Rate(Measure::Ppv), ..) => (Some(selected), positive.clone()),
        (Quantity::Rate(Measure::Npv), ..) => (Some(passed_over), positive.clone()),
        (Quantity::Rate(Measure::Oae), ..) => (None, "were judged correctly".into()),
        _ => (None, selected.clone()),
    };
    Counted {
        among: among.cloned(),
        event,
        is_complement: quantity == Quantity::Rate(Measure::Npv),
    }
}

fn scored_well(report: &Report) -> &'static str {
    if report.medians.iter().all(|row| row.high_is_good) {
        "scored above the median"
    } else {
        "scored below the median"
    }
}

/// How to end "people who…" for those whom an impact ratio counts.
pub fn favoured(report: &Report, quantity: Quantity) -> &str {
    match quantity {
        Quantity::Scoring => scored_well(report),
        _ => &report.wording.decision[usize::from(report.claims.positive_is_bad())],
    }
}

/// "Share who were hired, of those who…", for a rate as its tables give it.
pub fn share_who(report: &Report, quantity: Quantity) -> String {
    let Counted { among, event, is_complement } = counted_by(report, quantity, Slice::WHOLE);
    let event = if is_complement { &report.wording.outcome[1] } else { &event };
    format!(
        "Share who {event}{}",
        among.map(|among| format!(", of those who {among}")).unwrap_or_default()
    )
}

/// A quantity by what happened, with the textbook's term second.
pub fn quantity_name(report: &Report, quantity: Quantity) -> String {
    match quantity {
        Quantity::SELECTION => format!("{} (demographic parity)", share_who(report, quantity)),
        Quantity::Rate(measure) => {
            format!("{} ({})", share_who(report, quantity), measure.label().to_lowercase())
        }
        Quantity::Scoring => format!("{} (scoring rate)", share_who(report, quantity)),
        Quantity::Mean => format!("Mean {}", audited_amount(report)),
        Quantity::Median => format!("Median {}", audited_amount(report)),
        Quantity::LogMean => format!("Geometric mean {}", audited_amount(report)),
        Quantity::Score => "Mean score".into(),
        Quantity::Trend => "Trend".into(),
        Quantity::Further(it) => further_title(it).into(),
        Quantity::Share => "Share of the file".into(),
    }
}

pub fn audited_amount(report: &Report) -> String {
    report.recipe.amount.as_ref().map(|it| report.name_of(&it.column)).unwrap_or_default()
}

/// What the user calls the strata.
pub fn strata(report: &Report) -> String {
    report.name_of(&report.recipe.within.label().unwrap_or_default())
}

/// " in dept “Sales”", or nothing for the whole file.
pub fn place(report: &Report, key: Key) -> String {
    let [_, _, period, stratum] = key.places(&report.claims.names);
    let stratum = stratum.map(|name| format!(" in {} “{}”", strata(report), shorten(name, 40)));
    let period = period.map(|name| format!(" in “{}”", shorten(name, 40)));
    stratum.into_iter().chain(period).collect()
}

/// "within each “job”", or "among people alike in “grade” and “tenure”". None for a raw claim.
pub fn alike(report: &Report, key: Key) -> Option<String> {
    let recipe = &report.recipe;
    match key.allowance {
        Allowance::Nothing => None,
        Allowance::Controls if !recipe.adjust.is_empty() => {
            let strata = recipe.within.iter().filter(|_| key.slice.stratum.is_none());
            let names: Vec<_> = distinct(recipe.adjust.iter().chain(strata))
                .into_iter()
                .map(|name| report.name_of(name))
                .collect();
            Some(format!("among people alike in {}", quoted(&names)))
        }
        Allowance::Strata | Allowance::Controls => {
            Some(format!("within each “{}”", strata(report)))
        }
    }
}

pub fn further_title(further: Further) -> &'static str {
    match further {
        Further::Bonus => "Size of bonus",
        Further::BonusShare => "Who gets a bonus",
        Further::ObservedToExpected => "Observed over predicted",
        Further::Slope => "Calibration slope",
        Further::Brier => "Brier score",
        Further::Auc => "Ranking (AUC)",
        Further::MeanError => "Mean error",
        Further::AbsoluteError => "Size of errors",
        Further::Miscalled => "Wrong class",
        Further::UnderCalled => "Called too low",
        Further::OverCalled => "Called too high",
        Further::Recall => "Recall of a class",
        Further::ClassShare => "Share of a class",
        Further::Missing => "Missing values",
        Further::Label => "Positive labels",
    }
}
