//! FLIP's rules, against formulas and measurements.

use crate::fixture::*;
use serde_json::{Value, json};
use sloshbox_grid::Method;
use sloshbox_kit::{Area, Edit, SPLASH, Shape, Spot, Tiles, World};

fn picture(width: i32, height: i32, token: impl Fn(i32, i32) -> &'static str) -> Value {
    sloshbox_kit::map::write(Area::new(0, 0, width, height), &|spot| token(spot.x, spot.y).into())
        .into()
}

/// Bernoulli from the tank's surface to the outlet, which is 10 tiles up and 4 wide, gives
/// sqrt(2 g h / (1 + K)). Handbooks put K at 1 for a pipe that juts into a tank, and at 1.1 for each
/// mitred bend, of which there are three.
#[test]
fn a_siphon_runs_at_the_rate_of_its_head_and_only_under_air() {
    let [early, late] = [90, 150].map(|tick| run(scene::<Flip>("siphon"), tick));
    let held = |world: &dyn World| tiles_in(world, 0, 20, 33, 24);
    let speed = 0.1 * (held(&early) - held(&late)) / 4.0;
    let head = 0.1 * (10.0 + (held(&early) + held(&late)) / 2.0 / 33.0);
    assert_near(speed, (2.0 * G * head / (1.0 + 1.0 + 3.0 * 1.1)).sqrt(), 0.15);
    let in_vacuum = run(open::<Flip>(&with(scene_file("siphon"), "air", 0)), 300);
    assert!(held(&in_vacuum) > 33.0 * 14.0);
}

#[test]
fn the_air_in_an_upturned_cup_follows_boyle() {
    for (tile, air) in [(0.5, 101.0), (0.1, 101.0), (0.5, 40.0)] {
        let file = with(with(scene_file("upturned-cup"), "tile", tile), "air", air);
        let cup = run(open::<Flip>(&file), 1500);
        let volume = 144.0 - tiles_in(&cup, 18, 8, 12, 12);
        // The water's surface in the cup, whose roof is 20 tiles up, and that outside.
        let depth = 32.0 - (144.0 - volume) / 48.0 - (20.0 - volume / 12.0);
        let over = G * tile * depth;
        assert_near(volume * (air + over), 144.0 * air, 0.04);
        assert_near(cup.read_tile(Spot::new(24, 19), "pressure").unwrap(), over, 0.03);
    }
}

#[test]
fn a_cup_that_is_mirrored_takes_its_air_along() {
    let mut cup = run(scene::<Flip>("upturned-cup"), 100);
    let water_in = |cup: &dyn World, left| tiles_in(cup, left, 8, 12, 12);
    let before = water_in(&cup, 18);
    // The cup is in the middle of the map, so mirroring a part moves it by 14 tiles.
    cup.apply(&Edit::Mirror { area: Area::new(0, 0, 34, 38), upside_down: false }).unwrap();
    assert!(water_in(&run(cup, 400), 4) < before + 24.0);
}

/// Torricelli's barometer: 101 kPa holds up 10.3 m of water.
#[test]
fn air_holds_up_a_column_of_its_own_pressure_and_no_more() {
    let tube = picture(40, 36, |x, y| match (x, y) {
        (17 | 22, 2..=33) | (17..=22, 33) => "#",
        (18..=21, ..33) | (_, ..5) => "~",
        _ => ".",
    });
    let file = json!({"map": tube, "tile": 0.5, "air": 101, "sleep": true, "pic": 0.5});
    let tube = run(open::<Flip>(&file), 3000);
    let lead = tiles_in(&tube, 18, 0, 4, 33) / 4.0 - tiles_in(&tube, 0, 0, 16, 33) / 16.0;
    assert_near(0.5 * lead, 101.0 / G, 0.06);
}

/// Nusselt's film on an upright wall has a mean speed of density g h² / (3 viscosity).
#[test]
fn a_film_runs_down_a_wall_at_nusselts_speed() {
    for (liquid, density, viscosity, times, thickness) in [
        ("Magma", 1840.0, 1000.0, 1.0, 6),
        ("Magma", 1840.0, 1000.0, 4.0, 8),
        ("CrudeOil", 870.0, 20.0, 10.0, 4),
    ] {
        let film = picture(14, 260, |x, y| if x < thickness && y > 60 { liquid } else { "." });
        let film = run(open::<Flip>(&json!({"map": film, "tile": 0.1, "viscosity": times})), 90);
        let middle = film.state().particles().filter(|([_, y], _)| (100.0..150.0).contains(y));
        let speeds: Vec<_> = middle.map(|(_, [_, upward])| -0.1 * f64::from(upward)).collect();
        let h = 0.1 * f64::from(thickness);
        let mean = speeds.iter().sum::<f64>() / speeds.len() as f64;
        assert_near(mean, density * G * h * h / (3.0 * viscosity * times), 0.12);
    }
}

#[test]
fn every_pool_sleeps_when_it_is_level_and_wakes_when_it_is_changed() {
    for (liquid, width, height) in
        [("~", 3, 4), ("~", 33, 20), ("CrudeOil", 8, 10), ("Magma", 20, 10)]
    {
        let heap = picture(60, 24, |x, y| if x < width && y < height { liquid } else { "." });
        let mut pool = open::<Flip>(&with((sloshbox_flip::MODEL.empty)(), "map", heap));
        while pool.still_since().is_none() {
            assert!(pool.tick() < 5000, "{liquid} {width}");
            pool.step();
        }
        let depth = f64::from(width * height) / 60.0;
        let highest = pool.state().particles().fold(0.0, |most, ([_, y], _)| y.max(most));
        assert!(f64::from(highest) < depth + 1.5, "{liquid} {width}: {highest}");
        pool.apply(&Edit::tile(Spot::new(30, 22), "~")).unwrap();
        let tick = pool.tick();
        assert_eq!(tiles_in(&run(pool, tick + 30), 30, 20, 1, 4), 0.0);
    }
}

#[test]
fn flip_falls_freely_and_takes_the_divergence_out() {
    let falling = run(
        open::<Flip>(&map(&format!(". . . . / . ~ ~ . / . ~ ~ .{}", " / . . . .".repeat(9)))),
        60,
    );
    for (_, velocity) in falling.state().particles() {
        assert_near(velocity[1].into(), -G, 0.001);
    }

    let column = run(scene::<Flip>("dam-break"), 30);
    let spots: Vec<_> = Area::new(0, 0, 20, 15).spots().collect();
    let worst = |label| {
        row(&column, label, &spots).into_iter().fold(0.0, |worst: f64, it| worst.max(it.abs()))
    };
    assert!(worst("DivergenceAfter") < 0.05 * worst("DivergenceBefore"));
}

#[test]
fn the_lighter_liquid_ends_on_top() {
    let rows = format!(
        "{}{}{}",
        ". ".repeat(16) + "/",
        ("~ ".repeat(16) + "/").repeat(6),
        ("Petroleum ".repeat(16) + "/").repeat(6)
    );
    let pool = run(open::<Flip>(&with(map(&rows), "tile", 0.1)), 3000);
    let low = kg_in(&pool, "Water", Area::new(0, 0, 16, 6));
    assert!(low > 0.7 * 96_000.0, "{low}");
}

#[test]
fn a_sheet_of_water_does_not_hang_from_the_ceiling() {
    let rows = format!("{}{}", "~ ".repeat(12), format!("/ {}", ". ".repeat(12)).repeat(15));
    assert_eq!(tiles_in(&run(open::<Flip>(&with(map(&rows), "tile", 0.1)), 30), 0, 12, 12, 4), 0.0);
}

#[test]
fn a_splash_pushes_along_its_stroke_and_moves_no_mass() {
    let splash = Edit::Paint {
        shape: Shape::Stroke { points: vec![Spot::new(15, 5), Spot::new(15, 9)], size: 1 },
        with: SPLASH.into(),
    };
    let mut pool = scene::<Flip>("still-pool");
    assert!(pool.apply(&splash).unwrap_err().to_string().contains("step or play first"));
    pool.step();
    pool.apply(&splash).unwrap();
    let pool = run(pool, 15);
    assert!(tiles_in(&pool, 12, 12, 7, 4) > 1.0);
    assert_eq!(
        [pool.ledger().added, pool.ledger().removed, pool.ledger().now],
        [0.0, 0.0, 300_000.0]
    );
}

#[test]
fn the_dam_break_is_within_8_per_cent_of_martin_and_moyce() {
    let times =
        [0.41, 0.84, 1.19, 1.43, 1.63, 1.83, 1.98, 2.20, 2.32, 2.51, 2.65, 2.83, 2.98, 3.11, 3.33];
    let fronts =
        [1.11, 1.22, 1.44, 1.67, 1.89, 2.11, 2.33, 2.56, 2.78, 3.00, 3.22, 3.44, 3.67, 3.89, 4.11];
    let mut column = scene::<Flip>("dam-break");
    let plotted = column.state().experiment(column.context()).unwrap();
    assert_eq!(
        plotted.measured,
        times.into_iter().zip(fronts).map(<[f64; 2]>::from).collect::<Vec<_>>()
    );
    let mut found = Vec::new();
    for tick in 0..=62 {
        found.push(
            (f64::from(column.state().particles().fold(0.0, |front, ([x, _], _)| x.max(front)))
                + 0.25)
                / 20.0,
        );
        assert_near(plotted.simulated[tick][1], found[tick], 1e-6);
        column.step();
    }
    for (time, front) in times.into_iter().zip(fronts) {
        let tick = (time - 0.175) / (2.0 * G / 2.0).sqrt() * 60.0;
        assert_near(
            found[tick as usize] * (1.0 - tick.fract()) + found[tick as usize + 1] * tick.fract(),
            front,
            0.08,
        );
    }
    let pool = scene::<Flip>("still-pool");
    assert!(pool.state().experiment(pool.context()).is_none());
}
