//! The page's end of the line to one web worker.

use std::cell::Cell;

use futures::{
    StreamExt,
    channel::{mpsc, oneshot},
};
use js_sys::{Array, Uint8Array};
use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, MessageEvent, Worker};

use super::transport::host::{Notice, Parcel, Port};
use crate::base::limits;

pub struct WorkerPort {
    worker: Worker,
    /// Messages wait here, in order, until the worker says that it is ready.
    outbox: mpsc::UnboundedSender<(Vec<u8>, JsValue)>,
    _handler: Closure<dyn Fn(MessageEvent)>,
}

impl WorkerPort {
    pub fn new(worker: Worker, listen: Box<dyn Fn(Notice)>) -> Self {
        let ((outbox, mut waiting), (announce, ready)) = (mpsc::unbounded(), oneshot::channel());
        let (target, announce) = (worker.clone(), Cell::new(Some(announce)));
        spawn_local(async move {
            let Ok(()) = ready.await else { return };
            while let Some((request, parcel)) = waiting.next().await {
                deliver(&target, request, parcel).await;
            }
        });
        // An error event has no data, and so counts as a failure.
        let handler = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
            let data = event.data();
            if let Some(message) = data.dyn_ref::<Array>() {
                listen(Notice::Answer(
                    Uint8Array::new(&message.get(0)).to_vec(),
                    Parcel::new(message.get(1)),
                ));
            } else if data == "ready" {
                announce.take().and_then(|it| it.send(()).ok());
            } else {
                listen(Notice::Failed(cause_of_failure(&data.as_string().unwrap_or_default())));
            }
        });
        worker.set_onmessage(Some(handler.as_ref().unchecked_ref()));
        worker.set_onerror(Some(handler.as_ref().unchecked_ref()));
        Self { worker, outbox, _handler: handler }
    }
}

async fn deliver(worker: &Worker, request: Vec<u8>, parcel: JsValue) {
    let (parcel, transferred) = match read_for_worker(&parcel).await {
        Some(buffer) => (Uint8Array::new(&buffer).into(), Array::of1(&buffer)),
        None => (parcel, Array::new()),
    };
    let message = Array::of2(&Uint8Array::from(&request[..]), &parcel);
    worker.post_message_with_transfer(&message, &transferred).ok();
}

/// WebKit lets no worker read a file where the page has no origin, as on `file://`, so there the
/// page reads it. One that is too large or unreadable goes as it is, for the worker to refuse.
async fn read_for_worker(parcel: &JsValue) -> Option<JsValue> {
    let file = parcel.dyn_ref::<Blob>()?;
    if window().origin() != "null" || file.size() as u64 > limits::FILE_BYTES {
        return None;
    }
    JsFuture::from(file.array_buffer()).await.ok()
}

/// Running out of memory skips the panic hook, and shows only as a trap.
fn cause_of_failure(message: &str) -> String {
    let is_trap = message.contains("unreachable") || message.is_empty();
    if is_trap { "it may have run out of memory" } else { message.trim_start_matches("failed: ") }
        .into()
}

impl Port for WorkerPort {
    fn post(&self, request: Vec<u8>, parcel: &Parcel) {
        self.outbox.unbounded_send((request, opened(parcel))).ok();
    }
}

impl Drop for WorkerPort {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}

pub fn opened(parcel: &Parcel) -> JsValue {
    parcel.contents::<JsValue>().cloned().unwrap_or_default()
}
