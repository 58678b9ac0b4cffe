//! What the controls beside the board must show.

use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::shape::{shape_menu, side_menu};
use super::stamps::STAMPS;
use super::{Life, Tool};
use crate::{Result, grouped};

#[wasm_bindgen]
impl Life {
    /// The controls and the figures, as JSON.
    pub fn controls(&self) -> Result<String> {
        let (tool, stamp) = (self.hand.tool, &self.hand.stamp);
        let preview = stamp
            .cells()?
            .to_string()
            .replace('.', " ")
            .replace('#', "■");
        let [red, green, blue, _] = self.colours()[usize::from(self.drawing_state())];
        let controls = json!({
            "generation": { "textContent": grouped(self.board.generation()) },
            "population": { "textContent": grouped(self.board.population()) },
            "rate": { "textContent": grouped(self.pace.rate().round() as u128) },
            "note": { "title": self.tip() },
            "toggle": { "textContent": if self.is_running() { "Pause" } else { "Play" } },
            "undo": { "disabled": !self.history.can_undo() },
            "redo": { "disabled": !self.history.can_redo() },
            "speed": { "value": self.pace.speed().to_string(), "ariaValueText": self.pace.describe() },
            "stride": { "textContent": self.pace.describe() },
            "tool-pan": { "checked": tool == Tool::Pan },
            "tool-draw": { "checked": tool == Tool::Draw },
            "tool-erase": { "checked": tool == Tool::Erase },
            "tool-stamp": { "checked": tool == Tool::Stamp },
            "stamps": { "hidden": tool != Tool::Stamp },
            "classic": { "options": STAMPS.map(|(name, _)| [name, name]), "value": stamp.name() },
            "preview": { "textContent": preview },
            "state": self.state_menu(),
            "swatch": { "variables": { "--colour": format!("rgb({red} {green} {blue})") } },
            "rule": { "value": self.board.automaton().to_string() },
            "shape": shape_menu(self.board.surface()),
            "side": side_menu(self.board.surface()),
        });
        Ok(controls.to_string())
    }

    /// A number that rises whenever the board changes, other than by running.
    pub fn revision(&self) -> u32 {
        self.revision
    }
}

impl Life {
    /// How to use the tool in hand. It stands in the note's place while there is no note.
    fn tip(&self) -> &'static str {
        match self.hand.tool {
            Tool::Pan => "Drag to move the view. Pinch or scroll to zoom.",
            Tool::Draw if self.is_too_far_to_draw() => {
                "Tap where you want to draw, to zoom in there."
            }
            Tool::Draw => "Tap or drag to draw. Tap a cell again to erase it.",
            Tool::Erase => "Tap or drag to erase.",
            Tool::Stamp => "Tap to place the pattern.",
        }
    }

    fn state_menu(&self) -> Value {
        let automaton = self.board.automaton();
        let is_wireworld = automaton.to_string() == "WireWorld";
        let label = |state: usize| match state {
            _ if automaton.rule_file().is_some() => format!("State {state}"),
            1..=3 if is_wireworld => format!("{state}: {}", ["head", "tail", "wire"][state - 1]),
            1 => "1: alive".into(),
            _ => format!("{state}: dying"),
        };
        json!({
            "options": Vec::from_iter((1..automaton.states()).map(|state| (state, label(state)))),
            "value": self.drawing_state().to_string(),
            "disabled": automaton.states() == 2,
        })
    }
}
