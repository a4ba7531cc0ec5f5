//! A worker: a session, and the loop that brings it the page's messages.
//!
//! A message is `[bytes, parcel]`, and each is answered by one of the same shape, in order.

use std::{collections::VecDeque, fmt};

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, DedicatedWorkerGlobalScope, MessageEvent};

use super::{courier, received::Received};
use crate::{
    base::wire::pack,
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
    evenhand_extras::COURIER.get_or_init(|| courier::carry);
    let (mut session, mut waiting) = (Session::default(), VecDeque::new());
    let on_message = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        // The only other message brings the module that the first request in line may be waiting for.
        waiting.extend(event.data().dyn_into::<Array>());
        while waiting.pop_front_if(|message| answer(&mut session, message)).is_some() {}
    });
    scope().set_onmessage(Some(on_message.as_ref().unchecked_ref()));
    on_message.forget();
    post(&"ready".into());
}

/// False if it must be answered later.
fn answer(session: &mut Session, message: &Array) -> bool {
    let parcel = Some(message.get(1)).filter(|parcel| !parcel.is_undefined());
    let received = parcel.map(|parcel| Box::new(Received::new(parcel)) as Box<dyn Attachment>);
    let mut envelope = Envelope { received, enclosed: None };
    let answer = session.answer(&Uint8Array::new(&message.get(0)).to_vec(), &mut envelope);
    if courier::was_too_early() {
        return false;
    }
    match pack(&answer) {
        Ok(bytes) => {
            post(&Array::of2(&Uint8Array::from(&bytes[..]), &parcel_of(envelope.enclosed)))
        }
        Err(problem) => fail(problem.message),
    }
    true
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
