//! The model's tools, its settings and each part's properties, for the page.

use crate::adjust::{AMOUNT, FOR_START, PASSES};
use crate::link::LinkKind;
use crate::network::Network;
use crate::plan::Repairs;
use crate::tank::{TankKind, manner};
use crate::typed::whole_text;
use serde_json::Value;
use sloshbox_kit::diagram::Property;
use sloshbox_kit::{Brush, BrushRow, Choice, Clamp, Controls, Field, Input, Legend};

/// A token says whether the tool places a node or draws a link, and of what kind.
#[rustfmt::skip]
const TOOLS: [BrushRow; 16] = [
    ("tank", "Tank", Some('t'), "node:tank", "A tank of mixed fluids"),
    ("vacuum", "Vacuum", None, "node:vacuum", "Hard vacuum: no pressure, and endless room"),
    ("atmosphere", "Earth", None, "node:atmosphere", "Earth's atmosphere"),
    ("pipe", "Pipes", Some('p'), "node:pipe", "A run of Factorio's pipes"),
    ("storage", "Storage", None, "node:storage", "Factorio's storage tank, which holds 25,000"),
    ("producer", "Producer", None, "node:producer", "Fills the pipes that it is joined to"),
    ("consumer", "Consumer", None, "node:consumer", "Empties the pipes that it is joined to"),
    ("pipeline", "Pipe", None, "link:pipe", "A pipe in sections, which hold mixtures"),
    ("breach", "Breach", Some('h'), "link:breach", "A hole: the difference in pressure times its size. Drag into empty space to open it to vacuum"),
    ("valve", "Valve", None, "link:valve", "A hole that can be partly open"),
    ("oneway", "One-way", None, "link:one-way valve", "A valve that passes nothing backwards"),
    ("filter", "Filter", None, "link:filter", "Passes the named fluids, by their partial pressures"),
    ("pump", "Pump", None, "link:pump", "Moves a volume in each tick, against any pressure. Click between two sections to put it in a pipe"),
    ("filterpump", "Filter-pump", None, "link:filter-pump", "A pump for the named fluids, which can stop at a target"),
    ("wall", "Wall", None, "link:wall", "Conducts heat, once temperature is on"),
    ("joint", "Joint", Some('j'), "link:joint", "Joins pipes, storage, producers and consumers"),
];

/// A label and a description for each of [`Repairs::KEYS`].
const REPAIRS: [(&str, &str); 4] = [
    ("Diffusion", "Gases go on mixing once pressures are equal"),
    ("Density", "Light gases leak faster than heavy ones"),
    ("Liquids", "Liquids take up room, lie in layers, and leave by the height of the port"),
    ("Temperature", "Gases are ideal, and heat travels with them"),
];

pub fn describe(network: &Network) -> Controls {
    let repairs = Repairs::KEYS.into_iter().zip(REPAIRS).zip(network.plan.repairs.each());
    let legend = [(Clamp::Cap, "capped"), (Clamp::Stop, "closed or held")];
    Controls {
        brushes: TOOLS.map(|row| Brush::new(row, &[])).into(),
        settings: repairs
            .map(|((key, (label, about)), is_on)| Field::switch(key, label, about, is_on))
            .collect(),
        forms: Choice::list(&[("working", "Working")]),
        overlays: Choice::list(&[("plain", "Flows"), ("names", "Names of links")]),
        legend: legend.map(|(clamp, label)| Legend { clamp, label }).into(),
        units: "moves are amounts in one tick, from the first end to the second",
        credit: "TangentFoxy's \"Simplified Fluid Storage System\" and \"Better Fluid Storage\"",
        source_url: "https://github.com/TangentFoxy/Fluid",
        ..Controls::default()
    }
}

fn property(
    key: &str,
    label: &str,
    about: &'static str,
    value: Value,
    unit: &'static str,
) -> Property {
    let (text, input) = match value {
        Value::Bool(is_on) => (is_on.to_string(), Input::Switch),
        Value::String(text) => (text, Input::Text),
        number => (whole_text(number.as_f64().unwrap_or_default()), Input::Number { unit }),
    };
    let field = Field { about, ..Field::new("", "", &text, input) };
    Property { key: key.into(), label: label.into(), field, is_for_start: FOR_START.contains(&key) }
}

fn text_for_start(key: &str, label: &str, about: &'static str, text: &str) -> Property {
    Property { is_for_start: true, ..property(key, label, about, text.into(), "") }
}

fn with_choices(mut property: Property, choices: &[&'static str]) -> Property {
    let choices = choices.iter().map(|&id| Choice { id, label: id }).collect();
    property.field.input = Input::Choice { choices };
    property
}

pub fn of_tank(network: &Network, n: usize) -> Vec<Property> {
    let plan = &*network.plan;
    let tank = &plan.tanks[n];
    let mut all = Vec::new();
    if tank.kind == TankKind::Tank {
        let about = "Scales its gases, and keeps their shares";
        all.push(property("pressure", "Pressure", about, network.pressure(n).into(), ""));
        for (fluid, &amount) in plan.fluids.iter().zip(network.contents(n)) {
            let key = format!("{AMOUNT}{}", fluid.name);
            all.push(property(&key, &fluid.name, "The amount of this fluid", amount.into(), ""));
        }
        let about = "Any name. Common gases, water and oil come with their properties";
        all.push(text_for_start("fluid", "Add a fluid", about, ""));
        if plan.repairs.temperature {
            all.push(property("temperature", "Temperature", "", network.kelvins[n].into(), "K"));
        }
    }
    for &key in tank.keys() {
        let own = |label, about, unit| property(key, label, about, tank.get(key), unit);
        all.push(match key {
            "heater" | "thermostat" if !plan.repairs.temperature => continue,
            "heater" => {
                let about =
                    "The heat that it adds in a second. A unit of air takes 2.5 for each kelvin";
                own("Heater", about, "/s")
            }
            "thermostat" => own("Heats up to", "The heater stops at this temperature", "K"),
            "volume" => own("Volume", "", ""),
            "rate" => own("Rate", "The most that it moves", "units/s"),
            "length" => own("Length", "", "pipes"),
            _ => {
                let about =
                    "Before Factorio 2.0, each pipe is a box. From 2.0, a connected run is one box";
                with_choices(own("Manner", about, ""), &[false, true].map(manner))
            }
        });
    }
    all.push(text_for_start("name", "Name", "", &tank.name));
    all
}

pub fn of_link(network: &Network, n: usize) -> Vec<Property> {
    let plan = &*network.plan;
    let link = &plan.links[n];
    let mut all = Vec::new();
    for &key in link.kind.keys() {
        let (label, about) = match key {
            "from_port" | "to_port" if !plan.repairs.liquids => continue,
            "from_port" => ("First port", "How far up its first tank it joins, from 0 to 1"),
            "to_port" => ("Second port", "How far up its second tank it joins, from 0 to 1"),
            "size" if link.kind.is_pump() => ("Volume", "What it takes in a tick, at a rate of 1"),
            "size" => ("Size", "Times the difference, it gives the flow in a tick"),
            "opening" => ("Opening", "From 0 to 1"),
            "rate" => ("Rate", "Times its volume, it gives what it takes in a tick"),
            "relief" => ("Opens over", "The lead in pressure that it holds back"),
            "target" => (
                "Stops at",
                "The partial pressure of its fluids at the outlet. With 0, it never stops",
            ),
            "open" => (if link.kind.is_pump() { "Running" } else { "Open" }, ""),
            _ => ("Reversed", ""),
        };
        all.push(property(key, label, about, link.get(key), ""));
    }
    if link.kind.is_selective() {
        for (index, fluid) in plan.fluids.iter().enumerate() {
            let key = format!("{PASSES}{}", fluid.name);
            let label = format!("Passes {}", fluid.name);
            all.push(property(&key, &label, "", link.passes(index).into(), ""));
        }
    }
    if link.kind != LinkKind::Joint {
        let mut kinds = LinkKind::ALL.map(LinkKind::name).to_vec();
        kinds.remove(LinkKind::Joint as usize);
        all.push(with_choices(text_for_start("kind", "Kind", "", link.kind.name()), &kinds));
    }
    all.push(text_for_start("name", "Name", "", &plan.link_names[n]));
    all
}
