//! Garbage collection: mark from the top level down, then compact from the leaves up.

use alloc::vec::Vec;

use super::leaf::LEAF_LEVEL;
use super::memory::Full;
use super::store::{BLOCK_LEVEL, Level, Shelf, Store};
use super::table::{Id, PENDING, Table, UNKNOWN};

/// What a collection must keep of an entry that is held.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hold {
    Square,
    WithResult,
}

/// What holds ids across a collection, which keeps their squares and mends them.
pub(super) trait Holder {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(Hold, Shelf, &mut Id));
}

impl Holder for () {
    fn for_each_id(&mut self, _: &mut dyn FnMut(Hold, Shelf, &mut Id)) {}
}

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
        self.with_room_for(&mut (), |store, ()| work(store))
    }

    /// A collection that frees little would soon be followed by another, so it does not count.
    #[inline]
    pub(super) fn with_room_for<H: Holder, T>(
        &mut self,
        holder: &mut H,
        mut work: impl FnMut(&mut Store, &H) -> Result<T, Full>,
    ) -> Result<T, Full> {
        let mut collections = [(Keep::Useful, 5), (Keep::Needed, 6)].into_iter();
        loop {
            let mut full = match work(self, holder) {
                Ok(output) => return Ok(output),
                Err(full) => full,
            };
            loop {
                let (keep, eighths) = collections.next().ok_or(full)?;
                self.collect(keep, holder);
                if self.bytes() <= self.limit / 8 * eighths {
                    break;
                }
                full = Full::Limit;
            }
        }
    }

    /// Forgets all that it can, if it is over the limit.
    pub(super) fn keep_to_limit(&mut self) {
        if self.bytes() > self.limit {
            self.collect(Keep::Needed, &mut ());
        }
    }

    #[cold]
    pub(super) fn collect(&mut self, keep: Keep, holder: &mut dyn Holder) {
        self.mark(keep, holder);
        self.compact(holder);
        self.leaves.finish_collection(self.threads);
        for level in &mut self.levels {
            level.branches.finish_collection(self.threads);
            level.shorts.finish_collection(self.threads);
        }
        // A jump's frames name the levels that it began with.
        let mut highest = self.root.level.max(self.saved.level);
        holder.for_each_id(&mut |_, shelf, _| highest = highest.max(shelf.level()));
        self.drop_unused_levels(highest);
        self.edited = 0;
        self.collections += 1;
    }

    /// A long jump leaves many levels above the pattern.
    fn drop_unused_levels(&mut self, needed: u8) {
        let used = self
            .levels
            .iter()
            .rposition(|level| level.branches.len() > 1);
        let highest = used.unwrap_or(0).max(usize::from(needed - BLOCK_LEVEL));
        self.levels.truncate(highest + 1);
        self.levels.shrink_to_fit();
    }

    /// Leaves only the pattern, for a new rule.
    pub(super) fn forget_results(&mut self) {
        for level in &mut self.levels {
            for branch in &level.branches.entries()[1..] {
                branch.set_result(UNKNOWN);
            }
        }
        self.collect(Keep::Needed, &mut ());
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

    fn mark(&mut self, keep: Keep, holder: &mut dyn Holder) {
        let share = match keep {
            Keep::Useful => self.fair_share(self.limit.min(self.bytes()) / 4),
            Keep::Needed => 0,
        };
        self.leaves.start_marking(share);
        for level in &mut self.levels {
            level.shorts.start_marking(share);
            level.branches.start_marking(share);
        }
        for tree in [self.root, self.saved] {
            self.shelf(Shelf::of(tree.level)).mark(tree.id);
        }
        let mark = |shelf: Shelf, id| match shelf.level() {
            LEAF_LEVEL => self.leaves.mark(id),
            _ => self.shelf(shelf).mark(id),
        };
        holder.for_each_id(&mut |hold, shelf, &mut id| {
            mark(shelf, id);
            if hold == Hold::WithResult {
                mark(Shelf::of(shelf.level() - 1), self.shelf(shelf)[id].result());
            }
        });
        for pair in self.levels.windows(2).rev() {
            pair[1].mark(&pair[0].branches, keep);
        }
        self.levels[0].mark(&self.leaves, keep);
    }

    fn compact(&mut self, holder: &mut dyn Holder) {
        self.leaves.compact(|_| {});
        for index in 0..self.levels.len() {
            let (lower, upper) = self.levels.split_at_mut(index);
            match lower.last() {
                Some(below) => upper[0].compact(&below.branches),
                None => upper[0].compact(&self.leaves),
            }
        }
        [self.root.id, self.saved.id] =
            [self.root, self.saved].map(|tree| self.shelf(Shelf::of(tree.level)).new_id(tree.id));
        holder.for_each_id(&mut |_, shelf, id| {
            *id = match shelf.level() {
                LEAF_LEVEL => self.leaves.new_id(*id),
                _ => self.shelf(shelf).new_id(*id),
            }
        });
    }
}

impl Level {
    /// Completes this level's marks, and marks what it refers to in the level below.
    fn mark<const K: usize, const R: usize>(&self, below: &Table<K, R>, keep: Keep) {
        for short in self.shorts.marked() {
            self.branches.mark(short.word(0));
            below.mark(short.result());
        }
        for branch in self.branches.marked() {
            branch.key().into_iter().for_each(|id| below.mark(id));
            if keep == Keep::Useful {
                below.mark(branch.result());
            }
        }
    }

    fn compact<const K: usize, const R: usize>(&mut self, below: &Table<K, R>) {
        let new_result = |old: Id| match old {
            PENDING.. => old,
            _ if below.is_marked(old) => below.new_id(old),
            _ => UNKNOWN,
        };
        self.branches.compact(|branch| {
            branch.set_key(&branch.key().map(|id| below.new_id(id)));
            branch.set_result(new_result(branch.result()));
        });
        self.shorts.compact(|short| {
            let mut key = short.key();
            key[0] = self.branches.new_id(key[0]);
            short.set_key(&key);
            short.set_result(new_result(short.result()));
        });
    }
}
