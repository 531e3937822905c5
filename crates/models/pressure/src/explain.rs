//! The coming tick in numbers and words.

use crate::amounts::{Pressure, sum_of_faces};
use crate::constants::{Constants, FULL};
use crate::fixtures::Pouring;
use crate::flow::{Face, Giving};
use crate::tick::Phase;
use sloshbox_grid::{Context, Fixture, GridLedger, Path, Side, State};
use sloshbox_kit::{Cell, Clamp, Evidence, Precision, Reason, Row, Spot, number};

/// The sides in the table's order, with the labels of their rows.
const SIDES: [(Side, [&str; 3]); 4] = [
    (Side::Down, ["WantedDown", "ExcessDown", "GiftDown"]),
    (Side::Left, ["WantedLeft", "ExcessLeft", "GiftLeft"]),
    (Side::Right, ["WantedRight", "ExcessRight", "GiftRight"]),
    (Side::Up, ["WantedUp", "ExcessUp", "GiftUp"]),
];
const OUTLINE: &str = "outline by the article \"Water 1\"; the formula is assumed";
const AMOUNT: &str = "Amount";

/// The flow's arithmetic, with its values filled in.
struct Working<'a> {
    grid: &'a Pressure,
    held: Vec<f32>,
    constants: Constants,
    precision: Precision,
}

impl<'a> Working<'a> {
    fn new(grid: &'a Pressure, context: Context, precision: Precision) -> Self {
        let held = grid.sum(&grid.planes_of(State::Liquid));
        Self { grid, held, constants: Constants::of(context.settings), precision }
    }

    fn show(&self, litres: f32) -> String {
        number::show(litres, self.precision)
    }

    fn held(&self, spot: Spot) -> f32 {
        self.held[self.grid.index(spot)]
    }

    fn giving(&self, spot: Spot) -> Giving {
        self.grid.giving(self.grid.index(spot), &self.held, self.constants)
    }

    /// What the neighbour on this side gives to `spot`.
    fn received(&self, spot: Spot, side: Side) -> f32 {
        let is_open = self.giving(spot).faces[side as usize].is_some();
        if is_open { self.giving(side.of(spot)).gifts()[side.opposite() as usize] } else { 0.0 }
    }

    fn wanted(&self, spot: Spot, side: Side, face: Face) -> String {
        let total = self.held(spot) + face.neighbour;
        let c = self.constants.compression;
        let [own, other, sum, wanted] =
            [self.held(spot), face.neighbour, total, face.wanted].map(|it| self.show(it));
        let lower = match total {
            _ if total <= FULL => format!("all {sum}"),
            _ if total <= 2.0 * FULL + self.constants.extra => {
                format!("(1000 + {c} × {sum}) / (1 + {c})")
            }
            _ => format!("({sum} + {}) / 2", self.show(self.constants.extra)),
        };
        match side {
            Side::Left | Side::Right => {
                format!("Side by side, each wants ({own} + {other}) / 2 = {wanted}")
            }
            Side::Up => format!("Of {own} + {other}, the lower tile wants {lower}, so {wanted}"),
            Side::Down => {
                format!("Of {own} + {other}, the lower tile wants {lower}, which leaves {wanted}")
            }
        }
    }

    fn gift(&self, face: Face, scale: f32) -> String {
        let shared = format!("{} × {}", self.constants.share, self.show(face.excess.max(0.0)));
        let offered = if face.thrown > 0.0 {
            format!("({shared} + {} thrown by the velocity)", self.show(face.thrown))
        } else {
            shared
        };
        let cut = if scale < 1.0 { format!(" × {}", self.show(scale)) } else { String::new() };
        format!("{offered}{cut} = {}", self.show(face.gift))
    }
}

pub fn rows(grid: &Pressure, context: Context, spots: &[Spot], precision: Precision) -> Vec<Row> {
    let working = Working::new(grid, context, precision);
    let row = |label, about, cell: &dyn Fn(Spot) -> Cell| {
        Row::new(label, about, spots.iter().map(|&spot| cell(spot)).collect())
    };
    let figure = |litres| Cell::figure(litres, precision).in_unit("l");
    let mut rows = vec![row(AMOUNT, "The liquid in the tile, in litres", &|spot| {
        figure(working.held(spot))
            .because(format!("{} of a full tile", working.show(working.held(spot) / FULL)), &[])
    })];
    for (side, [wanted, excess, gift]) in SIDES {
        let of_face = |label, about, cell: &dyn Fn(Spot, Face, f32) -> Cell| {
            row(label, about, &|spot| {
                let Giving { faces, scale } = working.giving(spot);
                faces[side as usize]
                    .map_or(Cell::default().because("That face is closed".into(), &[]), |face| {
                        cell(spot, face, scale)
                    })
            })
        };
        rows.extend([
            of_face(
                wanted,
                "The part of the two tiles' total that this one wants",
                &|spot, face, _| {
                    figure(face.wanted).because(
                        working.wanted(spot, side, face),
                        &[(AMOUNT, spot), (AMOUNT, side.of(spot))],
                    )
                },
            ),
            of_face(excess, "What it holds beyond that", &|spot, face, _| {
                let [own, want, left] =
                    [working.held(spot), face.wanted, face.excess].map(|it| working.show(it));
                figure(face.excess)
                    .because(format!("{own} − {want} = {left}"), &[(AMOUNT, spot), (wanted, spot)])
            }),
            of_face(gift, "What it gives across the face", &|spot, face, scale| {
                let is_cut = scale < 1.0 && face.gift > 0.0;
                figure(face.gift)
                    .because(working.gift(face, scale), &[(excess, spot)])
                    .clamped(is_cut.then_some(Clamp::Cap))
            }),
        ]);
    }
    rows.push(row("Received", "The gifts of its four neighbours", &|spot| {
        let parts = SIDES.map(|(side, _)| working.show(working.received(spot, side)));
        let givers = SIDES.map(|(side, labels)| (labels[2], side.opposite().of(spot)));
        figure(sum_of_faces(Side::ALL.map(|side| working.received(spot, side))))
            .because(parts.join(" + "), &givers)
    }));
    rows
}

fn assumed(phase: &'static str, what: String, why: String) -> Reason {
    Reason { phase, what, why, clamp: None, evidence: Evidence::Assumed, source: "Sloshbox" }
}

fn flow_reasons(working: &Working, spot: Spot) -> Vec<Reason> {
    let reason = |giver: Spot, side: Side, what: &dyn Fn(String) -> String| {
        let Giving { faces, scale } = working.giving(giver);
        let face = faces[side as usize].filter(|face| face.gift > 0.0)?;
        let why = format!(
            "{}. The gift is {}.",
            working.wanted(giver, side, face),
            working.gift(face, scale)
        );
        let reason = Reason {
            clamp: (scale < 1.0).then_some(Clamp::Cap),
            ..assumed("Flow", what(working.show(face.gift)), why)
        };
        Some(if face.thrown > 0.0 {
            reason
        } else {
            Reason { evidence: Evidence::Published, source: OUTLINE, ..reason }
        })
    };
    let open = SIDES
        .map(|(side, _)| side)
        .into_iter()
        .filter(|&side| working.giving(spot).faces[side as usize].is_some());
    let of_side = |side: Side| {
        let [towards, from] = [
            ["down", "below"],
            ["to the right", "the right"],
            ["to the left", "the left"],
            ["up", "above"],
        ][side as usize];
        let gives = reason(spot, side, &|litres| format!("Gives {litres} L {towards}"));
        gives.into_iter().chain(reason(side.of(spot), side.opposite(), &|litres| {
            format!("Gets {litres} L from {from}")
        }))
    };
    open.flat_map(of_side).collect()
}

pub fn reasons(
    grid: &Pressure,
    context: Context,
    spot: Spot,
    precision: Precision,
) -> (Vec<Reason>, Pressure) {
    let working = Working::new(grid, context, precision);
    let mut reasons = flow_reasons(&working, spot);
    let mut next = grid.clone();
    let tile = grid.index(spot);
    let contents = |grid: &Pressure| {
        grid.planes.iter().map(|plane| (plane.material, plane.litres[tile])).collect::<Vec<_>>()
    };
    let mut before = contents(grid);
    next.tick(context, &mut GridLedger::default(), Path::Tuned, &mut |phase, grid| {
        if let (Phase::Inlets, Some(Fixture::Inlet(inlet))) = (phase, context.fixture(spot)) {
            reasons.push(match grid.pouring(spot, inlet, context) {
                Some(Pouring { limit, .. }) => assumed(
                    "Inlets and drains",
                    "Pours into the tile in front".into(),
                    format!("It stops once that holds {} L.", working.show(limit)),
                ),
                None => assumed(
                    "Inlets and drains",
                    "Pours nothing".into(),
                    "Its mouth is walled up.".into(),
                ),
            });
        }
        let old = std::mem::replace(&mut before, contents(grid));
        let (heading, why) = match phase {
            Phase::Flow => return,
            Phase::Diffusion => {
                ("Mixing", "Neighbours trade equal amounts of their mixtures.".into())
            }
            Phase::Gases => (
                "Gases",
                "In a tick, a quarter of a gas rises and an eighth goes to each side.".into(),
            ),
            Phase::Reaction(n) => ("Reacting", context.settings.reactions[n].describe()),
            Phase::Inlets => ("Inlets and drains", "From an inlet.".into()),
            Phase::Drains => ("Inlets and drains", "The ledger counts it.".into()),
        };
        for &(material, litres) in &before {
            let gain = litres
                - old.iter().find(|&&(it, _)| it == material).map_or(0.0, |&(_, litres)| litres);
            if gain != 0.0 {
                let verb = if gain > 0.0 { "Gains" } else { "Loses" };
                reasons.push(assumed(
                    heading,
                    format!("{verb} {} L of {}", working.show(gain.abs()), material.name()),
                    why.clone(),
                ));
            }
        }
    });
    (reasons, next)
}
