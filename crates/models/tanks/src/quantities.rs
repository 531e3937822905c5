//! What can be read and set of each part.

use crate::adjust::AMOUNT;
use crate::ledger::total;
use crate::network::Network;
use crate::tank::TankKind;
use sloshbox_kit::diagram::{Diagram, Property};
use sloshbox_kit::text::quote;
use sloshbox_kit::{
    Edit, Quantities, Quantity, QuantityKind, Result, Setting, Subject, Subjects, refuse,
};

const PRESSURE: Quantity = Quantity::new("pressure", "Pressure", "", QuantityKind::Level)
    .about("For pipes and storage, how full they are, from 0 to 100");
const TOTAL: Quantity =
    Quantity::new("amount", "Amount", "", QuantityKind::Amount).about("Of all its fluids together");
const TEMPERATURE: Quantity = Quantity::new("temperature", "Temperature", "K", QuantityKind::Level);
const FLOW: Quantity = Quantity::new("flow", "Flow a second", "", QuantityKind::Flow)
    .about("At the last tick's rate, from the link's first end to its second");

impl Quantities for Network {
    fn measurable(&self, of: Subject) -> Vec<Quantity> {
        let tank = match self.existing(of) {
            Some(Subject::Node(n)) => &self.plan.tanks[n as usize],
            Some(_) => return vec![FLOW],
            None => return Vec::new(),
        };
        match tank.kind {
            TankKind::Tank => {}
            TankKind::Pipe | TankKind::Storage => return vec![PRESSURE, TOTAL],
            _ => return vec![PRESSURE],
        }
        let mut quantities = vec![PRESSURE, TOTAL];
        for fluid in &self.plan.fluids {
            let mut amount = TOTAL.about("");
            amount.id = format!("{AMOUNT}{}", fluid.name).into();
            amount.label = format!("Amount of {}", fluid.name).into();
            quantities.push(amount);
        }
        if self.plan.repairs.temperature {
            quantities.push(TEMPERATURE);
        }
        quantities
    }

    fn read(&self, of: Subject, id: &str) -> Option<f64> {
        let n = match self.existing(of)? {
            Subject::Node(n) => n as usize,
            Subject::Link(n) if id == FLOW.id => return Some(self.flow_a_second(n as usize)),
            _ => return None,
        };
        match (self.plan.tanks[n].kind, id) {
            (_, "pressure") => Some(self.pressure(n)),
            (TankKind::Pipe | TankKind::Storage, "amount") => Some(self.pipes.of(n).iter().sum()),
            (TankKind::Tank, "amount") => Some(total(self.contents(n).iter().copied())),
            (TankKind::Tank, "temperature") if self.plan.repairs.temperature => {
                Some(self.kelvins[n])
            }
            (TankKind::Tank, _) => {
                let fluid = self.plan.fluid_named(id.strip_prefix(AMOUNT)?)?;
                Some(self.contents(n)[fluid])
            }
            _ => None,
        }
    }

    fn settable(&self, of: Subject) -> Vec<Setting> {
        self.properties(of).iter().filter_map(setting).collect()
    }

    fn set(&self, of: Subject, id: &str, to: f32) -> Result<Edit> {
        let is_meant = |property: &Property| property.key == id && setting(property).is_some();
        let Some(Property { key, is_for_start, .. }) =
            self.properties(of).into_iter().find(is_meant)
        else {
            refuse!("{} has no number {} to set", quote(&self.name(of)), quote(id))
        };
        let part = self.name(of);
        let value = to.to_string();
        if is_for_start {
            Ok(Edit::Build { part, key, value })
        } else {
            Ok(Edit::Adjust { part, key, value })
        }
    }

    /// The number is read back from an adjusted copy of the part, so that it is what the
    /// adjustment makes of any unit.
    fn set_by(&self, edit: &Edit) -> Option<(Subject, Vec<Setting>)> {
        let Edit::Adjust { part, key, value } = edit else { return None };
        let part = self.find(part).ok()?;
        let id = match key.strip_prefix(AMOUNT) {
            Some(fluid) => {
                format!("{AMOUNT}{}", self.plan.fluids[self.known_fluid(fluid).ok()?].name)
            }
            None => key.clone(),
        };
        let (copy, part_in_copy) = self.adjusted_copy(part, key, value).ok()?;
        let setting = copy.settable(part_in_copy).into_iter().find(|it| it.quantity.id == id)?;
        Some((part, vec![setting]))
    }

    fn rewritten(&self, edit: &Edit, id: &str, to: f32) -> Result<Edit> {
        match self.set_by(edit) {
            Some((part, settings)) if settings[0].quantity.id == id => self.set(part, id, to),
            _ => refuse!("that edit does not set {}", quote(id)),
        }
    }
}

/// `None` if the property is no number.
fn setting(Property { key, label, field, .. }: &Property) -> Option<Setting> {
    let mut setting = Setting::of_field(key, label, field)?;
    setting.quantity.about = field.about;
    setting.lasts = !(key == "pressure" || key == "temperature" || key.starts_with(AMOUNT));
    Some(setting)
}
