//! Taking gliders off the board once nothing can catch them, so that they cost no more time.
//!
//! A cell's *lead* along a diagonal is `x + y`, or the same with either sign changed. In many
//! rules, Conway's among them, no pattern's greatest lead can rise by more than 1 in two
//! generations. A glider gains just that much. So one that is clear ahead of all other cells stays
//! clear of all that they ever become. In any other rule gliders stay on the board.

use life_core::{Error, Rule, SparseGrid};

use crate::cells::{Cell, NEAR, Tile, for_each_in_tile};
use crate::table::{Placed, Table};
use crate::watch::Patience;

const DIAGONALS: [Cell; 4] = [
    Cell::new(1, 1),
    Cell::new(-1, 1),
    Cell::new(1, -1),
    Cell::new(-1, -1),
];
/// Other ships are too rare to be worth looking for.
const GLIDER_CELLS: usize = 5;
const GLIDER_PERIOD: u64 = 4;
/// The lead that a glider and the clear space behind it take up.
const DEPTH: i64 = 12;
/// Beyond this a lead might overflow, or a glider leave the plane unseen.
const FARTHEST: i64 = 1 << 60;

fn lead(cell: Cell, diagonal: Cell) -> i64 {
    cell.x * diagonal.x + cell.y * diagonal.y
}

/// Whether an isotropic rule has that limit: whether cells of lead 0 or less leave cell `(1, 1)`
/// dead for two generations. Only six of them are near enough to matter.
fn has_speed_limit(rule: Rule) -> bool {
    /// Those six, in the block round cell `(0, 0)`.
    const BEHIND: u16 = 0b111_110_100;

    (0..512).filter(|block| block & !BEHIND == 0).all(|block| {
        // The blocks round `(1, 0)`, `(0, 1)` and `(1, 1)` hold what is left of it, and no more.
        let right = block << 1 & 0b110_110_110;
        let [corner, above, beside] =
            [block, right, block << 3].map(|block| u16::from(rule.next(block)));
        !rule.next(right << 3) && !rule.next(corner << 8 | above << 7 | beside << 5)
    })
}

/// The gliders that have been taken off a board.
pub(crate) struct Escapes {
    is_safe: bool,
    /// Each as it stood in the generation when it was taken.
    gliders: Vec<(Placed, u64)>,
    tiles: Vec<Tile>,
    front: Vec<Cell>,
}

impl Escapes {
    pub(crate) fn new(rule: Rule) -> Escapes {
        Escapes {
            is_safe: has_speed_limit(rule),
            gliders: Vec::new(),
            tiles: Vec::new(),
            front: Vec::new(),
        }
    }

    pub(crate) fn clear(&mut self) {
        self.gliders.clear();
    }

    pub(crate) fn population(&self) -> u64 {
        (GLIDER_CELLS * self.gliders.len()) as u64
    }

    /// Takes off the foremost glider on each diagonal, if it is clear of all else.
    pub(crate) fn take(&mut self, board: &mut SparseGrid, table: &mut Table) -> Result<(), Error> {
        if !self.is_safe {
            return Ok(());
        }
        self.tiles.clear();
        self.tiles.extend(board.tiles());
        if (self.tiles.iter()).any(|(left, top, _)| left.abs().max(top.abs()) > FARTHEST) {
            return Ok(());
        }
        for diagonal in DIAGONALS {
            if let Some(rest) = self.find_front(diagonal)
                && let Some(glider) = table.find(&self.front, PATIENCE)?
                && escapes(glider, diagonal, rest, table)
            {
                for cell in &self.front {
                    board.set(cell.x, cell.y, false)?;
                }
                self.gliders.push((glider, board.generation()));
            }
        }
        Ok(())
    }

    /// Puts the five foremost cells in `front`, if they are clear of the rest, and gives a lead
    /// that none of the rest passes.
    fn find_front(&mut self, diagonal: Cell) -> Option<i64> {
        let reach = |&(left, top, _): &Tile| {
            lead(Cell::new(left, top), diagonal) + 15 * (diagonal.x.max(0) + diagonal.y.max(0))
        };
        let foremost = self.tiles.iter().max_by_key(|tile| reach(tile))?;
        if foremost.2.iter().map(|row| row.count_ones()).sum::<u32>() > GLIDER_CELLS as u32 {
            return None;
        }
        let mut floor = i64::MIN;
        for_each_in_tile(foremost, |cell| {
            floor = floor.max(lead(cell, diagonal) - DEPTH)
        });
        self.front.clear();
        for tile in self.tiles.iter().filter(|tile| reach(tile) > floor) {
            for_each_in_tile(tile, |cell| {
                if lead(cell, diagonal) > floor {
                    self.front.push(cell);
                }
            });
        }
        self.front
            .sort_unstable_by_key(|cell| -lead(*cell, diagonal));
        let rest = (self.front.get(GLIDER_CELLS)).map_or(floor, |cell| lead(*cell, diagonal));
        if lead(*self.front.get(GLIDER_CELLS - 1)?, diagonal) - rest <= 2 * NEAR {
            return None;
        }
        self.front.truncate(GLIDER_CELLS);
        self.front.sort_unstable();
        Some(rest)
    }

    /// Puts the gliders back on the board, where they would be by now.
    pub(crate) fn recall(&mut self, board: &mut SparseGrid, table: &Table) -> Result<(), Error> {
        for (glider, then) in self.gliders.drain(..) {
            for cell in table.cells_at(glider, board.generation() - then) {
                board.set(cell.x, cell.y, true)?;
            }
        }
        Ok(())
    }

    /// The gliders in a generation that is whole periods after each was taken.
    pub(crate) fn at(&self, generation: u64, table: &Table) -> impl Iterator<Item = Placed> {
        (self.gliders.iter()).map(move |&(mut glider, then)| {
            let (shift, periods) = (
                table[glider].motion.shift,
                (generation - then) / GLIDER_PERIOD,
            );
            glider.origin =
                glider.origin + Cell::new(shift.x * periods as i64, shift.y * periods as i64);
            glider
        })
    }
}

const PATIENCE: Patience = Patience {
    generations: GLIDER_PERIOD,
    population: GLIDER_CELLS as u64,
};

/// Whether it is a glider along this diagonal, and in every phase stays too far ahead to be near
/// anything that comes of cells with a lead of `rest` at most.
fn escapes(glider: Placed, diagonal: Cell, rest: i64, table: &Table) -> bool {
    let motion = table[glider].motion;
    (motion.period, motion.shift) == (GLIDER_PERIOD, diagonal)
        && (0..GLIDER_PERIOD).all(|age| {
            let limit = rest + age.div_ceil(2) as i64 + 2 * NEAR;
            table
                .cells_at(glider, age)
                .all(|cell| lead(cell, diagonal) > limit)
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{cells, soup};

    #[test]
    fn the_speed_limit_is_that_of_stepping() {
        let triangle = |&(x, y): &(i64, i64)| x + y < 16;
        for (text, is_limited) in [
            ("B3/S23", true),
            ("B36/S23", true),
            ("B3/S2-i34q", true),
            ("B3678/S0123678", true),
            ("B3/S234", false),
            ("B3/S235", false),
            ("B2/S", false),
            ("B1c/S", false),
        ] {
            let rule = text.parse().unwrap();
            let keeps_it = (0..100).all(|number| {
                let soup = soup(&number.to_string());
                let board = SparseGrid::from_cells(soup.live_cells().filter(triangle)).unwrap();
                let mut board = board.with_rule(rule).unwrap();
                board.advance(2).unwrap();
                board.live_cells().all(|(x, y)| x + y <= 16)
            });
            assert_eq!(
                (has_speed_limit(rule), keeps_it),
                (is_limited, is_limited),
                "{text}"
            );
        }
    }

    #[test]
    fn taking_gliders_at_any_time_changes_nothing() {
        let (mut table, mut taken) = (Table::new(&SparseGrid::new()).unwrap(), 0);
        for number in 0..40 {
            let (mut plain, mut escapes) = (soup(&number.to_string()), Escapes::new(Rule::LIFE));
            let mut board = plain.clone();
            for _ in 0..300 {
                board.advance(3).unwrap();
                escapes.take(&mut board, &mut table).unwrap();
            }
            plain.advance(900).unwrap();
            assert_eq!(
                cells::population(&board) + escapes.population(),
                cells::population(&plain)
            );
            taken += escapes.gliders.len();
            escapes.recall(&mut board, &table).unwrap();
            assert_eq!(board, plain);
        }
        assert!(taken > 30, "{taken}");
    }
}
