//! How the page reaches its workers, and gives up on what it no longer wants.

pub mod host;
pub mod link;
pub mod pending;
pub mod pool;
pub mod task;
