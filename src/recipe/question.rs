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
    Models,
}

impl Recipe {
    pub fn question(&self) -> Question {
        if self.decision.is_some() || self.score.is_some() {
            Question::Decisions
        } else if self.outcome.is_some() {
            Question::Models
        } else {
            Question::Balance
        }
    }

    /// True if there is a score that does not make the decisions, and so is judged by its median.
    pub fn audits_score_itself(&self) -> bool {
        self.score.as_ref().is_some_and(|score| !score.decides() || self.decision.is_some())
    }

    /// What the measures have to work with.
    pub fn inputs(&self) -> Inputs {
        let outcomes = self.outcome.is_some();
        match self.question() {
            Question::Balance => Inputs { outcomes, decisions: false, scores: false },
            Question::Models => Inputs { outcomes, decisions: true, scores: true },
            Question::Decisions => {
                let has_threshold = self.score.iter().any(Score::decides);
                let decisions = self.decision.is_some() || has_threshold;
                Inputs { outcomes, decisions, scores: self.score.is_some() }
            }
        }
    }
}

impl Question {
    pub fn label(self) -> &'static str {
        match self {
            Self::Balance => "Balance only: who is in the data",
            Self::Decisions => "Decisions or scores that are in the file",
            Self::Models => "Train models on the file, and audit them",
        }
    }

    pub fn can_be_mitigated(self) -> bool {
        match self {
            Self::Balance => false,
            Self::Decisions | Self::Models => true,
        }
    }

    /// The settings without the answers that only other questions need.
    pub fn narrow(self, recipe: Recipe) -> Recipe {
        match self {
            Self::Balance => Recipe {
                outcome: None,
                decision: None,
                score: None,
                within: Columns::default(),
                main: None,
                ..recipe
            },
            Self::Decisions => recipe,
            Self::Models => Recipe { decision: None, score: None, count: None, ..recipe },
        }
    }

    /// Fails until the narrowed settings ask this question.
    pub fn require(self, narrowed: &Recipe) -> Result<(), Problem> {
        let (missing, topic) = match self {
            Self::Balance => return Ok(()),
            Self::Decisions => {
                ("Choose the column that holds the decisions or the scores.", Topic::Decision)
            }
            Self::Models => ("Choose the outcome that the models should predict.", Topic::Outcome),
        };
        if narrowed.question() == self { Ok(()) } else { Err(Problem::new(missing).about(topic)) }
    }
}
