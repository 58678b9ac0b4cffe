//! Where the winning lines lie.

use core::iter;

use crate::{Board, Player};

/// The step from one cell of a line to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Direction {
    pub(crate) up: isize,
    pub(crate) right: isize,
}

pub(crate) const DIRECTIONS: [Direction; 4] = [
    Direction { up: 0, right: 1 },
    Direction { up: 1, right: 0 },
    Direction { up: 1, right: 1 },
    Direction { up: -1, right: 1 },
];

impl Direction {
    /// The cell `steps` further on. One below or left of the board wraps round, and so is off it.
    pub(crate) fn step(self, (row, column): (usize, usize), steps: isize) -> (usize, usize) {
        (
            row.wrapping_add_signed(self.up * steps),
            column.wrapping_add_signed(self.right * steps),
        )
    }
}

/// An unbroken row of one player's discs that is long enough to win, taken to its full length.
///
/// ```
/// use pushup_four::{Game, Player};
///
/// let mut game = Game::default();
/// game.play_all("1727374")?;
/// let line = game.winning_lines().next().expect("Red has won");
/// assert_eq!(line.player(), Player::Red);
/// assert!(line.cells().eq([(0, 0), (0, 1), (0, 2), (0, 3)]));
/// # Ok::<(), pushup_four::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Line {
    player: Player,
    first: (usize, usize),
    direction: Direction,
    length: usize,
}

impl Line {
    /// Whose discs these are.
    #[must_use]
    pub fn player(&self) -> Player {
        self.player
    }

    /// Each disc's `(row, column)`, from left to right, or upward if the line is vertical.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = (usize, usize)> + use<> {
        let Line {
            first,
            direction,
            length,
            ..
        } = *self;
        (0..length).map(move |steps| direction.step(first, steps as isize))
    }

    /// Every line of at least `length` on the board.
    pub(crate) fn all(board: &Board, length: usize) -> impl Iterator<Item = Line> + '_ {
        // A lone disc is a line of 1 in every direction, but one line.
        let is_wanted = move |line: &Line| {
            line.length >= length && (line.length > 1 || line.direction == DIRECTIONS[0])
        };
        (0..board.columns())
            .flat_map(|column| (0..board.height(column)).zip(iter::repeat(column)))
            .flat_map(move |cell| DIRECTIONS.map(|way| Line::starting_at(board, cell, way)))
            .flatten()
            .filter(is_wanted)
    }

    /// The run of discs that starts at `first`, unless that is the middle of one.
    fn starting_at(board: &Board, first: (usize, usize), direction: Direction) -> Option<Line> {
        let disc = |steps| {
            let (row, column) = direction.step(first, steps);
            board.get(row, column)
        };
        let player = disc(0).filter(|&player| disc(-1) != Some(player))?;
        let length = (0..)
            .take_while(|&steps| disc(steps) == Some(player))
            .count();
        Some(Line {
            player,
            first,
            direction,
            length,
        })
    }
}
