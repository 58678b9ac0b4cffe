//! Patterns that come in and go out: the classics, files and links.

use life_core::Grid;
use life_io::{Format, Hint, Limits, Reader, Writer};
use wasm_bindgen::prelude::*;

use super::{Life, MEMORY};
use crate::Result;

const CLASSICS: [(&str, &str); 7] = [
    ("Glider", "bo$2bo$3o!"),
    ("Lightweight spaceship", "bo2bo$o$o3bo$4o!"),
    ("R-pentomino", "b2o$2o$bo!"),
    ("Acorn", "bo$3bo$2o2b3o!"),
    ("Eater", "2o$obo$2bo$2b2o!"),
    ("Pentadecathlon", "2bo4bo$2ob4ob2o$2bo4bo!"),
    (
        "Gosper glider gun",
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$\
         10bo5bo7bo$11bo3bo$12b2o!",
    ),
];

/// The names of the patterns that can be stamped.
#[wasm_bindgen]
pub fn classics() -> Vec<String> {
    CLASSICS.map(|(name, _)| name.into()).into()
}

pub(super) fn classic(name: &str) -> Result<Grid> {
    let found = CLASSICS.iter().find(|(known, _)| *known == name);
    let (_, rle) = found.ok_or_else(|| JsError::new("no classic pattern has that name"))?;
    Ok(life_io::parse(rle)?.to_grid()?)
}

/// What a page can hold, and read or write in a second or so.
fn limits() -> Limits {
    let mut limits = Limits::default();
    (limits.bytes, limits.memory) = (64 << 20, MEMORY as u64);
    (limits.area, limits.cells) = (1 << 26, 1 << 24);
    limits
}

/// An error with its place in words, and advice that can be followed on this page.
fn spelt_out(error: life_io::Error) -> JsError {
    let place = match (error.line(), error.column()) {
        (Some(line), Some(column)) => format!("line {line}, column {column}: "),
        (Some(line), None) => format!("line {line}: "),
        _ => String::new(),
    };
    let advice = match error.hint() {
        Some(Hint::ReadAsPlaintext) => "; fill the short rows with `.`",
        Some(Hint::UseBoundedBoard) => "; end the rule with a size, such as `:T80,60`",
        _ => "",
    };
    JsError::new(&format!("{place}{}{advice}", error.message()))
}

#[wasm_bindgen]
impl Life {
    /// Plays the pattern that the page opens with.
    pub fn welcome(&mut self) -> Result {
        self.board.paste(&classic("Gosper glider gun")?, 0, 0)?;
        self.board.paste(&classic("Acorn")?, -24, 60)?;
        self.board.advance(300)?;
        self.fit();
        self.toggle()
    }

    /// Opens a file in any format, paused. Returns the pattern's name, if it has one.
    pub fn open(&mut self, file: &[u8]) -> Result<Option<String>> {
        let pattern = Reader::new()
            .limits(limits())
            .read(file)
            .map_err(spelt_out)?;
        self.replace(if pattern.is_bounded() {
            Box::new(pattern.to_grid().map_err(spelt_out)?)
        } else if pattern.population() < 1 << 20 {
            Box::new(
                pattern
                    .to_sparse()
                    .map_err(spelt_out)?
                    .with_memory_limit(MEMORY),
            )
        } else {
            Box::new(
                pattern
                    .to_hashlife()
                    .map_err(spelt_out)?
                    .with_memory_limit(MEMORY),
            )
        });
        self.pace.stop();
        Ok(pattern.metadata().name.clone())
    }

    /// The board as RLE.
    pub fn rle(&self) -> Result<String> {
        let writer = Writer::new(Format::Rle).limits(limits());
        writer.to_string(&self.board).map_err(spelt_out)
    }
}
