//! Pay. US law protects people from the age of 40.

use super::terms::{Meaning, Terms};
use crate::{
    base::vocabulary::{IDENTIFIER, PAY, STANDING, UNIT},
    recipe::{Desirability, Question, role::Role},
};

pub const TERMS: Terms = Terms {
    title: "Pay",
    asks: "Are employees paid alike?",
    sample: "pay",
    question: Question::Amounts,
    roles: &[
        (Role::Amount, "Pay"),
        (Role::Bonus, "Bonus"),
        (Role::Control, "Pay factor"),
        (Role::Stratum, "Category of worker"),
        (Role::Id, "Employee id"),
        (Role::FullPay, "On full pay"),
    ],
    amount: Some(Meaning { words: PAY, is: Desirability::Good }),
    hints: &[
        (Role::Stratum, UNIT),
        (Role::Control, STANDING),
        (Role::Control, UNIT),
        (Role::Id, IDENTIFIER),
    ],
    ages: &[40.0],
    has_local_law_tables: false,
    ..Terms::ANY
};
