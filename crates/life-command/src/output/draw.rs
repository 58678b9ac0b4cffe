//! Boards as characters.

use std::array;
use std::io::{self, IsTerminal};

use crossterm::style::{Color, Colored, Colors, ResetColor, SetColors};
use life_automata::World;
use life_core::{Rect, Viewport};

use super::report::Report;
use crate::board::any::AnyBoard;
use crate::error::Result;

/// The columns and rows of standard output, if it is a terminal.
pub(crate) fn screen() -> Option<(u16, u16)> {
    let size = || terminal_size::terminal_size_of(io::stdout());
    // Some terminals give no size.
    (io::stdout().is_terminal()).then(|| size().map_or((80, 24), |(x, y)| (x.0, y.0)))
}

/// The states of the 2 × 4 pixels from a character's top-left one, in the order of the bits that
/// Unicode gives to Braille dots.
type Dots = [u8; 8];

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

    /// The board with no colours. Only `Plain` tells one live state from another.
    fn lines(self, board: &AnyBoard, view: &Viewport) -> Result<Vec<String>> {
        let has_letters = matches!(self, Glyphs::Plain) && board.states() > 2;
        let glyph = |dots: Dots| match dots[0] {
            // These are RLE's letters.
            state @ 1..=24 if has_letters => char::from(b'A' + state - 1),
            _ => self.glyph(dots, 0),
        };
        let line = |row: Vec<Dots>| row.into_iter().map(glyph).collect();
        Ok(self
            .characters(board, view)?
            .into_iter()
            .map(line)
            .collect())
    }

    /// The board in its rule's colours, if it has more than two states or a rule file, and unless
    /// `NO_COLOR` is set.
    pub(crate) fn colored_lines(self, board: &AnyBoard, view: &Viewport) -> Result<Vec<String>> {
        let is_colored = |world: &&World| {
            let has_colors = board.states() > 2 || world.automaton().rule_file().is_some();
            has_colors && !Colored::ansi_color_disabled()
        };
        let Some(world) = board.world().filter(is_colored) else {
            return self.lines(board, view);
        };
        let color = |state| {
            let [r, g, b] = world.automaton().color(state);
            Color::Rgb { r, g, b }
        };
        let line = |row: Vec<Dots>| {
            let (mut line, mut in_use) = (String::new(), None);
            for dots in row {
                let (glyph, ink, paper) = self.colored_glyph(dots, world.background());
                if in_use.replace((ink, paper)) != Some((ink, paper)) {
                    line += &SetColors(Colors::new(color(ink), color(paper))).to_string();
                }
                line.push(glyph);
            }
            line + &ResetColor.to_string()
        };
        Ok(self
            .characters(board, view)?
            .into_iter()
            .map(line)
            .collect())
    }

    /// The dots of each character, row by row.
    fn characters(self, board: &AnyBoard, view: &Viewport) -> Result<Vec<Vec<Dots>>> {
        /// The place of each dot in its character.
        const X: [usize; 8] = [0, 0, 0, 1, 1, 1, 0, 1];
        const Y: [usize; 8] = [0, 1, 2, 0, 1, 2, 3, 3];
        let (width, height) = (view.width() as usize, view.height() as usize);
        let pixels = board.draw(view)?;
        let state = |x, y| match x < width && y < height {
            true => pixels[y * width + x],
            false => 0,
        };
        let (across, down) = self.dots((1, 1));
        let row = |y| {
            let dots = |x| array::from_fn(|dot| state(x + X[dot], y + Y[dot]));
            (0..width).step_by(across as usize).map(dots).collect()
        };
        Ok((0..height).step_by(down as usize).map(row).collect())
    }

    /// The character that shows every dot whose state is not `blank`.
    fn glyph(self, dots: Dots, blank: u8) -> char {
        const HALVES: [char; 4] = [' ', '▀', '▄', '█'];
        let bit = |dot: usize| usize::from(dots[dot] != blank);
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

    /// A character, and the states whose colours it and its background take. A character has only
    /// those two colours, so Braille dots all take that of the highest state among them.
    fn colored_glyph(self, dots: Dots, blank: u8) -> (char, u8, u8) {
        if let Glyphs::WideHalfBlocks = self {
            return ('▀', dots[0], dots[2]);
        }
        let highest = dots.into_iter().filter(|&state| state != blank).max();
        (self.glyph(dots, blank), highest.unwrap_or(blank), blank)
    }
}

/// Puts the board in the report, if it fits: a character a cell, or on a terminal in smaller dots.
pub(crate) fn sketch(board: &AnyBoard, report: &mut Report) -> Result {
    /// A drawing this tall is worth scrolling for.
    const SCROLL: u16 = 50;
    /// The largest drawing that goes to a file or a pipe.
    const PAGE: (u16, u16) = (120, 120);

    let (area, all) = (
        board.frame(),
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
