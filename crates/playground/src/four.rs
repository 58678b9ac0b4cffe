//! A game of push-up four, and its picture as HTML.

use std::fmt::Write;

use pushup_four::{Game, Level, Move, Opponent, Player, Rules, Status};
use serde_json::from_value;
use wasm_bindgen::prelude::*;

use crate::Result;

/// The push-up four view.
#[wasm_bindgen]
pub struct Four {
    game: Game,
    computer: Option<Player>,
    /// The move to animate.
    fresh: Option<Move>,
}

#[wasm_bindgen]
impl Four {
    /// A new game. The rules come by their serde names, and `computer` is a colour or empty.
    #[wasm_bindgen(constructor)]
    pub fn new(
        rows: usize,
        columns: usize,
        line_length: usize,
        both_lines: &str,
        full_board: &str,
        computer: &str,
    ) -> Result<Four> {
        let rules = Rules::new()
            .with_line_length(line_length)
            .with_both_lines(from_value(both_lines.into())?)
            .with_full_board(from_value(full_board.into())?);
        Ok(Four {
            game: Game::with_rules(rows, columns, rules)?,
            computer: computer.parse().ok(),
            fresh: None,
        })
    }

    /// Pushes a disc into a column, counted from 0.
    pub fn play(&mut self, column: usize) -> Result {
        self.fresh = Some(self.game.play(column)?);
        Ok(())
    }

    /// Takes back moves until it is a person's turn.
    pub fn undo(&mut self) {
        while self.game.undo().is_some() && self.awaits_computer() {}
        self.fresh = None;
    }

    /// Plays again what [`undo`](Self::undo) took back.
    pub fn redo(&mut self) {
        while let Some(again) = self.game.redo() {
            self.fresh = Some(again);
            if !self.awaits_computer() {
                break;
            }
        }
    }

    /// Whether there is a move to take back.
    pub fn can_undo(&self) -> bool {
        (self.game.moves()).any(|made| Some(made.player) != self.computer)
    }

    /// Whether there is a move to play again.
    pub fn can_redo(&self) -> bool {
        self.game.redo_moves().len() > 0
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.game.status().is_over()
    }

    /// Whether the computer is to move.
    pub fn awaits_computer(&self) -> bool {
        !self.is_over() && self.computer == Some(self.game.turn())
    }

    /// The game, for [`choose`].
    pub fn saved(&self) -> Result<String> {
        Ok(serde_json::to_string(&self.game)?)
    }

    /// The turn or the result, as HTML. It holds no text from outside.
    pub fn headline(&self) -> String {
        let with_disc = |player, verb| format!("<i class='disc {player}'></i> {player} {verb}");
        match self.game.status() {
            Status::Ongoing => with_disc(self.game.turn(), "to move"),
            Status::Won(player) => with_disc(player, "wins"),
            drawn => format!("The game is {drawn}"),
        }
    }

    /// A button for each column with its discs from the bottom, as HTML. The last move is marked
    /// for animation only once.
    pub fn columns(&mut self) -> Result<String> {
        let (board, fresh) = (self.game.board(), self.fresh.take());
        let lines = self.game.winning_lines();
        let winning: Vec<_> = lines.flat_map(|line| line.cells()).collect();
        let mut html = String::new();
        for column in 0..board.columns() {
            let pushed = fresh.filter(|made| made.column == column);
            let (mut label, mut discs) = (format!("Column {}", column + 1), String::new());
            for row in 0..board.height(column) {
                let player = board.get(row, column).unwrap_or(Player::Red);
                let mark = if winning.contains(&(row, column)) {
                    " winning"
                } else {
                    ""
                };
                write!(label, ", {player}{mark}")?;
                write!(discs, "<i class='disc {player}{mark}'></i>")?;
            }
            if let Some(player) = pushed.and_then(|made| made.ejected) {
                write!(discs, "<i class='disc {player} ejected'></i>")?;
            }
            let class = if pushed.is_some() { "pushed" } else { "" };
            write!(
                html,
                "<button class='{class}' value={column} aria-label='{label}'>\
                 <span>{discs}</span><b>{}</b></button>",
                column + 1
            )?;
        }
        Ok(html)
    }
}

/// The names of the levels, weakest first.
#[wasm_bindgen]
pub fn levels() -> Vec<String> {
    Level::ALL.map(|level| level.to_string()).into()
}

/// The column that a player of this level picks in a [saved](Four::saved) game.
#[wasm_bindgen]
pub fn choose(game: &str, level: &str, seed: u32) -> Result<usize> {
    let game: Game = serde_json::from_str(game)?;
    Ok(Opponent::new(level.parse()?, seed.into()).choose(&game)?)
}
