//! Pinning a [`Grid`]'s cells, and letting them go.

use super::Grid;
use super::layout::Bit;
use crate::Error;

impl Grid {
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

    /// Does what [`pin(x, y, alive)`](Self::pin) does, for each live cell `(x, y)` of `mask`.
    /// The mask need not have the board's size, and its dead cells change nothing.
    ///
    /// It takes time in proportion to the area, and is faster than `pin` for all but a few cells.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBounds`] if a live cell of `mask` is off the grid, or [`Error::TooLarge`] if
    /// there is no memory for the pins.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::Grid;
    ///
    /// let walls: Grid = "#..#\n#..#".parse()?;
    /// let mut grid = Grid::new(4, 2)?;
    /// grid.pin_all(&walls, true)?;
    /// grid.advance(10);
    /// assert_eq!(grid, walls);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    #[doc(alias = "mask", alias = "walls", alias = "obstacles", alias = "freeze")]
    pub fn pin_all(&mut self, mask: &Grid, alive: bool) -> Result<(), Error> {
        if mask.width() > self.width() || mask.height() > self.height() {
            let is_off = |&(x, y): &(usize, usize)| x >= self.width() || y >= self.height();
            if let Some((x, y)) = mask.live_cells().find(is_off) {
                self.bit(x, y)?;
            }
        }
        self.copy_to_scratch(mask);
        (self.pins.insert_all(self.scratch.bytes(), alive)).map_err(|_| self.layout.too_large())?;
        self.pins.apply(self.cells.bytes_mut(), 0);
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
}
