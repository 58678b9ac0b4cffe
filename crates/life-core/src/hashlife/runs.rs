//! The runs of live cells, in reading order.
//!
//! A *band* is the squares of one level that lie side by side and are not empty. Halving
//! bands from the root down gives the leaves of each 32 rows, left to right.
//!
//! A small tree can have more squares in a band than memory holds. Such a band keeps only
//! its distinct squares. That still tells which rows have live cells, and each of those is
//! then followed through the tree.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use hashbrown::HashMap;

use super::leaf::{LEAF_LEVEL, SIDE};
use super::memory::{Full, Halt, note, or_panic, push};
use super::search::{LOWEST_REMEMBERED, Search};
use super::square::{Extent, Span, Square};
use super::store::{Store, Tree};
use super::table::{EMPTY, Id};
use crate::{Rect, Run, rows};

/// The most squares that a band lists in full.
const WIDEST_BAND: usize = if cfg!(test) { 4 } else { 1 << 14 };

pub(super) fn for_each_run(
    store: &Store,
    area: Rect,
    visit: &mut dyn FnMut(Run) -> ControlFlow<()>,
) -> Result<(), Full> {
    let (root, area) = (Square::root(store.root), Extent::from(area));
    let mut reader = Reader {
        store,
        area,
        squares: alloc::vec![(root.x, root.id)],
        search: Search::new(store),
        uniform: HashMap::new(),
        runs: Joiner { open: None, visit },
    };
    if !area.intersection(root.extent()).is_empty()
        && let Err(Halt::Full(full)) = reader.band(0, root.level, root.y, true)
    {
        return Err(full);
    }
    Ok(())
}

/// Every run, read a batch at a time.
pub(super) fn all(store: &Store) -> impl Iterator<Item = Run> + '_ {
    const BATCH: usize = if cfg!(test) { 3 } else { 1 << 12 };

    let (left, end) = (Rect::ALL.left(), Rect::ALL.right());
    let mut next = Some((left, Rect::ALL.top()));
    let batches = core::iter::from_fn(move || {
        let ((x, y), mut batch) = (next.take()?, Vec::new());
        for area in [
            Rect::between(x, y, end, y + 1),
            Rect::between(left, y + 1, end, end),
        ] {
            or_panic(for_each_run(store, area, &mut |run| {
                if batch.len() == BATCH {
                    next.get_or_insert((run.x, run.y));
                    return ControlFlow::Break(());
                }
                batch.push(run);
                ControlFlow::Continue(())
            }));
        }
        Some(batch)
    });
    batches.flatten()
}

/// Joins pieces of a row that touch.
struct Joiner<'a> {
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

struct Reader<'a, 'b> {
    store: &'a Store,
    area: Extent,
    search: Search<'a>,
    /// A stack of bands, as each square's `x` and id.
    squares: Vec<(i128, Id)>,
    /// Squares in which the row being followed is all alive or all dead.
    uniform: HashMap<Tree, bool>,
    runs: Joiner<'b>,
}

impl Reader<'_, '_> {
    /// Reads the band `squares[start..]`, which is `complete` unless repeats were dropped.
    fn band(&mut self, start: usize, level: u8, y: i128, complete: bool) -> Result<(), Halt> {
        if level == LEAF_LEVEL {
            return self.leaf_band(start, y, complete);
        }
        let (end, half) = (self.squares.len(), 1 << (level - 1));
        for (west, y) in [(0, y), (2, y + half)] {
            if !self.area.rows.meets(Span::new(y, half)) {
                continue;
            }
            for index in start..end {
                let (x, id) = self.squares[index];
                let quarters = self.store.quarters(level, id);
                for (x, id) in [(x, quarters[west]), (x + half, quarters[west + 1])] {
                    let level = level - 1;
                    if id != EMPTY && self.may_show(Square { level, id, x, y })? {
                        push(&mut self.squares, (x, id))?;
                    }
                }
            }
            let complete = complete && self.squares.len() - end <= WIDEST_BAND;
            if !complete {
                self.drop_repeats(end, half);
            }
            if self.squares.len() > end {
                self.band(end, level - 1, y, complete)?;
            }
            self.squares.truncate(end);
        }
        Ok(())
    }

    /// A tall square with all its life beside the area must not be read row by row.
    fn may_show(&mut self, square: Square) -> Result<bool, Full> {
        let (shown, columns) = (self.area.columns, square.extent().columns);
        if square.level < LOWEST_REMEMBERED || shown.covers(columns) {
            Ok(shown.meets(columns))
        } else {
            self.search.has_life(square, self.area)
        }
    }

    /// A square that the area cuts is no repeat of one that it holds whole.
    fn drop_repeats(&mut self, start: usize, side: i128) {
        let columns = self.area.columns;
        let key = |&(x, id): &(i128, Id)| (id, (!columns.covers(Span::new(x, side))).then_some(x));
        self.squares[start..].sort_unstable_by_key(key);
        let (mut index, mut last) = (0, None);
        self.squares.retain(|square| {
            index += 1;
            index <= start || last.replace(key(square)) != Some(key(square))
        });
    }

    fn leaf_band(&mut self, start: usize, top: i128, complete: bool) -> Result<(), Halt> {
        let (store, columns) = (self.store, self.area.columns);
        let (band, mut leaves) = (self.squares[start..].iter(), Vec::new());
        leaves.try_reserve_exact(band.len()).map_err(Full::from)?;
        leaves.extend(band.map(|&(x, id)| (x as i64, id, columns.mask(x))));
        let live_rows = leaves
            .iter()
            .map(|&(_, id, mask)| store.cells(id).live_rows(mask));
        let wanted = live_rows.fold(0, |all, rows| all | rows) & self.area.rows.mask(top);
        for row in (0..SIDE).filter(|row| wanted >> row & 1 == 1) {
            let y = top as i64 + row as i64;
            if complete {
                for &(x, id, mask) in &leaves {
                    let cells = store.leaves[id].word(row) & mask;
                    if cells != 0 {
                        self.runs.add_cells(x, y, cells)?;
                    }
                }
            } else {
                self.uniform.clear();
                self.follow(Square::root(store.root), y)?;
            }
            self.runs.close()?;
        }
        Ok(())
    }

    /// Reads row `y` of a square. Gives its cells' state if the area holds all and they agree.
    fn follow(&mut self, square: Square, y: i64) -> Result<Option<bool>, Halt> {
        let (Square { level, id, x, .. }, columns) = (square, square.extent().columns);
        let is_whole = self.area.columns.covers(columns);
        if id == EMPTY || !self.area.columns.meets(columns) {
            return Ok(is_whole.then_some(false));
        }
        if is_whole && let Some(&alive) = self.uniform.get(&Tree { level, id }) {
            if alive {
                self.runs.add(x as i64, y, 1 << level)?;
            }
            return Ok(Some(alive));
        }
        let row = i128::from(y) - square.y;
        let state = if level == LEAF_LEVEL {
            let cells = self.store.leaves[id].word(row as usize) & self.area.columns.mask(x);
            self.runs.add_cells(x as i64, y, cells)?;
            (cells == 0 || cells == u32::MAX).then_some(cells != 0)
        } else {
            let (quarters, west) = (
                square.quarters(self.store),
                (row >> (level - 1)) as usize * 2,
            );
            let first = self.follow(quarters[west], y)?;
            let second = self.follow(quarters[west + 1], y)?;
            first.filter(|_| first == second)
        };
        let state = state.filter(|_| is_whole);
        if let Some(alive) = state {
            note(&mut self.uniform, square.tree(), alive)?;
        }
        Ok(state)
    }
}
