//! Each rival against the audited score, on the rows that have every score.

use std::sync::Arc;

use futures::future::join_all;
use serde::{Deserialize, Serialize};

use super::{
    contenders,
    contenders::Contender,
    context::{Context, Place},
};
use crate::{
    analysis::cohorts::Cohorts,
    base::collect::pick,
    measure::{
        estimate::{Test, ends},
        paired::{Accepted, Paired, Placements, accept_top, test_of},
        random::stream,
        tally::Cases,
    },
    recipe::{Direction, plan::Plan},
    report::{
        Part,
        claims::{Names, judge},
        comparing::{Fairness, RivalRow},
        remark::Remark,
    },
    work::{Effort, Job, Jobs, dataset::Workspace},
};

/// The ways in which a row may be accepted.
const AUDITED: usize = 0;
const OWN: usize = 1;
const MATCHED: usize = 2;

/// For one attribute and one rival.
#[derive(Serialize, Deserialize)]
pub struct CompareRival {
    cohorts: Cohorts,
    cases: Arc<Cases>,
    chances: Arc<[Vec<f64>; 3]>,
    /// What each of the rows says of the score itself.
    about: RivalRow,
    is_audited: bool,
}

/// How near a ratio is to 1, from either side.
fn nearness(ratio: f64) -> f64 {
    ratio.min(1.0 / ratio)
}

impl Job for CompareRival {
    /// Each with how much nearer to 1 its matched ratio is.
    type Output = Vec<(RivalRow, Option<(f64, Test)>)>;

    fn run(self, _: &mut Workspace) -> Self::Output {
        let frame = &self.cohorts.frame;
        let cells: Vec<_> = self.cohorts.codes.iter().map(|&code| code.into()).collect();
        let paired = Paired::new(&self.cases, &cells, self.chances.each_ref().map(Vec::as_slice));
        let draws = if self.is_audited { 0 } else { frame.draws };
        let (observed, resamples) =
            (paired.observed(), paired.resamples(draws, &mut stream(frame.seed, "rivals", &[])));
        let is_here = |class: usize| observed.get(class).is_some_and(|it| it.weight > 0.0);
        let row = |class: usize| {
            let ratio = |cells: &[Accepted<3>], way: usize| {
                cells[class].rate(way) / cells[frame.reference].rate(way)
            };
            let defined = |way: usize| Some(ratio(&observed, way)).filter(|it| it.is_finite());
            let mut row = RivalRow {
                attribute: frame.name.clone(),
                group: frame.label(class).into(),
                reference: frame.label(frame.reference).into(),
                ratio: defined(OWN),
                matched_ratio: defined(MATCHED),
                ..self.about.clone()
            };
            if self.is_audited {
                return (row, None);
            }
            let against = |way: usize, scale: fn(f64) -> f64| {
                let gain =
                    |cells: &[Accepted<3>]| scale(ratio(cells, way)) - scale(ratio(cells, AUDITED));
                let test = frame
                    .judgeable(class)
                    .and_then(|()| test_of(gain(&observed), resamples.iter().map(|it| gain(it))));
                (Some(gain(&observed)).filter(|it| it.is_finite()), test)
            };
            let [own, matched] = [OWN, MATCHED].map(|way| against(way, |ratio| ratio));
            (row.ratio_difference, [row.low, row.high]) =
                (own.0, ends(own.1.ok().map(|it| it.interval)));
            (row.matched_difference, [row.matched_low, row.matched_high]) =
                (matched.0, ends(matched.1.ok().map(|it| it.interval)));
            let (gain, test) = against(MATCHED, nearness);
            let test = matched.1.and(test);
            (row.p, row.reason) = (test.ok().map(|it| it.p), test.err().map(String::from));
            (row, gain.zip(test.ok()))
        };
        let classes = (0..observed.len()).filter(|&class| {
            class != frame.reference && is_here(class) && is_here(frame.reference)
        });
        classes.map(row).collect()
    }
}

pub async fn of_file(Context { plan, jobs, board }: Context) {
    if plan.comparing.rivals.is_empty() {
        return;
    }
    let mut part = Part::default();
    let contenders = contenders::of(&plan, &mut part.notes);
    part.rivals = rows(&plan, &jobs, &contenders, &mut part.notes).await;
    board.post(Place::Rivals, part);
}

async fn rows(
    plan: &Plan,
    jobs: &Jobs,
    contenders: &[Contender],
    notes: &mut Vec<Remark>,
) -> Vec<RivalRow> {
    let scores: Vec<_> = contenders.iter().filter(|it| it.score.is_some()).collect();
    let [audited, _, ..] = scores[..] else { return Vec::new() };
    let rows: Vec<_> = (0..plan.rows.len() as u32)
        .filter(|&row| scores.iter().all(|it| it.favoured[row as usize].is_some()))
        .collect();
    if rows.len() < plan.rows.len() {
        notes.push(Remark::RivalsLackRows { rows: plan.rows.len() - rows.len() });
    }
    let cases = Arc::new(
        Cases { outcomes: plan.cases.outcomes.clone(), ..plan.cases.people_only() }.select(&rows),
    );
    let to_positive =
        if plan.recipe.score.iter().all(|it| it.direction == Direction::High) { 1.0 } else { -1.0 };
    let to_merit = if plan.favourable() { to_positive } else { -to_positive };
    let turned = |it: &Contender, sign: f64| {
        pick(&it.scores, &rows)
            .into_iter()
            .flatten()
            .map(|score| sign * score + 0.0)
            .collect::<Vec<_>>()
    };
    let own_chances = |it: &Contender| {
        pick(&it.favoured, &rows).into_iter().flatten().map(f64::from).collect::<Vec<_>>()
    };
    let (first_chances, first_placements) =
        (own_chances(audited), Placements::new(&turned(audited, to_positive), &cases));
    let has_tests = plan.recipe.draws > 0 && cases.counts_whole_people();

    let names = Names::scores_of(&plan.recipe);
    let mut comparing = Vec::new();
    for (place, contender) in scores.iter().enumerate() {
        let (own, placements) =
            (own_chances(contender), Placements::new(&turned(contender, to_positive), &cases));
        let pair =
            placements.as_ref().zip(first_placements.as_ref()).filter(|_| place > 0 && has_tests);
        let about = RivalRow {
            score: names[place].clone(),
            acceptance: cases.mean(&own),
            auc: placements.as_ref().map(|it| it.auc),
            auc_p: pair.map(|(own, first)| own.p_against(first, &cases)),
            ..RivalRow::default()
        };
        let matched = if place == 0 {
            own.clone()
        } else {
            accept_top(&turned(contender, to_merit), &cases, cases.mean(&first_chances))
        };
        let chances = Arc::new([first_chances.clone(), own, matched]);
        for attribute in plan.attribute_ids() {
            let job = CompareRival {
                cohorts: Cohorts::of(plan, attribute).select(&rows),
                cases: cases.clone(),
                chances: chances.clone(),
                about: about.clone(),
                is_audited: place == 0,
            };
            comparing.push(jobs.run(job, Effort::urgent(0.01 + rows.len() as f64 * 1e-6)));
        }
    }
    let found = join_all(comparing).await.concat();
    let p_values: Vec<_> = found.iter().filter_map(|(_, test)| Some(test.as_ref()?.1.p)).collect();
    let mut judgements = judge::apart(&p_values).into_iter();
    let settle = |(row, test): (RivalRow, Option<(f64, Test)>)| match test
        .and_then(|(gain, _)| Some((gain, judgements.next()?)))
    {
        Some((gain, judged)) => RivalRow {
            p_holm: judged.p_holm,
            verdict: Some(Fairness::of(gain, judged.verdict)),
            ..row
        },
        None => row,
    };
    found.into_iter().map(settle).collect()
}
