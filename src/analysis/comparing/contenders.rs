//! The ways of deciding that are compared: the audited one, and each rival score at its cut-off.

use crate::{
    measure::{
        scores::Scores,
        tally::{Cases, Cells},
    },
    recipe::{Direction, Score, plan::Plan, threshold::Threshold},
};

pub struct Contender {
    /// The score that decides, if one does.
    pub score: Option<String>,
    /// By the plan's row.
    pub scores: Vec<Option<f64>>,
    pub favoured: Vec<Option<bool>>,
}

/// Given decisions come first, where they are not the score's own. Then the score and its rivals.
pub fn of(plan: &Plan, notes: &mut Vec<String>) -> Vec<Contender> {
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
    let mut cut = |rule: Score, scores: Vec<Option<f64>>| {
        let ranked = Scores::new(scores.iter().copied(), rule.direction == Direction::High);
        let threshold = Threshold::of(
            &rule,
            &Cases { scores: Some(ranked), ..plan.cases.people_only() },
            notes,
        );
        let favoured = scores
            .iter()
            .map(|&value| Some(threshold.as_ref()?.passes(value?) == plan.favourable()))
            .collect();
        Contender { score: Some(rule.column), scores, favoured }
    };
    all.push(cut(rule.clone(), audited));
    for (rival, column) in recipe.rivals.iter().zip(&plan.comparing.rivals) {
        let (threshold, top) =
            rival.threshold.map_or((rule.threshold, rule.top), |own| (Some(own), None));
        let scores = plan.rows.iter().map(|&row| column.number(row)).collect();
        all.push(cut(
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
