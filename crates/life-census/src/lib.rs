//! Says what a Game of Life pattern is, and what random soups leave behind.
//!
//! ```
//! use life_census::life_core::{Rule, SparseGrid};
//! use life_census::{Search, identify, settle};
//!
//! let row = SparseGrid::from_cells([(0, 0), (1, 0), (2, 0)])?;
//! assert_eq!(identify(&row, 100)?.and_then(|object| object.name()), Some("blinker"));
//!
//! let r_pentomino = SparseGrid::from_cells([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)])?;
//! let ash = settle(&r_pentomino, 10_000)?.expect("it settles");
//! assert_eq!((ash.objects().len(), ash.settled_at()?), (25, Some(1103)));
//!
//! let census = Search::new(Rule::LIFE)?.run("my seed ", 0..100)?;
//! println!("{census}");
//! # Ok::<(), life_census::Error>(())
//! ```
//!
//! An *object* is a pattern that repeats or grows steadily. A pattern has *settled* when it is only
//! objects that will never disturb one another, and those are its *ash*. A *soup* is a small block of
//! random cells, and a *census* counts the objects that many soups leave.
//!
//! | To learn | Call | It gives |
//! |---|---|---|
//! | what a whole pattern is | [`identify`] | an [`Object`] |
//! | its heat, volatility and rules | [`Object::statistics`] | [`Statistics`] |
//! | what it leaves | [`settle`] | an [`Ash`] of objects |
//! | how long that takes | [`Ash::settled_at`] | a generation |
//! | where it stands on a board | [`Finder::find`] | each [`Match`] |
//! | what many [soups](soup), plain or [symmetric](Symmetry), leave | [`Search::run`] | a [`Census`] |
//!
//! Soups are those of apgsearch, the program behind the Catagolue database. So are the
//! [codes](Object::apgcode) of objects, except for growing objects and very large ones.
//!
//! The rule must be isotropic, which means that it acts the same on a pattern that is turned or
//! flipped, and it must not have B0. A [`Finder`] takes any rule.
//!
//! That a pattern has settled is proved, never guessed from its population. Only
//! [growth](Kind::Growing) is judged by evidence.
//!
//! Each board and each long list of cells that a call makes is held to the pattern's
//! [memory limit](life_core::SparseGrid::with_memory_limit). If it would pass that, or the system
//! refuses the memory, the call gives an error. Short lists, and a [`Census`], abort the program when
//! memory runs out, as a `Vec` does.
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
mod cut;
mod envelope;
mod escape;
mod finder;
mod groups;
mod growth;
mod names;
mod object;
mod orbit;
mod rewind;
mod rhythm;
mod search;
mod settler;
mod split;
mod statistics;
#[cfg(feature = "serde")]
mod stored;
mod survey;
mod symmetry;
mod table;
mod watch;

pub use ash::{Ash, lifespan, settle, settle_with};
pub use census::Census;
pub use finder::{Finder, Match};
pub use life_core;
pub use life_core::Error;
pub use object::{Kind, Object, identify};
pub use search::Search;
pub use statistics::Statistics;
pub use symmetry::{Symmetry, soup};

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
