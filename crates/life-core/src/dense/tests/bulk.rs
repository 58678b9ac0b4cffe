//! The calls on a whole board at once, against the same done a cell at a time.

use std::string::ToString;
use std::vec;
use std::vec::Vec;

use super::assert_same_future;
use crate::kernel::Kernel;
use crate::model::{Random, check};
use crate::{Cell, Edges, Error, Grid, Stepper};

/// Empty, tiny, turned, narrow, wide, or past one page of pins and one strip of `distance`.
fn any_size(random: &mut Random) -> (usize, usize) {
    let (width, height) = [(3, 3), (200, 8), (8, 200), (150, 40), (2300, 18)][random.below(5)];
    (random.below(width), random.below(height))
}

/// It has pins, and has been stepped, so that its spare bytes and its idle plane are not blank.
fn used_board(random: &mut Random, (width, height): (usize, usize)) -> Grid {
    let grid = Grid::random(width, height, 0.5, random.word()).unwrap();
    let mut grid = grid.with_rule(random.rule()).with_edges(random.edges());
    for _ in 0..random.below(9).min(width * height) {
        let (x, y) = (random.below(width), random.below(height));
        grid.pin(x, y, random.below(2) == 0).unwrap();
    }
    grid.advance(random.below(3) as u64);
    grid
}

fn any_board(random: &mut Random) -> Grid {
    let size = any_size(random);
    used_board(random, size)
}

/// Half of the pairs are of one size.
fn two_boards(random: &mut Random) -> (Grid, Grid) {
    let sizes = [any_size(random), any_size(random)];
    let second = sizes[random.below(2)];
    (used_board(random, sizes[0]), used_board(random, second))
}

fn places(grid: &Grid) -> impl Iterator<Item = (usize, usize)> + use<> {
    let width = grid.width();
    (0..grid.height()).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

/// A new board with these cells, and the settings of `like` but for its pins.
fn unpinned(like: &Grid, alive: impl FnMut(usize, usize) -> bool) -> Grid {
    let mut grid = Grid::from_fn(like.width(), like.height(), alive).unwrap();
    grid.generation = like.generation;
    grid.with_rule(like.rule()).with_edges(like.edges)
}

fn pinned(like: &Grid, alive: impl FnMut(usize, usize) -> bool) -> Grid {
    let mut grid = unpinned(like, alive);
    for (x, y, alive) in like.pinned_cells() {
        grid.pin(x as usize, y as usize, alive).unwrap();
    }
    grid
}

#[test]
fn operators_agree_cell_for_cell() {
    fn property(seed: u64) {
        let (a, b) = two_boards(&mut Random::new(seed));
        let agrees = |new, assign: fn(&mut Grid, &Grid), cell: fn(bool, bool) -> bool| {
            let alive = |x, y| cell(a[(x, y)], b[(x, y)]);
            assert_same_future(new, unpinned(&a, alive));
            let mut changed = a.clone();
            assign(&mut changed, &b);
            assert_same_future(changed, pinned(&a, alive));
        };
        agrees(&a & &b, |a, b| *a &= b, |a, b| a & b);
        agrees(&a | &b, |a, b| *a |= b, |a, b| a | b);
        agrees(&a ^ &b, |a, b| *a ^= b, |a, b| a ^ b);
        agrees(&a - &b, |a, b| *a -= b, |a, b| a & !b);
        assert_same_future(!&a, unpinned(&a, |x, y| !a[(x, y)]));
        let differing = places(&a).filter(|&at| a[at] != b[at]).count();
        Kernel::each(|| assert_eq!(a.distance(&b), differing as u128));
    }
    check(200, property as fn(u64));
}

#[test]
fn a_clone_into_any_board_is_whole() {
    fn property(seed: u64) {
        let (mut a, b) = two_boards(&mut Random::new(seed));
        a.clone_from(&b);
        assert_eq!(a.rule(), b.rule());
        assert_same_future(a, pinned(&b, |x, y| b[(x, y)]));
    }
    check(200, property as fn(u64));
}

#[test]
fn flat_buffers_and_lists_have_every_cell_in_reading_order() {
    fn agrees<C: Cell + From<bool> + PartialEq>(grid: &Grid, other: &Grid) {
        let cells: Vec<C> = places(grid).map(|at| other[at].into()).collect();
        let expected = pinned(grid, |x, y| other[(x, y)]);
        let mut copy = grid.clone();
        copy.copy_from_slice(&cells).unwrap();
        assert_same_future(copy, expected);

        let new = Grid::from_slice(grid.width(), grid.height(), &cells).unwrap();
        let mut out = vec![C::from(true); cells.len()];
        new.copy_to_slice(&mut out).unwrap();
        assert!(out == cells && new.to_vec::<C>() == cells);
    }
    fn property(seed: u64) {
        let (a, b) = two_boards(&mut Random::new(seed));
        let agrees = [agrees::<u8>, agrees::<bool>, agrees::<f32>][seed as usize % 3];
        Kernel::each(|| {
            agrees(&a, &b);
            assert!(a.live_cells().eq(places(&a).filter(|&at| a[at])));
        });
        let text = a.to_string().replace('#', "█");
        let read = Grid::from_text(&text, |symbol| symbol == '█').unwrap();
        assert!(read == a || a.height() == 0);
    }
    check(80, property as fn(u64));
}

/// An iterator that claims to have so many items.
struct Claiming<I>(I, usize);

impl<I: Iterator> Iterator for Claiming<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.1, Some(self.1))
    }
}

#[test]
fn rows_are_read_whatever_length_their_iterator_claims() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let (width, height) = (random.below(200), 1 + random.below(20));
        let grid = Grid::random(width, height, 0.5, seed).unwrap();
        let rows = grid.to_rows::<i16>();
        Kernel::each(|| {
            for claim in [height, 0, random.below(30)] {
                assert_eq!(Grid::from_rows(Claiming(rows.iter(), claim)).unwrap(), grid);
            }
        });
    }
    check(60, property as fn(u64));
}

#[test]
fn a_bad_cell_is_found_anywhere_in_a_long_row() {
    let mut grid = Grid::new(150, 9).unwrap();
    for (x, y) in [(0, 0), (63, 4), (64, 4), (128, 7), (149, 8)] {
        let mut cells = vec![1_u16; 150 * 9];
        cells[y * 150 + x] = 256;
        let expected = std::format!("cell ({x}, {y}) is 256, but must be 0 or 1");
        Kernel::each(|| {
            let from_rows = Grid::from_rows(cells.chunks(150)).map(drop);
            for result in [from_rows, grid.copy_from_slice(&cells)] {
                assert_eq!(result.unwrap_err().to_string(), expected);
            }
        });
    }
    assert_eq!(grid.population(), 0);
}

#[test]
fn a_bad_buffer_is_named_and_changes_nothing() {
    let mut grid = Grid::random(2, 2, 0.5, 1).unwrap();
    let before = grid.clone();
    for bad in [0.5, 2.0, -1.0, f64::NAN, f64::INFINITY, f64::MIN_POSITIVE] {
        let error = grid.copy_from_slice(&[1.0, 1.0, -0.0, bad]).unwrap_err();
        let expected = std::format!("cell (1, 1) is {bad}, but must be 0 or 1");
        assert_eq!(error.to_string(), expected);
    }
    for result in [
        grid.copy_from_slice(&[1; 5]),
        grid.copy_to_slice(&mut [true; 3]),
        grid.neighbor_counts(&mut []),
        Grid::from_slice(4, 1, &[0]).map(drop),
    ] {
        assert!(matches!(result, Err(Error::BufferSize { expected: 4, .. })));
    }
    assert_eq!(grid, before);
    let huge = Grid::from_slice(usize::MAX, usize::MAX, &[1]);
    assert!(matches!(huge, Err(Error::BufferSize { found: 1, .. })));
    let ragged = Grid::from_text("éé\r\nabcd", |_| true).unwrap_err();
    assert_eq!(ragged.to_string(), "row 1 has 4 cells, but row 0 has 2");
}

#[test]
fn neighbours_are_counted_under_any_edges() {
    fn property(seed: u64) {
        let grid = any_board(&mut Random::new(seed));
        let (width, height) = (grid.width() as i64, grid.height() as i64);
        let is_alive = |x: i64, y: i64| match grid.edges {
            Edges::Wrap => (grid.cell(x.rem_euclid(width), y.rem_euclid(height))).unwrap(),
            _ if grid.area().contains(x, y) => grid.cell(x, y).unwrap(),
            edges => edges == Edges::Alive,
        };
        let mut counts = vec![9; grid.width() * grid.height()];
        grid.neighbor_counts(&mut counts).unwrap();
        for ((x, y), count) in places(&grid).zip(counts) {
            let around = [0, 1, 2, 3, 5, 6, 7, 8].into_iter();
            let live = around.filter(|i| is_alive(x as i64 + i % 3 - 1, y as i64 + i / 3 - 1));
            let expected = live.count() as u8;
            assert_eq!((count, grid.live_neighbors(x, y)), (expected, expected));
        }
        assert_eq!(grid.live_neighbors(grid.width(), 0), 0);
        assert_eq!(grid.live_neighbors(0, usize::MAX), 0);
    }
    check(150, property as fn(u64));
}

#[test]
fn pinning_a_mask_is_pinning_each_of_its_cells() {
    fn property(seed: u64, alive: bool, is_clipped: bool) {
        let (mut grid, mut mask) = two_boards(&mut Random::new(seed));
        if is_clipped {
            mask = unpinned(&mask, |x, y| {
                mask[(x, y)] && grid.area().contains(x as i64, y as i64)
            });
        }
        let (before, mut by_cell) = (grid.clone(), grid.clone());
        let each = (mask.live_cells()).try_for_each(|(x, y)| by_cell.pin(x, y, alive));
        let message = |result: Result<(), Error>| result.map_err(|error| error.to_string());
        let expected = if each.is_ok() { by_cell } else { before };
        assert_eq!(message(grid.pin_all(&mask, alive)), message(each));
        assert_same_future(grid, expected);
    }
    check(200, property as fn(u64, bool, bool));
}
