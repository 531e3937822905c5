//! Whose quantity a question measures, where it does not say.

use super::when::When;
use crate::Scenario;
use crate::probe::{Probe, buildings_of};
use sloshbox_kit::tiles::{Filling, MASS, TEMPERATURE};
use sloshbox_kit::{QuantityKind, Result, Subject, refuse};

/// The quantity of the subject that is named or, without one, of the nearest that has it.
pub fn probe(
    scenario: &Scenario,
    id: &str,
    name: Option<&str>,
    varied: Subject,
    when: Option<When>,
) -> Result<Probe> {
    let quantities = scenario.start().quantities();
    let having_it = |subjects: Vec<Subject>| -> Vec<Probe> {
        subjects.into_iter().filter_map(|it| Probe::new(quantities, it, Some(id)).ok()).collect()
    };
    if let Some(of_scene) = having_it(vec![Subject::Scene]).pop() {
        return Ok(of_scene);
    }
    if let Some(name) = name {
        return Probe::new(quantities, quantities.find(name)?, Some(id));
    }
    if let Some(buildings) = scenario.buildings()
        && let Some(whole) = having_it(vec![Subject::Tiles(scenario.start().area())]).pop()
        && whole.quantity.kind == QuantityKind::Wavering
    {
        // Buildings may come only with an edit.
        let edited = scenario.after_last_edit();
        let main = buildings_of(&*edited).unwrap_or(buildings).main_machine().map(Subject::Tiles);
        let picked = scenario.selected.filter(|it| !it.overlaps(varied));
        let mut near =
            having_it([picked, main, Some(varied)].into_iter().flatten().collect()).into_iter();
        return Ok(near.find(|probe| probe.read(&*edited).is_some()).unwrap_or(whole));
    }
    if id == TEMPERATURE && scenario.has_heat() {
        // What is varied would only read what it was set to.
        let mut others = having_it(quantities.notable(40));
        let degrees = |probe: &Probe| probe.read(scenario.start()).map_or(f32::MAX, |it| it as f32);
        others.sort_by(|a, b| degrees(a).total_cmp(&degrees(b)));
        let is_fluid = |probe: &Probe| {
            let filling =
                probe.subject.spot().zip(quantities.tiles()).map(|(spot, map)| map.filling(spot));
            filling != Some(Filling::Solid)
        };
        others.sort_by_key(|probe| !is_fluid(probe));
        let mut all = having_it(scenario.selected.into_iter().collect()).into_iter().chain(others);
        if let Some(other) = all.find(|it| !it.subject.overlaps(varied)) {
            return Ok(other);
        }
    }
    let mut nearby = vec![varied];
    nearby.extend(scenario.selected);
    if varied == Subject::Scene {
        nearby.extend(heaviest_tile(scenario));
        nearby.extend(quantities.notable(2));
    }
    // A tank leads to its links, and those to the tanks beyond.
    for _ in 0..2 {
        let related: Vec<_> =
            nearby.iter().take(8).flat_map(|&it| quantities.related(it)).collect();
        nearby.extend(related);
    }
    let mut probes = having_it(nearby);
    if when == Some(When::Half) {
        // Only what is high can fall, so an empty tank gives way to its full neighbour.
        let edited = scenario.after_last_edit();
        let height = |probe: &Probe| {
            [scenario.start(), &*edited]
                .map(|it| probe.read(it).unwrap_or(0.0))
                .into_iter()
                .fold(0.0, f64::max)
        };
        if probes.first().is_some_and(|first| first.subject != varied || height(first) == 0.0) {
            probes.sort_by(|a, b| height(b).total_cmp(&height(a)));
        }
    }
    let Some(probe) = probes.into_iter().next() else {
        refuse!("say whose {id} to measure, by its name after @")
    };
    Ok(probe)
}

fn heaviest_tile(scenario: &Scenario) -> Option<Subject> {
    let tiles = scenario.start().quantities().tiles()?;
    let kg = |spot| tiles.read_tile(spot, &MASS.id);
    let heavier = |best, spot| if kg(spot) > kg(best) { spot } else { best };
    Some(Subject::tile(tiles.map().spots().fold(Default::default(), heavier)))
}
