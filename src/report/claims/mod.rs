//! Claims: every mark, sentence, table and gate shows one, and none decides anything by itself.

pub mod attrition;
mod claim;
mod family;
pub mod findings;
mod further;
pub mod judge;
mod key;
mod names;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use super::source::GIVEN;
use crate::{
    base::ids::{AttributeId, ScoreId},
    measure::gaps::Measure,
    recipe::{Desirability, Direction, Recipe},
    report::source::Decider,
};

pub use claim::{
    Adjustment, Claim, Course, Detail, Distribution, Doubt, Extras, Judgement, Ratio, Role, Side,
    Verdict,
};
pub use further::{Behind, Further, Weight};
pub use key::{Allowance, Key, Quantity, Slice};
pub use names::{AttributeNames, ClassNames, Names, POPULATION};

/// A report's judged claims, with what is needed to read them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Claims {
    pub names: Names,
    all: Vec<Claim>,
    places: BTreeMap<Key, usize>,
    positive_is: Option<Desirability>,
    high_score_is_positive: bool,
    tested: usize,
}

/// What becomes of a raw gap among people who are alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Remains,
    /// Some is left, but little beside the raw gap.
    Shrinks,
    /// The raw gap is ruled out, and what is left may be chance.
    Fades,
    /// What is left is within tolerance.
    Vanishes,
    Reverses,
    Unsettled,
}

impl Fate {
    /// True if the raw gap, said alone, would mislead.
    pub fn explains(self) -> bool {
        !matches!(self, Self::Remains | Self::Unsettled)
    }
}

impl Claims {
    pub fn new(names: Names, all: Vec<Claim>, recipe: &Recipe) -> Self {
        let claims = Self {
            tested: 0,
            names,
            places: all.iter().map(|claim| claim.key).zip(0..).collect(),
            all,
            positive_is: recipe.positive_is,
            high_score_is_positive: recipe
                .score
                .iter()
                .all(|score| score.direction == Direction::High),
        };
        Self {
            tested: claims.distinct().filter(|claim| claim.judgement.is_some()).count(),
            ..claims
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Claim> + Clone {
        self.all.iter()
    }

    /// Each comparison once: the reference's own against the most favoured group only repeats another.
    pub fn distinct(&self) -> impl Iterator<Item = &Claim> + Clone {
        self.iter().filter(|claim| {
            claim.role.to_reference || !self.places.contains_key(&claim.key.turned())
        })
    }

    /// Those of the file itself and of the headline model, which are what the audit is about.
    pub fn audited(&self, headline: Option<Decider>) -> impl Iterator<Item = &Claim> + Clone {
        self.distinct()
            .filter(move |it| [Some(GIVEN), headline].contains(&Some(it.key.slice.decider)))
    }

    /// One attribute's, under one model.
    pub fn of(
        &self,
        attribute: AttributeId,
        decider: Decider,
    ) -> impl Iterator<Item = &Claim> + Clone {
        self.distinct()
            .filter(move |it| it.key.attribute == attribute && it.key.slice.decider == decider)
    }

    /// How many comparisons were judged.
    pub fn tested(&self) -> usize {
        self.tested
    }

    /// The claim with this key, whichever way round it was made.
    pub fn get(&self, key: Key) -> Option<Claim> {
        let made = |key: Key| self.places.get(&key).map(|&place| &self.all[place]);
        made(key).cloned().or_else(|| made(key.turned()).map(Claim::turned))
    }

    /// The key under which a claim that may have been turned is saved.
    pub fn saved_key(&self, key: Key) -> Key {
        if self.places.contains_key(&key) { key } else { key.turned() }
    }

    /// Until the user says, no one can be called worse off.
    pub fn knows_what_is_good(&self) -> bool {
        self.positive_is.is_some()
    }

    pub fn positive_is_bad(&self) -> bool {
        self.positive_is == Some(Desirability::Bad)
    }

    /// Positive is taken to be good unless the recipe says otherwise. Among people with the same
    /// decision, the group with the better outcomes was held to the higher bar.
    pub fn higher_is_worse(&self, quantity: Quantity) -> bool {
        match quantity {
            Quantity::Rate(Measure::Oae) | Quantity::Scoring | Quantity::Share => false,
            Quantity::Further(it) => it.nature().behind == Behind::Higher,
            Quantity::Rate(Measure::Ppv) => !self.positive_is_bad(),
            Quantity::Score => self.positive_is_bad() == self.high_score_is_positive,
            Quantity::Rate(_)
            | Quantity::Mean
            | Quantity::Median
            | Quantity::LogMean
            | Quantity::Trend => self.positive_is_bad(),
        }
    }

    /// True if the claim's group is on the worse side of it, whatever its verdict.
    pub fn is_behind(&self, claim: &Claim) -> bool {
        let behind = claim.key.quantity.further().map(|it| it.nature().behind);
        if let Some((Behind::FurtherFrom(ideal), [own, theirs])) =
            behind.zip(claim.values()).filter(|(_, [own, theirs])| own != theirs)
        {
            return (own - ideal).abs() > (theirs - ideal).abs();
        }
        let sign = if self.higher_is_worse(claim.key.quantity) { 1.0 } else { -1.0 };
        // A published difference may be rounded to 0, but its interval still leans.
        let leaning = claim
            .difference
            .filter(|&it| it != 0.0)
            .or(claim.interval.map(|[low, high]| low + high));
        leaning.is_some_and(|difference| difference * sign > 0.0)
    }

    /// The claim, said of the group that is behind. A share of the population has only one way round.
    pub fn of_worse_off(&self, claim: &Claim) -> Claim {
        if self.is_behind(claim) || claim.key.quantity == Quantity::Share {
            claim.clone()
        } else {
            self.get(claim.key.turned()).unwrap_or_else(|| claim.turned())
        }
    }

    /// What the group gets of what is good, over what the other gets.
    pub fn favourable_ratio(&self, claim: &Claim) -> Option<Ratio> {
        match (claim.key.quantity, self.higher_is_worse(claim.key.quantity)) {
            (Quantity::SELECTION, true) => claim.complement_ratio,
            (Quantity::Mean | Quantity::Median | Quantity::LogMean, true) => claim.turned().ratio,
            (
                Quantity::SELECTION
                | Quantity::Scoring
                | Quantity::Mean
                | Quantity::Median
                | Quantity::LogMean,
                _,
            ) => claim.ratio,
            (
                Quantity::Rate(_)
                | Quantity::Score
                | Quantity::Trend
                | Quantity::Share
                | Quantity::Further(_),
                _,
            ) => None,
        }
    }

    /// The same two groups in the same slice, as much like with like as was asked for. A gap within
    /// strata has one too, where there are further controls.
    pub fn like_with_like(&self, raw: &Claim) -> Option<Claim> {
        let key = Some(raw.key).filter(|key| key.allowance != Allowance::Controls)?;
        let controlled = |quantity| Key { quantity, allowance: Allowance::Controls, ..key };
        let of_score = Key {
            slice: Slice { score: Some(ScoreId::AUDITED), ..key.slice },
            ..controlled(Quantity::Score)
        };
        let fullest = match key.quantity {
            Quantity::Mean | Quantity::Median | Quantity::LogMean => {
                vec![controlled(Quantity::LogMean), controlled(Quantity::Mean)]
            }
            Quantity::Scoring => vec![of_score],
            Quantity::Rate(_) | Quantity::Further(_) => vec![controlled(key.quantity)],
            Quantity::Score | Quantity::Trend | Quantity::Share => return None,
        };
        let found = fullest
            .into_iter()
            .chain(key.is_raw().then_some(Key { allowance: Allowance::Strata, ..key }))
            .filter_map(|key| self.get(key));
        found.min_by_key(|claim| claim.judgement.is_none())
    }

    /// The plain gap between the same two groups, for a claim that compares like with like.
    pub fn raw_gap(&self, like: &Claim) -> Option<Claim> {
        let quantity = match like.key.quantity {
            Quantity::LogMean => Quantity::Mean,
            Quantity::Trend => return None,
            other => other,
        };
        let raw = self.get(Key { quantity, allowance: Allowance::Nothing, ..like.key });
        raw.filter(|raw| !like.key.is_raw() && raw.difference.is_some_and(|it| it != 0.0))
    }

    /// For a raw claim that is said of the group that is behind.
    pub fn fate(&self, raw: &Claim) -> Option<(Fate, Claim)> {
        /// With more of the raw gap left than this, the controls do not account for it.
        const MOST_LEFT: f64 = 1.0 / 3.0;
        let like = self.like_with_like(raw)?;
        let is_on_another_scale = matches!(like.key.quantity, Quantity::LogMean | Quantity::Score);
        let before = if is_on_another_scale { like.extras.raw } else { raw.difference };
        let is_little = before.zip(like.difference).zip(like.interval).is_some_and(
            |((before, left), [low, high])| {
                left / before < MOST_LEFT && !(low..=high).contains(&before)
            },
        );
        let fate = match like.verdict() {
            Some(Verdict::Disparity) if !self.is_behind(&like) => Fate::Reverses,
            Some(Verdict::Signal) if !self.is_behind(&like) => Fate::Fades,
            Some(Verdict::Disparity | Verdict::Signal) if is_little => Fate::Shrinks,
            Some(Verdict::Disparity | Verdict::Signal) => Fate::Remains,
            Some(Verdict::WithinTolerance) => Fate::Vanishes,
            Some(Verdict::Inconclusive) if is_little => Fate::Fades,
            Some(Verdict::Inconclusive) | None => Fate::Unsettled,
        };
        Some((fate, like))
    }
}
