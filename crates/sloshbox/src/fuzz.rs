//! Every reader behind one function, for `cargo xtask fuzz` and for a quick seeded run among the tests.

use crate::check::{Placing, check};
use crate::probe::buildings_of;
use crate::{Scenario, link, models::MODELS};
use sloshbox_kit::{Precision, Spot, mass};

/// A scene that costs more than this a tick is read and not run.
const MOST_WORK: u64 = 30_000;

const TEMPLATE: &str = "name: tank\ninfo:\n  size:\n    X: 2\n    Y: 1\ncells:\n- element: Water\n  mass: 900\n  location_x: -1\n- element: Granite\n  mass: 1800\nbuildings:\n- id: Tile\n  location_y: 1\n  element: SandStone\n";
const BLUEPRINT: &str = r#"{"friendlyname": "lock", "buildings": [{"offset": {"x": 1, "y": 2}, "buildingdef": "Tile"}, {"offset": {"x": 0}, "buildingdef": "PressureDoor", "orientation": 1, "buildingData": [{"Key": "Door", "Value": {"requestedState": 1}}]}, {"offset": {"y": 1}, "buildingdef": "GasConduit", "flags": 3}], "worldNotes": [{"x": 3, "type": 1, "id": 1836671383, "mass": 9, "temp": 300}]}"#;
/// One gas pipe, with no materials and no dig orders.
const BINARY_BLUEPRINT: &[u8] =
    b"\x01b\x01\0\0\0\0\0\0\0\0\0\0\0\x0aGasConduit\0\0\0\0\0\0\0\0\x03\0\0\0\0\0\0\0";
const READINGS: [&str; 3] = [
    "tick\t0\t1\t2\n1\t0\t4 kg\t9,0\n",
    "tick,x,mass\n1,2,9000 g\n2,1,3.5\n",
    "0 4 9 3 0\n1 4.25 6.5 3.5 750g",
];

/// The first byte picks the reader: any source; a link's contents, past its checksum; a mass; readings.
pub fn exercise(bytes: &[u8]) {
    let Some((reader, input)) = bytes.split_first() else { return };
    match reader % 4 {
        0 => Scenario::read(input).into_iter().for_each(run),
        1 => Scenario::read(link::wrap(link::FORMAT, input)).into_iter().for_each(run),
        2 => {
            let text = String::from_utf8_lossy(input);
            assert!(
                [mass::read(&text), mass::read_rate(&text)]
                    .into_iter()
                    .flatten()
                    .all(|kg| kg.is_finite() && kg >= 0.0)
            );
        }
        _ => {
            let row = Scenario::read(r#"{"map": [". . 16 . ."]}"#).expect("the row is sound");
            _ = check(&row, input, &Placing::default(), &|_| {});
        }
    }
}

/// What was accepted must run in balance, explain itself, and come back from its link and its file.
fn run(scenario: Scenario) {
    if scenario.work_a_tick() > MOST_WORK {
        return;
    }
    for copy in [scenario.to_token(), scenario.to_file()] {
        assert_eq!(
            Scenario::read(copy).map(|copy| copy.start().hash()),
            Ok(scenario.start().hash())
        );
    }
    let mut world = scenario.start().snapshot();
    (0..scenario.edits.first().map_or(3, |&(tick, _)| tick.clamp(3, 10)))
        .for_each(|_| scenario.advance(&mut *world));
    assert!(world.ledger().balanced, "{:?}", world.ledger());
    let spot = scenario.selection().map_or(Spot::default(), |area| area.corner());
    world.explain(spot, Precision::Game);
    if let Some(buildings) = buildings_of(&*world) {
        buildings.at(spot, Precision::Game);
    }
    world.table(world.controls().forms[0].id, &[spot], Precision::Full);
}

/// Sound inputs for every reader.
pub fn samples() -> Vec<Vec<u8>> {
    let mut samples = Vec::new();
    let mut add = |reader: u8, input: &[u8]| samples.push([&[reader], input].concat());
    let frozen =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/frozen/format-1"));
    let frozen = frozen
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| std::fs::read_to_string(entry.path()).ok());
    let mut files: Vec<_> = frozen.chain([TEMPLATE.into(), BLUEPRINT.into()]).collect();
    files.sort();
    files.extend(MODELS.iter().flat_map(|model| model.scenes).map(|scene| (scene.file)()));
    for file in files {
        if let Some(scenario) =
            Scenario::read(&file).ok().filter(|it| it.work_a_tick() <= MOST_WORK)
        {
            add(0, file.as_bytes());
            add(1, &link::format1::pack(&scenario));
        }
    }
    add(
        0,
        format!(
            "<https://example.org/#{}>.",
            Scenario::read(TEMPLATE).map(|it| it.to_token()).unwrap_or_default()
        )
        .as_bytes(),
    );
    // It is not compressed, so that a changed byte reaches the reader and not only the checksum.
    let save = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/saves/moon.sav"));
    let save = save.expect("the tests' save is there");
    add(0, &save);
    add(0, BINARY_BLUEPRINT);
    add(1, &link::format1::pack(&Scenario::read(&save).expect("it is sound")));
    ["53,3 kg", "1.5e3t", "185 g/s", "1 234.5 mg"].iter().for_each(|text| add(2, text.as_bytes()));
    READINGS.iter().for_each(|text| add(3, text.as_bytes()));
    samples
}

#[cfg(test)]
mod tests {
    use super::*;
    use sloshbox_kit::chance;

    const MOST_BYTES: u64 = 500 << 20;
    const EXTREMES: [&str; 12] =
        ["0", "-1", "1", "0.5", "1e-30", "64", "4096", "1e9", "1e18", "1e308", "null", "[]"];

    /// Swaps a number for an extreme one, changes a byte, or drops or repeats a stretch.
    fn mangle(bytes: &mut Vec<u8>, draw: &mut dyn FnMut(usize) -> usize) {
        let at = 1 + draw(bytes.len() - 1);
        let end = (at + 1 + draw(12)).min(bytes.len());
        match (draw(6), bytes[at..].iter().position(u8::is_ascii_digit)) {
            (0..3, Some(ahead)) => {
                let digits = bytes[at + ahead..]
                    .iter()
                    .take_while(|byte| byte.is_ascii_digit() || **byte == b'.')
                    .count();
                bytes.splice(
                    at + ahead..at + ahead + digits,
                    EXTREMES[draw(EXTREMES.len())].bytes(),
                );
            }
            (3, _) if bytes.len() > 14 => _ = bytes.drain(at..end),
            (4, _) => _ = bytes.splice(at..at, bytes[at..end].to_vec()),
            _ => bytes[at] = draw(256) as u8,
        }
    }

    #[test]
    fn mangled_input_is_refused_or_runs_within_bounds() {
        let samples = samples();
        let mut count = 0;
        assert!(
            [TEMPLATE, BLUEPRINT]
                .iter()
                .all(|text| samples.iter().any(|it| it[1..] == *text.as_bytes()))
        );
        let mut draw = |below: usize| {
            count += 1;
            chance::mix(count) as usize % below
        };
        let rounds = std::env::var("SLOSHBOX_CASES").map_or(20, |cases| cases.parse().unwrap());
        for sample in samples.iter().cycle().take(rounds * samples.len()) {
            let mut bytes = sample.clone();
            (0..=draw(2)).for_each(|_| mangle(&mut bytes, &mut draw));
            let mut outcome = Ok(());
            let peak = allocation_counter::measure(|| {
                outcome = std::panic::catch_unwind(|| exercise(&bytes))
            })
            .bytes_max;
            assert!(
                outcome.is_ok() && peak < MOST_BYTES,
                "{peak} bytes for {}",
                bytes.escape_ascii()
            );
        }
    }

    #[test]
    fn a_long_file_is_not_tried_as_a_binary_blueprint() {
        let file = format!(r#"{{"map": ["~"]{}}}"#, " ".repeat(1 << 20));
        let peak = allocation_counter::measure(|| _ = Scenario::read(&file).unwrap()).bytes_max;
        assert!(peak < 8 << 20, "{peak} bytes");
    }

    /// Parsed, they would take a hundred times the room of their text.
    #[test]
    fn too_many_objects_are_refused_before_they_are_parsed() {
        for list in [r#""map": ["~"], "notes""#, r#""digcommands""#] {
            let file = format!("{{{list}: [{}0]}}", r#"{"":0},"#.repeat(700_000));
            let refuse = || {
                assert!(Scenario::read(&file).is_err_and(|it| it.to_string().contains("objects")))
            };
            let peak = allocation_counter::measure(refuse).bytes_max;
            assert!(peak < 8 * file.len() as u64, "{peak} bytes");
        }
    }

    #[test]
    fn a_request_past_a_limit_is_refused_before_it_is_allocated() {
        let many_starts = vec![r#"{"tick": 0, "paint": "~", "x": 0}"#; 2000].join(",");
        for file in [
            r#"{"map": ["~"], "tick": 1000000000}"#,
            r#"{"map": ["~"], "edits": [{"tick": 1, "paint": "~", "x": 0, "width": 1000000, "height": 1000000}]}"#,
            &format!(r#"{{"recipe": "asteroid", "edits": [{many_starts}]}}"#),
            r#"{"model": "tanks", "tanks": [{"name": "a", "kind": "pipe", "length": 1e9}]}"#,
            r#"{"model": "particles", "box": [4000, 4000], "fills": [{"fraction": 0.6}]}"#,
            r#"{"model": "particles", "box": [9, 9], "obstacles": [{"shape": "car", "at": [0, 0], "length": 1e11}]}"#,
            r#"{"model": "voxels", "terrain": {"width": 100000, "depth": 100000}}"#,
        ] {
            let peak = allocation_counter::measure(|| {
                assert!(Scenario::read(file).is_err(), "{file:.99}")
            })
            .bytes_max;
            assert!(peak < 16 << 20, "{peak} bytes for {file:.99}");
        }
    }
}
