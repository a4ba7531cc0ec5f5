//! A worker's way to the module of rarer readers, which the page sends it some time after the start.

use std::cell::Cell;

use wasm_bindgen::{JsValue, prelude::wasm_bindgen};

use crate::base::Problem;

#[wasm_bindgen]
extern "C" {
    /// In site/workers/start.js. Gives the answer, or says what became of the module.
    #[wasm_bindgen(js_name = evenhandExtras)]
    fn run_extras(errand: &[u8], input: &[u8]) -> JsValue;
}

thread_local! {
    static WAS_TOO_EARLY: Cell<bool> = const { Cell::new(false) };
}

pub fn carry(errand: &[u8], input: Vec<u8>) -> Result<Option<Vec<u8>>, Problem> {
    let answer = run_extras(errand, &input);
    drop(input);
    let Some(state) = answer.as_string() else {
        return Ok(Some(js_sys::Uint8Array::from(answer).to_vec()));
    };
    WAS_TOO_EARLY.set(state == "awaited");
    match state.as_str() {
        "crashed" => Ok(None),
        _ => Err(Problem::new(
            "The part of Evenhand that handles this format could not be loaded. Check the connection and reload.",
        )),
    }
}

/// True once after an errand that must be tried again when the module has come.
pub fn was_too_early() -> bool {
    WAS_TOO_EARLY.take()
}
