//! The inner loop: the next generation of some tiles.

use core::cell::Cell;

use super::lattice::{FULL_ROW, Phase};
use crate::kernel::tile::{Mark, Slot, Tile, TileRows, every_row};
use crate::kernel::{Circuit, Isa, Row};

/// All that stepping some tiles reads and writes.
pub(super) struct Sweep<'a> {
    /// The phase of `target`.
    pub(super) phase: Phase,
    pub(super) links: &'a [[Slot; 4]],
    pub(super) source: &'a [TileRows],
    pub(super) marks: &'a mut [Mark],
    /// Holds the generation before `source`. What differs from that marks the tiles it touches.
    pub(super) target: &'a mut [TileRows],
}

impl Sweep<'_> {
    /// Computes `tiles`, but for those that lack a link. It moves those to the front, and counts
    /// them.
    #[inline(always)]
    pub(super) fn run(self, isa: impl Isa, circuit: impl Circuit, tiles: &mut [Slot]) -> usize {
        match self.phase {
            Phase::Shifted => self.sweep::<true>(isa, circuit, tiles),
            Phase::Home => self.sweep::<false>(isa, circuit, tiles),
        }
    }

    /// Its speed follows its number of instructions, scalar ones too.
    #[inline(always)]
    fn sweep<const FORWARD: bool>(
        self,
        isa: impl Isa,
        circuit: impl Circuit,
        tiles: &mut [Slot],
    ) -> usize {
        // One length lets one bounds check serve all four arrays.
        let source = self.source;
        let len = source.len();
        let target = &mut self.target[..len];
        let links = &self.links[..len];
        let marks = &mut self.marks[..len];
        let (tiles, mut left) = (Cell::from_mut(tiles).as_slice_of_cells(), 0);
        for tile in tiles {
            let slot = tile.get();
            let [_, across, beyond, diagonal] = *slot.of(links);
            if !(across.is_below(len) && beyond.is_below(len) && diagonal.is_below(len)) {
                tile.set(tiles[left].replace(slot));
                left += 1;
                continue;
            }
            let near = isa.load_tile(slot.of(source))
                | isa.load_tile(across.of(source)).facing_columns::<FORWARD>();
            let far = isa.load_tile(beyond.of(source))
                | isa
                    .load_tile(diagonal.of(source))
                    .facing_columns::<FORWARD>();
            let next = next_of::<FORWARD, _, _>(circuit, near, far);
            let rows = slot.of_mut(target);
            let changes = (next ^ isa.load_tile(rows)).marks::<FORWARD>();
            *rows = next.rows();
            slot.of_mut(marks).0[0] = changes[0];
            across.of_mut(marks).0[1] = changes[1];
            beyond.of_mut(marks).0[2] = changes[2];
            diagonal.of_mut(marks).0[3] = changes[3];
        }
        left
    }
}

/// The middle 14 × 16 cells, one generation on, of the 16 × 18 that `own` makes with two rows
/// from `beyond`.
#[inline(always)]
fn next_of<const FORWARD: bool, T: Tile, C: Circuit>(circuit: C, own: T, beyond: T) -> T {
    let [middle, far] = own.scrolled::<FORWARD>(beyond);
    let (top, bottom) = if FORWARD { (own, far) } else { (far, own) };
    let column = C::Row::new(top, middle, bottom);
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
