//! A report from before Local Law 144 had a table of its own holds that law's figures as impact ratios.

use crate::{
    base::vocabulary::{RACE, SEX},
    report::{
        Report,
        employers::{Against, By, LocalLawRow},
        rows::ImpactRow,
        source::GIVEN,
    },
};

pub fn rows(report: &Report) -> Vec<LocalLawRow> {
    let median = report.medians.iter().find(|row| row.model == GIVEN.0).map(|row| row.median);
    let mut all = Vec::new();
    for (rates, median) in [(&report.impact, None), (&report.scoring, median)] {
        for (by, wanted) in
            [(By::Sex, [true, false]), (By::Race, [false, true]), (By::Both, [true, true])]
        {
            let fits = |name: &str| [SEX, RACE].map(|words| words.is_in(name)) == wanted;
            let attribute = report
                .attributes()
                .into_iter()
                .find(|name| fits(name) || fits(&report.name_of(name)));
            let (unknown, known): (Vec<_>, Vec<_>) = rates
                .iter()
                .filter(|row| row.model == GIVEN.0 && Some(row.attribute.as_str()) == attribute)
                .partition(|row| row.unknown);
            let highest = known.iter().map(|row| row.rate).fold(0.0, f64::max);
            let opening = LocalLawRow { by, median, ..LocalLawRow::default() };
            let is_whole =
                attribute.is_some_and(|name| !report.hides_classes_of(name)) && !known.is_empty();
            all.extend(is_whole.then(|| LocalLawRow {
                n: Some(unknown.iter().filter_map(|row| row.n).sum::<f64>() + 0.0),
                ..opening.clone()
            }));
            let against = |ratio| Against { ratio, ..Against::default() };
            all.extend(known.into_iter().map(|row: &ImpactRow| {
                LocalLawRow {
                    category: Some(row.group.clone()),
                    n: row.n,
                    selected: row.selected,
                    rate: Some(row.rate),
                    small: row.small,
                    to_highest: row
                        .ratio
                        .map(|ratio| against(if is_whole { row.rate / highest } else { ratio })),
                    to_highest_large: row.ratio.filter(|_| !row.small).map(against),
                    ..opening.clone()
                }
            }));
        }
    }
    all
}
