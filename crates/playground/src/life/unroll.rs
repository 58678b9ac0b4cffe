//! Lifts the objects of a box or a torus onto the plane, where life-census can name them.
//!
//! The board must already repeat. Its *envelope* is every cell that is alive at some time. Two cells
//! more than two apart share no neighbour, so the envelope falls into pieces that never affect one
//! another. Each piece is followed across the torus's joins, which puts an object that lies over
//! a join back together. It is then run on the plane, to see whether it behaves the same there.

use std::collections::{HashMap, VecDeque};

use life_core::{Edges, Grid, SparseGrid};

use crate::Result;

/// The most generations that are watched. A ship makes the board's period as long as its lap.
const LONGEST_WATCH: u64 = 64;

type Cell = (usize, usize);

/// The live cells of one piece of the envelope, on the plane.
pub(super) struct Piece {
    pub(super) cells: SparseGrid,
    /// Whether it runs on the plane as it does on the board. If not, it leans on the box's edge, or
    /// reaches right round the torus.
    pub(super) is_free: bool,
}

/// The pieces of a board that repeats with this period.
pub(super) fn unroll(grid: &Grid, period: u64) -> Result<Vec<Piece>> {
    let watch = period.min(LONGEST_WATCH);
    let mut envelope = grid.clone();
    let mut board = grid.clone();
    for _ in 0..watch {
        board.step();
        envelope |= &board;
    }

    // For each cell of the envelope, the number of its piece.
    let mut owners = HashMap::new();
    let mut pieces = Vec::new();
    for cell in grid.live_cells() {
        if !owners.contains_key(&cell) {
            let cells = gather(grid, &envelope, cell, pieces.len(), &mut owners);
            let cells = SparseGrid::from_cells(cells)?.with_rule(grid.rule())?;
            pieces.push(Piece {
                cells,
                is_free: true,
            });
        }
    }

    let mut alone = Vec::from_iter(pieces.iter().map(|piece| piece.cells.clone()));
    board = grid.clone();
    for _ in 0..watch {
        board.step();
        let mut populations = vec![0; pieces.len()];
        for owner in board.live_cells().filter_map(|cell| owners.get(&cell)) {
            populations[*owner] += 1;
        }
        let is_alive = |(x, y)| on_board(&board, x, y).is_some_and(|(x, y)| board.is_alive(x, y));
        for ((piece, cells), population) in pieces.iter_mut().zip(&mut alone).zip(populations) {
            if piece.is_free {
                cells.step()?;
                piece.is_free =
                    cells.population() == population && cells.live_cells().all(is_alive);
            }
        }
    }
    Ok(pieces)
}

/// Marks the piece that has the cell `start` as `number`'s, and lists its live cells on the plane.
///
/// Live cells are visited before the rest of the envelope. So if a ship's trail runs right round the
/// torus, the cut falls in the trail and not in the ship.
fn gather(
    grid: &Grid,
    envelope: &Grid,
    start: Cell,
    number: usize,
    owners: &mut HashMap<Cell, usize>,
) -> Vec<(i64, i64)> {
    let mut live = Vec::new();
    let mut to_visit = VecDeque::from([(start, (start.0 as i64, start.1 as i64))]);
    while let Some((cell, (x, y))) = to_visit.pop_front() {
        if owners.insert(cell, number).is_some() {
            continue;
        }
        if grid.is_alive(cell.0, cell.1) {
            live.push((x, y));
        }
        for (x, y) in (-2..=2).flat_map(|dy| (-2..=2).map(move |dx| (x + dx, y + dy))) {
            let near = on_board(grid, x, y).filter(|&(x, y)| envelope.is_alive(x, y));
            match near.filter(|near| !owners.contains_key(near)) {
                Some(near) if grid.is_alive(near.0, near.1) => to_visit.push_front((near, (x, y))),
                Some(near) => to_visit.push_back((near, (x, y))),
                None => {}
            }
        }
    }
    live
}

/// The cell of the board that a cell of the plane stands for, if there is one.
fn on_board(grid: &Grid, x: i64, y: i64) -> Option<Cell> {
    let wrapped = (
        x.rem_euclid(grid.width() as i64),
        y.rem_euclid(grid.height() as i64),
    );
    (grid.edges() == Edges::Wrap || wrapped == (x, y))
        .then_some((wrapped.0 as usize, wrapped.1 as usize))
}
