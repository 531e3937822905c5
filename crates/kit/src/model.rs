use crate::diagram::Diagram;
use crate::events::Events;
use crate::frame::{Frame, View};
use crate::{
    Area, Controls, Edit, Explanation, Fields, Ledger, Precision, Report, Result, Spot, Table,
    refuse,
};
use serde::Serialize;
use serde_json::{Value, json};

/// One way of moving fluid: how to read its scenarios, and its scenes.
#[derive(Debug)]
pub struct Model {
    pub id: &'static str,
    pub name: &'static str,
    /// Raised when a rule or a figure is corrected, so that an older link opens with a notice.
    pub revision: u32,
    pub ticks_per_second: u32,
    /// How a tick relates to real time, in a few words.
    #[doc(hidden)]
    pub pace: &'static str,
    /// About how many times as long as ONI it takes over a tile. Limits of work are divided by it.
    #[doc(hidden)]
    pub cost: u32,
    /// Takes the model's own fields out of a scenario file.
    #[doc(hidden)]
    pub read: fn(&mut Fields) -> Result<Box<dyn World>>,
    /// Reads a file of the game's own, or gives `None` if the text is not meant to be one.
    #[doc(hidden)]
    pub import: fn(&str) -> Option<Result<Import>>,
    /// Reads what [`World::pack`] wrote.
    #[doc(hidden)]
    pub unpack: fn(&[u8]) -> Result<Box<dyn World>>,
    #[doc(hidden)]
    pub scenes: &'static [Scene],
    #[doc(hidden)]
    pub stage: Stage,
    /// The name of the scene that introduces it.
    #[doc(hidden)]
    pub sample: &'static str,
    /// The model's fields of a scenario file with nothing in it, for "New world".
    #[doc(hidden)]
    pub empty: fn() -> Value,
    #[doc(hidden)]
    pub has_workbook: bool,
}

/// What a model's scenes are made of. It chooses the page's stage and tools.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Stage {
    /// Tiles, seen from the side. These models can run each other's scenes.
    Map,
    /// Named parts.
    Diagram,
    Particles,
    Cubes,
}

/// What came of a file from outside.
pub struct Import {
    pub title: String,
    pub world: Box<dyn World>,
    /// What was left out or approximated.
    pub notices: Vec<String>,
}

/// A gallery entry, a test and a benchmark at once.
#[derive(Debug)]
pub struct Scene {
    pub name: &'static str,
    /// Its scenario file, with a `gallery` field that gives its `group` and what to `watch`.
    pub file: fn() -> String,
}

/// The [`Scene`] in `scenes/NAME.json`, for a file in the crate's `src/`.
#[macro_export]
macro_rules! scene {
    ($name:literal) => {
        $crate::Scene {
            name: $name,
            file: || include_str!(concat!("../scenes/", $name, ".json")).into(),
        }
    };
}

/// One of the states in a comparison.
pub struct Pane {
    pub model: &'static Model,
    pub world: Box<dyn World>,
    /// What was changed in the drawing for this model's sake.
    pub notes: Vec<String>,
}

impl Pane {
    pub fn cautions(&self) -> Vec<String> {
        [self.notes.clone(), self.world.cautions()].concat()
    }

    /// Its part of the JSON that `sloshbox run` prints.
    pub fn report(&self) -> Report<'_> {
        let world = &*self.world;
        let mut fields = vec![
            ("model", Report::whole(self.model.id)),
            ("tick", Report::whole(world.tick())),
            ("ledger", Report::whole(json!(world.ledger()))),
        ];
        fields.extend(world.study().into_iter().flat_map(Study::report_lazily));
        fields.push(("notes", Report::whole(self.cautions())));
        Report::Object(fields)
    }
}

impl Clone for Pane {
    fn clone(&self) -> Self {
        Self { model: self.model, world: self.world.snapshot(), notes: self.notes.clone() }
    }
}

/// A run beside measurements of the real thing.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Experiment {
    /// What was measured and how close the run comes, in a sentence or two.
    pub summary: String,
    pub source: &'static str,
    pub x_label: &'static str,
    pub y_label: &'static str,
    pub simulated: Vec<[f64; 2]>,
    pub measured: Vec<[f64; 2]>,
    /// `simulated` has a point for each tick from 0.
    pub follows_ticks: bool,
    /// x spans decades.
    pub is_logarithmic: bool,
}

/// A model's whole state at one tick. The same state always steps to the same bits.
pub trait World: Send + Sync {
    fn tick(&self) -> u32;

    fn step(&mut self);

    /// The same step by the readable rule alone, for tests and benchmarks to compare with.
    #[doc(hidden)]
    fn step_readably(&mut self) {
        self.step();
    }

    /// The tick since which nothing has changed, once it is proved that nothing will.
    fn still_since(&self) -> Option<u32>;

    /// A copy of all that affects later ticks.
    fn snapshot(&self) -> Box<dyn World>;

    /// The memory that a snapshot takes, in bytes.
    #[doc(hidden)]
    fn bytes(&self) -> usize;

    fn hash(&self) -> u64;

    fn area(&self) -> Area;

    /// Checks an edit and rewrites it in its plainest form, which is the one to store.
    #[doc(hidden)]
    fn check(&self, edit: &Edit) -> Result<Edit>;

    /// Applies an edit, or refuses it and changes nothing. At tick 0 the result is the new start;
    /// later, the ledger records the difference.
    fn apply(&mut self, edit: &Edit) -> Result<()>;

    /// Applies a checked edit of a tick after 0. It is no change of the start, even in a pane whose
    /// own first tick is still to come. If it carries on the stroke that was applied last, `earlier`
    /// has that stroke's points, and the result is that of the two joined.
    #[doc(hidden)]
    fn apply_recorded(&mut self, edit: &Edit, _earlier: &[Spot]) -> Result<()> {
        self.apply(edit)
    }

    /// Refuses what [`World::apply_recorded`] would refuse. Panes that take an edit all together
    /// or not at all are asked this first.
    #[doc(hidden)]
    fn would_accept(&self, edit: &Edit) -> Result<()> {
        self.snapshot().apply_recorded(edit, &[])
    }

    /// The [`Edit::work`] of a checked edit in this model.
    #[doc(hidden)]
    fn edit_work(&self, edit: &Edit) -> Result<u64> {
        edit.work(self.area(), 1)
    }

    /// The edit that typing `text` into a tile asks for. A world of [`Events`] has no tiles to type
    /// into or to read, and leaves this and the next three as they are.
    #[doc(hidden)]
    fn typed(&self, spot: Spot, text: &str) -> Edit {
        Edit::tile(spot, text)
    }

    fn mass(&self, _: Spot) -> f32 {
        0.0
    }

    /// The tile as a map token that means the same in any scene.
    fn token(&self, _: Spot) -> String {
        String::new()
    }

    /// The mass of each substance in `area`.
    fn totals(&self, _: Area) -> Vec<(&'static str, f64)> {
        Vec::new()
    }

    fn ledger(&self) -> Ledger;

    /// The ways in which this state lies outside what the model's sources cover.
    fn cautions(&self) -> Vec<String>;

    #[doc(hidden)]
    fn controls(&self) -> Controls;

    /// The working of the coming tick, a column for each spot. `form` is from [`Controls::forms`].
    fn table(&self, form: &str, spots: &[Spot], precision: Precision) -> Table;

    fn explain(&self, spot: Spot, precision: Precision) -> Explanation;

    /// Redraws `frame`, which may hold an earlier picture to build on.
    #[doc(hidden)]
    fn draw(&self, view: &View, frame: &mut Frame);

    /// The states that a comparison runs side by side. Each is drawn on its own.
    #[doc(hidden)]
    fn panes(&self) -> &[Pane] {
        &[]
    }

    /// Set if the world is named parts and not a map.
    #[doc(hidden)]
    fn diagram(&self) -> Option<&dyn Diagram> {
        None
    }

    /// Set if a tick is a list of events and not a table of tiles.
    #[doc(hidden)]
    fn events(&self) -> Option<&dyn Events> {
        None
    }

    /// The start of a link: all that [`Study::write`] gives, compactly. A world that runs inside
    /// [`crate::variants`] leaves it to that.
    #[doc(hidden)]
    fn pack(&self) -> Vec<u8> {
        Vec::new()
    }

    /// `None` in a build without the model's `study` feature, such as the page's first load.
    #[doc(hidden)]
    fn study(&self) -> Option<&dyn Study>;
}

/// What files, questions and exports need of a state.
pub trait Study {
    /// The model's fields of a scenario file that starts from this state.
    fn write(&self) -> Vec<(&'static str, Value)>;

    /// The model's fields of the JSON that `sloshbox run` prints.
    fn report_lazily(&self) -> Vec<(&'static str, Report<'_>)>;

    /// The same, all at once.
    fn report(&self) -> Vec<(&'static str, Value)> {
        self.report_lazily().into_iter().map(|(key, field)| (key, field.into_value())).collect()
    }

    fn is_wet(&self, _: Spot) -> bool {
        false
    }

    /// Whether liquid has gone over an edge or off the map, at any tick so far.
    fn has_spilled(&self) -> bool;

    /// Whether the setting `seed` may change what happens.
    fn has_draws(&self) -> bool;

    /// A row for each of the model's substances, worked out for a load of `kg`.
    fn reference(&self, _kg: f32) -> Result<Table> {
        refuse!("this model has no reference sheet")
    }

    /// Runs this start beside a published experiment, if it is the set-up of one. A world of
    /// [`Events`] gives its present state instead.
    fn experiment(&self) -> Option<Experiment> {
        None
    }

    /// An xlsx file that works out so many ticks from this state with formulas.
    fn workbook(&self, _title: &str, _ticks: u32, _notes: &[&str]) -> Result<Vec<u8>> {
        refuse!("this model has no workbook")
    }
}
