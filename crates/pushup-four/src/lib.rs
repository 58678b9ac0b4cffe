//! Connect Four where each disc enters at the *bottom* of its column and pushes the others up. A
//! full column ejects its top disc, so every column is always legal, and one move can make or
//! break a line at any height, for either player.

#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod board;
mod cursor;
mod error;
mod game;
mod history;
mod lines;
mod notation;
mod perft;
mod player;
mod repeats;
mod rules;
mod status;
#[cfg(feature = "serde")]
mod stored;

pub use board::Board;
pub use error::Error;
pub use game::Game;
pub use history::Move;
pub use lines::Line;
pub use player::Player;
pub use rules::{BothLines, FullBoard, Rules, Turns};
pub use status::{Draw, Status};
