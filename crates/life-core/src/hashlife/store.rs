//! The quadtree's nodes, a table for each level, within a memory limit.

use alloc::vec::Vec;

use hashbrown::HashMap;

use super::leaf::{LEAF_LEVEL, Leaf, Leaves, SIDE};
use super::memory::{Full, note};
use super::table::{EMPTY, Id, Table, Threads, View};
use crate::Error;

/// The level of a branch whose quarters are leaves. No root is lower.
pub(super) const BLOCK_LEVEL: u8 = LEAF_LEVEL + 1;

/// North-west, north-east, south-west, south-east.
pub(super) type Quarters = [Id; 4];

/// Keys of four words, each with a result: a square one level down.
pub(super) type Branches = Table<4, 1>;

/// The squares of one size above the leaves.
#[derive(Clone)]
pub(super) struct Level {
    /// Keyed by their quarters, with their results after a full step.
    pub(super) branches: Branches,
    /// Their results after short steps, keyed by [`short_key`].
    pub(super) shorts: Branches,
}

impl Level {
    fn new() -> Level {
        let (branches, shorts) = (Table::new(), Table::new());
        Level { branches, shorts }
    }

    fn bytes(&self) -> usize {
        size_of::<Level>() + self.branches.bytes() + self.shorts.bytes()
    }
}

#[inline(always)]
pub(super) fn short_key(branch: Id, generations: u64) -> [u32; 4] {
    let generations = if branch == EMPTY { 0 } else { generations };
    [branch, generations as u32, (generations >> 32) as u32, 0]
}

/// One of the tables: a level's squares, or its short steps.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Shelf(u8);

impl Shelf {
    pub(super) fn of(level: u8) -> Shelf {
        Shelf(2 * level)
    }

    pub(super) fn short(level: u8) -> Shelf {
        Shelf(2 * level + 1)
    }

    pub(super) fn level(self) -> u8 {
        self.0 / 2
    }

    pub(super) fn is_short(self) -> bool {
        self.0 % 2 == 1
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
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
/// held across [`Store::with_room`], but by a [`Holder`](super::collect::Holder).
#[derive(Clone)]
pub(super) struct Store {
    pub(super) leaves: Leaves,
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
    /// Those at work on a jump, which also share the making of room.
    pub(super) threads: Threads,
}

impl Store {
    pub(super) fn new(limit: usize) -> Store {
        Store {
            leaves: Table::new(),
            levels: alloc::vec![Level::new()],
            root: Tree::EMPTY,
            saved: Tree::EMPTY,
            limit,
            edited: 0,
            collections: 0,
            threads: Threads::One,
        }
    }

    /// A table above the leaves.
    #[inline(always)]
    pub(super) fn shelf(&self, shelf: Shelf) -> &Branches {
        let Level { branches, shorts } = &self.levels[usize::from(shelf.level() - BLOCK_LEVEL)];
        if shelf.is_short() { shorts } else { branches }
    }

    #[inline]
    pub(super) fn quarters(&self, level: u8, id: Id) -> Quarters {
        self.shelf(Shelf::of(level))[id].key()
    }

    #[inline]
    pub(super) fn cells(&self, leaf: Id) -> Leaf {
        Leaf(self.leaves[leaf].key())
    }

    /// The leaf whose top-left cell is `(x, y)` of a block of leaves.
    #[inline]
    pub(super) fn cut_from(&self, block: Quarters, x: usize, y: usize) -> Leaf {
        let leaves = block.map(|id| &self.leaves[id]);
        Leaf::cut_from(|corner, row| leaves[corner].word(row), x, y)
    }

    #[inline]
    pub(super) fn centre_of(&self, block: Quarters) -> Leaf {
        self.cut_from(block, SIDE / 2, SIDE / 2)
    }

    pub(super) fn bytes(&self) -> usize {
        self.leaves.bytes() + self.levels.iter().map(Level::bytes).sum::<usize>()
    }

    pub(super) fn error(&self, full: Full) -> Error {
        match full {
            Full::Limit => Error::memory_limit("the pattern's quadtree", self.limit as u64),
            Full::System => Error::out_of_memory("the pattern's quadtree"),
        }
    }

    /// The bytes that the tables may still take.
    fn spare(&self) -> usize {
        // A sixteenth is left for the frames of a jump, which grow unasked.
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

    /// Makes room for `extra` more entries.
    #[cold]
    pub(super) fn grow(&mut self, shelf: Shelf, extra: usize) -> Result<(), Full> {
        let spare = self.spare();
        let Some(index) = shelf.level().checked_sub(BLOCK_LEVEL) else {
            return self.leaves.grow(extra, spare, self.threads);
        };
        let Level { branches, shorts } = &mut self.levels[usize::from(index)];
        let table = if shelf.is_short() { shorts } else { branches };
        table.grow(extra, spare, self.threads)
    }

    pub(super) fn leaf(&mut self, Leaf(key): &Leaf) -> Result<Id, Full> {
        loop {
            match self.leaves.view().intern_alone(key) {
                Some(id) => return Ok(id),
                None => self.grow(Shelf::of(LEAF_LEVEL), 1)?,
            }
        }
    }

    /// The branch of this level that has these quarters.
    pub(super) fn join(&mut self, level: u8, quarters: Quarters) -> Result<Id, Full> {
        while self.levels.len() <= usize::from(level - BLOCK_LEVEL) {
            self.add_level()?;
        }
        self.intern(Shelf::of(level), quarters)
    }

    pub(super) fn intern(&mut self, shelf: Shelf, key: [u32; 4]) -> Result<Id, Full> {
        loop {
            match self.shelf(shelf).view().intern_alone(&key) {
                Some(id) => return Ok(id),
                None => self.grow(shelf, 1)?,
            }
        }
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
            summary.leaf(&self.cells(tree.id))?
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
    pub(super) fn of(block: Quarters, branches: View<4, 1>) -> Sixteenths {
        let quarters = |corner: usize| branches.get(block[corner]).key();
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
