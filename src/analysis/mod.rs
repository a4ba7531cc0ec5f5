//! A folder for each question: plan → jobs → results.

pub mod audit;
pub mod balance;
pub mod context;
pub mod decisions;
pub mod experiment;
pub mod explore;
pub mod jobs;
pub mod mitigation;
pub mod models;
pub mod publishing;
mod representation;
pub mod study;
