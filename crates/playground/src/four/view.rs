//! The game as HTML and in words. None of it holds text from outside.

use pushup_four::{BothLines, Game, Player, Status};
use serde_json::json;
use wasm_bindgen::prelude::*;

use super::Four;

#[wasm_bindgen]
impl Four {
    /// The board, the buttons and the review, as JSON. A move is marked for animation only once.
    pub fn controls(&mut self) -> String {
        let is_move_new = std::mem::take(&mut self.marks.is_move_new);
        let mut shown = self.game.clone();
        let (marked, note) = match self.shown_blunder() {
            Some(blunder) => {
                while shown.moves().len() > blunder.moves_before {
                    shown.undo();
                }
                (Some(blunder.best.column), blunder.describe())
            }
            None => (self.marks.hint, self.note()),
        };
        let (rows, columns) = (shown.board().rows(), shown.board().columns());
        json!({
            "headline": { "html": headline(&shown) },
            "columns": {
                "html": columns_html(&shown, marked, is_move_new),
                "variables": { "--rows": rows, "--columns": columns },
            },
            "advice": { "textContent": note, "className": "note" },
            "review": { "html": self.review_html() },
            "back": { "disabled": !self.has_person_moved() && self.earlier.is_empty() },
            "again": { "disabled": self.game.redo_moves().len() == 0 && self.later.is_empty() },
            "hint": { "disabled": !self.awaits_person() },
        })
        .to_string()
    }
}

impl Four {
    /// What has just happened, and what to do next.
    fn note(&self) -> String {
        if let Some(column) = self.marks.hint {
            return format!("Try column {}.", column + 1);
        }
        let mut sentences = Vec::new();
        if let Some(last) = self.game.last_move() {
            if self.computer == Some(last.player) {
                sentences.push(format!("The computer played column {}.", last.column + 1));
            }
            if let Some(owner) = last.ejected {
                sentences.push(format!("{owner} lost a disc off the top."));
            }
        }
        sentences.extend(reason_for_win(&self.game));
        if !self.has_person_moved() {
            if !self.earlier.is_empty() {
                sentences.push("This is a new game: Undo brings back the last one.".into());
            }
            sentences.push(format!(
                "If a move gives both players a line, {}.",
                both_lines(&self.game)
            ));
        }
        if self.awaits_computer() {
            sentences.push("Thinking…".into());
        }
        sentences.join(" ")
    }
}

/// The rule for when both players get a line, as the end of a sentence.
fn both_lines(game: &Game) -> &'static str {
    match game.rules().both_lines() {
        BothLines::MoverWins => "the mover wins",
        BothLines::OpponentWins => "the mover loses",
        _ => "it is a draw",
    }
}

/// Why the winner won, unless it was simply by making a line.
fn reason_for_win(game: &Game) -> Option<String> {
    let Status::Won(winner) = game.status() else {
        return None;
    };
    let mover = game.last_move()?.player;
    if game.winning_lines().any(|line| line.player() != winner) {
        let rule = both_lines(game);
        return Some(format!(
            "{mover}'s move gave both players a line, so {rule}."
        ));
    }
    (mover != winner).then(|| format!("{mover}'s move lifted {winner}'s discs into line."))
}

fn disc(owner: Player, class: &str) -> String {
    format!("<i class='disc {owner}{class}'></i>")
}

fn headline(game: &Game) -> String {
    match game.status() {
        Status::Ongoing => format!("{} {} to move", disc(game.turn(), ""), game.turn()),
        Status::Won(winner) => format!("{} {winner} wins", disc(winner, "")),
        drawn => format!("The game is {drawn}"),
    }
}

/// A button for each column, with its discs from the bottom. A disc that the last move ejected
/// stays above its column.
fn columns_html(game: &Game, marked: Option<usize>, is_move_new: bool) -> String {
    let board = game.board();
    let winning = Vec::from_iter(game.winning_lines().flat_map(|line| line.cells()));
    let mut html = String::new();
    for column in 0..board.columns() {
        let number = column + 1;
        let mut label = format!("Column {number}");
        let mut discs = String::new();
        for row in 0..board.rows() {
            if let Some(owner) = board.get(row, column) {
                let class = if winning.contains(&(row, column)) {
                    " winning"
                } else {
                    ""
                };
                label += &format!(", {owner}{class}");
                discs += &disc(owner, class);
            }
        }
        let last = game.last_move().filter(|last| last.column == column);
        if let Some(owner) = last.and_then(|last| last.ejected) {
            discs += &disc(owner, " ejected");
        }
        let class = match marked == Some(column) {
            true => "hinted",
            false if is_move_new && last.is_some() => "pushed",
            false => "",
        };
        html += &format!(
            "<button id='column-{number}' class='{class}' value={column} aria-label='{label}'>\
             <span>{discs}</span><b>{number}</b></button>"
        );
    }
    html
}
