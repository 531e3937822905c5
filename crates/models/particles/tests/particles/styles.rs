//! What the article's author saw of the three styles that he gave up.

use crate::fixture::*;
use serde_json::json;

fn in_style(style: &str) -> BoxedWorld {
    let mut file = scene("four-styles");
    file["style"] = style.into();
    run(open(&file), 200)
}

#[test]
fn only_the_exact_style_has_no_artefacts() {
    let [exact, push, jump, list] = ["exact", "push", "jump", "list"].map(in_style);
    assert_eq!((gauge(&exact, "leaks"), gauge(&exact, "overlaps")), (0.0, 0.0));
    assert!(gauge(&push, "leaks") > 5.0 && gauge(&push, "overlaps") > 5.0);
    assert!(gauge(&jump, "gained") > 1.0 && gauge(&jump, "stuck") > 0.0);
    // Stale collisions pull pairs back together, so discs clump and meet again sooner.
    assert!(
        gauge(&list, "stale") > 1000.0
            && gauge(&list, "free-path") < 0.6 * gauge(&exact, "free-path")
    );
}

#[test]
fn a_fast_disc_passes_a_wall_only_if_overlaps_are_pushed_apart() {
    for (style, passes) in [("exact", false), ("push", true)] {
        let file = json!({
            "style": style, "box": [40, 10], "particles": [{"at": [17, 5], "velocity": [400, 0]}],
            "obstacles": [{"shape": "line", "points": [[20, 0], [20, 10]]}],
        });
        assert_eq!(discs(&run(open(&file), 1))[0][0][0] > 20.0, passes);
    }
}

#[test]
fn side_by_side_each_style_runs_as_it_does_alone() {
    let all = run(open(&scene("four-styles")), 200);
    let side_by_side: Vec<_> = all.panes().iter().map(|pane| discs(&pane.world)).collect();
    assert_eq!(
        side_by_side,
        ["exact", "push", "jump", "list"].map(|style| discs(&in_style(style)))
    );
}
