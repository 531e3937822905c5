//! What the page shows of a state.

use crate::world::VoxelWorld;
use crate::{controls, draw, explain};
use sloshbox_kit::events::Events;
use sloshbox_kit::frame::{Frame, View};
use sloshbox_kit::volume::Volume;
use sloshbox_kit::{
    Controls, Explanation, Precision, Presentation, Result, Spot, Subject, Table, World,
};
use std::ops::Range;

impl Presentation for VoxelWorld {
    fn controls(&self) -> Controls {
        controls::describe(self)
    }

    fn working(&self, _: &str, _: &[Subject], precision: Precision) -> Result<Table> {
        self.whole_log(precision)
    }

    fn explanation(&self, subject: Subject, _: Precision) -> Explanation {
        self.cube(subject).map(|cube| explain::cube(self, cube)).unwrap_or_default()
    }

    fn draw(&self, view: &View, frame: &mut Frame) {
        draw::from_above(self, view, frame);
    }

    fn events(&self) -> Option<&dyn Events> {
        Some(self)
    }
}

impl Events for VoxelWorld {
    fn log(&self, rows: Range<usize>, _: Precision) -> (Table, usize) {
        explain::log(self, rows)
    }

    fn pick(&self, tile: Spot, layer: Option<u32>) -> Option<Subject> {
        let [x, _, z] = self.terrain.cube([tile.x, 0, self.area().height - 1 - tile.y])?.xyz();
        let top = layer.map_or(i32::MAX, |layer| layer.min(255) as i32);
        Some(Subject::Cube(self.topmost(x, z, top)?.xyz()))
    }

    fn volume(&self) -> Option<&dyn Volume> {
        Some(self)
    }
}
