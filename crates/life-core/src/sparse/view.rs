//! Reading cells, at a cost that follows the area or the tiles, whichever is less.

use alloc::vec;
use alloc::vec::Vec;
use core::iter;

use super::lattice::{HEIGHT, WIDTH};
use super::slot::Slot;
use super::store::Store;
use crate::canvas::Canvas;
use crate::kernel::tile::TileRows;
use crate::kernel::{Isa, Job};
use crate::{Error, Rect, RowSink, Run, rows};

/// The tiles that meet `area`, empty ones too, in no set order.
pub(super) fn slots_in(store: &Store, area: Rect) -> impl Iterator<Item = Slot> {
    let mut search = (!area.is_empty()).then(|| store.search(area));
    iter::from_fn(move || search.as_mut()?.next(store.index()))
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
    slots_in(store, area)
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

/// Takes the next area off the stack `areas`, and fills `tiles` with its tiles in reading order.
///
/// Reading must not fail for lack of memory, because that is just when a user wants to save. So if
/// the system refuses a longer list, the area is split at the median of the tiles listed so far,
/// both halves go back on the stack, and `tiles` is left empty.
fn list_next_area(store: &Store, areas: &mut Vec<Rect>, tiles: &mut Vec<Clipped>) -> Option<()> {
    let area = areas.pop()?;
    tiles.clear();
    let fits = clipped(store, area).all(|tile| {
        // A split needs a few tiles, so the first few are taken in any case.
        let fits = tiles.len() < 4 || tiles.try_reserve(1).is_ok();
        fits.then(|| tiles.push(tile)).is_some()
    });
    tiles.sort_unstable_by_key(|tile| (tile.top, tile.left));
    if !fits {
        let median = tiles[tiles.len() / 2];
        let (left, right) = (area.left(), area.right());
        let (top, bottom) = (area.top(), area.bottom());
        let (x, y) = (median.left, median.top.max(top + 1));
        areas.extend(match area.height() {
            1 => [
                Rect::between(x, top, right, bottom),
                Rect::between(left, top, x, bottom),
            ],
            _ => [
                Rect::between(left, y, right, bottom),
                Rect::between(left, top, right, y),
            ],
        });
        tiles.clear();
    }
    Some(())
}

/// One row of one tile: cell `(x + i, y)` lives for each set bit `i`.
#[derive(Clone, Copy, Default)]
struct Segment {
    x: i64,
    y: i64,
    bits: u16,
}

/// The segments of `area` that have a live cell, in reading order.
fn segments(store: &Store, area: Rect) -> impl Iterator<Item = Segment> {
    let mut areas = vec![area];
    let mut tiles = Vec::<Clipped>::new();
    // The tiles that lie side by side. They are crossed once for each row `y` of their cells.
    let mut stripe = 0..0;
    let mut at = 0;
    let mut y = HEIGHT as usize - 1;
    iter::from_fn(move || {
        loop {
            while at < stripe.end {
                let tile = &tiles[at];
                at += 1;
                if tile.rows[y] != 0 {
                    return Some(Segment {
                        x: tile.left,
                        y: tile.top + y as i64,
                        bits: tile.rows[y],
                    });
                }
            }
            if y == HEIGHT as usize - 1 {
                while at == tiles.len() {
                    list_next_area(store, &mut areas, &mut tiles)?;
                    at = 0;
                }
                let is_beside = |tile: &&Clipped| tile.top == tiles[at].top;
                stripe = at..at + tiles[at..].iter().take_while(is_beside).count();
            }
            at = stripe.start;
            y = (y + 1) % HEIGHT as usize;
        }
    })
}

/// The maximal runs of `area`, in reading order.
pub(super) fn runs(store: &Store, area: Rect) -> impl Iterator<Item = Run> {
    let mut segments = segments(store, area);
    // What has not been given yet of the last segment.
    let mut segment = Segment::default();
    iter::from_fn(move || {
        if segment.bits == 0 {
            segment = segments.next()?;
        }
        let mut start = segment.bits.trailing_zeros();
        let mut run = Run {
            x: segment.x + i64::from(start),
            y: segment.y,
            len: 0,
        };
        loop {
            let len = (segment.bits >> start).trailing_ones();
            run.len += u64::from(len);
            segment.bits &= u16::MAX << (start + len);
            if i64::from(start + len) < WIDTH {
                return Some(run);
            }
            // The run has reached the tile's side, and may go on in the next.
            let end = segment.x + WIDTH;
            segment = segments.next().unwrap_or_default();
            start = 0;
            if (segment.x, segment.y) != (end, run.y) {
                return Some(run);
            }
        }
    })
}

pub(super) fn write_rows(store: &Store, area: Rect, sink: &mut dyn RowSink) -> Result<(), Error> {
    let mut row = rows::blank(area.width(), area.height())?;
    sink.begin(area.width() as usize, Some(area.height()))?;
    let mut segments = segments(store, area).peekable();
    for y in area.top()..area.bottom() {
        while let Some(segment) = segments.next_if(|segment| segment.y == y) {
            rows::overlay(&mut row, &[segment.bits.into()], segment.x - area.left());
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
        // A bit for each live row. Those in one row of pixels are merged, and then one live cell
        // lights each pixel.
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
    let boxes = store.occupied().map(|(key, TileRows(rows))| {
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
