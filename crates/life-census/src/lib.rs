//! Says what a Game of Life pattern is, and what random soups leave behind.
//!
//! ```
//! use life_census::life_core::{Rule, SparseGrid};
//! use life_census::{Search, identify, lifespan, settle};
//!
//! let row = SparseGrid::from_cells([(0, 0), (1, 0), (2, 0)])?;
//! assert_eq!(identify(&row, 100)?.and_then(|object| object.name()), Some("blinker"));
//!
//! let r_pentomino = SparseGrid::from_cells([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)])?;
//! assert_eq!(lifespan(&r_pentomino, 10_000)?, Some(1103));
//! assert_eq!(settle(&r_pentomino, 10_000)?.map(|ash| ash.objects().len()), Some(25));
//!
//! let census = Search::new(Rule::LIFE)?.run("my seed ", 0..100)?;
//! println!("{census}");
//! # Ok::<(), life_census::Error>(())
//! ```
//!
//! | To learn | Call | It gives |
//! |---|---|---|
//! | what a whole pattern is | [`identify`] | an [`Object`] |
//! | what it leaves | [`settle`] | an [`Ash`] of objects |
//! | how long that takes | [`lifespan`] | a generation |
//! | what many [soups](soup) leave | [`Search::run`] | a [`Census`] |
//!
//! Soups and the codes of objects are those of apgsearch and its database, Catagolue. The rule may
//! be any that is isotropic and has no B0. That a pattern has settled is proved, never guessed
//! from its population. Only [growth](Kind::Growing) is judged by evidence.
//!
//! Boards and long lists of cells are held to the pattern's memory limit, and give an error if the
//! system refuses them. The smaller tables of the proof, and a [`Census`], abort as a `Vec` does.
//!
//! # Features
//!
//! | Feature | Default | What it adds |
//! |---|---|---|
//! | `parallel` | yes | A [`Search`] uses the current rayon pool. Without it the crate needs no thread, and it never needs a clock |
//! | `serde` | no | A versioned, validated form of [`Census`], which every later release will open |
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod apgcode;
mod ash;
mod cells;
mod census;
mod escape;
mod growth;
mod names;
mod object;
mod orbit;
mod rhythm;
mod search;
mod settler;
mod split;
#[cfg(feature = "serde")]
mod stored;
mod survey;
mod table;

pub use ash::{Ash, lifespan, settle};
pub use census::Census;
pub use life_core;
pub use life_core::Error;
pub use object::{Kind, Object, identify};
pub use search::{Search, soup};

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
