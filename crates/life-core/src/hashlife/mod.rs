//! [`HashLife`]: a quadtree that remembers what its squares become.
//!
//! A *square* of *level* `k` is `2^k` cells a side. The smallest is a *leaf*, which holds 32 × 32
//! cells as bits. Any larger one is a *branch*, which holds its four *quarters*: squares of the
//! level below. Each level has a *table* that stores each distinct square once and gives it an
//! *id*, so a branch is four ids, and equal squares have equal ids. The *root* is the square that
//! holds the whole pattern. Squares never change: an edit or a *jump* ahead makes a new root.
//!
//! Start with `jump.rs`, which explains the algorithm.
//!
//! | files | job |
//! |---|---|
//! | `store`, `table`, `leaf` | holding squares and their results |
//! | `collect`, `memory` | keeping to the memory limit |
//! | `advance`, `jump`, `request` | running generations |
//! | `edit`, `stamp_runs`, `stamp_tree` | changing cells |
//! | `survey`, `runs`, `window`, `render`, `nodes`, `stored` | reading cells, and the tree itself |
//! | `place`, `fold`, `search`, `memo` | walking the tree, for the two rows above |

mod advance;
mod collect;
mod edit;
mod fold;
mod jump;
mod leaf;
mod memo;
mod memory;
mod nodes;
mod place;
mod render;
mod request;
mod runs;
mod search;
mod stamp_runs;
mod stamp_tree;
mod stepper;
mod store;
#[cfg(feature = "serde")]
mod stored;
mod survey;
mod table;
#[cfg(test)]
mod tests;
mod window;

use core::fmt;
use core::hash::{Hash, Hasher};

pub use nodes::Node;

use crate::edit::Piece;
use crate::kernel::Engine;
use crate::rows::try_for_each_run;
use crate::{Blend, Error, Placement, Rect, Rule, Run, Stepper, Topology, Transform};
use store::{Square, Store};

const DEFAULT_MEMORY_LIMIT: usize = 1 << 30;

/// An unbounded board that jumps far ahead by remembering what its parts become.
///
/// The board cuts the plane into squares: 32 × 32 cells, then 64 × 64, and so on, each made of four
/// of the size below. Squares that have the same cells are stored once, wherever they lie. When it
/// has worked out what a square becomes, it remembers that, and uses it again whenever the same
/// square turns up, at any place and in any generation.
///
/// So the time of [`advance`](Self::advance) depends on how many squares come up that the board
/// has never seen, and not on the number of cells or generations. A glider gun repeats itself, and
/// runs a trillion generations in milliseconds. A chaotic pattern keeps making new squares, and
/// runs faster on a [`SparseGrid`](crate::SparseGrid). One long `advance` is much faster than many
/// short ones.
///
/// It runs on the calling thread. It takes any rule but those with B0, under which a cell with no
/// live neighbour is born, so that the whole plane would come alive.
///
/// In this table, the pattern's *distinct squares* are those that are stored for it. A pattern of
/// many copies of one part has few, however many cells it has.
///
/// | call | time is in proportion to |
/// |---|---|
/// | `advance` | the squares that come up whose futures are not yet remembered |
/// | `population`, `transformed`, `try_clone`, `nodes`, `==`, `Hash`, serde | the pattern's distinct squares |
/// | `bounds` | the distinct squares along the four sides of the pattern |
/// | `cell`, `set_cell` | the number of sizes of square, which is at most 60 |
/// | `set_run`, `set_area`, `paste` or `stamp` of a `HashLife` | the distinct squares in the area that changes |
/// | `render` | the pixels, and the distinct squares that lie across the edge of a pixel |
/// | `clone`, `set_rule` | all that the board remembers |
///
/// `Eq` and `Hash` look at the cells alone. The serde form has the tree, the rule and the
/// generation, but not the memory limit.
///
/// # Errors
///
/// A call that changes cells fails with [`Error::MemoryLimit`] if the pattern itself does
/// not fit; see [`with_memory_limit`](Self::with_memory_limit).
///
/// # Examples
///
/// ```
/// use life_core::{HashLife, Stepper};
///
/// let r_pentomino = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)];
/// let mut board = HashLife::from_cells(r_pentomino)?;
/// board.advance(1_000_000_000_000)?;
/// assert_eq!(board.population(), 116);
/// // Its six gliders have come a long way.
/// assert!(board.bounds().is_some_and(|bounds| bounds.width() > 499_000_000_000));
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone)]
pub struct HashLife {
    store: Store,
    engine: Engine,
    generation: u64,
}

impl HashLife {
    /// An empty board under Conway's rule. It takes under a kilobyte until it is used.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{HashLife, Run, Stepper};
    ///
    /// let mut board = HashLife::new();
    /// board.set_run(Run { x: 0, y: 0, len: 1 << 60 }, true)?;
    /// board.step()?;
    /// assert_eq!(board.population(), 3 * ((1 << 60) - 2));
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn new() -> HashLife {
        HashLife {
            store: Store::new(DEFAULT_MEMORY_LIMIT),
            engine: Engine::new(Rule::LIFE),
            generation: 0,
        }
    }

    /// A board with these `(x, y)` cells alive, in any order and with any repeats.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`] for a cell off the plane, or [`Error::MemoryLimit`].
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{HashLife, Stepper};
    ///
    /// let board = HashLife::from_cells([(-1 << 60, 0), (1 << 60, 0)])?;
    /// assert!(board.cell(1 << 60, 0)?);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn from_cells(cells: impl IntoIterator<Item = (i64, i64)>) -> Result<HashLife, Error> {
        let mut board = HashLife::new();
        board.add_runs(cells.into_iter().map(|(x, y)| Run { x, y, len: 1 }))?;
        Ok(board)
    }

    /// Makes the cells of these runs alive, far faster than a call for each. They may come in
    /// any order, and overlap.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`] or [`Error::MemoryLimit`], and then no cell has changed.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{HashLife, Run};
    ///
    /// let mut triangle = HashLife::new();
    /// triangle.add_runs((1..=100).map(|len| Run { x: 0, y: len as i64, len }))?;
    /// assert_eq!(triangle.population(), 5050);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn add_runs(&mut self, runs: impl IntoIterator<Item = Run>) -> Result<(), Error> {
        let mut runs = runs.into_iter();
        self.store.stamp_runs(Blend::Or, &mut |stamper| {
            runs.try_for_each(|run| {
                Topology::Unbounded.check_run(run)?;
                stamper.add(run.area())
            })
        })
    }

    /// A board with the cells, rule and generation of `source`, but not its edges or pins.
    ///
    /// If `source` is another `HashLife`, its tree is copied without being expanded into cells, and
    /// its remembered results are left out.
    ///
    /// # Errors
    ///
    /// [`Error::BirthOnZero`], [`Error::MemoryLimit`], or a failure to read `source`.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{Grid, HashLife, Rect, Stepper};
    ///
    /// let mut board = HashLife::from_stepper(&Grid::from_rows([[1, 1, 1]])?)?;
    /// board.step()?;
    /// assert_eq!(board.bounds(), Some(Rect::new(1, -1, 1, 3)));
    /// # Ok::<(), life_core::Error>(())
    /// ```
    #[inline]
    pub fn from_stepper(source: &dyn Stepper) -> Result<HashLife, Error> {
        let mut board = HashLife::new().with_rule(source.rule())?;
        board.paste(source, 0, 0)?;
        board.generation = source.generation();
        Ok(board)
    }

    /// Sets the most memory that the tree and its remembered results may take. The default
    /// is 1 GiB, and memory is taken only as it is needed.
    ///
    /// At the limit the board forgets some of what it remembers, even in the middle of a call. That
    /// never changes the cells, but what is forgotten may have to be worked out again. The cost can
    /// be steep: a run that keeps forgetting what it needs takes time in proportion to its
    /// generations, or worse. [`advance_with`](Stepper::advance_with) can stop such a run.
    ///
    /// The pattern, and the squares that are being worked on, cannot be forgotten. If they fill
    /// three quarters of the limit, the call fails with [`Error::MemoryLimit`], and the board is
    /// left at the generation that [`generation`](Self::generation) reports.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{HashLife, Stepper};
    ///
    /// let r_pentomino = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)];
    /// let mut board = HashLife::from_cells(r_pentomino)?.with_memory_limit(64 << 10);
    /// board.advance(1103)?;
    /// assert_eq!(board.population(), 116);
    /// assert!(board.memory_used() <= board.memory_limit());
    /// # Ok::<(), life_core::Error>(())
    /// ```
    #[must_use]
    pub fn with_memory_limit(mut self, bytes: usize) -> HashLife {
        self.store.limit = bytes;
        self.store.keep_to_limit();
        self
    }

    /// The memory limit, in bytes.
    pub fn memory_limit(&self) -> usize {
        self.store.limit
    }

    /// The bytes that count against the limit now, room reserved for growth included.
    pub fn memory_used(&self) -> usize {
        self.store.bytes()
    }

    /// Sets the rule. If it differs from the present one, the board forgets what its squares become.
    ///
    /// # Errors
    ///
    /// [`Error::BirthOnZero`] if it has B0.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::HashLife;
    ///
    /// let mut seeds = HashLife::from_cells([(0, 0), (1, 0)])?.with_rule("B2/S".parse()?)?;
    /// seeds.step()?;
    /// assert_eq!(seeds.population(), 4);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    #[inline]
    pub fn with_rule(mut self, rule: Rule) -> Result<HashLife, Error> {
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

    /// The number of live cells. It visits each distinct square once.
    pub fn population(&self) -> u128 {
        self.store.population()
    }

    /// The tightest box round the live cells, or `None` if there are none.
    pub fn bounds(&self) -> Option<Rect> {
        self.store.bounds()
    }

    /// Whether a cell is alive. Cells off the plane are not.
    pub fn is_alive(&self, x: i64, y: i64) -> bool {
        self.store.is_alive(x, y)
    }

    /// Makes one cell alive or dead.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`] for a cell off the plane, or [`Error::MemoryLimit`].
    ///
    /// # Examples
    ///
    /// ```
    /// let mut board = life_core::HashLife::new();
    /// board.set(-7, 1 << 40, true)?;
    /// assert!(board.is_alive(-7, 1 << 40));
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn set(&mut self, x: i64, y: i64, alive: bool) -> Result<(), Error> {
        self.set_run(Run { x, y, len: 1 }, alive)
    }

    /// Kills every cell, in constant time. The rule, the generation and all that is remembered
    /// stay, so the next pattern runs faster wherever it resembles this one.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut board = life_core::HashLife::from_cells([(0, 0), (1, 0), (2, 0)])?;
    /// board.advance(5)?;
    /// board.clear();
    /// assert_eq!((board.population(), board.generation()), (0, 5));
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn clear(&mut self) {
        self.store.root = Square::EMPTY_ROOT;
    }

    /// Runs one generation.
    ///
    /// # Errors
    ///
    /// As [`advance`](Self::advance).
    pub fn step(&mut self) -> Result<(), Error> {
        self.advance(1)
    }

    /// Runs this many generations.
    ///
    /// The time depends on how much of the pattern's future is new to the board, and hardly at all
    /// on `generations` once the pattern only repeats what it has done before.
    ///
    /// # Errors
    ///
    /// [`Error::GenerationOverflow`], [`Error::LeftPlane`] or [`Error::MemoryLimit`]. Some of the
    /// generations may have been run, but never part of one: [`generation`](Self::generation) tells
    /// how far the board came.
    pub fn advance(&mut self, generations: u64) -> Result<(), Error> {
        self.run(generations, None).map(drop)
    }

    /// The live cells as `(x, y)`, in reading order. It finds them as it goes, so the first
    /// come at once, however large the pattern is.
    ///
    /// # Panics
    ///
    /// If the system has no memory left. [`for_each_run`](Stepper::for_each_run) gives an error
    /// instead.
    ///
    /// # Examples
    ///
    /// ```
    /// let board = life_core::HashLife::from_cells([(0, 5), (900, -2), (-3, 5)])?;
    /// assert!(board.live_cells().eq([(900, -2), (-3, 5), (0, 5)]));
    /// # Ok::<(), life_core::Error>(())
    /// ```
    #[inline]
    pub fn live_cells(&self) -> impl Iterator<Item = (i64, i64)> + '_ {
        let cells = |Run { x, y, len }| (x..x.wrapping_add_unsigned(len)).map(move |x| (x, y));
        runs::all(&self.store).flat_map(cells)
    }

    /// A copy that is turned or reflected about cell `(0, 0)`. It has the same rule, generation and
    /// memory limit, but none of the remembered results. It visits each distinct square once.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`] if a live cell would leave the plane, as one at `-2^62` does when
    /// it is reflected, or [`Error::MemoryLimit`].
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{HashLife, Transform};
    ///
    /// let east = HashLife::from_cells([(0, 0), (1 << 50, 0)])?;
    /// let south = east.transformed(Transform::RotateRight)?;
    /// assert!(south.live_cells().eq([(0, 0), (0, 1 << 50)]));
    /// # Ok::<(), life_core::Error>(())
    /// ```
    #[inline]
    pub fn transformed(&self, transform: Transform) -> Result<HashLife, Error> {
        let mut copy = self.blank();
        copy.stamp(self, Placement::offset(0, 0).transform(transform))?;
        Ok(copy)
    }

    /// The same settings and generation, with no cells.
    fn blank(&self) -> HashLife {
        HashLife {
            store: Store::new(self.store.limit),
            engine: self.engine,
            generation: self.generation,
        }
    }

    /// Stamps a piece of `source`, or nothing if anything fails.
    #[inline(never)]
    fn apply(&mut self, source: &dyn Stepper, piece: Piece) -> Result<(), Error> {
        if let Some(source) = source.as_hashlife() {
            let outcome = self.store.stamp_tree(&source.store, piece);
            return outcome.map_err(|no_room| self.store.error(no_room));
        }
        self.store.stamp_runs(piece.blend, &mut |stamper| {
            if piece.blend == Blend::Replace {
                stamper.erase(piece.to)?;
            }
            try_for_each_run(source, piece.from, |run| {
                stamper.add(piece.landing(run.area()))
            })
        })
    }
}

impl Default for HashLife {
    #[inline]
    fn default() -> HashLife {
        HashLife::new()
    }
}

impl fmt::Debug for HashLife {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HashLife")
            .field("rule", &self.rule())
            .field("generation", &self.generation)
            .field("bounds", &self.bounds())
            .field("memory_used", &self.memory_used())
            .field("memory_limit", &self.memory_limit())
            .field("collections", &self.store.collections)
            .finish_non_exhaustive()
    }
}

impl PartialEq for HashLife {
    #[inline]
    fn eq(&self, other: &HashLife) -> bool {
        self.store.root.level == other.store.root.level && self.nodes().eq(other.nodes())
    }
}

impl Eq for HashLife {}

impl Hash for HashLife {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let nodes = self.nodes();
        state.write_usize(nodes.len());
        nodes.for_each(|node| node.hash(state));
    }
}
