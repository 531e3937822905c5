//! What the page needs from its first moment: step, paint, query and draw.

use crate::canvas::Canvas;
use crate::source;
use crate::translate::{Outcome, deadline, from_js, to_js};
use sloshbox::session::{Command, Session};
use sloshbox_kit::frame::{Frame, View};
use sloshbox_kit::{Place, World, map, number, time};
use wasm_bindgen::prelude::*;

/// A scenario being worked on. Refused input throws an `Error` and changes nothing.
#[wasm_bindgen]
pub struct Sloshbox {
    pub(crate) session: Session,
    /// One for each pane, made on its first `draw`, so that all else also works without a canvas.
    canvases: Vec<(Frame, Canvas)>,
    /// The same for the small picture of the whole map.
    overview: Option<(Frame, Canvas)>,
}

#[wasm_bindgen]
impl Sloshbox {
    /// `source` is the bytes of a scenario file, a link, a token or `scene:NAME`.
    #[wasm_bindgen(constructor)]
    pub fn new(source: &[u8]) -> Outcome<Self> {
        Ok(Self {
            session: Session::new(source::read(source)?),
            canvases: Vec::new(),
            overview: None,
        })
    }

    /// Caps the states that every scene of this module keeps for rewinding.
    #[wasm_bindgen(js_name = limitMemory)]
    pub fn limit_memory(megabytes: u16) {
        sloshbox::Timeline::limit_memory(usize::from(megabytes) << 20);
    }

    pub fn open(&mut self, source: &[u8], joins_last: bool) -> Outcome<()> {
        self.session.open(source::read(source)?, joins_last);
        Ok(())
    }

    /// Heads so many ticks on or back, and works on that for at most `milliseconds`.
    pub fn step(&mut self, ticks: i32, milliseconds: f64) {
        if ticks != 0 {
            self.session.step(ticks);
        }
        self.session.work(&mut deadline(milliseconds));
    }

    pub fn paint(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Edit")] edit: JsValue,
        #[wasm_bindgen(unchecked_param_type = "When")] when: JsValue,
        joins_last: bool,
    ) -> Outcome<()> {
        Ok(self.session.paint(&from_js(edit)?, from_js(when)?, joins_last)?)
    }

    #[wasm_bindgen(js_name = typeInto)]
    pub fn type_into(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Spot")] spot: JsValue,
        text: &str,
        #[wasm_bindgen(unchecked_param_type = "When")] when: JsValue,
    ) -> Outcome<()> {
        Ok(self.session.type_into(from_js(spot)?, text, from_js(when)?)?)
    }

    /// Moves what is selected, and the selection with it, as far as the map allows.
    #[wasm_bindgen(js_name = moveSelection)]
    pub fn move_selection(
        &mut self,
        dx: i32,
        dy: i32,
        #[wasm_bindgen(unchecked_param_type = "When")] when: JsValue,
    ) -> Outcome<()> {
        Ok(self.session.move_selection(dx, dy, from_js(when)?)?)
    }

    pub fn command(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Command")] command: JsValue,
    ) -> Outcome<()> {
        Ok(self.session.command(from_js(command)?)?)
    }

    /// Heads for a tick as it was typed.
    #[wasm_bindgen(js_name = seekTyped)]
    pub fn seek_typed(&mut self, text: &str) -> Outcome<()> {
        let scenario = self.session.scenario();
        // Only ONI has cycles, and a row does not last for them.
        let tick = match scenario.model().id == "oni" && !cfg!(feature = "oni") {
            true => time::read_ticks(text, scenario.model().ticks_per_second, scenario.last_tick()),
            false => number::whole(text, "tick", scenario.last_tick()),
        };
        let tick = tick.at("Tick")?;
        Ok(self.session.command(Command::Seek(tick))?)
    }

    /// Whether the tick being headed for has been reached.
    #[wasm_bindgen(js_name = hasArrived)]
    pub fn has_arrived(&self) -> bool {
        self.session.has_arrived()
    }

    /// How often the scenario has changed.
    pub fn changes(&self) -> u32 {
        self.session.changes()
    }

    /// The title, the model's id and the tick being headed for.
    #[wasm_bindgen(unchecked_return_type = "[string, string, number]")]
    pub fn heading(&self) -> Outcome<JsValue> {
        let scenario = self.session.scenario();
        to_js(&(scenario.title(), scenario.model().id, scenario.tick()))
    }

    #[wasm_bindgen(unchecked_return_type = "Area | undefined")]
    pub fn selection(&self) -> Outcome<JsValue> {
        to_js(&self.session.scenario().selection())
    }

    /// The state of things at the tick that has been reached.
    #[wasm_bindgen(unchecked_return_type = "Status")]
    pub fn query(&mut self) -> Outcome<JsValue> {
        to_js(&self.session.status())
    }

    #[wasm_bindgen(unchecked_return_type = "Details")]
    pub fn details(&self) -> Outcome<JsValue> {
        to_js(&self.session.details())
    }

    #[wasm_bindgen(unchecked_return_type = "TileReport | undefined")]
    pub fn tile(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Spot")] spot: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Precision")] precision: JsValue,
    ) -> Outcome<JsValue> {
        to_js(&self.session.tile(from_js(spot)?, from_js(precision)?))
    }

    /// Each thing in a tile: its name, and a few words on it.
    #[wasm_bindgen(unchecked_return_type = "[string, string][]")]
    pub fn readout(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Spot")] spot: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Precision")] precision: JsValue,
    ) -> Outcome<JsValue> {
        to_js(&self.session.readout(from_js(spot)?, from_js(precision)?))
    }

    pub fn mass(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Spot")] spot: JsValue,
        #[wasm_bindgen(unchecked_param_type = "When")] when: JsValue,
    ) -> Outcome<String> {
        Ok(self.session.mass(from_js(spot)?, from_js(when)?))
    }

    pub fn temperature(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Spot")] spot: JsValue,
        #[wasm_bindgen(unchecked_param_type = "When")] when: JsValue,
    ) -> Outcome<String> {
        Ok(self.session.temperature(from_js(spot)?, from_js(when)?))
    }

    /// Undefined if `milliseconds` were not enough: ask again to go on.
    #[wasm_bindgen(unchecked_return_type = "Sheet | undefined")]
    pub fn sheet(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "SheetQuery")] query: JsValue,
        milliseconds: f64,
    ) -> Outcome<JsValue> {
        to_js(&self.session.sheet(&from_js(query)?, &mut deadline(milliseconds))?)
    }

    /// The selection's mass of each substance.
    #[wasm_bindgen(unchecked_return_type = "[string, number][]")]
    pub fn totals(&self) -> Outcome<JsValue> {
        to_js(&self.session.totals())
    }

    /// An area as rows of map tokens, a line each, as it is at the start or now.
    pub fn copy(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Area")] area: JsValue,
        #[wasm_bindgen(unchecked_param_type = "When")] when: JsValue,
    ) -> Outcome<String> {
        Ok(self.session.copy(from_js(area)?, from_js(when)?))
    }

    /// The tiles that pasting these rows at 0, 0 would cover.
    #[wasm_bindgen(js_name = pasteArea, unchecked_return_type = "Area")]
    pub fn paste_area(&self, rows: Vec<String>) -> Outcome<JsValue> {
        to_js(&map::Rows::new(rows)?.area)
    }

    /// `pane` is a place in a comparison's panes, and otherwise 0.
    pub fn draw(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "View")] view: JsValue,
        pane: usize,
    ) -> Outcome<web_sys::ImageBitmap> {
        let view: View = from_js(view)?;
        let (pane, world) = shown_in(&self.session, pane);
        while self.canvases.len() <= pane {
            self.canvases.push((Frame::default(), Canvas::new()?));
        }
        let (frame, canvas) = &mut self.canvases[pane];
        world.draw(&view, frame);
        Ok(canvas.replay(&view, frame)?)
    }

    /// As `draw`, but it leaves the stage's own picture as it is.
    #[wasm_bindgen(js_name = drawOverview)]
    pub fn draw_overview(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "View")] view: JsValue,
    ) -> Outcome<web_sys::ImageBitmap> {
        let view: View = from_js(view)?;
        let (frame, canvas) = match &mut self.overview {
            Some(kept) => kept,
            none => none.insert((Frame::default(), Canvas::new()?)),
        };
        shown_in(&self.session, 0).1.draw(&view, frame);
        Ok(canvas.replay(&view, frame)?)
    }

    /// How to read a pane's last picture.
    #[wasm_bindgen(js_name = pictureKey)]
    pub fn picture_key(&self, pane: usize) -> String {
        self.canvases.get(pane).map(|(frame, _)| frame.key.clone()).unwrap_or_default()
    }

    /// The scale of colours in the last picture: each stop's red, green, blue and opacity, and its label.
    #[wasm_bindgen(js_name = pictureScale, unchecked_return_type = "[number[], string][]")]
    pub fn picture_scale(&self) -> Outcome<JsValue> {
        let stops = self.canvases.first().map_or(&[][..], |(frame, _)| &frame.scale);
        to_js(&stops.iter().map(|(colour, label)| (&colour.0[..], label)).collect::<Vec<_>>())
    }

    pub fn token(&self) -> String {
        self.session.scenario().to_token()
    }

    pub fn hash(&self) -> String {
        format!("{:016x}", self.session.timeline().world().hash())
    }
}

/// A pane's place and state. Where there is no such pane, the whole scene stands in place 0.
pub(crate) fn shown_in(session: &Session, pane: usize) -> (usize, &dyn World) {
    let world = session.timeline().world();
    world.panes().get(pane).map_or((0, world), |found| (pane, &*found.world))
}

#[cfg(feature = "library")]
#[wasm_bindgen]
impl Sloshbox {
    /// The JSON that `sloshbox run` prints.
    pub fn state(&self) -> String {
        sloshbox::export::state_json(self.session.timeline().world())
    }
}
