//! The notations of automata and surfaces, and Golly's rule files.
#![no_main]

use life_fuzz::exercise_world;
use life_io::automata::life_automata::{Automaton, Surface, World};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    if let Ok(surface) = text.parse::<Surface>() {
        assert_eq!(surface.to_string().parse::<Surface>().unwrap(), surface);
    }
    let automaton = if let Ok(automaton) = text.parse::<Automaton>() {
        assert_eq!(
            automaton.to_string().parse::<Automaton>().unwrap(),
            automaton
        );
        automaton
    } else if let Ok(automaton) = Automaton::from_rule_file(&text) {
        automaton
    } else {
        return;
    };
    let states = automaton.states();
    let mut world = World::new(automaton, Surface::torus(6, 5).unwrap()).unwrap();
    for (index, &byte) in (0..30).zip(bytes) {
        let state = (usize::from(byte) % states) as u8;
        world.set(index % 6, index / 6, state).unwrap();
    }
    exercise_world(&mut world);
});
