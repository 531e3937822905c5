//! What the columns of readings may stand for in one scene, and what a heading names of that.

use super::cells::narrowed;
use super::labels::{remark_of, tile_of, without_remark};
use super::reading::unit_power;
use crate::Scenario;
use sloshbox_kit::text::quote;
use sloshbox_kit::{
    Area, Group, Quantities, Quantity, Result, Spot, Subject, mass, names, refuse, tiles,
};
use std::collections::{BTreeMap, BTreeSet};

/// The most words in a name.
pub const MOST_WORDS: usize = 32;
/// The most names that a hint chooses among.
const MOST_COMPARED: usize = 2000;

/// A column goes by its address: that of its subject, or (n, 0) for the scene's nth quantity.
pub struct Scope<'a> {
    pub quantities: &'a dyn Quantities,
    /// The addresses of columns that go by their place.
    pub tabled: Area,
    /// What can be read of any of the subjects.
    choices: Vec<Quantity>,
    /// The ids of those that are the main quantity of a part.
    pub mains: BTreeSet<String>,
    group: Group,
    /// Parts, or the scene's quantities. Tiles have numbers, and are not listed.
    by_name: BTreeMap<String, Named>,
    /// By a name's letters and digits alone; `None` where several names share those.
    by_letters: BTreeMap<String, Option<Spot>>,
}

struct Named {
    name: String,
    address: Spot,
}

impl<'a> Scope<'a> {
    pub fn of(scenario: &'a Scenario) -> Self {
        let quantities = scenario.start().quantities();
        let group = quantities.group(scenario.selected);
        let mut scope = Self {
            quantities,
            tabled: scenario.tabled(),
            choices: Vec::new(),
            mains: BTreeSet::new(),
            group,
            by_name: BTreeMap::new(),
            by_letters: BTreeMap::new(),
        };
        match group {
            Group::Tiles(_) => scope.choices = quantities.measurable(group.nth(0)),
            Group::Scene => {
                scope.choices = quantities.measurable(Subject::Scene);
                for (n, quantity) in (0..).zip(scope.choices.clone()) {
                    scope.add_name(&quantity.id, Spot::new(n, 0));
                    scope.add_name(&quantity.label, Spot::new(n, 0));
                }
            }
            // A heading may name any part, whichever sort the table shows.
            Group::Nodes(_) | Group::Links(_) => {
                for first in [Subject::Node(0), Subject::Link(0)] {
                    for part in quantities.group(Some(first)).subjects() {
                        scope.add_part(part);
                    }
                }
            }
        }
        scope
    }

    fn add_part(&mut self, part: Subject) {
        let Some(address) = self.quantities.address_of(part) else { return };
        self.add_name(&self.quantities.name(part), address.corner());
        let quantities = self.quantities.measurable(part);
        self.mains.extend(quantities.first().map(|main| main.id.to_string()));
        for quantity in quantities {
            if !self.choices.contains(&quantity) {
                self.choices.push(quantity);
            }
        }
    }

    fn add_name(&mut self, name: &str, address: Spot) {
        let name: String = name.chars().map(narrowed).collect();
        let only = self.by_letters.entry(names::fold(&name)).or_insert(Some(address));
        *only = only.filter(|&only| only == address);
        self.by_name.insert(names::fold_keeping_signs(&name), Named { name, address });
    }

    /// Set if the columns are tiles.
    pub fn map(&self) -> Option<Area> {
        self.quantities.tiles().map(|tiles| tiles.map())
    }

    /// Whether the columns are the scene's own quantities.
    pub fn is_scene(&self) -> bool {
        self.group == Group::Scene
    }

    /// What a column is, for a message.
    pub fn noun(&self) -> &'static str {
        match self.group {
            Group::Tiles(_) => "tile",
            Group::Scene => "gauge",
            Group::Nodes(_) | Group::Links(_) => "part",
        }
    }

    /// The address of the part or the scene's quantity that has this whole text for its name.
    pub fn by_name(&self, text: &str) -> Option<Spot> {
        if self.by_name.is_empty() {
            return None;
        }
        self.by_name_and_signs(text).or_else(|| *self.by_letters.get(&names::fold(text))?)
    }

    fn by_name_and_signs(&self, text: &str) -> Option<Spot> {
        let find = |text| self.by_name.get(&names::fold_keeping_signs(text));
        // An export puts an apostrophe before a name that a spreadsheet would take for a formula.
        find(text).or_else(|| find(text.strip_prefix('\'')?)).map(|named| named.address)
    }

    /// Whether the text is a name, blank for blank.
    pub fn is_exact_name(&self, text: &str) -> bool {
        self.by_name.get(&names::fold_keeping_signs(text)).is_some_and(|named| named.name == text)
    }

    /// The address that a heading names.
    pub fn address(&self, heading: &str) -> Option<Spot> {
        self.read_heading(heading).map(|(address, _)| address)
    }

    /// That address, with the id of the quantity if the heading names one too: "cabin (pressure)",
    /// "speed@2", "Pressure of cabin" or "cabin pressure".
    pub fn read_heading(&self, heading: &str) -> Option<(Spot, Option<&str>)> {
        if let Some(address) = self.by_name_and_signs(heading) {
            return Some((address, None));
        }
        let address_of = |name: &str| match self.map() {
            Some(_) => tile_of(name, self.tabled.y),
            None => self.by_name(name),
        };
        // Only the last remark is cut off first, since a name may have brackets of its own.
        let remark = remark_of(heading);
        let names = [remark.map_or(heading, |(name, _)| name), without_remark(heading)];
        if let Some(address) = names.into_iter().find_map(address_of) {
            let quantity = remark.and_then(|(_, remark)| self.quantity(remark));
            return Some((address, quantity.map(|quantity| &*quantity.id)));
        }
        if let Some(address) = self.by_name(heading) {
            return Some((address, None));
        }
        let name = names[0];
        name.match_indices([' ', '@']).take(MOST_WORDS).find_map(|(at, _)| {
            let before = &name[..at];
            let after = &name[at + 1..];
            let linked = ["of ", "at ", "in "].iter().find_map(|word| after.strip_prefix(word));
            let (quantity, subject) = match self.quantity(before) {
                Some(quantity) => (quantity, linked.unwrap_or(after)),
                None => (self.quantity(after)?, before),
            };
            Some((address_of(subject)?, Some(&*quantity.id)))
        })
    }

    /// The first column, as it is typed into a form.
    pub fn first_column(&self, text: &str) -> Result<Spot> {
        match (self.map(), self.by_name(text)) {
            (Some(map), _) => Ok(tiles::read_area(text, map)?.corner()),
            (None, Some(address)) => Ok(address),
            (None, None) => {
                refuse!("no {} is named {}{}", self.noun(), quote(text), self.hint(text))
            }
        }
    }

    /// For a message about a name that nothing has.
    pub fn hint(&self, text: &str) -> String {
        let mut all = self.by_name.values().take(MOST_COMPARED).map(|named| named.name.as_str());
        let nearest = names::nearest(text, &mut all);
        nearest.map_or(String::new(), |(name, _)| format!("; the nearest is {}", quote(name)))
    }

    /// By its id or its label, which may be in the plural.
    pub fn quantity(&self, text: &str) -> Option<&Quantity> {
        // Users name fluids, and a sign may be all that tells two apart.
        let with_signs = names::fold_keeping_signs(text);
        let is_exact = |it: &&Quantity| {
            [&it.id, &it.label].iter().any(|name| names::fold_keeping_signs(name) == with_signs)
        };
        let folded = names::fold(text);
        let forms = [Some(&*folded), folded.strip_suffix('s'), folded.strip_suffix("es")];
        let is_called = |it: &&Quantity| forms.iter().flatten().any(|form| it.is_called(form));
        self.choices.iter().find(is_exact).or_else(|| self.choices.iter().find(is_called))
    }

    /// The same, as it is typed into a form.
    pub fn chosen_quantity(&self, text: &str) -> Result<&Quantity> {
        let Some(quantity) = self.quantity(text) else {
            let ids: Vec<_> = self.choices.iter().map(|quantity| &*quantity.id).collect();
            refuse!("unknown quantity {}; there are {}", quote(text), ids.join(", "))
        };
        Ok(quantity)
    }

    /// The address of one of the scene's own quantities, if the columns are those.
    pub fn address_of_quantity(&self, id: &str) -> Option<Spot> {
        self.by_name(id).filter(|_| self.is_scene())
    }

    /// Whether a word is a unit of mass, or that of any quantity here.
    pub fn is_unit(&self, word: &str) -> bool {
        let is_own = |quantity: &Quantity| unit_power(word, quantity.unit).is_some();
        !word.is_empty() && (mass::unit_power(word).is_some() || self.choices.iter().any(is_own))
    }

    /// What a column at this address reads: the quantity `id`, or else the first that can be in
    /// `unit`, or else the main one.
    pub fn source(
        &self,
        address: Spot,
        id: Option<&str>,
        unit: &str,
    ) -> Option<(Subject, Quantity)> {
        if self.is_scene() {
            return Some((Subject::Scene, self.choices.get(address.x as usize)?.clone()));
        }
        let subject = self.quantities.subject_at(Area::of(address))?;
        let own = self.quantities.measurable(subject);
        // A part that lacks the quantity still gets its column, and any reading in it differs.
        let mut all = own.iter().chain(&self.choices);
        let quantity = match id {
            Some(id) => all.find(|quantity| quantity.id == id),
            None => own.iter().find(|it| unit_power(unit, it.unit).is_some()).or(all.next()),
        };
        Some((subject, quantity?.clone()))
    }
}
