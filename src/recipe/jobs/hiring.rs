//! Hiring and promotion. US law protects people from the age of 40.

use super::terms::{Meaning, Terms};
use crate::{
    base::vocabulary::{ADVANCED, POST},
    recipe::{Desirability, Question, role::Role},
};

pub const TERMS: Terms = Terms {
    title: "Hiring",
    asks: "Are applicants selected alike?",
    sample: "hiring",
    question: Question::Decisions,
    roles: &[
        (Role::Decision, "Who was selected"),
        (Role::Score, "Screening score"),
        (Role::Stratum, "Job applied for"),
        (Role::Stage, "Stage"),
        (Role::Control, "Qualification"),
        (Role::Period, "Date applied"),
        (Role::Person, "Candidate"),
        (Role::Count, "Applicants in the row"),
    ],
    decision: Some(Meaning { words: ADVANCED, is: Desirability::Good }),
    hints: &[(Role::Stratum, POST)],
    ages: &[40.0],
    omits: &["models"],
    ..Terms::ANY
};
