//! The raw and the adjusted gap side by side, what accounts for the difference, and what closing it would cost.

use super::{
    View, attributes, drivers,
    exhibits::{self, Exhibit},
    shapes, with_ids,
};
use crate::{
    base::{
        collect::{distinct, gathered},
        text::{capitalised, quoted},
    },
    present::blocks::Sheet,
    recipe::Desirability,
    report::{
        Report,
        amounts::RegressionRow,
        claims::{Allowance, Verdict},
        source::GIVEN,
    },
    words::{figures::amount, findings::NO_PROOF, phrases},
};

pub fn fill(report: &Report, sheet: &mut Sheet) {
    let chosen = with_ids(report, attributes(report, sheet));
    let adjusted = report
        .claims
        .iter()
        .find(|it| it.key.allowance == Allowance::Controls && it.key.slice.is_whole());
    let Some(alike) = adjusted.and_then(|it| phrases::alike(report, it.key)) else { return };
    sheet.text(format!(
        "{}, these are the gaps that are left. They do not replace the raw gaps. {NO_PROOF}",
        capitalised(&alike)
    ));
    for (id, attribute) in chosen {
        exhibits::fill(report, id, GIVEN, |it: &Exhibit| it.view() == View::Adjusted, sheet);
        let rows: Vec<_> =
            report.regressions.iter().filter(|row| row.attribute == attribute).collect();
        for caution in distinct(rows.iter().flat_map(|row| &row.cautions)) {
            let groups = distinct(
                rows.iter().filter(|row| row.cautions.contains(caution)).map(|row| &row.group),
            );
            sheet.warn(format!("{}: {caution}", quoted(&groups)));
        }
        shapes::fill(report, attribute, sheet);
        drivers::fill(report, attribute, sheet);
        costs(report, &rows, sheet);
    }
}

fn costs(report: &Report, rows: &[&RegressionRow], sheet: &mut Sheet) {
    let describe = |row: &&RegressionRow| {
        let cost = row.cost.filter(|_| row.verdict == Some(Verdict::Disparity))?;
        // Prices and rates of interest add up to nothing that anyone pays.
        let is_owed = cost > 0.0 && report.recipe.positive_is == Some(Desirability::Good);
        is_owed.then(|| {
            format!(
                "For “{}”, “{}” would rise by {} in all.",
                if row.adjusted > Some(0.0) { &row.reference } else { &row.group },
                report.name_of(&row.target),
                amount(cost)
            )
        })
    };
    let soundest = gathered(rows.iter().copied(), |row| (&row.target, &row.group));
    let costs: Vec<_> = soundest.iter().filter_map(|(_, rows)| describe(rows.last()?)).collect();
    // The remedy says more, where there is one. A published copy leaves it out, and must not give another sum.
    if !costs.is_empty() && report.remedy.is_empty() && !report.is_published() {
        sheet.heading("What closing the adjusted gap would cost");
        sheet.list(costs);
        sheet.note("A total is in the column's own units, summed over the group's rows: for hourly pay, it is the cost of one hour. It says nothing of what any one person is owed, and totals for groups that share people cannot be added.");
    }
}
