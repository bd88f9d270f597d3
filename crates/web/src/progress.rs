//! Telling the page how far long work has come.

use hanoi_core::Control;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(done: f64, unit: &str);
}

pub fn reporting() -> Control {
    Control::new().on_progress(|progress| report_progress(progress.done() as f64, progress.unit()))
}
