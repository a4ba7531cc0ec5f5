//! What can be adjusted: an amount, or the given decisions and scores.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::{
    recipe::plan::{Plan, Subject},
    report::amounts::Scale,
    table::Column,
};

#[derive(Clone, Serialize, Deserialize)]
pub struct Adjustable {
    pub name: String,
    pub scale: Scale,
    pub values: Vec<f64>,
}

impl Adjustable {
    /// With the places of the values that are there.
    pub fn known(
        name: &str,
        scale: Scale,
        values: impl Iterator<Item = Option<f64>>,
    ) -> (Vec<u32>, Self) {
        let (rows, values) =
            (0..).zip(values).filter_map(|(row, value)| Some((row, value?))).unzip();
        (rows, Self { name: name.into(), scale, values })
    }
}

/// Each with the plan's rows that have it. The audited amount or decision comes first.
pub fn of(plan: &Plan) -> Vec<(Vec<u32>, Adjustable)> {
    let (recipe, mut all) = (&plan.recipe, Vec::new());
    if let Subject::Amounts(amounts) = &plan.subject {
        let is_log = recipe.amount.as_ref().is_some_and(|it| it.log);
        let values = amounts
            .of(&plan.rows)
            .into_iter()
            .map(|it| Some(if is_log { libm::log(it) } else { it }));
        all.push(Adjustable::known(
            &amounts.column.name,
            if is_log { Scale::LogPoints } else { Scale::Amount },
            values,
        ));
    }
    if let Some(decisions) = &plan.cases.decisions {
        let name = recipe.decision.as_ref().map_or("decision", |it| &it.column);
        all.push(Adjustable::known(
            name,
            Scale::Decision,
            decisions.iter().map(|&it| Some(it.into())),
        ));
    }
    all.extend(
        scores(plan).into_iter().filter(|(_, target)| !plan.controls.names.contains(&target.name)),
    );
    all
}

/// The audited score, and its rivals.
pub fn scores(plan: &Plan) -> Vec<(Vec<u32>, Adjustable)> {
    let audited = plan.recipe.score.iter().zip(&plan.cases.scores);
    let audited = audited.map(|(score, values)| {
        Adjustable::known(&score.column, Scale::Score, values.by_row().into_iter())
    });
    let rival = |column: &Rc<Column>| {
        Adjustable::known(
            &column.name,
            Scale::Score,
            plan.rows.iter().map(|&row| column.number(row)),
        )
    };
    audited.chain(plan.comparing.rivals.iter().map(rival)).collect()
}
