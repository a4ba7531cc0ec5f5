//! Least squares and logistic regression with robust errors, for comparing like with like.

mod basis;
pub mod design;
pub mod fit;
pub mod forms;
pub mod gram;
pub mod shares;
pub mod spline;
