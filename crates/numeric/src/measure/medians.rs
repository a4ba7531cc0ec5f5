//! Medians, by the percentile bootstrap.
//!
//! A resample's median depends only on a rank, so its law is worked out and not drawn, and a p can
//! be as small as it needs to be. The rank is binomial, as in the sign test. That leaves a chance
//! beyond each extreme, which resampling would deny to a small group.

use super::{
    estimate::{MISSED, Test},
    laws::{Binomial, Peaked, root},
};

/// With fewer, even everyone on one side of a median is no evidence.
const FEWEST_PEOPLE: f64 = 6.0;
/// A rank with less chance than this, beside the likeliest, is passed over.
const NEGLIGIBLE: f64 = 1e-30;
/// The law is given at least about this many values.
const VALUES: f64 = 64.0;

/// The values that the median could take, in ascending order, each with its chance.
pub struct Median {
    law: Vec<(f64, f64)>,
    extremes: [f64; 2],
    people: f64,
}

impl Median {
    /// From ascending amounts with their weights, which are worth so many independent people.
    pub fn of(sorted: &[(f64, f64)], effective: f64) -> Option<Self> {
        let people = Some(effective.round()).filter(|&people| people >= FEWEST_PEOPLE)?;
        let running = |reached: &mut f64, &(_, weight): &(f64, f64)| {
            *reached += weight;
            Some(*reached)
        };
        let reached: Vec<_> = sorted.iter().scan(0.0, running).collect();
        let ranked = |rank: f64| {
            let weight = (rank - 0.5) / people * reached[reached.len() - 1];
            sorted[reached.partition_point(|&below| below < weight).min(sorted.len() - 1)].0
        };
        let after = |rank: f64, part: f64| match rank {
            0.0 => f64::NEG_INFINITY,
            _ if rank == people => f64::INFINITY,
            _ => ranked(rank) + part * (ranked(rank + 1.0) - ranked(rank)),
        };

        let below = Binomial { trials: people, chance: 0.5 };
        let side = |step: f64| below.side(step).take_while(|&(_, weight)| weight > NEGLIGIBLE);
        let mut ranks: Vec<_> = side(-1.0).collect();
        ranks.reverse();
        ranks.extend(side(1.0).skip(1));
        let parts = (VALUES / people).ceil();
        let total = parts * ranks.iter().map(|(_, weight)| weight).sum::<f64>();
        let spread = |(rank, weight): (f64, f64)| {
            (0..parts as u32)
                .map(move |part| (after(rank, (f64::from(part) + 0.5) / parts), weight / total))
        };
        let law = ranks.into_iter().flat_map(spread).collect();
        Some(Self { law, extremes: [sorted[0].0, sorted[sorted.len() - 1].0], people })
    }

    pub fn interval(&self) -> [f64; 2] {
        [MISSED / 2.0, 1.0 - MISSED / 2.0].map(|share| {
            let mut reached = 0.0;
            let found = self.law.iter().find(|(_, chance)| {
                reached += chance;
                reached >= share
            });
            found.map_or(self.extremes[1], |it| it.0).clamp(self.extremes[0], self.extremes[1])
        })
    }

    /// The chance that this median, less the other, is at most `limit`.
    fn chance_within(&self, other: &Self, limit: f64) -> f64 {
        let mut own = self.law.iter().peekable();
        let (mut reached, mut total) = (0.0, 0.0);
        for (theirs, their_chance) in &other.law {
            while let Some((_, chance)) = own.next_if(|(value, _)| *value <= theirs + limit) {
                reached += chance;
            }
            total += their_chance * reached;
        }
        total
    }

    /// Of this median less the other.
    pub fn test_against(&self, other: &Self) -> Test {
        let range =
            self.extremes[1].max(other.extremes[1]) - self.extremes[0].min(other.extremes[0]);
        let lowest = |one: &Self, another: &Self| {
            let end = root(-2.0 * range, 2.0 * range, |limit| {
                one.chance_within(another, limit) - MISSED / 2.0
            });
            // Tied amounts put an end on 0 itself, which bisection only nears.
            if end.abs() < 1e-12 * range { 0.0 } else { within_reach(end, range) }
        };
        let tail = self.chance_within(other, 0.0).min(other.chance_within(self, 0.0));
        Test {
            interval: [lowest(self, other), 0.0 - lowest(other, self)],
            p: (2.0 * tail).min(1.0),
            least_p: libm::exp2(1.0 - self.people.min(other.people)),
        }
    }
}

/// An interval's end, or infinity if it is beyond any difference between amounts of this range.
pub fn within_reach(end: f64, range: f64) -> f64 {
    if end.abs() > range * (1.0 + 1e-9) { f64::INFINITY.copysign(end) } else { end }
}
