//! HashLife: many generations at once, from the remembered futures of squares.
//!
//! A change travels at most one cell a generation. So a square of level `k` settles what its centre,
//! of level `k - 1`, will be for `2^(k - 2)` generations:
//!
//! ```text
//! centre after n generations:
//!     if it is remembered, give that
//!     cut the square into the nine squares of level k - 1 that overlap by halves
//!     find their centres after the first part of n
//!     join those into four squares of level k - 1
//!     find their centres after the rest of n, and join them
//! ```
//!
//! A square of level 2 is 4 × 4 cells, and the rule gives its centre. The background needs no special
//! care: a blank square evolves like any other.

use super::store::{Id, Quarters, Store, UNKNOWN};
use super::{Root, Tree};
use crate::area::Area;
use crate::memory::Full;
use crate::{Automaton, Neighborhood};

/// The caller is asked whether to go on after this many squares.
const SQUARES_A_POLL: u64 = 1 << 10;

/// Why a jump was not made.
#[derive(Clone, Copy)]
pub(crate) enum Halt {
    Full(Full),
    /// By the caller's wish.
    Stopped,
    LeftPlane,
}

impl From<Full> for Halt {
    fn from(full: Full) -> Halt {
        Halt::Full(full)
    }
}

impl Tree {
    /// Runs from 1 to `2^62` generations, or none if it fails. Gives the number of squares that it
    /// had to work out. `may_go_on` is told that number now and then.
    pub(crate) fn jump(
        &mut self,
        automaton: &Automaton,
        generations: u64,
        may_go_on: &mut dyn FnMut(u64) -> bool,
    ) -> Result<u64, Halt> {
        let store = &mut self.store;
        let mut padded = self.root.clone();
        while 1 << (padded.level() - 1) < generations {
            padded.grow(store)?;
        }
        // One level gives the cells room to spread, and the other is the margin round that centre.
        padded.grow(store)?;
        padded.grow(store)?;

        let background = automaton.background_after(padded.blanks[0] as u8, generations);
        let mut root = Root::blank(store, padded.level() - 1, background)?;
        let mut jump = Jump {
            store,
            automaton,
            squares: 0,
            may_go_on,
        };
        root.id = jump.center_after(padded.level(), padded.id, generations)?;
        let squares = jump.squares;
        root.fit(store)?;

        let plane = Area::from(life_core::Rect::ALL);
        if !plane.includes(self.place_of(&root).area())
            && self
                .bounds_of(&root)
                .is_some_and(|bounds| !plane.includes(bounds))
        {
            return Err(Halt::LeftPlane);
        }
        self.root = root;
        Ok(squares)
    }
}

struct Jump<'a> {
    store: &'a mut Store,
    automaton: &'a Automaton,
    /// Those worked out so far.
    squares: u64,
    may_go_on: &'a mut dyn FnMut(u64) -> bool,
}

/// From the quarters of a square's quarters, those of the five squares between them, in reading order.
#[inline(always)]
fn between([nw, ne, sw, se]: [Quarters; 4]) -> [Quarters; 5] {
    [
        [nw[1], ne[0], nw[3], ne[2]],
        [nw[2], nw[3], sw[0], sw[1]],
        [nw[3], ne[2], sw[1], se[0]],
        [ne[2], ne[3], se[0], se[1]],
        [sw[1], se[0], sw[3], se[2]],
    ]
}

impl Jump<'_> {
    /// The centre of a square after at most `2^(level - 2)` generations.
    #[inline(always)]
    fn center_after(&mut self, level: u8, id: Id, generations: u64) -> Result<Id, Halt> {
        let is_early = u128::from(generations) < 1 << (level - 2);
        if is_early {
            return self.early_center(level, id, generations);
        }
        let square = self.store.levels[usize::from(level)].squares[id as usize];
        if square.result != UNKNOWN {
            return Ok(square.result);
        }
        let result = self.work_out(level, square.quarters, generations)?;
        self.store.levels[usize::from(level)].squares[id as usize].result = result;
        Ok(result)
    }

    #[inline(never)]
    fn early_center(&mut self, level: u8, id: Id, generations: u64) -> Result<Id, Halt> {
        let quarters = self.store.quarters(level, id);
        if generations == 0 {
            let inner =
                |corner: usize| self.store.quarters(level - 1, quarters[corner])[3 - corner];
            return Ok(self.store.join(level - 1, [0, 1, 2, 3].map(inner))?);
        }
        let key = (level, id, generations);
        if let Some(result) = self.store.early_results.get(&key) {
            return Ok(*result);
        }
        let result = self.work_out(level, quarters, generations)?;
        self.store.add_early_result(key, result)?;
        Ok(result)
    }

    #[inline(never)]
    fn work_out(&mut self, level: u8, quarters: Quarters, generations: u64) -> Result<Id, Halt> {
        if level == 2 {
            return Ok(self.step_cells(quarters));
        }
        self.squares += 1;
        if self.squares.is_multiple_of(SQUARES_A_POLL) && !(self.may_go_on)(self.squares) {
            return Err(Halt::Stopped);
        }
        let below = level - 1;
        let second = generations.min(1 << (level - 3));
        let first = generations - second;

        // All the squares of a round are looked up before any is used, so that the processor can
        // wait for their memory at the same time.
        let [nw, ne, sw, se] = quarters;
        let parts = |id: Id| self.store.quarters(below, id);
        let between = between([parts(nw), parts(ne), parts(sw), parts(se)]);
        let mut nine = [nw, 0, ne, 0, 0, 0, sw, 0, se];
        for (index, quarters) in [1, 3, 4, 5, 7].into_iter().zip(between) {
            nine[index] = self.store.join(below, quarters)?;
        }
        for id in &mut nine {
            *id = self.center_after(below, *id, first)?;
        }
        let mut four = [0, 1, 3, 4];
        for id in &mut four {
            let at = *id as usize;
            *id = self
                .store
                .join(below, [nine[at], nine[at + 1], nine[at + 3], nine[at + 4]])?;
        }
        for id in &mut four {
            *id = self.center_after(below, *id, second)?;
        }
        Ok(self.store.join(below, four)?)
    }

    /// The middle 2 × 2 of 4 × 4 cells, after one generation.
    #[inline(never)]
    fn step_cells(&self, quarters: Quarters) -> Id {
        let [nw, ne, sw, se] = quarters.map(Id::to_le_bytes);
        let rows = [
            [nw[0], nw[1], ne[0], ne[1]],
            [nw[2], nw[3], ne[2], ne[3]],
            [sw[0], sw[1], se[0], se[1]],
            [sw[2], sw[3], se[2], se[3]],
        ];
        let mut center = [0; 4];
        for (index, cell) in center.iter_mut().enumerate() {
            let (x, y) = (index % 2, index / 2);
            let block = Neighborhood::new([&rows[y], &rows[y + 1], &rows[y + 2]], x);
            *cell = self.automaton.next(block);
        }
        Id::from_le_bytes(center)
    }
}
