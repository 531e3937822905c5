use crate::fixture::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};
use sloshbox_kit::Precision;
use sloshbox_kit::frame::{Frame, View};
use sloshbox_tanks::MODEL;
use sloshbox_testing::seeded;

const PASSIVE: &[&str] = &["breach", "valve", "one-way valve"];
const ALL: &[&str] = &["breach", "valve", "one-way valve", "filter", "pump", "filter-pump", "wall"];
const REPAIRS: &[&str] = &["diffusion", "density", "liquids", "temperature"];
const FLUIDS: [&str; 4] = ["hydrogen", "co2", "water", "oil"];

/// From a thousandth to a million.
fn wide() -> impl Strategy<Value = f64> {
    (-3.0..6.0).prop_map(|power| 10f64.powf(power))
}

prop_compose! {
    /// One in eight is a vacuum.
    fn tank()(
        volume in wide(),
        shares in prop::array::uniform4(prop_oneof![Just(0.0), 0.0..0.45]),
        kelvins in 50.0..2000.0,
        heater in prop_oneof![Just(0.0), wide()],
        is_vacuum in prop::bool::weighted(0.125),
    ) -> Value {
        if is_vacuum {
            return json!({"kind": "vacuum"});
        }
        let amounts = shares.map(|share| share * volume);
        let contents = Value::from_iter(FLUIDS.into_iter().zip(amounts));
        json!({"volume": volume, "contents": contents, "temperature": kelvins, "heater": heater})
    }
}

prop_compose! {
    fn link(kinds: &'static [&'static str])(
        kind in prop::sample::select(kinds),
        size in wide(),
        a in 0.0..1.0,
        b in 0.0..1.0,
        fluids in prop::sample::subsequence(&FLUIDS[..], 0..=4),
        is_reversed in any::<bool>(),
        is_open in prop::bool::weighted(0.94),
    ) -> Value {
        let mut link = match kind {
            "valve" => json!({"opening": a, "to_port": b}),
            "one-way valve" => json!({"relief": a / 4.0, "reversed": is_reversed}),
            "filter" => json!({"fluids": fluids}),
            "pump" => json!({"rate": a, "from_port": b / 2.0, "reversed": is_reversed}),
            "filter-pump" => json!({"fluids": fluids, "target": if a > 0.5 { b } else { 0.0 }}),
            _ => json!({"open": is_open}),
        };
        link["kind"] = kind.into();
        link["size"] = size.into();
        link
    }
}

/// The names of two different tanks, out of `count` that are named "t0", "t1" and so on.
fn two_tanks([first, second]: [Index; 2], count: usize) -> [String; 2] {
    let from = first.index(count);
    let to = (from + 1 + second.index(count - 1)) % count;
    [from, to].map(|n| format!("t{n}"))
}

prop_compose! {
    fn network(kinds: &'static [&'static str], repairs: &'static [&'static str])(
        mut tanks in vec(tank(), 2..8),
        unjoined in vec((link(kinds), any::<[Index; 2]>()), 0..14),
        repairs in prop::sample::subsequence(repairs, 0..=repairs.len()),
    ) -> Value {
        for (n, tank) in tanks.iter_mut().enumerate() {
            tank["name"] = format!("t{n}").into();
        }
        let mut links = Vec::new();
        for (mut link, ends) in unjoined {
            let [from, to] = two_tanks(ends, tanks.len());
            link["name"] = format!("l{}", links.len()).into();
            link["from"] = from.into();
            link["to"] = to.into();
            links.push(link);
        }
        let fluids = FLUIDS.map(|name| json!({"name": name}));
        repairs.into_iter().fold(json!({"fluids": fluids, "tanks": tanks, "links": links}), with)
    }
}

prop_compose! {
    fn pipework()(
        runs in vec((prop::sample::select(&["pipe", "pipe", "storage"][..]), 1..6), 2..6),
        joints in vec(any::<[Index; 2]>(), 0..8),
        machines in vec(
            (prop::sample::select(&["producer", "consumer"][..]), 0.0..20_000.0, any::<(Index, bool)>()),
            1..5,
        ),
        manner in prop::sample::select(&["old", "2.0"][..]),
    ) -> Value {
        let mut tanks = Vec::new();
        let mut links = Vec::new();
        for (n, &(kind, length)) in runs.iter().enumerate() {
            let length = (kind == "pipe").then_some(length);
            tanks.push(json!({"name": format!("t{n}"), "kind": kind, "manner": manner, "length": length}));
        }
        for ends in joints {
            let [from, to] = two_tanks(ends, runs.len());
            links.push(json!({"from": from, "to": to}));
        }
        for (n, (kind, rate, (run, is_backwards))) in machines.into_iter().enumerate() {
            let machine = format!("m{n}");
            let run = format!("t{}", run.index(runs.len()));
            tanks.push(json!({"name": machine, "kind": kind, "rate": rate}));
            let [from, to] = if is_backwards { [run, machine] } else { [machine, run] };
            links.push(json!({"from": from, "to": to}));
        }
        json!({"tanks": tanks, "links": links})
    }
}

/// Of each fluid in each tank, with the tanks in the order of their names.
fn amounts(net: &Net) -> Vec<f64> {
    let mut tanks = tanks(net);
    tanks.sort_by_key(|tank| tank["name"].to_string());
    let contents = tanks.iter().flat_map(|tank| tank["contents"].as_object().unwrap().values());
    contents.map(|amount| amount.as_f64().unwrap()).collect()
}

/// To within rounding, which grows with the largest amount in the scene.
#[track_caller]
fn assert_alike(a: &Net, b: &Net) {
    let slack = 1e-9 * a.ledger().start;
    let [a, b] = [a, b].map(amounts);
    assert!(a.iter().zip(&b).all(|(a, b)| (a - b).abs() <= slack), "{a:?} against {b:?}");
}

fn pressures(net: &Net) -> Vec<f64> {
    nodes(net).into_iter().map(|node| net.quantities().read(node, "pressure").unwrap()).collect()
}

/// All that the page asks has an answer, and what the table promises is what then happens.
fn assert_explained(mut net: Net) {
    let promised = link_row(&net, "Moved");
    for part in [nodes(&net), links(&net)].concat() {
        assert!(!net.explanation(part, Precision::Game).before.is_empty());
        assert_eq!(net.working("", &[part], Precision::Game).unwrap().columns.len(), 1);
        assert!(!net.diagram().unwrap().properties(part).is_empty());
    }
    let view = View {
        width: 800.0,
        height: 600.0,
        density: 1.0,
        tile: 4.0,
        tall: 4.0,
        left: 60.0,
        bottom: 80.0,
        dark: false,
        overlay: String::new(),
        precision: Precision::Game,
        selection: None,
        event: None,
        layer: None,
    };
    net.draw(&view, &mut Frame::default());
    net.step();
    for (cell, link) in promised.into_iter().zip(links(&net)) {
        let sloshbox_kit::Value::Number(moved) = cell.value else { panic!("{cell:?}") };
        assert_eq!(Some(60.0 * moved), net.quantities().read(link, "flow"));
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn each_fluid_and_the_heat_balance_and_nothing_goes_negative(file in network(ALL, REPAIRS)) {
        let mut net = open(&file);
        let mut copy = (MODEL.unpack)(&net.pack()).unwrap();
        assert_apart(&net);
        for tick in 1..=40 {
            net = run(net, tick);
            copy = run(copy.snapshot(), tick);
            prop_assert!(pressures(&net).iter().all(|&pressure| pressure >= 0.0 && pressure.is_finite()));
        }
        prop_assert_eq!(net.hash(), copy.hash());
        // The balance is worked out again here, so that an amount which was cut off at zero would show.
        for account in net.ledger().accounts.iter().chain(&net.ledger().aside) {
            let booked: f64 = account.entries.iter().map(|entry| entry.amount).sum();
            let error = account.start + booked - account.now;
            prop_assert!(error.abs() <= 1e-11 * (account.start + account.now), "{account:?}");
        }
        prop_assert!(amounts(&net).iter().all(|&amount| amount >= 0.0));
        for kelvins in tanks(&net).iter().filter_map(|tank| tank["temperature"].as_f64()) {
            prop_assert!((49.9..2000.1).contains(&kelvins));
        }
        assert_explained(net);
    }

    #[test]
    fn no_pressure_leaves_the_starting_range_without_pumps_filters_or_heat(file in network(PASSIVE, &["diffusion", "density"])) {
        let mut net = open(&file);
        let least = pressures(&net).into_iter().fold(f64::MAX, f64::min);
        let most = pressures(&net).into_iter().fold(0.0, f64::max);
        let range = least * (1.0 - 1e-12)..=most * (1.0 + 1e-12);
        for _ in 0..40 {
            net.step();
            let pressures = pressures(&net);
            prop_assert!(pressures.iter().all(|pressure| range.contains(pressure)), "{pressures:?}");
        }
    }

    /// A filter evens out its own fluids, which can raise a total pressure, as osmosis does.
    #[test]
    fn filters_keep_each_partial_pressure_in_its_starting_range(file in network(&["filter"], &["density"])) {
        let highest = |net: &Net, fluid: &str| {
            let partial = |(tank, plan): (&Value, &Value)| Some(tank["contents"][fluid].as_f64()? / plan["volume"].as_f64()?);
            tanks(net).iter().zip(file["tanks"].as_array().unwrap()).filter_map(partial).fold(0.0, f64::max)
        };
        let start = open(&file);
        let end = run(open(&file), 40);
        prop_assert!(FLUIDS.iter().all(|fluid| highest(&end, fluid) <= highest(&start, fluid) * (1.0 + 1e-12)));
    }

    #[test]
    fn the_order_of_tanks_and_links_plays_no_part(file in network(ALL, REPAIRS), turn in 0..14_usize) {
        let mut shuffled = file.clone();
        for list in ["tanks", "links"] {
            let items = shuffled[list].as_array_mut().unwrap();
            let by = turn % items.len().max(1);
            items.reverse();
            items.rotate_left(by);
        }
        assert_alike(&run(open(&file), 5), &run(open(&shuffled), 5));
    }

    #[test]
    fn the_flat_form_equals_the_articles_maps(file in network(ALL, &[])) {
        let mut plain = open(&file);
        for _ in 0..5 {
            plain.step_readably();
        }
        assert_alike(&run(open(&file), 5), &plain);
    }

    #[test]
    fn pipes_balance_and_stay_between_empty_and_full(file in pipework()) {
        let mut net = open(&file);
        let mut copy = open(&file);
        for tick in 1..=200 {
            net = run(net, tick);
            copy = run(copy.snapshot(), tick);
            prop_assert!(pressures(&net).iter().all(|level| (0.0..=100.0 + 1e-9).contains(level)));
        }
        prop_assert_eq!(net.hash(), copy.hash());
        assert_explained(net);
    }
}
