//! One group's amounts, and their mean against another's.
//!
//! The statistic is Welch's t, and its law is drawn twice: by shuffling, which is exact where the
//! groups have one shape, and by the bootstrap, which allows them two. The more cautious one decides.

use rand::Rng;

use super::{
    estimate::{MISSED, Test},
    laws::{t_of, two_sided_normal_p, two_sided_t_p},
    medians::{Median, within_reach},
    power,
    random::Random,
    ranks::weighted_quantile,
    resampled::Draws,
    square,
    tally::Cases,
};

/// Past so many people, and up to this skewness of their mean, the normal law stands in for resamples.
const LARGE: usize = 2_000;
const NEARLY_NORMAL: f64 = 0.05;

/// One person: their rows' total weight, and the weighted sum of their amounts.
#[derive(Clone, Copy)]
struct Person {
    weight: f64,
    sum: f64,
}

impl Person {
    fn mean(self) -> f64 {
        self.sum / self.weight
    }

    fn less(self, amount: f64) -> Self {
        Self { sum: self.sum - amount * self.weight, ..self }
    }
}

/// Over some people: their weights and sums, the squares of those, and their products.
#[derive(Clone, Copy, Default)]
struct Sums([f64; 5]);

/// A mean, and the square of its standard error.
#[derive(Clone, Copy)]
struct Mean {
    value: f64,
    variance: f64,
}

impl Sums {
    fn of(people: impl Iterator<Item = Person>) -> Self {
        people.fold(Self::default(), |Self(sums), Person { weight, sum }| {
            let terms = [weight, sum, weight * weight, sum * sum, weight * sum];
            Self(std::array::from_fn(|at| sums[at] + terms[at]))
        })
    }

    fn without(self, part: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] - part.0[at]))
    }

    fn mean(self, heads: usize) -> Mean {
        let Self([weight, sum, weights_squared, sums_squared, products]) = self;
        let value = sum / weight;
        let residuals = sums_squared - 2.0 * value * products + value * value * weights_squared;
        let unbiased = heads as f64 / (heads as f64 - 1.0).max(1.0);
        Mean { value, variance: unbiased * residuals.max(0.0) / square(weight) }
    }
}

pub struct Sample {
    people: Vec<Person>,
    /// Each row's amount and weight, in ascending order.
    sorted: Vec<(f64, f64)>,
    mean: Mean,
    is_normal: bool,
    /// About the mean.
    resampled: Vec<Mean>,
}

impl Sample {
    /// `rows` is not empty. There are no resamples, or at least 1,000.
    pub fn new(
        amounts: &[f64],
        cases: &Cases,
        rows: &[u32],
        resamples: u32,
        random: &mut Random,
    ) -> Self {
        let mut rows: Vec<_> = rows.iter().map(|&row| row as usize).collect();
        rows.sort_unstable_by_key(|&row| (cases.person(row), row));
        let of_person = |own: &[usize]| Person {
            weight: own.iter().map(|&row| cases.weight(row)).sum(),
            sum: own.iter().map(|&row| cases.weight(row) * amounts[row]).sum(),
        };
        let mut people: Vec<_> =
            rows.chunk_by(|&a, &b| cases.person(a) == cases.person(b)).map(of_person).collect();
        // In an order of their own, so that the order of the file changes no draw.
        people.sort_unstable_by(|a, b| a.sum.total_cmp(&b.sum).then(a.weight.total_cmp(&b.weight)));
        let mut sorted: Vec<_> =
            rows.iter().map(|&row| (amounts[row], cases.weight(row))).collect();
        sorted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));

        let heads = people.len();
        let value = Sums::of(people.iter().copied()).mean(heads).value;
        // About their mean, so that no sum of squares loses its digits.
        let centred: Vec<_> = people.iter().map(|person| person.less(value)).collect();
        let variance = Sums::of(centred.iter().copied()).mean(heads).variance;
        let [second, third] =
            [2, 3].map(|exponent| centred.iter().map(|it| power(it.sum, exponent)).sum::<f64>());
        let is_normal = heads > LARGE && third.abs() <= NEARLY_NORMAL * second * second.sqrt();
        let resample = |_| match is_normal {
            true => Mean {
                value: variance.sqrt() * random.sample::<f64, _>(rand_distr::StandardNormal),
                variance,
            },
            false => {
                Sums::of((0..heads).map(|_| centred[random.random_range(0..heads as u32) as usize]))
                    .mean(heads)
            }
        };
        let resampled = (0..resamples).map(resample).collect();
        Self { people, sorted, mean: Mean { value, variance }, is_normal, resampled }
    }

    pub fn heads(&self) -> usize {
        self.people.len()
    }

    pub fn weight(&self) -> f64 {
        self.people.iter().map(|it| it.weight).sum()
    }

    /// Kish's size.
    pub fn effective(&self) -> f64 {
        square(self.weight()) / self.people.iter().map(|it| square(it.weight)).sum::<f64>()
    }

    pub fn mean(&self) -> f64 {
        self.mean.value
    }

    pub fn quantile(&self, share: f64) -> f64 {
        weighted_quantile(&self.sorted, share).unwrap_or_default()
    }

    /// None for too few people.
    pub fn median(&self) -> Option<Median> {
        Median::of(&self.sorted, self.effective())
    }

    fn extremes(&self) -> [f64; 2] {
        [self.sorted[0].0, self.sorted[self.sorted.len() - 1].0]
    }

    /// By the bootstrap-t. None where that reaches past the amounts themselves.
    pub fn mean_interval(&self) -> Option<[f64; 2]> {
        let [least, most] = self.extremes();
        (!self.resampled.is_empty() && self.heads() > 1)
            .then(|| {
                let error = |mean: &Mean| standard_error(mean.variance, most - least);
                let [low, high] =
                    Draws::new(self.resampled.iter().map(|mean| mean.value / error(mean)))
                        .usual_range();
                [high, low].map(|t| self.mean() - t * error(&self.mean))
            })
            .filter(|&[low, high]| least - 1e-9 <= low && high <= most + 1e-9)
    }

    /// The weighted sum of squares about the mean.
    fn squares(&self) -> f64 {
        self.sorted.iter().map(|(amount, weight)| weight * square(amount - self.mean())).sum()
    }

    pub fn pooled_deviation(&self, other: &Self) -> f64 {
        let rows = (self.sorted.len() + other.sorted.len()) as f64;
        let variance = (self.squares() + other.squares()) / (self.weight() + other.weight());
        (variance * rows / (rows - 2.0).max(1.0)).sqrt()
    }

    /// Of this mean less the other. The interval is the test inverted. Both have resamples.
    pub fn test_of_means(&self, other: &Self, random: &mut Random) -> Test {
        let [own_least, own_most] = self.extremes();
        let [their_least, their_most] = other.extremes();
        let range = own_most.max(their_most) - own_least.min(their_least);
        if range == 0.0 {
            return Test { interval: [0.0; 2], p: 1.0, least_p: 1.0 };
        }
        let error = |one: Mean, other: Mean| standard_error(one.variance + other.variance, range);
        let statistic = |one: Mean, other: Mean| (one.value - other.value) / error(one, other);
        let observed = statistic(self.mean, other.mean);
        let degrees = (self.effective().min(other.effective()) - 1.0).max(1.0);

        let (p, usual) = if self.is_normal && other.is_normal {
            (two_sided_t_p(observed, degrees), [-1.0, 1.0].map(|side| side * t_of(MISSED, degrees)))
        } else {
            let resampled = self.resampled.iter().zip(&other.resampled);
            let bootstrap = Draws::new(resampled.map(|(&own, &theirs)| statistic(own, theirs)));
            let shuffled = Draws::new(
                self.shuffled(other, random).map(|[own, theirs]| statistic(own, theirs)),
            );
            let [one, another] = [&bootstrap, &shuffled].map(Draws::usual_range);
            let p = bootstrap.p(observed, degrees).max(shuffled.p(observed, degrees));
            (p, [one[0].min(another[0]), one[1].max(another[1])])
        };
        let end = |t: f64| within_reach((observed - t) * error(self.mean, other.mean), range);
        let least_p = (2.0 / choose(self.heads() + other.heads(), self.heads())).min(1.0);
        Test { interval: [end(usual[1]), end(usual[0])], p: p.max(least_p), least_p }
    }

    /// The two groups' means, each time that their people are dealt out anew.
    fn shuffled(&self, other: &Self, random: &mut Random) -> impl Iterator<Item = [Mean; 2]> {
        let mut pool: Vec<_> =
            self.people.iter().chain(&other.people).map(|it| it.less(self.mean())).collect();
        let everyone = Sums::of(pool.iter().copied());
        let fewer = self.heads().min(other.heads());
        let is_fewer = fewer == self.heads();
        self.resampled.iter().map(move |_| {
            for place in 0..fewer {
                let pick = random.random_range(place as u32..pool.len() as u32);
                pool.swap(place, pick as usize);
            }
            let dealt = Sums::of(pool[..fewer].iter().copied());
            let [small, large] =
                [dealt.mean(fewer), everyone.without(dealt).mean(pool.len() - fewer)];
            if is_fewer { [small, large] } else { [large, small] }
        })
    }

    /// Mann and Whitney's test on each person's mean, by the normal law with corrections for ties
    /// and continuity. It has no weighted form.
    pub fn rank_p(&self, other: &Self) -> f64 {
        let side = |sample: &Self, is_own: bool| {
            sample.people.iter().map(|it| (it.mean(), is_own)).collect::<Vec<_>>()
        };
        let mut all = [side(self, true), side(other, false)].concat();
        all.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let (n, own, mut below, mut ranks, mut ties) =
            (all.len() as f64, self.heads() as f64, 0.0, 0.0, 0.0);
        for tied in all.chunk_by(|a, b| a.0 == b.0) {
            let size = tied.len() as f64;
            ranks += (below + (size + 1.0) / 2.0) * tied.iter().filter(|it| it.1).count() as f64;
            ties += size * (size * size - 1.0);
            below += size;
        }
        let variance = own * (n - own) / 12.0 * (n + 1.0 - ties / (n * (n - 1.0)));
        let excess = ((ranks - own * (n + 1.0) / 2.0).abs() - 0.5).max(0.0);
        if variance > 0.0 { two_sided_normal_p(excess / variance.sqrt()) } else { 1.0 }
    }
}

/// Never quite 0, so that groups with no spread still have a statistic.
fn standard_error(variance: f64, range: f64) -> f64 {
    variance.sqrt().max(1e-6 * range).max(f64::MIN_POSITIVE)
}

fn choose(all: usize, some: usize) -> f64 {
    let log_factorial = |count: usize| libm::lgamma(count as f64 + 1.0);
    libm::exp(log_factorial(all) - log_factorial(some) - log_factorial(all - some))
}
