//! `HashLife`, through its public methods.

mod edits;
mod huge;
mod jumps;
mod memory;
mod nodes;
#[cfg(feature = "serde")]
mod stored;

use life_core::{Grid, HashLife, Node, Stepper};

use crate::model::Random;

conformance!(roomy, HashLife::new());
conformance!(cramped, HashLife::new().with_memory_limit(128 << 10));

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
const R_PENTOMINO: [(i64, i64); 5] = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)];

/// A board from rows of `#` and `.`.
fn drawn(rows: &[&str]) -> HashLife {
    let cells = (0..).zip(rows).flat_map(|(y, row)| {
        let live = (0..).zip(row.bytes()).filter(|(_, cell)| *cell == b'#');
        live.map(move |(x, _)| (x, y))
    });
    HashLife::from_cells(cells).unwrap()
}

/// A number from `-reach` to `reach`.
fn offset(random: &mut Random, reach: usize) -> i64 {
    random.below(2 * reach + 1) as i64 - reach as i64
}

/// Adds a soup of up to `side` cells across near the origin, the same on every board.
fn sow(random: &mut Random, side: usize, boards: &mut [&mut dyn Stepper]) {
    let (width, height) = (1 + random.below(side), 1 + random.below(side));
    let soup = Grid::random(width, height, 0.4, random.word()).unwrap();
    let (x, y) = (offset(random, side), offset(random, side));
    for board in boards {
        board.paste(&soup, x, y).unwrap();
    }
}

/// A root of this level in which every 8 × 8 square has these cells.
fn tiling(cells: u64, top: u8) -> Vec<Node> {
    let branches = (4..=top).map(|level| Node::Branch {
        level,
        children: [u32::from(level) - 3; 4],
    });
    [Node::Leaf(cells)].into_iter().chain(branches).collect()
}

#[test]
fn crosses_threads() {
    let board = HashLife::from_cells(GLIDER).unwrap();
    let mut copy = board.clone();
    std::thread::scope(|scope| {
        scope.spawn(|| assert_eq!(board.population(), 5));
        scope.spawn(|| copy.advance(4).unwrap());
    });
    let moved = GLIDER.map(|(x, y)| (x + 1, y + 1));
    assert_eq!(copy, HashLife::from_cells(moved).unwrap());
    assert_ne!(copy, board);
}
