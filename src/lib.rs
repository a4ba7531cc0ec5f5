//! Evenhand, a fairness audit for tables of decisions about people.
//!
//! Programs use it through the `evenhand` command and its JSON formats. This library only gives
//! the three binaries their entry points.

// Each binary uses a part of the engine. Checking with all features finds what none of them does.
#![cfg_attr(
    not(all(feature = "cli", feature = "page", feature = "worker")),
    allow(dead_code, unused_imports)
)]

mod analysis;
mod base;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(any(fuzzing, test))]
pub mod fuzz;
mod learn;
mod measure;
mod mitigate;
mod present;
mod recipe;
mod report;
#[cfg(any(feature = "browser", test))]
mod session;
mod table;
#[cfg(any(feature = "browser", test))]
#[doc(hidden)]
pub mod web;
mod work;
