//! Who is in the data? The report's classes and balance indices.

use crate::{
    base::text::counted,
    measure::amounts,
    recipe::{class::Disclosure, grouping::Grouping, plan::Plan, saved::FORMAT},
    report::{
        Data, Part, Report,
        rows::{BalanceRow, ClassRow, reason_of},
        source::Run,
    },
};

/// What is known before any decision is looked at: the rows, and the balance of the whole file.
pub fn opening(plan: &Plan) -> Report {
    let mut report = Report {
        format: FORMAT,
        version: env!("CARGO_PKG_VERSION").into(),
        recipe: plan.recipe.clone(),
        data: Data {
            sha256: plan.sha256.clone(),
            joined_sha256: plan.joined_sha256.clone(),
            rows: plan.file_rows as u64,
            rows_used: plan.rows.len() as u64,
            left_out: plan.left_out.clone(),
            features: plan.features().iter().flat_map(|features| features.names.clone()).collect(),
        },
        wording: plan.wording.clone(),
        notes: plan.notes.clone(),
        ..Report::default()
    };
    for left_out in &plan.left_out {
        let how = if left_out.filtered { "Filtered out" } else { "Dropped" };
        report.notes.push(format!(
            "{how} {}: {}.",
            counted(left_out.rows as usize, "row"),
            left_out.reason
        ));
    }
    if plan.left_out.iter().any(|it| !it.filtered) {
        report.notes.push("Class sizes and balance count the dropped rows too.".into());
    }
    report.append(&of_file(plan));
    report
}

fn of_file(plan: &Plan) -> Part {
    let mut whole = Part::default();
    let part = &mut whole;
    for attribute in &plan.attributes {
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
            part.notes.push(format!(
                "“{}” has a single class, “{}”. Its indices are 0 and it has no gaps: the data say nothing about anyone else.",
                attribute.name, attribute.classes[0].label,
            ));
        }
    }
    part.representation = super::representation::compare(plan, &mut part.notes);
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
    for (class, &count) in
        grouping.classes.iter().zip(counts).filter(|(it, _)| it.disclosure != Disclosure::Nothing)
    {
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
