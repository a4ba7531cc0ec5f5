//! The groups of settings, of which the set-up screen shows one at a time.

use crate::{
    base::Topic,
    recipe::{Question, jobs::terms::Terms, role::Role},
};
use strum::VariantArray;

#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum Part {
    Subject,
    Classes,
    Categories,
    Probabilities,
    Alike,
    Stages,
    Comparing,
    Models,
    People,
    Filters,
    Formulas,
    Reading,
    Join,
    Counts,
    TickBoxes,
    Advanced,
}

impl Part {
    pub fn of(topic: Topic) -> Option<Self> {
        Some(match topic {
            Topic::Columns => return None,
            Topic::Protected => Self::Classes,
            Topic::Decision | Topic::Outcome | Topic::Score | Topic::Amount | Topic::Sexes => {
                Self::Subject
            }
            Topic::Stages => Self::Stages,
            Topic::People => Self::People,
            Topic::Formulas => Self::Formulas,
            Topic::Filters => Self::Filters,
            Topic::Features => Self::Models,
            Topic::Controls | Topic::Strata => Self::Alike,
            Topic::Comparing => Self::Comparing,
        })
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Subject => "What is audited",
            Self::Classes => "Classes",
            Self::Categories => "Local Law 144",
            Self::Probabilities => "Groups as probabilities",
            Self::Alike => "Like with like",
            Self::Stages => "Stages",
            Self::Comparing => "Periods and rivals",
            Self::Models => "Models to train",
            Self::People => "Who the rows are",
            Self::Formulas => "Make a column",
            Self::Filters => "Filter rows",
            Self::Reading => "How it was read",
            Self::Join => "Join a second table",
            Self::Counts => "A table of counts",
            Self::TickBoxes => "A column for each answer",
            Self::Advanced => "Advanced",
        }
    }

    pub fn is_offered(self, terms: &Terms, question: Question) -> bool {
        match self {
            Self::Alike => question != Question::Balance,
            Self::Stages => question == Question::Decisions && terms.asks_for(Role::Stage),
            Self::Comparing => {
                matches!(question, Question::Decisions | Question::Predictions)
                    && terms.asks_for(Role::Period)
            }
            Self::Categories => question == Question::Decisions && terms.has_local_law_tables,
            Self::Probabilities => terms.asks_for(Role::Rival) && terms.asks_for(Role::Control),
            Self::Models => question == Question::Models,
            Self::Counts => terms.asks_for(Role::Count),
            _ => true,
        }
    }
}
