//! Approvals and prices of credit.

use super::terms::{Meaning, Terms};
use crate::{
    base::vocabulary::{CREDIT, GRANTED, IDENTIFIER, PRICE},
    recipe::{Desirability, Question, role::Role},
};

pub const TERMS: Terms = Terms {
    title: "Lending",
    asks: "Are borrowers approved and priced alike?",
    sample: "loans",
    question: Question::Decisions,
    roles: &[
        (Role::Decision, "Who was approved"),
        (Role::Amount, "Rate or price"),
        (Role::Control, "Credit factor"),
        (Role::Loan, "Size of the loan"),
        (Role::Id, "Application id"),
        (Role::Stratum, "Product"),
        (Role::Score, "Model's score"),
        (Role::Rival, "Challenger's score"),
        (Role::Outcome, "Who repaid"),
        (Role::Period, "Date"),
        (Role::Count, "Borrowers in the row"),
    ],
    decision: Some(Meaning { words: GRANTED, is: Desirability::Good }),
    amount: Some(Meaning { words: PRICE, is: Desirability::Bad }),
    wording: Some(["were approved", "were not approved"]),
    hints: &[(Role::Control, CREDIT), (Role::Id, IDENTIFIER)],
    has_local_law_tables: false,
    ..Terms::ANY
};
