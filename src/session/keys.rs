//! The columns on which two tables could be joined.

use serde::{Deserialize, Serialize};

use crate::{base::text::fold, table::Table};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Keys {
    pub first: Vec<String>,
    pub second: Vec<String>,
    /// Of the columns that both have, the one that tells the second's rows apart best.
    pub likeliest: Option<String>,
}

impl Keys {
    pub fn of(first: Vec<String>, second: &Table) -> Self {
        let shared =
            first.iter().filter(|name| second.names().iter().any(|it| fold(it) == fold(name)));
        let likeliest = shared
            .rev()
            .max_by_key(|name| second.column(name).map_or(0, |it| it.distinct()))
            .cloned();
        Self { first, second: second.names().to_vec(), likeliest }
    }
}
