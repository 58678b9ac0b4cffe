//! Connect Four where each disc enters at the *bottom* of its column and pushes the others up. A
//! full column ejects its top disc, so every column is always legal, and one move can make or
//! break a line at any height, for either player.
//!
//! ```
//! use pushup_four::{Game, Limit, Solver, Value};
//!
//! let mut game = Game::default(); // 6 rows, 7 columns, Red to move
//! game.play(1)?;
//! game.play(3)?; // a mistake
//!
//! let hint = Solver::new().search(&game, Limit::Nodes(1_000_000))?;
//! assert_eq!(hint.value, Value::Win { plies: 15 });
//!
//! game.undo();
//! game.play(1)?;
//! assert!(game.board().to_string().ends_with(".R.....\n.Y....."));
//! # Ok::<(), pushup_four::Error>(())
//! ```
//!
//! Start with the [`tutorial`], or copy a program from the [`cookbook`].
//!
//! | Type | What it is |
//! |---|---|
//! | [`Game`] | A board with its rules, turn and history: play, undo and redo at any depth |
//! | [`Board`] | The discs alone, from 1 × 1 to 1024 × 1024 |
//! | [`Rules`] | The line's length, the ways to draw, and whether turns are enforced |
//! | [`Opponent`] | A computer player, at five [`Level`]s |
//! | [`Solver`] | Proves wins, losses and draws. It gives a hint, the winning line, or a [`Review`] of each move played |
//!
//! Row 0 is the bottom row and column 0 the leftmost, and arguments are always `(row, column)`.
//! Only [move lists](Game::play_all) count columns from 1. No argument causes a panic, and a call
//! that fails changes nothing.
//!
//! # The standard rules
//!
//! Red starts, and turns alternate. After each move:
//!
//! 1. If the mover has four or more in a row, the mover wins, even if the opponent has too.
//! 2. If only the opponent has, the opponent wins.
//! 3. Otherwise a full board is a draw, and so is the third occurrence of a position with the same
//!    player to move.
//!
//! On 6 × 7, best play draws: answering in the column just played never loses.
//!
//! # Keeping a game between moves
//!
//! With the `serde` feature, a [`Game`] is stored as its rules and moves, those to redo included,
//! in a versioned form. Reading replays the moves, so input that no game could have produced is an
//! error. It takes time and memory in proportion to the input, and at most 258 KiB for the board.
//!
//! ```
//! # #[cfg(feature = "serde")] {
//! use pushup_four::{Game, Player};
//!
//! let saved = serde_json::to_string(&Game::default())?;
//!
//! let mut game: Game = serde_json::from_str(&saved)?;
//! game.drop_disc(Player::Red, 3)?; // refused if it is not Red's turn
//! let saved = serde_json::to_string(&game)?;
//! assert!(saved.ends_with(r#""moves":"4","redo":""}"#));
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! | Feature | Default | What it adds |
//! |---|---|---|
//! | `std` | yes | `Limit::Time`. Without it the crate is `no_std`, and needs only `alloc` |
//! | `serde` | no | `Serialize` and `Deserialize` for games, boards, rules, moves, statuses and analyses |

#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod board;
#[cfg(doc)]
#[doc = include_str!("cookbook.md")]
pub mod cookbook {}
mod cursor;
mod error;
mod game;
mod history;
mod lines;
mod notation;
mod opponent;
mod perft;
mod player;
mod repeats;
mod rules;
mod solver;
mod status;
#[cfg(feature = "serde")]
mod stored;
#[cfg(doc)]
#[doc = include_str!("tutorial.md")]
pub mod tutorial {}

pub use board::Board;
pub use error::Error;
pub use game::Game;
pub use history::Move;
pub use lines::Line;
pub use opponent::{Level, Opponent};
pub use player::Player;
pub use rules::{BothLines, FullBoard, Rules, Turns};
pub use solver::{Analysis, Limit, Review, Solver, Value};
pub use status::{Draw, Status};

/// Runs the README's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
