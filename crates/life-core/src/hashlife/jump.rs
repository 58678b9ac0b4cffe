//! Gosper's recursion, on many squares at a time.
//!
//! A square's *result* is its centre, half as wide, some generations on: at most a quarter
//! of its side, since nothing outside can reach the centre sooner. It takes two stages:
//!
//! ```text
//! nine overlapping squares of half the side  ->  their results, a 3 × 3 block
//! the four 2 × 2 blocks in that              ->  their results, the answer's quarters
//! ```
//!
//! In a full step both stages are full steps. For fewer generations, the first stage is
//! a full step if that is not too many, else no step at all, and the second takes the
//! rest. So any count takes one pass, and all its work below the top shares full steps.
//!
//! Done a square at a time, each lookup would wait for memory in turn. Here a level takes
//! a batch of squares through each stage together: it looks up all their parts at once,
//! and the parts with no known result make the batches of the level below.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::leaf::{LEAF_LEVEL, Leaf, StepBlocks};
use super::memory::{Full, Halt};
use super::store::{BLOCK_LEVEL, Level, PENDING, Quarters, ShortStep, Sixteenths};
use super::store::{Store, Tree, UNKNOWN};
use super::table::Id;
use crate::kernel::Engine;

/// The most squares in a batch.
const BATCH: usize = 256;
/// A batch has one square for this much of the memory limit, as its parts cannot be collected.
const BYTES_A_SQUARE: usize = 1 << 17;
/// Squares worked out between two reports: a few milliseconds.
const SQUARES_A_REPORT: usize = 1 << 14;

/// The part of a jump's progress that some work stands for.
#[derive(Clone, Copy)]
struct Share {
    start: f64,
    size: f64,
}

impl Share {
    fn part(self, start: usize, end: usize, of: usize) -> Share {
        let unit = self.size / of as f64;
        Share {
            start: self.start + unit * start as f64,
            size: unit * (end - start) as f64,
        }
    }
}

/// Moves the pattern on by at most 2^62 generations, with no regard to the plane's edges.
///
/// `report` is called now and then with a guess at the fraction done.
pub(super) fn jump(
    store: &mut Store,
    engine: &Engine,
    generations: u64,
    report: &mut dyn FnMut(f64) -> ControlFlow<()>,
) -> Result<Tree, Halt> {
    // The result must hold all that the pattern can reach.
    let reach = (1_u128 << (store.root.level - 1)) + u128::from(generations);
    let level = reach.next_power_of_two().ilog2() as u8 + 2;
    let top = store.with_room(|store| store.padded(store.root, level))?;
    store.level_mut(level).asked.push(top.id);

    let mut jump = Jump {
        batch_size: (store.limit / BYTES_A_SQUARE).clamp(1, BATCH),
        store,
        engine,
        report,
        unreported: 0,
        blocks: Vec::new(),
        ids: Vec::new(),
        leaves: Vec::new(),
        steps: Vec::new(),
    };
    let whole = Share {
        start: 0.0,
        size: 1.0,
    };
    jump.solve(level, generations, whole)?;
    Ok(jump.store.with_room(|store| {
        let id = *store.level_mut(level).result(0);
        let level = level - 1;
        store.trimmed(Tree { level, id })
    })?)
}

impl Level {
    /// Where the result of `asked[index]` is kept.
    #[inline(always)]
    fn result(&mut self, index: usize) -> &mut Id {
        match self.asked_shorts.get(index) {
            Some(&id) => &mut self.shorts.entries[id as usize].result,
            None => &mut self.branches.entries[self.asked[index] as usize].result,
        }
    }

    /// Fills `batch` from `asked[*next..]` with distinct squares that have no result, and
    /// marks them as pending. Returns their number, which is 0 only at the end.
    fn claim_unknown(&mut self, next: &mut usize, batch: &mut Batch) -> usize {
        if self.asked_shorts.is_empty() {
            let branches = &mut self.branches.entries[..];
            claim(
                branches,
                |branch| &mut branch.result,
                &self.asked,
                next,
                batch,
            )
        } else {
            let shorts = &mut self.shorts.entries[..];
            claim(
                shorts,
                |short| &mut short.result,
                &self.asked_shorts,
                next,
                batch,
            )
        }
    }

    /// Replaces `results` with those of all that was asked.
    fn take_results(&mut self, results: &mut Vec<Id>) {
        results.clear();
        if self.asked_shorts.is_empty() {
            results.extend(self.asked.iter().map(|&id| self.branches[id].result));
        } else {
            results.extend(self.asked_shorts.iter().map(|&id| self.shorts[id].result));
        }
        self.asked.clear();
        self.asked_shorts.clear();
    }

    fn stop_asking(&mut self) {
        for index in 0..self.asked.len() {
            let result = self.result(index);
            if *result == PENDING {
                *result = UNKNOWN;
            }
        }
        self.asked.clear();
        self.asked_shorts.clear();
    }
}

/// [`Level::claim_unknown`] for either table. It stops once `batch` is nearly full.
#[inline(always)]
fn claim<E>(
    entries: &mut [E],
    result_of: impl Fn(&mut E) -> &mut Id,
    asked: &[Id],
    next: &mut usize,
    batch: &mut Batch,
) -> usize {
    let mut size = 0;
    // Neither loop branches on a result, and the first stores nothing, so its loads overlap.
    while *next < asked.len() && size < batch.len() - batch.len() / 8 {
        let ids = &asked[*next..asked.len().min(*next + 64.min(batch.len() - size))];
        let mut unknown = 0_u64;
        for (index, id) in ids.iter().enumerate() {
            unknown |= u64::from(*result_of(&mut entries[*id as usize]) == UNKNOWN) << index;
        }
        while unknown != 0 {
            let index = unknown.trailing_zeros() as usize;
            batch[size] = (*next + index) as u16;
            let result = result_of(&mut entries[ids[index] as usize]);
            size += usize::from(core::mem::replace(result, PENDING) == UNKNOWN);
            unknown &= unknown - 1;
        }
        *next += ids.len();
    }
    size
}

struct Jump<'a> {
    store: &'a mut Store,
    engine: &'a Engine,
    report: &'a mut dyn FnMut(f64) -> ControlFlow<()>,
    batch_size: usize,
    unreported: usize,
    // Scratch space, which holds nothing across a recursion or a collection.
    blocks: Vec<Quarters>,
    ids: Vec<Id>,
    leaves: Vec<Leaf>,
    steps: Vec<ShortStep>,
}

/// However a jump ends, by a panic in `report` too, nothing is left pending.
impl Drop for Jump<'_> {
    fn drop(&mut self) {
        self.store.levels.iter_mut().for_each(Level::stop_asking);
    }
}

/// Places in a level's `asked`.
type Batch = [u16];

impl Jump<'_> {
    /// Finds the result of every square that is asked of this level.
    fn solve(&mut self, level: u8, generations: u64, share: Share) -> Result<(), Halt> {
        let count = self.store.level(level).asked.len();
        if u128::from(generations) != 1 << (level - 2) {
            self.ask_for_short_step(level, generations)?;
        }
        let (mut batch, mut next) = ([0; BATCH], 0);
        loop {
            let first = next;
            let here = self.store.level_mut(level);
            let size = here.claim_unknown(&mut next, &mut batch[..self.batch_size]);
            if size == 0 {
                return Ok(());
            }
            let (batch, share) = (&batch[..size], share.part(first, next, count));
            self.unreported += size;
            if self.unreported >= SQUARES_A_REPORT {
                self.unreported = 0;
                if (self.report)(share.start).is_break() {
                    return Err(Halt::Stopped);
                }
            }
            if level == BLOCK_LEVEL {
                self.step_blocks(batch, generations)?;
            } else {
                self.step_branches(level, batch, generations, share)?;
            }
            let here = self.store.level_mut(level);
            for (&index, &result) in batch.iter().zip(&self.ids) {
                *here.result(index.into()) = result;
            }
        }
    }

    fn ask_for_short_step(&mut self, level: u8, generations: u64) -> Result<(), Full> {
        let count = self.store.level(level).asked.len();
        self.store
            .with_room(|store| store.reserve_shorts(level, count))?;
        let here = self.store.level_mut(level);
        self.steps.clear();
        self.steps
            .extend(here.asked.iter().map(|&branch| ShortStep {
                branch,
                generations,
            }));
        here.shorts.intern_all(&self.steps, &mut here.asked_shorts);
        Ok(())
    }

    fn reserve(&mut self, level: u8, extra: usize) -> Result<(), Full> {
        self.store.with_room(|store| store.reserve(level, extra))
    }

    /// Leaves the results in `ids`.
    fn step_blocks(&mut self, batch: &Batch, generations: u64) -> Result<(), Full> {
        self.reserve(LEAF_LEVEL, batch.len())?;
        let (here, leaves) = (self.store.level(BLOCK_LEVEL), &self.store.leaves);
        self.blocks.clear();
        for &index in batch {
            let block = here.branches[here.asked[usize::from(index)]].quarters;
            block.into_iter().for_each(|id| leaves.prefetch(id));
            self.blocks.push(block);
        }
        self.leaves.clear();
        self.engine.run(StepBlocks {
            leaves,
            blocks: &self.blocks,
            generations: generations as usize,
            centres: &mut self.leaves,
        });
        self.ids.clear();
        self.store.leaves.intern_all(&self.leaves, &mut self.ids);
        Ok(())
    }

    /// Leaves the results in `ids`.
    fn step_branches(
        &mut self,
        level: u8,
        batch: &Batch,
        generations: u64,
        mut share: Share,
    ) -> Result<(), Halt> {
        let (below, count) = (level - 1, batch.len());
        let (full_step_below, mut rest) = (1 << (below - 2), generations);
        if generations > full_step_below {
            self.ask_for_ninths(level, batch)?;
            self.solve(below, full_step_below, share.part(0, 1, 2))?;
            self.reserve(below, 4 * count)?;
            self.store.level_mut(below).take_results(&mut self.ids);
            (rest, share) = (generations - full_step_below, share.part(1, 2, 2));
        } else {
            self.store.with_room(|store| {
                store.reserve(below - 1, 9 * count)?;
                store.reserve(below, 4 * count)
            })?;
            self.find_centres_of_ninths(level, batch);
        }

        self.blocks.clear();
        for &[nw, n, ne, w, c, e, sw, s, se] in self.ids.as_chunks().0 {
            let blocks = [[nw, n, w, c], [n, ne, c, e], [w, c, sw, s], [c, e, s, se]];
            self.blocks.extend_from_slice(&blocks);
        }
        let lower = self.store.level_mut(below);
        lower.branches.intern_all(&self.blocks, &mut lower.asked);
        self.solve(below, rest, share)?;

        self.reserve(below, count)?;
        let lower = self.store.level_mut(below);
        lower.take_results(&mut self.ids);
        self.blocks.clear();
        self.blocks.extend_from_slice(self.ids.as_chunks().0);
        self.ids.clear();
        lower.branches.intern_all(&self.blocks, &mut self.ids);
        Ok(())
    }

    /// Asks the level below for each square's nine overlapping parts, in reading order.
    fn ask_for_ninths(&mut self, level: u8, batch: &Batch) -> Result<(), Full> {
        self.reserve(level - 1, 5 * batch.len())?;
        let (lower, here) = self.store.level_pair(level);
        let quarters = |index: u16| here.branches[here.asked[usize::from(index)]].quarters;
        for &index in batch {
            for id in quarters(index) {
                lower.branches.prefetch(id);
            }
        }
        // The corners are the square's own quarters, and need no lookup.
        self.blocks.clear();
        for &index in batch {
            let parts = Sixteenths::of(quarters(index), &lower.branches);
            let [n, s] = [parts.block(1, 0), parts.block(1, 2)];
            let [w, c, e] = [parts.block(0, 1), parts.block(1, 1), parts.block(2, 1)];
            self.blocks.extend_from_slice(&[n, w, c, e, s]);
        }
        self.ids.clear();
        lower.branches.intern_all(&self.blocks, &mut self.ids);
        for (&index, &[n, w, c, e, s]) in batch.iter().zip(self.ids.as_chunks().0) {
            let [nw, ne, sw, se] = quarters(index);
            lower
                .asked
                .extend_from_slice(&[nw, n, ne, w, c, e, sw, s, se]);
        }
        Ok(())
    }

    /// Leaves in `ids` what the first stage would give after no generations.
    fn find_centres_of_ninths(&mut self, level: u8, batch: &Batch) {
        let (here, lower) = (self.store.level(level), self.store.level(level - 1));
        self.blocks.clear();
        for &index in batch {
            let quarters = here.branches[here.asked[usize::from(index)]].quarters;
            let parts = Sixteenths::of(quarters, &lower.branches);
            self.blocks
                .extend((0..9).map(|ninth| parts.block(ninth % 3, ninth / 3)));
        }
        self.ids.clear();
        if level - 2 == LEAF_LEVEL {
            let centre = |block: &Quarters| Leaf::centre_of(self.store.leaves_of(*block));
            self.leaves.clear();
            self.leaves.extend(self.blocks.iter().map(centre));
            self.store.leaves.intern_all(&self.leaves, &mut self.ids);
        } else {
            let branches = &mut self.store.level_mut(level - 2).branches;
            for block in &mut self.blocks {
                *block = Sixteenths::of(*block, branches).block(1, 1);
            }
            branches.intern_all(&self.blocks, &mut self.ids);
        }
    }
}
