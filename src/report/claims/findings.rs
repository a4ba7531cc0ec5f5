//! Disparities gathered by topic, and put in the order in which a reader needs them.

use std::collections::BTreeSet;

use super::{Allowance, Claim, Claims, Course, Further, Key, Quantity, Slice};
use crate::{
    base::{collect::gathered, ids::AttributeId, order::Arrange},
    measure::gaps::Measure,
    report::{finding_row::Criterion, source::Decider},
};

/// So many strata of an attribute get a finding of their own. The tables have them all.
const MOST_STRATA: usize = 12;

/// One attribute's disparities on one criterion, in one slice. Each is said of the group that is behind.
#[derive(Clone, Debug)]
pub struct Finding {
    pub criterion: Criterion,
    pub lead: Claim,
    pub others: Vec<Claim>,
    pub bearing: Bearing,
    /// The lead's interval end nearest zero, on a scale from 0 to 1.
    pub strength: f64,
}

/// How directly a finding shows that a group is treated worse, the most direct first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bearing {
    Primary,
    /// On who is selected, paid or wrongly judged, over the whole file.
    Overall,
    /// The same, in one stratum, stage or period, or in one part of pay.
    InPart,
    /// Little or none of it is left among people who are alike.
    Explained,
    /// It makes no one worse off by itself.
    Indirect,
}

impl Bearing {
    /// The worst-off group leads, whether its gap is to the reference or to the most favoured group.
    pub fn broadly(self) -> Self {
        self.max(Self::Overall)
    }
}

/// What a trend does to the gap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Movement {
    Widens,
    Narrows,
    Closes,
    Reverses,
}

impl Course {
    /// The group's fitted rate over the other's, at the start and at the end.
    pub fn ratios(self) -> [f64; 2] {
        self.rates.map(|[own, theirs]| own.max(f64::MIN_POSITIVE) / theirs.max(f64::MIN_POSITIVE))
    }

    pub fn movement(self) -> Movement {
        /// An end that is under this part of the other one's distance from 1 counts as level.
        const LEVEL: f64 = 0.25;
        /// A line through a step overshoots at its other end, by up to this part.
        const OVERSHOOT: f64 = 0.5;
        let [first, last] = self.ratios().map(libm::log);
        match (last / first, first / last) {
            (left, _) if (-OVERSHOOT..LEVEL).contains(&left) => Movement::Closes,
            (_, before) if (-OVERSHOOT..LEVEL).contains(&before) => Movement::Widens,
            (..0.0, _) => Movement::Reverses,
            (..1.0, _) => Movement::Narrows,
            _ => Movement::Widens,
        }
    }
}

impl Finding {
    pub fn claims(&self) -> impl Iterator<Item = &Claim> {
        [&self.lead].into_iter().chain(&self.others)
    }

    /// Each group's first claim, the lead's first.
    pub fn of_each_group(&self) -> Vec<&Claim> {
        gathered(self.claims(), |it| it.key.group).into_iter().map(|(_, own)| own[0]).collect()
    }
}

fn criterion(key: Key) -> Criterion {
    let Slice { stage, period, stratum, .. } = key.slice;
    match key.quantity {
        Quantity::Share => Criterion::Representation,
        Quantity::Trend => Criterion::Trend,
        Quantity::Further(it) => it.nature().criterion,
        _ if period.is_some() => Criterion::Period,
        _ if stage.is_some() => Criterion::Stage,
        quantity if stratum.is_some() && quantity.is_amount() => Criterion::AmountStratum,
        _ if stratum.is_some() => Criterion::Stratum,
        quantity if key.allowance == Allowance::Controls && !quantity.needs_outcomes() => {
            Criterion::Adjusted
        }
        Quantity::Mean | Quantity::Median | Quantity::LogMean => Criterion::Amount,
        Quantity::Scoring | Quantity::Score => Criterion::Scoring,
        Quantity::SELECTION => Criterion::Independence,
        Quantity::Rate(Measure::Oae) => Criterion::Accuracy,
        quantity if quantity.is_predictive_value() => Criterion::Sufficiency,
        Quantity::Rate(_) => Criterion::Separation,
    }
}

fn strength(claim: &Claim) -> f64 {
    let Some([low, high]) = claim.interval else {
        return claim.difference.unwrap_or_default().abs().min(1.0);
    };
    let least = low.max(-high).max(0.0);
    let scale = match (claim.key.quantity.units(), claim.course(), claim.values()) {
        (_, Some(Course { rates: [first, last], .. }), _) => {
            claim.difference.unwrap_or_default().abs()
                / ((last[0] - last[1]) - (first[0] - first[1])).abs()
        }
        (Quantity::Mean, ..) if claim.key.quantity == Quantity::Further(Further::MeanError) => {
            claim.extras.deviation.unwrap_or(1.0)
        }
        (Quantity::Mean | Quantity::Median | Quantity::Score, _, Some([own, theirs])) => {
            own.abs().max(theirs.abs())
        }
        _ => 1.0,
    };
    if scale > 0.0 { (least / scale).min(1.0) } else { 0.0 }
}

impl Claims {
    /// For a claim that is said of the group that is behind.
    pub fn bearing(&self, claim: &Claim) -> Bearing {
        let key = claim.key;
        // To be wrongly given what is good harms no one who gets it.
        let harmless = if self.positive_is_bad() { Measure::Tpr } else { Measure::Fpr };
        let is_harmless = key.quantity == Quantity::Rate(harmless) && self.knows_what_is_good();
        let is_primary = claim.judgement.is_some_and(|it| it.is_primary);
        if key.quantity == Quantity::Share
            || (!is_primary && (is_harmless || key.quantity.is_predictive_value()))
        {
            Bearing::Indirect
        } else if self.fate(claim).is_some_and(|(fate, _)| fate.explains()) {
            Bearing::Explained
        } else if is_primary {
            Bearing::Primary
        } else if key.slice.is_whole()
            && key.quantity != Quantity::Trend
            && criterion(key) != Criterion::Bonus
        {
            Bearing::Overall
        } else {
            Bearing::InPart
        }
    }

    /// The disparities that findings rest on. A gap that narrows or closes is none.
    pub fn disparities(&self, headline: Option<Decider>) -> impl Iterator<Item = Claim> {
        let is_adverse = |claim: &&Claim| {
            claim
                .course()
                .is_none_or(|it| matches!(it.movement(), Movement::Widens | Movement::Reverses))
        };
        self.audited(headline)
            .filter(|it| it.is_disparity())
            .filter(is_adverse)
            .map(|it| self.of_worse_off(it))
    }

    pub fn findings(&self, headline: Option<Decider>) -> Vec<Finding> {
        let mut all: Vec<_> = self.disparities(headline).collect();
        let over_all_periods: BTreeSet<_> = all
            .iter()
            .filter(|it| {
                it.key.slice.is_whole()
                    && matches!(
                        it.key.quantity,
                        Quantity::SELECTION | Quantity::Scoring | Quantity::Trend
                    )
            })
            .map(|it| (it.key.attribute, it.key.group, it.key.against))
            .collect();
        let whole: BTreeSet<_> = all
            .iter()
            .filter(|it| it.key.slice.is_whole())
            .map(|it| (it.key.pair(), it.key.quantity))
            .collect();
        all.retain(|it| {
            it.key.slice.period.is_none()
                || it.key.quantity.further().is_none()
                || it.extras.before.is_some()
                || !whole.contains(&(it.key.pair(), it.key.quantity))
        });
        all.retain(|it| {
            it.key.slice.period.is_none()
                || it.key.quantity.further().is_some()
                || !over_all_periods.contains(&(it.key.attribute, it.key.group, it.key.against))
        });
        // With one stratum, its finding would be the pooled one over again.
        all.retain(|it| it.key.slice.stratum.is_none() || self.names.strata.len() > 1);

        let topic = |claim: &Claim| {
            let key = claim.key;
            (
                key.attribute,
                criterion(key),
                Slice { period: None, ..key.slice },
                key.quantity == Quantity::Scoring,
            )
        };
        let mut findings: Vec<_> = gathered(all.iter(), topic)
            .into_iter()
            .map(|(_, claims)| self.finding(claims))
            .collect();
        findings.largest_first(|it| it.strength);
        findings.arrange_by_key(|it| it.bearing);
        let mut strata_named = vec![0; self.names.attributes.len()];
        findings.retain(|it| {
            let AttributeId(attribute) = it.lead.key.attribute;
            strata_named[attribute] += usize::from(it.lead.key.slice.stratum.is_some());
            it.lead.key.slice.stratum.is_none() || strata_named[attribute] <= MOST_STRATA
        });
        findings
    }

    fn finding(&self, mut claims: Vec<&Claim>) -> Finding {
        let ahead: BTreeSet<_> =
            claims.iter().map(|it| (it.key.quantity, it.key.against)).collect();
        claims.largest_first(|it| {
            if it.key.quantity == Quantity::Share { distance_from_share(it) } else { strength(it) }
        });
        let strongest: Vec<_> = claims.iter().map(|it| it.key.group).collect();
        let mut ranked: Vec<_> = claims
            .into_iter()
            .map(|it| {
                let bearing = self.bearing(it);
                // A group that is ahead of one and behind another is not the worst off.
                let is_between = ahead.contains(&(it.key.quantity, it.key.group));

                // The logarithm is fitted beside the mean only where that is the sounder fit.
                let is_second = match it.key.quantity {
                    Quantity::Mean | Quantity::LogMean if !it.key.is_raw() => {
                        it.key.quantity == Quantity::Mean
                    }
                    quantity => {
                        quantity.is_second() && quantity != Quantity::Further(Further::Bonus)
                    }
                };
                let place = strongest.iter().position(|&group| group == it.key.group);
                let rank = (bearing.broadly(), !it.key.is_raw(), is_second, is_between, place);
                (rank, bearing, it)
            })
            .collect();
        ranked.arrange_by_key(|&(rank, bearing, _)| (rank, bearing));
        let bearing =
            ranked.iter().map(|&(_, bearing, _)| bearing).fold(Bearing::Indirect, Ord::min);
        let (.., lead) = ranked.remove(0);
        Finding {
            criterion: criterion(lead.key),
            lead: lead.clone(),
            others: ranked.into_iter().map(|(.., claim)| claim.clone()).collect(),
            bearing,
            strength: strength(lead),
        }
    }
}

/// Being in a file may be good or bad, so the class that leads is the one furthest from its share.
fn distance_from_share(claim: &Claim) -> f64 {
    claim.ratio.map_or(0.0, |ratio| libm::log(ratio.value).abs())
}
