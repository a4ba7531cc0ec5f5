//! COMPAS, and why separation and sufficiency conflict.

use super::sample::audit;
use crate::{
    base::{
        Problem, Reason,
        numbers::{percent, points},
    },
    measure::{gaps::Measure, ratio, tally::Cells},
    present::{
        blocks::{Figure, Grid, Sheet, shown},
        chart::{Axis, Chart, Mark, Row, Rows},
    },
    table::Table,
};

const GROUPS: [&str; 2] = ["African-American", "Caucasian"];
const RATES: [(Measure, &str); 4] = [
    (Measure::Fpr, "Flagged, of those not re-arrested"),
    (Measure::Tpr, "Flagged, of those re-arrested"),
    (Measure::Ppv, "Re-arrested, of those flagged"),
    (Measure::Npv, "Not re-arrested, of the unflagged"),
];

pub fn fill(table: &Table, flag_from: [u32; 2], sheet: &mut Sheet) -> Result<(), Problem> {
    let mut cells = [Cells::default(); 2];
    for side in 0..2 {
        let report = audit(table, "compas", &|recipe| {
            recipe.protected.retain(|attribute| attribute.column == "race");
            let threshold = Some(f64::from(flag_from[side] - 1));
            recipe.score.iter_mut().for_each(|score| score.threshold = threshold);
        })?;
        let own = report.groups.iter().find(|row| row.group == GROUPS[side]);
        cells[side] = own.map(|row| row.cells()).unwrap_or_default();
    }
    let series = GROUPS.map(String::from).to_vec();
    let mut chart = Rows { axis: Axis::percent("", &[0.0, 1.0]), series, ..Rows::default() };
    let mut grid = Grid::new("Four rates", &["Rate", GROUPS[0], GROUPS[1], "Difference, points"]);
    for (measure, label) in RATES {
        let rates = cells.map(|cells| {
            measure
                .fraction(&cells)
                .and_then(|(top, bottom)| ratio(top, bottom, Reason::ZeroBase).ok())
        });
        let mark = |series: usize| {
            rates[series].map(|value| Mark {
                value,
                series,
                hint: percent(value),
                ..Mark::default()
            })
        };
        chart.rows.push(Row { label: label.into(), marks: (0..2).filter_map(mark).collect() });
        let difference = shown(rates[0].zip(rates[1]).map(|(one, other)| one - other), points);
        grid.rows.push(vec![
            label.into(),
            shown(rates[0], percent),
            shown(rates[1], percent),
            difference,
        ]);
    }
    sheet.figures([Figure::new(Chart::Rows(chart), grid).with_open_table()]);
    let [first, second] =
        cells.map(|it| shown(ratio(it.tp + it.fn_, it.known(), Reason::ZeroBase).ok(), percent));
    sheet.note(format!(
        "Whatever the thresholds, {first} of the {} and {second} of the {} defendants were re-arrested within two years.",
        GROUPS[0], GROUPS[1]
    ));
    Ok(())
}
