//! What the mouse, fingers and keys do to the board and the view.

use life_core::{Grid, Placement, Rect, Stepper, Transform, Viewport};
use wasm_bindgen::prelude::*;

use super::{Life, patterns};
use crate::Result;

/// How far the eraser reaches from the pointer, in pixels.
const ERASER: i32 = 6;

type Pixel = (i32, i32);

/// What a press on the board does.
#[wasm_bindgen]
#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    /// Drags the view.
    Pan = "pan",
    /// Makes cells alive.
    Draw = "draw",
    /// Kills cells.
    Erase = "erase",
    /// Adds a classic pattern.
    Stamp = "stamp",
}

/// The tool in hand, and where the pointers are.
pub(super) struct Hand {
    tool: Tool,
    stamp: Option<Grid>,
    transform: Transform,
    hover: Option<Pixel>,
    /// The pointers that are down, by the browser's numbers.
    pressed: Vec<(i32, Pixel)>,
    gesture: Gesture,
}

#[derive(Clone, Copy)]
enum Gesture {
    /// One pointer is down and has done nothing, since a second finger may follow.
    Waiting,
    /// The tool has changed the board.
    Stroke,
    Drag,
    /// Two fingers, and their distance when the zoom last changed.
    Pinch(f64),
}

impl Default for Hand {
    fn default() -> Hand {
        Hand {
            tool: Tool::Pan,
            stamp: None,
            transform: Transform::Identity,
            hover: None,
            pressed: Vec::new(),
            gesture: Gesture::Drag,
        }
    }
}

impl Hand {
    /// What a press would stamp, with its middle under the pointer, if that is on the board.
    pub(super) fn hovering_stamp(
        &self,
        view: &Viewport,
        board: &dyn Stepper,
    ) -> Option<(&Grid, Placement)> {
        let stamp = self.stamp.as_ref().filter(|_| self.tool == Tool::Stamp)?;
        let (x, y) = self.hover.map(|(x, y)| view.cell_at(x, y))?;
        let (dx, dy) = (self.transform).apply(stamp.width() as i64 / 2, stamp.height() as i64 / 2);
        let placement = Placement::offset(x - dx, y - dy).transform(self.transform);
        let is_on_board = board.topology().area().contains(x, y);
        is_on_board.then_some((stamp, placement.clipped()))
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

#[wasm_bindgen]
impl Life {
    /// Takes up a tool, and the classic pattern that the stamp uses.
    pub fn set_tool(&mut self, tool: Tool, classic: &str) -> Result {
        self.hand.stamp = Some(patterns::classic(classic)?);
        self.hand.tool = tool;
        Ok(())
    }

    /// Turns the stamp clockwise.
    pub fn turn(&mut self) {
        self.hand.transform = self.hand.transform.then(Transform::RotateRight);
    }

    /// Flips the stamp from left to right.
    pub fn flip(&mut self) {
        self.hand.transform = self.hand.transform.then(Transform::FlipX);
    }

    /// The stamp as it would land, in `#` and `.`.
    pub fn stamp_text(&self) -> Result<String> {
        let Some(stamp) = &self.hand.stamp else {
            return Ok(String::new());
        };
        Ok(stamp.transformed(self.hand.transform)?.to_string())
    }

    /// A pointer goes down. Any button but the first drags.
    pub fn press(&mut self, pointer: i32, x: i32, y: i32, button: i32) {
        let hand = &mut self.hand;
        hand.pressed.retain(|(id, _)| *id != pointer);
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
            _ => self.apply_tool(from, (x, y))?,
        }
        Ok(())
    }

    /// A pointer comes up. If it has done nothing yet, that was a click.
    pub fn release(&mut self, pointer: i32, x: i32, y: i32) -> Result {
        let was_down = self.hand.pressed.iter().any(|(id, _)| *id == pointer);
        self.hand.pressed.retain(|(id, _)| *id != pointer);
        match self.hand.gesture {
            Gesture::Waiting if was_down => self.apply_tool((x, y), (x, y)),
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

    /// A key is pressed on the board. The tool works in the middle of the screen.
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
            "r" => self.turn(),
            "f" => self.flip(),
            "Enter" if self.hand.tool != Tool::Pan => {
                self.hand.gesture = Gesture::Waiting;
                self.apply_tool(self.middle(), self.middle())?;
            }
            _ => {}
        }
        Ok(())
    }
}

impl Life {
    /// Uses the tool along a line of pixels. A whole stroke is undone at once.
    fn apply_tool(&mut self, from: Pixel, to: Pixel) -> Result {
        if matches!(self.hand.gesture, Gesture::Waiting) {
            self.hand.gesture = Gesture::Stroke;
            self.edit(|_| Ok(()))?;
        }
        self.hand.hover = Some(to);
        if self.hand.tool == Tool::Stamp {
            if let Some((stamp, placement)) = self.hand.hovering_stamp(&self.view, &self.board) {
                self.board.stamp(stamp, placement)?;
            }
            return Ok(());
        }
        let alive = self.hand.tool == Tool::Draw;
        // Near enough, the eraser takes single cells.
        let reach = if alive || self.view.zoom() >= 3 {
            0
        } else {
            ERASER
        };
        let length = (to.0 - from.0).abs().max((to.1 - from.1).abs()).max(1);
        for i in 0..=length {
            let x = from.0 + (to.0 - from.0) * i / length;
            let y = from.1 + (to.1 - from.1) * i / length;
            let corners = [-reach, reach].map(|by| self.view.cell_at(x + by, y + by));
            let [first, last] = corners.map(|(x, y)| Rect::new(x, y, 1, 1));
            self.board.set_area(first.union(last), alive)?;
        }
        Ok(())
    }
}
