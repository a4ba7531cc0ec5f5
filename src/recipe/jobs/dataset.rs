//! A training set: who is in it, and what models would learn from it.

use super::terms::Terms;
use crate::recipe::role::Role;

pub const TERMS: Terms = Terms {
    title: "A dataset",
    asks: "Who is in it, and what would a model learn?",
    sample: "adult",
    roles: &[
        (Role::Outcome, "Label"),
        (Role::Person, "Person"),
        (Role::Weight, "Survey weight"),
        (Role::Count, "People in the row"),
    ],
    has_local_law_tables: false,
    has_record: true,
    ages: &[25.0, 45.0, 60.0],
    ..Terms::ANY
};
