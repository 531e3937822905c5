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
        let first = state.ledger.substances().next();
        if state.ledger.substances().any(|element| element.is_gas() || Some(element) != first) {
            cautions.push("The post covers one liquid in vacuum. The rules for gas and other liquids are reported by others.".into());
        }
    }
    if let Some(element) = state.ledger.substances().find(|element| element.facts().unconfirmed) {
        cautions.push(format!("The figures for {} come from a single source.", element.name()));
    }
    cautions
}
