//! `SparseGrid` at its memory limit.

use life_core::{Error, Grid, Run, SparseGrid, Stepper};

use super::{GLIDER, cells, drawn};
use crate::model::{assert_same, check};

const TILE: usize = 136;

/// Blocks in a row above the origin, each in the middle of a tile of its own.
fn blocks(count: i64) -> SparseGrid {
    let block = |i| cells("## ##").map(move |(x, y)| (x + 42 * i + 6, y - 1000));
    SparseGrid::from_cells((0..count).flat_map(block)).unwrap()
}

#[test]
fn the_memory_limit_loses_nothing() {
    let mut grid = drawn(GLIDER).with_memory_limit(10_000);
    let scattered = SparseGrid::from_cells((0..200).map(|i| (i * 100, 7))).unwrap();
    for source in [
        &scattered as &dyn Stepper,
        &Grid::random(200, 200, 0.1, 3).unwrap(),
    ] {
        assert!(matches!(
            grid.paste(source, 0, 0),
            Err(Error::MemoryLimit { limit: 10_000, .. })
        ));
        assert_eq!(grid, drawn(GLIDER));
    }

    grid.set_rule("B1/S1".parse().unwrap()).unwrap();
    let mut free = grid.clone().with_memory_limit(usize::MAX);
    assert!(matches!(grid.advance(200), Err(Error::MemoryLimit { .. })));
    assert!(grid.generation() > 0);
    free.advance(grid.generation()).unwrap();
    assert_same(&grid, &free);

    let mut grid = grid.with_memory_limit(usize::MAX);
    grid.advance(9).unwrap();
    free.advance(9).unwrap();
    assert_same(&grid, &free);
}

#[test]
fn erased_tiles_give_way_to_new_ones() {
    let dot = drawn("#");
    for pastes in [false, true] {
        let mut grid = blocks(70).with_memory_limit(72 * TILE);
        for x in (0..5000).step_by(50) {
            match pastes {
                true => grid.paste(&dot, x, 0).unwrap(),
                false => grid.set_cell(x, 0, true).unwrap(),
            }
            grid.set_cell(x, 0, false).unwrap();
        }
        assert_eq!(grid, blocks(70));
    }
}

#[test]
fn a_refused_edit_leaves_a_sleeping_grid_able_to_run() {
    let mut grid = blocks(100);
    grid.advance(10).unwrap();
    let mut grid = grid.with_memory_limit(110 * TILE);
    assert!(
        grid.set_run(
            Run {
                x: 0,
                y: 0,
                len: 1000
            },
            true
        )
        .is_err()
    );
    grid.advance(10).unwrap();
    assert_eq!(grid, blocks(100));
}

#[test]
fn a_pattern_that_has_shrunk_runs_under_a_small_limit() {
    let mut grid = blocks(1000);
    grid.paste(&drawn(GLIDER), 0, 0).unwrap();
    grid.advance(4).unwrap();
    for y in [-1000, -999] {
        grid.set_run(
            Run {
                x: 0,
                y,
                len: 1 << 30,
            },
            false,
        )
        .unwrap();
    }
    let mut grid = grid.with_memory_limit(64 * TILE);
    grid.advance(39_996).unwrap();
    assert!(
        grid.live_cells()
            .eq(cells(GLIDER).map(|(x, y)| (x + 10_000, y + 10_000)))
    );
}

#[test]
fn a_run_that_meets_the_limit_would_meet_it_again() {
    fn property(seed: u64) {
        let mut free = SparseGrid::from_stepper(&Grid::random(30, 30, 0.4, seed).unwrap()).unwrap();
        let mut grid = free
            .clone()
            .with_memory_limit((20 + seed as usize % 40) * TILE);
        if grid.advance(500).is_err() {
            assert!(matches!(grid.step(), Err(Error::MemoryLimit { .. })));
        }
        free.advance(grid.generation()).unwrap();
        assert_same(&grid, &free);
    }
    check(100, property as fn(u64));
}
