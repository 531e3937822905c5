use crate::fixture::*;
use proptest::prelude::*;
use serde_json::json;
use sloshbox::Scenario;
use sloshbox::check::{Role, Verdict, check};
use sloshbox_kit::Spot;

fn checked(readings: &str, placing: serde_json::Value) -> Result<Verdict, String> {
    checked_in("scene:4-9-3", readings, placing)
}

fn checked_in(source: &str, readings: &str, placing: serde_json::Value) -> Result<Verdict, String> {
    let scenario = Scenario::read(source).unwrap();
    check(&scenario, readings.as_bytes(), &serde_json::from_value(placing).unwrap(), &|_| {})
        .map_err(|problem| problem.to_string())
}

/// By hand, tick 2 is 1, 4.25, 6.5625, 3.4375, 0.75.
#[test]
fn readings_read_the_same_however_they_are_written() {
    for readings in [
        "0\t0\t16\t0\t0\n0\t4\t9\t3\t0\n1\t4.2\t6.5\t3.4\t750 g",
        "0,0,16,0,0\r\n0,4,9,3,0\r\n1,4.2,6.5,3.4,0.75\r\n",
        "0;0;16;0;0\n0;4;9;3;0\n1;4,2;6,5;3,4;0,7",
        "0 0 16 0 0\n0 4 9 3 0\n1 4,2 6,5 3,4 750 g",
        "0, 0, 16 kg, 0, 0\n-, 4kg, 9 KG, 3000 g, vacuum\n1, 4.25, 6.563, 3.438, 750g",
        "\u{feff}My test, part 2; water\n\nTick,0,1,2,3,4\n\n0,0,0,16,0,0\n1,0,4,9,3,0\n2,1,\"4,2\",\"6,5\",\"3,4\",\"0,7\"\n,,,,,\nTaken in debug mode",
        "0\t0\t0\t16\t0\t0\n1\t0\t4\t9\t3\t0\n2\t1\t4.2\t6.5\t3.4\t0.7",
        "\t0\t1\t2\t3\t4\n2\t1\t4.2\t6.5\t3.4\t0.7\n0\t0\t0\t16\t0\t0\n1\t0\t4\t9\t3\t0",
        "4,3,2,1,0,Tick,Notes\ng,kg,kg,kg,kg,-,\n0,0,16,0,0,0,start\n0,3,9,4,0,1,\n750,3.4,6.5,4.2,1,2,odd",
        "Tick 0: 0, 0, 16, 0, 0\nTick 1: 0, 4, 9, 3, 0\nTick 2: 1, 4.2, 6.5, 3.4, 0.7",
        "Tick,0E+00,1.0E+00,2,3,4\n0,0E+00,0,16,0,0\n1,0E+00,4,9,3,0\n2,1E+00,4.2,6.5,3.4,0.7",
        "Notes,Tick,0,1,2,3,4\nstart\0,0,0,0,16,0,0\nnext,1,0,4,9,3,0\nodd,2,1,4.2,6.5,3.4,0.7",
        "Tick，0，1，2，3，4（g）\n0，0，0，１６，0，0\n1，0，4，9，3，0\n2，1，4.2，6.5，3.4，750",
        "a;b;2 (middle);d;e\n0;0;16;0;0\n0;4;9;3;0\n1;4.2;6.5;3.4;0.7",
        "From tick 0\n0 0 16 0 0\n0 4 9 3 0\n1 4.2 6.5 3.4 0.7",
        "Tick 0\n0 0 16 0 0\n0 4 9 3 0\n1 4.2 6.5 3.4 0.7",
        "Tick 0 1 2 3 4 Notes\n0 0 0 16 0 0 start\n1 0 4 9 3 0\n2 1 4.2 6.5 3.4 0.7",
        "a;b;c;d;e;Step\n0;0;16;0;0;0\n0;4;9;3;0;1\n1;4.2;6.5;3.4;0.7;2",
        "a;b;c;d;e (g)\n0;0;16;0;0\n0;4;9;3;0\n1;4.2;6.5;3.4;750",
        "Tick 0: 0 0 16 0 0\nTick 1: 0 4 9 3 0\nTick 2: 1 4.2 6.5 3.4 0.7",
        "Tick  Tile 0  Tile 1  Tile 2  Tile 3  Tile 4\n0 0 0 16 0 0\n1 0 4 9 3 0\n2\u{a0}1 4.2 6.5 3.4 0.7",
        "t0: 0 0 16 0 0\nt1: 0 4 9 3 0 (after one tick)\nt2: 1 4.2 6.5 3.4 0.7 (and then, one more)",
        "t0: 0, 0, 16, 0, 0 (start)\nt1: 0, 4, 9, 3, 0 (after one tick, or so)\nt2: 1, 4.2, 6.5, 3.4, 0.7",
        "T0 T1 T2 T3 T4 Total\n0 0 16 0 0 16\n0 4 9 3 0 16\n1 4.2 6.5 3.4 0.7 16",
        "T0 T1 T2 T3 T4 Total\nt0: 0 0 16 0 0 16\nt1: 0 4 9 3 0 16 (odd)\nt2: 1 4.2 6.5 3.4 0.7 16",
        "Tick,T4,T3,T2,T1,T0,Total\n0,0,0,16,0,0,16\n1,0,3,9,4,0,16\n2,0.7,3.4,6.5,4.2,1,16",
        "Tick;T1;T2;T3;T4;T5\n0;0;0;16;0;0\n1;0;4;9;3;0\n2;1;4.2;6.5;3.4;0.7",
        "0 0 16 0 0\n0 4 9 3 0\n~1 ~4,3 ≈6.6 ~3 ~750g",
        "Masses in grams\n0 0 16000 0 0\n0 4000 9000 3000 0\n1000 4250 6.5 kg 3437.5 750",
        "Run 7: all in g,,,,,\nTick,0,1,2 (kg),3,4\n0,0,0,16,0,0\n1,0,4000,9,3000,0\n2,1000,4250,6.5,3437.5,750",
    ] {
        let verdict =
            checked(readings, json!({})).unwrap_or_else(|message| panic!("{readings}: {message}"));
        assert_eq!((verdict.readings, verdict.differing), (15, 0), "{readings}");
    }
}

#[test]
fn the_first_difference_comes_with_the_rule_that_acted() {
    let verdict = checked("Tick;1;2;3\n2;4;7;4\n1;4;8;4\n0;0;16;", json!({})).unwrap();
    let first = verdict.first.unwrap();
    assert_eq!(
        (first.tick, first.tile, first.read, first.expected),
        (1, Spot::new(2, 0), 8.0, 9.0)
    );
    assert_eq!((verdict.readings, verdict.differing), (8, 5));
    assert!(first.rule.unwrap().reasons[1].why.contains("(12 − 0) / 4"));
}

#[test]
fn the_game_cuts_and_never_rounds_or_hides_a_film() {
    let differs = |reading: &str, tile: &str| {
        checked(reading, json!({"first_tile": tile, "first_tick": "2"})).unwrap().first.is_some()
    };
    assert_eq!(
        ["6.5", "6.6", "6.4", "6"].map(|reading| differs(reading, "2")),
        [false, true, true, true]
    );
    assert_eq!(
        ["0", "0.7", "750 g", "751 g"].map(|reading| differs(reading, "4")),
        [true, false, false, true]
    );
}

/// Tile 2 holds 6.5625 kg.
#[test]
fn a_rough_reading_may_be_off_by_its_last_digit() {
    let verdict =
        |reading| checked(reading, json!({"first_tile": "2", "first_tick": "2"})).unwrap();
    let differing = ["~6.5", "~6.6", "~7", "~6.4", "~6.7", "~8"].map(|it| verdict(it).differing);
    assert_eq!(differing, [0, 0, 0, 1, 1, 1]);
    assert_eq!(verdict("~6.6").understood.lines[1].cells[1].meaning, "about 6.6 kg");
}

#[test]
fn a_title_that_sets_the_unit_is_said_to() {
    let verdict = checked("Masses in grams\n0 0 16 0 0", json!({})).unwrap();
    assert_eq!((verdict.first.unwrap().read, verdict.understood.skipped), (0.016, 0));
    assert!(verdict.summary.ends_with("Line 1 was taken to mean: mass, in grams."));
}

/// Pressure is amount over volume: 300 / 200 in the cabin. Nothing is linked, so it stays so.
const TANKS: &str = r#"{"model": "tanks", "tanks": [
    {"name": "cabin", "volume": 200, "contents": {"hydrogen": 200, "oxygen": 100}},
    {"name": "aft hold", "volume": 3, "contents": {"oxygen": 2}}]}"#;

#[test]
fn a_heading_a_title_or_the_user_names_the_quantity() {
    for (readings, quantity) in [
        ("Tick,cabin,Aft-Hold\n0,1.5,0.67", ""),
        ("aft hold cabin\n0,66 1,5", ""),
        ("Tick,cabin,aft hold\n0,300,2", "Amount"),
        ("Amounts\nTick,cabin,aft hold\n0,300,2", ""),
        ("My test: amount of oxygen\nTick,cabin,aft hold\n0,100,2", "amount"),
        ("Tick,cabin (amount),pressure@cabin\n0,300,1.5", ""),
        ("Amounts\nTick,Amount of oxygen in cabin,cabin pressure\n0,100,1.5", ""),
    ] {
        let verdict = checked_in(TANKS, readings, json!({"quantity": quantity})).expect(readings);
        assert_eq!((verdict.readings, verdict.differing), (2, 0), "{readings}");
        let is_overruled = quantity == "amount";
        assert_eq!(verdict.summary.contains("quantity that you set was not used"), is_overruled);
    }
    let verdict = checked_in(TANKS, "Tick,cabin\n1,-2", json!({})).unwrap();
    let said = "at tick 1, pressure of cabin: you read -2, and the model has 1.5.";
    assert!(verdict.summary.contains(said), "{}", verdict.summary);
    let first = verdict.first.unwrap();
    assert_eq!((first.subject.as_deref(), &*first.quantity), (Some("cabin"), "pressure"));
    assert!(first.rule.is_some());
    for (readings, quantity, said) in [
        ("Tick,cabn,hld\n0,1,1", "", "no part is named \"cabn\"; the nearest is \"cabin\""),
        ("Tick,cabin\n0,1", "mass", "unknown quantity \"mass\"; there are pressure, amount"),
        ("Tick,cabin\n0,1 kg", "", "line 2, pressure of cabin: \"1 kg\" has a unit"),
    ] {
        let message = checked_in(TANKS, readings, json!({"quantity": quantity})).unwrap_err();
        assert!(message.contains(said), "{said} in {message}");
    }
}

/// One disc of unit mass has a momentum of -2.678 to the right, and no wing to lift.
#[test]
fn a_gauge_agrees_if_it_is_rounded_or_cut() {
    let disc = r#"{"model": "particles", "box": [20, 10], "particles": [{"at": [9, 5], "velocity": [-2.678, 0]}]}"#;
    let verdict = |heading, reading| {
        checked_in(disc, &format!("Tick;{heading}\n0;{reading}"), json!({})).unwrap()
    };
    for reading in ["-2.678", "-2.68", "−2,67", "-2.6", "-2.7", "-2", "-3", "-27e-1"] {
        assert_eq!(verdict("momentum-x", reading).differing, 0, "{reading}");
    }
    for reading in ["2.678", "-2.677", "-2.69", "-2.66", "-2.70", "-1", "-4", "0"] {
        assert_eq!(verdict("Momentum x", reading).differing, 1, "{reading}");
    }
    let lift = verdict("Lift", "0");
    assert!(lift.summary.contains("tick 0, Lift: you read 0, and the model has none."));
    assert!(lift.first.is_some_and(|first| first.expected.is_nan() && first.subject.is_none()));
}

#[test]
fn a_unit_tells_a_tiles_quantities_apart() {
    let at_rest = r#"{"model": "flip", "map": ["~"]}"#;
    let verdict = checked_in(at_rest, "Tick  0  0 (m/s)\n0  1 t  7 m/s", json!({})).unwrap();
    assert_eq!((verdict.readings, verdict.differing), (2, 1));
    assert!(verdict.summary.contains("speed of tile 0: you read 7 m/s"), "{}", verdict.summary);
    let message = checked_in(at_rest, "7 g", json!({"quantity": "speed"})).unwrap_err();
    assert!(message.contains("\"7 g\" has an unknown unit; use m/s"), "{message}");
}

#[test]
fn side_by_side_the_verdict_names_the_method() {
    let file = r#"{"model": "compare", "lead": "sand", "map": ["~"]}"#;
    let verdict = checked_in(file, "Tick,0\n0,Water 1000 kg", json!({})).unwrap();
    assert_eq!((verdict.method, verdict.readings), (Some("Falling sand"), 1));
    assert!(verdict.summary.contains("Falling sand was read"));
    assert_eq!(checked("0 0 16 0 0", json!({})).unwrap().method, None);
}

#[test]
fn what_is_ambiguous_or_wrong_is_named() {
    for (readings, said) in [
        ("0,16\n4,9", "decimals or part two tiles"),
        ("0\t0\t1,000\t0\t0", "line 1, tile 2: \"1,000\" is ambiguous"),
        ("0 16 0\n4 9 3", "which tile is the first"),
        ("0 0 16 0 0\n1 4 9 3 0\n2 4 6 3 1", "first column is ambiguous"),
        ("0,0,16,0,0\n\n\n0,4,9,3", "line 4 has 4 cells"),
        ("0 0 16 0 0\n0 4 -9 3 0", "line 2, tile 2: \"-9\" is negative"),
        ("Tick;4;5\n0;0;0", "tile 5 of the readings is off the map"),
        ("Time (s);1;2\n0.2;4;9", "give ticks"),
        ("Tick;1;2\n999999999;4;9", "line 2"),
        ("just words", "no readings"),
        ("Tick;0;1\n0;#REF!;#REF!", "\"#REF!\" in line 2"),
        ("Tick;1;2 (lb)\n1;4;9", "line 1: \"2 (lb)\" has an unknown unit"),
        ("Tick;-1;0\n0;0;0", "tile -1 of the readings is off the map"),
        ("Tick,1,2\n2,4,2,6,5", "line 2 has 5 cells"),
        ("Tick;1;2\n1;4;9\nTick;2;3\n1;9;3", "line 3 starts a table with another heading"),
        ("0;0;16;0;0\nthen I saved\n0;4;9;3;0", "line 2 is not a row"),
        ("0,,,16,,\n1,,4,9,3,", "first column is ambiguous"),
        ("Tick;0;1;2\n0;1.500;4,2;4.2", "line 2, tile 0: \"1.500\" is ambiguous"),
        ("[{\"Tick\": 0, \"2\": 999, \"2\": 16}]", "same key twice"),
        ("Masses in pounds\n0 0 16 0 0", "line 1: \"pounds\" has an unknown unit"),
        ("Tile;t0;t1\n1;0;4\n2;16;9", "\"t0\" may be a tick or a tile"),
        ("PK\x03\x04\x14\0\n7 \x01", "binary data"),
    ] {
        let message = checked(readings, json!({})).unwrap_err();
        assert!(message.contains(said), "{said} in {message}");
    }
}

#[test]
fn a_number_among_blanks_or_under_an_odd_heading_is_compared() {
    for (readings, tick, x) in [
        ("Tick,0,1,2,3,4\n0,0,0,16,0,0\n1,0,4,9,3,0\n2,?,?,999,?,?", 2, 2),
        ("Tick,0,1,2 (middle),Right of it,4\n0,0,0,16,0,0\n1,0,4,9,999,0", 1, 3),
        ("Tick,0,1,2,3,4\n0,?,?,999,?,?\n1,0,4,9,3,0", 0, 2),
        ("?,?,999,?,?\n0,4,9,3,0", 0, 2),
        ("0,0,16,0,0\n#REF!,#REF!,999,#REF!,#REF!", 1, 2),
        ("0,0,16,0,0\nlost,lost,lost,999,lost", 1, 3),
        ("Tick,1,2\n1,4,9\n2,Water 4.2 kg,Water 999 kg", 2, 2),
        ("Tick  0  1    2  3  4\n0     0  0   16  0  0\n1           999", 1, 2),
    ] {
        let first = checked(readings, json!({})).unwrap().first.expect(readings);
        assert_eq!((first.tick, first.tile.x, first.read), (tick, x, 999.0), "{readings}");
    }
}

#[test]
fn a_row_with_the_headings_numbers_is_still_a_row() {
    // At tick 1, tiles 1 and 2 hold 4 kg and 9 kg.
    let verdict = checked(",1,2,3\n0,0,16,0\n1,2,3,", json!({})).unwrap();
    assert_eq!((verdict.readings, verdict.differing), (5, 2));
}

#[test]
fn the_summary_names_what_was_skipped() {
    for (readings, compared, skipped, named) in [
        ("Tick,1,2\n1,4,9\n2,#REF!,#DIV/0!", 2, 2, r##""#REF!", "#DIV/0!" in line 3"##),
        ("Tick,1,2,Total\n1,4,9,999", 2, 2, r#""Total", "999" in column 4"#),
        ("Tick,1,2\n1,4,9\nSum,999,9", 2, 3, r#""Sum", "999", "9" in line 3"#),
        ("Tick,1,2\n,999,\n1,4,9", 2, 1, r#""999" in line 2"#),
        ("0,999,0\nTick,1,2\n1,4,9", 2, 3, r#""0", "999", "0" in line 1"#),
        ("t1: 0 4 9 3 0 (after one tick)", 5, 1, r#""(after one tick)" in line 1"#),
        ("T0 T1 T2 T3 Total\n0 0 16 0 16", 4, 2, r#""Total", "16" in column 5"#),
        ("Tick,1,2\n1,4,9,odd", 2, 1, r#""odd" in line 2"#),
        ("a,b,99.9,d,e\n0,0,16,0,0", 5, 1, r#""99.9" in line 1"#),
        ("Run 7 of 9\n0 0 16 0 0\n999", 5, 2, r#""Run 7 of 9" in line 1; "999" in line 3"#),
        ("Tick,1,2\n1,Water 4 kg,Magma 9 kg", 1, 1, r#""Magma 9 kg" in line 2"#),
    ] {
        let verdict = checked(readings, json!({})).expect(readings);
        let counts = (verdict.readings, verdict.differing, verdict.understood.skipped);
        assert_eq!(counts, (compared, 0, skipped), "{readings}");
        assert!(verdict.summary.contains(named), "{}", verdict.summary);
    }
    let verdict = checked("Tick,2\n0,16", json!({"first_tick": "5"})).unwrap();
    assert!(verdict.summary.contains("first tick that you set was not used"));
}

#[test]
fn blank_cells_keep_their_heading_and_its_unit() {
    for (readings, compared) in [
        ("Tick,0,1,2,3,4\n0,,,16,,\n1,,4,9,3,", 4),
        ("Tick,0,1,2,3,4\n0,,,16,,\n1,,4,9,3,\n2,,4.2,6.5,3.4,", 7),
        ("Tick,0 (g),1 (g),2 [g],3 g,4 (g)\n0,,,16000,,\n1,,4000,9000,3000,", 4),
        ("Tick 1 2 3\ng kg g\n1 4000 9 3000", 3),
        ("Step,a,b,c (g),d,e\n0,,,16000,,\n1,,4,,,", 2),
        (",,16,,\n,4,9,3,", 4),
        (
            "[tr][th]Tick[/th][th]1[/th][th]2 [g][/th][/tr][tr][td]1[/td][td][/td][td][b]9000[/b][/td][/tr]",
            1,
        ),
    ] {
        let verdict = checked(readings, json!({})).expect(readings);
        let counts = (verdict.readings, verdict.differing, verdict.understood.skipped);
        assert_eq!(counts, (compared, 0, 0), "{readings}");
    }
}

#[test]
fn the_other_readings_settle_a_mark_before_three_digits() {
    let scenario = Scenario::read(r#"{"map": ["1500 1250.5 1.125"]}"#).unwrap();
    for row in ["1.500;1.250,5;1,125", "1.500;1250,5;1,125", "1,500;1,250.5;1.125", "1500;;1.125"] {
        let readings = format!("Tick;0;1;2\n0;{row}");
        let verdict = check(&scenario, readings.as_bytes(), &Default::default(), &|_| {});
        assert_eq!(verdict.unwrap().differing, 0, "{row}");
    }
}

#[test]
fn the_grid_supplies_the_heading_and_the_ticks_that_the_text_lacks() {
    let placing = json!({"first_tile": "2", "first_tick": "1"});
    let verdict = checked("My test\n\n9000 g;999\n?;3.4", placing).unwrap();
    let cell = |text, role, meaning| json!({"text": text, "role": role, "meaning": meaning});
    let expected = json!({"lines_left_off": 0, "skipped": 1, "lines": [
        {"number": 1, "cells": [cell("My test", "skipped", "above the table")]},
        {"number": 0, "cells": [cell("", "heading", "tick"), cell("", "heading", "tile 2, in kg"), cell("", "heading", "tile 3, in kg")]},
        {"number": 3, "cells": [cell("", "tick", "tick 1"), cell("9000 g", "agrees", "9 kg"), cell("999", "differs", "999 kg, but the model has 3 kg")]},
        {"number": 4, "cells": [cell("", "tick", "tick 2"), cell("?", "blank", "not read"), cell("3.4", "agrees", "3.4 kg")]},
    ]});
    assert_eq!(json!(verdict.understood), expected);
}

#[test]
fn a_large_grid_is_cut_round_its_first_difference_and_what_was_skipped() {
    let scenario = Scenario::read(json!({"map": [". ".repeat(250)]}).to_string()).unwrap();
    let mut rows = vec![vec!["0"; 250]; 260];
    rows[240][230] = "999";
    rows[255][245] = "#REF!";
    let readings = rows.iter().map(|row| row.join(";")).collect::<Vec<_>>().join("\n");
    let verdict = check(&scenario, readings.as_bytes(), &Default::default(), &|_| {}).unwrap();
    let lines = &verdict.understood.lines;
    // One of the 200 lines is the supplied heading.
    assert_eq!((lines.len(), verdict.understood.lines_left_off), (200, 260 - 199));
    assert!(lines.iter().all(|line| line.cells.len() == 200));
    for (number, role, heading) in
        [(241, Role::Differs, "tile 230"), (256, Role::Skipped, "tile 245")]
    {
        let line = lines.iter().find(|line| line.number == number).unwrap();
        let column = line.cells.iter().position(|cell| cell.role == role).unwrap();
        assert!(lines[0].cells[column].meaning.starts_with(heading));
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_text_is_refused_or_has_every_digit_in_its_grid(
        text in "(Tick[,; ]0[,; ]1\n)?((Tick|tile|kg|é|#REF!|\\?|[0-9]{1,2}|[0-4][,; ]|[-,;|.\"\t (])|\n){0,30}",
    ) {
        match checked(&text, json!({})) {
            Err(message) => prop_assert!(!message.is_empty()),
            Ok(verdict) => {
                let cells = || verdict.understood.lines.iter().flat_map(|line| &line.cells);
                let digits = |text: &str| text.replace(|c: char| !c.is_ascii_digit(), "");
                prop_assert_eq!(cells().map(|cell| digits(&cell.text)).collect::<String>(), digits(&text));
                let has_skipped = cells().any(|cell| cell.role == Role::Skipped);
                prop_assert_eq!(verdict.summary.contains("Skipped"), has_skipped);
            }
        }
    }
}
