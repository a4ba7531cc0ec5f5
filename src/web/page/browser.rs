//! Small doors to the browser, and to the script that started the app.

use js_sys::{Array, Promise};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, HtmlAnchorElement, HtmlElement, Url, Worker};

use crate::base::Problem;

#[wasm_bindgen(js_namespace = evenhandHost)]
extern "C" {
    #[wasm_bindgen(js_name = sample)]
    fn request_sample(name: &str) -> Promise;
    #[wasm_bindgen(js_name = spawnWorker, catch)]
    pub fn spawn_worker(kind: &str) -> Result<Worker, JsValue>;
    #[wasm_bindgen(thread_local_v2, js_name = singleFileUrl)]
    static SINGLE_FILE_URL: JsValue;
}

/// None inside the single file itself.
pub fn single_file_url() -> Option<String> {
    SINGLE_FILE_URL.with(JsValue::as_string)
}

pub async fn sample(name: &str) -> Result<JsValue, Problem> {
    let loaded = JsFuture::from(request_sample(&format!("{name}.csv"))).await;
    loaded.map_err(|_| {
        Problem::new("The sample could not be loaded. Check the connection and try again.")
    })
}

pub async fn pause(milliseconds: i32) {
    let timer = Promise::new(&mut |resolve, _| {
        drop(window().set_timeout_with_callback_and_timeout_and_arguments_0(&resolve, milliseconds))
    });
    JsFuture::from(timer).await.ok();
}

pub fn seconds() -> f64 {
    js_sys::Date::now() / 1000.0
}

/// "40 seconds", "3 minutes"
pub fn duration(seconds: f64) -> String {
    let (count, unit) =
        if seconds < 90.0 { (seconds.max(1.0), "second") } else { (seconds / 60.0, "minute") };
    crate::base::text::counted(count.round() as usize, unit)
}

pub fn file_of(text: &str) -> JsValue {
    Blob::new_with_str_sequence(&Array::of1(&text.into())).map_or(JsValue::UNDEFINED, JsValue::from)
}

pub async fn text_of(file: &JsValue) -> String {
    JsFuture::from(file.unchecked_ref::<Blob>().text())
        .await
        .ok()
        .and_then(|text| text.as_string())
        .unwrap_or_default()
}

pub fn download(file: &JsValue, name: &str) -> Option<()> {
    let options = BlobPropertyBag::new();
    options.set_type("application/octet-stream");
    let url = Url::create_object_url_with_blob(
        &Blob::new_with_blob_sequence_and_options(&Array::of1(file), &options).ok()?,
    )
    .ok()?;
    let anchor: HtmlAnchorElement = document().create_element("a").ok()?.unchecked_into();
    anchor.set_href(&url);
    anchor.set_download(name);
    anchor.click();
    set_timeout(move || drop(Url::revoke_object_url(&url)), std::time::Duration::from_secs(60));
    Some(())
}

pub fn element(id: &str) -> Option<HtmlElement> {
    document().get_element_by_id(id)?.dyn_into().ok()
}

/// Moves the focus, once the page has caught up with the last change.
pub fn focus(id: impl Into<String>, scroll: bool) {
    let id = id.into();
    request_animation_frame(move || {
        if let Some(target) = element(&id) {
            target.focus().ok();
            if scroll {
                target.scroll_into_view();
            }
        }
    });
}
