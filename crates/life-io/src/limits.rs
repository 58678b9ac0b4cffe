//! Bounds on what a file may cost.

use crate::{Error, memory};

/// Limits on the time and memory that a file may cost. Each is checked before the memory is
/// allocated.
///
/// The defaults are far above any pattern in the public collections. Exceeding one gives
/// [`ErrorKind::Limit`](crate::ErrorKind::Limit), and [`Error::limit_name`] names the field.
///
/// # Examples
///
/// ```
/// use life_io::{ErrorKind, Limits, Reader};
///
/// let mut limits = Limits::default();
/// limits.area = 4;
/// let error = Reader::new().limits(limits).read("#.#\n.#.".as_bytes()).unwrap_err();
/// assert_eq!((error.kind(), error.limit_name()), (ErrorKind::Limit, Some("area")));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Limits {
    /// Bytes of input, after decompression: 2 GiB. A [`RowReader`](crate::RowReader) ignores it.
    ///
    /// It also sets the limit on *filler*, which is text that adds no cells, such as endless
    /// comments or blank lines. Up to 80 bytes of text for each cell are free, and the rest is
    /// filler. For this count, a run of live cells in RLE or dblife is one cell, and so is a node
    /// of macrocell. There may be 128 MiB of filler, or a sixteenth of `bytes` if that is more.
    pub bytes: u64,
    /// Bytes in a line: 24 MiB.
    ///
    /// In an array literal, PBM, `.npy` and rows such as `0,1,0`, it limits the cells in a row
    /// instead. The runs of RLE may be on a line of any length.
    pub line: u64,
    /// Lines of text, and rows of a matrix: 50 million. Without it, 2 GiB of very short lines would
    /// take minutes to read.
    ///
    /// Lines of RLE's runs do not count, nor do lines of Life 1.05 or 1.06 that add a live cell.
    /// A [`RowReader`](crate::RowReader) ignores it.
    pub lines: u64,
    /// Live cells that are read, written or put on a board: 2^32. A macrocell file and the
    /// `HashLife` made from it may hold more, because they never list their cells.
    pub cells: u64,
    /// Width × height of a matrix, of the result of [`to_grid`](crate::Pattern::to_grid), or of an
    /// unbounded board that is written cell by cell: 2^32.
    pub area: u64,
    /// Bytes that a [`Pattern`](crate::Pattern) may take for its cells, and about as many
    /// for an unbounded board made from it: 512 MiB.
    pub memory: u64,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            bytes: 2 << 30,
            line: 24 << 20,
            lines: 50_000_000,
            cells: 1 << 32,
            area: 1 << 32,
            memory: 512 << 20,
        }
    }
}

impl Limits {
    /// No bounds, for input that you trust.
    pub const NONE: Limits = Limits {
        bytes: u64::MAX,
        line: u64::MAX,
        lines: u64::MAX,
        cells: u64::MAX,
        area: u64::MAX,
        memory: u64::MAX,
    };

    pub(crate) fn check_bytes(&self, bytes: u64) -> Result<(), Error> {
        check(bytes.into(), self.bytes, "bytes", || {
            format!("the input is longer than the limit of {} bytes", self.bytes)
        })
    }

    /// A low limit on bytes does not lessen the filler that is allowed.
    pub(crate) fn check_filler(&self, filler: u64) -> Result<(), Error> {
        let most = self.bytes.max(Limits::default().bytes) / 16;
        check(filler.into(), most, "bytes", || {
            format!("the input has more text that adds no cell than the limit of {most} bytes")
        })
    }

    #[inline]
    pub(crate) fn check_line(&self, bytes: u64) -> Result<(), Error> {
        check(bytes.into(), self.line, "line", || {
            format!("the line is longer than the limit of {} bytes", self.line)
        })
    }

    #[inline]
    pub(crate) fn check_lines(&self, lines: u64) -> Result<(), Error> {
        check(lines.into(), self.lines, "lines", || {
            format!(
                "the input has more lines or rows than the limit of {}",
                self.lines
            )
        })
    }

    pub(crate) fn check_row(&self, cells: u64) -> Result<(), Error> {
        check(cells.into(), self.line, "line", || {
            format!("the row is longer than the limit of {} cells", self.line)
        })
    }

    /// The size that a bitmap or an array declares. Rows without cells take no input, so no
    /// limit on that would end them.
    pub(crate) fn check_raster(&self, width: u64, height: u64) -> Result<(), Error> {
        self.check_row(width)?;
        if usize::try_from(width).is_err() {
            return Err(life_core::Error::TooLarge { width, height }.into());
        }
        if width == 0 && height > self.line {
            return Err(Error::invalid(format_args!(
                "the board has {height} rows, but no columns"
            )));
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn check_cells(&self, cells: u128) -> Result<(), Error> {
        check(cells, self.cells, "cells", || {
            format!("{cells} live cells pass the limit of {}", self.cells)
        })
    }

    /// A side of 0 counts as 1, because even rows without cells take time.
    #[inline]
    pub(crate) fn check_area(&self, width: u64, height: u64) -> Result<(), Error> {
        let area = u128::from(width.max(1)) * u128::from(height.max(1));
        check(area, self.area, "area", || {
            let limit = self.area;
            format!("a rectangle of {width} × {height} cells passes the limit of {limit} cells")
        })
    }

    #[inline]
    pub(crate) fn check_memory(&self, bytes: u128) -> Result<(), Error> {
        check(bytes, self.memory, "memory", || {
            format!(
                "the cells need more memory than the limit of {} bytes",
                self.memory
            )
        })
    }

    /// Makes room for `more` items, where `others` bytes of the memory limit are spent elsewhere.
    pub(crate) fn reserve<T>(
        &self,
        items: &mut Vec<T>,
        more: usize,
        others: usize,
    ) -> Result<(), Error> {
        let wanted = items.len() as u128 + more as u128;
        self.check_memory(wanted * size_of::<T>() as u128 + others as u128)?;
        if wanted > items.capacity() as u128 {
            // Growing by a quarter keeps the address space close to what was charged.
            let growth = more.max(items.len() / 4).max(16);
            items.try_reserve_exact(growth).map_err(memory::refused)?;
        }
        Ok(())
    }
}

#[inline]
fn check(
    used: u128,
    limit: u64,
    field: &'static str,
    message: impl FnOnce() -> String,
) -> Result<(), Error> {
    if used <= limit.into() {
        Ok(())
    } else {
        Err(Error::limit(message()).past_limit(field))
    }
}
