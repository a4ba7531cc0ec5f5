//! What the reader and the planner have to tell the user, as facts.

mod kinds;
mod published;
#[cfg(test)]
mod tests;
mod wording;

pub use kinds::{Combining, Example, Note, Objection, Quantity};
pub use wording::sentences;
