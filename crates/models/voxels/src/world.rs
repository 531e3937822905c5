use crate::cube::Cube;
use crate::edit::{read_put, write_put};
use crate::flood::{Flow, Wet};
use crate::terrain::Block;
use crate::thing::{Thing, read_supply};
use crate::valley::{LINGERING, Valley};
use crate::{controls, cycle, draw, explain, file};
use serde_json::{Value, json};
use sloshbox_kit::events::{Events, Gauge};
use sloshbox_kit::frame::{Frame, View};
use sloshbox_kit::volume::Volume;
use sloshbox_kit::{
    Area, Controls, Edit, Explanation, Field, Ledger, Precision, Report, Result, Spot, StateHasher,
    Study, Table, World, names,
};
use std::ops::Range;

#[rustfmt::skip]
static GAUGES: [Gauge; 7] = [
    Gauge::steady("wet", "Wet cubes", "Cubes that hold flow"),
    Gauge::wavering("active", "Active", "Cubes that supply passed through in the last cycle"),
    Gauge::wavering("flow-out", "Flowing out", "The units that left the map in the last cycle"),
    Gauge::wavering("power", "Wheel power", "The units that passed water wheels in the last cycle"),
    Gauge::wavering("unspent", "Unspent", "The supply that found no room in the last cycle"),
    Gauge::steady("top", "Top layer", "The height of the topmost wet cube"),
    Gauge::steady("stone", "Stone", "Cubes of stone that lava and water have made"),
];

impl Valley {
    /// A cube is selected as the spot (x, y x depth + z).
    pub fn cube_at(&self, spot: Spot) -> Option<Cube> {
        let depth = self.terrain.size[2];
        self.terrain.cube([spot.x, spot.y / depth, spot.y % depth])
    }

    fn wet(&self) -> impl Iterator<Item = &Wet> {
        self.flood.all().iter().filter(|wet| wet.level > 0)
    }

    /// The topmost cube of a column, no higher than `top`, that has anything in it.
    pub fn topmost(&self, x: i32, z: i32, top: i32) -> Option<Cube> {
        let is_taken =
            |&cube: &Cube| self.terrain.block(cube) != Block::Air || self.flood.get(cube).is_some();
        (0..=top.min(self.terrain.size[1] - 1)).rev().map(|y| Cube::new([x, y, z])).find(is_taken)
    }
}

impl World for Valley {
    fn tick(&self) -> u32 {
        self.tick
    }

    fn step(&mut self) {
        cycle::run(self, false, &mut |_| {});
    }

    fn step_readably(&mut self) {
        cycle::run(self, true, &mut |_| {});
    }

    fn still_since(&self) -> Option<u32> {
        let can_evaporate = || self.plan.evaporation > 0.0 && self.wet().any(|wet| !wet.is_source);
        let wait = if self.wet().any(|wet| self.lingers(wet)) { LINGERING } else { 1 };
        (self.tick > self.busy_until + wait && !can_evaporate()).then_some(self.busy_until)
    }

    fn snapshot(&self) -> Box<dyn World> {
        Box::new(self.clone())
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.terrain.bytes() + self.flood.bytes()
    }

    fn hash(&self) -> u64 {
        let mut hasher = StateHasher::default();
        self.terrain.stamps().iter().for_each(|&stamp| hasher.word(stamp));
        for wet in self.flood.in_order() {
            hasher.word(wet.at.0);
            hasher.word(if wet.supplied == self.tick { wet.through.into() } else { 0 });
            hasher.bytes(&[wet.flow as u8, wet.level, wet.parent.map_or(6, |face| face as u8)]);
        }
        hasher.finish()
    }

    /// The map from above, with z = 0 at the top.
    fn area(&self) -> Area {
        // The page stretches a map of one row.
        Area::new(0, 0, self.terrain.size[0], self.terrain.size[2].max(2))
    }

    fn check(&self, edit: &Edit) -> Result<Edit> {
        self.checked(edit)
    }

    fn apply(&mut self, edit: &Edit) -> Result<()> {
        self.edit(edit)
    }

    fn would_accept(&self, edit: &Edit) -> Result<()> {
        let (span, thing) = self.read_put(edit)?;
        self.check_put(span, thing)
    }

    fn edit_work(&self, edit: &Edit) -> Result<u64> {
        let (span, thing) = self.read_put(edit)?;
        Ok(4 * thing.volume_in(span))
    }

    fn ledger(&self) -> Ledger {
        self.books.ledger(&self.flood)
    }

    fn cautions(&self) -> Vec<String> {
        Vec::new()
    }

    fn controls(&self) -> Controls {
        controls::describe(self)
    }

    fn table(&self, _: &str, _: &[Spot], precision: Precision) -> Table {
        self.whole_log(precision).unwrap_or_default()
    }

    fn explain(&self, spot: Spot, _: Precision) -> Explanation {
        self.cube_at(spot).map(|cube| explain::cube(self, cube)).unwrap_or_default()
    }

    fn draw(&self, view: &View, frame: &mut Frame) {
        draw::from_above(self, view, frame);
    }

    fn events(&self) -> Option<&dyn Events> {
        Some(self)
    }

    fn study(&self) -> Option<&dyn Study> {
        Some(self)
    }
}

impl Events for Valley {
    fn gauges(&self) -> &'static [Gauge] {
        &GAUGES
    }

    fn read(&self, gauge: usize) -> Option<f64> {
        let has_lava = || self.sources.iter().any(|source| source.flow == Flow::Lava);
        let reading = match GAUGES.get(gauge)?.id {
            "wet" => self.wet().count() as u32,
            "active" => self.wet().filter(|wet| wet.is_active_in(self.tick)).count() as u32,
            "flow-out" => self.flowed_out,
            "power" => self
                .wheels
                .iter()
                .map(|&wheel| u32::from(self.power(wheel)))
                .reduce(|a, b| a + b)?,
            "unspent" => self.unspent,
            "top" => self.wet().map(|wet| wet.at.y() as u32).max().unwrap_or(0),
            _ => Some(self.stone).filter(|&stone| stone > 0 || has_lava())?,
        };
        Some(reading.into())
    }

    fn log(&self, rows: Range<usize>, _: Precision) -> (Table, usize) {
        explain::log(self, rows)
    }

    fn selectable(&self) -> Area {
        let [width, height, depth] = self.terrain.size;
        Area::new(0, 0, width, height * depth)
    }

    fn pick(&self, tile: Spot, layer: Option<u32>) -> Option<Spot> {
        let [x, _, z] = self.terrain.cube([tile.x, 0, self.area().height - 1 - tile.y])?.xyz();
        let y = self.topmost(x, z, layer.map_or(i32::MAX, |layer| layer.min(255) as i32))?.y();
        Some(Spot::new(x, y * self.terrain.size[2] + z))
    }

    fn name(&self, spot: Spot) -> String {
        self.cube_at(spot).map_or(String::new(), |cube| format!("Cube {cube}"))
    }

    fn work(&self) -> u64 {
        let [width, _, depth] = self.terrain.size.map(|side| side as u64);
        100 + 4 * (width * depth + self.flood.all().len() as u64)
    }

    fn enables(&self, gauge: usize, edit: &Edit) -> bool {
        matches!(
            (GAUGES[gauge].id, read_put(edit)),
            ("power", Ok((_, Thing::Block(Block::Wheel))))
                | ("stone", Ok((_, Thing::Source(Flow::Lava, _) | Thing::Pool(Flow::Lava))))
        )
    }

    fn show_recorded(&self, recorded: &[(u32, Edit)], settings: &mut Vec<Field>) {
        if let Some(source) = self.first_placed_source(recorded) {
            // Where the start's own would be: after the choice of method.
            settings.insert(settings.len().min(1), controls::supply_field(source.supply));
        }
    }

    fn set_recorded(&self, recorded: &mut [(u32, Edit)], key: &str, value: &str) -> Result<bool> {
        let source = self.first_placed_source(recorded).filter(|_| names::fold(key) == "supply");
        let Some(source) = source else { return Ok(false) };
        let (_, edit) = &mut recorded[source.place];
        *edit = write_put(source.span, Thing::Source(source.flow, read_supply(value)?));
        Ok(true)
    }

    fn carry_over(
        &self,
        old: &dyn World,
        change: &Edit,
        recorded: &mut [(u32, Edit)],
    ) -> Vec<String> {
        let old = old.events().and_then(Events::volume);
        old.map_or(Vec::new(), |old| self.follow_ground(old, change, recorded))
    }

    fn volume(&self) -> Option<&dyn Volume> {
        Some(self)
    }
}

impl Study for Valley {
    fn write(&self) -> Vec<(&'static str, Value)> {
        file::write(&self.plan)
    }

    fn report_lazily(&self) -> Vec<(&'static str, Report<'_>)> {
        let cube = |wet: &Wet| {
            json!({
                "at": wet.at.xyz(), "flow": wet.flow.name(), "level": wet.level,
                "active": wet.is_active_in(self.tick), "parent": wet.parent().map(Cube::xyz),
            })
        };
        let wheel = |&at: &Cube| json!({"at": at.xyz(), "power": self.power(at)});
        vec![
            ("gauges", Report::whole(self.readings())),
            ("wheels", Report::list(self.wheels.iter().map(wheel))),
            ("cubes", Report::list(self.flood.in_order().into_iter().map(cube))),
        ]
    }

    fn has_spilled(&self) -> bool {
        self.books.has_flowed_out()
    }

    fn has_draws(&self) -> bool {
        true
    }
}
