//! Runs a pattern far ahead with HashLife, and saves it in the format of the output's extension.
//!
//! `cargo run --release --example jump -- gun.rle 1000000000000 later.mc`

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [input, steps, output] = &arguments[..] else {
        return Err("usage: jump INPUT GENERATIONS OUTPUT".into());
    };
    println!("population {}", jump(input, steps.parse()?, output)?);
    Ok(())
}

pub(crate) fn jump(input: &str, steps: u64, output: &str) -> Result<u128, life_io::Error> {
    let mut board = life_io::open(input)?.to_hashlife()?;
    board.advance(steps)?;
    life_io::save(output, &board)?;
    Ok(board.population())
}
