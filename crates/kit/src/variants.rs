//! A model that has several methods of its own, such as four styles of collision. One runs, or
//! several side by side, and the first of those is the lead.

use crate::side_by_side::{Methods, SideBySide, apply_to_all};
use crate::text::quote;
use crate::{
    CheckedEdit, Controls, Edit, Export, Field, Fields, Model, Pane, Place, Report, Result, Spot,
    World, names, refuse,
};
use schemars::Schema;
use serde_json::{Value, json};

const ALL: &str = "all";

/// A model's methods. A world must take [`Edit::Set`] of `key` to the id of any of them.
pub struct Family {
    /// The setting, and the file's field, that chooses among them.
    pub key: &'static str,
    pub label: &'static str,
    pub about: &'static str,
    /// The first is the default.
    pub members: &'static [Model],
}

#[derive(Clone)]
struct Variants {
    family: &'static Family,
    /// At least one, in the family's order.
    panes: Vec<Pane>,
}

impl Family {
    pub fn read(
        &'static self,
        fields: &mut Fields,
        read: fn(&mut Fields) -> Result<Box<dyn World>>,
    ) -> Result<Box<dyn World>> {
        let names = match fields.take(self.key) {
            None => vec![self.members[0].id.into()],
            Some(Value::Array(names)) => names,
            Some(name) => vec![name],
        };
        let add = |chosen, name| Ok(chosen | self.named(&Fields::as_text(name)?)?);
        let chosen = names.into_iter().try_fold(0, add).at(&quote(self.key))?;
        Ok(SideBySide::start(self.start(&*read(fields)?, chosen)?))
    }

    /// Adds the field that chooses the methods to the schema of the model's other fields.
    pub fn schema(&self, mut others: Schema) -> Schema {
        let one = json!({"enum": self.ids()});
        let one_or_more = json!([one, {"type": "array", "items": one}]);
        if let Some(properties) = others.get_mut("properties") {
            properties[self.key] = json!({"description": self.about, "anyOf": one_or_more});
        }
        others
    }

    fn ids(&self) -> Vec<&'static str> {
        self.members.iter().map(|member| member.id).chain([ALL]).collect()
    }

    /// A bit for each member that the name stands for.
    fn named(&self, name: &str) -> Result<u32> {
        let ids = self.ids();
        let n = names::one_of(name, self.key, &ids)?;
        Ok(if ids[n] == ALL { (1 << n) - 1 } else { 1 << n })
    }

    fn start(&'static self, start: &dyn World, chosen: u32) -> Result<Variants> {
        let mut panes = Vec::new();
        for (place, model) in self.members.iter().enumerate() {
            if chosen & (1 << place) != 0 {
                let mut world = start.snapshot();
                world.apply(&Edit::Set { key: self.key.into(), value: model.id.into() })?;
                panes.push(Pane::new(model, world));
            }
        }
        if panes.is_empty() {
            refuse!("at least one {} must be chosen", self.key);
        }
        Ok(Variants { family: self, panes })
    }
}

impl Variants {
    fn has(&self, member: &Model) -> bool {
        self.panes.iter().any(|pane| pane.model.id == member.id)
    }

    /// Applies an edit that chooses methods, and says whether it was one. All go on from the lead's state.
    fn choose(&mut self, edit: &Edit) -> Result<bool> {
        let Edit::Set { key, value } = edit else { return Ok(false) };
        let Some(chosen) = self.chosen_by(key, value)? else { return Ok(false) };
        *self = self.family.start(self.lead(), chosen)?;
        Ok(true)
    }

    /// The members that a setting leaves chosen, if it is about them.
    fn chosen_by(&self, key: &str, value: &str) -> Result<Option<u32>> {
        let members = self.family.members;
        if key == self.family.key {
            return self.family.named(value).map(Some);
        }
        let Some(n) = members.iter().position(|member| member.id == key) else { return Ok(None) };
        let is_on = names::switch(value)?;
        let is_chosen =
            |place: &usize| if *place == n { is_on } else { self.has(&members[*place]) };
        Ok(Some((0..members.len()).filter(is_chosen).map(|place| 1 << place).sum()))
    }
}

impl Methods for Variants {
    fn panes(&self) -> &[Pane] {
        &self.panes
    }

    fn panes_mut(&mut self) -> &mut [Pane] {
        &mut self.panes
    }

    fn change_start(&mut self, edit: &CheckedEdit) -> Result<()> {
        if self.choose(edit)? {
            return Ok(());
        }
        if let [only] = &mut self.panes[..] {
            return only.world.change_start(edit);
        }
        // On copies, since one method may refuse a start that the others take.
        let mut panes = self.panes.clone();
        panes.iter_mut().try_for_each(|pane| pane.world.change_start(edit))?;
        self.panes = panes;
        Ok(())
    }

    fn apply_recorded(&mut self, edit: &CheckedEdit, earlier: &[Spot]) -> Result<()> {
        if self.choose(edit)? { Ok(()) } else { apply_to_all(&mut self.panes, edit, earlier) }
    }

    /// Any other setting than the choice of methods takes a world back to tick 0.
    fn shared_tick(&self) -> Option<u32> {
        Some(self.lead().tick())
    }

    fn controls(&self) -> Controls {
        let Family { key, label, about, members } = self.family;
        let mut controls = self.lead().controls();
        let choices: Vec<_> =
            members.iter().map(|it| (it.id, it.name)).chain([(ALL, "Compare")]).collect();
        let value = if self.panes.len() > 1 { ALL } else { self.panes[0].model.id }.into();
        controls.settings.insert(0, Field { about, value, ..Field::one_of(key, label, &choices) });
        controls.arrangement =
            members.iter().map(|it| Field::switch(it.id, it.name, it.name, self.has(it))).collect();
        controls
    }
}

impl Export for Variants {
    fn write(&self) -> Vec<(&'static str, Value)> {
        let chosen = match &self.panes[..] {
            [only] => only.model.id.into(),
            panes => panes.iter().map(|pane| pane.model.id).collect(),
        };
        [vec![(self.family.key, chosen)], self.lead().write()].concat()
    }

    fn report(&self) -> Vec<(&'static str, Report<'_>)> {
        self.lead().report()
    }
}
