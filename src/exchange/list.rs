//! People on a list that is under review.

use serde::{Deserialize, Serialize};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct People {
    pub shown: Vec<ListedPerson>,
    /// How many more fit the search.
    pub others: usize,
    pub on_list: usize,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ListedPerson {
    /// Among the audited rows.
    pub place: u32,
    pub name: String,
    pub unit: String,
    pub is_on: bool,
    pub has_changed: bool,
}
