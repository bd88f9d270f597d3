//! `hanoi-core` for the page. Values cross as JSON, in the shapes that `shapes` defines.
#![allow(missing_docs)] // Not a public interface: each method is the core's of the same name.

mod check;
mod game;
mod lesson;
mod progress;
mod puzzle;
mod refusal;
mod shapes;
mod solution;
mod solutions;

#[wasm_bindgen::prelude::wasm_bindgen]
pub fn version() -> String {
    env!("CARGO_PKG_VERSION").into()
}
