//! Living with the host program's use of rayon.
//!
//! The global pool can be built only once, so each test runs in a process of its own.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::process::Command;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;
use std::{env, io, thread};

use life_core::{Grid, HashLife, SparseGrid, Stepper, thread_count};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

/// Runs the calling test again as a new process, and there runs `test`.
fn in_own_process(test: fn()) {
    const IS_CHILD: &str = "LIFE_TEST_IS_CHILD";

    if env::var_os(IS_CHILD).is_some() {
        return test();
    }
    let output = Command::new(env::current_exe().unwrap())
        .args(["--exact", thread::current().name().unwrap()])
        .env(IS_CHILD, "1")
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains("1 passed"), "{output:?}");
}

fn start_global_pool(threads: usize) {
    let builder = ThreadPoolBuilder::new().num_threads(threads);
    builder.build_global().unwrap();
}

/// Starts the global pool, and blocks each of its threads on a channel. If one is left waiting for
/// long it gives up and closes its channel, so that the test fails instead of hanging.
fn block_global_pool() -> [Sender<()>; 2] {
    start_global_pool(2);
    [(); 2].map(|()| {
        let (started, has_started) = mpsc::channel();
        let (release, is_released) = mpsc::channel();
        rayon::spawn(move || {
            started.send(()).unwrap();
            let _ = is_released.recv_timeout(Duration::from_secs(60));
        });
        has_started.recv().unwrap();
        release
    })
}

fn assert_is_still_blocked(pool: [Sender<()>; 2]) {
    for release in pool {
        assert!(release.send(()).is_ok(), "a step waited for the pool");
    }
}

/// A soup on each unbounded backend, large enough that threads would seem worth their cost.
fn large_boards(seed: u64) -> (HashLife, SparseGrid) {
    let soup = Grid::random(1500, 1500, 0.4, seed).unwrap();
    let tree = HashLife::from_stepper(&soup).unwrap();
    let tiles = SparseGrid::from_stepper(&soup).unwrap();
    (tree, tiles)
}

#[test]
fn unbounded_boards_step_while_the_pool_is_blocked() {
    in_own_process(|| {
        let (mut tree, mut tiles) = large_boards(1);
        let pool = block_global_pool();
        tree.advance(100).unwrap();
        tiles.advance(100).unwrap();
        assert_is_still_blocked(pool);
        assert_eq!(tree.population(), tiles.population());
    });
}

#[test]
fn unbounded_boards_report_progress_while_the_pool_sleeps() {
    in_own_process(|| {
        let (mut tree, mut tiles) = large_boards(1);
        let pool = block_global_pool();
        for board in [&mut tree as &mut dyn Stepper, &mut tiles] {
            let mut reports = 0;
            let mut count = |_| {
                reports += 1;
                ControlFlow::Continue(())
            };
            assert_eq!(board.advance_with(256, &mut count).unwrap(), 256);
            // HashLife makes nine jumps, so some of its reports come from within one.
            assert!(reports > 9, "{reports}");
        }
        assert_is_still_blocked(pool);
    });
}

/// A step that ran another item's job while it waited would borrow the same boards twice.
#[test]
fn unbounded_boards_run_none_of_the_pools_other_jobs() {
    thread_local! {
        static BOARDS: RefCell<(HashLife, SparseGrid)> = RefCell::default();
    }
    in_own_process(|| {
        start_global_pool(4);
        (0..8_u32).into_par_iter().with_max_len(1).for_each(|seed| {
            BOARDS.with_borrow_mut(|boards| {
                *boards = large_boards(seed.into());
                let (tree, tiles) = boards;
                tree.advance(100).unwrap();
                tiles.advance(100).unwrap();
                assert_eq!(tree.population(), tiles.population());
            });
        });
    });
}

#[test]
fn the_thread_count_is_that_of_the_hosts_pool() {
    in_own_process(|| {
        start_global_pool(3);
        assert_eq!(thread_count(), 3);
    });
}

#[test]
fn there_is_one_thread_after_the_hosts_pool_has_failed_to_start() {
    in_own_process(|| {
        let refuse = |_| Err(io::Error::other("no more threads"));
        let builder = ThreadPoolBuilder::new().spawn_handler(refuse);
        assert!(builder.build_global().is_err());
        assert_eq!(thread_count(), 1);

        // A grid this large would use the pool.
        let mut grid = Grid::new(4096, 4096).unwrap();
        grid.paste(&Grid::from_rows([[1, 1, 1]]).unwrap(), 9, 9)
            .unwrap();
        grid.advance(9);
        assert!(grid.live_cells().eq([(10, 8), (10, 9), (10, 10)]));
    });
}
