//! Boards as characters.

use life_io::life_core::{Rect, Stepper, Topology};

use super::session::Report;
use super::{Result, Screen};

/// The largest drawing that goes to a file or a pipe.
const PAGE: Screen = Screen {
    columns: 120,
    rows: 120,
};

/// A way to show a few cells as one character.
#[derive(Clone, Copy)]
pub(super) enum Glyphs {
    Plain,
    HalfBlocks,
    Braille,
}

impl Glyphs {
    /// The dots that a screen holds, across and down.
    pub(super) fn dots(self, screen: Screen) -> (u64, u64) {
        let (across, down) = self.shape();
        (screen.columns * across as u64, screen.rows * down as u64)
    }

    /// The lines that show `area`, with a dot for each square of `2^zoom` cells.
    pub(super) fn lines(self, board: &dyn Stepper, area: Rect, zoom: u32) -> Result<Vec<String>> {
        let dots = |cells: u64| cells.div_ceil(1 << zoom) as usize;
        let (width, height) = (dots(area.width()), dots(area.height()));
        let mut pixels = vec![0; width * height];
        board.render(area, zoom, &mut pixels)?;
        let is_lit = |x, y| x < width && y < height && pixels[y * width + x] != 0;
        let (across, down) = self.shape();
        let line = |y| {
            let glyph = |x| self.glyph(|dx, dy| is_lit(x + dx, y + dy));
            (0..width).step_by(across).map(glyph).collect()
        };
        Ok((0..height).step_by(down).map(line).collect())
    }

    fn shape(self) -> (usize, usize) {
        match self {
            Glyphs::Plain => (1, 1),
            Glyphs::HalfBlocks => (1, 2),
            Glyphs::Braille => (2, 4),
        }
    }

    fn glyph(self, is_lit: impl Fn(usize, usize) -> bool) -> char {
        /// The place of each dot, in the order of the bits that Unicode gives them.
        const DOTS: [(usize, usize); 8] = [
            (0, 0),
            (0, 1),
            (0, 2),
            (1, 0),
            (1, 1),
            (1, 2),
            (0, 3),
            (1, 3),
        ];
        let bits = |count: usize| {
            let dots = DOTS[..count].iter();
            dots.rfold(0, |bits, &(x, y)| bits << 1 | usize::from(is_lit(x, y)))
        };
        match self {
            Glyphs::Plain => ['.', '#'][bits(1)],
            Glyphs::HalfBlocks => [' ', '▀', '▄', '█'][bits(2)],
            Glyphs::Braille => char::from_u32(0x2800 + bits(8) as u32).unwrap_or(' '),
        }
    }
}

/// All of a bounded board, or the live cells of an unbounded one.
pub(super) fn extent(board: &dyn Stepper) -> Rect {
    match board.topology() {
        Topology::Unbounded => board.bounds().unwrap_or_default(),
        bounded => bounded.area(),
    }
}

/// Puts the board in the report, if it fits: in `#` and `.`, or on a terminal in smaller dots.
pub(super) fn sketch(board: &dyn Stepper, screen: Option<Screen>, report: &mut Report) -> Result {
    /// A drawing this tall is worth scrolling for.
    const SCROLL: u64 = 50;

    let area = extent(board);
    let (room, choices): (_, &[_]) = match screen {
        Some(screen) => {
            let rows = screen.rows.max(SCROLL);
            let choices = &[Glyphs::Plain, Glyphs::HalfBlocks, Glyphs::Braille];
            (Screen { rows, ..screen }, choices)
        }
        None => (PAGE, &[Glyphs::Plain]),
    };
    let fitting = choices.iter().find(|glyphs| {
        let (across, down) = glyphs.dots(room);
        area.width() <= across && area.height() <= down
    });
    match fitting {
        Some(glyphs) => {
            let lines = glyphs.lines(board, area, 0)?;
            report.drawing = lines.into_iter().map(|line| line + "\n").collect();
        }
        None => excuse(area.width(), area.height(), report),
    }
    Ok(())
}

/// Says why the report has no drawing.
pub(super) fn excuse(width: u64, height: u64, report: &mut Report) {
    report.notes.push(format!(
        "note: {width} × {height} cells are too many to draw; -o saves them"
    ));
}
