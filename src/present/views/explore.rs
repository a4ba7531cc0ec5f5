//! Which features give a protected attribute away.

use super::{attributes, cards, drivers};
use crate::{
    base::{numbers::percent, order::Arrange},
    present::{
        blocks::{Figure, Grid, Sheet},
        chart::{Axis, Chart, Mark, Row, Rows},
    },
    report::Report,
};

const FEATURES_SHOWN: usize = 12;

pub fn fill(report: &Report, sheet: &mut Sheet) {
    let chosen = attributes(report, sheet);
    sheet.note("Leaving an attribute out of a model does not hide it if other columns give it away. Each guess below is learnt on 70% of the rows and judged on the rest. The floor always guesses the largest class. Mean recall weighs all classes alike, so it also shows a small class being found. A better guesser could do better still.");
    if sheet.is_brief() && !report.models.is_empty() {
        sheet.table(strongest(report, &chosen));
        let leading = cards::leading_exhibits(report)
            .first()
            .map(|it| &report.claims.names.attribute(it.attribute).name);
        return leading
            .filter(|_| report.regressions.is_empty())
            .into_iter()
            .for_each(|attribute| drivers::fill(report, attribute, sheet));
    }
    for attribute in chosen {
        if report.regressions.is_empty() {
            drivers::fill(report, attribute, sheet);
        }
        if !report.drivers.is_empty() && report.regressions.is_empty() {
            sheet.heading(format!("What gives {} away", report.name_of(attribute)));
            sheet.note("A column can give the attribute away and play no part in the score.");
        }
        let rows: Vec<_> = report.proxies.iter().filter(|row| row.attribute == attribute).collect();
        let Some(best) = rows.first() else {
            sheet.text(match report.hides_classes_of(attribute) {
                true => format!("This copy withholds the proxies of {attribute}, since it hides some of its classes."),
                false => format!("{attribute} has too few people in its classes to look for proxies."),
            });
            continue;
        };
        sheet.text(format!(
            "From {}, {attribute} is guessed right for {} of people, against a floor of {}.",
            best.feature
                .as_ref()
                .map_or("all features together".into(), |feature| format!("“{feature}”")),
            percent(best.accuracy),
            percent(best.floor),
        ));
        let mut chart = Rows {
            axis: Axis::percent("Guessed right on held-out rows; the floor is dashed", &[1.0]),
            guide: Some(best.floor),
            ..Rows::default()
        };
        let mut table = Grid::new(
            format!("Proxies for {attribute}"),
            &["Feature", "Accuracy", "Floor", "Mean recall", "Its floor"],
        );
        for row in rows.into_iter().take(FEATURES_SHOWN + 1) {
            let label = row.feature.clone().unwrap_or("All together".into());
            let mark = Mark {
                value: row.accuracy,
                series: row.feature.is_none().into(),
                hint: percent(row.accuracy),
                ..Mark::default()
            };
            table.rows.push(
                [label.clone()]
                    .into_iter()
                    .chain(
                        [row.accuracy, row.floor, row.balanced_accuracy, row.balanced_floor]
                            .map(percent),
                    )
                    .collect(),
            );
            chart.rows.push(Row { label, marks: vec![mark] });
        }
        chart.rows.largest_first(|it| it.marks[0].value);
        if sheet.is_brief() {
            sheet.table(table);
        } else {
            sheet.figures([Figure::new(Chart::Rows(chart), table).with_open_table()]);
        }
    }
}

pub fn strongest(report: &Report, attributes: &[&str]) -> Grid {
    const NAMED: usize = 3;
    const WITHIN_CHANCE: f64 = 0.02;
    let mut table = Grid::new(
        "What gives each attribute away",
        &["Attribute", "Guessed right", "Floor", "The strongest single columns"],
    );
    for attribute in attributes {
        let rows = || report.proxies.iter().filter(|row| row.attribute == *attribute);
        let singles = rows()
            .filter(|row| row.balanced_accuracy > row.balanced_floor + WITHIN_CHANCE)
            .filter(|row| row.accuracy > row.floor + WITHIN_CHANCE / 4.0)
            .filter_map(|row| {
                Some(format!(
                    "{} ({})",
                    report.name_of(row.feature.as_ref()?),
                    percent(row.accuracy)
                ))
            });
        let singles = singles.take(NAMED).collect::<Vec<_>>().join(", ");
        table.rows.extend(rows().next().map(|best| {
            vec![report.name_of(attribute), percent(best.accuracy), percent(best.floor), singles]
        }));
    }
    table
}
