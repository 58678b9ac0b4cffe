//! HashLife: many generations at once, from the remembered futures of squares.
//!
//! A square of level `k` is `2^k` cells across, and its *centre* is the square of level `k - 1` in its
//! middle. A change travels at most one cell a generation, so a square settles its centre for
//! `2^(k - 2)` generations. That is the square's *full* jump. Any lower power of two is a *short* one.
//!
//! ```text
//! the centre after a jump:
//!     if it is remembered, give that
//!     cut the square into the nine squares of level k - 1 that overlap by halves
//!     full jump:  find their centres after their own full jump, which is half of this one
//!     short jump: take their centres as they are
//!     join those nine centres into four squares of level k - 1
//!     find their centres after the rest of the jump, and join them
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
    /// Runs a number of generations that is a power of two up to `2^62`, or none if it fails. Gives the number of squares that it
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
            full_level: generations.ilog2() as u8 + 2,
            squares: 0,
            may_go_on,
        };
        root.id = jump.center_after(padded.level(), padded.id)?;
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
    /// The squares of this level and below make their full jump, and larger ones a short one.
    full_level: u8,
    /// The squares worked out so far.
    squares: u64,
    may_go_on: &'a mut dyn FnMut(u64) -> bool,
}

/// From the quarters of a square's quarters, those of the nine overlapping squares, in reading order.
#[inline(always)]
fn overlapping([nw, ne, sw, se]: [Quarters; 4]) -> [Quarters; 9] {
    [
        nw,
        [nw[1], ne[0], nw[3], ne[2]],
        ne,
        [nw[2], nw[3], sw[0], sw[1]],
        [nw[3], ne[2], sw[1], se[0]],
        [ne[2], ne[3], se[0], se[1]],
        sw,
        [sw[1], se[0], sw[3], se[2]],
        se,
    ]
}

impl Jump<'_> {
    /// The centre of a square after its jump.
    #[inline(always)]
    fn center_after(&mut self, level: u8, id: Id) -> Result<Id, Halt> {
        if level > self.full_level {
            return self.center_after_short_jump(level, id);
        }
        let square = self.store.levels[usize::from(level)].squares[id as usize];
        if square.result != UNKNOWN {
            return Ok(square.result);
        }
        let result = self.work_out(level, square.quarters)?;
        self.store.levels[usize::from(level)].squares[id as usize].result = result;
        Ok(result)
    }

    #[inline(never)]
    fn center_after_short_jump(&mut self, level: u8, id: Id) -> Result<Id, Halt> {
        let key = (level, id, self.full_level);
        if let Some(result) = self.store.short_results.get(&key) {
            return Ok(*result);
        }
        let result = self.work_out(level, self.store.quarters(level, id))?;
        self.store.add_short_result(key, result)?;
        Ok(result)
    }

    /// The present centre of the square of this level that has these quarters.
    #[inline(never)]
    fn center_now(&mut self, level: u8, mut quarters: Quarters) -> Result<Id, Full> {
        for (corner, quarter) in quarters.iter_mut().enumerate() {
            *quarter = self.store.quarters(level - 1, *quarter)[3 - corner];
        }
        self.store.join(level - 1, quarters)
    }

    #[inline(never)]
    fn work_out(&mut self, level: u8, quarters: Quarters) -> Result<Id, Halt> {
        if level == 2 {
            return Ok(self.step_cells(quarters));
        }
        self.squares += 1;
        if self.squares.is_multiple_of(SQUARES_A_POLL) && !(self.may_go_on)(self.squares) {
            return Err(Halt::Stopped);
        }
        let below = level - 1;
        let [nw, ne, sw, se] = quarters;
        let parts = |id: Id| self.store.quarters(below, id);
        let overlapping = overlapping([parts(nw), parts(ne), parts(sw), parts(se)]);

        // All the squares of a round are looked up before any is used, so that the processor can
        // wait for their memory at the same time.
        let mut nine = [nw, 0, ne, 0, 0, 0, sw, 0, se];
        if level > self.full_level {
            for (id, quarters) in nine.iter_mut().zip(overlapping) {
                *id = self.center_now(below, quarters)?;
            }
        } else {
            for index in [1, 3, 4, 5, 7] {
                nine[index] = self.store.join(below, overlapping[index])?;
            }
            for id in &mut nine {
                *id = self.center_after(below, *id)?;
            }
        }
        let mut four = [0; 4];
        for (id, at) in four.iter_mut().zip([0, 1, 3, 4]) {
            let centers = [nine[at], nine[at + 1], nine[at + 3], nine[at + 4]];
            *id = self.store.join(below, centers)?;
        }
        for id in &mut four {
            *id = self.center_after(below, *id)?;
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
