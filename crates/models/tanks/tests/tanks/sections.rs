use crate::fixture::*;
use proptest::prelude::*;
use serde_json::{Value, json};
use sloshbox_testing::seeded;

/// Two tanks so large that their pressures, 3 and 1, hardly change.
fn main_of(sections: u32) -> Value {
    let mut file = pair(
        (1e12, json!({"hydrogen": 2e12, "oxygen": 1e12})),
        (1e12, json!({"nitrogen": 1e12})),
        json!({"kind": "pipe", "sections": sections}),
    );
    file["tanks"].as_array_mut().unwrap().push(json!({"name": "space", "kind": "vacuum"}));
    file
}

/// Equal links in series, as equal resistors: n sections have n + 1 of them.
#[test]
fn pressure_falls_evenly_along_a_pipe_that_carries_its_inlets_mixture() {
    for sections in [1, 4, 9] {
        let net = run(open(&main_of(sections)), 4000);
        let drop = 2.0 / f64::from(sections + 1);
        assert_near(reading(&net, "link"), 60.0 * drop, 1e-6);
        for n in 1..=sections {
            let name = format!("link section {n}");
            assert_near(reading(&net, &name), 3.0 - drop * f64::from(n), 1e-6);
            assert_near(amount(&net, &name, "hydrogen") / amount(&net, &name, "oxygen"), 2.0, 1e-6);
        }
    }
}

/// Kirchhoff's law at the middle of 3 sections: (3 - p) / 2 + (1 - p) / 2 = 1.5 p, so p is 0.8.
#[test]
fn a_breach_part_way_along_draws_from_both_ends() {
    let mut file = main_of(3);
    let breach = json!({"name": "hole", "from": "link section 2", "to": "space", "size": 1.5});
    file["links"].as_array_mut().unwrap().push(breach);
    let net = run(open(&file), 4000);
    assert_near(reading(&net, "link section 2"), 0.8, 1e-6);
    assert_near(reading(&net, "link link 4"), 60.0 * (0.8 - 1.0) / 2.0, 1e-6);
}

#[test]
fn water_reaches_the_far_tank_at_the_pumps_rate() {
    let net = run(scene("pumped-water"), 1500);
    assert_near(reading(&net, "main link 6"), 0.1 * 60.0, 0.02);
}

#[test]
fn a_drawn_pipe_follows_its_tank_and_a_lone_run_joins_a_tank() {
    let mut net = open(&json!({"tanks": []}));
    for (kind, place) in [
        ("tank", json!({"at": [0, 0]})),
        ("tank", json!({"at": [52, 0]})),
        ("pipe", json!({"at": [0, 40]})),
        ("pipe", json!({"from": "tank", "to": "tank 2"})),
        ("joint", json!({"from": "tank 2", "to": "pipe"})),
    ] {
        net.apply(&build(kind, "add", &place.to_string())).unwrap();
    }
    net.apply(&build("tank 2", "at", "52 30")).unwrap();
    let parts = net.diagram().unwrap().parts();
    let middle = parts.iter().find(|part| part.name == "pipe 2 section 3").unwrap().body;
    assert_eq!([middle.x + 2, middle.y + 2], [26, 15]);
    // The first tank's 100 of air spreads over two tanks of 100 and eight sections of 5.
    assert_near(reading(&run(net, 30_000), "pipe left"), 100.0 / 240.0, 1e-6);
}

#[test]
fn a_bad_number_of_sections_is_refused() {
    for count in [json!(0), json!(2.5), json!(1001), json!("many")] {
        let mut file = main_of(1);
        file["links"][0]["sections"] = count;
        let problem = try_open(&file).err().unwrap().to_string();
        assert!(problem.contains("\"link\"") && problem.contains("sections"), "{problem}");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_pumped_and_breached_pipe_balances_and_is_written_whole(
        sections in 1..8u32,
        hole in any::<prop::sample::Index>(),
        sizes in prop::array::uniform3(0.01..20.0),
        repairs in prop::sample::subsequence(&["diffusion", "density", "liquids", "temperature"][..], 0..=4),
    ) {
        let breached = format!("main section {}", 1 + hole.index(sections as usize));
        let file = json!({
            "tanks": [
                {"name": "a", "volume": 100, "contents": {"water": 60, "co2": 90}, "temperature": 400},
                {"name": "b", "volume": 50, "contents": {"hydrogen": 20}},
                {"name": "space", "kind": "vacuum"},
            ],
            "links": [
                {"name": "main", "kind": "pipe", "from": "a", "to": "b", "sections": sections, "size": sizes[0]},
                {"kind": "pump", "from": "a", "to": "main section 1", "size": sizes[1]},
                {"from": breached, "to": "space", "size": sizes[2] / 100.0},
            ],
        });
        let net = open(&repairs.into_iter().fold(file, with));
        let again = open(&net.write().into_iter().collect());
        prop_assert_eq!(run(net, 200).hash(), run(again, 200).hash());
    }
}

#[test]
fn a_pipe_whose_sections_names_would_not_read_back_is_refused() {
    let file = |letters: usize| {
        let link = json!({"kind": "pipe", "sections": 2});
        let mut file = pair((1.0, json!({})), (1.0, json!({})), link);
        file["links"][0]["name"] = "p".repeat(letters).into();
        file
    };
    assert!(try_open(&file(50)).is_ok());
    assert!(try_open(&file(51)).err().unwrap().to_string().contains("longer than 60"));
}
