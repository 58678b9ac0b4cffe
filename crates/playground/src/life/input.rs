//! What the mouse, fingers and keys do to the board and the view.

use life_core::Rect;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::picture::GRID_ZOOM;
use super::stamps::Stamp;
use super::{DRAWING_ZOOM, Life};
use crate::Result;

/// How far the eraser reaches from the pointer, in pixels.
const ERASER: i32 = 6;

type Pixel = (i32, i32);

/// What a press on the board does.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Tool {
    #[default]
    Pan,
    Draw,
    Erase,
    Stamp,
}

/// The tool in hand, and where the pointers are.
#[derive(Default)]
pub(super) struct Hand {
    pub(super) tool: Tool,
    pub(super) stamp: Stamp,
    /// The state last chosen to draw in, which the present rule may lack.
    state: u8,
    pub(super) hover: Option<Pixel>,
    /// The pointers that are down, by the browser's numbers.
    pressed: Vec<(i32, Pixel)>,
    gesture: Gesture,
}

#[derive(Clone, Copy, Default)]
enum Gesture {
    /// One pointer is down and has done nothing, since a second finger may follow.
    Waiting,
    /// The tool is putting cells in this state.
    Stroke(u8),
    #[default]
    Drag,
    /// Two fingers, and their distance when the zoom last changed.
    Pinch(f64),
}

impl Hand {
    pub(super) fn is_pressing(&self) -> bool {
        !self.pressed.is_empty()
    }

    /// The point between the first two fingers, and their distance.
    fn pinch(&self) -> Option<(Pixel, f64)> {
        let [(_, a), (_, b), ..] = self.pressed[..] else {
            return None;
        };
        let distance = f64::from(a.0 - b.0).hypot((a.1 - b.1).into());
        Some((((a.0 + b.0) / 2, (a.1 + b.1) / 2), distance.max(1.0)))
    }
}

/// Whether [`Life::key`] has a use for this key.
#[wasm_bindgen]
pub fn is_life_key(key: &str) -> bool {
    key.starts_with("Arrow") || key == "Enter" || key.len() == 1 && "+=-0 nzyrf".contains(key)
}

#[wasm_bindgen]
impl Life {
    /// Takes up a tool, by its name. Draw zooms in, if need be, until the cells can be told apart.
    pub fn set_tool(&mut self, tool: &str) -> Result {
        self.hand.tool = serde_json::from_value(tool.into())?;
        if self.hand.tool == Tool::Draw {
            self.zoom_to_draw();
        }
        Ok(())
    }

    /// Picks the state in which cells are drawn and stamped.
    pub fn set_state(&mut self, state: u8) {
        self.hand.state = state;
    }

    /// A pointer goes down. Any button but the first drags.
    pub fn press(&mut self, pointer: i32, x: i32, y: i32, button: i32) {
        self.hand.pressed.retain(|(id, _)| *id != pointer);
        // The first finger of a pinch often slides before the second lands. That was no stroke.
        if self.hand.is_pressing() && matches!(self.hand.gesture, Gesture::Stroke(_)) {
            self.cancel_edit();
        }
        let hand = &mut self.hand;
        hand.pressed.push((pointer, (x, y)));
        hand.gesture = match hand.pinch() {
            Some((_, distance)) => Gesture::Pinch(distance),
            None if button != 0 || hand.tool == Tool::Pan => Gesture::Drag,
            None => Gesture::Waiting,
        };
    }

    /// A pointer moves, down or not.
    pub fn point(&mut self, pointer: i32, x: i32, y: i32) -> Result {
        self.hand.hover = Some((x, y));
        let before = self.hand.pinch();
        let Some((_, at)) = self.hand.pressed.iter_mut().find(|(id, _)| *id == pointer) else {
            return Ok(());
        };
        let from = std::mem::replace(at, (x, y));
        match (self.hand.gesture, before.zip(self.hand.pinch())) {
            (Gesture::Pinch(start), Some(((from, _), (to, distance)))) => {
                self.view.pan(to.0 - from.0, to.1 - from.1);
                let steps = (distance / start).log2().round();
                self.view.zoom_at(to.0, to.1, steps as i32);
                self.hand.gesture = Gesture::Pinch(start * steps.exp2());
            }
            (Gesture::Drag | Gesture::Pinch(_), _) => self.view.pan(x - from.0, y - from.1),
            _ if self.hand.tool == Tool::Stamp => {}
            _ if self.is_too_far_to_draw() => {
                self.hand.gesture = Gesture::Drag;
                self.view.pan(x - from.0, y - from.1);
            }
            _ => self.apply_tool(from, (x, y))?,
        }
        Ok(())
    }

    /// A pointer comes up. If it has done nothing yet, that was a click.
    pub fn release(&mut self, pointer: i32, x: i32, y: i32) -> Result {
        let was_down = self.hand.pressed.iter().any(|(id, _)| *id == pointer);
        self.hand.pressed.retain(|(id, _)| *id != pointer);
        match self.hand.gesture {
            Gesture::Waiting if was_down => self.click((x, y)),
            _ => Ok(()),
        }
    }

    /// A pointer leaves the screen, or the browser takes it over.
    pub fn leave(&mut self, pointer: i32) {
        self.hand.pressed.retain(|(id, _)| *id != pointer);
        self.hand.hover = None;
    }

    /// The wheel turns by this many steps, with the pointer on a pixel.
    pub fn wheel(&mut self, x: i32, y: i32, steps: i32) {
        self.view.zoom_at(x, y, steps);
    }

    /// A key is pressed. The tool works in the middle of the screen.
    pub fn key(&mut self, key: &str, with_shift: bool) -> Result {
        let cell = 1 << self.view.zoom().max(0);
        let stride = if with_shift { cell } else { cell.max(64) };
        self.hand.hover = Some(self.middle());
        match key {
            "ArrowLeft" => self.view.pan(stride, 0),
            "ArrowRight" => self.view.pan(-stride, 0),
            "ArrowUp" => self.view.pan(0, stride),
            "ArrowDown" => self.view.pan(0, -stride),
            "+" | "=" => self.zoom(1),
            "-" => self.zoom(-1),
            "0" => self.fit(),
            " " => self.toggle()?,
            "n" => self.step()?,
            "z" => self.undo(),
            "y" => self.redo(),
            "r" => self.turn(),
            "f" => self.flip(),
            "Enter" if self.hand.tool != Tool::Pan => {
                self.hand.gesture = Gesture::Waiting;
                self.click(self.middle())?;
            }
            _ => {}
        }
        Ok(())
    }
}

impl Life {
    /// The chosen state, or 1 if the rule lacks that.
    pub(super) fn drawing_state(&self) -> u8 {
        match self.hand.state {
            state if (1..self.board.automaton().states()).contains(&state.into()) => state,
            _ => 1,
        }
    }

    pub(super) fn zoom_to_draw(&mut self) {
        if self.view.zoom() < DRAWING_ZOOM {
            self.zoom(DRAWING_ZOOM - self.view.zoom());
        }
    }

    /// Whether Draw is in hand while the cells are too small to aim at.
    pub(super) fn is_too_far_to_draw(&self) -> bool {
        self.hand.tool == Tool::Draw && self.view.zoom() < GRID_ZOOM
    }

    fn click(&mut self, (x, y): Pixel) -> Result {
        if self.is_too_far_to_draw() {
            self.view.zoom_at(x, y, DRAWING_ZOOM - self.view.zoom());
            return Ok(());
        }
        self.apply_tool((x, y), (x, y))
    }

    /// The state that a stroke from this pixel paints. Drawing over the same state erases.
    fn state_of_stroke(&self, (x, y): Pixel) -> Result<u8> {
        let (x, y) = self.view.cell_at(x, y);
        Ok(match self.hand.tool {
            Tool::Erase => 0,
            Tool::Draw if self.board.get(x, y)? == self.drawing_state() => 0,
            _ => self.drawing_state(),
        })
    }

    /// Uses the tool along a line of pixels. A whole stroke is undone at once.
    fn apply_tool(&mut self, from: Pixel, to: Pixel) -> Result {
        let state = match self.hand.gesture {
            Gesture::Stroke(state) => state,
            _ => {
                self.checkpoint()?;
                self.state_of_stroke(from)?
            }
        };
        self.hand.gesture = Gesture::Stroke(state);
        self.hand.hover = Some(to);
        self.revision += 1;
        if self.hand.tool == Tool::Stamp {
            if let Some(stamp) = self.hovering_stamp()? {
                self.board.paste(&stamp, (0, 0), state)?;
            }
            return Ok(());
        }
        let length = (to.0 - from.0).abs().max((to.1 - from.1).abs()).max(1);
        for i in 0..=length {
            let x = from.0 + (to.0 - from.0) * i / length;
            let y = from.1 + (to.1 - from.1) * i / length;
            if self.hand.tool == Tool::Erase && self.view.zoom() < GRID_ZOOM {
                let corners = [-ERASER, ERASER].map(|by| self.view.cell_at(x + by, y + by));
                let [first, last] = corners.map(|(x, y)| Rect::new(x, y, 1, 1));
                self.board.erase(first.union(last))?;
            } else {
                let (x, y) = self.view.cell_at(x, y);
                self.board.set(x, y, state)?;
            }
        }
        Ok(())
    }
}
