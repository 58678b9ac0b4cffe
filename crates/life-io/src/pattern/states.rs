//! The states of a pattern's live cells, when there are more than two.
//!
//! The pattern's own cells say which are not in state 0, so its size and its place are worked out
//! as for any other. Only `automata` reads such a file, and it never hands a caller that `Pattern`.
#![cfg_attr(not(feature = "automata"), expect(dead_code))]

use crate::{Error, Limits, memory};

/// It is empty until a cell has a state past 1.
#[derive(Clone, Default)]
pub(crate) struct States {
    /// Each cell whose state is a record, that is, higher than any before it. The rule is looked for
    /// after the cells are read, and the first cell whose state it lacks is among these.
    records: Vec<Record>,
    /// RLE's live runs from the first record on: a byte for the state, and then the length in
    /// groups of seven bits, lowest first, with the eighth bit set if more follow.
    runs: Vec<u8>,
    /// Macrocell's lines: a level, and four children or states.
    pub(crate) nodes: Vec<(u8, [u32; 4])>,
}

#[derive(Clone, Copy)]
struct Record {
    state: u8,
    line: u64,
    column: u64,
}

impl States {
    pub(crate) fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// Whether a cell in this state must be [recorded](Self::record).
    pub(crate) fn is_record(&self, state: u64) -> bool {
        state > self.records.last().map_or(1, |record| record.state.into())
    }

    pub(crate) fn record(&mut self, state: u64, (line, column): (u64, u64)) -> Result<(), Error> {
        let state = u8::try_from(state).map_err(|_| {
            let message = format!("a cell has state {state}, but no rule has one past 255");
            Error::invalid(message).at(line, column)
        })?;
        memory::push(
            &mut self.records,
            Record {
                state,
                line,
                column,
            },
        )
    }

    /// Adds the next run in reading order, whose state is no new record.
    pub(crate) fn add_run(
        &mut self,
        state: u8,
        mut len: u64,
        limits: &Limits,
    ) -> Result<(), Error> {
        const LONGEST_ENTRY: usize = 11;
        if state == 0 || self.is_empty() {
            return Ok(());
        }
        limits.reserve(&mut self.runs, LONGEST_ENTRY, 0)?;
        self.runs.push(state);
        while len >= 0x80 {
            self.runs.push(len as u8 | 0x80);
            len >>= 7;
        }
        self.runs.push(len as u8);
        Ok(())
    }

    /// The state and the length of each run that was added. All live cells before them are in state 1.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (u8, u64)> {
        let mut bytes = self.runs.iter().copied();
        std::iter::from_fn(move || {
            let state = bytes.next()?;
            let mut len = 0;
            for (shift, byte) in (0..).step_by(7).zip(&mut bytes) {
                len |= u64::from(byte & 0x7f) << shift;
                if byte < 0x80 {
                    break;
                }
            }
            Some((state, len))
        })
    }

    /// Fails at the first cell whose state is not one of a rule's `count`.
    pub(crate) fn check(&self, rule: &str, count: usize) -> Result<(), Error> {
        let is_past = |record: &&Record| usize::from(record.state) >= count;
        let Some(&Record {
            state,
            line,
            column,
        }) = self.records.iter().find(is_past)
        else {
            return Ok(());
        };
        let last = count - 1;
        let message = format!("a cell has state {state}, but the last of rule {rule} is {last}");
        Err(Error::invalid(message).at(line, column))
    }
}
