//! A worker. The page uses one to own the table, and a pool of others to run jobs.

mod session;
mod showing;

use std::borrow::Cow;

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, DedicatedWorkerGlobalScope, FileReaderSync, MessageEvent};

use super::protocol::{Answer, Reply, Request, envelope, pack, unpack};
use crate::{
    audit::jobs::Workspace,
    table::{Problem, limits},
};
use session::Session;

fn post(message: &JsValue) {
    js_sys::global().unchecked_into::<DedicatedWorkerGlobalScope>().post_message(message).ok();
}

/// Starts answering the page.
pub fn main() {
    std::panic::set_hook(Box::new(|panic| post(&format!("failed: {panic}").into())));
    let (mut session, mut workspace) = (Session::default(), None);
    let on_message = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        let message = Array::from(&event.data());
        let (parcel, mut reply_parcel) = (message.get(2), JsValue::UNDEFINED);
        let answer: Answer = unpack(&message.get(1)).and_then(|request| match request {
            Request::Learn => {
                workspace = None;
                workspace = Some(Workspace::new(Cow::Owned(unpack(&parcel)?)));
                Ok(Reply::Done)
            }
            Request::Compute => {
                let workspace = workspace
                    .as_mut()
                    .ok_or_else(|| Problem::new("A job came before its data."))?;
                reply_parcel = pack(&workspace.run(&unpack(&parcel)?));
                Ok(Reply::Done)
            }
            other => session.answer(other, parcel, &mut reply_parcel),
        });
        post(&envelope(&message.get(0), &answer, &reply_parcel));
    });
    js_sys::global()
        .unchecked_into::<DedicatedWorkerGlobalScope>()
        .set_onmessage(Some(on_message.as_ref().unchecked_ref()));
    on_message.forget();
    post(&"ready".into());
}

/// Reads in slices, so that the file is in memory once.
fn bytes_of(file: &JsValue, what: &str, limit: u64) -> Result<Vec<u8>, Problem> {
    const SLICE: usize = 1 << 20;
    let unreadable = |_| {
        Problem::new(format!(
            "The {what} could not be read. If it has changed or moved, choose it again."
        ))
    };
    let file: Blob = file.clone().dyn_into().map_err(unreadable)?;
    limits::check_size(what, file.size() as u64, limit)?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(file.size() as usize).map_err(|_| {
        Problem::new(format!("The {what} does not fit in the memory that this browser allows."))
    })?;
    bytes.resize(file.size() as usize, 0);
    let reader = FileReaderSync::new().map_err(unreadable)?;
    for (index, part) in bytes.chunks_mut(SLICE).enumerate() {
        let start = (index * SLICE) as f64;
        let slice =
            file.slice_with_f64_and_f64(start, start + part.len() as f64).map_err(unreadable)?;
        Uint8Array::new(&reader.read_as_array_buffer(&slice).map_err(unreadable)?.into())
            .copy_to(part);
    }
    Ok(bytes)
}

fn file_of(text: &str) -> JsValue {
    let parts = Array::of1(&Uint8Array::from(text.as_bytes()));
    Blob::new_with_u8_array_sequence(&parts).map_or(JsValue::UNDEFINED, JsValue::from)
}
