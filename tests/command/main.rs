//! The `evenhand` command, from the outside.

#![cfg(feature = "cli")]

mod amounts;
mod common;
mod comparing;
mod conclusions;
mod false_alarms;
mod files;
mod findings;
mod formats;
mod given;
mod outputs;
mod published;
mod publishing;
mod refusals;
mod reporting;
mod simulations;
mod study;
mod text_stays_text;
mod training;
