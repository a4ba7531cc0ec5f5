//! A report → views, lessons and charts → blocks, which the page, the HTML report and
//! the terminal all render; and results → CSV.

#[cfg(feature = "engine")]
pub mod asking;
#[cfg(feature = "engine")]
pub mod beside;
pub mod blocks;
pub mod chart;
#[cfg(feature = "engine")]
pub mod csv;
#[cfg(feature = "engine")]
pub mod document;
#[cfg(feature = "engine")]
pub mod experiment;
pub mod explorer;
#[cfg(feature = "engine")]
pub mod export;
#[cfg(feature = "engine")]
pub mod finish;
pub mod form;
#[cfg(feature = "engine")]
pub mod html;
pub mod lessons;
pub mod standing;
#[cfg(feature = "engine")]
pub mod study;
pub mod tabs;
#[cfg(feature = "engine")]
pub mod text;
#[cfg(feature = "engine")]
pub mod views;

pub mod scoreboard;

pub mod target;
