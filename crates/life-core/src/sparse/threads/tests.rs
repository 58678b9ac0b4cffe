//! Threads, with thresholds so low that every generation is shared.

use core::cell::Cell;
use core::ops::ControlFlow;
use std::boxed::Box;

use super::{BYTES_A_TILE, Sharing};
use crate::conformance::{self, Make};
use crate::kernel::Kernel;
use crate::model::{Random, assert_same};
use crate::{Error, Grid, SparseGrid, Stepper};

std::thread_local! {
    /// The tiles that this thread has shared out.
    pub(super) static SHARED: Cell<usize> = const { Cell::new(0) };
}

/// Runs `work` in a pool of its own, and counts the tiles that it shares out.
fn on_threads(threads: usize, work: impl FnOnce() + Send) -> usize {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.unwrap().install(|| {
        work();
        SHARED.get()
    })
}

fn eager(share: usize) -> SparseGrid {
    let mut grid = SparseGrid::new();
    grid.schedule.sharing = Sharing {
        share,
        least_awake: 1,
        least_work: 1,
    };
    grid
}

fn soup(mut grid: SparseGrid, side: usize, seed: u64) -> SparseGrid {
    let cells = Grid::random(side, side, 0.4, seed).unwrap();
    grid.paste(&cells, 0, 0).unwrap();
    grid
}

#[test]
fn every_check_that_steps_holds_on_three_threads() {
    let checks: [fn(Make); 6] = [
        conformance::follows_the_model_through_edits,
        conformance::follows_the_model_through_stamps,
        conformance::refuses_generation_overflow,
        conformance::reports_progress_and_stops,
        conformance::steps_the_same_when_transformed,
        conformance::stops_whole_at_the_planes_end,
    ];
    for check in checks {
        assert!(on_threads(3, || check(&|| Box::new(eager(3)))) > 0);
    }
}

#[test]
fn every_kernel_gives_the_cells_of_one_thread() {
    let agrees = |seed| {
        let random = &mut Random::new(seed);
        let mut alone = soup(SparseGrid::new(), 150, seed);
        let mut shared = soup(eager([1, 8, 45, 64][seed as usize]), 150, seed);
        for _ in 0..5 {
            let [x, y, steps] = [150, 150, 60].map(|limit| random.below(limit) as i64);
            for grid in [&mut alone, &mut shared] {
                grid.paste(&soup(SparseGrid::new(), 9, seed), x, y).unwrap();
                grid.advance(steps as u64).unwrap();
            }
            assert_same(&shared, &alone);
        }
    };
    Kernel::each(|| {
        (0..4).for_each(|seed| assert!(on_threads(2 + seed as usize, || agrees(seed)) > 0))
    });
}

#[test]
fn the_memory_limit_is_met_at_the_same_generation() {
    for tiles in [70, 129, 133, 300] {
        let run = |grid: SparseGrid| {
            let grid = soup(grid, 40, 1).with_memory_limit(tiles * BYTES_A_TILE);
            let mut grid = grid.with_rule("B2/S".parse().unwrap()).unwrap();
            assert!(matches!(grid.advance(999), Err(Error::MemoryLimit { .. })));
            assert!(grid.store.capacity() <= tiles);
            grid
        };
        assert!(on_threads(3, || assert_same(&run(eager(5)), &run(SparseGrid::new()))) > 0);
    }
}

#[test]
fn only_large_patterns_are_shared_and_they_can_be_stopped() {
    assert_eq!(
        on_threads(2, || soup(SparseGrid::new(), 600, 1).advance(100).unwrap()),
        0
    );
    let (mut large, mut reports) = (soup(SparseGrid::new(), 1500, 1), 0);
    let mut alone = large.clone();
    let stop_soon = &mut |_| {
        reports += 1;
        if reports == 19 {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    assert!(on_threads(2, || drop(large.advance_with(u64::MAX, stop_soon))) > 0);
    assert!(large.generation() < 200);
    assert_eq!(
        on_threads(1, || alone.advance(large.generation()).unwrap()),
        0
    );
    assert_eq!(large, alone);
}
