//! RLE, macrocell and MCell of any number of states. What is read must survive being written.
#![no_main]

use life_fuzz::{exercise_world, small_limits};
use life_io::Format;
use life_io::automata::life_automata::World;
use life_io::automata::{self, Reader};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut world = match Reader::new().limits(small_limits()).read(data) {
        Ok((world, _)) => world,
        Err(error) => return assert!(!error.to_string().contains('\n')),
    };
    if world.population() > 5000 {
        return;
    }
    for format in [Format::Rle, Format::Macrocell] {
        let Ok(text) = automata::to_string(&world, format) else {
            continue;
        };
        // Macrocell holds only the name of a rule file.
        let reader = match format {
            Format::Rle => Reader::new(),
            _ => Reader::new().with_automaton(world.automaton().clone()),
        };
        let (again, _) = reader.read(text.as_bytes()).unwrap();
        let summary = |world: &World| {
            let cells = (world.counts(), world.bounds(), world.background());
            (
                cells,
                world.automaton().to_string(),
                world.surface(),
                world.generation(),
            )
        };
        assert_eq!(summary(&again), summary(&world));
    }
    world = world.with_memory_limit(1 << 22);
    exercise_world(&mut world);
});
