//! The two sides.

use core::fmt;
use core::str::FromStr;

use crate::{Error, notation};

/// One of the two sides, and the colour of its discs.
///
/// It parses from its name or its letter, in either case.
///
/// ```
/// use pushup_four::{Game, Player};
///
/// assert_eq!(Game::default().turn(), Player::Red);
/// assert_eq!(Player::Red.opponent().to_string(), "Yellow");
/// assert_eq!("yellow".parse(), Ok(Player::Yellow));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Player {
    /// Moves first. Written `R`.
    Red,
    /// Moves second. Written `Y`.
    Yellow,
}

impl Player {
    /// Both players, in the order of [`Player::index`].
    pub(crate) const BOTH: [Player; 2] = [Player::Red, Player::Yellow];

    /// The other side.
    #[inline]
    #[must_use]
    pub const fn opponent(self) -> Player {
        match self {
            Player::Red => Player::Yellow,
            Player::Yellow => Player::Red,
        }
    }

    /// This player's place in an array that has a value for each.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    /// The owner of a cell, from its bit in Red's word and in Yellow's.
    #[inline]
    pub(crate) const fn owning([red, yellow]: [u64; 2], bit: u64) -> Option<Player> {
        if red & bit != 0 {
            Some(Player::Red)
        } else if yellow & bit != 0 {
            Some(Player::Yellow)
        } else {
            None
        }
    }

    pub(crate) const fn letter(self) -> char {
        match self {
            Player::Red => 'R',
            Player::Yellow => 'Y',
        }
    }

    pub(crate) fn from_letter(letter: char) -> Option<Player> {
        Player::BOTH
            .into_iter()
            .find(|player| player.letter() == letter)
    }
}

impl FromStr for Player {
    type Err = Error;

    fn from_str(text: &str) -> Result<Player, Error> {
        match text.trim().to_ascii_lowercase().as_str() {
            "r" | "red" => Ok(Player::Red),
            "y" | "yellow" => Ok(Player::Yellow),
            _ => Err(Error::BadPlayer {
                text: notation::quote(text),
            }),
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Player::Red => "Red",
            Player::Yellow => "Yellow",
        })
    }
}
