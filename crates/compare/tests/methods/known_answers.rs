//! Each cell of the table in `docs/methods.md`, measured on the gallery's own scenes.

use crate::fixture::*;
use sloshbox_grid::{GridWorld, Method};
use sloshbox_kit::{Area, Spot, World};

mod u_tube {
    use super::*;

    #[test]
    fn sand_stays_uneven() {
        let tube = run(scene::<Sand>("uneven-arms"), 3600);
        assert_eq!([surface(&tube, 1), surface(&tube, 8)], [17.0, 3.0]);
    }

    #[test]
    fn pressure_levels_within_a_tile() {
        let tube = run(scene::<Pressure>("uneven-arms"), 3600);
        assert!((surface(&tube, 1) - surface(&tube, 8)).abs() < 1.0);
    }

    #[test]
    fn flip_oscillates_and_then_levels_within_a_tile() {
        let mut tube = scene::<Flip>("uneven-arms");
        let mut leads = Vec::new();
        while tube.tick() < 3600 {
            tube.step();
            leads.push((tiles_in(&tube, 0, 0, 3, 20) - tiles_in(&tube, 7, 0, 3, 20)) / 3.0);
        }
        let mut swings: Vec<bool> =
            leads.iter().filter(|lead| lead.abs() > 1.5).map(|&lead| lead > 0.0).collect();
        swings.dedup();
        assert!(swings.len() >= 4, "{swings:?}");
        assert!(leads[3000..].iter().all(|lead| lead.abs() < 1.0));
    }
}

mod level_pipe {
    use super::*;

    /// Over ten seconds, once it has had twenty to get going.
    fn outflow<M: Method>() -> f64 {
        let pipe = run(scene::<M>("level-pipe"), 1200);
        let before = booked(&pipe, "Drained");
        before - booked(&run(pipe, 1800), "Drained")
    }

    /// Two tiles wide, at 1.5 m/s in tiles of 0.1 m, for ten seconds.
    const PUSHED: f64 = 2.0 * 15.0 * 10.0;

    #[test]
    fn sand_does_not_flow() {
        let pipe = run(scene::<Sand>("level-pipe"), 1800);
        assert_eq!([booked(&pipe, "From inlets"), booked(&pipe, "Drained")], [0.0; 2]);
    }

    #[test]
    fn pressure_flows() {
        assert_near(outflow::<Pressure>(), PUSHED, 0.15);
    }

    #[test]
    fn flip_flows() {
        assert_near(outflow::<Flip>(), PUSHED, 0.02);
    }
}

mod two_holes {
    use super::*;

    /// What the tanks with the shallow and the deep hole have lost.
    fn losses<M: Method>(ticks: u32) -> [f64; 2] {
        let tanks = run(scene::<M>("two-holes"), ticks);
        [14, 40].map(|x| 24.0 * 32.0 - tiles_in(&tanks, x, 0, 24, 40))
    }

    #[test]
    fn sand_leaks_at_the_same_rate() {
        let [shallow, deep] = losses::<Sand>(25);
        assert!(shallow >= 20.0);
        assert_near(deep, shallow, 0.1);
    }

    #[test]
    fn pressure_leaks_faster_when_deeper() {
        let [shallow, deep] = losses::<Pressure>(100);
        assert!(deep > shallow && shallow > 1.0, "{deep} against {shallow}");
        // The lead is slight at first, since pressure takes time to build up from the floor.
        let [shallow, deep] = losses::<Pressure>(1000);
        assert!(deep > 1.5 * shallow, "{deep} against {shallow}");
    }

    #[test]
    fn flip_leaks_at_torricellis_speed() {
        let tanks = run(scene::<Flip>("two-holes"), 40);
        for (tank, outside, hole) in [(14, 8.0..11.0, 26.0), (40, 67.0..70.0, 8.0)] {
            let is_in_jet = |[x, y]: [f32; 2]| outside.contains(&x) && (y - hole).abs() < 4.0;
            let speeds: Vec<_> = tanks
                .state()
                .particles()
                .filter(|&(at, _)| is_in_jet(at))
                .map(|(_, [across, _])| f64::from(across.abs()))
                .collect();
            let metres = 0.1 * (tiles_in(&tanks, tank, 0, 24, 40) / 24.0 + 6.0 - f64::from(hole));
            assert_near(
                0.1 * speeds.iter().sum::<f64>() / speeds.len() as f64,
                (2.0 * G * metres).sqrt(),
                0.15,
            );
        }
    }
}

mod leak {
    use super::*;

    /// The hole's outer end and its middle.
    const HOLE: [f64; 2] = [8.0, 18.5];

    /// How far from the hole the water is, on average, in the rows just over the floor.
    fn reach<M: Method>() -> f64 {
        let room = run(scene::<M>("leaking-main"), 300);
        let columns: Vec<_> = (0..60).map(|x| tiles_in(&room, x, 1, 1, 3)).collect();
        let moment: f64 =
            columns.iter().zip(0..).map(|(tiles, x)| tiles * (f64::from(x) + 0.5 - HOLE[0])).sum();
        assert!(booked(&room, "Drained") < -10.0);
        moment / columns.iter().sum::<f64>()
    }

    #[test]
    fn sand_dribbles() {
        assert!(reach::<Sand>() < 2.0);
    }

    #[test]
    fn pressure_dribbles() {
        assert!(reach::<Pressure>() < 2.0);
    }

    #[test]
    fn flip_spurts_across_the_room_in_a_parabola() {
        assert!(reach::<Flip>() > 20.0);
        let room = run(scene::<Flip>("leaking-main"), 300);
        // The mean height and velocity of the jet so many tiles from the hole.
        let jet = |distance: f64| {
            let near: Vec<_> = room
                .state()
                .particles()
                .filter(|&([x, _], _)| (f64::from(x) - HOLE[0] - distance).abs() < 1.5)
                .collect();
            let mean = |n: usize| {
                let of_particle = |&([_, y], [across, upward]): &([f32; 2], [f32; 2])| {
                    f64::from([y, across, upward][n])
                };
                near.iter().map(of_particle).sum::<f64>() / near.len() as f64
            };
            [0, 1, 2].map(mean)
        };
        let [height, across, upward] = jet(4.0);
        for distance in [8.0, 14.0, 20.0] {
            let seconds = distance / across;
            let expected = height + upward * seconds - 0.5 * (G / 0.1) * seconds * seconds;
            assert!(
                (jet(4.0 + distance)[0] - expected).abs() < 1.0,
                "{:?} against {expected}",
                jet(4.0 + distance)
            );
        }
        // Bernoulli, from 15 kPa at 0.75 m above the hole.
        assert_near(0.1 * across, (2.0 * (15.0 + G * 0.75)).sqrt(), 0.15);
    }
}

mod flood_front {
    use super::*;

    /// The tiles that the front gains in each tick.
    fn gains<M: Method>(ticks: u32) -> Vec<i32> {
        let front = |world: &GridWorld<M>| {
            world
                .area()
                .spots()
                .filter(|&spot| world.mass(spot) > 0.0)
                .map(|spot| spot.x)
                .max()
                .unwrap()
        };
        let mut flood = scene::<M>("flood-front");
        let gain = |_| {
            let before = front(&flood);
            flood.step();
            front(&flood) - before
        };
        (0..ticks).map(gain).collect()
    }

    #[test]
    fn sand_gains_one_tile_a_tick() {
        let gains = gains::<Sand>(100);
        // Once the front has thinned to single units, those wander.
        assert_eq!(gains[..3], [1; 3], "{gains:?}");
        assert!(gains.iter().all(|&gain| gain <= 1));
    }

    #[test]
    fn pressure_gains_at_most_one_tile_a_tick() {
        assert_eq!(gains::<Pressure>(100).into_iter().max(), Some(1));
    }

    #[test]
    fn flip_has_no_such_limit() {
        assert!(gains::<Flip>(35)[25..].iter().sum::<i32>() > 15);
    }
}

mod injection {
    use super::*;

    fn water(world: &dyn World, area: Area) -> f64 {
        kg_in(world, "Water", area)
    }

    #[test]
    fn sand_displaces_by_density() {
        let pool = run(scene::<Sand>("injection"), 150);
        let [sunk, all] = [5, 32].map(|height| water(&pool, Area::new(0, 0, 40, height)));
        assert!(all > 50_000.0 && sunk > 0.8 * all, "{sunk} of {all}");
    }

    #[test]
    fn pressure_only_diffuses() {
        let pool = run(scene::<Pressure>("injection"), 70);
        let by_row: Vec<_> = (0..18).map(|y| water(&pool, Area::new(0, y, 40, 1))).collect();
        assert!(
            by_row.is_sorted()
                && by_row[..8].iter().sum::<f64>() < 0.001 * water(&pool, pool.area()),
            "{by_row:?}"
        );
        assert!(pool.token(Spot::new(19, 15)).contains('+'), "a tile under the inlet holds both");
    }

    #[test]
    fn flip_makes_a_jet_that_penetrates_and_curls() {
        let pool = run(scene::<Flip>("injection"), 70);
        assert!(water(&pool, Area::new(0, 0, 40, 8)) > 0.25 * water(&pool, pool.area()));
        // Water that went in downward now moves up, on both sides of the jet.
        for side in [0.0..19.0, 21.0..40.0] {
            let is_water =
                |[x, y]: [f32; 2]| water(&pool, Area::new(x as i32, y as i32, 1, 1)) >= 500.0;
            assert!(pool.state().particles().any(|(at, velocity)| side.contains(&at[0])
                && at[1] < 12.0
                && velocity[1] > 1.0
                && is_water(at)));
        }
    }
}

mod still_pool {
    use super::*;

    #[test]
    fn sand_is_still() {
        let pool = scene::<Sand>("still-pool");
        assert_eq!(tokens(&run(pool.clone(), 3600)), tokens(&pool));
        assert_eq!(run(pool, 1).still_since(), Some(0));
    }

    #[test]
    fn pressure_sags_once_and_is_still() {
        let mut pool = scene::<Pressure>("still-pool");
        while pool.tick() < 3600 {
            pool.step();
            assert_eq!(tiles_in(&pool, 0, 10, 30, 6), 0.0);
        }
        assert!(pool.still_since().is_some());
    }

    /// The highest particle over a minute from `from`, and the mean height of all at its end.
    fn heights(mut pool: GridWorld<Flip>, from: u32) -> [f64; 2] {
        let mut highest = 0.0_f32;
        pool = run(pool, from);
        while pool.tick() < from + 3600 {
            pool.step();
            highest = pool.state().particles().fold(highest, |highest, ([_, y], _)| highest.max(y));
        }
        [
            highest.into(),
            pool.state().particles().map(|([_, y], _)| f64::from(y)).sum::<f64>() / 1200.0,
        ]
    }

    /// The volume is read from where the particles are, since their number cannot change.
    #[test]
    fn flip_does_not_pop_or_lose_volume() {
        let [highest, mean] = heights(scene("still-pool"), 0);
        assert!(highest < 10.0, "{highest}");
        assert_near(2.0 * mean, 10.0, 0.02);
    }

    #[test]
    fn flip_calms_down_to_the_same_volume_after_a_splash() {
        let rows = vec![format!("{}{}", ". ".repeat(15), "~ ".repeat(15)); 20];
        let [highest, mean] =
            heights(open(&serde_json::json!({"tile": 0.1, "pic": 0.5, "map": rows})), 3000);
        assert!(highest < 10.75, "{highest}");
        assert_near(2.0 * mean, 10.0, 0.02);
    }
}

mod pool_at_rest {
    use super::*;

    #[test]
    fn pressure_holds_a_tenth_more_for_each_tile_of_depth() {
        let pool = run(scene::<Pressure>("deep-pool"), 20_000);
        for y in 0..10 {
            assert_near(
                f64::from(pool.mass(Spot::new(5, y)) - pool.mass(Spot::new(5, y + 1))),
                100.0,
                0.001,
            );
        }
    }

    #[test]
    fn flip_has_the_pressure_of_its_depth() {
        for (liquid, density) in [("Water", 1000.0), ("CrudeOil", 870.0)] {
            let pool = run(open::<Flip>(&with(scene_file("deep-pool"), "liquid", liquid)), 600);
            let spots: Vec<_> = (0..18).map(|y| Spot::new(5, y)).collect();
            for (kilopascals, spot) in row(&pool, "Pressure", &spots).into_iter().zip(spots) {
                assert_near(
                    1000.0 * kilopascals,
                    density * G * 0.1 * (19.5 - f64::from(spot.y)),
                    0.02,
                );
            }
        }
    }
}
