//! A doubt about a file's meaning, as a question or as a line of the report.

use super::phrases::first_few;
use crate::{
    base::text::{counted, grouped, listed, quoted},
    report::assumption::{AssumptionRow, Sign},
};

/// `lines` are those of the rows in question.
pub fn question(column: &str, sign: &Sign, lines: &[usize]) -> String {
    let rows = || {
        let numbers = first_few(lines.iter().map(ToString::to_string).collect(), "other");
        format!("{} ({numbers})", counted(lines.len(), "row"))
    };
    match sign {
        Sign::Outlying(values) => format!(
            "In “{column}”, does {} stand for no answer? That is in {}, apart from all the rest.",
            quoted(values),
            rows()
        ),
        Sign::TwoClusters { times } => format!(
            "Is “{column}” in two units, such as by the hour and by the year, or as shares and in per cent? Its amounts form two clusters, about {} times apart, with {} in the lower. If so, they must be brought to one unit, or be kept apart.",
            grouped(times.round() as u64),
            rows()
        ),
        Sign::AgainstOutcome(outcome) => format!(
            "Whom is “{column}” meant to pick? It picks people with the positive “{outcome}” less often than the others, so every error rate would be backwards. The positive outcome must be the one that a positive decision is meant for."
        ),
        Sign::AgainstScore(score) => format!(
            "Does the rival “{column}” run the other way from “{score}”? One falls as the other rises, so the rival would pick the wrong people."
        ),
        Sign::OneOutcome { among } => format!(
            "Was “{column}” seen for the people who {among}? All of them have the same value. If no one saw it, their error rates would be invented."
        ),
        Sign::Currencies(named) => format!(
            "Is “{column}” in one currency? {} Amounts in different currencies cannot be compared as they are.",
            named.as_ref().map_or("Its cells have different signs.".into(), |other| format!(
                "“{other}” names several."
            ))
        ),
        Sign::Lookalikes(pairs) => format!(
            "In “{column}”, is {}? Apart, each would be judged as a group of its own.",
            listed(
                &pairs
                    .iter()
                    .map(|[rare, common]| format!("“{rare}” the same as “{common}”"))
                    .collect::<Vec<_>>()
            )
        ),
        Sign::AbsentValue { value, nearest } => format!(
            "Is it right that no row has “{value}” in “{column}”? A formula looks for it, and so never finds it.{}",
            nearest.as_ref().map(|it| format!(" The column has “{it}”.")).unwrap_or_default()
        ),
        Sign::SeveralAmounts => format!(
            "Are one key's several “{column}” to be added up? As it stands, it is blank wherever they differ, and is blank in {}.",
            rows()
        ),
        Sign::LabelsAtChanges => format!(
            "Does a blank in “{column}” repeat the label above it? Each label is written once, with blanks beneath it, in {}.",
            rows()
        ),
        Sign::WorkingTime(hours) => format!(
            "Is “{column}” for each person's own working time? It rises with “{hours}”, and some groups work less, so a gap in hours would pass for a gap in pay."
        ),
        Sign::Instalments { rows } => format!(
            "Are the second table's equal rows copies, or payments of “{column}” to be added up? As it stands, {} count for nothing.",
            counted(*rows, "repeated row")
        ),
        Sign::BlankSums => format!(
            "Did those with no “{column}” get nothing? As it stands, {} are left out, which would hide a gap in who gets any.",
            rows()
        ),
        Sign::BlankPart(total) => format!(
            "Is a blank in “{column}” 0? It is the largest part of “{total}”, and is blank in {}.",
            rows()
        ),
        Sign::Ranks => format!(
            "Is “{column}” a rank, in which 1 is best? It looks like one, and to take high values for good ones would turn every finding round."
        ),
        Sign::BlankDecisions { .. } => format!(
            "Does a blank in “{column}” mean no? As it stands, {} are left out as undecided.",
            rows()
        ),
        Sign::Hidden => {
            format!("Do the workbook's hidden rows count? It hides {}, as a filter does.", rows())
        }
        Sign::Disagreement(other) => format!(
            "Does “{column}” pair the right rows? Both tables have “{other}”, with the same values, but joined rows often disagree on it."
        ),
        Sign::GivesAway(outcome) => format!(
            "Is “{column}” known before the decision? “{outcome}” can almost be read from it, so a model that learns from it would seem both accurate and fair."
        ),
        Sign::RepeatsPeople => format!(
            "Are rows with the same “{column}” one person? Its values repeat, and to count each row as another person makes every test too confident."
        ),
        Sign::NamedLikeWeight => format!(
            "Does “{column}” count people? It is named like a survey weight, and to take a weight for a count makes every test far too confident."
        ),
        Sign::Offer(stage) => format!(
            "Who decides what follows “{stage}”? As it stands, a candidate who turns an offer down counts as rejected."
        ),
        Sign::BlankControl => format!(
            "Are the people who have no “{column}” alike in it? If not, they cannot be compared like with like, and part of a raw gap stays in the adjusted one."
        ),
        Sign::Unordered(labels) => format!(
            "In which order did the periods of “{column}” come? Their labels do not say, and the file has {}.",
            quoted(labels)
        ),
    }
}

pub fn line(
    AssumptionRow { column, reading, other_reading, matters, moves, .. }: &AssumptionRow,
) -> String {
    let other = other_reading.to_lowercase();
    let weight = match moves {
        _ if *matters => "The auditor confirmed this.".into(),
        Some(errors) => format!(
            "If {other}, no main comparison moves by more than {:.1} standard errors.",
            (errors * 10.0).ceil() / 10.0
        ),
        None => format!("No main comparison could be tested, so it does not matter if {other}."),
    };
    let subject = if column.is_empty() { "The file".into() } else { format!("“{column}”") };
    format!(
        "{subject}: {}{}. {weight}",
        if *matters { "" } else { "it was assumed that " },
        reading.to_lowercase()
    )
}
