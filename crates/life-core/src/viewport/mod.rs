//! A screen over the plane: where it is, and which cells its pixels show.

mod draw;

use core::ops::Range;

pub use draw::Palette;

use crate::Rect;
use crate::geometry::PLANE;

/// The least and the greatest [`Viewport::zoom`].
const FARTHEST: i32 = -63;
const NEAREST: i32 = 8;

/// A screen over the plane, which pans, zooms and draws any board.
///
/// A cell is `2^k` pixels across, where `k` is the [`zoom`](Self::zoom). When `k` is negative, each
/// pixel shows a square of cells. Those squares are fixed on the plane, at multiples of their size,
/// so the picture does not shimmer as it pans.
///
/// The screen's centre cannot be moved off the plane. A method that takes a pixel's position
/// accepts one that is off the screen, as happens in a drag. Everything but [`draw`](Self::draw)
/// takes constant time, and nothing panics.
///
/// # Examples
///
/// ```
/// use life_core::{Palette, SparseGrid, Viewport};
///
/// let board = SparseGrid::from_cells([(100, 50), (102, 50)])?;
/// let mut view = Viewport::new(8, 2);
/// view.fit(board.bounds().unwrap());
/// view.pan(1, 0);
///
/// let mut screen = [' '; 8 * 2];
/// view.draw(&board, Palette::new('#', '.'), &mut screen)?;
/// assert_eq!(String::from_iter(&screen[..8]), "..##..##");
/// assert_eq!(view.cell_at(7, 1), (102, 50)); // what a click there would hit
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Viewport {
    x: Axis,
    y: Axis,
}

impl Viewport {
    /// A screen of this many pixels, at one pixel a cell, with cell `(0, 0)` at its top left.
    pub fn new(width: u32, height: u32) -> Viewport {
        let [x, y] = [width, height].map(|pixels| Axis {
            pixels,
            centre: (pixels / 2).into(),
            zoom: 0,
        });
        Viewport { x, y }
    }

    /// The screen's width in pixels.
    pub fn width(&self) -> u32 {
        self.x.pixels
    }

    /// The screen's height in pixels.
    pub fn height(&self) -> u32 {
        self.y.pixels
    }

    /// The zoom, from -63 to 8. A cell is `2^zoom` pixels across.
    pub fn zoom(&self) -> i32 {
        self.x.zoom
    }

    /// Changes the screen's size. The same cells stay at its centre.
    pub fn resize(&mut self, width: u32, height: u32) {
        (self.x.pixels, self.y.pixels) = (width, height);
    }

    /// Shows `area` in the centre, as large as fits. An empty one leaves the zoom as it is.
    pub fn fit(&mut self, area: Rect) {
        let (columns, rows) = (area.left()..area.right(), area.top()..area.bottom());
        let at = |zoom| (Axis { zoom, ..self.x }, Axis { zoom, ..self.y });
        let fits = |&zoom: &i32| at(zoom).0.has_room(&columns) && at(zoom).1.has_room(&rows);
        if !area.is_empty() {
            (self.x, self.y) = at((FARTHEST..=NEAREST).rfind(fits).unwrap_or(FARTHEST));
        }
        for (axis, cells) in [(&mut self.x, columns), (&mut self.y, rows)] {
            let pixels = axis.pixels_of(&cells);
            axis.centre_on(pixels.start + (pixels.end - pixels.start) / 2);
        }
    }

    /// Moves the picture by this many pixels, as when it is dragged.
    pub fn pan(&mut self, dx: i32, dy: i32) {
        self.x.centre_on(self.x.centre - i128::from(dx));
        self.y.centre_on(self.y.centre - i128::from(dy));
    }

    /// Doubles the size of a cell `steps` times, or halves it if `steps` is negative, as far as
    /// the [`zoom`](Self::zoom) goes.
    ///
    /// The zoom is about pixel `(x, y)`, such as the pointer's: that pixel keeps the same
    /// [`cell_at`](Self::cell_at), unless that would take the screen's centre off the plane.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut view = life_core::Viewport::new(640, 480);
    /// view.zoom_at(100, 20, 3);
    /// assert_eq!((view.zoom(), view.cell_at(100, 20)), (3, (100, 20)));
    /// assert_eq!(view.pixel_of(101, 20), (108, 20));
    /// ```
    pub fn zoom_at(&mut self, x: i32, y: i32, steps: i32) {
        let zoom = self.zoom().saturating_add(steps).clamp(FARTHEST, NEAREST);
        if zoom != self.zoom() {
            self.x.zoom_at(x, zoom);
            self.y.zoom_at(y, zoom);
        }
    }

    /// The cell that a pixel shows. If it shows several, this is the top-left one. If it lies off
    /// the plane, this is the nearest cell on it.
    pub fn cell_at(&self, x: i32, y: i32) -> (i64, i64) {
        let cell = |axis: Axis, pixel| (axis.point_at(pixel) >> NEAREST) as i64;
        (cell(self.x, x), cell(self.y, y))
    }

    /// The top-left pixel of a cell. It saturates if the cell is very far off the screen.
    pub fn pixel_of(&self, x: i64, y: i64) -> (i32, i32) {
        let pixel = |axis: Axis, cell| {
            (axis.pixel_of(cell) - axis.first()).clamp(i32::MIN.into(), i32::MAX.into()) as i32
        };
        (pixel(self.x, x), pixel(self.y, y))
    }

    /// The cells of the plane that the screen shows, wholly or in part.
    pub fn area(&self) -> Rect {
        let [x, y] = [self.x, self.y].map(|axis| axis.cells_of(&axis.screen()));
        Rect::between(x.start, y.start, x.end, y.end)
    }
}

/// One direction of a viewport.
///
/// Its pixels are numbered along the whole plane, from the one where cell 0 starts. A *point* is
/// a pixel at the nearest zoom, so every cell and every pixel is a whole number of points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Axis {
    /// The screen's length.
    pixels: u32,
    /// The pixel in the middle of the screen.
    centre: i128,
    zoom: i32,
}

impl Axis {
    /// A pixel is `2^shift` points.
    fn shift(self) -> i32 {
        NEAREST - self.zoom
    }

    fn first(self) -> i128 {
        self.centre - i128::from(self.pixels / 2)
    }

    fn screen(self) -> Range<i128> {
        self.first()..self.first() + i128::from(self.pixels)
    }

    fn pixel_of(self, cell: i64) -> i128 {
        i128::from(cell) << NEAREST >> self.shift()
    }

    /// The pixels that show any of these cells.
    fn pixels_of(self, cells: &Range<i64>) -> Range<i128> {
        let start = self.pixel_of(cells.start);
        let end = -(-i128::from(cells.end) << NEAREST >> self.shift());
        start..if cells.is_empty() { start } else { end }
    }

    /// The cells of the plane that any of these pixels shows.
    fn cells_of(self, pixels: &Range<i128>) -> Range<i64> {
        let start = pixels.start << self.shift() >> NEAREST;
        let end = -(-pixels.end << self.shift() >> NEAREST);
        let end = if pixels.is_empty() { start } else { end };
        let [start, end] = [start, end].map(|cell| cell.clamp((-PLANE).into(), PLANE.into()));
        start as i64..end as i64
    }

    #[inline(never)] // Else `fit` gets a copy for each zoom.
    fn has_room(self, cells: &Range<i64>) -> bool {
        let pixels = self.pixels_of(cells);
        pixels.end - pixels.start <= self.pixels.into()
    }

    /// The first point of a pixel of the screen, or the nearest one on the plane.
    fn point_at(self, on_screen: i32) -> i128 {
        let end = i128::from(PLANE) << NEAREST;
        ((self.first() + i128::from(on_screen)) << self.shift()).clamp(-end, end - 1)
    }

    fn centre_on(&mut self, pixel: i128) {
        let plane = self.pixels_of(&(-PLANE..PLANE));
        self.centre = pixel.clamp(plane.start, plane.end - 1);
    }

    fn zoom_at(&mut self, on_screen: i32, zoom: i32) {
        let point = self.point_at(on_screen);
        self.zoom = zoom;
        let first = (point >> self.shift()) - i128::from(on_screen);
        self.centre_on(first + i128::from(self.pixels / 2));
    }
}
