//! Gas spreading, for only the quads that hold gas. A colony's lies in small pockets.
//!
//! A tile is in six pairs, and what passes in each follows from the snapshot. So every tile adds up
//! its own six, in the order in which the readable rule comes to them, and the quads need no order.

use crate::sim::{Oni, Scratch};
use crate::state::lanes::{Bytes, Lanes, any_set, blocks, each_quad, four_words, load, quads, sum};
use crate::state::planes::Mixture;
use crate::state::{BLOCK, Planes, State};
use sloshbox_elements::Element;
use std::ops::Range;
use std::sync::LazyLock;
use wide::{f32x4, i32x4, u8x16};

/// An array of the body's values for each of a tile's partners.
macro_rules! each_partner {
    (|$n:ident| $body:expr) => {
        each_partner!($n, $body, 0 1 2 3 4 5)
    };
    ($n:ident, $body:expr, $($place:literal)*) => {
        [$({
            let $n: usize = $place;
            $body
        }),*]
    };
}

/// The steps from a tile to its partners: below and behind, below, behind, ahead, above, and above
/// and ahead.
type Partners = [isize; 6];

#[derive(Clone, Copy, Default)]
struct Figures {
    gas_flow: f32,
    specific_heat: f32,
}

/// Any byte is an index. No setting changes a gas's figures.
static FIGURES: LazyLock<Box<[Figures; 256]>> = LazyLock::new(|| {
    let mut table = Box::new([Figures::default(); 256]);
    for gas in Element::all().filter(|element| element.is_gas()) {
        let specific_heat = gas.thermal().specific_heat;
        table[gas.index()] = Figures { gas_flow: gas.facts().fluid.gas_flow, specific_heat };
    }
    table
});

/// Working space.
#[derive(Debug, Default)]
pub struct GasScratch {
    /// A batch of the quads in which gas is paired, with room for one more row's.
    paired: Vec<PairedQuad>,
    /// By block: none of its gas lies beside another gas in the snapshot.
    is_unmixed: Vec<bool>,
}

impl GasScratch {
    #[inline(always)]
    pub fn may_meet_other_gas(&self, tile: usize) -> bool {
        self.is_unmixed.get(tile / BLOCK) != Some(&true)
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct PairedQuad {
    /// Counted from the first quad of the map.
    place: u32,
    /// A byte a tile, with a bit for each partner that it trades with. The first has the highest.
    pairs: u32,
}

/// So many quads are gathered before they trade, which keeps both loops long and in the cache.
const BATCH: usize = 256;

pub fn spread(world: &mut Oni) {
    let stride = world.grid.stride as isize;
    let ahead = world.grid.next(1, world.ahead()) as isize - 1;
    let partners = [-stride - ahead, -stride, -ahead, ahead, stride, stride + ahead];
    let mut scratch = std::mem::take(&mut world.scratch.gas);
    scratch.is_unmixed.resize(world.grid.live.tiles() / BLOCK, false);
    scratch.paired.resize(BATCH + world.grid.stride / 4, PairedQuad::default());
    let mut count = 0;
    for y in 0..world.grid.area.height {
        let part = world.scratch.sleep.stirred_part(y, world.grid.row(y));
        if !part.is_empty() {
            count = find_pairs(world, &mut scratch, count, part, &partners);
        }
        if count >= BATCH || y + 1 == world.grid.area.height {
            let paired = &scratch.paired[..std::mem::take(&mut count)];
            if world.has_heat() {
                trade::<true>(world, paired, &partners);
            } else {
                trade::<false>(world, paired, &partners);
            }
        }
    }
    world.scratch.gas = scratch;
}

/// Lists the paired quads of part of a row after the `count` that are listed, and gives the new count.
#[inline(never)]
fn find_pairs(
    world: &mut Oni,
    scratch: &mut GasScratch,
    mut count: usize,
    part: Range<usize>,
    partners: &Partners,
) -> usize {
    let Oni { state, scratch: Scratch { before, .. } } = world;
    let length = part.len() / BLOCK;
    let own_row = blocks(before.elements(), part.start, length);
    let rows = each_partner!(|n| {
        blocks(before.elements(), part.start.wrapping_add_signed(partners[n]), length)
    });
    let is_unmixed = &mut scratch.is_unmixed[part.start / BLOCK..][..length];
    let first_place = (part.start - state.grid.row(0).start) / 4;
    let vacuum = Bytes::all(Element::VACUUM);
    for block in 0..length {
        let own = Bytes::of(own_row[block]);
        let gas = own.openness() & !own.equals(vacuum);
        if gas.to_bitmask() == 0 {
            is_unmixed[block] = true;
            continue;
        }
        let there = each_partner!(|n| Bytes::of(rows[n][block]));
        let mut same = each_partner!(|n| own.equals(there[n]));
        let open = each_partner!(|n| there[n].openness());
        let unlike = each_partner!(|n| open[n] & !same[n]);
        is_unmixed[block] =
            (gas & (unlike[1] | unlike[2] | unlike[3] | unlike[4])).to_bitmask() == 0;
        // Gas passes a corner only if both tiles beside that are open.
        same[0] &= open[1] & open[2];
        same[5] &= open[3] & open[4];
        let (mut pairs, mut by_vacuum) = (u8x16::ZERO, u8x16::ZERO);
        each_partner!(|n| {
            // A lane in which a test holds is -1.
            pairs = pairs + pairs - same[n];
            by_vacuum |= there[n].equals(vacuum);
        });
        pairs &= gas;
        let by_vacuum = (gas & by_vacuum).to_bitmask();
        if by_vacuum != 0 {
            pairs |= fill_vacuum(state, before, part.start + block * BLOCK, by_vacuum, partners);
        }
        let pairs: [u32; 4] = bytemuck::cast(pairs);
        each_quad!(|quad| {
            let place = (first_place + 4 * block + quad) as u32;
            scratch.paired[count] = PairedQuad { place, pairs: pairs[quad] };
            count += usize::from(pairs[quad] != 0);
        });
    }
    count
}

/// Vacuum takes only the first gift that it is offered. Fills the vacuum for which that comes from
/// these tiles, and gives their pairs with it, so that they lose as much.
#[inline(never)]
fn fill_vacuum(
    state: &mut State,
    before: &Planes,
    first: usize,
    mut lanes: Lanes,
    partners: &Partners,
) -> u8x16 {
    let partner = |tile: usize, n: usize| tile.wrapping_add_signed(partners[n]);
    let gift_of = |tile: usize| state.settings.of(before.element(tile)).gas_flow * before.kg(tile);
    let gives = |empty: usize, n: usize| {
        let is_open = |n| before.element(partner(empty, n)).is_open();
        let is_way_free = match n {
            0 => is_open(1) && is_open(2),
            5 => is_open(3) && is_open(4),
            _ => true,
        };
        let giver = partner(empty, n);
        before.element(giver).is_gas() && gift_of(giver) > 0.0 && is_way_free
    };
    let mut pairs = [0; BLOCK];
    while lanes != 0 {
        let lane = lanes.trailing_zeros() as usize;
        lanes &= lanes - 1;
        let tile = first + lane;
        for n in (0..6).filter(|&n| before.element(partner(tile, n)) == Element::VACUUM) {
            let empty = partner(tile, n);
            if (0..6).find(|&n| gives(empty, n)) == Some(5 - n) {
                state.grid.live.set(empty, before.matter(tile).with_kg(gift_of(tile)));
                pairs[lane] |= 1 << (5 - n);
            }
        }
    }
    u8x16::from_array(pairs)
}

/// The readable rule caps a gift at an eighth of the giver. No gas flows fast enough to meet that
/// cap, so it is left out here, and a property test would show it if one did.
#[inline(never)]
fn trade<const HAS_HEAT: bool>(world: &mut Oni, paired: &[PairedQuad], partners: &Partners) {
    let Oni { state, scratch: Scratch { before, sleep, heat, .. } } = world;
    let first = state.grid.row(0).start;
    let count = state.grid.area.height as usize * state.grid.stride / 4;
    let figures = &**FIGURES;
    let elements = quads(before.elements(), first, count);
    // Without heat, the masses stand in for the temperatures, which nothing then reads.
    let kelvins = if HAS_HEAT { before.kelvins() } else { before.masses() };
    let [own_kgs, own_kelvins] =
        [quads(before.masses(), first, count), quads(kelvins, first, count)];
    let starts = each_partner!(|n| first.wrapping_add_signed(partners[n]));
    let other_kgs = each_partner!(|n| quads(before.masses(), starts[n], count));
    let other_kelvins = each_partner!(|n| quads(kelvins, starts[n], count));
    let [live_kgs, live_kelvins] = state.grid.live.quads_for_gas(first, count);
    let (mut all_gifts, mut made) = (f32x4::ZERO, f32x4::ZERO);
    for &PairedQuad { place, pairs } in paired {
        let place = place as usize;
        let figures = each_quad!(|lane| &figures[elements[place][lane].index()]);
        let rate = load(each_quad!(|lane| figures[lane].gas_flow));
        let had = load(own_kgs[place]);
        let pairs = byte_to_a_lane(pairs);
        let mut moved = f32x4::ZERO;
        let mut kg = load(live_kgs[place]);
        let gains = each_partner!(|n| {
            let is_paired: f32x4 = bytemuck::cast((pairs << (2 + n as i32)) >> 31);
            let gain = (rate * (load(other_kgs[n][place]) - had)) & is_paired;
            moved |= gain;
            gain
        });
        if HAS_HEAT {
            let at_first = load(own_kelvins[place]);
            let mut tiles = Mixture { kg, kelvin: load(live_kelvins[place]) };
            let mut lost = f32x4::ZERO;
            each_partner!(
                |n| lost += tiles.trade(gains[n], load(other_kelvins[n][place]), at_first)
            );
            made += lost * load(each_quad!(|lane| figures[lane].specific_heat));
            live_kelvins[place] = tiles.kelvin.to_array();
            kg = tiles.kg;
        } else {
            each_partner!(|n| kg += gains[n]);
        }
        live_kgs[place] = kg.to_array();
        all_gifts |= moved;
        let tile = first + 4 * place;
        if !sleep.of(tile).was_just_stirred() && any_set(moved.abs()) {
            sleep.stir(tile);
        }
    }
    heat.made_by_flow += f64::from(sum(made));
    if any_set(all_gifts.abs()) {
        world.mark_active();
    }
}

/// Each byte fills its own lane.
#[inline(always)]
fn byte_to_a_lane(bytes: u32) -> i32x4 {
    let bytes: u8x16 = bytemuck::cast(four_words(bytes));
    let twice = u8x16::interleave_low(bytes, bytes);
    bytemuck::cast(u8x16::interleave_low(twice, twice))
}
