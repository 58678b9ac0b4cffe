//! Cellular automata with more than two states, wider ranges and other surfaces.
//!
//! Bring your own cell and your own rule, and a [`Field`] does the rest. This is WireWorld:
//!
//! ```
//! use life_automata::Field;
//!
//! #[derive(Clone, Copy, Debug, PartialEq)]
//! enum Cell { Empty, Head, Tail, Wire }
//! use Cell::*;
//!
//! let symbols = |c| ".@~#".find(c).map(|index| [Empty, Head, Tail, Wire][index]);
//! let mut circuit = Field::from_text("~@###", Empty, symbols)?;
//! circuit.step(|cell| match cell.center() {
//!     Head => Tail,
//!     Tail => Wire,
//!     Wire if matches!(cell.count(Head), 1 | 2) => Head,
//!     other => other,
//! });
//! assert_eq!(circuit.get(2, 0), Some(Head));
//! # Ok::<(), life_automata::Error>(())
//! ```
//!
//! Or name a rule, and a [`World`] runs it on vector instructions or by HashLife:
//!
//! ```
//! use life_automata::World;
//!
//! let mut world = World::new("Star Wars".parse()?, "K100*,100".parse()?)?; // on a Klein bottle
//! world.set(50, 50, 1)?;
//! world.set(51, 50, 1)?;
//! world.step()?;
//! assert_eq!(world.counts(), [0, 4, 2, 0]);
//! # Ok::<(), life_automata::Error>(())
//! ```
//!
//! | Type | What it is |
//! |---|---|
//! | [`Field`] | a bounded board of any `Copy` cells, stepped by a closure that sees a [`Neighborhood`] |
//! | [`Automaton`] | a rule on up to 256 states: two-state, Generations, Larger than Life, or from one of Golly's `.rule` files |
//! | [`Surface`] | the plane, a box, a torus, a Klein bottle, the cross-surface, the sphere, a tube or a strip |
//! | [`World`] | any automaton on any surface, B0 on the plane included |
//!
//! Start with the [`tutorial`], or copy a program from the [`cookbook`]. To read and write files, use
//! the `life-io` crate with its feature `automata`. Coordinates are as in [`life_core`], whose own
//! boards are the fastest for two states.
//!
//! # Features
//!
//! | Feature | Default | What it adds |
//! |---|---|---|
//! | `parallel` | yes | Under Larger than Life or a rule file, a step of two million cells or more is shared with the idle threads of the current rayon pool. A step never waits for a busy pool, and never runs its other jobs. The cells never depend on the threads |
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod area;
mod automaton;
#[cfg(doc)]
#[doc = include_str!("cookbook.md")]
pub mod cookbook {}
mod cursor;
mod dense;
mod error;
mod field;
mod frame;
mod memory;
mod neighborhood;
mod output;
mod surface;
mod tree;
#[cfg(doc)]
#[doc = include_str!("tutorial.md")]
pub mod tutorial {}
mod world;

pub use automaton::Automaton;
pub use error::Error;
pub use field::Field;
pub use life_core;
pub use neighborhood::Neighborhood;
pub use surface::Surface;
pub use tree::Node;
pub use world::World;

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
