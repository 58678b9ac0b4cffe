//! The results that a jump is waiting for at one level. `jump.rs` says how they are used.

use alloc::vec::Vec;
use core::hint::select_unpredictable;

use super::memory::{NoRoom, try_resize};
use super::store::{BranchTable, TableId};
use super::table::{Id, Probes, UNKNOWN, UNSOLVED};

/// A list of squares of one level, whose results the level above has asked for.
///
/// Every id that a jump holds while a table may grow is in a request, where a garbage collection
/// finds it.
pub(super) struct Request {
    /// Where the results are remembered: with the squares themselves for a full step, and otherwise
    /// among the short steps.
    pub(super) table: TableId,
    /// For each square that was asked about, its result, which is a square of the level below. Or,
    /// until that is known, [`UNSOLVED`] and the id of its entry in `table`.
    pub(super) answers: Vec<Id>,
    /// The places in `answers` whose result is not known yet.
    pub(super) unsolved: Vec<u16>,
    /// The entries whose results are being worked out now. Each is among the unsolved.
    pub(super) batch: Vec<Id>,
}

impl Request {
    pub(super) fn new(level: u8) -> Request {
        Request {
            table: TableId::Squares(level),
            answers: Vec::new(),
            unsolved: Vec::new(),
            batch: Vec::new(),
        }
    }

    /// Starts afresh, with the entries that have these keys. `table` must have room for them all.
    pub(super) fn ask_by_keys(
        &mut self,
        table: &mut BranchTable,
        keys: &[[u32; 4]],
        probes: &mut Probes,
    ) -> Result<(), NoRoom> {
        try_resize(&mut self.answers, keys.len())?;
        self.unsolved.clear();
        self.unsolved.try_reserve(keys.len())?;
        table.look_up_results(keys, probes, &mut self.answers, &mut self.unsolved);
        Ok(())
    }

    /// Adds entries whose ids are known, and which so need no search.
    pub(super) fn ask_by_ids(&mut self, table: &BranchTable, ids: &[Id]) -> Result<(), NoRoom> {
        let first = self.answers.len();
        let mut count = self.unsolved.len();
        try_resize(&mut self.answers, first + ids.len())?;
        try_resize(&mut self.unsolved, count + ids.len())?;
        // No `if` depends on a result: each place is listed, and kept only if it is counted.
        let unsolved = self.unsolved.as_mut_slice();
        for (index, (answer, &id)) in self.answers[first..].iter_mut().zip(ids).enumerate() {
            let result = table[id].result();
            *answer = select_unpredictable(result == UNKNOWN, UNSOLVED | id, result);
            unsolved[count] = (first + index) as u16;
            count += usize::from(result == UNKNOWN);
        }
        self.unsolved.truncate(count);
        Ok(())
    }

    /// Makes a batch of up to `most` distinct entries that still lack a result, from
    /// `unsolved[start..]`. Returns the place in `unsolved` at which the next batch starts.
    pub(super) fn choose_batch(
        &mut self,
        table: &mut BranchTable,
        start: usize,
        most: usize,
    ) -> Result<usize, NoRoom> {
        /// For a moment this replaces the result of an entry that is chosen, so that it is not
        /// chosen twice. It is above every id, and below [`UNKNOWN`].
        const CHOSEN: Id = UNSOLVED;

        let mut places = self.unsolved[start..].iter();
        try_resize(&mut self.batch, most.min(places.len()))?;
        let batch = self.batch.as_mut_slice();
        let mut count = 0;
        while count < batch.len()
            && let Some(&place) = places.next()
        {
            let id = self.answers[usize::from(place)] & !UNSOLVED;
            let result = table[id].result();
            table[id].set_result(result.min(CHOSEN));
            batch[count] = id;
            count += usize::from(result == UNKNOWN);
        }
        self.batch.truncate(count);
        for &id in &self.batch {
            table[id].set_result(UNKNOWN);
        }
        Ok(self.unsolved.len() - places.len())
    }

    /// Fills in the unsolved answers, once all the batches are done.
    pub(super) fn take_results(&mut self, table: &BranchTable) {
        let answers = self.answers.as_mut_slice();
        for &place in &self.unsolved {
            let answer = &mut answers[usize::from(place)];
            *answer = table[*answer & !UNSOLVED].result();
        }
        self.unsolved.clear();
        self.batch.clear();
    }
}
