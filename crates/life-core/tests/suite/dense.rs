//! `Grid`, through its public methods.

use life_core::{Edges, Grid, Topology};

use crate::model::Model;

conformance!(dead_edges, Grid::new(70, 41).unwrap());
conformance!(
    narrow_torus,
    Grid::new(21, 33).unwrap().with_edges(Edges::Wrap)
);
conformance!(provided_methods, Model::new(Topology::Unbounded));
