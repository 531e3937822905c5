//! The model's part of the JSON that the command line prints.

use crate::state::{Droplet, Matter, State};
use serde_json::json;
use sloshbox_kit::{Report, Spot, mass};

pub fn fields(state: &State) -> Vec<(&'static str, Report<'_>)> {
    let grid = &state.grid;
    let cell = move |tile| {
        let Matter { element, kg } = grid.matter(tile);
        json!({"element": element.id(), "kg": mass::as_printed(kg)})
    };
    let row = move |y| grid.row(y).map(cell).collect();
    let droplet = |&Droplet { tile, matter }| {
        let Spot { x, y } = grid.spot(tile);
        json!({"x": x, "y": y, "element": matter.element.id(), "kg": mass::as_printed(matter.kg)})
    };
    vec![
        ("cells", Report::list((0..grid.area.height).rev().map(row))),
        ("droplets", Report::list(state.droplets.iter().map(droplet))),
    ]
}
