//! Evenhand, a fairness audit for tables of decisions about people.
//!
//! Programs use it through the `evenhand` command and its JSON formats. This library only gives
//! the three binaries their entry points.

// Each binary uses a part of the engine. Checking with all features finds what none of them does.
#![cfg_attr(
    not(all(feature = "cli", feature = "page", feature = "worker")),
    allow(dead_code, unused_imports)
)]

#[cfg(feature = "engine")]
mod analysis;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod exchange;
#[cfg(any(fuzzing, test))]
pub mod fuzz;
mod present;
#[cfg(any(feature = "browser", test))]
mod protocol;
mod recipe;
#[cfg(feature = "engine")]
mod report;
#[cfg(any(feature = "worker", test))]
mod session;
#[cfg(any(feature = "browser", test))]
#[doc(hidden)]
pub mod web;
#[cfg(feature = "engine")]
mod words;
#[cfg(feature = "engine")]
mod work;

use evenhand_base as base;
use evenhand_numeric::{learn, measure, mitigate};
use evenhand_table as table;
