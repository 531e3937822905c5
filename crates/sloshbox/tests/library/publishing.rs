use crate::fixture::*;
use calamine::{Data, Reader, Xlsx};
use sloshbox::Scenario;
use sloshbox::publish::{self, Look};

#[test]
fn a_workbook_has_formulas_and_their_results_and_its_title_as_text() {
    let file = r#"{"title": "=1+1", "liquid": "Naphtha", "map": ["drop 45+drip:7 . 200 # 53.3 . bottle:90"]}"#;
    let scenario = Scenario::read(file).unwrap();
    let mut workbook =
        Xlsx::new(std::io::Cursor::new(publish::workbook(&scenario, 12).unwrap())).unwrap();
    let (values, formulas) = (
        workbook.worksheet_range("Masses").unwrap(),
        workbook.worksheet_formula("Masses").unwrap(),
    );
    assert_eq!(values[(0, 0)], Data::String("=1+1".into()));
    assert_eq!(
        formulas.used_cells().count(),
        12 * 8,
        "a formula for each tile and tick, and none for the title"
    );
    assert_eq!(workbook.worksheet_formula("Steps").unwrap().used_cells().count(), 12 * 8 * 12);
    // The fifth tile is a wall. Its step 2 says no, so steps 3 to 7 are never reached.
    let steps = workbook.worksheet_range("Steps").unwrap();
    let cached: Vec<_> = steps.rows().take(13).map(|row| row[5].to_string()).collect();
    assert_eq!(cached[5..11], ["false", "", "", "", "", ""]);
    for (cell, kg) in values.rows().next_back().unwrap()[1..].iter().zip(masses_at(scenario, 12)) {
        match cell {
            Data::Float(found) => assert!((found - f64::from(kg)).abs() < 1e-3),
            wall => assert_eq!((wall.to_string().as_str(), kg), ("#", 0.0)),
        }
    }
}

#[test]
fn a_workbook_refuses_what_its_formulas_cannot_do() {
    for (map, said) in [
        ("1\\n1", "single row"),
        ("1 crude:1", "Crude Oil"),
        ("1 o2:1", "Oxygen"),
        ("1 pump", "tile 1"),
    ] {
        let scenario = Scenario::read(format!(r#"{{"map": "{map}"}}"#)).unwrap();
        assert!(publish::workbook(&scenario, 5).unwrap_err().to_string().contains(said), "{map}");
    }
    let piped =
        Scenario::read(r#"{"map": ["1 ."], "buildings": [{"id": "LiquidVent", "at": [1, 0]}]}"#);
    assert!(publish::workbook(&piped.unwrap(), 5).unwrap_err().to_string().contains("buildings"));
}

#[test]
fn a_picture_shows_liquid_in_proportion_to_its_mass() {
    // The scale is the same at both ticks, so 16 kg covers as many pixels before as after.
    let water_pixels = |tick| {
        let png =
            publish::png(&Scenario::read("scene:4-9-3").unwrap(), tick, &Look::default()).unwrap();
        let picture = tiny_skia::Pixmap::decode_png(&png).unwrap();
        picture.data().chunks(4).filter(|pixel| pixel[..3] == [0x3d, 0x9b, 0xe9]).count() as f64
    };
    let whole = 16.0 / 20.0 * 260.0 * 260.0;
    assert!([0, 1].map(water_pixels).iter().all(|pixels| (0.8..=1.0).contains(&(pixels / whole))));
}

#[test]
fn a_long_animation_skips_ticks() {
    let frames = |to| {
        let bytes =
            publish::gif(&Scenario::read("scene:4-9-3").unwrap(), 0, to, &Look::default(), &|_| {})
                .unwrap();
        gif::DecodeOptions::new().read_info(&bytes[..]).unwrap().into_iter().count()
    };
    assert_eq!(frames(3), 4);
    assert!((140..=150).contains(&frames(10_000)));
}

#[test]
fn a_picture_is_cropped_to_its_tiles_and_refuses_letters_that_it_lacks() {
    let (scenario, mut look) = (Scenario::read("scene:4-9-3").unwrap(), Look::default());
    look.tiles = Some(sloshbox_kit::Area::new(1, 0, 1, 1));
    let picture =
        tiny_skia::Pixmap::decode_png(&publish::png(&scenario, 0, &look).unwrap()).unwrap();
    assert!(picture.data().chunks(4).all(|pixel| pixel[..3] != [0x3d, 0x9b, 0xe9]));
    look.caption = "Вода 水".into();
    assert!(publish::png(&scenario, 0, &look).unwrap_err().to_string().contains('水'));
}
