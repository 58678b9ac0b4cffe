//! The search on a bounded board, where reading a generation costs far more than stepping it.
//!
//! 1. A copy runs ahead, and only the ages that are a multiple of one of two strides are read. The
//!    strides are a power of 2 and a power of 3, so whatever the period, any stretch as long as
//!    their product has a multiple of the first that is one period before a multiple of the second.
//!    A repeat is therefore seen at most that product late, which is called the *lag*. The strides
//!    grow with the age, so `n` generations have about `4√n` samples.
//! 2. Two samples that match are a multiple of the period apart. Its divisors are tried in turn.
//! 3. The cycle starts after any sample that was followed, some periods later, by one that did not
//!    match it. The caller's board is advanced to the last such, and bisection finds the rest.

use alloc::vec::Vec;
use core::hash::BuildHasher;

use hashbrown::HashSet;

use super::arcs::{Arcs, hash_of_ring};
use super::{Cycle, Seen, no_memory, push};
use crate::{Blend, Edges, Error, Grid, Placement, RowSource, Stepper, Transform, rows};

/// The lag that a search starts with, unless its limit is low: strides of 64 and 81.
pub(super) const FIRST_LAG: u64 = 64 * 81;

/// A move, as `(dx, dy)`.
type Shift = (i64, i64);

pub(super) fn search(
    board: &mut dyn Stepper,
    edges: Edges,
    limit: u64,
    hasher: &impl BuildHasher,
    first_lag: u64,
) -> Result<Option<Cycle>, Error> {
    let (first, pins) = (board.generation(), board.pinned_cells());
    // The copies' generations are ages.
    let copy = |board: &dyn Stepper| {
        let mut grid = board.window(board.topology().area())?.with_edges(edges);
        grid.set_generation(board.generation().wrapping_sub(first))?;
        let place = |at: i64| usize::try_from(at).unwrap_or(usize::MAX);
        (pins.iter()).try_for_each(|&(x, y, alive)| grid.pin(place(x), place(y), alive))?;
        Ok::<_, Error>(grid)
    };
    let mut scout = Scout {
        reading: match edges == Edges::Wrap && pins.is_empty() {
            true => Reading::RowCounts,
            false => Reading::InPlace,
        },
        limit: limit.min(u64::MAX - first),
        hasher,
        first_lag,
    };
    let repeat = loop {
        match scout.run(copy(board)?)? {
            Outcome::Repeat(repeat) if repeat.least.saturating_add(repeat.period) <= limit => {
                break repeat;
            }
            Outcome::Misled => scout.reading = Reading::Arcs,
            _ => return board.advance(limit).map(|()| None),
        }
    };
    board.advance(repeat.least)?;
    let (start, period, (dx, dy)) = (repeat.start(copy(board)?)?, repeat.period, repeat.shift);
    board.advance((start + period).min(limit) - repeat.least)?;
    Ok((start + period <= limit).then(|| Cycle {
        start: first + start,
        period,
        dx,
        dy,
    }))
}

/// What a fingerprint is made from.
#[derive(Clone, Copy, PartialEq)]
enum Reading {
    /// The cells where they are, because edges or pins rule out a move.
    InPlace,
    /// On a torus, the number of live cells in each row. That is cheap, but blind to some changes.
    RowCounts,
    /// On a torus, every run.
    Arcs,
}

/// Runs a copy ahead of the caller's board.
struct Scout<'a, H> {
    reading: Reading,
    limit: u64,
    hasher: &'a H,
    first_lag: u64,
}

enum Outcome {
    Repeat(Repeat),
    /// There is no repeat within the limit.
    Nothing,
    /// [`Reading::RowCounts`] gave a false match, and would give many more.
    Misled,
}

impl<H: BuildHasher> Scout<'_, H> {
    #[inline]
    fn run(&self, mut grid: Grid) -> Result<Outcome, Error> {
        let (mut seen, mut ages, mut strides) = (Seen::default(), Vec::new(), [1_u64, 1]);
        loop {
            let age = grid.generation();
            strides = widened(strides, age.max(self.first_lag).min(self.limit / 2));
            if age > self.limit.saturating_add(strides[0] * strides[1]) {
                return Ok(Outcome::Nothing);
            }
            let fingerprint = self.fingerprint(&grid)?;
            for earlier in seen.ages_of(fingerprint) {
                if let Some((period, shift)) = self.period(&grid, age - earlier)? {
                    return Ok(Outcome::Repeat(Repeat {
                        least: least_start(&ages, period)?,
                        likely: earlier,
                        known: age,
                        period,
                        shift,
                    }));
                } else if self.reading == Reading::RowCounts {
                    return Ok(Outcome::Misled);
                }
            }
            seen.insert(fingerprint, age)?;
            push(&mut ages, age)?;
            let [even, odd] = strides.map(|stride| stride - age % stride);
            grid.advance(even.min(odd));
        }
    }

    #[inline]
    fn fingerprint(&self, grid: &Grid) -> Result<u64, Error> {
        match self.reading {
            Reading::InPlace => Ok(self.hasher.hash_one(grid)),
            Reading::RowCounts => row_counts(grid, self.hasher),
            Reading::Arcs => Ok(Arcs::of(grid, self.hasher)?.fingerprint(self.hasher)),
        }
    }

    /// The least divisor of `gap` after which `grid` comes back, and its shortest move.
    #[inline]
    fn period(&self, grid: &Grid, gap: u64) -> Result<Option<(u64, Shift)>, Error> {
        let (mut later, mut done) = (after(grid, 0)?, 0);
        let (population, fingerprint) = (grid.population(), self.fingerprint(grid)?);
        let small = (1..=gap.isqrt()).filter(|divisor| gap.is_multiple_of(*divisor));
        for period in small
            .clone()
            .chain(small.rev().map(|divisor| gap / divisor))
        {
            later.advance(period - done);
            done = period;
            if later == *grid {
                return Ok(Some((period, (0, 0))));
            }
            if self.reading != Reading::InPlace
                && later.population() == population
                && self.fingerprint(&later)? == fingerprint
                && let Some(shift) =
                    Arcs::of(grid, self.hasher)?.shift_to(&Arcs::of(&later, self.hasher)?)?
            {
                return Ok(Some((period, shift)));
            }
        }
        Ok(None)
    }
}

/// The widest strides within this lag. Each is a multiple of what it was.
#[inline]
fn widened([even, odd]: [u64; 2], lag: u64) -> [u64; 2] {
    let wider = if even <= odd {
        [2 * even, odd]
    } else {
        [even, 3 * odd]
    };
    match wider[0].checked_mul(wider[1]) {
        Some(product) if product <= lag => widened(wider, lag),
        _ => [even, odd],
    }
}

fn row_counts(grid: &Grid, hasher: &impl BuildHasher) -> Result<u64, Error> {
    let (mut source, mut row) = (grid.rows(), rows::blank(grid.width() as u64, 1)?);
    let counts = core::iter::from_fn(|| {
        let count = |row: &[u64]| row.iter().map(|word| u64::from(word.count_ones())).sum();
        // The row has the right length, so reading it cannot fail.
        (!row.is_empty() && source.read_row(&mut row).ok()?).then(|| count(&row))
    });
    Ok(hash_of_ring(counts, hasher))
}

/// The earliest that a cycle of this period can start, given that none of these ages matched.
#[inline]
fn least_start(ages: &[u64], period: u64) -> Result<u64, Error> {
    let mut phases = HashSet::new();
    for age in ages.iter().rev() {
        (phases.try_reserve(1)).map_err(|_| no_memory())?;
        if !phases.insert(age % period) {
            return Ok(age + 1);
        }
    }
    Ok(0)
}

/// A cycle whose start is from `least` to `known`, and no later than `likely` unless two
/// fingerprints collided.
struct Repeat {
    least: u64,
    likely: u64,
    known: u64,
    period: u64,
    shift: Shift,
}

impl Repeat {
    /// Bisects, from the board at age `least`. Every age in the cycle has the same moves.
    #[inline]
    fn start(&self, mut early: Grid) -> Result<u64, Error> {
        let mut late = after(&early, self.period)?;
        let (mut least, mut known) = (self.least, self.known);
        let mut middle = self.likely.max(least);
        while least < known {
            let ahead = middle - early.generation();
            let trial = after(&early, ahead)?;
            let next = match self.period < ahead {
                true => after(&trial, self.period)?,
                false => after(&late, ahead)?,
            };
            if self.moves(&trial, &next)? {
                known = middle;
            } else {
                (least, early, late) = (middle + 1, trial, next);
            }
            middle = least.midpoint(known);
        }
        Ok(known)
    }

    #[inline]
    fn moves(&self, from: &Grid, to: &Grid) -> Result<bool, Error> {
        let (dx, dy) = self.shift;
        if (dx, dy) == (0, 0) {
            return Ok(from == to);
        }
        let mut difference = after(to, 0)?;
        difference.stamp(from, Placement::offset(dx, dy).blend(Blend::Xor))?;
        Ok(difference.population() == 0)
    }
}

/// A copy, this many generations on.
#[inline]
fn after(grid: &Grid, generations: u64) -> Result<Grid, Error> {
    let mut copy = grid.transformed(Transform::Identity)?;
    copy.advance(generations);
    Ok(copy)
}
