//! Falling sand's rule, on maps small enough to work out by hand.

use crate::fixture::*;
use sloshbox_kit::{Precision, Spot, World};

#[track_caller]
fn check(before: &str, after: &str) {
    for seed in 0..8 {
        assert_eq!(tokens(&run(open::<Sand>(&with(map(before), "seed", seed)), 1)), after);
    }
}

#[test]
fn sand_goes_down_else_diagonally_else_sideways() {
    check(". ~ . / . . . / . . .", ". . . / . ~ . / . . .");
    check(". ~ . / # # .", ". . . / # # ~");
    check("# ~ . / # # #", "# . ~ / # # #");
    check("# Sand . / # # #", "# Sand:1600 . / # # #");
    check(". . / Steam #", "Steam:1 . / . #");
}

#[test]
fn sand_never_passes_between_two_diagonal_walls() {
    check("~ # / # .", "~ # / # .");
}

#[test]
fn a_denser_unit_sinks_through_a_lighter_but_not_through_an_equal() {
    check("~ / Oil", "CrudeOil:870 / ~");
    check("Oil / ~", "CrudeOil:870 / ~");
    check("Sand / ~ / ~", "~ / Sand:1600 / ~");
    check("Ethanol / ~", "Ethanol:1000 / ~");
    check("~ / Ethanol", "~ / Ethanol:1000");
}

#[test]
fn sand_favours_no_side() {
    // A lone draw, and two units that want the same tile. Four sigma of 1,000 tosses is 64.
    for (rows, left_won) in [(". ~ . / . # .", "~ # ."), ("~ . Ethanol / # . #", "# ~ #")] {
        let won = |seed: &u32| {
            tokens(&run(open::<Sand>(&with(map(rows), "seed", *seed)), 1)).ends_with(left_won)
        };
        let wins = (0..1000).filter(won).count();
        assert!(wins.abs_diff(500) < 64, "{rows}: {wins}");
    }
}

#[test]
fn sand_says_which_tests_a_unit_passed() {
    let reasons =
        open::<Sand>(&map("# ~ . / # # #")).explain(Spot::new(1, 1), Precision::Game).reasons;
    let steps: Vec<_> = reasons.iter().map(|reason| reason.what.as_str()).collect();
    assert_eq!(
        steps,
        ["Cannot fall", "Cannot slide diagonally", "Can step sideways", "Moves right"]
    );
}
