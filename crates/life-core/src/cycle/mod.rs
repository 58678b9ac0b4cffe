//! Finding where a pattern starts to repeat.
//!
//! A fingerprint of each generation is remembered. When one comes up again, a private copy
//! of the first generation is run up to its earlier owner, and the cells are compared.

mod motion;
#[cfg(test)]
mod tests;
mod torus;

use alloc::boxed::Box;
use core::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::{Error, SparseGrid, Stepper, Topology};
use motion::Motion;

/// As many fingerprints as a table of 17 MiB holds.
const REMEMBERED: usize = 900_000;

/// How a pattern repeats: from generation `start` on, every `period` generations bring back
/// the same cells, moved by `(dx, dy)`. See [`find_cycle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Cycle {
    /// The earliest generation that comes back, as the board numbers them. It is never
    /// before the one at which the search began.
    pub start: u64,
    /// The fewest generations that bring it back: 1 for a still life or an empty board.
    pub period: u64,
    /// The cells that it moves to the right in one period.
    pub dx: i64,
    /// The cells that it moves down in one period.
    pub dy: i64,
}

/// Steps a board until its whole pattern repeats, in place or moved. Gives `None` if it has
/// not within `limit` generations.
///
/// The board is left where the repeat was seen, at generation `start + period`, or else
/// `limit` generations on. Between dead edges, or with any pinned cell, only a repeat in place
/// counts. On a torus a move may cross the edges, and the shortest that fits is given. A
/// repeat is always confirmed cell by cell.
///
/// # Cost
///
/// Each generation is read in full. The search holds one copy of the board in memory, and up
/// to five while it confirms a repeat. It keeps up to 17 MiB of fingerprints. To stay within
/// that, a search of more than 900,000 generations may see a repeat late, by up to one part
/// in 450,000 of its length: the board is then left that much further on, and a repeat that
/// close to `limit` may be missed. A cycle that it gives is still exact.
///
/// # Errors
///
/// Those of [`Stepper::advance`], or [`Error::TooLarge`] or [`Error::MemoryLimit`] if a copy
/// of the board does not fit in memory. The board is then whole at some generation.
/// [`Error::Invalid`] for an unbounded board with pinned cells, which no backend of this
/// crate can copy.
///
/// # Examples
///
/// ```
/// use life_core::{SparseGrid, find_cycle};
///
/// let mut glider = SparseGrid::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])?;
/// let cycle = find_cycle(&mut glider, 100)?.expect("a glider repeats");
/// assert_eq!((cycle.start, cycle.period, cycle.dx, cycle.dy), (0, 4, 1, 1));
/// # Ok::<(), life_core::Error>(())
/// ```
///
/// A pattern that settles while it sends gliders away never repeats as a whole:
///
/// ```
/// use life_core::{SparseGrid, Stepper, find_cycle};
///
/// let mut r_pentomino = SparseGrid::from_cells([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)])?;
/// assert_eq!(find_cycle(&mut r_pentomino, 2000)?, None);
/// assert_eq!(r_pentomino.generation(), 2000);
/// # Ok::<(), life_core::Error>(())
/// ```
pub fn find_cycle(board: &mut dyn Stepper, limit: u64) -> Result<Option<Cycle>, Error> {
    search(board, limit, &DefaultHashBuilder::default(), REMEMBERED)
}

fn search(
    board: &mut dyn Stepper,
    limit: u64,
    hasher: &impl BuildHasher,
    remembered: usize,
) -> Result<Option<Cycle>, Error> {
    let replay = Replay {
        first: copy(board)?,
        motion: Motion::of(board),
    };
    // `(fingerprint, age)` for each age, in generations, that is a multiple of `stride`.
    let (mut seen, mut stride) = (HashTable::<(u64, u64)>::new(), 1);
    for age in 0..=limit {
        if age > 0 {
            board.step()?;
        }
        let fingerprint = replay.motion.fingerprint(board, hasher)?;
        for &(_, earlier) in seen
            .iter_hash(fingerprint)
            .filter(|entry| entry.0 == fingerprint)
        {
            let shift = replay.motion.shift(&replay.at(earlier)?, board)?;
            if let Some((dx, dy)) = shift {
                // Had the remembered age before `earlier` been in the cycle, it would have come
                // back first.
                let period = age - earlier;
                let start =
                    replay.first_to_repeat(earlier.saturating_sub(stride - 1), earlier, period)?;
                return Ok(Some(Cycle {
                    start: replay.first.generation() + start,
                    period,
                    dx,
                    dy,
                }));
            }
        }
        if seen.len() == remembered {
            stride *= 2;
            // Removing entries would leave marks that make the table grow.
            let kept: alloc::vec::Vec<_> = seen
                .drain()
                .filter(|(_, age)| age.is_multiple_of(stride))
                .collect();
            for entry in kept {
                seen.insert_unique(entry.0, entry, |entry| entry.0);
            }
        }
        if age.is_multiple_of(stride) {
            seen.insert_unique(fingerprint, (fingerprint, age), |entry| entry.0);
        }
    }
    Ok(None)
}

/// Brings back earlier generations without touching the caller's board.
struct Replay {
    first: Box<dyn Stepper>,
    motion: Motion,
}

impl Replay {
    fn at(&self, age: u64) -> Result<Box<dyn Stepper>, Error> {
        let mut board = copy(&self.first)?;
        board.advance(age)?;
        Ok(board)
    }

    /// The first age from `least` on that repeats after `period`, given that `known` does.
    fn first_to_repeat(&self, least: u64, known: u64, period: u64) -> Result<u64, Error> {
        if least < known {
            let (mut early, mut late) = (self.at(least)?, self.at(least + period)?);
            for age in least..known {
                if self.motion.shift(&early, &late)?.is_some() {
                    return Ok(age);
                }
                early.step()?;
                late.step()?;
            }
        }
        Ok(known)
    }
}

/// A board in memory that has the same future as `board`.
fn copy(board: &dyn Stepper) -> Result<Box<dyn Stepper>, Error> {
    Ok(match board.topology() {
        Topology::Unbounded if !board.pinned_cells().is_empty() => {
            return Err(Error::Invalid {
                reason: "cannot search for a cycle on an unbounded board with pinned cells".into(),
            });
        }
        Topology::Unbounded => Box::new(SparseGrid::from_stepper(board)?),
        bounded @ Topology::Bounded { edges, .. } => {
            let mut grid = board.window(bounded.area())?.with_edges(edges);
            for (x, y, alive) in board.pinned_cells() {
                bounded.check_cell(x, y)?;
                grid.pin(x as usize, y as usize, alive)?;
            }
            Box::new(grid)
        }
    })
}
