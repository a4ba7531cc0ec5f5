//! What the page asks of a session, and what it gets back.

pub mod draft;
pub mod keys;
pub mod replies;
pub mod requests;
