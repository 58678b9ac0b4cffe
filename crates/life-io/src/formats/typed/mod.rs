//! Boards as people type them, and plaintext: one streaming tokenizer for the whole-file
//! reader and the row reader.
//!
//! A typed board has up to four parts:
//!
//! ```text
//! Glider, day 18     titles, which become comments
//! Rule: B36/S23      settings, among the titles
//! 3 4                a heading, which gives the shape: the sides, or the labels of the columns
//! 0, 1, 0, 0         the rows
//! 0, 0, 1, 0
//! 1, 1, 1, 0
//! ```
//!
//! Nothing marks where one part ends, so [`survey`] first looks at the *head*, the first 64 KiB. It
//! finds the titles, the [`settings`], the [`heading`], and the [`dialect`] of the rows: what parts
//! their cells, and whether they use the usual [`alphabet`] or [`other_symbols`]. It also decides
//! whether they are [`plaintext`]. Every later row is held to those decisions, so that a typing
//! mistake is an error and never another board.
//!
//! [`lines`] then reads a row from each line, or [`brackets`] one from each list of a [`literal`].
//!
//! | word | meaning |
//! |---|---|
//! | symbol | the one character that stands for a state, such as `#`. That of `TRUE` or `1.0` is `1` |
//! | spelling | a cell's text as it is written, such as `#`, `TRUE` or `"1.0"` |
//! | field | the text between two separators, which are commas, semicolons, tabs or spaces |
//! | sheet | rows whose fields are parted by commas, semicolons or tabs, and may be empty |
//! | drawn | written in symbols other than digits |
//! | matrix | a bounded board, all of whose rows have one width. Plaintext is none |

mod alphabet;
pub(crate) mod brackets;
mod dialect;
mod heading;
pub(crate) mod lines;
mod literal;
mod other_symbols;
mod plaintext;
mod settings;
mod spellings;
pub(crate) mod survey;

pub(crate) use self::alphabet::{is_drawn_row, looks_like_row, may_be_symbol};
pub(crate) use self::other_symbols::is_drawn_in;
pub(crate) use self::plaintext::Plaintext;
pub(crate) use self::settings::{Settings, is_setting, rule_in};
use crate::Error;

/// Advice for text that may be a list of coordinates.
const COORDINATES: &str = "if these are coordinates, their order and origin are ambiguous: \
    write them as Life 1.06, a line `#Life 1.06` and then `x y` for each live cell";

/// Counts the rows, and holds each to the width of the first, and all to the settings.
#[derive(Debug, Default)]
struct Shape {
    width: Option<usize>,
    height: u64,
    settings: Settings,
}

impl Shape {
    fn new(settings: Settings) -> Shape {
        Shape {
            settings,
            ..Shape::default()
        }
    }

    /// Checks the height, after the last row.
    fn finish(&self) -> Result<(), Error> {
        self.settings.check_height(self.height)
    }

    #[inline]
    fn add_row(&mut self, width: usize) -> Result<(), Error> {
        self.height += 1;
        match *self.width.get_or_insert(width) {
            first if first == width => self.settings.check_width(width),
            first => Err(Error::invalid(format_args!(
                "row {} has {width} cell{}, but row 1 has {first}",
                self.height,
                if width == 1 { "" } else { "s" },
            ))),
        }
    }
}
