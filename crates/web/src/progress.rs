//! Telling the page how far long work has come.

use hanoi_core::Control;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(done: f64, unit: &str, outlook: Option<String>);

    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

pub fn reporting() -> Control {
    let began = now();
    Control::new().on_progress(move |progress| {
        let elapsed = std::time::Duration::from_millis((now() - began) as u64);
        report_progress(progress.done() as f64, progress.unit(), progress.outlook(elapsed));
    })
}
