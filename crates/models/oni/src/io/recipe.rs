//! Maps too large to list. Links name a recipe, so what it makes must never change.

use crate::state::{Backdrop, Fixture, Matter, Settings, State};
use sloshbox_elements::Element;
use sloshbox_kit::chance::mix;
use sloshbox_kit::text::quote;
use sloshbox_kit::{Area, Result, Spot, refuse};

pub const ASTEROID: &str = "asteroid";

/// From the bottom: each biome's rock, liquid, and two gases.
const BIOMES: [[&str; 4]; 6] = [
    ["Obsidian", "Magma", "Vacuum", "Vacuum"],
    ["IgneousRock", "CrudeOil", "CarbonDioxide", "Methane"],
    ["Clay", "DirtyWater", "ContaminatedOxygen", "CarbonDioxide"],
    ["SandStone", "Water", "Oxygen", "Oxygen"],
    ["SedimentaryRock", "SaltWater", "ChlorineGas", "Hydrogen"],
    ["Granite", "Brine", "Oxygen", "CarbonDioxide"],
];
/// In tiles.
const BIOME_HEIGHT: i32 = 56;

pub fn make(name: &str, settings: Settings) -> Result<State> {
    if name != ASTEROID {
        refuse!("unknown recipe {}; the only one is \"{ASTEROID}\"", quote(name));
    }
    let mut state = State::empty(Area::new(0, 0, 256, 384), settings);
    let mut biomes = [[Element::VACUUM; 4]; BIOMES.len()];
    for (element, name) in biomes.as_flattened_mut().iter_mut().zip(BIOMES.as_flattened()) {
        *element = Element::named(name)?;
    }
    for spot in state.grid.area.spots() {
        let tile = state.grid.tile(spot);
        let height = spot.y + (noise(spot, 32, 1) - 128) / 6;
        let Some(&[rock, liquid, gas, other_gas]) =
            biomes.get((height.max(0) / BIOME_HEIGHT) as usize)
        else {
            state.grid.set_backdrop(tile, Backdrop::SPACE);
            continue;
        };
        let is_near_a_border = !(3..BIOME_HEIGHT - 3).contains(&(height % BIOME_HEIGHT));
        if is_near_a_border || 3 * noise(spot, 16, 2) + noise(spot, 5, 3) < 500 {
            state.grid.live.set(tile, Matter::new(rock, rock.facts().solid.default_mass));
            state.grid.set_fixture(tile, Fixture::Natural);
        } else if noise(spot, 11, 4) > 140 {
            state.grid.live.set(tile, Matter::new(liquid, state.settings.of(liquid).max_mass));
        } else if gas.is_gas() {
            let gas = if noise(spot, 40, 5) > 110 { gas } else { other_gas };
            state.grid.live.set(tile, Matter::new(gas, 1.5));
        }
    }
    state.recipe = Some(ASTEROID);
    state.reset_ledger();
    Ok(state)
}

/// Smooth noise from 0 to 255 with features `size` tiles across, in whole numbers only.
fn noise(Spot { x, y }: Spot, size: i32, layer: u32) -> i32 {
    let corner = |dx: i32, dy: i32| {
        (mix(layer << 24 | ((y / size + dy) << 12 | (x / size + dx)) as u32) >> 24) as i32
    };
    let blend = |a: i32, b: i32, at: i32| (a * (size - at % size) + b * (at % size)) / size;
    blend(blend(corner(0, 0), corner(1, 0), x), blend(corner(0, 1), corner(1, 1), x), y)
}
