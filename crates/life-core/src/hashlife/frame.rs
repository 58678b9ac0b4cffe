//! A batch of squares of one level, on its way through the stages that `jump.rs` describes.

use alloc::vec::Vec;
use core::hint::select_unpredictable;
use core::ops::Range;

use super::collect::Hold;
use super::leaf::{LEAF_LEVEL, Leaf, SIDE, StepBlocks};
use super::lookup::Finder;
use super::memory::Full;
use super::store::{BLOCK_LEVEL, Quarters, Shelf, Sixteenths, Store, short_key};
use super::table::{Entry, Id, PENDING, UNKNOWN};
use crate::kernel::Engine;

/// What a frame does next.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Stage {
    /// It has no parts. It asks for the results of each square's ninths.
    #[default]
    First,
    /// Its parts are those results: five for each square, then the four of its corners. It asks
    /// for the results of their blocks, or for the blocks themselves if their step is short.
    Second,
    /// Its parts are four blocks for each square, and it asks for their short results.
    Short,
    /// Its parts are four results for each square, which make the square's own.
    Join,
    /// It has written its results.
    Done,
    /// It has no squares, and its one part is the result of the jump.
    Answer,
}

/// Why a stage could not be done. The frame is as it was.
pub(super) enum Snag {
    /// A shelf may need room for this many more entries.
    NoRoom(Shelf, usize),
    Full(Full),
}

impl<E: Into<Full>> From<E> for Snag {
    fn from(full: E) -> Snag {
        Snag::Full(full.into())
    }
}

/// What a thread needs for any stage. It holds no id between two, but those of `finder`.
pub(super) struct Desk<'a> {
    pub(super) engine: &'a Engine,
    /// The length of the jump.
    pub(super) generations: u64,
    pub(super) finder: Finder,
    keys: Vec<Quarters>,
    leaves: Vec<[u32; SIDE]>,
}

impl<'a> Desk<'a> {
    pub(super) fn new(engine: &'a Engine, generations: u64) -> Self {
        Desk {
            engine,
            generations,
            finder: Finder::new(),
            keys: Vec::new(),
            leaves: Vec::new(),
        }
    }

    /// The generations that a square of this shelf is to run.
    #[inline]
    fn generations(&self, shelf: Shelf) -> u64 {
        let full_step = 1 << (shelf.level() - 2).min(63);
        let count = self.generations * u64::from(shelf.is_short());
        count.wrapping_sub(1) % full_step + 1
    }

    /// Interns `N` keys for each item, and leaves their ids, or their results, in `finder`.
    #[inline(always)]
    fn find<const N: usize, const RESULTS: bool>(
        &mut self,
        store: &Store,
        shelf: Shelf,
        keys: impl ExactSizeIterator<Item = [Quarters; N]>,
    ) -> Result<(), Snag> {
        let count = N * keys.len();
        if self.keys.len() < count {
            self.keys.try_reserve(count - self.keys.len())?;
            self.keys.resize(count, [0; 4]);
        }
        for (place, keys) in self.keys.as_chunks_mut().0.iter_mut().zip(keys) {
            *place = keys;
        }
        let keys = &self.keys[..count];
        self.finder
            .find::<_, _, RESULTS>(store.shelf(shelf), shelf, keys)
    }

    fn find_leaves(&mut self, store: &Store) -> Result<(), Snag> {
        let shelf = Shelf::of(LEAF_LEVEL);
        self.finder
            .find::<_, _, false>(&store.leaves, shelf, &self.leaves)
    }
}

#[derive(Default)]
pub(super) struct Frame {
    pub(super) stage: Stage,
    /// The entries whose results it is to write. Until then they are [`PENDING`].
    pub(super) shelf: Shelf,
    pub(super) squares: Vec<Id>,
    /// Ids, with [`PENDING`] added to each that stands for its result on the shelf `asked`.
    pub(super) parts: Vec<Id>,
    pub(super) asked: Shelf,
    /// The places of those in `parts`.
    missing: Vec<u16>,
    /// Those of `missing` that were last made into a frame. None before them is [`UNKNOWN`].
    claimed: Range<usize>,
    /// Whether its first stage is a step.
    has_two_stages: bool,
}

impl Frame {
    /// The frame that waits for the result of one entry.
    pub(super) fn asking(shelf: Shelf, id: Id) -> Frame {
        Frame {
            stage: Stage::Answer,
            shelf: Shelf::of(shelf.level() + 1),
            parts: alloc::vec![id | PENDING],
            asked: shelf,
            missing: alloc::vec![0],
            ..Frame::default()
        }
    }

    /// Starts afresh, with no squares yet.
    #[inline]
    pub(super) fn reset(&mut self, shelf: Shelf) {
        (self.stage, self.shelf) = (Stage::First, shelf);
        self.squares.clear();
        self.parts.clear();
    }

    /// Whether some missing parts may be nobody's work yet.
    #[inline]
    pub(super) fn may_claim(&self) -> bool {
        self.claimed.end < self.missing.len()
    }

    /// Gives `below` up to `most` distinct entries that are missing and [`UNKNOWN`].
    ///
    /// Two threads can claim an entry at the same moment. Both then write the same result.
    #[inline]
    pub(super) fn claim(
        &mut self,
        store: &Store,
        below: &mut Frame,
        most: usize,
    ) -> Result<(), Full> {
        let (entries, elsewhere) = (store.shelf(self.asked).view(), Entry::unused());
        let (start, mut count) = (self.claimed.end, 0);
        let mut missing = self.missing[start..].iter();
        let most = most.min(missing.len());
        below.reset(self.asked);
        below.squares.try_reserve(most)?;
        below.squares.resize(most, 0);
        while count < most
            && let Some(&index) = missing.next()
        {
            let id = self.parts[usize::from(index)] & !PENDING;
            let is_unknown = entries.get(id).result() == UNKNOWN;
            select_unpredictable(is_unknown, entries.get(id), &elsewhere).set_result(PENDING);
            below.squares[count] = id;
            count += usize::from(is_unknown);
        }
        below.squares.truncate(count);
        self.claimed = start..self.missing.len() - missing.len();
        Ok(())
    }

    /// Takes the missing results, and tells whether it has all. It stops at one that is pending.
    #[inline]
    pub(super) fn gather(&mut self, store: &Store) -> bool {
        if self.missing.is_empty() {
            return true;
        }
        let entries = store.shelf(self.asked).view();
        while let Some(&index) = self.missing.last() {
            let part = &mut self.parts[usize::from(index)];
            match entries.get(*part & !PENDING).result() {
                PENDING.. => return false,
                result => *part = result,
            }
            self.missing.pop();
        }
        self.claimed = 0..0;
        true
    }

    /// The part of its work that the frame above it stands for: where that starts, and its size.
    pub(super) fn share(&self) -> (f64, f64) {
        let (start, size) = match self.stage {
            _ if !self.has_two_stages => (0.0, 1.0),
            Stage::Join => (0.5, 0.5),
            _ => (0.0, 0.5),
        };
        let unit = size / self.missing.len().max(self.claimed.end).max(1) as f64;
        (
            start + unit * self.claimed.start as f64,
            unit * self.claimed.len() as f64,
        )
    }

    pub(super) fn for_each_id(&mut self, visit: &mut dyn FnMut(Hold, Shelf, &mut Id)) {
        let depth = if self.stage == Stage::Short { 1 } else { 2 };
        for id in &mut self.squares {
            visit(Hold::Square, self.shelf, id);
        }
        for part in &mut self.parts {
            if *part < PENDING {
                visit(Hold::Square, Shelf::of(self.shelf.level() - depth), part);
            } else {
                *part -= PENDING;
                visit(Hold::WithResult, self.asked, part);
                *part += PENDING;
            }
        }
    }

    /// Does its next stage. No part may be missing.
    pub(super) fn advance(&mut self, store: &Store, desk: &mut Desk) -> Result<(), Snag> {
        let level = self.shelf.level();
        let (mut below, count) = (Shelf::of(level - 1), self.squares.len());
        let (generations, half) = (desk.generations(self.shelf), desk.generations(below));
        let is_full = !self.shelf.is_short();
        self.has_two_stages = is_full || generations > half;
        self.stage = match self.stage {
            Stage::First if level == BLOCK_LEVEL => self.step_blocks(store, desk)?,
            Stage::First if self.has_two_stages => self.ask_for_ninths(store, desk)?,
            Stage::First => self.find_centres_of_ninths(store, desk)?,
            Stage::Second => {
                let (middles, corners) = self.parts.split_at(5 * count);
                let ninths = middles.as_chunks().0.iter().zip(corners.as_chunks().0);
                let blocks = ninths.map(|(&[n, w, c, e, s], &[nw, ne, sw, se])| {
                    [[nw, n, w, c], [n, ne, c, e], [w, c, sw, s], [c, e, s, se]]
                });
                if is_full || generations == half {
                    desk.find::<4, true>(store, below, blocks)?;
                    Stage::Join
                } else {
                    desk.find::<4, false>(store, below, blocks)?;
                    Stage::Short
                }
            }
            Stage::Short => {
                below = Shelf::short(level - 1);
                let rest = desk.generations(below);
                let keys = self.parts.iter().map(|&block| [short_key(block, rest)]);
                desk.find::<1, true>(store, below, keys)?;
                Stage::Join
            }
            Stage::Join => {
                let keys = self.parts.as_chunks().0.iter().map(|&quarters| [quarters]);
                desk.find::<1, false>(store, below, keys)?;
                Stage::Done
            }
            Stage::Done | Stage::Answer => return Ok(()),
        };
        if self.stage == Stage::Done {
            let entries = store.shelf(self.shelf).view();
            for (&id, &result) in self.squares.iter().zip(&desk.finder.found) {
                entries.get(id).set_result(result);
            }
        } else {
            self.asked = below;
            core::mem::swap(&mut self.parts, &mut desk.finder.found);
            core::mem::swap(&mut self.missing, &mut desk.finder.missing);
        }
        Ok(())
    }

    /// The quarters of each square.
    #[inline(always)]
    fn quarters(&self, store: &Store) -> impl ExactSizeIterator<Item = Quarters> {
        let shelves = [self.shelf, Shelf::of(self.shelf.level())];
        let [own, branches] = shelves.map(|shelf| store.shelf(shelf).view());
        self.squares.iter().map(move |&id| {
            let id = if self.shelf.is_short() {
                own.get(id).word(0)
            } else {
                id
            };
            branches.get(id).key()
        })
    }

    fn step_blocks(&self, store: &Store, desk: &mut Desk) -> Result<Stage, Snag> {
        desk.keys.clear();
        desk.keys.try_reserve(self.squares.len())?;
        desk.keys.extend(self.quarters(store));
        for &id in desk.keys.as_flattened() {
            store.leaves.view().prefetch(id);
        }
        desk.leaves.clear();
        desk.leaves.try_reserve(self.squares.len())?;
        desk.engine.run(StepBlocks {
            leaves: &store.leaves,
            blocks: &desk.keys,
            generations: desk.generations(self.shelf) as usize,
            centres: &mut desk.leaves,
        });
        desk.find_leaves(store)?;
        Ok(Stage::Done)
    }

    fn ask_for_ninths(&self, store: &Store, desk: &mut Desk) -> Result<Stage, Snag> {
        let (below, count) = (Shelf::of(self.shelf.level() - 1), self.squares.len());
        let lower = store.shelf(below).view();
        for quarters in self.quarters(store) {
            quarters.into_iter().for_each(|id| lower.prefetch(id));
        }
        let middles = self.quarters(store).map(|quarters| {
            let parts = Sixteenths::of(quarters, lower);
            let (n, s) = (parts.block(1, 0), parts.block(1, 2));
            [
                n,
                parts.block(0, 1),
                parts.block(1, 1),
                parts.block(2, 1),
                s,
            ]
        });
        desk.find::<5, true>(store, below, middles)?;

        // The corners are the square's own quarters, and need no lookup.
        let Finder { found, missing, .. } = &mut desk.finder;
        let mut listed = missing.len();
        found.try_reserve(4 * count)?;
        found.resize(9 * count, 0);
        missing.try_reserve(4 * count)?;
        missing.resize(listed + 4 * count, 0);
        let (corners, list) = (found[5 * count..].as_chunks_mut::<4>().0, &mut missing[..]);
        for (square, (parts, quarters)) in corners.iter_mut().zip(self.quarters(store)).enumerate()
        {
            for (corner, id) in quarters.into_iter().enumerate() {
                let result = lower.get(id).result();
                parts[corner] = select_unpredictable(result < PENDING, result, id | PENDING);
                list[listed] = (5 * count + 4 * square + corner) as u16;
                listed += usize::from(result >= PENDING);
            }
        }
        missing.truncate(listed);
        Ok(Stage::Second)
    }

    /// Finds what the first stage would give after no generations.
    fn find_centres_of_ninths(&self, store: &Store, desk: &mut Desk) -> Result<Stage, Snag> {
        let (level, count) = (self.shelf.level(), self.squares.len());
        let lower = store.shelf(Shelf::of(level - 1)).view();
        let keys = &mut desk.keys;
        keys.clear();
        keys.try_reserve(9 * count)?;
        for ninths in [&[1, 3, 4, 5, 7][..], &[0, 2, 6, 8]] {
            for quarters in self.quarters(store) {
                let parts = Sixteenths::of(quarters, lower);
                keys.extend(ninths.iter().map(|ninth| parts.block(ninth % 3, ninth / 3)));
            }
        }
        if level - 2 == LEAF_LEVEL {
            desk.leaves.clear();
            desk.leaves.try_reserve(9 * count)?;
            desk.leaves.extend(keys.iter().map(|&block| match block {
                [0, 0, 0, 0] => Leaf::EMPTY.0,
                _ => store.centre_of(block).0,
            }));
            desk.find_leaves(store)?;
        } else {
            let shelf = Shelf::of(level - 2);
            let table = store.shelf(shelf);
            for block in keys.iter_mut() {
                *block = Sixteenths::of(*block, table.view()).block(1, 1);
            }
            desk.finder.find::<_, _, false>(table, shelf, keys)?;
        }
        Ok(Stage::Second)
    }
}
