//! Changing many of a [`Grid`]'s cells at once, and copies of another shape.

use super::Grid;
use super::layout::Layout;
use super::logic::Logic;
use super::plane::Plane;
use super::writer::Writer;
use crate::edit::Piece;
use crate::{Blend, Error, Rect, Stepper, Transform};

impl Grid {
    /// Kills every cell but those pinned alive. The rule, the edges, the pins and the generation
    /// stay as they are, and no memory is freed.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut grid: life_core::Grid = "###".parse()?;
    /// grid.pin(2, 0, true)?;
    /// grid.clear();
    /// assert_eq!(grid.to_string(), "..#\n");
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn clear(&mut self) {
        self.cells.bytes_mut().fill(0);
        self.pins.apply(self.cells.bytes_mut(), 0);
    }

    /// A turned or reflected copy, whose top-left cell is `(0, 0)` again. Pins move with their
    /// cells, and the rule, the edges and the generation are kept.
    ///
    /// It moves 64 cells at a time, and takes time in proportion to the area and the pins.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] if there is no memory for the copy.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{Grid, Transform};
    ///
    /// let hook: Grid = "###\n#..".parse()?;
    /// assert_eq!(hook.transformed(Transform::RotateRight)?.to_string(), "##\n.#\n.#\n");
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn transformed(&self, transform: Transform) -> Result<Grid, Error> {
        self.rearranged(self.area(), transform)
    }

    /// A copy of `area`, to crop the board or to give it a margin. Where `area` reaches past the
    /// board, the new cells are dead.
    ///
    /// The copy has the same rule, generation and edges, and the pins that lie in `area`.
    /// [`Stepper::window`] is the same, but drops the edges and the pins.
    ///
    /// It takes time in proportion to `area`, and to the pins.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] if a `Grid` cannot hold `area`.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{Edges, Grid, Rect};
    ///
    /// let torus = "##".parse::<Grid>()?.with_edges(Edges::Wrap);
    /// let wider = torus.resized(Rect::new(-1, 0, 4, 1))?;
    /// assert_eq!((wider.to_string().as_str(), wider.edges()), (".##.\n", Edges::Wrap));
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn resized(&self, area: Rect) -> Result<Grid, Error> {
        self.rearranged(area, Transform::Identity)
    }

    /// A board of the cells in `from`, transformed, with all of this one's settings.
    fn rearranged(&self, from: Rect, transform: Transform) -> Result<Grid, Error> {
        let layout = match transform.swaps_axes() {
            true => Layout::new(from.height(), from.width())?,
            false => Layout::new(from.width(), from.height())?,
        };
        let mut copy = Grid {
            engine: self.engine,
            edges: self.edges,
            generation: self.generation,
            ..Grid::blank(layout)?
        };
        let to = copy.area();
        if (from, transform) == (self.area(), Transform::Identity) {
            copy.cells.bytes_mut().copy_from_slice(self.cells.bytes());
        } else if !from.is_empty() {
            Writer::new(&layout, &mut copy.cells, to, transform)?.copy(self, from)?;
        }
        let piece = Piece {
            from,
            to,
            transform,
            blend: Blend::Or,
        };
        for (x, y, alive) in self.pins().filter(|&(x, y, _)| from.contains(x, y)) {
            let cell = piece.landing(Rect::new(x, y, 1, 1));
            copy.pin(cell.left() as usize, cell.top() as usize, alive)?;
        }
        Ok(copy)
    }

    /// [`Stepper::set_area`], for an area on the board.
    pub(super) fn fill(&mut self, area: Rect, alive: bool) {
        for (bytes, bands) in self.layout.stretches(area) {
            let (cells, live) = (
                &mut self.cells.bytes_mut()[bytes.clone()],
                u8::from(alive) * bands,
            );
            cells
                .iter_mut()
                .for_each(|byte| *byte = (*byte & !bands) | live);
            self.pins.apply(cells, bytes.start);
        }
    }

    /// The source is first read into the plane of the next generation, which is idle. So a
    /// failure changes nothing, and no second board is needed.
    pub(super) fn put(&mut self, source: &dyn Stepper, pieces: &[Piece]) -> Result<(), Error> {
        for piece in pieces {
            erase(&self.layout, &mut self.scratch, piece.to);
            Writer::new(&self.layout, &mut self.scratch, piece.to, piece.transform)?
                .copy(source, piece.from)?;
        }
        for piece in pieces {
            for (bytes, bands) in self.layout.stretches(piece.to) {
                let cells = &mut self.cells.bytes_mut()[bytes.clone()];
                Logic::Blend(piece.blend).apply(bands, cells, &self.scratch.bytes()[bytes.clone()]);
                self.pins.apply(cells, bytes.start);
            }
        }
        Ok(())
    }
}

fn erase(layout: &Layout, plane: &mut Plane, area: Rect) {
    for (bytes, bands) in layout.stretches(area) {
        let cells = &mut plane.bytes_mut()[bytes];
        cells.iter_mut().for_each(|byte| *byte &= !bands);
    }
}
