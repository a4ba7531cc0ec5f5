//! The browser's files as bytes, and text as files.

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, FileReaderSync};

use crate::base::{Problem, limits};

/// Reads in slices, so that the file is in memory once.
pub fn bytes_of(file: &JsValue, what: &str, limit: u64) -> Result<Vec<u8>, Problem> {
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

pub fn file_of(text: &str) -> JsValue {
    let parts = Array::of1(&Uint8Array::from(text.as_bytes()));
    Blob::new_with_u8_array_sequence(&parts).map_or(JsValue::UNDEFINED, JsValue::from)
}
