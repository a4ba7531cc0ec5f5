//! The two kinds of worker. A data worker owns a table, and shares the page's program, which is
//! compiled to be small. Compute workers run jobs, in a program that is compiled to be fast.

#[cfg(feature = "worker")]
pub mod compute;
#[cfg(feature = "page")]
mod files;
#[cfg(feature = "page")]
pub(super) mod session;
#[cfg(feature = "page")]
mod showing;

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn post(message: &JsValue) {
    scope().post_message(message).ok();
}

/// Starts answering the page. `answer` turns a message's bytes and parcel into the reply's.
fn serve(mut answer: impl FnMut(JsValue, JsValue) -> (JsValue, JsValue) + 'static) {
    std::panic::set_hook(Box::new(|panic| post(&format!("failed: {panic}").into())));
    let on_message = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        let message = Array::from(&event.data());
        let (bytes, parcel) = answer(message.get(1), message.get(2));
        post(&Array::of3(&message.get(0), &bytes, &parcel));
    });
    scope().set_onmessage(Some(on_message.as_ref().unchecked_ref()));
    on_message.forget();
    post(&"ready".into());
}
