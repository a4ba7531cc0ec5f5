//! What the whole window listens for: dropped files, pasted cells, and being closed.

use leptos::{ev, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, DragEvent};

use crate::web::{
    browser,
    state::{App, navigation::Screen},
};

pub fn listen(app: App) {
    window_event_listener(ev::dragover, |event: DragEvent| event.prevent_default());
    window_event_listener(ev::drop, move |event: DragEvent| {
        event.prevent_default();
        let dropped = event.data_transfer().and_then(|transfer| transfer.files());
        let Some(dropped) = dropped.filter(|_| !app.navigation.is_compact()) else { return };
        let files = browser::files_in(&dropped).into_iter();
        if app.navigation.screen() == Screen::Study {
            app.source.note_visitors_data();
            files.for_each(|(file, name)| app.study.add_file(file, name));
        } else {
            app.open_several(files.collect());
        }
    });
    window_event_listener(ev::paste, move |event| {
        let active = document().active_element();
        let is_typing =
            active.is_some_and(|it| it.matches("input[type=text], textarea").unwrap_or(false));
        let clipboard = event.unchecked_ref::<ClipboardEvent>().clipboard_data();
        let text = clipboard.and_then(|data| data.get_data("text/plain").ok()).unwrap_or_default();
        if !is_typing && !app.navigation.is_compact() && text.trim().contains(['\n', '\r']) {
            app.open_data(browser::file_of(&text), "Pasted cells".into());
        }
    });
    window_event_listener(ev::beforeunload, move |event| {
        if app.has_work_to_lose() {
            event.prevent_default();
        }
    });
}
