//! Editing and copying, where the conformance suite does not reach.

use life_core::{
    Blend, Error, Grid, Placement, Rect, Rule, SparseGrid, SparseGridNd, Stepper, Transform,
};

use super::{GLIDER, drawn};
use crate::model::{Random, assert_same, check};

#[test]
fn the_common_methods_agree_with_the_traits() {
    let rule: Rule = "B36/S23".parse().unwrap();
    let mut grid = drawn(GLIDER).with_rule(rule).unwrap();
    grid.set(-20, 7, true).unwrap();
    assert!(grid.is_alive(-20, 7) && !grid.is_alive(-19, 7) && !grid.is_alive(i64::MIN, i64::MAX));
    assert!(matches!(
        grid.set(1 << 62, 0, false),
        Err(Error::OutOfBounds { .. })
    ));
    grid.step().unwrap();
    grid.advance(3).unwrap();
    let expected = (rule, 4, 5, Some(Rect::new(1, 1, 3, 3)));
    assert_eq!(
        (
            grid.rule(),
            grid.generation(),
            grid.population(),
            grid.bounds()
        ),
        expected
    );
    let board: &dyn Stepper = &grid;
    assert_eq!(
        (
            board.rule(),
            board.generation(),
            board.population(),
            board.bounds()
        ),
        expected
    );
    let refused = grid.with_rule("B0/S".parse().unwrap());
    assert!(matches!(refused, Err(Error::BirthOnZero { .. })));
}

#[test]
fn a_cleared_grid_runs_as_a_new_one_does() {
    let mut reused = SparseGrid::new();
    for seed in 0..30 {
        let mut new = SparseGrid::new();
        new.set_generation(reused.generation()).unwrap();
        reused.clear();
        assert_same(&reused, &new);
        for grid in [&mut reused, &mut new] {
            grid.paste(&Grid::random(16, 16, 0.5, seed).unwrap(), 0, 0)
                .unwrap();
            grid.advance(seed * 21).unwrap();
            grid.set(3, 3, true).unwrap();
        }
        assert_same(&reused, &new);
    }
}

#[test]
fn transforming_moves_every_cell_and_commutes_with_stepping() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let mut grid = SparseGrid::new().with_memory_limit(1 << 20);
        for _ in 0..3 {
            let [x, y] = [(); 2].map(|()| [30 - (1 << 62), -20, (1 << 62) - 90][random.below(3)]);
            let soup = Grid::random(40, 40, 0.4, random.word()).unwrap();
            grid.paste(&soup, x + random.below(16) as i64, y).unwrap();
        }
        grid.advance(seed % 2).unwrap();
        let mut later = grid.clone();
        later.advance(9).unwrap();
        for transform in Transform::ALL {
            let mut turned = grid.transformed(transform).unwrap();
            let cells = grid.live_cells().map(|(x, y)| transform.apply(x, y));
            assert_eq!(turned, SparseGrid::from_cells(cells).unwrap());
            assert_eq!(turned.memory_limit(), 1 << 20);
            turned.advance(9).unwrap();
            assert_same(&turned, &later.transformed(transform).unwrap());
        }
    }
    check(8, property as fn(u64));
}

#[test]
fn the_planes_first_column_has_no_mirror_image() {
    let (first, last) = (Rect::ALL.left(), Rect::ALL.right() - 1);
    let grid = SparseGrid::from_cells([(first, last), (last, 0)]).unwrap();
    let refused = grid.transformed(Transform::FlipX);
    assert!(matches!(refused, Err(Error::OutOfBounds { x, .. }) if x == 1 << 62));
    let turned = grid.transformed(Transform::RotateRight).unwrap();
    assert!(turned.live_cells().eq([(-last, first), (0, last)]));
}

#[test]
fn a_copy_keeps_the_memory_limit_and_edits_not_yet_stepped() {
    let mut grid = SparseGrid::from_stepper(&Grid::random(50, 50, 0.4, 1).unwrap()).unwrap();
    grid.advance(301).unwrap();
    grid.set_area(Rect::new(0, 20, 50, 2), true).unwrap();
    let mut grid = grid.with_memory_limit(1 << 20);
    let mut copy = grid.try_clone().unwrap();
    let refused = copy.set_area(Rect::new(0, 0, 9000, 9000), true);
    assert!(matches!(refused, Err(Error::MemoryLimit { limit, .. }) if limit == 1 << 20));
    grid.advance(50).unwrap();
    copy.advance(50).unwrap();
    assert_same(&copy, &grid);
}

#[test]
fn the_whole_plane_cannot_be_filled_but_can_be_erased() {
    let (mut tiles, mut cells) = (SparseGrid::new(), SparseGridNd::<2>::new().unwrap());
    for board in [&mut tiles as &mut dyn Stepper, &mut cells] {
        board.paste(&drawn(GLIDER), 0, 0).unwrap();
        for area in [Rect::ALL, Rect::new(0, 0, 1, 1 << 60)] {
            assert!(matches!(
                board.set_area(area, true),
                Err(Error::MemoryLimit { .. })
            ));
        }
        board
            .set_area(Rect::new(1, -1 << 60, 1, 1 << 62), false)
            .unwrap();
        assert_same(board, &drawn("... ..# #.#"));
        board.set_area(Rect::ALL, false).unwrap();
        assert_eq!(board.population(), 0);
    }
}

#[test]
fn past_the_memory_limit_only_an_eraser_can_be_stamped() {
    let soup = Grid::random(300, 200, 0.5, 1).unwrap();
    let start = SparseGrid::from_stepper(&Grid::random(30, 30, 0.5, 2).unwrap()).unwrap();
    for transform in Transform::ALL {
        let placement = Placement::at(-170, -180).transform(transform);
        let mut grid = start.clone().with_memory_limit(5000);
        for blend in [Blend::Or, Blend::Xor, Blend::Replace] {
            let refused = grid.stamp(&soup, placement.blend(blend));
            assert!(matches!(refused, Err(Error::MemoryLimit { .. })));
            assert_eq!(grid, start);
        }
        grid.stamp(&soup, placement.blend(Blend::Erase)).unwrap();
        let mut eraser = SparseGrid::new();
        eraser.stamp(&soup, placement).unwrap();
        let left = start.live_cells().filter(|(x, y)| !eraser.is_alive(*x, *y));
        assert!(grid.live_cells().eq(left) && grid != start);
    }
}

#[test]
fn rows_are_added_whole_or_not_at_all() {
    let mut stepped = drawn(GLIDER);
    stepped.step().unwrap();
    let mut emptied = stepped.clone();
    emptied.clear();
    for start in [SparseGrid::new(), drawn(GLIDER), stepped, emptied] {
        let mut grid = start.clone().with_memory_limit(1 << 16);
        let row = (-3, 1, &[0b111, 1 << 63][..]);
        let off_the_plane = grid.add_rows([row, ((1 << 62) - 1, 0, &[0b11][..])]);
        assert!(matches!(off_the_plane, Err(Error::OutOfBounds { .. })));
        let too_many = grid.add_rows([row, (0, 99, &[1; 9999][..])]);
        assert!(matches!(too_many, Err(Error::MemoryLimit { .. })));
        assert_eq!(grid, start);

        grid.add_rows([row]).unwrap();
        let cells = start.live_cells().chain([-3, -2, -1, 124].map(|x| (x, 1)));
        let mut expected = SparseGrid::from_cells(cells).unwrap();
        for _ in 0..4 {
            assert_eq!(grid, expected);
            grid.step().and(expected.step()).unwrap();
        }
    }
}
