//! The runs of live cells, in reading order.
//!
//! A *stripe* is the squares of one level that lie side by side and are not empty. Cutting stripes
//! into upper and lower halves, from the root down, gives the leaves of each 32 rows from left to
//! right.
//!
//! A small tree can have more squares in a stripe than memory holds. Such a stripe is *abridged*: it
//! keeps only its distinct squares. That still tells which rows have live cells, and each of those
//! is then followed through the tree.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::leaf::{LEAF_LEVEL, SIDE};
use super::memo::Memo;
use super::memory::{Halt, NoRoom, or_panic, try_push};
use super::place::{Placed, Span, WideRect};
use super::search::{LOWEST_REMEMBERED, Search};
use super::store::{Square, Store};
use super::table::{EMPTY, Id};
use crate::{Rect, Run, rows};

/// A stripe with more squares than this is abridged.
const LONGEST_WHOLE_STRIPE: usize = if cfg!(test) { 4 } else { 1 << 14 };

pub(super) fn for_each_run(
    store: &Store,
    area: Rect,
    visit: &mut dyn FnMut(Run) -> ControlFlow<()>,
) -> Result<(), NoRoom> {
    let root = Placed::root(store.root);
    let mut reader = Reader {
        store,
        area: area.into(),
        search: Search::new(store),
        squares: alloc::vec![(root.x, root.id)],
        uniform: Memo::new(),
        joiner: Joiner { open: None, visit },
    };
    let whole = Stripe {
        start: 0,
        level: root.level,
        top: root.y,
        is_abridged: false,
    };
    if reader.area.meets(root.area())
        && let Err(Halt::NoRoom(no_room)) = reader.read(whole)
    {
        return Err(no_room);
    }
    Ok(())
}

/// Every run. They are read some thousands at a time.
#[inline]
pub(super) fn all(store: &Store) -> impl Iterator<Item = Run> + '_ {
    let mut next = Some((Rect::ALL.left(), Rect::ALL.top()));
    let lists = core::iter::from_fn(move || {
        let mut runs = Vec::new();
        next = list_from(store, next?, &mut runs);
        Some(runs)
    });
    lists.flatten()
}

/// Lists some runs from the cell `(x, y)` on, and returns where the next starts, if there is one.
#[inline]
fn list_from(store: &Store, (x, y): (i64, i64), runs: &mut Vec<Run>) -> Option<(i64, i64)> {
    const MOST_RUNS: usize = if cfg!(test) { 3 } else { 1 << 12 };

    let plane = Rect::ALL;
    let rest_of_row = Rect::between(x, y, plane.right(), y + 1);
    let rows_below = Rect::between(plane.left(), y + 1, plane.right(), plane.bottom());
    let mut next = None;
    for area in [rest_of_row, rows_below] {
        or_panic(for_each_run(store, area, &mut |run| {
            if runs.len() == MOST_RUNS {
                next.get_or_insert((run.x, run.y));
                return ControlFlow::Break(());
            }
            runs.push(run);
            ControlFlow::Continue(())
        }));
    }
    next
}

/// Joins the pieces of a row that touch into one run.
struct Joiner<'a> {
    /// The run that the next piece may lengthen.
    open: Option<Run>,
    visit: &'a mut dyn FnMut(Run) -> ControlFlow<()>,
}

impl Joiner<'_> {
    fn add(&mut self, x: i64, y: i64, len: u64) -> Result<(), Halt> {
        match &mut self.open {
            Some(run) if run.x.wrapping_add_unsigned(run.len) == x => run.len += len,
            _ => {
                self.close()?;
                self.open = Some(Run { x, y, len });
            }
        }
        Ok(())
    }

    /// Adds a row of a leaf.
    fn add_cells(&mut self, x: i64, y: i64, cells: u32) -> Result<(), Halt> {
        rows::runs(&[cells.into()])
            .try_for_each(|run| self.add(x + run.start as i64, y, run.len() as u64))
    }

    fn close(&mut self) -> Result<(), Halt> {
        match self.open.take().map(&mut self.visit) {
            Some(ControlFlow::Break(())) => Err(Halt::Stopped),
            _ => Ok(()),
        }
    }
}

/// The stripe on top of a reader's stack.
#[derive(Clone, Copy)]
struct Stripe {
    /// Where its squares start in the stack.
    start: usize,
    level: u8,
    /// Its first row.
    top: i128,
    is_abridged: bool,
}

struct Reader<'a, 'b> {
    store: &'a Store,
    area: WideRect,
    search: Search<'a>,
    /// A stack of stripes, as each square's `x` and id.
    squares: Vec<(i128, Id)>,
    /// The squares in which the row being followed is all alive or all dead, with 1 for alive.
    uniform: Memo<1, u32>,
    joiner: Joiner<'b>,
}

impl Reader<'_, '_> {
    fn read(&mut self, stripe: Stripe) -> Result<(), Halt> {
        if stripe.level == LEAF_LEVEL {
            return self.read_leaves(stripe);
        }
        let end = self.squares.len();
        let level = stripe.level - 1;
        let side = 1 << level;
        // Each half is given by the corner of its western quarters, and by its first row.
        for (west, y) in [(0, stripe.top), (2, stripe.top + side)] {
            if !self.area.rows.meets(Span::new(y, side)) {
                continue;
            }
            for index in stripe.start..end {
                let (x, id) = self.squares[index];
                let quarters = self.store.quarters(stripe.level, id);
                for (x, id) in [(x, quarters[west]), (x + side, quarters[west + 1])] {
                    if id != EMPTY && self.may_have_runs(Placed { level, id, x, y })? {
                        try_push(&mut self.squares, (x, id))?;
                    }
                }
            }
            let half = Stripe {
                start: end,
                level,
                top: y,
                is_abridged: stripe.is_abridged || self.squares.len() - end > LONGEST_WHOLE_STRIPE,
            };
            if half.is_abridged {
                self.drop_repeats(half)?;
            }
            if self.squares.len() > end {
                self.read(half)?;
            }
            self.squares.truncate(end);
        }
        Ok(())
    }

    /// A tall square whose life is all beside the area must be left out, or it would be read row
    /// by row for nothing.
    fn may_have_runs(&mut self, placed: Placed) -> Result<bool, NoRoom> {
        let wanted = self.area.columns;
        let columns = placed.area().columns;
        if placed.level < LOWEST_REMEMBERED || wanted.covers(columns) {
            Ok(wanted.meets(columns))
        } else {
            self.search.has_life(placed, self.area)
        }
    }

    /// A square that the area's side cuts is no repeat of one that it holds whole, and stays.
    fn drop_repeats(&mut self, stripe: Stripe) -> Result<(), NoRoom> {
        let level = stripe.level;
        // No row is being followed, so this map is free to note the squares that have been seen.
        let seen = &mut self.uniform;
        seen.clear();
        let mut kept = stripe.start;
        for index in stripe.start..self.squares.len() {
            let (x, id) = self.squares[index];
            if self.area.columns.covers(Span::new(x, 1 << level)) {
                let key = [Square { level, id }.key()];
                if seen.get(key).is_some() {
                    continue;
                }
                seen.insert(key, 0)?;
            }
            self.squares[kept] = (x, id);
            kept += 1;
        }
        self.squares.truncate(kept);
        Ok(())
    }

    fn read_leaves(&mut self, stripe: Stripe) -> Result<(), Halt> {
        let store = self.store;
        let squares = &self.squares[stripe.start..];
        // Each leaf's `x`, its id, and its columns that are in the area.
        let mut leaves = Vec::new();
        leaves
            .try_reserve_exact(squares.len())
            .map_err(NoRoom::from)?;
        let mut live_rows = 0;
        for &(x, id) in squares {
            let columns = self.area.columns.mask(x);
            live_rows |= store.cells(id).live_rows(columns);
            leaves.push((x as i64, id, columns));
        }
        live_rows &= self.area.rows.mask(stripe.top);

        for row in (0..SIDE).filter(|row| live_rows >> row & 1 == 1) {
            let y = stripe.top as i64 + row as i64;
            if stripe.is_abridged {
                self.uniform.clear();
                self.follow_row(Placed::root(store.root), y)?;
            } else {
                for &(x, id, columns) in &leaves {
                    let cells = store.leaves[id].word(row) & columns;
                    if cells != 0 {
                        self.joiner.add_cells(x, y, cells)?;
                    }
                }
            }
            self.joiner.close()?;
        }
        Ok(())
    }

    /// Reads row `y` of a square. If the area holds all of its cells and they are all in one state,
    /// returns that state, so that a run of any length takes few steps.
    fn follow_row(&mut self, placed: Placed, y: i64) -> Result<Option<bool>, Halt> {
        let Placed { level, id, x, .. } = placed;
        let columns = placed.area().columns;
        let is_whole = self.area.columns.covers(columns);
        if id == EMPTY || !self.area.columns.meets(columns) {
            return Ok(is_whole.then_some(false));
        }
        let key = [placed.square().key()];
        if is_whole && let Some(state) = self.uniform.get(key) {
            let alive = state == 1;
            if alive {
                self.joiner.add(x as i64, y, 1 << level)?;
            }
            return Ok(Some(alive));
        }
        let row = i128::from(y) - placed.y;
        let state = if level == LEAF_LEVEL {
            let cells = self.store.leaves[id].word(row as usize) & self.area.columns.mask(x);
            self.joiner.add_cells(x as i64, y, cells)?;
            (cells == 0 || cells == u32::MAX).then_some(cells != 0)
        } else {
            let quarters = placed.quarters(self.store);
            let west = (row >> (level - 1)) as usize * 2;
            let west_state = self.follow_row(quarters[west], y)?;
            let east_state = self.follow_row(quarters[west + 1], y)?;
            west_state.filter(|_| west_state == east_state)
        };
        let state = state.filter(|_| is_whole);
        if let Some(alive) = state {
            self.uniform.insert(key, alive.into())?;
        }
        Ok(state)
    }
}
