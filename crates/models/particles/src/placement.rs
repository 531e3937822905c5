//! Placing discs where there is room: the start's lists and fills, and emitters.

use crate::TICKS_PER_SECOND;
use crate::buckets::Buckets;
use crate::obstacle::Post;
use crate::plan::{Emitter, Fill, MOST_DISCS};
use crate::random::Random;
use crate::space::{Region, Vector, vector};
use crate::subjects::MOST_IDS;
use crate::world::{Cause, Counters, ParticleWorld};
use sloshbox_kit::{Result, refuse};

/// An emitter tries so many places for a disc.
const TRIES: usize = 6;

/// Why a disc cannot be put somewhere.
#[derive(Clone, Copy)]
pub enum Obstruction {
    Outside,
    Disc(u32),
    Obstacle(usize),
}

/// The discs and posts in and near a region.
pub struct Occupancy {
    buckets: Buckets,
    occupants: Vec<(Vector, Obstruction)>,
}

impl Occupancy {
    /// About `expected` more discs will be put in it.
    pub fn new(world: &ParticleWorld, region: Region, expected: usize) -> Self {
        let mut occupancy = Self::of_obstacles(world, region, world.discs.len() + expected);
        for disc in &world.discs {
            occupancy.insert(disc.at, Obstruction::Disc(disc.id));
        }
        occupancy
    }

    pub fn of_obstacles(world: &ParticleWorld, region: Region, expected: usize) -> Self {
        Self::of_posts(world, &world.geometry.posts, region, expected)
    }

    pub fn of_posts(
        world: &ParticleWorld,
        posts: &[Post],
        region: Region,
        expected: usize,
    ) -> Self {
        let space = world.plan.space;
        let buckets = Buckets::new(space, region, space.diameter, posts.len() + expected);
        let mut occupancy = Self { buckets, occupants: Vec::new() };
        for post in posts {
            occupancy.insert(post.at, Obstruction::Obstacle(post.obstacle as usize));
        }
        occupancy
    }

    #[inline]
    fn insert(&mut self, at: Vector, what: Obstruction) {
        if self.buckets.insert(self.occupants.len(), at) {
            self.occupants.push((at, what));
        }
    }

    pub fn obstruction(&self, world: &ParticleWorld, at: Vector) -> Option<Obstruction> {
        let space = &world.plan.space;
        let mut found = None;
        if !space.centre_bounds().grown(1e-9 * space.diameter).contains(at) {
            return Some(Obstruction::Outside);
        }
        self.buckets.near(at, |n| {
            let (other, what) = self.occupants[n];
            if found.is_none() && space.overlaps(other - at) {
                found = Some(what);
            }
        });
        found.or_else(|| world.geometry.enclosing(at).map(Obstruction::Obstacle))
    }

    /// Adds a disc of unit mass if it fits, and says whether it did.
    pub fn put(
        &mut self,
        world: &mut ParticleWorld,
        cause: Cause,
        at: Vector,
        velocity: Vector,
    ) -> bool {
        let fits = world.discs.len() < MOST_DISCS
            && world.next_id < MOST_IDS
            && self.obstruction(world, at).is_none();
        if fits {
            self.insert(at, Obstruction::Disc(world.next_id));
            world.add(cause, at, velocity, 1.0);
        }
        fits
    }
}

/// Makes the discs of the start.
pub fn populate(world: &mut ParticleWorld) -> Result<()> {
    let plan = world.plan.clone();
    let count =
        plan.fills.iter().fold(plan.listed.len(), |sum, fill| sum.saturating_add(fill.count));
    if count > MOST_DISCS {
        refuse!(PastLimit: "{count} discs are past the limit of {MOST_DISCS}");
    }
    let mut occupancy = Occupancy::new(world, plan.space.whole(), count);
    for (n, disc) in (1..).zip(&plan.listed) {
        let [x, y] = disc.at.0;
        let [width, height] = plan.space.size.0;
        match occupancy.obstruction(world, disc.at) {
            None => {}
            Some(Obstruction::Outside) => {
                refuse!(
                    "particle {n}, at [{x}, {y}], is not wholly inside the box of {width} x {height}"
                )
            }
            Some(Obstruction::Disc(id)) => refuse!(
                "particles {} and {n} overlap: their centres must be at least {} apart",
                id + 1,
                plan.space.diameter
            ),
            Some(Obstruction::Obstacle(other)) => refuse!(
                "particle {n} overlaps obstacle {}, a {}",
                other + 1,
                plan.obstacles[other].noun()
            ),
        }
        occupancy.insert(disc.at, Obstruction::Disc(world.next_id));
        world.add(Cause::Sprayed, disc.at, disc.velocity, disc.mass);
    }
    for (n, &Fill { discs: distribution, count }) in (1..).zip(&plan.fills) {
        if count == 0 {
            continue;
        }
        let mut random = Random::new(world, n);
        let sites = sites(world, &occupancy, distribution.region, count, &mut random);
        if sites.len() < count {
            refuse!("fill {n} has room for about {} discs, not {count}", sites.len());
        }
        let first = world.discs.len();
        // Selection sampling: it takes `count` of the sites, each with the same odds.
        for (passed, &at) in sites.iter().enumerate() {
            let wanted = first + count - world.discs.len();
            if random.uniform() * ((sites.len() - passed) as f64) < wanted as f64 {
                occupancy.put(world, Cause::Sprayed, at, random.velocity(&distribution));
            }
        }
        // The random velocities do not cancel exactly, so all are shifted to give the fill's mean.
        let placed = &mut world.discs[first..];
        let sum = placed
            .iter()
            .fold(Vector::default(), |sum, disc| sum + (distribution.velocity - disc.velocity));
        let shift = sum * if placed.len() > 1 { 1.0 / placed.len() as f64 } else { 0.0 };
        for disc in placed {
            disc.velocity += shift;
        }
    }
    Ok(())
}

/// The free points of a jittered triangular lattice, which is made finer until there are enough.
fn sites(
    world: &ParticleWorld,
    occupancy: &Occupancy,
    region: Region,
    count: usize,
    random: &mut Random,
) -> Vec<Vector> {
    /// The distance between rows, in spacings: the root of 3, over 2.
    const ROW_PITCH: f64 = 0.866_025_403_784_438_7;
    /// Where obstacles or other discs leave less than this share free, the search gives up.
    const LEAST_FREE: f64 = 0.02;
    let space = &world.plan.space;
    let loosest = (region.area() / (count as f64 * ROW_PITCH)).sqrt();
    let tightest = (1.001 * space.diameter).max(loosest * LEAST_FREE.sqrt());
    let mut spacing = loosest.max(tightest);
    loop {
        let columns = (region.size[0] / spacing).floor().max(1.0);
        let rows = (region.size[1] / (spacing * ROW_PITCH)).floor().max(1.0);
        // Every other row is shifted, so a box that wraps needs an even number of them.
        let rows = if space.wraps[1] && rows > 1.0 { rows - rows % 2.0 } else { rows };
        let slack = 0.7 * (spacing - 1.001 * space.diameter);
        let mut sites = Vec::new();
        for row in 0..rows as u32 {
            for column in 0..columns as u32 {
                let stagger = if rows > 1.0 { 0.25 + 0.5 * f64::from(row % 2) } else { 0.5 };
                let site = region
                    .point((f64::from(column) + stagger) / columns, (f64::from(row) + 0.5) / rows);
                let at = site + vector(random.uniform() - 0.5, random.uniform() - 0.5) * slack;
                if region.contains(at) && occupancy.obstruction(world, at).is_none() {
                    sites.push(at);
                }
            }
        }
        if sites.len() >= count || spacing == tightest {
            return sites;
        }
        spacing =
            (spacing * (sites.len() as f64 / count as f64).sqrt().clamp(0.7, 0.995)).max(tightest);
    }
}

/// Emitters go by the simulated seconds, so they make fewer discs in a tick that is cut short.
pub fn emit(world: &mut ParticleWorld) {
    let plan = world.plan.clone();
    let mut due = 0;
    let mut placed = 0;
    for (n, Emitter { discs: distribution, rate }) in (1..).zip(&plan.emitters) {
        let due_by = |seconds: f64| (seconds * rate + 1e-6) as u64;
        let Counters { seconds, last_duration, .. } = world.counters;
        let count = due_by(seconds + last_duration) - due_by(seconds);
        if count == 0 {
            continue;
        }
        let mut occupancy = Occupancy::new(world, distribution.region, count as usize);
        let mut random = Random::new(world, n);
        for _ in 0..count {
            let velocity = random.velocity(distribution);
            let mut place = || distribution.region.point(random.uniform(), random.uniform());
            if (0..TRIES).any(|_| occupancy.put(world, Cause::Emitted, place(), velocity)) {
                placed += 1;
            }
        }
        due += count;
    }
    if due > 0 {
        let counters = &mut world.counters;
        let share = (due - placed) as f64 / due as f64;
        counters.blocked += due - placed;
        // A moving average over about a sixth of a second.
        counters.blocked_share +=
            (share - counters.blocked_share) * 6.0 / f64::from(TICKS_PER_SECOND);
    }
}
