//! Which cells a picture shows, and how.

use life_core::{Rect, Stepper, Topology};

use crate::{Error, Hint, memory};

/// One square of 2^63 cells covers the plane.
const FARTHEST_ZOOM: u32 = 63;

/// What a picture can show.
pub(super) trait Subject {
    /// Red, green and blue for each index.
    fn palette(&self, view: View) -> Vec<u8>;

    /// As [`Stepper::render`], with an index of the palette for each square.
    fn render(&self, area: Rect, zoom: u32, squares: &mut [u8]) -> Result<(), Error>;
}

/// A board of two states.
pub(super) struct Board<'a>(pub(super) &'a dyn Stepper);

impl Subject for Board<'_> {
    fn palette(&self, view: View) -> Vec<u8> {
        view.palette()
    }

    fn render(&self, area: Rect, zoom: u32, squares: &mut [u8]) -> Result<(), Error> {
        self.0.render(area, zoom, squares)?;
        squares
            .iter_mut()
            .for_each(|square| *square = u8::from(*square != 0));
        Ok(())
    }
}

/// A window on a board, with a scale and two colours.
///
/// The window is cut into squares of one cell, or of more when [zoomed out](Self::zoom_out).
/// Each square is drawn [`cell_size`](Self::cell_size) pixels across, and is lit if any of its
/// cells lives. At first a cell is one pixel, and live cells are black on white.
///
/// Making a view never fails. One that is empty or too large is refused when it is drawn.
///
/// # Examples
///
/// ```
/// use life_io::image::View;
/// use life_io::life_core::Rect;
///
/// let view = View::new(Rect::new(-50, -20, 100, 40));
/// assert_eq!((view.width(), view.height()), (100, 40));
/// assert_eq!(view.cell_size(8).width(), 800);
/// assert_eq!(view.zoom_out(3).width(), 13);
/// assert_eq!(view.fit(640, 480).width(), 600);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct View {
    area: Rect,
    zoom: u32,
    cell_size: u32,
    live: [u8; 3],
    dead: [u8; 3],
}

impl View {
    /// A view of `area`. Whatever lies off a bounded board shows as dead.
    pub fn new(area: Rect) -> View {
        View {
            area,
            zoom: 0,
            cell_size: 1,
            live: [0; 3],
            dead: [255; 3],
        }
    }

    /// A view of all of a bounded board. Of an unbounded one it shows the live cells with one
    /// dead cell round them, or the cells round the origin if none lives.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_io::image::View;
    /// use life_io::life_core::Rect;
    ///
    /// let blinker = life_io::parse("3o!")?.to_sparse()?;
    /// assert_eq!(View::of(&blinker).area(), Rect::new(-1, -1, 5, 3));
    /// # Ok::<(), life_io::Error>(())
    /// ```
    pub fn of(board: &dyn Stepper) -> View {
        View::new(match board.topology() {
            Topology::Unbounded => {
                let live = board.bounds().unwrap_or(Rect::new(0, 0, 1, 1));
                let (width, height) = (live.width() + 2, live.height() + 2);
                Rect::new(live.left() - 1, live.top() - 1, width, height)
            }
            bounded => bounded.area(),
        })
    }

    /// Draws each square this many pixels across.
    #[must_use]
    pub fn cell_size(self, pixels: u32) -> View {
        View {
            cell_size: pixels,
            ..self
        }
    }

    /// Makes each square `2^zoom` cells across, as [`Stepper::render`] does.
    #[must_use]
    pub fn zoom_out(self, zoom: u32) -> View {
        View {
            zoom: zoom.min(FARTHEST_ZOOM),
            ..self
        }
    }

    /// Picks the zoom and the cell size so that the picture fits in `width` × `height` pixels. It
    /// zooms out no further than it must, and then draws the squares as large as will fit.
    #[must_use]
    pub fn fit(self, width: u32, height: u32) -> View {
        let largest_cell = |zoom| {
            let (columns, rows) = self.zoom_out(zoom).squares();
            let across = u64::from(width) / columns.max(1);
            across.min(u64::from(height) / rows.max(1)) as u32
        };
        let zoom = (0..FARTHEST_ZOOM).find(|&zoom| largest_cell(zoom) > 0);
        let zoom = zoom.unwrap_or(FARTHEST_ZOOM);
        self.zoom_out(zoom).cell_size(largest_cell(zoom))
    }

    /// Sets the colours of live and of dead cells, each as red, green and blue.
    #[must_use]
    pub fn colors(self, live: [u8; 3], dead: [u8; 3]) -> View {
        View { live, dead, ..self }
    }

    /// The cells that it shows.
    pub fn area(self) -> Rect {
        self.area
    }

    /// The picture's width in pixels, or `u64::MAX` if it is more.
    pub fn width(self) -> u64 {
        self.squares().0.saturating_mul(self.cell_size.into())
    }

    /// The picture's height in pixels, or `u64::MAX` if it is more.
    pub fn height(self) -> u64 {
        self.squares().1.saturating_mul(self.cell_size.into())
    }

    /// The colour of index 0, which is dead, and then that of index 1.
    pub(super) fn palette(self) -> Vec<u8> {
        [self.dead, self.live].concat()
    }

    /// Refuses a picture that is empty or passes a format's limits.
    pub(super) fn check(self, format: &str, side: u64, pixels: u64) -> Result<(), Error> {
        let (width, height) = (self.width(), self.height());
        if width == 0 || height == 0 {
            return Err(Error::invalid(format_args!(
                "a {format} of {width} × {height} pixels would be empty"
            )));
        }
        if width.max(height) > side || width * height > pixels {
            return Err(Error::limit(format_args!(
                "a {format} of {width} × {height} pixels passes the limit of {side} a side and \
                 {pixels} in all"
            ))
            .with_hint(Hint::ShrinkPicture));
        }
        Ok(())
    }

    /// Gives `visit` each row of squares from the top, as a palette index a pixel, with the number
    /// of times that the picture repeats it. The view must have passed [`check`](Self::check).
    pub(super) fn scan(
        self,
        subject: &dyn Subject,
        mut visit: impl FnMut(&[u8], usize),
    ) -> Result<(), Error> {
        const SQUARES_A_STRIP: u64 = 4 << 20;

        let (columns, rows) = self.squares();
        let rows_a_strip = (SQUARES_A_STRIP / columns).clamp(1, rows);
        let mut strip = memory::zeros((columns * rows_a_strip) as usize)?;
        let mut line = memory::zeros(self.width() as usize)?;
        let size = self.cell_size as usize;
        for first in (0..rows).step_by(rows_a_strip as usize) {
            let count = rows_a_strip.min(rows - first);
            let above = first << self.zoom;
            let area = Rect::new(
                self.area.left(),
                self.area.top().saturating_add_unsigned(above),
                self.area.width(),
                (count << self.zoom).min(self.area.height() - above),
            );
            let strip = &mut strip[..(columns * count) as usize];
            subject.render(area, self.zoom, strip)?;
            for squares in strip.chunks_exact(columns as usize) {
                for (pixels, &square) in line.chunks_exact_mut(size).zip(squares) {
                    pixels.fill(square);
                }
                visit(&line, size);
            }
        }
        Ok(())
    }

    /// The columns and rows of squares.
    fn squares(self) -> (u64, u64) {
        let count = |cells: u64| cells.div_ceil(1 << self.zoom);
        (count(self.area.width()), count(self.area.height()))
    }
}
