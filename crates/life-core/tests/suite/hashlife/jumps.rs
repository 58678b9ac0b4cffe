//! Long and uneven jumps, their progress, and the plane's edges.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};

use life_core::{Error, Grid, HashLife, Rect, Rule, Run, SparseGrid, Stepper};

use super::{GLIDER, R_PENTOMINO, drawn, offset, sow};
use crate::model::{Random, assert_same, check};

fn gosper_gun() -> HashLife {
    drawn(&[
        "........................#",
        "......................#.#",
        "............##......##............##",
        "...........#...#....##............##",
        "##........#.....#...##",
        "##........#...#.##....#.#",
        "..........#.....#.......#",
        "...........#...#",
        "............##",
    ])
}

#[test]
fn agrees_with_sparse_grid_through_jumps_and_edits() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let limit = [1 << 30, 1 << 20][random.below(2)];
        let mut board = HashLife::new().with_memory_limit(limit);
        let mut sparse = SparseGrid::new();
        for _ in 0..5 {
            sow(random, 70, &mut [&mut board, &mut sparse]);
            // Most rules explode, so theirs are the short jumps.
            let (rule, longest) = match random.below(3) {
                0 => (random.rule_without_b0(), 40),
                _ => (Rule::LIFE, 700),
            };
            let generations = random.below(longest) as u64;
            let (x, y) = (offset(random, 90), offset(random, 60));
            let (len, alive) = (random.below(70) as u64, random.below(2) == 0);
            let is_watched = random.below(2) == 0;
            for board in [&mut board as &mut dyn Stepper, &mut sparse] {
                board.set_rule(rule).unwrap();
                board.set_run(Run { x, y, len }, alive).unwrap();
                if is_watched {
                    let done = board.advance_with(generations, &mut |_| ControlFlow::Continue(()));
                    assert_eq!(done.unwrap(), generations);
                } else {
                    board.advance(generations).unwrap();
                }
            }
            assert_same(&board, &sparse);
        }
    }
    check(24, property as fn(u64));
}

#[test]
fn a_jump_equals_its_parts() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let parts = [(); 3].map(|()| random.word() >> (3 + random.below(50)));
        let (mut whole, mut pieced) = (gosper_gun(), gosper_gun());
        whole.advance(parts.iter().sum()).unwrap();
        for part in parts {
            pieced.advance(part).unwrap();
        }
        assert_eq!(whole, pieced);
    }
    check(8, property as fn(u64));
}

#[test]
fn gives_the_known_populations() {
    let mut gun = gosper_gun();
    gun.advance(1 << 40).unwrap();
    assert_eq!(gun.population(), 183_251_938_004);

    let mut rows = vec![".#", "#.#", ".#"];
    rows.extend([""; 7]);
    rows.extend(["........#", "......#.#", ".....##.#", "", "....###"]);
    let mut lidka = drawn(&rows);
    lidka.advance(1 << 20).unwrap();
    assert_eq!(lidka.population(), 1623);
}

#[test]
fn runs_to_the_last_generation() {
    let (mut empty, mut blinker) = (HashLife::new(), drawn(&["###"]));
    empty.advance(u64::MAX).unwrap();
    blinker.advance(u64::MAX).unwrap();
    assert_eq!([empty.generation(), blinker.generation()], [u64::MAX; 2]);
    assert_eq!(blinker.bounds(), Some(Rect::new(1, -1, 1, 3)));
}

#[test]
fn stops_a_far_glider_on_the_planes_last_cell() {
    for (dx, dy) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
        let cells = GLIDER.map(|(x, y)| ((x + (1 << 61)) * dx, (y + (1 << 60)) * dy));
        let mut board = HashLife::from_cells(cells).unwrap();
        let error = board.advance(u64::MAX).unwrap_err();
        assert!(
            matches!(error, Error::LeftPlane { generation } if generation == board.generation())
        );
        assert_eq!(board.population(), 5);
        let mut sparse = SparseGrid::from_stepper(&board).unwrap();
        assert!(matches!(sparse.step(), Err(Error::LeftPlane { .. })));
    }
}

#[test]
fn oscillators_on_the_edge_rows_jump_far() {
    let (first, last) = (Rect::ALL.left(), Rect::ALL.right() - 1);
    let block = [(0, 0), (1, 0), (0, 1), (1, 1)];
    let mut cells = vec![(0, first), (0, first + 1), (0, first + 2)];
    for (left, top) in [
        (first, first),
        (last - 1, first),
        (first, last - 1),
        (last - 1, last - 1),
    ] {
        cells.extend(block.map(|(x, y)| (left + x, top + y)));
    }
    let mut board = HashLife::from_cells(cells.clone()).unwrap();
    let mut sparse = SparseGrid::from_cells(cells).unwrap();
    assert_eq!(board.bounds(), Some(Rect::ALL));
    assert_eq!(HashLife::from_nodes(board.nodes()).unwrap(), board);
    assert_eq!(HashLife::from_stepper(&board).unwrap(), board);

    board.advance((1 << 50) + 1).unwrap();
    sparse.step().unwrap();
    sparse.set_generation((1 << 50) + 1).unwrap();
    assert_same(&board, &sparse);
}

fn large_soup() -> (HashLife, SparseGrid) {
    let soup = Grid::random(900, 900, 0.4, 3).unwrap();
    let board = HashLife::from_stepper(&soup).unwrap();
    (board, SparseGrid::from_stepper(&soup).unwrap())
}

#[test]
fn stops_within_a_jump_and_carries_on() {
    let (mut board, mut sparse) = large_soup();
    let mut reports = Vec::new();
    // Jumps end at powers of two, so any other report comes from within one.
    let done = board.advance_with(1 << 30, &mut |progress| {
        reports.push(progress.done);
        match progress.done.is_power_of_two() {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        }
    });
    let done = done.unwrap();
    assert!(reports.is_sorted() && reports.last() > Some(&done));
    sparse.advance(done).unwrap();
    assert_same(&board, &sparse);

    board.advance(done).unwrap();
    sparse.advance(done).unwrap();
    assert_same(&board, &sparse);
}

#[test]
fn survives_a_panic_in_the_progress_callback() {
    let (mut board, mut sparse) = large_soup();
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        board.advance_with(1 << 30, &mut |progress| {
            assert!(progress.done.is_power_of_two(), "within a jump");
            ControlFlow::Continue(())
        })
    }));
    assert!(outcome.is_err());
    board.advance(board.generation()).unwrap();
    sparse.advance(board.generation()).unwrap();
    assert_same(&board, &sparse);
}

#[test]
fn a_new_rule_forgets_the_old_results() {
    let mut board = HashLife::from_cells(R_PENTOMINO).unwrap();
    let mut fresh = board.clone();
    board.advance(100).unwrap();
    for run in crate::model::runs(&board, Rect::ALL) {
        board.set_run(run, false).unwrap();
    }
    board.paste(&fresh, 0, 0).unwrap();
    for board in [&mut board, &mut fresh] {
        board.set_rule("B34/S23".parse().unwrap()).unwrap();
        board.advance(100).unwrap();
    }
    assert_eq!(board, fresh);
}
