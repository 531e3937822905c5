//! SIMD views of a block, which is sixteen tiles side by side. A lane is one tile's place in it.
//! The block's elements are one vector, its masses four, and the result of a test is a bit a lane.

use super::BLOCK;
use sloshbox_elements::Element;
use wide::{f32x4, f64x2, u8x16, u32x4};

/// Bit n stands for the nth tile from the left.
pub type Lanes = u32;
pub const ALL: Lanes = (1 << BLOCK) - 1;

// These repeat a value in every lane with one instruction. `splat` is written as a loop, which a
// build for size does not unroll.

#[inline(always)]
pub fn four(value: f32) -> f32x4 {
    f32x4::from_array([value, value, value, value])
}

#[inline(always)]
pub fn two(value: f32) -> f64x2 {
    f64x2::from_array([value.into(), value.into()])
}

#[inline(always)]
pub fn four_words(word: u32) -> u32x4 {
    u32x4::from_array([word, word, word, word])
}

#[inline(always)]
pub fn sixteen(byte: u8) -> u8x16 {
    bytemuck::cast(four_words(u32::from(byte) * 0x0101_0101))
}

/// A block of elements or of fixtures.
#[derive(Clone, Copy)]
pub struct Bytes(u8x16);

impl Bytes {
    #[inline(always)]
    pub fn at<T: bytemuck::NoUninit>(plane: &[T], first: usize) -> Self {
        Self(bytemuck::pod_read_unaligned(bytemuck::cast_slice(&plane[first..first + BLOCK])))
    }

    #[inline(always)]
    pub fn of(bytes: [u8; BLOCK]) -> Self {
        Self(u8x16::from_array(bytes))
    }

    #[inline(always)]
    pub fn all(element: Element) -> Self {
        Self(sixteen(element.0))
    }

    /// As [`Bytes::same`], but still a vector: cheaper where several tests are joined.
    #[inline(always)]
    pub fn equals(self, other: Self) -> u8x16 {
        self.0.simd_eq(other.0)
    }

    /// The lanes whose element comes later in the table, which within a phase is by molar mass.
    #[inline(always)]
    pub fn after(self, other: Self) -> Lanes {
        self.0.min(other.0).simd_eq(self.0).to_bitmask() ^ ALL
    }

    #[inline(always)]
    pub fn same(self, other: Self) -> Lanes {
        self.0.simd_eq(other.0).to_bitmask()
    }

    #[inline(always)]
    pub fn is(self, element: Element) -> Lanes {
        self.same(Self::all(element))
    }

    #[inline(always)]
    pub fn is_byte(self, byte: u8) -> Lanes {
        self.same(Self(sixteen(byte)))
    }

    #[inline(always)]
    pub fn to_array(self) -> [u8; BLOCK] {
        self.0.to_array()
    }

    #[inline(always)]
    fn range(self, first: u8, last: u8) -> u8x16 {
        let above_first = self.0 - sixteen(first);
        above_first.min(sixteen(last - first)).simd_eq(above_first)
    }

    #[inline(always)]
    pub fn within(self, first: u8, last: u8) -> Lanes {
        self.range(first, last).to_bitmask()
    }

    /// As [`Bytes::open`], but still a vector.
    #[inline(always)]
    pub fn openness(self) -> u8x16 {
        self.range(0, Element::FIRST_LIQUID.0 - 1)
    }

    #[inline(always)]
    pub fn open(self) -> Lanes {
        self.openness().to_bitmask()
    }

    #[inline(always)]
    pub fn gas(self) -> Lanes {
        self.within(1, Element::FIRST_LIQUID.0 - 1)
    }

    #[inline(always)]
    pub fn liquid(self) -> Lanes {
        self.within(Element::FIRST_LIQUID.0, Element::CUSTOM.0)
    }

    #[inline(always)]
    pub fn solid(self) -> Lanes {
        self.within(Element::WALL.0, u8::MAX)
    }

    #[inline(always)]
    pub fn unstable(self) -> Lanes {
        self.within(Element::FIRST_UNSTABLE.0, u8::MAX)
    }

    #[inline(always)]
    pub fn material(self) -> Lanes {
        self.within(Element::CLOSED_DOOR.0 + 1, u8::MAX)
    }

    /// All but vacuum, the wall and a closed door.
    #[inline(always)]
    pub fn holding_heat(self) -> Lanes {
        self.within(1, Element::CUSTOM.0) | self.material()
    }
}

/// The masses of four tiles side by side, as they lie in memory.
pub type Quad = [f32; 4];

#[inline(always)]
pub fn load(quad: Quad) -> f32x4 {
    f32x4::from_array(quad)
}

/// The masses of a block, or another of its figures, four tiles to a vector.
pub type Masses = [f32x4; 4];

/// An array of the body's values for 0 to 3. A build for size would not unroll a loop.
macro_rules! each_quad {
    (|$quad:ident| $body:expr) => {
        [
            {
                let $quad = 0;
                $body
            },
            {
                let $quad = 1;
                $body
            },
            {
                let $quad = 2;
                $body
            },
            {
                let $quad = 3;
                $body
            },
        ]
    };
}
pub(crate) use each_quad;

#[inline(always)]
pub fn masses(plane: &[f32], first: usize) -> Masses {
    bytemuck::pod_read_unaligned(bytemuck::cast_slice(&plane[first..first + BLOCK]))
}

#[inline(always)]
pub fn store(plane: &mut [f32], first: usize, masses: Masses) {
    plane[first..first + BLOCK].copy_from_slice(bytemuck::cast_slice(&masses));
}

/// So many quads from tile `first` on. In slices of one length, one check covers an index to all.
#[inline(always)]
pub fn quads<T>(plane: &[T], first: usize, count: usize) -> &[[T; 4]] {
    let (quads, _) = plane[first..].as_chunks();
    &quads[..count]
}

/// The same for blocks of masses.
#[inline(always)]
pub fn mass_blocks(plane: &[f32], first: usize, count: usize) -> &[[Quad; 4]] {
    &plane[first..].as_chunks().0.as_chunks().0[..count]
}

#[inline(always)]
pub fn mass_blocks_mut(plane: &mut [f32], count: usize) -> &mut [[Quad; 4]] {
    &mut plane.as_chunks_mut().0.as_chunks_mut().0[..count]
}

/// The same for blocks of bytes.
#[inline(always)]
pub fn blocks<T: bytemuck::NoUninit>(plane: &[T], first: usize, count: usize) -> &[[u8; BLOCK]] {
    let (blocks, _) = bytemuck::cast_slice::<T, u8>(&plane[first..]).as_chunks();
    &blocks[..count]
}

#[inline(always)]
pub fn quad(plane: &[f32], first: usize) -> f32x4 {
    bytemuck::pod_read_unaligned(bytemuck::cast_slice(&plane[first..first + 4]))
}

#[inline(always)]
pub fn store_quad(plane: &mut [f32], first: usize, values: f32x4) {
    plane[first..first + 4].copy_from_slice(&values.to_array());
}

/// Four lanes of `a` followed by `b`, from lane `FROM` on. Shifting within registers avoids the
/// stall that comes of storing a vector and loading it again one tile along.
#[inline(always)]
pub fn shifted<const FROM: usize>(a: f32x4, b: f32x4) -> f32x4 {
    let a = a.to_array();
    let b = b.to_array();
    f32x4::from_array(each_quad!(|lane| if FROM + lane < 4 {
        a[(FROM + lane) % 4]
    } else {
        b[(FROM + lane) % 4]
    }))
}

/// What each tile gets of its left neighbour's gifts.
#[inline(always)]
pub fn from_the_left([a, b, c, d]: Masses) -> Masses {
    [shifted::<3>(f32x4::ZERO, a), shifted::<3>(a, b), shifted::<3>(b, c), shifted::<3>(c, d)]
}

#[inline(always)]
pub fn from_the_right([a, b, c, d]: Masses) -> Masses {
    [shifted::<1>(a, b), shifted::<1>(b, c), shifted::<1>(c, d), shifted::<1>(d, f32x4::ZERO)]
}

/// For each pattern of four bits, a vector whose lanes are all ones where the bit is set.
static MASKS: [u32x4; 16] = {
    let mut masks = [u32x4::from_array([0; 4]); 16];
    let mut bits = 0;
    const fn lane(bits: u32, n: u32) -> u32 {
        0u32.wrapping_sub(bits >> n & 1)
    }
    while bits < 16 {
        masks[bits as usize] =
            u32x4::from_array([lane(bits, 0), lane(bits, 1), lane(bits, 2), lane(bits, 3)]);
        bits += 1;
    }
    masks
};

/// A mask that keeps the chosen lanes of one of the four vectors.
#[inline(always)]
pub fn mask(lanes: Lanes, quad: usize) -> f32x4 {
    bytemuck::cast(MASKS[(lanes >> (4 * quad) & 15) as usize])
}

/// The lanes in which a test of each vector holds.
#[cfg(not(target_arch = "wasm32"))]
#[inline(always)]
pub fn lanes_where(tests: Masses) -> Lanes {
    tests[0].to_bitmask()
        | tests[1].to_bitmask() << 4
        | tests[2].to_bitmask() << 8
        | tests[3].to_bitmask() << 12
}

/// In four instructions instead of ten.
#[cfg(target_arch = "wasm32")]
#[inline(always)]
pub fn lanes_where([a, b, c, d]: Masses) -> Lanes {
    use std::arch::wasm32::{i8x16_bitmask, i8x16_narrow_i16x8, i16x8_narrow_i32x4 as narrow};
    i8x16_bitmask(i8x16_narrow_i16x8(narrow(a.into(), b.into()), narrow(c.into(), d.into()))).into()
}

/// Whether any lane has a bit set.
#[inline(always)]
pub fn any_set(vector: f32x4) -> bool {
    bytemuck::cast::<_, u32x4>(vector).simd_eq(four_words(0)).to_bitmask() != 15
}

/// In one order on every target, unlike `reduce_add`.
#[inline(always)]
pub fn sum(lanes: f32x4) -> f32 {
    let [a, b, c, d] = lanes.to_array();
    (a + b) + (c + d)
}

#[inline(always)]
pub fn widened(lanes: f32x4) -> [f64x2; 2] {
    let [a, b, c, d] = lanes.to_array();
    [f64x2::from_array([a.into(), b.into()]), f64x2::from_array([c.into(), d.into()])]
}

#[cfg(not(target_arch = "wasm32"))]
#[inline(always)]
pub fn narrowed([low, high]: [f64x2; 2]) -> f32x4 {
    let ([a, b], [c, d]) = (low.to_array(), high.to_array());
    f32x4::from_array([a as f32, b as f32, c as f32, d as f32])
}

/// The compiler converts lane by lane, unless it is given these instructions and their zeros are used.
#[cfg(target_arch = "wasm32")]
#[inline(always)]
pub fn narrowed([low, high]: [f64x2; 2]) -> f32x4 {
    use std::arch::wasm32::{f32x4_demote_f64x2_zero as demote, i64x2_shuffle, v128_or};
    let high = demote(high.into());
    v128_or(demote(low.into()), i64x2_shuffle::<1, 0>(high, high)).into()
}
