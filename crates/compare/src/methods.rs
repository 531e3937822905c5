//! Which methods are compared, and how each is started from a drawing.

use sloshbox_flip::Flip;
use sloshbox_grid::settings::{Kind, Parameter};
use sloshbox_grid::{Drawing, GridWorld, Method, Token, oni_tokens};
use sloshbox_kit::text::quote;
use sloshbox_kit::{Edit, Field, Fields, Model, Pane, Place, Result, SPLASH, World, names, refuse};
use sloshbox_pressure::Pressure;
use sloshbox_sand::Sand;
use std::sync::Arc;

pub struct Candidate {
    pub model: &'static Model,
    /// Short enough for a button.
    pub label: &'static str,
    pub parameters: &'static [&'static Parameter],
    start: fn(&Arc<Drawing>) -> Result<Box<dyn World>>,
}

const fn on_grid<M: Method>(model: &'static Model, label: &'static str) -> Candidate {
    Candidate {
        model,
        label,
        parameters: M::PARAMETERS,
        start: |drawing| Ok(Box::new(GridWorld::<M>::new(drawing.clone())?)),
    }
}

static DAMAGE: Parameter = Parameter {
    key: "damage",
    label: "ONI's walls take damage",
    about: "Overpressure leaks through a wall and breaks it",
    kind: Kind::Switch,
};

/// ONI's reader chooses by the map, unless this is given.
static VANISH: Parameter =
    Parameter { key: "vanish", label: "Traces vanish", about: "", kind: Kind::Verbatim };

static CUSTOM: Parameter =
    Parameter { key: "custom", label: "Custom liquid", about: "", kind: Kind::Verbatim };

/// In the order of the panes. Links store places in it: add to the end only.
pub static CANDIDATES: [Candidate; 4] = [
    Candidate {
        model: &sloshbox_oni::MODEL,
        label: "ONI",
        parameters: &[&DAMAGE, &VANISH, &CUSTOM],
        start: |drawing| start_oni(drawing),
    },
    on_grid::<Sand>(&sloshbox_sand::MODEL, "Sand"),
    on_grid::<Pressure>(&sloshbox_pressure::MODEL, "Pressure"),
    on_grid::<Flip>(&sloshbox_flip::MODEL, "FLIP"),
];

const ALIGNMENTS: [(&str, &str); 2] = [("seconds", "By seconds"), ("ticks", "By ticks")];

#[derive(Clone, Copy, Debug)]
pub struct Arrangement {
    /// A bit for each of [`CANDIDATES`].
    pub chosen: u8,
    /// The place of the method whose masses histories and questions read, if it is chosen.
    pub lead: u8,
    /// Otherwise, all step once in each tick.
    pub by_seconds: bool,
}

impl Default for Arrangement {
    fn default() -> Self {
        Self { chosen: 0b1111, lead: 0, by_seconds: true }
    }
}

fn place_of(id: &str) -> Result<u8> {
    match (0..).zip(&CANDIDATES).find(|(_, it)| it.model.id == names::fold(id)) {
        Some((place, _)) => Ok(place),
        None => {
            refuse!("unknown method {}; the methods are oni, sand, pressure and flip", quote(id))
        }
    }
}

impl Arrangement {
    pub fn read(fields: &mut Fields) -> Result<Self> {
        let mut arrangement = Self::default();
        if let Some(methods) = fields.list("methods")? {
            let bit = |id| Ok(1 << place_of(&Fields::as_text(id)?)?);
            arrangement.chosen = methods
                .into_iter()
                .try_fold(0, |bits, id| bit(id).map(|bit: u8| bits | bit))
                .at("\"methods\"")?;
        }
        for key in ["align", "lead"] {
            if let Some(text) = fields.text(key)? {
                arrangement.set(key, &text).at(&quote(key))?;
            }
        }
        Ok(arrangement)
    }

    /// Says whether `key` is one of its own.
    pub fn set(&mut self, key: &str, text: &str) -> Result<bool> {
        match (key, place_of(key)) {
            ("align", _) => {
                match names::fold(text).trim_start_matches("by").trim_end_matches('s') {
                    "second" => self.by_seconds = true,
                    "tick" => self.by_seconds = false,
                    _ => refuse!("methods are aligned by seconds or by ticks, not {}", quote(text)),
                }
            }
            ("lead", _) => self.lead = place_of(text)?,
            (_, Ok(place)) => {
                self.chosen = self.chosen & !(1 << place) | u8::from(names::switch(text)?) << place
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub fn methods(self) -> impl Iterator<Item = &'static Candidate> {
        (0..)
            .zip(&CANDIDATES)
            .filter(move |(place, _)| self.chosen >> place & 1 == 1)
            .map(|found| found.1)
    }

    pub fn alignment(self) -> &'static str {
        ALIGNMENTS[usize::from(!self.by_seconds)].0
    }

    pub fn fields(self) -> Vec<Field> {
        let switch = |(place, it): (u8, &Candidate)| {
            Field::switch(it.model.id, it.label, it.model.name, self.chosen >> place & 1 == 1)
        };
        let align = Field {
            about: "ONI takes 5 ticks a second and the others 60. By ticks, all step together",
            value: self.alignment().into(),
            ..Field::one_of("align", "Aligned", &ALIGNMENTS)
        };
        (0..).zip(&CANDIDATES).map(switch).chain([align]).collect()
    }

    pub fn start(self, drawing: &Arc<Drawing>) -> Result<Vec<Pane>> {
        if self.chosen >> CANDIDATES.len() != 0 || usize::from(self.lead) >= CANDIDATES.len() {
            refuse!(Newer: "it is from a newer Sloshbox, with a method that this release lacks");
        }
        if self.chosen.count_ones() < 2 {
            refuse!("a comparison needs at least two methods");
        }
        let pane = |it: &Candidate| {
            let notes = if is_oni(it.model) { oni_notes(drawing) } else { Vec::new() };
            Ok(Pane { model: it.model, world: (it.start)(drawing).at(it.label)?, notes })
        };
        self.methods().map(pane).collect()
    }
}

/// Those of all these methods, each once.
pub fn parameters<'a>(methods: impl Iterator<Item = &'a Candidate>) -> Vec<&'static Parameter> {
    let mut all: Vec<&Parameter> = Vec::new();
    for &parameter in methods.flat_map(|method| method.parameters) {
        all.extend(all.iter().all(|known| known.key != parameter.key).then_some(parameter));
    }
    all
}

pub fn is_oni(model: &Model) -> bool {
    model.id == sloshbox_oni::MODEL.id
}

pub fn start_oni(drawing: &Drawing) -> Result<Box<dyn World>> {
    let settings = &drawing.settings;
    let map = drawing.rows(&|token| oni_tokens::nearest(token, settings).0);
    let mut file = serde_json::Value::Object(settings.verbatim.clone());
    file["liquid"] = settings.liquid.id().into();
    file["seed"] = settings.seed.into();
    file["damage"] = settings.is_on(&DAMAGE).into();
    file["map"] = map.into();
    (sloshbox_oni::MODEL.read)(&mut Fields::of(file)?)
}

/// What ONI has to change in the drawing.
pub fn oni_notes(drawing: &Drawing) -> Vec<String> {
    let changes = drawing.tally(&|token| oni_tokens::nearest(token, &drawing.settings).1);
    Drawing::note_on(&changes).into_iter().collect()
}

/// `None` for a splash, which ONI cannot follow.
pub fn oni_edit(edit: &Edit, drawing: &Drawing) -> Result<Option<Edit>> {
    if matches!(edit, Edit::Paint { with, .. } if with == SPLASH) {
        return Ok(None);
    }
    let settings = &drawing.settings;
    edit.with_tokens(&|text| {
        Ok(oni_tokens::nearest(&Token::read(text, settings.liquid)?, settings).0)
    })
    .map(Some)
}
