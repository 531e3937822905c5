//! How each element holds and passes heat, and what it turns into.

use crate::{Element, figure};
use std::sync::LazyLock;

/// In the order of the elements.
const HEAT: &str = include_str!("../data/heat.csv");

/// An element changes its state only when it is this far past a threshold, in K.
pub const MARGIN: f32 = 3.0;
/// The game holds whatever has a heat capacity within these, in K.
pub const LIMITS: [f32; 2] = [1.0, 10_000.0];

/// Temperatures are in K. Vacuum, the wall and a closed door neither hold heat nor pass it.
#[derive(Clone, Copy, Debug)]
pub struct Thermal {
    /// In kDTU/(kg K).
    pub specific_heat: f32,
    /// In kDTU/(s K), between two tiles of it.
    pub conductivity: f32,
    /// What conduction is multiplied by beside a solid, a liquid and a gas.
    surfaces: [f32; 3],
    pub when_cooled: Option<Transition>,
    pub when_heated: Option<Transition>,
    /// The coldest and the hottest that it can be, and stay as it is.
    pub range: [f32; 2],
    /// No source has its figures, so they are those of a like element.
    pub is_borrowed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transition {
    /// The threshold, without the [`MARGIN`].
    pub kelvin: f32,
    pub product: Element,
    /// With its share of the mass.
    pub by_product: Option<(Element, f32)>,
}

/// Any byte is an index, so a look-up needs no check.
pub type ThermalTable = [Thermal; 256];

static TABLE: LazyLock<Box<ThermalTable>> = LazyLock::new(|| {
    let mut table = Box::new([Thermal::INERT; 256]);
    for line in HEAT.lines().skip(1) {
        let columns: Vec<_> = line.split(',').collect();
        if let Some(element) = with_exact_id(columns[0]) {
            table[element.index()] = Thermal::from_row(&columns);
        }
    }
    // The custom liquid has the figures of water, and no other state.
    let water = table[Element::WATER.index()];
    table[Element::CUSTOM.index()] =
        Thermal { when_cooled: None, when_heated: None, range: LIMITS, is_borrowed: true, ..water };
    table
});

fn with_exact_id(id: &str) -> Option<Element> {
    Element::all().find(|element| element.id() == id)
}

impl Thermal {
    const INERT: Self = Self {
        specific_heat: 0.0,
        conductivity: 0.0,
        surfaces: [0.0; 3],
        when_cooled: None,
        when_heated: None,
        range: [f32::NEG_INFINITY, f32::INFINITY],
        is_borrowed: false,
    };

    /// For a loop over many tiles.
    #[inline(always)]
    pub fn table() -> &'static ThermalTable {
        &TABLE
    }

    fn from_row(columns: &[&str]) -> Self {
        let when_cooled = Transition::from_columns(&columns[6..10]);
        let when_heated = Transition::from_columns(&columns[10..14]);
        let [coldest, hottest] = LIMITS;
        Self {
            specific_heat: figure(columns[1]),
            conductivity: figure(columns[2]),
            surfaces: [figure(columns[3]), figure(columns[4]), figure(columns[5])],
            when_cooled,
            when_heated,
            range: [
                when_cooled.map_or(coldest, |it| coldest.max(it.kelvin - MARGIN)),
                when_heated.map_or(hottest, |it| hottest.min(it.kelvin + MARGIN)),
            ],
            is_borrowed: columns[14] == "yes",
        }
    }

    #[inline(always)]
    pub fn surface_towards(&self, other: Element) -> f32 {
        self.surfaces[usize::from(!other.is_solid()) + usize::from(other.is_open())]
    }

    #[inline(always)]
    pub fn stays_at(&self, kelvin: f32) -> bool {
        let [coldest, hottest] = self.range;
        (kelvin >= coldest) & (kelvin <= hottest)
    }
}

impl Transition {
    fn from_columns(columns: &[&str]) -> Option<Self> {
        Some(Self {
            product: with_exact_id(columns[1])?,
            kelvin: figure(columns[0]),
            by_product: with_exact_id(columns[2]).map(|element| (element, figure(columns[3]))),
        })
    }
}

impl Element {
    #[inline(always)]
    pub fn thermal(self) -> &'static Thermal {
        &TABLE[self.index()]
    }

    /// All but vacuum, the wall and a closed door.
    #[inline(always)]
    pub fn holds_heat(self) -> bool {
        self.is_fluid() || self.is_material()
    }
}

#[test]
fn every_element_has_its_figures_and_every_name_in_them_is_an_element() {
    for element in Element::all() {
        assert_eq!(element.thermal().specific_heat > 0.0, element.holds_heat(), "{}", element.id());
    }
    for line in HEAT.lines().skip(1) {
        let columns: Vec<_> = line.split(',').collect();
        for id in [0, 7, 8, 11, 12].map(|column| columns[column]) {
            assert!(id.is_empty() || with_exact_id(id).is_some(), "{id}");
        }
    }
}
