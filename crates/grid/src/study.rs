//! What files, questions and exports need. The page's own modules leave it out.

use crate::settings::SEED;
use crate::{Cause, GridWorld, Method};
use serde_json::{Value, json};
use sloshbox_kit::{Area, Experiment, Report, Spot, Study, World, mass};

/// A tile is wet from this share of a full one, since the pressure grid sends traces far ahead.
const WET_FROM: f32 = 0.01;

impl<M: Method> Study for GridWorld<M> {
    fn write(&self) -> Vec<(&'static str, Value)> {
        self.drawing.write()
    }

    fn report_lazily(&self) -> Vec<(&'static str, Report<'_>)> {
        let cell = move |spot| {
            let tile = self.state.tile(spot);
            let mut cell = json!({"element": tile.main().id(), "kg": mass::as_printed(tile.kg())});
            for &(material, kg) in tile.contents.iter().filter(|_| tile.contents.len() > 1) {
                cell["mixture"][material.id()] = mass::as_printed(kg).into();
            }
            cell
        };
        let Area { width, height, .. } = self.area();
        let row = move |y| Area::new(0, y, width, 1).spots().map(cell).collect();
        vec![
            ("notes", Report::whole(self.cautions())),
            ("cells", Report::list((0..height).rev().map(row))),
        ]
    }

    fn is_wet(&self, spot: Spot) -> bool {
        let contents = self.state.tile(spot).contents;
        contents
            .iter()
            .any(|&(material, kg)| material.is_liquid() && kg >= WET_FROM * material.full_kg())
    }

    fn has_spilled(&self) -> bool {
        self.books.has(Cause::Drained)
    }

    fn has_draws(&self) -> bool {
        M::PARAMETERS.iter().any(|parameter| parameter.key == SEED.key)
    }

    fn experiment(&self) -> Option<Experiment> {
        self.state.experiment(self.context())
    }
}
