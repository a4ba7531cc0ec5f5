//! The browser as the page's host, and small doors to the script that started the app.

use std::time::Duration;

use futures::{FutureExt, channel::oneshot, future::LocalBoxFuture};
use js_sys::{Array, Promise};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, FileList, HtmlAnchorElement, HtmlElement, Url, Worker};

use super::{
    port::{WorkerPort, opened},
    transport::host::{ALERT, Host, Notice, Parcel, Port, SETTING, Scroll},
};
use crate::base::Problem;

#[wasm_bindgen(js_namespace = evenhandHost)]
extern "C" {
    #[wasm_bindgen(js_name = sample)]
    fn request_sample(name: &str) -> Promise;
    #[wasm_bindgen(js_name = spawnWorker, catch)]
    fn spawn_worker() -> Result<Worker, JsValue>;
    #[wasm_bindgen(thread_local_v2, js_name = singleFileUrl)]
    static SINGLE_FILE_URL: JsValue;
}

pub struct Browser;

impl Host for Browser {
    fn spawn(&self, task: LocalBoxFuture<'static, ()>) {
        wasm_bindgen_futures::spawn_local(task);
    }

    fn start_worker(&self, listen: Box<dyn Fn(Notice)>) -> Option<Box<dyn Port>> {
        Some(Box::new(WorkerPort::new(spawn_worker().ok()?, listen)))
    }

    fn sample(&self, name: &str) -> LocalBoxFuture<'static, Result<Parcel, Problem>> {
        let failed =
            |_| Problem::new("The sample could not be loaded. Check the connection and try again.");
        let loaded = JsFuture::from(request_sample(&format!("{name}.csv")));
        Box::pin(async move { loaded.await.map(Parcel::new).map_err(failed) })
    }

    fn download(&self, file: &Parcel, name: &str) -> Result<bool, Problem> {
        // A sandboxed frame's downloads are dropped in silence.
        download(&opened(file), name)
            .map(|()| !is_framed())
            .ok_or_else(|| Problem::new("The browser refused the download."))
    }

    fn focus(&self, id: &str, scroll: Scroll) {
        if scroll == Scroll::ToTop {
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
        let id = id.to_owned();
        request_animation_frame(move || {
            if let Some(target) = element(&id)
                .or_else(|| element(if id.starts_with(SETTING) { ALERT } else { "screen" }))
                .map(first_control)
            {
                // What is inside a closed fold cannot take the focus.
                let folds = std::iter::successors(target.parent_element(), |element| {
                    element.parent_element()
                });
                folds
                    .filter(|it| it.tag_name() == "DETAILS")
                    .for_each(|it| drop(it.set_attribute("open", "")));
                target.focus().ok();
                let options = web_sys::ScrollIntoViewOptions::new();
                options.set_block(web_sys::ScrollLogicalPosition::Center);
                match scroll {
                    Scroll::IntoView => target.scroll_into_view(),
                    Scroll::Centre => {
                        target.scroll_into_view_with_scroll_into_view_options(&options)
                    }
                    Scroll::To(top) => window().scroll_to_with_x_and_y(0.0, top),
                    Scroll::ToTop | Scroll::Stay => {}
                }
            }
        });
    }

    fn size_of(&self, file: &Parcel) -> f64 {
        opened(file).dyn_ref::<Blob>().map_or(0.0, Blob::size)
    }

    fn confirm(&self, question: &str) -> bool {
        window().confirm_with_message(question).unwrap_or(true)
    }

    fn seconds(&self) -> f64 {
        js_sys::Date::now() / 1000.0
    }

    fn wait(&self, seconds: f64) -> LocalBoxFuture<'static, ()> {
        let (ring, rung) = oneshot::channel();
        set_timeout(move || ring.send(()).unwrap_or_default(), Duration::from_secs_f64(seconds));
        rung.map(drop).boxed_local()
    }
}

/// A group of settings passes the focus on to its first field, or to one that awaits an answer.
fn first_control(target: HtmlElement) -> HtmlElement {
    let find = |selector: &str| target.query_selector(selector).ok()??.dyn_into().ok();
    let is_group = target.id().starts_with(SETTING);
    is_group
        .then(|| find(".unanswered select").or_else(|| find("select, input:not([name=question])")))
        .flatten()
        .unwrap_or(target)
}

/// None inside the single file itself.
pub fn single_file_url() -> Option<String> {
    SINGLE_FILE_URL.with(JsValue::as_string)
}

pub fn file_of(text: &str) -> Parcel {
    let blob = Blob::new_with_str_sequence(&Array::of1(&text.into()));
    blob.map_or(Parcel::NONE, |blob| Parcel::new(JsValue::from(blob)))
}

/// Each file with its name.
pub fn files_in(list: &FileList) -> Vec<(Parcel, String)> {
    let files = (0..list.length()).filter_map(|index| list.get(index));
    files.map(|file| (Parcel::new(JsValue::from(&file)), file.name())).collect()
}

pub async fn text_of(file: &Parcel) -> Option<String> {
    JsFuture::from(opened(file).unchecked_ref::<Blob>().text()).await.ok()?.as_string()
}

pub fn download(file: &JsValue, name: &str) -> Option<()> {
    let options = BlobPropertyBag::new();
    options.set_type("application/octet-stream");
    let blob = Blob::new_with_blob_sequence_and_options(&Array::of1(file), &options).ok()?;
    let url = Url::create_object_url_with_blob(&blob).ok()?;
    let anchor: HtmlAnchorElement = document().create_element("a").ok()?.unchecked_into();
    anchor.set_href(&url);
    anchor.set_download(name);
    anchor.click();
    set_timeout(move || drop(Url::revoke_object_url(&url)), Duration::from_secs(60));
    Some(())
}

pub fn element(id: &str) -> Option<HtmlElement> {
    document().get_element_by_id(id)?.dyn_into().ok()
}

pub fn is_framed() -> bool {
    window().parent().ok().flatten().is_some_and(|parent| !js_sys::Object::is(&parent, &window()))
}

pub fn fragment_of(parts: &[(String, String)]) -> String {
    let encoded = parts.iter().map(|(key, value)| {
        format!("{}={}", js_sys::encode_uri_component(key), js_sys::encode_uri_component(value))
    });
    encoded.collect::<Vec<_>>().join("&")
}
