//! Are groups treated alike? One source's decisions → its rows of the report.
//!
//! The rows are counted once, here. Tests and shuffles are jobs that see only the counts.

pub mod comparisons;
mod counts;
mod describe;
mod impact;
pub mod shuffles;

use std::sync::Arc;

use futures::future::{join, join_all};

use super::context::{Context, Place};
use crate::{
    measure::{chance::ScorePools, tally::Cases},
    recipe::plan::Plan,
    report::{Part, source::Source},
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
    let mut attributes = Vec::new();
    for attribute in &plan.attributes {
        let codes = counter.narrow(&attribute.codes);
        let counts = counter.count(attribute, &codes);
        if attributes.is_empty() {
            describe::quality(&counts, cases, &mut part);
        }
        describe::groups(&counts, cases, &codes, &mut part);
        attributes.push(Arc::new(counts));
    }
    let pools = Arc::new(ScorePools::of(cases));
    let effort = Effort::urgent(SHUFFLE_SECONDS);
    let shuffle = |counts: &Arc<Counts>| {
        jobs.run(Shuffle { counts: counts.clone(), pools: pools.clone() }, effort)
    };
    let shuffled = join_all(attributes.iter().map(shuffle));
    let (gaps, compared) = join(shuffled, jobs.run(Compare { attributes }, effort)).await;
    gaps.iter().chain([&compared]).for_each(|more| part.append(more));
    part
}
