//! Larger than Life and rule files, at a byte a cell.

mod counting;
#[cfg(feature = "parallel")]
mod helpers;
mod source;

use self::source::{Row, Source};
use crate::automaton::{Cache, Kind};
use crate::frame::Frame;
use crate::memory::{Full, filled};
use crate::{Automaton, Neighborhood};

#[derive(Clone)]
pub(super) struct Bytes {
    frame: Frame,
    automaton: Automaton,
    /// Each row is its own allocation, so that it can be handed to another thread.
    pub(super) rows: Vec<Row>,
    /// Where a step writes. The first step allocates it.
    spare: Vec<Row>,
    #[cfg(feature = "parallel")]
    helpers: helpers::Helpers,
}

fn new_rows(frame: Frame, state: u8) -> Result<Vec<Row>, Full> {
    let mut rows = filled(Row::new(), frame.height)?;
    for row in &mut rows {
        *row = filled(state, frame.width)?;
    }
    Ok(rows)
}

impl Bytes {
    pub(super) fn memory(width: u128, height: u128, automaton: &Automaton) -> u128 {
        let lines = match automaton.kind() {
            Kind::Ranged(rule) => counting::scratch_bytes(rule),
            _ => 3,
        };
        let line = width + 2 * automaton.reach() as u128;
        2 * height * (width + size_of::<Row>() as u128) + lines as u128 * line
    }

    pub(super) fn new(frame: Frame, automaton: Automaton, state: u8) -> Result<Bytes, Full> {
        Ok(Bytes {
            frame,
            automaton,
            rows: new_rows(frame, state)?,
            spare: Vec::new(),
            #[cfg(feature = "parallel")]
            helpers: helpers::Helpers::default(),
        })
    }

    /// Runs one generation. The arguments are as in [`Source`].
    pub(super) fn step(&mut self, outside: u8, is_odd: bool) -> Result<(), Full> {
        if self.spare.is_empty() {
            self.spare = new_rows(self.frame, 0)?;
        }
        let source = Source {
            frame: self.frame,
            automaton: self.automaton.clone(),
            rows: std::mem::take(&mut self.rows),
            outside,
            is_odd,
        };
        #[cfg(feature = "parallel")]
        let (outcome, source) = self.helpers.step(source, &mut self.spare, step_strip);
        #[cfg(not(feature = "parallel"))]
        let outcome = step_strip(&source, 0, &mut self.spare);
        self.rows = source.rows;
        outcome?;
        std::mem::swap(&mut self.rows, &mut self.spare);
        Ok(())
    }
}

/// Writes the next generation of the rows from `top` on.
fn step_strip(source: &Source, top: usize, strip: &mut [Row]) -> Result<(), Full> {
    match source.automaton.kind() {
        Kind::Ranged(rule) => counting::step_strip(rule, source, top, strip),
        Kind::Lookup(lookup) => look_up_strip(lookup.cache(), source, top, strip),
        Kind::Generations(_) => unreachable!("such a rule is held in bits"),
    }
}

fn look_up_strip(cache: Cache, source: &Source, top: usize, strip: &mut [Row]) -> Result<(), Full> {
    /// Where this many cells and all their neighbours are in the outside's state, one answer serves.
    const STRETCH: usize = 14;
    let line = || filled(0, source.frame.width + 2);
    let mut lines = [line()?, line()?, line()?];
    source.read(top as i64 - 1, &mut lines[1]);
    source.read(top as i64, &mut lines[2]);
    let blank = [source.outside; STRETCH + 2];
    let next_outside = source.automaton.next_background(source.outside);
    for (y, new) in (top..).zip(strip) {
        lines.rotate_left(1);
        source.read(y as i64 + 1, &mut lines[2]);
        for (index, new) in new.chunks_mut(STRETCH).enumerate() {
            let row = |row: usize| &lines[row][index * STRETCH..][..new.len() + 2];
            let rows = [row(0), row(1), row(2)];
            if rows.iter().all(|row| *row == blank) {
                new.fill(next_outside);
                continue;
            }
            for (x, cell) in new.iter_mut().enumerate() {
                *cell = cache.next(Neighborhood::new(rows, x));
            }
        }
    }
    Ok(())
}
