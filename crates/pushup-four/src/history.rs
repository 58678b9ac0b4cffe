//! The moves of a game, played and undone.

use alloc::vec::Vec;

use crate::{Board, Player};

/// A move that was made, and what it did.
///
/// ```
/// use pushup_four::{Game, Player};
///
/// let mut game = Game::default();
/// game.play_all("111111")?;
/// let seventh = game.play(0)?;
/// assert_eq!((seventh.player, seventh.ejected), (Player::Red, Some(Player::Red)));
/// # Ok::<(), pushup_four::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Move {
    /// Who moved.
    pub player: Player,
    /// The column that was pushed, counted from 0.
    pub column: usize,
    /// Whose disc left the top, if the column was full.
    pub ejected: Option<Player>,
}

/// A [`Move`] in four bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Record {
    column: u16,
    player: Player,
    ejected: Option<Player>,
}

const _: () = assert!(Board::MAX_SIDE <= u16::MAX as usize);

impl Record {
    #[inline]
    fn unpack(&self) -> Move {
        Move {
            player: self.player,
            column: self.column.into(),
            ejected: self.ejected,
        }
    }
}

/// One list for both stacks: the moves played, then the moves that can be redone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct History {
    records: Vec<Record>,
    played: usize,
}

impl History {
    /// The moves played, oldest first.
    #[inline]
    pub(crate) fn played(&self) -> impl ExactSizeIterator<Item = Move> + DoubleEndedIterator + '_ {
        self.records[..self.played].iter().map(Record::unpack)
    }

    /// The moves undone, in the order in which they would be redone.
    pub(crate) fn undone(&self) -> impl ExactSizeIterator<Item = Move> + DoubleEndedIterator + '_ {
        self.records[self.played..].iter().map(Record::unpack)
    }

    /// Adds a move in place of those undone.
    #[inline]
    pub(crate) fn record(
        &mut self,
        Move {
            player,
            column,
            ejected,
        }: Move,
    ) {
        self.records.truncate(self.played);
        self.records.push(Record {
            column: column as u16,
            player,
            ejected,
        });
        self.played += 1;
    }

    #[inline]
    pub(crate) fn step_back(&mut self) -> Option<Move> {
        let last = self.played().next_back()?;
        self.played -= 1;
        Some(last)
    }

    #[inline]
    pub(crate) fn step_forward(&mut self) -> Option<Move> {
        let next = self.records.get(self.played)?.unpack();
        self.played += 1;
        Some(next)
    }

    /// Replaces the moves undone.
    pub(crate) fn set_undone(&mut self, undone: Vec<Move>) {
        let played = self.played;
        self.records.truncate(played);
        undone.into_iter().for_each(|undone| self.record(undone));
        self.played = played;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_takes_at_most_eight_bytes_with_spare_capacity() {
        let mut history = History::default();
        for moves in 1..=1_000_000 {
            history.record(Move {
                player: Player::Red,
                column: moves % 7,
                ejected: None,
            });
            assert!(history.records.capacity() * size_of::<Record>() <= 8 * moves.max(2));
        }
    }
}
