use proptest::prelude::*;
use sloshbox::game::{Grid, Material, Method};
use sloshbox::kit::{Area, Spot};
use sloshbox_testing::seeded;

const METHODS: [Method; 3] = [Method::Sand, Method::Pressure, Method::Flip];

#[test]
fn each_material_is_read_back_where_it_was_put() {
    for method in [Method::Sand, Method::Pressure] {
        for material in (0..).map_while(Material::from_number) {
            let mut grid = Grid::new(method, 5, 3).unwrap();
            grid.fill(Area::new(3, 1, 1, 1), material).unwrap();
            let mut expected = [Material::Empty; 15];
            let is_made_stone = (method, material) == (Method::Pressure, Material::Sand);
            expected[5 + 3] = if is_made_stone { Material::Stone } else { material };
            assert_eq!(grid.tiles().materials, expected, "{method:?}");
        }
    }
}

#[test]
fn bad_calls_are_refused_with_their_cause() {
    assert!(Grid::new(Method::Flip, 600, 600).err().unwrap().to_string().contains("512 x 512"));
    let mut grid = Grid::new(Method::Flip, 4, 4).unwrap();
    assert!(grid.set("gravity", 99.0).unwrap_err().to_string().contains("0 to 30"));
    assert!(grid.set("gravty", 1.0).unwrap_err().to_string().contains("gravity"));
    let flat = grid.fill(Area::new(0, 0, 2, 0), Material::Water);
    assert!(flat.unwrap_err().to_string().contains("not 2 x 0"));
    grid.set("sleep", 0.0).unwrap();
    grid.step();
    assert!(grid.set("gravity", 1.0).unwrap_err().to_string().contains("before the first step"));
}

#[test]
fn a_room_that_has_drained_reads_as_empty_over_its_water() {
    let mut grid = Grid::new(Method::Pressure, 30, 8).unwrap();
    grid.fill(Area::new(0, 0, 8, 6), Material::Water).unwrap();
    (0..3000).for_each(|_| grid.step());
    // 48 tiles of water over a floor of 30 reach into the second row.
    let (wet, dry) = grid.tiles().materials.split_at(2 * 30);
    assert!(wet[..30].iter().all(|&it| it == Material::Water));
    assert!(dry.iter().all(|&it| it == Material::Empty));
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn the_slices_agree_with_each_tile_read_alone(
        method in prop::sample::select(&METHODS[..]),
        fills in prop::collection::vec((0..12, 0..8, 1..6, 1..6, 0..12u8, 0..9), 1..8),
    ) {
        let mut grid = Grid::new(method, 13, 9).unwrap();
        for (x, y, width, height, material, ticks) in fills {
            grid.fill(Area::new(x, y, width, height), Material::from_number(material).unwrap()).unwrap();
            (0..ticks).for_each(|_| grid.step());
        }
        let masses = grid.tiles().masses.to_vec();
        for (n, kg) in (0..).zip(masses) {
            prop_assert!((kg - grid.world().mass(Spot::new(n % 13, n / 13))).abs() <= 1e-5 * kg);
        }
        prop_assert!(grid.world().ledger().balanced);
    }
}
