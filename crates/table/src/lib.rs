//! Bytes → typed columns, and notes on how they were read.
//!
//! A table keeps the file's cells and types a column only when it is asked for. So memory stays
//! near the file's size, and a bad cell matters only to an audit that uses its column.

// The options' methods for reading have no caller without the reader.
#![cfg_attr(not(feature = "engine"), allow(dead_code))]

#[cfg(feature = "engine")]
mod answers;
#[cfg(feature = "engine")]
mod cautions;
#[cfg(feature = "engine")]
mod cell;
#[cfg(feature = "engine")]
mod column;
#[cfg(feature = "engine")]
pub mod date;
#[cfg(feature = "engine")]
mod decode;
#[cfg(feature = "engine")]
mod delimited;
#[cfg(feature = "engine")]
mod evidence;
#[cfg(feature = "engine")]
mod fields;
#[cfg(feature = "engine")]
mod fingerprint;
#[cfg(feature = "engine")]
mod folding;
#[cfg(feature = "engine")]
mod footer;
#[cfg(feature = "engine")]
mod formula;
#[cfg(feature = "engine")]
mod framed;
#[cfg(feature = "engine")]
mod gathering;
#[cfg(feature = "engine")]
mod join;
mod label;
#[cfg(feature = "engine")]
mod layout;
#[cfg(feature = "engine")]
mod listed;
#[cfg(feature = "engine")]
mod marks;
#[cfg(feature = "engine")]
mod names;
#[cfg(feature = "engine")]
pub mod number;
#[cfg(feature = "engine")]
mod opening;
mod options;
#[cfg(feature = "engine")]
mod packing;
#[cfg(feature = "engine")]
mod recent;
#[cfg(feature = "engine")]
mod records;
#[cfg(feature = "engine")]
mod sample;
#[cfg(feature = "engine")]
mod select_all;
#[cfg(feature = "engine")]
mod sentinels;
#[cfg(feature = "engine")]
mod separator;
#[cfg(feature = "engine")]
mod sheet;
#[cfg(feature = "engine")]
mod source;
#[cfg(feature = "engine")]
mod spellings;
#[cfg(feature = "engine")]
mod splitting;
#[cfg(feature = "engine")]
mod store;
#[cfg(feature = "engine")]
mod subheader;
#[cfg(feature = "engine")]
mod summary;
#[cfg(feature = "engine")]
mod suppression;
#[cfg(feature = "engine")]
mod survey;
#[cfg(feature = "engine")]
mod table;
#[cfg(test)]
pub mod tests;
#[cfg(feature = "engine")]
mod totals;
#[cfg(feature = "engine")]
mod typing;
#[cfg(feature = "engine")]
mod workbook;

use evenhand_base as base;
pub use options::{Formula, GroupRate, Join, Many, ReadOptions, Summary};
#[cfg(feature = "engine")]
pub use {
    column::{Column, MISSING},
    fingerprint::{Fingerprints, sha256},
    join::{Dispute, in_second_table},
    layout::Layout,
    listed::{Classed, Listed},
    opening::Files,
    table::Table,
};
