//! Plain types that the page shares with the analyses, whose code it does not compile.

pub mod experiment;
pub mod exploration;
mod job;
pub mod list;
pub mod outline;
pub mod study;

pub use job::JobId;
