//! Writing the model's part of a scenario file, and of the command line's JSON.

use crate::settings::{PROPERTIES, Settings};
use crate::token::Token;
use crate::world::{Droplet, Oni};
use serde_json::{Value, json};
use sloshbox_kit::{Area, Report, Spot, map, mass};

pub fn write(world: &Oni) -> Vec<(&'static str, Value)> {
    let mut fields = vec![("liquid", world.settings.liquid.id().into())];
    if let Some(liquid) = world.settings.changed_custom() {
        let mut custom = json!({});
        for property in &PROPERTIES {
            custom[property.key] = mass::as_printed(property.of(liquid)).into();
        }
        fields.push(("custom", custom));
    }
    let Settings { liquid, seed, vanish, damage, .. } = world.settings;
    fields.extend([("seed", seed.into()), ("vanish", vanish.into()), ("damage", damage.into())]);
    let token = |spot| Token::of_tile(world, world.grid.tile(spot)).write(Some(liquid));
    fields.push(match world.recipe {
        Some(recipe) => ("recipe", recipe.into()),
        None => ("map", map::write(world.grid.area, &token).into()),
    });
    fields
}

pub fn report(world: &Oni) -> Vec<(&'static str, Report<'_>)> {
    let Area { width, height, .. } = world.grid.area;
    let cell = move |tile| json!({"element": world.grid.element(tile).id(), "kg": mass::as_printed(world.grid.kg(tile))});
    let row = move |y| {
        Area::new(0, y, width, 1).spots().map(|spot| cell(world.grid.tile(spot))).collect()
    };
    let droplet = |droplet: &Droplet| {
        let Spot { x, y } = world.grid.spot(droplet.tile);
        json!({"x": x, "y": y, "element": droplet.element.id(), "kg": mass::as_printed(droplet.kg)})
    };
    vec![
        ("cells", Report::list((0..height).rev().map(row))),
        ("droplets", Report::list(world.droplets.iter().map(droplet))),
    ]
}
