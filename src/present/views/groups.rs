//! Each group's rate against the reference group's, and across an intersection.

use super::{
    CHART_ROWS, between,
    exhibits::{self, Exhibit, Kind, dots, standing},
};
use crate::{
    base::{
        collect::{distinct, gathered},
        ids::ClassId,
        numbers::{p_value, people, percent, percent_in_tenths, points},
        order::Arrange,
    },
    present::{
        blocks::{Figure, Grid, Sheet, UNDEFINED, decimals, shown},
        chart::{Axis, Chart, Heat, HeatCell, Mark},
        standing::Standing,
    },
    recipe::grouping::CROSS,
    report::{
        Report,
        claims::{Claim, Side},
        rows::GroupRow,
        source::Decider,
        summary::{mean_of, rows_of},
    },
    words::{
        figures::{gap_of, rate_of},
        findings::NO_PROOF,
        phrases::share_who,
        verdicts,
    },
};

const TOO_FEW_TO_JUDGE: f64 = 30.0;

/// A rate's raw exhibit, and then those of its strata.
pub fn fill(report: &Report, raw: Exhibit, sheet: &mut Sheet) {
    let mut claims = raw.claims(report);
    claims.largest_first(|it| it.sides[0].people.unwrap_or_default());
    let title = raw.title(report) + &exhibits::abridge(&mut claims, sheet);
    let lines = lines(claims);
    sheet.figures([rates(report, raw, title, &lines).with_open_table()]);
    sheet.figures(heat_map(report, raw, &lines));
    let blocks = sheet.blocks.len();
    let is_of_strata = |it: &Exhibit| {
        it.quantity == raw.quantity && matches!(it.kind, Kind::OverStrata | Kind::Strata)
    };
    exhibits::fill(report, raw.attribute, raw.decider, is_of_strata, sheet);
    if sheet.blocks.len() > blocks {
        sheet.note(format!("Opposite gaps can cancel, so each stratum is tested too. {NO_PROOF}"));
    }
}

pub fn fill_briefly(report: &Report, raw: Exhibit, sheet: &mut Sheet) {
    sheet.table(rates(report, raw, raw.title(report), &lines(raw.claims(report))).table);
}

/// One group's line in the chart and its table.
struct Line<'a> {
    class: ClassId,
    side: Side,
    /// None for the reference.
    claim: Option<&'a Claim>,
}

/// The reference, and then the most numerous.
fn lines(mut claims: Vec<&Claim>) -> Vec<Line<'_>> {
    claims.largest_first(|it| it.sides[0].people.unwrap_or_default());
    let reference =
        claims.first().map(|it| Line { class: it.key.against, side: it.sides[1], claim: None });
    reference
        .into_iter()
        .chain(claims.into_iter().map(|it| Line {
            class: it.key.group,
            side: it.sides[0],
            claim: Some(it),
        }))
        .collect()
}

fn rates(report: &Report, raw: Exhibit, title: String, lines: &[Line]) -> Figure {
    let header = [
        "Group",
        "People",
        "Worth",
        "Rate",
        "95% interval",
        "Difference, points",
        "Its interval",
        "p",
        "Verdict against the reference",
    ];
    let mut table = Grid::new(title, &header);
    let mut marks = Vec::new();
    for &Line { class, side, claim } in lines {
        let group = &report.claims.names.class(raw.attribute, class).label;
        let verdict = claim.map_or("reference".into(), |it| verdicts::verdict(report, it));
        let among = side.people.map(|it| format!(" of {} people", people(it))).unwrap_or_default();
        let mark = |value| Mark {
            value,
            interval: side.interval,
            hint: format!("{}{among}; {verdict}", percent(value)),
            ..Mark::default()
        };
        marks.extend(side.value.map(|value| {
            (
                group.clone(),
                claim.map_or(Standing::Reference, |it| standing(report, it)),
                mark(value),
            )
        }));
        table.rows.push(vec![
            group.clone(),
            shown(side.people, people),
            side.effective.map(|it| format!("{} people", people(it.round()))).unwrap_or_default(),
            rate_of(side, report.data.rounded_to.is_some()).unwrap_or(UNDEFINED.into()),
            between(side.interval, percent_in_tenths),
            claim.map(difference).unwrap_or_default(),
            between(claim.and_then(|it| it.interval), points),
            claim.and_then(|it| it.p).map(p_value).unwrap_or_default(),
            verdict,
        ]);
    }
    let axis = Axis::percent(share_who(report, raw.quantity), &[0.0]);
    let mut chart = dots(axis, lines.first().and_then(|it| it.side.value), marks);
    chart.rows.largest_first(|it| it.marks[0].value);
    Figure {
        anchor: Some(raw.anchor()),
        ..Figure::new(Chart::Rows(chart), table.leading_with(&["Rate"]))
    }
}

fn heat_map(report: &Report, raw: Exhibit, lines: &[Line]) -> Option<Figure> {
    // The last column goes along one side, and all the others along the other.
    let cell = |line: &Line| {
        let class = report.claims.names.class(raw.attribute, line.class);
        let (last, others) = class.parts.split_last().filter(|(_, others)| !others.is_empty())?;
        Some((
            class.label.clone(),
            [others.join(CROSS), last.clone()],
            line.side.value?,
            line.side.people?,
        ))
    };
    let mut cells: Vec<_> = lines.iter().filter_map(cell).collect();
    let [mut rows, mut columns] =
        [0, 1].map(|side| distinct(cells.iter().map(|cell| cell.1[side].clone())));
    if columns.len() > rows.len() {
        std::mem::swap(&mut rows, &mut columns);
        cells.iter_mut().for_each(|cell| cell.1.reverse());
    }
    rows.truncate(CHART_ROWS);
    columns.truncate(12);
    let title = format!(
        "{} (in brackets: under {TOO_FEW_TO_JUDGE} people, too few to judge)",
        raw.title(report)
    );
    let (mut table, mut heat) =
        (Grid::new(title, &["Group", "People", "Rate"]), Heat { rows, columns, cells: Vec::new() });
    for (group, [across, down], value, size) in cells {
        let hint = format!("{group}: {} of {} people", percent(value), people(size));
        table.rows.push(vec![group, people(size), percent(value)]);
        let place = heat
            .rows
            .iter()
            .position(|it| *it == across)
            .zip(heat.columns.iter().position(|it| *it == down));
        heat.cells.extend(place.map(|(row, column)| HeatCell {
            row,
            column,
            value,
            label: percent(value),
            is_thin: size < TOO_FEW_TO_JUDGE,
            hint,
        }));
    }
    (!table.rows.is_empty()).then(|| Figure::new(Chart::Heat(heat), table))
}

pub fn counts(report: &Report, attribute: &str, decider: Decider) -> Grid {
    let header = [
        "Group",
        "People",
        "Selected",
        "True pos.",
        "False pos.",
        "True neg.",
        "False neg.",
        "Misses per false alarm",
        "Mean score, pos.",
        "Mean score, neg.",
    ];
    let mut table = Grid::new(
        if report.runs_of(decider) > 1 {
            "Counts in the test rows, as means over the runs"
        } else {
            "Counts"
        },
        &header,
    );
    for (group, rows) in
        gathered(rows_of(&report.groups, attribute, decider), |row| row.group.as_str())
    {
        let counts: [fn(&GroupRow) -> Option<f64>; 6] = [
            |row| Some(row.n),
            |row| row.selected,
            |row| row.tp,
            |row| row.fp,
            |row| row.tn,
            |row| row.r#fn,
        ];
        let others: [fn(&GroupRow) -> Option<f64>; 3] = [
            |row| Some(row.r#fn? / row.fp.filter(|&fp| fp > 0.0)?),
            |row| row.mean_score_positive,
            |row| row.mean_score_negative,
        ];
        // A ratio of rounded counts would not be the audit's.
        let is_exact = report.data.rounded_to.is_none();
        let cells = counts
            .map(|field| shown(mean_of(&rows, field), people))
            .into_iter()
            .chain(others.map(|field| shown(mean_of(&rows, field).filter(|_| is_exact), decimals)));
        table.rows.push([group.to_owned()].into_iter().chain(cells).collect());
    }
    table
}

/// In points, which the heading names unless the figure is rounded.
fn difference(claim: &Claim) -> String {
    let rounded = claim.extras.rounded_to.and_then(|_| gap_of(claim));
    rounded.unwrap_or_else(|| shown(claim.difference, points))
}
