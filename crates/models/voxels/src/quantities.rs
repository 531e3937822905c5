//! The numbers that can be read of the whole scene, and of one cube.

use crate::edit::read_put;
use crate::fluid::Flow;
use crate::terrain::Block;
use crate::thing::Thing;
use crate::world::VoxelWorld;
use sloshbox_kit::QuantityKind::{Count, Wavering};
use sloshbox_kit::{Edit, Quantities, Quantity, Subject};

#[rustfmt::skip]
static OF_SCENE: [Quantity; 7] = [
    Quantity::new("wet", "Wet cubes", "", Count).about("Cubes that hold flow"),
    Quantity::new("active", "Active", "", Wavering).about("Cubes that supply passed through in the last cycle"),
    Quantity::new("flow-out", "Flowing out", "", Wavering).about("The units that left the map in the last cycle"),
    Quantity::new("power", "Wheel power", "", Wavering).about("The units that passed water wheels in the last cycle"),
    Quantity::new("unspent", "Unspent", "", Wavering).about("The supply that found no room in the last cycle"),
    Quantity::new("top", "Top layer", "", Count).about("The height of the topmost wet cube"),
    Quantity::new("stone", "Stone", "", Count).about("Cubes of stone that lava and water have made"),
];

const LEVEL: Quantity =
    Quantity::new("level", "Level", "", Count).about("The units of flow in the cube");

impl Quantities for VoxelWorld {
    fn measurable(&self, of: Subject) -> Vec<Quantity> {
        match of {
            Subject::Scene => OF_SCENE.to_vec(),
            Subject::Cube(_) => vec![LEVEL],
            _ => Vec::new(),
        }
    }

    fn read(&self, of: Subject, id: &str) -> Option<f64> {
        if of == Subject::Scene {
            return self.read_scene(id).map(f64::from);
        }
        let level = self.fluid.get(self.cube(of)?).map_or(0, |wet| wet.level);
        (id == LEVEL.id).then_some(level.into())
    }

    fn enables(&self, id: &str, edit: &Edit) -> bool {
        match read_put(edit) {
            Ok((_, Thing::Block(Block::Wheel))) => id == "power",
            Ok((_, Thing::Source(Flow::Lava, _) | Thing::Pool(Flow::Lava))) => id == "stone",
            _ => false,
        }
    }
}

impl VoxelWorld {
    fn read_scene(&self, id: &str) -> Option<u32> {
        let has_lava = || self.sources.iter().any(|source| source.flow == Flow::Lava);
        Some(match id {
            "wet" => self.wet_cubes().count() as u32,
            "active" => self.wet_cubes().filter(|wet| wet.is_active_in(self.tick)).count() as u32,
            "flow-out" => self.flowed_out,
            "power" if !self.wheels.is_empty() => {
                self.wheels.iter().map(|&wheel| u32::from(self.power(wheel))).sum()
            }
            "unspent" => self.unspent,
            "top" => self.wet_cubes().map(|wet| wet.at.y() as u32).max().unwrap_or(0),
            "stone" if self.stone > 0 || has_lava() => self.stone,
            _ => return None,
        })
    }
}
