//! Stages, periods, rivals and alternatives in a published copy. A slice may hold few of a group, so
//! no count is given: only verdicts, and rates in whole points. Cut-off curves are left out.

use super::{blur, kept, to_decimals};
use crate::report::{
    Part, Report,
    comparing::StageRow,
    hidden::{Hidden, Withheld},
};

pub fn published(full: &Report, hidden: &Hidden) -> Part {
    let is_named = |attribute: &str, classes: [&String; 2]| {
        classes
            .iter()
            .all(|class| hidden.why(attribute, class).is_none_or(|why| why == Withheld::Outcomes))
    };
    let is_large = |n: Option<f64>| n >= Some(hidden.size.into());
    macro_rules! slices {
        ($table:ident, $($key:ident),+) => {
            kept(&full.$table, |row| {
                let mut alike = full.$table.iter().filter(|it| it.attribute == row.attribute $(&& it.$key == row.$key)+);
                let stays = is_large(row.n) && alike.any(|it| it.group == row.reference && is_large(it.n));
                [row.n, row.selected, row.p] = [None; 3];
                row.rate = to_decimals(row.rate, 2);
                [&mut row.reference_rate, &mut row.difference, &mut row.ratio].into_iter().for_each(|it| blur(it, 2));
                [&mut row.low, &mut row.high].into_iter().for_each(|it| blur(it, 1));
                stays && is_named(&row.attribute, [&row.group, &row.reference])
            })
        };
    }
    let without_p = |row: &mut StageRow| {
        row.p_holm = None;
        true
    };
    Part {
        stages: kept(&slices!(stages, stage), without_p),
        stage_strata: kept(&slices!(stage_strata, stage, stratum), without_p),
        periods: slices!(periods, score, period),
        trends: kept(&full.trends, |row| {
            [&mut row.slope, &mut row.low, &mut row.high].into_iter().for_each(|it| blur(it, 2));
            is_named(&row.attribute, [&row.group, &row.reference])
        }),
        rivals: kept(&full.rivals, |row| {
            row.acceptance = to_decimals(row.acceptance, 2);
            [
                &mut row.ratio,
                &mut row.ratio_difference,
                &mut row.matched_ratio,
                &mut row.matched_difference,
            ]
            .into_iter()
            .for_each(|it| blur(it, 2));
            is_named(&row.attribute, [&row.group, &row.reference])
        }),
        alternatives: kept(&full.alternatives, |row| {
            if hidden.is_small(&row.attribute, &row.group) {
                row.group.clear();
            }
            [&mut row.ratio, &mut row.ratio_least, &mut row.ratio_most, &mut row.ratio_difference]
                .into_iter()
                .for_each(|it| blur(it, 2));
            true
        }),
        ..Part::default()
    }
}
