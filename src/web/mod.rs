//! The browser: a page that sends requests and draws plain data, and the workers that answer it.

#[cfg(feature = "page")]
pub mod page;
mod protocol;
pub mod worker;
