//! Pictures of a world.

use std::ops::{ControlFlow, Range};

use life_core::{Rect, Viewport};

use super::World;
use super::form::Form;
use crate::Error;
use crate::memory::filled;
use crate::output::Picture;

fn check_len(expected: u128, found: usize) -> Result<(), Error> {
    match expected == found as u128 {
        true => Ok(()),
        false => Err(life_core::Error::BufferSize { expected, found }.into()),
    }
}

/// The size of the picture of `area`.
fn size_of_picture(area: Rect, zoom: u32) -> [u128; 2] {
    [area.width(), area.height()].map(|cells| u128::from(cells).div_ceil(1 << zoom.min(64)))
}

impl World {
    /// Draws `area` at one byte a pixel, row by row. A pixel is the highest state in its square that
    /// differs from the background, or else the background.
    ///
    /// The squares are `2^zoom` cells across and start at the area's top-left cell, so the picture is
    /// `area.width().div_ceil(1 << zoom)` pixels wide, and likewise high. Cells outside `area` never
    /// count. A tree is never expanded, so any zoom is quick.
    ///
    /// # Errors
    ///
    /// [`BufferSize`](life_core::Error::BufferSize) unless `pixels` is exactly the picture's size.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_automata::life_core::Rect;
    /// use life_automata::{Surface, World};
    ///
    /// let mut world = World::new("WireWorld".parse()?, Surface::PLANE)?;
    /// world.set(2, 0, 1)?;
    /// world.set(3, 1, 3)?;
    /// let mut pixels = [9; 2];
    /// world.render(Rect::new(0, 0, 4, 2), 1, &mut pixels)?;
    /// assert_eq!(pixels, [0, 3]);
    /// # Ok::<(), life_automata::Error>(())
    /// ```
    pub fn render(&self, area: Rect, zoom: u32, pixels: &mut [u8]) -> Result<(), Error> {
        let [width, height] = size_of_picture(area, zoom);
        check_len(width * height, pixels.len())?;
        pixels.fill(self.background);
        let mut picture = Picture {
            area: area.into(),
            zoom: zoom.min(64),
            background: self.background,
            width: width as usize,
            pixels,
        };
        match &self.form {
            Form::Tree(tree) => tree.render(&mut picture),
            Form::Dense { cells, .. } => {
                let _ = cells.for_each_piece(area.into(), &mut |x, y, piece| {
                    picture.show_cells(x, y, piece);
                    ControlFlow::Continue(())
                });
            }
        }
        Ok(())
    }

    /// Draws what `view` shows into `pixels`, row by row. `colors` has a pixel for each state, and
    /// `off_board` is the one that shows no cell of the surface.
    ///
    /// Zoomed out, a pixel shows the highest state under it that differs from the background. It costs
    /// a [`render`](Self::render) of the cells shown, and one pass over `pixels`.
    ///
    /// # Errors
    ///
    /// [`BufferSize`](life_core::Error::BufferSize) unless `pixels` is exactly the screen's size, or if
    /// `colors` has too few. Also if the system has no memory for a byte a pixel.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_automata::life_core::Viewport;
    /// use life_automata::{Surface, World};
    ///
    /// let mut world = World::new("WireWorld".parse()?, Surface::bounded(4, 1)?)?;
    /// for (x, state) in (0..).zip([2, 1, 3]) {
    ///     world.set(x, 0, state)?;
    /// }
    /// let mut screen = ['?'; 6];
    /// world.draw(&Viewport::new(6, 1), &['.', '@', '~', '#'], ' ', &mut screen)?;
    /// assert_eq!(String::from_iter(screen), "~@#.  ");
    /// # Ok::<(), life_automata::Error>(())
    /// ```
    #[doc(alias = "print", alias = "display", alias = "to_string")]
    pub fn draw<P: Copy>(
        &self,
        view: &Viewport,
        colors: &[P],
        off_board: P,
        pixels: &mut [P],
    ) -> Result<(), Error> {
        let shown = self.shown(view, colors.len(), pixels.len())?;
        let [columns, rows] = &shown.axes;
        pixels.fill(off_board);
        let width = view.width() as usize;
        for y in rows.pixels.clone() {
            let states = &shown.states[rows.square_at(y) * shown.width..][..shown.width];
            let line = &mut pixels[y * width..][columns.pixels.clone()];
            for (x, pixel) in columns.pixels.clone().zip(line) {
                *pixel = colors[usize::from(states[columns.square_at(x)])];
            }
        }
        Ok(())
    }

    fn shown(&self, view: &Viewport, colors: usize, pixels: usize) -> Result<Shown, Error> {
        check_len(u128::from(view.width()) * u128::from(view.height()), pixels)?;
        let states = self.automaton.states();
        check_len(states as u128, colors.min(states))?;

        // The area starts at a square's edge, as the surface does. At the farthest zoom, though, the
        // plane has only 2^62 cells of each pixel.
        let area = view.area().intersection(self.surface.area());
        let zoom = (-view.zoom()).clamp(0, 62) as u32;
        let squares = size_of_picture(area, zoom);
        let states = filled(0, (squares[0] * squares[1]) as usize);
        let mut states = states.map_err(|full| full.error(usize::MAX))?;
        self.render(area, zoom, &mut states)?;

        let (left, top) = view.pixel_of(area.left(), area.top());
        let scale = view.zoom().max(0) as u32;
        let axis = |first: i32, squares: u128, screen: u32| {
            let first = i64::from(first);
            let len = if area.is_empty() {
                0
            } else {
                (squares as i64) << scale
            };
            let [start, end] = [first, first + len].map(|at| at.clamp(0, screen.into()) as usize);
            ScreenAxis {
                pixels: start..end,
                first,
                scale,
            }
        };
        Ok(Shown {
            axes: [
                axis(left, squares[0], view.width()),
                axis(top, squares[1], view.height()),
            ],
            width: squares[0] as usize,
            states,
        })
    }
}

/// The part of a world that a screen shows, at a byte for each cell or, zoomed out, each pixel.
struct Shown {
    states: Vec<u8>,
    width: usize,
    axes: [ScreenAxis; 2],
}

/// Where one direction of [`Shown::states`] lies on the screen.
struct ScreenAxis {
    pixels: Range<usize>,
    /// The pixel at which the first square starts, which may be off the screen.
    first: i64,
    /// A square is `2^scale` pixels across.
    scale: u32,
}

impl ScreenAxis {
    #[inline]
    fn square_at(&self, pixel: usize) -> usize {
        ((pixel as i64 - self.first) >> self.scale) as usize
    }
}
