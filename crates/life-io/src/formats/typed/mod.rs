//! Boards as people type them, and plaintext: one streaming tokenizer for the whole-file
//! reader and the row reader.
//!
//! [`survey`] looks at the start of the text and settles its [`heading`], its [`dialect`] and whether
//! it is [`plaintext`]. [`lines`] then reads a row from each line, or [`brackets`] one from each
//! list of a [`literal`]. Both take their cells from [`alphabet`], and remember their spellings in
//! [`words`].

mod alphabet;
pub(crate) mod brackets;
mod dialect;
mod heading;
pub(crate) mod lines;
mod literal;
mod plaintext;
pub(crate) mod survey;
mod words;

pub(crate) use self::alphabet::{is_drawn_row, looks_like_row};
pub(crate) use self::plaintext::Plaintext;
use crate::Error;

/// Advice for text that may be a list of coordinates.
const COORDINATES: &str = "if these are coordinates, their order and origin are ambiguous: \
    write them as Life 1.06, a line `#Life 1.06` and then `x y` for each live cell";

/// Counts the rows, and holds each to the width of the first.
#[derive(Debug, Default)]
struct Shape {
    width: Option<usize>,
    height: u64,
}

impl Shape {
    fn add_row(&mut self, width: usize) -> Result<(), Error> {
        self.height += 1;
        match *self.width.get_or_insert(width) {
            first if first == width => Ok(()),
            first => Err(Error::invalid(format_args!(
                "row {} has {width} cell{}, but row 1 has {first}",
                self.height,
                if width == 1 { "" } else { "s" },
            ))),
        }
    }
}
