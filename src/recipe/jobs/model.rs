//! A model's scores or predictions, beside what really happened.

use super::terms::Terms;
use crate::{
    base::vocabulary::SCORE,
    recipe::{Question, role::Role},
};

pub const TERMS: Terms = Terms {
    title: "A model",
    asks: "Does it err alike for every group?",
    sample: "compas",
    question: Question::Decisions,
    roles: &[
        (Role::Score, "Model's score"),
        (Role::Decision, "Model's decision"),
        (Role::Outcome, "What really happened"),
        (Role::Prediction, "Predicted number or class"),
        (Role::Actual, "True number or class"),
        (Role::Amount, "Model's rating"),
        (Role::Pair, "Case shown for each group"),
        (Role::Rival, "Another model's score"),
        (Role::Stratum, "Site or segment"),
        (Role::Period, "Date"),
        (Role::Person, "Person"),
        (Role::Weight, "Survey weight"),
        (Role::Count, "People in the row"),
    ],
    hints: &[(Role::Score, SCORE)],
    has_local_law_tables: false,
    ..Terms::ANY
};
