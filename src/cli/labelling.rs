//! The flags that say what counts as positive.

use clap::Args;

use super::{
    overriding::{set, set_list},
    questions::StageValues,
    words::word,
};
use crate::{
    base::{Problem, text::fold},
    recipe::{Desirability, Direction, Label, Recipe, Score},
};

#[derive(Args)]
pub struct LabelFlags {
    /// The true outcome
    #[arg(long, value_name = "COL")]
    outcome: Option<String>,
    /// The outcome to predict; repeat the flag for several values
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    positive: Vec<String>,
    /// A negative outcome; repeatable. "" is a blank
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    negative: Vec<String>,
    /// Whether positive is good or bad for the person; needed for impact ratios
    #[arg(long, value_name = "good|bad", value_parser = word::<Desirability>)]
    positive_is: Option<Desirability>,
    /// Audit the existing decisions in this column
    #[arg(long, value_name = "COL")]
    decision: Option<String>,
    /// The decision that counts as positive [default: --positive]
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    selected: Vec<String>,
    /// A negative decision; repeatable. "" is a blank
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    not_selected: Vec<String>,
    /// A value of the decision, or else of the outcome, to leave out; repeatable
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    leave_out: Vec<String>,
    /// Audit the existing scores in this column
    #[arg(long, value_name = "COL")]
    score: Option<String>,
    /// A score beyond this is a positive decision
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    threshold: Option<f64>,
    /// The threshold itself is a positive decision
    #[arg(long)]
    pub inclusive: bool,
    /// In place of a threshold: this share of people, from 0 to 1, is positive
    #[arg(long, value_name = "SHARE", conflicts_with = "threshold")]
    top: Option<f64>,
    /// Which end of the score is positive [default: high]
    #[arg(long, value_name = "high|low", value_parser = word::<Direction>)]
    score_direction: Option<Direction>,
}

/// Naming another column, or other values, starts the label afresh.
fn set_label(slot: &mut Option<Label>, column: Option<&String>, positive: &[String]) {
    if let Some(column) = column
        .filter(|&column| slot.as_ref().is_none_or(|label| fold(&label.column) != fold(column)))
    {
        *slot = Some(Label { column: column.clone(), ..Label::default() });
    }
    if let Some(label) =
        slot.as_mut().filter(|label| !positive.is_empty() && label.positive != positive)
    {
        let left_out =
            label.left_out.iter().filter(|value| !positive.contains(value)).cloned().collect();
        *label = Label {
            column: label.column.clone(),
            positive: positive.to_vec(),
            left_out,
            ..Label::default()
        };
    }
}

impl LabelFlags {
    pub fn stage_values(&self) -> StageValues<'_> {
        [&self.selected, &self.not_selected, &self.leave_out]
    }

    pub fn apply(&self, recipe: &mut Recipe) -> Result<(), Problem> {
        recipe.positive_is = self.positive_is.or(recipe.positive_is);
        set_label(&mut recipe.outcome, self.outcome.as_ref(), &self.positive);
        set_label(&mut recipe.decision, self.decision.as_ref(), &self.selected);
        let has_rule = |label: &Label| {
            !label.positive.is_empty() || label.above.is_some() || label.below.is_some()
        };
        if self.selected.is_empty()
            && (recipe.outcome.is_none() || !recipe.decision.as_ref().is_some_and(has_rule))
        {
            set_label(
                &mut recipe.decision,
                None,
                recipe.outcome.as_ref().map_or(&self.positive, |outcome| &outcome.positive),
            );
        }
        recipe
            .decision
            .iter_mut()
            .for_each(|label| set_list(&mut label.negative, &self.not_selected));
        let takes_negatives = recipe.outcome.as_mut().or(recipe.decision.as_mut());
        takes_negatives.into_iter().for_each(|label| set_list(&mut label.negative, &self.negative));
        if let Some(label) =
            recipe.decision.as_mut().or(recipe.outcome.as_mut()).filter(|_| recipe.stages.is_none())
        {
            set_list(&mut label.left_out, &self.leave_out);
        }
        if let Some(column) = self.score.as_ref().filter(|&column| {
            recipe.score.as_ref().is_none_or(|score| fold(&score.column) != fold(column))
        }) {
            recipe.score = Some(Score { column: column.clone(), ..Score::default() });
        }
        if let Some(score) = &mut recipe.score {
            if self.threshold.or(self.top).is_some() {
                (score.threshold, score.top) = (self.threshold, self.top);
            }
            score.inclusive |= self.inclusive;
            set(&mut score.direction, self.score_direction.as_ref());
        }
        let cut_offs =
            recipe.decision.iter_mut().filter(|it| it.above.is_some() || it.below.is_some());
        cut_offs.for_each(|label| label.inclusive |= self.inclusive);
        let orphans = [
            (
                recipe.score.is_none()
                    && (self.threshold.or(self.top).is_some() || self.score_direction.is_some()),
                "--threshold, --top and --score-direction need --score.",
            ),
            (
                !recipe.names_decisions() && self.selected.len() + self.not_selected.len() > 0,
                "--selected and --not-selected need --decision or --stages.",
            ),
            (
                !recipe.names_decisions()
                    && recipe.outcome.is_none()
                    && self.positive.len() + self.negative.len() + self.leave_out.len() > 0,
                "--positive, --negative and --leave-out need --outcome or --decision.",
            ),
        ];
        orphans
            .into_iter()
            .find(|(applies, _)| *applies)
            .map_or(Ok(()), |(_, message)| Err(Problem::new(message)))
    }
}
