//! The letters `o`, `m` and `p`, for the arrangements of the six neighbours on a hexagonal grid.
//!
//! | letter | two live neighbours, or two dead ones | three live neighbours |
//! |---|---|---|
//! | `o` | touch | are all in a row |
//! | `m` | have one cell between them | stand in any other way |
//! | `p` | are opposite | alternate with the dead ones |

use super::{E, N, NW, S, SE, W};

/// The neighbours, in their order round the cell.
const RING: [u16; 6] = [N, E, SE, S, W, NW];

/// The letters of a count. Only 2, 3 and 4 neighbours can be arranged in more than one way.
pub(super) fn letters(count: u32) -> &'static str {
    match count {
        2..=4 => "omp",
        _ => "",
    }
}

/// The place of a block's letter in [`letters`], for a count that has them.
pub(super) fn index_of(block: u16) -> u32 {
    let is_alive = |place: usize| block & RING[place % 6] != 0;
    let changes = (0..6).filter(|&place| is_alive(place) != is_alive(place + 1));
    let is_same_across = (0..3).all(|place| is_alive(place) == is_alive(place + 3));
    match changes.count() {
        2 => 0,
        4 if !is_same_across => 1,
        _ => 2,
    }
}
