//! Wings, emitters and sinks that are drawn after the start. The settings reach them, and they
//! follow the box, as those of the start do.

use crate::brush::Tool;
use crate::controls::{inflow_field, wing_fields};
use crate::gas::Gas;
use crate::obstacle::{Obstacle, Scenery};
use crate::plan::Plan;
use sloshbox_kit::number::whole_text;
use sloshbox_kit::{Area, Edit, Field, Result, Shape, Spot, names};

/// The recorded edit that some settings are about.
struct Drawn {
    place: usize,
    /// A plan with only what that edit draws.
    alone: Plan,
}

impl Gas {
    pub fn tool_of(&self, edit: &Edit) -> Option<Tool> {
        let Edit::Paint { with, .. } = edit else { return None };
        Tool::read(with, &self.plan).ok()
    }

    fn drawn_alone(&self, edit: &Edit) -> Option<Plan> {
        let (tool, dabs) = self.brushwork(edit).ok()?;
        let mut plan = Plan::empty(self.plan.space);
        plan.paint(tool, *dabs.last()?, &Scenery::default()).ok()?;
        Some(plan)
    }

    /// Each wing replaces the one before, so the last is the one that stays.
    fn drawn_wing(&self, recorded: &[(u32, Edit)]) -> Option<Drawn> {
        let is_wing = |(_, edit): &_| matches!(self.tool_of(edit), Some(Tool::Wing { .. }));
        let place = recorded.iter().rposition(is_wing)?;
        let (_, edit) = &recorded[place];
        Some(Drawn { place, alone: self.drawn_alone(edit)? })
    }

    /// The scene's first emitter, if the start has none.
    fn drawn_emitter(&self, recorded: &[(u32, Edit)]) -> Option<Drawn> {
        if !self.plan.emitters.is_empty() {
            return None;
        }
        let is_emitter = |(_, edit): &_| matches!(self.tool_of(edit), Some(Tool::Emitter(..)));
        let place = recorded.iter().position(is_emitter)?;
        let (_, edit) = &recorded[place];
        Some(Drawn { place, alone: self.drawn_alone(edit)? })
    }

    pub fn show_drawn(&self, recorded: &[(u32, Edit)], settings: &mut Vec<Field>) {
        let mut fields = Vec::new();
        if let Some(drawn) = self.drawn_wing(recorded)
            && let Some(&Obstacle::Wing { angle, naca, .. }) = drawn.alone.obstacles.first()
        {
            fields.extend(wing_fields(angle, naca));
        }
        if let Some(drawn) = self.drawn_emitter(recorded)
            && let Some((crowd, _)) = drawn.alone.emitters.first()
        {
            fields.push(inflow_field(crowd.velocity[0]));
        }
        settings.retain(|own| fields.iter().all(|field| field.key != own.key));
        // Where the start's own would be: after the choice of style.
        let at = settings.len().min(1);
        settings.splice(at..at, fields);
    }

    pub fn set_drawn(&self, recorded: &mut [(u32, Edit)], key: &str, value: &str) -> Result<bool> {
        let drawn = match names::fold(key).as_str() {
            "angle" | "naca" => self.drawn_wing(recorded),
            "inflow" => self.drawn_emitter(recorded),
            _ => None,
        };
        let Some(Drawn { place, mut alone }) = drawn else { return Ok(false) };
        alone.set(key, value)?;
        if let ((_, Edit::Paint { with, .. }), Some(token)) = (&mut recorded[place], token(&alone))
        {
            *with = token;
        }
        Ok(true)
    }

    /// Squeezes with the box those wings, emitters and sinks that it would otherwise cut off.
    pub fn keep_drawn_inside(&self, old_box: Area, recorded: &mut [(u32, Edit)]) {
        let new_box = self.tiles();
        let squeezed = |spot: Spot| {
            Spot::new(
                spot.x * new_box.width / old_box.width,
                spot.y * new_box.height / old_box.height,
            )
        };
        for (_, edit) in recorded {
            let follows_box = matches!(
                self.tool_of(edit),
                Some(Tool::Wing { .. } | Tool::Emitter(..) | Tool::Sink)
            );
            if !follows_box || edit.tiles_on(new_box) >= edit.tiles_on(old_box) {
                continue;
            }
            let alone = self.drawn_alone(edit);
            match edit {
                Edit::Paint { shape: Shape::Stroke { points, .. }, with } => {
                    points.iter_mut().for_each(|point| *point = squeezed(*point));
                    // The stroke's slope has changed, so the token has to keep the angle.
                    if let Some(token) = alone.as_ref().and_then(token) {
                        *with = token;
                    }
                }
                Edit::Paint { shape: Shape::Rectangle(area), .. } => {
                    let last = area.corner().offset(area.width - 1, area.height - 1);
                    *area = Area::around(&[squeezed(area.corner()), squeezed(last)]);
                }
                _ => {}
            }
        }
    }
}

/// The brush that draws the wing or the emitter of a plan that has only that.
fn token(alone: &Plan) -> Option<String> {
    if let Some(&Obstacle::Wing { angle, naca, .. }) = alone.obstacles.first() {
        return Some(format!("wing:{naca:04}:angle={}", whole_text(angle)));
    }
    let (crowd, rate) = alone.emitters.first()?;
    let numbers = [crowd.velocity[0], crowd.velocity[1], crowd.speed, *rate];
    Some(format!("emitter:{}", numbers.map(whole_text).join(":")))
}
