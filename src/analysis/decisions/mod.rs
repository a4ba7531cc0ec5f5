//! Are groups treated alike? One source's decisions → its claims, and its rows of the report.
//!
//! The rows are counted once, here. Tests and shuffles are jobs that see only the counts.

mod bounds;
pub mod comparisons;
mod counts;
mod describe;
pub mod shuffles;

use std::{borrow::Cow, sync::Arc};

use futures::future::{join, join_all, join3};

use self::{
    comparisons::Compare,
    counts::{Counter, Counts},
    shuffles::Shuffle,
};
use super::{
    adjusting,
    cohorts::Cohorts,
    context::{Context, Place},
    designs,
    portion::Portion,
};
use crate::{
    measure::{score_pool::ScorePools, scores::Scores, tally::Cases},
    report::{
        Part,
        claims::{Claim, Names, judge},
        format,
        remark::Remark,
        rows::MedianRow,
        source::{Run, Source},
    },
    work::{Effort, Job, Jobs, dataset::Workspace},
};

/// Rough seconds for one attribute's shuffles at the usual number of draws, or for its tests.
const SECONDS_AN_ATTRIBUTE: f64 = 0.005;

/// Audits the decisions or scores that the file holds.
pub async fn of_file(Context { plan, jobs, board }: Context) {
    let part = evaluate(&Portion::whole(&plan), Run::WholeFile, &jobs).await;
    board.post(Place::Decisions(Source::GIVEN), part);
}

/// A slice's claims: raw, in each stratum, and like with like.
pub async fn claims(portion: &Portion<'_>, jobs: &Jobs) -> Vec<Claim> {
    compare(portion, &count(&Counter::new(&portion.cases, portion.len()), portion), jobs)
        .await
        .claims
}

fn count(counter: &Counter, portion: &Portion) -> Vec<Arc<Counts>> {
    portion.plan.attribute_ids().map(|id| Arc::new(counter.count(portion, id))).collect()
}

async fn compare(portion: &Portion<'_>, counts: &[Arc<Counts>], jobs: &Jobs) -> Part {
    if portion.cases.suppressed.is_none() {
        return compare_counted(portion, counts, jobs).await;
    }
    let claims =
        join_all(counts.iter().map(|counts| bounds::compare(portion, counts, jobs))).await.concat();
    Part { claims, ..Part::default() }
}

async fn compare_counted(portion: &Portion<'_>, counts: &[Arc<Counts>], jobs: &Jobs) -> Part {
    let compare = |counts: &Arc<Counts>| {
        jobs.run(Compare { counts: counts.clone() }, Effort::urgent(SECONDS_AN_ATTRIBUTE))
    };
    let frames = counts.iter().map(|it| it.frame.clone());
    let (mut compared, adjusted) =
        join(join_all(counts.iter().map(compare)), adjusting::of_decisions(portion, frames, jobs))
            .await;
    for (claims, counts) in
        compared.iter_mut().zip(counts).filter(|_| portion.cases.sampling.is_some())
    {
        let cohorts = Cohorts::of(portion.plan, counts.frame.id).select(&portion.all_rows());
        designs::retest(claims, &cohorts, &portion.cases, &|quantity, row| {
            designs::in_rate(&portion.cases, quantity, row)
        });
    }
    let claims = compared.into_iter().flatten().chain(adjusted.claims).collect();
    Part { claims, ..adjusted }
}

/// All that is said of the whole file, or of one run's test rows. A run is judged apart, as a check.
pub async fn evaluate(portion: &Portion<'_>, run: Run, jobs: &Jobs) -> Part {
    let Portion { plan, cases, .. } = portion;
    let source = Source::of(portion.slice.decider, run);
    let counter = Counter::new(cases, portion.len());
    let counts = count(&counter, portion);
    let mut part = Part::default();
    describe::quality(source, cases, counter.everyone, &mut part);
    for counts in &counts {
        describe::groups(
            counts,
            source,
            cases,
            &portion.narrow(&plan.attribute(counts.frame.id).codes),
            &mut part,
        );
    }

    let pools = Arc::new(ScorePools::of(cases));
    let shuffle = |counts: &Arc<Counts>| {
        let job = Shuffle {
            counts: counts.clone(),
            pools: pools.clone(),
            source,
            undefined: plan.recipe.undefined,
        };
        jobs.run(job, Effort::urgent(SECONDS_AN_ATTRIBUTE))
    };
    let everyone_scored = plan.scored.as_deref().map(Portion::whole);
    let scoring = beyond_median(everyone_scored.as_ref().unwrap_or(portion), source, jobs);
    let (gaps, compared, scoring) =
        join3(join_all(counts.iter().map(shuffle)), compare(portion, &counts, jobs), scoring).await;
    for (counts, gaps) in counts.iter().zip(gaps) {
        if gaps.iter().any(|row| !row.left_out.is_empty()) {
            let (attribute, undefined) = (counts.frame.name.clone(), plan.recipe.undefined);
            part.notes.push(Remark::UndefinedRates { attribute, undefined });
        }
        part.gaps.extend(gaps);
    }
    part.append(&scoring);
    part.append(&if run.is_split() {
        format::of_run(compared.claims, plan, source)
    } else {
        compared
    });
    part
}

/// Takes a score on the favourable side of the median for a decision. Every case has a score.
/// Also gives that median.
pub fn scoring<'a>(portion: &Portion<'a>) -> Option<(Portion<'a>, f64)> {
    let Portion { plan, cases, .. } = portion;
    let scores = cases
        .scores
        .as_ref()
        .filter(|_| plan.recipe.positive_is.is_some() || !plan.recipe.inputs().decisions)?;
    let median = scores.median(|row| cases.weight(row))?;
    let high_is_good = high_is_good(portion);
    let is_better = |score: Option<f64>| {
        score.is_some_and(|it| if high_is_good { it > median } else { it < median })
    };
    let sides = Cases {
        decisions: Some(scores.by_row().into_iter().map(is_better).collect()),
        ..cases.people_only()
    };
    let rows = portion.rows.clone();
    Some((
        Portion { plan, slice: portion.slice, rows, cases: Cow::Owned(sides), is_scoring: true },
        median,
    ))
}

/// Each stratum's own median, by its number. A score is only as good as it is among those who compete.
pub fn medians_in_strata(portion: &Portion) -> Option<Vec<Option<f64>>> {
    let (within, scores) = portion.plan.within.as_ref().zip(portion.cases.scores.as_ref())?;
    let strata = portion.narrow(&within.codes);
    let mut members = vec![Vec::new(); within.classes.len()];
    scores.rows().iter().for_each(|&row| members[usize::from(strata[row as usize])].push(row));
    let median = |rows: &Vec<u32>| {
        Scores::new(rows.iter().map(|&row| Some(scores.value(row))), true)
            .median(|place| portion.cases.weight(rows[place] as usize))
    };
    Some(members.iter().map(median).collect())
}

/// As `scoring`, against those medians.
pub fn scoring_in_strata<'a>(portion: &Portion<'a>) -> Option<Portion<'a>> {
    let ((mut scoring, _), medians) = scoring(portion).zip(medians_in_strata(portion))?;
    let (strata, scores) = (
        portion.narrow(&portion.plan.within.as_ref()?.codes),
        portion.cases.scores.as_ref()?.by_row(),
    );
    let high_is_good = high_is_good(portion);
    let is_better = |(score, &stratum): (Option<f64>, &u16)| {
        score.zip(medians[usize::from(stratum)]).is_some_and(|(score, median)| {
            if high_is_good { score > median } else { score < median }
        })
    };
    scoring.cases.to_mut().decisions =
        Some(scores.into_iter().zip(strata.iter()).map(is_better).collect());
    Some(scoring)
}

fn high_is_good(portion: &Portion) -> bool {
    portion.cases.scores.iter().all(|scores| scores.high_is_positive == portion.plan.favourable())
}

async fn beyond_median(portion: &Portion<'_>, source: Source, jobs: &Jobs) -> Part {
    let plan = portion.plan;
    let Some((scoring, median)) = scoring(portion) else { return Part::default() };
    let mut claims = claims(&scoring, jobs).await;
    if let Some(in_strata) = scoring_in_strata(portion) {
        let is_overall = |claim: &Claim| claim.key.is_raw() && claim.key.slice.is_whole();
        claims.retain(is_overall);
        claims.extend(
            self::claims(&in_strata, jobs).await.into_iter().filter(|claim| !is_overall(claim)),
        );
    }

    let Source { model, variant, run } = source;
    let medians =
        vec![MedianRow { model, variant, run, median, high_is_good: high_is_good(portion) }];
    if run.is_split() {
        return Part { medians, ..format::of_run(claims, plan, source) };
    }
    // A score that makes the decisions is judged by those. Local Law 144 still asks for its ratios.
    if !plan.recipe.audits_score_itself() {
        judge::judge(&mut claims, &[], &Names::of(plan), &plan.recipe, source.decider());
        claims.iter_mut().for_each(|claim| claim.role.only_describes = true);
    }
    Part { medians, claims, ..Part::default() }
}

/// As `claims`, at once on this thread, and without the controls.
pub fn plain_claims(portion: &Portion) -> Vec<Claim> {
    let counts = count(&Counter::new(&portion.cases, portion.len()), portion);
    counts
        .into_iter()
        .flat_map(|counts| Compare { counts }.run(&mut Workspace::default()))
        .collect()
}
