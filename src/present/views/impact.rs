//! Impact ratios, and the tables that New York City's Local Law 144 describes.

use super::{CHART_ROWS, attributes, decider};
use crate::{
    base::{
        collect::gathered,
        numbers::{p_value, people, percent},
        order::Arrange,
        text::has_word,
    },
    measure::impact::SMALLEST_SHARE,
    present::{
        blocks::{Figure, Grid, Sheet, shown},
        chart::{Axis, Chart, Mark, Row, Rows},
    },
    recipe::grouping::MISSING_CLASS,
    report::{
        Report,
        rows::ImpactRow,
        source::{Decider, Model},
        summary::{mean_of, rows_of},
    },
};

fn hundredths(value: f64) -> String {
    format!("{value:.2}").replace('-', "−")
}

pub fn fill(report: &Report, sheet: &mut Sheet) {
    if report.impact.is_empty() && report.scoring.is_empty() {
        return sheet.text(match report.recipe.positive_is {
            None => "Impact ratios need to know whether a positive decision is good or bad for the person.",
            Some(_) => "Impact ratios rest on the counts of single runs, which this report leaves out.",
        });
    }
    let chosen = attributes(report, sheet);
    let Some(decider) = decider(report, sheet) else { return };
    sheet.note("An impact ratio is a group's rate of favourable decisions over the highest group's. Groups under 30 people or 2% do not set the standard. The dashed four-fifths mark is a US hiring rule of thumb, not a definition of fairness, and small groups often miss it by chance.");
    let (rows, subject) = if report.impact.is_empty() {
        (&report.scoring, "Scoring")
    } else {
        (&report.impact, "Favourable")
    };
    for attribute in chosen {
        sheet
            .figures([ratios(rows, subject, attribute, decider, report.runs_of(decider))
                .with_open_table()]);
    }
    if decider.0 == Model::Given {
        sheet.fold("Local Law 144 tables", |sheet| local_law(report, decider, sheet));
    }
}

fn ratios(
    all: &[ImpactRow],
    subject: &str,
    attribute: &str,
    decider: Decider,
    runs: usize,
) -> Figure {
    let series = vec!["Not shown to be lower".into(), "Lower than chance explains".into()];
    let mut chart = Rows {
        axis: Axis::new("Impact ratio", &[0.0]),
        series,
        guide: Some(0.8),
        ..Rows::default()
    };
    let mut table = Grid::new(
        format!("Impact ratios by {attribute}"),
        &[
            "Group",
            "People",
            &format!("{subject} rate"),
            "Ratio",
            "Z",
            "Fisher's p",
            "Shortfall",
            "Verdict",
        ],
    );
    let mut groups = gathered(rows_of(all, attribute, decider), |row| row.group.as_str());
    groups.largest_first(|it| it.1[0].n);
    for (group, rows) in groups {
        let (ratio, found) = (
            mean_of(&rows, |row| row.ratio),
            rows.iter().filter(|row| row.finding == Some(true)).count(),
        );
        let verdict = match &rows[0].reason {
            _ if found * 2 > runs && runs > 1 => format!("finding in {found} of {runs} runs"),
            _ if found * 2 > runs => "finding".into(),
            _ if rows.iter().all(|row| row.highest.as_deref() == Some(group)) => {
                "sets the standard".into()
            }
            Some(reason) => reason.clone(),
            None => "inconclusive".into(),
        };
        let hint = format!("{}, {verdict}", shown(ratio, hundredths));
        chart.rows.extend(ratio.map(|value| Row {
            label: group.into(),
            marks: vec![Mark { value, series: (found * 2 > runs).into(), hint, ..Mark::default() }],
        }));
        table.rows.push(vec![
            group.into(),
            shown(mean_of(&rows, |row| Some(row.n)), people),
            shown(mean_of(&rows, |row| Some(row.rate)), percent),
            shown(ratio, hundredths),
            shown(mean_of(&rows, |row| row.z), hundredths),
            shown(rows[0].fisher_p.filter(|_| runs == 1), p_value),
            shown(mean_of(&rows, |row| row.shortfall).map(f64::round), people),
            verdict,
        ]);
    }
    chart.rows.truncate(CHART_ROWS);
    chart.rows.largest_first(|it| it.marks[0].value);
    Figure::new(Chart::Rows(chart), table)
}

fn local_law(report: &Report, decider: Decider, sheet: &mut Sheet) {
    let kinds = |name: &&str| {
        [["sex", "gender"], ["race", "ethnicity"]].map(|words| has_word(name, &words))
    };
    let all = report.attributes();
    let is_complete = [[true, false], [false, true], [true, true]]
        .iter()
        .all(|wanted| all.iter().any(|name| kinds(name) == *wanted));
    sheet.note("New York City's rule asks for these figures by sex, by race or ethnicity, and by both. The rule's facts come from secondary sources, and these tables are no legal verdict.");
    if !is_complete {
        sheet.note("For the full set, audit sex, race or ethnicity, and their intersection.");
    }
    for attribute in all.iter().filter(|name| !is_complete || kinds(name).contains(&true)) {
        for (rows, counted, rate) in [
            (&report.impact, "Favourable decision", "Selection rate"),
            (&report.scoring, "Beyond the median", "Scoring rate"),
        ] {
            let (unknown, known): (Vec<_>, Vec<_>) = rows_of(rows, attribute, decider)
                .partition(|row| row.group.contains(MISSING_CLASS));
            let [unknown, total] =
                [&unknown, &known].map(|rows| rows.iter().map(|row| row.n).sum::<f64>());
            // The rule takes the highest rate of any category that is not left out, however few its people.
            let counts = |row: &&&ImpactRow| row.n >= SMALLEST_SHARE * (total + unknown);
            let highest = known.iter().filter(counts).map(|row| row.rate).fold(0.0, f64::max);
            let title =
                format!("{rate} by {attribute}; {} people of unknown category", people(unknown));
            let mut table =
                Grid::new(title, &["Category", "People", counted, rate, "Impact ratio"]);
            table.rows.extend(known.iter().map(|row| {
                let ratio = if counts(&row) {
                    shown((highest > 0.0).then(|| row.rate / highest), hundredths)
                } else {
                    "under 2%".into()
                };
                vec![
                    row.group.clone(),
                    people(row.n),
                    people(row.n * row.rate),
                    percent(row.rate),
                    ratio,
                ]
            }));
            sheet.table(table);
        }
    }
}
