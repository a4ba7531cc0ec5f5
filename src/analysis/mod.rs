//! A folder for each question: plan → jobs → results.

pub mod adjusting;
pub mod alternatives;
pub mod amounts;
pub mod audit;
pub mod balance;
mod cohorts;
pub mod comparing;
pub mod context;
mod continuous;
pub mod decisions;
pub mod experiment;
pub mod explore;
pub mod jobs;
pub mod mitigation;
pub mod models;
pub mod publishing;
mod representation;
pub mod study;
