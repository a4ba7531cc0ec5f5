//! The parts that screens are made of.

pub mod asking;
pub mod blocks;
pub mod canvas;
pub mod downloads;
pub mod fields;
pub mod notices;

mod overview;
