//! One attribute's means and medians as claims, overall and in each stratum.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    analysis::{
        cohorts::{Cohorts, shown_for},
        designs, portion,
    },
    base::Reason,
    measure::{
        means::Sample,
        medians::Median,
        random::{Random, stream},
        tally::Cases,
    },
    report::claims::{Claim, Detail, Distribution, Quantity, Role, Side, Slice},
    work::{Job, dataset::Workspace},
};

/// A small file gets more draws, up to so many amounts drawn for each group.
const AMOUNTS_DRAWN: usize = 4_000_000;
/// The median of three or five people is one person's own amount, and they are few to choose from.
const FEWEST_FOR_MEDIAN: usize = 6;
/// In smaller groups, these are nearly the least and the most that anyone gets.
const FEWEST_FOR_QUARTILES: usize = 12;
const FEWEST_FOR_TENTHS: usize = 30;

#[derive(Serialize, Deserialize)]
pub struct CompareAmounts {
    pub cohorts: Cohorts,
    pub amounts: Arc<Vec<f64>>,
    pub cases: Arc<Cases>,
    pub resamples: u32,
}

pub fn resamples_for(rows: usize, draws: u32) -> u32 {
    ((AMOUNTS_DRAWN / rows) as u32).clamp(2 * draws, 10 * draws)
}

impl Job for CompareAmounts {
    type Output = Vec<Claim>;

    fn run(self, _: &mut Workspace) -> Vec<Claim> {
        let whole = (Slice::WHOLE, (0..self.amounts.len() as u32).collect());
        let strata =
            self.cohorts.strata.iter().flat_map(|codes| portion::strata(Slice::WHOLE, codes));
        [whole]
            .into_iter()
            .chain(strata)
            .flat_map(|(slice, rows)| self.of_slice(slice, rows))
            .collect()
    }
}

/// One group's amounts in one slice.
struct Group {
    class: usize,
    sample: Sample,
    median: Option<Median>,
    /// Of its mean, and of its median.
    sides: [Side; 2],
}

impl CompareAmounts {
    fn random(&self, purpose: &str, slice: Slice, class: usize) -> Random {
        stream(
            self.cohorts.frame.seed,
            purpose,
            &[slice.stratum.map_or(0, |it| it.0 as u64 + 1), class as u64],
        )
    }

    pub fn of_slice(&self, slice: Slice, rows: Vec<u32>) -> Vec<Claim> {
        let mut members = BTreeMap::<_, Vec<_>>::new();
        rows.into_iter()
            .for_each(|row| members.entry(self.cohorts.class(row as usize)).or_default().push(row));
        let groups: Vec<_> =
            members.iter().map(|(&class, rows)| self.group(slice, class, rows)).collect();
        let reference = groups.iter().find(|it| it.class == self.cohorts.frame.reference);
        let mut claims: Vec<_> =
            groups.iter().flat_map(|own| self.claims(slice, own, reference)).collect();
        designs::retest(&mut claims, &self.cohorts, &self.cases, &|_, row| Some(self.amounts[row]));
        claims
    }

    fn group(&self, slice: Slice, class: usize, rows: &[u32]) -> Group {
        let sample = Sample::new(
            &self.amounts,
            &self.cases,
            rows,
            self.resamples,
            &mut self.random("resampled amounts", slice, class),
        );
        let median = sample.median();
        let side = |value: Option<f64>, interval: Option<[f64; 2]>| Side {
            value,
            interval: interval.filter(|_| sample.heads() >= FEWEST_FOR_QUARTILES),
            people: Some(sample.weight()),
            hits: None,
            misses: None,
            bounds: None,
            effective: (!self.cases.are_independent()).then(|| sample.effective()),
        };
        let sides = [
            side(shown_for(sample.heads()).ok().map(|()| sample.mean()), sample.mean_interval()),
            side(
                (sample.heads() >= FEWEST_FOR_MEDIAN).then(|| sample.quantile(0.5)),
                median.as_ref().map(Median::interval),
            ),
        ];
        Group { class, sample, median, sides }
    }

    /// Of the mean, and of the median.
    fn claims(&self, slice: Slice, own: &Group, reference: Option<&Group>) -> [Claim; 2] {
        let frame = &self.cohorts.frame;
        let role = Role { only_describes: reference.is_none(), ..frame.role(frame.reference) };
        let [mut mean, mut median] =
            [(0, Quantity::Mean), (1, Quantity::Median)].map(|(side, quantity)| {
                let theirs = reference.map(|it| it.sides[side]).unwrap_or_default();
                Claim::new(
                    frame.key([own.class, frame.reference], quantity, slice),
                    role,
                    [own.sides[side], theirs],
                )
            });
        let between = |fewest: usize, shares: [f64; 2]| {
            (own.sample.heads() >= fewest).then(|| shares.map(|it| own.sample.quantile(it)))
        };
        let mut distribution = Distribution {
            median: own.sides[1],
            median_difference: median.difference,
            quartiles: between(FEWEST_FOR_QUARTILES, [0.25, 0.75]),
            tenths: between(FEWEST_FOR_TENTHS, [0.1, 0.9]),
            rank_p: None,
        };
        if own.class != frame.reference {
            let theirs = reference
                .ok_or(Reason::NoReference)
                .and_then(|it| shown_for(own.sample.heads().min(it.sample.heads())).map(|()| it));
            mean.extras.deviation = theirs.ok().map(|it| own.sample.pooled_deviation(&it.sample));
            median.extras.deviation = mean.extras.deviation;
            let theirs = theirs.and_then(|it| self.testable(own, it).map(|()| it));
            distribution.rank_p = theirs
                .ok()
                .filter(|_| self.cases.weights.is_none())
                .map(|it| own.sample.rank_p(&it.sample));
            let mut random = self.random("shuffled amounts", slice, own.class);
            mean = mean.tested(theirs.map(|it| own.sample.test_of_means(&it.sample, &mut random)));
            let medians = theirs.and_then(|it| {
                own.median.as_ref().zip(it.median.as_ref()).ok_or(Reason::TooFewForMedian)
            });
            median = median.tested(medians.map(|(own, theirs)| own.test_against(theirs)));
        }
        [Claim { detail: Detail::Amounts(Box::new(distribution)), ..mean }, median]
    }

    fn testable(&self, own: &Group, theirs: &Group) -> Result<(), Reason> {
        self.cohorts.frame.judgeable(own.class)?;
        if own.sample.effective().min(theirs.sample.effective()) < 2.0 {
            Err(Reason::UnderTwoEffective)
        } else {
            Ok(())
        }
    }
}
