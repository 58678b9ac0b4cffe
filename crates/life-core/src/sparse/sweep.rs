//! The inner loop: the next generation of some tiles.

use core::cell::Cell;

use super::lattice::{FULL_ROW, Phase};
use super::slot::Slot;
use super::wake::Mark;
use crate::kernel::tile::{TileRows, Tiles, every_row};
use crate::kernel::{Circuit, Isa, Row};

/// All that stepping some tiles reads and writes.
///
/// The arrays are flattened, so they have one length, and one comparison is the bounds check for
/// them all. It also finds a missing link, which is past every tile.
pub(super) struct Sweep<'a> {
    /// The phase of `target`.
    phase: Phase,
    links: &'a [Slot],
    source: &'a [u64],
    marks: &'a mut [u8],
    /// Holds the generation before `source`. What differs from that marks the tiles it touches.
    target: &'a mut [u64],
}

impl<'a> Sweep<'a> {
    #[inline(always)]
    pub(super) fn new(
        phase: Phase,
        links: &'a [[Slot; 4]],
        source: &'a [TileRows],
        marks: &'a mut [Mark],
        target: &'a mut [TileRows],
    ) -> Self {
        let links = links.as_flattened();
        Sweep {
            phase,
            links,
            source: &bytemuck::cast_slice(source)[..links.len()],
            marks: &mut marks.as_flattened_mut()[..links.len()],
            target: &mut bytemuck::cast_slice_mut(target)[..links.len()],
        }
    }

    /// Computes `tiles`, but for those that lack a link, and perhaps one beside each of those. It
    /// moves those to the front, and counts them.
    #[inline(always)]
    pub(super) fn run<I: Isa, C: Circuit>(self, isa: I, circuit: C, tiles: &mut [Slot]) -> usize {
        let forward = self.phase == Phase::Shifted;
        if !C::IS_SHORT {
            // Beside a long circuit the choice of direction costs little, so one loop serves both.
            self.sweep(isa, circuit, forward, tiles)
        } else if forward {
            self.sweep(isa, circuit, true, tiles)
        } else {
            self.sweep(isa, circuit, false, tiles)
        }
    }

    /// Its time is in proportion to its number of instructions, so scalar ones matter too.
    #[inline(always)]
    fn sweep<I: Isa>(
        self,
        isa: I,
        circuit: impl Circuit,
        forward: bool,
        tiles: &mut [Slot],
    ) -> usize {
        let Sweep {
            links,
            source,
            marks,
            target,
            ..
        } = self;
        let Some(last) = links.len().checked_sub(4) else {
            return 0;
        };
        let tiles = Cell::from_mut(tiles).as_slice_of_cells();
        let mut unlinked = 0;
        let mut rest = tiles;
        while let Some(first) = rest.first() {
            // A register holds one tile or two. A last tile that has no partner goes in both halves.
            let a = links_of(first.get(), links, last);
            let mut b = a;
            if I::Tiles::COUNT == 2 {
                b = links_of(rest.get(1).unwrap_or(first).get(), links, last);
            }
            if lacks_link(a, last) || lacks_link(b, last) {
                first.set(tiles[unlinked].replace(a[0]));
                unlinked += 1;
                rest = &rest[1..];
                continue;
            }

            let own = isa.load_tiles(a[0].of(source), b[0].of(source));
            let across = isa.load_tiles(a[1].of(source), b[1].of(source));
            let beyond = isa.load_tiles(a[2].of(source), b[2].of(source));
            let diagonal = isa.load_tiles(a[3].of(source), b[3].of(source));
            let near = own | across.facing_columns(forward);
            let far = beyond | diagonal.facing_columns(forward);
            let next = next_of(circuit, forward, near, far);
            let changes = next ^ isa.load_tiles(a[0].of(target), b[0].of(target));

            next.store_tile(0, a[0].of_mut(target));
            mark(a, changes.emptiness(forward, 0), marks);
            if I::Tiles::COUNT == 2 {
                next.store_tile(1, b[0].of_mut(target));
                mark(b, changes.emptiness(forward, 1), marks);
            }
            if rest.len() <= I::Tiles::COUNT {
                break;
            }
            rest = &rest[I::Tiles::COUNT..];
        }
        unlinked
    }
}

/// A tile's links, of which the first is to itself. `last` is the offset of the last tile.
#[inline(always)]
fn links_of(slot: Slot, links: &[Slot], last: usize) -> [Slot; 4] {
    assert!(slot.offset() <= last);
    let [_, across, beyond, diagonal] = *slot.of(links);
    [slot, across, beyond, diagonal]
}

#[inline(always)]
fn lacks_link([_, across, beyond, diagonal]: [Slot; 4], last: usize) -> bool {
    across.offset() > last || beyond.offset() > last || diagonal.offset() > last
}

/// Tells each of the four tiles that a tile overlaps of the changes that matter to it.
#[inline(always)]
fn mark(links: [Slot; 4], changes: [u8; 4], marks: &mut [u8]) {
    links[0].of_mut(marks)[0] = changes[0];
    links[1].of_mut(marks)[1] = changes[1];
    links[2].of_mut(marks)[2] = changes[2];
    links[3].of_mut(marks)[3] = changes[3];
}

/// The middle 14 × 16 cells, one generation on, of the 16 × 18 that `own` makes with two rows
/// from `beyond`.
#[inline(always)]
fn next_of<T: Tiles, C: Circuit>(circuit: C, forward: bool, own: T, beyond: T) -> T {
    let [middle, far] = own.scrolled(forward, beyond);
    let (top, bottom) = if forward { (own, far) } else { (far, own) };
    let column = C::Row::new(top, middle, bottom);
    // These shifts carry bits from row to row, but only into the two columns that are dropped.
    let [left, right] = column.beside();
    let next = circuit.transposed().next(left, column, right);
    let (next, phase) = if forward {
        (next.shift_up(1), Phase::Shifted)
    } else {
        (next.shift_down(1), Phase::Home)
    };
    next & next.filled(every_row(FULL_ROW << phase.first_bit()))
}
