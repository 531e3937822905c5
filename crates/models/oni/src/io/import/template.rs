//! Map templates: YAML with a list of `cells` and one of `buildings`. Zeros are left out.

use super::buildings::Listed;
use super::notes::UNREAD;
use super::plan::{ListedCell, Plan, read_connections, read_kelvin, read_orientation};
use crate::state::Matter;
use sloshbox_elements::Element;
use sloshbox_kit::text::{quote, without_fence};
use sloshbox_kit::{Problem, Result, Spot, map, mass, names, refuse};
use yaml_rust2::Event;
use yaml_rust2::parser::Parser;

/// Every import of a template says that these were left out.
const GERMS: [&str; 2] = ["diseasename", "diseasecount"];

/// Reads event by event, so that a whole asteroid takes little memory and aliases expand nothing.
struct Reader<'a> {
    parser: Parser<std::str::Chars<'a>>,
    /// Of the last event.
    line: usize,
    plan: Plan,
}

/// The plain fields of one item of a list that have not been taken yet.
struct Item {
    fields: Vec<(String, String)>,
    /// The items of its `storage`.
    stored: Vec<Item>,
}

pub fn read(text: &str) -> Result<Plan> {
    let text = without_fence(&text.replace(['\u{a0}', '\u{202f}'], " "));
    let mut reader = Reader { parser: Parser::new_from_str(&text), line: 0, plan: Plan::default() };
    loop {
        match reader.next()? {
            Event::StreamEnd => break,
            Event::MappingStart(..) => reader.read_sections()?,
            Event::StreamStart | Event::DocumentStart | Event::DocumentEnd => {}
            other => reader.pass_over("text outside the template", other)?,
        }
    }
    if reader.plan.cells.is_empty() {
        refuse!("this is not a map template: its \"cells\" list holds no tile");
    }
    Ok(Plan { has_outline: true, ..reader.plan })
}

impl Reader<'_> {
    fn next(&mut self) -> Result<Event> {
        let (event, mark) = self.parser.next_token().map_err(|error| {
            Problem::new(format!(
                "broken YAML at line {}, column {}: {}",
                error.marker().line(),
                error.marker().col() + 1,
                error.info()
            ))
        })?;
        self.line = mark.line();
        Ok(event)
    }

    /// A mapping's next key and the first event of its value, or `None` at its end.
    fn next_field(&mut self) -> Result<Option<(String, Event)>> {
        match self.next()? {
            Event::MappingEnd => Ok(None),
            Event::Scalar(key, ..) => Ok(Some((key, self.next()?))),
            _ => refuse!("line {}: a field's name must be a plain word", self.line),
        }
    }

    /// Reads to the end of the value that starts with `event`, and says whether it held anything.
    fn skip(&mut self, mut event: Event) -> Result<bool> {
        let mut depth = 0;
        let mut holds_anything = false;
        loop {
            match event {
                Event::MappingStart(..) | Event::SequenceStart(..) => depth += 1,
                Event::MappingEnd | Event::SequenceEnd => depth -= 1,
                Event::Scalar(text, ..) => holds_anything |= !matches!(text.as_str(), "" | "~"),
                _ => holds_anything = true,
            }
            if depth == 0 {
                return Ok(holds_anything);
            }
            event = self.next()?;
        }
    }

    fn pass_over(&mut self, name: &str, event: Event) -> Result<()> {
        if self.skip(event)? {
            self.plan.notes.add(UNREAD, name);
        }
        Ok(())
    }

    fn read_sections(&mut self) -> Result<()> {
        while let Some((name, event)) = self.next_field()? {
            match (names::fold(&name).as_str(), event) {
                ("name", Event::Scalar(title, ..)) => self.plan.title = title,
                // It gives the size and the area, which the cells show too.
                ("info", event) => _ = self.skip(event)?,
                ("cells", Event::SequenceStart(..)) => self.read_items(&name, add_cell)?,
                ("buildings", Event::SequenceStart(..)) => self.read_items(&name, add_building)?,
                ("otherentities", Event::SequenceStart(..)) => {
                    self.read_items(&name, add_geyser)?
                }
                ("pickupables" | "elementalores", Event::SequenceStart(..)) => {
                    while let Some(event) = self.next_item()? {
                        self.plan.loose_things += usize::from(self.skip(event)?);
                    }
                }
                (_, event) => self.pass_over(&name, event)?,
            }
        }
        Ok(())
    }

    /// The first event of a list's next item, or `None` at its end.
    fn next_item(&mut self) -> Result<Option<Event>> {
        Ok(Some(self.next()?).filter(|event| *event != Event::SequenceEnd))
    }

    fn read_item(&mut self, may_store: bool) -> Result<Item> {
        let mut item = Item { fields: Vec::new(), stored: Vec::new() };
        while let Some((key, event)) = self.next_field()? {
            match event {
                Event::Scalar(value, ..) => item.fields.push((key, value)),
                Event::SequenceStart(..) if may_store && names::fold(&key) == "storage" => {
                    while let Some(event) = self.next_item()? {
                        match event {
                            Event::MappingStart(..) => item.stored.push(self.read_item(false)?),
                            other => self.pass_over(&key, other)?,
                        }
                    }
                }
                nested => self.pass_over(&key, nested)?,
            }
        }
        Ok(item)
    }

    fn read_items(
        &mut self,
        list: &str,
        add: fn(&mut Plan, &mut Item) -> Result<()>,
    ) -> Result<()> {
        while let Some(event) = self.next_item()? {
            if !matches!(event, Event::MappingStart(..)) {
                self.pass_over(&format!("an entry of {list} without fields"), event)?;
                continue;
            }
            let line = self.line;
            let mut item = self.read_item(true)?;
            add(&mut self.plan, &mut item).map_err(|cause| cause.at(&format!("line {line}")))?;
            for (key, value) in item.fields {
                if !value.is_empty() && !GERMS.contains(&names::fold(&key).as_str()) {
                    self.plan.notes.add(UNREAD, &key);
                }
            }
        }
        Ok(())
    }
}

fn add_cell(plan: &mut Plan, item: &mut Item) -> Result<()> {
    let Some(element) = item.take("element") else { refuse!("a cell has no element") };
    let kg = item.take("mass").map_or(Ok(0.0), |text| mass::read(&text))?;
    let kelvin = read_kelvin(item.take("temperature"))?;
    plan.cells.push((item.take_spot()?, ListedCell { element, kg, kelvin }));
    if plan.cells.len() > map::MOST_TILES {
        refuse!(PastLimit: "the template is past the limit of 1024 x 1024 tiles");
    }
    Ok(())
}

fn add_building(plan: &mut Plan, item: &mut Item) -> Result<()> {
    let held = |thing: &mut Item| {
        let element =
            thing.take("element").and_then(|id| Element::with_id(&id)).unwrap_or_default();
        let kg = thing.take("units").map_or(Ok(0.0), |text| mass::read(&text))?;
        let kelvin = read_kelvin(thing.take("temperature"))?;
        Ok(Matter::new(element, kg).at_given_or_usual(kelvin))
    };
    plan.buildings.push(Listed {
        spot: item.take_spot()?,
        id: item.take("id").unwrap_or_default(),
        material: item.take("element").map(|id| Element::with_id(&id)),
        kelvin: read_kelvin(item.take("temperature"))?,
        orientation: read_orientation(item.take("rotationOrientation"), &mut plan.notes),
        connections: read_connections(item.take("connections")),
        settings: Vec::new(),
        held: item.stored.iter_mut().map(held).collect::<Result<_>>()?,
    });
    Ok(())
}

/// Geysers are listed among plants and critters.
fn add_geyser(plan: &mut Plan, item: &mut Item) -> Result<()> {
    match item.take("id").filter(|id| id.starts_with("GeyserGeneric")) {
        Some(id) => {
            plan.buildings.push(Listed { spot: item.take_spot()?, id, ..Listed::default() })
        }
        None => plan.loose_things += 1,
    }
    item.fields.clear();
    Ok(())
}

impl Item {
    /// Of a field that is given twice, the second stays behind and is reported.
    fn take(&mut self, name: &str) -> Option<String> {
        let folded = names::fold(name);
        let place =
            self.fields.iter().position(|(key, _)| key == name || names::fold(key) == folded)?;
        let (_, value) = self.fields.remove(place);
        Some(value)
    }

    fn take_spot(&mut self) -> Result<Spot> {
        let mut read = |key| match self.take(key) {
            None => Ok(0),
            Some(text) => match text.parse::<i16>() {
                Ok(n) => Ok(i32::from(n)),
                Err(_) => refuse!("{key} is {}, not a position on a map", quote(&text)),
            },
        };
        Ok(Spot::new(read("location_x")?, read("location_y")?))
    }
}
