//! The dense backend: one bit a cell on a bounded board.

mod border;
mod build;
mod edit;
mod flat;
mod layout;
mod live;
mod logic;
mod neighbors;
mod pinning;
mod pins;
mod plane;
mod schedule;
mod stepper;
#[cfg(feature = "serde")]
mod stored;
mod survey;
#[cfg(test)]
mod tests;
mod text;
mod view;
mod words;
mod writer;

use self::layout::{Bit, Layout};
use self::pins::Pins;
use self::plane::Plane;
use self::schedule::{Plan, Schedule};
use crate::kernel::{Engine, Kernel};
use crate::slab::Slab;
use crate::{Edges, Error, Rect, Rule, Stepper};

/// A bounded board, one bit a cell, stepped with the processor's vector instructions.
///
/// The top-left cell is `(0, 0)`, and arguments are always `(x, y)`. It runs any [`Rule`], even
/// one that gives birth with no live neighbours (B0). Its [`Edges`] can be dead, alive or wrapped,
/// and a cell can be [pinned](Grid::pin) so that it never changes. Import [`Stepper`] for more
/// methods: bounds, runs, stamping, rendering, and setting the rule or the generation.
///
/// `grid[(x, y)]` reads a cell. `Display` draws the board in `#` and `.`, and `FromStr` reads that
/// back. `Eq` and `Hash` look at the size and the cells alone. The `serde` form also keeps the
/// rule, the edges, the pins and the generation.
///
/// # Operators
///
/// | a new board | in place | the cells that |
/// |---|---|---|
/// | `&a & &b` | `a &= &b` | live on both |
/// | <code>&a &#124; &b</code> | <code>a &#124;= &b</code> | live on either |
/// | `&a ^ &b` | `a ^= &b` | differ, which [`distance`](Grid::distance) counts |
/// | `&a - &b` | `a -= &b` | live on `a` alone |
/// | `!&a` | | are dead |
///
/// The boards may differ in size, so none of these fails: their top-left cells are lined up, and `b`
/// counts as dead where it has no cell. A new board has `a`'s size, rule, edges and generation, and
/// no pins. The forms that work in place allocate nothing, and leave `a`'s pinned cells as they are.
/// If the sizes are equal, they take about as long as a generation, and so does `clone_from`.
///
/// ```
/// let before: life_core::Grid = "...\n###\n...".parse()?;
/// let mut after = before.clone();
/// after.step();
/// assert!((&after - &before).live_cells().eq([(1, 0), (1, 2)])); // the births
/// assert_eq!((&after ^ &before).to_string(), ".#.\n#.#\n.#.\n");
/// # Ok::<(), life_core::Error>(())
/// ```
///
/// # Cost
///
/// A generation takes time in proportion to the area, however few cells live. Memory is two bits a
/// cell: one for this generation and one for the next. A margin round the board adds a little,
/// which matters only on small or thin boards. With the `parallel` feature, large boards use the
/// current rayon pool.
///
/// # Examples
///
/// ```
/// use life_core::Grid;
///
/// let mut grid = Grid::from_rows([[0, 1, 0], [0, 1, 0], [0, 1, 0]])?;
/// grid.step();
/// assert_eq!(grid.to_string(), "...\n###\n...\n");
/// # Ok::<(), life_core::Error>(())
/// ```
///
/// A glider on a torus comes back to where it began:
///
/// ```
/// use life_core::{Edges, Grid};
///
/// let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
/// let start = Grid::from_fn(10, 10, |x, y| glider.contains(&(x, y)))?;
/// let mut torus = start.clone().with_edges(Edges::Wrap);
/// torus.advance(40);
/// assert_eq!(torus, start);
/// # Ok::<(), life_core::Error>(())
/// ```
#[doc(alias = "xor", alias = "diff", alias = "difference", alias = "changes")]
#[doc(
    alias = "union",
    alias = "intersection",
    alias = "invert",
    alias = "complement"
)]
#[doc(alias = "board", alias = "bitmap")]
pub struct Grid {
    layout: Layout,
    /// The present generation. Its padding is dead, and with dead edges so are the spare
    /// bytes at the ends of its lines.
    cells: Plane,
    /// The next generation, or cells on their way in. The same holds for its spare bytes.
    scratch: Plane,
    engine: Engine,
    edges: Edges,
    pins: Pins,
    generation: u64,
}

impl Clone for Grid {
    fn clone(&self) -> Grid {
        let mut copy = Grid {
            cells: Plane::of(self.layout.plane_bytes()),
            scratch: Plane::of(self.layout.plane_bytes()),
            pins: self.pins.clone(),
            ..*self
        };
        copy.cells.bytes_mut().copy_from_slice(self.cells.bytes());
        copy
    }

    /// Keeps this board's memory, if `source` has its size.
    fn clone_from(&mut self, source: &Grid) {
        if self.layout != source.layout {
            *self = source.clone();
            return;
        }
        self.set_edges(source.edges);
        self.cells.bytes_mut().copy_from_slice(source.cells.bytes());
        self.pins.copy_from(&source.pins);
        self.engine = source.engine;
        self.generation = source.generation;
    }
}

impl Grid {
    /// The same board with another rule.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut grid = life_core::Grid::from_rows([[1, 0, 1]])?.with_rule("Seeds".parse()?);
    /// grid.step();
    /// assert_eq!(grid.to_rows::<u8>(), [[0, 1, 0]]);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Grid {
        Grid {
            engine: Engine::new(rule),
            ..self
        }
    }

    /// The same board with other edges. They are [`Edges::Dead`] by default.
    ///
    /// # Examples
    ///
    /// On a wrapped board of one row, each cell is its own neighbour above and below:
    ///
    /// ```
    /// use life_core::{Edges, Grid};
    ///
    /// let mut ring = Grid::from_rows([[0, 1, 0]])?.with_edges(Edges::Wrap);
    /// ring.step();
    /// assert_eq!(ring.population(), 3);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    #[doc(alias = "wrap", alias = "wrapped", alias = "torus", alias = "toroidal")]
    #[must_use]
    pub fn with_edges(mut self, edges: Edges) -> Grid {
        self.set_edges(edges);
        self
    }

    /// Changes the edges for the generations to come.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{Edges, Grid};
    ///
    /// let mut grid = Grid::from_rows([[1, 0, 0, 1], [0; 4], [0; 4], [1, 0, 0, 1]])?;
    /// grid.set_edges(Edges::Wrap); // the corners now touch, and form a block
    /// grid.step();
    /// assert_eq!(grid.population(), 4);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn set_edges(&mut self, edges: Edges) {
        if edges != self.edges {
            for plane in [&mut self.cells, &mut self.scratch] {
                border::fill_sides(&self.layout, edges, plane.bytes_mut());
            }
        }
        self.edges = edges;
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.layout.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.layout.height
    }

    /// The whole board as a rectangle, from `(0, 0)`. Many of [`Stepper`]'s methods take one.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{Grid, Stepper};
    ///
    /// let mut grid = Grid::new(3, 2)?;
    /// grid.set_area(grid.area(), true)?;
    /// assert_eq!(grid.population(), 6);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    #[doc(alias = "size", alias = "dimensions", alias = "rect")]
    pub fn area(&self) -> Rect {
        self.topology().area()
    }

    /// The rule that it steps by.
    pub fn rule(&self) -> Rule {
        self.engine.rule()
    }

    /// What lies past its edges.
    pub fn edges(&self) -> Edges {
        self.edges
    }

    /// The number of the present generation, which starts at 0.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The number of live cells. Each call counts them, in about the time of a generation.
    #[doc(alias = "count", alias = "count_alive", alias = "count_ones")]
    pub fn population(&self) -> u128 {
        Kernel::chosen().run(survey::Population(self)).into()
    }

    /// Whether a cell is alive. Cells off the grid are not.
    #[doc(alias = "get")]
    #[inline]
    pub fn is_alive(&self, x: usize, y: usize) -> bool {
        x < self.layout.width && y < self.layout.height && self.cells.get(self.layout.bit(x, y))
    }

    /// Makes a cell alive or dead. A pinned cell keeps its pinned state.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`] if the cell is off the grid.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut grid = life_core::Grid::new(3, 2)?;
    /// grid.set(2, 1, true)?;
    /// assert!(grid.is_alive(2, 1));
    /// assert!(grid.set(1, 2, true).is_err());
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn set(&mut self, x: usize, y: usize, alive: bool) -> Result<(), Error> {
        let bit = self.bit(x, y)?;
        self.cells.set(bit, alive);
        self.pins
            .apply(&mut self.cells.bytes_mut()[bit.byte..=bit.byte], bit.byte);
        Ok(())
    }

    /// Runs one generation. It cannot fail, and on one thread it allocates nothing.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut grid = life_core::Grid::from_rows([[1, 1], [1, 0]])?;
    /// grid.step();
    /// assert_eq!((grid.generation(), grid.population()), (1, 4));
    /// # Ok::<(), life_core::Error>(())
    /// ```
    #[doc(alias = "tick", alias = "next_generation", alias = "evolve")]
    pub fn step(&mut self) {
        self.advance(1);
    }

    /// Runs this many generations. On a large board that is faster than calling `step` as many
    /// times, because each part of the board goes through several generations while it is in the
    /// cache.
    ///
    /// It cannot fail. If the generation's number would pass `u64::MAX`, the number stays there,
    /// but the cells are still stepped. [`Stepper::advance`] gives an error in that case.
    ///
    /// # Examples
    ///
    /// ```
    /// let blinker = life_core::Grid::from_rows([[0, 0, 0], [1, 1, 1], [0, 0, 0]])?;
    /// let mut later = blinker.clone();
    /// later.advance(1000);
    /// assert_eq!(later, blinker);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn advance(&mut self, generations: u64) {
        self.advance_by_plan(generations, Plan::new(&self.layout, generations));
    }

    fn advance_by_plan(&mut self, generations: u64, plan: Plan) {
        self.generation = self.generation.saturating_add(generations);
        if self.layout.lines == 0 {
            return;
        }
        let Grid {
            layout,
            engine,
            pins,
            cells,
            scratch,
            ..
        } = self;
        Schedule {
            layout,
            engine,
            edges: self.edges,
            pins,
            plan,
            slab: Slab::whole(layout.columns),
        }
        .run([cells.padded_mut(), scratch.padded_mut()], generations);
        if generations % 2 == 1 {
            core::mem::swap(cells, scratch);
        }
    }

    fn bit<N: TryInto<i64>>(&self, x: N, y: N) -> Result<Bit, Error> {
        let [x, y] = [x, y].map(|at| at.try_into().unwrap_or(i64::MAX));
        self.topology().check_cell(x, y)?;
        Ok(self.layout.bit(x as usize, y as usize))
    }

    /// The pins as `(x, y, alive)`, in no useful order.
    fn pins(&self) -> impl Iterator<Item = (i64, i64, bool)> {
        self.pins.iter().map(|(bit, alive)| {
            let (x, y) = self.layout.cell_at(bit);
            (x as i64, y as i64, alive)
        })
    }

    /// The cells of each line, from line 1.
    #[inline]
    fn lines(&self) -> impl Iterator<Item = &[u8]> {
        let bytes = self.cells.bytes();
        (1..self.layout.lines + 1).map(|line| &bytes[self.layout.cells_of(line)])
    }
}
