//! A player's saves. They stay in the module, so that the page can ask more of them.

use crate::tools::token_and_notices;
use crate::translate::{Outcome, from_js, report_progress, to_js};
use sloshbox::saves::{self, Part};
use sloshbox_kit::Place;
use std::io::{Error, Read};
use wasm_bindgen::prelude::*;

/// A file that JavaScript hands over in pieces, so that it is never in memory whole.
struct Pieces<'a> {
    next: &'a js_sys::Function,
}

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let piece = self.next.call1(&JsValue::NULL, &buffer.len().into());
        let piece = piece.and_then(JsValue::dyn_into::<js_sys::Uint8Array>);
        let piece = piece.map_err(|_| Error::other("the browser refused"))?;
        let room =
            buffer.get_mut(..piece.length() as usize).ok_or(Error::other("a piece is too long"))?;
        piece.copy_to(room);
        Ok(room.len())
    }
}

fn whole(asteroid: i32) -> Part<'static> {
    Part { asteroid: Some(asteroid), area: None }
}

#[wasm_bindgen]
pub struct Colony(saves::Colony);

#[wasm_bindgen]
impl Colony {
    /// `next` gives the file's next bytes, at most as many as it is told, and none at the end.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "(most: number) => Uint8Array")]
        next: &js_sys::Function,
    ) -> Outcome<Self> {
        Ok(Self(saves::Colony::read(&mut Pieces { next })?))
    }

    #[wasm_bindgen(unchecked_return_type = "ColonySummary")]
    pub fn summary(&self) -> Outcome<JsValue> {
        to_js(&self.0.summary())
    }

    /// RGBA, a pixel to a tile, in rows from the top.
    pub fn picture(&self, asteroid: i32, is_dark: bool) -> Outcome<Vec<u8>> {
        Ok(self.0.picture(whole(asteroid), is_dark)?.rgba)
    }

    /// The asteroid's token, and what was left out or does not act.
    #[wasm_bindgen(unchecked_return_type = "[string, string[]]")]
    pub fn open(&self, asteroid: i32) -> Outcome<JsValue> {
        token_and_notices(&saves::open(&self.0, whole(asteroid))?)
    }
}

#[wasm_bindgen]
pub struct Replay(saves::Replay);

#[wasm_bindgen]
impl Replay {
    /// `ticks` is as it was typed. If it is blank, they are found.
    #[wasm_bindgen(constructor)]
    pub fn new(earlier: &Colony, later: &Colony, asteroid: i32, ticks: &str) -> Outcome<Self> {
        let ticks = Some(ticks).filter(|text| !text.trim().is_empty());
        let ticks = ticks.map(saves::read_ticks).transpose().at("Ticks")?;
        Ok(Self(saves::Replay::run(
            [&earlier.0, &later.0],
            whole(asteroid),
            ticks,
            &report_progress,
        )?))
    }

    #[wasm_bindgen(unchecked_return_type = "ReplayReport")]
    pub fn report(&self) -> Outcome<JsValue> {
        to_js(&self.0.report())
    }

    /// Of the run, opening at its last tick.
    pub fn token(&self) -> Outcome<String> {
        Ok(saves::replayed(&self.0)?.to_token())
    }

    #[wasm_bindgen(unchecked_return_type = "TileStory | undefined")]
    pub fn tile(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Spot")] spot: JsValue,
    ) -> Outcome<JsValue> {
        to_js(&self.0.tile(from_js(spot)?))
    }
}
