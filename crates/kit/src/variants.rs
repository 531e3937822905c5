//! One scene under one or several of a model's methods, side by side. It is for models that have
//! [`Events`]; the first method that is chosen answers for the table, the inspector and questions.

use crate::events::Events;
use crate::frame::{Frame, View};
use crate::text::quote;
use crate::{
    Account, Area, Controls, Edit, Experiment, Explanation, Field, Fields, Ledger, Model, Pane,
    Place, Precision, Report, Result, Spot, StateHasher, Study, Table, World, names, refuse,
};
use serde_json::Value;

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
        Ok(Box::new(self.start(&*read(fields)?, chosen)?))
    }

    /// A bit for each member that the name stands for.
    fn named(&self, name: &str) -> Result<u32> {
        let ids: Vec<_> = self.members.iter().map(|it| it.id).chain([ALL]).collect();
        let n = names::one_of(name, self.key, &ids)?;
        Ok(if ids[n] == ALL { (1 << n) - 1 } else { 1 << n })
    }

    fn start(&'static self, start: &dyn World, chosen: u32) -> Result<Variants> {
        let mut panes = Vec::new();
        for (_, model) in self.members.iter().enumerate().filter(|it| chosen >> it.0 & 1 == 1) {
            let mut world = start.snapshot();
            world.apply(&Edit::Set { key: self.key.into(), value: model.id.into() })?;
            panes.push(Pane { model, world, notes: Vec::new() });
        }
        if panes.is_empty() {
            refuse!("at least one {} must be chosen", self.key);
        }
        Ok(Variants { family: self, panes })
    }
}

/// A link holds the fields of the scenario's file.
pub fn unpack(bytes: &[u8], model: &Model) -> Result<Box<dyn World>> {
    Fields::unpack(bytes, model.read)
}

impl Variants {
    fn lead(&self) -> &dyn World {
        &*self.panes[0].world
    }

    fn own(&self) -> &dyn Study {
        self.lead().study().expect("a variant can always be written")
    }

    fn has(&self, member: &Model) -> bool {
        self.panes.iter().any(|pane| pane.model.id == member.id)
    }

    /// The members that a setting leaves chosen, if it is about them.
    fn chosen_by(&self, key: &str, value: &str) -> Result<Option<u32>> {
        let members = self.family.members;
        if key == self.family.key {
            return self.family.named(value).map(Some);
        }
        let Some(n) = members.iter().position(|member| member.id == key) else { return Ok(None) };
        let now = members.iter().rev().fold(0, |bits, it| bits << 1 | u32::from(self.has(it)));
        Ok(Some(now & !(1 << n) | u32::from(names::switch(value)?) << n))
    }
}

impl World for Variants {
    fn tick(&self) -> u32 {
        self.lead().tick()
    }

    fn step(&mut self) {
        self.panes.iter_mut().for_each(|pane| pane.world.step());
    }

    fn step_readably(&mut self) {
        self.panes.iter_mut().for_each(|pane| pane.world.step_readably());
    }

    fn still_since(&self) -> Option<u32> {
        self.panes.iter().try_fold(0, |since, pane| Some(pane.world.still_since()?.max(since)))
    }

    fn snapshot(&self) -> Box<dyn World> {
        Box::new(self.clone())
    }

    fn bytes(&self) -> usize {
        self.panes.iter().map(|pane| pane.world.bytes()).sum()
    }

    fn hash(&self) -> u64 {
        let mut hasher = StateHasher::default();
        self.panes.iter().for_each(|pane| hasher.bytes(&pane.world.hash().to_le_bytes()));
        hasher.finish()
    }

    fn area(&self) -> Area {
        self.lead().area()
    }

    fn check(&self, edit: &Edit) -> Result<Edit> {
        self.lead().check(edit)
    }

    fn apply(&mut self, edit: &Edit) -> Result<()> {
        if let Edit::Set { key, value } = edit
            && let Some(chosen) = self.chosen_by(key, value)?
        {
            *self = self.family.start(self.lead(), chosen)?;
        } else if let [only] = &mut self.panes[..] {
            only.world.apply(edit)?;
        } else if self.tick() > 0 {
            self.apply_recorded(edit, &[])?;
        } else {
            // On copies, since one method may refuse a start that the others take.
            let mut panes = self.panes.clone();
            panes.iter_mut().try_for_each(|pane| pane.world.apply(edit))?;
            self.panes = panes;
        }
        Ok(())
    }

    fn apply_recorded(&mut self, edit: &Edit, earlier: &[Spot]) -> Result<()> {
        // The first pane need not be asked: if it refuses, none has changed yet.
        self.panes[1..].iter().try_for_each(|pane| pane.world.would_accept(edit))?;
        self.panes.iter_mut().try_for_each(|pane| pane.world.apply_recorded(edit, earlier))
    }

    fn edit_work(&self, edit: &Edit) -> Result<u64> {
        self.lead().edit_work(edit)
    }

    fn ledger(&self) -> Ledger {
        sum_of_ledgers(self.panes()).unwrap_or_else(|| self.lead().ledger())
    }

    fn cautions(&self) -> Vec<String> {
        self.lead().cautions()
    }

    fn controls(&self) -> Controls {
        let (mut controls, Family { key, label, about, members }) =
            (self.lead().controls(), self.family);
        let choices: Vec<_> =
            members.iter().map(|it| (it.id, it.name)).chain([(ALL, "Compare")]).collect();
        let value = if self.panes.len() > 1 { ALL } else { self.panes[0].model.id }.into();
        controls.settings.insert(0, Field { about, value, ..Field::one_of(key, label, &choices) });
        controls.arrangement =
            members.iter().map(|it| Field::switch(it.id, it.name, it.name, self.has(it))).collect();
        controls
    }

    fn table(&self, form: &str, spots: &[Spot], precision: Precision) -> Table {
        self.lead().table(form, spots, precision)
    }

    fn explain(&self, spot: Spot, precision: Precision) -> Explanation {
        self.lead().explain(spot, precision)
    }

    fn draw(&self, view: &View, frame: &mut Frame) {
        self.lead().draw(view, frame);
    }

    fn panes(&self) -> &[Pane] {
        if self.panes.len() > 1 { &self.panes } else { &[] }
    }

    fn events(&self) -> Option<&dyn Events> {
        self.lead().events()
    }

    fn pack(&self) -> Vec<u8> {
        let fields = self.write().into_iter().map(|(key, value)| (key.into(), value));
        Value::Object(fields.collect()).to_string().into_bytes()
    }

    fn study(&self) -> Option<&dyn Study> {
        Some(self)
    }
}

/// `None` if there are no panes.
pub fn sum_of_ledgers(panes: &[Pane]) -> Option<Ledger> {
    let (mut accounts, mut balanced) = (Vec::new(), true);
    for pane in panes {
        let ledger = pane.world.ledger();
        let named =
            |it: Account| Account { name: format!("{}: {}", pane.model.name, it.name), ..it };
        balanced &= ledger.balanced;
        accounts.extend(ledger.accounts.into_iter().map(named));
    }
    (!panes.is_empty()).then(|| Ledger { balanced, ..Ledger::new(accounts, 0.0) })
}

impl Study for Variants {
    fn write(&self) -> Vec<(&'static str, Value)> {
        let chosen = match &self.panes[..] {
            [only] => only.model.id.into(),
            panes => panes.iter().map(|pane| pane.model.id).collect(),
        };
        [vec![(self.family.key, chosen)], self.own().write()].concat()
    }

    fn report_lazily(&self) -> Vec<(&'static str, Report<'_>)> {
        let mut fields = self.own().report_lazily();
        if self.panes.len() > 1 {
            fields.push(("panes", Report::List(Box::new(self.panes.iter().map(Pane::report)))));
        }
        fields
    }

    fn has_spilled(&self) -> bool {
        self.own().has_spilled()
    }

    fn has_draws(&self) -> bool {
        self.own().has_draws()
    }

    fn experiment(&self) -> Option<Experiment> {
        self.own().experiment()
    }
}
