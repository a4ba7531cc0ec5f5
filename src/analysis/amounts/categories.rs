//! The EU's gaps in basic, variable and total pay, for everyone and in each category of worker.

use crate::{
    analysis::{cohorts::shown_for, portion},
    measure::{pay, ranks},
    recipe::plan::{Plan, amounts::Amounts, sexes::Sexes},
    report::{amounts::EU_MARK, claims::Slice, employers::CategoryRow},
};

/// Bonuses that are mostly so many times the pay are for another length of time.
const OTHER_UNIT: f64 = 10.0;

pub fn rows(plan: &Plan, amounts: &Amounts) -> Vec<CategoryRow> {
    let Some(Sexes { attribute, classes: sexes }) = &amounts.sexes else { return Vec::new() };
    let Some(attribute) = plan.attribute_named(attribute).map(|id| plan.attribute(id)) else {
        return Vec::new();
    };
    let basic = amounts.of(&plan.rows);
    let in_unit_of_pay = |&row: &u32| {
        let bonus = amounts.bonus.as_ref().and_then(|it| it.number(row)).unwrap_or(0.0).max(0.0);
        bonus / amounts.cost_of_one(row)
    };
    let variable: Vec<_> = plan.rows.iter().map(in_unit_of_pay).collect();
    let middle = |all: &[f64]| {
        ranks::quantile(&ranks::sorted(all.iter().copied().filter(|&it| it > 0.0)), 0.5)
    };
    let can_be_added = middle(&variable)
        .zip(middle(&basic))
        .is_none_or(|(variable, basic)| variable < OTHER_UNIT * basic);
    let total: Vec<_> = basic
        .iter()
        .zip(&variable)
        .filter(|_| can_be_added)
        .map(|(basic, variable)| basic + variable)
        .collect();

    let of = |category: Option<&String>, members: &[u32]| {
        let by_sex = |values: &[f64]| {
            sexes.each_ref().map(|classes| {
                let own = members
                    .iter()
                    .filter(|&&row| classes.contains(&attribute.codes[row as usize].into()));
                ranks::sorted(
                    own.filter_map(|&row| values.get(row as usize).copied()).filter(|&it| it > 0.0),
                )
            })
        };
        let [basic, variable, total] = [&basic, &variable, &total].map(|values| by_sex(values));
        let total_gaps = gaps(&total);
        let has_bands = category.is_none() && can_be_added;
        CategoryRow {
            category: category.cloned(),
            women: basic[0].len() as f64,
            men: basic[1].len() as f64,
            basic_gaps: gaps(&basic).map(to_tenths),
            variable_gaps: gaps(&variable).map(to_tenths),
            total_gaps: total_gaps.map(to_tenths),
            for_equal_time: amounts.bonus.is_some()
                && (amounts.part_time.is_some()
                    || amounts.per_year.as_ref().is_some_and(|it| it.distinct() > 1)),
            marked: total_gaps.map(|[mean, _]| mean.abs() >= EU_MARK - 1e-12),
            with_variable_pay: variable.each_ref().map(|it| it.len() as f64),
            quartiles: if has_bands {
                pay::quartile_bands([&total[0], &total[1]]).into()
            } else {
                Vec::new()
            },
        }
    };
    let categories = plan.within.iter().flat_map(|within| {
        portion::strata(Slice::WHOLE, &within.codes).map(|(slice, members)| {
            of(slice.stratum.map(|it| &within.classes[it.0].label), &members)
        })
    });
    [of(None, &(0..plan.rows.len() as u32).collect::<Vec<_>>())]
        .into_iter()
        .chain(categories)
        .collect()
}

/// Of the means and of the medians.
fn gaps([women, men]: &[Vec<f64>; 2]) -> Option<[f64; 2]> {
    shown_for(women.len().min(men.len())).ok()?;
    let means = [ranks::mean(women.iter().copied())?, ranks::mean(men.iter().copied())?];
    Some([pay::gap(means)?, pay::gap([ranks::quantile(women, 0.5)?, ranks::quantile(men, 0.5)?])?])
}

/// Of a per cent, as they are filed. Exact gaps in basic and total pay would give a lone bonus away.
fn to_tenths(gaps: [f64; 2]) -> [f64; 2] {
    gaps.map(|gap| (gap * 1e3).round() / 1e3 + 0.0)
}
