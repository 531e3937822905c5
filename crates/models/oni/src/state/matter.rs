use super::IS_FLOW_ONLY;
use sloshbox_elements::Element;

/// So much of one element: what a tile holds, or what is on its way to one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Matter {
    pub element: Element,
    /// 0 for vacuum, for a closed door, and for the wall `#`.
    pub kg: f32,
    /// 0 for vacuum, and in a scene without temperatures.
    pub kelvin: f32,
}

impl Matter {
    pub const VACUUM: Self = Self::new(Element::VACUUM, 0.0);
    pub const WALL: Self = Self::new(Element::WALL, 0.0);
    pub const CLOSED_DOOR: Self = Self::new(Element::CLOSED_DOOR, 0.0);

    /// Matter that comes from outside the scene. Within it, matter is parted and joined.
    #[inline(always)]
    pub const fn new(element: Element, kg: f32) -> Self {
        Self { element, kg, kelvin: 0.0 }
    }

    /// Another amount of the same matter.
    #[inline(always)]
    pub fn with_kg(self, kg: f32) -> Self {
        Self { kg, ..self }
    }

    #[inline(always)]
    pub fn at(self, kelvin: f32) -> Self {
        Self { kelvin, ..self }
    }

    /// At the temperature that was given for it, or else at its element's usual one.
    pub fn at_given_or_usual(self, given: Option<f32>) -> Self {
        self.at(given.unwrap_or(self.element.facts().default_kelvin))
    }

    /// In K, unless that is its element's usual temperature.
    pub fn unusual_kelvin(self) -> Option<f32> {
        (self.kelvin != self.element.facts().default_kelvin).then_some(self.kelvin)
    }

    /// Its element and its mass alone.
    pub fn without_heat(self) -> Self {
        self.at(0.0)
    }

    /// The two together. `self` is of the same element as `more`, or is vacuum.
    #[inline(always)]
    pub fn joined_by(self, more: Self) -> Self {
        Self { element: more.element, kg: self.kg + more.kg, kelvin: self.kelvin_with(more) }
    }

    /// The mean by mass, held between the two, since rounding could take it past either.
    #[inline(always)]
    pub fn kelvin_with(self, more: Self) -> f32 {
        if IS_FLOW_ONLY || self.kg <= 0.0 || self.kelvin == more.kelvin {
            return more.kelvin;
        }
        if more.kg <= 0.0 {
            return self.kelvin;
        }
        let mean = (self.kg * self.kelvin + more.kg * more.kelvin) / (self.kg + more.kg);
        held_between(mean, self.kelvin, more.kelvin)
    }

    /// With so many kDTU more, but no further than to `limit`, in K.
    #[inline(always)]
    pub fn warmed_by(self, heat: f32, limit: f32) -> Self {
        self.at(held_between(self.kelvin + heat / self.capacity(), self.kelvin, limit))
    }

    /// In kDTU/K, rounded as the rules have it.
    #[inline(always)]
    pub fn capacity(self) -> f32 {
        self.kg * self.element.thermal().specific_heat
    }

    /// In kDTU, counted from 0 K.
    #[inline(always)]
    pub fn heat(self) -> f64 {
        let specific_heat = self.element.thermal().specific_heat;
        f64::from(self.kg) * f64::from(specific_heat) * f64::from(self.kelvin)
    }

    /// Whether its temperature leaves it as it is.
    #[inline(always)]
    pub fn is_in_range(self) -> bool {
        self.element.thermal().stays_at(self.kelvin)
    }
}

// Unless both are negative, two numbers are in the order of their bits. Browsers choose between
// whole numbers without a branch, but not between floats.

#[inline(always)]
pub fn least(a: f32, b: f32) -> f32 {
    debug_assert!(a >= 0.0 || b >= 0.0);
    f32::from_bits(a.to_bits().cast_signed().min(b.to_bits().cast_signed()).cast_unsigned())
}

#[inline(always)]
pub fn most(a: f32, b: f32) -> f32 {
    debug_assert!(a >= 0.0 || b >= 0.0);
    f32::from_bits(a.to_bits().cast_signed().max(b.to_bits().cast_signed()).cast_unsigned())
}

/// The bounds are not negative, and may come in either order.
#[inline(always)]
pub fn held_between(value: f32, a: f32, b: f32) -> f32 {
    least(most(value, least(a, b)), most(a, b))
}
