//! A [`GridWorld`] in files, links and the JSON that `sloshbox run` prints.

use crate::{GridWorld, Method};
use serde_json::{Value, json};
use sloshbox_kit::{Area, Export, Report, World, mass};

impl<M: Method> Export for GridWorld<M> {
    fn write(&self) -> Vec<(&'static str, Value)> {
        self.drawing.write()
    }

    fn pack(&self) -> Vec<u8> {
        self.drawing.pack()
    }

    fn report(&self) -> Vec<(&'static str, Report<'_>)> {
        let cell = move |spot| {
            let tile = self.state.tile(spot);
            let mut cell = json!({"element": tile.main().id(), "kg": mass::as_printed(tile.kg())});
            if tile.contents.len() > 1 {
                for &(material, kg) in &tile.contents {
                    cell["mixture"][material.id()] = mass::as_printed(kg).into();
                }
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
}
