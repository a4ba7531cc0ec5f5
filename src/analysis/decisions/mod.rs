//! Are groups treated alike? One source's decisions → its rows of the report.
//!
//! The rows are counted once, here. Tests and shuffles are jobs that see only the counts.

pub mod comparisons;
mod counts;
mod describe;
mod family;
mod impact;
pub mod shuffles;
mod strata;

use std::sync::Arc;

use futures::future::{join_all, join3};

use super::context::{Context, Place};
use crate::{
    measure::{score_pool::ScorePools, tally::Cases},
    recipe::{grouping::Grouping, plan::Plan},
    report::{Part, rows::MedianRow, source::Source},
    work::{Effort, Jobs},
};
use comparisons::Compare;
use counts::{Counter, Counts};
use shuffles::Shuffle;

/// Rough seconds for one attribute's shuffles at the usual number of draws.
const SHUFFLE_SECONDS: f64 = 0.005;

/// Audits the decisions or scores that the file holds.
pub async fn of_file(Context { plan, jobs, board }: Context) {
    let part = evaluate(&plan, &jobs, Source::GIVEN, &plan.cases, None).await;
    board.post(Place::Decisions(Source::GIVEN), part);
}

/// `rows` are the plan's rows that `cases` describe, where those are not all of them.
pub async fn evaluate(
    plan: &Plan,
    jobs: &Jobs,
    source: Source,
    cases: &Cases,
    rows: Option<&[u32]>,
) -> Part {
    let counter = Counter::new(plan, source, cases, rows);
    let mut part = Part::default();
    describe::quality(source, cases, counter.everyone(), &mut part);
    let mut attributes = Vec::new();
    for attribute in &plan.attributes {
        let codes = counter.narrow(&attribute.codes);
        let counts = counter.count(attribute, &codes);
        describe::groups(&counts, cases, &codes, &mut part);
        attributes.push(Arc::new(counts));
    }
    let pools = Arc::new(ScorePools::of(cases));
    let effort = Effort::urgent(SHUFFLE_SECONDS);
    let shuffle = |counts: &Arc<Counts>| {
        jobs.run(Shuffle { counts: counts.clone(), pools: pools.clone() }, effort)
    };
    let shuffled = join_all(attributes.iter().map(shuffle));
    let scoring = async {
        match &plan.scored {
            Some(scored) => beyond_median(scored, jobs, source, &scored.cases, None).await,
            None => beyond_median(plan, jobs, source, cases, rows).await,
        }
    };
    let compared = jobs.run(Compare { attributes, ratios_only: false }, effort);
    let (gaps, compared, scoring) = join3(shuffled, compared, scoring).await;
    gaps.iter().chain([&compared, &scoring]).for_each(|more| part.append(more));
    part
}

/// Takes a score on the favourable side of the median for a decision. Every case has a score.
async fn beyond_median(
    plan: &Plan,
    jobs: &Jobs,
    source: Source,
    cases: &Cases,
    rows: Option<&[u32]>,
) -> Part {
    let scores = cases
        .scores
        .as_ref()
        .filter(|_| plan.recipe.positive_is.is_some() || !plan.recipe.inputs().decisions);
    let Some((scores, median)) =
        scores.and_then(|it| Some((it, it.median(|row| cases.weight(row))?)))
    else {
        return Part::default();
    };
    let high_is_good = plan.favourable() == scores.high_is_positive;
    let is_better = |score: Option<f64>| {
        score.is_some_and(|it| if high_is_good { it > median } else { it < median })
    };
    let sides = Cases {
        decisions: Some(scores.by_row().into_iter().map(is_better).collect()),
        ..cases.people_only()
    };
    let counter = Counter::new(plan, source, &sides, rows).favouring_positives();
    let count = |attribute: &Grouping| {
        Arc::new(counter.count(attribute, &counter.narrow(&attribute.codes)))
    };
    let job = Compare {
        attributes: plan.attributes.iter().map(count).collect(),
        ratios_only: !plan.recipe.audits_score_itself(),
    };
    let part = jobs.run(job, Effort::urgent(SHUFFLE_SECONDS)).await;
    let Source { model, variant, run } = source;
    Part {
        medians: vec![MedianRow { model, variant, run, median, high_is_good }],
        scoring: part.impact,
        scoring_comparisons: part.comparisons,
        scoring_adjusted: part.adjusted,
        scoring_strata: part.strata,
        ..Part::default()
    }
}
