//! The search on the plane.
//!
//! The caller's board is stepped and read one generation at a time, since a copy that ran ahead
//! could meet the plane's end or a memory limit that the board itself never would.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash, Hasher};
use core::ops::ControlFlow;

use super::{Cycle, Seen, push};
use crate::{Error, Rect, SparseGrid, Stepper};

/// As many fingerprints as a table of 17 MiB holds.
pub(super) const REMEMBERED: usize = 900_000;

pub(super) fn search(
    board: &mut dyn Stepper,
    limit: u64,
    hasher: &impl BuildHasher,
    remembered: usize,
) -> Result<Option<Cycle>, Error> {
    if !board.pinned_cells().is_empty() {
        return Err(Error::invalid(
            "cannot search for a cycle on an unbounded board with pinned cells",
        ));
    }
    let first = SparseGrid::from_stepper(board)?;
    // Each age that is a multiple of `stride` is remembered.
    let (mut seen, mut stride) = (Seen::default(), 1);
    for age in 0..=limit {
        if age > 0 {
            board.step()?;
        }
        let fingerprint = fingerprint(board, hasher)?;
        for earlier in seen.ages_of(fingerprint) {
            if let Some((dx, dy)) = shift(&replay(&first, earlier)?, board)? {
                // Had the remembered age before `earlier` been in the cycle, it would have come
                // back first.
                let (least, period) = (earlier.saturating_sub(stride - 1), age - earlier);
                return Ok(Some(Cycle {
                    start: first.generation() + first_to_repeat(&first, least, earlier, period)?,
                    period,
                    dx,
                    dy,
                }));
            }
        }
        if seen.0.len() == remembered {
            stride *= 2;
            // Removing entries would leave marks that make the table grow.
            let mut kept = Vec::new();
            for entry in seen.0.drain().filter(|(_, age)| age.is_multiple_of(stride)) {
                push(&mut kept, entry)?;
            }
            (kept.into_iter()).try_for_each(|(fingerprint, age)| seen.insert(fingerprint, age))?;
        }
        if age.is_multiple_of(stride) {
            seen.insert(fingerprint, age)?;
        }
    }
    Ok(None)
}

/// A hash of the cells that no move changes.
fn fingerprint(board: &dyn Stepper, hasher: &impl BuildHasher) -> Result<u64, Error> {
    let (mut state, mut first) = (hasher.build_hasher(), None);
    board.for_each_run(Rect::ALL, &mut |run| {
        let (x, y) = *first.get_or_insert((run.x, run.y));
        (run.x.wrapping_sub(x), run.y.wrapping_sub(y), run.len).hash(&mut state);
        ControlFlow::Continue(())
    })?;
    Ok(state.finish())
}

/// The move that turns `from` into exactly `to`, if there is one.
#[inline]
fn shift(from: &dyn Stepper, to: &dyn Stepper) -> Result<Option<(i64, i64)>, Error> {
    let [old, new] = [from, to].map(|board| board.bounds().unwrap_or_default());
    if (old.width(), old.height()) != (new.width(), new.height()) {
        return Ok(None);
    }
    let (dx, dy) = (new.left() - old.left(), new.top() - old.top());
    let mut moved = SparseGrid::new();
    moved.paste(from, dx, dy)?;
    Ok((moved == SparseGrid::from_stepper(to)?).then_some((dx, dy)))
}

#[inline]
fn replay(first: &SparseGrid, age: u64) -> Result<SparseGrid, Error> {
    let mut board = SparseGrid::from_stepper(first)?;
    board.advance(age)?;
    Ok(board)
}

/// The first age from `least` on that repeats after `period`, given that `known` does.
#[inline]
fn first_to_repeat(first: &SparseGrid, least: u64, known: u64, period: u64) -> Result<u64, Error> {
    if least < known {
        let (mut early, mut late) = (replay(first, least)?, replay(first, least + period)?);
        for age in least..known {
            if shift(&early, &late)?.is_some() {
                return Ok(age);
            }
            early.step()?;
            late.step()?;
        }
    }
    Ok(known)
}
