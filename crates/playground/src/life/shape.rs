//! Changing the rule, the shape or the size of the board, and keeping its cells.

use std::ops::Range;

use life_automata::{Automaton, Surface};
use life_io::automata::Reader;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::{LONGEST_SIDE, Life, Note};
use crate::{Error, Result, counted};

const SIDES: [u64; 4] = [64, 256, 1024, LONGEST_SIDE];
/// The least side that is picked for a pattern from the plane.
const USUAL_SIDE: u64 = 256;

/// A choice in the Board menu.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Plane,
    Box,
    Torus,
    KleinBottle,
    CrossSurface,
    Sphere,
}

/// Each shape, its value in the menu, and its label.
const SHAPES: [(Shape, &str, &str); 6] = [
    (Shape::Plane, "plane", "Plane"),
    (Shape::Box, "box", "Box"),
    (Shape::Torus, "torus", "Torus"),
    (Shape::KleinBottle, "klein", "Klein bottle"),
    (Shape::CrossSurface, "cross", "Cross-surface"),
    (Shape::Sphere, "sphere", "Sphere"),
];

impl Shape {
    /// `None` for a surface that the menu cannot make, such as a tube.
    fn of(surface: Surface) -> Option<Shape> {
        let (width, height) = size_of(surface).unwrap_or((1, 1));
        let mut shapes = SHAPES.into_iter().map(|(shape, ..)| shape);
        shapes.find(|shape| shape.with_size(width, height).is_ok_and(|it| it == surface))
    }

    fn with_size(self, width: u64, height: u64) -> Result<Surface> {
        let suffix = match self {
            Shape::Plane => String::new(),
            Shape::Box => format!("P{width},{height}"),
            Shape::Torus => format!("T{width},{height}"),
            Shape::KleinBottle => format!("K{width}*,{height}"),
            Shape::CrossSurface => format!("C{width},{height}"),
            Shape::Sphere => format!("S{}", width.max(height)),
        };
        Ok(suffix.parse()?)
    }
}

/// The width and the height, unless either is endless.
fn size_of(surface: Surface) -> Option<(u64, u64)> {
    surface.width().zip(surface.height())
}

/// The Board menu. A surface that it cannot make is listed by its suffix while it is in force.
pub(super) fn shape_menu(surface: Surface) -> Value {
    let mut options = Vec::from_iter(SHAPES.map(|(_, value, label)| json!([value, label])));
    let shape = Shape::of(surface);
    let value = match SHAPES.iter().find(|(listed, ..)| Some(*listed) == shape) {
        Some((_, value, _)) => value,
        None => {
            options.push(json!(["other", surface.to_string()]));
            "other"
        }
    };
    json!({ "options": options, "value": value })
}

/// The Side menu, which likewise lists any other size while it is in force.
pub(super) fn side_menu(surface: Surface) -> Value {
    let value = match size_of(surface) {
        Some((width, height)) if width == height => width.to_string(),
        Some((width, height)) => format!("{width} × {height}"),
        None => "Endless".into(),
    };
    let mut options = Vec::from_iter(SIDES.map(|side| side.to_string()));
    if !options.contains(&value) {
        options.push(value.clone());
    }
    json!({
        "options": Vec::from_iter(options.iter().map(|option| [option, option])),
        "value": value,
        "disabled": matches!(Shape::of(surface), None | Some(Shape::Plane)),
    })
}

#[wasm_bindgen]
impl Life {
    /// Changes the rule, given in any notation or by name. A suffix such as `:T64,64` changes the
    /// board too, and without one the board keeps its shape.
    pub fn set_rule(&mut self, text: &str) -> Result<Note> {
        let present = self.board.automaton();
        let (automaton, surface) = match text.trim().split_once(':') {
            // A rule from a file is known by its name only while it is in force.
            Some((name, suffix)) if name == present.to_string() => {
                let (_, surface) = Reader::new().parse_rule(&format!("Life:{suffix}"))?;
                (present.clone(), surface)
            }
            _ => Reader::new().parse_rule(text.trim())?,
        };
        self.move_to(automaton, surface.unwrap_or(self.board.surface()))
    }

    /// Changes to a shape from the Board menu. A bounded board keeps its size, and a pattern from an
    /// endless one gets the least side that holds it.
    pub fn set_shape(&mut self, value: &str) -> Result<Note> {
        let Some((shape, ..)) = SHAPES.into_iter().find(|(_, listed, _)| *listed == value) else {
            return Ok(None);
        };
        let (width, height) = size_of(self.board.surface()).unwrap_or_else(|| {
            let cells = self.board.bounds().unwrap_or_default();
            let needed = cells.width().max(cells.height()).max(USUAL_SIDE);
            let side = SIDES
                .into_iter()
                .find(|&side| side >= needed)
                .unwrap_or(LONGEST_SIDE);
            (side, side)
        });
        self.move_to(
            self.board.automaton().clone(),
            shape.with_size(width, height)?,
        )
    }

    /// Makes a bounded board a square of this side.
    pub fn set_side(&mut self, side: u32) -> Result<Note> {
        let shape = Shape::of(self.board.surface());
        let shape = shape.ok_or_else(|| Error::new("choose a shape from the Board menu first"))?;
        let surface = shape.with_size(side.into(), side.into())?;
        self.move_to(self.board.automaton().clone(), surface)
    }
}

impl Life {
    /// Moves the cells to a board with this rule and surface. The note counts any that are lost.
    pub(super) fn move_to(&mut self, automaton: Automaton, surface: Surface) -> Result<Note> {
        let old = self.board.surface();
        let cells = self.board.bounds().unwrap_or_default();
        let (x, y) = self.middle();
        let (x, y) = self.view.cell_at(x, y);
        let origin = (
            first_kept(old.width(), surface.width(), cells.left()..cells.right(), x),
            first_kept(
                old.height(),
                surface.height(),
                cells.top()..cells.bottom(),
                y,
            ),
        );
        let moved = self.board.moved(automaton, surface, origin)?;
        let lost = self.board.population() - moved.population();
        self.replace(moved);
        if surface.area() != old.area() {
            self.fit();
        }
        Ok((lost > 0).then(|| {
            let reason = match surface.area() == old.area() {
                true => "The new rule lacks the state of",
                false => "The new board has no place for",
            };
            format!(
                "{reason} {}. Undo brings back what was dropped.",
                counted(lost, "cell")
            )
        }))
    }
}

/// Along one direction, the old coordinate that becomes 0 on the new board. A side of `None` is
/// endless. `cells` is the pattern's span, and `looked_at` the cell in the middle of the screen.
fn first_kept(
    old_side: Option<u64>,
    new_side: Option<u64>,
    cells: Range<i64>,
    looked_at: i64,
) -> i64 {
    let Some(side) = new_side.filter(|_| new_side != old_side) else {
        return 0;
    };
    match side.checked_sub(cells.end.abs_diff(cells.start)) {
        Some(spare) => cells.start - (spare / 2) as i64,
        // The pattern is too long, so keep the stretch of it that is nearest to the screen.
        None => (looked_at - (side / 2) as i64).clamp(cells.start, cells.end - side as i64),
    }
}
