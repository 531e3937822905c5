//! Which of a tile's reasons matter most.

use crate::sim::trace::{Act, Refusal, Rule};
use sloshbox_kit::Reason;

/// The tier of a reason, and its size within that. What has none did not happen, and is no answer.
pub type Rank = Option<(Tier, f32)>;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Tier {
    Heat,
    /// Something would have moved, but for a limit or for gas that is trapped.
    Stopped,
    Mass,
}

pub fn of_act(act: &Act, reason: &Reason) -> Rank {
    match (act.rule, act.refusal) {
        (Rule::Heat { heat, .. }, _) => Some((Tier::Heat, heat.abs())),
        (Rule::Strain { .. }, None | Some(Refusal::Spared)) => Some((Tier::Stopped, f32::MAX)),
        (Rule::Strain { .. }, _) => None,
        (_, None) => Some((Tier::Mass, act.kg)),
        (
            _,
            Some(
                Refusal::Trapped(_)
                | Refusal::Overpressure
                | Refusal::NoOutlet
                | Refusal::Unseen
                | Refusal::Waits(_),
            ),
        ) => Some((Tier::Stopped, act.kg)),
        _ => reason.clamp.map(|_| (Tier::Stopped, act.kg)),
    }
}

/// The places of those that have a rank, the highest first.
pub fn leading(ranks: &[Rank]) -> Vec<usize> {
    let mut places = Vec::new();
    // A tile has few reasons, and a library sort would take room in the first load.
    for (place, rank) in ranks.iter().enumerate().filter(|(_, rank)| rank.is_some()) {
        places.insert(places.partition_point(|&other: &usize| ranks[other] >= *rank), place);
    }
    places
}
