//! What the fuzz targets share.

use std::ops::ControlFlow;

use life_core::{Rect, Stepper};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Reads `data` as JSON or as postcard. What it gives must store and load to the same form.
pub fn load<T: Serialize + DeserializeOwned>(data: &[u8]) -> Option<T> {
    let value: T = serde_json::from_slice(data)
        .ok()
        .or_else(|| postcard::from_bytes(data).ok())?;
    let stored = postcard::to_allocvec(&value).unwrap();
    let from_binary: T = postcard::from_bytes(&stored).unwrap();
    let from_text: T = serde_json::from_slice(&serde_json::to_vec(&from_binary).unwrap()).unwrap();
    assert_eq!(postcard::to_allocvec(&from_text).unwrap(), stored);
    Some(value)
}

/// A board that was accepted must be consistent, and must step or give an error.
pub fn exercise(board: &mut dyn Stepper) {
    let (population, bounds) = (board.population(), board.bounds());
    assert_eq!(population == 0, bounds.is_none());
    if population > 5000 {
        return;
    }
    let (mut cells, mut seen) = (0, None::<Rect>);
    let mut count = |run: life_core::Run| {
        let area = Rect::new(run.x, run.y, run.len, 1);
        (cells, seen) = (
            cells + u128::from(run.len),
            Some(seen.map_or(area, |seen| seen.union(area))),
        );
        ControlFlow::Continue(())
    };
    board.for_each_run(Rect::ALL, &mut count).unwrap();
    assert_eq!((cells, seen), (population, bounds));
    let before = board.generation();
    let finished = board.advance(3).is_ok();
    assert_eq!(finished, board.generation() - before == 3);
}

/// A reader whose limits keep each input quick.
pub fn small_reader() -> life_io::Reader {
    let mut limits = life_io::Limits::default();
    (
        limits.bytes,
        limits.line,
        limits.cells,
        limits.area,
        limits.memory,
    ) = (1 << 20, 1 << 16, 1 << 16, 1 << 18, 1 << 22);
    life_io::Reader::new().limits(limits)
}
