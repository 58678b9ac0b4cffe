//! How well an opponent plays.

use core::fmt;
use core::str::FromStr;

use crate::{Error, notation};

/// How well an [`Opponent`](crate::Opponent) plays, weakest first.
///
/// It prints as its name in lower case, and parses from that in any case, or from `1` to `5`.
///
/// ```
/// use pushup_four::Level;
///
/// assert_eq!("Hard".parse(), Ok(Level::Hard));
/// assert_eq!(Level::ALL[0].to_string(), "beginner");
/// assert!(Level::Easy < Level::Top);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Builds its own lines and takes a win, but overlooks yours.
    Beginner,
    /// Also stops a line that you could complete next.
    Easy,
    /// Looks six plies ahead.
    Medium,
    /// Looks ten plies ahead.
    Hard,
    /// The solver at full strength. It never loses the standard game.
    Top,
}

impl Level {
    /// Every level, weakest first.
    pub const ALL: [Level; 5] = [
        Level::Beginner,
        Level::Easy,
        Level::Medium,
        Level::Hard,
        Level::Top,
    ];

    const fn name(self) -> &'static str {
        match self {
            Level::Beginner => "beginner",
            Level::Easy => "easy",
            Level::Medium => "medium",
            Level::Hard => "hard",
            Level::Top => "top",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Level, Error> {
        let word = text.trim();
        (1_u8..)
            .zip(Level::ALL)
            .find(|(rank, level)| {
                word.eq_ignore_ascii_case(level.name()) || word.parse() == Ok(*rank)
            })
            .map(|(_, level)| level)
            .ok_or_else(|| Error::BadLevel {
                text: notation::quote(text),
            })
    }
}
