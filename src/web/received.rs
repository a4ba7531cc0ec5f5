//! A file or a message that a worker was sent.

use std::{cell::OnceCell, rc::Rc};

use js_sys::Uint8Array;
use wasm_bindgen::{
    JsValue,
    prelude::{wasm_bindgen, *},
};
use web_sys::{Blob, FileReaderSync};

use crate::{
    base::{Problem, limits},
    session::Attachment,
};

#[wasm_bindgen]
extern "C" {
    /// In site/workers/start.js. It may never call back.
    #[wasm_bindgen(js_name = evenhandHash)]
    fn hash_beside(bytes: &[u8], on_hashed: JsValue);
}

/// The browser hashes a copy, for which a larger file may leave no room.
const MOST_HASHED_BESIDE: usize = 256 << 20;

pub struct Received {
    parcel: JsValue,
    sha256: Rc<OnceCell<String>>,
}

impl Received {
    pub fn new(parcel: JsValue) -> Self {
        Self { parcel, sha256: Rc::default() }
    }
}

impl Attachment for Received {
    fn read(&self, what: &str, limit: u64) -> Result<Vec<u8>, Problem> {
        match self.parcel.dyn_ref::<Uint8Array>() {
            Some(bytes) => {
                limits::check_size(what, bytes.length().into(), limit).map(|()| bytes.to_vec())
            }
            None => bytes_of(&self.parcel, what, limit),
        }
    }

    fn begin_hashing(&self, bytes: &[u8]) {
        if self.sha256.get().is_none() && bytes.len() <= MOST_HASHED_BESIDE {
            let known = self.sha256.clone();
            hash_beside(
                bytes,
                Closure::once_into_js(move |digits: String| drop(known.set(digits))),
            );
        }
    }

    fn sha256(&self) -> Option<String> {
        self.sha256.get().cloned()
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
    let reader = FileReaderSync::new().map_err(unreadable)?;
    for start in (0..file.size() as usize).step_by(SLICE) {
        let slice = file
            .slice_with_f64_and_f64(start as f64, (start + SLICE) as f64)
            .map_err(unreadable)?;
        let buffer = reader.read_as_array_buffer(&slice).map_err(unreadable)?;
        bytes.append(&mut Uint8Array::new(&buffer).to_vec());
    }
    Ok(bytes)
}
