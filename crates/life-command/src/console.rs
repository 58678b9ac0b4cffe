//! The program's surroundings, which tests replace.

use std::io::{Read, Write};

use super::Interrupt;

pub(crate) struct Console<'a> {
    pub(crate) input: &'a mut dyn Read,
    pub(crate) output: &'a mut dyn Write,
    pub(crate) errors: &'a mut dyn Write,
    /// The terminal that `output` goes to, if it is one.
    pub(crate) screen: Option<Screen>,
    pub(crate) shows_progress: bool,
    pub(crate) interrupt: Interrupt,
}

impl Console<'_> {
    /// Writes a line to standard error. If that is closed, there is nobody left to tell.
    pub(super) fn note(&mut self, line: &str) {
        let _ = writeln!(self.errors, "{line}");
    }
}

/// A terminal's size in characters.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Screen {
    pub(crate) columns: u64,
    pub(crate) rows: u64,
}

impl Screen {
    pub(super) fn measure() -> Screen {
        // Some terminals give their size as zero.
        let size = crossterm::terminal::size().ok();
        let size = size.filter(|&(columns, rows)| columns > 0 && rows > 0);
        let (columns, rows) = size.unwrap_or((80, 24));
        Screen {
            columns: columns.into(),
            rows: rows.into(),
        }
    }
}
