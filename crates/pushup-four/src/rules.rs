//! The settings of a game, and the verdict that they give on a move.

use crate::board::Discs;
use crate::{Draw, Error, Player, Status};

/// The settings of a game. The default is the standard game.
///
/// | Setting | Standard |
/// |---|---|
/// | [`line_length`](Rules::with_line_length) | 4 |
/// | [`both_lines`](Rules::with_both_lines) | the mover wins |
/// | [`full_board`](Rules::with_full_board) | a draw |
/// | [`repetition_limit`](Rules::with_repetition_limit) | the third occurrence draws |
/// | [`turns`](Rules::with_turns) | alternate |
///
/// The values are checked when a [`Game`](crate::Game) is made from them, and when they are
/// stored or read.
///
/// ```
/// use pushup_four::{BothLines, Draw, Game, Rules, Status};
///
/// let rules = Rules::new().with_line_length(3).with_both_lines(BothLines::Draw);
/// let mut game = Game::with_rules(5, 5, rules)?;
/// game.play_all("112233")?;
/// assert_eq!(game.status(), Status::Draw(Draw::BothLines));
/// # Ok::<(), pushup_four::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Rules {
    line_length: usize,
    both_lines: BothLines,
    full_board: FullBoard,
    repetition_limit: Option<u32>,
    turns: Turns,
}

/// What happens when one move gives both players a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum BothLines {
    /// The player who moved wins. This is standard.
    MoverWins,
    /// The other player wins.
    OpponentWins,
    /// The game is drawn.
    Draw,
}

/// What happens when the board fills without a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum FullBoard {
    /// The game is drawn. This is standard.
    Draw,
    /// Play goes on, and every move ejects a disc.
    PlayOn,
}

/// Who may move next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Turns {
    /// Only the player whose turn it is. This is standard.
    Alternate,
    /// Either player, through [`Game::drop_disc`](crate::Game::drop_disc). The turn still passes
    /// to the mover's opponent.
    Free,
}

impl Rules {
    /// The longest line that a game can ask for. It bounds the cost of a move.
    pub const MAX_LINE_LENGTH: usize = 64;

    /// The standard rules.
    pub const fn new() -> Rules {
        Rules {
            line_length: 4,
            both_lines: BothLines::MoverWins,
            full_board: FullBoard::Draw,
            repetition_limit: Some(3),
            turns: Turns::Alternate,
        }
    }

    /// Sets how many discs in a row win, from 1 to [`Rules::MAX_LINE_LENGTH`].
    pub const fn with_line_length(self, line_length: usize) -> Rules {
        Rules {
            line_length,
            ..self
        }
    }

    /// Sets what happens when one move gives both players a line.
    pub const fn with_both_lines(self, both_lines: BothLines) -> Rules {
        Rules { both_lines, ..self }
    }

    /// Sets what happens when the board fills without a line.
    pub const fn with_full_board(self, full_board: FullBoard) -> Rules {
        Rules { full_board, ..self }
    }

    /// Sets which occurrence of a position, with the same player to move, draws the game: 2 or
    /// more. With `None`, a game can go on for ever.
    pub const fn with_repetition_limit(self, repetition_limit: Option<u32>) -> Rules {
        Rules {
            repetition_limit,
            ..self
        }
    }

    /// Sets who may move next.
    pub const fn with_turns(self, turns: Turns) -> Rules {
        Rules { turns, ..self }
    }

    /// How many discs in a row win.
    #[must_use]
    pub const fn line_length(&self) -> usize {
        self.line_length
    }

    /// What happens when one move gives both players a line.
    #[must_use]
    pub const fn both_lines(&self) -> BothLines {
        self.both_lines
    }

    /// What happens when the board fills without a line.
    #[must_use]
    pub const fn full_board(&self) -> FullBoard {
        self.full_board
    }

    /// Which occurrence of a position draws the game, if any does.
    #[must_use]
    pub const fn repetition_limit(&self) -> Option<u32> {
        self.repetition_limit
    }

    /// Who may move next.
    #[must_use]
    pub const fn turns(&self) -> Turns {
        self.turns
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        if !(1..=Rules::MAX_LINE_LENGTH).contains(&self.line_length) {
            return Err(Error::BadLineLength {
                length: self.line_length,
            });
        }
        match self.repetition_limit {
            Some(limit @ ..2) => Err(Error::BadRepetitionLimit { limit }),
            _ => Ok(()),
        }
    }

    /// The status after `mover` has pushed into `column`, repetition aside.
    #[inline(always)]
    pub(crate) fn judge_move(&self, discs: &impl Discs, mover: Player, column: usize) -> Status {
        self.judge(
            discs.lines_through(column, self.line_length),
            discs.is_full(),
            mover,
        )
    }

    /// The status of a position, repetition aside, given which players have a line.
    #[inline(always)]
    pub(crate) fn judge(&self, lines: [bool; 2], is_full: bool, mover: Player) -> Status {
        match lines {
            [false, false] if is_full && self.full_board == FullBoard::Draw => {
                Status::Draw(Draw::BoardFull)
            }
            [false, false] => Status::Ongoing,
            [true, false] => Status::Won(Player::Red),
            [false, true] => Status::Won(Player::Yellow),
            [true, true] => match self.both_lines {
                BothLines::MoverWins => Status::Won(mover),
                BothLines::OpponentWins => Status::Won(mover.opponent()),
                BothLines::Draw => Status::Draw(Draw::BothLines),
            },
        }
    }

    /// Whether reaching a position that has occurred `earlier` times before draws the game.
    #[inline]
    pub(crate) fn draws_after(&self, earlier: u32) -> bool {
        self.repetition_limit
            .is_some_and(|limit| earlier >= limit - 1)
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::new()
    }
}
