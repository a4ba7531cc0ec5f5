//! The ways of deciding that are compared: the audited one, and each rival score at its cut-off.

use crate::base::ids::ScoreId;
use crate::report::remark::Remark;
use crate::{
    measure::{
        scores::Scores,
        tally::{Cases, Cells},
    },
    recipe::{Direction, Score, plan::Plan, threshold::Threshold},
};

pub struct Contender {
    /// The score that decides, if one does.
    pub score: Option<ScoreId>,
    /// By the plan's row.
    pub scores: Vec<Option<f64>>,
    pub favoured: Vec<Option<bool>>,
}

/// Given decisions come first, where they are not the score's own. Then the score and its rivals.
pub fn of(plan: &Plan, notes: &mut Vec<Remark>) -> Vec<Contender> {
    let (recipe, mut all) = (&plan.recipe, Vec::new());
    let audited = plan.cases.scores.as_ref().map(Scores::by_row);
    if let Some(decisions) = plan.cases.decisions.as_ref().filter(|_| recipe.names_decisions()) {
        let favoured = decisions.iter().map(|&it| Some(it == plan.favourable())).collect();
        all.push(Contender { score: None, scores: audited.clone().unwrap_or_default(), favoured });
    }
    let Some((score, audited)) =
        recipe.score.as_ref().zip(audited).filter(|_| all.is_empty() || !recipe.rivals.is_empty())
    else {
        return all;
    };
    let rule = if score.decides() {
        score.clone()
    } else {
        Score { top: Some(positive_share(plan)), ..score.clone() }
    };
    let mut cut = |id: ScoreId, rule: Score, scores: Vec<Option<f64>>| {
        let ranked = Scores::new(scores.iter().copied(), rule.direction == Direction::High);
        let mut own_notes = Vec::new();
        let threshold = Threshold::of(
            &rule,
            &Cases { scores: Some(ranked), ..plan.cases.people_only() },
            &mut own_notes,
        );
        notes.extend(own_notes.into_iter().map(Remark::Noted));
        let favoured = scores
            .iter()
            .map(|&value| Some(threshold.as_ref()?.passes(value?) == plan.favourable()))
            .collect();
        Contender { score: Some(id), scores, favoured }
    };
    all.push(cut(ScoreId::AUDITED, rule.clone(), audited));
    for (place, (rival, column)) in (1..).zip(recipe.rivals.iter().zip(&plan.comparing.rivals)) {
        let sign = plan.recipe.sign_of(rival);
        let scores: Vec<_> =
            plan.rows.iter().map(|&row| column.number(row).map(|it| sign * it + 0.0)).collect();
        // The audited threshold means nothing to a rival on another scale, which then accepts as many.
        let is_on_scale = |limit: &f64| {
            sign > 0.0
                && column.numbers.first() <= Some(limit)
                && Some(limit) <= column.numbers.last()
        };
        let (threshold, top) = match (rival.threshold, rule.threshold) {
            (Some(own), _) => (Some(sign * own), None),
            (None, Some(limit)) if !is_on_scale(&limit) => (None, Some(positive_share(plan))),
            (None, limit) => (limit, rule.top),
        };
        all.push(cut(
            ScoreId(place),
            Score { column: rival.column.clone(), threshold, top, ..rule.clone() },
            scores,
        ));
    }
    all
}

/// A score with no cut-off takes as many as the decisions do, or else half.
fn positive_share(plan: &Plan) -> f64 {
    let mut everyone = Cells::default();
    (0..plan.rows.len()).for_each(|row| everyone.add_case(&plan.cases, row));
    if everyone.is_unanimous() { 0.5 } else { everyone.selected / everyone.n }
}
