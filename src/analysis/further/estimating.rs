//! The job for a further quantity that is a number: each group against the reference, in every slice.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    analysis::{
        cohorts::{Cohorts, shown_for},
        portion,
    },
    base::{Reason, ids::PeriodId},
    measure::{
        laws::{log_odds, two_sided_normal_p},
        linearised::{Estimate, Link, variance},
        ranks::Spread,
        tally::Cases,
    },
    recipe::plan::periods::Periods,
    report::claims::{
        Allowance, Claim, Further, Key, Quantity, Side, Slice, judge::is_significant_alone,
    },
    work::{Job, dataset::Workspace},
};

/// A mean from fewer people rests too much on the shape of their errors.
const FEWEST_FOR_MEAN: usize = 10;

/// What the jobs of every attribute share.
#[derive(Serialize, Deserialize)]
pub struct Valued {
    pub furthers: Vec<Further>,
    /// Errors, or else scores in ascending order.
    pub values: Vec<f64>,
    pub cases: Cases,
    /// How many there are, and each row's. A row with none has that count.
    pub periods: Option<(usize, Vec<u16>)>,
}

#[derive(Serialize, Deserialize)]
pub struct EstimateFurther {
    pub valued: Arc<Valued>,
    pub cohorts: Cohorts,
}

/// One group in one slice.
#[derive(Clone)]
struct Measured {
    estimate: Result<Estimate, Reason>,
    people: f64,
}

struct Estimator<'a> {
    job: &'a EstimateFurther,
    further: Further,
    values: Vec<f64>,
    deviation: Option<f64>,
}

impl Job for EstimateFurther {
    type Output = Vec<Claim>;

    fn run(self, _: &mut Workspace) -> Vec<Claim> {
        let of = |&further: &Further| {
            let value = |&it: &f64| match further {
                Further::AbsoluteError => it.abs(),
                Further::Slope => log_odds(it),
                _ => it,
            };
            let values: Vec<_> = self.valued.values.iter().map(value).collect();
            // A Brier score's own spread is of the order of its size.
            let are_errors = self.valued.cases.outcomes.is_none();
            let spread = are_errors.then(|| Spread::of(values.iter().copied())?.sd);
            let deviation = spread.flatten().or(Some(0.25));
            Estimator { job: &self, further, values, deviation }.claims()
        };
        self.valued.furthers.iter().flat_map(of).collect()
    }
}

impl Estimator<'_> {
    fn cases(&self) -> &Cases {
        &self.job.valued.cases
    }

    fn link(&self) -> Link {
        match self.further {
            Further::ObservedToExpected | Further::Brier | Further::AbsoluteError => Link::Log,
            Further::Auc => Link::Logit,
            _ => Link::Identity,
        }
    }

    /// By class.
    fn measure(&self, rows: impl Iterator<Item = u32>) -> Vec<Measured> {
        let (cases, values) = (self.cases(), &self.values);
        let mut members = vec![Vec::new(); self.job.cohorts.frame.classes.len()];
        rows.for_each(|row| members[self.job.cohorts.class(row as usize)].push(row));
        let of = |rows: &Vec<u32>| Measured {
            estimate: match self.further {
                Further::ObservedToExpected => Estimate::observed_to_expected(cases, rows, values),
                Further::Slope => Estimate::slope(cases, rows, values),
                Further::Brier => Estimate::brier(cases, rows, values),
                Further::Auc => Estimate::auc(cases, rows, values),
                _ => shown_for(rows.len())
                    .and(if rows.len() < FEWEST_FOR_MEAN { Err(Reason::FewErrors) } else { Ok(()) })
                    .map(|()| Estimate::mean(cases, rows, |row| values[row])),
            },
            people: rows.iter().map(|&row| cases.weight(row as usize)).sum(),
        };
        members.iter().map(of).collect()
    }

    fn claims(&self) -> Vec<Claim> {
        let Cohorts { frame, codes, strata } = &self.job.cohorts;
        let whole = self.measure(0..codes.len() as u32);
        let strata: Vec<_> = strata
            .iter()
            .flat_map(|codes| portion::strata(Slice::WHOLE, codes))
            .map(|(slice, rows)| (slice, self.measure(rows.into_iter())))
            .collect();
        let in_period = |(count, of_row): &(usize, Vec<u16>)| {
            let mut rows = vec![Vec::new(); count + 1];
            (0..).zip(of_row).for_each(|(row, &period)| rows[usize::from(period)].push(row));
            let slice = |period| Slice { period: Some(PeriodId(period)), ..Slice::WHOLE };
            rows.into_iter()
                .take(*count)
                .enumerate()
                .map(|(period, rows)| (slice(period), self.measure(rows.into_iter())))
                .collect::<Vec<_>>()
        };
        let periods = self.job.valued.periods.as_ref().map(in_period).unwrap_or_default();
        let mut claims = Vec::new();
        for group in
            (0..whole.len()).filter(|&group| group != frame.reference && whole[group].people > 0.0)
        {
            let pair = |all: &[Measured]| [all[group].clone(), all[frame.reference].clone()];
            let raw = self.claim(group, Slice::WHOLE, &pair(&whole), 1.0);
            let sliced = strata
                .iter()
                .chain(&periods)
                .map(|(slice, all)| self.claim(group, *slice, &pair(all), 1.0));
            claims.extend(sliced.filter(|claim| claim.p.is_some()));
            claims.extend(self.over_strata(
                group,
                &raw,
                &strata.iter().map(|(_, all)| pair(all)).collect::<Vec<_>>(),
            ));
            claims.extend(
                self.after_break(
                    group,
                    &periods.iter().map(|(_, all)| pair(all)).collect::<Vec<_>>(),
                ),
            );
            claims.push(raw);
        }
        claims
    }

    fn claim(&self, group: usize, slice: Slice, pair: &[Measured; 2], tries: f64) -> Claim {
        let frame = &self.job.cohorts.frame;
        let side = |it: &Measured| {
            let estimate = it.estimate.as_ref().ok();
            Side {
                value: estimate.map(|it| it.value),
                interval: estimate.map(|it| it.interval(self.cases())),
                people: Some(it.people),
                ..Side::default()
            }
        };
        let key = frame.key([group, frame.reference], Quantity::Further(self.further), slice);
        let mut claim = Claim::new(key, frame.role(frame.reference), pair.each_ref().map(side));
        claim.extras.deviation = self.deviation;
        let [own, theirs] =
            pair.each_ref().map(|it| it.estimate.as_ref().map_err(|&reason| reason));
        claim.tested(
            frame
                .judgeable(group)
                .and_then(|()| Ok(own?.test_against(theirs?, self.cases(), self.link(), tries))),
        )
    }

    /// Both groups under the same weights, over the parts that have both. None if no part does.
    fn pooled(parts: &[[Measured; 2]]) -> Option<[Measured; 2]> {
        let whole: Vec<_> = parts
            .iter()
            .filter_map(|[own, theirs]| {
                let weight = own.people * theirs.people / (own.people + theirs.people);
                Some((
                    weight,
                    [own.people, theirs.people],
                    [own.estimate.as_ref().ok()?, theirs.estimate.as_ref().ok()?],
                ))
            })
            .collect();
        let side = |side: usize| Measured {
            estimate: Ok(Estimate::pooled(
                whole.iter().map(|(weight, _, both)| (*weight, both[side])),
            )),
            people: whole.iter().map(|(_, people, _)| people[side]).sum(),
        };
        (!whole.is_empty()).then(|| [0, 1].map(side))
    }

    fn over_strata(&self, group: usize, raw: &Claim, strata: &[[Measured; 2]]) -> Option<Claim> {
        let mut claim = self.claim(group, Slice::WHOLE, &Self::pooled(strata)?, 1.0);
        claim.extras.raw = raw.difference;
        Some(Claim { key: Key { allowance: Allowance::Strata, ..claim.key }, ..claim })
    }

    /// The last periods together, from the one at which the gap changes most. Its test pays for that search.
    fn after_break(&self, group: usize, periods: &[[Measured; 2]]) -> Option<Claim> {
        let tries = periods.len().checked_sub(1).filter(|&tries| tries > 1)? as f64;
        // Each period's gap and its variance.
        let gap = |[own, theirs]: &[Measured; 2]| {
            let (own, theirs) = own.estimate.as_ref().ok().zip(theirs.estimate.as_ref().ok())?;
            Some([
                own.value - theirs.value,
                variance(self.cases(), &[(own, 1.0), (theirs, -1.0)]).value,
            ])
        };
        let gaps: Vec<_> = periods.iter().map(gap).collect();
        let mean = |gaps: &[Option<[f64; 2]>]| {
            let [count, sum, variances] =
                gaps.iter().flatten().fold([0.0; 3], |[count, sum, variances], [gap, variance]| {
                    [count + 1.0, sum + gap, variances + variance]
                });
            (count > 0.0).then(|| [sum / count, variances / (count * count)])
        };
        let change = |first: usize| {
            let ([before, early], [after, late]) =
                mean(&gaps[..first]).zip(mean(&gaps[first..]))?;
            Some((first, before, (after - before).abs() / (early + late).sqrt()))
        };
        let (first, before, z) =
            (1..periods.len()).filter_map(change).max_by(|a, b| a.2.total_cmp(&b.2))?;
        let slice =
            Slice { period: Some(Periods::tail_from(periods.len(), first)), ..Slice::WHOLE };
        let mut claim = self.claim(group, slice, &Self::pooled(&periods[first..])?, tries);
        claim.extras.before = is_significant_alone(tries * two_sided_normal_p(z)).then_some(before);
        claim.p.is_some().then_some(claim)
    }
}
