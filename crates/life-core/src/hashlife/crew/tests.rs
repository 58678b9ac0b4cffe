//! Threads, with thresholds so low that every jump is shared.

use core::cell::Cell;
use core::ops::ControlFlow::{Break, Continue};
use std::boxed::Box;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::vec::Vec;

use rayon::prelude::*;

use crate::conformance::{self, Make};
use crate::hashlife::table::PENDING;
use crate::model::{Random, assert_same};
use crate::{Error, Grid, HashLife, Rule, SparseGrid, Stepper};

std::thread_local! {
    /// The gifts that this thread has made, if it is to call the others at once.
    pub(super) static GIFTS: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Runs `work` in a pool of its own, and again until its threads have come in time for a gift.
fn on_threads(threads: usize, work: impl Fn() + Sync) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let has_shared = |_| {
        GIFTS.set(Some(0));
        work();
        GIFTS.get() > Some(0)
    };
    assert!(pool.unwrap().install(|| (0..200).any(has_shared)));
}

fn soup(side: usize, seed: u64) -> (HashLife, SparseGrid) {
    let cells = Grid::random(side, side, 0.4, seed).unwrap();
    let board = HashLife::from_stepper(&cells).unwrap();
    (board, SparseGrid::from_stepper(&cells).unwrap())
}

/// No square is stored twice, and none is left pending.
fn assert_is_tidy(board: &HashLife) {
    for table in (board.store.levels.iter()).flat_map(|level| [&level.branches, &level.shorts]) {
        for (id, entry) in (0..).zip(table.entries()) {
            assert_ne!(entry.result(), PENDING);
            let key = entry.key();
            assert!(key == [0; 4] || table.view().intern_alone(&key) == Some(id));
        }
    }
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
    on_threads(3, || {
        checks
            .iter()
            .for_each(|check| check(&|| Box::new(HashLife::new())))
    });
}

#[test]
fn any_threads_give_the_same_cells_within_the_limit() {
    for (seed, threads) in (0..).zip([2, 2, 3, 4, 16, 40]) {
        on_threads(threads, || {
            let (random, limit) = (
                &mut Random::new(seed),
                [1 << 20, 1 << 30][seed as usize % 2],
            );
            let (board, mut sparse) = soup(300, seed);
            let mut board = board.with_memory_limit(limit);
            for (rule, most) in [
                (Rule::LIFE, 2000),
                (Rule::LIFE, 9),
                (random.rule_without_b0(), 70),
            ] {
                let generations = (most - random.below(most / 2)) as u64;
                for board in [&mut board as &mut dyn Stepper, &mut sparse] {
                    board.set_rule(rule).unwrap();
                    board.advance(generations).unwrap();
                }
                assert_same(&board, &sparse);
                assert_is_tidy(&board);
                assert!(board.memory_used() <= limit);
                assert!(limit > 1 << 20 || board.store.collections > 0);
            }
        });
    }
}

#[test]
fn a_jump_that_stops_panics_or_outgrows_the_limit_leaves_the_board_whole() {
    on_threads(4, || {
        let (mut board, mut sparse) = soup(900, 3);
        // Jumps end at powers of two, so any other report comes from within one.
        let stop = &mut |progress: crate::Progress| match progress.done.is_power_of_two() {
            true => Continue(()),
            false => Break(()),
        };
        assert!(board.advance_with(1 << 30, stop).unwrap() < 1 << 30);
        assert_is_tidy(&board);
        let panics = &mut |progress| stop(progress).map_break(|()| panic!("within a jump"));
        assert!(catch_unwind(AssertUnwindSafe(|| board.advance_with(1 << 30, panics))).is_err());
        assert_is_tidy(&board);
        board.advance(100).unwrap();
        sparse.advance(board.generation()).unwrap();
        assert_same(&board, &sparse);

        let seeds = board.with_rule("B2/S".parse().unwrap()).unwrap();
        let mut board = seeds.clone().with_memory_limit(1 << 20);
        assert!(matches!(
            board.advance(1 << 20),
            Err(Error::MemoryLimit { .. })
        ));
        assert!(board == seeds && board.memory_used() <= 1 << 20);
        assert_is_tidy(&board);
    });
}

/// The threads that a jump calls for are then often busy, or come while their own jump reports.
#[test]
fn every_thread_of_a_pool_can_run_a_board_and_use_the_pool_as_it_reports() {
    on_threads(3, || {
        let run = |seed| {
            GIFTS.set(GIFTS.get().or(Some(0)));
            let (mut board, mut sparse) = soup(100 + 50 * seed as usize, seed);
            let report = &mut |_| {
                assert_eq!((0..99).into_par_iter().collect::<Vec<u32>>().len(), 99);
                Continue(())
            };
            board.advance_with(700, report).unwrap();
            sparse.advance(700).unwrap();
            assert_same(&board, &sparse);
        };
        (0..5_u64).into_par_iter().for_each(run);
    });
}
