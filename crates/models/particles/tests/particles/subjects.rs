use crate::fixture::*;
use sloshbox_kit::{Area, Precision, Subject};

#[test]
fn a_disc_has_a_name_an_address_and_readings() {
    let world = open(&scene("billiards"));
    let quantities = world.quantities();
    let second = Subject::Particle(1);
    assert_eq!([quantities.name(second), quantities.id(second)], ["Disc 2", "2"]);
    assert_eq!(["2", " Disc 2"].map(|text| quantities.find(text).unwrap()), [second; 2]);
    assert!(["0", "-1", "wing"].iter().all(|text| quantities.find(text).is_err()));
    // The scene lists it at [9.1, 7.5], with a velocity of [-2, 0].
    let readings =
        quantities.measurable(second).into_iter().map(|it| quantities.read(second, &it.id));
    assert_eq!(readings.collect::<Vec<_>>(), [Some(2.0), Some(9.1), Some(7.5)]);

    let far = Subject::Particle(30_007);
    assert_eq!(quantities.subject_at(Area::new(7, 1, 5, 5)), Some(far));
    assert_eq!(quantities.address_of(far), Some(Area::new(7, 1, 1, 1)));
    assert_eq!(quantities.subject_at(Area::new(-1, 0, 1, 1)), None);
}

#[test]
fn a_subject_that_the_scene_lacks_has_no_readings() {
    let world = open(&scene("billiards"));
    let quantities = world.quantities();
    assert_eq!(
        world.explanation(Subject::Particle(4), Precision::Game).before,
        "It has not appeared yet."
    );
    assert_eq!(quantities.read(Subject::Particle(4), "speed"), None);
    for subject in [Subject::Particle(u32::MAX), Subject::Cube([0; 3])] {
        assert_eq!(
            (quantities.read(subject, "speed"), quantities.address_of(subject)),
            (None, None)
        );
        assert_eq!(quantities.name(subject), "");
    }
}
