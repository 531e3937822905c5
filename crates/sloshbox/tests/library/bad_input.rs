use crate::fixture::*;
use proptest::prelude::*;
use sloshbox::Scenario;

const CLEAN: &str =
    "{\n \"sloshbox\": 1,\n \"liquid\": \"Naphtha\",\n \"map\": [\". 53.3 0.03\"]\n}\n";

#[test]
fn untidy_files_read_like_clean_ones() {
    let utf16 = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace(' ', "\t"),
        CLEAN.replace(' ', "\u{a0}"),
        CLEAN.replace("53.3 0.03", "53,3 kg 30 g"),
        CLEAN.replace("[", "[\"\", ").replace("Naphtha", "NAPTHA").replace("liquid", "Liquid"),
        CLEAN.replace('"', "”"),
        format!("My ledge test\n```json\n{CLEAN}```\n"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let scenario = Scenario::read(&bytes).unwrap();
        assert_eq!(scenario.to_file(), Scenario::read(CLEAN).unwrap().to_file());
        assert_eq!(masses_at(scenario, 0), [0.0, 53.3, 0.03]);
    }
}

#[test]
fn each_refusal_names_the_cause_and_the_place() {
    let too_wide = format!(r#"{{"map": ["{}"]}}"#, ". ".repeat(4097));
    let too_large = serde_json::json!({"map": vec![". ".repeat(1025); 1024]}).to_string();
    for (source, said) in [
        (r#"{"map": [". -4 ."]}"#, &["row 1", "x = 1", "negative"][..]),
        (r#"{"map": [". . inf"]}"#, &["x = 2", "infinite"]),
        (r#"{"map": ["1e99"]}"#, &["x = 0", "limit"]),
        (r#"{"map": ["4..2"]}"#, &["4..2", "not a mass"]),
        (r#"{"map": [". 1,000"]}"#, &["x = 1", "ambiguous"]),
        (r#"{"map": [". 1 000"]}"#, &["x = 2", "thousands"]),
        (r#"{"map": ["Watr:5"]}"#, &["x = 0", "Watr", "Water"]),
        (r#"{"map": ["5+drop"]}"#, &["x = 0", "no floor"]),
        (r#"{"liquid": "Petrolium", "map": ["1"]}"#, &["liquid", "Petroleum"]),
        (r#"{"liqiud": "Magma", "map": ["1"]}"#, &["liqiud", "\"liquid\""]),
        (r#"{"custom": {"Viscosity": 0}, "map": ["1"]}"#, &["custom", "Viscosity"]),
        (r#"{"map": [". .", "", ". . ."]}"#, &["row 3 has 3 tiles", "row 1 has 2"]),
        (r#"{"map": [". Granite+vent:1"]}"#, &["x = 1", "inside a wall"]),
        (r#"{"map": ["vent:185"]}"#, &["10 kg/s", "g/s"]),
        (&too_large, &["1025 x 1024", "limit"]),
        (r#"{"liquid": "Oxygen", "map": ["1"]}"#, &["Liquid Oxygen"]),
        (r#"{"map": []}"#, &["at least one tile"]),
        (r#"{"title": "x"}"#, &["no \"map\""]),
        ("{\n \"map\": [\"1\"],,\n}", &["broken JSON", "line 2"]),
        (r#"{"map": ["1"]"#, &["broken JSON", "ends too soon"]),
        (r#"{"sloshbox": 2, "map": ["1"]}"#, &["newer"]),
        (r#"{"model": "lava lamp", "map": ["1"]}"#, &["unknown model", "oni"]),
        (r#"{"map": ["1"], "tick": 1000000000}"#, &["past the limit"]),
        (
            r#"{"map": ["1"], "edits": [{"tick": 2, "paint": "5", "x": 9}]}"#,
            &["edit 1", "off the map"],
        ),
        (&too_wide, &["4097", "limit"]),
        ("scene:naptha-holds", &["naphtha-holds"]),
        ("https://example.org/sloshbox/", &["no scene"]),
        (" \n", &["empty"]),
    ] {
        let message = refusal(source);
        assert!(said.iter().all(|words| message.contains(words)), "{said:?} in {message}");
    }
}

#[test]
fn whatever_a_file_holds_that_is_not_read_gets_a_notice() {
    for (source, said) in [
        (
            r##"{"map": ["5 . . ."], "edits": [{"tick": 1, "paint": "#", "x": 1, "w": 3}]}"##,
            r#"Edit 1: The field "w""#,
        ),
        (
            r#"{"map": ["5 ."], "edits": [{"tick": 1, "paint": "7", "stroke": [[0, 0]], "fill": [1, 0]}]}"#,
            r#"Edit 1: The field "fill""#,
        ),
        (r#"{"map": ["5 ."], "selection": {"x": 0, "w": 2}}"#, r#"The selection: The field "w""#),
        (r#"{"map": ["5 ."], "selection": {"x": 7}}"#, "The selection: What lies outside"),
        (
            r#"{"map": ["5 ."], "edits": [{"tick": 1, "paint": "7", "x": 0}], "edits": []}"#,
            r#""edits" is given twice"#,
        ),
        (
            r#"{"model": "tanks", "tanks": [{"name": "a", "volume": 1, "volume": 2}]}"#,
            r#""volume" of item 1 of "tanks" is given twice"#,
        ),
        ("Use 50 kg\n```json\n{\"map\": [\"5\"]}\n```", r#""Use 50 kg", was ignored"#),
    ] {
        let scenario = Scenario::read(source).unwrap();
        assert!(
            matches!(scenario.notices(), [only] if only.contains(said)),
            "{:?}",
            scenario.notices()
        );
    }
    assert!(Scenario::read(format!("```json\n{CLEAN}```")).unwrap().notices().is_empty());
    let strays: String = (0..25).map(|n| format!("\"stray {n}\": 1, ")).collect();
    let scenario = Scenario::read(format!("{{{strays}\"map\": [\"5\"]}}")).unwrap();
    assert_eq!(scenario.notices().last().unwrap(), "Also ignored: 5 more fields.");
}

#[test]
fn a_file_in_windows_1252_with_curly_quotes_reads_clean() {
    let scenario =
        Scenario::read(b"{\x93title\x94: \x93Jo\x92s caf\xe9\x94, \x93map\x94: [\x9316\x94]}")
            .unwrap();
    assert_eq!((scenario.title(), scenario.notices().len()), ("Jo’s café", 0));
    assert_eq!(masses_at(scenario, 0), [16.0]);
}

#[test]
fn a_binary_file_is_told_what_it_is_not() {
    for bytes in [
        &b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR{#"[..],
        b"PK\x03\x04\x14\0",
        b"GIF89a\x10\0\x10\0",
        b"\x07\0\0\0\x01\0\0\0",
    ] {
        let message = refusal(bytes);
        assert!(
            message.starts_with("this is not a scenario file") && message.is_ascii(),
            "{message}"
        );
    }
}

#[test]
fn the_longest_row_is_accepted() {
    let row = format!(r#"{{"map": ["{} 16 ."]}}"#, ". ".repeat(4094));
    assert_eq!(masses_at(Scenario::read(row).unwrap(), 1)[4093..], [4.0, 9.0, 3.0]);
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_mangled_file_is_refused_or_runs_in_balance(
        file in scenario_file(), at in any::<prop::sample::Index>(), slip in "[-+,.:#~e0-9\"{}é\u{a0}]{0,3}",
    ) {
        let at = file.floor_char_boundary(at.index(file.len()));
        let rest = &file[file.ceil_char_boundary(at + 1)..];
        if let Ok(scenario) = Scenario::read(format!("{}{slip}{rest}", &file[..at])) {
            let mut timeline = sloshbox::Timeline::new(scenario);
            timeline.seek(20).unwrap();
            prop_assert!(timeline.world().ledger().balanced);
        }
    }
}

#[test]
fn a_notes_tile_may_be_written_as_text_or_with_a_point() {
    let file = |at: &str| {
        let text = format!(r#"{{"map": [". . ."], "notes": [{{"text": "a", "at": {at}}}]}}"#);
        Scenario::read(text).unwrap().to_file()
    };
    assert_eq!(file(r#"["2", 0.0]"#), file("[2, 0]"));
}

#[test]
fn a_kept_edit_that_no_link_could_hold_is_refused() {
    let file = r#"{"map": [". ."], "kept": {"edits": [{"tick": 5, "paint": "~", "x": 65537}]}}"#;
    assert!(Scenario::read(file).err().unwrap().to_string().contains("edit 1 lies too far"));
}

#[test]
fn json_in_a_code_fence_reads_as_a_blueprint_and_as_readings() {
    let fenced = |json: &str| format!("```json\n{json}\n```\n");
    let blueprint = r#"{"buildings": [{"offset": {"x": 1}, "buildingdef": "Tile"}]}"#;
    let file = |text: &str| Scenario::read(text).unwrap().to_file();
    assert_eq!(file(&fenced(blueprint)), file(blueprint));

    let row = Scenario::read("scene:4-9-3").unwrap();
    let check =
        |text: &str| sloshbox::check::check(&row, text.as_bytes(), &Default::default(), &|_| {});
    let verdict = check(&fenced(r#"[{"Tick": 1, "1": 4, "2": 9}]"#)).unwrap();
    assert_eq!((verdict.readings, verdict.differing), (2, 0));
    assert!(check(r#"[{"Tick": 1,}]"#).unwrap_err().to_string().contains("trailing comma"));
    assert!(check(&"1 ".repeat(5_000_001)).unwrap_err().to_string().contains("limit of 5000000"));
}

#[test]
fn the_limit_on_buildings_counts_those_of_earlier_edits() {
    let half = |y| serde_json::json!({"tick": 0, "paint": "LogicWire()", "x": 0, "y": y, "width": 502, "height": 250});
    let file =
        serde_json::json!({"map": vec![". ".repeat(502); 500], "edits": [half(0), half(250)]});
    let refusal = Scenario::read(file.to_string()).err().unwrap().to_string();
    assert!(refusal.contains("edit 2") && refusal.contains("250000 buildings"), "{refusal}");
}
