//! Lists of live cells, and cutting them into groups of near ones.

use std::ops::{Add, Sub};

use life_core::{Error, SparseGrid, Stepper};

/// Cells no farther apart than this on both axes share a neighbour, so they may act together.
pub(crate) const NEAR: i64 = 2;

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
    let (mut cells, count) = (Vec::new(), population(board));
    check_room(board, count)?;
    cells
        .try_reserve_exact(count as usize)
        .map_err(|_| Error::out_of_memory(format!("a list of {count} cells")))?;
    cells.extend(of(board));
    Ok(cells)
}

/// Fails if lists of `count` cells, with their indexes, would pass the board's memory limit.
pub(crate) fn check_room(board: &SparseGrid, count: u64) -> Result<(), Error> {
    check_list(board, count, "cells", 64)
}

/// Fails if `count` things of this many bytes each would pass the board's memory limit.
pub(crate) fn check_list(
    board: &SparseGrid,
    count: u64,
    things: &str,
    bytes: u64,
) -> Result<(), Error> {
    let limit = board.memory_limit() as u64;
    if count > limit / bytes {
        return Err(Error::memory_limit(
            format!("a list of {count} {things}"),
            limit,
        ));
    }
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

/// Every cell that is in any of the lists.
pub(crate) fn union<'a>(lists: impl IntoIterator<Item = &'a Vec<Cell>>) -> Vec<Cell> {
    let mut cells: Vec<Cell> = lists.into_iter().flatten().copied().collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// The index of a cell that is in the list.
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

/// A partition of the numbers below some count. A group is named by its least member.
#[derive(Clone, Default)]
pub(crate) struct Groups {
    /// Never more than the member itself.
    parents: Vec<usize>,
}

impl Groups {
    /// Each number on its own.
    pub(crate) fn new(count: usize) -> Groups {
        Groups {
            parents: (0..count).collect(),
        }
    }

    /// The indices of `cells`, joined wherever two are at most `REACH` apart on both axes.
    pub(crate) fn within<const REACH: usize>(cells: &[Cell]) -> Groups {
        let (mut groups, reach) = (Groups::new(cells.len()), REACH as i64);
        // For each row above, the first cell that is not too far left.
        let mut firsts = [0; REACH];
        for (index, &cell) in cells.iter().enumerate() {
            if index > 0 && cells[index - 1] >= cell - Cell::new(reach, 0) {
                groups.join(index - 1, index);
            }
            for (up, first) in (1..).zip(&mut firsts) {
                while cells[*first] < cell - Cell::new(reach, up) {
                    *first += 1;
                }
                let last = cell - Cell::new(-reach, up);
                for other in (*first..).take_while(|other| cells[*other] <= last) {
                    groups.join(other, index);
                }
            }
        }
        groups
    }

    pub(crate) fn find(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    pub(crate) fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.find(a), self.find(b));
        self.parents[a.max(b)] = a.min(b);
    }

    /// Each member's group, with the groups numbered from 0 in order, and how many there are.
    pub(crate) fn into_labels(self) -> (Vec<usize>, usize) {
        let (mut labels, mut count) = (self.parents, 0);
        for member in 0..labels.len() {
            let is_first = labels[member] == member;
            labels[member] = if is_first {
                count
            } else {
                labels[labels[member]]
            };
            count += usize::from(is_first);
        }
        (labels, count)
    }
}

/// Items sorted by their labels, and otherwise in the order that they came in.
pub(crate) struct Piles<T> {
    items: Vec<T>,
    ends: Vec<usize>,
}

impl<T: Copy> Piles<T> {
    /// Every label is below `count`.
    pub(crate) fn new(items: &[T], labels: &[usize], count: usize) -> Piles<T> {
        let mut ends = vec![0; count];
        labels.iter().for_each(|label| ends[*label] += 1);
        let mut start = 0;
        for end in &mut ends {
            start += std::mem::replace(end, start);
        }
        let mut sorted = items.to_vec();
        for (item, &label) in items.iter().zip(labels) {
            sorted[ends[label]] = *item;
            ends[label] += 1;
        }
        Piles {
            items: sorted,
            ends,
        }
    }

    pub(crate) fn of(items: &[T], groups: Groups) -> Piles<T> {
        let (labels, count) = groups.into_labels();
        Piles::new(items, &labels, count)
    }

    /// The piles that are not empty.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &[T]> {
        let mut start = 0;
        (self.ends.iter())
            .map(move |&end| &self.items[std::mem::replace(&mut start, end)..end])
            .filter(|pile| !pile.is_empty())
    }
}
