//! The inner loop: the next generation of some tiles.

use super::index::Slot;
use super::lattice::{FULL_ROW, Phase};
use super::wake::Mark;
use crate::kernel::tile::{Tile, TileRows, every_row};
use crate::kernel::{Circuit, Isa, RowSum, StepJob};

/// Computes `tiles` in turn, up to the first that lacks a link, and counts those done.
pub(super) struct Sweep<'a> {
    /// The phase of `target`.
    pub(super) phase: Phase,
    pub(super) tiles: &'a [Slot],
    pub(super) links: &'a [[Slot; 4]],
    pub(super) source: &'a [TileRows],
    /// Holds the generation before `source`. What differs from that marks the tiles it touches.
    pub(super) target: &'a mut [TileRows],
    pub(super) marks: &'a mut [Mark],
}

impl StepJob for Sweep<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<I: Isa, C: Circuit>(self, isa: I, circuit: C) -> usize {
        match self.phase {
            Phase::Shifted => self.sweep::<true, I, C>(isa, circuit),
            Phase::Home => self.sweep::<false, I, C>(isa, circuit),
        }
    }
}

impl Sweep<'_> {
    #[inline(always)]
    fn sweep<const FORWARD: bool, I: Isa, C: Circuit>(self, isa: I, circuit: C) -> usize {
        // One length lets one bounds check serve all four.
        let (source, len) = (self.source, self.source.len());
        let (links, target, marks) = (
            &self.links[..len],
            &mut self.target[..len],
            &mut self.marks[..len],
        );
        for (done, &slot) in self.tiles.iter().enumerate() {
            let slot = slot as usize;
            let [_, across, beyond, diagonal] = links[slot];
            let [across, beyond, diagonal] = [across as usize, beyond as usize, diagonal as usize];
            if across >= len || beyond >= len || diagonal >= len {
                return done;
            }
            let near = isa.load_tile(&source[slot])
                | isa.load_tile(&source[across]).facing_columns::<FORWARD>();
            let far = isa.load_tile(&source[beyond])
                | isa.load_tile(&source[diagonal]).facing_columns::<FORWARD>();
            let next = next_of::<FORWARD, _>(circuit, near, far);
            let changed = (next ^ isa.load_tile(&target[slot])).set_parts::<FORWARD>();
            target[slot] = next.rows();
            marks[slot][0] = changed;
            marks[across][1] = changed;
            marks[beyond][2] = changed;
            marks[diagonal][3] = changed;
        }
        self.tiles.len()
    }
}

/// The middle 14 × 16 cells, one generation on, of the 16 × 18 that `own` makes with two rows
/// from `beyond`.
#[inline(always)]
fn next_of<const FORWARD: bool, T: Tile>(circuit: impl Circuit, own: T, beyond: T) -> T {
    let [middle, far] = own.scrolled::<FORWARD>(beyond);
    let (top, bottom) = if FORWARD { (own, far) } else { (far, own) };
    let column = RowSum::new(top, middle, bottom);
    // These shifts carry bits from row to row, but only into the two columns that are dropped.
    let [left, right] = column.beside();
    let next = circuit.transposed().next(left, column, right);
    let (next, phase) = if FORWARD {
        (next.shift_up(1), Phase::Shifted)
    } else {
        (next.shift_down(1), Phase::Home)
    };
    next & next.filled(every_row(FULL_ROW << phase.first_bit()))
}
