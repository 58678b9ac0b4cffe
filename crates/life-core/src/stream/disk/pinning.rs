//! Holding cells alive or dead.

use super::StreamGrid;
use super::error::reserve;
use super::manifest::MAX_PINS;
use crate::Error;
use crate::stream::pins::Pin;

impl StreamGrid {
    /// Holds a cell alive or dead, now and after every step, until it is unpinned.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`] if the cell is off the board, [`Error::Invalid`] past 2^20 pins,
    /// or [`Error::Storage`].
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{Grid, Stepper, StreamGrid};
    ///
    /// let dir = tempfile::tempdir()?;
    /// let mut board = StreamGrid::create(&dir, &mut Grid::new(3, 3)?.rows())?;
    /// board.pin(1, 1, true)?;
    /// board.step()?;
    /// assert!(board.cell(1, 1)?);
    ///
    /// board.unpin(1, 1)?;
    /// board.step()?;
    /// assert!(!board.cell(1, 1)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pin(&mut self, x: u64, y: u64, alive: bool) -> Result<(), Error> {
        let signed = |at: u64| i64::try_from(at).unwrap_or(i64::MAX);
        self.manifest.topology().check_cell(signed(x), signed(y))?;
        self.pin_all(&[x], &[y], alive)
    }

    /// Lets a pinned cell follow the rule again, from its present state. Any other cell is
    /// left as it is.
    ///
    /// # Errors
    ///
    /// [`Error::Storage`] if the manifest cannot be written.
    pub fn unpin(&mut self, x: u64, y: u64) -> Result<(), Error> {
        match self.manifest.find_pin(x, y) {
            Ok(at) => self.amend(|next| _ = next.pins.remove(at)),
            Err(_) => Ok(()),
        }
    }

    /// Pins the four corners alive.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] past 2^20 pins, or [`Error::Storage`].
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{Grid, StreamGrid};
    ///
    /// let dir = tempfile::tempdir()?;
    /// let mut lights = StreamGrid::create(&dir, &mut Grid::new(4, 3)?.rows())?;
    /// lights.pin_corners()?;
    /// lights.advance(100)?;
    /// assert_eq!(lights.population(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pin_corners(&mut self) -> Result<(), Error> {
        match (self.width().checked_sub(1), self.height().checked_sub(1)) {
            (Some(right), Some(0)) => self.pin_all(&[0, right], &[0], true),
            (Some(right), Some(bottom)) => self.pin_all(&[0, right], &[0, bottom], true),
            _ => Ok(()),
        }
    }

    /// Pins these columns of these rows.
    fn pin_all(&mut self, columns: &[u64], rows: &[u64], alive: bool) -> Result<(), Error> {
        let mut next = self.next_manifest()?;
        reserve(&mut next.pins, columns.len() * rows.len(), self.path())?;
        for &y in rows {
            for &x in columns {
                match next.find_pin(x, y) {
                    Ok(at) => next.pins[at].alive = alive,
                    Err(at) => next.pins.insert(at, Pin { x, y, alive }),
                }
            }
        }
        if next.pins.len() as u64 > MAX_PINS {
            let reason = std::format!("a board on disk cannot have more than {MAX_PINS} pins");
            return Err(Error::Invalid { reason });
        }
        self.edit(next, [rows], |editor, rows| {
            rows.iter().try_for_each(|&y| editor.alter(y, |_| ()))
        })
    }
}
