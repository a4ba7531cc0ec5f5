//! The ways in from outside the page: its address, a host's messages, and the window's events.

pub mod address;
pub mod embed;
pub mod window;

mod trail;
