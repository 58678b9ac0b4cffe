//! A real process, killed at random moments.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, thread};

use life_core::stream::StorageErrorKind::Locked;
use life_core::{Edges, Stepper, StreamGrid};

use super::support::{contents, refusal, soup};
use crate::model::{Random, assert_same};

/// Set to a board's folder, it makes the test below the process to be killed.
const VICTIM: &str = "LIFE_TEST_VICTIM";
const NAME: &str = "stream::kills::a_process_killed_at_random_never_loses_the_board";

#[test]
fn a_process_killed_at_random_never_loses_the_board() {
    if let Some(dir) = env::var_os(VICTIM) {
        let mut board = StreamGrid::open(dir).unwrap();
        // This ends when it is killed, or when no one reads any more.
        loop {
            println!("\ncommitted {}", board.generation());
            board.advance(3).unwrap();
        }
    }

    let (dir, grid, mut board) = soup(500, 120, 20);
    let mut grid = grid.with_edges(Edges::Wrap);
    board.set_edges(Edges::Wrap).unwrap();
    // This rule keeps the soup from settling, where a mix of generations might pass unseen.
    for board in [&mut board as &mut dyn Stepper, &mut grid] {
        board.set_rule("B1357/S02468".parse().unwrap()).unwrap();
    }
    drop(board);
    let (random, mut interrupted) = (&mut Random::new(1), 0);
    for _ in 0..100 {
        let mut victim = Command::new(env::current_exe().unwrap())
            .args(["--exact", NAME, "--nocapture"])
            .env(VICTIM, dir.path())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = BufReader::new(victim.stdout.take().unwrap()).lines();
        let mut reported =
            lines.filter_map(|line| line.unwrap().strip_prefix("committed ")?.parse().ok());
        assert_eq!(reported.next(), Some(grid.generation()));
        refusal(StreamGrid::open(&dir), Locked);
        thread::sleep(Duration::from_micros(random.below(8000) as u64));
        victim.kill().unwrap();
        victim.wait().unwrap();

        interrupted += usize::from(contents(&dir).len() > 6 + 2);
        let board = StreamGrid::open(&dir).unwrap();
        let last = reported.last().unwrap_or(grid.generation());
        assert!([last, last + 3].contains(&board.generation()));
        grid.advance(board.generation() - grid.generation());
        assert_same(&board, &grid);
        assert_eq!(contents(&dir).len(), 6 + 2);
    }
    assert!(interrupted > 0, "no kill came in the middle of a pass");
}
