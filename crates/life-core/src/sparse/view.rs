//! Reading cells, at a cost that follows the area or the tiles, whichever is less.

use alloc::vec::Vec;
use core::iter;

use super::lattice::{HEIGHT, Key, WIDTH};
use super::store::{Slot, Store};
use crate::canvas::Canvas;
use crate::kernel::tile::Rows;
use crate::kernel::{Isa, Job};
use crate::{Error, Rect, RowSink, Run, rows};

/// The tiles that meet `area`, empty ones too, in no set order.
pub(super) fn slots_in(store: &Store, area: Rect) -> Vec<Slot> {
    /// Testing this many keys takes about as long as one look-up.
    const KEYS_A_LOOKUP: u64 = 4;

    if area.is_empty() {
        return Vec::new();
    }
    let first = store.phase.key(area.left(), area.top());
    let last = store.phase.key(area.right() - 1, area.bottom() - 1);
    let (columns, rows) = (first.column..last.column + 1, first.row..last.row + 1);
    let places = columns
        .end
        .abs_diff(columns.start)
        .saturating_mul(rows.end.abs_diff(rows.start));
    if places <= store.len() as u64 / KEYS_A_LOOKUP {
        let keys = rows.flat_map(|row| columns.clone().map(move |column| Key { row, column }));
        keys.filter_map(|key| store.find(key)).collect()
    } else {
        let is_inside = |key: Key| rows.contains(&key.row) && columns.contains(&key.column);
        (0..store.len() as Slot)
            .filter(|slot| is_inside(store.key(*slot)))
            .collect()
    }
}

/// The live cells of one tile that lie in some area.
#[derive(Clone, Copy)]
struct Clipped {
    top: i64,
    left: i64,
    /// Column `left` is bit 0.
    rows: [u16; 16],
}

fn clipped(store: &Store, area: Rect) -> impl Iterator<Item = Clipped> {
    let slots = slots_in(store, area).into_iter();
    slots
        .filter(|slot| store.is_occupied(*slot))
        .map(move |slot| {
            let key = store.key(slot);
            let (left, top) = store.phase.corner(key);
            Clipped {
                top,
                left,
                rows: store.phase.clip(key, store.cells(slot), area),
            }
        })
}

/// One row of one tile: cell `(x + i, y)` lives for each set bit `i`.
#[derive(Clone, Copy, Default)]
struct Piece {
    x: i64,
    y: i64,
    bits: u16,
}

/// The pieces of `area` that have a live cell, in reading order.
fn pieces(store: &Store, area: Rect) -> impl Iterator<Item = Piece> + use<> {
    let mut tiles: Vec<Clipped> = clipped(store, area).collect();
    tiles.sort_unstable_by_key(|tile| (tile.top, tile.left));
    // A band is the tiles with one `top`. It is crossed once for each of its rows.
    let (mut band, mut at, mut y) = (0..0, 0, HEIGHT as usize - 1);
    iter::from_fn(move || {
        loop {
            while at < band.end {
                let tile = &tiles[at];
                at += 1;
                if tile.rows[y] != 0 {
                    return Some(Piece {
                        x: tile.left,
                        y: tile.top + y as i64,
                        bits: tile.rows[y],
                    });
                }
            }
            if y == HEIGHT as usize - 1 {
                let top = tiles.get(at)?.top;
                band = at..at
                    + tiles[at..]
                        .iter()
                        .take_while(|tile| tile.top == top)
                        .count();
            }
            (at, y) = (band.start, (y + 1) % HEIGHT as usize);
        }
    })
}

/// The maximal runs of `area`, in reading order.
pub(super) fn runs(store: &Store, area: Rect) -> impl Iterator<Item = Run> + use<> {
    let (mut pieces, mut piece) = (pieces(store, area), Piece::default());
    iter::from_fn(move || {
        if piece.bits == 0 {
            piece = pieces.next()?;
        }
        let mut start = piece.bits.trailing_zeros();
        let mut run = Run {
            x: piece.x + i64::from(start),
            y: piece.y,
            len: 0,
        };
        loop {
            let len = (piece.bits >> start).trailing_ones();
            run.len += u64::from(len);
            piece.bits &= u16::MAX << (start + len);
            if i64::from(start + len) < WIDTH {
                return Some(run);
            }
            let end = piece.x + WIDTH;
            (piece, start) = (pieces.next().unwrap_or_default(), 0);
            if (piece.x, piece.y) != (end, run.y) {
                return Some(run);
            }
        }
    })
}

pub(super) fn write_rows(store: &Store, area: Rect, sink: &mut dyn RowSink) -> Result<(), Error> {
    let mut row = rows::blank(area.width(), area.height())?;
    sink.begin(area.width() as usize, Some(area.height()))?;
    let mut pieces = pieces(store, area).peekable();
    for y in area.top()..area.bottom() {
        while let Some(piece) = pieces.next_if(|piece| piece.y == y) {
            let first = piece.bits.trailing_zeros();
            let x = (piece.x + i64::from(first) - area.left()) as usize;
            let bits = u128::from(piece.bits >> first) << (x % 64);
            row[x / 64] |= bits as u64;
            if let Some(next) = row.get_mut(x / 64 + 1) {
                *next |= (bits >> 64) as u64;
            }
        }
        sink.write_row(&row)?;
        row.fill(0);
    }
    Ok(())
}

pub(super) fn render(store: &Store, area: Rect, zoom: u32, pixels: &mut [u8]) -> Result<(), Error> {
    let mut canvas = Canvas::new(area, zoom, pixels)?;
    canvas.clear();
    for tile in clipped(store, area) {
        let mut rows = (0..16).fold(0_u32, |rows, y| rows | u32::from(tile.rows[y] != 0) << y);
        while rows != 0 {
            let first = rows.trailing_zeros();
            let y = tile.top + i64::from(first);
            let end = (first + 1 + canvas.rows_after(y, 15)).min(16);
            rows &= u32::MAX << end;
            let merged = &tile.rows[first as usize..end as usize];
            let mut bits = merged.iter().fold(0, |bits, row| bits | u32::from(*row));
            while bits != 0 {
                let column = bits.trailing_zeros();
                let x = tile.left + i64::from(column);
                let index = canvas.index(x, y);
                canvas.pixels()[index] = 255;
                bits &= u32::MAX << (column + 1 + canvas.columns_after(x, 15));
            }
        }
    }
    Ok(())
}

pub(super) fn bounds(store: &Store) -> Option<Rect> {
    let boxes = store.occupied().map(|(key, Rows(rows))| {
        let (left, top) = store.phase.corner(key);
        let columns = rows.iter().fold(0, |all, row| all | row) >> store.phase.first_bit();
        let rows = (0..16).fold(0_u16, |all, y| all | u16::from(rows[y] != 0) << y);
        Rect::between(
            left + i64::from(columns.trailing_zeros()),
            top + i64::from(rows.trailing_zeros()),
            left + i64::from(u16::BITS - columns.leading_zeros()),
            top + i64::from(u16::BITS - rows.leading_zeros()),
        )
    });
    boxes.reduce(Rect::union)
}

/// Counts live cells. It is a job so as to get the processor's own bit count.
pub(super) struct Population<'a>(pub(super) &'a Store);

impl Job for Population<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<I: Isa>(self, _: I) -> u64 {
        let mut count = 0;
        for rows in &self.0.layer(self.0.phase).cells {
            for word in bytemuck::cast::<_, [u64; 4]>(rows.0) {
                count += u64::from(word.count_ones());
            }
        }
        count
    }
}
