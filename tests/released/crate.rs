//! A program written against the `sloshbox` crate of the first release.

use sloshbox::export::{self, Format};
use sloshbox::kit::{
    Account, Area, Cell, Clamp, Column, Edit, Entry, Evidence, Explanation, Ledger, Legend, Model,
    Precision, Problem, Reason, Result, Row, Shape, Spot, Table, Value, World,
};
use sloshbox::{LARGEST_INPUT, Scenario, Timeline, ask, check, gallery, history};

const ROW: &str = r#"{"title": "Row", "map": [". . 16 . ."]}"#;

fn masses(world: &dyn World) -> Vec<f32> {
    world.area().spots().map(|spot| world.mass(spot)).collect()
}

#[test]
fn a_scenario_is_edited_rewound_and_shared() -> Result<()> {
    let mut scenario = Scenario::read(ROW)?;
    scenario.set_title("Mine")?;
    scenario.set_tick(1)?;
    scenario.select(Some(Area::of(Spot::new(2, 0))));
    scenario.edit(1, &Edit::tile(Spot { x: 0, y: 0 }, "2"))?;
    let model: &Model = scenario.model();
    assert_eq!((model.id, model.ticks_per_second), ("oni", 5));
    assert!(!model.name.is_empty() && model.revision >= 1 && scenario.last_tick() >= 1000);

    for shared in [scenario.to_token(), scenario.to_file()] {
        let copy = Scenario::read(shared)?;
        assert_eq!((copy.title(), copy.tick(), copy.notices().len()), ("Mine", 1, 0));
        assert_eq!(copy.selection(), Some(Area { x: 2, y: 0, width: 1, height: 1 }));
        assert_eq!(copy.tabled(), Area::new(0, 0, 5, 1));
        let mut timeline = Timeline::new(copy);
        timeline.seek(1)?;
        assert_eq!(masses(timeline.world()), [2.0, 4.0, 9.0, 3.0, 0.0]);
        timeline.edit_now(&Edit::Mirror { area: Area::new(0, 0, 5, 1), upside_down: false })?;
        assert_eq!(masses(timeline.world()), [0.0, 3.0, 9.0, 4.0, 2.0]);
        timeline.seek(0)?;
        assert_eq!(timeline.world().hash(), timeline.scenario().start().hash());
    }

    let mut world = scenario.start().snapshot();
    scenario.advance(&mut *world);
    assert_eq!((world.tick(), scenario.still_since(&*world)), (1, None));
    assert_eq!(scenario.with_model("sand")?.model().id, "sand");
    let problem: Problem = Scenario::read(vec![b' '; LARGEST_INPUT + 1]).err().unwrap();
    assert!((&problem as &dyn std::error::Error).to_string().contains("limit"));
    Ok(())
}

#[test]
fn a_world_is_edited_and_explained() -> Result<()> {
    let mut world: Box<dyn World> = Scenario::read(ROW)?.start().snapshot();
    let stroke = Shape::Stroke { points: vec![Spot::new(0, 0)], size: 1 };
    for edit in [
        Edit::Set { key: "liquid".into(), value: "Water".into() },
        Edit::Resize { left: 0, right: 1, bottom: 0, top: 0 },
        Edit::Paint { shape: Shape::Fill(Spot::new(0, 0)), with: "1".into() },
        Edit::Paint { shape: stroke, with: "#".into() },
        Edit::Paint { shape: Shape::Rectangle(Area::new(1, 0, 1, 1)), with: ".".into() },
        Edit::Paste { at: Spot::new(4, 0), rows: vec!["#".into()] },
        Edit::Move { area: Area::new(4, 0, 1, 1), to: Spot::new(5, 0) },
    ] {
        world.apply(&edit)?;
    }
    let middle = Spot::new(2, 0);
    assert_eq!(world.token(middle), "Water:16");
    assert_eq!(world.totals(world.area()), [("Water", 16.0)]);
    assert_eq!((world.cautions().len(), world.still_since()), (0, None));

    let Table { columns, rows, .. } = world.table("nine", &[middle], Precision::Game);
    let Column { label, spot, inert, .. } = &columns[0];
    assert_eq!((label.as_str(), *spot, *inert), ("2", Some(middle), false));
    let Row { cells, .. } = rows.iter().find(|row| row.label == "TempMass").unwrap();
    let Cell { value, text, clamp, .. } = &cells[0];
    assert_eq!((value, text.as_str(), *clamp), (&Value::Number(12.0), "12", None::<Clamp>));
    let Explanation { reasons, .. } = world.explain(middle, Precision::Full);
    assert!(reasons.iter().any(|Reason { evidence, .. }| *evidence == Evidence::Published));

    world.step();
    world.apply(&Edit::tile(Spot::new(4, 0), "5"))?;
    let Ledger { start, added, removed, now, balanced, accounts, .. } = world.ledger();
    assert_eq!((start, added, removed, now, balanced), (16.0, 5.0, 0.0, 21.0, true));
    let Account { entries, .. } = &accounts[0];
    assert!(matches!(entries[..], [Entry { cause: "Painted", amount: 5.0, .. }]));
    Ok(())
}

#[test]
fn a_tank_is_built_and_adjusted() -> Result<()> {
    let mut tanks = Scenario::read(r#"{"model": "tanks", "tanks": [{"name": "a", "volume": 2}]}"#)?;
    tanks.edit(0, &Edit::Build { part: "a".into(), key: "name".into(), value: "b".into() })?;
    tanks.edit(0, &Edit::Adjust { part: "b".into(), key: "volume".into(), value: "4".into() })?;
    let file: serde_json::Value = serde_json::from_str(&tanks.to_file()).unwrap();
    assert_eq!(file["tanks"][0]["name"], "b");
    assert_eq!(file["tanks"][0]["volume"].as_f64(), Some(4.0));
    Ok(())
}

#[test]
fn questions_are_asked_and_readings_checked() -> Result<()> {
    let scenario = Scenario::read(ROW)?;
    let mut question = ask::Question::default();
    for (field, text) in [
        (&mut question.vary, "mass@2"),
        (&mut question.from, "16"),
        (&mut question.to, "32"),
        (&mut question.points, "2"),
        (&mut question.measure, "mass@1"),
        (&mut question.ticks, "1"),
        (&mut question.seeds, "1"),
    ] {
        *field = Some(text.into());
    }
    let progress: ask::Progress = &|_| {};
    let sweep: ask::Sweep = ask::sweep(&scenario, &question, progress)?;
    let means: Vec<_> = sweep.points.iter().map(|point: &ask::Point| point.mean).collect();
    assert_eq!(means, [Some(4.0), Some(8.0)]);
    question.above = Some("6".into());
    let solution: ask::Solution = ask::solve(&scenario, &question, progress)?;
    assert!(matches!(solution.changes[..], [ask::Change { below: 24.0, .. }]));
    assert_eq!(masses(ask::scenario_at(&scenario, &question, 32.0, None)?.start())[2], 32.0);
    assert!(ask::knobs(&scenario).iter().any(|knob: &ask::Knob| knob.id == "mass@2"));
    assert!(ask::measures(&scenario).iter().any(|kind: &ask::MeasureKind| kind.id == "spills"));
    assert!(ask::usual_size(&scenario)[0] > 1);
    assert_eq!(ask::read_tiles("3", scenario.start().area())?, Area::new(3, 0, 1, 1));

    let mut placing = check::Placing::default();
    placing.first_tile = Some("1".into());
    placing.first_tick = Some("1".into());
    let verdict: check::Verdict = check::check(&scenario, b"4;8;3", &placing, progress)?;
    assert_eq!((verdict.readings, verdict.differing), (3, 1));
    assert!(matches!(verdict.first, Some(check::Difference { tick: 1, read: 8.0, .. })));
    Ok(())
}

#[test]
fn tables_and_scenes_are_exported() -> Result<()> {
    let timeline = Timeline::new(Scenario::read(ROW)?);
    let scenario = timeline.scenario();
    let table = history::table(&timeline, 0..=1, vec![Spot::new(2, 0)], Precision::Game)?;
    let legend: &[Legend] = &[];
    let caption = export::caption(scenario, None);
    assert_eq!(export::table(&table, &caption, legend, Format::Csv), "Tick,2\r\n0,16\r\n1,9\r\n");
    for format in [Format::Text, Format::Tsv, Format::Html, Format::Markdown, Format::BbCode] {
        assert!(
            export::table(&table, &export::titled(scenario, "x"), legend, format).contains("16")
        );
    }
    let parsed = |text: String| serde_json::from_str::<serde_json::Value>(&text).unwrap();
    assert_eq!(parsed(export::rows_json(&table))[1]["2"].as_f64(), Some(9.0));
    assert_eq!(parsed(export::table_json(&table))[0]["x"], 2);
    assert_eq!(parsed(export::state_json(timeline.world()))["cells"][0][2]["kg"], 16.0);
    assert!(export::reference(scenario, "200")?.0.rows.iter().any(|row| row.label == "Water"));
    let is_front_door = |it: &gallery::Listing| (it.name, it.model) == ("4-9-3", "oni");
    assert!(gallery::list().iter().any(is_front_door));
    Ok(())
}

#[cfg(feature = "publish")]
#[test]
fn pictures_are_published() -> Result<()> {
    use sloshbox::publish;

    let scenario = Scenario::read(ROW)?;
    let mut look = publish::Look::default();
    look.caption = "Row".into();
    look.dark = true;
    assert!(publish::png(&scenario, 1, &look)?.starts_with(b"\x89PNG"));
    assert!(publish::gif(&scenario, 0, 2, &look, &|_| {})?.starts_with(b"GIF8"));
    assert!(publish::thumbnail(&scenario, false)?.starts_with(b"GIF8"));
    assert!(publish::workbook(&scenario, 2)?.starts_with(b"PK"));
    Ok(())
}
