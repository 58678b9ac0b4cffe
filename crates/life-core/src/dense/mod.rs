//! The dense backend: one bit a cell on a bounded board.

mod border;
mod build;
mod edit;
mod layout;
mod pins;
mod plane;
mod schedule;
mod stepper;
#[cfg(feature = "serde")]
mod stored;
mod survey;
mod sweep;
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
use crate::{Edges, Error, Rule, Stepper};

/// A bounded board, one bit a cell, stepped with the processor's vector instructions.
///
/// The top-left cell is `(0, 0)`, and arguments are always `(x, y)`. It runs any [`Rule`],
/// B0 included, with dead or wrapped [`Edges`] and pinned cells. [`Stepper`] has more
/// methods: bounds, runs, stamping, rendering, and setting the rule or the generation.
///
/// `grid[(x, y)]` reads a cell. `Display` draws it in `#` and `.`, and `FromStr` reads that. `Eq`
/// and `Hash` look at the size and the cells alone. The `serde` form keeps everything.
///
/// # Cost
///
/// A generation takes time in proportion to the area, however few cells live. Memory is two
/// bits a cell, one for the generation being made, and a margin that matters only on small
/// or thin boards. With the `parallel` feature, large boards use the current rayon pool.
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
#[derive(Clone)]
pub struct Grid {
    layout: Layout,
    /// The present generation. Its padding is dead, and with dead edges so are the spare
    /// bytes at the ends of its lines.
    cells: Plane,
    /// The next generation, or a stamp on its way in. The same holds for its spare bytes.
    scratch: Plane,
    engine: Engine,
    edges: Edges,
    pins: Pins,
    generation: u64,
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

    /// Counts the live cells, a word at a time.
    pub fn population(&self) -> u128 {
        Kernel::chosen().run(survey::Population(self)).into()
    }

    /// Whether a cell is alive. Cells off the grid are not.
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

    /// Holds a cell alive or dead, now and after every step, until it is unpinned.
    ///
    /// Each pin adds a constant time to a generation.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`] if the cell is off the grid, or [`Error::TooLarge`] if there is no
    /// memory for the pin.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut grid = life_core::Grid::new(3, 3)?;
    /// grid.pin(1, 1, true)?;
    /// grid.step();
    /// assert!(grid.is_alive(1, 1));
    ///
    /// grid.unpin(1, 1);
    /// grid.step();
    /// assert!(!grid.is_alive(1, 1));
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn pin(&mut self, x: usize, y: usize, alive: bool) -> Result<(), Error> {
        let bit = self.bit(x, y)?;
        (self.pins.insert(bit, alive)).map_err(|_| self.layout.too_large())?;
        self.cells.set(bit, alive);
        Ok(())
    }

    /// Lets a pinned cell follow the rule again, from its present state. Any other cell is
    /// left as it is.
    pub fn unpin(&mut self, x: usize, y: usize) {
        if let Ok(bit) = self.bit(x, y) {
            self.pins.remove(bit);
        }
    }

    /// Pins the four corners alive.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut lights = life_core::Grid::new(4, 3)?;
    /// lights.pin_corners();
    /// lights.advance(100);
    /// assert_eq!(lights.to_string(), "#..#\n....\n#..#\n");
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn pin_corners(&mut self) {
        if let (Some(right), Some(bottom)) =
            (self.width().checked_sub(1), self.height().checked_sub(1))
        {
            for (x, y) in [(0, 0), (right, 0), (0, bottom), (right, bottom)] {
                if self.pin(x, y, true).is_err() {
                    alloc::alloc::handle_alloc_error(core::alloc::Layout::new::<Bit>());
                }
            }
        }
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
    pub fn step(&mut self) {
        self.advance(1);
    }

    /// Runs this many generations. On a large board that is faster than as many steps,
    /// because each part goes through several generations while it is in the cache.
    ///
    /// The generation count stops at `u64::MAX`, where [`Stepper::advance`] gives an error.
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
        }
        .run([cells.bytes_mut(), scratch.bytes_mut()], generations);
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
