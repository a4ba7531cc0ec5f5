//! The `evenhand` command, from the outside.

#![cfg(feature = "cli")]

mod common;
mod false_alarms;
mod files;
mod findings;
mod formats;
mod given;
mod outputs;
mod published;
mod refusals;
mod study;
mod text_stays_text;
mod training;
