//! The page. It parses and computes nothing: it sends requests, and draws what comes back.

mod asking;
mod blocks;
mod browser;
mod canvas;
mod downloads;
mod embed;
mod experiment;
mod fields;
mod files;
mod lesson;
mod link;
mod mitigate;
mod progress;
mod results;
mod run;
mod setup;
mod share;
mod shell;
mod start;
mod state;
mod study;
mod workers;

/// Mounts the app on the document's body or, where there is no window, becomes a data worker.
pub fn main() {
    match web_sys::window() {
        Some(_) => leptos::mount::mount_to_body(shell::shell),
        None => super::worker::session::main(),
    }
}
