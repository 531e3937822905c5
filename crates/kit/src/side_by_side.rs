//! One scene under several methods at once. They share a timeline, edits and links.

use crate::events::Events;
use crate::frame::{Frame, View};
use crate::{
    Account, Analysis, Area, CheckedEdit, Controls, Edit, Editing, Explanation, Export, Ledger,
    LedgerObserver, Model, Precision, Presentation, Quantities, RecordedParts, Report, Result,
    Spot, StateHasher, Subject, Table, World,
};
use serde_json::{Value, json};

/// One method's state.
pub struct Pane {
    pub model: &'static Model,
    pub world: Box<dyn World>,
    /// What was changed in the drawing for this method's sake.
    pub notes: Vec<String>,
    /// It steps once in so many of the comparison's ticks.
    pub period: u32,
}

impl Pane {
    pub fn new(model: &'static Model, world: Box<dyn World>) -> Self {
        Self { model, world, notes: Vec::new(), period: 1 }
    }

    pub fn cautions(&self) -> Vec<String> {
        [self.notes.clone(), self.world.cautions()].concat()
    }

    /// Its part of the JSON that `sloshbox run` prints.
    fn report(&self) -> Report<'_> {
        let mut fields = vec![
            ("model", Report::whole(self.model.id)),
            ("tick", Report::whole(self.world.tick())),
            ("ledger", Report::whole(json!(self.world.ledger()))),
        ];
        fields.extend(self.world.report());
        fields.push(("notes", Report::whole(self.cautions())));
        Report::Object(fields)
    }
}

impl Clone for Pane {
    fn clone(&self) -> Self {
        Self { world: self.world.snapshot(), notes: self.notes.clone(), ..*self }
    }
}

/// The methods that run side by side, and how they are chosen and stored. Where nothing else is
/// said, the lead answers for all.
pub trait Methods: Clone + Send + Sync + 'static {
    /// At least one.
    fn panes(&self) -> &[Pane];

    fn panes_mut(&mut self) -> &mut [Pane];

    /// The place among the panes of the one whose quantities are read.
    fn lead_place(&self) -> usize {
        0
    }

    fn lead(&self) -> &dyn World {
        &*self.panes()[self.lead_place()].world
    }

    fn check(&self, edit: &Edit) -> Result<CheckedEdit> {
        self.lead().check(edit)
    }

    /// The edit may choose other methods.
    fn change_start(&mut self, edit: &CheckedEdit) -> Result<()>;

    /// Applies a recorded edit to all panes, or to none.
    fn apply_recorded(&mut self, edit: &CheckedEdit, earlier: &[Spot]) -> Result<()> {
        apply_to_all(self.panes_mut(), edit, earlier)
    }

    /// Set if the panes keep the comparison's clock, which an edit may then set back.
    fn shared_tick(&self) -> Option<u32> {
        None
    }

    fn edit_work(&self, edit: &CheckedEdit) -> Result<u64> {
        self.lead().edit_work(edit)
    }

    fn work(&self) -> u64 {
        self.lead().work() * self.panes().len() as u64
    }

    fn quantities(&self) -> &dyn Quantities {
        self.lead().quantities()
    }

    fn analysis(&self) -> &dyn Analysis {
        self.lead().analysis()
    }

    fn cautions(&self) -> Vec<String> {
        self.lead().cautions()
    }

    fn controls(&self) -> Controls;

    fn working(&self, form: &str, subjects: &[Subject], precision: Precision) -> Result<Table> {
        self.lead().working(form, subjects, precision)
    }

    fn explanation(&self, subject: Subject, precision: Precision) -> Explanation {
        self.lead().explanation(subject, precision)
    }
}

pub(crate) fn apply_to_all(panes: &mut [Pane], edit: &CheckedEdit, earlier: &[Spot]) -> Result<()> {
    // The first pane need not be asked: if it refuses, none has changed yet.
    panes[1..].iter().try_for_each(|pane| pane.world.would_accept(edit))?;
    panes.iter_mut().try_for_each(|pane| pane.world.apply_recorded(edit, earlier))
}

/// Its [`Methods`] also implement [`Export`]. Their report is followed by one of each pane.
#[derive(Clone)]
pub struct SideBySide<M> {
    tick: u32,
    methods: M,
}

impl<M: Methods + Export> SideBySide<M> {
    pub fn start(methods: M) -> Box<dyn World> {
        Box::new(Self { tick: 0, methods })
    }

    /// Steps the panes whose turn it is. `step` is also told whether it has the lead.
    fn advance(&mut self, step: &mut dyn FnMut(&mut dyn World, bool)) {
        self.tick += 1;
        let lead = self.methods.lead_place();
        for (place, pane) in self.methods.panes_mut().iter_mut().enumerate() {
            if self.tick.is_multiple_of(pane.period) {
                step(&mut *pane.world, place == lead);
            }
        }
    }
}

impl<M: Methods + Export> World for SideBySide<M> {
    fn tick(&self) -> u32 {
        self.tick
    }

    fn step(&mut self) {
        self.advance(&mut |world, _| world.step());
    }

    fn step_readably(&mut self) {
        self.advance(&mut |world, _| world.step_readably());
    }

    fn step_observed(&mut self, observer: LedgerObserver) {
        self.advance(&mut |world, is_lead| {
            if is_lead { world.step_observed(observer) } else { world.step() }
        });
    }

    fn still_since(&self) -> Option<u32> {
        let later =
            |since: u32, pane: &Pane| Some(since.max(pane.world.still_since()? * pane.period));
        self.methods.panes().iter().try_fold(0, later)
    }

    fn snapshot(&self) -> Box<dyn World> {
        Box::new(self.clone())
    }

    fn bytes(&self) -> usize {
        self.methods.panes().iter().map(|pane| pane.world.bytes()).sum()
    }

    fn work(&self) -> u64 {
        self.methods.work()
    }

    fn hash(&self) -> u64 {
        let mut hasher = StateHasher::default();
        hasher.word(self.tick);
        for pane in self.methods.panes() {
            hasher.text(pane.model.id);
            hasher.word(pane.period);
            hasher.bytes(&pane.world.hash().to_le_bytes());
        }
        hasher.finish()
    }

    fn area(&self) -> Area {
        self.methods.lead().area()
    }

    fn ledger(&self) -> Ledger {
        if self.panes().is_empty() {
            return self.methods.lead().ledger();
        }
        let mut accounts = Vec::new();
        let mut balanced = true;
        for pane in self.panes() {
            let ledger = pane.world.ledger();
            let named =
                |it: Account| Account { name: format!("{}: {}", pane.model.name, it.name), ..it };
            balanced &= ledger.balanced;
            accounts.extend(ledger.accounts.into_iter().map(named));
        }
        Ledger { balanced, ..Ledger::new(accounts, 0.0) }
    }

    fn cautions(&self) -> Vec<String> {
        self.methods.cautions()
    }

    fn quantities(&self) -> &dyn Quantities {
        self.methods.quantities()
    }

    fn analysis(&self) -> &dyn Analysis {
        self.methods.analysis()
    }
}

impl<M: Methods + Export> Editing for SideBySide<M> {
    fn check(&self, edit: &Edit) -> Result<CheckedEdit> {
        self.methods.check(edit)
    }

    fn change_start(&mut self, edit: &CheckedEdit) -> Result<()> {
        self.methods.change_start(edit)
    }

    fn apply_recorded(&mut self, edit: &CheckedEdit, earlier: &[Spot]) -> Result<()> {
        self.methods.apply_recorded(edit, earlier)?;
        self.tick = self.methods.shared_tick().unwrap_or(self.tick);
        Ok(())
    }

    fn would_accept(&self, edit: &CheckedEdit) -> Result<()> {
        self.methods.clone().apply_recorded(edit, &[])
    }

    fn edit_work(&self, edit: &CheckedEdit) -> Result<u64> {
        self.methods.edit_work(edit)
    }

    fn recorded_parts(&self) -> Option<&dyn RecordedParts> {
        self.methods.lead().recorded_parts()
    }
}

impl<M: Methods + Export> Presentation for SideBySide<M> {
    fn controls(&self) -> Controls {
        self.methods.controls()
    }

    fn working(&self, form: &str, subjects: &[Subject], precision: Precision) -> Result<Table> {
        self.methods.working(form, subjects, precision)
    }

    fn explanation(&self, subject: Subject, precision: Precision) -> Explanation {
        self.methods.explanation(subject, precision)
    }

    fn draw(&self, view: &View, frame: &mut Frame) {
        self.methods.lead().draw(view, frame);
    }

    /// One method alone is no comparison.
    fn panes(&self) -> &[Pane] {
        if self.methods.panes().len() > 1 { self.methods.panes() } else { &[] }
    }

    fn lead(&self) -> Option<&Pane> {
        self.panes().get(self.methods.lead_place())
    }

    fn events(&self) -> Option<&dyn Events> {
        self.methods.lead().events()
    }
}

impl<M: Methods + Export> Export for SideBySide<M> {
    fn write(&self) -> Vec<(&'static str, Value)> {
        self.methods.write()
    }

    fn pack(&self) -> Vec<u8> {
        self.methods.pack()
    }

    fn report(&self) -> Vec<(&'static str, Report<'_>)> {
        let mut fields = self.methods.report();
        if !self.panes().is_empty() {
            fields.push(("panes", Report::List(Box::new(self.panes().iter().map(Pane::report)))));
        }
        fields
    }
}
