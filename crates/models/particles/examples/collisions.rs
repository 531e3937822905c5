//! The native collisions a second of the gas that `bench/particles.js` runs in wasm.
//! Give it a number of discs, an area fraction and a speed.

use serde_json::json;
use sloshbox_kit::{Fields, Result, Subject};
use std::time::Instant;

fn main() -> Result<()> {
    let given =
        |n, usual| std::env::args().nth(n).and_then(|text| text.parse().ok()).unwrap_or(usual);
    let count: f64 = given(1, 2000.0);
    let fraction = given(2, 0.5);
    let speed = given(3, 60.0);
    let side = (count * std::f64::consts::FRAC_PI_4 / fraction).sqrt();
    let file = json!({"box": [side, side], "walls": "periodic", "fills": [{"count": count, "speed": speed}]});
    let mut world = (sloshbox_particles::MODEL.read)(&mut Fields::of(file)?)?;
    for _ in 0..10 {
        world.step();
    }
    let began = Instant::now();
    let mut collisions = 0.0;
    while collisions < 3e6 {
        world.step();
        collisions += world.quantities().read(Subject::Scene, "collisions").unwrap_or(f64::NAN);
    }
    println!("{:.0}", collisions / began.elapsed().as_secs_f64());
    Ok(())
}
