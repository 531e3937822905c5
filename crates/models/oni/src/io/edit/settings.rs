//! Changing a setting of the start.

use crate::state::{IS_FLOW_ONLY, Property, Rounding, State, needs_all_rules};
use sloshbox_elements::Element;
use sloshbox_kit::text::quote;
use sloshbox_kit::{Place, Result, names, number, refuse};

pub fn set(state: &mut State, key: &str, value: &str) -> Result<()> {
    let settings = &mut state.settings;
    match key {
        "liquid" => swap_liquid(state, Element::liquid_named(value)?),
        "seed" => settings.seed = number::whole(value, "seed", u32::MAX).at(key)?,
        "vanish" => settings.vanish = names::switch(value).at(key)?,
        "damage" => settings.damage = names::switch(value).at(key)?,
        "buildings" if !IS_FLOW_ONLY => settings.expects_buildings = true,
        "heat" | "rounding" | "evaporation" => set_heat(state, key, value)?,
        _ => {
            let Some(property) = Property::named(key) else {
                refuse!("there is no setting {}", quote(key));
            };
            // The game's liquids stay as they are; a changed one becomes the custom liquid.
            let mut liquid = settings.of(settings.liquid);
            property.set(&mut liquid, value)?;
            settings.set_custom(liquid);
            swap_liquid(state, Element::CUSTOM);
        }
    }
    Ok(())
}

fn set_heat(state: &mut State, key: &str, value: &str) -> Result<()> {
    needs_all_rules()?;
    let mut heat = state.heat_settings().unwrap_or_default();
    match key {
        "heat" => heat.is_on = names::switch(value).at(key)?,
        "evaporation" => heat.evaporates = names::switch(value).at(key)?,
        _ => heat.rounding = Rounding::named(value).at(key)?,
    }
    state.set_heat_settings(heat);
    Ok(())
}

fn swap_liquid(state: &mut State, new: Element) {
    let old = std::mem::replace(&mut state.settings.liquid, new);
    if new != old && state.grid.live.replace_element(old, new) {
        state.recipe = None;
    }
    for element in state.machines.iter_mut().filter_map(|(_, machine)| machine.element_mut()) {
        if *element == old {
            *element = new;
        }
    }
}
