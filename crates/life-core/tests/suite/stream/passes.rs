//! Passes whose jobs the caller runs.

use life_core::stream::StorageErrorKind::{Missing, Unfinished};
use life_core::stream::{PassId, run_job};
use life_core::{Edges, Error, Stepper, StreamGrid};

use super::support::{contents, refusal, soup};
use crate::model::assert_same;

#[test]
fn jobs_run_in_any_order_at_once_and_more_than_once() {
    let (dir, grid, mut board) = soup(100, 40, 7);
    let rule = "B2/S34H".parse().unwrap();
    board.set_rule(rule).unwrap();
    board.set_edges(Edges::Wrap).unwrap();
    let pass = board.begin_pass(20).unwrap();
    let (id, jobs) = (pass.id().to_string().parse().unwrap(), pass.jobs());
    assert_eq!((jobs, pass.generations()), (6, 20));
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| {
                (0..jobs)
                    .rev()
                    .for_each(|job| run_job(&dir, id, job).unwrap())
            });
        }
    });
    assert_eq!(pass.unfinished_jobs(), [0; 0]);
    pass.commit().unwrap();

    let mut grid = grid.with_edges(Edges::Wrap).with_rule(rule);
    grid.advance(20);
    assert_same(&board, &grid);
    assert_eq!(contents(&dir).len(), 6 + 2);
    refusal(run_job(&dir, id, 0), Missing);
}

#[test]
fn a_commit_refuses_unless_every_job_is_complete() {
    let (dir, grid, mut board) = soup(100, 9, 3);
    let before = contents(&dir);
    let pass = board.begin_pass(2).unwrap();
    for job in [0, 2] {
        run_job(&dir, pass.id(), job).unwrap();
    }
    assert_eq!(pass.unfinished_jobs(), [1]);
    let message = refusal(pass.commit(), Unfinished).to_string();
    assert!(message.contains("job 1 of pass"), "{message}");
    assert_same(&board, &grid);
    assert_eq!(contents(&dir), before);
}

#[test]
fn a_pass_that_is_given_up_leaves_nothing() {
    let (dir, _, mut board) = soup(100, 9, 3);
    let before = contents(&dir);
    let pass = board.begin_pass(2).unwrap();
    let id = pass.id();
    run_job(&dir, id, 0).unwrap();
    assert!(matches!(run_job(&dir, id, 3), Err(Error::Invalid { .. })));
    drop(pass);
    refusal(run_job(&dir, id, 1), Missing);
    assert_eq!(contents(&dir), before);

    // As if the holder had died.
    let pass = board.begin_pass(2).unwrap();
    assert_ne!(pass.id(), id);
    run_job(&dir, pass.id(), 0).unwrap();
    std::mem::forget(pass);
    drop(board);
    assert_eq!(contents(&dir).len(), before.len() + 2);
    StreamGrid::open(&dir).unwrap();
    assert_eq!(contents(&dir), before);
}

#[test]
fn a_pass_may_have_no_jobs_or_no_generations() {
    for (width, height, generations) in [(5, 0, 0), (5, 0, 4), (0, 2, 4), (5, 2, 0)] {
        let (dir, mut grid, mut board) = soup(width, height, 1);
        board.set_edges(Edges::Wrap).unwrap();
        let pass = board.begin_pass(generations).unwrap();
        (0..pass.jobs()).for_each(|job| run_job(&dir, pass.id(), job).unwrap());
        pass.commit().unwrap();
        grid.advance(generations);
        assert_same(&board, &grid);
        assert_eq!(contents(&dir).len(), height + 2);
    }
}

#[test]
fn a_pass_id_is_sixteen_digits() {
    for text in [
        "",
        "12",
        "+123456789abcdef",
        "0123456789abcdeg",
        "../../0123456789",
    ] {
        assert!(
            matches!(text.parse::<PassId>(), Err(Error::Invalid { .. })),
            "{text}"
        );
    }
}

#[test]
fn a_job_that_its_pass_does_not_wait_for_is_told_so() {
    let (dir, grid, mut board) = soup(4000, 600, 200);
    for _ in 0..20 {
        let pass = board.begin_pass(64).unwrap();
        let (id, files) = (pass.id(), std::fs::read_dir(&dir).unwrap().count());
        std::thread::scope(|scope| {
            let job = scope.spawn(|| run_job(&dir, id, 1));
            while std::fs::read_dir(&dir).unwrap().count() == files && !job.is_finished() {
                std::thread::yield_now();
            }
            drop(pass);
            let outcome = job.join().unwrap();
            if outcome.is_err() {
                let error = refusal(outcome, Missing);
                assert!(error.path().ends_with(format!("life-{id}.pass")), "{error}");
            }
        });
        drop(board);
        board = StreamGrid::open(&dir).unwrap();
    }
    assert!(board.window(board.topology().area()).unwrap() == grid);
}
