use crate::fixture::*;
use proptest::prelude::*;
use sloshbox::session::{Command, Session, When};
use sloshbox::{Scenario, Timeline};
use sloshbox_kit::{Edit, Spot};

fn masses(session: &mut Session) -> Vec<f32> {
    session.work(&mut || true);
    let world = session.timeline().world();
    world.area().spots().map(|spot| world.mass(spot)).collect()
}

fn at_tick_1() -> Session {
    let mut session = Session::new(Scenario::read("scene:4-9-3").unwrap());
    session.step(1);
    assert_eq!(masses(&mut session), [0.0, 4.0, 9.0, 3.0, 0.0]);
    session
}

#[test]
fn changing_the_start_keeps_the_tick_and_recomputes() {
    let mut session = at_tick_1();
    session.type_into(Spot::new(2, 0), "32", When::Start).unwrap();
    assert_eq!(masses(&mut session), [0.0, 8.0, 18.0, 6.0, 0.0]);
    assert_eq!(session.status().ledger.start, 32.0);
}

#[test]
fn changing_now_is_recorded_and_can_be_removed() {
    let mut session = at_tick_1();
    session.type_into(Spot::new(2, 0), "32", When::Now).unwrap();
    assert_eq!(masses(&mut session), [0.0, 4.0, 32.0, 3.0, 0.0]);
    assert_eq!(session.status().ledger.added, 23.0);
    session.command(Command::RemoveEdits(1)).unwrap();
    assert_eq!(masses(&mut session), [0.0, 4.0, 9.0, 3.0, 0.0]);
}

#[test]
fn recorded_edits_move_with_tiles_added_on_the_left() {
    let mut session = at_tick_1();
    session.paint(&Edit::tile(Spot::new(0, 0), "7"), When::Now, false).unwrap();
    session
        .paint(&Edit::Resize { left: 1, right: 0, bottom: 0, top: 0 }, When::Now, false)
        .unwrap();
    assert_eq!(masses(&mut session), [0.0, 7.0, 4.0, 9.0, 3.0, 0.0]);
}

#[test]
fn running_until_still_stops_at_the_first_still_tick() {
    // 40 kg of naphtha moves once: after that no lead reaches 40 kg.
    let mut session = Session::new(Scenario::read("scene:naphtha-left-only").unwrap());
    session.command(Command::RunUntilStill).unwrap();
    session.work(&mut || true);
    assert_eq!((session.status().tick, session.status().still), (1, true));
}

#[test]
fn a_drip_between_packets_is_not_still() {
    let mut session = Session::new(Scenario::read("scene:naphtha-drip-ledge").unwrap());
    session.command(Command::RunUntilStill).unwrap();
    session.work(&mut || true);
    assert!(!session.status().still);
}

#[test]
fn rewinding_past_thinned_snapshots_gives_the_same_bits() {
    let scenario = Scenario::read("scene:naphtha-drip-floor").unwrap();
    let mut timeline = Timeline::new(scenario.clone());
    for tick in [70_000, 69_999, 69_800, 17, 33_333, 33_300, 69_990] {
        timeline.seek(tick).unwrap();
        assert_eq!(timeline.world().hash(), hash_at(&scenario, tick));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_path_through_time_and_undo_gives_the_bits_of_a_plain_replay(
        file in scenario_file(),
        moves in prop::collection::vec((0..120_u32, edit(), 0..6), 1..12),
    ) {
        let mut session = Session::new(Scenario::read(&file).unwrap());
        for (tick, edit, kind) in moves {
            match kind {
                0 => session.paint(&edit, When::Start, false),
                1 => session.paint(&edit, When::Now, false),
                2 => session.command(Command::Undo),
                3 => session.command(Command::Redo),
                _ => session.command(Command::Seek(tick)),
            }
            .unwrap_or_else(|refusal| assert!(refusal.to_string().contains("is a wall")));
            session.work(&mut || true);
            let world = session.timeline().world();
            prop_assert_eq!(world.hash(), hash_at(session.scenario(), session.scenario().tick()));
            prop_assert!(world.ledger().balanced);
        }
        (0..12).for_each(|_| session.command(Command::Undo).unwrap());
        prop_assert_eq!(hash_at(session.scenario(), 100), hash_at(&Scenario::read(&file).unwrap(), 100));
    }
}

#[test]
fn a_stopped_run_leaves_the_timeline_as_long_as_what_was_reached() {
    use sloshbox::session::{Command, Session};

    let mut session = Session::new(sloshbox::Scenario::read("scene:escher-waterfall").unwrap());
    for tick in [50, 10] {
        session.command(Command::Seek(tick)).unwrap();
        session.work(&mut || true);
    }
    session.command(Command::Seek(300_000)).unwrap();
    assert_eq!(session.status().horizon, 300_000);
    session.command(Command::Stop).unwrap();
    assert_eq!(session.status().horizon, 50);
}
