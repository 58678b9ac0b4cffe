//! The quadtree's nodes, a table for each level, within a memory limit.

use alloc::vec::Vec;
use core::hash::Hash;

use hashbrown::HashMap;

use super::leaf::{LEAF_LEVEL, Leaf};
use super::memory::{Full, note};
use super::table::{Entry, Id, Table};
use crate::Error;

/// The square of dead cells, at every level.
pub(super) const EMPTY: Id = 0;
/// In place of a result that has not been worked out.
pub(super) const UNKNOWN: Id = Id::MAX;
/// In place of a result that is being worked out.
pub(super) const PENDING: Id = Id::MAX - 1;
/// The level of a branch whose quarters are leaves. No root is lower.
pub(super) const BLOCK_LEVEL: u8 = LEAF_LEVEL + 1;

/// North-west, north-east, south-west, south-east.
pub(super) type Quarters = [Id; 4];

/// A square above the leaves.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub(super) quarters: Quarters,
    /// Its centre, one level down, after a full step: a quarter of its side in generations.
    pub(super) result: Id,
}

impl Entry for Branch {
    type Key = Quarters;

    fn new(quarters: Quarters) -> Branch {
        let result = UNKNOWN;
        Branch { quarters, result }
    }

    fn key(&self) -> &Quarters {
        &self.quarters
    }

    fn digest(key: &Quarters) -> impl Hash {
        bytemuck::cast::<_, u128>(*key)
    }
}

/// A branch, and fewer generations than its full step.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, packed(4))]
pub(super) struct ShortStep {
    pub(super) branch: Id,
    pub(super) generations: u64,
}

/// A branch's centre after a short step.
#[derive(Clone, Copy)]
pub(super) struct ShortResult {
    pub(super) step: ShortStep,
    pub(super) result: Id,
}

impl Entry for ShortResult {
    type Key = ShortStep;

    fn new(step: ShortStep) -> ShortResult {
        let result = UNKNOWN;
        ShortResult { step, result }
    }

    fn key(&self) -> &ShortStep {
        &self.step
    }

    fn digest(key: &ShortStep) -> impl Hash {
        u128::from(key.generations) << 64 | u128::from(key.branch)
    }
}

/// The branches of one size.
#[derive(Clone)]
pub(super) struct Level {
    pub(super) branches: Table<Branch>,
    pub(super) shorts: Table<ShortResult>,
    /// The branches whose results a jump is waiting for. A collection keeps both.
    pub(super) asked: Vec<Id>,
    /// If it wants a short step, the entry in `shorts` for each of `asked`.
    pub(super) asked_shorts: Vec<Id>,
}

impl Level {
    fn new() -> Level {
        Level {
            branches: Table::starting_with(Branch {
                quarters: [EMPTY; 4],
                result: EMPTY,
            }),
            shorts: Table::new(),
            asked: Vec::new(),
            asked_shorts: Vec::new(),
        }
    }

    fn bytes(&self) -> usize {
        let lists = self.asked.capacity() + self.asked_shorts.capacity();
        size_of::<Level>() + self.branches.bytes() + self.shorts.bytes() + lists * size_of::<Id>()
    }
}

/// A square of `2^level` cells a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Tree {
    pub(super) level: u8,
    pub(super) id: Id,
}

impl Tree {
    pub(super) const EMPTY: Tree = Tree {
        level: BLOCK_LEVEL,
        id: EMPTY,
    };
}

/// A pattern, and all that is remembered about its squares.
///
/// A collection changes ids. Only those in these fields are mended, so no other may be
/// held across [`Store::with_room`].
#[derive(Clone)]
pub(super) struct Store {
    pub(super) leaves: Table<Leaf>,
    /// From [`BLOCK_LEVEL`] up.
    pub(super) levels: Vec<Level>,
    /// The pattern, as small as it can be with its south-east quarter starting at (0, 1).
    pub(super) root: Tree,
    /// An earlier pattern, kept while a call may go back to it or compare with it.
    pub(super) saved: Tree,
    pub(super) limit: usize,
    /// About how many bytes of garbage edits have left since the last collection.
    pub(super) edited: usize,
    pub(super) collections: u64,
}

impl Store {
    pub(super) fn new(limit: usize) -> Store {
        Store {
            leaves: Table::starting_with(Leaf::EMPTY),
            levels: alloc::vec![Level::new()],
            root: Tree::EMPTY,
            saved: Tree::EMPTY,
            limit,
            edited: 0,
            collections: 0,
        }
    }

    #[inline]
    pub(super) fn level(&self, level: u8) -> &Level {
        &self.levels[usize::from(level - BLOCK_LEVEL)]
    }

    #[inline]
    pub(super) fn level_mut(&mut self, level: u8) -> &mut Level {
        &mut self.levels[usize::from(level - BLOCK_LEVEL)]
    }

    /// The level below this one, and this one.
    #[inline]
    pub(super) fn level_pair(&mut self, level: u8) -> (&mut Level, &Level) {
        let (lower, upper) = self.levels.split_at_mut(usize::from(level - BLOCK_LEVEL));
        (&mut lower[lower.len() - 1], &upper[0])
    }

    #[inline]
    pub(super) fn quarters(&self, level: u8, id: Id) -> Quarters {
        self.level(level).branches[id].quarters
    }

    pub(super) fn leaves_of(&self, block: Quarters) -> [&Leaf; 4] {
        block.map(|id| &self.leaves[id])
    }

    pub(super) fn bytes(&self) -> usize {
        self.leaves.bytes() + self.levels.iter().map(Level::bytes).sum::<usize>()
    }

    pub(super) fn error(&self, full: Full) -> Error {
        match full {
            Full::Limit => Error::memory_limit("the pattern's quadtree", self.limit as u64),
            Full::System => Error::memory_limit(
                "the system is out of memory: the pattern's quadtree",
                self.bytes() as u64,
            ),
        }
    }

    /// The bytes that the tables may still take.
    fn spare(&self) -> usize {
        // A sixteenth is left for the lists of a jump, which grow unasked.
        (self.limit - self.limit / 16).saturating_sub(self.bytes())
    }

    #[cold]
    fn add_level(&mut self) -> Result<(), Full> {
        let level = Level::new();
        if level.bytes() > self.spare() {
            return Err(Full::Limit);
        }
        self.levels.try_reserve_exact(1)?;
        self.levels.push(level);
        Ok(())
    }

    /// Makes room for `extra` entries in one of the tables.
    #[inline]
    fn reserve_in<E: Entry>(
        &mut self,
        table: impl Fn(&mut Store) -> &mut Table<E>,
        extra: usize,
    ) -> Result<(), Full> {
        if table(self).has_room(extra) {
            return Ok(());
        }
        let spare = self.spare();
        table(self).grow(extra, spare)
    }

    /// Makes room for `extra` leaves or branches.
    #[inline]
    pub(super) fn reserve(&mut self, level: u8, extra: usize) -> Result<(), Full> {
        if level == LEAF_LEVEL {
            self.reserve_in(|store| &mut store.leaves, extra)
        } else {
            self.reserve_in(|store| &mut store.level_mut(level).branches, extra)
        }
    }

    pub(super) fn reserve_shorts(&mut self, level: u8, extra: usize) -> Result<(), Full> {
        self.reserve_in(|store| &mut store.level_mut(level).shorts, extra)
    }

    pub(super) fn leaf(&mut self, leaf: &Leaf) -> Result<Id, Full> {
        self.reserve(LEAF_LEVEL, 1)?;
        Ok(self.leaves.intern(leaf))
    }

    /// The branch of this level that has these quarters.
    pub(super) fn join(&mut self, level: u8, quarters: Quarters) -> Result<Id, Full> {
        while self.levels.len() <= usize::from(level - BLOCK_LEVEL) {
            self.add_level()?;
        }
        self.reserve(level, 1)?;
        Ok(self.level_mut(level).branches.intern(&quarters))
    }

    /// The same cells in the middle of a square of at least this level.
    pub(super) fn padded(&mut self, mut tree: Tree, level: u8) -> Result<Tree, Full> {
        while tree.level < level {
            let mut quarters = self.quarters(tree.level, tree.id);
            for (corner, quarter) in quarters.iter_mut().enumerate() {
                let mut inner = [EMPTY; 4];
                inner[3 - corner] = *quarter;
                *quarter = self.join(tree.level, inner)?;
            }
            tree.level += 1;
            tree.id = self.join(tree.level, quarters)?;
        }
        Ok(tree)
    }

    /// The same cells in the smallest square that has the same middle.
    pub(super) fn trimmed(&mut self, mut tree: Tree) -> Result<Tree, Full> {
        while tree.level > BLOCK_LEVEL {
            let mut quarters = self.quarters(tree.level, tree.id);
            for (corner, quarter) in quarters.iter_mut().enumerate() {
                let mut inner = self.quarters(tree.level - 1, *quarter);
                *quarter = core::mem::replace(&mut inner[3 - corner], EMPTY);
                if inner != [EMPTY; 4] {
                    return Ok(tree);
                }
            }
            tree.level -= 1;
            tree.id = self.join(tree.level, quarters)?;
        }
        Ok(tree)
    }

    /// Works out a value for the pattern from the leaves up, once for each distinct square.
    pub(super) fn summary<S: Summary>(&self, summary: &mut S) -> Result<S::Value, Full> {
        self.summary_of(self.root, summary, &mut HashMap::new())
    }

    fn summary_of<S: Summary>(
        &self,
        tree: Tree,
        summary: &mut S,
        known: &mut HashMap<Tree, S::Value>,
    ) -> Result<S::Value, Full> {
        if tree.id == EMPTY {
            return Ok(S::Value::default());
        }
        if let Some(value) = known.get(&tree) {
            return Ok(*value);
        }
        let value = if tree.level == LEAF_LEVEL {
            summary.leaf(&self.leaves[tree.id])?
        } else {
            let (mut values, level) = ([S::Value::default(); 4], tree.level - 1);
            for (value, id) in values.iter_mut().zip(self.quarters(tree.level, tree.id)) {
                *value = self.summary_of(Tree { level, id }, summary, known)?;
            }
            summary.branch(tree.level, values)?
        };
        let noted = note(known, tree, value);
        if noted.is_err() && S::MAY_FORGET {
            known.clear();
            return Ok(value);
        }
        noted
    }
}

/// A value of a square that follows from the values of its quarters.
pub(super) trait Summary {
    /// The default is the value of an empty square.
    type Value: Copy + Default;
    /// Whether to work squares out again, and not to fail, if there is no memory for their values.
    const MAY_FORGET: bool = false;

    fn leaf(&mut self, leaf: &Leaf) -> Result<Self::Value, Full>;
    fn branch(&mut self, level: u8, quarters: [Self::Value; 4]) -> Result<Self::Value, Full>;
}

/// The 4 × 4 squares that make up a 2 × 2 block of branches.
#[derive(Clone, Copy)]
pub(super) struct Sixteenths([[Id; 4]; 4]);

impl Sixteenths {
    #[inline(always)]
    pub(super) fn of(block: Quarters, branches: &Table<Branch>) -> Sixteenths {
        let quarters = |corner: usize| branches[block[corner]].quarters;
        let [nw, ne, sw, se] = [quarters(0), quarters(1), quarters(2), quarters(3)];
        Sixteenths([
            [nw[0], nw[1], ne[0], ne[1]],
            [nw[2], nw[3], ne[2], ne[3]],
            [sw[0], sw[1], se[0], se[1]],
            [sw[2], sw[3], se[2], se[3]],
        ])
    }

    /// The 2 × 2 that start at this column and row, each from 0 to 2.
    #[inline(always)]
    pub(super) fn block(&self, x: usize, y: usize) -> Quarters {
        let (upper, lower) = (&self.0[y], &self.0[y + 1]);
        [upper[x], upper[x + 1], lower[x], lower[x + 1]]
    }
}
