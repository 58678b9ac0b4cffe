//! A scratch position for looking ahead from a game, without touching the game.

use core::ops::Range;

use crate::board::{Discs, Key};
use crate::repeats::Repeats;
use crate::{Game, Player, Rules, Status};

/// Makes and takes back moves by turns, starting from a game's present position, the *root*.
///
/// It keeps no history: the caller holds each [`Step`], and decides what a repetition means.
pub(crate) struct Cursor<'a, D> {
    discs: D,
    turn: Player,
    rules: Rules,
    /// How many more discs there are than at the root.
    added: usize,
    root: Key,
    repeats: &'a Repeats,
}

/// A move that a [`Cursor`] has made.
#[derive(Clone, Copy)]
pub(crate) struct Step<Saved> {
    pub(crate) column: usize,
    pub(crate) ejected: Option<Player>,
    /// The status that it led to, repetition aside.
    pub(crate) status: Status,
    saved: Saved,
}

impl<'a, D: Discs> Cursor<'a, D> {
    /// `discs` are those of `game`'s board.
    pub(crate) fn new(game: &'a Game, discs: &D) -> Self {
        Cursor {
            discs: discs.clone(),
            turn: game.turn(),
            rules: game.rules(),
            added: 0,
            root: discs.key(game.turn()),
            repeats: game.repeats(),
        }
    }

    #[inline(always)]
    pub(crate) fn columns(&self) -> usize {
        self.discs.columns()
    }

    #[inline(always)]
    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    #[inline(always)]
    pub(crate) fn key(&self) -> Key {
        self.discs.key(self.turn)
    }

    #[inline(always)]
    pub(crate) fn key_up_to_mirror(&self) -> Key {
        self.discs.key_up_to_mirror(self.turn)
    }

    #[inline(always)]
    pub(crate) fn turn(&self) -> Player {
        self.turn
    }

    /// Columns outside which the next move cannot give `player` a line.
    #[inline(always)]
    pub(crate) fn promising_columns(&self, player: Player) -> Range<usize> {
        self.discs
            .promising_columns(player, self.rules.line_length())
    }

    /// Whether a push here can neither eject a disc nor fill the board.
    #[inline(always)]
    pub(crate) fn has_room_to_spare(&self, column: usize) -> bool {
        let below_top = self.discs.rows().checked_sub(2);
        below_top.is_some_and(|row| self.discs.get(row, column).is_none())
    }

    /// How many more discs there are than at the root. Positions can only repeat within a layer.
    #[inline(always)]
    pub(crate) fn layer(&self) -> usize {
        self.added
    }

    /// How often this position has occurred in the game, up to and including the root.
    #[inline(always)]
    pub(crate) fn occurrences_in_game(&self) -> u32 {
        if self.layer() > 0 {
            return 0;
        }
        self.repeats.count(self.key()) + u32::from(self.key() == self.root)
    }

    #[inline(always)]
    pub(crate) fn play(&mut self, column: usize) -> Step<D::Saved> {
        let (mover, saved) = (self.turn, self.discs.save());
        let ejected = self.discs.push(mover, column);
        self.turn = mover.opponent();
        self.added += usize::from(ejected.is_none());
        Step {
            column,
            ejected,
            saved,
            status: self.rules.judge_move(&self.discs, mover, column),
        }
    }

    #[inline(always)]
    pub(crate) fn undo(&mut self, step: Step<D::Saved>) {
        self.discs.restore(step.saved, step.column, step.ejected);
        self.turn = self.turn.opponent();
        self.added -= usize::from(step.ejected.is_none());
    }
}
