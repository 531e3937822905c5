//! What the page shows of a state.

use crate::world::{Disc, ParticleWorld};
use crate::{controls, draw, explain};
use sloshbox_kit::events::Events;
use sloshbox_kit::frame::{Frame, View};
use sloshbox_kit::{Controls, Explanation, Precision, Presentation, Result, Spot, Subject, Table};
use std::ops::Range;

impl Presentation for ParticleWorld {
    fn controls(&self) -> Controls {
        controls::describe(self)
    }

    fn working(&self, _: &str, _: &[Subject], precision: Precision) -> Result<Table> {
        self.whole_log(precision)
    }

    fn explanation(&self, subject: Subject, _: Precision) -> Explanation {
        let Subject::Particle(id) = subject else { return Explanation::default() };
        explain::disc(self, id)
    }

    fn draw(&self, view: &View, frame: &mut Frame) {
        match view.event.and_then(|n| self.at_collision(n as usize)) {
            Some((moment, collision)) => draw::picture(&moment, Some(&collision), view, frame),
            None => draw::picture(self, None, view, frame),
        }
    }

    fn events(&self) -> Option<&dyn Events> {
        Some(self)
    }
}

impl Events for ParticleWorld {
    fn log(&self, rows: Range<usize>, precision: Precision) -> (Table, usize) {
        explain::log(self, rows, precision)
    }

    /// The nearest disc, if one is near.
    fn pick(&self, tile: Spot, _: Option<u32>) -> Option<Subject> {
        let distance = |disc: &Disc| (disc.at - self.plan.middle(tile)).length();
        let reach = (2.0 * self.plan.space.diameter).max(self.plan.space.size[0] / 40.0);
        let near = self.discs.iter().filter(|disc| distance(disc) < reach);
        Some(Subject::Particle(near.min_by(|a, b| distance(a).total_cmp(&distance(b)))?.id))
    }
}
