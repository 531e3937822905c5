use crate::state::State;

/// Says when a row has left the post's assumptions. A map with height is outside them anyway,
/// and the inspector labels each of its rules.
pub fn cautions(state: &State) -> Vec<String> {
    let grid = &state.grid;
    let mut cautions = Vec::new();
    if grid.area.height == 1 {
        let max_mass = |tile| state.settings.of(grid.element(tile)).max_mass;
        if let Some(tile) = grid
            .row(0)
            .find(|&tile| grid.element(tile).is_liquid() && grid.kg(tile) > max_mass(tile))
        {
            let x = grid.spot(tile).x;
            let max_mass = max_mass(tile);
            cautions.push(format!(
                "Tile {x} holds more than MaxMass ({max_mass} kg). The post does not cover that."
            ));
        }
        let first = state.fluids_so_far().next();
        if state.fluids_so_far().any(|element| element.is_gas() || Some(element) != first) {
            cautions.push("The post covers one liquid in vacuum. The rules for gas and other liquids are reported by others.".into());
        }
    }
    let mut unconfirmed = state.ledger.substances().filter(|element| element.facts().unconfirmed);
    if let Some(element) = unconfirmed.next() {
        let origin = if element.is_solid() {
            "are borrowed from a like solid"
        } else {
            "come from a single source"
        };
        cautions.push(format!("The figures for {} {origin}.", element.name()));
    }
    match (state.has_heat(), state.idle_buildings.is_empty()) {
        (false, true) => {}
        (true, true) => cautions.push("Heat does not act yet: temperatures are only kept.".into()),
        (_, false) => cautions
            .push("Heat, machines, pipes and geysers do not act yet: they are only kept.".into()),
    }
    cautions
}
