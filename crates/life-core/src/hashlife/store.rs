//! The quadtree: its tables, its root, and the memory limit that they share.

use alloc::vec::Vec;
use core::mem;

use super::leaf::{LEAF_LEVEL, Leaf, Leaves};
use super::memory::NoRoom;
use super::table::{EMPTY, Id, Table};
use crate::Error;

/// The level of the smallest branch, a block of four leaves. No root is lower.
pub(super) const BLOCK_LEVEL: u8 = LEAF_LEVEL + 1;

/// A 2 × 2 block of squares: north-west, north-east, south-west, south-east. An index into it is a
/// *corner*, and `3 - corner` is the opposite one.
pub(super) type Quarters = [Id; 4];

/// Keys of four words, each with a result: the id of a square one level down.
pub(super) type BranchTable = Table<4, 1>;

/// The two tables of a level above the leaves.
#[derive(Clone)]
pub(super) struct Level {
    /// The squares, keyed by their quarters, each with its result after a full step.
    pub(super) squares: BranchTable,
    /// The results of short steps, keyed by [`short_step_key`].
    pub(super) short_steps: BranchTable,
}

impl Level {
    fn new() -> Level {
        Level {
            squares: Table::new(),
            short_steps: Table::new(),
        }
    }

    fn bytes(&self) -> usize {
        size_of::<Level>() + self.squares.bytes() + self.short_steps.bytes()
    }
}

/// A square's id, and the generations that it is to run. The empty square's key is all zeros
/// whatever the count, so its result is known from the start.
#[inline]
pub(super) fn short_step_key(square: Id, generations: u64) -> [u32; 4] {
    let generations = if square == EMPTY { 0 } else { generations };
    [square, generations as u32, (generations >> 32) as u32, 0]
}

/// Names one of a store's tables, by its level.
#[derive(Clone, Copy)]
pub(super) enum TableId {
    /// At [`LEAF_LEVEL`] these are the leaves.
    Squares(u8),
    ShortSteps(u8),
}

impl TableId {
    #[inline]
    pub(super) fn level(self) -> u8 {
        let (TableId::Squares(level) | TableId::ShortSteps(level)) = self;
        level
    }
}

/// A square of `2^level` cells a side, wherever it lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Square {
    pub(super) level: u8,
    pub(super) id: Id,
}

impl Square {
    /// The root of a board with no live cell.
    pub(super) const EMPTY_ROOT: Square = Square {
        level: BLOCK_LEVEL,
        id: EMPTY,
    };

    /// A number below 2^40 that tells it from every other square.
    #[inline]
    pub(super) fn key(self) -> u64 {
        u64::from(self.level) << 32 | u64::from(self.id)
    }
}

/// A pattern, and all that is remembered about its squares.
///
/// A garbage collection changes ids. It mends those in these fields and in the requests of a jump,
/// so no other id may be held across [`Store::with_room`].
#[derive(Clone)]
pub(super) struct Store {
    pub(super) leaves: Leaves,
    /// From [`BLOCK_LEVEL`] up.
    pub(super) levels: Vec<Level>,
    /// The smallest square that holds the pattern and whose south-east quarter starts at `(0, 1)`.
    pub(super) root: Square,
    /// An earlier root, kept while a call may go back to it or compare with it.
    pub(super) saved_root: Square,
    /// In bytes.
    pub(super) limit: usize,
    /// About how many bytes of garbage edits have left since the last collection.
    pub(super) garbage_from_edits: usize,
    /// How many garbage collections there have been.
    pub(super) collections: u64,
}

impl Store {
    pub(super) fn new(limit: usize) -> Store {
        Store {
            leaves: Table::new(),
            levels: alloc::vec![Level::new()],
            root: Square::EMPTY_ROOT,
            saved_root: Square::EMPTY_ROOT,
            limit,
            garbage_from_edits: 0,
            collections: 0,
        }
    }

    /// Any table but that of the leaves.
    #[inline]
    pub(super) fn table(&self, table: TableId) -> &BranchTable {
        let level = &self.levels[usize::from(table.level() - BLOCK_LEVEL)];
        match table {
            TableId::Squares(_) => &level.squares,
            TableId::ShortSteps(_) => &level.short_steps,
        }
    }

    #[inline]
    pub(super) fn table_mut(&mut self, table: TableId) -> &mut BranchTable {
        let level = &mut self.levels[usize::from(table.level() - BLOCK_LEVEL)];
        match table {
            TableId::Squares(_) => &mut level.squares,
            TableId::ShortSteps(_) => &mut level.short_steps,
        }
    }

    #[inline]
    pub(super) fn quarters(&self, level: u8, branch: Id) -> Quarters {
        self.table(TableId::Squares(level))[branch].key
    }

    #[inline]
    pub(super) fn cells(&self, leaf: Id) -> Leaf {
        Leaf(self.leaves[leaf].key)
    }

    /// The bytes that count against the limit.
    #[inline(never)]
    pub(super) fn bytes(&self) -> usize {
        self.leaves.bytes() + self.levels.iter().map(Level::bytes).sum::<usize>()
    }

    #[cold]
    pub(super) fn error(&self, no_room: NoRoom) -> Error {
        const WHAT: &str = "the pattern's quadtree";

        match no_room {
            NoRoom::Limit => Error::memory_limit(WHAT, self.limit as u64),
            NoRoom::System => Error::out_of_memory(WHAT),
        }
    }

    /// The bytes that the tables may still take.
    fn spare_bytes(&self) -> usize {
        // A sixteenth is left for the lists of a jump, which are not counted.
        (self.limit - self.limit / 16).saturating_sub(self.bytes())
    }

    #[cold]
    fn add_level(&mut self) -> Result<(), NoRoom> {
        let level = Level::new();
        if level.bytes() > self.spare_bytes() {
            return Err(NoRoom::Limit);
        }
        self.levels.try_reserve_exact(1)?;
        self.levels.push(level);
        Ok(())
    }

    #[inline]
    pub(super) fn has_room(&self, table: TableId, extra: usize) -> bool {
        match table.level() {
            LEAF_LEVEL => self.leaves.has_room_for(extra),
            _ => self.table(table).has_room_for(extra),
        }
    }

    /// Makes room in a table for `extra` more entries. It collects no garbage.
    #[cold]
    pub(super) fn reserve(&mut self, table: TableId, extra: usize) -> Result<(), NoRoom> {
        if self.has_room(table, extra) {
            return Ok(());
        }
        let spare_bytes = self.spare_bytes();
        match table.level() {
            LEAF_LEVEL => self.leaves.grow(extra, spare_bytes),
            _ => self.table_mut(table).grow(extra, spare_bytes),
        }
    }

    /// The id of the leaf that has these cells.
    #[inline(never)]
    pub(super) fn intern_leaf(&mut self, cells: &Leaf) -> Result<Id, NoRoom> {
        loop {
            match self.leaves.intern(&cells.0) {
                Some(id) => return Ok(id),
                None => self.reserve(TableId::Squares(LEAF_LEVEL), 1)?,
            }
        }
    }

    /// The id of the branch of this level that has these quarters.
    #[inline(never)]
    pub(super) fn intern_branch(&mut self, level: u8, quarters: Quarters) -> Result<Id, NoRoom> {
        while self.levels.len() <= usize::from(level - BLOCK_LEVEL) {
            self.add_level()?;
        }
        let table = TableId::Squares(level);
        loop {
            match self.table_mut(table).intern(&quarters) {
                Some(id) => return Ok(id),
                None => self.reserve(table, 1)?,
            }
        }
    }

    /// The same cells in the middle of a square of at least this level.
    #[inline(never)]
    pub(super) fn padded(&mut self, mut square: Square, level: u8) -> Result<Square, NoRoom> {
        while square.level < level {
            let mut quarters = self.quarters(square.level, square.id);
            for (corner, quarter) in quarters.iter_mut().enumerate() {
                let mut larger = [EMPTY; 4];
                larger[3 - corner] = *quarter;
                *quarter = self.intern_branch(square.level, larger)?;
            }
            square.level += 1;
            square.id = self.intern_branch(square.level, quarters)?;
        }
        Ok(square)
    }

    /// The same cells in the smallest square that has the same middle.
    #[inline(never)]
    pub(super) fn trimmed(&mut self, mut square: Square) -> Result<Square, NoRoom> {
        while square.level > BLOCK_LEVEL {
            let mut quarters = self.quarters(square.level, square.id);
            for (corner, quarter) in quarters.iter_mut().enumerate() {
                let mut outer = self.quarters(square.level - 1, *quarter);
                *quarter = mem::replace(&mut outer[3 - corner], EMPTY);
                if outer != [EMPTY; 4] {
                    return Ok(square);
                }
            }
            square.level -= 1;
            square.id = self.intern_branch(square.level, quarters)?;
        }
        Ok(square)
    }
}

/// The 4 × 4 squares that make up a 2 × 2 block of branches, row by row.
#[derive(Clone, Copy)]
pub(super) struct Sixteenths([[Id; 4]; 4]);

impl Sixteenths {
    /// `branches` is the table that has the block's four.
    #[inline(always)]
    pub(super) fn of(block: Quarters, branches: &BranchTable) -> Sixteenths {
        let nw = branches[block[0]].key;
        let ne = branches[block[1]].key;
        let sw = branches[block[2]].key;
        let se = branches[block[3]].key;
        Sixteenths([
            [nw[0], nw[1], ne[0], ne[1]],
            [nw[2], nw[3], ne[2], ne[3]],
            [sw[0], sw[1], se[0], se[1]],
            [sw[2], sw[3], se[2], se[3]],
        ])
    }

    /// The 2 × 2 block that starts at this column and row, each from 0 to 2.
    #[inline(always)]
    pub(super) fn block(&self, x: usize, y: usize) -> Quarters {
        let upper = &self.0[y];
        let lower = &self.0[y + 1];
        [upper[x], upper[x + 1], lower[x], lower[x + 1]]
    }
}
