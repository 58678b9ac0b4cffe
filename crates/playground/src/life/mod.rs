//! A board under any rule, with a screen, a speed and a history.

mod board;
mod controls;
mod examples;
mod files;
mod history;
mod input;
mod objects;
mod picture;
mod run;
mod shape;
mod stamps;
mod stored;
mod unroll;

use life_core::{Grid, Rect, Viewport};
use life_io::Metadata;
use wasm_bindgen::prelude::*;

use crate::Result;
use board::Board;
pub use examples::example_menu;
use history::History;
pub use input::is_life_key;
use input::{Hand, Tool};
pub use objects::census;
use run::Pace;
use stored::Keeping;

/// The longest side in the Side menu, and of a board that is shown whole and filled with soup.
const LONGEST_SIDE: u64 = 4096;
/// The side of a soup on any larger board.
const SOUP_SIDE: u64 = 256;
/// The zoom at which a cell is easy to hit: 16 pixels across.
const DRAWING_ZOOM: i32 = 4;

/// What to tell the visitor about a command, if anything.
type Note = Option<String>;

/// The Life view.
#[wasm_bindgen]
pub struct Life {
    board: Board,
    /// The pattern's name, author and comments.
    metadata: Metadata,
    view: Viewport,
    /// Rises whenever the board changes other than by running.
    revision: u32,
    history: History,
    hand: Hand,
    pace: Pace,
    keeping: Keeping,
    is_dark: bool,
}

#[wasm_bindgen]
impl Life {
    /// An empty plane. Its screen is a phone's until [`set_screen`](Self::set_screen) is called.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Life> {
        Ok(Life {
            board: Board::blank(Default::default(), Default::default())?,
            metadata: Metadata::default(),
            view: Viewport::new(360, 300),
            revision: 0,
            history: History::default(),
            hand: Hand::default(),
            pace: Pace::default(),
            keeping: Keeping::default(),
            is_dark: false,
        })
    }

    /// Sets the screen's size in pixels, and its theme.
    pub fn set_screen(&mut self, width: u32, height: u32, is_dark: bool) {
        self.view.resize(width, height);
        self.is_dark = is_dark;
    }

    /// Shows all of a bounded board, or the live cells of an endless or a huge one.
    pub fn fit(&mut self) {
        self.view.fit(match self.whole_board() {
            Some(area) => area,
            None => self.board.bounds().unwrap_or(Rect::new(0, 0, 1, 1)),
        });
        self.zoom((DRAWING_ZOOM - self.view.zoom()).min(0));
    }

    /// Zooms in about the middle of the screen, or out if `steps` is negative.
    pub fn zoom(&mut self, steps: i32) {
        let (x, y) = self.middle();
        self.view.zoom_at(x, y, steps);
    }

    /// Starts again with no cells, at generation 0, and near enough to draw.
    pub fn clear(&mut self) -> Result<Note> {
        self.pace.stop();
        let note = self.start_on(self.board.emptied()?, Metadata::default(), "Cleared.");
        if self.hand.tool == Tool::Draw {
            self.zoom_to_draw();
        }
        Ok(note)
    }

    /// Starts again from a random soup, in the state chosen for drawing.
    pub fn soup(&mut self, seed: u32) -> Result<Note> {
        let area = self
            .whole_board()
            .unwrap_or(Rect::new(0, 0, SOUP_SIDE, SOUP_SIDE));
        // Rules that count over a wide range die out from the thinner soup that suits the others.
        let density = if self.board.automaton().range() > 1 {
            0.5
        } else {
            0.35
        };
        let soup = Grid::random(
            area.width() as usize,
            area.height() as usize,
            density,
            seed.into(),
        )?;
        let mut board = self.board.emptied()?;
        board.paste(&soup, (0, 0), self.drawing_state())?;
        Ok(self.start_on(board, Metadata::default(), "A random soup."))
    }
}

impl Life {
    fn middle(&self) -> (i32, i32) {
        let [x, y] = [self.view.width(), self.view.height()].map(|side| (side / 2) as i32);
        (x, y)
    }

    /// The board's cells, unless it is endless or huge.
    fn whole_board(&self) -> Option<Rect> {
        let area = self.board.surface().area();
        (area.width().max(area.height()) <= LONGEST_SIDE).then_some(area)
    }

    /// Puts another pattern in place of this one. The note is `what`, and says how to go back.
    fn start_on(&mut self, board: Board, metadata: Metadata, what: &str) -> Note {
        let had_cells = self.board.population() > 0;
        self.replace(board);
        self.metadata = metadata;
        self.fit();
        Some(match had_cells {
            true => format!("{what} Undo brings back the last board."),
            false => what.into(),
        })
    }
}
