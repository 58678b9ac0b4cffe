//! One thread's recursion, as a stack of frames that can be put aside at any step.

use alloc::vec::Vec;

use super::collect::{Hold, Holder};
use super::frame::{Desk, Frame, Snag, Stage};
use super::memory::{Full, push};
use super::store::{Shelf, Store};
use super::table::{Id, PENDING, UNKNOWN};

/// What came of a step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Step {
    Worked,
    /// It has put a new frame on top.
    Claimed,
    /// It waits for other threads, and can meanwhile take squares up to this level.
    Waiting(u8),
    /// It has the answer, or needs room.
    Paused,
}

/// Frames, of which each is of a lower level than the one beneath.
#[repr(align(128))]
pub(super) struct Worker<'a> {
    pub(super) desk: Desk<'a>,
    /// Those from `depth` on are only kept for their memory.
    frames: Vec<Frame>,
    depth: usize,
    /// The most squares in a frame.
    pub(super) width: usize,
    /// The squares that it has finished since the last report.
    pub(super) finished: usize,
    /// A shelf that must have room for so many entries before it can go on.
    pub(super) needs: Option<(Shelf, usize)>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(desk: Desk<'a>, first: Option<Frame>, width: usize) -> Self {
        Worker {
            desk,
            depth: usize::from(first.is_some()),
            frames: Vec::from_iter(first),
            width,
            finished: 0,
            needs: None,
        }
    }

    /// The result of the jump, if it has that.
    pub(super) fn answer(&self) -> Option<Id> {
        let first = self
            .frames
            .first()
            .filter(|frame| frame.stage == Stage::Answer)?;
        first.parts.first().copied().filter(|part| *part < PENDING)
    }

    /// A guess at the fraction of the jump that is done.
    pub(super) fn fraction_done(&self) -> f64 {
        let shares = self.frames[..self.depth].iter().rev().map(Frame::share);
        shares.fold(0.0, |above, (start, size)| start + size * above)
    }

    #[inline]
    pub(super) fn step(&mut self, store: &Store) -> Result<Step, Full> {
        if self.frames.len() == self.depth {
            push(&mut self.frames, Frame::default())?;
        }
        let ([.., top], [spare, ..]) = self.frames.split_at_mut(self.depth) else {
            return Ok(Step::Waiting(u8::MAX));
        };
        if top.may_claim() {
            top.claim(store, spare, self.width)?;
            if !spare.squares.is_empty() {
                self.depth += 1;
                return Ok(Step::Claimed);
            }
        }
        if !top.gather(store) {
            return Ok(Step::Waiting(top.asked.level()));
        }
        match top.advance(store, &mut self.desk) {
            Ok(()) => {}
            Err(Snag::NoRoom(shelf, count)) => self.needs = Some((shelf, count)),
            Err(Snag::Full(full)) => return Err(full),
        }
        if top.stage == Stage::Done {
            self.finished += top.squares.len();
            self.depth -= 1;
        }
        let is_paused = top.stage == Stage::Answer || self.needs.is_some();
        Ok(if is_paused {
            Step::Paused
        } else {
            Step::Worked
        })
    }

    /// Leaves none of its squares pending.
    pub(super) fn abandon(&self, store: &Store) {
        for frame in &self.frames[..self.depth] {
            for entry in frame
                .squares
                .iter()
                .map(|&id| &store.shelf(frame.shelf)[id])
            {
                if entry.result() >= PENDING {
                    entry.set_result(UNKNOWN);
                }
            }
        }
    }
}

impl Holder for Vec<Worker<'_>> {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(Hold, Shelf, &mut Id)) {
        for worker in self {
            // A collection closes the gaps between the entries.
            worker.desk.finder.own_ids.fill(0..0);
            for frame in &mut worker.frames[..worker.depth] {
                frame.for_each_id(visit);
            }
        }
    }
}
