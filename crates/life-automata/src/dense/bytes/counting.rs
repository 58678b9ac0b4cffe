//! Larger than Life: counting the live cells of a wide neighbourhood for a whole row at once.
//!
//! A square's count is a sum of column sums. Those slide down with one row added and one taken off,
//! and are added across by doubling, so a cell costs the logarithm of the range.
//!
//! Any other shape is a set of runs. With running totals along each row, a run's count is one total
//! less another, so a cell costs two additions for each run.
//!
//! Counts use the narrowest integer that holds the greatest, and wrap round on the way there.

use std::num::Wrapping;
use std::ops::{Add, Sub};

use multiversion::multiversion;

use super::source::{Row, Source};
use crate::automaton::{Ranged, fade};
use crate::memory::{Full, filled};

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
pub(super) fn scratch_lines(rule: &Ranged) -> usize {
    match rule.neighbors.is_square() {
        true => 16,
        false => 16 + 4 * (2 * rule.neighbors.range + 1),
    }
}

/// Writes the next generation of the rows from `top` on.
pub(super) fn step_band(
    rule: &Ranged,
    source: &Source,
    top: usize,
    band: &mut [Row],
) -> Result<(), Full> {
    match (rule.neighbors.is_square(), rule.size) {
        (true, ..=0xff) => step_square::<Wrapping<u8>>(rule, source, top, band),
        (true, ..=0xffff) => step_square::<Wrapping<u16>>(rule, source, top, band),
        (true, _) => step_square::<Wrapping<u32>>(rule, source, top, band),
        (false, ..=0xffff) => step_runs::<Wrapping<u16>>(rule, source, top, band),
        (false, _) => step_runs::<Wrapping<u32>>(rule, source, top, band),
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn step_square<C: Count>(
    rule: &Ranged,
    source: &Source,
    top: usize,
    band: &mut [Row],
) -> Result<(), Full> {
    let range = rule.neighbors.range;
    let (side, len) = (2 * range + 1, source.frame.width + 2 * range);
    let (mut entering, mut leaving) = (filled(0, len)?, filled(0, len)?);
    let zeros = || filled(C::default(), len);
    let (mut columns, mut sums, mut wider) = (zeros()?, zeros()?, zeros()?);

    let (top, range) = (top as i64, range as i64);
    for y in top - 2 * range..top + band.len() as i64 {
        source.read(y + range, &mut entering);
        if y > top {
            source.read(y - range - 1, &mut leaving);
        }
        for ((column, entering), leaving) in columns.iter_mut().zip(&entering).zip(&leaving) {
            *column = *column + C::of((*entering == 1).into()) - C::of((*leaving == 1).into());
        }
        if y < top {
            continue;
        }
        // Each turn takes one more binary digit of `side`, from sums of `half` columns.
        for digit in (0..side.ilog2()).rev() {
            let (wide, half) = (side >> digit, side >> (digit + 1));
            let halves = if half == 1 { &columns } else { &sums };
            let pairs = wider[..=len - wide]
                .iter_mut()
                .zip(halves)
                .zip(&halves[half..]);
            if wide % 2 == 0 {
                for ((sum, left), right) in pairs {
                    *sum = *left + *right;
                }
            } else {
                for (((sum, left), right), last) in pairs.zip(&columns[2 * half..]) {
                    *sum = *left + *right + *last;
                }
            }
            std::mem::swap(&mut sums, &mut wider);
        }
        apply(
            rule,
            source,
            &sums,
            y as usize,
            &mut band[(y - top) as usize],
        );
    }
    Ok(())
}

#[multiversion(targets("x86_64+avx2"))]
fn step_runs<C: Count>(
    rule: &Ranged,
    source: &Source,
    top: usize,
    band: &mut [Row],
) -> Result<(), Full> {
    let (neighbors, width) = (&rule.neighbors, source.frame.width);
    let (side, spacing) = (2 * neighbors.range + 1, neighbors.spacing());
    let mut line = filled(0, width + 2 * neighbors.reach())?;
    // The running totals of the last `side` rows. Total `x` is of the cells before `x`, at the spacing.
    let stride = line.len() + spacing;
    let mut totals = filled(C::default(), side * stride)?;
    let (mut sums, mut flipped) = (filled(C::default(), width)?, filled(C::default(), width)?);

    for index in 0..band.len() + side - 1 {
        source.read((top + index) as i64 - neighbors.range as i64, &mut line);
        let own_totals = &mut totals[index % side * stride..][..stride];
        for first in 0..spacing {
            let mut total = C::default();
            for x in (first..line.len()).step_by(spacing) {
                total = total + C::of((line[x] == 1).into());
                own_totals[x + spacing] = total;
            }
        }
        let Some(index) = index.checked_sub(side - 1) else {
            continue;
        };
        let turns = if neighbors.is_triangular() { 2 } else { 1 };
        for (turn, sums) in [&mut sums, &mut flipped]
            .into_iter()
            .take(turns)
            .enumerate()
        {
            sums.fill(C::default());
            for (row, columns) in &rule.runs {
                let row = if turn == 0 { *row } else { side - 1 - row };
                let totals = &totals[(index + row) % side * stride..][..stride];
                let ends = totals[columns.start..].iter().zip(&totals[columns.end..]);
                for (sum, (before, after)) in sums.iter_mut().zip(ends) {
                    *sum = *sum + *after - *before;
                }
            }
        }
        if neighbors.is_triangular() {
            let first_odd = (top + index + usize::from(!source.is_odd)) % 2;
            (first_odd..width)
                .step_by(2)
                .for_each(|x| sums[x] = flipped[x]);
        }
        apply(rule, source, &sums, top + index, &mut band[index]);
    }
    Ok(())
}

/// Writes the next generation of row `y`, given its cells' counts.
#[inline(always)]
fn apply<C: Count>(rule: &Ranged, source: &Source, sums: &[C], y: usize, new: &mut [u8]) {
    let (old, last_state) = (&source.rows[y], source.automaton.last_state());
    // First, 1 where the two-state rule says so.
    new.fill(0);
    for (state, list) in (0..).zip(&rule.counts) {
        for counts in list {
            let (least, spread) = (C::of(*counts.start()), C::of(counts.end() - counts.start()));
            for ((lives, old), sum) in new.iter_mut().zip(old).zip(sums) {
                *lives |= u8::from((*old == state) & (*sum - least <= spread));
            }
        }
    }
    if last_state > 1 {
        for (new, old) in new.iter_mut().zip(old) {
            *new = fade(*old, *new == 1, last_state);
        }
    }
}
