//! What can be mitigated with this file, and in words what cannot.

use std::{rc::Rc, sync::Arc};

use super::{
    results::{Mitigated, Slot},
    scored::Scored,
    treat::MOST_LFR_ROWS,
};
use crate::{
    analysis::{context::Context, models::Decided},
    base::{Note, Problem, Reason, ids::AttributeId},
    learn::split::first_rows,
    measure::{gaps::Measure, tally, tally::Cells},
    recipe::{
        features,
        features::Chosen,
        grouping::Grouping,
        mitigation::{Method, Mitigation},
        plan::Plan,
    },
    report::remark::Remark,
    table::Table,
    work::{Jobs, approximation::Approximated, dataset::Dataset},
};

/// Rows of each outcome that leave some to fit on, to validate on and to test on.
const FEWEST_OF_A_CLASS: usize = 5;

/// Settings checked against an audit: all that the methods share.
pub struct Brief {
    pub plan: Rc<Plan>,
    pub jobs: Jobs,
    pub results: Rc<Mitigated>,
    pub settings: Mitigation,
    pub attributes: Vec<AttributeId>,
    pub features: Option<Chosen>,
    pub weights: Vec<f64>,
    /// The plan's row for each row of the workers' dataset. Empty if nothing is learnt.
    pub learnable: Vec<u32>,
}

impl Brief {
    pub fn new(
        table: &Table,
        context: &Context,
        decided: &Decided,
        settings: &Mitigation,
    ) -> Result<Self, Problem> {
        let plan = &context.plan;
        settings.check()?;
        check_outcomes(plan)?;
        let attributes = attributes(plan, settings)?;
        let given = matches!(decided, Decided::Given).then(|| Scored::given(plan));
        let mut notes = assumptions(plan, given.is_some(), settings);
        notes.extend(attributes.iter().filter_map(|&id| out_of_reach(plan, plan.attribute(id))));

        let learns = settings.methods.iter().any(|method| Method::LEARNED.contains(method));
        let wants_features = learns || given.is_none() || !plan.recipe.features.is_empty();
        let mut feature_notes = Vec::new();
        let features =
            wants_features.then(|| features(table, plan, &mut feature_notes)).transpose();
        notes.extend(feature_notes.into_iter().map(Remark::Noted));
        let learnable = features.clone().and_then(|_| learnable(plan, given.as_ref()));
        if learns && let Err(why) = &learnable {
            let remark = Remark::OnlyThresholdRules { message: Some(why.message.clone()) };
            if settings.methods.iter().all(|method| method.rule().is_none()) {
                return Err(Problem::new(remark.to_string()));
            }
            notes.push(remark);
        }
        let features = features.ok().flatten();
        let weights = features.as_ref().map(|chosen| settings.weights_of(&chosen.names));
        let results = Rc::new(Mitigated::new());
        results.note(Slot::Assumptions, notes);
        Ok(Self {
            plan: plan.clone(),
            jobs: context.jobs.clone(),
            results,
            settings: settings.clone(),
            attributes,
            weights: weights.transpose()?.unwrap_or_default(),
            features,
            learnable: learnable.ok().filter(|_| learns).unwrap_or_default(),
        })
    }

    /// Those of these methods that the settings name.
    pub fn asked(&self, among: [Method; 5]) -> impl Iterator<Item = Method> {
        among.into_iter().filter(|method| self.settings.methods.contains(method))
    }

    /// True if a model sees any of the attribute's columns.
    pub fn is_feature(&self, id: AttributeId) -> bool {
        let mut names = self.features.iter().flat_map(|chosen| &chosen.names);
        names.any(|name| self.plan.attribute(id).columns.contains(name))
    }

    /// What workers need when the audit itself trained nothing.
    pub fn dataset(&self) -> Dataset {
        let Some(chosen) = &self.features else { return Dataset::default() };
        let label = |&row: &u32| self.plan.cases.outcome(row as usize) == Some(true);
        Dataset {
            features: Arc::new(chosen.values.select(&self.learnable)),
            labels: self.learnable.iter().map(label).collect(),
            firsts: self.plan.cases.select(&self.learnable).persons.as_deref().map(first_rows),
            seed: self.plan.recipe.seed,
            folds: self.plan.recipe.training.folds,
            approximated: Approximated::Nothing,
            ..Dataset::default()
        }
    }

    /// Rough seconds on one core for a method's sweep, on one attribute in one run.
    pub fn seconds_of(&self, method: Method) -> f64 {
        let Mitigation { a_z, a_x, prototypes, scales, etas, .. } = &self.settings;
        let microseconds_per_row = match method {
            Method::Lfr => 25 * a_z.len() * a_x.len() * prototypes.len(),
            Method::Lipschitz => 4 * scales.len(),
            Method::Regularised => 6 * etas.len(),
            Method::Massaging | Method::Reweighing => 1,
            Method::None
            | Method::MaxProfit
            | Method::Blind
            | Method::Parity
            | Method::Opportunity
            | Method::Odds => 0,
        };
        (microseconds_per_row * self.learnable.len()) as f64 / 1e6
    }

    pub fn seconds(&self) -> f64 {
        let sweeps: f64 = self.asked(Method::LEARNED).map(|method| self.seconds_of(method)).sum();
        sweeps * self.attributes.len() as f64 * f64::from(self.plan.recipe.training.runs)
    }
}

/// Fails if no method can work.
pub fn check_outcomes(plan: &Plan) -> Result<(), Problem> {
    let cannot = |why: Reason| {
        Problem::new(format!(
            "Nothing can be mitigated, since {why}. Every method weighs right decisions against wrong ones. With a score, Cutoffs shows the impact ratio at every threshold, and needs no outcomes."
        ))
    };
    if plan.cases.outcomes.is_none() {
        return Err(cannot(Reason::NoOutcomeColumn));
    }
    let all = tally::by_group(&plan.cases, &vec![0; plan.rows.len()], 1).into_iter();
    let all = Cells::total(all.map(|tally| tally.cells));
    if plan.cases.decisions.is_some() {
        Measure::Oae.available(plan.cases.inputs(), &all).map_err(cannot)?;
    }
    let occurs = |outcome| plan.cases.outcomes.iter().flatten().any(|&each| each == Some(outcome));
    if occurs(true) && occurs(false) { Ok(()) } else { Err(cannot(Reason::OneOutcome)) }
}

fn attributes(plan: &Plan, settings: &Mitigation) -> Result<Vec<AttributeId>, Problem> {
    let find = |name: &String| {
        plan.attribute_named(name).ok_or_else(|| {
            Problem::new(format!(
                "“{name}” cannot be mitigated, since it is not a protected attribute."
            ))
        })
    };
    let named: Vec<_> = settings.attributes.iter().map(find).collect::<Result<_, _>>()?;
    Ok(plan.attribute_ids().filter(|id| named.is_empty() || named.contains(id)).collect())
}

/// The features of all the plan's rows, or why there are none.
pub fn features(table: &Table, plan: &Plan, notes: &mut Vec<Note>) -> Result<Chosen, Problem> {
    match plan.features() {
        Some(chosen) => Ok(chosen.clone()),
        None if plan.cases.people.is_some() => {
            Err(Problem::new("A table of counts has no features of single people."))
        }
        None => features::choose(table, &plan.recipe, &plan.rows, notes),
    }
}

/// The plan's rows that methods can learn from.
fn learnable(plan: &Plan, given: Option<&Scored>) -> Result<Vec<u32>, Problem> {
    let mut rows =
        given.map_or_else(|| (0..plan.rows.len() as u32).collect(), |given| given.rows.clone());
    rows.retain(|&row| plan.cases.outcome(row as usize).is_some());
    let positives =
        rows.iter().filter(|&&row| plan.cases.outcome(row as usize) == Some(true)).count();
    match positives.min(rows.len() - positives) >= FEWEST_OF_A_CLASS {
        true => Ok(rows),
        false => Err(Problem::new(format!(
            "Learning needs at least {FEWEST_OF_A_CLASS} rows of each outcome."
        ))),
    }
}

fn assumptions(plan: &Plan, is_given: bool, settings: &Mitigation) -> Vec<Remark> {
    let lfr_samples =
        settings.methods.contains(&Method::Lfr) && plan.rows.len() * 56 / 100 > MOST_LFR_ROWS;
    let has_unscored =
        plan.cases.scores.as_ref().is_some_and(|scores| scores.rows().len() < plan.rows.len());
    let all = [
        (plan.recipe.positive_is.is_none(), Remark::PositiveAssumedGood),
        (is_given, Remark::FittedOnJudgedRows),
        (is_given && plan.cases.decisions.is_none(), Remark::NoDecisionsToMitigate),
        (has_unscored, Remark::UnscoredRowsUnmitigated),
        (lfr_samples, Remark::RepresentationsSampled { rows: MOST_LFR_ROWS }),
    ];
    all.into_iter().filter_map(|(applies, remark)| applies.then_some(remark)).collect()
}

/// What an attribute's groups put out of reach.
fn out_of_reach(plan: &Plan, attribute: &Grouping) -> Option<Remark> {
    let mut seen = vec![None; attribute.classes.len()];
    for (row, &code) in attribute.codes.iter().enumerate() {
        let outcomes = seen[usize::from(code)].get_or_insert([false; 2]);
        plan.cases
            .outcome(row)
            .into_iter()
            .for_each(|outcome| outcomes[usize::from(outcome)] = true);
    }
    let name = &attribute.name;
    if seen.iter().flatten().count() < 2 {
        return Some(Remark::NoGapToClose { attribute: name.clone() });
    }
    let classes = attribute.classes.iter().zip(seen);
    let lacking = classes.filter(|(_, seen)| seen.is_some_and(|seen| seen.contains(&false)));
    let lacking: Vec<_> = lacking.map(|(class, _)| class.label.clone()).collect();
    (!lacking.is_empty())
        .then(|| Remark::OneOutcomeOnly { attribute: name.clone(), classes: lacking })
}
