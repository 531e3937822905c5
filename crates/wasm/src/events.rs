//! What the page needs of a model whose tick is a list of events.

use crate::page::{Sloshbox, shown_in};
use crate::translate::{Outcome, from_js, to_js};
use sloshbox_kit::events::Events;
use sloshbox_kit::{Area, Quantity, Subject};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Sloshbox {
    fn events(&self) -> Option<&dyn Events> {
        self.session.timeline().world().events()
    }

    /// So many rows of the coming tick's events, and the number of them all.
    #[wasm_bindgen(unchecked_return_type = "[Table, number] | undefined")]
    pub fn log(
        &self,
        first: usize,
        rows: usize,
        #[wasm_bindgen(unchecked_param_type = "Precision")] precision: JsValue,
    ) -> Outcome<JsValue> {
        let precision = from_js(precision)?;
        to_js(&self.events().map(|it| it.log(first..first.saturating_add(rows), precision)))
    }

    /// For each gauge: its label, what it means, and its reading if it has one in this scene.
    #[wasm_bindgen(unchecked_return_type = "[string, string, number | undefined][]")]
    pub fn gauges(&self, pane: usize) -> Outcome<JsValue> {
        let (_, world) = shown_in(&self.session, pane);
        let quantities = world.quantities();
        let gauge = |it: Quantity| (it.label, it.about, quantities.read(Subject::Scene, &it.id));
        to_js(&quantities.measurable(Subject::Scene).into_iter().map(gauge).collect::<Vec<_>>())
    }

    /// What a pointer on this tile selects.
    #[wasm_bindgen(unchecked_return_type = "Spot | undefined")]
    pub fn pick(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Spot")] tile: JsValue,
        layer: Option<u32>,
    ) -> Outcome<JsValue> {
        let tile = from_js(tile)?;
        let quantities = self.session.timeline().world().quantities();
        let picked = self.events().and_then(|events| events.pick(tile, layer));
        to_js(&picked.and_then(|subject| quantities.address_of(subject)).map(Area::corner))
    }

    /// The present state beside what theory predicts, if it predicts anything.
    #[wasm_bindgen(unchecked_return_type = "Experiment | undefined")]
    pub fn experiment(&self) -> Outcome<JsValue> {
        to_js(&self.session.timeline().world().analysis().experiment())
    }
}
