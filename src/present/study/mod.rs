//! A study in sentences and as flat tables.

pub mod sentences;
pub mod tables;
