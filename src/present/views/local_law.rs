//! The tables that New York City's Local Law 144 describes.

use crate::{
    base::{
        numbers::people,
        text::{capitalised, has_word},
    },
    measure::{
        impact::{SMALLEST_SHARE, highest},
        share::Share,
    },
    present::{
        blocks::{Grid, Sheet, shown},
        findings::phrases::ratio_text,
    },
    report::{
        Report,
        evidence::{Basis, Evidence},
        hidden::Withheld,
        rows::ImpactRow,
        source::GIVEN,
        summary::rows_of,
    },
};

/// Whether an attribute is about sex, and whether about race or ethnicity.
fn kinds(attribute: &str) -> [bool; 2] {
    [["sex", "gender"], ["race", "ethnicity"]].map(|words| has_word(attribute, &words))
}

/// The attributes by sex, by race or ethnicity, and by both, where the audit has them.
pub fn categories(report: &Report) -> [Option<&str>; 3] {
    [[true, false], [false, true], [true, true]].map(|wanted| {
        report.attributes().into_iter().find(|name| kinds(&report.name_of(name)) == wanted)
    })
}

pub fn tables(report: &Report, sheet: &mut Sheet) {
    sheet.note("New York City's rule (6 RCNY 5-301) asks for these figures by sex, by race or ethnicity, and by both. It lets an auditor leave a category under 2% out of the ratios; such categories are starred, and set no standard. These tables are no legal verdict.");
    let mut attributes: Vec<_> = categories(report).into_iter().flatten().collect();
    if attributes.len() < 3 {
        sheet.note("For the full set, audit sex, race or ethnicity, and their intersection.");
        attributes = report.attributes();
    }
    for attribute in attributes {
        for basis in [Basis::Decisions, Basis::Scores] {
            sheet.table(table(report.evidence(attribute, GIVEN, basis), false));
        }
    }
}

pub fn table(evidence: Evidence, excludes_small: bool) -> Grid {
    let report = evidence.report;
    let (rows, rate) = match evidence.basis {
        Basis::Decisions => (&report.impact, "Selection rate"),
        Basis::Scores => (&report.scoring, "Scoring rate"),
    };
    let rows: Vec<_> = rows_of(rows, evidence.attribute, GIVEN).collect();
    let share = |row: &&ImpactRow| Share {
        hits: row.rate * row.n.unwrap_or_default(),
        people: row.n.unwrap_or_default(),
    };
    let shares: Vec<_> = rows.iter().map(share).collect();
    // Worked out afresh, since the first release saved ratios by another rule.
    let standard =
        highest(&shares, |at| !rows[at].unknown).map(|at| rows[at].rate).filter(|&rate| rate > 0.0);
    let everyone: f64 = shares.iter().map(|share| share.people).sum();
    let unknown: f64 = rows.iter().filter(|row| row.unknown).filter_map(|row| row.n).sum();
    let is_partial = report
        .withheld
        .iter()
        .any(|it| it.attribute == evidence.attribute && it.why != Withheld::Outcomes);
    let unknown = format!(
        "{} people of unknown category{}",
        people(unknown + 0.0),
        if is_partial { " in the classes that are shown" } else { "" }
    );
    let favoured = capitalised(evidence.favourable().trim_start_matches("were "));
    let header = ["Category", "People", &favoured, rate, "Impact ratio"];
    let mut table =
        Grid::new(format!("{rate} by {}; {unknown}", report.name_of(evidence.attribute)), &header);
    for (row, share) in rows.iter().zip(shares).filter(|(row, _)| !row.unknown) {
        let is_small = share.people < SMALLEST_SHARE * everyone;
        table.rows.push(vec![
            format!("{}{}", row.group, if is_small { " *" } else { "" }),
            people(share.people),
            people(share.hits),
            format!("{:.1}%", 100.0 * row.rate),
            if is_small && excludes_small {
                "left out".into()
            } else {
                shown(standard.map(|standard| row.rate / standard), ratio_text)
            },
        ]);
    }
    table
}
