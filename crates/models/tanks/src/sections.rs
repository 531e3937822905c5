//! A pipe between tanks is a chain of small tanks, its sections. So it holds mixtures and heat as
//! they do, and any link can join it part-way along.

use crate::flow::GasState;
use crate::link::{Link, LinkKind};
use crate::network::Network;
use crate::plan::Plan;
use crate::tank::Tank;
use crate::typed;
use sloshbox_kit::{Place, Result, Spot, refuse};

const MOST_SECTIONS: f64 = 1000.0;
/// In squares: from one section to the next, and from a tank's middle to where its pipe begins.
const PITCH: f64 = 7.0;
const INSET: f64 = 5.0;

impl Network {
    /// Puts `count` sections between the ends of `link`. They start with the gas of the end at the
    /// lower pressure. The link at the other end takes the name, and closes the pipe if it is closed.
    pub fn lay_pipe(&mut self, name: String, link: Link, count: &str) -> Result<()> {
        let count = typed::up_to(count, "number of sections", MOST_SECTIONS)?;
        if count < 1.0 || count.fract() != 0.0 {
            refuse!("a pipe has a whole number of sections, from 1 to {MOST_SECTIONS}");
        }
        self.plan.check_ends(&link)?;
        let [from, to] = link.tanks();
        let runs_back = self.pressure(to) > self.pressure(from);
        let mut chain = vec![link.ends[0]];
        for n in 1..=count as usize {
            let section =
                self.add_tank(Tank::section(part_name(&name, &format!("section {n}"))?))?;
            self.fill_like(section, if runs_back { from } else { to });
            chain.push(section as u32);
        }
        chain.push(link.ends[1]);
        let last = chain.len() - 2;
        let piece = |n: usize| Link {
            ends: [chain[n], chain[n + 1]],
            ports: [
                if n == 0 { link.ports[0] } else { 0.0 },
                if n == last { link.ports[1] } else { 0.0 },
            ],
            ..link
        };
        let inlet = if runs_back { last } else { 0 };
        for n in (0..=last).filter(|&n| n != inlet) {
            self.add_link(
                part_name(&name, &format!("link {}", n + 1))?,
                Link { is_open: true, ..piece(n) },
            )?;
        }
        self.add_link(name, piece(inlet))
    }

    /// With the gas of `tank`, at its pressure and temperature.
    fn fill_like(&mut self, section: usize, tank: usize) {
        let share = self.plan.tanks[section].volume * GasState::of(self, tank).inverse_volume;
        for fluid in 0..self.plan.fluids.len() {
            if self.plan.liquid_density(fluid).is_none() {
                self.contents_mut(section)[fluid] = share * self.contents(tank)[fluid];
            }
        }
        self.kelvins[section] = self.kelvins[tank];
    }

    /// Turns a run of Factorio's pipes that is joined to nothing into three sections in its place,
    /// so that a tank can join it. Gives the one that is nearest to `tank`.
    pub fn replace_run_with_sections(&mut self, run: usize, tank: usize) -> Result<usize> {
        let [middle, other] = [run, tank].map(|n| self.plan.positions()[n]);
        let name = self.plan.tanks[run].name.clone();
        let section = |name, step: i32| Tank {
            at: Some(Spot::new(middle.x + step * PITCH as i32, middle.y)),
            ..Tank::section(name)
        };
        self.plan_mut().tanks[run] = section(name.clone(), 0);
        let left = self.add_tank(section(part_name(&name, "left")?, -1))?;
        let right = self.add_tank(section(part_name(&name, "right")?, 1))?;
        for (n, ends) in [[left, run], [run, right]].into_iter().enumerate() {
            let link = Link::new(LinkKind::Pipe, ends.map(|end| end as u32));
            self.add_link(part_name(&name, &format!("link {}", n + 1))?, link)?;
        }
        self.plan_mut().positions.take();
        Ok(if other.x < middle.x { left } else { right })
    }
}

impl Plan {
    /// The link of a pipe that joins these two tanks, either way round.
    pub fn pipe_link_between(&self, ends: [usize; 2]) -> Option<usize> {
        self.links.iter().position(|link| {
            link.kind == LinkKind::Pipe && link.tanks().iter().all(|tank| ends.contains(tank))
        })
    }

    /// As many as there is room to draw between two tanks.
    pub fn sections_between(&self, ends: [usize; 2]) -> usize {
        let [a, b] = ends.map(|tank| self.positions()[tank]);
        (((distance(a, b) - 2.0 * INSET) / PITCH) as usize).saturating_sub(1).clamp(1, 12)
    }

    /// Spaces the sections that have no position evenly between their pipe's ends, so that a pipe
    /// follows a tank that is moved.
    pub fn straighten_pipes(&self, positions: &mut [Spot]) {
        let is_loose = |n: usize| self.tanks[n].is_section && self.tanks[n].at.is_none();
        // A section's own pipe was laid before any other link joined it.
        let mut before = vec![None; self.tanks.len()];
        let mut after = before.clone();
        for [from, to] in self.links.iter().map(Link::tanks) {
            before[to].get_or_insert(from);
            after[from].get_or_insert(to);
        }
        for first in (0..self.tanks.len()).filter(|&n| is_loose(n)) {
            let Some(start) = before[first].filter(|&n| !is_loose(n)) else { continue };
            let mut last = first;
            while after[last] == Some(last + 1) && is_loose(last + 1) {
                last += 1;
            }
            let Some(end) = after[last] else { continue };
            let [a, b] = [positions[start], positions[end]];
            let length = distance(a, b).max(4.0 * INSET);
            let [near, far] =
                [start, end].map(|n| if self.tanks[n].is_section { 0.0 } else { INSET });
            let pitch = (length - near - far) / (last - first + 2) as f64;
            for (n, position) in (1..).zip(&mut positions[first..=last]) {
                let share = (near + f64::from(n) * pitch) / length;
                let along = |a: i32, b: i32| a + (f64::from(b - a) * share).round() as i32;
                *position = Spot::new(along(a.x, b.x), along(a.y, b.y));
            }
        }
    }
}

/// It goes into files and links, and so is held to the limit on any name.
fn part_name(pipe: &str, part: &str) -> Result<String> {
    typed::name(&format!("{pipe} {part}")).at("a part of the pipe")
}

fn distance(a: Spot, b: Spot) -> f64 {
    f64::from((b.x - a.x).pow(2) + (b.y - a.y).pow(2)).sqrt()
}
