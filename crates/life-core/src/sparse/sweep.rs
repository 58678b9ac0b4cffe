//! The inner loop: the next generation of some tiles.

use super::lattice::{FULL_ROW, Phase};
use super::store::Slot;
use crate::kernel::tile::{Rows, Tile};
use crate::kernel::{Circuit, Isa, RowSum, StepJob};

/// Computes `tiles` in turn, up to the first that lacks a link.
pub(super) struct Sweep<'a> {
    /// The phase of `target`.
    pub(super) phase: Phase,
    pub(super) tiles: &'a [Slot],
    pub(super) links: &'a [[Slot; 4]],
    pub(super) source: &'a [Rows],
    /// Holds the generation before `source`. What differs from that wakes the tiles it touches.
    pub(super) target: &'a mut [Rows],
    /// Takes those tiles, with repeats. It has four places for each of `tiles`.
    pub(super) woken: &'a mut [Slot],
}

/// How far a [`Sweep`] came.
#[derive(Clone, Copy, Default)]
pub(super) struct Swept {
    pub(super) tiles: usize,
    pub(super) woken: usize,
}

impl StepJob for Sweep<'_> {
    type Output = Swept;

    #[inline(always)]
    fn run<I: Isa, C: Circuit>(self, isa: I, circuit: C) -> Swept {
        match self.phase {
            Phase::Shifted => self.sweep::<true, I, C>(isa, circuit),
            Phase::Home => self.sweep::<false, I, C>(isa, circuit),
        }
    }
}

impl Sweep<'_> {
    #[inline(always)]
    fn sweep<const FORWARD: bool, I: Isa, C: Circuit>(self, isa: I, circuit: C) -> Swept {
        // One length lets one bounds check serve all three.
        let source = self.source;
        let (links, target) = (
            &self.links[..source.len()],
            &mut self.target[..source.len()],
        );
        let mut swept = Swept::default();
        for &slot in self.tiles {
            let slot = slot as usize;
            let links = &links[slot];
            let linked = |side: usize| source.get(links[side] as usize);
            let (Some(across), Some(beyond), Some(diagonal)) = (linked(1), linked(2), linked(3))
            else {
                break;
            };
            let Some(woken) = self.woken[swept.woken..].first_chunk_mut() else {
                break;
            };
            let own =
                isa.load_tile(&source[slot]) | isa.load_tile(across).facing_columns::<FORWARD>();
            let beyond =
                isa.load_tile(beyond) | isa.load_tile(diagonal).facing_columns::<FORWARD>();
            let next = next_of::<FORWARD, _>(circuit, own, beyond);
            let changes = next ^ isa.load_tile(&target[slot]);
            target[slot] = next.rows();
            swept.woken += changes.choose::<FORWARD>(links, woken);
            swept.tiles += 1;
        }
        swept
    }
}

/// The middle 14 × 16 cells, one generation on, of the 16 × 18 that `own` makes with two rows
/// from `beyond`.
#[inline(always)]
fn next_of<const FORWARD: bool, T: Tile>(circuit: impl Circuit, own: T, beyond: T) -> T {
    let [middle, far] = own.scrolled::<FORWARD>(beyond);
    let column = RowSum::new(own, middle, far);
    // These shifts carry bits from row to row, but only into the two columns that are dropped.
    let (mut left, mut right) = (column.all, column.all);
    (left.ones, left.twos) = (left.ones.shift_up(1), left.twos.shift_up(1));
    (right.ones, right.twos) = (right.ones.shift_down(1), right.twos.shift_down(1));
    let next = circuit.next(left, column, right);
    let (next, phase) = if FORWARD {
        (next.shift_up(1), Phase::Shifted)
    } else {
        (next.shift_down(1), Phase::Home)
    };
    next & next.filled(0x0001_0001_0001_0001 * u64::from(FULL_ROW << phase.first_bit()))
}
