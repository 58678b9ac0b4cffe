//! `SparseGrid` and `SparseGridNd`, through their public methods.

use life_core::{SparseGrid, SparseGridNd};

conformance!(tiles, SparseGrid::new());
conformance!(hash_set, SparseGridNd::<2>::from_cells([]).unwrap());
