//! What a file means by state 0.

use life_automata::{Automaton, Surface};

/// The state of the cells that a file leaves out.
pub(super) fn of_file(automaton: &Automaton, surface: Surface, generation: u64) -> u8 {
    let next = |state| automaton.background_after(state, 1);
    if surface != Surface::PLANE {
        0
    } else if automaton.states() == 2 && next(0) == 1 && next(1) == 1 {
        1
    } else {
        automaton.background_after(0, generation)
    }
}

/// Turns a state that is not the background into a file's state that is not 0, and back.
pub(super) fn exchanged(state: u8, background: u8) -> u8 {
    match state {
        0 => background,
        _ if state == background => 0,
        _ => state,
    }
}
