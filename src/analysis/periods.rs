//! Rates in each period, their trend, and the drift in scores.

use std::sync::Arc;

use futures::future::{join, join_all};
use serde::{Deserialize, Serialize};

use super::{
    cohorts::Cohorts,
    contenders::{self, Contender},
    context::{Context, Place},
    decisions,
    portion::Portion,
};
use crate::{
    base::{
        Reason,
        collect::pick,
        ids::{AttributeId, PeriodId},
    },
    measure::{
        drift::stability_index,
        effective::moments_by,
        regression::forms::Evidence,
        tally::Cases,
        trend::{Entry, trend},
    },
    recipe::plan::{Plan, controls::Controls},
    report::{
        Part,
        claims::{Allowance, Claim, Course, Detail, Key, Quantity, Side, Slice},
    },
    work::{Effort, Job, Jobs, dataset::Workspace},
};

/// Rough seconds for one row's part in a trend.
const SECONDS_A_ROW: f64 = 2e-6;

pub async fn of_file(Context { plan, jobs, board }: Context) {
    let Some(periods) = &plan.comparing.periods else { return };
    let mut part = Part::default();
    let contenders = contenders::of(&plan, &mut part.notes);
    let period_of: Vec<_> = plan.rows.iter().map(|&row| periods.of(row)).collect();
    let of_contender = async |contender: &Contender| {
        let timeline = Timeline { plan: &plan, contender, period_of: &period_of };
        let (in_periods, trends) =
            join(timeline.in_periods(periods.labels.len(), &jobs), timeline.trends(&jobs)).await;
        [in_periods, trends].concat()
    };
    part.claims = join_all(contenders.iter().map(of_contender)).await.concat();
    board.post(Place::Periods, part);
}

/// The decisions of a slice's score, in the periods that are kept. Also each row's period.
pub fn portion(
    plan: &Plan,
    slice: Slice,
    is_kept: impl Fn(usize) -> bool,
) -> Option<(Portion<'_>, Vec<usize>)> {
    let periods = plan.comparing.periods.as_ref()?;
    let contender =
        &contenders::of(plan, &mut Vec::new()).into_iter().find(|it| it.score == slice.score)?;
    let period_of: &Vec<_> =
        &plan.rows.iter().map(|&row| periods.of(row).filter(|&it| is_kept(it))).collect();
    let (times, decided): (_, Vec<_>) = Timeline { plan, contender, period_of }.decided().unzip();
    Some((Portion::decided(plan, slice, decided.into_iter()), times))
}

/// `times` has the period of each of the portion's rows.
pub async fn trends(
    portion: &Portion<'_>,
    times: Vec<usize>,
    attributes: impl Iterator<Item = AttributeId>,
    jobs: &Jobs,
) -> Vec<Claim> {
    let Portion { plan, slice, .. } = *portion;
    let rows = portion.all_rows();
    let dated = Arc::new(Dated {
        cases: portion.cases.clone().into_owned(),
        times,
        controls: plan.controls.select(&rows),
    });
    let find = |id| {
        let job = FindTrends {
            dated: dated.clone(),
            cohorts: Cohorts::of(plan, id).select(&rows),
            slice,
        };
        jobs.run(job, Effort::urgent(rows.len() as f64 * SECONDS_A_ROW))
    };
    join_all(attributes.map(find)).await.concat()
}

/// One way of deciding, over time.
struct Timeline<'a> {
    plan: &'a Plan,
    contender: &'a Contender,
    /// By the plan's row.
    period_of: &'a [Option<usize>],
}

impl Timeline<'_> {
    fn slice(&self) -> Slice {
        Slice { score: self.contender.score, ..Slice::WHOLE }
    }

    /// The rows that have a period and a decision, with both.
    fn decided(&self) -> impl Iterator<Item = (usize, (u32, bool))> {
        let all = (0..).zip(self.period_of.iter().zip(&self.contender.favoured));
        all.filter_map(|(row, (&period, &favoured))| {
            Some((period?, (row, favoured? == self.plan.favourable())))
        })
    }

    async fn in_periods(&self, count: usize, jobs: &Jobs) -> Vec<Claim> {
        let mut by_period = vec![Vec::new(); count];
        self.decided().for_each(|(period, decided)| by_period[period].push(decided));
        let drifts = self.drifts(count);
        let of_period = async |(period, decided): (usize, Vec<_>)| {
            let slice = Slice { period: Some(PeriodId(period)), ..self.slice() };
            let mut claims =
                decisions::claims(&Portion::decided(self.plan, slice, decided.into_iter()), jobs)
                    .await;
            // Who applies changes with time, so a period is judged only as like with like as it can be.
            let mut fullest = vec![Allowance::Nothing; self.plan.attributes.len()];
            for Claim { key, .. } in &claims {
                fullest[key.attribute.0] = fullest[key.attribute.0].max(key.allowance);
            }
            for claim in &mut claims {
                claim.role.only_describes |= claim.key.allowance < fullest[claim.key.attribute.0];
                claim.detail = Detail::Period { drift: drifts[period] };
            }
            claims
        };
        join_all(by_period.into_iter().enumerate().map(of_period)).await.concat()
    }

    fn drifts(&self, count: usize) -> Vec<Option<f64>> {
        let mut by_period = vec![Vec::new(); count];
        for (row, (&score, &period)) in self.contender.scores.iter().zip(self.period_of).enumerate()
        {
            if let Some((score, period)) = score.zip(period) {
                by_period[period].push((score, self.plan.cases.weight(row)));
            }
        }
        by_period[0].sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        by_period.iter().map(|later| stability_index(&by_period[0], later)).collect()
    }

    async fn trends(&self, jobs: &Jobs) -> Vec<Claim> {
        let (times, decided): (_, Vec<_>) = self.decided().unzip();
        trends(
            &Portion::decided(self.plan, self.slice(), decided.into_iter()),
            times,
            self.plan.attribute_ids(),
            jobs,
        )
        .await
    }
}

#[derive(Serialize, Deserialize)]
struct Dated {
    cases: Cases,
    times: Vec<usize>,
    controls: Controls,
}

#[derive(Serialize, Deserialize)]
pub struct FindTrends {
    dated: Arc<Dated>,
    cohorts: Cohorts,
    slice: Slice,
}

impl Job for FindTrends {
    type Output = Vec<Claim>;

    fn run(self, _: &mut Workspace) -> Vec<Claim> {
        let mut members = vec![Vec::new(); self.cohorts.frame.classes.len()];
        (0..)
            .zip(&self.cohorts.codes)
            .for_each(|(row, &class)| members[usize::from(class)].push(row));
        let reference = self.cohorts.frame.reference;
        let groups =
            (0..members.len()).filter(|&class| class != reference && !members[class].is_empty());
        groups
            .map(|group| self.claim(group, &[&members[group][..], &members[reference]].concat()))
            .collect()
    }
}

impl FindTrends {
    /// `rows` are those of the group and of the reference.
    fn claim(&self, group: usize, rows: &[u32]) -> Claim {
        let frame = &self.cohorts.frame;
        let cases = self.dated.cases.select(rows);
        let target: Vec<_> =
            (0..rows.len()).map(|place| f64::from(cases.decision(place) == Some(true))).collect();
        let groups = &pick(&self.cohorts.codes, rows);
        let evidence = Evidence { target: &target, is_decision: true, cases: &cases, groups };
        let controls = self.dated.controls.select(rows).shaped(&evidence).predictors;

        let is_own = |place: usize| self.cohorts.class(rows[place] as usize) == group;
        let is_counted = if cases.suppressed.is_some() { Err(Reason::Suppressed) } else { Ok(()) };
        let found = frame
            .judgeable(group)
            .and(is_counted)
            .and_then(|()| trend(&self.entries(rows, &cases, &is_own), &controls));

        let side = |own: bool, value: Option<f64>| {
            let people = (0..rows.len())
                .filter(|&place| is_own(place) == own)
                .map(|place| cases.count(place))
                .sum();
            Side { value, people: Some(people), ..Side::default() }
        };
        let sides =
            [side(true, found.ok().map(|it| it.slope)), side(false, found.ok().map(|_| 0.0))];
        let allowance = match (controls.is_empty(), &self.cohorts.strata) {
            (false, _) => Allowance::Controls,
            (true, Some(_)) => Allowance::Strata,
            (true, None) => Allowance::Nothing,
        };
        let key =
            Key { allowance, ..frame.key([group, frame.reference], Quantity::Trend, self.slice) };
        let course = found
            .map(|it| Detail::Trend(Course { periods: it.times.map(PeriodId), rates: it.rates }));
        let claim =
            Claim::new(key, frame.role(frame.reference), sides).tested(found.map(|it| it.test));
        Claim { detail: course.unwrap_or_default(), ..claim }
    }

    /// One for each row where there are controls, and otherwise one for each group in each class.
    fn entries(&self, rows: &[u32], cases: &Cases, is_own: &dyn Fn(usize) -> bool) -> Vec<Entry> {
        let periods = self.dated.times.iter().max().map_or(0, |last| last + 1);
        let cell = |place: usize| {
            let row = rows[place] as usize;
            (self.cohorts.stratum(row) * periods + self.dated.times[row], is_own(place))
        };
        let is_hit = |place: usize| cases.decision(place) == Some(true);
        let cells = moments_by(cases, rows.len(), |place| Some((cell(place), is_hit(place))));
        let entry = |(class, is_own), hits, people| Entry {
            class,
            time: class % periods,
            is_own,
            hits,
            people,
        };
        if self.dated.controls.is_empty() {
            let shares = cells
                .iter()
                .filter_map(|(&cell, moments)| Some((cell, moments.observed()?.effective)));
            return shares.map(|(cell, share)| entry(cell, share.hits, share.people)).collect();
        }
        let of_row = |place: usize| {
            let people = cases.weight(place) * cells[&cell(place)].worth();
            entry(cell(place), if is_hit(place) { people } else { 0.0 }, people)
        };
        (0..rows.len()).map(of_row).collect()
    }
}
