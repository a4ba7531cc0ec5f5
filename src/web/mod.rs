//! The browser: a page that sends requests and draws plain data, and the workers that answer it.
//!
//! `transport` and `state` know of the browser only through a `Host`, so they are tested natively.

#[cfg(feature = "page")]
mod browser;
#[cfg(feature = "worker")]
mod courier;
#[cfg(feature = "page")]
mod doors;
#[cfg(feature = "page")]
pub mod page;
#[cfg(feature = "page")]
mod port;
#[cfg(feature = "worker")]
mod received;
#[cfg(feature = "page")]
mod screens;
#[cfg(any(feature = "page", test))]
mod state;
#[cfg(any(feature = "page", test))]
mod transport;
#[cfg(feature = "page")]
mod warming;
#[cfg(feature = "page")]
mod widgets;
#[cfg(feature = "worker")]
pub mod worker;
