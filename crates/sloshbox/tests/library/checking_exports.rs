//! Check reads back every history that we export.

use crate::fixture::*;
use proptest::prelude::*;
use serde_json::json;
use sloshbox::check::check;
use sloshbox::export::{self, Format};
use sloshbox::{Scenario, Timeline, history, models};
use sloshbox_kit::{Area, Cell, Group, Precision, Spot, Subject, Table, Value};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// No reading of these scenes comes near this.
const WRONG: f64 = 987_654.0;

/// Every export of a history checks clean, and with the `spoiled` value changed names just that.
fn check_exports(
    scenario: &Scenario,
    mut table: Table,
    caption: &str,
    quantity: Option<&str>,
    spoiled: usize,
) {
    let assert_finds = |table: &Table, place: Option<(u32, Spot, f64)>| {
        let cells = table.rows.iter().flat_map(|row| &row.cells);
        let filled = cells.filter(|cell| cell.value != Value::None).count();
        let written = |format| export::table(table, caption, &[], format);
        let captioned = [Format::Text, Format::Html, Format::Markdown, Format::BbCode].map(written);
        let bare = [written(Format::Csv), written(Format::Tsv), export::rows_json(table)];
        let texts = captioned.map(|text| (text, None)).into_iter();
        for (text, quantity) in texts.chain(bare.map(|text| (text, quantity))) {
            let placing = serde_json::from_value(json!({"quantity": quantity})).unwrap();
            let found = check(scenario, text.as_bytes(), &placing, &|_| {}).map(|verdict| {
                let first = verdict.first.map(|first| (first.tick, first.tile, first.read));
                (verdict.readings, verdict.differing, first)
            });
            match found {
                Err(problem) if filled == 0 => assert!(problem.to_string().contains("no readings")),
                _ => assert_eq!(found, Ok((filled, place.iter().count(), place)), "{text}"),
            }
        }
    };
    assert_finds(&table, None);
    let column = spoiled % table.columns.len();
    let row = spoiled / table.columns.len() % table.rows.len();
    table.rows[row].cells[column] = Cell::number(WRONG);
    let tick = table.rows[row].label.parse().unwrap();
    assert_finds(&table, Some((tick, table.columns[column].spot.unwrap(), WRONG)));
}

/// Does so for each quantity of each sort of subject.
fn check_histories(scenario: Scenario, tiles: Area, choice: &Choice) {
    let timeline = Timeline::new(scenario);
    let scenario = timeline.scenario();
    let quantities = scenario.start().quantities();
    let groups = match quantities.group(None) {
        Group::Tiles(_) => vec![Group::Tiles(tiles)],
        Group::Scene => vec![Group::Scene],
        _ => [Subject::Node(0), Subject::Link(0)].map(|it| quantities.group(Some(it))).into(),
    };
    let all: Vec<_> = groups.into_iter().flat_map(Group::subjects).collect();
    let measurable = all.iter().flat_map(|&subject| quantities.measurable(subject));
    let ids: BTreeSet<_> = measurable.map(|quantity| quantity.id).collect();
    for id in ids.iter().map(|id| Some(&**id)).chain([None]) {
        let has_it = |&subject: &Subject| {
            quantities.measurable(subject).iter().any(|it| id.is_none_or(|id| it.id == id))
        };
        let subjects: Vec<_> = all.iter().copied().filter(has_it).collect();
        let ticks = choice.ticks.clone();
        let mut table =
            history::of_quantity(&timeline, ticks, &subjects, id, choice.precision).unwrap();
        let cells = table.rows.iter_mut().flat_map(|row| &mut row.cells);
        for (cell, _) in cells.zip(&choice.blanks).filter(|(_, is_blank)| **is_blank) {
            *cell = Cell::default();
        }
        let caption = export::titled(scenario, &history::caption(scenario, &subjects, id));
        check_exports(scenario, table, &caption, id, choice.spoiled);
    }
}

#[derive(Debug)]
struct Choice {
    ticks: RangeInclusive<u32>,
    precision: Precision,
    /// For each cell, whether it was not read.
    blanks: Vec<bool>,
    spoiled: usize,
}

fn choice() -> impl Strategy<Value = Choice> {
    let precision = prop::sample::select(&[Precision::Game, Precision::Full][..]);
    let blanks =
        (0.0..1.0).prop_flat_map(|share| prop::collection::vec(prop::bool::weighted(share), 50));
    (0..12_u32, 0..5_u32, precision, blanks, 0..1000_usize).prop_map(
        |(first, more, precision, blanks, spoiled)| Choice {
            ticks: first..=first + more,
            precision,
            blanks,
            spoiled,
        },
    )
}

/// Any signs, and the words that mean something else in a table.
const NAME: &str = "(Tick|ticker|step|t|g|K|time|Total|Tile 2|1|2.5|amount|[-+=@'\"|*_,;:#~&<>()\\[\\]\\\\ ]|[a-cé]){1,4}";

fn tanks_file() -> impl Strategy<Value = String> {
    (prop::collection::vec(NAME, 6), "\\PC{0,12}", 0.0..500.0).prop_map(|(names, title, amount)| {
        json!({
            "model": "tanks", "title": title, "temperature": true,
            "tanks": [
                {"name": names[0], "volume": 7, "contents": {"oxygen": 90}},
                {"name": names[1], "volume": 200, "contents": {"hydrogen": amount}, "temperature": 400},
                {"name": names[2], "kind": "vacuum"},
                {"name": names[3], "volume": 1},
            ],
            "links": [
                {"name": names[4], "kind": "breach", "from": names[1], "to": names[0], "size": 1},
                {"name": names[5], "kind": "breach", "from": names[1], "to": names[2], "size": 1},
            ],
        })
        .to_string()
    })
}

const SMALL_SCENES: [&str; 6] = [
    r##"{"model": "sand", "map": ["~ ~ . .", ". 300 # .", ". . . ."]}"##,
    r##"{"model": "pressure", "map": ["~ ~ . .", "~ 300 # .", "~ . . ."]}"##,
    r##"{"model": "flip", "title": "Speed", "map": ["~ ~ . .", "~ 300 # .", "~ . . ."]}"##,
    r##"{"model": "compare", "lead": "flip", "map": ["~ ~ . .", "~ 300 # .", "~ . . ."]}"##,
    r#"{"model": "particles", "box": [20, 10], "gravity": 9, "fills": [{"count": 30, "speed": 20}]}"#,
    "scene:closed-basin",
];

#[test]
fn every_models_histories_check_clean_and_name_a_spoiled_value() {
    for model in models::MODELS {
        let scenario = Scenario::read(format!("scene:{}", model.sample)).unwrap();
        let tiles = Area::new(0, 0, 5, 3).overlap(scenario.start().area()).unwrap_or_default();
        let choice =
            Choice { ticks: 0..=1, precision: Precision::Game, blanks: Vec::new(), spoiled: 16 };
        check_histories(scenario, tiles, &choice);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn an_exported_history_with_blanks_names_exactly_the_spoiled_value(
        file in scenario_file(),
        (x, y, width, height) in (0..5, 0..3, 1..=5, 1..=2),
        choice in choice(),
    ) {
        check_histories(Scenario::read(file).unwrap(), Area::new(x, y, width, height), &choice);
    }

    #[test]
    fn a_history_of_parts_checks_whatever_their_names(file in tanks_file(), choice in choice()) {
        // Two parts may have drawn the same name, or one of signs alone.
        let scenario = Scenario::read(file);
        prop_assume!(scenario.is_ok());
        check_histories(scenario.unwrap(), Area::default(), &choice);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_models_history_with_blanks_names_exactly_the_spoiled_value(
        file in prop::sample::select(&SMALL_SCENES[..]),
        (x, y, width, height) in (0..2, 0..2, 1..=3, 1..=2),
        choice in choice(),
    ) {
        check_histories(Scenario::read(file).unwrap(), Area::new(x, y, width, height), &choice);
    }
}
