//! Setting runs of cells in the tree.

use hashbrown::HashMap;
use life_core::Run;

use super::Tree;
use super::store::{Id, Store};
use crate::area::Area;
use crate::memory::Full;

/// A longer run is set by itself, so that its cost can follow the distinct squares that it crosses.
const LONG_RUN: u64 = 1 << 10;
/// Edits may leave this many squares of garbage before it is collected.
const GARBAGE: usize = 1 << 20;

impl Tree {
    /// Sets all the runs, in order, or none. `bounds` holds them.
    pub(crate) fn set_runs(&mut self, runs: &[(Run, u8)], bounds: Area) -> Result<(), Full> {
        if self.edited > GARBAGE.max(self.store.len() / 2) {
            self.collect();
        }
        self.try_runs(runs, bounds).or_else(|_| {
            self.collect();
            self.try_runs(runs, bounds)
        })
    }

    fn try_runs(&mut self, runs: &[(Run, u8)], bounds: Area) -> Result<(), Full> {
        let before = self.store.len();
        let mut root = self.root.clone();
        while !self.place_of(&root).area().includes(bounds) {
            root.grow(&mut self.store)?;
        }
        for group in runs.chunk_by(|a, b| a.0.len.max(b.0.len) <= LONG_RUN) {
            let place = self.place_of(&root);
            let mut painter = Painter {
                store: &mut self.store,
                stack: Vec::new(),
                crossed: (group[0].0.len > LONG_RUN).then(HashMap::new),
            };
            painter.stack.try_reserve(group.len())?;
            let offset = |at: i64, axis: usize| (i128::from(at) - place.corner[axis]) as u64;
            for &(run, state) in group.iter().filter(|(run, _)| run.len > 0) {
                let first = offset(run.x, 0);
                painter.stack.push(Stroke {
                    first,
                    last: first + (run.len - 1),
                    y: offset(run.y, 1),
                    state,
                });
            }
            root.id = painter.paint(place.level, place.id, 0)?;
        }
        root.fit(&mut self.store)?;
        self.root = root;
        self.edited += self.store.len() - before;
        Ok(())
    }
}

/// The part of a run that lies in a square, counted from that square's top left.
#[derive(Clone, Copy)]
struct Stroke {
    first: u64,
    last: u64,
    y: u64,
    state: u8,
}

struct Painter<'a> {
    store: &'a mut Store,
    /// The strokes of each square from the root down to the one in hand.
    stack: Vec<Stroke>,
    /// For a long run, what became of each square that it crosses from side to side.
    crossed: Option<HashMap<(u8, Id), Id>>,
}

impl Painter<'_> {
    /// Applies the strokes from `start` to the top of the stack.
    fn paint(&mut self, level: u8, id: Id, start: usize) -> Result<Id, Full> {
        let end = self.stack.len();
        let Some(&top) = self.stack[start..].last() else {
            return Ok(id);
        };
        if level == 1 {
            let mut cells = id.to_le_bytes();
            for stroke in &self.stack[start..] {
                for x in [stroke.first, stroke.last] {
                    cells[(2 * stroke.y + x) as usize] = stroke.state;
                }
            }
            return Ok(Id::from_le_bytes(cells));
        }
        let half = 1 << (level - 1);
        let is_crossed = top.first == 0 && top.last == half - 1 + half;
        if is_crossed && let Some(known) = self.crossed.as_ref().and_then(|it| it.get(&(level, id)))
        {
            return Ok(*known);
        }

        let mut quarters = self.store.quarters(level, id);
        self.stack.try_reserve(end - start)?;
        for (index, quarter) in (0..).zip(&mut quarters) {
            let (left, top) = (index % 2 * half, index / 2 * half);
            for at in start..end {
                let stroke = self.stack[at];
                if stroke.y & half == top
                    && stroke.last >= left
                    && stroke.first <= left + (half - 1)
                {
                    self.stack.push(Stroke {
                        first: stroke.first.saturating_sub(left),
                        last: (stroke.last - left).min(half - 1),
                        y: stroke.y - top,
                        ..stroke
                    });
                }
            }
            *quarter = self.paint(level - 1, *quarter, end)?;
            self.stack.truncate(end);
        }
        let new = self.store.join(level, quarters)?;
        if is_crossed && let Some(crossed) = &mut self.crossed {
            crossed.try_reserve(1)?;
            crossed.insert((level, id), new);
        }
        Ok(new)
    }
}
