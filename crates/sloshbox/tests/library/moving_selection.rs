//! A move loses nothing.

use crate::fixture::*;
use proptest::prelude::*;
use serde_json::json;
use sloshbox::Scenario;
use sloshbox::session::{Command, Session, When};

/// The middle two tiles are selected. Nothing flows, since walls part them.
fn session(model: &str, tick: u32) -> Session {
    let file = json!({"model": model, "map": [". # # Granite # ~ # ."], "tick": tick, "selection": {"x": 2, "width": 2}});
    let mut session = Session::new(Scenario::read(file.to_string()).unwrap());
    session.work(&mut || true);
    session
}

fn shown(session: &mut Session) -> String {
    session.work(&mut || true);
    session.copy(session.timeline().world().area(), When::Now)
}

#[test]
fn it_stops_at_the_edge_and_spares_what_it_passes_over() {
    let mut session = session("oni", 0);
    (0..9).for_each(|_| session.move_selection(1, 0, When::Now).unwrap());
    assert_eq!(shown(&mut session), ". # . . # Water:1000 # Granite");
    let news = session.status().news.join(" ");
    assert!(news.contains("covers 1 tile") && news.contains("at the edge"), "{news}");
    session.command(Command::Undo).unwrap();
    assert_eq!(shown(&mut session), ". # # Granite # Water:1000 # .");
    assert!(!session.details().can_undo);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_way_back_to_where_it_was_restores_the_scene(
        model in prop::sample::select(&["oni", "sand", "pressure"][..]),
        tick in 0..3_u32,
        at_start: bool,
        moves in prop::collection::vec((-12..12, -1..2), 1..8),
    ) {
        let mut session = session(model, tick);
        let (before, when) = (session.scenario().to_token(), if at_start { When::Start } else { When::Now });
        for (dx, dy) in moves {
            session.move_selection(dx, dy, when).unwrap();
            prop_assert!(shown(&mut session).contains("# Granite"));
        }
        let x = session.scenario().selection().unwrap().x;
        session.move_selection(2 - x, 0, when).unwrap();
        prop_assert_eq!(session.scenario().to_token(), before);
    }
}
