//! What both forms of a world hand their cells to: a list of runs, or a picture.

use std::ops::ControlFlow;

use life_core::Run;

use crate::area::{Area, Span};

/// Joins the pieces of runs, which come in reading order, into maximal runs.
pub(crate) struct Runs<'a> {
    open: Option<(Run, u8)>,
    visit: &'a mut dyn FnMut(Run, u8) -> ControlFlow<()>,
}

impl<'a> Runs<'a> {
    pub(crate) fn new(visit: &'a mut dyn FnMut(Run, u8) -> ControlFlow<()>) -> Runs<'a> {
        Runs { open: None, visit }
    }

    #[inline]
    pub(crate) fn push(&mut self, piece: Run, state: u8) -> ControlFlow<()> {
        match &mut self.open {
            Some((run, open_state))
                if (run.y, *open_state) == (piece.y, state)
                    && piece.x.abs_diff(run.x) == run.len =>
            {
                run.len += piece.len;
            }
            _ => {
                self.finish()?;
                self.open = Some((piece, state));
            }
        }
        ControlFlow::Continue(())
    }

    /// Hands on the run that is still open.
    pub(crate) fn finish(&mut self) -> ControlFlow<()> {
        match self.open.take() {
            Some((run, state)) => (self.visit)(run, state),
            None => ControlFlow::Continue(()),
        }
    }
}

/// A picture of `area`, in which a pixel is a square of `2^zoom` cells across. It shows the highest
/// state there that differs from the background, or else the background.
pub(crate) struct Picture<'a> {
    pub(crate) area: Area,
    /// At most 64.
    pub(crate) zoom: u32,
    pub(crate) background: u8,
    pub(crate) width: usize,
    pub(crate) pixels: &'a mut [u8],
}

impl Picture<'_> {
    /// The pixel, along an axis, that shows a column or a row of the area.
    pub(crate) fn pixel_of(&self, axis: usize, cell: i128) -> usize {
        ((cell - self.area.0[axis].start) >> self.zoom) as usize
    }

    /// The cells that a pixel shows.
    pub(crate) fn cells_of(&self, pixel: [usize; 2]) -> Area {
        Area([0, 1].map(|axis| {
            let offset = (pixel[axis] as i128) << self.zoom;
            Span::new(self.area.0[axis].start + offset, 1_i128 << self.zoom)
        }))
    }

    /// Notes that a pixel has a cell in `state`, which is not the background.
    #[inline]
    pub(crate) fn show(&mut self, [x, y]: [usize; 2], state: u8) {
        let pixel = &mut self.pixels[y * self.width + x];
        if *pixel == self.background || *pixel < state {
            *pixel = state;
        }
    }

    /// Draws part of a row of the area.
    pub(crate) fn show_cells(&mut self, x: i64, y: i64, cells: &[u8]) {
        let row = self.pixel_of(1, y.into());
        let left = (i128::from(x) - self.area.0[0].start) as u64;
        if self.zoom == 0 {
            let start = row * self.width + left as usize;
            return self.pixels[start..][..cells.len()].copy_from_slice(cells);
        }
        for (x, state) in (left..).zip(cells) {
            if *state != self.background {
                self.show([x.unbounded_shr(self.zoom) as usize, row], *state);
            }
        }
    }
}
