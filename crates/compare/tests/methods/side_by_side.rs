use crate::fixture::*;
use serde_json::{Value, json};
use sloshbox_compare::{MODEL, Sketch, Switch};
use sloshbox_grid::settings::{Kind, LIQUID, Parameter};
use sloshbox_grid::{Drawing, GridWorld};
use sloshbox_kit::{Area, Edit, Fields, Model, Spot, Subject};

fn set(key: &str, value: &str) -> Edit {
    Edit::Set { key: key.into(), value: value.into() }
}

#[test]
fn each_pane_is_what_its_model_gives_alone() {
    let file = scene_file("four-methods");
    let stroke = Edit::tile(Spot::new(20, 20), "Oil");
    let mut all = compare(file.clone());
    for tick in 1..=48 {
        all.step();
        if tick == 24 {
            all.apply(&stroke).unwrap();
        }
    }
    assert_eq!(
        all.panes().iter().map(|pane| pane.world.tick()).collect::<Vec<_>>(),
        [4, 48, 48, 48]
    );
    for pane in all.panes() {
        let mut alone = (pane.model.read)(&mut Fields::of(file.clone()).unwrap()).unwrap();
        while alone.tick() < pane.world.tick() {
            alone.step();
            if 2 * alone.tick() == pane.world.tick() {
                alone.apply(&stroke).unwrap();
            }
        }
        assert_eq!(
            (alone.hash(), alone.ledger()),
            (pane.world.hash(), pane.world.ledger()),
            "{}",
            pane.model.id
        );
        assert_eq!(alone.ledger().added, 870.0);
    }
}

#[test]
fn by_ticks_all_step_together_and_a_link_keeps_the_arrangement() {
    let mut two = compare(map(". . 16 . ."));
    for (key, value) in [("align", "ticks"), ("sand", "off"), ("flip", "off"), ("share", "0,25")] {
        two.apply(&set(key, value)).unwrap();
    }
    assert!(two.apply(&set("oni", "false")).unwrap_err().to_string().contains("at least two"));
    let mut two = (MODEL.unpack)(&two.pack()).unwrap();
    two.step();
    let rows: Vec<_> =
        two.panes().iter().map(|pane| tokens(&*pane.world).replace("Water:", "")).collect();
    assert_eq!(rows, [". 4 9 3 .", ". 2 12 2 ."]);
}

#[test]
fn oni_keeps_its_own_buildings_and_says_what_it_made_of_the_others() {
    let all = compare(json!({"map": ["door:10/5 Oxygen:1.8 inlet:right:5 drain Fire"]}));
    let oni = &all.panes()[0];
    assert_eq!(tokens(&*oni.world), "door:10/5 Oxygen:1.8 vent:Water:10 drain .");
    assert_eq!(
        oni.notes,
        [
            "Not as drawn: 1 tile of fire left out; 1 tile with an inlet made a vent of 10 kg/s at most."
        ]
    );
}

#[test]
fn tiles_are_set_as_drawn_and_read_in_the_lead() {
    let mut all = compare(with(map("inlet:right:5 300 #"), "lead", "sand"));
    let [inlet, puddle] = [0, 1].map(|x| Spot::new(x, 0));
    let edit = all.quantities().set(Subject::tile(inlet), "inlet", 7.0).unwrap();
    all.apply(&edit).unwrap();
    assert_eq!(tokens(&*all), "inlet:Water:right:7 Water:300 #");
    // Sand leaves a tile empty that is under half full.
    assert_eq!(all.mass(puddle), 0.0);
    assert_eq!(all.work(), 3 * 25);

    let mut edited = all.snapshot();
    let erase = edited.check(&Edit::tile(inlet, ".")).unwrap();
    edited.apply_recorded(&erase, &[]).unwrap();
    assert_eq!(tokens(&*edited), ". . #");

    // ONI has not yet had a tick of its own.
    all.apply(&set("lead", "oni")).unwrap();
    all.step();
    assert_eq!(all.token(inlet), "vent:Water:10");
    let tiles = all.quantities().tiles().unwrap();
    assert_eq!(tiles.substances_in(Area::of(puddle)), [("Water", 300.0)]);
}

#[test]
fn the_schema_has_every_field_that_is_written() {
    let file = json!({"map": ["~"], "vanish": true, "custom": {"Viscosity": 1}});
    for model in [&MODEL, &sloshbox_sand::MODEL, &sloshbox_pressure::MODEL, &sloshbox_flip::MODEL] {
        let schema = (model.schema)(&mut Default::default()).to_value();
        let described: Vec<_> = schema["properties"].as_object().unwrap().keys().collect();
        let world = (model.read)(&mut Fields::of(file.clone()).unwrap()).unwrap();
        let written = Value::from_iter(world.write());
        assert_eq!(described, written.as_object().unwrap().keys().collect::<Vec<_>>());
    }
    let schema = (MODEL.schema)(&mut Default::default()).to_value();
    let ids = json!(["oni", "sand", "pressure", "flip"]);
    assert_eq!(schema["properties"]["methods"]["items"]["enum"], ids);
    assert_eq!(schema["properties"]["share"]["maximum"], 0.45);
}

#[test]
fn a_grid_model_that_cannot_be_compared_can_be_switched_to_and_from() {
    static STICKY: Parameter =
        Parameter { key: "sticky", label: "Sticky", about: "", kind: Kind::Switch };
    static OUTSIDER: Model = Model {
        id: "outsider",
        read: |fields| GridWorld::<Sand>::start(Drawing::read(fields, &[&LIQUID, &STICKY])?.into()),
        ..sloshbox_grid::model::<Sand>("", "", sloshbox_sand::MODEL.scenes)
    };
    let file = with(map("~ drain"), "sticky", true);
    let start = (OUTSIDER.read)(&mut Fields::of(file).unwrap()).unwrap();
    let sketch = Sketch::of(&OUTSIDER, &*start).unwrap();
    for (model, expected) in [(&sloshbox_oni::MODEL, "~ drain"), (&MODEL, "~ drain")] {
        let there = Switch::new(&sketch, model).unwrap();
        assert_eq!(tokens(&*there.start), expected);
        assert_eq!(there.unused_labels(), ["sticky"]);

        let mut whole = Sketch::of(model, &*there.start).unwrap();
        whole.settings.extend(there.unused_settings.clone());
        if let Some(drawn) = there.changed_tiles() {
            whole.restore(&*there.start, &drawn, Spot::default()).unwrap();
        }
        assert_eq!(Switch::new(&whole, &OUTSIDER).unwrap().start.write(), start.write());
    }
}
