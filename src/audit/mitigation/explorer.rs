//! What the threshold explorer needs: a few hundred cumulative counts a group, however long the file.

use serde::{Deserialize, Serialize};

use super::{scored::favourable, setup};
use crate::{
    audit::Audit,
    mitigate::curve::{Curves, People},
    recipe::Mode,
    table::Problem,
};

const STEPS: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Explorer {
    pub attribute: String,
    /// The groups that have people, largest first. The curves follow this order.
    pub groups: Vec<String>,
    pub curves: Curves,
    /// Whom the audited decisions accept in each group, if there are decisions.
    pub accepted_now: Option<Vec<People>>,
    /// A score times this is its merit.
    pub sign: f64,
    pub has_scores: bool,
    /// The scores are a trained model's, on the first run's test rows.
    pub is_trained: bool,
    /// How to end "people who…" for the favourable decision, the good outcome and the bad one.
    pub wording: [String; 3],
}

impl Audit {
    pub fn explorer(&self, attribute: &str) -> Result<Explorer, Problem> {
        let (plan, scored) = (&self.plan, self.scored()?);
        setup::check_outcomes(plan)?;
        let named = plan.attributes.iter().find(|each| each.name == attribute);
        let attribute = named.unwrap_or(&plan.attributes[0]);
        let applicants = scored.applicants(plan, attribute);
        let accepted_now = scored.decisions.as_ref().map(|decisions| {
            let mut accepted = vec![People::default(); attribute.classes.len()];
            for (applicant, _) in
                applicants.iter().zip(decisions).filter(|(_, made)| **made == favourable(plan))
            {
                let group = &mut accepted[usize::from(applicant.group)];
                *group = group.plus(People::of(applicant.count, applicant.good), 1.0);
            }
            accepted
        });
        let Curves { groups, pooled } =
            Curves::new(applicants, attribute.classes.len()).thinned(STEPS);
        let mut order: Vec<_> =
            (0..groups.len()).filter(|&group| groups[group].cuts.len() > 1).collect();
        order.sort_by_key(|&group| std::cmp::Reverse(groups[group].everyone().all().to_bits()));
        let (side, is_trained) =
            (usize::from(!favourable(plan)), plan.recipe.mode() == Mode::Training);
        Ok(Explorer {
            attribute: attribute.name.clone(),
            groups: order.iter().map(|&group| attribute.classes[group].label.clone()).collect(),
            curves: Curves {
                groups: order.iter().map(|&group| groups[group].clone()).collect(),
                pooled,
            },
            accepted_now: accepted_now.map(|all| order.iter().map(|&group| all[group]).collect()),
            sign: scored.sign,
            has_scores: is_trained || plan.cases.scores.is_some(),
            is_trained,
            wording: [
                &plan.decision_wording[side],
                &plan.outcome_wording[side],
                &plan.outcome_wording[1 - side],
            ]
            .map(String::clone),
        })
    }
}
