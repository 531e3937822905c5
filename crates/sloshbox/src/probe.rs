//! One quantity of one subject: a column of a history, a line of a chart, or a question's measure.

use crate::Scenario;
use sloshbox_kit::buildings::Buildings;
use sloshbox_kit::text::quote;
use sloshbox_kit::{Group, Quantities, Quantity, Result, Spot, Subject, World, refuse};

#[derive(Clone, Debug, PartialEq)]
pub struct Probe {
    pub subject: Subject,
    pub quantity: Quantity,
}

impl Probe {
    /// The subject's quantity of this name or, without one, its main one.
    pub fn new(quantities: &dyn Quantities, subject: Subject, name: Option<&str>) -> Result<Self> {
        let all = quantities.measurable(subject);
        match all.iter().find(|quantity| name.is_none_or(|name| quantity.is_called(name))) {
            Some(quantity) => Ok(Self { subject, quantity: quantity.clone() }),
            None => {
                let owner = if subject == Subject::Scene {
                    "the scene".into()
                } else {
                    quantities.name(subject)
                };
                let ids: Vec<_> = all.iter().map(|quantity| &*quantity.id).collect();
                refuse!(
                    "{owner} has no {}; it has {}",
                    quote(name.unwrap_or_default()),
                    ids.join(", ")
                )
            }
        }
    }

    /// One for each subject. Unless a quantity is named, the scene gives one for each of its own.
    pub fn columns(
        quantities: &dyn Quantities,
        subjects: &[Subject],
        name: Option<&str>,
    ) -> Result<Vec<Self>> {
        if let ([subject @ Subject::Scene], None) = (subjects, name) {
            let probe = |quantity| Self { subject: *subject, quantity };
            return Ok(quantities.measurable(*subject).into_iter().map(probe).collect());
        }
        let probe = |&subject: &Subject| Self::new(quantities, subject, name);
        match name.and_then(|_| subjects.iter().find_map(|subject| probe(subject).ok())) {
            // A part that lacks it, such as a pipe among tanks, gets blanks.
            Some(found) => {
                Ok(subjects.iter().map(|&subject| Self { subject, ..found.clone() }).collect())
            }
            None => subjects.iter().map(probe).collect(),
        }
    }

    pub fn read(&self, world: &dyn World) -> Option<f64> {
        world.quantities().read(self.subject, &self.quantity.id)
    }

    /// What tells it from its neighbours in a table: "2, 5", "cabin", "Lift".
    pub fn heading(&self, world: &dyn World) -> String {
        match self.subject {
            Subject::Scene => self.quantity.label.to_string(),
            Subject::Tiles(area) if area.tiles() == 1 => area.corner().label(world.area()),
            subject => world.quantities().name(subject),
        }
    }

    /// As the released interfaces name a column: by its subject's address, or by its place among
    /// the scene's own quantities.
    pub fn spot(&self, world: &dyn World) -> Option<Spot> {
        let quantities = world.quantities();
        if self.subject != Subject::Scene {
            return Some(quantities.address_of(self.subject)?.corner());
        }
        let place =
            quantities.measurable(self.subject).iter().position(|it| *it == self.quantity)?;
        Some(Spot::new(place as i32, 0))
    }
}

impl Scenario {
    /// What is followed over time when nothing is selected: in a diagram, the nodes and not the links.
    #[doc(hidden)]
    pub fn followed_group(&self) -> Group {
        let quantities = self.start.quantities();
        let group = quantities.group(None);
        let related = group.subjects().next().and_then(|first| quantities.related(first).pop());
        quantities.group(related.filter(|_| matches!(group, Group::Links(_))))
    }

    #[cfg(feature = "study")]
    pub(crate) fn has_heat(&self) -> bool {
        self.start.quantities().tiles().is_some_and(|tiles| tiles.has_changed_state().is_some())
    }

    #[cfg(feature = "study")]
    pub(crate) fn buildings(&self) -> Option<&dyn Buildings> {
        buildings_of(self.start())
    }

    /// Every quantity of the scene's tiles or parts, each once.
    pub(crate) fn quantities_of_parts(&self) -> Vec<Quantity> {
        let quantities = self.start.quantities();
        let groups = [self.followed_group(), quantities.group(None)];
        let firsts = groups.into_iter().filter_map(|group| group.subjects().next());
        let subjects = firsts.filter(|&subject| subject != Subject::Scene);
        distinct(subjects.flat_map(|subject| quantities.measurable(subject)))
    }

    /// Those of the scene's own quantities that mean something at the start, or after an edit.
    #[cfg(feature = "study")]
    pub(crate) fn quantities_of_scene(&self) -> Vec<Quantity> {
        let quantities = self.start.quantities();
        let mut all = quantities.measurable(Subject::Scene);
        all.retain(|Quantity { id, .. }| {
            quantities.read(Subject::Scene, id).is_some()
                || self.edits.iter().any(|(_, edit)| quantities.enables(id, edit))
        });
        all
    }
}

/// Set if the state is a map that has the game's buildings.
pub fn buildings_of(world: &dyn World) -> Option<&dyn Buildings> {
    world.quantities().tiles()?.buildings()
}

/// The first of each id.
pub fn distinct(quantities: impl IntoIterator<Item = Quantity>) -> Vec<Quantity> {
    let mut kept: Vec<Quantity> = Vec::new();
    for quantity in quantities {
        if kept.iter().all(|known| known.id != quantity.id) {
            kept.push(quantity);
        }
    }
    kept
}
