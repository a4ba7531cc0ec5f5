//! The module that a worker starts for one errand, and then lets go of with all its memory.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub fn run(errand: &[u8], input: Vec<u8>) -> Vec<u8> {
    evenhand_extras::answer(errand, input)
}

fn main() {}
