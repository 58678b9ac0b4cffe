//! What the fuzz targets share.

use std::ops::ControlFlow;

use life_core::{Rect, Stepper};
use life_io::automata::life_automata::World;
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

/// The same for a world.
pub fn exercise_world(world: &mut World) {
    let (mut counts, mut seen) = (vec![0; world.automaton().states()], None::<Rect>);
    world.for_each_run(Rect::ALL, &mut |run, state| {
        let area = Rect::new(run.x, run.y, run.len, 1);
        counts[usize::from(state)] += u128::from(run.len);
        seen = Some(seen.map_or(area, |seen| seen.union(area)));
        ControlFlow::Continue(())
    });
    assert_eq!((counts, seen), (world.counts(), world.bounds()));
    let before = world.generation();
    let finished = world.advance(3).is_ok();
    assert_eq!(finished, world.generation() - before == 3);
}

/// Limits that keep each input quick.
pub fn small_limits() -> life_io::Limits {
    let mut limits = life_io::Limits::default();
    limits.bytes = 1 << 20;
    limits.line = 1 << 16;
    limits.cells = 1 << 16;
    limits.area = 1 << 18;
    limits.memory = 1 << 22;
    limits
}

/// A reader with those limits.
pub fn small_reader() -> life_io::Reader {
    life_io::Reader::new().limits(small_limits())
}
