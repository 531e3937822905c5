//! Random builds, edited as they run.

use crate::fixture::*;
use crate::plot::{Plot, stroke};
use proptest::prelude::*;
use serde_json::json;
use sloshbox_kit::{Area, Edit, Precision, Spot, World};

const SIDE: i32 = 9;

#[rustfmt::skip]
const TILES: &[&str] = &[
    ".", "~", "300", "crude:1", "o2:1", "o2:3", "h2:1", "Steam:30", "Magma:900", "#", "Granite", "Ice", "mesh",
    "airflow", "space", "door:1/2",
];
#[rustfmt::skip]
const BUILDINGS: &[&str] = &[
    "LiquidPump()", "LiquidMiniPump(orientation=1)", "GasPump()", "GasMiniPump()", "LiquidVent()", "GasVent()",
    "GasVentHighPressure(material=Lead)", "LiquidSource()", "LiquidSource(element=Magma;rate=3)", "LiquidSink(rate=4)",
    "LiquidSource(element=LiquidOxygen)", "GasSource(element=Hydrogen)", "GasSource(element=Steam)", "GasSink()",
    "LiquidConduitBridge()", "GasConduitBridge(orientation=1)", "LiquidValve(rate=0.7)", "GasLogicValve()",
    "LiquidFilter(element=Water)", "LiquidReservoir(capacity=40;holds=Brine:30)", "GasReservoir()",
    "Electrolyzer(holds=Water:2)", "MineralDeoxidizer()", "HydrogenGenerator(holds=Hydrogen:1)", "LiquidConditioner()",
    "AirConditioner()", "SteamTurbine2()", "LiquidHeater()", "SpaceHeater()", "BottleEmptier()", "PressureDoor()",
    "PressureDoor(open=true;closes=0.4)", "BunkerDoor(opens=1)", "GeyserGeneric_steam(erupts=2;rests=1)",
    "GeyserGeneric_molten_iron()", "LogicTimerSensor(green=1;red=2)", "LogicPressureSensorGas(above=1)",
    "LogicTemperatureSensor(below=40)", "LiquidConduitElementSensor()", "LogicGateNOT()", "LogicGateBUFFER(delay=1)",
    "LogicMemory()", "LogicWireBridge()", "Ladder()", "SolarPanel()", "Remove()", "Feed()",
];
#[rustfmt::skip]
const LINES: &[&str] = &[
    "LiquidConduit()", "LiquidConduit(holds=Water:6)", "LiquidConduitRadiant(material=Lead)", "GasConduit()",
    "GasConduitRadiant(holds=Oxygen)", "LogicWire()", "Cut(liquid)",
];

/// Most lines are long, and a building may be given a patch of them, so that its ports are joined.
fn edit() -> impl Strategy<Value = Edit> {
    let token = |tokens| prop::sample::select(tokens);
    let at = || (0..SIDE, 0..SIDE);
    let area = || (at(), 1..6, 1..6).prop_map(|((x, y), w, h)| Area::new(x, y, w, h));
    prop_oneof![
        2 => painting(SIDE, SIDE, (token(TILES), 1..5, 1..4)),
        10 => (token(BUILDINGS), at()).prop_map(|(with, at)| stroke(with, &[at])),
        4 => (token(LINES), prop::collection::vec(at(), 2..6)).prop_map(|(with, path)| stroke(with, &path)),
        2 => painting(SIDE, SIDE, (token(LINES), 2..9, 2..9)),
        1 => (area(), at()).prop_map(|(area, (x, y))| Edit::Move { area, to: Spot::new(x, y) }),
        1 => (area(), any::<bool>()).prop_map(|(area, upside_down)| Edit::Mirror { area, upside_down }),
    ]
}

fn story() -> impl Strategy<Value = (serde_json::Value, Vec<(u32, Edit)>)> {
    let tick = prop_oneof![4 => Just(0), 1 => 0..100_u32];
    let edits = prop::collection::vec((tick, edit()), 5..50);
    (prop::sample::select(&TILES[..9]), any::<(u32, bool)>(), edits).prop_map(
        |(fill, (seed, heat), edits)| {
            let map = vec![format!("{fill} ").repeat(SIDE as usize); SIDE as usize];
            (json!({"map": map, "seed": seed, "heat": heat}), edits)
        },
    )
}

fn played(scenario: serde_json::Value, edits: &[(u32, Edit)], ticks: u32) -> Box<dyn World> {
    let mut world = read(scenario).unwrap();
    make_edits(&mut *world, edits);
    while world.tick() < ticks {
        world.step();
        make_edits(&mut *world, edits);
    }
    world
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_tuned_path_equals_the_readable_rule_and_both_keep_the_ledgers((scenario, edits) in story()) {
        let mut readable = read(scenario.clone()).unwrap();
        make_edits(&mut *readable, &edits);
        while readable.tick() < 150 {
            readable.step_readably();
            make_edits(&mut *readable, &edits);
        }
        let tuned = played(scenario, &edits, 150);
        prop_assert_eq!((tuned.hash(), tuned.still_since()), (readable.hash(), readable.still_since()));
        assert_balanced(&*tuned);
        assert_balanced(&*readable);
    }

    #[test]
    fn no_packet_is_larger_than_its_pipe((scenario, edits) in story(), ticks in 0..100_u32) {
        for packet in Plot(played(scenario, &edits, ticks)).packets() {
            let most = if packet["kind"] == "gas" { 1.0 } else { 10.0 };
            prop_assert!(packet["kg"].as_f64().is_some_and(|kg| kg > 0.0 && kg <= most), "{packet}");
        }
    }

    #[test]
    fn a_still_build_stays_as_it_is((scenario, edits) in story()) {
        let world = played(scenario, &edits[..5], 120);
        if world.still_since().is_some() {
            let later = after(60, world.snapshot());
            prop_assert_eq!(masses(&*world), masses(&*later));
            prop_assert_eq!(listed(&*world, "packets"), listed(&*later, "packets"));
        }
    }

    #[test]
    fn a_start_runs_the_same_when_read_back((scenario, edits) in story()) {
        let start = played(scenario, &edits, 0);
        let [from_file, from_link] = assert_reads_back(&*start);
        let [a, b, c] = [start, from_file, from_link].map(|world| after(20, world).hash());
        prop_assert_eq!([b, c], [a; 2]);
    }

    #[test]
    fn every_building_and_every_move_has_a_reason((scenario, edits) in story(), ticks in 0..16_u32, y in 0..SIDE) {
        let world = played(scenario, &edits, ticks);
        let tiles = world.quantities().tiles().unwrap();
        for spot in (0..SIDE).map(|x| Spot::new(x, y)) {
            let reports = tiles.buildings().map_or(Vec::new(), |it| it.at(spot, Precision::Game));
            prop_assert!(reports.iter().all(|it| !it.reasons.is_empty() || it.state.starts_with("Idle")), "{reports:?}");
            let of_tile = world.explain(spot, Precision::Game).reasons;
            for reason in reports.iter().flat_map(|it| &it.reasons).chain(&of_tile) {
                prop_assert!(!reason.what.is_empty() && !reason.why.is_empty() && reason.why != "An edit.", "{reason:?}");
            }
        }
    }
}
