//! One group's amounts, and their mean against another's: by shuffling, and by the bootstrap.

use rand::Rng;

use super::{
    inference::ALPHA,
    laws::{Z_95, normal_below, normal_quantile, t_of, two_sided_normal_p, two_sided_t_p},
    power,
    random::Random,
    ranks,
    ranks::weighted_quantile,
    square,
    tally::Cases,
};

/// Up to this skewness of a mean, the normal law stands in for shuffles and resamples.
const NEARLY_NORMAL: f64 = 0.1;
/// Amounts drawn in all, past which a small p is not made more exact.
const SHUFFLE_BUDGET: usize = 30_000_000;

/// One person: their rows' total weight, and the weighted sum of their amounts.
#[derive(Clone, Copy, Default)]
struct Person {
    weight: f64,
    sum: f64,
}

fn total<'a>(people: impl Iterator<Item = &'a Person>) -> Person {
    people.fold(Person::default(), |all, it| Person {
        weight: all.weight + it.weight,
        sum: all.sum + it.sum,
    })
}

impl Person {
    fn mean(self) -> f64 {
        self.sum / self.weight
    }
}

/// The sums of the second, third and fourth powers of each person's pull on the mean.
fn pulls(people: &[Person]) -> [f64; 3] {
    let all = total(people.iter());
    let pull = |it: &Person| (it.sum - all.mean() * it.weight) / all.weight;
    [2, 3, 4].map(|exponent| people.iter().map(|it| power(pull(it), exponent)).sum())
}

pub struct Sample {
    people: Vec<Person>,
    /// Each row's amount and weight, in ascending order.
    sorted: Vec<(f64, f64)>,
    is_weighted: bool,
    /// The mean of each resample.
    resampled: Vec<f64>,
}

impl Sample {
    /// `rows` is not empty.
    pub fn new(
        amounts: &[f64],
        cases: &Cases,
        rows: &[u32],
        resamples: u32,
        random: &mut Random,
    ) -> Self {
        let mut rows: Vec<_> = rows.iter().map(|&row| row as usize).collect();
        rows.sort_unstable_by_key(|&row| (cases.person(row), row));
        let of_row = |&row: &usize| Person {
            weight: cases.weight(row),
            sum: cases.weight(row) * amounts[row],
        };
        let of_person = |own: &[usize]| total(own.iter().map(of_row).collect::<Vec<_>>().iter());
        let mut people: Vec<_> =
            rows.chunk_by(|&a, &b| cases.person(a) == cases.person(b)).map(of_person).collect();
        // In an order of their own, so that the order of the file changes no draw.
        people.sort_unstable_by(|a, b| a.sum.total_cmp(&b.sum).then(a.weight.total_cmp(&b.weight)));
        let mut sorted: Vec<_> =
            rows.iter().map(|&row| (amounts[row], cases.weight(row))).collect();
        sorted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let is_weighted = people.iter().any(|it| it.weight != people[0].weight);
        Self { resampled: resample(&people, resamples, random), people, sorted, is_weighted }
    }

    pub fn heads(&self) -> usize {
        self.people.len()
    }

    pub fn weight(&self) -> f64 {
        total(self.people.iter()).weight
    }

    /// Kish's size.
    pub fn effective(&self) -> f64 {
        square(self.weight()) / self.people.iter().map(|it| square(it.weight)).sum::<f64>()
    }

    pub fn mean(&self) -> f64 {
        total(self.people.iter()).mean()
    }

    pub fn quantile(&self, share: f64) -> f64 {
        weighted_quantile(&self.sorted, share).unwrap_or_default()
    }

    /// Woodruff's interval: the quantiles at the ends of the interval for a share of a half.
    pub fn median_interval(&self) -> Option<[f64; 2]> {
        let reach = Z_95 * 0.5 / self.effective().sqrt();
        (reach < 0.4).then(|| [0.5 - reach, 0.5 + reach].map(|share| self.quantile(share)))
    }

    pub fn mean_interval(&self) -> Option<[f64; 2]> {
        let [second, third, _] = pulls(&self.people);
        bca(self.mean(), self.resampled.clone(), [second, third], self.effective())
    }

    /// The weighted sum of squares about the mean.
    fn squares(&self) -> f64 {
        let mean = self.mean();
        self.sorted.iter().map(|(amount, weight)| weight * square(amount - mean)).sum()
    }

    pub fn pooled_deviation(&self, other: &Self) -> f64 {
        let rows = (self.sorted.len() + other.sorted.len()) as f64;
        ((self.squares() + other.squares()) / (self.weight() + other.weight()) * rows
            / (rows - 2.0))
            .sqrt()
    }

    /// The BCa interval of this mean less the other.
    pub fn difference_interval(&self, other: &Self) -> Option<[f64; 2]> {
        let (own, theirs) = (pulls(&self.people), pulls(&other.people));
        let differences = self.resampled.iter().zip(&other.resampled).map(|(a, b)| a - b).collect();
        let [own_size, their_size] = [self, other].map(Self::effective);
        let welch = square(own[0] + theirs[0])
            / (square(own[0]) / own_size + square(theirs[0]) / their_size);
        let size = if welch.is_finite() { welch } else { own_size.min(their_size) };
        bca(self.mean() - other.mean(), differences, [own[0] + theirs[0], own[1] - theirs[1]], size)
    }

    /// The two-sided p of the difference in means, with people shuffled between the groups.
    pub fn shuffled_p(&self, other: &Self, draws: u32, random: &mut Random) -> f64 {
        let (small, large) =
            if self.heads() <= other.heads() { (self, other) } else { (other, self) };
        let mut pool = [&small.people[..], &large.people].concat();
        let (difference, [second, third, fourth]) = (small.mean() - large.mean(), pulls(&pool));
        if second <= square(1e-14 * small.mean()) {
            return 1.0;
        }
        let (everyone, share) = (pool.len() as f64, small.heads() as f64 / pool.len() as f64);
        let spread = share * (1.0 - share);
        let skewness = third / second / second.sqrt() * (1.0 - 2.0 * share) / spread.sqrt();
        let tails = fourth / square(second) / spread;
        let p = if skewness.abs() < NEARLY_NORMAL && tails < NEARLY_NORMAL {
            let z = difference / (second * everyone / (everyone - 1.0) / spread).sqrt();
            // Hall's cubic. Even a slight skewness matters far out in a tail.
            let lean = skewness / 6.0;
            two_sided_normal_p(z - lean * (z * z - 1.0) + lean * lean * z * z * z / 3.0)
        } else {
            shuffle(&mut pool, small.heads(), draws as usize, random)
        };
        if !self.is_weighted
            && !other.is_weighted
            && self.people[0].weight == other.people[0].weight
        {
            return p;
        }
        // Shuffling takes the weights to be alike in both groups. This error does not.
        let error = (pulls(&self.people)[0] + pulls(&other.people)[0]).sqrt();
        p.max(two_sided_t_p(
            difference / error,
            (self.effective().min(other.effective()) - 1.0).max(1.0),
        ))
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

fn resample(people: &[Person], resamples: u32, random: &mut Random) -> Vec<f64> {
    const LARGE: usize = 2_000;
    let (mean, [second, third, _]) = (total(people.iter()).mean(), pulls(people));
    let is_normal = people.len() > LARGE && third.abs() <= NEARLY_NORMAL * second * second.sqrt();
    let draw = |_| match is_normal {
        true => mean + second.sqrt() * random.sample::<f64, _>(rand_distr::StandardNormal),
        false => total(
            people.iter().map(|_| &people[random.random_range(0..people.len() as u32) as usize]),
        )
        .mean(),
    };
    (0..resamples).map(draw).collect()
}

/// The first `size` of the pool are one group. Where few shuffles are as extreme, more are drawn,
/// so that a small p can survive a correction for many tests.
fn shuffle(pool: &mut [Person], size: usize, draws: usize, random: &mut Random) -> f64 {
    const ENOUGH_AS_EXTREME: usize = 20;
    let all = total(pool.iter());
    let difference = |pool: &[Person]| {
        let own = total(pool[..size].iter());
        own.mean() - (all.sum - own.sum) / (all.weight - own.weight)
    };
    let observed = difference(pool);
    let slack = 1e-12 * all.mean().abs().max(observed.abs());
    let most = (100 * draws).min(SHUFFLE_BUDGET / size);
    let (mut drawn, mut as_low, mut as_high) = (0, 0, 0);
    while drawn < draws || (drawn < most && as_low.min(as_high) < ENOUGH_AS_EXTREME) {
        for place in 0..size {
            pool.swap(place, random.random_range(place as u32..pool.len() as u32) as usize);
        }
        let shuffled = difference(pool);
        as_low += usize::from(shuffled <= observed + slack);
        as_high += usize::from(shuffled >= observed - slack);
        drawn += 1;
    }
    (2.0 * (1 + as_low.min(as_high)) as f64 / (1 + drawn) as f64).min(1.0)
}

/// The bootstrap is too narrow for few people, so the normal quantile gives way to Student's
/// (Hesterberg 2015).
fn bca(
    value: f64,
    resampled: Vec<f64>,
    [second, third]: [f64; 2],
    people: f64,
) -> Option<[f64; 2]> {
    if resampled.is_empty() || people < 2.0 {
        return None;
    }
    let (sorted, draws) = (ranks::sorted(resampled.iter().copied()), resampled.len() as f64);
    let below = (sorted.partition_point(|&it| it < value)
        + sorted.partition_point(|&it| it <= value)) as f64
        / 2.0;
    let bias = normal_quantile((below / draws).clamp(1.0 / draws, 1.0 - 1.0 / draws));
    let acceleration = if second > 0.0 { third / (6.0 * second * second.sqrt()) } else { 0.0 };
    let reach = t_of(ALPHA, people - 1.0) * (people / (people - 1.0)).sqrt();
    let end = |z: f64| {
        let stretch = (1.0 - acceleration * (bias + z)).max(1e-3);
        ranks::quantile(&sorted, normal_below(bias + (bias + z) / stretch))
    };
    Some([end(-reach)?, end(reach)?])
}
