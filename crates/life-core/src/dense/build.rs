//! [`Grid`]'s constructors.

use alloc::vec::Vec;

use super::layout::{self, Layout};
use super::pins::Pins;
use super::plane::Plane;
use super::words::gather;
use super::writer::Writer;
use super::{Grid, flat};
use crate::kernel::{Engine, Isa, Job, Kernel};
use crate::{Cell, Edges, Error, Rect, RowSource, Rule, Stepper, Transform, cell, rows};

impl Grid {
    /// A board of dead cells, with Conway's rule and dead edges. Either side may be 0.
    ///
    /// Like every constructor, it allocates all that stepping will need.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] past 2^40 cells, if a side is 2^32 or more, or if memory is refused.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::Grid;
    ///
    /// assert_eq!(Grid::new(80, 24)?.population(), 0);
    /// assert!(Grid::new(usize::MAX, 2).is_err());
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn new(width: usize, height: usize) -> Result<Grid, Error> {
        Grid::blank(Layout::new(width as u64, height as u64)?)
    }

    pub(super) fn blank(layout: Layout) -> Result<Grid, Error> {
        let [cells, scratch] = Plane::pair(&layout)?;
        Ok(Grid {
            cells,
            scratch,
            layout,
            engine: Engine::new(Rule::LIFE),
            edges: Edges::Dead,
            pins: Pins::default(),
            generation: 0,
        })
    }

    /// A board on which these cells, given as `(x, y)`, are alive.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`] for a cell that is off the grid, or [`Error::TooLarge`].
    ///
    /// # Examples
    ///
    /// ```
    /// let grid = life_core::Grid::from_cells(3, 2, [(0, 0), (2, 1)])?;
    /// assert_eq!(grid.to_string(), "#..\n..#\n");
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn from_cells(
        width: usize,
        height: usize,
        cells: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Grid, Error> {
        let mut grid = Grid::new(width, height)?;
        (cells.into_iter()).try_for_each(|(x, y)| grid.set(x, y, true))?;
        Ok(grid)
    }

    /// A board from rows of `bool`s, or of numbers that are 0 or 1, top row first.
    ///
    /// It is fastest if the iterator knows its length, as that of an array or a `Vec` does.
    ///
    /// # Errors
    ///
    /// [`Error::RaggedRows`], [`Error::InvalidCell`] or [`Error::TooLarge`].
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::Grid;
    ///
    /// let from_numbers = Grid::from_rows([[0, 1], [1, 0]])?;
    /// let from_flags = Grid::from_rows(&vec![vec![false, true], vec![true, false]])?;
    /// assert_eq!(from_numbers, from_flags);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn from_rows<C: Cell>(
        rows: impl IntoIterator<Item = impl AsRef<[C]>>,
    ) -> Result<Grid, Error> {
        let mut rows = rows.into_iter().fuse().peekable();
        let width = rows.peek().map_or(0, |row| row.as_ref().len());
        // Where a cell goes depends on the height. If the iterator tells that, the rows go straight
        // to their places, except on a turned board, which is faster to fill from packed words.
        let (least, most) = rows.size_hint();
        // A ragged row must not cost a huge board before it is seen.
        const MOST_UNSEEN_CELLS: usize = 1 << 28;
        let is_direct = most == Some(least)
            && width.saturating_mul(least) <= MOST_UNSEEN_CELLS
            && !layout::is_turned(width as u64, least as u64);
        let promised = if is_direct { least } else { 0 };
        let mut grid = Grid::new(width, promised)?;
        let mut placed = 0;
        for row in rows.by_ref().take(promised) {
            flat::add_row(&grid.layout, grid.cells.bytes_mut(), placed, row.as_ref())?;
            placed += 1;
        }
        if placed == promised && rows.peek().is_none() {
            return Ok(grid);
        }
        // Otherwise the rows are collected. Some are already placed only if the iterator told a wrong
        // height.
        Grid::collect(width, |y, words| {
            if y < placed {
                grid.read_row(grid.area(), y as i64, words);
                return Ok(true);
            }
            let Some(row) = rows.next() else {
                return Ok(false);
            };
            cell::check_row(row.as_ref(), width, y)?;
            Kernel::chosen().run(Pack(row.as_ref(), words));
            Ok(true)
        })
    }

    /// A board on which `alive(x, y)` decides each cell. It is called in reading order.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`], as for [`Grid::new`].
    ///
    /// # Examples
    ///
    /// ```
    /// let chessboard = life_core::Grid::from_fn(8, 8, |x, y| (x + y) % 2 == 0)?;
    /// assert_eq!(chessboard.population(), 32);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn from_fn(
        width: usize,
        height: usize,
        mut alive: impl FnMut(usize, usize) -> bool,
    ) -> Result<Grid, Error> {
        Grid::from_words(width, height, |left, y| {
            (left..width.min(left + 64))
                .fold(0, |word, x| word | u64::from(alive(x, y)) << (x - left))
        })
    }

    /// A board on which `fill(y, row)` sets the live cells of each row, from the top. `row` starts
    /// as all zeros, and cell `x` is bit `x % 64` of `row[x / 64]`, as [`rows`] describes.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`], as for [`Grid::new`], or [`Error::Invalid`] if `fill` sets a bit past
    /// the width.
    ///
    /// # Examples
    ///
    /// ```
    /// let steps = life_core::Grid::from_row_fn(3, 2, |y, row| row[0] = 0b11 << y)?;
    /// assert_eq!(steps.to_string(), "##.\n.##\n");
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn from_row_fn(
        width: usize,
        height: usize,
        mut fill: impl FnMut(usize, &mut [u64]),
    ) -> Result<Grid, Error> {
        let mut grid = Grid::new(width, height)?;
        if width > 0 && height > 0 {
            let (mut row, mut writer) = (rows::blank(width as u64, height as u64)?, grid.writer()?);
            for y in 0..height {
                row.fill(0);
                fill(y, &mut row);
                rows::check(&row, width, y as u64)?;
                writer.write(&row);
            }
        }
        Ok(grid)
    }

    /// A board from all the rows of a [`RowSource`], such as a file's reader.
    ///
    /// The height is known only after the last row, so the rows are first collected. Until the call
    /// returns, they take one bit a cell, on top of the two that the board takes.
    ///
    /// # Errors
    ///
    /// The source's own error, [`Error::TooLarge`], or [`Error::Invalid`] if a row has a
    /// bit set past the width.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::Grid;
    ///
    /// let soup = Grid::random(100, 30, 0.5, 7)?;
    /// assert_eq!(Grid::from_source(&mut soup.rows())?, soup);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn from_source(rows: &mut dyn RowSource) -> Result<Grid, Error> {
        Grid::collect(rows.width(), |_, words| rows.read_row(words))
    }

    /// A board on which each cell is alive with probability `density`.
    ///
    /// The same arguments give the same board on every platform and in every release.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidDensity`] unless `density` is from 0 to 1, or [`Error::TooLarge`].
    ///
    /// # Examples
    ///
    /// ```
    /// let soup = life_core::Grid::random(100, 100, 0.25, 42)?;
    /// assert!((2300..2700).contains(&soup.population()));
    /// # Ok::<(), life_core::Error>(())
    /// ```
    #[inline]
    pub fn random(width: usize, height: usize, density: f64, seed: u64) -> Result<Grid, Error> {
        if !(0.0..=1.0).contains(&density) {
            return Err(Error::InvalidDensity { density });
        }
        let (odds, mut state) = ((density * (1_u64 << 32) as f64 + 0.5) as u64, seed);
        // OR with a fair word takes a bit's chance p to (1 + p) / 2, and AND takes it to
        // p / 2. So one word for each binary digit of the density, lowest first, builds it up.
        Grid::from_words(width, height, |_, _| {
            let start = if odds >> 32 == 1 { u64::MAX } else { 0 };
            (odds.trailing_zeros()..32).fold(start, |word, digit| {
                let fair = split_mix(&mut state);
                if odds >> digit & 1 == 1 {
                    word | fair
                } else {
                    word & fair
                }
            })
        })
    }

    /// `word(x, y)` gives the 64 cells from `(x, y)`, in reading order.
    fn from_words(
        width: usize,
        height: usize,
        mut word: impl FnMut(usize, usize) -> u64,
    ) -> Result<Grid, Error> {
        Grid::from_row_fn(width, height, |y, row| {
            for (i, cells) in row.iter_mut().enumerate() {
                *cells = word(i * 64, y);
            }
            rows::clear_spare_bits(row, width);
        })
    }

    fn writer(&mut self) -> Result<Writer<'_>, Error> {
        let area = self.area();
        Writer::new(&self.layout, &mut self.cells, area, Transform::Identity)
    }

    /// Takes rows until `read(y, words)` returns `false`.
    pub(super) fn collect(
        width: usize,
        mut read: impl FnMut(usize, &mut [u64]) -> Result<bool, Error>,
    ) -> Result<Grid, Error> {
        let (mut row, mut all, mut height) = (rows::blank(width as u64, 1)?, Vec::new(), 0);
        while read(height, &mut row)? {
            rows::check(&row, width, height as u64)?;
            let layout = Layout::new(width as u64, height as u64 + 1)?;
            all.try_reserve(row.len()).map_err(|_| layout.too_large())?;
            all.extend_from_slice(&row);
            height += 1;
        }
        let mut grid = Grid::new(width, height)?;
        let mut writer = grid.writer()?;
        (all.chunks_exact(row.len().max(1))).for_each(|row| writer.write(row));
        Ok(grid)
    }

    /// [`Stepper::window`].
    pub(crate) fn copy_of(board: &(impl Stepper + ?Sized), area: Rect) -> Result<Grid, Error> {
        let mut grid = Grid::blank(Layout::new(area.width(), area.height())?)?;
        if !area.is_empty() {
            grid.writer()?.copy(board, area)?;
        }
        grid.generation = board.generation();
        Ok(grid.with_rule(board.rule()))
    }
}

/// Packs a row of valid cells into words.
struct Pack<'a, C>(&'a [C], &'a mut [u64]);

impl<C: Cell> Job for Pack<'_, C> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        let (whole, rest) = self.0.as_chunks::<64>();
        for (word, cells) in self.1.iter_mut().zip(whole) {
            *word = pack(isa, cells);
        }
        if let Some(word) = self.1.get_mut(whole.len()) {
            *word = pack(isa, rest);
        }
    }
}

#[inline(always)]
fn pack<I: Isa, C: Cell>(isa: I, cells: &[C]) -> u64 {
    let mut bytes = [0; 64];
    for (byte, cell) in bytes.iter_mut().zip(cells) {
        *byte = cell.low_bits();
    }
    gather(isa, &bytes, 0)
}

/// SplitMix64. It is written here because [`Grid::random`]'s boards must never change.
fn split_mix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (*state ^ *state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}
