//! Stepping rows on their way from a source to a sink.

use super::board::Board;
use super::census;
use super::pipeline::{self, MEMORY_LIMIT, Pipeline};
use crate::geometry::PLANE;
use crate::{Edges, Error, RowSink, RowSource, Rule, rows};

/// Reads every row of `source`, and writes the board as it is `generations` later to `sink`.
/// Returns the population of that board. The edges are dead.
///
/// The number of rows need not be known in advance, so `sink` is not told the height. Each row is
/// read once and written once, however many generations are run.
///
/// # Cost
///
/// Time is in proportion to the cells times the generations, on one thread. It keeps three rows for
/// each generation, at one bit a cell, and seven more rows or half a mebibyte besides. It may read
/// some hundreds of rows ahead of those that it has written.
///
/// # Errors
///
/// - [`Error::MemoryLimit`] if the rows would take more than 256 MiB; see [`max_generations`].
///   Neither `source` nor `sink` has been touched then.
/// - [`Error::TooLarge`] if the system refuses the memory, with both untouched too.
/// - [`Error::Invalid`] if a row has a spare bit set.
/// - The source's or the sink's own error. Rows already given to `sink` stay given.
///
/// # Examples
///
/// ```
/// use life_core::{Error, Grid, RowSink, Rule, stream};
///
/// struct Narrow(Vec<u64>);
///
/// impl RowSink for Narrow {
///     fn begin(&mut self, _width: usize, _height: Option<u64>) -> Result<(), Error> {
///         Ok(())
///     }
///
///     fn write_row(&mut self, row: &[u64]) -> Result<(), Error> {
///         self.0.push(row[0]);
///         Ok(())
///     }
/// }
///
/// let blinker = Grid::from_rows([[0, 1, 0], [0, 1, 0], [0, 1, 0]])?;
/// let mut next = Narrow(Vec::new());
/// let population = stream::advance(&mut blinker.rows(), &mut next, Rule::LIFE, 101)?;
/// assert_eq!((population, next.0), (3, vec![0b000, 0b111, 0b000]));
/// # Ok::<(), Error>(())
/// ```
pub fn advance(
    source: &mut dyn RowSource,
    sink: &mut dyn RowSink,
    rule: Rule,
    generations: u64,
) -> Result<u128, Error> {
    let width = source.width();
    if pipeline::depth_within(width as u64, MEMORY_LIMIT) < Some(generations) {
        return Err(pipeline::too_deep(width as u64, generations, MEMORY_LIMIT));
    }
    let board = Board {
        width,
        height: None,
        edges: Edges::Dead,
        rule,
        pins: &[],
    };
    let (pipeline, mut population) = (Pipeline::new(board, generations)?, 0);
    let words = width.div_ceil(64);
    sink.begin(width, None)?;
    pipeline.run(
        0..PLANE,
        |rows, cells| {
            for (at, y) in rows.clone().enumerate() {
                if !read_checked(source, width, y as u64, &mut cells[at * words..][..words])? {
                    return Ok(y);
                }
            }
            Ok(rows.end)
        },
        |rows, cells| {
            population += u128::from(census::population(cells));
            (0..rows.count()).try_for_each(|at| sink.write_row(&cells[at * words..][..words]))
        },
    )?;
    Ok(population)
}

/// The most generations that [`advance`] runs on rows of `width` cells.
///
/// # Examples
///
/// ```
/// assert_eq!(life_core::stream::max_generations(1_000_000), 712);
/// ```
pub fn max_generations(width: usize) -> u64 {
    pipeline::depth_within(width as u64, MEMORY_LIMIT).unwrap_or(0)
}

/// Reads row `y` of a source that may come from outside this crate.
pub(super) fn read_checked(
    source: &mut dyn RowSource,
    width: usize,
    y: u64,
    row: &mut [u64],
) -> Result<bool, Error> {
    let found = source.read_row(row)?;
    if found {
        rows::check(row, width, y)?;
    }
    Ok(found)
}
