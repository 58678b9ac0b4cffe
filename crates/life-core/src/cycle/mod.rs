//! Finding where a pattern starts to repeat.
//!
//! Fingerprints of generations are remembered. One that comes up again suggests a repeat, which is
//! then confirmed cell by cell. All of it goes through the boards' public methods.
//!
//! Each function here is generic or `#[inline]`, so that only a program that calls it compiles it.

mod arcs;
mod bounded;
mod plane;
#[cfg(test)]
mod tests;

use alloc::vec::Vec;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::{Error, Stepper, Topology};

/// How a pattern repeats: from generation `start` on, every `period` generations bring back
/// the same cells, moved by `(dx, dy)`. See [`find_cycle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Cycle {
    /// The first generation of the cycle, in the board's own numbering. It is never earlier than
    /// the generation at which the search began.
    pub start: u64,
    /// The fewest generations after which the cells repeat: 1 for a still life or an empty board.
    pub period: u64,
    /// How many cells the pattern moves to the right in one period.
    pub dx: i64,
    /// How many cells the pattern moves down in one period.
    pub dy: i64,
}

/// Steps a board until its whole pattern repeats, in the same place or moved. Gives `None` if that
/// does not happen within `limit` generations.
///
/// If it finds a cycle, the board is left at generation `start + period`. If not, the board has run
/// `limit` generations.
///
/// On a board with dead or live edges, or with any pinned cell, only a repeat in the same place
/// counts. On a torus the pattern may move across the edges, and if several moves fit, the shortest
/// is given. A repeat is always confirmed cell by cell.
///
/// # Cost
///
/// The search holds up to six copies of the board in memory.
///
/// On a bounded board, the search runs one of those copies ahead, perhaps somewhat past the repeat
/// or `limit`, and looks at only a few of its generations. A long search takes a few times as long
/// as [`advance`](Stepper::advance) on a [`Grid`](crate::Grid).
///
/// On an unbounded board it hashes every generation, and keeps up to 17 MiB of the hashes. Past
/// 900,000 generations it keeps only some, so it may notice a repeat late: by up to one generation
/// for every 450,000 that it has run. The board is then left that much further on, and a repeat
/// that close to `limit` may be missed. A cycle that it gives is still exact.
///
/// # Errors
///
/// - Those of [`Stepper::advance`].
/// - [`Error::TooLarge`] or [`Error::MemoryLimit`] if the search does not fit in memory.
/// - [`Error::Invalid`] for an unbounded board with pinned cells, which no backend of this crate
///   can copy.
///
/// After an error, the board may have run some generations, but never part of one.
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
#[inline]
pub fn find_cycle(board: &mut dyn Stepper, limit: u64) -> Result<Option<Cycle>, Error> {
    let hasher = &DefaultHashBuilder::default();
    match board.topology() {
        Topology::Unbounded => plane::search(board, limit, hasher, plane::REMEMBERED),
        Topology::Bounded { edges, .. } => {
            bounded::search(board, edges, limit, hasher, bounded::FIRST_LAG)
        }
    }
}

/// Fingerprints, each with its *age*: the generations from the start of the search.
#[derive(Default)]
struct Seen(HashTable<(u64, u64)>);

impl Seen {
    #[inline]
    fn insert(&mut self, fingerprint: u64, age: u64) -> Result<(), Error> {
        (self.0.try_reserve(1, |entry| entry.0)).map_err(|_| no_memory())?;
        (self.0).insert_unique(fingerprint, (fingerprint, age), |entry| entry.0);
        Ok(())
    }

    fn ages_of(&self, fingerprint: u64) -> impl Iterator<Item = u64> {
        let entries = self.0.iter_hash(fingerprint);
        entries.filter_map(move |entry| (entry.0 == fingerprint).then_some(entry.1))
    }
}

/// `Vec::push` that reports a lack of memory.
fn push<T>(list: &mut Vec<T>, item: T) -> Result<(), Error> {
    (list.try_reserve(1)).map_err(|_| no_memory())?;
    list.push(item);
    Ok(())
}

fn no_memory() -> Error {
    Error::out_of_memory("the search for a cycle")
}
