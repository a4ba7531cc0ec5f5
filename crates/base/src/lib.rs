//! Problems, reasons, text and ordering: what every folder needs.

pub mod collect;
mod discretion;
mod exclusion;
mod guess;
pub mod ids;
pub mod limits;
mod notation;
pub mod note;
pub mod numbers;
pub mod order;
pub mod packed;
mod problem;
mod reason;
mod scalar;
pub mod text;
pub mod vocabulary;
pub mod wire;

pub use discretion::{Discretion, FEWEST_ROWS_TO_QUOTE};
pub use exclusion::{Condition, Exclusion};
pub use guess::{Confirmed, Guess};
pub use notation::{DateOrder, DecimalMark, Kind, RollUp, Totals};
pub use note::Note;
pub use problem::{Problem, Remedy, Topic};
pub use reason::Reason;
pub use scalar::Scalar;
