//! A reduction in force. US law protects people from the age of 40.

use super::terms::{Meaning, Terms};
use crate::{
    base::vocabulary::{IDENTIFIER, LET_GO, POST, UNIT},
    recipe::{Desirability, Question, role::Role},
};

pub const TERMS: Terms = Terms {
    title: "Layoffs",
    asks: "Do the cuts fall on all alike?",
    sample: "layoffs",
    question: Question::Decisions,
    roles: &[
        (Role::Decision, "Who is let go"),
        (Role::Stratum, "Unit"),
        (Role::Control, "Stated criterion"),
        (Role::Id, "Employee id"),
        (Role::JobTitle, "Job title"),
        (Role::Count, "Employees in the row"),
    ],
    decision: Some(Meaning { words: LET_GO, is: Desirability::Bad }),
    wording: Some(["were let go", "were kept"]),
    hints: &[(Role::Stratum, UNIT), (Role::Id, IDENTIFIER), (Role::JobTitle, POST)],
    ages: &[40.0],
    further_ages: &[50.0, 60.0],
    counts_expected: true,
    bars_mitigation: Some(
        "A list of layoffs is not mitigated: to choose people by their group, even to level the figures, is itself discrimination.",
    ),
    omits: &["models"],
    has_local_law_tables: false,
    ..Terms::ANY
};
