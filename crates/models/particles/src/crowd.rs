//! Placing discs where there is room: the start's lists and fills, and emitters.

use crate::TICKS_PER_SECOND;
use crate::buckets::Buckets;
use crate::gas::{Cause, Gas};
use crate::obstacle::Post;
use crate::plan::{Crowd, MOST_DISCS};
use crate::space::{Region, Vector, vector};
use sloshbox_kit::{Result, chance, refuse};
use std::f64::consts::TAU;

/// An emitter tries so many places for a disc.
const TRIES: usize = 6;

/// Random numbers that depend on nothing but the state.
pub struct Draws(u32);

impl Draws {
    pub fn new(gas: &Gas, purpose: u32) -> Self {
        Self(
            chance::mix(chance::salt(gas.plan.seed, gas.tick) ^ gas.next_id)
                .wrapping_add(chance::mix(purpose)),
        )
    }

    /// From 0 up to 1.
    pub fn share(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9);
        f64::from(chance::mix(self.0)) / 4_294_967_296.0
    }

    pub fn velocity(&mut self, crowd: &Crowd) -> Vector {
        crowd.velocity + vector(crowd.speed, 0.0).turned(TAU * self.share())
    }
}

/// Why a disc cannot be put somewhere.
#[derive(Clone, Copy)]
pub enum Hindrance {
    Outside,
    Disc(u32),
    Obstacle(usize),
}

/// What stands in and round a region.
pub struct Room {
    buckets: Buckets,
    standing: Vec<(Vector, Hindrance)>,
}

impl Room {
    /// About so many discs are `coming`.
    pub fn new(gas: &Gas, region: Region, coming: usize) -> Self {
        let mut room = Self::of_obstacles(gas, region, gas.discs.len() + coming);
        gas.discs.iter().for_each(|disc| room.take(disc.at, Hindrance::Disc(disc.id)));
        room
    }

    pub fn of_obstacles(gas: &Gas, region: Region, coming: usize) -> Self {
        Self::of_posts(gas, &gas.scenery.posts, region, coming)
    }

    pub fn of_posts(gas: &Gas, posts: &[Post], region: Region, coming: usize) -> Self {
        let space = gas.plan.space;
        let buckets = Buckets::new(space, region, space.diameter, posts.len() + coming);
        let mut room = Self { buckets, standing: Vec::new() };
        posts
            .iter()
            .for_each(|post| room.take(post.at, Hindrance::Obstacle(post.obstacle as usize)));
        room
    }

    #[inline]
    fn take(&mut self, at: Vector, what: Hindrance) {
        if self.buckets.insert(self.standing.len(), at) {
            self.standing.push((at, what));
        }
    }

    pub fn hindrance(&self, gas: &Gas, at: Vector) -> Option<Hindrance> {
        let (space, mut found) = (&gas.plan.space, None);
        if !space.room().grown(1e-9 * space.diameter).contains(at) {
            return Some(Hindrance::Outside);
        }
        self.buckets.near(at, |n| {
            let (other, what) = self.standing[n];
            found = found.or(space.overlaps(other - at).then_some(what));
        });
        found.or_else(|| gas.scenery.enclosing(at).map(Hindrance::Obstacle))
    }

    /// Adds a disc of unit mass if it fits, and says whether it did.
    pub fn put(&mut self, gas: &mut Gas, cause: Cause, at: Vector, velocity: Vector) -> bool {
        let fits = gas.discs.len() < MOST_DISCS
            && gas.next_id < crate::world::MOST_IDS
            && self.hindrance(gas, at).is_none();
        if fits {
            self.take(at, Hindrance::Disc(gas.next_id));
            gas.add(cause, at, velocity, 1.0);
        }
        fits
    }
}

pub fn populate(gas: &mut Gas) -> Result<()> {
    let plan = gas.plan.clone();
    let count = plan.fills.iter().fold(plan.listed.len(), |sum, fill| sum.saturating_add(fill.1));
    if count > MOST_DISCS {
        refuse!(PastLimit: "{count} discs are past the limit of {MOST_DISCS}");
    }
    let mut room = Room::new(gas, plan.space.whole(), count);
    for (n, disc) in (1..).zip(&plan.listed) {
        let ([x, y], [width, height]) = (disc.at.0, plan.space.size.0);
        match room.hindrance(gas, disc.at) {
            None => {}
            Some(Hindrance::Outside) => {
                refuse!(
                    "particle {n}, at [{x}, {y}], is not wholly inside the box of {width} x {height}"
                )
            }
            Some(Hindrance::Disc(id)) => refuse!(
                "particles {} and {n} overlap: their centres must be at least {} apart",
                id + 1,
                plan.space.diameter
            ),
            Some(Hindrance::Obstacle(other)) => refuse!(
                "particle {n} overlaps obstacle {}, a {}",
                other + 1,
                plan.obstacles[other].noun()
            ),
        }
        room.take(disc.at, Hindrance::Disc(gas.next_id));
        gas.add(Cause::Sprayed, disc.at, disc.velocity, disc.mass);
    }
    for (n, (crowd, count)) in (1..).zip(&plan.fills).filter(|fill| fill.1.1 > 0) {
        let mut draws = Draws::new(gas, n);
        let sites = sites(gas, &room, crowd.region, *count, &mut draws);
        if sites.len() < *count {
            refuse!("fill {n} has room for about {} discs, not {count}", sites.len());
        }
        let first = gas.discs.len();
        for (passed, &at) in sites.iter().enumerate() {
            let wanted = first + count - gas.discs.len();
            if draws.share() * ((sites.len() - passed) as f64) < wanted as f64 {
                room.put(gas, Cause::Sprayed, at, draws.velocity(crowd));
            }
        }
        // The crowd as a whole gets just the velocity that was asked for.
        let placed = &mut gas.discs[first..];
        let sum = placed
            .iter()
            .fold(Vector::default(), |sum, disc| sum + (crowd.velocity - disc.velocity));
        let shift = sum * if placed.len() > 1 { 1.0 / placed.len() as f64 } else { 0.0 };
        placed.iter_mut().for_each(|disc| disc.velocity += shift);
    }
    Ok(())
}

/// The free points of a shaken triangular lattice, which is drawn tighter until there are enough.
fn sites(gas: &Gas, room: &Room, region: Region, count: usize, draws: &mut Draws) -> Vec<Vector> {
    const ROW_PITCH: f64 = 0.866_025_403_784_438_7;
    /// Where obstacles or other discs leave less than this share free, the search gives up.
    const LEAST_FREE: f64 = 0.02;
    let space = &gas.plan.space;
    let loosest = (region.area() / (count as f64 * ROW_PITCH)).sqrt();
    let tightest = (1.001 * space.diameter).max(loosest * LEAST_FREE.sqrt());
    let mut spacing = loosest.max(tightest);
    loop {
        let columns = (region.size[0] / spacing).floor().max(1.0);
        let rows = (region.size[1] / (spacing * ROW_PITCH)).floor().max(1.0);
        // Rows alternate, so across a seam there must be an even number.
        let rows = if space.wraps[1] && rows > 1.0 { rows - rows % 2.0 } else { rows };
        let slack = 0.7 * (spacing - 1.001 * space.diameter);
        let mut sites = Vec::new();
        for row in 0..rows as u32 {
            for column in 0..columns as u32 {
                let stagger = if rows > 1.0 { 0.25 + 0.5 * f64::from(row % 2) } else { 0.5 };
                let site = region
                    .point((f64::from(column) + stagger) / columns, (f64::from(row) + 0.5) / rows);
                let at = site + vector(draws.share() - 0.5, draws.share() - 0.5) * slack;
                sites.extend(
                    (region.contains(at) && room.hindrance(gas, at).is_none()).then_some(at),
                );
            }
        }
        if sites.len() >= count || spacing == tightest {
            return sites;
        }
        spacing =
            (spacing * (sites.len() as f64 / count as f64).sqrt().clamp(0.7, 0.995)).max(tightest);
    }
}

/// Emitters keep the simulated time, which a tick that is cut short holds back.
pub fn emit(gas: &mut Gas) {
    let (plan, mut due, mut placed) = (gas.plan.clone(), 0, 0);
    for (n, (crowd, rate)) in (1..).zip(&plan.emitters) {
        let by = |seconds: f64| (seconds * rate + 1e-6) as u64;
        let count = by(gas.tally.seconds + gas.tally.ran) - by(gas.tally.seconds);
        if count == 0 {
            continue;
        }
        let (mut room, mut draws) =
            (Room::new(gas, crowd.region, count as usize), Draws::new(gas, n));
        for _ in 0..count {
            let velocity = draws.velocity(crowd);
            let mut place = || crowd.region.point(draws.share(), draws.share());
            placed +=
                u64::from((0..TRIES).any(|_| room.put(gas, Cause::Emitted, place(), velocity)));
        }
        due += count;
    }
    if due > 0 {
        let (tally, share) = (&mut gas.tally, (due - placed) as f64 / due as f64);
        tally.blocked += due - placed;
        tally.blocked_share += (share - tally.blocked_share) * 6.0 / f64::from(TICKS_PER_SECOND);
    }
}
