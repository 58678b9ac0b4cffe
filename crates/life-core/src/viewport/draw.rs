//! Filling a screen's pixels from a board.

use core::ops::Range;

use super::{Axis, Viewport};
use crate::rows::zeros;
use crate::{Error, Rect, Stepper};

/// The values that [`Viewport::draw`] writes for live and dead cells. A pixel can be of any type,
/// such as `[u8; 4]`, `u32` or `char`.
///
/// # Examples
///
/// ```
/// use life_core::{Grid, Palette, Viewport};
///
/// let mut screen = ['?'; 3];
/// let palette = Palette::new('#', '.').off_board(' ');
/// Viewport::new(3, 1).draw(&Grid::from_rows([[1, 0]])?, palette, &mut screen)?;
/// assert_eq!(screen, ['#', '.', ' ']);
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Palette<P> {
    live: P,
    dead: P,
    off_board: P,
}

impl<P: Copy> Palette<P> {
    /// The pixels of live and of dead cells.
    pub const fn new(live: P, dead: P) -> Palette<P> {
        Palette {
            live,
            dead,
            off_board: dead,
        }
    }

    /// Sets the value for pixels that lie off the board. The default is that of dead cells.
    #[must_use]
    pub const fn off_board(self, pixel: P) -> Palette<P> {
        Palette {
            off_board: pixel,
            ..self
        }
    }

    /// Draws squares that are `size` pixels wide, but for the first, which is `first` wide, and the
    /// last, which ends with the line.
    #[inline(always)]
    fn paint(self, squares: &[u8], size: usize, first: usize, line: &mut [P]) {
        let colour = |square: &u8| if *square == 0 { self.dead } else { self.live };
        let (head, rest) = line.split_at_mut(first.min(line.len()));
        head.fill(colour(&squares[0]));
        let mut whole = rest.chunks_exact_mut(size);
        for (pixels, square) in whole.by_ref().zip(&squares[1..]) {
            pixels.fill(colour(square));
        }
        (whole.into_remainder()).fill(colour(&squares[squares.len() - 1]));
    }
}

impl Viewport {
    /// Draws `board` into `pixels`, row by row. A pixel is lit if any cell under it lives. A torus
    /// is drawn once, not tiled.
    ///
    /// It costs a [`Stepper::render`] of the cells shown, and one pass over `pixels`.
    ///
    /// # Errors
    ///
    /// [`Error::BufferSize`] unless `pixels` is exactly the screen's size. If the board cannot
    /// read its cells, or memory runs out, the picture may be left partly drawn.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{HashLife, Palette, Viewport};
    ///
    /// let board = HashLife::from_cells([(0, 0), (1 << 40, 0)])?;
    /// let mut view = Viewport::new(320, 200);
    /// view.fit(board.bounds().unwrap());
    ///
    /// let (white, black) = ([255; 4], [0, 0, 0, 255]);
    /// let mut frame = vec![black; 320 * 200];
    /// view.draw(&board, Palette::new(white, black), &mut frame)?;
    /// assert_eq!(frame.iter().filter(|&&pixel| pixel == white).count(), 2);
    /// let _rgba: &[u8] = frame.as_flattened();
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn draw<P: Copy>(
        &self,
        board: &dyn Stepper,
        palette: Palette<P>,
        pixels: &mut [P],
    ) -> Result<(), Error> {
        let (expected, found) = (
            u128::from(self.width()) * u128::from(self.height()),
            pixels.len(),
        );
        if expected != found as u128 {
            return Err(Error::BufferSize { expected, found });
        }
        let all = board.topology().area();
        let x = Shown::of(self.x, all.left()..all.right());
        let y = Shown::of(self.y, all.top()..all.bottom());
        if x.pixels.is_empty() || y.pixels.is_empty() {
            pixels.fill(palette.off_board);
            return Ok(());
        }

        let (width, size) = (self.width() as usize, 1 << self.zoom().max(0));
        pixels[..y.pixels.start * width].fill(palette.off_board);
        pixels[y.pixels.end * width..].fill(palette.off_board);
        let (mut rest, mut height) = (
            &mut pixels[y.pixels.start * width..y.pixels.end * width],
            y.first,
        );
        let area = Rect::between(x.cells.start, y.cells.start, x.cells.end, y.cells.end);
        // At the farthest zoom, the plane has only 2^62 cells of each pixel.
        let zoom = (-self.zoom()).clamp(0, 62) as u32;
        for_each_row_of_squares(board, area, zoom, &mut |squares| {
            let length = rest.len().min(height.saturating_mul(width));
            let lines;
            (lines, rest) = core::mem::take(&mut rest).split_at_mut(length);
            let (line, copies) = lines.split_at_mut(width);
            line[..x.pixels.start].fill(palette.off_board);
            line[x.pixels.end..].fill(palette.off_board);
            let shown = &mut line[x.pixels.clone()];
            // A size that the compiler knows lets it use vectors.
            match size {
                1 => palette.paint(squares, 1, 1, shown),
                2 => palette.paint(squares, 2, x.first, shown),
                4 => palette.paint(squares, 4, x.first, shown),
                8 => palette.paint(squares, 8, x.first, shown),
                _ => palette.paint(squares, size, x.first, shown),
            }
            (copies.chunks_exact_mut(width)).for_each(|copy| copy.copy_from_slice(line));
            height = size;
        })
    }
}

/// The part of a board that one direction of the screen shows.
struct Shown {
    /// Counted from the screen's edge.
    pixels: Range<usize>,
    cells: Range<i64>,
    /// The pixels of the first square, which the screen's edge may cut.
    first: usize,
}

impl Shown {
    fn of(axis: Axis, board: Range<i64>) -> Shown {
        let (screen, board) = (axis.screen(), axis.pixels_of(&board));
        let [start, end] = [board.start, board.end].map(|at| at.clamp(screen.start, screen.end));
        let size = 1 << axis.zoom.max(0);
        Shown {
            pixels: (start - screen.start) as usize..(end - screen.start) as usize,
            cells: axis.cells_of(&(start..end)),
            first: (size - start.rem_euclid(size)) as usize,
        }
    }
}

/// Renders `area`, which is not empty, a strip at a time.
fn for_each_row_of_squares(
    board: &dyn Stepper,
    area: Rect,
    zoom: u32,
    visit: &mut dyn FnMut(&[u8]),
) -> Result<(), Error> {
    // Near, a strip should stay in the cache. Far, each may cost a walk over the whole board.
    let most: u64 = if zoom == 0 { 1 << 17 } else { 1 << 22 };
    let [width, height] = [area.width(), area.height()].map(|cells| cells.div_ceil(1 << zoom));
    let rows = (1 << (most / width).max(1).ilog2()).min(height);
    let mut strip = zeros(width * rows, width, height)?;
    for above in (0..height).step_by(rows as usize) {
        let rows = rows.min(height - above);
        let top = area.top().wrapping_add_unsigned(above << zoom);
        strip.truncate((width * rows) as usize);
        let part = Rect::new(area.left(), top, area.width(), rows << zoom);
        board.render(part, zoom, &mut strip)?;
        strip.chunks_exact(width as usize).for_each(&mut *visit);
    }
    Ok(())
}
