//! The overview's columns for amounts, adjusted gaps, stages and trends.

use super::{View, contrasts};
use crate::{
    base::{numbers::percent, order::Arrange},
    present::{
        blocks::shown, findings::trends::widens, scoreboard::Cell, standing::Standing, units,
    },
    report::{
        Report,
        amounts::{AmountRow, Scale},
        table::Contrasted,
    },
};

pub struct FurtherColumn<'a> {
    pub title: String,
    view: View,
    /// Each row's attribute and group, its standing, and its figures in words.
    entries: Vec<([&'a str; 2], Standing, String)>,
}

impl<'a> FurtherColumn<'a> {
    fn of<Row: Contrasted + 'a>(
        title: &str,
        view: View,
        rows: impl Iterator<Item = &'a Row>,
        describe: impl Fn(&Row) -> (Standing, String),
    ) -> Self {
        let entry = |row: &'a Row| {
            let ([attribute, group, _], (standing, figures)) = (row.names(), describe(row));
            ([attribute, group], standing, figures)
        };
        Self { title: title.into(), view, entries: rows.map(entry).collect() }
    }

    pub fn cell(&self, report: &Report, attribute: &str, group: &str) -> Cell {
        const MOST_HINTS: usize = 5;
        let mut own: Vec<_> = self.entries.iter().filter(|it| it.0 == [attribute, group]).collect();
        own.arrange_by_key(|it| it.1.precedence());
        let hints = own.iter().take(MOST_HINTS).map(|(_, standing, figures)| {
            format!("{}{figures}.", contrasts::words(report, *standing))
        });
        Cell {
            standing: own.first().map_or(Standing::NotJudged, |it| it.1),
            hint: hints.collect::<Vec<_>>().join(" "),
            link: contrasts::link(report, self.view, attribute),
        }
    }
}

pub fn columns(report: &Report) -> Vec<FurtherColumn<'_>> {
    let of_amount = |row: &AmountRow| {
        let place = row.stratum.as_ref().map(|it| format!(" in “{it}”")).unwrap_or_default();
        let standing = contrasts::standing(row, units::higher_is_worse(report, Scale::Amount));
        (
            standing,
            format!(
                "{place}: {} against {}",
                units::amount(row.mean),
                shown(row.reference_mean, units::amount)
            ),
        )
    };
    let adjusted =
        report.regressions.iter().filter(|row| row.target == report.regressions[0].target);
    let within = format!(
        "In a single {}",
        report.name_of(&report.recipe.within.label().unwrap_or_default())
    );
    let mut all = vec![
        FurtherColumn::of(
            &format!("Mean {}", units::audited_amount(report)),
            View::Amounts,
            report.amounts.iter(),
            of_amount,
        ),
        FurtherColumn::of(&within, View::Amounts, report.amount_strata.iter(), of_amount),
        FurtherColumn::of("Allowing for controls", View::Adjusted, adjusted, |row| {
            let [raw, adjusted] =
                [row.raw, row.adjusted].map(|it| shown(it, |it| units::gap(row.scale, it)));
            (
                contrasts::standing(row, units::higher_is_worse(report, row.scale)),
                format!(": {adjusted}, where the raw gap is {raw}"),
            )
        }),
        FurtherColumn::of(
            "At a single stage",
            View::Stages,
            report.stages.iter().chain(&report.stage_strata).filter(|row| row.stage.is_some()),
            |row| {
                let stage = row.stage.as_deref().unwrap_or_default();
                let place =
                    row.stratum.as_ref().map(|it| format!(" in “{it}”")).unwrap_or_default();
                (
                    contrasts::standing(row, false),
                    format!(
                        " at “{stage}”{place}: {} against {}",
                        percent(row.rate),
                        shown(row.reference_rate, percent)
                    ),
                )
            },
        ),
        FurtherColumn::of("Over time", View::Periods, report.trends.iter(), |row| {
            let standing = if widens(report, row) {
                contrasts::standing(row, false)
            } else {
                Standing::NotJudged
            };
            (standing, row.score.as_ref().map(|it| format!(" under “{it}”")).unwrap_or_default())
        }),
    ];
    all.retain(|column| !column.entries.is_empty());
    all
}
