//! Who is in the data? The report's classes and balance indices.

use super::representation;
use crate::{
    base::Exclusion,
    measure::amounts,
    recipe::{grouping::Grouping, plan::Plan, rows::LeftOut},
    report::{
        Part,
        remark::Remark,
        rows::{BalanceRow, ClassRow, reason_of},
        source::Run,
    },
};

/// What is known before any decision is looked at: the plan's notes, and the balance of the whole file.
pub fn of_file(plan: &Plan) -> Part {
    let mut whole =
        Part { notes: plan.notes.iter().cloned().map(Remark::Noted).collect(), ..Part::default() };
    let part = &mut whole;
    // Each row of a table of counts becomes several, of which some have no one.
    let is_news = |it: &&LeftOut| {
        plan.recipe.read.summary.is_none() || !matches!(it.reason, Exclusion::Zero { .. })
    };
    part.notes.extend(plan.left_out.iter().filter(is_news).cloned().map(Remark::LeftOut));
    let are_people = |it: &LeftOut| {
        !it.filtered
            && match &it.reason {
                Exclusion::Totals
                | Exclusion::UnevenLength
                | Exclusion::Zero { .. }
                | Exclusion::NoOne => false,
                Exclusion::Missing { column } => plan.recipe.count.as_ref() != Some(column),
                _ => true,
            }
    };
    part.notes.extend(plan.left_out.iter().any(are_people).then_some(Remark::DroppedRowsCounted));
    for attribute in plan.attributes.iter().chain(plan.probable.iter().map(|it| &it.grouping)) {
        let counts: Vec<_> = attribute.classes.iter().map(|class| class.people).collect();
        record(plan, attribute, Run::WholeFile, &counts, part);
        for (index, figure) in
            amounts::NAMES.into_iter().zip(attribute.amounts.into_iter().flatten())
        {
            let (attribute, reason) = (attribute.name.clone(), reason_of(&[figure]));
            part.balance.push(BalanceRow {
                attribute,
                run: Run::WholeFile,
                index: index.into(),
                value: figure.ok(),
                higher_risk: None,
                reason,
            });
        }
        if counts.len() == 1 {
            let class = Some(attribute.classes[0].label.clone());
            part.notes.push(Remark::SingleClass { attribute: attribute.name.clone(), class });
        }
    }
    part.claims = plan
        .attribute_ids()
        .flat_map(|id| representation::claims(plan, id, &mut part.notes))
        .collect();
    whole
}

pub fn of_run(plan: &Plan, run: u32, training_rows: &[u32], part: &mut Part) {
    for attribute in &plan.attributes {
        let mut counts = vec![0.0; attribute.classes.len()];
        training_rows
            .iter()
            .map(|&row| row as usize)
            .for_each(|row| counts[usize::from(attribute.codes[row])] += plan.cases.weight(row));
        record(plan, attribute, Run::Split(run), &counts, part);
    }
}

fn record(plan: &Plan, grouping: &Grouping, run: Run, counts: &[f64], part: &mut Part) {
    for (class, &count) in grouping.classes.iter().zip(counts) {
        part.classes.push(ClassRow {
            attribute: grouping.name.clone(),
            run,
            class: class.label.clone(),
            count,
            parts: class.parts.clone(),
            unknown: class.is_unknown,
        });
    }
    for index in plan.recipe.all_indices() {
        let value = index.of(counts);
        let higher_risk = Some(value < plan.recipe.risk.threshold(index) || counts.len() == 1);
        let attribute = grouping.name.clone();
        part.balance.push(BalanceRow {
            attribute,
            run,
            index: index.name(),
            value: Some(value),
            higher_risk,
            reason: None,
        });
    }
}
