//! Results → findings, views, lessons and charts → blocks, which the page, the HTML report and
//! the terminal all render; and results → CSV.

pub mod beside;
pub mod blocks;
pub mod chart;
pub mod csv;
pub mod document;
pub mod experiment;
pub mod explorer;
pub mod export;
pub mod findings;
pub mod finish;
pub mod glossary;
pub mod html;
pub mod lessons;
pub mod standing;
pub mod study;
pub mod text;
mod units;
pub mod views;

pub mod scoreboard;
mod workbook;

pub mod target;
