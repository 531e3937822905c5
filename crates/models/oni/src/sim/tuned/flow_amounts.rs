use crate::sim::rules::flow::LEAST_RISE;
use crate::state::lanes::four;
use sloshbox_elements::Fluid;
use wide::f32x4;

/// `rules::flow::flow_amount`, four tiles at a time. Each method returns the gifts to one side in
/// kg, with 0 for a gift that is not made.
///
/// `fast_min` and `fast_max` differ between targets only for NaN and for the sign of zero; there
/// is no NaN here, and a zero is masked away.
#[derive(Clone, Copy)]
pub struct FlowAmounts {
    max_mass: f32x4,
    compression: f32x4,
    viscosity: f32x4,
    min_horizontal: f32x4,
    min_vertical: f32x4,
}

impl FlowAmounts {
    #[inline(always)]
    pub fn of(liquid: Fluid) -> Self {
        Self {
            max_mass: four(liquid.max_mass),
            compression: four(liquid.compression),
            viscosity: four(liquid.viscosity),
            min_horizontal: four(liquid.min_horizontal_flow),
            min_vertical: four(liquid.min_vertical_flow),
        }
    }

    /// Takes the figures of `self` in the lanes of `mask`, and those of `other` in the rest.
    #[inline(always)]
    pub fn where_else(self, mask: f32x4, other: Self) -> Self {
        Self {
            max_mass: mask.select(self.max_mass, other.max_mass),
            compression: mask.select(self.compression, other.compression),
            viscosity: mask.select(self.viscosity, other.viscosity),
            min_horizontal: mask.select(self.min_horizontal, other.min_horizontal),
            min_vertical: mask.select(self.min_vertical, other.min_vertical),
        }
    }

    #[inline(always)]
    fn capacity(&self, above: f32x4) -> f32x4 {
        self.max_mass.fast_max(self.compression * above)
    }

    #[inline(always)]
    pub fn down(&self, had: f32x4, below: f32x4) -> f32x4 {
        let kg = had.fast_min((self.capacity(had) - below) * f32x4::HALF).fast_min(self.viscosity);
        kg & kg.simd_ge(self.min_vertical & had.simd_gt(self.min_vertical))
    }

    #[inline(always)]
    pub fn sideways(&self, had: f32x4, other: f32x4) -> f32x4 {
        let kg = ((had - other) * four(0.25)).fast_min(self.viscosity);
        kg & kg.simd_ge(self.min_horizontal)
    }

    #[inline(always)]
    pub fn up(&self, had: f32x4, above: f32x4) -> f32x4 {
        let capacity = self.capacity(above);
        let wanted = (had - capacity) * f32x4::HALF;
        let kg = had.simd_ge(capacity + capacity).select(wanted, wanted.fast_min(self.viscosity));
        kg & kg.simd_ge(four(LEAST_RISE))
    }
}
