//! Files of any automaton on any surface: more states, wider ranges, Golly's rule files.
//!
//! These read every file that [`life_io::open`](crate::open) does, and RLE, macrocell and MCell of
//! up to 256 states, into a [`World`]. They write RLE and macrocell.
//!
//! ```
//! use life_io::{Format, automata};
//!
//! let mut wire = automata::parse("x = 5, y = 1, rule = WireWorld\nBA3C!")?;
//! wire.advance(2)?;
//! assert_eq!(wire.counts(), [0, 1, 1, 3]);
//! assert!(automata::to_string(&wire, Format::Rle)?.ends_with("2CBAC!\n"));
//! # Ok::<(), life_io::Error>(())
//! ```
//!
//! # How a rule is found
//!
//! 1. A text that [`parse_rule`](crate::parse_rule) or [`Automaton::from_notation`] takes is that notation.
//! 2. Else it is a name. The `@RULE` of that name after an RLE file's `!` comes first,
//! 3. then `NAME.rule` beside the file, or in a [rule folder](Reader::rule_folder),
//! 4. and last a built-in name, such as `WireWorld`.
//!
//! A name is never a path: `rule = ../x` opens nothing.
//!
//! # Coordinates and the background
//!
//! A file centres a bounded side on 0, as Golly does, where a [`World`]'s starts at 0.
//!
//! A file on the plane holds the cells that differ from the [background], which
//! follows from its rule and generation, as in Golly. Under B0 with S8 that is alive, and under B0
//! alone it is alive at odd generations. On any other surface a file holds the true cells.
//!
//! [`World`]: life_automata::World
//! [background]: life_automata::World::background
//! [`Automaton::from_notation`]: life_automata::Automaton::from_notation

mod background;
mod load;
mod reader;
mod rules;
mod writer;

pub use life_automata;

pub use self::reader::{Contents, Reader, open, parse};
pub use self::rules::open_rule;
pub use self::writer::{Writer, save, to_string};
#[cfg(feature = "image")]
pub use crate::image::world::{save_gif, save_png, write_png};
use crate::{Error, ErrorKind};

impl From<life_automata::Error> for Error {
    fn from(error: life_automata::Error) -> Error {
        use life_automata::Error::{Board, UnknownRule, UnsupportedRule};
        match error {
            Board(error) => error.into(),
            UnknownRule { .. } | UnsupportedRule { .. } => {
                Error::new(ErrorKind::Unsupported, error)
            }
            _ => Error::invalid(error),
        }
    }
}
