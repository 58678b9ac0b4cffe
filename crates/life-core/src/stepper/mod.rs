//! The interface that every backend shares.

mod boxed;
pub(crate) mod provided;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt::Debug;
use core::ops::ControlFlow;

use crate::{Error, Grid, HashLife, Placement, Rect, RowSink, Rule, Run, Topology};

/// How far a long run has come, in units of work that the backend chooses.
///
/// # Examples
///
/// ```
/// use life_core::{Grid, Stepper};
/// use std::ops::ControlFlow;
///
/// let mut percent = 0.0;
/// Grid::random(64, 64, 0.5, 1)?.advance_with(1000, &mut |progress| {
///     percent = 100.0 * progress.done as f64 / progress.total as f64;
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(percent, 100.0);
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Progress {
    /// The work done so far.
    pub done: u64,
    /// The work in the whole run.
    pub total: u64,
}

impl Progress {
    /// A report of `done` units out of `total`.
    pub fn new(done: u64, total: u64) -> Progress {
        Progress { done, total }
    }
}

/// A Life board of any backend.
///
/// Use `dyn Stepper` to pick a backend at run time. To write a backend of your own, implement the
/// ten required methods. The others are built on those, and you may override them to be faster.
///
/// A board is either *bounded*, with a width and a height, or the *unbounded* plane. `x` grows to
/// the right and `y` downward; the front page says [why they are `i64`](crate#coordinates). Reading
/// outside a bounded board finds dead cells, and writing there is an error.
///
/// A bad argument gives an error, not a panic. A method that fails changes nothing, except where
/// [`advance`](Self::advance), [`write_rows`](Self::write_rows) and [`render`](Self::render) say
/// otherwise. `Error` describes one more exception, for a `StreamGrid` whose disk fails.
///
/// # Examples
///
/// ```
/// use life_core::{Grid, Rect, Stepper};
///
/// let mut board: Box<dyn Stepper> = Box::new(Grid::new(20, 20)?);
/// for (x, y) in [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)] {
///     board.set_cell(x, y, true)?;
/// }
/// board.advance(40)?; // a glider moves one cell in four generations
/// assert_eq!(board.bounds(), Some(Rect::new(10, 10, 3, 3)));
/// # Ok::<(), life_core::Error>(())
/// ```
pub trait Stepper: Debug {
    /// Runs this many generations.
    ///
    /// # Errors
    ///
    /// [`Error::GenerationOverflow`] past generation `u64::MAX`, [`Error::LeftPlane`], or
    /// a backend's own failure. Some of the generations may have been run, but never part of one:
    /// [`generation`](Self::generation) tells how far the board came.
    fn advance(&mut self, generations: u64) -> Result<(), Error>;

    /// The rule that it steps by.
    fn rule(&self) -> Rule;

    /// Whether it is bounded, and if so its size and its edges.
    fn topology(&self) -> Topology;

    /// The number of the present generation.
    fn generation(&self) -> u64;

    /// The number of live cells.
    fn population(&self) -> u128;

    /// The tightest box round the live cells, or `None` if there are none.
    fn bounds(&self) -> Option<Rect>;

    /// Calls `visit` for each *run* in `area`: live cells that stand side by side in one row, with
    /// a dead cell or the edge of `area` at each end. Runs come in reading order, left to right and
    /// then top to bottom. Return `Break` to stop early.
    ///
    /// If a backend of your own gives a run that is empty, out of order or outside `area`, the
    /// provided methods fail with [`Error::Invalid`].
    ///
    /// # Errors
    ///
    /// If the backend cannot read its cells.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{Grid, Rect, Stepper};
    /// use std::ops::ControlFlow;
    ///
    /// let mut runs = Vec::new();
    /// Grid::from_rows([[1, 1, 0, 1]])?.for_each_run(Rect::ALL, &mut |run| {
    ///     runs.push((run.x, run.len));
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(runs, [(0, 2), (3, 1)]);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    fn for_each_run(
        &self,
        area: Rect,
        visit: &mut dyn FnMut(Run) -> ControlFlow<()>,
    ) -> Result<(), Error>;

    /// Makes one cell alive or dead. A pinned cell keeps its pinned state.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`] if the board has no such cell.
    fn set_cell(&mut self, x: i64, y: i64, alive: bool) -> Result<(), Error>;

    /// Changes the rule for the generations to come.
    ///
    /// # Errors
    ///
    /// [`Error::BirthOnZero`] if the board is unbounded and the rule has B0, which means that a
    /// cell with no live neighbours is born. That would fill the plane.
    fn set_rule(&mut self, rule: Rule) -> Result<(), Error>;

    /// Renumbers the present generation. The cells stay as they are.
    ///
    /// # Errors
    ///
    /// If the backend cannot store the number.
    fn set_generation(&mut self, generation: u64) -> Result<(), Error>;

    /// Runs one generation.
    ///
    /// # Errors
    ///
    /// As [`advance`](Self::advance).
    fn step(&mut self) -> Result<(), Error> {
        self.advance(1)
    }

    /// Runs this many generations, and calls `progress` now and then. If `progress` returns
    /// `Break`, the run stops between two generations. It returns the number of generations that
    /// were run.
    ///
    /// # Errors
    ///
    /// As [`advance`](Self::advance).
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{Grid, Stepper};
    /// use std::ops::ControlFlow;
    ///
    /// let mut grid = Grid::random(64, 64, 0.5, 1)?;
    /// let done = grid.advance_with(u64::MAX, &mut |_| ControlFlow::Break(()))?;
    /// assert_eq!(grid.generation(), done);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    fn advance_with(
        &mut self,
        generations: u64,
        progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<u64, Error> {
        provided::advance_with(self, generations, progress)
    }

    /// Whether a cell is alive. Cells off the board are not.
    ///
    /// # Errors
    ///
    /// If the backend cannot read its cells.
    fn cell(&self, x: i64, y: i64) -> Result<bool, Error> {
        provided::cell(self, x, y)
    }

    /// The pinned cells as `(x, y, alive)`, in reading order. A [pinned](Grid::pin) cell is held
    /// alive or dead, whatever the rule says.
    ///
    /// A backend that has pins must override this, or copies of it will lose them.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{Grid, Stepper};
    ///
    /// let mut grid = Grid::new(3, 3)?;
    /// grid.pin(2, 1, false)?;
    /// assert_eq!(grid.pinned_cells(), [(2, 1, false)]);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    fn pinned_cells(&self) -> Vec<(i64, i64, bool)> {
        Vec::new()
    }

    /// Makes a run of cells alive or dead. Pinned cells keep their pinned states.
    ///
    /// The provided method calls [`set_cell`](Self::set_cell) for one cell after another. If your
    /// backend's `set_cell` can fail even for a cell on the board, that could leave a run half
    /// written. In that case override this method, and also `paste`, `stamp` and `set_area`.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`] if any of the cells is off the board.
    fn set_run(&mut self, run: Run, alive: bool) -> Result<(), Error> {
        self.topology().check_run(run)?;
        (0..run.len).try_for_each(|i| self.set_cell(run.x.wrapping_add_unsigned(i), run.y, alive))
    }

    /// Adds the live cells of `source`, moved by `(dx, dy)`. No cell dies, and nothing wraps.
    /// To turn the source, erase with it or wrap it, use [`stamp`](Self::stamp).
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`] if any would land off the board, or a failure to read `source`.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{Grid, Stepper};
    ///
    /// let mut board = Grid::new(4, 2)?;
    /// board.paste(&Grid::from_rows([[1, 1]])?, 2, 1)?;
    /// assert_eq!(board.to_rows::<u8>(), [[0, 0, 0, 0], [0, 0, 1, 1]]);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    fn paste(&mut self, source: &dyn Stepper, dx: i64, dy: i64) -> Result<(), Error> {
        provided::paste(self, source, dx, dy)
    }

    /// Puts `source` on the board, turned, blended and clipped as `placement` says. Pinned cells
    /// keep their pinned states.
    ///
    /// On a torus, cells that pass one edge come in at the opposite one, but the source never wraps
    /// so far that it overlaps itself. If its [frame](crate::frame), once turned, is wider or
    /// taller than the board, the extra columns on its right and the extra rows at its bottom miss
    /// the board. For example, of a source 12 cells wide on a torus 10 wide, the first 10 columns
    /// land and the last 2 miss.
    ///
    /// This crate's backends move many cells at once. The provided method first lists the runs that
    /// will change, and then calls [`set_run`](Self::set_run) for each.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`] if a live cell misses the board and `placement` is not
    /// [clipped](Placement::clipped), a failure to read `source`, or a lack of memory.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{Edges, Grid, Placement, Stepper, Transform};
    ///
    /// let hook = Grid::from_rows([[1, 1], [1, 0]])?;
    /// let mut torus = Grid::new(4, 2)?.with_edges(Edges::Wrap);
    /// torus.stamp(&hook, Placement::at(3, 0).transform(Transform::FlipX))?;
    /// assert_eq!(torus.to_string(), "#..#\n#...\n");
    /// # Ok::<(), life_core::Error>(())
    /// ```
    fn stamp(&mut self, source: &dyn Stepper, placement: Placement) -> Result<(), Error> {
        provided::stamp(self, source, placement)
    }

    /// Makes every cell of `area` alive or dead. Any part of `area` that is off the board is
    /// ignored, and pinned cells keep their pinned states.
    ///
    /// On an unbounded board, the time to erase depends on the live cells and not on the size of
    /// `area`, so it is cheap to erase [`Rect::ALL`].
    ///
    /// # Errors
    ///
    /// If the backend cannot read its cells, or lacks the memory.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{Rect, SparseGrid, Stepper};
    ///
    /// let mut board = SparseGrid::new();
    /// board.set_area(Rect::new(-2, 0, 4, 3), true)?;
    /// board.set_area(Rect::new(0, 0, u64::MAX, u64::MAX), false)?;
    /// assert_eq!(board.bounds(), Some(Rect::new(-2, 0, 2, 3)));
    /// # Ok::<(), life_core::Error>(())
    /// ```
    fn set_area(&mut self, area: Rect, alive: bool) -> Result<(), Error> {
        provided::set_area(self, area, alive)
    }

    /// A copy in memory with the same cells, topology, pins, rule and generation, as for undo.
    ///
    /// [`Grid`], [`SparseGrid`](crate::SparseGrid) and [`HashLife`] each give a board of the same
    /// type. The copy keeps any memory limit, but not the results that a `HashLife` has cached. Any
    /// other board gives a `Grid` if it is bounded, and otherwise a `SparseGrid`. The time is in
    /// proportion to the copy's memory.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] or [`Error::MemoryLimit`] if the copy does not fit, and
    /// [`Error::Invalid`] for an unbounded board with pins.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{Grid, Stepper};
    ///
    /// let mut board: Box<dyn Stepper> = Box::new(Grid::from_rows([[1, 1]])?);
    /// let before = board.try_clone()?;
    /// board.step()?;
    /// board = before;
    /// assert_eq!((board.generation(), board.population()), (0, 2));
    /// # Ok::<(), life_core::Error>(())
    /// ```
    fn try_clone(&self) -> Result<Box<dyn Stepper + Send + Sync>, Error> {
        provided::try_clone(self)
    }

    /// Gives every row of `area` to `sink`, dead rows too.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] if there is no memory for one row, or the sink's own error. The sink may
    /// have received some of the rows by then.
    fn write_rows(&self, area: Rect, sink: &mut dyn RowSink) -> Result<(), Error> {
        provided::write_rows(self, area, sink)
    }

    /// A copy of `area` as a [`Grid`], whose cell `(0, 0)` is the area's top-left cell. It has this
    /// board's rule and generation, dead edges and no pins.
    ///
    /// `area` may reach past the board, so this also gives a pattern a margin to grow in.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] if a [`Grid`] cannot hold `area`.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{Grid, Rect, Stepper};
    ///
    /// let board = Grid::from_rows([[1, 0], [0, 1]])?;
    /// assert_eq!(board.window(Rect::new(-1, 0, 3, 1))?.to_rows::<u8>(), [[0, 1, 0]]);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    fn window(&self, area: Rect) -> Result<Grid, Error> {
        Grid::copy_of(self, area)
    }

    /// Draws `area` as a grey picture, row by row, at one byte a pixel.
    ///
    /// Each pixel stands for a square of cells, `2^zoom` across: one cell at zoom 0, 2 × 2 at
    /// zoom 1, and so on. It is 255 if any of those cells lives, and otherwise 0. The squares start
    /// at the area's top-left cell, so the picture is `area.width().div_ceil(1 << zoom)` pixels
    /// wide, and likewise high. Cells outside `area` never count.
    ///
    /// To fill a screen, make `area` the screen's width and height times `2^zoom`. For colours, or
    /// more than one pixel a cell, use a [`Viewport`](crate::Viewport).
    ///
    /// # Errors
    ///
    /// [`Error::BufferSize`] unless `pixels` is exactly the picture's size. Note that
    /// [`Rect::new`] clips an area that passes the end of the plane, which makes its picture
    /// smaller. If the backend cannot read its cells, the picture may be left partly drawn.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{Grid, Rect, Stepper};
    ///
    /// let board = Grid::from_rows([[0, 0, 0, 0], [0, 0, 0, 1]])?;
    /// let mut pixels = [0; 2];
    /// board.render(Rect::new(0, 0, 4, 2), 1, &mut pixels)?;
    /// assert_eq!(pixels, [0, 255]);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    ///
    /// A screen of a fixed size, panned and zoomed:
    ///
    /// ```
    /// use life_core::{Rect, SparseGrid, Stepper};
    ///
    /// let board = SparseGrid::from_cells([(-90, 0), (500, 300)])?;
    /// let mut screen = [0; 80 * 60];
    /// let (left, top, zoom) = (-100, 0, 3);
    /// board.render(Rect::new(left, top, 80 << zoom, 60 << zoom), zoom, &mut screen)?;
    /// assert_eq!((screen[1], screen[37 * 80 + 75]), (255, 255));
    /// # Ok::<(), life_core::Error>(())
    /// ```
    fn render(&self, area: Rect, zoom: u32, pixels: &mut [u8]) -> Result<(), Error> {
        provided::render(self, area, zoom, pixels)
    }

    /// The board itself, if it is a [`HashLife`]. Code that saves or copies a board can then take
    /// its tree of nodes, which may be far smaller than a list of its cells.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{Grid, HashLife, Stepper};
    ///
    /// let board: Box<dyn Stepper> = Box::new(HashLife::new());
    /// assert!(board.as_hashlife().is_some());
    /// assert!(Grid::new(8, 8)?.as_hashlife().is_none());
    /// # Ok::<(), life_core::Error>(())
    /// ```
    fn as_hashlife(&self) -> Option<&HashLife> {
        None
    }
}

/// The generation that `steps` more would reach.
pub(crate) fn generation_after(generation: u64, steps: u64) -> Result<u64, Error> {
    generation
        .checked_add(steps)
        .ok_or(Error::GenerationOverflow { generation, steps })
}
