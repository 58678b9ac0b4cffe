//! The board's colours, and its picture.

use life_core::{Palette, Viewport};
use wasm_bindgen::{Clamped, prelude::*};

use super::Life;
use crate::Result;

/// The least zoom at which lines part the cells: 8 pixels a cell.
pub(super) const GRID_ZOOM: i32 = 3;

/// Red, green, blue and alpha.
type Colour = [u8; 4];

struct Theme {
    dead: Colour,
    live: Colour,
    off_board: Colour,
    /// Of a stamp that has not been placed yet.
    ghost: Colour,
}

const LIGHT: Theme = Theme {
    dead: [255, 255, 255, 255],
    live: [15, 95, 89, 255],
    off_board: [208, 214, 221, 255],
    ghost: [217, 119, 6, 255],
};

const DARK: Theme = Theme {
    dead: [16, 21, 27, 255],
    live: [94, 234, 212, 255],
    off_board: [44, 54, 66, 255],
    ghost: [251, 191, 36, 255],
};

#[wasm_bindgen]
impl Life {
    /// The screen's pixels as red, green, blue and alpha.
    pub fn picture(&self) -> Result<Clamped<Vec<u8>>> {
        let (theme, colours) = (self.theme(), self.colours());
        let mut pixels = vec![theme.dead; self.view.width() as usize * self.view.height() as usize];
        self.board
            .draw(&self.view, &colours, theme.off_board, &mut pixels)?;

        if let Some(stamp) = self.hovering_stamp()? {
            let mut mask = vec![false; pixels.len()];
            self.view
                .draw(&stamp, Palette::new(true, false), &mut mask)?;
            let covered = pixels.iter_mut().zip(mask).filter(|(_, is_set)| *is_set);
            covered.for_each(|(pixel, _)| *pixel = theme.ghost);
        }
        if self.view.zoom() >= GRID_ZOOM {
            draw_grid(&self.view, colours[0], theme.off_board, &mut pixels);
        }
        Ok(Clamped(pixels.into_flattened()))
    }

    /// The picture's width in pixels.
    pub fn picture_width(&self) -> u32 {
        self.view.width()
    }
}

impl Life {
    fn theme(&self) -> &'static Theme {
        if self.is_dark { &DARK } else { &LIGHT }
    }

    /// A colour for each state. A rule file keeps its own. In any other rule, black and white give
    /// way to the theme's dead and live colours.
    pub(super) fn colours(&self) -> Vec<Colour> {
        let automaton = self.board.automaton();
        let is_themed = automaton.rule_file().is_none();
        let colour = |state| match automaton.color(state as u8) {
            [0, 0, 0] if is_themed => self.theme().dead,
            [255, 255, 255] if is_themed => self.theme().live,
            [red, green, blue] => [red, green, blue, 255],
        };
        (0..automaton.states()).map(colour).collect()
    }
}

/// Draws a faint line along the top and the left of each cell of the board.
fn draw_grid(view: &Viewport, background: Colour, off_board: Colour, pixels: &mut [Colour]) {
    // A sixth of the way from the background to grey.
    let mut line = background.map(|part| ((5 * u16::from(part) + 128) / 6) as u8);
    line[3] = 255;
    let cell_size = 1_usize << view.zoom();
    let (x, y) = view.cell_at(0, 0);
    let (left, top) = view.pixel_of(x, y);
    let [first_column, first_row] = [left, top].map(|at| at.rem_euclid(cell_size as i32) as usize);
    for (y, row) in pixels.chunks_mut(view.width().max(1) as usize).enumerate() {
        let (skip, step) = match y % cell_size == first_row {
            true => (0, 1),
            false => (first_column, cell_size),
        };
        for pixel in row.iter_mut().skip(skip).step_by(step) {
            if *pixel != off_board {
                *pixel = line;
            }
        }
    }
}
