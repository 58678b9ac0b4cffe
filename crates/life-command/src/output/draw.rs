//! Boards as characters.

use std::io::{self, IsTerminal};

use life_core::{Palette, Rect, Stepper, Viewport, frame};

use super::report::Report;
use crate::error::Result;

/// The columns and rows of standard output, if it is a terminal.
pub(crate) fn screen() -> Option<(u16, u16)> {
    let size = || terminal_size::terminal_size_of(io::stdout());
    // Some terminals give no size.
    (io::stdout().is_terminal()).then(|| size().map_or((80, 24), |(x, y)| (x.0, y.0)))
}

/// A way to show a few pixels as one character.
#[derive(Clone, Copy)]
pub(crate) enum Glyphs {
    Plain,
    HalfBlocks,
    /// In the place of Braille, for cells that are two or more pixels across.
    WideHalfBlocks,
    Braille,
}

impl Glyphs {
    /// The pixels that a screen holds, across and down.
    pub(crate) fn dots(self, (columns, rows): (u16, u16)) -> (u32, u32) {
        let (across, down) = match self {
            Glyphs::Plain => (1, 1),
            Glyphs::HalfBlocks => (1, 2),
            Glyphs::WideHalfBlocks | Glyphs::Braille => (2, 4),
        };
        (across * u32::from(columns), down * u32::from(rows))
    }

    pub(crate) fn lines(self, board: &dyn Stepper, view: &Viewport) -> Result<Vec<String>> {
        let (width, height) = (view.width() as usize, view.height() as usize);
        let mut pixels = vec![false; width * height];
        view.draw(board, Palette::new(true, false), &mut pixels)?;
        let is_lit = |x, y| x < width && y < height && pixels[y * width + x];
        let (across, down) = self.dots((1, 1));
        let line = |y| {
            let glyph = |x| self.glyph(|dx, dy| is_lit(x + dx, y + dy));
            (0..width).step_by(across as usize).map(glyph).collect()
        };
        Ok((0..height).step_by(down as usize).map(line).collect())
    }

    fn glyph(self, is_lit: impl Fn(usize, usize) -> bool) -> char {
        const HALVES: [char; 4] = [' ', '▀', '▄', '█'];
        /// The place of each dot, in the order of the bits that Unicode gives them.
        const X: [usize; 8] = [0, 0, 0, 1, 1, 1, 0, 1];
        const Y: [usize; 8] = [0, 1, 2, 0, 1, 2, 3, 3];
        let bit = |dot: usize| usize::from(is_lit(X[dot], Y[dot]));
        match self {
            Glyphs::Plain => ['.', '#'][bit(0)],
            Glyphs::HalfBlocks => HALVES[bit(0) | bit(1) << 1],
            Glyphs::WideHalfBlocks => HALVES[bit(0) | bit(2) << 1],
            Glyphs::Braille => {
                let bits: usize = (0..8).map(|dot| bit(dot) << dot).sum();
                char::from_u32(0x2800 + bits as u32).unwrap_or(' ')
            }
        }
    }
}

/// Puts the board in the report, if it fits: in `#` and `.`, or on a terminal in smaller dots.
pub(crate) fn sketch(board: &dyn Stepper, report: &mut Report) -> Result {
    /// A drawing this tall is worth scrolling for.
    const SCROLL: u16 = 50;
    /// The largest drawing that goes to a file or a pipe.
    const PAGE: (u16, u16) = (120, 120);

    let (area, all) = (
        frame(board),
        [Glyphs::Plain, Glyphs::HalfBlocks, Glyphs::Braille],
    );
    let (room, choices) = match screen() {
        Some((columns, rows)) => ((columns, rows.max(SCROLL)), &all[..]),
        None => (PAGE, &all[..1]),
    };
    let fitting = choices.iter().find(|glyphs| {
        let (across, down) = glyphs.dots(room);
        area.width() <= across.into() && area.height() <= down.into()
    });
    match fitting {
        Some(glyphs) => {
            let mut view = Viewport::new(area.width() as u32, area.height() as u32);
            view.fit(area);
            (glyphs.lines(board, &view)?.iter()).for_each(|line| report.line(line));
        }
        None => excuse(area, report),
    }
    Ok(())
}

/// Says why the report has no drawing.
pub(crate) fn excuse(area: Rect, report: &mut Report) {
    let (width, height) = (area.width(), area.height());
    let note = format!("{width} × {height} cells are too many to draw; -o saves them");
    report.notes.push(note);
}
