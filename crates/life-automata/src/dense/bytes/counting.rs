//! Larger than Life: counting the live cells of a wide neighbourhood for a whole row at once.
//!
//! Along a row, *total* `x` is the number of live cells before column `x`. The count of any run of
//! cells is then one total less another, however long the run is.
//!
//! - Most neighbourhoods are a set of runs, so a cell costs two additions for each run.
//! - A square is a single run of column sums. Those slide down the board with one row added and one
//!   taken off, so a cell costs the same at any range. A small square needs no totals: its few
//!   columns are added directly.
//!
//! Counts use the narrowest integer that holds the greatest. The totals may wrap round, since only
//! their differences matter.

use std::num::Wrapping;
use std::ops::{Add, Sub};

use multiversion::multiversion;

use super::source::{Row, Source};
use crate::automaton::{Ranged, fade};
use crate::dense::vectors::{Aligned, CACHE_LINE, apart};
use crate::memory::{Full, filled};

/// The totals that are worked out at once.
const LANES: usize = 16;

trait Count: Copy + Default + Ord + Add<Output = Self> + Sub<Output = Self> {
    fn of(count: u32) -> Self;
}

macro_rules! counts {
    ($($integer:ty),*) => {$(
        impl Count for Wrapping<$integer> {
            #[inline(always)]
            fn of(count: u32) -> Self {
                Wrapping(count as $integer)
            }
        }
    )*};
}
counts!(u8, u16, u32);

/// About the bytes that a step needs for each column, beside the cells.
pub(super) fn scratch_bytes(rule: &Ranged) -> usize {
    size_of::<u32>() * (WORKING_LINES + lines_of_totals(rule))
}

/// The lines that [`Lines`] has beside its totals.
const WORKING_LINES: usize = 5;

fn lines_of_totals(rule: &Ranged) -> usize {
    match rule.neighbors.is_square() {
        true => 1,
        false => rule.neighbors.side(),
    }
}

/// Writes the next generation of the rows from `top` on.
pub(super) fn step_strip(
    rule: &Ranged,
    source: &Source,
    top: usize,
    strip: &mut [Row],
) -> Result<(), Full> {
    // An integer's greatest value must be no count, because `apply` uses it for "never".
    match rule.size {
        ..0xff => step_with::<Wrapping<u8>>(rule, source, top, strip),
        0xff..0xffff => step_with::<Wrapping<u16>>(rule, source, top, strip),
        _ => step_with::<Wrapping<u32>>(rule, source, top, strip),
    }
}

/// The lines of counts that a step works in.
struct Lines<'a, C> {
    /// [`LANES`] zeros, and then the live cells of each column, with those past the window's sides.
    columns: &'a mut [C],
    partial_sums: &'a mut [C],
    /// The counts of the row that is being written.
    sums: &'a mut [C],
    /// The same for the triangles that point the other way.
    flipped_sums: &'a mut [C],
    zeros: &'a [C],
    /// The totals of the last rows read, a line each, in a ring.
    totals: &'a mut [C],
    /// The columns, rounded up to whole vectors.
    len: usize,
}

impl<'a, C: Count> Lines<'a, C> {
    /// What a line needs beyond `len`, to be aligned and to be read a little past its end.
    const SLACK: usize = 2 * CACHE_LINE;

    /// The window's own columns start at index `first`, and are placed to start a cache line.
    fn new(memory: &'a mut [C], len: usize, first: usize) -> Lines<'a, C> {
        let (columns, rest) = memory.split_at_mut(len + Self::SLACK);
        let (partial_sums, rest) = rest.split_at_mut(len + Self::SLACK);
        let (sums, rest) = rest.split_at_mut(len + Self::SLACK);
        let (flipped_sums, rest) = rest.split_at_mut(len + Self::SLACK);
        let (zeros, totals) = rest.split_at_mut(len + Self::SLACK);
        Lines {
            columns: &mut columns[first.next_multiple_of(CACHE_LINE) - first..],
            partial_sums,
            sums,
            flipped_sums,
            zeros,
            totals,
            len,
        }
    }

    /// Fills a line of the totals. Total `x` is of every column before `x` if `spacing` is 1, and of
    /// every second one if it is 2.
    ///
    /// Adding one column after another cannot use vectors. But each total is also the one 16 places
    /// before it plus 16 columns, and those are four partial sums of four columns each.
    fn add_up(&mut self, line: usize, spacing: usize) {
        let columns = &*self.columns;
        let every_fourth = [columns, &columns[4..], &columns[8..], &columns[12..]];
        add_four(&mut self.partial_sums[..self.len + 2 * LANES], every_fourth);
        let sums = &*self.partial_sums;
        let sixteen = match spacing {
            1 => [sums, &sums[1..], &sums[2..], &sums[3..]],
            _ => [sums, self.zeros, &sums[2..], self.zeros],
        };
        accumulate(&mut self.totals[line * self.len..][..self.len], sixteen);
    }

    /// Two lines whose difference is the count of each cell's square.
    fn count_square(&mut self, side: usize) -> [&[C]; 2] {
        // Counts that fit in a byte are of a square up to 15 across.
        if const { size_of::<C>() > 1 } {
            self.add_up(0, 1);
            return [&self.totals[side..], self.totals];
        }
        // An odd side is some groups of four columns, with one column more or one less.
        let columns = &self.columns[LANES..];
        let four = [columns, &columns[1..], &columns[2..], &columns[3..]];
        add_four(&mut self.partial_sums[..self.len], four);
        let (mut terms, groups) = ([self.zeros; 4], (side + 1) / 4);
        for (group, term) in terms[..groups].iter_mut().enumerate() {
            *term = &self.partial_sums[4 * group..];
        }
        let mut surplus = self.zeros;
        match side % 4 {
            1 => terms[groups] = &columns[side - 1..],
            _ => surplus = &columns[side..],
        }
        add_four(&mut self.sums[..self.len], terms);
        [self.sums, surplus]
    }

    /// Two lines whose difference is the count of each cell's runs. Their top row has line `top` of
    /// the totals. `first_odd` is the first column in which `x + y` is odd.
    fn count_runs(&mut self, rule: &Ranged, top: usize, first_odd: usize) -> [&[C]; 2] {
        let side = rule.neighbors.side();
        let width = self.len - 2 * rule.neighbors.reach() - rule.neighbors.spacing();
        let count = |sums: &mut [C], is_flipped: bool| {
            sums.fill(C::default());
            for (row, columns) in &rule.runs {
                let row = if is_flipped { side - 1 - row } else { *row };
                let totals = &self.totals[(top + row) % side * self.len..];
                add_run(sums, &totals[columns.end..], &totals[columns.start..]);
            }
        };
        count(&mut self.sums[..width], false);
        if rule.neighbors.is_triangular() {
            count(&mut self.flipped_sums[..width], true);
            for x in (first_odd..width).step_by(2) {
                self.sums[x] = self.flipped_sums[x];
            }
        }
        [self.sums, self.zeros]
    }
}

fn step_with<C: Count>(
    rule: &Ranged,
    source: &Source,
    top: usize,
    strip: &mut [Row],
) -> Result<(), Full> {
    let (neighbors, frame) = (&rule.neighbors, source.frame);
    let (side, reach) = (neighbors.side(), neighbors.reach());
    let padded = frame.width + 2 * reach;
    let len = (padded + neighbors.spacing()).next_multiple_of(CACHE_LINE);
    let mut memory =
        Aligned::zeros(WORKING_LINES * (len + Lines::<C>::SLACK) + lines_of_totals(rule) * len)?;
    let mut lines = Lines::<C>::new(&mut memory, len, LANES + reach);

    let (blank, outside) = (
        filled(0, frame.width)?,
        filled(source.outside, frame.width)?,
    );
    // The strip reads its own rows, and the range's rows above and below. This is row `index` of those.
    let row = |index: usize| {
        let y = (top + index) as i64 - neighbors.range as i64;
        source.row(y).unwrap_or(&outside)
    };
    // The columns count this many rows, which end with the one last read.
    let depth = if neighbors.is_square() { side } else { 1 };
    let outside_column = C::of(u32::from(source.outside == 1) * depth as u32);

    for index in 0..strip.len() + side - 1 {
        let columns = &mut lines.columns[LANES..][..padded];
        let leaving = index.checked_sub(depth).map_or(&blank, row);
        slide(&mut columns[reach..], row(index), leaving);
        frame.pad_ends(outside_column, columns);
        if !neighbors.is_square() {
            lines.add_up(index % side, neighbors.spacing());
        }
        // Once a cell's last row of neighbours is read, its own row can be written.
        let Some(index) = index.checked_sub(side - 1) else {
            continue;
        };
        let first_odd = (top + index + usize::from(!source.is_odd)) % 2;
        let [ends, starts] = match neighbors.is_square() {
            true => lines.count_square(side),
            false => lines.count_runs(rule, index, first_odd),
        };
        let (old, new) = (&source.rows[top + index], &mut strip[index]);
        apply(rule, ends, starts, old, new);
        if source.automaton.states() > 2 {
            add_dying(old, new, source.automaton.last_state());
        }
    }
    Ok(())
}

/// Adds one row's live cells to the columns, and takes another's off.
#[multiversion(targets("x86_64+avx2"))]
fn slide<C: Count>(columns: &mut [C], entering: &[u8], leaving: &[u8]) {
    for ((column, entering), leaving) in columns.iter_mut().zip(entering).zip(leaving) {
        let change = i8::from(*entering == 1) - i8::from(*leaving == 1);
        *column = *column + C::of(change as u32);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn add_four<C: Count>(sums: &mut [C], terms: [&[C]; 4]) {
    let [a, b, c, d] = cut_to(sums.len(), terms);
    for (x, sum) in sums.iter_mut().enumerate() {
        *sum = a[x] + b[x] + c[x] + d[x];
    }
}

/// Makes each total the sum of its four terms, and of the total [`LANES`] places before it.
#[multiversion(targets("x86_64+avx2"))]
fn accumulate<C: Count>(totals: &mut [C], terms: [&[C]; 4]) {
    let (totals, _) = totals.as_chunks_mut::<LANES>();
    let [a, b, c, d] = cut_to(totals.len(), terms.map(|term| term.as_chunks::<LANES>().0));
    let mut running = [C::default(); LANES];
    for (at, totals) in totals.iter_mut().enumerate() {
        for (lane, total) in running.iter_mut().enumerate() {
            *total = *total + a[at][lane] + b[at][lane] + c[at][lane] + d[at][lane];
        }
        *totals = running;
    }
}

/// The starts of four slices that may overlap. See [`apart`].
#[inline(always)]
fn cut_to<T>(len: usize, terms: [&[T]; 4]) -> [&[T]; 4] {
    let [a, b, c, d] = terms;
    [apart(a, len), apart(b, len), apart(c, len), apart(d, len)]
}

/// Adds a run's count to each sum, given the totals at the run's end and at its start.
#[multiversion(targets("x86_64+avx2"))]
fn add_run<C: Count>(sums: &mut [C], ends: &[C], starts: &[C]) {
    for ((sum, end), start) in sums.iter_mut().zip(ends).zip(starts) {
        *sum = *sum + *end - *start;
    }
}

/// Writes 1 where a cell is born or survives, and 0 elsewhere. Cell `x` has the count
/// `ends[x] - starts[x]`. A dying cell is treated as dead, which [`add_dying`] then puts right.
#[multiversion(targets("x86_64+avx2"))]
fn apply<C: Count>(rule: &Ranged, ends: &[C], starts: &[C], old: &[u8], new: &mut [u8]) {
    let len = new.len();
    let (ends, starts, old) = (&ends[..len], &starts[..len], &old[..len]);
    // Each pass takes one range of counts for birth, and one for survival.
    for pass in 0..rule.counts[0].len().max(rule.counts[1].len()).max(1) {
        // A range is its least count, and how much more its greatest is.
        let range = |list: usize| match rule.counts[list].get(pass) {
            Some(counts) => (C::of(*counts.start()), C::of(counts.end() - counts.start())),
            None => (C::of(u32::MAX), C::of(0)),
        };
        let (birth, survival) = (range(0), range(1));
        for x in 0..len {
            let (least, spread) = if old[x] == 1 { survival } else { birth };
            let lives = ends[x] - starts[x] - least <= spread;
            let from_earlier_passes = if pass == 0 { 0 } else { new[x] };
            new[x] = from_earlier_passes | u8::from(lives);
        }
    }
}

/// Turns what [`apply`] has written into states, for a rule that has dying ones.
#[multiversion(targets("x86_64+avx2"))]
fn add_dying(old: &[u8], new: &mut [u8], last_state: u8) {
    for (new, old) in new.iter_mut().zip(old) {
        *new = fade(*old, *new == 1, last_state);
    }
}
