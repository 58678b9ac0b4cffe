//! Alan Hensel's letters for the arrangements of a cell's live neighbours.
//!
//! A letter stands for one arrangement with its rotations and reflections.

use super::{CENTRE, E, N, NE, NW, Neighbours, S, SE, SW, W, transposed, upside_down};

/// For each count up to four, its letters in order, each with one of its blocks.
const LETTERS: [&[(char, u16)]; 5] = [
    &[],
    &[('c', NE), ('e', N)],
    &[
        ('a', N | NE),
        ('c', NE | SE),
        ('e', N | E),
        ('i', N | S),
        ('k', N | SE),
        ('n', NE | SW),
    ],
    &[
        ('a', N | NE | E),
        ('c', NE | SE | SW),
        ('e', N | E | S),
        ('i', NE | E | SE),
        ('j', N | E | SE),
        ('k', N | E | SW),
        ('n', N | NE | SE),
        ('q', N | NE | SW),
        ('r', N | NE | S),
        ('y', N | SE | SW),
    ],
    &[
        ('a', N | NE | E | SE),
        ('c', NE | SE | SW | NW),
        ('e', N | E | S | W),
        ('i', N | NE | SE | S),
        ('j', N | E | S | SW),
        ('k', N | E | SE | SW),
        ('n', NE | E | SE | SW),
        ('q', N | NE | E | SW),
        ('r', N | NE | E | S),
        ('t', N | SE | S | SW),
        ('w', NE | E | S | SW),
        ('y', N | NE | SE | SW),
        ('z', N | NE | S | SW),
    ],
];

/// The letters of a count from 0 to 8 in order, each with one of its blocks. 0 and 8 have none.
pub(crate) fn letters(count: u32) -> impl Iterator<Item = (char, u16)> + Clone {
    // Above four, a letter tells where the dead neighbours are.
    let (listed, flipped) = match count {
        ..=4 => (count, 0),
        _ => (8 - count, Neighbours::Moore.cells()),
    };
    let letters = LETTERS[listed as usize].iter();
    letters.map(move |&(letter, block)| (letter, block ^ flipped))
}

/// The place of a block's letter among those of its count, or 0 if that has none.
pub(super) fn index_of(block: u16) -> u32 {
    let mut images = [block & !CENTRE; 8];
    for i in 1..8 {
        images[i] = [transposed, upside_down][i % 2](images[i - 1]);
    }
    let found = letters(images[0].count_ones()).position(|(_, known)| images.contains(&known));
    found.unwrap_or(0) as u32
}
