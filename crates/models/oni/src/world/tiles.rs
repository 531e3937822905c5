use super::{buildings, picking};
use crate::explain::build::quantities::QUANTITIES;
use crate::io::token::{Token, heat};
use crate::sim::Oni;
use crate::state::build::Kind;
use crate::state::{Building, IS_FLOW_ONLY, Machine, State};
use sloshbox_kit::buildings::Buildings;
use sloshbox_kit::temperature::Scale;
use sloshbox_kit::tiles::{self, Filling, MASS, Picked, TEMPERATURE, TokenNumber};
use sloshbox_kit::{
    Area, Precision, Quantity, QuantityKind, Result, Spot, Tiles, mass, only_in_jobs,
};
use std::sync::LazyLock;

const HEAT: Quantity = Quantity::new("heat", "Heat", "kDTU", QuantityKind::Amount)
    .about("Mass × specific heat × temperature, counted from 0 K");

impl Tiles for Oni {
    fn map(&self) -> Area {
        self.grid.area
    }

    fn tile_quantities(&self) -> &[Quantity] {
        const fn with_heat(scale: Scale) -> [Quantity; 3] {
            [MASS, tiles::temperature(scale), HEAT]
        }
        static BY_SCALE: [[Quantity; 3]; 3] =
            [with_heat(Scale::Celsius), with_heat(Scale::Fahrenheit), with_heat(Scale::Kelvin)];
        static MASS_ALONE: [Quantity; 1] = [MASS];
        // Without heat, and then with it in each scale.
        static WITH_BUILDINGS: LazyLock<[Vec<Quantity>; 4]> = LazyLock::new(|| {
            let [celsius, fahrenheit, kelvin] =
                BY_SCALE.each_ref().map(|it| [&it[..], &QUANTITIES].concat());
            [[&MASS_ALONE[..], &QUANTITIES[..5]].concat(), celsius, fahrenheit, kelvin]
        });
        if self.expects_buildings() {
            return &WITH_BUILDINGS
                [if self.has_heat() { 1 + State::scale(self) as usize } else { 0 }];
        }
        if self.has_heat() { &BY_SCALE[State::scale(self) as usize] } else { &MASS_ALONE }
    }

    fn read_tile(&self, spot: Spot, id: &str) -> Option<f64> {
        let tile = self.grid.tile(spot);
        let matter = self.grid.matter(tile);
        match id {
            _ if id == MASS.id => Some(self.weighed_kg(tile).into()),
            _ if !self.has_heat() => None,
            TEMPERATURE => {
                matter.element.holds_heat().then(|| State::scale(self).degrees(matter.kelvin))
            }
            _ => (id == HEAT.id).then(|| matter.heat()),
        }
    }

    fn substances_in(&self, area: Area) -> Vec<(&'static str, f64)> {
        let present = State::totals(self, area).filter(|&(it, kg)| kg > 0.0 && self.weighs(it));
        present.map(|(element, kg)| (element.name(), kg)).collect()
    }

    fn filling(&self, spot: Spot) -> Filling {
        let tile = self.grid.tile(spot);
        let element = self.grid.element(tile);
        if element.is_liquid() {
            Filling::Liquid
        } else if matches!(self.building(tile), Some(Building::Machine(Machine::Door(_))))
            || self
                .build()
                .is_some_and(|it| it.at(spot).any(|(_, it)| it.def.kind == Kind::Airlock))
        {
            Filling::Door
        } else if element.is_solid() {
            Filling::Solid
        } else {
            Filling::Open
        }
    }

    fn readout(&self, spot: Spot, precision: Precision) -> Vec<(String, String)> {
        // A row has its figures in its tiles.
        if IS_FLOW_ONLY { Vec::new() } else { crate::explain::readout::of(self, spot, precision) }
    }

    fn has_spilled(&self) -> bool {
        self.has_spilled
    }

    fn has_changed_state(&self) -> Option<bool> {
        self.has_heat().then_some(self.has_changed_state)
    }

    fn token_at(&self, spot: Spot) -> String {
        Token::of_tile(self, self.grid.tile(spot)).write(None)
    }

    fn numbers_in(&self, token: &str) -> Vec<TokenNumber> {
        only_in_jobs();
        if token.contains('(') {
            return buildings::numbers_in(self, token);
        }
        Token::read(token, &self.settings).map_or(Vec::new(), |it| it.numbers(&self.settings))
    }

    fn with_number(&self, token: &str, n: usize, value: f32) -> Result<String> {
        only_in_jobs();
        if token.contains('(') {
            return buildings::with_number(self, token, n, value);
        }
        let changed = Token::read(token, &self.settings)?.with_number(n, value, &self.settings)?;
        Ok(changed.write_for_brush(Some(self.settings.liquid)))
    }

    /// A typed mass keeps the tile's element and its temperature, and a temperature with its unit
    /// keeps all else. Any other token is taken as it is.
    fn typed_token(&self, spot: Spot, text: &str) -> String {
        let tile = self.grid.tile(spot);
        let element = self.grid.element(tile);
        let typed = text.trim();
        let unit = typed.trim_start_matches(|c: char| c.is_ascii_digit() || "-−–., ".contains(c));
        if unit != typed
            && (unit.starts_with('°') || self.has_heat() && Scale::named(unit).is_some())
        {
            return format!("@{typed}");
        }
        let is_mass = typed.starts_with(|c: char| c.is_ascii_digit() || "~,.".contains(c));
        if !is_mass || typed == "." || !element.is_fluid() {
            return text.to_owned();
        }
        let is_nothing = mass::read(typed) == Ok(0.0);
        let kept = self.unusual_kelvin(tile).filter(|_| !text.contains(['@', '+']) && !is_nothing);
        format!("{}:{text}{}", element.id(), heat::write_temperature(kept))
    }

    fn picked(&self, spot: Spot) -> Option<Picked> {
        picking::brush_for(self, self.grid.tile(spot))
    }

    fn buildings(&self) -> Option<&dyn Buildings> {
        if !IS_FLOW_ONLY && self.expects_buildings() { Some(self) } else { None }
    }
}
