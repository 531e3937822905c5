use crate::brush::Tool;
use crate::flight::most_events;
use crate::gas::{Disc, Gas};
use crate::gauges::GAUGES;
use crate::plan::{Listed, MOST_DISCS};
use crate::{TICK, controls, draw, explain, file, maxwell};
use serde_json::{Value, json};
use sloshbox_kit::events::{Events, Gauge};
use sloshbox_kit::frame::{Frame, View};
use sloshbox_kit::number::brief;
use sloshbox_kit::text::count;
use sloshbox_kit::{
    Area, Controls, Edit, Experiment, Explanation, Field, Ledger, Precision, Report, Result, Shape,
    Spot, StateHasher, Study, Table, World,
};
use std::ops::Range;

/// A disc is selected as the spot (id % this, id / this), since a link holds 16 bits of each.
const IDS_A_ROW: u32 = 30_000;
pub const MOST_IDS: u32 = IDS_A_ROW * IDS_A_ROW;

pub fn id_at(spot: Spot) -> u32 {
    spot.y as u32 * IDS_A_ROW + spot.x as u32
}

impl Gas {
    pub fn tiles(&self) -> Area {
        let [width, height] = self
            .plan
            .space
            .size
            .0
            .map(|side| (side / self.plan.space.diameter - 1e-9).ceil() as i32);
        // The page stretches a map of one row.
        Area::new(0, 0, width, height.max(2))
    }
}

impl World for Gas {
    fn tick(&self) -> u32 {
        self.tick
    }

    fn step(&mut self) {
        self.advance(false, &mut |_| true);
    }

    fn step_readably(&mut self) {
        self.advance(true, &mut |_| true);
    }

    fn still_since(&self) -> Option<u32> {
        let plan = &*self.plan;
        let is_left_alone = !plan.has_forces() && plan.emitters.is_empty() && plan.sinks.is_empty();
        (is_left_alone && self.discs.iter().all(|disc| disc.velocity.squared() == 0.0))
            .then_some(self.tick)
    }

    fn snapshot(&self) -> Box<dyn World> {
        Box::new(self.clone())
    }

    fn bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&self.discs[..])
            + size_of_val(&self.bonds[..])
            + self.averages.bytes()
    }

    fn hash(&self) -> u64 {
        let mut hasher = StateHasher::default();
        for number in self.discs.iter().flat_map(|disc| [disc.at.0, disc.velocity.0]).flatten() {
            hasher.bytes(&number.to_le_bytes());
        }
        self.bonds.iter().flatten().for_each(|&disc| hasher.word(disc));
        hasher.finish()
    }

    fn area(&self) -> Area {
        self.tiles()
    }

    fn check(&self, edit: &Edit) -> Result<Edit> {
        self.checked(edit)
    }

    fn apply(&mut self, edit: &Edit) -> Result<()> {
        self.edit(edit)
    }

    fn would_accept(&self, edit: &Edit) -> Result<()> {
        let (tool, dabs) = self.brushwork(&self.checked(edit)?)?;
        if self.is_within_limits(tool, &dabs) { Ok(()) } else { self.clone().edit(edit) }
    }

    fn edit_work(&self, edit: &Edit) -> Result<u64> {
        let (tool, dabs) = self.brushwork(edit)?;
        Ok(self.painting_work(tool, &dabs))
    }

    fn ledger(&self) -> Ledger {
        self.books()
    }

    fn cautions(&self) -> Vec<String> {
        let (tally, mut cautions) = (&self.tally, Vec::new());
        if tally.ticks_cut_short > 0 {
            cautions.push(format!(
                "Discs are jammed or too fast: {} of the ticks ended early, at the limit of {} events. No collision was dropped; {} s have passed, not {}.",
                tally.ticks_cut_short,
                most_events(self.discs.len()),
                brief(tally.seconds),
                brief(f64::from(self.tick) * TICK),
            ));
        }
        if tally.blocked_share > 0.5 && !self.plan.emitters.is_empty() {
            let cause = match self.discs.len() {
                MOST_DISCS => format!("The box holds the limit of {MOST_DISCS} discs"),
                _ => "An emitter is blocked".into(),
            };
            cautions.push(format!(
                "{cause}: {} discs found no room, and were not made.",
                tally.blocked
            ));
        }
        let space = self.plan.space;
        let bounds = self.scenery.outlines.iter().map(|it| it.bounds.grown(space.diameter));
        let outside = bounds.filter(|&bounds| space.whole().overlap(bounds).is_none()).count();
        if outside > 0 {
            cautions.push(format!("The box leaves {} outside.", count(outside, "obstacle")));
        }
        cautions
    }

    fn controls(&self) -> Controls {
        controls::describe(self)
    }

    fn table(&self, _: &str, _: &[Spot], precision: Precision) -> Table {
        self.whole_log(precision).unwrap_or_default()
    }

    fn explain(&self, spot: Spot, _: Precision) -> Explanation {
        explain::disc(self, id_at(spot))
    }

    fn draw(&self, view: &View, frame: &mut Frame) {
        match view.event.and_then(|n| self.at_collision(n as usize)) {
            Some((moment, hit)) => draw::picture(&moment, Some(&hit), view, frame),
            None => draw::picture(self, None, view, frame),
        }
    }

    fn events(&self) -> Option<&dyn Events> {
        Some(self)
    }

    fn study(&self) -> Option<&dyn Study> {
        Some(self)
    }
}

impl Events for Gas {
    fn gauges(&self) -> &'static [Gauge] {
        &GAUGES
    }

    fn read(&self, gauge: usize) -> Option<f64> {
        self.gauge(GAUGES.get(gauge)?.id)
    }

    fn log(&self, rows: Range<usize>, precision: Precision) -> (Table, usize) {
        explain::log(self, rows, precision)
    }

    fn selectable(&self) -> Area {
        Area::new(0, 0, IDS_A_ROW as i32, IDS_A_ROW as i32)
    }

    /// The nearest disc, if one is near.
    fn pick(&self, tile: Spot, _: Option<u32>) -> Option<Spot> {
        let distance = |disc: &Disc| (disc.at - self.plan.middle(tile)).length();
        let reach = (2.0 * self.plan.space.diameter).max(self.plan.space.size[0] / 40.0);
        let near = self.discs.iter().filter(|disc| distance(disc) < reach);
        let id = near.min_by(|a, b| distance(a).total_cmp(&distance(b)))?.id;
        Some(Spot::new((id % IDS_A_ROW) as i32, (id / IDS_A_ROW) as i32))
    }

    fn name(&self, spot: Spot) -> String {
        format!("Disc {}", id_at(spot) + 1)
    }

    fn work(&self) -> u64 {
        // Emitters are taken to run for ten seconds before sinks catch up.
        let emitted: f64 = self.plan.emitters.iter().map(|emitter| 10.0 * emitter.1).sum();
        let room = self.plan.space.whole().area() / self.plan.space.disc_area();
        let discs = (self.discs.len() as f64).max(emitted.min(0.2 * room)) as usize;
        100 + 15 * (discs.min(MOST_DISCS) + self.scenery.posts.len()) as u64
    }

    fn enables(&self, gauge: usize, edit: &Edit) -> bool {
        let is_rectangle = matches!(edit, Edit::Paint { shape: Shape::Rectangle(_), .. });
        match (GAUGES[gauge].id, self.tool_of(edit)) {
            ("lift" | "drag" | "leaks", Some(Tool::Wing { .. })) => true,
            ("lift" | "drag", Some(Tool::Wall)) => true,
            // A line has no inside to leak into.
            ("leaks", Some(Tool::Wall)) => is_rectangle,
            _ => false,
        }
    }

    fn show_recorded(&self, recorded: &[(u32, Edit)], settings: &mut Vec<Field>) {
        self.show_drawn(recorded, settings);
    }

    fn set_recorded(&self, recorded: &mut [(u32, Edit)], key: &str, value: &str) -> Result<bool> {
        self.set_drawn(recorded, key, value)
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

impl Study for Gas {
    fn write(&self) -> Vec<(&'static str, Value)> {
        file::write(&self.plan)
    }

    fn report_lazily(&self) -> Vec<(&'static str, Report<'_>)> {
        let disc = |&Disc { at, velocity, mass, .. }: &Disc| {
            file::write_disc(&Listed { at, velocity, mass })
        };
        let obstacle = |n: usize| json!({"shape": self.plan.obstacles[n].noun(), "lift": self.loads[n][1], "drag": self.loads[n][0]});
        vec![
            ("seconds", Report::whole(self.tally.seconds)),
            ("gauges", Report::whole(self.readings())),
            ("notes", Report::whole(self.cautions())),
            ("obstacles", Report::list((0..self.loads.len()).map(obstacle))),
            ("bonds", Report::list(self.bonds.iter().map(|bond| json!(bond)))),
            ("particles", Report::list(self.discs.iter().map(disc))),
        ]
    }

    fn has_spilled(&self) -> bool {
        self.has_sunk()
    }

    fn has_draws(&self) -> bool {
        self.plan.fills.len() + self.plan.emitters.len() + self.plan.strokes.len() > 0
    }

    fn experiment(&self) -> Option<Experiment> {
        maxwell::compare(self)
    }
}
