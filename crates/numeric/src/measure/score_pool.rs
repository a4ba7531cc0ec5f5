//! Scores to deal out among groups at random, for the chance level of a gap in mean score.

use rand::Rng;
use rand_distr::StandardNormal;
use serde::{Deserialize, Serialize};

use super::{random::Random, square, tally::Cases};

/// For a negative outcome and for a positive one.
#[derive(Serialize, Deserialize)]
pub struct ScorePools([ScorePool; 2]);

impl ScorePools {
    pub fn of(cases: &Cases) -> Self {
        Self([false, true].map(|outcome| ScorePool::new(cases, outcome)))
    }

    /// One outcome's scores, as those of so many people.
    pub fn dealt_to(&self, outcome: bool, people: f64) -> ScorePool {
        let pool = self.0[usize::from(outcome)].clone();
        if people == pool.people {
            pool
        } else {
            ScorePool { sum: pool.sum * people / pool.people, people, ..pool }
        }
    }
}

/// The scores of everyone with one outcome.
#[derive(Clone, Serialize, Deserialize)]
pub struct ScorePool {
    /// Every score, or evenly spaced quantiles when there are very many.
    scores: Vec<f64>,
    people: f64,
    sum: f64,
    variance: f64,
    /// Groups of this size or more take a normal draw for their sum.
    normal_from: f64,
}

impl ScorePool {
    const LARGEST: f64 = 20_000.0;

    fn new(cases: &Cases, outcome: bool) -> Self {
        let rows = || {
            let all = cases
                .scores
                .iter()
                .flat_map(|it| it.rows().iter().map(|&row| (row as usize, it.value(row))));
            all.filter(|&(row, _)| cases.outcome(row) == Some(outcome))
        };
        // Weights say how common a score is, and counts how many people there are.
        let people: f64 = rows().map(|(row, _)| cases.count(row)).sum();
        let scale = people / rows().map(|(row, _)| cases.weight(row)).sum::<f64>();
        let scored = || rows().map(|(row, score)| (score, cases.weight(row) * scale));
        let sum: f64 = scored().map(|(score, count)| score * count).sum();
        let (mut second, mut third, mut fourth) = (0.0, 0.0, 0.0);
        let stride = (people / Self::LARGEST).max(1.0);
        let (mut scores, mut passed) = (Vec::new(), 0.0);
        for (score, count) in scored() {
            let deviation = score - sum / people;
            second += count * square(deviation);
            third += count * square(deviation) * deviation;
            fourth += count * square(square(deviation));
            passed += count;
            scores.resize((passed / stride).round() as usize, score);
        }
        let skewness_squared = people * square(third) / (square(second) * second);
        let excess_kurtosis = people * fourth / square(second) - 3.0;
        // From there on, skewness moves a tail of 2.5% by under half a point.
        let normal_from = (50.0 * skewness_squared)
            .max(10.0 * excess_kurtosis)
            .clamp(0.0, Self::LARGEST / 4.0)
            .max(30.0);
        Self { scores, people, sum, variance: second / (people - 1.0).max(1.0), normal_from }
    }

    /// Deals score sums to groups of `(sum, people)`, which are in ascending order of size.
    pub fn deal(&mut self, groups: &mut [(f64, f64)], random: &mut Random) {
        let (mut sum, mut people, mut taken) = (self.sum, self.people, 0);
        for (share, size) in groups {
            *share = if *size < self.normal_from && *size < people {
                let end = (taken + *size as usize).min(self.scores.len());
                for at in taken..end {
                    let pick = random.random_range(at as u32..self.scores.len() as u32);
                    self.scores.swap(at, pick as usize);
                }
                self.scores[std::mem::replace(&mut taken, end)..end].iter().sum()
            } else if *size <= 0.0 {
                0.0
            } else {
                let deviation: f64 = random.sample(StandardNormal);
                *size * sum / people
                    + deviation * (self.variance * *size * (1.0 - *size / people).max(0.0)).sqrt()
            };
            sum -= *share;
            people -= *size;
        }
    }
}
