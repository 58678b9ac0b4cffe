//! How a game stands.

use core::fmt;

use crate::Player;

/// Whether a game is over, and how it ended.
///
/// ```
/// use pushup_four::{Draw, Game, Status};
///
/// let mut game = Game::default();
/// game.play_all("1111111111")?;
/// assert_eq!(game.status(), Status::Draw(Draw::Repetition));
/// assert_eq!(game.status().to_string(), "drawn by repetition");
/// # Ok::<(), pushup_four::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Status {
    /// Play goes on.
    Ongoing,
    /// This player won, not necessarily by their own move.
    Won(Player),
    /// Nobody won, for this reason.
    Draw(Draw),
}

/// Why a game was drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Draw {
    /// Every cell holds a disc, and nobody has a line.
    BoardFull,
    /// A position occurred as often as [`Rules::repetition_limit`](crate::Rules::repetition_limit).
    Repetition,
    /// One move gave both players a line, under [`BothLines::Draw`](crate::BothLines::Draw).
    BothLines,
}

impl Status {
    /// Whether the game has been won or drawn.
    #[inline]
    #[must_use]
    pub const fn is_over(self) -> bool {
        !matches!(self, Status::Ongoing)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Status::Ongoing => "ongoing",
            Status::Won(Player::Red) => "won by Red",
            Status::Won(Player::Yellow) => "won by Yellow",
            Status::Draw(Draw::BoardFull) => "drawn on a full board",
            Status::Draw(Draw::Repetition) => "drawn by repetition",
            Status::Draw(Draw::BothLines) => "drawn with a line each",
        })
    }
}
