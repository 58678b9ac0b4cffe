//! A game of push-up four, with the computer's part in it and the games that it replaced.

mod review;
mod settings;
mod view;

use pushup_four::{Game, Level, Opponent, Player};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::{Error, Result};
use review::Findings;
pub use review::review;

/// How many replaced games Undo can bring back.
const EARLIER_GAMES: usize = 20;

/// The push-up four view.
#[wasm_bindgen]
pub struct Four {
    game: Game,
    computer: Option<Player>,
    level: Level,
    /// The games that a new one replaced, oldest first.
    earlier: Vec<Game>,
    /// The games that Undo left for an earlier one, the next to redo last.
    later: Vec<Game>,
    marks: Marks,
}

/// What is shown about the present position. Any change to the game clears it all.
#[derive(Default)]
struct Marks {
    /// Whether the last move has yet to be animated.
    is_move_new: bool,
    hint: Option<usize>,
    review: Option<Findings>,
    /// Which of the review's blunders the board shows, in place of the end of the game.
    shown_blunder: Option<usize>,
}

/// What is kept over a reload. A change to it needs a new `version`, and must still read this one.
#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    game: Game,
    computer: Option<Player>,
    level: String,
    earlier: Vec<Game>,
    #[serde(default)]
    later: Vec<Game>,
}

#[wasm_bindgen]
impl Four {
    /// The standard game, against an easy computer.
    #[wasm_bindgen(constructor)]
    #[expect(clippy::new_without_default, reason = "only the page makes one")]
    pub fn new() -> Four {
        Four {
            game: Game::default(),
            computer: Some(Player::Yellow),
            level: Level::Easy,
            earlier: Vec::new(),
            later: Vec::new(),
            marks: Marks::default(),
        }
    }

    /// The games and the settings as JSON, for [`restore`](Self::restore).
    pub fn stored(&self) -> Result<String> {
        Ok(serde_json::to_string(&Stored {
            version: 1,
            game: self.game.clone(),
            computer: self.computer,
            level: self.level.to_string(),
            earlier: self.earlier.clone(),
            later: self.later.clone(),
        })?)
    }

    /// Carries on from an earlier visit.
    pub fn restore(&mut self, stored: &str) -> Result {
        let read = || -> Result<Four> {
            let stored: Stored = serde_json::from_str(stored)?;
            if stored.version != 1 {
                return Err(Error::new("a newer page stored it"));
            }
            Ok(Four {
                game: stored.game,
                computer: stored.computer,
                level: stored.level.parse()?,
                earlier: stored.earlier,
                later: stored.later,
                marks: Marks::default(),
            })
        };
        *self = read().map_err(|error| error.during("the last visit's game cannot be read"))?;
        Ok(())
    }

    /// Starts again with the same size and rules.
    pub fn start_again(&mut self) -> Result {
        let (board, rules) = (self.game.board(), self.game.rules());
        self.replace(Game::with_rules(board.rows(), board.columns(), rules)?);
        Ok(())
    }

    /// Pushes a disc into a column, counted from 0.
    pub fn play(&mut self, column: usize) -> Result {
        let made = self.game.play(column)?;
        // The computer may move by itself in a game that Undo has just brought back.
        if Some(made.player) != self.computer {
            self.later.clear();
        }
        self.marks = Marks {
            is_move_new: true,
            ..Marks::default()
        };
        Ok(())
    }

    /// Takes back moves until it is a person's turn. With none to take back, it returns to the game
    /// that this one replaced.
    pub fn undo(&mut self) {
        if self.has_person_moved() {
            while self.game.undo().is_some() && self.awaits_computer() {}
        } else if let Some(game) = self.earlier.pop() {
            self.later.push(std::mem::replace(&mut self.game, game));
        }
        self.marks = Marks::default();
    }

    /// Does again what [`undo`](Self::undo) took back.
    pub fn redo(&mut self) {
        self.marks = Marks::default();
        if self.game.redo_moves().len() > 0 {
            while self.game.redo().is_some() && self.awaits_computer() {}
            self.marks.is_move_new = true;
        } else if let Some(game) = self.later.pop() {
            self.earlier.push(std::mem::replace(&mut self.game, game));
        }
    }

    /// Marks a column as the one to try, in place of any other.
    pub fn set_hint(&mut self, column: usize) {
        self.marks.hint = Some(column);
    }

    /// Whether a person is to move.
    pub fn awaits_person(&self) -> bool {
        !self.game.status().is_over() && !self.awaits_computer()
    }

    /// Whether the computer is to move.
    pub fn awaits_computer(&self) -> bool {
        !self.game.status().is_over() && self.computer == Some(self.game.turn())
    }

    /// The game as JSON, for [`choose`] and [`review`].
    pub fn game(&self) -> Result<String> {
        Ok(serde_json::to_string(&self.game)?)
    }

    /// The level at which to [`choose`] the next move: the computer's own, or the best for a hint.
    pub fn level_to_think_at(&self) -> String {
        match self.awaits_computer() {
            true => self.level.to_string(),
            false => Level::Top.to_string(),
        }
    }
}

impl Four {
    fn has_person_moved(&self) -> bool {
        (self.game.moves()).any(|made| Some(made.player) != self.computer)
    }

    /// Starts a game, and keeps the present one for Undo if a person has played in it.
    fn replace(&mut self, game: Game) {
        let is_worth_keeping = self.has_person_moved() || self.game.redo_moves().len() > 0;
        let before = std::mem::replace(&mut self.game, game);
        if is_worth_keeping {
            if self.earlier.len() >= EARLIER_GAMES {
                self.earlier.remove(0);
            }
            self.earlier.push(before);
        }
        self.later.clear();
        self.marks = Marks::default();
    }
}

/// The column that a player of this level picks in a [game](Four::game).
#[wasm_bindgen]
pub fn choose(game: &str, level: &str, seed: u32) -> Result<usize> {
    let game: Game = serde_json::from_str(game)?;
    Ok(Opponent::new(level.parse()?, seed.into()).choose(&game)?)
}
