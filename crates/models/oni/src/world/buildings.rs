use super::palette::{self, GROUPS};
use crate::explain::build::summary::{self, Earlier, importance};
use crate::explain::build::{Outlook, Words, describe, quantities};
use crate::io::build::fields;
use crate::io::build::properties::Property;
use crate::io::build::spec::Spec;
use crate::io::build::token::{self, Part};
use crate::io::token::Token;
use crate::sim::Oni;
use crate::state::State;
use crate::state::build::{Kind, Layer, Placed};
use sloshbox_kit::buildings::{BuildingReport, Buildings, Summary};
use sloshbox_kit::tiles::{EMPTY, TokenNumber};
use sloshbox_kit::{Area, Edit, Precision, Result, Setting, Spot, only_in_jobs, refuse};
use std::any::Any;

impl Buildings for Oni {
    fn at(&self, spot: Spot, precision: Precision) -> Vec<BuildingReport> {
        let mut there: Vec<_> =
            self.build().into_iter().flat_map(|it| it.at(spot)).map(|(_, it)| it).collect();
        if there.is_empty() {
            return Vec::new();
        }
        there.sort_by_key(|it| {
            (it.def.kind == Kind::Idle, it.def.line().is_some(), it.def.kind == Kind::Wire)
        });
        let words = Words { state: self, precision };
        let outlook = Outlook::new(words, spot);
        let report = |building: &Placed| {
            let all = Property::all_of(building.def)
                .filter(|it| self.has_heat() || !palette::needs_heat(it));
            let all = all.filter_map(|it| fields::field(it, building, State::scale(self), &GROUPS));
            let (more_settings, settings) =
                all.partition(|field| palette::is_seldom_changed(field.key));
            BuildingReport {
                name: building.name().to_owned(),
                origin: building.origin,
                state: describe(words, building),
                reasons: outlook.reasons(building),
                settings,
                more_settings,
                token_start: naming(building).token().replace(')', ";"),
                actions: actions(self, building),
            }
        };
        there.into_iter().map(report).collect()
    }

    fn whole_token(&self, spot: Spot) -> String {
        let of_tile = Token::of_tile(self, self.grid.tile(spot)).write(None);
        match &token::parts_at(self, spot)[..] {
            [] => of_tile,
            parts => token::join(if of_tile == EMPTY { String::new() } else { of_tile }, parts),
        }
    }

    fn meters(&self) -> Box<dyn Any> {
        Box::new(Earlier(self.tick, self.build.clone()))
    }

    fn summary(&self, since: &dyn Any, area: Area, precision: Precision) -> Summary {
        let words = Words { state: self, precision };
        since
            .downcast_ref()
            .map(|earlier| summary::summary(words, earlier, area))
            .unwrap_or_default()
    }

    fn read(&self, area: Area, id: &str) -> Option<f64> {
        quantities::read(self, area, id)
    }

    fn settings(&self, area: Area) -> Vec<Setting> {
        only_in_jobs();
        adjustable_in(self, area).into_iter().map(|(.., setting)| setting).collect()
    }

    fn set(&self, area: Area, id: &str, to: f32) -> Option<Result<Edit>> {
        only_in_jobs();
        let (building, property, _) =
            adjustable_in(self, area).into_iter().find(|it| it.1.key == id)?;
        let mut spec = naming(building);
        let outcome = fields::set_number(&mut spec, property, to, State::scale(self));
        Some(outcome.map(|()| Edit::tile(building.origin, &spec.token())))
    }

    fn adjustable(&self) -> Vec<Area> {
        only_in_jobs();
        let mut all: Vec<_> =
            self.placed().iter().filter(|it| settings_of(self, it).next().is_some()).collect();
        all.sort_by_key(|it| match it.def.kind {
            Kind::Valve | Kind::Sensor(_) => 0,
            Kind::Timer | Kind::Source | Kind::Gate(_) => 1,
            _ => 2,
        });
        all.into_iter().map(Placed::footprint).collect()
    }

    fn count(&self) -> usize {
        self.placed().len()
    }

    fn main_machine(&self) -> Option<Area> {
        let machines =
            self.build()?.machines().map(|(it, _)| it).filter(|it| it.def.kind != Kind::Idle);
        machines.min_by_key(|it| importance(it.def.kind)).map(Placed::footprint)
    }
}

/// The spec that finds this building again, and changes nothing. Two bridges may share an origin.
fn naming(building: &Placed) -> Spec {
    let given = Property::named("orientation").filter(|it| (it.applies_to)(building.def));
    Spec { building: building.clone(), given: given.into_iter().collect() }
}

fn actions(state: &State, building: &Placed) -> Vec<(&'static str, String)> {
    let removal = format!("Remove({})", building.id());
    let orientations = building.def.orientations;
    let mut actions = Vec::new();
    if let Some(place) = orientations
        .iter()
        .position(|&it| it == building.orientation)
        .filter(|_| orientations.len() > 1)
    {
        let turned = Placed {
            orientation: orientations[(place + 1) % orientations.len()],
            ..building.clone()
        };
        actions.push((
            "Turn",
            match turned.is_same_as(building) && building.def.layer == Layer::Main {
                true => naming(&turned).token(),
                false => format!(
                    "{removal}+{}",
                    Spec::of(&turned, state.heat_settings().is_some()).token()
                ),
            },
        ));
    }
    actions.push(("Remove", removal));
    actions
}

fn settings_of<'a>(
    state: &'a State,
    building: &'a Placed,
) -> impl Iterator<Item = (&'static Property, Setting)> + 'a {
    let scale = state.has_heat().then(|| state.scale());
    let all = Property::all_of(building.def).filter(|_| building.machine.is_some());
    all.filter_map(move |property| Some((property, fields::setting(property, building, scale)?)))
}

/// Each setting once. The building that fills the area has the first claim to it.
fn adjustable_in(state: &State, area: Area) -> Vec<(&Placed, &'static Property, Setting)> {
    let mut there: Vec<_> =
        state.build().into_iter().flat_map(|it| it.touching(area)).map(|(_, it)| it).collect();
    there.retain(|it| area.tiles() == 1 || it.footprint() == area);
    there.sort_by_key(|it| it.footprint() != area);
    let mut found: Vec<(&Placed, &Property, Setting)> = Vec::new();
    for building in there {
        for (property, setting) in settings_of(state, building) {
            if found.iter().all(|(_, known, _)| *known != property) {
                found.push((building, property, setting));
            }
        }
    }
    found
}

/// The numbers that a token's buildings give, each with the place of its part. A token that gives
/// none places a building, whose usual ones count.
fn each_number(state: &State, parts: &[Part]) -> Vec<(usize, &'static Property, Setting)> {
    let mut numbers = Vec::new();
    for (place, part) in parts.iter().enumerate() {
        let Part::Place(spec) = part else { continue };
        let mut own: Vec<_> = settings_of(state, &spec.building).collect();
        if own.iter().any(|(property, _)| spec.has(property.key)) {
            own.retain(|(property, _)| spec.has(property.key));
        }
        numbers.extend(own.into_iter().map(|(property, setting)| (place, property, setting)));
    }
    numbers
}

pub fn numbers_in(state: &State, text: &str) -> Vec<TokenNumber> {
    let parts = token::split(text).map_or(Vec::new(), |(_, parts)| parts);
    each_number(state, &parts)
        .into_iter()
        .map(|(.., setting)| TokenNumber::of_building(setting))
        .collect()
}

pub fn with_number(state: &State, text: &str, n: usize, value: f32) -> Result<String> {
    let (for_tile, mut parts) = token::split(text)?;
    let found = each_number(state, &parts).into_iter().nth(n);
    let Some((Part::Place(spec), property)) =
        found.map(|(place, property, _)| (&mut parts[place], property))
    else {
        refuse!("the building has no such number")
    };
    fields::set_number(spec, property, value, state.scale())?;
    Ok(token::join(for_tile, &parts))
}
