//! Pictures, in time that follows the pixels and not the cells.
//!
//! Pixels cut all squares of their size or more in the same places, so equal squares look the
//! same. A *sprite* is the look of a square up to eight pixels across. It is put together from
//! the sprites of its quarters, once for each distinct square.

use super::leaf::{LEAF_LEVEL, SIDE};
use super::memo::Memo;
use super::memory::NoRoom;
use super::place::{Placed, Span, WideRect};
use super::search::Search;
use super::store::Store;
use super::table::EMPTY;
use crate::Rect;
use crate::canvas::Canvas;

/// Pixel `(column, row)` is bit `SPRITE_SIDE * row + column`. Pixel `(0, 0)` is the one that shows
/// the square's first cell in the area.
type Sprite = u128;
/// The largest square with a sprite is this many levels above a pixel.
const SPRITE_LEVELS: u8 = 3;
/// A square as wide as eight pixels can touch nine.
const SPRITE_SIDE: usize = (1 << SPRITE_LEVELS) + 1;

pub(super) fn render(store: &Store, area: Rect, zoom: u32, canvas: Canvas) -> Result<(), NoRoom> {
    let mut painter = Painter {
        canvas,
        store,
        area: area.into(),
        zoom: zoom.min(63) as u8,
        search: Search::new(store),
        sprites: Memo::new(),
    };
    painter.canvas.clear();
    painter.paint(Placed::root(store.root))
}

struct Painter<'a, 'b> {
    canvas: Canvas<'b>,
    store: &'a Store,
    area: WideRect,
    /// The level of a square as large as a pixel.
    zoom: u8,
    search: Search<'a>,
    sprites: Memo<1, Sprite>,
}

impl Painter<'_, '_> {
    /// The part of a square that is in the area, unless there is none or the square is empty.
    fn shown_part(&self, placed: Placed) -> Option<WideRect> {
        let shown = (placed.id != EMPTY).then(|| self.area.intersection(placed.area()));
        shown.filter(|shown| !shown.is_empty())
    }

    /// The number of the pixel that shows a cell of the area, were there `stride` to a row.
    fn pixel(&self, x: i128, y: i128, stride: usize) -> usize {
        let column = ((x - self.area.columns.start) as u64 >> self.zoom) as usize;
        let row = ((y - self.area.rows.start) as u64 >> self.zoom) as usize;
        row.wrapping_mul(stride).wrapping_add(column)
    }

    fn paint(&mut self, placed: Placed) -> Result<(), NoRoom> {
        let Some(shown) = self.shown_part(placed) else {
            return Ok(());
        };
        let width = self.canvas.width();
        if placed.level <= self.zoom + SPRITE_LEVELS {
            let mut sprite = self.sprite(placed, shown)?;
            let mut start = self.pixel(shown.columns.start, shown.rows.start, width);
            while sprite != 0 {
                let row = sprite as u32 % (1 << SPRITE_SIDE);
                let pixels = self.canvas.pixels()[start..].iter_mut();
                for (column, pixel) in pixels.take(SPRITE_SIDE).enumerate() {
                    *pixel |= (row >> column & 1) as u8 * 255;
                }
                sprite >>= SPRITE_SIDE;
                start += width;
            }
        } else if placed.level == LEAF_LEVEL {
            self.for_each_lit_pixel(placed, shown, |painter, x, y| {
                let index = painter.pixel(x, y, width);
                painter.canvas.pixels()[index] = 255;
            });
        } else {
            for &quarter in &placed.quarters(self.store) {
                self.paint(quarter)?;
            }
        }
        Ok(())
    }

    fn sprite(&mut self, placed: Placed, shown: WideRect) -> Result<Sprite, NoRoom> {
        let key = [self.area.cuts(placed).key(placed)];
        if let Some(known) = self.sprites.get(key) {
            return Ok(known);
        }
        let first = self.pixel(shown.columns.start, shown.rows.start, SPRITE_SIDE);
        let bit_of = |painter: &Self, x, y| painter.pixel(x, y, SPRITE_SIDE).wrapping_sub(first);
        let mut sprite = 0;
        if placed.level == LEAF_LEVEL {
            self.for_each_lit_pixel(placed, shown, |painter, x, y| {
                sprite |= 1 << bit_of(painter, x, y);
            });
        } else if placed.level <= self.zoom {
            // It is no larger than a pixel, and so touches four at most.
            for rows in self.split_at_pixel(shown.rows, self.area.rows) {
                for columns in self.split_at_pixel(shown.columns, self.area.columns) {
                    if self.search.has_life(placed, WideRect { columns, rows })? {
                        sprite |= 1 << bit_of(self, columns.start, rows.start);
                    }
                }
            }
        } else {
            for &quarter in &placed.quarters(self.store) {
                if let Some(part) = self.shown_part(quarter) {
                    let offset = bit_of(self, part.columns.start, part.rows.start);
                    sprite |= self.sprite(quarter, part)? << offset;
                }
            }
        }
        self.sprites.insert(key, sprite)?;
        Ok(sprite)
    }

    /// Splits a span no longer than a pixel where the next pixel starts. `area` is the picture's.
    fn split_at_pixel(&self, Span { start, end }: Span, area: Span) -> [Span; 2] {
        let rest_of_pixel = self.canvas.lines_after((start - area.start) as i64);
        let next = end.min(start + 1 + i128::from(rest_of_pixel));
        [Span { start, end: next }, Span { start: next, end }]
    }

    /// Visits one cell of each pixel that a leaf lights.
    fn for_each_lit_pixel(
        &mut self,
        leaf: Placed,
        shown: WideRect,
        mut visit: impl FnMut(&mut Self, i128, i128),
    ) {
        let rows = self.store.cells(leaf.id).0;
        let columns = shown.columns.mask(leaf.x);
        let (left, top) = (leaf.x as i64, leaf.y as i64);
        let bottom = shown.rows.end as i64;
        // The rows that lie in one row of pixels are merged here.
        let mut cells = 0;
        for y in shown.rows.start as i64..bottom {
            cells |= rows[(y - top) as usize] & columns;
            if self.canvas.rows_after(y, 1) > 0 && y + 1 < bottom {
                continue;
            }
            while cells != 0 {
                let column = cells.trailing_zeros();
                let x = left + i64::from(column);
                visit(self, x.into(), y.into());
                let last_of_pixel = column + self.canvas.columns_after(x, SIDE as u32);
                cells &= (u32::MAX - 1).unbounded_shl(last_of_pixel);
            }
        }
    }
}
