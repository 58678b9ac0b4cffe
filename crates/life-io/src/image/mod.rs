//! Pictures of boards: PNG and animated GIF.
//!
//! A [`View`] says which cells to show, how large, and in which colours. [`save_png`] draws one
//! generation through it, and [`save_gif`] a run. They take a board of any backend, and draw a
//! `HashLife` straight from its tree, without listing its cells.
//!
//! # Examples
//!
//! ```
//! use life_io::image::{self, View};
//! use life_io::life_core::{Rect, Stepper};
//!
//! # let folder = tempfile::tempdir()?;
//! # let (film, picture) = (folder.path().join("start.gif"), folder.path().join("end.png"));
//! let mut acorn = life_io::parse("bo$3bo$2o2b3o!")?.to_hashlife()?;
//!
//! let close_up = View::new(Rect::new(-30, -20, 60, 40)).cell_size(6);
//! image::save_gif(film, &mut acorn, close_up, 50)?;
//!
//! acorn.advance(1_000_000)?;
//! let everything = View::of(&acorn).fit(800, 600);
//! image::save_png(picture, &acorn, everything)?;
//! assert!(everything.width() <= 800 && everything.height() <= 600);
//! # Ok::<(), life_io::Error>(())
//! ```

mod animation;
mod still;
#[cfg(test)]
mod tests;
mod view;
#[cfg(feature = "automata")]
pub(crate) mod world;

pub use animation::{GifWriter, save_gif};
pub use still::{save_png, write_png};
pub use view::View;
