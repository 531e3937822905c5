use sloshbox_elements::Element;

/// So much of one element: what a tile holds, or what is on its way to one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Matter {
    pub element: Element,
    /// 0 for vacuum, for a closed door, and for the wall `#`.
    pub kg: f32,
}

impl Matter {
    pub const VACUUM: Self = Self::new(Element::VACUUM, 0.0);
    pub const WALL: Self = Self::new(Element::WALL, 0.0);
    pub const CLOSED_DOOR: Self = Self::new(Element::CLOSED_DOOR, 0.0);

    /// Matter that comes from outside the scene. Within it, matter is parted and joined.
    #[inline(always)]
    pub const fn new(element: Element, kg: f32) -> Self {
        Self { element, kg }
    }

    /// Another amount of the same matter.
    #[inline(always)]
    pub fn with_kg(self, kg: f32) -> Self {
        Self { kg, ..self }
    }

    /// The two together. `self` is of the same element as `more`, or is vacuum.
    #[inline(always)]
    pub fn joined_by(self, more: Self) -> Self {
        more.with_kg(self.kg + more.kg)
    }
}
