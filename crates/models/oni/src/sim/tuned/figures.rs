//! The figures of the elements that the kernels look up for single tiles, in small tables for
//! which any byte is an index.

use crate::sim::rules::conduction;
use sloshbox_elements::Element;
use sloshbox_elements::thermal::Thermal;
use std::sync::LazyLock;

#[derive(Clone, Copy, Default)]
pub struct Figures {
    /// No setting changes it.
    pub gas_flow: f32,
    pub specific_heat: f32,
    /// The coldest and the hottest that the element can be, and stay as it is, in K.
    pub range: [f32; 2],
}

impl Figures {
    pub fn table() -> &'static [Self; 256] {
        static TABLE: LazyLock<Box<[Figures; 256]>> = LazyLock::new(|| {
            let mut table = Box::new([Figures::default(); 256]);
            for element in Element::all() {
                let Thermal { specific_heat, range, .. } = *element.thermal();
                let gas_flow = element.facts().fluid.gas_flow;
                table[element.index()] = Figures { gas_flow, specific_heat, range };
            }
            table
        });
        &TABLE
    }
}

/// [`conduction::plain_conductivity`] by the indices of two elements.
pub fn conductivities() -> &'static [[f32; 256]] {
    static TABLE: LazyLock<Vec<[f32; 256]>> = LazyLock::new(|| {
        let mut table = vec![[0.0; 256]; 256];
        for a in Element::all() {
            for b in Element::all() {
                table[a.index()][b.index()] = conduction::plain_conductivity(a, b);
            }
        }
        table
    });
    &TABLE[..256]
}
