//! The UK's six figures, and the EU's gap in each category of worker.

use crate::{
    analysis::cohorts::shown_for,
    measure::{pay, ranks},
    recipe::plan::{Plan, amounts::Amounts, sexes::Sexes},
    report::{
        Part,
        amounts::{PayFigure, PayRow},
        remark::Remark,
    },
    table::Column,
};

type Average = fn(&[f64]) -> Option<f64>;

/// Pay figures count the audited people, and those on bonuses also the people who are not on full pay.
pub fn add_tables(plan: &Plan, amounts: &Amounts, part: &mut Part) {
    let everyone = plan.everyone.as_deref().unwrap_or(plan);
    let Some(Sexes { attribute: name, classes: sexes }) = &amounts.sexes else { return };
    let Some(attribute) = everyone.attribute_named(name).map(|id| everyone.attribute(id)) else {
        return;
    };
    let [women, men] = sexes.each_ref().map(|own| &attribute.classes[own[0]].label);
    let row =
        |figure, [of_women, of_men]: [f64; 2], [women_counted, men_counted]: [f64; 2]| PayRow {
            figure,
            reference: men.clone(),
            women: of_women,
            men: of_men,
            women_counted,
            men_counted,
            ..PayRow::of(name, women)
        };
    let averages = |figures: [PayFigure; 2], sorted: &[Vec<f64>; 2]| {
        let averages: [Average; 2] =
            [|it| ranks::mean(it.iter().copied()), |it| ranks::quantile(it, 0.5)];
        let of = |(figure, average): (PayFigure, Average)| {
            shown_for(sorted[0].len().min(sorted[1].len())).ok()?;
            let both = [average(&sorted[0])?, average(&sorted[1])?];
            Some(PayRow {
                gap: pay::gap(both),
                ..row(figure, both, sorted.each_ref().map(|it| it.len() as f64))
            })
        };
        figures.into_iter().zip(averages).filter_map(of).collect::<Vec<_>>()
    };
    let by_sex = |column: &Column, places: &[usize]| {
        sexes.each_ref().map(|classes| {
            let own =
                places.iter().filter(|&&place| classes.contains(&attribute.codes[place].into()));
            ranks::sorted(
                own.filter_map(|&place| column.number(everyone.rows[place]))
                    .filter(|&amount| amount > 0.0),
            )
        })
    };
    const OF_PAY: [PayFigure; 2] = [PayFigure::MeanPay, PayFigure::MedianPay];
    let all: Vec<_> = (0..everyone.rows.len()).collect();
    let on_full_pay: Vec<_> = all
        .iter()
        .copied()
        .filter(|&place| plan.rows.binary_search(&everyone.rows[place]).is_ok())
        .collect();
    let hourly = by_sex(&amounts.column, &on_full_pay);
    part.pay.extend(averages(OF_PAY, &hourly));
    if let Some(bonus) = &amounts.bonus {
        let paid = by_sex(bonus, &all);
        part.pay.extend(averages([PayFigure::MeanBonus, PayFigure::MedianBonus], &paid));
        let counted = paid.each_ref().map(|it| it.len() as f64);
        let people = |sex: usize| {
            sexes[sex].iter().map(|&class| attribute.classes[class].people).sum::<f64>()
        };
        let shares = [0, 1].map(|sex| counted[sex] / people(sex).max(1.0));
        part.pay.push(row(PayFigure::BonusShare, shares, counted));
    }
    for (figure, band) in
        PayFigure::QUARTILES.into_iter().zip(pay::quartile_bands([&hourly[0], &hourly[1]]))
    {
        let size = band[0] + band[1];
        part.pay.extend((size > 0.0).then(|| row(figure, band.map(|people| people / size), band)));
    }
    if let Some(within) = &everyone.within {
        let mut categories = vec![Vec::new(); within.classes.len()];
        on_full_pay
            .iter()
            .for_each(|&place| categories[usize::from(within.codes[place])].push(place));
        for (class, places) in within.classes.iter().zip(categories) {
            let rows = averages(OF_PAY, &by_sex(&amounts.column, &places)).into_iter();
            part.pay.extend(rows.map(|row| PayRow { category: Some(class.label.clone()), ..row }));
        }
    }
    part.notes.push(Remark::WhoCountsForPay);
}
