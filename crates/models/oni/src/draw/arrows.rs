//! What moves in the coming tick, and the limits that cut or stop it.

use crate::explain::clamp;
use crate::sim::trace::{Act, Recorder, Rule};
use crate::sim::trace_next_tick;
use crate::state::{Side, State};
use sloshbox_kit::frame::{Frame, Rect, View, text_width};
use sloshbox_kit::{Area, Clamp, mass};

/// The smallest tiles, in pixels, that get arrows, and arrows with amounts.
const ARROWS_FROM: f32 = 22.0;
const AMOUNTS_FROM: f32 = 56.0;
/// In kg. Gas never quite stops, and arrows for less would hide the rest.
const LEAST_GAS_SHOWN: f32 = 0.001;

pub fn draw(state: &State, view: &View, visible: Area, frame: &mut Frame) {
    if view.tile < ARROWS_FROM {
        return;
    }
    let (recorder, _) = trace_next_tick(state, Recorder::of_acts(visible));
    let shows_gas = view.overlay == "flow" || view.tile >= AMOUNTS_FROM;
    for spot in visible.spots() {
        let from = state.grid.tile(spot);
        for side in Side::ALL {
            let to = Some(state.grid.next(from, side));
            let crosses = |act: &&Act| {
                (act.from, act.to) == (Some(from), to)
                    && !matches!(act.rule, Rule::MakesWay | Rule::Drift)
                    && (act.element.is_liquid() || shows_gas && act.kg >= LEAST_GAS_SHOWN)
            };
            let mut kg = 0.0;
            let mut mark = None;
            for act in recorder.acts_on(spot).iter().filter(crosses) {
                kg += act.moved();
                mark = mark.or(clamp(state, act));
            }
            // In a pool at rest every side is under its minimum, so only the selection gets marks.
            let is_of_interest =
                state.grid.area.height == 1 || view.selection == Some(Area::of(spot));
            if kg > 0.0 || mark.is_some() && is_of_interest {
                let [dx, dy] = [[0.0, 1.0], [-1.0, 0.0], [1.0, 0.0], [0.0, -1.0]][side as usize];
                let down = if dy == 0.0 {
                    if state.grid.area.height == 1 { 0.66 } else { 0.78 }
                } else {
                    0.5 + dy / 2.0
                };
                let at = view.place_tile(spot).point(0.5 + dx / 2.0, down);
                if view.tile >= AMOUNTS_FROM || is_of_interest {
                    badge(view, at, (kg > 0.0).then_some(([dx, dy], kg)), mark, frame);
                } else {
                    let size = view.tile * 0.3;
                    frame.arrow(at, [dx, dy], size + 3.0, view.theme().empty);
                    frame.arrow(at, [dx, dy], size, view.theme().ink);
                }
            }
        }
    }
}

/// A pill on a tile's edge, with an arrow and its amount, a mark, or both.
fn badge(
    view: &View,
    [x, y]: [f32; 2],
    moved: Option<([f32; 2], f32)>,
    mark: Option<Clamp>,
    frame: &mut Frame,
) {
    let theme = view.theme();
    let size = (view.tile * 0.115).clamp(9.0, 15.0);
    let amount = moved
        .filter(|_| view.tile >= AMOUNTS_FROM)
        .map(|(_, kg)| mass::show_bare(kg, view.precision));
    let amount = amount.filter(|text| text_width(text, size) + 3.0 * size < view.tile);
    let amount_width = amount.as_ref().map_or(0.0, |text| text_width(text, size) + size * 0.3);
    let slot = |is_used: bool| if is_used { size * 1.1 } else { 0.0 };
    let width = slot(moved.is_some()) + amount_width + slot(mark.is_some());
    let pill = Rect::centred([x, y], width + size * 0.6, size * 1.7);
    frame.rounded(pill.grown(1.0), size, theme.grid.towards(theme.faint_ink, 0.4));
    frame.rounded(pill, size, theme.empty);

    let mut left = x - width / 2.0;
    let mut next = |width: f32| {
        left += width;
        [left - width / 2.0, y]
    };
    if let Some((direction, _)) = moved {
        frame.arrow(next(slot(true)), direction, size, theme.ink);
    }
    if let Some(amount) = amount {
        frame.text(amount, next(amount_width), size, theme.ink);
    }
    if let Some(mark) = mark {
        frame.clamp(mark, next(slot(true)), size * 0.8, theme.warning);
    }
}
