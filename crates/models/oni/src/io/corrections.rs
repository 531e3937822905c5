//! Which of the corrections of revision 2 may bear on a scene. It goes by what the scene holds,
//! without running it, so it may name one that makes no difference.

use super::token::{NATURAL, Token};
use crate::state::{Building, Machine, Pump, State};
use sloshbox_elements::Element;
use sloshbox_kit::CheckedEdit;
use std::cell::Cell;

const CORRECTIONS: [&str; 6] = [
    "A tile over 1.5 times MaxMass now pushes up through its own liquid too.",
    "Space now takes fluid at the game's rate, and not all at once.",
    "A vent's liquid now falls as droplets, which move no gas, unless a floor or mesh is below it.",
    "Walls now hold, leak and break as the game's saves show.",
    "Polluted water now gives off polluted oxygen.",
    "Snow now falls.",
];

pub fn bearing_on(state: &State, edits: &[(u32, CheckedEdit)]) -> Vec<&'static str> {
    let bears = Cell::new([false; CORRECTIONS.len()]);
    let note = |token: Token| {
        let found = touched_by(state, token);
        bears.update(|known| std::array::from_fn(|n| known[n] || found[n]));
    };
    state.grid.tiles().for_each(|tile| note(Token::of_tile(state, tile)));
    for (_, edit) in edits {
        // A comparison's edits may have tokens that are not ONI's, and those change nothing here.
        _ = edit.with_tokens(&|text| {
            Token::read(text, &state.settings).into_iter().for_each(note);
            Ok(String::new())
        });
    }
    CORRECTIONS.into_iter().zip(bears.get()).filter_map(|(it, bears)| bears.then_some(it)).collect()
}

/// For each correction, whether it is about something in this token.
fn touched_by(state: &State, token: Token) -> [bool; CORRECTIONS.len()] {
    let has_height = state.grid.area.height > 1;
    let mut machine = match token.building {
        Some(Some(Building::Machine(machine))) => Some(machine),
        _ => None,
    };
    let supplied = machine.as_mut().and_then(Machine::element_mut).copied();
    let held = token.matter.map_or(Element::VACUUM, |matter| matter.element);
    let has = |test: fn(Element) -> bool| test(held) || supplied.is_some_and(test);
    let is_liquid_vent = match machine {
        Some(Machine::Vent { element, .. }) => element.is_liquid(),
        Some(Machine::Pump { kind, line }) => kind != Pump::Gas && line.is_some(),
        _ => false,
    };
    [
        has_height && has(Element::is_liquid),
        token.is_space,
        has_height && is_liquid_vent,
        held.is_material() && (state.settings.damage || token.building == Some(Some(NATURAL))),
        has_height && has(|element| element == Element::POLLUTED_WATER),
        has_height && has(Element::falls),
    ]
}
