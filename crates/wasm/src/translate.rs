//! Values, errors and time across the boundary.
#![cfg_attr(not(feature = "page"), allow(dead_code))]

use serde::Serialize;
use serde::de::DeserializeOwned;
use sloshbox_kit::Problem;
use wasm_bindgen::prelude::*;

pub type Outcome<T> = Result<T, Thrown>;

/// What JavaScript catches. A refusal is an `Error` whose `cause` is its `ProblemKind`.
pub struct Thrown(JsValue);

impl From<Problem> for Thrown {
    fn from(problem: Problem) -> Self {
        let error = js_sys::Error::new(&problem.to_string());
        if let Ok(kind) = serde_wasm_bindgen::to_value(problem.kind()) {
            error.set_cause(&kind);
        }
        Self(error.into())
    }
}

impl From<JsValue> for Thrown {
    fn from(value: JsValue) -> Self {
        Self(value)
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        thrown.0
    }
}

pub fn to_js(value: &impl Serialize) -> Outcome<JsValue> {
    serde_wasm_bindgen::to_value(value).map_err(|error| Thrown(error.into()))
}

pub fn from_js<T: DeserializeOwned>(value: JsValue) -> Outcome<T> {
    serde_wasm_bindgen::from_value(value).map_err(|error| Thrown(error.into()))
}

thread_local! {
    /// Found by name, since a window, a worker and Node each keep it somewhere else.
    static CLOCK: web_sys::Performance =
        js_sys::Reflect::get(&js_sys::global(), &"performance".into()).unwrap_throw().unchecked_into();
}

/// In milliseconds.
pub fn now() -> f64 {
    CLOCK.with(web_sys::Performance::now)
}

/// A test that holds for the next so many milliseconds.
pub fn deadline(milliseconds: f64) -> impl FnMut() -> bool {
    let end = now() + milliseconds;
    move || end == f64::INFINITY || now() < end
}

#[cfg(any(feature = "tools", feature = "publish"))]
#[wasm_bindgen]
extern "C" {
    /// A worker's own `postMessage`. Elsewhere there is none, and the error is dropped.
    #[wasm_bindgen(js_name = postMessage, catch)]
    fn post_share(share: f32) -> Result<(), JsValue>;
}

/// Tells the page what share of a job is done, at most twenty times a second.
#[cfg(any(feature = "tools", feature = "publish"))]
pub fn report_progress(share: f32) {
    thread_local!(static LAST: std::cell::Cell<f64> = const { std::cell::Cell::new(0.0) });
    if now() - LAST.get() > 50.0 {
        LAST.set(now());
        post_share(share).ok();
    }
}
