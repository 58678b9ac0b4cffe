//! The pixels that [`Stepper::render`](crate::Stepper::render) draws on.

use crate::{Error, Rect, Run};

/// A caller's buffer, checked against an area and a zoom.
pub(crate) struct Canvas<'a> {
    area: Rect,
    zoom: u32,
    width: usize,
    pixels: &'a mut [u8],
}

impl<'a> Canvas<'a> {
    /// Leaves the pixels as they are.
    pub(crate) fn new(area: Rect, zoom: u32, pixels: &'a mut [u8]) -> Result<Self, Error> {
        // One pixel of 2^63 cells covers the plane.
        let zoom = zoom.min(63);
        let [width, height] = [area.width(), area.height()].map(|cells| cells.div_ceil(1 << zoom));
        let expected = u128::from(width) * u128::from(height);
        if expected != pixels.len() as u128 {
            return Err(Error::BufferSize {
                expected,
                found: pixels.len(),
            });
        }
        Ok(Canvas {
            area,
            zoom,
            width: width as usize,
            pixels,
        })
    }

    pub(crate) fn clear(&mut self) {
        self.pixels.fill(0);
    }

    /// The index of the pixel that shows a cell of the area.
    pub(crate) fn index(&self, x: i64, y: i64) -> usize {
        let column = x.abs_diff(self.area.left()) >> self.zoom;
        let row = y.abs_diff(self.area.top()) >> self.zoom;
        row as usize * self.width + column as usize
    }

    /// How many columns to the right of `x` share its pixel, counting no further than `most`.
    pub(crate) fn columns_after(&self, x: i64, most: u32) -> u32 {
        self.rest_of_pixel(x.wrapping_sub(self.area.left()), most)
    }

    /// How many rows below `y` share its pixel, counting no further than `most`.
    pub(crate) fn rows_after(&self, y: i64, most: u32) -> u32 {
        self.rest_of_pixel(y.wrapping_sub(self.area.top()), most)
    }

    /// How many lines share a pixel with, and come after, the one this far from the area's edge.
    pub(crate) fn lines_after(&self, from_edge: i64) -> u64 {
        !from_edge as u64 & ((1 << self.zoom) - 1)
    }

    fn rest_of_pixel(&self, from_edge: i64, most: u32) -> u32 {
        self.lines_after(from_edge).min(most.into()) as u32
    }

    /// The pixels in a row.
    pub(crate) fn width(&self) -> usize {
        self.width
    }

    /// Lights the pixels that show a run, which is not empty and lies in the area.
    pub(crate) fn paint(&mut self, run: Run) {
        let last = self.index(run.x.wrapping_add_unsigned(run.len - 1), run.y);
        let first = self.index(run.x, run.y);
        self.pixels[first..=last].fill(255);
    }

    pub(crate) fn pixels(&mut self) -> &mut [u8] {
        self.pixels
    }
}
