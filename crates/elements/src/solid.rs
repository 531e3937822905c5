/// What decides how a solid holds, falls and gives off gas. Masses are in kg.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Solid {
    /// Of a natural tile, where none is given.
    pub default_mass: f32,
    /// A natural tile of this mass has the element's whole strength.
    pub max_mass: f32,
    /// Players build tiles of it.
    pub is_built_with: bool,
    pub falls: bool,
    pub emission: Option<Emission>,
}

/// What a solid gives off to each free side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Emission {
    pub product: crate::Element,
    pub kg_a_second: f32,
    /// The share of what the solid loses that arrives.
    pub efficiency: f32,
    /// That it happens in a tick.
    pub odds: f32,
}
