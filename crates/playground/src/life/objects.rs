//! The list of the objects that a board settles into.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use life_census::{Kind, Object};
use life_core::{Edges, Grid, SparseGrid, find_cycle};
use life_io::{Format, Metadata};
use serde::Serialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use super::Life;
use super::board::MOST_CELLS;
use super::unroll::{Piece, unroll};
use crate::{Error, Result, grouped};

/// The generations within which a board must settle.
const LIMIT: u64 = 100_000;
/// An object with more cells than this gets no picture.
const MOST_CELLS_DRAWN: u128 = 4000;

/// One kind of object, as the page lists it.
#[derive(Serialize)]
struct Row {
    count: u64,
    name: String,
    /// Its apgcode, or nothing if it cannot live on the plane.
    code: String,
    picture: Picture,
}

/// The `viewBox` of an SVG, and the `d` of a path in it.
#[derive(Serialize)]
struct Picture {
    view_box: String,
    path: String,
}

/// The rows so far, each under a text that tells its kind from all others.
#[derive(Default)]
struct Tally(BTreeMap<String, Row>);

#[wasm_bindgen]
impl Life {
    /// The board as RLE, for [`census`].
    pub fn board_for_census(&self) -> Result<String> {
        let rule = self.board.automaton().rule();
        let Some((rule, _)) = rule.zip(self.board.surface().topology()) else {
            return Err(Error::new(
                "objects can be found only under a two-state rule on the 3 × 3 block, \
                 and on the plane, a box or a torus",
            ));
        };
        if rule.next(0) {
            return Err(Error::new(
                "objects cannot be told apart under a rule with B0",
            ));
        }
        if self.board.two_state().is_none() {
            return Err(Error::new("the board is too large to look for objects in"));
        }
        if self.board.population() > MOST_CELLS.into() {
            return Err(Error::new(
                "there are too many cells to look for objects in",
            ));
        }
        self.board.to_text(Format::Rle, &Metadata::default())
    }
}

/// Runs an RLE pattern on its own board until it settles. Gives JSON: a `summary`, and the `rows`
/// of the list, commonest first.
#[wasm_bindgen]
pub fn census(rle: &str) -> Result<String> {
    let pattern = life_io::parse(rle)?;
    let mut tally = Tally::default();
    let settled_by = match pattern.is_bounded() {
        true => tally.add_bounded(pattern.to_grid()?)?,
        false => tally.add_plane(&pattern.to_sparse()?)?,
    };
    let mut rows = Vec::from_iter(tally.0.into_values());
    rows.sort_by_key(|row| Reverse(row.count));
    let summary = match settled_by.map(grouped) {
        None => format!(
            "The board has not settled in {} generations.",
            grouped(LIMIT)
        ),
        Some(generation) if rows.is_empty() => {
            format!("By generation {generation}, nothing is left.")
        }
        Some(generation) => format!("By generation {generation}, the board holds:"),
    };
    Ok(json!({ "summary": summary, "rows": rows }).to_string())
}

impl Tally {
    /// Adds what a pattern settles into, and returns a generation by which it has, if it does.
    fn add_plane(&mut self, pattern: &SparseGrid) -> Result<Option<u64>> {
        let Some(ash) = life_census::settle(pattern, LIMIT)? else {
            return Ok(None);
        };
        for object in ash.objects() {
            let row = self
                .0
                .entry(object.apgcode().into())
                .or_insert_with(|| Row {
                    count: 0,
                    name: describe(object),
                    code: object.apgcode().into(),
                    picture: picture(object.cells()),
                });
            row.count += 1;
        }
        Ok(Some(ash.generation()))
    }

    /// As [`add_plane`](Self::add_plane), for a box or a torus. That has settled once it repeats.
    fn add_bounded(&mut self, mut grid: Grid) -> Result<Option<u64>> {
        let Some(cycle) = find_cycle(&mut grid, LIMIT)? else {
            return Ok(None);
        };
        let name = match grid.edges() {
            Edges::Wrap => "pattern that needs the wrap",
            _ => "pattern that needs the edge",
        };
        for Piece { cells, is_free } in unroll(&grid, cycle.period)? {
            if is_free && self.add_plane(&cells)?.is_some() {
                continue;
            }
            let picture = picture(&cells);
            let row = self.0.entry(picture.path.clone()).or_insert(Row {
                count: 0,
                name: name.into(),
                code: String::new(),
                picture,
            });
            row.count += 1;
        }
        Ok(Some(grid.generation()))
    }
}

fn describe(object: &Object) -> String {
    let period = object.period();
    match (object.name(), object.kind()) {
        (Some(name), _) => name.into(),
        (_, Kind::StillLife) => "still life".into(),
        (_, Kind::Oscillator) => format!("oscillator of period {period}"),
        (_, Kind::Spaceship) => format!("spaceship of period {period}"),
        _ => format!("growing pattern of period {period}"),
    }
}

fn picture(cells: &SparseGrid) -> Picture {
    /// Smaller objects are drawn at the same scale as one of this side.
    const LEAST_SIDE: u64 = 6;
    let bounds = cells.bounds().unwrap_or_default();
    let square =
        |(x, y): (i64, i64)| format!("M{} {}h1v1h-1z", x - bounds.left(), y - bounds.top());
    let side = bounds.width().max(bounds.height()).max(LEAST_SIDE);
    let [left, top] = [bounds.width(), bounds.height()].map(|length| (side - length) as f64 / -2.0);
    Picture {
        view_box: format!("{left} {top} {side} {side}"),
        path: match cells.population() <= MOST_CELLS_DRAWN {
            true => cells.live_cells().map(square).collect(),
            false => String::new(),
        },
    }
}
