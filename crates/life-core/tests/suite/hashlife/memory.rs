//! The memory limit.

use std::ops::ControlFlow;

use life_core::{Error, Grid, HashLife, Rect, Run, SparseGrid, Stepper};

use super::{R_PENTOMINO, sow};
use crate::model::{Random, assert_same, check};

#[test]
fn any_limit_gives_the_right_cells_or_an_error() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let (mut board, mut sparse) = (HashLife::new(), SparseGrid::new());
        sow(random, 100, &mut [&mut board, &mut sparse]);
        let (limit, generations) = (random.below(100_000), random.below(1500) as u64);
        let mut board = board.with_memory_limit(limit);
        match board.advance_with(generations, &mut |_| ControlFlow::Continue(())) {
            Ok(done) => assert_eq!(done, generations),
            Err(error) => assert!(matches!(error, Error::MemoryLimit { .. }) && limit < 80_000),
        }
        sparse.advance(board.generation()).unwrap();
        assert_same(&board, &sparse);

        let mut board = board.with_memory_limit(1 << 30);
        board.advance(100).unwrap();
        sparse.advance(100).unwrap();
        assert_same(&board, &sparse);
    }
    check(40, property as fn(u64));
}

#[test]
fn a_pattern_that_outgrows_the_limit_is_an_error() {
    let mut board = HashLife::from_stepper(&Grid::random(40, 40, 0.2, 1).unwrap()).unwrap();
    board.set_rule("B2/S".parse().unwrap()).unwrap();
    let (before, mut board) = (board.clone(), board.with_memory_limit(100_000));
    assert_eq!(
        board.advance(1 << 20).unwrap_err().to_string(),
        "the pattern's quadtree would need more than the memory limit of 100000 bytes"
    );
    assert_same(&board, &before);
}

#[test]
fn an_edit_that_does_not_fit_changes_nothing() {
    let before = HashLife::from_cells(R_PENTOMINO).unwrap();
    let soup = Grid::random(900, 900, 0.5, 1).unwrap();
    let refused = |result| assert!(matches!(result, Err(Error::MemoryLimit { .. })));

    let mut board = before.clone().with_memory_limit(40_000);
    refused(board.paste(&soup, 0, 0));
    refused(board.paste(&HashLife::from_stepper(&soup).unwrap(), 3, 3));
    assert_same(&board, &before);

    let mut board = board.with_memory_limit(0);
    let (x, y, len) = (99, 99, 1 << 40);
    refused(board.set_run(Run { x, y, len }, true));
    assert_same(&board, &before);
}

#[test]
fn a_long_jump_stays_within_the_limit() {
    assert!(HashLife::new().memory_used() < 1024);
    let soup = Grid::random(300, 300, 0.4, 2).unwrap();
    let (mut roomy, limit) = (HashLife::from_stepper(&soup).unwrap(), 400_000);
    let mut tight = roomy.clone().with_memory_limit(limit);
    for generations in [2000, 1, 77, 500] {
        roomy.advance(generations).unwrap();
        tight.advance(generations).unwrap();
        assert!(tight.memory_used() <= limit, "{tight:?}");
    }
    assert!(roomy.memory_used() > 5 * limit, "{roomy:?}");
    assert_eq!(tight, roomy);
}

#[test]
fn a_lower_limit_takes_back_all_that_earlier_jumps_used() {
    let soup = Grid::random(200, 200, 0.4, 2).unwrap();
    let mut board = HashLife::from_stepper(&soup).unwrap();
    board.advance(1 << 50).unwrap();
    for run in crate::model::runs(&board, Rect::ALL) {
        board.set_run(run, false).unwrap();
    }
    let mut board = board.with_memory_limit(24 << 10);
    assert!(board.memory_used() < 1024, "{board:?}");
    let r_pentomino = HashLife::from_cells(R_PENTOMINO).unwrap();
    board.paste(&r_pentomino, 0, 0).unwrap();
    board.advance(1103).unwrap();
    assert_eq!(board.population(), 116);
}

#[test]
fn a_call_that_is_refused_keeps_to_the_limit_and_does_not_use_it_up() {
    for limit in (4..24).map(|kibibytes| kibibytes << 10) {
        let mut board = HashLife::from_cells(R_PENTOMINO)
            .unwrap()
            .with_memory_limit(limit);
        let could_step = board.clone().step().is_ok();
        assert!(board.advance(1 << 60).is_err());
        assert!(board.memory_used() <= limit, "{board:?}");
        assert!(board.step().is_ok() || !could_step, "{board:?}");
        let _ = board.set_cell(1 << 61, 0, true);
        assert!(board.memory_used() <= limit, "{board:?}");
    }
}
