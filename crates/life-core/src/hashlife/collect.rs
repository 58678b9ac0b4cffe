//! Garbage collection, which keeps the store under its memory limit.
//!
//! An entry refers only to its own level and the one below. So one pass from the top level down
//! marks all that is kept, and one pass from the leaves up closes the gaps and mends the ids.

use super::leaf::LEAF_LEVEL;
use super::memory::NoRoom;
use super::request::Request;
use super::store::{BLOCK_LEVEL, Level, Store, TableId};
use super::table::{Marks, NewIds, UNSOLVED};
use crate::memory::shrink;

/// What a collection keeps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    /// The pattern, and the squares and results that a jump is waiting for.
    Needed,
    /// Those, a quarter of the memory's worth of other squares, and the results of both. Half of
    /// the others are the youngest. Half are the oldest, since a common square is met early.
    Useful,
}

/// The collections to try in turn when there is no room. One that frees little would soon be
/// followed by another, so each counts only if it leaves at most this many eighths of the limit.
const ATTEMPTS: &[(Keep, usize)] = &[(Keep::Useful, 5), (Keep::Needed, 6)];

impl Store {
    /// Runs `work`, and again after collecting garbage if it finds no room. `requests` are those of
    /// the jump under way, if there is one.
    pub(super) fn with_room<T>(
        &mut self,
        requests: &mut [Request],
        mut work: impl FnMut(&mut Store, &[Request]) -> Result<T, NoRoom>,
    ) -> Result<T, NoRoom> {
        let mut attempts = ATTEMPTS;
        loop {
            match work(self, requests) {
                Ok(output) => return Ok(output),
                Err(no_room) => self.free_room(&mut attempts, requests, no_room)?,
            }
        }
    }

    /// Uses up `attempts` until one frees enough.
    #[cold]
    fn free_room(
        &mut self,
        attempts: &mut &[(Keep, usize)],
        requests: &mut [Request],
        mut cause: NoRoom,
    ) -> Result<(), NoRoom> {
        while let Some(&(keep, eighths)) = attempts.split_off_first() {
            self.collect(keep, requests);
            if self.bytes() <= self.limit / 8 * eighths {
                return Ok(());
            }
            cause = NoRoom::Limit;
        }
        Err(cause)
    }

    /// Forgets all that it can, if it is over the limit.
    pub(super) fn keep_to_limit(&mut self) {
        if self.bytes() > self.limit {
            self.collect(Keep::Needed, &mut []);
        }
    }

    /// Leaves only the pattern, for a new rule.
    pub(super) fn forget_results(&mut self) {
        for level in &mut self.levels {
            level.squares.forget_results();
        }
        self.collect(Keep::Needed, &mut []);
    }

    #[cold]
    pub(super) fn collect(&mut self, keep: Keep, requests: &mut [Request]) {
        self.mark(keep, requests);
        self.compact(requests);
        for level in self.levels.iter_mut().rev() {
            level.short_steps.finish_collection();
            level.squares.finish_collection();
        }
        self.leaves.finish_collection();
        self.drop_unused_levels(requests);
        self.garbage_from_edits = 0;
        self.collections += 1;
    }

    fn mark(&mut self, keep: Keep, requests: &[Request]) {
        let bytes_a_table = match keep {
            Keep::Useful => self.allowance_a_table(self.limit.min(self.bytes()) / 4),
            Keep::Needed => 0,
        };
        self.leaves.start_marking(bytes_a_table);
        for level in &mut self.levels {
            level.short_steps.start_marking(bytes_a_table);
            level.squares.start_marking(bytes_a_table);
        }

        for root in [self.root, self.saved_root] {
            self.marks(TableId::Squares(root.level)).mark(root.id);
        }
        for request in requests {
            let below = TableId::Squares(request.table.level() - 1);
            for &answer in &request.answers {
                let mut result = answer;
                if answer & UNSOLVED != 0 {
                    // An earlier batch may have found its result, which it has yet to take.
                    let id = answer & !UNSOLVED;
                    self.marks(request.table).mark(id);
                    result = self.table(request.table)[id].result();
                }
                self.marks(below).mark(result);
            }
        }

        let mut levels = self.levels.as_mut_slice();
        while let Some(level) = levels.split_off_last_mut() {
            let below = match levels.last_mut() {
                Some(below) => below.squares.marks(),
                None => self.leaves.marks(),
            };
            level.pass_marks_down(below, keep);
        }
    }

    /// Divides `budget` bytes equally among the tables, but for what the small ones do not need,
    /// which goes to the large ones. Returns the most that a table may keep.
    fn allowance_a_table(&self, budget: usize) -> usize {
        let mut allowance = 0;
        loop {
            let mut left = budget;
            let mut large_tables = 0;
            let mut count = |bytes: usize| match bytes <= allowance {
                true => left -= bytes,
                false => large_tables += 1,
            };
            count(self.leaves.bytes_in_use());
            for level in &self.levels {
                count(level.squares.bytes_in_use());
                count(level.short_steps.bytes_in_use());
            }
            match left.checked_div(large_tables) {
                Some(more) if more > allowance => allowance = more,
                _ => return allowance,
            }
        }
    }

    fn compact(&mut self, requests: &mut [Request]) {
        self.leaves.compact(|_| {});
        let mut below = self.leaves.new_ids();
        for level in &mut self.levels {
            level.compact(below);
            below = level.squares.new_ids();
        }

        let new_id = |level, id| self.new_ids(TableId::Squares(level)).of(id);
        let root = new_id(self.root.level, self.root.id);
        let saved_root = new_id(self.saved_root.level, self.saved_root.id);
        self.root.id = root;
        self.saved_root.id = saved_root;
        for request in requests {
            let entries = self.new_ids(request.table);
            let results = self.new_ids(TableId::Squares(request.table.level() - 1));
            for id in &mut request.batch {
                *id = entries.of(*id);
            }
            for answer in &mut request.answers {
                *answer = match *answer & UNSOLVED {
                    0 => results.of(*answer),
                    _ => UNSOLVED | entries.of(*answer & !UNSOLVED),
                };
            }
        }
    }

    /// A long jump leaves many levels above the pattern, and even an empty one takes memory.
    fn drop_unused_levels(&mut self, requests: &[Request]) {
        let tallest_root = self.root.level.max(self.saved_root.level);
        let needed = (usize::from(tallest_root - BLOCK_LEVEL) + 1).max(requests.len());
        let is_unused = |level: &mut Level| level.squares.len() == 1;
        while self.levels.len() > needed && self.levels.pop_if(is_unused).is_some() {}
        let len = self.levels.len();
        shrink(&mut self.levels, len);
    }

    #[inline(never)]
    fn marks(&mut self, table: TableId) -> Marks<'_> {
        match table.level() {
            LEAF_LEVEL => self.leaves.marks(),
            _ => self.table_mut(table).marks(),
        }
    }

    #[inline(never)]
    fn new_ids(&self, table: TableId) -> NewIds<'_> {
        match table.level() {
            LEAF_LEVEL => self.leaves.new_ids(),
            _ => self.table(table).new_ids(),
        }
    }
}

impl Level {
    /// Marks all that this level's marked entries refer to.
    fn pass_marks_down(&mut self, mut below: Marks, keep: Keep) {
        for short_step in self.short_steps.marked_entries() {
            self.squares.marks().mark(short_step.word(0));
            below.mark(short_step.result());
        }
        for square in self.squares.marked_entries() {
            for quarter in square.key {
                below.mark(quarter);
            }
            if keep == Keep::Useful {
                below.mark(square.result());
            }
        }
    }

    /// A result whose square was dropped becomes unknown.
    fn compact(&mut self, below: NewIds) {
        self.squares.compact(|square| {
            for quarter in &mut square.key {
                *quarter = below.of(*quarter);
            }
            square.set_result(below.of(square.result()));
        });
        let squares = self.squares.new_ids();
        self.short_steps.compact(|short_step| {
            short_step.key[0] = squares.of(short_step.key[0]);
            short_step.set_result(below.of(short_step.result()));
        });
    }
}
