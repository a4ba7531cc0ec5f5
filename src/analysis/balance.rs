//! The report's classes, balance indices and representation.

use crate::{
    measure::{amounts, chance::FRACTIONAL, inference::Share},
    recipe::{grouping::Grouping, plan::Plan},
    report::{BalanceRow, ClassRow, Report, RepresentationRow, reason_of},
};

pub fn of_file(plan: &Plan, report: &mut Report) {
    for attribute in &plan.attributes {
        let counts: Vec<_> = attribute.classes.iter().map(|class| class.people).collect();
        record(plan, attribute, 0, &counts, report);
        for (index, figure) in
            amounts::NAMES.into_iter().zip(attribute.amounts.into_iter().flatten())
        {
            let (attribute, reason) = (attribute.name.clone(), reason_of(&[figure]));
            report.balance.push(BalanceRow {
                attribute,
                run: 0,
                index: index.into(),
                value: figure.ok(),
                higher_risk: None,
                reason,
            });
        }
        if counts.len() == 1 {
            report.notes.push(format!(
                "“{}” has a single class, “{}”. Its indices are 0 and it has no gaps: the data say nothing about anyone else.",
                attribute.name, attribute.classes[0].label,
            ));
        }
        compare_with_population(attribute, report);
    }
}

pub fn of_run(plan: &Plan, run: u32, training_rows: &[u32], report: &mut Report) {
    for attribute in &plan.attributes {
        let mut counts = vec![0.0; attribute.classes.len()];
        training_rows
            .iter()
            .for_each(|&row| counts[usize::from(attribute.codes[row as usize])] += 1.0);
        record(plan, attribute, run, &counts, report);
    }
}

fn record(plan: &Plan, grouping: &Grouping, run: u32, counts: &[f64], report: &mut Report) {
    for (class, &count) in grouping.classes.iter().zip(counts) {
        report.classes.push(ClassRow {
            attribute: grouping.name.clone(),
            run,
            class: class.label.clone(),
            count,
        });
    }
    for index in plan.recipe.all_indices() {
        let value = index.of(counts);
        let higher_risk = Some(value < plan.recipe.risk.threshold(index) || counts.len() == 1);
        let attribute = grouping.name.clone();
        report.balance.push(BalanceRow {
            attribute,
            run,
            index: index.name(),
            value: Some(value),
            higher_risk,
            reason: None,
        });
    }
}

/// Shares are among people whose class is known, as a census gives them.
fn compare_with_population(attribute: &Grouping, report: &mut Report) {
    let known = || attribute.classes.iter().filter(|class| !class.is_missing);
    let people: f64 = known().map(|class| class.people).sum();
    let is_whole = known().all(|class| class.people.fract() == 0.0);
    for (label, &population) in &attribute.settings.population {
        let Some(class) = attribute
            .find(label)
            .ok()
            .map(|at| &attribute.classes[at])
            .filter(|class| !class.is_missing)
        else {
            continue;
        };
        let Some(share) = Share::new((class.people, people)) else { continue };
        let interval = is_whole.then(|| share.wilson());
        let verdict = interval.map(|[low, high]| match population {
            _ if low > population => "over",
            _ if high < population => "under",
            _ => "inconclusive",
        });
        report.representation.push(RepresentationRow {
            attribute: attribute.name.clone(),
            class: class.label.clone(),
            share: share.rate(),
            low: interval.map(|ends| ends[0]),
            high: interval.map(|ends| ends[1]),
            population,
            verdict: verdict.map(str::to_owned),
            reason: (!is_whole).then(|| FRACTIONAL.into()),
        });
    }
}
