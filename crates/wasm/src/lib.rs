//! The browser's door to Sloshbox. It translates and draws, and leaves the rest to the `sloshbox` crate.
//! Each model and each set of jobs is built as a module of its own, and loaded when it is needed.

#[cfg(any(feature = "library", all(feature = "oni_full", not(feature = "oni"))))]
mod buildings;
#[cfg(feature = "page")]
mod canvas;
#[cfg(feature = "tanks")]
mod diagram;
#[cfg(feature = "events")]
mod events;
#[cfg(feature = "library")]
mod game;
#[cfg(feature = "page")]
mod page;
#[cfg(feature = "publish")]
mod publish;
#[cfg(feature = "tools")]
mod saves;
#[cfg(feature = "page")]
mod source;
#[cfg(feature = "page")]
mod timing;
#[cfg(feature = "tools")]
mod tools;
mod translate;
#[cfg(feature = "voxels")]
mod volume;

/// A panic is logged, and then surfaces as a `WebAssembly.RuntimeError` for the page to report.
#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

/// The models that this module has.
#[wasm_bindgen::prelude::wasm_bindgen(unchecked_return_type = "Manifest[]")]
pub fn manifests() -> translate::Outcome<wasm_bindgen::JsValue> {
    translate::to_js(&sloshbox::models::manifests())
}
