//! A Life board with a screen, a speed and a history.

mod input;
mod objects;
mod patterns;
mod run;

use life_core::{
    Blend, Edges, Grid, Palette, Placement, Rect, SparseGrid, Stepper, Topology, Viewport,
};
use serde_json::json;
use wasm_bindgen::{Clamped, prelude::*};

use crate::Result;
use input::Hand;
pub use objects::census;
pub use patterns::classics;
use run::Pace;

type Board = Box<dyn Stepper + Send + Sync>;

/// The most bytes that an unbounded board may take.
const MEMORY: usize = 256 << 20;
const UNDO_DEPTH: usize = 32;
/// The side of a soup on the plane.
const SOUP: u64 = 256;

/// The shape of a board, as the page names it.
#[wasm_bindgen]
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// Unbounded.
    Plane = "plane",
    /// With dead edges.
    Box = "box",
    /// With wrapped edges.
    Torus = "torus",
}

/// The Life view.
#[wasm_bindgen]
pub struct Life {
    board: Board,
    /// The board before each edit and each run, oldest first.
    history: Vec<Board>,
    view: Viewport,
    hand: Hand,
    pace: Pace,
    is_dark: bool,
}

#[wasm_bindgen]
impl Life {
    /// An empty plane on a screen with no size.
    #[wasm_bindgen(constructor)]
    #[expect(clippy::new_without_default, reason = "only the page makes one")]
    pub fn new() -> Life {
        Life {
            board: Box::new(plane()),
            history: Vec::new(),
            view: Viewport::new(0, 0),
            hand: Hand::default(),
            pace: Pace::default(),
            is_dark: false,
        }
    }

    /// Sets the screen's size in pixels, and its theme.
    pub fn set_screen(&mut self, width: u32, height: u32, is_dark: bool) {
        self.view.resize(width, height);
        self.is_dark = is_dark;
    }

    /// Shows all of a bounded board, or the live cells of the plane.
    pub fn fit(&mut self) {
        const NEAREST: i32 = 3;
        self.view.fit(match self.board.topology() {
            Topology::Unbounded => self.board.bounds().unwrap_or(Rect::new(0, 0, 1, 1)),
            bounded => bounded.area(),
        });
        self.zoom((NEAREST - self.view.zoom()).min(0));
    }

    /// Zooms in about the middle of the screen, or out if `steps` is negative.
    pub fn zoom(&mut self, steps: i32) {
        let (x, y) = self.middle();
        self.view.zoom_at(x, y, steps);
    }

    /// Goes back to before the last edit or run.
    pub fn undo(&mut self) {
        if let Some(board) = self.history.pop() {
            self.board = board;
            self.pace.stop();
        }
    }

    /// Kills every cell, and starts again from generation 0.
    pub fn clear(&mut self) -> Result {
        self.pace.stop();
        self.edit(|board| {
            board.set_area(Rect::ALL, false)?;
            board.set_generation(0)
        })
    }

    /// Starts again from a random soup, which fills a bounded board.
    pub fn soup(&mut self, seed: u32) -> Result {
        let (width, height) = match self.board.topology() {
            Topology::Bounded { width, height, .. } => (width, height),
            _ => (SOUP, SOUP),
        };
        let soup = Grid::random(width as usize, height as usize, 0.35, seed.into())?;
        if self.board.topology() == Topology::Unbounded {
            let mut board = plane().with_rule(self.board.rule())?;
            board.paste(&soup, 0, 0)?;
            self.replace(Box::new(board));
            return Ok(());
        }
        self.edit(|board| {
            board.stamp(&soup, Placement::at(0, 0).blend(Blend::Replace))?;
            board.set_generation(0)
        })
    }

    /// Changes the rule, given in any notation or by name.
    pub fn set_rule(&mut self, text: &str) -> Result {
        let rule = text.parse()?;
        self.edit(|board| board.set_rule(rule))
    }

    /// Moves the cells to a board of another shape. A bounded one is `side` cells across, and
    /// keeps the cells round the middle of the screen.
    pub fn set_shape(&mut self, shape: Shape, side: u32) -> Result {
        if shape == Shape::Plane {
            let mut board = plane().with_rule(self.board.rule())?;
            board.set_generation(self.board.generation())?;
            board.paste(&self.board, 0, 0)?;
            self.replace(Box::new(board));
        } else {
            let (x, y) = self.middle();
            let ((x, y), half) = (self.view.cell_at(x, y), i64::from(side / 2));
            let kept = Rect::new(x - half, y - half, side.into(), side.into());
            let edges = if shape == Shape::Torus {
                Edges::Wrap
            } else {
                Edges::Dead
            };
            self.replace(Box::new(self.board.window(kept)?.with_edges(edges)));
        }
        Ok(())
    }

    /// What the page shows beside the picture, as JSON. Large numbers are text.
    pub fn status(&self) -> String {
        let (shape, size) = match self.board.topology() {
            Topology::Bounded {
                width,
                height,
                edges,
            } => (
                if edges == Edges::Wrap { "torus" } else { "box" },
                format!("{width} × {height}"),
            ),
            _ => ("plane", String::new()),
        };
        json!({
            "generation": self.board.generation().to_string(),
            "population": self.board.population().to_string(),
            "rate": self.pace.rate(),
            "rule": self.board.rule().to_string(),
            "shape": shape,
            "size": size,
            "running": self.pace.is_running(),
            "undoable": !self.history.is_empty(),
            "width": self.view.width(),
        })
        .to_string()
    }

    /// The screen's pixels as red, green, blue and alpha.
    pub fn picture(&self) -> Result<Clamped<Vec<u8>>> {
        let colours: [u32; 4] = match self.is_dark {
            true => [0x5eead4ff, 0x10151bff, 0x232b35ff, 0xfbbf24ff],
            false => [0x0f5f59ff, 0xffffffff, 0xe2e6eaff, 0xd97706ff],
        };
        let [live, dead, off_board, ghost] = colours.map(u32::to_be_bytes);
        let mut pixels = vec![dead; self.view.width() as usize * self.view.height() as usize];
        let palette = Palette::new(live, dead).off_board(off_board);
        self.view.draw(&self.board, palette, &mut pixels)?;

        if let Some((stamp, placement)) = self.hand.hovering_stamp(&self.view, &self.board) {
            let (mut layer, mut mask) = (SparseGrid::new(), vec![false; pixels.len()]);
            layer.stamp(stamp, placement)?;
            self.view
                .draw(&layer, Palette::new(true, false), &mut mask)?;
            let covered = pixels.iter_mut().zip(mask).filter(|(_, is_set)| *is_set);
            covered.for_each(|(pixel, _)| *pixel = ghost);
        }
        Ok(Clamped(pixels.into_flattened()))
    }
}

impl Life {
    fn middle(&self) -> (i32, i32) {
        let [x, y] = [self.view.width(), self.view.height()].map(|side| (side / 2) as i32);
        (x, y)
    }

    /// Makes a change that can be undone. One that fails leaves the board as it was.
    fn edit(
        &mut self,
        change: impl FnOnce(&mut Board) -> std::result::Result<(), life_core::Error>,
    ) -> Result {
        let before = self.board.try_clone();
        change(&mut self.board)?;
        match before {
            Ok(board) => self.remember(board),
            Err(_) => self.history.clear(), // memory is short, so give it to the board
        }
        Ok(())
    }

    fn replace(&mut self, board: Board) {
        let before = std::mem::replace(&mut self.board, board);
        self.remember(before);
        self.fit();
    }

    fn remember(&mut self, board: Board) {
        if self.history.len() == UNDO_DEPTH {
            self.history.remove(0);
        }
        self.history.push(board);
    }
}

fn plane() -> SparseGrid {
    SparseGrid::new().with_memory_limit(MEMORY)
}
