//! What only the inside can check: every kernel, sleep, and the freeing of tiles.

use std::vec::Vec;

use super::SparseGrid;
use super::slot::Slot;
use super::store::BYTES_A_TILE;
use super::wake::is_worth_scanning;
use crate::kernel::Kernel;
use crate::model::{Random, assert_same, check, runs};
use crate::{Grid, Rect, Rule, Run, Stepper};

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

fn awake(grid: &SparseGrid) -> usize {
    grid.store.awake()
}

/// Small soups settle between the edits, so that those land on sleeping tiles.
fn agrees_with_a_dense_grid(seed: u64) {
    const SIDE: i64 = 400;
    let random = &mut Random::new(seed);
    let origin = -SIDE / 2 + random.below(16) as i64;
    let mut sparse = SparseGrid::new();
    let mut dense = Grid::new(SIDE as usize, SIDE as usize).unwrap();
    let calm: [Rule; 4] =
        ["B3/S23", "B36/S23", "B3/S", "B4/S01234"].map(|text| text.parse().unwrap());
    while dense.generation() < 150 {
        let stamp = Grid::random(
            1 + random.below(20),
            1 + random.below(20),
            0.4,
            random.word(),
        )
        .unwrap();
        let [x, y] = [(); 2].map(|()| SIDE / 2 - 20 + random.below(30) as i64);
        let len = random.below(20) as u64;
        let alive = random.below(2) == 0;
        let action = random.below(10);
        let rule = if random.below(4) == 0 {
            random.rule_without_b0()
        } else {
            calm[random.below(4)]
        };
        let steps = random.below(16) as u64;
        let act = |board: &mut dyn Stepper, x, y| match action {
            0 | 1 => board.paste(&stamp, x, y),
            2 => board.set_cell(x, y, alive),
            3 | 4 => board.set_run(Run { x, y, len }, alive),
            5 => board.set_rule(rule),
            _ => board.advance(steps),
        };
        act(&mut sparse, x + origin, y + origin).unwrap();
        act(&mut dense, x, y).unwrap();
        if random.below(4) == 0 {
            sparse.store.sort();
        }
        let moved = |run: Run| Run {
            x: run.x + origin,
            y: run.y + origin,
            ..run
        };
        let expected: Vec<Run> = runs(&dense, Rect::ALL).into_iter().map(moved).collect();
        assert!(
            runs(&sparse, Rect::ALL) == expected,
            "seed {seed}, action {action}"
        );
    }
}

#[test]
fn every_kernel_agrees_with_a_dense_grid_through_edits() {
    Kernel::each(|| (0..60).for_each(agrees_with_a_dense_grid));
}

/// Links are also worked out from other links, with no lookup.
#[test]
fn links_lead_to_the_overlapped_tiles() {
    let mut grid = SparseGrid::from_stepper(&Grid::random(30, 30, 0.4, 1).unwrap()).unwrap();
    for _ in 0..20 {
        grid.advance(25).unwrap();
        let store = &grid.store;
        for phase in [store.phase, !store.phase] {
            for (links, &key) in store.layer(phase).links.iter().zip(store.index().keys()) {
                for (&link, expected) in links.iter().zip(phase.overlapped(key)) {
                    assert!(link == Slot::NONE || store.key(link) == expected);
                }
            }
        }
    }
}

#[test]
fn freeing_and_sorting_tiles_at_any_moment_changes_nothing() {
    fn property(seed: u64) {
        let mut eager =
            SparseGrid::from_stepper(&Grid::random(30, 30, 0.4, seed).unwrap()).unwrap();
        let mut plain = eager.clone();
        for _ in 0..200 {
            eager.step().unwrap();
            eager.store.free_empty();
            eager.store.sort();
        }
        plain.advance(200).unwrap();
        assert_same(&eager, &plain);
    }
    check(20, property as fn(u64));
}

/// Among many sleeping tiles, marks are gathered through links instead of by a scan.
#[test]
fn a_large_sleeping_field_does_not_change_a_soup_beside_it() {
    let field = (0..40_000).map(|i| (i / 4 * 20 + i % 2, 10_000 + i / 2 % 2));
    let field = SparseGrid::from_cells(field).unwrap();
    let near = Rect::new(-1000, -1000, 2000, 2000);
    Kernel::each(|| {
        let (mut crowded, mut alone) = (field.clone(), SparseGrid::new());
        crowded.engine = alone.engine;
        for seed in 0..20 {
            for grid in [&mut crowded, &mut alone] {
                grid.paste(
                    &Grid::random(9, 9, 0.4, seed).unwrap(),
                    seed as i64 - 14,
                    -4,
                )
                .unwrap();
                grid.advance(10 + seed).unwrap();
            }
            assert!(!is_worth_scanning(crowded.store.len(), awake(&crowded)));
            assert_eq!(runs(&crowded, near), runs(&alone, near));
        }
    });
}

#[test]
fn still_lifes_and_blinkers_sleep() {
    let shapes = [(0, 0), (1, 0), (0, 1), (1, 1), (5, 5), (6, 5), (7, 5)];
    let field = (0..400).flat_map(|i| shapes.map(|(x, y)| (x + i % 20 * 11, y + i / 20 * 11)));
    let mut grid = SparseGrid::from_cells(field.chain(GLIDER.map(|(x, y)| (x + 300, y)))).unwrap();
    grid.advance(3).unwrap();
    for _ in 0..100 {
        grid.step().unwrap();
        assert!((1..=4).contains(&awake(&grid)));
    }
}

#[test]
fn two_gliders_take_the_same_work_at_any_distance() {
    let work = |distance: i64| {
        let far = GLIDER.map(|(x, y)| (x + distance, y));
        let mut grid = SparseGrid::from_cells(GLIDER.into_iter().chain(far)).unwrap();
        let step = |_| grid.step().map(|()| awake(&grid)).unwrap();
        (0..2000).map(step).sum::<usize>()
    };
    // Both distances are 2 more than a multiple of a tile's width.
    assert_eq!(work((1 << 60) + 8), work(100));
}

#[test]
fn a_lone_glider_stays_at_a_constant_memory() {
    let mut grid = SparseGrid::from_cells(GLIDER)
        .unwrap()
        .with_memory_limit(256 * BYTES_A_TILE);
    grid.advance(1_000_000).unwrap();
    assert!(
        grid.live_cells()
            .eq(GLIDER.map(|(x, y)| (x + 250_000, y + 250_000)))
    );
    assert!(grid.store.capacity() <= 256);
}

#[test]
fn a_pattern_that_dies_gives_its_memory_back() {
    let mut grid = SparseGrid::from_cells((0..5000).map(|i| (i * 50, i))).unwrap();
    grid.advance(5).unwrap();
    assert_eq!(grid.store.len(), 0);
    assert!(grid.store.capacity() <= 512);
}

#[test]
fn edits_alone_do_not_pile_up_empty_tiles() {
    let mut grid = SparseGrid::from_cells(GLIDER).unwrap();
    for x in (100..500_000).step_by(50) {
        grid.set_cell(x, 0, true).unwrap();
        grid.set_cell(x, 0, false).unwrap();
    }
    assert!(grid.store.len() < 200);
    grid.advance(4).unwrap();
    assert!(grid.live_cells().eq(GLIDER.map(|(x, y)| (x + 1, y + 1))));
}

#[test]
fn a_tile_takes_the_documented_memory() {
    assert_eq!(BYTES_A_TILE, 136);
}

/// A search bisects the sorted tiles, but must test all the others.
#[test]
fn erasing_long_runs_soon_sorts_the_tiles() {
    let cell = |i: i64| (i * 7919 % 1000 * 100, i * 7919 % 1000 * 20);
    let mut grid = SparseGrid::from_cells((0..1000).map(cell)).unwrap();
    for (_, y) in (0..40).map(cell) {
        grid.set_area(Rect::new(0, y, 1 << 40, 1), false).unwrap();
    }
    assert_eq!(grid.store.index().unsorted(), 0);
    assert!(grid.store.index().keys().is_sorted());
    assert_eq!(grid, SparseGrid::from_cells((40..1000).map(cell)).unwrap());
}
