//! `SparseGrid`, `SparseGridNd` and `find_cycle`, through their public interfaces.

mod cycle;
mod dimensions;
mod edit;
mod grid;
mod memory;
#[cfg(feature = "serde")]
mod stored;

use life_core::{SparseGrid, SparseGridNd};

conformance!(tiles, SparseGrid::new());
conformance!(single_cells, SparseGridNd::<2>::from_cells([]).unwrap());

const GLIDER: &str = ".#. ..# ###";

/// The live cells of rows that are drawn with `#` and parted by spaces.
fn cells(picture: &str) -> impl Iterator<Item = (i64, i64)> {
    let rows = picture.split_whitespace().zip(0..);
    rows.flat_map(|(row, y)| row.match_indices('#').map(move |(x, _)| (x as i64, y)))
}

fn drawn(picture: &str) -> SparseGrid {
    SparseGrid::from_cells(cells(picture)).unwrap()
}
