//! The page. It parses and computes nothing: it sends requests, and draws what comes back.

use std::rc::Rc;

use leptos::prelude::*;

use super::{
    browser::Browser,
    doors::{address, embed, window},
    screens::shell::shell,
    state::App,
    transport::host,
    warming::warm_up_during_setup,
    widgets::canvas,
};
use crate::base::text::PAGE_COMPOSER;

/// Mounts the app on the document's body.
pub fn main() {
    const MOST_WORKERS: usize = 12;
    PAGE_COMPOSER.get_or_init(|| composed);
    host::install(Rc::new(Browser));
    leptos::mount::mount_to_body(|| {
        let cores = leptos::prelude::window().navigator().hardware_concurrency() as usize;
        let app = App::new(cores.clamp(1, MOST_WORKERS));
        canvas::watch_colour_scheme();
        Effect::new(move || app.follow_settings());
        Effect::new(move || app.audit.follow_results());
        warm_up_during_setup(app);
        window::listen(app);
        address::follow(app);
        embed::serve_host(app);
        shell(app)
    });
}

fn composed(text: &str) -> String {
    js_sys::JsString::from(text).normalize("NFC").into()
}
