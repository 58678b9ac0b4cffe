//! `Grid`, through its public methods.

use std::hash::{BuildHasher, RandomState};

use life_core::{Edges, Error, Grid, Rect, RowSource, Run, Stepper, Topology, Transform};

use crate::model::{EDGES, Model, Random, check, runs};

conformance!(dead_edges, Grid::new(70, 41).unwrap());
conformance!(
    narrow_torus,
    Grid::new(21, 33).unwrap().with_edges(Edges::Wrap)
);
conformance!(provided_methods, Model::new(Topology::Unbounded));

#[test]
fn steps_the_classic_example() {
    let mut grid = Grid::from_rows([[1, 1, 0], [0, 1, 1], [1, 0, 1], [0, 1, 0]]).unwrap();
    grid.step();
    assert_eq!(
        grid.to_rows::<u8>(),
        [[1, 1, 1], [0, 0, 1], [1, 0, 1], [0, 1, 0]]
    );
}

#[test]
fn one_cell_fills_a_wrapped_ring_of_three() {
    for (width, height) in [(3, 1), (1, 3)] {
        let mut grid = Grid::from_fn(width, height, |x, y| x + y == 0)
            .unwrap()
            .with_edges(Edges::Wrap);
        grid.step();
        assert_eq!(grid.population(), 3);
    }
}

#[test]
fn padding_stays_dead_under_b0() {
    for (width, height) in [(1, 1), (3, 13), (65, 9), (100, 3)] {
        let mut grid = Grid::new(width, height)
            .unwrap()
            .with_rule("B0/S012345678".parse().unwrap());
        grid.advance(3);
        assert_eq!(grid.population(), (width * height) as u128);
        assert_eq!(grid, Grid::from_fn(width, height, |_, _| true).unwrap());
    }
}

#[test]
fn edges_can_change_between_steps() {
    for width in [9, 70] {
        let mut grid = Grid::random(width, 20, 0.5, 1).unwrap();
        for edges in [0, 1, 0, 2, 0, 1, 2, 1].map(|kind| EDGES[kind]) {
            let mut fresh = Grid::from_source(&mut grid.rows())
                .unwrap()
                .with_edges(edges);
            grid.set_edges(edges);
            grid.advance(3);
            fresh.advance(3);
            assert_eq!(grid, fresh);
        }
    }
}

#[test]
fn pins_hold_at_once_and_against_every_edit() {
    for (width, height) in [(9, 20), (70, 2)] {
        let mut grid = Grid::new(width, height).unwrap();
        grid.pin(3, 1, true).unwrap();
        grid.pin(8, 0, true).unwrap();
        grid.pin(8, 0, false).unwrap();
        assert_eq!(grid.pinned_cells(), [(8, 0, false), (3, 1, true)]);
        grid.set(3, 1, false).unwrap();
        grid.set_run(Run { x: 0, y: 1, len: 9 }, false).unwrap();
        grid.set_run(Run { x: 7, y: 0, len: 2 }, true).unwrap();
        assert!(grid.live_cells().eq([(7, 0), (3, 1)]));
        grid.unpin(3, 1);
        grid.unpin(usize::MAX, 0);
        grid.step();
        assert_eq!((grid.population(), grid.pinned_cells().len()), (0, 1));
    }
}

#[test]
fn every_way_in_and_out_gives_the_same_cells() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let (width, height) = (1 + random.below(200), 1 + random.below(20));
        let rows: Vec<Vec<bool>> = (0..height)
            .map(|_| (0..width).map(|_| random.below(2) == 0).collect())
            .collect();
        let grid = Grid::from_rows(&rows).unwrap();
        assert_eq!(grid.to_rows::<bool>(), rows);
        assert_eq!(
            Grid::from_fn(width, height, |x, y| rows[y][x]).unwrap(),
            grid
        );
        assert_eq!(Grid::from_source(&mut grid.rows()).unwrap(), grid);
        assert!((0..height).all(|y| (0..width).all(|x| grid.is_alive(x, y) == rows[y][x])));
        let line = |row: &Vec<bool>| {
            row.iter()
                .map(|alive| if *alive { "#" } else { "." })
                .collect::<String>()
                + "\n"
        };
        assert_eq!(grid.to_string(), rows.iter().map(line).collect::<String>());
        assert_eq!(grid.to_string().parse::<Grid>().unwrap(), grid);
        assert_eq!(
            Grid::from_cells(width, height, grid.live_cells()).unwrap(),
            grid
        );
    }
    check(60, property as fn(u64));
}

#[test]
fn text_is_hashes_dots_and_line_ends_alone() {
    let size = |text: &str| text.parse().map(|grid: Grid| (grid.width(), grid.height()));
    let sizes = ["", "\n\n", "#.", "#.\r\n.#\r\n"].map(|text| size(text).unwrap());
    assert_eq!(sizes, [(0, 0), (0, 2), (2, 1), (2, 2)]);
    assert_eq!(
        size("#\n.o").unwrap_err().to_string(),
        "line 2, column 2: expected '#' or '.', but found 'o'; life_io::parse reads other formats"
    );
    assert!(matches!(size("#.\n#"), Err(Error::RaggedRows { y: 1, .. })));
}

#[test]
fn equality_and_hash_look_at_size_and_cells_alone() {
    let block = Grid::from_fn(70, 11, |x, y| x < 2 && y > 8).unwrap();
    let mut other = block
        .clone()
        .with_rule("HighLife".parse().unwrap())
        .with_edges(Edges::Wrap);
    other.pin(0, 10, true).unwrap();
    other.advance(5);
    let hasher = RandomState::new();
    assert_eq!(
        (&block, hasher.hash_one(&block)),
        (&other, hasher.hash_one(&other))
    );
    assert_ne!(Grid::new(2, 3).unwrap(), Grid::new(2, 4).unwrap());
}

#[test]
fn random_boards_never_change() {
    // The first words of SplitMix64 from seed 0, as published.
    let grid = Grid::random(64, 2, 0.5, 0).unwrap();
    let (mut rows, mut row) = (grid.rows(), [0]);
    for word in [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4] {
        assert!(rows.read_row(&mut row).unwrap());
        assert_eq!(row, [word]);
    }
    let population = |density| Grid::random(300, 200, density, 9).unwrap().population();
    assert_eq!([0.0, 0.3, 1.0].map(population), [0, 18_052, 60_000]);
}

#[test]
fn empty_boards_work() {
    for (width, height) in [(0, 0), (0, 5), (5, 0), (100, 0)] {
        let mut grid = Grid::random(width, height, 1.0, 0)
            .unwrap()
            .with_edges(Edges::Wrap);
        grid.pin_corners();
        grid.step();
        assert_eq!(
            (grid.generation(), grid.population(), grid.bounds()),
            (1, 0, None)
        );
        assert_eq!(grid.to_rows::<u8>().len(), height);
        let turned = grid.transformed(Transform::RotateLeft).unwrap();
        assert_eq!(turned, Grid::new(height, width).unwrap());
        assert_eq!(
            grid.window(Rect::new(0, 0, 2, 2)).unwrap(),
            Grid::new(2, 2).unwrap()
        );
    }
}

#[test]
fn the_generation_count_saturates() {
    let mut grid = Grid::from_rows([[1]]).unwrap();
    grid.set_generation(u64::MAX).unwrap();
    grid.step();
    assert_eq!((grid.generation(), grid.population()), (u64::MAX, 0));
}

#[test]
fn bad_arguments_are_errors() {
    for (width, height) in [
        (usize::MAX, 2),
        (1 << 24, 1 << 24),
        (0, usize::MAX),
        (usize::MAX, usize::MAX),
    ] {
        assert!(matches!(
            Grid::new(width, height),
            Err(Error::TooLarge { .. })
        ));
        assert!(Grid::from_fn(width, height, |_, _| unreachable!()).is_err());
    }
    for density in [f64::NAN, -0.1, 1.1, f64::INFINITY] {
        assert!(matches!(
            Grid::random(2, 2, density, 0),
            Err(Error::InvalidDensity { .. })
        ));
    }
    let message = |rows: &[&[i64]]| Grid::from_rows(rows).unwrap_err().to_string();
    assert_eq!(
        message(&[&[0, 1], &[1]]),
        "row 1 has 1 cells, but row 0 has 2"
    );
    assert_eq!(message(&[&[0, 2]]), "cell (1, 0) is 2, but must be 0 or 1");
    assert_eq!(message(&[&[256]]), "cell (0, 0) is 256, but must be 0 or 1");

    let mut grid = Grid::new(3, 2).unwrap();
    let error = grid.pin(3, 0, true).unwrap_err();
    assert_eq!(
        error.to_string(),
        "cell (3, 0) is off the board, which spans x 0..3 and y 0..2"
    );
    assert!(grid.set(0, usize::MAX, true).is_err());
    assert!(Grid::from_cells(3, 2, [(0, 2)]).is_err());
    assert!(matches!(
        grid.resized(Rect::ALL),
        Err(Error::TooLarge { .. })
    ));
    assert!(matches!(
        grid.rows().read_row(&mut []),
        Err(Error::BufferSize { .. })
    ));
    assert_eq!((grid.population(), grid.pinned_cells().len()), (0, 0));
}

#[test]
fn a_source_that_sets_spare_bits_is_refused() {
    struct Sloppy(usize);
    impl RowSource for Sloppy {
        fn width(&self) -> usize {
            self.0
        }
        fn read_row(&mut self, row: &mut [u64]) -> Result<bool, Error> {
            row.fill(u64::MAX);
            Ok(true)
        }
    }
    let error = Grid::from_source(&mut Sloppy(70)).unwrap_err();
    assert_eq!(
        error.to_string(),
        "row 0 has a live cell past its width of 70"
    );
    assert!(matches!(
        Grid::from_source(&mut Sloppy(usize::MAX)),
        Err(Error::TooLarge { .. })
    ));
}

#[test]
fn a_board_without_columns_has_no_rows_to_search() {
    let grid = Grid::new(0, u32::MAX as usize).unwrap();
    assert_eq!(grid.live_cells().size_hint(), (0, Some(0)));
}

#[test]
fn boards_of_every_shape_are_drawn_in_areas_of_any_size() {
    let (all, far) = (Rect::ALL, 1_i64 << 40);
    let areas = [
        all,
        Rect::new(all.left(), 1, all.width(), 2),
        Rect::new(2, all.top(), 61, all.height()),
        Rect::new(3 - far, 1 - far, 2 << 40, 2 << 40),
        Rect::new(1, 1, u64::MAX, u64::MAX),
        Rect::new(0, all.top(), 0, all.height()),
        Rect::new(all.left(), 0, all.width(), 0),
        Rect::new(-63, -1, 130, 9),
    ];
    for (width, height) in [(0, 3), (70, 0), (1, 1), (130, 1), (64, 7), (1, 70), (65, 9)] {
        let grid = Grid::random(width, height, 0.2, 3).unwrap();
        let mut model = Model::bounded(width, height, Edges::Dead);
        model.paste(&grid, 0, 0).unwrap();
        for area in areas {
            assert_eq!(runs(&grid, area), runs(&model, area));
            for zoom in [0, 1, 2, 3, 5, 31, 32, 33, 40, 62, 63, 64] {
                let side = |cells: u64| u128::from(cells).div_ceil(1 << zoom);
                let size = side(area.width()) * side(area.height());
                if size > 2000 {
                    assert!(grid.render(area, zoom, &mut []).is_err());
                    continue;
                }
                let [mut pixels, mut expected] = [7, 0].map(|fill| vec![fill; size as usize]);
                grid.render(area, zoom, &mut pixels).unwrap();
                model.render(area, zoom, &mut expected).unwrap();
                assert_eq!(pixels, expected, "{grid:?} in {area:?} at zoom {zoom}");
            }
        }
    }
}
