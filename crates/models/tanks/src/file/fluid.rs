//! A fluid in a file. A property that is left out is the usual one for the fluid's name.

use super::{read_item, text};
use crate::fluid::Fluid;
use crate::network::Network;
use crate::typed;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sloshbox_kit::text::quote;
use sloshbox_kit::{AsTyped, Result, refuse};

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename = "Fluid", deny_unknown_fields)]
pub struct FluidFile {
    name: String,
    /// In g/mol
    molar_mass: Option<AsTyped<f64>>,
    heat_capacity: Option<AsTyped<f64>>,
    liquid: Option<bool>,
    /// Of a liquid, as a multiple of water's
    density: Option<AsTyped<f64>>,
}

impl Network {
    pub(super) fn read_fluid(&mut self, item: Value) -> Result<()> {
        let file: FluidFile = read_item(item)?;
        let listed = self.plan.fluids.len();
        let n = self.find_or_add_fluid(&file.name)?;
        let fluid = &mut self.plan_mut().fluids[n];
        if n < listed {
            refuse!("it is listed already, as {}", quote(&fluid.name));
        }
        let molar_mass = number("molar_mass", file.molar_mass, [1.0, 1000.0])?;
        let heat_capacity = number("heat_capacity", file.heat_capacity, [0.1, 1e6])?;
        let density = number("density", file.density, [0.01, 100.0])?;
        fluid.molar_mass = molar_mass.unwrap_or(fluid.molar_mass);
        fluid.heat_capacity = heat_capacity.unwrap_or(fluid.heat_capacity);
        fluid.density = match file.liquid {
            None => density.or(fluid.density),
            Some(true) => density.or(fluid.density).or(Some(1.0)),
            Some(false) if density.is_none() => None,
            Some(false) => refuse!("only a liquid has a \"density\"; a gas has a \"molar_mass\""),
        };
        Ok(())
    }

    pub(super) fn fluid_file(&self, n: usize) -> FluidFile {
        let fluid = &self.plan.fluids[n];
        let name = fluid.name.clone();
        if *fluid == Fluid::usual(name.clone(), n) {
            return FluidFile { name, ..FluidFile::default() };
        }
        FluidFile {
            name,
            molar_mass: Some(AsTyped::new(fluid.molar_mass)),
            heat_capacity: Some(AsTyped::new(fluid.heat_capacity)),
            liquid: Some(fluid.density.is_some()),
            density: fluid.density.map(AsTyped::new),
        }
    }
}

fn number(key: &str, field: Option<AsTyped<f64>>, [least, most]: [f64; 2]) -> Result<Option<f64>> {
    let Some(text) = text(key, field)? else { return Ok(None) };
    let noun = key.replace('_', " ");
    let number = typed::up_to(&text, &noun, most)?;
    if number < least {
        refuse!("the {noun} is {least} to {most}, not {number}");
    }
    Ok(Some(number))
}
