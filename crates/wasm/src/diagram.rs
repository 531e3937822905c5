//! What the page needs of a diagram.

use crate::page::Sloshbox;
use crate::translate::{Outcome, from_js, to_js};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Sloshbox {
    /// Where a diagram's parts are drawn.
    #[wasm_bindgen(unchecked_return_type = "Part[]")]
    pub fn parts(&self) -> Outcome<JsValue> {
        to_js(&self.session.parts())
    }

    #[wasm_bindgen(unchecked_return_type = "Property[]")]
    pub fn properties(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Spot")] spot: JsValue,
        #[wasm_bindgen(unchecked_param_type = "When")] when: JsValue,
    ) -> Outcome<JsValue> {
        to_js(&self.session.properties(from_js(spot)?, from_js(when)?))
    }
}
