//! A bounded board of the caller's own cells.

use std::hash::{Hash, Hasher};

use life_core::Rect;

use crate::frame::{Frame, Joins};
use crate::memory::filled;
use crate::{Error, Neighborhood, Surface, cursor};

/// A row is stepped in pieces of this many cells.
const PIECE: usize = 256;

/// A bounded board of your own cells, stepped by your own function.
///
/// The top-left cell is `(0, 0)`. Two fields are equal, and hash alike, if their cells, size, joins
/// and `outside` are, so a `HashMap` of fields finds a cycle. A field holds two copies of its cells.
///
/// # Examples
///
/// Sand falls until it lies on sand or on the floor:
///
/// ```
/// use life_automata::Field;
///
/// let mut field = Field::from_text("o.\n.o\n.o", '#', Some)?;
/// for _ in 0..2 {
///     field.step(|cell| match (cell.north(), cell.center(), cell.south()) {
///         ('o', '.', _) => 'o',
///         (_, 'o', '.') => '.',
///         (_, same, _) => same,
///     });
/// }
/// let rows: Vec<String> = field.rows().map(String::from_iter).collect();
/// assert_eq!(rows, ["..", ".o", "oo"]);
/// # Ok::<(), life_automata::Error>(())
/// ```
#[derive(Clone)]
pub struct Field<T> {
    frame: Frame,
    outside: T,
    cells: Vec<T>,
    /// Where a step writes.
    spare: Vec<T>,
    /// Three rows, each with the cell past either end, and then room to make its last piece whole.
    lines: Vec<T>,
}

impl<T: Copy> Field<T> {
    /// The field in which `(x, y)` is `cell(x, y)`, which is asked in reading order. `outside` is
    /// what lies past an edge that is joined to none.
    ///
    /// # Errors
    ///
    /// [`TooLarge`](life_core::Error::TooLarge) if there is no memory for it.
    ///
    /// # Examples
    ///
    /// ```
    /// let field = life_automata::Field::from_fn(3, 2, 0, |x, y| 10 * y + x)?;
    /// assert!(field.rows().eq([[0, 1, 2], [10, 11, 12]]));
    /// # Ok::<(), life_automata::Error>(())
    /// ```
    pub fn from_fn(
        width: usize,
        height: usize,
        outside: T,
        mut cell: impl FnMut(usize, usize) -> T,
    ) -> Result<Field<T>, Error> {
        let mut field = Field::blank(width, height, outside)?;
        for (y, row) in field.cells.chunks_exact_mut(width.max(1)).enumerate() {
            for (x, place) in row.iter_mut().enumerate() {
                *place = cell(x, y);
            }
        }
        Ok(field)
    }

    /// Reads a line a row, and a character a cell. Empty lines before the first row and after the
    /// last are skipped, and so is a byte-order mark. A space is a character like any other.
    ///
    /// # Errors
    ///
    /// With its line and column, a character for which `cell` gives `None`, or a row whose length
    /// differs from the first's. [`TooLarge`](life_core::Error::TooLarge) if there is no memory.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_automata::Field;
    ///
    /// let digit = |c: char| c.to_digit(10);
    /// assert_eq!(Field::from_text("12\n34\n", 0, digit)?.get(0, 1), Some(3));
    ///
    /// let error = Field::from_text("12\n3x\n", 0, digit).unwrap_err();
    /// assert_eq!(error.to_string(), "line 2, column 2: 'x' is not a cell");
    /// # Ok::<(), life_automata::Error>(())
    /// ```
    pub fn from_text(
        text: &str,
        outside: T,
        mut cell: impl FnMut(char) -> Option<T>,
    ) -> Result<Field<T>, Error> {
        let (rows, width) = rows_of(text)?;
        let mut field = Field::blank(width, rows.len(), outside)?;
        for ((line, row), places) in rows.iter().zip(field.cells.chunks_exact_mut(width.max(1))) {
            for ((column, symbol), place) in (1..).zip(row.chars()).zip(places) {
                *place = cell(symbol).ok_or_else(|| not_a_cell(*line, column, symbol))?;
            }
        }
        Ok(field)
    }

    fn blank(width: usize, height: usize, outside: T) -> Result<Field<T>, Error> {
        let too_large = || life_core::Error::TooLarge {
            width: width as u64,
            height: height as u64,
        };
        let area = width.checked_mul(height).ok_or_else(too_large)?;
        let buffer = |len| filled(outside, len).map_err(|_| too_large());
        let line = width.min(area).div_ceil(PIECE).saturating_mul(PIECE);
        Ok(Field {
            frame: Frame {
                width,
                height,
                joins: Joins::NONE,
            },
            outside,
            cells: buffer(area)?,
            spare: buffer(area)?,
            lines: buffer(line.saturating_add(2).saturating_mul(3))?,
        })
    }

    /// Joins each edge to the opposite one, which makes the field a torus.
    #[must_use]
    pub fn wrapped(mut self) -> Field<T> {
        self.frame.joins = Joins::TORUS;
        self
    }

    /// Joins the edges as `surface` does.
    ///
    /// # Errors
    ///
    /// Unless `surface` is bounded, and of the field's size.
    ///
    /// # Examples
    ///
    /// What leaves a Klein bottle at the bottom comes back at the top, mirrored:
    ///
    /// ```
    /// use life_automata::Field;
    ///
    /// let mut field = Field::from_text("...\nabc", '.', Some)?.with_surface("K3*,2".parse()?)?;
    /// field.step(|cell| cell.north());
    /// assert_eq!(field.rows().next(), Some(&['c', 'b', 'a'][..]));
    /// # Ok::<(), life_automata::Error>(())
    /// ```
    pub fn with_surface(mut self, surface: Surface) -> Result<Field<T>, Error> {
        self.frame.joins = joins_for(self.frame, surface)?;
        Ok(self)
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.frame.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.frame.height
    }

    /// A cell, or `None` off the field.
    pub fn get(&self, x: usize, y: usize) -> Option<T> {
        (x < self.width() && y < self.height()).then(|| self.cells[y * self.width() + x])
    }

    /// Changes a cell.
    ///
    /// # Errors
    ///
    /// [`OutOfBounds`](life_core::Error::OutOfBounds) if the field has no such cell.
    pub fn set(&mut self, x: usize, y: usize, cell: T) -> Result<(), Error> {
        if x >= self.width() || y >= self.height() {
            return Err(out_of_bounds(self.frame, x, y));
        }
        self.cells[y * self.frame.width + x] = cell;
        Ok(())
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        (0..self.height()).map(|y| &self.cells[y * self.width()..][..self.width()])
    }

    /// Replaces every cell at once by what `next` makes of its old neighbourhood.
    ///
    /// `next` is called once for each cell, in reading order and on the calling thread, so it may
    /// count, or draw random numbers. If it panics, the field stays as it was. Nothing is allocated.
    ///
    /// # Speed
    ///
    /// `next` is compiled into the loop over a row. With `u8` cells and a chain of `if`s, a release
    /// build steps many cells at once on vector instructions, with no compiler flag. A `match` on an
    /// enum usually becomes a jump for each cell, which is over ten times slower on a busy board.
    /// For speed, count first and then choose, as in this WireWorld:
    ///
    /// ```
    /// const HEAD: u8 = 1;
    /// const TAIL: u8 = 2;
    /// const WIRE: u8 = 3;
    ///
    /// let mut field = life_automata::Field::from_fn(3, 1, 0, |x, _| [TAIL, HEAD, WIRE][x])?;
    /// field.step(|cell| {
    ///     let (state, heads) = (cell.center(), cell.count(HEAD));
    ///     if state == WIRE && (heads == 1 || heads == 2) {
    ///         HEAD
    ///     } else if state == HEAD || state == TAIL {
    ///         state + 1
    ///     } else {
    ///         state
    ///     }
    /// });
    /// assert!(field.rows().eq([[WIRE, TAIL, HEAD]]));
    /// # Ok::<(), life_automata::Error>(())
    /// ```
    pub fn step(&mut self, mut next: impl FnMut(Neighborhood<T>) -> T) {
        if self.cells.is_empty() {
            return;
        }
        let (frame, width) = (self.frame, self.frame.width);
        let row = |y: usize| &self.cells[y * width..][..width];
        let line = self.lines.len() / 3;
        let (mut above, rest) = self.lines.split_at_mut(line);
        let (mut middle, mut below) = rest.split_at_mut(line);
        frame.pad_row(row, self.outside, -1, &mut middle[..width + 2]);
        frame.pad_row(row, self.outside, 0, &mut below[..width + 2]);
        for (y, new) in self.spare.chunks_exact_mut(width).enumerate() {
            (above, middle, below) = (middle, below, above);
            frame.pad_row(row, self.outside, y as i64 + 1, &mut below[..width + 2]);
            for (x, new) in (0..).step_by(PIECE).zip(new.chunks_mut(PIECE)) {
                let [above, middle, below] = [piece(above, x), piece(middle, x), piece(below, x)];
                step_piece(above, middle, below, (x, y), new, &mut next);
            }
        }
        std::mem::swap(&mut self.cells, &mut self.spare);
    }
}

/// The cells of the piece that starts at column `x`, and the cell past either end.
#[inline(always)]
fn piece<T>(line: &[T], x: usize) -> &[T; PIECE + 2] {
    line[x..].first_chunk().expect("a line has whole pieces")
}

/// Steps the piece of a row that starts at `(left, y)`.
///
/// The compiler puts this loop on vectors only if it knows that the rows do not overlap, and that
/// it may read a neighbour which `next` might not have asked for. Separate arguments of a fixed size
/// tell it both, as long as the function is not inlined.
#[inline(never)]
fn step_piece<T: Copy>(
    above: &[T; PIECE + 2],
    middle: &[T; PIECE + 2],
    below: &[T; PIECE + 2],
    (left, y): (usize, usize),
    new: &mut [T],
    next: &mut impl FnMut(Neighborhood<T>) -> T,
) {
    for x in 0..new.len().min(PIECE) {
        new[x] = next(Neighborhood::new([above, middle, below], x).at(left + x, y));
    }
}

/// A line's number, from 1, and its text.
type Line<'a> = (usize, &'a str);

/// The rows of a text, and the width that they all have.
fn rows_of(text: &str) -> Result<(Vec<Line<'_>>, usize), Error> {
    let lines = cursor::lines(text.trim_end_matches(['\r', '\n']));
    let rows: Vec<_> = lines.skip_while(|(_, row)| row.is_empty()).collect();
    let width = rows.first().map_or(0, |(_, row)| row.chars().count());
    for (line, row) in &rows {
        let found = row.chars().count();
        if found != width {
            return Err(Error::invalid(format!(
                "line {line}, column {}: the row has {found} cells, but the first has {width}",
                found.min(width) + 1
            )));
        }
    }
    Ok((rows, width))
}

fn not_a_cell(line: usize, column: usize, symbol: char) -> Error {
    Error::invalid(format!(
        "line {line}, column {column}: {symbol:?} is not a cell"
    ))
}

fn joins_for(frame: Frame, surface: Surface) -> Result<Joins, Error> {
    let Frame { width, height, .. } = frame;
    if surface.width() == Some(width as u64) && surface.height() == Some(height as u64) {
        return Ok(surface.joins);
    }
    Err(Error::invalid(match surface {
        Surface::PLANE => "a field is bounded, and cannot lie on the plane".into(),
        _ => format!("the surface {surface} does not have the field's size, {width} × {height}"),
    }))
}

fn out_of_bounds(frame: Frame, x: usize, y: usize) -> Error {
    let [x, y] = [x, y].map(|at| i64::try_from(at).unwrap_or(i64::MAX));
    let board = Rect::new(0, 0, frame.width as u64, frame.height as u64);
    life_core::Error::OutOfBounds { x, y, board }.into()
}

impl<T: PartialEq> PartialEq for Field<T> {
    fn eq(&self, other: &Field<T>) -> bool {
        self.frame == other.frame && self.outside == other.outside && self.cells == other.cells
    }
}

impl<T: Eq> Eq for Field<T> {}

impl<T: Hash> Hash for Field<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.frame, &self.outside, &self.cells).hash(state);
    }
}

impl<T: std::fmt::Debug> std::fmt::Debug for Field<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let rows: Vec<_> = self.cells.chunks(self.frame.width.max(1)).collect();
        f.debug_struct("Field")
            .field("joins", &self.frame.joins)
            .field("outside", &self.outside)
            .field("rows", &rows)
            .finish()
    }
}
