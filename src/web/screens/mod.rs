//! Each screen reads the stores and calls them.

mod beside;
mod employers;
mod experiment;
mod history;
mod lesson;
mod mitigate;
mod publishing;
mod reporting;
mod results;
mod setup;
pub mod share;
pub mod shell;
mod start;
mod study;
