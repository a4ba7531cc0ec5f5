//! Report → blocks, which the page, the HTML report and the terminal all render; and report → CSV.

pub mod blocks;
pub mod chart;
pub mod csv;
pub mod explorer;
pub mod glossary;
pub mod html;
pub mod lessons;
pub mod text;
pub mod views;
