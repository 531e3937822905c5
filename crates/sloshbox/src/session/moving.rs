//! Moving the selection. Moves that follow each other count as one, so the tiles that it passes
//! over are not harmed, and it stops at the map's edge.

use super::{Session, When};
use crate::Scenario;
use sloshbox_kit::text::count;
use sloshbox_kit::tiles::EMPTY;
use sloshbox_kit::{Area, Edit, Result, World};

/// A selection that is on its way.
pub(super) struct MovingSelection {
    /// The scenario before the first of these moves, and its state at `tick`.
    scenario: Scenario,
    world: Box<dyn World>,
    /// When the move is made; 0 for a change of the start.
    tick: u32,
    from: Area,
    to: Area,
}

impl MovingSelection {
    /// The tiles under the selection that held something else.
    fn covered(&self) -> usize {
        let outside = self.to.spots().filter(|&spot| !self.from.contains(spot));
        outside.filter(|&spot| self.world.token(spot) != EMPTY).count()
    }
}

impl Session {
    /// Moves what is selected by so many tiles, or as far as the map allows.
    pub fn move_selection(&mut self, dx: i32, dy: i32, when: When) -> Result<()> {
        let Some(selection) = self.scenario().selection() else { return Ok(()) };
        let map = self.scenario().start.area();
        let to = Area {
            x: selection.x.saturating_add(dx).min(map.width - selection.width).max(0),
            y: selection.y.saturating_add(dy).min(map.height - selection.height).max(0),
            ..selection
        };
        if to == selection {
            self.news.push("The selection is at the edge of the map.".into());
            return Ok(());
        }
        let tick = self.edited_by(when).tick();
        let earlier = self.moving.take().filter(|it| it.tick == tick && it.to == selection);
        let joins_last = earlier.is_some();
        let mut moving = earlier.unwrap_or_else(|| MovingSelection {
            scenario: self.scenario().clone(),
            world: self.edited_by(when).snapshot(),
            tick,
            from: selection,
            to,
        });
        let covered_before = if joins_last { moving.covered() } else { 0 };
        moving.to = to;

        self.change(joins_last, &|scenario| {
            let shown = std::mem::replace(scenario, moving.scenario.clone());
            scenario.tick = shown.tick;
            scenario.viewpoint = shown.viewpoint;
            shown.start.scale().into_iter().for_each(|scale| scenario.set_scale(scale));
            scenario.select(Some(to));
            if to == moving.from {
                return Ok(());
            }
            scenario.edit(tick, &Edit::Move { area: moving.from, to: to.corner() })
        })?;
        if covered_before == 0 && moving.covered() > 0 {
            self.news.push(format!(
                "The selection now covers {} that held something. Move it on, or undo, to get that back.",
                count(moving.covered(), "tile")
            ));
        }
        self.moving = Some(moving);
        Ok(())
    }
}
