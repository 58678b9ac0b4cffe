//! The classic patterns that the Stamp tool places.

use life_core::{Grid, Placement, SparseGrid, Stepper, Transform};
use wasm_bindgen::prelude::*;

use super::{Life, Tool};
use crate::{Error, Result};

pub(super) const GLIDER: &str = "bo$2bo$3o!";
pub(super) const R_PENTOMINO: &str = "b2o$2o$bo!";
pub(super) const ACORN: &str = "bo$3bo$2o2b3o!";
pub(super) const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
    2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

/// Each one's name and RLE.
pub(super) const STAMPS: [(&str, &str); 7] = [
    ("Glider", GLIDER),
    ("Lightweight spaceship", "bo2bo$o$o3bo$4o!"),
    ("R-pentomino", R_PENTOMINO),
    ("Acorn", ACORN),
    ("Eater", "2o$obo$2bo$2b2o!"),
    ("Pentadecathlon", "2bo4bo$2ob4ob2o$2bo4bo!"),
    ("Gosper glider gun", GUN),
];

/// The stamp in hand.
#[derive(Default)]
pub(super) struct Stamp {
    /// Its place in [`STAMPS`].
    index: usize,
    pub(super) transform: Transform,
}

impl Stamp {
    pub(super) fn name(&self) -> &'static str {
        STAMPS[self.index].0
    }

    /// Its cells, turned as they would land.
    pub(super) fn cells(&self) -> Result<Grid> {
        let upright = life_io::parse(STAMPS[self.index].1)?.to_grid()?;
        Ok(upright.transformed(self.transform)?)
    }
}

#[wasm_bindgen]
impl Life {
    /// Picks the pattern to stamp, by its name.
    pub fn set_stamp(&mut self, name: &str) -> Result {
        let index = STAMPS.iter().position(|(known, _)| *known == name);
        self.hand.stamp.index = index.ok_or_else(|| Error::new("no stamp has that name"))?;
        Ok(())
    }

    /// Turns the stamp clockwise.
    pub fn turn(&mut self) {
        self.hand.stamp.transform = self.hand.stamp.transform.then(Transform::RotateRight);
    }

    /// Flips the stamp from left to right.
    pub fn flip(&mut self) {
        self.hand.stamp.transform = self.hand.stamp.transform.then(Transform::FlipX);
    }
}

impl Life {
    /// What a press would stamp, with its middle under the pointer, if that is on the board.
    pub(super) fn hovering_stamp(&self) -> Result<Option<SparseGrid>> {
        let hover = self.hand.hover.filter(|_| self.hand.tool == Tool::Stamp);
        let cell = hover.map(|(x, y)| self.view.cell_at(x, y));
        let Some((x, y)) = cell.filter(|&(x, y)| self.board.surface().area().contains(x, y)) else {
            return Ok(None);
        };
        let cells = self.hand.stamp.cells()?;
        let (left, top) = (x - cells.width() as i64 / 2, y - cells.height() as i64 / 2);
        let mut placed = SparseGrid::new();
        placed.stamp(&cells, Placement::offset(left, top).clipped())?;
        Ok(Some(placed))
    }
}
