//! Which tiles of a save lie in a biome that is open to space.

use super::place_in;
use sloshbox_kit::{Area, Spot};
use sloshbox_saves::Save;

/// For each tile of `area`, in reading order. A tile goes by its bottom left corner: by its middle,
/// an eighth of the tiles that moved in the saves would no longer match.
pub fn tiles_in(save: &Save, area: Area) -> Vec<bool> {
    let mut is_space = vec![false; area.tiles()];
    for biome in &save.biomes {
        for y in area.y..area.y + area.height {
            let crossings = crossings(&biome.outline, y as f32);
            for &[from, to] in crossings.as_chunks().0 {
                let first = (from.ceil() as i32).max(area.x);
                let end = (to.ceil() as i32).min(area.x + area.width);
                (first..end)
                    .for_each(|x| is_space[place_in(area, Spot::new(x, y))] = biome.is_space);
            }
        }
    }
    is_space
}

/// Where an outline crosses a level line, from the left. Every other gap between those is inside.
fn crossings(outline: &[[f32; 2]], y: f32) -> Vec<f32> {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let crossing = |(&[x0, y0], &[x1, y1]): (&[f32; 2], &[f32; 2])| {
        ((y0 <= y) != (y1 <= y)).then(|| x0 + (y - y0) / (y1 - y0) * (x1 - x0))
    };
    let mut crossings: Vec<_> = edges.filter_map(crossing).collect();
    crossings.sort_by(f32::total_cmp);
    crossings
}
