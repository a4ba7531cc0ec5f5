//! The flags for predictions, lenders, pairs and surveys.

use std::path::PathBuf;

use clap::Args;

use super::{
    names::{self, IsColumn},
    words::word,
};
use crate::{
    base::{Problem, text::fold},
    recipe::{Direction, Recipe, modelling::Probabilities},
};

#[derive(Args)]
#[command(next_help_heading = "Models, lending and surveys")]
pub struct ModellingFlags {
    /// With --outcome: a predicted number, or one of several classes
    #[arg(long, value_name = "COL")]
    prediction: Option<String>,
    /// The predicted classes from the lowest [default: by their names, where those say]
    #[arg(long, value_name = "A,B,C", value_delimiter = ',')]
    class_order: Vec<String>,
    /// Whether the score is the chance of a positive outcome [default: by its range and its mean]
    #[arg(long, value_name = "true|false", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    is_probability: Option<bool>,
    /// Which end of a rival score is positive; repeatable [default: as the score's]
    #[arg(long, value_name = "COL=high|low")]
    rival_direction: Vec<String>,
    /// An attribute whose classes are these columns of probabilities; repeatable
    #[arg(long, value_name = "ATTRIBUTE=A,B,C")]
    probabilities: Vec<String>,
    /// Each loan's size, where --amount is its rate of interest
    #[arg(long, value_name = "COL")]
    loan: Option<String>,
    /// Rows that are one case, shown once for each group
    #[arg(long, value_name = "COL")]
    pair: Option<String>,
    /// A survey's strata
    #[arg(long, value_name = "COL")]
    survey_strata: Option<String>,
    /// A survey's clusters, within each stratum
    #[arg(long, value_name = "COL")]
    survey_clusters: Option<String>,
    /// Also write matched pairs for file review, as CSV; with mitigate, the most similar pairs who were treated most differently
    #[arg(long, value_name = "FILE")]
    pub save_pairs: Option<PathBuf>,
}

impl ModellingFlags {
    /// After the other flags, since a prediction takes over the outcome that they name.
    pub fn apply(&self, recipe: &mut Recipe, is_column: IsColumn) -> Result<(), Problem> {
        if let Some(column) = &self.prediction {
            recipe.prediction.get_or_insert_default().column.clone_from(column);
        }
        if let Some(prediction) = &mut recipe.prediction {
            recipe
                .outcome
                .take()
                .into_iter()
                .for_each(|outcome| prediction.actual = outcome.column);
            if !self.class_order.is_empty() {
                prediction.order.clone_from(&self.class_order);
            }
        }
        let orphans = [
            (
                recipe.prediction.iter().any(|it| it.actual.is_empty()),
                "--prediction needs --outcome, the true number or class.",
            ),
            (
                recipe.prediction.is_none() && !self.class_order.is_empty(),
                "--class-order needs --prediction.",
            ),
            (
                recipe.score.is_none() && self.is_probability.is_some(),
                "--is-probability needs --score.",
            ),
            (recipe.amount.is_none() && self.loan.is_some(), "--loan needs --amount."),
        ];
        orphans
            .into_iter()
            .find(|(applies, _)| *applies)
            .map_or(Ok(()), |(_, message)| Err(Problem::new(message)))?;
        recipe
            .score
            .iter_mut()
            .for_each(|it| it.probability = self.is_probability.or(it.probability));
        recipe.amount.iter_mut().for_each(|it| it.loan = self.loan.clone().or(it.loan.take()));
        for (slot, flag) in recipe.design.slots().into_iter().zip([
            &self.pair,
            &self.survey_strata,
            &self.survey_clusters,
        ]) {
            *slot = flag.clone().or(slot.take());
        }
        for given in &self.rival_direction {
            let found = given.rsplit_once('=').and_then(|(name, end)| {
                Some((
                    recipe.rivals.iter_mut().find(|it| fold(&it.column) == fold(name))?,
                    word::<Direction>(end).ok()?,
                ))
            });
            let (rival, direction) = found.ok_or_else(|| {
                Problem::new(
                    "Write --rival-direction COL=high or COL=low, for a column that is a --rival.",
                )
            })?;
            rival.direction = Some(direction);
        }
        for given in &self.probabilities {
            let (attribute, columns) = given
                .split_once('=')
                .ok_or_else(|| Problem::new("Write --probabilities ATTRIBUTE=A,B,C."))?;
            recipe.probabilities.retain(|it| fold(&it.attribute) != fold(attribute));
            recipe.probabilities.push(Probabilities {
                attribute: attribute.into(),
                columns: names::split(columns, ',', is_column),
                reference: None,
            });
        }
        // It may be named among the attributes too, though it is no column.
        recipe.protected.retain(|own| {
            recipe.probabilities.iter().all(|it| fold(&it.attribute) != fold(&own.column))
        });
        Ok(())
    }
}
