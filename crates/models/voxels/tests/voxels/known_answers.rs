use crate::fixture::*;
use serde_json::json;
use sloshbox_kit::volume::Sight;

fn units_in_layer(world: &BoxedWorld, y: i32) -> u64 {
    cubes(world).iter().filter(|(at, _)| at[1] == y).map(|(_, cube)| cube.level).sum()
}

/// The ranges are those of a separate prototype of the rules, over 100 seeds. They are a fifth
/// wider here, since its random numbers differ.
#[test]
fn on_a_plain_a_flood_meets_an_edge_and_dries_back_to_a_stream() {
    for seed in 0..100 {
        let mut file = scene("spring-on-a-plain", "pull");
        file["seed"] = seed.into();
        let mut world = open(&file);
        let mut peak = 0.0;
        let mut met = None;
        while world.tick() < 660 {
            world.step();
            peak = gauge(&world, "wet").max(peak);
            if met.is_none() && gauge(&world, "flow-out") > 0.0 {
                met = Some(world.tick());
            }
        }
        let wet = gauge(&world, "wet");
        let active = gauge(&world, "active");
        let found = format!("seed {seed}: met at {met:?}, peak {peak}, {active} of {wet} active");
        assert!((29..=134).contains(&met.unwrap()) && (136.0..=384.0).contains(&peak), "{found}");
        assert!((16.0..=96.0).contains(&active) && wet <= active + 5.0, "{found}");
        let cubes = cubes(&world);
        let flow_outs =
            cubes.iter().filter(|(at, it)| it.is_active && (at[0] % 26 == 0 || at[2] % 22 == 0));
        let paths: Vec<_> = flow_outs.map(|(&at, _)| path(&cubes, at)).collect();
        assert!(
            paths.iter().all(|path| path.last() == Some(&[13, 1, 11])
                && path.iter().all(|at| cubes[at].is_active))
        );
        assert_eq!(gauge(&world, "flow-out"), 7.0, "{found}");
    }
}

#[test]
fn a_pull_runs_down_a_hill_before_it_spreads_on_top_and_a_push_does_not() {
    let on_top = |method| {
        let mut world = open(&scene("spring-on-a-hill", method));
        while cubes(&world).keys().all(|at| at[1] > 1) {
            world.step();
            assert!(world.tick() < 500);
        }
        units_in_layer(&world, 5)
    };
    assert!(on_top("pull") < on_top("push"));
    // The top has 9 x 5 cubes, with room for 315 units.
    let mut file = scene("spring-on-a-hill", "pull");
    file["flow_out"] = false.into();
    let later = run(open(&file), 60);
    let held = |y| units_in_layer(&later, y);
    assert!(held(5) < 45 && held(1) > 3 * held(5), "{} and {}", held(5), held(1));
}

#[test]
fn a_closed_basin_fills_layer_by_layer_and_holds_all_the_supply() {
    for (method, supply) in [("pull", 7u64), ("push", 7), ("pull", 100), ("push", 100)] {
        let mut file = scene("closed-basin", method);
        file["sources"][0]["supply"] = supply.into();
        let mut world = open(&file);
        // A layer has 9 x 7 cubes of 7 units.
        for tick in 1..=4 * 441 / supply {
            world.step();
            let held = |y| units_in_layer(&world, y);
            assert_eq!(
                [1, 2, 3, 4].map(held),
                [0, 1, 2, 3].map(|under| (tick * supply).saturating_sub(441 * under).min(441)),
                "{method}"
            );
        }
    }
}

#[test]
fn without_its_source_a_pool_levels_and_then_dries() {
    for (method, evaporation) in [("pull", 0.0), ("push", 0.0), ("pull", 0.02), ("push", 0.02)] {
        let mut file = scene("source-removed", method);
        file["evaporation"] = evaporation.into();
        let mut world = run(open(&file), 25);
        world.apply(&put("4, 1, 4", "air")).unwrap();
        let world = run(world, 1200);
        let kept = if evaporation == 0.0 { 175.0 } else { 0.0 };
        let level = |x, z| cubes(&world).get(&[x, 1, z]).map_or(0, |it| it.level);
        assert!((3..11).all(|x| (3..9).all(|z| {
            level(x, z).abs_diff(level(x + 1, z)).max(level(x, z).abs_diff(level(x, z + 1))) <= 1
        })));
        assert_eq!((world.ledger().now, world.still_since().is_some()), (kept, true));
    }
}

#[test]
fn behind_a_dam_the_water_rises_and_finds_a_new_way_and_the_old_bed_dries() {
    let flow_outs = |world: &BoxedWorld| {
        let at_edge = cubes(world)
            .into_iter()
            .filter(|(at, it)| it.is_active && (at[0] == 25 || at[2] == 14));
        at_edge.map(|([_, y, _], _)| y).collect::<std::collections::BTreeSet<_>>()
    };
    let mut world = run(open(&scene("dammed-stream", "pull")), 200);
    assert_eq!((flow_outs(&world), gauge(&world, "top")), ([1].into(), 1.0));
    world.apply(&put("13, 1, 4 to 13, 2, 6", "wall")).unwrap();
    let world = run(world, 900);
    assert_eq!(flow_outs(&world), [2].into());
    assert!(cubes(&world).keys().all(|at| at[0] < 13));
}

#[test]
fn flow_passes_a_fortification_and_a_short_cube_but_not_a_full_one() {
    for method in METHODS {
        for (block, passes, most) in
            [("fortification", true, 7), ("short", true, 4), ("wall", false, 0)]
        {
            let file = json!({
                "method": method, "height": 1, "evaporation": 0, "flow_out": false, "terrain": ["0 0 0 0 0"],
                "boxes": [{"put": block, "at": [2, 0, 0]}], "sources": [{"at": [0, 0, 0], "supply": 2}],
            });
            let world = run(open(&file), 40);
            let level = |x| cubes(&world).get(&[x, 0, 0]).map_or(0, |it| it.level);
            assert_eq!(
                (level(1), level(2), level(4) == 7, gauge(&world, "unspent")),
                (7, most, passes, 2.0),
                "{method}, {block}"
            );
        }
    }
}

#[test]
fn a_wheel_in_the_only_channel_has_the_power_of_the_whole_supply() {
    let world = run(open(&scene("mill-race", "pull")), 300);
    assert_eq!(gauge(&world, "power"), 7.0);
    assert!(cubes(&world).keys().all(|at| at[2] != 2 || at[0] < 8));
}

#[test]
fn lava_that_touches_water_becomes_stone() {
    let boxes = json!([{"put": "water", "at": [0, 0, 0]}, {"put": "lava", "at": [1, 0, 0]}]);
    let world =
        run(open(&json!({"height": 1, "evaporation": 0, "terrain": ["0 0"], "boxes": boxes})), 5);
    assert_eq!(
        (gauge(&world, "stone"), world.ledger().removed, world.ledger().now),
        (1.0, 8.0, 6.0)
    );
    assert!(gauge(&run(open(&scene("lava-meets-river", "pull")), 300), "stone") > 5.0);
}

#[test]
fn only_changed_chunks_are_meshed_again() {
    let mut world = run(
        open(&json!({"terrain": {"width": 64, "depth": 64}, "sources": [{"at": [8, 1, 8]}]})),
        1,
    );
    let survey = |world: &BoxedWorld, known: &[u32]| {
        world.events().unwrap().volume().unwrap().survey(&Sight::default(), known)
    };
    let first = survey(&world, &[]);
    // The plain's top, and its four sides.
    assert_eq!(
        first.meshes.iter().map(|mesh| mesh.solid.len() / 24).sum::<usize>(),
        64 * 64 + 4 * 64
    );
    world.step();
    world.apply(&put("47, 1, 40", "wall")).unwrap();
    // Four chunks to a row, solids first. The wall stands at its chunk's rim.
    assert_eq!(
        survey(&world, &first.stamps).meshes.iter().map(|mesh| mesh.part).collect::<Vec<_>>(),
        [10, 11, 16]
    );
}

/// A binomial count, within four standard deviations. The map is no multiple of a page wide or deep.
#[test]
fn drawing_gaps_evaporates_at_the_same_odds_in_every_row_and_column() {
    let mut lost = [[0u32; 3]; 2];
    for seed in 0..200 {
        let pool = serde_json::json!({
            "terrain": {"width": 21, "depth": 18}, "evaporation": 0.05, "draws_gaps": true, "seed": seed,
            "boxes": [{"put": "water", "at": [0, 1, 0], "to": [20, 1, 17]}],
        });
        for (&[x, _, z], cube) in &cubes(&run(open(&pool), 1)) {
            lost[0][x as usize / 7] += 7 - cube.level as u32;
            lost[1][z as usize % 3] += 7 - cube.level as u32;
        }
    }
    let draws = 200.0 * 21.0 * 18.0 / 3.0;
    for count in lost.as_flattened() {
        assert!(
            (f64::from(*count) - 0.05 * draws).abs() < 4.0 * f64::sqrt(draws * 0.05 * 0.95),
            "{lost:?}"
        );
    }
}
