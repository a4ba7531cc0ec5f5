//! One group against another within strata, by Mantel and Haenszel's methods.

use super::{
    Measured,
    hypergeometric::Hypergeometric,
    inference::newcombe,
    laws::{Z_95, chi_squared_p, root, share_as_rare, two_sided_normal_p, z_of},
    ratio,
    share::Share,
    square,
};
use crate::base::Reason;

/// The group and the reference, in one stratum.
pub type Pair = [Share; 2];

#[derive(Clone, Copy, Debug)]
pub struct Adjusted {
    /// With the weights n₁n₀/n.
    pub difference: f64,
    /// Sato's.
    pub error: f64,
    /// Each side's rate under those weights, among as many people as it is worth.
    pub pooled: Pair,

    pub p: f64,
    /// The smallest p that the strata's totals allow.
    pub least_p: f64,
    /// Breslow and Day's statistic with Tarone's correction, and its degrees of freedom.
    pub heterogeneity: Option<(f64, usize)>,
}

/// Mantel and Fleiss: under this, the chi-squared law is not to be trusted.
const SPARSE_UNDER: f64 = 5.0;

fn weight([group, reference]: &Pair) -> f64 {
    group.people * reference.people / (group.people + reference.people)
}

fn pooled(strata: &[Pair], side: usize) -> Share {
    let sum = |term: &dyn Fn(f64, Share) -> f64| {
        strata.iter().map(|pair| term(weight(pair), pair[side])).sum::<f64>()
    };
    let total = sum(&|weight, _| weight);
    let people = square(total) / sum(&|weight, own| square(weight) / own.people);
    Share { hits: people * sum(&|weight, own| weight * own.rate()) / total, people }
}

pub fn weighted_difference(strata: &[Pair]) -> Measured {
    let excess = strata.iter().map(|pair| weight(pair) * (pair[0].rate() - pair[1].rate()));
    ratio(excess.sum(), strata.iter().map(weight).sum(), Reason::NoSharedStratum)
}

pub fn common_rate_ratio(strata: &[Pair]) -> Option<f64> {
    let [own, theirs] =
        [0, 1].map(|side| strata.iter().map(|pair| weight(pair) * pair[side].rate()).sum::<f64>());
    (theirs > 0.0).then(|| own / theirs)
}

pub fn common_odds_ratio(strata: &[Pair]) -> Option<f64> {
    let product =
        |one: Share, other: Share| one.hits * other.misses() / (one.people + other.people);
    let top: f64 = strata.iter().map(|&[group, reference]| product(group, reference)).sum();
    let bottom: f64 = strata.iter().map(|&[group, reference]| product(reference, group)).sum();
    (bottom > 0.0).then(|| top / bottom)
}

/// The group's hits beyond those that each stratum's totals would give it.
pub fn excess(strata: &[Pair]) -> f64 {
    strata
        .iter()
        .map(|&[group, reference]| group.hits - Hypergeometric::of(group, reference).mean())
        .sum()
}

pub fn adjust(strata: &[Pair]) -> Result<Adjusted, Reason> {
    let (difference, odds_ratio) = (weighted_difference(strata)?, common_odds_ratio(strata));
    let [p, least_p] =
        if is_sparse(strata) { exact_test(strata) } else { [chi_squared_test(strata), 0.0] };
    Ok(Adjusted {
        difference,
        error: sato_error(strata, difference),
        pooled: [0, 1].map(|side| pooled(strata, side)),
        p,
        least_p,
        heterogeneity: odds_ratio.and_then(|common| breslow_day(strata, common)),
    })
}

impl Adjusted {
    /// With the exact test, unless so many people would make it slow and change nothing.
    pub fn exact(self, strata: &[Pair]) -> Self {
        const MOST_PEOPLE: f64 = 20_000.0;
        if strata.iter().flatten().map(|it| it.people).sum::<f64>() > MOST_PEOPLE {
            return self;
        }
        let [p, least_p] = exact_test(strata);
        Self { p, least_p, ..self }
    }

    /// For strata that share people, so that only this part of their information is independent.
    pub fn discounted(self, independent: f64) -> Self {
        if independent >= 1.0 {
            return self;
        }
        Self {
            error: self.error / independent.sqrt(),
            pooled: self.pooled.map(|side| side.scaled(independent)),
            p: two_sided_normal_p(z_of(self.p) * independent.sqrt()),
            ..self
        }
    }

    /// Sato's error takes a side with next to no hits, or misses, to be known for certain. There
    /// the interval is Newcombe's.
    pub fn interval(self) -> [f64; 2] {
        let [group, reference] = self.pooled;
        let is_thin = self.pooled.iter().any(|it| it.hits.min(it.misses()) < SPARSE_UNDER);
        let reaches = match is_thin {
            true => newcombe(group, reference).map(|end| end - (group.rate() - reference.rate())),
            false => [-Z_95 * self.error, Z_95 * self.error],
        };
        reaches.map(|reach| (self.difference + reach).clamp(-1.0, 1.0))
    }

    pub fn homogeneity_p(self) -> Option<f64> {
        self.heterogeneity.map(|(statistic, degrees)| chi_squared_p(statistic, degrees))
    }
}

fn sato_error(strata: &[Pair], difference: f64) -> f64 {
    let (mut weights, mut p, mut q) = (0.0, 0.0, 0.0);
    for &[group, reference] in strata {
        let (n1, n0) = (group.people, reference.people);
        let n = n1 + n0;
        weights += n1 * n0 / n;
        p +=
            (n1 * n1 * reference.hits - n0 * n0 * group.hits + n1 * n0 * (n0 - n1) / 2.0) / (n * n);
        q += (group.hits * reference.misses() + reference.hits * group.misses()) / (2.0 * n);
    }
    (difference * p + q).max(0.0).sqrt() / weights
}

fn is_sparse(strata: &[Pair]) -> bool {
    let (mut room_below, mut room_above) = (0.0, 0.0);
    for &[group, reference] in strata {
        let law = Hypergeometric::of(group, reference);
        let (least, most) = law.range();
        room_below += law.mean() - least;
        room_above += most - law.mean();
    }
    f64::min(room_below, room_above) < SPARSE_UNDER
}

/// Cochran, Mantel and Haenszel's, with no continuity correction.
fn chi_squared_test(strata: &[Pair]) -> f64 {
    let laws = || {
        strata.iter().map(|&[group, reference]| (group.hits, Hypergeometric::of(group, reference)))
    };
    let excess: f64 = laws().map(|(hits, law)| hits - law.mean()).sum();
    let variance: f64 = laws().map(|(_, law)| law.variance()).sum();
    if variance > 0.0 { two_sided_normal_p(excess / variance.sqrt()) } else { 1.0 }
}

/// Convolves the strata's laws. Gives the two-sided p, and the least that it could have been.
fn exact_test(strata: &[Pair]) -> [f64; 2] {
    const NEGLIGIBLE: f64 = 1e-280;
    // `chances[k]` is that of `lowest + k` hits in the group, over all strata.
    let (mut chances, mut lowest, mut observed) = (vec![1.0], 0.0, 0.0);
    for pair in strata {
        let [group, reference] = pair.map(Share::whole);
        let (least, own) = Hypergeometric::of(group, reference).chances();
        let mut sums = vec![0.0; chances.len() + own.len() - 1];
        for (shift, chance) in own.iter().enumerate() {
            sums[shift..].iter_mut().zip(&chances).for_each(|(sum, other)| *sum += chance * other);
        }
        let skipped = sums.iter().take_while(|&&chance| chance < NEGLIGIBLE).count();
        chances =
            sums.into_iter().skip(skipped).take_while(|&chance| chance >= NEGLIGIBLE).collect();
        lowest += least + skipped as f64;
        observed += group.hits;
    }
    let own = if observed < lowest { None } else { chances.get((observed - lowest) as usize) };
    let rarest = chances.iter().copied().fold(1.0, f64::min);
    [own.copied().unwrap_or(0.0), rarest].map(|limit| share_as_rare(chances.iter().copied(), limit))
}

fn breslow_day(strata: &[Pair], common: f64) -> Option<(f64, usize)> {
    let (mut statistic, mut excess, mut variances, mut count) = (0.0, 0.0, 0.0, 0);
    for &[group, reference] in strata {
        let law = Hypergeometric::of(group, reference);
        let (least, most) = law.range();
        if least >= most {
            continue;
        }
        // The table with this stratum's totals and the common odds ratio.
        let cells = |a: f64| [a, group.people - a, law.hits - a, reference.people - law.hits + a];
        let expected = root(least, most, |hits| {
            let [a, b, c, d] = cells(hits);
            a * d - common * b * c
        });
        let variance = 1.0 / cells(expected).iter().map(|cell| 1.0 / cell).sum::<f64>();
        statistic += square(group.hits - expected) / variance;
        excess += group.hits - expected;
        variances += variance;
        count += 1;
    }
    (count > 1 && common > 0.0).then(|| (statistic - square(excess) / variances, count - 1))
}
