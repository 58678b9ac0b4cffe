//! The review of a finished game: each blunder, and the better move.

use pushup_four::{Analysis, Game, Limit, Player, Review, Solver, Value};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::Four;
use crate::{Result, counted};

/// For each position. It proves the forced wins that follow a bad opening on the standard board.
const LIMIT: Limit = Limit::Nodes(3_000_000);

#[derive(Serialize, Deserialize)]
pub(super) struct Findings {
    blunders: Vec<Blunder>,
    /// How many moves the limit left undecided, each of which may have been a blunder.
    unjudged: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Blunder {
    pub(super) moves_before: usize,
    player: Player,
    played: Analysis,
    pub(super) best: Analysis,
}

/// Reviews a [game](Four::game), and gives the findings as JSON for [`Four::set_review`].
#[wasm_bindgen]
pub fn review(game: &str) -> Result<String> {
    let game: Game = serde_json::from_str(game)?;
    let mut findings = Findings {
        blunders: Vec::new(),
        unjudged: 0,
    };
    for (moves_before, review) in Solver::new().review(&game, LIMIT)?.iter().enumerate() {
        if review.is_blunder() {
            findings.blunders.push(Blunder {
                moves_before,
                player: review.player(),
                played: review.played(),
                best: review.best(),
            });
        } else if !is_proven_sound(review) {
            findings.unjudged += 1;
        }
    }
    Ok(serde_json::to_string(&findings)?)
}

/// Whether a move is proven not to be a blunder.
fn is_proven_sound(review: &Review) -> bool {
    matches!(
        (review.played().value, review.best().value),
        (Value::Win { .. }, _) | (_, Value::Loss { .. }) | (Value::Draw, Value::Draw)
    )
}

impl Blunder {
    pub(super) fn describe(&self) -> String {
        format!(
            "Move {}: {} played column {}, which {}. Column {} {}.",
            self.moves_before + 1,
            self.player,
            self.played.column + 1,
            outcome(self.played.value),
            self.best.column + 1,
            outcome(self.best.value),
        )
    }
}

/// What a move with this proven value does. The moves counted are the winner's.
fn outcome(value: Value) -> String {
    let verb = if value > Value::Draw { "wins" } else { "loses" };
    match (value, value.moves()) {
        (Value::Win { plies: 1 } | Value::Loss { plies: 1 }, _) => format!("{verb} at once"),
        (_, Some(moves)) => format!("{verb} in {}", counted(moves, "move")),
        (_, None) => "draws".into(),
    }
}

#[wasm_bindgen]
impl Four {
    /// Whether the game is over and has yet to be reviewed.
    pub fn awaits_review(&self) -> bool {
        self.game.status().is_over() && self.marks.review.is_none()
    }

    /// Takes what [`review`] found.
    pub fn set_review(&mut self, findings: &str) -> Result {
        self.marks.review = Some(serde_json::from_str(findings)?);
        Ok(())
    }

    /// Shows the position before one of the blunders, or the end again if that one is shown.
    pub fn toggle_blunder(&mut self, index: usize) {
        let shown = &mut self.marks.shown_blunder;
        *shown = (*shown != Some(index)).then_some(index);
    }
}

impl Four {
    pub(super) fn shown_blunder(&self) -> Option<&Blunder> {
        let blunders = &self.marks.review.as_ref()?.blunders;
        blunders.get(self.marks.shown_blunder?)
    }

    /// The review as HTML, with a button for each blunder.
    pub(super) fn review_html(&self) -> String {
        let Some(Findings { blunders, unjudged }) = &self.marks.review else {
            return match self.awaits_review() {
                true => "<p>Reviewing the game…</p>".into(),
                false => "<p>A finished game is reviewed here.</p>".into(),
            };
        };
        let mut html = match blunders.len() {
            0 => "<p>No blunder was found.".into(),
            count => format!(
                "<p>{}. Choose a move to see it.",
                counted(count as u64, "blunder")
            ),
        };
        if *unjudged > 0 {
            html += &format!(" {} could not be judged.", counted(*unjudged, "move"));
        }
        html += "</p>";
        for (index, blunder) in blunders.iter().enumerate() {
            html += &format!(
                "<button id='blunder-{index}' value={index} aria-pressed={}>{}</button>",
                self.marks.shown_blunder == Some(index),
                blunder.describe()
            );
        }
        html
    }
}
