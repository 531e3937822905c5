//! Wings, emitters and sinks that are drawn after the start. The settings reach them, and they
//! follow the box, as those of the start do.

use crate::brush::{Tool, token};
use crate::controls::{inflow_field, wing_fields};
use crate::obstacle::{Geometry, Obstacle};
use crate::plan::Plan;
use crate::world::ParticleWorld;
use sloshbox_kit::text::count;
use sloshbox_kit::{Area, Edit, Field, RecordedParts, Result, Shape, Spot, World, names};

/// The recorded edit that some settings are about.
struct Drawn {
    place: usize,
    /// A plan with only what that edit draws.
    alone: Plan,
}

impl ParticleWorld {
    pub fn tool_of(&self, edit: &Edit) -> Option<Tool> {
        let Edit::Paint { with, .. } = edit else { return None };
        Tool::read(with, &self.plan).ok()
    }

    fn drawn_alone(&self, edit: &Edit) -> Option<Plan> {
        let (tool, dabs) = self.tool_and_dabs(edit).ok()?;
        let mut plan = Plan::empty(self.plan.space);
        plan.paint(tool, *dabs.last()?, &Geometry::default()).ok()?;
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

    /// Where a smaller box would cut off a drawn wing, emitter or sink, squeezes that with the box.
    fn keep_drawn_inside(&self, old_box: Area, recorded: &mut [(u32, Edit)]) {
        let new_box = self.area();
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
                    for point in points {
                        *point = squeezed(*point);
                    }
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

impl RecordedParts for ParticleWorld {
    fn show_recorded(&self, recorded: &[(u32, Edit)], settings: &mut Vec<Field>) {
        let mut fields = Vec::new();
        if let Some(drawn) = self.drawn_wing(recorded)
            && let Some(&Obstacle::Wing { angle, naca, .. }) = drawn.alone.obstacles.first()
        {
            fields.extend(wing_fields(angle, naca));
        }
        if let Some(drawn) = self.drawn_emitter(recorded)
            && let Some(emitter) = drawn.alone.emitters.first()
        {
            fields.push(inflow_field(emitter.discs.velocity[0]));
        }
        settings.retain(|own| fields.iter().all(|field| field.key != own.key));
        // They go where the start's own would be, which is after the choice of style.
        let at = settings.len().min(1);
        settings.splice(at..at, fields);
    }

    fn set_recorded(&self, recorded: &mut [(u32, Edit)], key: &str, value: &str) -> Result<bool> {
        let drawn = match names::fold(key).as_str() {
            "angle" | "naca" => self.drawn_wing(recorded),
            "inflow" => self.drawn_emitter(recorded),
            _ => None,
        };
        let Some(Drawn { place, mut alone }) = drawn else { return Ok(false) };
        alone.set(key, value)?;
        if let (_, Edit::Paint { with, .. }) = &mut recorded[place]
            && let Some(token) = token(&alone)
        {
            *with = token;
        }
        Ok(true)
    }

    fn carry_over(&self, old: &dyn World, _: &Edit, recorded: &mut [(u32, Edit)]) -> Vec<String> {
        if old.area() == self.area() {
            return Vec::new();
        }
        self.keep_drawn_inside(old.area(), recorded);
        let is_cut = |stroke: &&Edit| {
            stroke.cost(old.area()).is_ok()
                && stroke.tiles_on(self.area()) < stroke.tiles_on(old.area())
        };
        match self.plan.strokes.iter().filter(is_cut).count() {
            0 => Vec::new(),
            cut => vec![format!("The box now cuts off {} of the start.", count(cut, "stroke"))],
        }
    }
}
