//! Edits of a [`GridWorld`]. Recorded ones work in place, and weigh only the tiles that they touch.

use crate::{Cause, Changes, Context, Fixture, GridLedger, GridWorld, Material, Method, Totals};
use sloshbox_kit::{
    CheckedEdit, Edit, Editing, Relocation, Result, SPLASH, Shape, Spot, World, refuse,
};
use std::collections::BTreeMap;
use std::sync::Arc;

const MOST_FIXTURES: usize = 4096;

/// In the order of [`Context::fixtures`].
type Fixtures = Arc<[(Spot, Fixture)]>;

/// The last paint of this tick. The ledger takes its net effect on each material, and so has to
/// take it anew when a stroke is carried on.
#[derive(Clone)]
pub(crate) struct Painting {
    ledger_before: GridLedger,
    /// What the painted tiles held, and what they hold now.
    replaced: Totals,
    painted: Totals,
}

/// The points and the size of the brush, if the edit is a splash.
fn as_splash(edit: &Edit) -> Option<(&[Spot], i32)> {
    match edit {
        Edit::Paint { shape: Shape::Stroke { points, size }, with } if with == SPLASH => {
            Some((points, *size))
        }
        _ => None,
    }
}

impl<M: Method> Editing for GridWorld<M> {
    fn check(&self, edit: &Edit) -> Result<CheckedEdit> {
        self.drawing.check(edit)
    }

    fn change_start(&mut self, edit: &CheckedEdit) -> Result<()> {
        *self = Self::new(self.drawing.edited(edit)?.into())?;
        Ok(())
    }

    fn apply_recorded(&mut self, edit: &CheckedEdit, earlier: &[Spot]) -> Result<()> {
        if let Some((points, size)) = as_splash(edit) {
            let (state, context) = self.state_and_context();
            state.splash(points, size, context);
        } else if let Some(relocation) = Relocation::of(edit, self.area()) {
            self.relocate(&relocation);
        } else {
            let mut changes = self.changes(edit, earlier)?;
            self.fixtures = self.accept(&mut changes)?;
            self.paint(&changes, !earlier.is_empty());
        }
        self.unchanged_since = self.tick;
        self.is_as_drawn = false;
        Ok(())
    }

    fn would_accept(&self, edit: &CheckedEdit) -> Result<()> {
        if as_splash(edit).is_none() && Relocation::of(edit, self.area()).is_none() {
            self.accept(&mut self.changes(edit, &[])?)?;
        }
        Ok(())
    }

    fn edit_work(&self, edit: &CheckedEdit) -> Result<u64> {
        Ok(match as_splash(edit) {
            Some((points, size)) => {
                edit.work(self.area(), 0)? + self.state.splash_work(points, size)
            }
            None => edit.work(self.area(), M::PAINTING_SLOWNESS)?,
        })
    }
}

impl<M: Method> GridWorld<M> {
    fn changes(&self, edit: &Edit, earlier: &[Spot]) -> Result<Changes> {
        let kind = |spot| (self.tile(spot).main(), self.context().fixture(spot));
        Changes::of_edit(edit, earlier, self.area(), self.drawing.settings.liquid, &kind)
    }

    /// Fits the changes to the method and checks its limits. Gives the fixtures that they leave.
    pub(crate) fn accept(&self, changes: &mut Changes) -> Result<Fixtures> {
        for token in &mut changes.tokens {
            (token.tile, _) = M::fit(&token.tile);
        }
        let context = self.context();
        let mut fixtures = self.fixtures.clone();
        if changes.tiles().any(|(spot, tile)| tile.fixture != context.fixture(spot)) {
            let mut by_tile: BTreeMap<_, _> =
                fixtures.iter().map(|&(spot, it)| ((spot.y, spot.x), it)).collect();
            for (spot, tile) in changes.tiles() {
                match tile.fixture {
                    Some(fixture) => by_tile.insert((spot.y, spot.x), fixture),
                    None => by_tile.remove(&(spot.y, spot.x)),
                };
                if by_tile.len() > MOST_FIXTURES {
                    refuse!(PastLimit: "a scene can hold at most {MOST_FIXTURES} inlets and drains");
                }
            }
            fixtures = by_tile.into_iter().map(|((y, x), it)| (Spot::new(x, y), it)).collect();
        }
        self.state.would_accept(changes, Context { fixtures: &fixtures, ..context })?;
        Ok(fixtures)
    }

    fn paint(&mut self, changes: &Changes, carries_on: bool) {
        let mut painting = self.painting.take().filter(|_| carries_on).unwrap_or_else(|| {
            let ledger_before = self.ledger.clone();
            Box::new(Painting { ledger_before, replaced: [0.0; 256], painted: [0.0; 256] })
        });
        let (state, context) = self.state_and_context();
        for (spot, _) in changes.tiles() {
            state.add_to_totals(spot, &mut painting.replaced);
        }
        state.put(changes, context);
        for (spot, _) in changes.tiles() {
            state.add_to_totals(spot, &mut painting.painted);
        }

        self.ledger.clone_from(&painting.ledger_before);
        for (n, material) in Material::all().enumerate() {
            let gain = painting.painted[n] - painting.replaced[n];
            let cause = if gain > 0.0 { Cause::Painted } else { Cause::Erased };
            self.ledger.record(material, cause, gain);
        }
        self.painting = Some(painting);
    }

    fn relocate(&mut self, relocation: &Relocation) {
        let mut lost = [0.0; 256];
        for spot in relocation.lost() {
            self.state.add_to_totals(spot, &mut lost);
        }
        for (material, kg) in Material::all().zip(lost) {
            self.ledger.record(material, Cause::Erased, -kg);
        }
        let relocated = |&(spot, fixture): &(Spot, Fixture)| {
            if relocation.from.contains(spot) {
                Some((relocation.destination(spot)?, fixture.turned(relocation)))
            } else {
                (!relocation.to.contains(spot)).then_some((spot, fixture))
            }
        };
        let mut fixtures: Vec<_> = self.fixtures.iter().filter_map(relocated).collect();
        fixtures.sort_unstable_by_key(|(spot, _)| (spot.y, spot.x));
        self.fixtures = fixtures.into();
        let (state, context) = self.state_and_context();
        state.relocate(relocation, context);
    }
}
