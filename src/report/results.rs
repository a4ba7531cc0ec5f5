//! An audit's results, typed and judged. The report is a projection of them, and so is its published copy.

use super::{
    Data, Part,
    claims::{Judgement, Names, Verdict, attrition, judge::judge},
    source::GIVEN,
    summary::headline,
};
use crate::recipe::{
    Recipe,
    plan::{Plan, Subject, Wording},
};

#[derive(Clone)]
pub struct Results {
    pub recipe: Recipe,
    pub data: Data,
    pub wording: Wording,
    pub complete: bool,
    pub names: Names,
    pub part: Part,
}

impl Results {
    pub fn judged(plan: &Plan, mut part: Part) -> Self {
        let names = Names::of(plan);
        if attrition::withdraw_distorted(&mut part.claims) {
            // These searched the same bottom line.
            part.subgroups.clear();
            part.continuous.clear();
        }
        let curves = part.continuous.iter().filter_map(|row| row.p);
        let searches: Vec<_> =
            curves.chain(part.subgroups.iter().map(|row| row.p.unwrap_or(1.0))).collect();
        let headline = headline(&part.models, &plan.recipe).unwrap_or(GIVEN);
        let mut judgements =
            judge(&mut part.claims, &searches, &names, &plan.recipe, headline).into_iter();
        for row in part.continuous.iter_mut().filter(|row| row.p.is_some()) {
            row.verdict = judgements.next().map(|it| it.verdict);
        }
        part.subgroups.retain_mut(|row| match judgements.next() {
            Some(Judgement { verdict: Verdict::Disparity, p_holm: Some(p_holm), .. }) => {
                row.p_holm = p_holm;
                true
            }
            _ => false,
        });
        let data = Data {
            sha256: plan.sha256.clone(),
            joined_sha256: plan.joined_sha256.clone(),
            rows: plan.file_rows as u64,
            rows_used: plan.rows.len() as u64,
            left_out: plan.left_out.clone(),
            features: plan.features().iter().flat_map(|features| features.names.clone()).collect(),
            rounded_to: None,
            withholds_claims: false,
            mean_loan: if let Subject::Amounts(amounts) = &plan.subject {
                amounts.mean_loan
            } else {
                None
            },
            bonus_time: if let Subject::Amounts(amounts) = &plan.subject {
                amounts.bonus_time.as_ref().map(|it| it.column.name.clone())
            } else {
                None
            },
            duplicates: plan.record.as_ref().map(|it| it.duplicates as u64),
        };
        Self {
            recipe: plan.recipe.clone(),
            data,
            wording: plan.wording.clone(),
            complete: false,
            names,
            part,
        }
    }
}
