//! What the user wants to know. It is settled here, and nothing else asks which options are set.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Recipe, Score, columns::Columns};
use crate::{
    base::{Problem, Topic},
    measure::tally::Inputs,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
pub enum Question {
    #[default]
    Balance,
    Decisions,
    Amounts,
    Predictions,
    Models,
}

impl Recipe {
    pub fn question(&self) -> Question {
        if self.amount.is_some() {
            Question::Amounts
        } else if self.prediction.is_some() {
            Question::Predictions
        } else if self.names_decisions() || self.score.is_some() {
            Question::Decisions
        } else if self.outcome.is_some() && self.training.wanted {
            Question::Models
        } else {
            Question::Balance
        }
    }

    /// True if the decisions are in columns of their own.
    pub fn names_decisions(&self) -> bool {
        self.decision.is_some() || self.stages.is_some()
    }

    /// True if there is a score that does not make the decisions, and so is judged by its median.
    pub fn audits_score_itself(&self) -> bool {
        self.score.as_ref().is_some_and(|score| !score.decides() || self.names_decisions())
    }

    /// What the measures have to work with.
    pub fn inputs(&self) -> Inputs {
        let outcomes = self.outcome.is_some();
        match self.question() {
            Question::Balance | Question::Amounts | Question::Predictions => {
                Inputs { outcomes, decisions: false, scores: false }
            }
            Question::Models => Inputs { outcomes, decisions: true, scores: true },
            Question::Decisions => {
                let has_threshold = self.score.iter().any(Score::decides);
                let decisions = self.names_decisions() || has_threshold;
                Inputs { outcomes, decisions, scores: self.score.is_some() }
            }
        }
    }
}

impl Question {
    pub fn label(self) -> &'static str {
        match self {
            Self::Balance => "The data alone: who is in it",
            Self::Decisions => "Decisions or scores that are in the file",
            Self::Amounts => "Amounts, such as pay or prices",
            Self::Predictions => "Predicted numbers or classes, beside the true ones",
            Self::Models => "Train models on the file, and audit them",
        }
    }

    pub fn can_be_mitigated(self) -> bool {
        match self {
            Self::Balance | Self::Amounts | Self::Predictions => false,
            Self::Decisions | Self::Models => true,
        }
    }

    /// The settings without the answers that only other questions need.
    pub fn narrow(self, recipe: Recipe) -> Recipe {
        let recipe = Recipe {
            prediction: recipe.prediction.clone().filter(|_| self == Self::Predictions),
            ..recipe
        };
        let undecided = |recipe| Recipe {
            decision: None,
            score: None,
            stages: None,
            period: None,
            rivals: Vec::new(),
            ..recipe
        };
        match self {
            Self::Balance => Recipe {
                outcome: recipe
                    .outcome
                    .clone()
                    .filter(|_| !recipe.training.wanted && recipe.terms().has_record),
                amount: None,
                adjust: Vec::new(),
                linear: Vec::new(),
                alternatives: None,
                within: Columns::default(),
                main: None,
                ..undecided(recipe)
            },
            Self::Decisions => {
                let is_scored = recipe.score.is_some();
                let rivals = recipe.rivals.iter().filter(|_| is_scored).cloned().collect();
                let alternatives =
                    recipe.alternatives.filter(|_| is_scored && recipe.outcome.is_some());
                Recipe { amount: None, rivals, alternatives, ..recipe }
            }
            Self::Amounts => {
                Recipe { outcome: None, count: None, alternatives: None, ..undecided(recipe) }
            }
            Self::Predictions => Recipe {
                outcome: None,
                amount: None,
                count: None,
                alternatives: None,
                period: recipe.period.clone(),
                ..undecided(recipe)
            },
            Self::Models => Recipe {
                count: None,
                amount: None,
                adjust: Vec::new(),
                linear: Vec::new(),
                ..undecided(recipe)
            },
        }
    }

    /// Fails until the narrowed settings ask this question.
    pub fn require(self, narrowed: &Recipe) -> Result<(), Problem> {
        let (missing, topic) = match self {
            Self::Balance => return Ok(()),
            Self::Decisions => {
                ("Choose the column that holds the decisions or the scores.", Topic::Decision)
            }
            Self::Amounts => ("Choose the column that holds the amounts.", Topic::Amount),
            Self::Predictions => {
                ("Choose the column of predictions, and that of the true values.", Topic::Decision)
            }
            Self::Models => ("Choose the outcome that the models should predict.", Topic::Outcome),
        };
        let has_both =
            narrowed.prediction.iter().all(|it| !it.column.is_empty() && !it.actual.is_empty());
        if narrowed.question() == self && has_both {
            Ok(())
        } else {
            Err(Problem::new(missing).about(topic))
        }
    }
}
