//! What the page needs of a world of cubes.

use crate::page::{Sloshbox, shown_in};
use crate::translate::{Outcome, from_js, to_js};
use js_sys::{Array, Float32Array};
use sloshbox_kit::volume::{Mesh, Volume};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Sloshbox {
    fn volume(&self, pane: usize) -> Option<&dyn Volume> {
        let (_, world) = shown_in(&self.session, pane);
        world.events()?.volume()
    }

    /// With it come the parts whose stamps are not as `known`: each one's number, and its solid,
    /// clear, glowing and marking faces.
    #[wasm_bindgen(unchecked_return_type = "[Survey, [number, Float32Array[]][]] | undefined")]
    pub fn survey(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Sight")] look: JsValue,
        known: &[u32],
        pane: usize,
    ) -> Outcome<JsValue> {
        let Some(volume) = self.volume(pane) else { return Ok(JsValue::UNDEFINED) };
        let survey = volume.survey(&from_js(look)?, known);
        let part = |Mesh { part, solid, clear, glowing, marks }: &Mesh| {
            let faces: Array = [solid, clear, glowing, marks]
                .map(|it| Float32Array::from(&it[..]))
                .iter()
                .collect();
            Array::of2(&(*part as u32).into(), &faces)
        };
        Ok(Array::of2(&to_js(&survey)?, &survey.meshes.iter().map(part).collect::<Array>()).into())
    }

    /// The height just over a column's ground, and whether something stands there.
    #[wasm_bindgen(unchecked_return_type = "[number, boolean] | undefined")]
    pub fn ground(&self, x: i32, z: i32, layer: Option<u32>) -> Outcome<JsValue> {
        to_js(&self.volume(0).and_then(|volume| volume.ground(x, z, layer)))
    }

    /// In x, y and z.
    pub fn size(&self) -> Vec<i32> {
        self.volume(0).map(|volume| volume.size().into()).unwrap_or_default()
    }
}
