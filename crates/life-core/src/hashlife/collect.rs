//! Garbage collection: mark from the top level down, then compact from the leaves up.

use alloc::vec::Vec;

use super::memory::Full;
use super::store::{BLOCK_LEVEL, EMPTY, Level, PENDING, Store, UNKNOWN};
use super::table::{Entry, Id, Table};

/// What a collection keeps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    /// What is needed, a quarter of the memory's worth of other squares, and the results of
    /// both. Half of the others are the youngest. Half are the oldest, since a common square
    /// is met early.
    Useful,
    /// The pattern, and the squares and results that a jump is waiting on.
    Needed,
}

impl Store {
    /// Runs `work`, and again after collecting garbage if it finds no room.
    #[inline]
    pub(super) fn with_room<T>(
        &mut self,
        mut work: impl FnMut(&mut Store) -> Result<T, Full>,
    ) -> Result<T, Full> {
        work(self).or_else(|_| self.collect_for(&mut work))
    }

    /// A collection that frees little would soon be followed by another, so it does not count.
    #[cold]
    fn collect_for<T>(
        &mut self,
        work: &mut dyn FnMut(&mut Store) -> Result<T, Full>,
    ) -> Result<T, Full> {
        let mut attempt = |keep, eighths| {
            self.collect(keep);
            if self.bytes() > self.limit / 8 * eighths {
                return Err(Full::Limit);
            }
            work(self)
        };
        attempt(Keep::Useful, 5).or_else(|_| attempt(Keep::Needed, 6))
    }

    /// Forgets all that it can, if it is over the limit.
    pub(super) fn keep_to_limit(&mut self) {
        if self.bytes() > self.limit {
            self.collect(Keep::Needed);
        }
    }

    pub(super) fn collect(&mut self, keep: Keep) {
        self.mark(keep);
        self.compact();
        self.drop_unused_levels();
        self.leaves.finish_collection();
        for level in &mut self.levels {
            level.branches.finish_collection();
            level.shorts.finish_collection();
            level.asked.shrink_to_fit();
            level.asked_shorts.shrink_to_fit();
        }
        self.edited = 0;
        self.collections += 1;
    }

    /// A long jump leaves many levels above the pattern.
    fn drop_unused_levels(&mut self) {
        let is_used = |level: &Level| level.branches.entries.len() > 1 || !level.asked.is_empty();
        let roots = usize::from(self.root.level.max(self.saved.level) - BLOCK_LEVEL);
        let highest = self.levels.iter().rposition(is_used).unwrap_or(0);
        self.levels.truncate(highest.max(roots) + 1);
        self.levels.shrink_to_fit();
    }

    /// Leaves only the pattern, for a new rule.
    pub(super) fn forget_results(&mut self) {
        for level in &mut self.levels {
            for branch in &mut level.branches.entries[1..] {
                branch.result = UNKNOWN;
            }
        }
        self.collect(Keep::Needed);
    }

    /// The most bytes that each table may keep, if the small ones leave theirs to the large.
    fn fair_share(&self, mut budget: usize) -> usize {
        let tables = self.levels.iter();
        let sizes =
            tables.flat_map(|level| [level.branches.bytes_in_use(), level.shorts.bytes_in_use()]);
        let mut sizes: Vec<_> = sizes.chain([self.leaves.bytes_in_use()]).collect();
        sizes.sort_unstable();
        for (served, size) in sizes.iter().enumerate() {
            let share = budget / (sizes.len() - served);
            if *size > share {
                return share;
            }
            budget -= size;
        }
        usize::MAX
    }

    fn mark(&mut self, keep: Keep) {
        let share = match keep {
            Keep::Useful => self.fair_share(self.limit.min(self.bytes()) / 4),
            Keep::Needed => 0,
        };
        self.leaves.start_marking(share);
        self.leaves.mark(EMPTY);
        for level in &mut self.levels {
            level.shorts.start_marking(share);
            level.branches.start_marking(share);
            level.branches.mark(EMPTY);
        }
        for tree in [self.root, self.saved] {
            self.level_mut(tree.level).branches.mark(tree.id);
        }
        let mut levels = &mut self.levels[..];
        while let [lower @ .., level] = levels {
            match lower.last_mut() {
                Some(below) => level.mark(&mut below.branches, keep),
                None => level.mark(&mut self.leaves, keep),
            }
            levels = lower;
        }
    }

    fn compact(&mut self) {
        self.leaves.compact(|_| {});
        for index in 0..self.levels.len() {
            let (lower, upper) = self.levels.split_at_mut(index);
            match lower.last() {
                Some(below) => upper[0].compact(&below.branches),
                None => upper[0].compact(&self.leaves),
            }
        }
        for tree in [&mut self.root, &mut self.saved] {
            let level = &self.levels[usize::from(tree.level - BLOCK_LEVEL)];
            tree.id = level.branches.new_id(tree.id);
        }
    }
}

impl Level {
    /// Completes this level's marks, and marks what it refers to in the level below.
    fn mark<E: Entry>(&mut self, below: &mut Table<E>, keep: Keep) {
        for &id in &self.asked {
            self.branches.mark(id);
            below.mark(self.branches[id].result);
        }
        for &id in &self.asked_shorts {
            self.shorts.mark(id);
        }
        for short in self.shorts.marked() {
            self.branches.mark(short.step.branch);
            below.mark(short.result);
        }
        for branch in self.branches.marked() {
            branch.quarters.into_iter().for_each(|id| below.mark(id));
            if keep == Keep::Useful {
                below.mark(branch.result);
            }
        }
    }

    fn compact<E: Entry>(&mut self, below: &Table<E>) {
        let new_result = |old: Id| match old {
            UNKNOWN | PENDING => old,
            _ if below.is_marked(old) => below.new_id(old),
            _ => UNKNOWN,
        };
        self.branches.compact(|branch| {
            branch.quarters = branch.quarters.map(|id| below.new_id(id));
            branch.result = new_result(branch.result);
        });
        self.shorts.compact(|short| {
            short.step.branch = self.branches.new_id(short.step.branch);
            short.result = new_result(short.result);
        });
        for id in &mut self.asked {
            *id = self.branches.new_id(*id);
        }
        for id in &mut self.asked_shorts {
            *id = self.shorts.new_id(*id);
        }
    }
}
