//! Life in any number of dimensions, one cell at a time.

mod pages;
mod stepper;

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};
use core::ops::ControlFlow;
use core::{fmt, mem};

use hashbrown::HashMap;

use super::DEFAULT_LIMIT;
use crate::geometry::PLANE;
use crate::stepper::generation_after;
use crate::{Error, Progress, Rule};
use pages::Pages;

/// With one more, a single cell would have 177,146 neighbours.
const MOST_DIMENSIONS: usize = 10;

/// Life in `D` dimensions, from 1 to 10, on a sorted set of live cells.
///
/// A cell has `3^D - 1` neighbours, and each coordinate lies in `-2^62..2^62`. A generation
/// takes time and memory in proportion to `3^D` times the population. Reading or setting a cell
/// takes logarithmic time. `Eq` and `Hash` look at the live cells alone.
///
/// With `D = 2` it is a [`Stepper`](crate::Stepper) whose cells are `[x, y]`, and takes any
/// [`Rule`] without B0, though [`SparseGrid`](crate::SparseGrid) is far faster. A `Rule` describes
/// a 3 × 3 block, so it makes no sense in other dimensions. There, set the rule with
/// [`with_counts`](Self::with_counts).
///
/// # Examples
///
/// ```
/// use life_core::SparseGridNd;
///
/// let glider = [[1, 0, 0], [2, 1, 0], [0, 2, 0], [1, 2, 0], [2, 2, 0]];
/// let mut space = SparseGridNd::from_cells(glider)?;
/// space.advance(6)?;
/// assert_eq!(space.population(), 112);
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone)]
pub struct SparseGridNd<const D: usize> {
    /// Each with its coordinates [`reversed`].
    live: Pages<[i64; D]>,
    rule: NdRule,
    generation: u64,
}

/// What decides a cell's next state from its *sum*, to which each live cell of its 3 × 3 × … block
/// adds a weight. The sum is a count of neighbours, or an index into the rule's table.
#[derive(Clone, Debug)]
enum NdRule {
    Counts {
        birth: BTreeSet<u32>,
        survival: BTreeSet<u32>,
    },
    /// In two dimensions only.
    Table(Rule),
}

impl NdRule {
    /// What a live cell adds to its own sum, where neighbours are counted.
    const ALIVE: u32 = 1 << 31;

    /// What a live cell adds to the sum of the one at place `i` of its own block.
    #[inline]
    fn weight(&self, i: usize, block: usize) -> u32 {
        match self {
            NdRule::Counts { .. } if i == block / 2 => NdRule::ALIVE,
            NdRule::Counts { .. } => 1,
            NdRule::Table(_) => 1 << i,
        }
    }

    #[inline]
    fn next(&self, sum: u32) -> bool {
        match self {
            NdRule::Counts { birth, .. } if sum < NdRule::ALIVE => birth.contains(&sum),
            NdRule::Counts { survival, .. } => survival.contains(&(sum - NdRule::ALIVE)),
            NdRule::Table(rule) => rule.next(sum as u16),
        }
    }
}

impl<const D: usize> SparseGridNd<D> {
    /// An empty space at generation 0. A cell is born with 3 live neighbours, and survives
    /// with 2 or 3.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] unless `D` is from 1 to 10.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::SparseGridNd;
    ///
    /// assert_eq!(SparseGridNd::<4>::new()?.population(), 0);
    /// assert!(SparseGridNd::<40>::new().is_err());
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn new() -> Result<Self, Error> {
        if !(1..=MOST_DIMENSIONS).contains(&D) {
            return Err(Error::Invalid {
                reason: format!(
                    "a grid must have 1 to {MOST_DIMENSIONS} dimensions, not {D}: each cell has 3^{D} - 1 neighbours"
                ),
            });
        }
        Ok(SparseGridNd {
            live: Pages::default(),
            rule: NdRule::Counts {
                birth: [3].into(),
                survival: [2, 3].into(),
            },
            generation: 0,
        })
    }

    /// A [new](Self::new) space in which these cells live.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] unless `D` is from 1 to 10 and every coordinate is in range, or
    /// [`Error::MemoryLimit`] past 4 GiB (1 GiB on a 32-bit target).
    pub fn from_cells(cells: impl IntoIterator<Item = [i64; D]>) -> Result<Self, Error> {
        let mut grid = Self::new()?;
        cells
            .into_iter()
            .try_for_each(|cell| grid.set(cell, true))?;
        Ok(grid)
    }

    /// Sets the rule: the numbers of live neighbours with which a dead cell is born, and those with
    /// which a live cell survives.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] for a count above `3^D - 1`, or for a birth count of 0, which would fill
    /// all space.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::SparseGridNd;
    ///
    /// // On a line, this draws Sierpinski's triangle.
    /// let mut line = SparseGridNd::from_cells([[0]])?.with_counts([1], [1])?;
    /// line.advance(3)?;
    /// assert!(line.live_cells().eq([[-3], [-1], [1], [3]]));
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn with_counts(
        mut self,
        birth: impl AsRef<[u32]>,
        survival: impl AsRef<[u32]>,
    ) -> Result<Self, Error> {
        let (birth, survival) = (birth.as_ref(), survival.as_ref());
        let most = 3_u32.pow(D as u32) - 1;
        if let Some(count) = birth.iter().chain(survival).find(|count| **count > most) {
            return Err(Error::Invalid {
                reason: format!(
                    "count {count} is more than the {most} neighbours of a cell in {D} dimensions"
                ),
            });
        }
        if birth.contains(&0) {
            return Err(Error::Invalid {
                reason: "birth with 0 neighbours (B0) would fill an unbounded grid".into(),
            });
        }
        let [birth, survival] = [birth, survival].map(|counts| counts.iter().copied().collect());
        self.rule = NdRule::Counts { birth, survival };
        Ok(self)
    }

    /// Whether a cell is alive.
    pub fn is_alive(&self, cell: [i64; D]) -> bool {
        self.live.contains(reversed(cell))
    }

    /// Makes one cell alive or dead.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if a coordinate is out of range, or [`Error::MemoryLimit`].
    ///
    /// # Examples
    ///
    /// ```
    /// let mut space = life_core::SparseGridNd::<3>::new()?;
    /// space.set([1, -2, 3], true)?;
    /// assert!(space.is_alive([1, -2, 3]));
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn set(&mut self, cell: [i64; D], alive: bool) -> Result<(), Error> {
        if !is_in_range(&cell) {
            return Err(Error::Invalid {
                reason: format!("cell {cell:?} has a coordinate outside -2^62..2^62"),
            });
        }
        if alive {
            Self::make_room(self.population() + 1, || self.live.insert(reversed(cell)))?;
        } else {
            self.live.remove(reversed(cell));
        }
        Ok(())
    }

    /// Runs this many generations.
    ///
    /// # Errors
    ///
    /// [`Error::GenerationOverflow`], [`Error::LeftPlane`] or [`Error::MemoryLimit`]. Some of the
    /// generations may have been run, but never part of one: [`generation`](Self::generation) tells
    /// how far the grid came.
    pub fn advance(&mut self, generations: u64) -> Result<(), Error> {
        self.run(generations, &mut |_| ControlFlow::Continue(()))?;
        Ok(())
    }

    /// Reports after every generation.
    fn run(
        &mut self,
        generations: u64,
        progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<u64, Error> {
        let first = self.generation;
        let last = generation_after(first, generations)?;
        let mut earlier: Option<Pages<_>> = None;
        while self.generation < last {
            let next = self.next()?;
            let has_settled = earlier.is_some_and(|cells| cells.iter().eq(next.iter()));
            earlier = Some(mem::replace(&mut self.live, next));
            self.generation += 1;
            if has_settled {
                // Two generations now follow each other for ever.
                self.generation = last - (last - self.generation) % 2;
            }
            if progress(Progress::new(self.generation - first, generations)).is_break() {
                break;
            }
        }
        Ok(self.generation - first)
    }

    /// The number of the present generation.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.live.len() as u128
    }

    /// The live cells, sorted by their last coordinate, then by the one before, and so on.
    /// In two dimensions that is reading order.
    pub fn live_cells(&self) -> impl Iterator<Item = [i64; D]> + '_ {
        self.live.iter().map(reversed)
    }

    /// The live cells of the next generation.
    fn next(&self) -> Result<Pages<[i64; D]>, Error> {
        let block = 3_usize.pow(D as u32);
        let mut sums: HashMap<[i64; D], u32> = HashMap::new();
        for cell in self.live.iter() {
            Self::make_room((sums.len() + block) as u128, || sums.try_reserve(block))?;
            let mut near = cell.map(|at| at - 1);
            for i in 0..block {
                *sums.entry(near).or_default() += self.rule.weight(i, block);
                // On to the next cell of the block, as an odometer counts.
                for (at, centre) in near.iter_mut().zip(cell).rev() {
                    *at = if *at > centre { centre - 1 } else { *at + 1 };
                    if *at >= centre {
                        break;
                    }
                }
            }
        }
        sums.retain(|_, sum| self.rule.next(*sum));
        if !sums.keys().all(is_in_range) {
            return Err(Error::LeftPlane {
                generation: self.generation,
            });
        }
        let count = sums.len();
        let mut cells = Vec::new();
        Self::make_room(count as u128, || cells.try_reserve_exact(count))?;
        cells.extend(sums.into_keys());
        cells.sort_unstable();
        Self::make_room(count as u128, || Pages::from_sorted(&cells))
    }

    /// Calls `allocate` if a table of this many cells is within the limit.
    fn make_room<T, E>(cells: u128, allocate: impl FnOnce() -> Result<T, E>) -> Result<T, Error> {
        // A table that has just grown is half empty.
        if cells > (DEFAULT_LIMIT / (2 * size_of::<([i64; D], u32)>())) as u128 {
            let what = format!("a table of {cells} cells");
            return Err(Error::memory_limit(what, DEFAULT_LIMIT as u64));
        }
        allocate().map_err(|_| Error::out_of_memory(format!("a table of {cells} cells")))
    }
}

fn is_in_range<const D: usize>(cell: &[i64; D]) -> bool {
    cell.iter().all(|at| (-PLANE..PLANE).contains(at))
}

/// With the last coordinate first, cells sort as [`SparseGridNd::live_cells`] gives them.
fn reversed<const D: usize>(mut cell: [i64; D]) -> [i64; D] {
    cell.reverse();
    cell
}

impl<const D: usize> PartialEq for SparseGridNd<D> {
    fn eq(&self, other: &Self) -> bool {
        self.live.iter().eq(other.live.iter())
    }
}

impl<const D: usize> Eq for SparseGridNd<D> {}

impl<const D: usize> Hash for SparseGridNd<D> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.population().hash(state);
        self.live.iter().for_each(|cell| cell.hash(state));
    }
}

impl<const D: usize> fmt::Debug for SparseGridNd<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SparseGridNd")
            .field("dimensions", &D)
            .field("rule", &self.rule)
            .field("generation", &self.generation)
            .field("population", &self.population())
            .finish_non_exhaustive()
    }
}
