//! The bottom line keeps everyone who failed, but not those who passed and then withdrew or still
//! wait. A group with more of those looks worse off than its stages show it to be.

use std::collections::{BTreeMap, BTreeSet};

use super::{Claim, Key, Quantity, Side, Slice, judge};
use crate::{
    base::{
        Reason,
        ids::{AttributeId, ClassId, StageId},
    },
    measure::share::Share,
};

/// Each group's share who passed each stage, in the whole file and in each stratum.
type Funnels = BTreeMap<(AttributeId, ClassId, Slice), BTreeMap<StageId, Share>>;

/// A logarithm, with its variance.
#[derive(Clone, Copy)]
struct Logged {
    value: f64,
    variance: f64,
}

impl Logged {
    /// The difference and its variance.
    fn less(self, other: Self) -> [f64; 2] {
        [self.value - other.value, self.variance + other.variance]
    }
}

/// Leaves unjudged the bottom lines that the undecided distort. True if any is of the whole file.
pub fn withdraw_distorted(claims: &mut [Claim]) -> bool {
    let counted =
        || claims.iter().filter(|it| it.key.quantity == Quantity::SELECTION && it.key.is_raw());
    let mut funnels = Funnels::new();
    for claim in counted() {
        let Key { attribute, group, against, slice, .. } = claim.key;
        for (class, side) in [group, against].into_iter().zip(claim.sides) {
            if let Some((stage, passed)) = slice.stage.zip(share(side)) {
                let own = (attribute, class, Slice { stage: None, ..slice });
                funnels.entry(own).or_default().insert(stage, passed);
            }
        }
    }
    let distorted: BTreeSet<_> = counted()
        .filter(|it| is_distorted(it, &funnels) == Some(true))
        .map(|it| (it.key.pair(), it.key.slice))
        .collect();
    for claim in claims.iter_mut().filter(|it| it.key.slice.stage.is_none()) {
        let key = claim.key;
        let is_affected = matches!(key.quantity, Quantity::Rate(_) | Quantity::Trend)
            && [key.slice, Slice::WHOLE]
                .iter()
                .any(|&slice| distorted.contains(&(key.pair(), slice)));
        if is_affected {
            claim.withdraw(Reason::UnevenlyUndecided);
        }
    }
    distorted.iter().any(|(_, slice)| slice.is_whole())
}

fn share(side: Side) -> Option<Share> {
    Some(Share { hits: side.hits?, people: side.people? })
}

fn is_distorted(claim: &Claim, funnels: &Funnels) -> Option<bool> {
    let Key { attribute, group, against, slice, .. } = claim.key;
    let of = |class, side| {
        let bottom = share(side).filter(|it| it.hits > 0.0)?;
        let rate = Logged {
            value: libm::log(bottom.rate()),
            variance: 1.0 / bottom.hits - 1.0 / bottom.people,
        };
        Some([rate, bias(rate.value, funnels.get(&(attribute, class, slice))?)])
    };
    let (own, theirs) = (of(group, claim.sides[0])?, of(against, claim.sides[1])?);
    Some(judge::is_distorted(own[0].less(theirs[0]), own[1].less(theirs[1])))
}

/// How far a group's bottom line is from the product of its stages' rates, as Kaplan and Meier take it.
fn bias(bottom_line: f64, funnel: &BTreeMap<StageId, Share>) -> Logged {
    let stages = || funnel.values();
    let of_dropping_out =
        |(before, stage): (&Share, &Share)| 1.0 / stage.people - 1.0 / before.hits;
    Logged {
        value: bottom_line - stages().map(|it| libm::log(it.rate())).sum::<f64>(),
        variance: stages().zip(stages().skip(1)).map(of_dropping_out).sum(),
    }
}
