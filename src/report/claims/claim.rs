//! One group against one other, on one quantity, in one slice of the file.

use serde::{Deserialize, Serialize};

use super::key::{Key, Quantity};
use crate::{
    base::{Reason, ids::PeriodId},
    measure::{estimate::Test, impact::koopman, inference::newcombe, share::Share, square},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Claim {
    pub key: Key,
    pub role: Role,
    /// The group's and the other's. Like with like, the other's is what the group's likes get there.
    pub sides: [Side; 2],
    /// The group's value less the other's.
    pub difference: Option<f64>,
    pub interval: Option<[f64; 2]>,
    pub p: Option<f64>,
    /// The smallest p that data of this size could have given.
    pub least_p: f64,
    /// Why it was not tested.
    pub reason: Option<String>,
    /// The group's value over the other's.
    pub ratio: Option<Ratio>,
    /// The same for a rate's complements.
    pub complement_ratio: Option<Ratio>,
    pub extras: Extras,
    pub detail: Detail,
    pub judgement: Option<Judgement>,
}

/// Why these two groups are compared. The reference may also be the most favoured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Role {
    pub to_reference: bool,
    pub to_highest: bool,
    /// It only fills a row of a table, and is neither judged nor saved as a claim.
    pub only_describes: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Side {
    pub value: Option<f64>,
    pub interval: Option<[f64; 2]>,
    pub people: Option<f64>,
    /// Those of them that a rate counts, and the others. A published copy rounds each by itself.
    pub hits: Option<f64>,
    pub misses: Option<f64>,
    /// The independent people that the rows are worth, where they are weighted or repeated.
    pub effective: Option<f64>,
    /// The least and the most that its value may be, where counts are suppressed.
    #[serde(default)]
    pub bounds: Option<[f64; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ratio {
    pub value: f64,
    pub interval: Option<[f64; 2]>,
}

/// Figures that only some claims have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Extras {
    /// Like with like: the difference on the same scale, when nothing is allowed for.
    pub raw: Option<f64>,
    pub odds_ratio: Option<f64>,
    /// From a period onwards: the difference before it, where that was another beyond chance.
    pub before: Option<f64>,
    /// For groups known only as probabilities: the difference by weighting with those.
    pub by_weighting: Option<f64>,
    /// Of the test that the gap is the same in every stratum.
    pub homogeneity_p: Option<f64>,
    /// Of the two groups' amounts.
    pub deviation: Option<f64>,
    /// Against the most favoured group: by how many standard errors, and people, this one falls short.
    pub z: Option<f64>,
    pub shortfall: Option<f64>,
    /// The same against everyone's rate, as US agencies count it.
    pub shortfall_to_overall: Option<f64>,
    /// Within strata: the people that the rate would count, if it were the same for both groups in each.
    pub expected: Option<f64>,
    /// The group has under 2% of the people, so it sets no standard.
    pub small: bool,
    /// A true difference smaller than this is missed more than one time in five.
    pub could_miss: Option<f64>,
    pub people_to_settle: Option<f64>,
    /// In a published copy, what the difference is a multiple of.
    pub rounded_to: Option<f64>,
}

/// What the claim's own table says beside it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Detail {
    #[default]
    None,
    Amounts(Box<Distribution>),
    Regression(Box<Adjustment>),
    Period {
        drift: Option<f64>,
    },
    Trend(Course),
}

/// The group's amounts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Distribution {
    pub median: Side,
    pub median_difference: Option<f64>,
    pub quartiles: Option<[f64; 2]>,
    pub tenths: Option<[f64; 2]>,
    /// Mann and Whitney's.
    pub rank_p: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Adjustment {
    pub target: String,
    pub controls: Vec<String>,
    pub error: Option<f64>,
    /// What the worse-off side's amounts would change by in all, if the adjusted gap were 0.
    pub cost: Option<f64>,
    pub cautions: Vec<Doubt>,
}

/// What to be wary of in an adjusted gap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Doubt {
    StandIns(Vec<String>),
    InOneClass(Vec<String>),
    LittleOverlap,
    FewEvents,
    Penalised,
}

/// Where a trend begins and ends.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Course {
    pub periods: [PeriodId; 2],
    /// In each of those, the fitted rate of the group and that of their likes in the other.
    pub rates: [[f64; 2]; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    pub verdict: Verdict,
    pub p_holm: Option<f64>,
    /// After the correction. A gap within tolerance may be so too: it is real, but small.
    pub is_significant: bool,
    pub is_primary: bool,
    /// The gap is not the same in every stratum.
    pub is_uneven: bool,
    /// The p that it needed to be a finding, if no other was significant. It is not saved.
    pub level: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// Significant after the correction, and not too small to matter.
    Disparity,
    /// Significant by itself alone.
    Signal,
    Inconclusive,
    WithinTolerance,
}

impl Claim {
    /// With no test yet.
    pub fn new(key: Key, role: Role, sides: [Side; 2]) -> Self {
        let values = sides[0].value.zip(sides[1].value);
        Self {
            key,
            role: Role { only_describes: role.only_describes || key.group == key.against, ..role },
            sides,
            difference: values.map(|(own, theirs)| own - theirs),
            interval: None,
            p: None,
            least_p: 0.0,
            reason: None,
            ratio: values.and_then(|(own, theirs)| match key.quantity.units() {
                Quantity::LogMean => Ratio::of(libm::exp(own - theirs), 1.0),
                _ => Ratio::of(own, theirs),
            }),
            complement_ratio: values
                .filter(|_| key.quantity.is_rate())
                .and_then(|(own, theirs)| Ratio::of(1.0 - own, 1.0 - theirs)),
            extras: Extras::default(),
            detail: Detail::None,
            judgement: None,
        }
    }

    /// Like with like, from the raw sides and the difference that is left.
    pub fn among_likes(key: Key, role: Role, raw: [Side; 2], difference: Option<f64>) -> Self {
        let own = raw[0].value;
        let likes = Side {
            value: own.zip(difference).map(|(own, difference)| own - difference),
            people: raw[1].people,
            effective: raw[1].effective,
            ..Side::default()
        };
        let mut claim = Self::new(key, Role { to_highest: false, ..role }, [raw[0], likes]);
        claim.difference = difference;
        claim.extras.raw = own.zip(raw[1].value).map(|(own, theirs)| own - theirs);
        claim
    }

    /// Gives a rate's ratios Koopman's intervals, among as many people as make its difference's
    /// interval as wide as it is.
    pub fn with_implied_ratios(mut self) -> Self {
        let share =
            |side: Side| Share::new((side.value?.clamp(0.0, 1.0) * side.worth()?, side.worth()?));
        let shares =
            share(self.sides[0]).zip(share(self.sides[1])).filter(|_| self.key.quantity.is_rate());
        let interval = self.interval.filter(|[low, high]| low < high);
        if let Some(((own, theirs), [low, high])) = shares.zip(interval) {
            let plain = newcombe(own, theirs);
            let worth = square((plain[1] - plain[0]) / (high - low));
            let [own, theirs] = [own, theirs].map(|it| it.scaled(worth));
            self.ratio.iter_mut().for_each(|it| it.interval = koopman(own, theirs));
            let complements = koopman(own.complement(), theirs.complement());
            self.complement_ratio.iter_mut().for_each(|it| it.interval = complements);
        }
        self
    }

    pub fn tested(self, test: Result<Test, Reason>) -> Self {
        match test {
            Ok(Test { interval, p, least_p }) => {
                // So few people may leave a difference unbounded.
                let interval = Some(interval).filter(|ends| ends.iter().all(|end| end.is_finite()));
                Self { interval, p: Some(p), least_p, ..self }
            }
            Err(reason) => Self { reason: Some(reason.into()), ..self },
        }
    }

    /// Takes back its test.
    pub fn withdraw(&mut self, reason: Reason) {
        if self.p.take().is_some() {
            (self.interval, self.reason) = (None, Some(reason.into()));
        }
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.judgement.map(|it| it.verdict)
    }

    pub fn is_disparity(&self) -> bool {
        self.verdict() == Some(Verdict::Disparity)
    }

    /// A disparity or a signal.
    pub fn differs(&self) -> bool {
        matches!(self.verdict(), Some(Verdict::Disparity | Verdict::Signal))
    }

    pub fn values(&self) -> Option<[f64; 2]> {
        Some([self.sides[0].value?, self.sides[1].value?])
    }

    pub fn is_bounded(&self) -> bool {
        self.sides.iter().any(|side| side.bounds.is_some())
    }

    pub fn course(&self) -> Option<Course> {
        if let Detail::Trend(course) = self.detail { Some(course) } else { None }
    }

    /// The same claim about a rate, said of those whom it does not count.
    pub fn of_others(&self) -> Self {
        let Self { difference, interval, .. } = self.turned();
        Self {
            sides: self.sides.map(Side::of_others),
            difference,
            interval,
            ratio: self.complement_ratio,
            complement_ratio: self.ratio,
            ..self.clone()
        }
    }

    /// For a claim on the lead's two groups: turned, if need be, so that both have one subject.
    pub fn facing(&self, lead: &Self) -> Self {
        if self.key.group == lead.key.group { self.clone() } else { self.turned() }
    }

    /// The same claim, said of the other group.
    pub fn turned(&self) -> Self {
        let negated = |value: Option<f64>| value.map(|value| 0.0 - value);
        let sides = [self.sides[1], self.sides[0]];
        let plain = Self::new(self.key.turned(), self.role, sides);
        let course = self
            .course()
            .map(|it| Course { rates: it.rates.map(|[own, theirs]| [theirs, own]), ..it });
        Self {
            difference: negated(self.difference),
            interval: self.interval.map(|[low, high]| [0.0 - high, 0.0 - low]),
            p: self.p,
            least_p: self.least_p,
            reason: self.reason.clone(),
            ratio: self.ratio.and_then(Ratio::inverse).or(plain.ratio),
            complement_ratio: self
                .complement_ratio
                .and_then(Ratio::inverse)
                .or(plain.complement_ratio),
            extras: Extras {
                raw: negated(self.extras.raw),
                before: negated(self.extras.before),
                by_weighting: negated(self.extras.by_weighting),
                odds_ratio: self
                    .extras
                    .odds_ratio
                    .and_then(|odds| Ratio::of(1.0, odds))
                    .map(|it| it.value),
                z: None,
                shortfall: None,
                shortfall_to_overall: None,
                expected: None,
                small: false,
                ..self.extras
            },
            detail: course.map_or(Detail::None, Detail::Trend),
            judgement: self.judgement,
            ..plain
        }
    }
}

impl Side {
    /// A rate's complement.
    pub fn of_others(self) -> Self {
        Self {
            value: self.value.map(|rate| 1.0 - rate),
            interval: self.interval.map(|[low, high]| [1.0 - high, 1.0 - low]),
            bounds: self.bounds.map(|[least, most]| [1.0 - most, 1.0 - least]),
            hits: self.misses,
            misses: self.hits,
            ..self
        }
    }

    /// The independent people behind it.
    pub fn worth(self) -> Option<f64> {
        self.effective.or(self.people)
    }
}

impl Ratio {
    /// None for a value under zero, or over a zero.
    pub fn of(own: f64, theirs: f64) -> Option<Self> {
        (own >= 0.0 && theirs > 0.0).then(|| Self { value: own / theirs, interval: None })
    }

    fn inverse(self) -> Option<Self> {
        let interval =
            self.interval.filter(|&[low, _]| low > 0.0).map(|[low, high]| [1.0 / high, 1.0 / low]);
        Some(Self { interval, ..Self::of(1.0, self.value)? })
    }
}
