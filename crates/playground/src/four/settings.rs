//! The menus that set the game's size, its rules and the computer's part.

use std::ops::RangeInclusive;

use pushup_four::{Game, Level};
use serde_json::{Value, from_value, json};
use wasm_bindgen::prelude::*;

use super::Four;
use crate::{Error, Result};

/// Each column must have a digit key.
const SIDES: RangeInclusive<usize> = 3..=9;
const LINE_LENGTHS: RangeInclusive<usize> = 2..=9;

#[wasm_bindgen]
impl Four {
    /// Changes a setting, named by its menu's id. A new size or rule starts a new game.
    pub fn set(&mut self, id: &str, value: &str) -> Result {
        let number = |range: RangeInclusive<usize>| {
            let number = value.parse().ok().filter(|number| range.contains(number));
            number.ok_or_else(|| {
                Error::new(format!(
                    "choose a number from {} to {}",
                    range.start(),
                    range.end()
                ))
            })
        };
        let mut rows = self.game.board().rows();
        let mut columns = self.game.board().columns();
        let mut rules = self.game.rules();
        match id {
            "computer" => {
                self.computer = value.parse().ok();
                self.marks.hint = None;
                return Ok(());
            }
            "level" => {
                self.level = value.parse()?;
                return Ok(());
            }
            "rows" => rows = number(SIDES)?,
            "width" => columns = number(SIDES)?,
            "length" => rules = rules.with_line_length(number(LINE_LENGTHS)?),
            "both" => rules = rules.with_both_lines(from_value(value.into())?),
            "full" => rules = rules.with_full_board(from_value(value.into())?),
            _ => return Err(Error::new(format!("there is no setting {id:?}"))),
        }
        self.replace(Game::with_rules(rows, columns, rules)?);
        Ok(())
    }

    /// The menus, as JSON.
    pub fn settings(&self) -> String {
        let (board, rules) = (self.game.board(), self.game.rules());
        let levels = Level::ALL.map(|level| {
            let name = level.to_string();
            [name.clone(), name[..1].to_uppercase() + &name[1..]]
        });
        json!({
            "computer": { "value": self.computer.map_or(json!("none"), |player| json!(player)) },
            "level": {
                "options": levels,
                "value": self.level.to_string(),
                "disabled": self.computer.is_none(),
            },
            "rows": number_menu(SIDES, board.rows()),
            "width": number_menu(SIDES, board.columns()),
            "length": number_menu(LINE_LENGTHS, rules.line_length()),
            "both": { "value": rules.both_lines() },
            "full": { "value": rules.full_board() },
        })
        .to_string()
    }
}

fn number_menu(range: RangeInclusive<usize>, chosen: usize) -> Value {
    let options = Vec::from_iter(range.map(|number| [number, number]));
    json!({ "options": options, "value": chosen.to_string() })
}
