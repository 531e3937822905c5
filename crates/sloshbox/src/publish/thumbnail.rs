//! A small picture of a scene under way, for the gallery.

use super::not_written;
use super::pictured;
use super::raster::Painter;
use crate::Scenario;
use sloshbox_kit::frame::{Frame, View};
use sloshbox_kit::{Precision, Result};

/// In CSS pixels.
const SIZE: [f32; 2] = [360.0, 190.0];
const MARGIN: f32 = 10.0;
/// In tiles times ticks: about a third of a second.
const MOST_WORK: u64 = 20_000_000;

/// As a GIF, which is a fraction of a PNG's size for these pictures.
pub fn thumbnail(scenario: &Scenario, dark: bool) -> Result<Vec<u8>> {
    let seconds = |count: u32| count * scenario.model.ticks_per_second;
    let tick = match scenario.model.id {
        _ if scenario.tick > 0 => scenario.tick,
        _ if pictured(scenario).height == 1 => 1,
        "oni" | "voxels" => seconds(7),
        "particles" => seconds(2),
        _ => seconds(1),
    };
    at_tick(scenario, tick, dark)
}

/// The scene as its user left it or, if that tick is far off, on the way there.
#[doc(hidden)]
pub fn draft_thumbnail(scenario: &Scenario, dark: bool) -> Result<Vec<u8>> {
    let affordable = MOST_WORK / scenario.work_a_tick().max(1);
    at_tick(scenario, scenario.tick.min(affordable as u32), dark)
}

fn at_tick(scenario: &Scenario, tick: u32, dark: bool) -> Result<Vec<u8>> {
    let map = pictured(scenario);
    let mut world = scenario.start().snapshot();
    scenario.advance_to(&mut *world, tick);

    let [width, height] = SIZE;
    let tile = ((width - 2.0 * MARGIN) / map.width as f32)
        .min((height - 2.0 * MARGIN) / map.height as f32)
        .min(90.0);
    let tall = if map.height == 1 { 90.0 } else { tile };
    let view = View {
        width,
        height,
        density: 1.25,
        tile,
        tall,
        left: (width - tile * map.width as f32) / 2.0 - tile * map.x as f32,
        bottom: (height + tall * map.height as f32) / 2.0 + tall * map.y as f32,
        dark,
        overlay: scenario
            .start()
            .controls()
            .heat
            .filter(|it| it.is_in_front)
            .map_or(scenario.viewpoint.overlay.as_str(), |it| it.overlay)
            .into(),
        precision: Precision::Game,
        selection: None,
        event: None,
        layer: None,
    };
    let mut frame = Frame::default();
    let shown = world.panes().last().map_or(&*world, |pane| &*pane.world);
    super::cubes::draw(shown, &view, &mut frame);
    let mut picture = Painter::new()?.replay(&view, &frame);
    let [width, height] = [picture.width(), picture.height()].map(|side| side as u16);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[]).map_err(not_written)?;
    encoder
        .write_frame(&gif::Frame::from_rgba_speed(width, height, picture.data_mut(), 5))
        .map_err(not_written)?;
    encoder.into_inner().map_err(not_written)
}
