//! What can be adjusted: an amount, or the given decisions and scores.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::{
    measure::{
        gaps::Measure,
        tally::{Cases, Cells},
    },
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
    /// None unless it is an amount that is above zero throughout.
    pub fn logged(&self) -> Option<Self> {
        (self.scale == Scale::Amount && self.values.iter().all(|&it| it > 0.0)).then(|| Self {
            name: self.name.clone(),
            scale: Scale::LogPoints,
            values: self.values.iter().map(|&it| libm::log(it)).collect(),
        })
    }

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

/// With the plan's rows that have it.
pub fn amount(plan: &Plan) -> Option<(Vec<u32>, Adjustable)> {
    let Subject::Amounts(amounts) = &plan.subject else { return None };
    let is_log = plan.recipe.amount.as_ref().is_some_and(|it| it.log);
    let values =
        amounts.of(&plan.rows).into_iter().map(|it| Some(if is_log { libm::log(it) } else { it }));
    Some(Adjustable::known(
        &amounts.column.name,
        if is_log { Scale::LogPoints } else { Scale::Amount },
        values,
    ))
}

pub fn decision(plan: &Plan, decisions: &[bool]) -> Adjustable {
    let name = plan.recipe.decision.as_ref().map_or("decision", |it| &it.column);
    Adjustable {
        name: name.into(),
        scale: Scale::Decision,
        values: decisions.iter().map(|&it| it.into()).collect(),
    }
}

/// Each rate that needs outcomes, as a 0 or 1 for each of the places in its denominator.
pub fn error_rates(cases: &Cases, rows: usize) -> Vec<(Measure, Vec<u32>, Adjustable)> {
    let of = |measure: Measure| {
        let (places, target) = rate(measure, cases, rows);
        (!places.is_empty()).then_some((measure, places, target))
    };
    Measure::RATES.into_iter().filter(|&it| it != Measure::Independence).filter_map(of).collect()
}

/// The same, for any one rate.
pub fn rate(measure: Measure, cases: &Cases, rows: usize) -> (Vec<u32>, Adjustable) {
    let counted = |row: usize| {
        let mut cells = Cells::default();
        cells.add(cases.decision(row), cases.outcome(row), 1.0);
        let (hits, people) = measure.fraction(&cells)?;
        (people > 0.0).then_some(hits)
    };
    Adjustable::known(measure.name(), Scale::Decision, (0..rows).map(counted))
}

/// The amount, or else the decision, or else the score.
pub fn audited(plan: &Plan) -> Option<(Vec<u32>, Adjustable)> {
    let decided = || {
        Some((
            (0..plan.rows.len() as u32).collect(),
            decision(plan, plan.cases.decisions.as_ref()?),
        ))
    };
    amount(plan).or_else(decided).or_else(|| scores(plan).into_iter().next())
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
