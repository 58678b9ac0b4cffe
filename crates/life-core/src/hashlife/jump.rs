//! A jump: moving the whole pattern on by many generations at once. This is Gosper's algorithm.
//!
//! # A square's result
//!
//! An effect travels at most one cell a generation. So the cells of a square decide its *centre*,
//! the square of half its side in its middle, for up to a quarter of its side in generations,
//! whatever lies outside. The centre at that later time is the square's *result*. To run the whole
//! quarter, `2^(level - 2)` generations, is a *full step*, and to run fewer is a *short step*.
//!
//! Equal squares are stored once, and each result is remembered. So the future of a square is
//! worked out once, however often that square turns up, anywhere and at any time.
//!
//! # How a result is worked out
//!
//! A square is 4 × 4 *sixteenths*. A *block* is any four squares of one level, two by two, so each
//! block of sixteenths is a square of the level below. These nine are its *patches*. They overlap,
//! and their centres fit together with no gap.
//!
//! ```text
//! ┌───┬───┬───┬───┐
//! │   │   │   │   │      ┌───┬───┬───┐
//! ├───┼───┼───┼───┤      │nw │ n │ne │       ┌───┬───┐
//! │   │   │   │   │      ├───┼───┼───┤       │   │   │
//! ├───┼───┼───┼───┤  ─►  │ w │ c │ e │  ─►   ├───┼───┤
//! │   │   │   │   │      ├───┼───┼───┤       │   │   │
//! ├───┼───┼───┼───┤      │sw │ s │se │       └───┴───┘
//! │   │   │   │   │      └───┴───┴───┘
//! └───┴───┴───┴───┘
//!    the square         the results of      the results of the four 2 × 2 blocks
//!                       its nine patches    in those: the quarters of its own result
//! ```
//!
//! Each arrow is a *stage*, and can run half of the square's full step:
//!
//! ```text
//! result(square, generations):                 # from 1 to a quarter of its side
//!     if it is remembered: return it
//!     if the square is a block of four leaves:
//!         step its cells, and take the centre
//!     else:
//!         half = an eighth of its side         # a full step of the level below
//!         if generations > half:
//!             nine = result(patch, half) for each patch
//!             rest = generations - half
//!         else:
//!             nine = the centre of each patch, as it is now
//!             rest = generations
//!         four = result(block, rest) for each 2 × 2 block of nine
//!         join four into one square
//!     remember it, and return it
//! ```
//!
//! So any number of generations takes one pass. Every first stage is made of full steps, which all
//! jumps share, and only second stages can be short.
//!
//! To make a jump, [`jump`] pads the root with empty space until its centre holds all that the
//! pattern can reach, takes the result of that square, and trims the empty space off again.
//!
//! # Many squares at a time
//!
//! Nearly all of the time would go in waiting for the tables, which are far larger than the cache.
//! So the code runs that recursion on lists of squares, whose lookups can overlap.
//!
//! A list of squares whose results are wanted is a [`Request`]. Most are remembered. The others are
//! worked out in *batches*: all the squares of a batch go through each stage together, and each
//! stage is one request to the level below.
//!
//! ```text
//! answer(request, generations):
//!     for each batch of its distinct squares that have no result:
//!         first stage:   answer(the nine patches of every square in the batch, half)
//!         second stage:  answer(the four blocks of every square in the batch, rest)
//!         join and remember the result of every square in the batch
//! ```
//!
//! As in the plain recursion, the blocks of leaves end it, and a first stage may take no time. Each
//! level has at most one request under way.
//!
//! # Garbage collection
//!
//! Each stage starts by making room for all the entries that it may add. Only then can garbage be
//! collected, and at that moment every id that the jump needs is in a request.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::leaf::{LEAF_LEVEL, Leaf, SIDE, StepBlocks};
use super::memory::{Halt, NoRoom, try_resize};
use super::request::Request;
use super::store::{BLOCK_LEVEL, Quarters, Sixteenths, Square, Store, TableId, short_step_key};
use super::table::{EMPTY, Id, Probes};
use crate::kernel::Engine;

/// The most squares in a batch. Their nine patches each make one request, whose places are `u16`s.
const LARGEST_BATCH: usize = 512;
/// A batch has at most one square for this much of the memory limit, because the squares that it
/// waits for cannot be collected.
const BYTES_A_BATCH_SQUARE: usize = 1 << 17;
/// Squares worked out between two reports of progress: a few milliseconds.
const SQUARES_A_REPORT: usize = 1 << 14;

/// Gives the root after 1 to 2^62 generations, with no regard to the plane's edges. The pattern must
/// not be empty. The store's own root is left as it was.
///
/// `report` is called now and then with a guess at the fraction done, and may stop the jump.
pub(super) fn jump(
    store: &mut Store,
    engine: &Engine,
    generations: u64,
    report: &mut dyn FnMut(f64) -> ControlFlow<()>,
) -> Result<Square, Halt> {
    // No cell can end further than this from the middle, and a centre reaches a quarter of the side.
    let reach = (1_u128 << (store.root.level - 1)) + u128::from(generations);
    let level = reach.next_power_of_two().ilog2() as u8 + 2;
    let mut jump = Jump {
        batch_size: (store.limit / BYTES_A_BATCH_SQUARE).clamp(1, LARGEST_BATCH),
        store,
        engine,
        report,
        unreported: 0,
        requests: (BLOCK_LEVEL..level + 1).map(Request::new).collect(),
        scratch: Scratch::new(),
    };
    jump.ask_for_root(level, generations)?;
    jump.answer(level, generations, Portion::WHOLE)?;
    let root = jump
        .store
        .with_room(&mut jump.requests, |store, requests| {
            store.trimmed(Square {
                level: level - 1,
                id: requests[place_of(level)].answers[0],
            })
        })?;
    Ok(root)
}

/// The generations in a full step of this level. It saturates at 2^63, which no jump reaches.
fn full_step(level: u8) -> u64 {
    1 << (level - 2).min(63)
}

/// Where a level's request is in [`Jump::requests`].
fn place_of(level: u8) -> usize {
    usize::from(level - BLOCK_LEVEL)
}

/// The part of the whole jump that some work is guessed to be, for reports of progress.
#[derive(Clone, Copy)]
struct Portion {
    start: f64,
    size: f64,
}

impl Portion {
    const WHOLE: Portion = Portion {
        start: 0.0,
        size: 1.0,
    };

    /// Parts `start..end` of it, were it cut into `count` equal ones.
    fn parts(self, start: usize, end: usize, count: usize) -> Portion {
        // A request's length fits a `u32`, which is quicker to convert.
        let float = |number: usize| f64::from(number as u32);
        let unit = self.size / float(count);
        Portion {
            start: self.start + unit * float(start),
            size: unit * float(end - start),
        }
    }
}

/// Lists that every stage reuses. Nothing in them outlives a recursion or a garbage collection.
struct Scratch {
    /// The quarters of each square of the batch.
    quarters: Vec<Quarters>,
    /// Keys to look up, for a table of branches and for that of the leaves.
    keys: Vec<[u32; 4]>,
    leaves: Vec<[u32; SIDE]>,
    /// The ids that those keys have.
    ids: Vec<Id>,
    probes: Probes,
}

impl Scratch {
    fn new() -> Scratch {
        Scratch {
            quarters: Vec::new(),
            keys: Vec::new(),
            leaves: Vec::new(),
            ids: Vec::new(),
            probes: Probes::new(),
        }
    }

    /// Fills `ids` with those of the branches of this level that have `keys`.
    fn intern_keys(&mut self, store: &mut Store, level: u8) -> Result<(), NoRoom> {
        try_resize(&mut self.ids, self.keys.len())?;
        let table = store.table_mut(TableId::Squares(level));
        table.intern_all(&self.keys, &mut self.probes, &mut self.ids);
        Ok(())
    }

    /// Fills `ids` with those of `leaves`.
    fn intern_leaves(&mut self, store: &mut Store) -> Result<(), NoRoom> {
        try_resize(&mut self.ids, self.leaves.len())?;
        let table = &mut store.leaves;
        table.intern_all(&self.leaves, &mut self.probes, &mut self.ids);
        Ok(())
    }
}

struct Jump<'a> {
    store: &'a mut Store,
    engine: &'a Engine,
    report: &'a mut dyn FnMut(f64) -> ControlFlow<()>,
    /// The squares worked out since the last report.
    unreported: usize,
    /// The most squares in a batch.
    batch_size: usize,
    /// One for each level, from [`BLOCK_LEVEL`] up to that of the padded root.
    requests: Vec<Request>,
    scratch: Scratch,
}

/// The recursion.
impl Jump<'_> {
    /// Completes the request of this level: afterwards each of its answers is a result.
    fn answer(&mut self, level: u8, generations: u64, portion: Portion) -> Result<(), Halt> {
        let count = self.requests[place_of(level)].unsolved.len();
        let mut start = 0;
        while start < count {
            let request = &mut self.requests[place_of(level)];
            let table = self.store.table_mut(request.table);
            let end = request.choose_batch(table, start, self.batch_size)?;
            if !request.batch.is_empty() {
                self.solve_batch(level, generations, portion.parts(start, end, count))?;
            }
            start = end;
        }
        let request = &mut self.requests[place_of(level)];
        request.take_results(self.store.table(request.table));
        Ok(())
    }

    /// Works out and remembers the result of each square in the batch of this level.
    fn solve_batch(&mut self, level: u8, generations: u64, portion: Portion) -> Result<(), Halt> {
        let below = level - 1;
        let half = full_step(below);
        if level == BLOCK_LEVEL {
            self.step_cells(generations)?;
        } else {
            let mut rest = generations;
            let mut rest_portion = portion;
            if generations > half {
                self.ask_for_patches(level)?;
                self.answer(below, half, portion.parts(0, 1, 2))?;
                rest -= half;
                rest_portion = portion.parts(1, 2, 2);
            } else {
                self.take_centres_of_patches(level)?;
            }
            self.ask_for_blocks(level, rest)?;
            self.answer(below, rest, rest_portion)?;
            self.join_quarters(level)?;
        }

        let request = &self.requests[place_of(level)];
        let table = self.store.table_mut(request.table);
        for (&id, &result) in request.batch.iter().zip(&self.scratch.ids) {
            table[id].set_result(result);
        }

        self.unreported += request.batch.len();
        if self.unreported >= SQUARES_A_REPORT {
            self.unreported = 0;
            if (self.report)(portion.start + portion.size).is_break() {
                return Err(Halt::Stopped);
            }
        }
        Ok(())
    }
}

/// The steps of the recursion. Each works on the whole batch of `level`.
///
/// The patches of a batch are listed in two parts: first the five *inner* ones of every square
/// (`n`, `w`, `c`, `e`, `s`), and then the four *corner* ones of every square.
impl Jump<'_> {
    /// Makes the first request: for the result of the root, padded to this level.
    fn ask_for_root(&mut self, level: u8, generations: u64) -> Result<(), NoRoom> {
        // The padding makes a full step longer than the jump, so this step is always short.
        let table = TableId::ShortSteps(level);
        let padded = self.store.with_room(&mut [], |store, _| {
            let padded = store.padded(store.root, level)?;
            store.reserve(table, 1)?;
            Ok(padded)
        })?;
        try_resize(&mut self.scratch.keys, 1)?;
        self.scratch.keys[0] = short_step_key(padded.id, generations);
        self.ask_by_keys(table)
    }

    /// Steps blocks of four leaves cell by cell, and leaves their results in `scratch.ids`.
    fn step_cells(&mut self, generations: u64) -> Result<(), NoRoom> {
        let count = self.batch_len(BLOCK_LEVEL);
        self.make_room(&[TableId::Squares(LEAF_LEVEL)], count)?;
        self.list_quarters(BLOCK_LEVEL)?;
        let scratch = &mut self.scratch;
        for &leaf in scratch.quarters.as_flattened() {
            self.store.leaves.prefetch(leaf);
        }
        scratch.leaves.clear();
        scratch.leaves.try_reserve(count)?;
        self.engine.run(StepBlocks {
            leaves: &self.store.leaves,
            blocks: &scratch.quarters,
            generations: generations as usize,
            centres: &mut scratch.leaves,
        });
        scratch.intern_leaves(self.store)
    }

    /// Starts a first stage that runs a full step: asks the level below about every patch.
    fn ask_for_patches(&mut self, level: u8) -> Result<(), NoRoom> {
        let count = self.batch_len(level);
        let below = TableId::Squares(level - 1);
        self.make_room(&[below], 5 * count)?;
        self.list_quarters(level)?;

        let Scratch { quarters, keys, .. } = &mut self.scratch;
        let table = self.store.table(below);
        for &quarter in quarters.as_flattened() {
            table.prefetch(quarter);
        }
        try_resize(keys, 5 * count)?;
        for (keys, &quarters) in keys.as_chunks_mut().0.iter_mut().zip(&*quarters) {
            *keys = inner_patches(&Sixteenths::of(quarters, table));
        }
        self.ask_by_keys(below)?;

        // The corner patches are the square's own quarters, so their ids are at hand.
        let corners = self.scratch.quarters.as_flattened();
        self.requests[place_of(level - 1)].ask_by_ids(self.store.table(below), corners)
    }

    /// Does a first stage that takes no time. The centres of the patches, as they are now, go where
    /// their results would: into the answers of the level below.
    fn take_centres_of_patches(&mut self, level: u8) -> Result<(), NoRoom> {
        let count = self.batch_len(level);
        let centre_level = level - 2;
        self.make_room(&[TableId::Squares(centre_level)], 9 * count)?;
        self.list_quarters(level)?;

        let scratch = &mut self.scratch;
        let table = self.store.table(TableId::Squares(level - 1));
        try_resize(&mut scratch.keys, 9 * count)?;
        let (inner, corners) = scratch.keys.split_at_mut(5 * count);
        let inner = inner.as_chunks_mut().0.iter_mut();
        let corners = corners.as_chunks_mut().0.iter_mut();
        for ((inner, corners), &quarters) in inner.zip(corners).zip(&scratch.quarters) {
            let sixteenths = Sixteenths::of(quarters, table);
            *inner = inner_patches(&sixteenths);
            *corners = corner_patches(&sixteenths);
        }

        if centre_level == LEAF_LEVEL {
            try_resize(&mut scratch.leaves, 9 * count)?;
            for (centre, &patch) in scratch.leaves.iter_mut().zip(&scratch.keys) {
                *centre = match patch {
                    [EMPTY, EMPTY, EMPTY, EMPTY] => Leaf::EMPTY.0,
                    _ => Leaf::centre_of(&self.store.leaves, &patch).0,
                };
            }
            scratch.intern_leaves(self.store)?;
        } else {
            let table = self.store.table(TableId::Squares(centre_level));
            for key in &mut scratch.keys {
                *key = Sixteenths::of(*key, table).block(1, 1);
            }
            scratch.intern_keys(self.store, centre_level)?;
        }
        let answers = &mut self.requests[place_of(level - 1)].answers;
        core::mem::swap(answers, &mut scratch.ids);
        Ok(())
    }

    /// Starts the second stage: asks the level below about the four 2 × 2 blocks in the nine
    /// answers of the first.
    fn ask_for_blocks(&mut self, level: u8, generations: u64) -> Result<(), NoRoom> {
        let count = self.batch_len(level);
        let squares = TableId::Squares(level - 1);
        let short_steps = TableId::ShortSteps(level - 1);
        let is_full_step = generations == full_step(level - 1);
        match is_full_step {
            true => self.make_room(&[squares], 4 * count)?,
            false => self.make_room(&[squares, short_steps], 4 * count)?,
        }

        let scratch = &mut self.scratch;
        let answers = &self.requests[place_of(level - 1)].answers;
        let (inner, corners) = answers.split_at(5 * count);
        let nines = inner.as_chunks().0.iter().zip(corners.as_chunks().0);
        try_resize(&mut scratch.keys, 4 * count)?;
        for (blocks, nine) in scratch.keys.as_chunks_mut().0.iter_mut().zip(nines) {
            let (&[n, w, c, e, s], &[nw, ne, sw, se]) = nine;
            *blocks = [[nw, n, w, c], [n, ne, c, e], [w, c, sw, s], [c, e, s, se]];
        }
        if is_full_step {
            return self.ask_by_keys(squares);
        }

        // A short step's key holds the block's id, so that has to be found first.
        scratch.intern_keys(self.store, level - 1)?;
        for (key, &block) in scratch.keys.iter_mut().zip(&scratch.ids) {
            *key = short_step_key(block, generations);
        }
        self.ask_by_keys(short_steps)
    }

    /// Joins each four answers of the second stage into one result, and leaves those in
    /// `scratch.ids`.
    fn join_quarters(&mut self, level: u8) -> Result<(), NoRoom> {
        let count = self.batch_len(level);
        let below = TableId::Squares(level - 1);
        self.make_room(&[below], count)?;

        let Scratch { ids, probes, .. } = &mut self.scratch;
        let answers = &mut self.requests[place_of(level - 1)].answers;
        try_resize(ids, count)?;
        let table = self.store.table_mut(below);
        table.intern_all(answers.as_chunks().0, probes, ids);
        answers.clear();
        Ok(())
    }

    fn batch_len(&self, level: u8) -> usize {
        self.requests[place_of(level)].batch.len()
    }

    /// Makes room for `extra` more entries in each of these tables. Any id may change meanwhile.
    #[inline]
    fn make_room(&mut self, tables: &[TableId], extra: usize) -> Result<(), NoRoom> {
        if tables
            .iter()
            .all(|&table| self.store.has_room(table, extra))
        {
            return Ok(());
        }
        self.grow(tables, extra)
    }

    /// A collection frees the spare capacity of every table, so all of these are grown again after one.
    #[cold]
    fn grow(&mut self, tables: &[TableId], extra: usize) -> Result<(), NoRoom> {
        self.store.with_room(&mut self.requests, |store, _| {
            let mut tables = tables.iter();
            tables.try_for_each(|&table| store.reserve(table, extra))
        })
    }

    /// Fills `scratch.quarters`.
    fn list_quarters(&mut self, level: u8) -> Result<(), NoRoom> {
        let request = &self.requests[place_of(level)];
        let entries = self.store.table(request.table);
        let squares = self.store.table(TableId::Squares(level));
        try_resize(&mut self.scratch.quarters, request.batch.len())?;
        for (quarters, &id) in self.scratch.quarters.iter_mut().zip(&request.batch) {
            *quarters = match request.table {
                TableId::Squares(_) => entries[id].key,
                TableId::ShortSteps(_) => squares[entries[id].word(0)].key,
            };
        }
        Ok(())
    }

    /// Starts the request of this table's level, for the entries that have `scratch.keys`.
    fn ask_by_keys(&mut self, table: TableId) -> Result<(), NoRoom> {
        let Scratch { keys, probes, .. } = &mut self.scratch;
        let request = &mut self.requests[place_of(table.level())];
        request.table = table;
        request.ask_by_keys(self.store.table_mut(table), keys, probes)
    }
}

/// The quarters of the patches `n`, `w`, `c`, `e` and `s`.
#[inline(always)]
fn inner_patches(square: &Sixteenths) -> [Quarters; 5] {
    [
        square.block(1, 0),
        square.block(0, 1),
        square.block(1, 1),
        square.block(2, 1),
        square.block(1, 2),
    ]
}

/// The quarters of the patches `nw`, `ne`, `sw` and `se`.
#[inline(always)]
fn corner_patches(square: &Sixteenths) -> [Quarters; 4] {
    [
        square.block(0, 0),
        square.block(2, 0),
        square.block(0, 2),
        square.block(2, 2),
    ]
}
