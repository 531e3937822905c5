use sloshbox_elements::Element;

/// So much of one element: what a tile holds, or what is on its way to one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Matter {
    pub element: Element,
    /// 0 for vacuum and for solids.
    pub kg: f32,
}

impl Matter {
    pub const VACUUM: Self = Self::solid(Element::VACUUM);

    /// Matter that comes from outside the scene. Within it, matter is parted and joined.
    #[inline(always)]
    pub const fn new(element: Element, kg: f32) -> Self {
        Self { element, kg }
    }

    /// The mass of a solid is not kept.
    #[inline(always)]
    pub const fn solid(element: Element) -> Self {
        Self::new(element, 0.0)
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
