//! A run's judged rows, and what its results are compared with.

use std::{collections::BTreeMap, rc::Rc};

use futures::future::join;
use serde::{Deserialize, Serialize};

use super::{
    judge::{Judge, Surroundings},
    results::Slot,
    scored::Scored,
    setup::Brief,
};
use crate::{
    base::{Reason, ids::AttributeId},
    learn::encode::{Encoder, Matrix},
    measure::random::stream,
    mitigate::{sample, thresholds::Lottery, yardsticks::Vicinity},
    recipe::mitigation::Method,
    report::remark::Remark,
    work::{Effort, Job, dataset::Workspace},
};

const MOST_NEIGHBOURED: usize = 20_000;

#[derive(Serialize, Deserialize)]
pub struct FindVicinity(Matrix);

impl Job for FindVicinity {
    type Output = Vicinity;

    fn run(self, _: &mut Workspace) -> Vicinity {
        Vicinity::new(&self.0)
    }
}

/// One attribute's policies.
#[derive(Serialize, Deserialize)]
pub struct Policies {
    pub by_method: BTreeMap<Method, Result<Vec<Lottery>, String>>,
    /// Whether each class has people among the rows that the rules were fitted on.
    pub is_peopled: Vec<bool>,
}

pub type Solved = Rc<BTreeMap<AttributeId, Policies>>;

pub struct Baseline {
    pub judged: Scored,
    pub solved: Solved,
    surroundings: Surroundings,
}

impl Baseline {
    pub async fn new(
        brief: &Brief,
        fitted: &Scored,
        judged: Scored,
        solving: impl Future<Output = Solved>,
    ) -> Self {
        let (surroundings, solved) =
            join(surroundings(brief, &fitted.rows, &judged.rows), solving).await;
        Self { judged, solved, surroundings }
    }

    pub fn judge<'a>(&'a self, brief: &'a Brief, id: AttributeId) -> Judge<'a> {
        let (plan, attribute) = (&*brief.plan, brief.plan.attribute(id));
        // These two need no program, so they cannot fail.
        let [blind, most_profitable] = [Method::Blind, Method::MaxProfit].map(|method| {
            let policy = self.solved[&id].by_method[&method].as_deref().unwrap_or_default();
            self.judged.chances(plan, attribute, policy)
        });
        let as_chances = |all: &Vec<bool>| all.iter().map(|&each| each.into()).collect();
        let unmitigated = self.judged.decisions.as_ref().map_or(blind.clone(), as_chances);
        // Given decisions were made for some other break-even, and any stricter cut-off widens gaps.
        let is_cut_otherwise = brief.settings.break_even != 0.5 && plan.cases.scores.is_some();
        Judge {
            plan,
            attribute,
            break_even: brief.settings.break_even,
            rows: &self.judged.rows,
            yardstick: if is_cut_otherwise { blind } else { unmitigated.clone() },
            unmitigated,
            most_profitable,
            surroundings: &self.surroundings,
        }
    }
}

async fn surroundings(brief: &Brief, fitted_on: &[u32], rows: &[u32]) -> Surroundings {
    let features = &brief.features.as_ref().ok_or(Reason::NeedsFeatures)?.values;
    if rows.len() > MOST_NEIGHBOURED {
        brief
            .results
            .note(Slot::Sampling, vec![Remark::ConsistencySampled { rows: MOST_NEIGHBOURED }]);
    }
    let mut random = stream(brief.plan.recipe.seed, "consistency", &[]);
    let places = sample(rows.len(), MOST_NEIGHBOURED, &mut random);
    let rows: Vec<_> = places.iter().map(|&place| rows[place as usize]).collect();
    let job = FindVicinity(Encoder::fit(features, fitted_on).encode(features, &rows));
    Ok((brief.jobs.run(job, Effort::urgent(rows.len() as f64 * 1e-5)).await, places))
}
