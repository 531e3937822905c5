//! What a start may hold besides its tiles, as files and links list it: droplets in the air, and
//! idle buildings.

use super::token::Token;
use crate::state::{Droplet, IdleBuilding, State};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sloshbox_kit::text::quote;
use sloshbox_kit::{Place, Result, Spot, refuse};
use std::sync::Arc;

pub const MOST_LISTED: usize = 250_000;

// Links hold these fields in this order, so the struct is frozen with their layout.
/// Liquid, or sand and the like, on its way down
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename = "Droplet")]
pub struct ListedDroplet {
    at: [i32; 2],
    /// A map token, such as "Water:10"
    of: String,
}

pub fn list_droplets(state: &State) -> Vec<ListedDroplet> {
    let listed = |&Droplet { tile, matter }| {
        let Spot { x, y } = state.grid.spot(tile);
        // "+natural" tells a solid from a liquid of the same name.
        let kind = if matter.element.is_solid() { "+natural" } else { "" };
        ListedDroplet { at: [x, y], of: format!("{}:{}{kind}", matter.element.id(), matter.kg) }
    };
    state.droplets.iter().map(listed).collect()
}

pub fn add(
    state: &mut State,
    droplets: Vec<ListedDroplet>,
    buildings: Vec<IdleBuilding>,
) -> Result<()> {
    if droplets.len().max(buildings.len()) > MOST_LISTED {
        refuse!(PastLimit: "a scene can hold at most {MOST_LISTED} droplets, and as many buildings");
    }
    let map = state.grid.area;
    let on_map = |[x, y]: [i32; 2]| {
        if !map.contains(Spot::new(x, y)) {
            refuse!("{x}, {y} is off the map of {} x {}", map.width, map.height);
        }
        Ok(Spot::new(x, y))
    };
    for (number, ListedDroplet { at, of }) in (1..).zip(droplets) {
        let place = format!("droplet {number}");
        let tile = state.grid.tile(on_map(at).at(&place)?);
        match Token::read(&of, &state.settings).at(&place)?.matter {
            Some(matter) if matter.element.is_liquid() || matter.element.falls() => {
                state.droplets.push(Droplet { tile, matter });
            }
            _ => refuse!("{place}: {} is no liquid, and no solid that falls", quote(&of)),
        }
    }
    if let Some(place) = buildings.iter().position(|building| !map.contains(building.spot())) {
        on_map(buildings[place].at).at(&format!("building {}", place + 1))?;
    }
    state.idle_buildings = Arc::new(buildings);
    Ok(())
}
