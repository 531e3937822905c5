//! Laying and cutting pipes and wires along a shape.

use super::site::{Overlap, Site};
use super::spec::Spec;
use crate::state::build::{Line, STEPS};
use sloshbox_kit::{Area, Result, Shape, Spot};

pub fn first_spot(shape: &Shape) -> Spot {
    match shape {
        Shape::Stroke { points, .. } => points.first().copied().unwrap_or_default(),
        Shape::Rectangle(area) => area.corner(),
        Shape::Fill(spot) => *spot,
    }
}

/// The tiles that a pipe or a wire is drawn through, each with the sides on which it goes on.
/// A stroke is one tile wide, and between two points it runs level first.
fn course(shape: &Shape, map: Area) -> Vec<(Spot, Vec<usize>)> {
    const LEFT: usize = 0;
    const RIGHT: usize = 1;
    const UP: usize = 2;
    const DOWN: usize = 3;
    let mut course = Vec::new();
    match shape {
        Shape::Stroke { points, .. } => {
            let mut spot = first_spot(shape);
            for to in points {
                let ways = [
                    (LEFT, spot.x - to.x),
                    (RIGHT, to.x - spot.x),
                    (UP, to.y - spot.y),
                    (DOWN, spot.y - to.y),
                ];
                for (side, steps) in ways {
                    for _ in 0..steps {
                        course.extend(map.contains(spot).then(|| (spot, vec![side])));
                        spot = spot.offset(STEPS[side].0, STEPS[side].1);
                    }
                }
            }
            course.extend(map.contains(spot).then(|| (spot, Vec::new())));
        }
        Shape::Rectangle(area) => {
            for spot in map.overlap(*area).unwrap_or_default().spots() {
                let stays_inside =
                    |&side: &usize| area.contains(spot.offset(STEPS[side].0, STEPS[side].1));
                course.push((spot, [RIGHT, UP].into_iter().filter(stays_inside).collect()));
            }
        }
        Shape::Fill(spot) => course.push((*spot, Vec::new())),
    }
    course
}

/// Lays pipe or wire, and joins it along its way. Another sort that is there stays, unless it
/// `replaces` that.
pub fn lay(site: &mut Site, spec: &Spec, shape: &Shape, replaces: bool) -> Result<()> {
    for (origin, _) in course(shape, site.state.grid.area) {
        let mut spec = spec.clone();
        spec.building.origin = origin;
        if let Some((_, old)) = site.same_as(&spec.building).filter(|_| !replaces) {
            spec.building.def = old.def;
        }
        site.place(&spec, origin, Overlap::Refused)?;
    }
    if let Some(line) = spec.building.def.line() {
        set_joints(site, line, shape, true);
    }
    Ok(())
}

pub fn set_joints(site: &mut Site, line: Line, shape: &Shape, is_joined: bool) {
    for (spot, sides) in course(shape, site.state.grid.area) {
        sides.into_iter().for_each(|side| site.set_joint(line, spot, side, is_joined));
    }
}
