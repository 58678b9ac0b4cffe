//! The inner loop: the next generation of some tiles.

use core::cell::Cell;

use super::lattice::{FULL_ROW, Phase};
use super::slot::Slot;
use super::wake::Mark;
use crate::kernel::tile::{Tile, TileRows, every_row};
use crate::kernel::{Circuit, Isa, Row, Vector};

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
        // Flattened, the arrays have one length, so one comparison with `last` is the bounds check
        // for them all. It also finds a missing link, which is past every tile.
        let links = self.links.as_flattened();
        let len = links.len();
        let source = &bytemuck::cast_slice::<_, u64>(self.source)[..len];
        let target = &mut bytemuck::cast_slice_mut::<_, u64>(self.target)[..len];
        let marks = &mut self.marks.as_flattened_mut()[..len];
        let Some(last) = len.checked_sub(4) else {
            return 0;
        };
        let tiles = Cell::from_mut(tiles).as_slice_of_cells();
        let mut unlinked = 0;
        for tile in tiles {
            let slot = tile.get();
            assert!(slot.offset() <= last);
            let [_, across, beyond, diagonal] = *slot.of(links);
            if across.offset() > last || beyond.offset() > last || diagonal.offset() > last {
                tile.set(tiles[unlinked].replace(slot));
                unlinked += 1;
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
            let changes = (next ^ isa.load_tile(rows)).emptiness::<FORWARD>();
            next.store(rows);
            slot.of_mut(marks)[0] = changes[0];
            across.of_mut(marks)[1] = changes[1];
            beyond.of_mut(marks)[2] = changes[2];
            diagonal.of_mut(marks)[3] = changes[3];
        }
        unlinked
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
