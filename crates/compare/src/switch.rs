//! Carries a start and its edits from one grid model to another, and tells what would not fit.

use crate::{candidates, export, oni};
use serde_json::{Map, Value};
use sloshbox_grid::{Drawing, Token, oni_tokens};
use sloshbox_kit::{Edit, Fields, Model, Result, Spot, World, map};

/// A start in the terms that all grid models share.
#[derive(Clone)]
pub struct Sketch {
    /// Map tokens, from the top.
    pub rows: Vec<String>,
    /// Fields of a scenario file, of any of the models. Those at their usual value are left out.
    pub settings: Map<String, Value>,
}

impl Sketch {
    pub fn of(model: &Model, start: &dyn World) -> Result<Self> {
        let rows = map::write(start.area(), &|spot| start.token(spot));
        let mut sketch = Self { rows, settings: Map::new() };
        let usual = settings_of(&*(model.read)(&mut sketch.fields()?)?);
        sketch.settings = settings_of(start);
        // Without `liquid`, a file that has a custom liquid would be of that one.
        sketch.settings.retain(|key, value| key == "liquid" || usual.get(key) != Some(value));
        Ok(sketch)
    }

    /// Puts back the tiles that ONI had stand-ins for, wherever `start` still holds the stand-in.
    /// `drawn` is [`Switch::changed_tiles`], with its bottom left tile now `at`.
    pub fn restore(&mut self, start: &dyn World, drawn: &[String], at: Spot) -> Result<()> {
        let drawing = Self { rows: drawn.to_vec(), settings: self.settings.clone() }.drawing()?;
        let stand_ins = oni::start(&drawing)?;
        self.rows = map::write(start.area(), &|spot| {
            let token = start.token(spot);
            let old_spot = spot.offset(-at.x, -at.y);
            let is_untouched =
                drawing.area.contains(old_spot) && stand_ins.token(old_spot) == token;
            if is_untouched { drawing.at(old_spot).write(None) } else { token }
        });
        Ok(())
    }

    fn fields(&self) -> Result<Fields> {
        let mut file = Value::Object(self.settings.clone());
        file["map"] = self.rows.clone().into();
        Fields::of(file)
    }

    fn drawing(&self) -> Result<Drawing> {
        Drawing::read(&mut self.fields()?, &candidates::all_parameters())
    }
}

fn settings_of(start: &dyn World) -> Map<String, Value> {
    let settings = start.write().into_iter().filter(|(key, _)| !["map", "recipe"].contains(key));
    settings.map(|(key, value)| (key.to_owned(), value)).collect()
}

/// A sketch as one model takes it.
pub struct Switch {
    pub start: Box<dyn World>,
    /// The settings that the model does not have.
    pub unused_settings: Map<String, Value>,
    /// What ONI had to change in the map. The other models keep the drawing, and say so themselves.
    pub notices: Vec<String>,
    /// Set if the model is ONI, which needs other tokens.
    drawing: Option<Drawing>,
}

impl Switch {
    pub fn new(sketch: &Sketch, model: &Model) -> Result<Self> {
        let drawing = oni::is_oni(model).then(|| sketch.drawing()).transpose()?;
        let start = match &drawing {
            Some(drawing) => oni::start_with(drawing, &sketch.settings)?,
            None => (model.read)(&mut sketch.fields()?)?,
        };
        let taken = settings_of(&*start);
        let mut unused_settings = sketch.settings.clone();
        unused_settings.retain(|key, _| {
            !(taken.contains_key(key)
                || drawing.is_some() && oni::ONLY_ONIS.contains(&key.as_str()))
        });
        let notices = drawing.as_ref().map(oni::notes).unwrap_or_default();
        Ok(Self { start, unused_settings, notices, drawing })
    }

    /// The tiles that got a stand-in, as they were drawn, on a map that is otherwise empty.
    pub fn changed_tiles(&self) -> Option<Vec<String>> {
        let drawing = self.drawing.as_ref()?;
        let settings = &drawing.settings;
        let is_changed = |token: &Token| {
            let stand_in =
                Token::read(&oni_tokens::nearest(token, settings).token, settings.liquid);
            stand_in.ok().as_ref() != Some(token)
        };
        let spell = |token: &Token| if is_changed(token) { token.write(None) } else { ".".into() };
        drawing.token_counts().any(|(token, _)| is_changed(token)).then(|| drawing.rows(&spell))
    }

    /// `None` if the model has nothing like it.
    pub fn edit(&self, edit: &Edit) -> Option<Edit> {
        match &self.drawing {
            Some(drawing) => oni::stand_in_edit(edit, drawing).ok().flatten(),
            None => Some(edit.clone()),
        }
    }

    /// Whether [`Switch::edit`] loses nothing of it.
    pub fn takes_whole(&self, edit: &Edit) -> bool {
        let Some(drawing) = &self.drawing else { return true };
        self.edit(edit).is_some_and(|stand_in| drawing.check(&stand_in) == drawing.check(edit))
    }

    /// The names of the unused settings, as the page labels them. One that no method of a comparison
    /// has goes by its key.
    pub fn unused_labels(&self) -> Vec<&str> {
        let known = candidates::all_parameters();
        let keys = self.unused_settings.keys().map(String::as_str);
        // A comparison's own settings only say what it shows.
        keys.filter(|key| !export::ARRANGEMENT_KEYS.contains(key))
            .map(|key| known.iter().find(|it| it.key == key).map_or(key, |it| it.label))
            .collect()
    }
}
