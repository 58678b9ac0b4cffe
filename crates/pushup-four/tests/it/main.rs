//! The crate's tests, through its public API.

mod board;
mod data;
mod game;
mod ladder;
mod model;
mod opponent;
mod properties;
mod random;
mod retrograde;
mod review;
mod solver;
mod soundness;
#[cfg(feature = "serde")]
mod stored;

use pushup_four::{Game, Rules};

/// A standard game on 6 × 7 after some moves.
fn after(moves: &str) -> Game {
    game_after(6, 7, Rules::new(), moves)
}

fn game_after(rows: usize, columns: usize, rules: Rules, moves: &str) -> Game {
    let mut game = Game::with_rules(rows, columns, rules).unwrap();
    game.play_all(moves).unwrap();
    game
}

/// The fields of each row of a data file, less the heading. A lone `-` is an empty field.
fn table<const N: usize>(text: &str) -> impl Iterator<Item = [&str; N]> {
    text.lines().skip(1).map(|line| {
        let fields = line
            .split('\t')
            .map(|field| if field == "-" { "" } else { field });
        fields.collect::<Vec<_>>().try_into().unwrap()
    })
}

fn number<T: std::str::FromStr<Err: std::fmt::Debug>>(field: &str) -> T {
    field.parse().unwrap()
}
