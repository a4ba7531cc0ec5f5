//! The stores, driven as the screens drive them.

mod auditing;
mod browser;
mod studying;
