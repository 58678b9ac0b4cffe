//! Files of any automaton on any surface: more states, wider ranges, Golly's rule files.
//!
//! This module reads files into a [`World`]. It takes every file that
//! [`life_io::open`](crate::open) does, and also RLE, macrocell and MCell of up to 256 states. It
//! writes RLE and macrocell.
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
//! A file's header gives its rule as a text. The reader takes the first of these that exists:
//!
//! 1. The rule that the text itself spells, if [`parse_rule`](crate::parse_rule) or
//!    [`Automaton::from_notation`] accepts it.
//! 2. An *attached* rule of that name: the text of a rule file, starting with `@RULE`, after the
//!    `!` that ends an RLE pattern.
//! 3. `NAME.rule` beside the file, and then in each [rule folder](Reader::rule_folder).
//! 4. A built-in rule of that name, such as `WireWorld`.
//!
//! A name is never a path: `rule = ../x` opens nothing.
//!
//! # Coordinates and the background
//!
//! In a file, a bounded board is centred on `(0, 0)`, as in Golly. In a [`World`] it starts at
//! `(0, 0)`. So on a torus of 80 × 60, a file's cell `(-40, -30)` is the world's cell `(0, 0)`.
//!
//! On the plane, a file holds the cells that differ from the [background], as in Golly. The file
//! does not store the background, which follows from its rule and its generation. For a two-state
//! rule it is dead, unless the rule has B0. With B0 and S8 it is always alive, and with B0 but not
//! S8 it is alive at odd generations. On any other surface a file holds the true cells.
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
