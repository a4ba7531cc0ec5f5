//! Cross-examination: each finding beside the other ways of reaching it.

use super::{View, all_attributes, both, with_ids};
use crate::{
    base::{numbers::p_value, text::capitalised},
    present::{
        blocks::{Figure, Grid, Sheet},
        chart::{ASIDE, Axis, COOL, Chart, INK, Mark, NEUTRAL, Row, Rows, WARM},
        target::Target,
    },
    report::{
        Report,
        claims::{Claim, Quantity, findings::Finding},
    },
    words::{
        checks::{margin, near_miss, reading, rows_of, survival},
        claims::headline,
        figures,
    },
};

fn anchor(report: &Report, claim: &Claim) -> String {
    let id = report.saved_id(claim);
    format!("check-{}", report.checks.iter().position(|row| row.claim == id).unwrap_or_default())
}

/// Where a finding's card leads.
pub fn target(report: &Report, claim: &Claim) -> Target {
    let attribute = report.claims.names.attribute(claim.key.attribute).name.clone();
    Target {
        view: View::Checks.label().into(),
        selection: [("attribute".into(), attribute)].into(),
        anchor: anchor(report, claim),
    }
}

/// The main comparisons that have no finding, but would under some other reading.
pub fn near_misses(report: &Report) -> Vec<(&Claim, String)> {
    let open = report
        .audited()
        .filter(|it| it.judgement.is_some_and(|it| it.is_primary) && !it.is_disparity());
    open.filter_map(|claim| Some((claim, near_miss(report, claim)?))).collect()
}

pub fn fill(report: &Report, sheet: &mut Sheet) {
    let chosen = with_ids(report, all_attributes(report, sheet));
    let is_chosen = |claim: &Claim| chosen.iter().any(|(id, _)| *id == claim.key.attribute);
    sheet.note("Each finding is tried again as an opposing expert would try it. It holds if it keeps its direction, and is significant by itself. A reading under which it fails may be the worse one: leaving out a control that matters, say.");
    let findings = report.claims.findings(report.headline());
    let mut leads: Vec<_> = findings.iter().flat_map(Finding::of_each_group).collect();
    leads.retain(|lead| {
        is_chosen(lead) && (survival(report, lead).is_some() || !margin(report, lead).is_empty())
    });
    let mut missed = near_misses(report);
    missed.retain(|(claim, _)| is_chosen(claim));
    if leads.is_empty() && missed.is_empty() {
        return sheet.text(match findings.iter().flat_map(Finding::claims).any(is_chosen) {
            true if report.is_published() => "This copy withholds the checks of its findings.",
            true => "These findings have no other reading to try.",
            false => {
                "There is no finding to try here, and no other reading that was tried gives one."
            }
        });
    }
    // On paper, the first finding has its chart, and the others a line each.
    let charted = if sheet.is_brief() { 1 } else { leads.len() };
    let mut table = Grid::new("The other findings", &["Finding", "Under other readings"]);
    for (place, lead) in leads.iter().enumerate() {
        let sentences: Vec<_> =
            survival(report, lead).into_iter().chain(margin(report, lead)).collect();
        if place < charted {
            sheet.heading(headline(report, lead));
            sheet.text(sentences.join(" "));
            sheet.figures([figure(report, lead)]);
        } else {
            table
                .rows
                .push(vec![headline(report, lead), survival(report, lead).unwrap_or_default()]);
        }
    }
    const MOST_PRINTED: usize = 8;
    if table.rows.len() > MOST_PRINTED {
        table.title = format!("The next {MOST_PRINTED} of {} findings", leads.len());
        table.rows.truncate(MOST_PRINTED);
    }
    sheet.table(table);
    if !missed.is_empty() {
        sheet.heading("Where another reading gives a finding");
    }
    for (claim, sentence) in missed {
        sheet.text(sentence);
        sheet.figures((!sheet.is_brief()).then(|| figure(report, claim)));
    }
}

fn figure(report: &Report, claim: &Claim) -> Figure {
    let quantity = claim.key.quantity;
    let [group, against] = claim.key.labels(&report.claims.names);
    let sign = if report.claims.saved_key(claim.key) == claim.key { 1.0 } else { -1.0 };
    let drawn = |value: f64| if quantity == Quantity::LogMean { libm::expm1(value) } else { value };
    let mut table = Grid::new(
        format!("“{group}” against “{against}”, under each reading"),
        &["Reading", "Result", "Gap", "95% interval", "p"],
    );
    let axis = Axis {
        percent: quantity.is_rate() || quantity == Quantity::LogMean,
        ..Axis::new(format!("Difference from “{against}”"), &[])
    };
    let mut chart = Rows { axis, guide: Some(0.0), ..Rows::default() };
    let mut add = |label: String,
                   (series, result): (usize, &str),
                   gap: Option<f64>,
                   interval: Option<[f64; 2]>,
                   p: Option<f64>| {
        let written = gap.map(|it| figures::gap(quantity, it)).unwrap_or_default();
        let range = interval.map(|ends| figures::gap_range(quantity, ends)).unwrap_or_default();
        let hint = format!("{written}; {}", result.to_lowercase());
        table.rows.push(vec![
            label.clone(),
            result.into(),
            written,
            range,
            p.map(p_value).unwrap_or_default(),
        ]);
        let mark = gap.map(|gap| Mark {
            value: drawn(gap),
            series,
            interval: interval.map(|ends| ends.map(drawn)),
            hint,
            ..Mark::default()
        });
        chart.rows.push(Row { label, marks: mark.into_iter().collect() });
        if chart.key.iter().all(|(own, _)| *own != series) {
            chart.key.push((series, result.into()));
        }
    };
    add("The audit's own".into(), (INK, "As audited"), claim.difference, claim.interval, claim.p);
    for row in rows_of(report, claim) {
        let result = match (claim.is_disparity(), row.holds, row.reverses) {
            (false, ..) if row.finding => (WARM, "A finding"),
            (false, ..) => (NEUTRAL, "No finding"),
            (true, true, _) => (COOL, "Holds"),
            (true, _, true) => (ASIDE, "The other way"),
            (true, ..) => (NEUTRAL, "No clear gap"),
        };
        let interval = both(row.low, row.high)
            .map(|[low, high]| if sign > 0.0 { [low, high] } else { [-high, -low] });
        add(
            capitalised(&reading(report, claim, row)),
            result,
            row.difference.map(|it| sign * it),
            interval,
            row.p,
        );
    }
    // A published copy has no figures to draw.
    let table_is_open = report.is_published();
    if table_is_open {
        chart.rows.truncate(1);
        chart.key.truncate(1);
    }
    Figure {
        anchor: Some(anchor(report, claim)),
        table_is_open,
        ..Figure::new(Chart::Rows(chart), table)
    }
}
