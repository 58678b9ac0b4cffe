//! Advent of Code 2015, day 18: the lights that are on after 100 steps, and then with the four
//! corners stuck on.
//!
//! `cargo run --example lights -- crates/life-io/examples/boards/soup.txt`

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("usage: lights FILE")?;
    let [free, stuck] = answers(&path, 100)?;
    println!("part 1: {free}\npart 2: {stuck}");
    Ok(())
}

pub(crate) fn answers(path: &str, steps: u64) -> Result<[u128; 2], life_io::Error> {
    let mut free = life_io::open(path)?.to_grid()?;
    let mut stuck = free.clone();
    stuck.pin_corners();
    free.advance(steps);
    stuck.advance(steps);
    Ok([free.population(), stuck.population()])
}
