//! Lists of live cells: making them, finding room for them, and walking through them.

use std::hint::black_box;
use std::ops::{Add, Sub};

use life_core::{Error, SparseGrid, Stepper, Transform};

/// Cells no farther apart than this on both axes share a neighbour, so they may act together.
pub(crate) const NEAR: i64 = 2;

/// The middle cell's bit in a 3 × 3 block, as [`life_core::Rule::next`] takes it.
pub(crate) const CENTRE: u16 = 1 << 4;

/// A place or a move. Cells sort in reading order, and every list of them is kept in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell {
    pub(crate) y: i64,
    pub(crate) x: i64,
}

impl Cell {
    pub(crate) const ORIGIN: Cell = Cell::new(0, 0);

    pub(crate) const fn new(x: i64, y: i64) -> Cell {
        Cell { y, x }
    }

    /// The lesser `x` and the lesser `y`.
    pub(crate) fn min_each(self, other: Cell) -> Cell {
        Cell::new(self.x.min(other.x), self.y.min(other.y))
    }

    /// The greater `x` and the greater `y`.
    pub(crate) fn max_each(self, other: Cell) -> Cell {
        Cell::new(self.x.max(other.x), self.y.max(other.y))
    }
}

impl Add for Cell {
    type Output = Cell;

    fn add(self, other: Cell) -> Cell {
        Cell::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Cell {
    type Output = Cell;

    fn sub(self, other: Cell) -> Cell {
        Cell::new(self.x - other.x, self.y - other.y)
    }
}

/// A board's live cells.
pub(crate) fn of(board: &SparseGrid) -> impl Iterator<Item = Cell> {
    board.live_cells().map(|(x, y)| Cell::new(x, y))
}

/// A board's live cells as a list, which takes far more memory than the board does.
pub(crate) fn list(board: &SparseGrid) -> Result<Vec<Cell>, Error> {
    let count = population(board);
    check_room(board, count)?;
    let mut cells = Vec::with_capacity(count as usize);
    cells.extend(of(board));
    Ok(cells)
}

/// Fails if there is no room for lists of `count` cells, with their indexes.
pub(crate) fn check_room(board: &SparseGrid, count: u64) -> Result<(), Error> {
    check_list(board, count, "cells", 64)
}

/// Fails if `count` things of this many bytes each would pass the board's memory limit, or if the
/// system refuses that much. The memory is given back untouched, for the lists that follow.
pub(crate) fn check_list(
    board: &SparseGrid,
    count: u64,
    things: &str,
    bytes: u64,
) -> Result<(), Error> {
    /// Asking for less than this would cost a soup more than its lists do.
    const WORTH_ASKING: u64 = 1 << 18;

    let limit = board.memory_limit() as u64;
    if count > limit / bytes {
        return Err(Error::memory_limit(
            format!("a list of {count} {things}"),
            limit,
        ));
    }
    let (size, mut room) = (count * bytes, Vec::<u8>::new());
    if size >= WORTH_ASKING && black_box(&mut room).try_reserve(size as usize).is_err() {
        return Err(Error::out_of_memory(format!("a list of {count} {things}")));
    }
    black_box(room);
    Ok(())
}

/// An empty board with the rule, generation and memory limit of this one.
pub(crate) fn blank(board: &SparseGrid) -> Result<SparseGrid, Error> {
    let mut blank = SparseGrid::new().with_memory_limit(board.memory_limit());
    blank.set_generation(board.generation())?;
    blank.with_rule(board.rule())
}

/// A clone that reports lack of memory.
pub(crate) fn copy(board: &SparseGrid) -> Result<SparseGrid, Error> {
    let mut copy = blank(board)?;
    copy.paste(board, 0, 0).map(|()| copy)
}

/// No board in memory has 2^63 cells.
pub(crate) fn population(board: &SparseGrid) -> u64 {
    board.population() as u64
}

/// Makes `cells` the only live cells of a board.
pub(crate) fn draw(
    board: &mut SparseGrid,
    cells: impl IntoIterator<Item = Cell>,
) -> Result<(), Error> {
    board.clear();
    (cells.into_iter()).try_for_each(|cell| board.set(cell.x, cell.y, true))
}

/// A board like this one, with only these cells.
pub(crate) fn alone(like: &SparseGrid, cells: &[Cell]) -> Result<SparseGrid, Error> {
    let mut alone = blank(like)?;
    draw(&mut alone, cells.iter().copied())?;
    Ok(alone)
}

/// The cells turned or flipped, with the top-left corner of their box at the origin.
pub(crate) fn turned(cells: &[Cell], transform: Transform) -> Vec<Cell> {
    let mut corner = Cell::new(i64::MAX, i64::MAX);
    let mut turned = Vec::with_capacity(cells.len());
    for cell in cells {
        let (x, y) = transform.apply(cell.x, cell.y);
        corner = corner.min_each(Cell::new(x, y));
        turned.push(Cell::new(x, y));
    }
    turned.iter_mut().for_each(|cell| *cell = *cell - corner);
    turned.sort_unstable();
    turned
}

/// As [`SparseGrid::tiles`] gives it.
pub(crate) type Tile = (i64, i64, [u16; 16]);

pub(crate) fn for_each_in_tile(&(left, top, rows): &Tile, mut visit: impl FnMut(Cell)) {
    for (y, rows) in (top..).step_by(4).zip(rows.as_chunks::<4>().0) {
        let mut bits = (rows.iter().rev()).fold(0, |bits, row| bits << 16 | u64::from(*row));
        while bits != 0 {
            let at = i64::from(bits.trailing_zeros());
            visit(Cell::new(left + at % 16, y + at / 16));
            bits &= bits - 1;
        }
    }
}

/// Where the cell with this bit of a 3 × 3 block lies from the middle one.
pub(crate) fn offset_of(bit: i64) -> Cell {
    Cell::new(1 - bit % 3, 1 - bit / 3)
}

/// Visits each cell that has any of `cells` in its 3 × 3 block, with that block.
pub(crate) fn for_each_block(mut cells: &[Cell], mut visit: impl FnMut(Cell, u16)) {
    // The rows above, at and below `y`.
    let mut rows: [&[Cell]; 3] = [&[]; 3];
    let mut y = 0;
    loop {
        y = match (rows, cells.first()) {
            ([_, [], []], None) => return,
            ([_, [], []], Some(first)) => first.y - 1,
            _ => y + 1,
        };
        let below;
        (below, cells) = cells.split_at(cells.iter().take_while(|it| it.y == y + 1).count());
        rows = [rows[1], rows[2], below];

        // The block slides along them, and `x` is its right column.
        let mut rest = rows;
        let (mut x, mut block) = (0, 0);
        loop {
            block = block << 1 & 0b110_110_110;
            x += 1;
            if block == 0 {
                match rest.iter().filter_map(|row| Some(row.first()?.x)).min() {
                    Some(next) => x = next,
                    None => break,
                }
            }
            for (row, bit) in rest.iter_mut().zip([6, 3, 0]) {
                let is_alive = row.first().is_some_and(|cell| cell.x == x);
                block |= u16::from(is_alive) << bit;
                *row = &row[usize::from(is_alive)..];
            }
            visit(Cell::new(x - 1, y), block);
        }
    }
}

/// Visits the indices of cells that are at most `REACH` apart on both axes, the lesser first. Of
/// those in one row, it visits only each with the next.
#[inline]
pub(crate) fn for_each_close_pair<const REACH: usize>(
    cells: &[Cell],
    mut visit: impl FnMut(usize, usize),
) {
    let reach = REACH as i64;
    // For each row above, the first cell that is not too far left.
    let mut firsts = [0; REACH];
    for (index, &cell) in cells.iter().enumerate() {
        if index > 0 && cells[index - 1] >= cell - Cell::new(reach, 0) {
            visit(index - 1, index);
        }
        for (up, first) in (1..).zip(&mut firsts) {
            while cells[*first] < cell - Cell::new(reach, up) {
                *first += 1;
            }
            let last = cell - Cell::new(-reach, up);
            for other in (*first..).take_while(|other| cells[*other] <= last) {
                visit(other, index);
            }
        }
    }
}

/// The index of a cell in the list, or of the first one after it.
pub(crate) fn index_in(cells: &[Cell], cell: Cell) -> usize {
    cells.partition_point(|other| *other < cell)
}

/// Whether any cell of `a` is near any cell of `b` moved by `offset`.
pub(crate) fn any_near(a: &[Cell], b: &[Cell], offset: Cell) -> bool {
    let mut first = 0;
    b.iter().map(|cell| *cell + offset).any(|cell| {
        first += (a[first..].iter())
            .take_while(|other| other.y < cell.y - NEAR)
            .count();
        let mut rows = (a[first..].iter()).take_while(|other| other.y <= cell.y + NEAR);
        rows.any(|other| (other.x - cell.x).abs() <= NEAR)
    })
}
