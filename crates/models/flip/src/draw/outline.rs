//! The closed lines along which a field crosses a level, by marching squares.

/// A square's corners, anticlockwise from the lower left. Its side n runs from corner n to the next.
const CORNERS: [[usize; 2]; 4] = [[0, 0], [1, 0], [1, 1], [0, 1]];
/// The square beyond each side.
const BEYOND: [[isize; 2]; 4] = [[0, -1], [1, 0], [0, 1], [-1, 0]];

/// `field` has rows of `width` nodes, and must be under `level` all round its border. Points are
/// in nodes. Each loop has the high side on its left, so holes run the other way.
pub fn loops(field: &[f32], width: usize, level: f32) -> Vec<Vec<[f32; 2]>> {
    let mut is_traced = vec![false; field.len()];
    let mut loops = Vec::new();
    for start in 0..field.len() - 1 {
        // Every loop comes in through the lower side of some square.
        if field[start] < level || field[start + 1] >= level || is_traced[start] {
            continue;
        }
        let mut square = start;
        let mut entry = 0;
        let mut points = Vec::new();
        while !(entry == 0 && std::mem::replace(&mut is_traced[square], true)) {
            let corner = |n: usize| field[square + CORNERS[n % 4][0] + width * CORNERS[n % 4][1]];
            let exit = (entry + 1..entry + 4)
                .find(|&side| corner(side) < level && corner(side + 1) >= level)
                .unwrap_or(entry + 3)
                % 4;
            let along = (level - corner(exit)) / (corner(exit + 1) - corner(exit));
            let from = CORNERS[exit];
            let to = CORNERS[(exit + 1) % 4];
            let origin = [square % width, square / width];
            points.push([0, 1].map(|axis| {
                (origin[axis] + from[axis]) as f32 + along * (to[axis] as f32 - from[axis] as f32)
            }));
            square = square.wrapping_add_signed(BEYOND[exit][0] + width as isize * BEYOND[exit][1]);
            entry = (exit + 2) % 4;
        }
        loops.push(rounded(&points));
    }
    loops
}

/// Evens out the kinks, and drops the points that lie in a straight line along a wall.
fn rounded(points: &[[f32; 2]]) -> Vec<[f32; 2]> {
    let count = points.len();
    let point = |n: usize| {
        let [a, b, c] = [points[(n + count - 1) % count], points[n], points[(n + 1) % count]];
        let is_in_line =
            (0..2).any(|axis| (a[axis] - b[axis]).abs() + (c[axis] - b[axis]).abs() < 1e-3);
        (!is_in_line).then(|| [0, 1].map(|axis| 0.25 * (a[axis] + c[axis]) + 0.5 * b[axis]))
    };
    (0..count).filter_map(point).collect()
}

#[test]
fn a_ring_has_two_loops_that_run_opposite_ways() {
    let distance = |n: usize| ((n % 41) as f32 - 20.0).hypot((n / 41) as f32 - 20.0);
    let ring: Vec<f32> = (0..41 * 41).map(|n| 4.0 - (distance(n) - 12.0).abs()).collect();
    let area = |points: &Vec<[f32; 2]>| {
        points
            .iter()
            .zip(points.iter().cycle().skip(1))
            .map(|(a, b)| (a[0] * b[1] - a[1] * b[0]) / 2.0)
            .sum::<f32>()
    };
    let radii_squared: Vec<_> =
        loops(&ring, 41, 0.0).iter().map(|it| area(it) / std::f32::consts::PI).collect();
    assert!(
        matches!(radii_squared[..], [outer, inner] if (outer - 256.0).abs() < 3.0 && (inner + 64.0).abs() < 2.0),
        "{radii_squared:?}"
    );
}
