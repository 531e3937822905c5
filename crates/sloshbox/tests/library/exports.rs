use sloshbox::export::{self, Format};
use sloshbox::{Scenario, Timeline, history};
use sloshbox_kit::{Cell, Precision};

fn written(map: &str, caption: &str, format: Format) -> String {
    let scenario =
        Scenario::read(format!(r#"{{"liquid": "CrudeOil", "map": ["{map}"]}}"#)).unwrap();
    let world = scenario.start();
    let table = world.table("nine", &world.area().spots().collect::<Vec<_>>(), Precision::Game);
    export::table(&table, caption, &world.controls().legend, format)
}

#[test]
fn cells_hold_plain_kilograms_and_limits_get_their_own_row() {
    let tsv = written(". 0.5 .", "", Format::Tsv);
    assert!(tsv.contains("\r\nNewMass\t0.125\t0.375\t0\r\n"), "{tsv}");
    assert!(tsv.ends_with("Limit\t\tbelow the minimum flow\t\r\n"), "{tsv}");
}

#[test]
fn csv_has_every_digit() {
    assert!(written("2895.99 .", "", Format::Csv).contains("CurrentMass,2895.99,0"));
}

#[test]
fn users_text_stays_text() {
    assert!(
        written("1", "<b>hi</b> & co", Format::Html).contains("&lt;b&gt;hi&lt;/b&gt; &amp; co")
    );
    let title = "a|b [b]x[/noparse] <script>";
    assert!(
        written("1", title, Format::Markdown)
            .starts_with(r"**a\|b \[b\]x\[/noparse\] &lt;script&gt;**")
    );
    assert!(
        written("1", title, Format::BbCode).starts_with(
            "[b]a|b [noparse][[/noparse]b]x[noparse][[/noparse]/noparse] <script>[/b]"
        )
    );
    assert!(written("1", "=1+1", Format::Html).contains("<caption>'=1+1<"));
    let timeline = Timeline::new(Scenario::read("scene:4-9-3").unwrap());
    let mut table =
        history::table(&timeline, 0..=0, vec![Default::default()], Precision::Game).unwrap();
    table.rows[0].cells[0] = Cell::text("=1+1, \"so\"");
    assert!(export::table(&table, "", &[], Format::Csv).ends_with("0,\"'=1+1, \"\"so\"\"\"\r\n"));
}

#[test]
fn a_history_has_ticks_down_and_tiles_across() {
    let timeline = Timeline::new(Scenario::read("scene:4-9-3").unwrap());
    let table = history::table(
        &timeline,
        0..=1,
        timeline.world().area().spots().collect(),
        Precision::Game,
    )
    .unwrap();
    assert_eq!(
        export::table(&table, "", &[], Format::Csv),
        "Tick,0,1,2,3,4\r\n0,0,0,16,0,0\r\n1,0,4,9,3,0\r\n"
    );
}

#[test]
fn json_keys_are_distinct_whatever_the_tanks_are_named() {
    let file = r#"{"model": "tanks", "tanks": [{"name": "Tick", "volume": 1, "pressure": 2}, {"name": "Tick (2)", "volume": 1, "pressure": 3}]}"#;
    let timeline = Timeline::new(Scenario::read(file).unwrap());
    let tanks = timeline.scenario().tabled().spots().collect();
    let table = history::table(&timeline, 0..=0, tanks, Precision::Full).unwrap();
    assert_eq!(
        export::rows_json(&table),
        "[\n  {\"Tick\": 0.0, \"Tick (3)\": 2.0, \"Tick (2)\": 3.0}\n]\n"
    );
}

#[test]
fn a_state_is_written_without_being_held_in_memory() {
    for model in ["oni", "sand", "compare"] {
        let file = serde_json::json!({"model": model, "map": vec!["~ ".repeat(64); 128]});
        let scenario = Scenario::read(file.to_string()).unwrap();
        let whole = export::state_json(scenario.start());
        let write = || export::write_state_json(scenario.start(), &mut std::io::sink()).unwrap();
        let peak = allocation_counter::measure(write).bytes_max;
        assert!(peak < whole.len() as u64 / 2, "{model}: {peak} bytes for {}", whole.len());
    }
}
