//! What a question can measure, and one measure as it was asked for.

use super::rooms::Rooms;
use super::subject::probe;
use super::when::{When, usual_moment};
use super::{Question, given, passage};
use crate::Scenario;
use crate::probe::{Probe, distinct};
use serde::Serialize;
use sloshbox_kit::text::quote;
use sloshbox_kit::tiles::{MASS, TEMPERATURE};
use sloshbox_kit::{Area, Place, Quantity, QuantityKind, Result, Subject, mass, names, refuse};
use std::borrow::Cow;

/// The quantity that the measure `half` follows.
const PRESSURE: &str = "pressure";

/// A measure that a scene has.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Offer {
    #[cfg_attr(feature = "typescript", tsify(type = "string"))]
    pub id: Cow<'static, str>,
    #[cfg_attr(feature = "typescript", tsify(type = "string"))]
    pub label: Cow<'static, str>,
    /// What the text after `@` is for, if it takes any.
    pub place: Option<&'static str>,
    /// It is a quantity, so the question may say when to read it.
    pub is_quantity: bool,
}

pub enum Kind {
    Quantity(Probe, When),
    TicksUntilStill,
    Covered,
    ReachLeft(Area),
    ReachRight(Area),
    Spills,
    ChangesState,
    TicksUntilChange,
    Passed(Rooms),
    /// The first release's guess from where each substance was first seen, kept for programs.
    Crosses(Area),
}

/// The first is the default.
pub fn offers(scenario: &Scenario) -> Vec<Offer> {
    let plain = |id: &'static str, label: &'static str, place| Offer {
        id: id.into(),
        label: label.into(),
        place,
        is_quantity: false,
    };
    let of_quantity =
        |Quantity { id, label, .. }, place| Offer { id, label, place, is_quantity: true };
    let quantities = scenario.start().quantities();
    let of_selection = scenario.selected.map_or(Vec::new(), |it| quantities.measurable(it));
    let of_parts = distinct(scenario.quantities_of_parts().into_iter().chain(of_selection));
    let is_map = quantities.tiles().is_some();

    let mut offers = Vec::new();
    if is_map {
        offers.extend([
            plain("covered", "Tiles covered", None),
            plain("reach-left", "Reach to the left", Some("From tile")),
            plain("reach-right", "Reach to the right", Some("From tile")),
        ]);
    } else if of_parts.iter().any(|quantity| quantity.id == PRESSURE) {
        offers.push(plain("half", "Ticks until half pressure", Some("In tank")));
    }
    offers.extend(scenario.quantities_of_scene().into_iter().map(|it| of_quantity(it, None)));
    let place = if is_map { "Of tile" } else { "Of part" };
    offers.extend(of_parts.into_iter().map(|quantity| of_quantity(quantity, Some(place))));
    offers.push(plain("still", "Ticks until still", None));
    if is_map {
        offers.extend([
            plain("spills", "Anything spills", None),
            plain("crosses", "Anything crosses", Some("Column")),
            plain("passed", "Passed between two rooms", Some("Rooms")),
        ]);
    }
    if scenario.has_heat() {
        offers.extend([
            plain("changes", "Anything changes state", None),
            plain("until-change", "Ticks until a change of state", None),
        ]);
        offers.sort_by_key(|offer| ![TEMPERATURE, "changes", "until-change"].contains(&&*offer.id));
    }
    if scenario.buildings().is_some() {
        let all = scenario.quantities_of_parts();
        let is_a_buildings =
            |id: &str| all.iter().any(|it| it.id == id && it.kind == QuantityKind::Wavering);
        offers.sort_by_key(|offer| !is_a_buildings(&offer.id));
    }
    offers
}

pub struct Measure {
    pub kind: Kind,
    /// It turns the measure into a yes or no.
    pub above: Option<f32>,
    pub label: String,
}

impl Measure {
    /// If the question names no tiles or part, those at or near `varied` are measured.
    pub fn read(
        question: &Question,
        scenario: &Scenario,
        varied: Subject,
        ticks: u32,
    ) -> Result<Self> {
        let offers = offers(scenario);
        let text = given(&question.measure).unwrap_or(&offers[0].id);
        let (id, place) = text.split_once('@').unwrap_or((text, ""));
        let place = Some(place.trim()).filter(|place| !place.is_empty());
        let Some(offer) = offers.iter().find(|offer| names::fold(&offer.id) == names::fold(id))
        else {
            let ids: Vec<_> = offers.iter().map(|offer| &*offer.id).collect();
            refuse!("unknown measure {}; the measures are {}", quote(id), ids.join(", "));
        };
        let when = given(&question.when).map(When::read).transpose().at("when")?;
        if when.is_some() && !offer.is_quantity {
            refuse!("when: {} is no quantity, and has its own moment", quote(&offer.id));
        }
        let tiles = || Ok(probe(scenario, &MASS.id, place, varied, None)?.subject);
        let area =
            || tiles().map(|it| scenario.start().quantities().address_of(it).unwrap_or_default());
        let mut kind = match &*offer.id {
            id if offer.is_quantity => {
                let probe = probe(scenario, id, place, varied, when)?;
                let when = when.unwrap_or_else(|| usual_moment(&probe, scenario, ticks));
                Kind::Quantity(probe, when)
            }
            "half" => Kind::Quantity(
                probe(scenario, PRESSURE, place, varied, Some(When::Half))?,
                When::Half,
            ),
            "covered" => Kind::Covered,
            "reach-left" => Kind::ReachLeft(area()?),
            "reach-right" => Kind::ReachRight(area()?),
            "spills" => Kind::Spills,
            "changes" => Kind::ChangesState,
            "until-change" => Kind::TicksUntilChange,
            "crosses" => Kind::Crosses(area()?),
            "passed" => {
                let mut rooms = Rooms::find(scenario, place, varied)?;
                rooms.is_filled_as_one = passage::is_filled_as_one(&rooms, scenario);
                Kind::Passed(rooms)
            }
            _ => Kind::TicksUntilStill,
        };
        let read_level = |text| match &kind {
            Kind::Quantity(probe, when) if *when != When::Half => probe.quantity.read_value(text),
            _ => mass::read(text),
        };
        let mut above = given(&question.above).map(read_level).transpose().at("above")?;
        if let Kind::Quantity(_, When::Over(level) | When::Under(level)) = &mut kind {
            let Some(given) = above.take() else {
                refuse!("above: give the level that it is to pass")
            };
            *level = given;
        }
        let mut measure = Self { label: label(&kind, &offer.label, scenario), kind, above: None };
        if let Some(level) = above {
            measure.compare_with(level);
        }
        Ok(measure)
    }

    pub fn compare_with(&mut self, level: f32) {
        self.above = Some(level);
        self.label += &format!(" is above {level}");
    }

    pub fn is_yes_or_no(&self) -> bool {
        self.above.is_some()
            || matches!(self.kind, Kind::Spills | Kind::Crosses(_) | Kind::ChangesState)
    }

    pub fn is_of_changes_of_state(&self) -> bool {
        matches!(self.kind, Kind::ChangesState | Kind::TicksUntilChange)
    }

    /// Whether the answer is the tick at which something has happened.
    pub fn is_a_wait(&self) -> bool {
        matches!(
            self.kind,
            Kind::Quantity(_, When::Half | When::Over(_) | When::Under(_)) | Kind::TicksUntilChange
        )
    }

    /// Whether it changes by ever smaller amounts, and so has no steps to solve for.
    pub fn is_smooth(&self) -> bool {
        match &self.kind {
            _ if self.above.is_some() => false,
            Kind::Quantity(_, When::Half) => false,
            Kind::Quantity(_, When::Over(_) | When::Under(_)) | Kind::TicksUntilChange => true,
            Kind::Quantity(_, When::Mean) | Kind::Passed(_) => true,
            // Programs have solved for the scene's own gauges since the first release.
            Kind::Quantity(Probe { subject, quantity }, _) => {
                quantity.kind != QuantityKind::Count && *subject != Subject::Scene
            }
            _ => false,
        }
    }

    /// When in a run it is read, to follow "measured".
    pub fn moment(&self) -> String {
        match &self.kind {
            Kind::Quantity(_, When::Mean) => "as the mean over the second half of a run".into(),
            Kind::Quantity(_, When::Greatest) => "at its peak in a run".into(),
            Kind::Quantity(_, When::Least) => "at its lowest in a run".into(),
            _ if self.is_a_wait() => "from tick 0".into(),
            Kind::TicksUntilStill => "from tick 0".into(),
            Kind::Spills | Kind::Crosses(_) | Kind::ChangesState => "at every tick of a run".into(),
            Kind::Passed(rooms) => format!("from tick {} to the end of a run", rooms.from_tick),
            _ => "at the end of a run".into(),
        }
    }
}

fn label(kind: &Kind, offered: &str, scenario: &Scenario) -> String {
    let name = |subject| scenario.start().quantities().name(subject);
    let label = match kind {
        Kind::Quantity(Probe { subject, quantity }, when) => {
            let is_averaged = quantity.is_averaged()
                && matches!(subject, Subject::Tiles(area) if area.tiles() > 1);
            let what = match when {
                When::Half => format!("Ticks until half {}", quantity.label.to_lowercase()),
                When::Over(_) | When::Under(_) => {
                    let mean = if is_averaged { "mean " } else { "" };
                    format!("Ticks until the {mean}{}", quantity.label.to_lowercase())
                }
                When::Greatest => {
                    quantity.with_unit(&format!("Peak {}", quantity.label.to_lowercase()))
                }
                When::Least => {
                    quantity.with_unit(&format!("Lowest {}", quantity.label.to_lowercase()))
                }
                When::End | When::Mean if is_averaged => {
                    quantity.with_unit(&format!("Mean {}", quantity.label.to_lowercase()))
                }
                When::End | When::Mean => quantity.with_unit(&quantity.label),
            };
            let whose = match subject {
                Subject::Scene => String::new(),
                Subject::Node(_) => format!(" in {}", name(*subject)),
                Subject::Link(_) => format!(" through {}", name(*subject)),
                _ => format!(" of {}", name(*subject)),
            };
            let span = match when {
                When::Mean => ", over the second half of a run".to_owned(),
                When::Over(level) => format!(" is over {level} {}", quantity.unit),
                When::Under(level) => format!(" is under {level} {}", quantity.unit),
                _ => String::new(),
            };
            format!("{what}{whose}{}", span.trim_end())
        }
        Kind::ReachLeft(area) | Kind::ReachRight(area) => {
            format!("{offered} of {}", name(Subject::Tiles(*area)))
        }
        Kind::Crosses(columns) => format!("{offered} column {}", columns.x),
        Kind::Passed(_) => "Mass passed (kg)".to_owned(),
        _ => offered.to_owned(),
    };
    match scenario.start().lead() {
        Some(lead) => format!("{label}, in {}", lead.model.name),
        None => label,
    }
}
