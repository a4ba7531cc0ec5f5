//! Problems, reasons, text and ordering: what every folder needs.

pub mod collect;
pub mod limits;
mod notation;
pub mod numbers;
pub mod order;
mod problem;
mod scalar;
pub mod text;
pub mod wire;

pub use notation::{DateOrder, DecimalMark, Kind, RollUp, Totals};
pub use problem::{Problem, Remedy, Topic};
pub use scalar::Scalar;

/// Why a figure has no value, as it ends "…because".
pub type Reason = &'static str;
