//! Steps a board of any height on its way through a pipe, with only a few rows in memory.
//!
//! `cargo run --release --example pipe -- 10 < big.txt > next.txt`

use std::error::Error;
use std::io::{self, Read, Write};

use life_io::life_core::stream;
use life_io::{RowReader, RowWriter};

fn main() -> Result<(), Box<dyn Error>> {
    let steps = std::env::args().nth(1).ok_or("usage: pipe GENERATIONS")?;
    Ok(step(io::stdin(), io::stdout(), steps.parse()?)?)
}

pub(crate) fn step(input: impl Read, output: impl Write, steps: u64) -> Result<(), life_io::Error> {
    let mut rows = RowReader::new(input)?;
    let mut next = RowWriter::new(output, rows.format())?;
    let rule = rows.rule()?;
    stream::advance(&mut rows, &mut next, rule, steps)?;
    next.finish()
}
