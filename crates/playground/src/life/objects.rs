//! What a pattern is, and what it leaves.

use std::fmt::Write;

use life_census::{Census, Kind, Object};
use wasm_bindgen::prelude::*;

use crate::Result;

/// The generations in which a pattern must repeat, or else settle.
const PERIOD: u64 = 1000;
const LIFESPAN: u64 = 100_000;

/// Lines of text about an RLE pattern, as it would run on the plane.
#[wasm_bindgen]
pub fn census(rle: &str) -> Result<String> {
    let pattern = life_io::parse(rle)?.to_sparse()?;
    if let Some(whole) = life_census::identify(&pattern, PERIOD)? {
        return Ok(format!("As a whole: {}.", describe(&whole)));
    }
    let Some(ash) = life_census::settle(&pattern, LIFESPAN)? else {
        return Ok(format!("It has not settled in {LIFESPAN} generations."));
    };
    let mut census = Census::new(pattern.rule());
    census.add("", Some(&ash))?;
    let (generation, objects) = (ash.generation(), ash.objects());
    let mut text = format!("On the plane, by generation {generation}:");
    for (code, count) in census.iter() {
        let object = objects.iter().find(|object| object.apgcode() == code);
        write!(text, "\n{count} × {}", object.map_or(code.into(), describe))?;
    }
    if objects.is_empty() {
        text += " nothing is left.";
    }
    Ok(text)
}

fn describe(object: &Object) -> String {
    let period = object.period();
    match (object.name(), object.kind()) {
        (Some(name), _) => name.into(),
        (_, Kind::StillLife) => format!("still life {}", object.apgcode()),
        (_, Kind::Oscillator) => format!("oscillator of period {period}"),
        (_, Kind::Spaceship) => format!("spaceship of period {period}"),
        _ => format!("growing pattern of period {period}"),
    }
}
