//! The crate's tests, in one program so that they link once.

mod apgsearch;
mod collections;
mod finding;
mod golly;
mod objects;
mod search;
mod settling;
mod statistics;
#[cfg(feature = "serde")]
mod stored;
mod symmetry;

use std::collections::BTreeMap;

use life_census::Ash;
use life_census::life_core::{Rule, SparseGrid};

const GLIDER: &str = "bo$2bo$3o!";
const R_PENTOMINO: &str = "b2o$2o$bo!";
const GOSPER_GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
    2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
const RULES: [(&str, &str); 3] = [
    ("life", "B3/S23"),
    ("highlife", "B36/S23"),
    ("tlife", "B3/S2-i34q"),
];

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

/// RLE or an apgcode.
fn pattern(text: &str) -> SparseGrid {
    life_io::parse(text).unwrap().to_sparse().unwrap()
}

/// Several of those, each moved by some offset.
fn scene(parts: &[(&str, i64, i64)]) -> SparseGrid {
    let moved = |&(text, dx, dy): &(&str, i64, i64)| {
        let cells = pattern(text).live_cells().collect::<Vec<_>>();
        cells.into_iter().map(move |(x, y)| (x + dx, y + dy))
    };
    SparseGrid::from_cells(parts.iter().flat_map(moved)).unwrap()
}

/// The objects as apgsearch's tables list them: `apgcode:count` in ASCII order, or `-`.
fn listing(ash: &Ash) -> String {
    let mut counts = BTreeMap::new();
    for object in ash.objects() {
        *counts.entry(object.apgcode()).or_insert(0) += 1;
    }
    let entries: Vec<_> = counts
        .iter()
        .map(|(code, count)| format!("{code}:{count}"))
        .collect();
    if entries.is_empty() {
        "-".into()
    } else {
        entries.join(" ")
    }
}
