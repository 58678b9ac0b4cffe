//! Unbounded boards that hold only their live cells: [`SparseGrid`], and [`SparseGridNd`] in `nd`.
//!
//! A `SparseGrid` cuts the plane into *tiles* of 14 × 16 cells, and keeps only those near live
//! cells. A tile's *key* is its row and column, and its *slot* is its place in the arrays.
//!
//! The lattice of tiles has two positions, or *phases*, one cell apart, and changes between them in
//! every generation. A tile is then worked out from the four tiles of the other phase that it
//! overlaps, whose slots are its *links*. The result replaces the generation before last. So
//! where all is still or of period 2 nothing changes, and those tiles are *asleep*: only *awake*
//! ones are stepped.
//!
//! ```text
//! one generation:
//!     for each awake tile:                                            # the sweep
//!         work out its cells from the four tiles that it overlaps
//!         compare them with those of two generations before, and replace those
//!         mark each of the four that has a changed cell within its reach
//!     the marked tiles are the awake ones of the next generation
//! ```
//!
//! | files | job |
//! |---|---|
//! | `lattice`, `slot`, `index`, `store` | where tiles lie, and how they are held and found |
//! | `schedule`, `stretch`, `sweep`, `wake` | running generations, from the outer loop inwards |
//! | `edit`, `stamp` | changing cells |
//! | `view`, `tiles`, `stored` | reading cells |

mod edit;
mod index;
mod lattice;
mod nd;
mod schedule;
mod slot;
mod stamp;
mod stepper;
mod store;
#[cfg(feature = "serde")]
mod stored;
mod stretch;
mod sweep;
#[cfg(test)]
mod tests;
mod tiles;
mod view;
mod wake;

use core::fmt;
use core::hash::{Hash, Hasher};

pub use nd::SparseGridNd;

use crate::kernel::{Engine, Kernel};
use crate::stepper::generation_after;
use crate::{Error, Placement, Rect, Rule, Stepper, Topology, Transform};
use edit::Cleanup;
use lattice::Phase;
use schedule::Schedule;
use store::Store;

/// The memory limit, in bytes.
const DEFAULT_LIMIT: usize = if usize::BITS < 64 {
    1 << 30
} else {
    (4_u64 << 30) as usize
};

/// An unbounded board, for patterns that grow, travel or lie far apart.
///
/// It cuts the plane into *tiles* of 14 × 16 cells, and stores only those near live cells. It steps
/// only the tiles near a change, so whatever is still or has period 2 costs no time. Neither memory
/// nor time depends on the distance between cells.
///
/// It runs on the calling thread. It takes any [`Rule`] but those with B0, under which a cell with
/// no live neighbour is born, so that the whole plane would come alive.
///
/// Most of its methods are [`Stepper`]'s. Reading or setting a cell takes constant time. Reading an
/// area takes time in proportion to the area, or to all the stored tiles if that is less.
/// [`population`](Stepper::population) and [`bounds`](Stepper::bounds) visit every tile.
///
/// `Eq` and `Hash` look at the live cells alone. The `serde` feature stores cells, rule and
/// generation; a grid is read back under the default memory limit.
///
/// # Examples
///
/// ```
/// use life_core::{SparseGrid, Stepper};
///
/// let mut r_pentomino = SparseGrid::from_cells([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)])?;
/// r_pentomino.advance(1103)?;
/// assert_eq!(r_pentomino.population(), 116);
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone)]
pub struct SparseGrid {
    store: Store,
    engine: Engine,
    generation: u64,
    schedule: Schedule,
    cleanup: Cleanup,
}

impl SparseGrid {
    /// An empty plane at generation 0, with Conway's rule.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{SparseGrid, Stepper};
    ///
    /// let mut grid = SparseGrid::new();
    /// grid.set_cell(-1 << 60, 1 << 60, true)?;
    /// assert_eq!(grid.population(), 1);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn new() -> SparseGrid {
        SparseGrid {
            store: Store::new(Phase::Home, DEFAULT_LIMIT),
            engine: Engine::new(Rule::LIFE),
            generation: 0,
            schedule: Schedule::default(),
            cleanup: Cleanup::default(),
        }
    }

    /// A plane on which these `(x, y)` cells live. They may come in any order, and repeat.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`] for a cell off the plane, or [`Error::MemoryLimit`].
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{SparseGrid, Stepper};
    ///
    /// let mut blinker = SparseGrid::from_cells([(-1, 0), (0, 0), (1, 0)])?;
    /// blinker.step()?;
    /// assert_eq!(blinker, SparseGrid::from_cells([(0, -1), (0, 0), (0, 1)])?);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn from_cells(cells: impl IntoIterator<Item = (i64, i64)>) -> Result<SparseGrid, Error> {
        let mut grid = SparseGrid::new();
        cells
            .into_iter()
            .try_for_each(|(x, y)| grid.set_cell(x, y, true))?;
        Ok(grid)
    }

    /// A copy of another board's cells, rule and generation, but not of its edges or pins.
    ///
    /// # Errors
    ///
    /// [`Error::BirthOnZero`] if the rule has B0, [`Error::MemoryLimit`], or a failure to
    /// read `source`.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{Grid, Rect, SparseGrid, Stepper};
    ///
    /// let mut grid = SparseGrid::from_stepper(&Grid::from_rows([[1, 1, 1]])?)?;
    /// grid.step()?; // it is free to grow past the source's edges
    /// assert_eq!(grid.bounds(), Some(Rect::new(1, -1, 1, 3)));
    /// # Ok::<(), life_core::Error>(())
    /// ```
    #[inline]
    pub fn from_stepper(source: &dyn Stepper) -> Result<SparseGrid, Error> {
        let mut grid = SparseGrid::new().with_rule(source.rule())?;
        grid.paste(source, 0, 0)?;
        grid.generation = source.generation();
        Ok(grid)
    }

    /// Sets the memory that the tiles may take: by default 4 GiB, or 1 GiB on a 32-bit target.
    ///
    /// An edit that needs more gives [`Error::MemoryLimit`] and changes nothing. A run that
    /// needs more stops with that error at a whole generation.
    ///
    /// A tile of 14 × 16 cells takes 136 bytes. Stepping also keeps empty tiles round the parts of
    /// the pattern that are changing, up to eight for each tile there.
    ///
    /// While it works, [`paste`](Stepper::paste) holds a copy of its source's cells, and a
    /// [`stamp`](Stepper::stamp) that turns them holds two. Each copy may take up to this limit
    /// too.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{Error, Run, SparseGrid, Stepper};
    ///
    /// let mut grid = SparseGrid::new().with_memory_limit(1 << 20);
    /// let result = grid.set_run(Run { x: 0, y: 0, len: 1_000_000 }, true);
    /// assert!(matches!(result, Err(Error::MemoryLimit { .. })));
    /// assert_eq!(grid.population(), 0);
    /// ```
    #[must_use]
    pub fn with_memory_limit(mut self, bytes: usize) -> SparseGrid {
        self.store.memory_limit = bytes;
        self
    }

    /// The memory that the tiles may take, in bytes.
    ///
    /// # Examples
    ///
    /// ```
    /// assert_eq!(life_core::SparseGrid::new().with_memory_limit(5000).memory_limit(), 5000);
    /// ```
    pub fn memory_limit(&self) -> usize {
        self.store.memory_limit
    }

    /// Sets the rule.
    ///
    /// # Errors
    ///
    /// [`Error::BirthOnZero`] if it has B0.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::SparseGrid;
    ///
    /// let mut seeds = SparseGrid::from_cells([(0, 0), (1, 0)])?.with_rule("B2/S".parse()?)?;
    /// seeds.step()?;
    /// assert_eq!(seeds.population(), 4);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    #[inline]
    pub fn with_rule(mut self, rule: Rule) -> Result<SparseGrid, Error> {
        self.set_rule(rule)?;
        Ok(self)
    }

    /// The rule that it steps by.
    pub fn rule(&self) -> Rule {
        self.engine.rule()
    }

    /// The number of the present generation.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The number of live cells. It visits every tile.
    pub fn population(&self) -> u128 {
        Kernel::chosen().run(view::Population(&self.store)).into()
    }

    /// The tightest box round the live cells, or `None` if there are none. It visits every tile.
    pub fn bounds(&self) -> Option<Rect> {
        view::bounds(&self.store)
    }

    /// Whether a cell is alive, in one lookup. Cells off the plane are not.
    pub fn is_alive(&self, x: i64, y: i64) -> bool {
        if !Rect::ALL.contains(x, y) {
            return false;
        }
        let phase = self.store.phase;
        let key = phase.key(x, y);
        let (left, top) = phase.corner(key);
        self.store.index().find(key).is_some_and(|slot| {
            let row = self.store.cells(slot).0[(y - top) as usize] >> phase.first_bit();
            row >> (x - left) & 1 == 1
        })
    }

    /// Makes one cell alive or dead, in one lookup.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`] for a cell off the plane, or [`Error::MemoryLimit`].
    ///
    /// # Examples
    ///
    /// ```
    /// let mut grid = life_core::SparseGrid::new();
    /// grid.set(-7, 1 << 40, true)?;
    /// assert!(grid.is_alive(-7, 1 << 40));
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn set(&mut self, x: i64, y: i64, alive: bool) -> Result<(), Error> {
        Topology::Unbounded.check_cell(x, y)?;
        self.write_area(Rect::between(x, y, x + 1, y + 1), alive)
    }

    /// Kills every cell. The rule, the generation and the memory stay, so a search can run one
    /// pattern after another on the same grid without allocating.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut grid = life_core::SparseGrid::from_cells([(0, 0), (1, 0), (2, 0)])?;
    /// grid.advance(5)?;
    /// grid.clear();
    /// assert_eq!((grid.population(), grid.generation()), (0, 5));
    /// # Ok::<(), life_core::Error>(())
    /// ```
    #[inline]
    pub fn clear(&mut self) {
        self.store.clear();
        self.schedule = Schedule::default();
        self.cleanup = Cleanup::default();
    }

    /// Runs one generation.
    ///
    /// # Errors
    ///
    /// As [`advance`](Self::advance).
    pub fn step(&mut self) -> Result<(), Error> {
        self.advance(1)
    }

    /// Runs this many generations. The time for each is in proportion to the tiles that are
    /// changing. A tile counts as changing if a cell in it or beside it differs from two
    /// generations before.
    ///
    /// # Errors
    ///
    /// [`Error::GenerationOverflow`], [`Error::LeftPlane`] or [`Error::MemoryLimit`]. Some of the
    /// generations may have been run, but never part of one: [`generation`](Self::generation) tells
    /// how far the grid came.
    pub fn advance(&mut self, generations: u64) -> Result<(), Error> {
        let last = generation_after(self.generation, generations)?;
        self.run(last, u64::MAX)
    }

    /// A copy that is turned or reflected about cell `(0, 0)`, with this grid's rule, generation
    /// and memory limit. It takes time in proportion to the tiles.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`] if a live cell would leave the plane, as one at `-2^62` does when
    /// it is reflected, or [`Error::MemoryLimit`].
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{SparseGrid, Transform};
    ///
    /// let turned = SparseGrid::from_cells([(0, 0), (5, 1)])?.transformed(Transform::RotateRight)?;
    /// assert!(turned.live_cells().eq([(0, 0), (-1, 5)]));
    /// # Ok::<(), life_core::Error>(())
    /// ```
    #[inline]
    pub fn transformed(&self, transform: Transform) -> Result<SparseGrid, Error> {
        let mut store = self.store.blank();
        let placement = Placement::offset(0, 0).transform(transform);
        for piece in crate::edit::pieces(Topology::Unbounded, self, placement)? {
            store.add_transformed(&self.store, &piece)?;
        }
        Ok(self.with_store(store))
    }

    /// A grid of these tiles, with this one's rule and generation.
    #[inline]
    fn with_store(&self, store: Store) -> SparseGrid {
        SparseGrid {
            store,
            engine: self.engine,
            generation: self.generation,
            schedule: self.schedule.clone(),
            cleanup: Cleanup::default(),
        }
    }

    /// The live cells as `(x, y)`, in reading order. To get that order it sorts a copy of the
    /// tiles. If memory is short, it does so a part at a time.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::SparseGrid;
    ///
    /// let grid = SparseGrid::from_cells([(0, 5), (900, -2), (-3, 5)])?;
    /// assert!(grid.live_cells().eq([(900, -2), (-3, 5), (0, 5)]));
    /// # Ok::<(), life_core::Error>(())
    /// ```
    #[inline]
    pub fn live_cells(&self) -> impl Iterator<Item = (i64, i64)> + '_ {
        let runs = view::runs(&self.store, Rect::ALL);
        runs.flat_map(|run| (run.x..run.x.wrapping_add_unsigned(run.len)).map(move |x| (x, run.y)))
    }
}

/// An empty plane.
impl Default for SparseGrid {
    #[inline]
    fn default() -> SparseGrid {
        SparseGrid::new()
    }
}

impl PartialEq for SparseGrid {
    #[inline]
    fn eq(&self, other: &SparseGrid) -> bool {
        self.population() == other.population()
            && view::runs(&self.store, Rect::ALL).eq(view::runs(&other.store, Rect::ALL))
    }
}

impl Eq for SparseGrid {}

impl Hash for SparseGrid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.population().hash(state);
        view::runs(&self.store, Rect::ALL).for_each(|run| run.hash(state));
    }
}

impl fmt::Debug for SparseGrid {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SparseGrid")
            .field("rule", &self.rule())
            .field("generation", &self.generation)
            .field("population", &self.population())
            .field("bounds", &self.bounds())
            .finish_non_exhaustive()
    }
}
