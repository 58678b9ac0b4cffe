//! Small trees of very many cells. A call that expanded one would never return.

use std::ops::ControlFlow;

use life_core::{HashLife, Node, Rect, Run, SparseGrid, Stepper};

use super::{offset, sow, tiling};
use crate::model::{Random, assert_same, check, runs};

const HALF: i64 = 1 << 59;
/// A block of four cells in the top-left corner of a leaf.
const BLOCK: u64 = 0x0303;

fn first_runs(board: &HashLife, area: Rect, count: usize) -> Vec<(i64, i64, u64)> {
    let mut runs = Vec::new();
    let mut keep = |Run { x, y, len }| {
        runs.push((x, y, len));
        match runs.len() < count {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        }
    };
    board.for_each_run(area, &mut keep).unwrap();
    runs
}

#[test]
fn a_solid_square_is_measured_read_and_stepped() {
    let mut board = HashLife::from_nodes(tiling(u64::MAX, 60)).unwrap();
    assert_eq!(board.population(), 1 << 120);
    let bounds = Rect::new(-HALF, 1 - HALF, 1 << 60, 1 << 60);
    assert_eq!(board.bounds(), Some(bounds));
    assert_eq!(
        first_runs(&board, Rect::ALL, 2),
        [(-HALF, 1 - HALF, 1 << 60), (-HALF, 2 - HALF, 1 << 60)]
    );
    assert_eq!(
        board
            .window(Rect::new(-7, 1 << 50, 90, 70))
            .unwrap()
            .population(),
        6300
    );

    let mut pixels = [0; 3];
    let area = Rect::new(HALF - 1 - (1 << 57), 5, 3 << 57, 1 << 57);
    board.render(area, 57, &mut pixels).unwrap();
    assert_eq!(pixels, [255, 255, 0]);

    // The corners survive, and a line is born beside each side.
    board.step().unwrap();
    assert_eq!(board.population(), 4 + 4 * ((1 << 60) - 2));
}

#[test]
fn a_field_of_blocks_is_pasted_compared_and_stepped() {
    let field = HashLife::from_nodes(tiling(BLOCK, 60)).unwrap();
    assert_eq!(
        first_runs(&field, Rect::ALL, 2),
        [(-HALF, 1 - HALF, 2), (8 - HALF, 1 - HALF, 2)]
    );
    let mut board = HashLife::from_stepper(&field).unwrap();
    assert_eq!(board, field);
    board
        .paste(&field, 4 + (12_345 << 30), -4 - (777 << 9))
        .unwrap();
    assert_eq!(board.population(), 2 * field.population());
    assert_ne!(board, field);

    let before = board.clone();
    board.advance(1 << 50).unwrap();
    assert_eq!(board, before);
}

#[test]
fn a_long_dead_strip_between_live_cells_is_quick() {
    let field = HashLife::from_nodes(tiling(BLOCK, 60)).unwrap();
    for area in [
        Rect::new(2, -HALF, 6, 1 << 60),
        Rect::new(-HALF, 3, 1 << 60, 6),
    ] {
        assert_eq!(runs(&field, area), []);
        let mut pixels = [7; 4];
        field.render(area, 58, &mut pixels).unwrap();
        assert_eq!(pixels, [0; 4]);
    }
}

#[test]
fn long_runs_are_set_cleared_and_read_back() {
    let (mut board, all) = (HashLife::new(), Rect::ALL);
    let (x, y, len) = (all.left(), all.top(), all.width());
    board.set_run(Run { x, y, len }, true).unwrap();
    assert_eq!(runs(&board, all), [Run { x, y, len }]);

    let gap = Run {
        x: -77,
        y,
        len: 1 << 55,
    };
    board.set_run(gap, false).unwrap();
    let resumes = (1 << 55) - 77;
    assert_eq!(
        first_runs(&board, all, 9),
        [
            (x, y, (1 << 62) - 77),
            (resumes, y, all.right().abs_diff(resumes))
        ]
    );
    board.set_run(Run { x, y, len }, false).unwrap();
    assert_eq!(board, HashLife::new());
}

#[test]
fn pasting_a_tree_is_pasting_its_cells() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let (mut board, mut source) = (HashLife::new(), HashLife::new());
        let mut sparse = SparseGrid::new();
        sow(random, 120, &mut [&mut board, &mut sparse]);
        sow(random, 120, &mut [&mut source]);
        let (x, y, len) = (
            offset(random, 9000),
            offset(random, 99),
            random.below(9000) as u64,
        );
        source.set_run(Run { x, y, len }, true).unwrap();
        let [dx, dy] = [(); 2].map(|()| offset(random, 60) << [0, 0, 5, 56][random.below(4)]);

        let mut by_runs = board.clone();
        let cells = SparseGrid::from_stepper(&source).unwrap();
        by_runs.paste(&cells, dx, dy).unwrap();
        board.paste(&source, dx, dy).unwrap();
        sparse.paste(&cells, dx, dy).unwrap();
        assert_same(&board, &sparse);
        assert_eq!(board, by_runs);
    }
    check(40, property as fn(u64));
}

#[test]
fn a_paste_can_cross_the_whole_plane() {
    let (first, last) = (Rect::ALL.left(), Rect::ALL.right() - 1);
    let mut board = HashLife::new();
    let corner = HashLife::from_cells([(first, last)]).unwrap();
    board.paste(&corner, i64::MAX, -i64::MAX).unwrap();
    assert_eq!(board.bounds(), Some(Rect::new(last, first, 1, 1)));
    assert!(matches!(
        board.nodes().last(),
        Some(Node::Branch { level: 64, .. })
    ));
}

#[test]
fn far_pictures_and_windows_match_sparse_grids() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let cells: Vec<_> = (0..300)
            .map(|_| (offset(random, 3000), offset(random, 3000)))
            .collect();
        let board = HashLife::from_cells(cells.clone()).unwrap();
        let sparse = SparseGrid::from_cells(cells).unwrap();
        let (area, zoom) = (
            random.area(sparse.bounds().unwrap()),
            4 + random.below(9) as u32,
        );
        let size = area.width().div_ceil(1 << zoom) * area.height().div_ceil(1 << zoom);
        let picture = |board: &dyn Stepper| {
            let mut pixels = vec![7; size as usize];
            board.render(area, zoom, &mut pixels).unwrap();
            pixels
        };
        assert_eq!(picture(&board), picture(&sparse));
        assert_eq!(runs(&board, area), runs(&sparse, area));
        assert!(board.window(area).unwrap() == sparse.window(area).unwrap());
    }
    check(24, property as fn(u64));
}
