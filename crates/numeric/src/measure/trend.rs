//! A gap's change over time: the likelihood-ratio test of group × time in a logistic regression.
//!
//! Each period in each stratum is a class of its own, so that neither a change for everyone nor a
//! change in who applies where can pass for a trend. The classes are many, so Newton's method
//! eliminates them and solves for the other terms alone.

use super::{
    estimate::Test,
    laws::{Z_95, sigmoid, two_sided_normal_p},
    regression::{
        design::{Design, Predictor},
        gram::Gram,
    },
    square,
};
use crate::base::{Reason, collect::pick};

const FEWEST_EVENTS: f64 = 10.0;
const MOST_STEPS: usize = 60;
const LONGEST_STEP: f64 = 4.0;
const SETTLED: f64 = 1e-9;

/// Some people of one of the two groups, who are alike in class and controls.
#[derive(Clone, Copy)]
pub struct Entry {
    /// A period in a stratum.
    pub class: usize,
    /// The period's rank.
    pub time: usize,
    pub is_own: bool,
    /// In independent people.
    pub hits: f64,
    pub people: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Trend {
    /// In log odds a period.
    pub slope: f64,
    pub test: Test,
    /// The first and the last period in which the groups meet.
    pub times: [usize; 2],
    /// The two groups' fitted rates in each of those, for the same mix of people. If a change for
    /// everyone turns their ratio against the slope, all but the gap is as over the whole span.
    pub rates: [[f64; 2]; 2],
}

/// `controls` have a value for each entry.
pub fn trend(all: &[Entry], controls: &[Predictor]) -> Result<Trend, Reason> {
    let kept = telling(all);
    let entries = pick(all, &kept);
    for is_own in [true, false] {
        let side = || entries.iter().filter(|it| it.is_own == is_own);
        let hits: f64 = side().map(|it| it.hits).sum();
        let people: f64 = side().map(|it| it.people).sum();
        if hits.min(people - hits) < FEWEST_EVENTS - 1e-9 {
            return Err(Reason::TooFewEvents);
        }
    }
    let times = || entries.iter().map(|it| it.time);
    let (first, last) = times()
        .min()
        .zip(times().max())
        .filter(|(first, last)| first < last)
        .ok_or(Reason::OnePeriod)?;

    let controls: Vec<_> = controls.iter().map(|it| it.select(&kept)).collect();
    let mut design = Design::of(entries.len(), &controls);
    let group = design.add_numbers(entries.iter().map(|it| it.is_own.into()));
    let level = Fit::new(&entries, &design)?;
    let change = design
        .add_numbers(entries.iter().map(|it| f64::from(it.is_own) * (it.time - first) as f64));
    let sloped = Fit::new(&entries, &design)?;
    if sloped.gram.is_repeated[change] {
        return Err(Reason::NoOverlap);
    }

    let slope = sloped.coefficients[change];
    let z =
        (2.0 * (sloped.likelihood - level.likelihood).max(0.0) * sloped.information_left).sqrt();
    // The error that the test implies, so that the two agree. Near 0 that is all rounding.
    let error = if z > 0.1 { slope.abs() / z } else { sloped.gram.inverse_at(change).sqrt() };
    let gap = |time: usize| sloped.coefficients[group] + slope * (time - first) as f64;
    let rates_among = |is_counted: &dyn Fn(&Entry) -> bool, time: usize| {
        let counted = || entries.iter().zip(&sloped.margins).filter(|(it, _)| is_counted(it));
        let people: f64 = counted().map(|(it, _)| it.people).sum();
        [0.5, -0.5].map(|side| {
            let midway =
                |it: &Entry, margin: f64| margin - (f64::from(it.is_own) - 0.5) * gap(it.time);
            let hits = counted()
                .map(|(it, &margin)| it.people * sigmoid(midway(it, margin) + side * gap(time)));
            hits.sum::<f64>() / people
        })
    };
    let in_own_period = [first, last].map(|time| rates_among(&|it| it.time == time, time));
    let [before, after] = in_own_period.map(|[own, theirs]| own / theirs);
    let rates = match (after > before) == (slope > 0.0) {
        true => in_own_period,
        false => [first, last].map(|time| rates_among(&|_| true, time)),
    };
    let test = Test::new([slope - Z_95 * error, slope + Z_95 * error], two_sided_normal_p(z));
    Ok(Trend { slope, test, times: [first, last], rates })
}

fn class_count(entries: &[Entry]) -> usize {
    entries.iter().map(|it| it.class + 1).max().unwrap_or(0)
}

/// The entries of the classes that hold both groups and both decisions.
fn telling(entries: &[Entry]) -> Vec<u32> {
    let mut holds = vec![[false; 4]; class_count(entries)];
    for it in entries {
        let found = [it.is_own, !it.is_own, it.hits > 0.0, it.hits < it.people];
        holds[it.class].iter_mut().zip(found).for_each(|(held, is_found)| *held |= is_found);
    }
    (0..)
        .zip(entries)
        .filter(|(_, it)| holds[it.class] == [true; 4])
        .map(|(place, _)| place)
        .collect()
}

struct Fit {
    coefficients: Vec<f64>,
    margins: Vec<f64>,
    gram: Gram,
    likelihood: f64,
    /// A class spends one person's worth on its own term. Uncorrected, pairs would double the statistic.
    information_left: f64,
}

impl Fit {
    /// Under separation the coefficients run off, but the likelihood still settles.
    fn new(entries: &[Entry], design: &Design) -> Result<Self, Reason> {
        let classes: Vec<_> = entries.iter().map(|it| it.class).collect();
        let by_class = |values: &[f64]| {
            let mut sums = vec![0.0; class_count(entries)];
            classes.iter().zip(values).for_each(|(&class, value)| sums[class] += value);
            sums
        };
        let mut coefficients = vec![0.0; design.terms];
        let mut margins = vec![0.0; entries.len()];
        let mut before = f64::NEG_INFINITY;
        for steps in 1..=MOST_STEPS {
            let by_entry = |value: &dyn Fn(&Entry, f64) -> f64| -> Vec<_> {
                entries.iter().zip(&margins).map(|(entry, &margin)| value(entry, margin)).collect()
            };
            let weights = by_entry(&|it, margin| it.people * sigmoid(margin) * sigmoid(-margin));
            let residuals = by_entry(&|it, margin| it.hits - it.people * sigmoid(margin));
            let likelihood: f64 = by_entry(&log_likelihood).iter().sum();
            let class_weights = by_class(&weights);
            let gram = Gram::within_classes(design, &weights, &classes)?;
            if (likelihood - before).abs() < SETTLED * (1.0 + 1e-4 * likelihood.abs())
                || steps == MOST_STEPS
            {
                let sizes = by_class(&by_entry(&|it, _| it.people));
                let spent: f64 = classes
                    .iter()
                    .zip(&weights)
                    .map(|(&class, weight)| weight / sizes[class].max(2.0))
                    .sum();
                let information_left = 1.0 - spent / weights.iter().sum::<f64>();
                return Ok(Self { coefficients, margins, gram, likelihood, information_left });
            }
            before = likelihood;

            // For each entry, its class's sum of the values over its class's weight.
            let class_means = |values: &[f64]| -> Vec<_> {
                let sums = by_class(values);
                classes
                    .iter()
                    .map(|&class| sums[class] / class_weights[class].max(f64::MIN_POSITIVE))
                    .collect()
            };
            let centred = residuals.iter().zip(&weights).zip(class_means(&residuals));
            let centred: Vec<_> =
                centred.map(|((residual, weight), mean)| residual - weight * mean).collect();
            let step = gram.solve(&design.sums(&centred));
            let by_terms = design.times(&step);
            let left = residuals.iter().zip(&weights).zip(&by_terms);
            let left: Vec<_> =
                left.map(|((residual, weight), moved)| residual - weight * moved).collect();
            let moves: Vec<_> = by_terms
                .iter()
                .zip(class_means(&left))
                .map(|(terms, class)| terms + class)
                .collect();
            let share = (LONGEST_STEP
                / moves.iter().map(|&it| square(it)).fold(0.0, f64::max).sqrt())
            .min(1.0);
            coefficients.iter_mut().zip(step).for_each(|(value, by)| *value += share * by);
            margins.iter_mut().zip(moves).for_each(|(value, by)| *value += share * by);
        }
        Err(Reason::Unsettled)
    }
}

fn log_likelihood(entry: &Entry, margin: f64) -> f64 {
    let softplus = margin.max(0.0) + libm::log1p(libm::exp(-margin.abs()));
    entry.hits * margin - entry.people * softplus
}
