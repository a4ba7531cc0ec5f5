//! What closing the adjusted gaps in pay would cost, and how far a budget goes.

use crate::{
    base::{
        collect::{distinct, gathered},
        numbers::{people, percent},
        text::{listed, quoted},
    },
    present::{
        blocks::{Block, Figure, Grid, Sheet, shown},
        chart::{Axis, Chart, Mark, Row, Rows},
    },
    report::{
        Report,
        amounts::Scale,
        claims::findings::Bearing,
        employers::{RemedyRow, share_paid},
        finding_row::Criterion,
    },
    words::{
        checks::unused_column,
        figures::{self, amount},
        phrases,
    },
};

/// Of closing every gap.
pub fn whole_cost(report: &Report) -> Option<f64> {
    let wholes = report.remedy.iter().filter(|row| row.category.is_none());
    gathered(wholes, |row| &row.group)
        .into_iter()
        .map(|(_, rows)| rows[0].cost)
        .sum::<Option<f64>>()
        .filter(|&cost| cost > 0.0)
}

/// What it would take, in a sentence.
pub fn sentence(report: &Report) -> Option<String> {
    let (first, cost) = report.remedy.first().zip(whole_cost(report))?;
    let wholes = gathered(
        report.remedy.iter().filter(|row| row.category.is_none() && row.raised > 0.0),
        |row| &row.group,
    );
    let who: Vec<_> = wholes
        .iter()
        .map(|(group, rows)| {
            format!(
                "{} {}",
                people(rows[0].raised),
                phrases::people_of(report, &first.attribute, group)
            )
        })
        .collect();
    let is_found = |row: &&RemedyRow| {
        report.claims.disparities(None).any(|it| {
            it.key.quantity.is_amount()
                && it.key.is_like_with_like(!report.recipe.adjust.is_empty())
                && it.key.labels(&report.claims.names)[0] == row.group
                && it.key.places(&report.claims.names)[3] == row.category.as_deref()
        })
    };
    let in_categories = |found: bool| {
        report
            .remedy
            .iter()
            .filter(|row| row.category.is_some() && is_found(row) == found)
            .filter_map(|row| row.cost)
            .sum::<f64>()
    };
    let elsewhere = Some(in_categories(false))
        .filter(|&sum| sum > 0.0 && in_categories(true) > 0.0)
        .map(|sum| {
            format!(
                " Of that, {} is in categories whose own adjusted gap is no finding.",
                money(sum)
            )
        })
        .unwrap_or_default();
    let has_bonus_gap = report
        .claims
        .findings(None)
        .iter()
        .any(|it| it.criterion == Criterion::Bonus && it.bearing < Bearing::Explained);
    let bonus = if has_bonus_gap { " That does not close the gap in bonuses." } else { "" };
    let others = report.claims.disparities(None).filter(|it| {
        it.key.quantity.is_amount() && it.key.is_like_with_like(!report.recipe.adjust.is_empty())
    });
    let others = distinct(
        others
            .map(|it| report.claims.names.attribute(it.key.attribute))
            .filter(|it| !it.is_crossed && it.name != first.attribute)
            .map(|it| report.name_of(&it.name)),
    );
    let others = if others.is_empty() {
        String::new()
    } else {
        format!(" It leaves the gaps by {}, which need a remedy of their own.", quoted(&others))
    };
    let of_pay = report.claims.disparities(None).filter(|it| {
        it.key.quantity.is_amount()
            && report.claims.names.attribute(it.key.attribute).name == first.attribute
    });
    let doubt =
        of_pay.filter(|it| it.key.slice.is_whole()).find_map(|it| unused_column(report, &it));
    let doubt = doubt.map(|it| format!(" {it}")).unwrap_or_default();
    let unit = match (first.yearly, first.prorated) {
        (true, true) => " a year, for the time that they work",
        (true, false) => " a year",
        (false, true) => ", in its own unit and for the time that they work",
        (false, false) => ", in its own unit",
    };
    Some(format!(
        "Closing the adjusted gap in “{}” takes raises for {}, which add up to {}{unit}.{doubt}{elsewhere}{others}{bonus}",
        phrases::audited_amount(report),
        listed(&who),
        money(cost)
    ))
}

pub fn over_budget(report: &Report) -> Option<String> {
    let (budget, cost) = report
        .recipe
        .report
        .budget
        .zip(whole_cost(report))
        .filter(|(budget, cost)| budget < cost)?;
    Some(format!(
        "A budget of {} pays {} of each raise, and does not close the gap. That takes {} more.",
        money(budget),
        percent(budget / cost),
        money(cost - budget)
    ))
}

fn money(value: f64) -> String {
    if value == 0.0 { "0".into() } else { amount(value) }
}

pub fn fill(report: &Report, sheet: &mut Sheet) {
    let Some(first) = report.remedy.first() else { return };
    sheet.blocks.extend(sentence(report).map(Block::Lead));
    let budget = report.recipe.report.budget;
    let share = whole_cost(report).map_or(1.0, |cost| share_paid(budget, cost));
    over_budget(report).into_iter().for_each(|warning| sheet.warn(warning));
    for ((group, against), rows) in gathered(report.remedy.iter(), |row| (&row.group, &row.against))
    {
        sheet.figures([before_and_after(
            format!("The adjusted gap of “{group}” from “{against}”, before and after"),
            &rows,
            share,
        )
        .with_open_table()]);
    }
    if report.remedy.iter().any(|row| row.reason.is_some()) {
        sheet.warn("No one is raised in a category that could not be fitted. Merge it with a like one, use fewer controls, or review its people one by one.");
    }
    sheet.note("A group with a finding over the whole file is raised in each category where it is behind, and any other only in the categories of its findings. Those paid under what the controls predict for the other group share the sum, in proportion to that shortfall. No one's pay is cut. It is a proposal from a statistical fit, and no measure of what a person is owed: check each raise, and take advice before pay is set by group.");
    if report.data.rows_used < report.data.rows {
        sheet.warn("Only the audited rows are raised. Those that were left out, such as people on leave, need a review of their own.");
    }
    if !first.yearly {
        sheet.note(
            "For a year's budget from hourly or monthly pay, say how many times a year it is paid.",
        );
    }
}

fn before_and_after(title: String, rows: &[&RemedyRow], share: f64) -> Figure {
    let (scale, yearly) = (rows[0].scale, rows[0].yearly);
    let mut table = Grid::new(
        title,
        &[
            "Category",
            "People",
            "Raised",
            if yearly { "Cost for a year" } else { "Cost" },
            "Gap before",
            "Gap after",
            "Not fitted, because",
        ],
    );
    let axis = Axis { percent: scale == Scale::LogPoints, ..Axis::new("Adjusted gap", &[0.0]) };
    let mut chart = Rows {
        axis,
        series: vec!["After".into()],
        ring: Some("Before".into()),
        guide: Some(0.0),
        ..Rows::default()
    };
    let drawn = |gap: f64| if scale == Scale::LogPoints { libm::expm1(gap) } else { gap };
    let written = |gap: f64| figures::gap(scale.quantity(), gap);
    for row in rows {
        let label = row.category.clone().unwrap_or("Everyone".into());
        let [before, after] = [0.0, share].map(|share| row.gap_at(share));
        table.rows.push(vec![
            label.clone(),
            people(row.people),
            people(row.raised),
            shown(row.cost, |cost| money(cost * share)),
            shown(before, written),
            shown(after, written),
            row.reason.clone().unwrap_or_default(),
        ]);
        let mark = |after: f64| Mark {
            value: drawn(after),
            ring: before.map(drawn),
            hint: written(after),
            ..Mark::default()
        };
        chart.rows.extend(after.map(|after| Row { label, marks: vec![mark(after)] }));
    }
    chart.keep_first(super::CHART_ROWS);
    Figure::new(Chart::Rows(chart), table)
}
