//! The `evenhand` command, from the outside.

#![cfg(feature = "cli")]

mod amounts;
mod attrition;
mod battery;
mod checks;
mod common;
mod comparing;
mod conclusions;
mod counted;
mod doubts;
mod employers;
mod false_alarms;
mod files;
mod findings;
mod formats;
mod given;
mod guesses;
mod jobs;
mod lenders;
mod models;
mod outputs;
mod published;
mod publishing;
mod refusals;
mod reporting;
mod simulations;
mod study;
mod tables;
mod text_stays_text;
mod training;
mod verdicts;
