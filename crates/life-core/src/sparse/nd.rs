//! Life in any number of dimensions, one cell at a time.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::ControlFlow;

use hashbrown::{HashMap, HashSet};

use super::{DEFAULT_LIMIT, out_of_memory};
use crate::geometry::PLANE;
use crate::stepper::generation_after;
use crate::{Error, Rect, Rule, Run, Stepper, Topology};

/// With one more, a single cell would have 177,146 neighbours.
const MOST_DIMENSIONS: usize = 10;

/// Life in `D` dimensions, from 1 to 10, on a plain hash set of live cells.
///
/// A cell has `3^D - 1` neighbours, and each coordinate lies in `-2^62..2^62`. A generation
/// takes time and memory in proportion to `3^D` times the population.
///
/// With `D = 2` it is a [`Stepper`] whose cells are `[x, y]`, though
/// [`SparseGrid`](crate::SparseGrid) is far faster. `Eq` and `Hash` look at the live cells
/// alone.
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
    live: HashSet<[i64; D]>,
    birth: BTreeSet<u32>,
    survival: BTreeSet<u32>,
    generation: u64,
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
            live: HashSet::new(),
            birth: [3].into(),
            survival: [2, 3].into(),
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

    /// Sets the numbers of live neighbours with which a cell is born, and survives.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] for a count above `3^D - 1`, or for birth with none, which would
    /// fill all space.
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
        let (birth, survival, most) = (birth.as_ref(), survival.as_ref(), 3_u32.pow(D as u32) - 1);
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
        self.birth = birth.iter().copied().collect();
        self.survival = survival.iter().copied().collect();
        Ok(self)
    }

    /// Whether a cell is alive.
    pub fn is_alive(&self, cell: [i64; D]) -> bool {
        self.live.contains(&cell)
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
            self.reserve(1)?;
            self.live.insert(cell);
        } else {
            self.live.remove(&cell);
        }
        Ok(())
    }

    /// Runs this many generations.
    ///
    /// # Errors
    ///
    /// [`Error::GenerationOverflow`], [`Error::LeftPlane`] or [`Error::MemoryLimit`]. The
    /// grid is then whole at the generation that [`generation`](Self::generation) reports.
    pub fn advance(&mut self, generations: u64) -> Result<(), Error> {
        let last = generation_after(self.generation, generations)?;
        while self.generation < last {
            let next = self.next()?;
            self.generation = if next == self.live {
                last
            } else {
                self.generation + 1
            };
            self.live = next;
        }
        Ok(())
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
        sorted(self.live.iter().copied()).into_iter()
    }

    fn next(&self) -> Result<HashSet<[i64; D]>, Error> {
        let block = 3_usize.pow(D as u32);
        // The live cells in each cell's block, which includes the cell itself.
        let mut totals: HashMap<[i64; D], u32> = HashMap::new();
        for cell in &self.live {
            Self::make_room(totals.len() as u128 + block as u128, || {
                totals.try_reserve(block).is_ok()
            })?;
            let mut near = cell.map(|at| at - 1);
            for _ in 0..block {
                *totals.entry(near).or_default() += 1;
                for (at, centre) in near.iter_mut().zip(cell) {
                    *at = if *at > *centre { centre - 1 } else { *at + 1 };
                    if *at >= *centre {
                        break;
                    }
                }
            }
        }
        totals.retain(|cell, total| match self.live.contains(cell) {
            true => self.survival.contains(&(*total - 1)),
            false => self.birth.contains(total),
        });
        if !totals.keys().all(is_in_range) {
            return Err(Error::LeftPlane {
                generation: self.generation,
            });
        }
        let mut next = HashSet::new();
        Self::make_room(totals.len() as u128, || {
            next.try_reserve(totals.len()).is_ok()
        })?;
        next.extend(totals.into_keys());
        Ok(next)
    }

    fn reserve(&mut self, more: u128) -> Result<(), Error> {
        Self::make_room(self.population().saturating_add(more), || {
            self.live.try_reserve(more as usize).is_ok()
        })
    }

    /// Calls `reserve` if a table of this many cells is within the limit.
    fn make_room(cells: u128, reserve: impl FnOnce() -> bool) -> Result<(), Error> {
        // A table that has just grown is half empty.
        if cells > (DEFAULT_LIMIT / (2 * size_of::<([i64; D], u32)>())) as u128 {
            Err(Error::MemoryLimit {
                what: format!("a table of {cells} cells"),
                limit: DEFAULT_LIMIT as u64,
            })
        } else if reserve() {
            Ok(())
        } else {
            Err(out_of_memory(
                cells as usize,
                "cells",
                cells as usize * size_of::<[i64; D]>(),
            ))
        }
    }
}

fn is_in_range<const D: usize>(cell: &[i64; D]) -> bool {
    cell.iter().all(|at| (-PLANE..PLANE).contains(at))
}

fn sorted<const D: usize>(cells: impl Iterator<Item = [i64; D]>) -> Vec<[i64; D]> {
    let mut cells: Vec<_> = cells.collect();
    cells.sort_unstable_by(|a, b| a.iter().rev().cmp(b.iter().rev()));
    cells
}

impl<const D: usize> PartialEq for SparseGridNd<D> {
    fn eq(&self, other: &Self) -> bool {
        self.live == other.live
    }
}

impl<const D: usize> Eq for SparseGridNd<D> {}

impl<const D: usize> Hash for SparseGridNd<D> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        sorted(self.live.iter().copied()).hash(state);
    }
}

impl<const D: usize> fmt::Debug for SparseGridNd<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SparseGridNd")
            .field("dimensions", &D)
            .field("birth", &self.birth)
            .field("survival", &self.survival)
            .field("generation", &self.generation)
            .field("population", &self.population())
            .finish_non_exhaustive()
    }
}

impl Stepper for SparseGridNd<2> {
    fn advance(&mut self, generations: u64) -> Result<(), Error> {
        SparseGridNd::advance(self, generations)
    }

    fn rule(&self) -> Rule {
        let mask = |counts: &BTreeSet<u32>| counts.iter().map(|count| 1 << count).sum();
        Rule::from_masks(mask(&self.birth), mask(&self.survival))
    }

    fn topology(&self) -> Topology {
        Topology::Unbounded
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn population(&self) -> u128 {
        SparseGridNd::population(self)
    }

    fn bounds(&self) -> Option<Rect> {
        self.live
            .iter()
            .map(|[x, y]| Rect::new(*x, *y, 1, 1))
            .reduce(Rect::union)
    }

    fn for_each_run(
        &self,
        area: Rect,
        visit: &mut dyn FnMut(Run) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let cells = sorted(
            self.live
                .iter()
                .copied()
                .filter(|[x, y]| area.contains(*x, *y)),
        );
        let mut runs = cells.chunk_by(|[x, y], next| [x + 1, *y] == *next);
        let _ = runs.try_for_each(|run| {
            visit(Run {
                x: run[0][0],
                y: run[0][1],
                len: run.len() as u64,
            })
        });
        Ok(())
    }

    fn set_cell(&mut self, x: i64, y: i64, alive: bool) -> Result<(), Error> {
        self.topology().check_cell(x, y)?;
        self.set([x, y], alive)
    }

    fn set_rule(&mut self, rule: Rule) -> Result<(), Error> {
        rule.check_unbounded()?;
        let counts = rule.counts();
        let (birth, survival) = counts.ok_or(Error::invalid("this board runs only B/S rules"))?;
        (self.birth, self.survival) = (birth.into_iter().collect(), survival.into_iter().collect());
        Ok(())
    }

    fn set_generation(&mut self, generation: u64) -> Result<(), Error> {
        self.generation = generation;
        Ok(())
    }

    fn cell(&self, x: i64, y: i64) -> Result<bool, Error> {
        Ok(self.is_alive([x, y]))
    }

    fn set_run(&mut self, run: Run, alive: bool) -> Result<(), Error> {
        self.topology().check_run(run)?;
        let columns = run.x..run.x.wrapping_add_unsigned(run.len);
        if alive {
            self.reserve(run.len.into())?;
            self.live.extend(columns.map(|x| [x, run.y]));
        } else if run.len > self.live.len() as u64 {
            self.live
                .retain(|[x, y]| *y != run.y || !columns.contains(x));
        } else {
            for x in columns {
                self.live.remove(&[x, run.y]);
            }
        }
        Ok(())
    }

    fn paste(&mut self, source: &dyn Stepper, dx: i64, dy: i64) -> Result<(), Error> {
        self.reserve(source.population())?;
        crate::stepper::provided::paste(self, source, dx, dy)
    }
}
