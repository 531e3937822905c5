//! From the particles to the grid and back, by bilinear weights. Two neighbouring nodes of two
//! numbers each make one SIMD vector.

use crate::constants::WATER;
use crate::grid::Grid;
use crate::liquid::Particle;
use crate::terrain::Terrain;
use wide::f32x4;

/// Four nodes round a particle: the lower left one, and how far across and up the particle is.
#[derive(Clone, Copy)]
struct Stencil {
    first: usize,
    across: f32,
    up: f32,
}

/// Weights are taken from a particle's offset from its tile's centre, clamped to these bounds. For
/// each value of a tile's `walls` there are the lower and the upper bounds: of x and y for
/// velocities, then of x and y for volume. Clamping to the centre beside a wall gives the wall's
/// share to the tile itself, so liquid slips along walls and is no thinner there. Beside a corner,
/// it keeps the wall from braking a passing jet.
static OFFSET_BOUNDS: [[[f32; 4]; 2]; 256] = {
    let mut all = [[[0.0; 4]; 2]; 256];
    let mut n = 0;
    while n < 256 * 8 {
        let walls = n / 8;
        let bit = n % 8;
        all[walls][bit % 2][bit / 2] =
            if walls >> bit & 1 == 1 { 0.0 } else { [-0.5, 0.5][bit % 2] };
        n += 1;
    }
    all
};

/// A particle's tile, that tile's lower left corner, and the way from there to the particle. Each
/// vector holds x and y twice.
#[derive(Clone, Copy)]
struct Place {
    tile: usize,
    corner: f32x4,
    within: f32x4,
}

impl Place {
    /// In SIMD, since a browser's scalar rounding may wait for the last particle's result.
    #[inline(always)]
    fn of(particle: &Particle, terrain: &Terrain) -> Self {
        // Added to this, a small whole number stands in the low bits.
        const WHOLE: f32 = (1 << 23) as f32;
        let [x, y] = particle.at;
        let at = f32x4::from_array([x, y, x, y]);
        let corner = at.floor();
        let [column, row, ..] = (corner + f32x4::splat(WHOLE)).to_array();
        let whole = |sum: f32| (sum.to_bits() - WHOLE.to_bits()) as i32;
        Self { tile: terrain.layout.at(whole(column), whole(row)), corner, within: at - corner }
    }
}

/// For the left faces, the lower faces and the centres.
#[inline(always)]
fn stencils(terrain: &Terrain, Place { tile, within, .. }: Place) -> [Stencil; 3] {
    let stride = terrain.layout.stride;
    let [across, up, ..] = within.to_array();
    let [least, most] = &OFFSET_BOUNDS[usize::from(terrain.surroundings[tile].walls)];
    let offset = (within - f32x4::HALF)
        .fast_max(f32x4::from_array(*least))
        .fast_min(f32x4::from_array(*most));
    let is_behind = offset.simd_lt(f32x4::ZERO);
    let centred = (offset + (is_behind & f32x4::ONE)).to_array();
    let back = |lane: usize| (is_behind.to_bitmask() as usize >> lane & 1) * [1, stride][lane % 2];
    [
        Stencil { first: tile - back(1), across, up: centred[1] },
        Stencil { first: tile - back(0), across: centred[0], up },
        Stencil { first: tile - back(2) - back(3), across: centred[2], up: centred[3] },
    ]
}

#[inline(always)]
fn load(plane: &[[f32; 2]], first: usize) -> f32x4 {
    bytemuck::pod_read_unaligned(bytemuck::cast_slice(&plane[first..first + 2]))
}

impl Stencil {
    #[inline(always)]
    fn sideways_weights(self) -> f32x4 {
        f32x4::from_array([1.0, 1.0, 0.0, 0.0])
            + f32x4::from_array([-1.0, -1.0, 1.0, 1.0]) * f32x4::splat(self.across)
    }

    #[inline(always)]
    fn spread(self, plane: &mut [[f32; 2]], stride: usize, [a, b]: [f32; 2]) {
        let both_rows = f32x4::from_array([a, b, a, b]) * self.sideways_weights();
        let upper = both_rows * f32x4::splat(self.up);
        for (first, part) in [(self.first, both_rows - upper), (self.first + stride, upper)] {
            let sum = load(plane, first) + part;
            plane[first..first + 2].as_flattened_mut().copy_from_slice(&sum.to_array());
        }
    }

    #[inline(always)]
    fn sample(self, plane: &[[f32; 2]], stride: usize) -> [f32; 2] {
        let lower = load(plane, self.first);
        let upper = load(plane, self.first + stride);
        let [a, b, c, d] = ((lower + (upper - lower) * f32x4::splat(self.up))
            * self.sideways_weights())
        .to_array();
        [a + c, b + d]
    }
}

#[inline(never)]
pub fn to_grid(particles: &[Particle], terrain: &Terrain, grid: &mut Grid) {
    let stride = terrain.layout.stride;
    let [across, upward] = &mut grid.faces;
    let across = &mut across.gathered[..];
    let upward = &mut upward.gathered[..];
    let filled = &mut grid.filled[..];
    for particle in particles {
        let mass = particle.kg * (1.0 / WATER);
        let [on_left, on_lower, on_centres] = stencils(terrain, Place::of(particle, terrain));
        on_left.spread(across, stride, [mass * particle.velocity[0], mass]);
        on_lower.spread(upward, stride, [mass * particle.velocity[1], mass]);
        on_centres.spread(filled, stride, [particle.volume, mass]);
    }
}

/// Gathers a property of the particles times their volume, and their volume.
pub fn to_centres(
    particles: &[Particle],
    terrain: &Terrain,
    plane: &mut [[f32; 2]],
    property: impl Fn(&Particle) -> f32,
) {
    for particle in particles {
        let [_, _, on_centres] = stencils(terrain, Place::of(particle, terrain));
        let amounts = [property(particle) * particle.volume, particle.volume];
        on_centres.spread(plane, terrain.layout.stride, amounts);
    }
}

/// Each particle keeps the share `kept` of its velocity, adds what the grid hands back, and
/// moves. One that meets a drain is given to `drained`, and marked as removed.
#[inline(never)]
pub fn to_particles(
    particles: &mut [Particle],
    terrain: &Terrain,
    grid: &Grid,
    kept: f32,
    drained: &mut dyn FnMut(&Particle),
) {
    let stride = terrain.layout.stride;
    let across = &grid.faces[0].particle_updates[..];
    let upward = &grid.faces[1].particle_updates[..];
    for particle in particles {
        let place = Place::of(particle, terrain);
        let [on_left, on_lower, _] = stencils(terrain, place);
        let [du, dx] = on_left.sample(across, stride);
        let [dv, dy] = on_lower.sample(upward, stride);
        particle.velocity = [kept * particle.velocity[0] + du, kept * particle.velocity[1] + dv];
        let [x, y] = [particle.at[0] + dx, particle.at[1] + dy];
        let clear = f32::from(terrain.surroundings[place.tile].clearance) + 0.499;
        let from_centre = f32x4::from_array([x, y, x, y]) - place.corner - f32x4::HALF;
        if from_centre.abs().simd_lt(f32x4::splat(clear)).all() {
            particle.at = [x, y];
        } else if terrain.move_with_collisions(&mut particle.at, &mut particle.velocity, [dx, dy]) {
            drained(particle);
            particle.mark_removed();
        }
    }
}

/// Puts the particles in the order of their tiles, so that the transfers walk through memory.
pub fn sort(particles: &mut [Particle], terrain: &Terrain) {
    let tile = |particle: &Particle| terrain.layout.of(particle.spot());
    let mut places = vec![0u32; terrain.layout.size()];
    for particle in particles.iter() {
        places[tile(particle)] += 1;
    }
    // Turns the count of each tile into the place of its first particle.
    let mut before = 0;
    for place in &mut places {
        before += std::mem::replace(place, before);
    }
    for particle in Vec::from(&*particles) {
        let place = &mut places[tile(&particle)];
        particles[*place as usize] = particle;
        *place += 1;
    }
}
