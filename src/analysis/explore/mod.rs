//! Searches over the columns that the audit does not otherwise use: proxies, drivers and hidden subgroups.

pub mod drivers;
pub mod proxies;
pub mod sample;
pub mod subgroups;

use std::{rc::Rc, sync::Arc};

use futures::future::{join, join_all};
use proxies::FindProxies;
use sample::{Excerpt, Variable};
use subgroups::FindSubgroups;

use super::{
    context::{Context, Place},
    models::predictions::Predictions,
};
use crate::{
    recipe::{Question, grouping::Grouping},
    report::{Part, remark::Remark},
    work::Effort,
};

/// Rough seconds that a search spends on a cell of the sample.
const SECONDS_PER_CELL: f64 = 2e-7;

/// `model` is the decisions on the first run's test rows. Without it, the given decisions are searched.
pub async fn search(
    context: Context,
    sample: Option<Rc<Excerpt>>,
    model: impl Future<Output = Option<Rc<Predictions>>>,
) {
    let Some(sample) = sample else { return };
    let seconds = (sample.rows.len() * sample.variables.len()) as f64 * SECONDS_PER_CELL;
    let effort = Effort::in_round(1, seconds);
    let subgroups = async {
        let model = model.await;
        join(
            drivers::find(&context, &sample, model.as_deref(), effort),
            find_subgroups(&context, &sample, model.clone(), effort),
        )
        .await
    };
    join(find_proxies(&context, &sample, effort), subgroups).await;
}

async fn find_proxies(context: &Context, sample: &Excerpt, effort: Effort) {
    let features = sample.variables.iter().filter(|variable| variable.is_feature);
    let (features, order): (Vec<_>, _) = (features.cloned().collect(), &sample.order);
    let find = |attribute: &Grouping| {
        let attribute = sample.of_attribute(attribute);
        let job = FindProxies { attribute, features: features.clone(), order: order.clone() };
        context.jobs.run(job, effort)
    };
    let proxies = join_all(context.plan.attributes.iter().map(find)).await.concat();
    context
        .board
        .post(Place::Proxies, Part { proxies, notes: sample.notes.clone(), ..Part::default() });
}

async fn find_subgroups(
    context: &Context,
    sample: &Excerpt,
    model: Option<Rc<Predictions>>,
    effort: Effort,
) {
    let Context { plan, jobs, board } = context;
    let recipe = &plan.recipe;
    if recipe.positive_is.is_none() || recipe.draws == 0 || recipe.question() == Question::Balance {
        return;
    }
    let predicted = model.as_ref().map(|model| (model.decisions(), &model.test_rows));
    let decision = |row: u32| match &predicted {
        Some((decisions, rows)) => Some(decisions[rows.binary_search(&row).ok()?]),
        None => plan.cases.decision(row as usize),
    };
    let outcome = |row: u32| plan.cases.outcome(row as usize);
    // Where outcomes are known, worse treatment is a wrong decision against the person.
    let is_known_for =
        |side| sample.rows.iter().any(|&row| decision(row) == Some(side) && outcome(row).is_some());
    let (by_outcome, favourable) = (is_known_for(false) && is_known_for(true), plan.favourable());
    let harmed = |&place: &u32| {
        let row = sample.rows[place as usize];
        let counts = !by_outcome || outcome(row) == Some(favourable);
        Some((place, decision(row).filter(|_| counts)? != favourable))
    };
    let is_searched = |variable: &&Arc<Variable>| {
        !sample.telling.contains(&variable.name) && plan.attribute_named(&variable.name).is_none()
    };
    let protected = plan.attributes.iter().filter(|attribute| attribute.columns.len() == 1);
    let protected = protected.map(|attribute| Arc::new(sample.of_attribute(attribute)));
    let among = by_outcome.then(|| plan.wording.outcome[usize::from(!favourable)].clone());
    let job = FindSubgroups {
        variables: protected.chain(sample.variables.iter().filter(is_searched).cloned()).collect(),
        people: sample.order.iter().filter_map(harmed).collect(),
        among: among.unwrap_or_default(),
    };
    let mut part = Part { subgroups: jobs.run(job, effort).await, ..Part::default() };
    if !sample.telling.is_empty() {
        part.notes.push(Remark::SearchSkippedTelling { columns: sample.telling.clone() });
    }
    board.post(Place::Subgroups, part);
}
