//! A worker: a session, and the loop that brings it the page's messages.
//!
//! A message is `[bytes, parcel]`, and each is answered by one of the same shape, in order.

use std::fmt;

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, DedicatedWorkerGlobalScope, FileReaderSync, MessageEvent};

use crate::{
    base::{Problem, limits, wire::pack},
    session::{Attachment, Enclosure, Envelope, Session},
};

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn post(message: &JsValue) {
    scope().post_message(message).ok();
}

fn fail(cause: impl fmt::Display) {
    post(&format!("failed: {cause}").into());
}

/// Starts answering the page.
pub fn main() {
    std::panic::set_hook(Box::new(|panic| fail(panic)));
    let mut session = Session::default();
    let on_message = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        let message = Array::from(&event.data());
        let parcel = Some(message.get(1)).filter(|parcel| !parcel.is_undefined());
        let received = parcel.map(|parcel| Box::new(parcel) as Box<dyn Attachment>);
        let mut envelope = Envelope { received, enclosed: None };
        let answer = session.answer(&Uint8Array::new(&message.get(0)).to_vec(), &mut envelope);
        match pack(&answer) {
            Ok(bytes) => {
                post(&Array::of2(&Uint8Array::from(&bytes[..]), &parcel_of(envelope.enclosed)))
            }
            Err(problem) => fail(problem.message),
        }
    });
    scope().set_onmessage(Some(on_message.as_ref().unchecked_ref()));
    on_message.forget();
    post(&"ready".into());
}

fn parcel_of(enclosure: Option<Enclosure>) -> JsValue {
    match enclosure {
        None => JsValue::UNDEFINED,
        Some(Enclosure::Packed(bytes)) => Uint8Array::from(&bytes[..]).into(),
        Some(Enclosure::File(bytes)) => {
            let parts = Array::of1(&Uint8Array::from(&bytes[..]));
            Blob::new_with_u8_array_sequence(&parts).unwrap_throw().into()
        }
    }
}

impl Attachment for JsValue {
    fn read(&self, what: &str, limit: u64) -> Result<Vec<u8>, Problem> {
        match self.dyn_ref::<Uint8Array>() {
            Some(bytes) => {
                limits::check_size(what, bytes.length().into(), limit).map(|()| bytes.to_vec())
            }
            None => bytes_of(self, what, limit),
        }
    }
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
