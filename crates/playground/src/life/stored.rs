//! What is kept over a reload: the board as a pattern file, and the settings as JSON.
//!
//! A page that is closing cannot wait for its worker, so both are handed over as they change.

use life_automata::Surface;
use life_core::{Rect, Transform, Viewport};
use life_io::Format;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::run::now;
use super::{Life, Tool};
use crate::{Error, Result};

/// Browsers store about five million characters for a site, and the game needs some of them.
const LONGEST_TEXT: usize = 4_000_000;
/// RLE of more cells than this is seldom so short.
const MOST_CELLS_AS_RLE: u128 = 1 << 20;
/// A running board is stored again after a second, or after 20 times as long as it took.
const LEAST_PAUSE: f64 = 1000.0;
const PAUSE_FOR_EACH_MILLISECOND: f64 = 20.0;

/// Which board was handed over last.
#[derive(Default)]
pub(super) struct Keeping {
    revision: u32,
    generation: u64,
    /// When a running board is due again.
    next_time: f64,
}

/// A change to this needs a new `version`, and must still read this one.
#[derive(Serialize, Deserialize)]
struct Settings {
    version: u32,
    zoom: i32,
    /// The cell in the middle of the screen, and where its corner is from there in pixels.
    middle_cell: (i64, i64),
    corner: (i32, i32),
    speed: i32,
    is_playing: bool,
    tool: Tool,
    state: u8,
    stamp: String,
    /// Where the stamp's transform takes the cell `(1, 2)`, which tells the eight apart.
    stamp_turn: (i64, i64),
}

#[wasm_bindgen]
impl Life {
    /// The board as a pattern file, if it is time to store it. The text is empty if the board is too
    /// large to be stored.
    pub fn board_to_store(&mut self) -> Option<String> {
        let start = now();
        let has_run = self.keeping.generation != self.board.generation();
        let is_due = self.keeping.revision != self.revision
            || has_run && (!self.is_running() || start >= self.keeping.next_time);
        if !is_due || self.hand.is_pressing() {
            return None;
        }
        let text = self.short_text().unwrap_or_default();
        self.keeping = Keeping {
            revision: self.revision,
            generation: self.board.generation(),
            next_time: now() + LEAST_PAUSE.max((now() - start) * PAUSE_FOR_EACH_MILLISECOND),
        };
        Some(text)
    }

    /// The view, the speed and the tool, as JSON.
    pub fn settings_to_store(&self) -> Result<String> {
        let middle = self.middle();
        let middle_cell = self.view.cell_at(middle.0, middle.1);
        let (x, y) = self.view.pixel_of(middle_cell.0, middle_cell.1);
        Ok(serde_json::to_string(&Settings {
            version: 1,
            zoom: self.view.zoom(),
            middle_cell,
            corner: (x - middle.0, y - middle.1),
            speed: self.pace.speed(),
            is_playing: self.pace.is_playing(),
            tool: self.hand.tool,
            state: self.drawing_state(),
            stamp: self.hand.stamp.name().into(),
            stamp_turn: self.hand.stamp.transform.apply(1, 2),
        })?)
    }

    /// Carries on from an earlier visit, or plays the first example if there was none.
    pub fn restore(&mut self, board: Option<String>, settings: Option<String>) -> Result {
        let Some(board) = board else {
            return self.welcome();
        };
        let read = self.read(board.as_bytes());
        (self.board, self.metadata) =
            read.map_err(|error| error.during("the last visit's board cannot be read"))?;
        self.revision += 1;
        self.fit();
        let restored = settings.map_or(Ok(()), |settings| self.restore_settings(&settings));
        restored.map_err(|error| error.during("the last visit's settings cannot be read"))
    }
}

impl Life {
    fn short_text(&self) -> Option<String> {
        // Macrocell is short for the regular patterns that grow huge, but cannot hold a rule file.
        let suits_macrocell =
            self.board.surface() == Surface::PLANE && self.board.automaton().rule_file().is_none();
        let format = match self.board.population() {
            ..=MOST_CELLS_AS_RLE => Format::Rle,
            _ if suits_macrocell => Format::Macrocell,
            _ => return None,
        };
        let text = self.board.to_text(format, &self.metadata).ok()?;
        (text.len() <= LONGEST_TEXT).then_some(text)
    }

    fn restore_settings(&mut self, text: &str) -> Result {
        let settings: Settings = serde_json::from_str(text)?;
        if settings.version != 1 {
            return Err(Error::new("a newer page stored them"));
        }
        self.set_stamp(&settings.stamp)?;
        let mut transforms = Transform::ALL.into_iter();
        let transform = transforms.find(|it| it.apply(1, 2) == settings.stamp_turn);
        self.hand.stamp.transform = transform.unwrap_or_default();
        self.hand.tool = settings.tool;
        self.set_state(settings.state);
        self.set_speed(settings.speed);
        if settings.is_playing {
            self.toggle()?;
        }

        self.view = Viewport::new(self.view.width(), self.view.height());
        self.zoom(settings.zoom);
        // Fitting an empty rectangle puts its corner in the middle, and keeps the zoom.
        let (x, y) = settings.middle_cell;
        self.view.fit(Rect::new(x, y, 0, 0));
        self.view.pan(settings.corner.0, settings.corner.1);
        Ok(())
    }
}
