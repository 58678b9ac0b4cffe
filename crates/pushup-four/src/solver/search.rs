//! The depth-limited search, which proves wins.
//!
//! It asks one question: can the *attacker* force a win within so many plies? A draw is as good as
//! a win for the *defender*.
//!
//! # Repetition
//!
//! Call a position *barred* if the game has seen it so often that one more visit draws. The search
//! treats a barred position as a draw and otherwise ignores repetition. That is exact:
//!
//! - On a fastest win the distance to the end falls with every move, so no position comes twice.
//!   Only a barred one could end the game by repetition on the way, and the win avoids those.
//! - If the defender can hold out when only barred positions draw, more draws cannot hurt.
//!
//! So a fact never depends on the path that led to a position, only on the barred set. That set
//! lies wholly in the root's layer, since the number of discs never falls. Facts about that layer
//! are stored under a context of their own, and facts about later layers hold in any game.
//! Only those are shared with the position's mirror image: the barred set need not be symmetric.

use alloc::vec;
use alloc::vec::Vec;

use super::budget::{Budget, Stopped};
use super::table::{Bounds, Context, Plies, Table};
use crate::board::{Discs, Key};
use crate::cursor::{Cursor, Step};
use crate::{Draw, Status};

/// The longest win that is looked for. It bounds the depth of recursion.
///
/// An unoptimised build keeps a slot for every local of every function inlined into a frame, so
/// the helpers of the recursive functions are forced inline only in a release build.
pub(super) const DEEPEST: Plies = 500;

/// A shallower search than this is quicker than a look in the table.
const LEAST_STORED: Plies = 3;

/// Where the table keeps the facts that hold in this search.
#[derive(Clone, Copy)]
pub(super) struct Contexts {
    /// For facts that do not depend on the history.
    pub(super) shared: Context,
    /// For the root's layer, if any position in it may be barred.
    pub(super) history: Option<Context>,
}

/// Every column, from the centre outward.
pub(super) fn from_the_centre(columns: usize) -> Vec<usize> {
    let mut order: Vec<usize> = (0..columns).collect();
    order.sort_by_key(|column| (2 * column + 1).abs_diff(columns));
    order
}

pub(super) struct Search<'a, D> {
    pub(super) cursor: Cursor<'a, D>,
    pub(super) budget: Budget<'a>,
    table: &'a mut Table,
    contexts: Contexts,
    /// The columns from the centre outward.
    order: Vec<usize>,
    /// For each number of plies left, the column that last won. It often wins next door too.
    killers: Vec<usize>,
}

impl<'a, D: Discs> Search<'a, D> {
    pub(super) fn new(
        cursor: Cursor<'a, D>,
        budget: Budget<'a>,
        table: &'a mut Table,
        contexts: Contexts,
    ) -> Self {
        let order = from_the_centre(cursor.columns());
        let killers = vec![order[0]; usize::from(DEEPEST) + 1];
        Search {
            cursor,
            budget,
            table,
            contexts,
            order,
            killers,
        }
    }

    /// The column nearest the centre.
    pub(super) fn centre(&self) -> usize {
        self.order[0]
    }

    /// The column to try after `tried` others: `first`, and then roughly from the centre outward.
    #[inline(always)]
    pub(super) fn nth_column(&self, tried: usize, first: usize) -> usize {
        match tried {
            0 => first,
            _ if self.order[tried] == first => self.centre(),
            _ => self.order[tried],
        }
    }

    pub(super) fn table_bytes(&self) -> usize {
        self.table.bytes()
    }

    /// Makes a move without counting it. Reaching a barred position is a draw.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn step(&mut self, column: usize) -> Step<D::Saved> {
        let mut step = self.cursor.play(column);
        if self.contexts.history.is_some()
            && self
                .cursor
                .rules()
                .draws_after(self.cursor.occurrences_in_game())
        {
            step.status = Status::Draw(Draw::Repetition);
        }
        step
    }

    /// Makes a move, calls `look` with the status that it gives, and takes it back.
    #[inline(always)]
    pub(super) fn after<T>(
        &mut self,
        column: usize,
        look: impl FnOnce(&mut Self, Status) -> Result<T, Stopped>,
    ) -> Result<T, Stopped> {
        self.budget.spend()?;
        let step = self.step(column);
        let seen = look(self, step.status);
        self.cursor.undo(step);
        seen
    }

    /// The context of the present layer, if facts about it depend on the history.
    #[inline(always)]
    fn history(&self) -> Option<Context> {
        self.contexts.history.filter(|_| self.cursor.layer() == 0)
    }

    /// The key under which facts about the present position are kept.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn key(&self) -> Key {
        match self.history() {
            Some(_) => self.cursor.key(),
            None => self.cursor.key_up_to_mirror(),
        }
    }

    /// What the table knows of a position in the present layer.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn known(&self, position: Key) -> Bounds {
        let context = self.history().unwrap_or(self.contexts.shared);
        self.table.get(position, context)
    }

    /// Stores a fact about a position in the present layer.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn learn(&mut self, position: Key, fact: Bounds) {
        let context = self.history().unwrap_or(self.contexts.shared);
        self.table.learn(position, context, fact);
    }

    /// Whether the player to move has a move that wins at once.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn wins_now(&mut self) -> Result<bool, Stopped> {
        let win = Status::Won(self.cursor.turn());
        for column in self.cursor.promising_columns(self.cursor.turn()) {
            if self.after(column, |_, status| Ok(status == win))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the player to move can force a win within `plies`, which is 1 or more. If so, the
    /// length of one such win.
    #[inline(always)]
    pub(super) fn wins_within(&mut self, plies: Plies) -> Result<Option<Plies>, Stopped> {
        if self.wins_now()? {
            Ok(Some(1))
        } else if plies == 1 {
            Ok(None)
        } else {
            self.wins_later(plies)
        }
    }

    fn wins_later(&mut self, plies: Plies) -> Result<Option<Plies>, Stopped> {
        let position = (plies >= LEAST_STORED).then(|| self.key());
        if let Some(position) = position {
            let known = self.known(position);
            if known.within <= plies {
                return Ok(Some(known.within));
            } else if known.not_within >= plies {
                return Ok(None);
            }
        }
        let mut win = None;
        let killer = self.killers[usize::from(plies)];
        for tried in 0..self.cursor.columns() {
            let column = self.nth_column(tried, killer);
            let rest = self.after(column, |search, status| match status {
                Status::Ongoing => search.loses_within(plies - 1, column),
                _ => Ok(None),
            })?;
            if let Some(rest) = rest {
                win = Some(rest + 1);
                self.killers[usize::from(plies)] = column;
                break;
            }
        }
        if let Some(position) = position {
            self.learn(
                position,
                win.map_or(Bounds::not_within(plies), Bounds::within),
            );
        }
        Ok(win)
    }

    /// Whether the player to move, answering a push in column `attack`, must lose within `plies`,
    /// which is 1 or more. If so, a number of plies within which they do.
    ///
    /// The same column is tried first: it is usually a good enough answer.
    #[inline(always)]
    pub(super) fn loses_within(
        &mut self,
        plies: Plies,
        attack: usize,
    ) -> Result<Option<Plies>, Stopped> {
        if plies > 2 && self.wins_now()? {
            return Ok(None);
        }
        let loss = Status::Won(self.cursor.turn().opponent());
        let mut longest = 0;
        for tried in 0..self.cursor.columns() {
            let rest = self.after(
                self.nth_column(tried, attack),
                |search, status| match status {
                    Status::Ongoing if plies > 1 => search.wins_within(plies - 1),
                    _ => Ok((status == loss).then_some(0)),
                },
            )?;
            match rest {
                Some(rest) => longest = longest.max(rest + 1),
                None => return Ok(None),
            }
        }
        Ok(Some(longest))
    }
}
