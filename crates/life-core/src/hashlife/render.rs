//! Pictures, in time that follows the pixels and not the cells.
//!
//! Pixels cut all squares of their size or more in the same places, so equal squares look the
//! same. A *sprite* is the look of a square up to eight pixels across. It is put together from
//! the sprites of its quarters, once for each distinct square.

use hashbrown::HashMap;

use super::leaf::{LEAF_LEVEL, Leaf};
use super::memory::{Full, note};
use super::search::Search;
use super::square::{Cuts, Extent, Span, Square};
use super::store::{Store, Tree};
use super::table::EMPTY;
use crate::Rect;
use crate::canvas::Canvas;

/// Bit `STRIDE * row + column`, counted from the pixel of the square's first cell in the area.
type Sprite = u128;
/// A square of `2^SPRITE_LEVELS` pixels' width can touch one pixel more.
const SPRITE_LEVELS: u8 = 3;
const STRIDE: usize = (1 << SPRITE_LEVELS) + 1;

pub(super) fn render(store: &Store, area: Rect, zoom: u32, canvas: Canvas) -> Result<(), Full> {
    let mut painter = Painter {
        canvas,
        store,
        area: area.into(),
        zoom: zoom.min(63) as u8,
        search: Search::new(store),
        sprites: HashMap::new(),
    };
    painter.canvas.clear();
    painter.paint(Square::root(store.root))
}

struct Painter<'a, 'b> {
    canvas: Canvas<'b>,
    store: &'a Store,
    area: Extent,
    zoom: u8,
    search: Search<'a>,
    sprites: HashMap<(Tree, Cuts), Sprite>,
}

impl Painter<'_, '_> {
    /// The part of a square that is in the area, unless nothing can live there.
    fn shown(&self, square: Square) -> Option<Extent> {
        let shown = (square.id != EMPTY).then(|| self.area.intersection(square.extent()));
        shown.filter(|shown| !shown.is_empty())
    }

    /// The number of the pixel that shows a cell of the area, were there `stride` to a row.
    fn pixel(&self, x: i128, y: i128, stride: usize) -> usize {
        let line = |at: i128, area: Span| ((at - area.start) as u64 >> self.zoom) as usize;
        line(y, self.area.rows)
            .wrapping_mul(stride)
            .wrapping_add(line(x, self.area.columns))
    }

    fn paint(&mut self, square: Square) -> Result<(), Full> {
        let Some(shown) = self.shown(square) else {
            return Ok(());
        };
        let width = self.canvas.width();
        if square.level <= self.zoom + SPRITE_LEVELS {
            let mut sprite = self.sprite(square, shown)?;
            let mut start = self.pixel(shown.columns.start, shown.rows.start, width);
            while sprite != 0 {
                let row = sprite as u32 % (1 << STRIDE);
                let pixels = self.canvas.pixels()[start..].iter_mut();
                for (column, pixel) in pixels.take(STRIDE).enumerate() {
                    *pixel |= (row >> column & 1) as u8 * 255;
                }
                (sprite, start) = (sprite >> STRIDE, start + width);
            }
        } else if square.level == LEAF_LEVEL {
            self.for_each_lit(square, shown, |painter, x, y| {
                let index = painter.pixel(x, y, width);
                painter.canvas.pixels()[index] = 255;
            });
        } else {
            for quarter in square.quarters(self.store) {
                self.paint(quarter)?;
            }
        }
        Ok(())
    }

    fn sprite(&mut self, square: Square, shown: Extent) -> Result<Sprite, Full> {
        let key = (square.tree(), self.area.cuts(square));
        if let Some(&known) = self.sprites.get(&key) {
            return Ok(known);
        }
        let first = self.pixel(shown.columns.start, shown.rows.start, STRIDE);
        let bit = |painter: &Self, x, y| painter.pixel(x, y, STRIDE).wrapping_sub(first);
        let mut sprite = 0;
        if square.level == LEAF_LEVEL {
            self.for_each_lit(square, shown, |painter, x, y| {
                sprite |= 1 << bit(painter, x, y)
            });
        } else if square.level <= self.zoom {
            for rows in self.cut(shown.rows, self.area.rows) {
                for columns in self.cut(shown.columns, self.area.columns) {
                    if self.search.has_life(square, Extent { columns, rows })? {
                        sprite |= 1 << bit(self, columns.start, rows.start);
                    }
                }
            }
        } else {
            for quarter in square.quarters(self.store) {
                if let Some(part) = self.shown(quarter) {
                    let place = bit(self, part.columns.start, part.rows.start);
                    sprite |= self.sprite(quarter, part)? << place;
                }
            }
        }
        note(&mut self.sprites, key, sprite)
    }

    /// Cuts a span no longer than a pixel where the next pixel starts.
    fn cut(&self, Span { start, end }: Span, area: Span) -> [Span; 2] {
        let rest = self.canvas.lines_after((start - area.start) as i64);
        let next = end.min(start + 1 + i128::from(rest));
        [Span { start, end: next }, Span { start: next, end }]
    }

    /// Visits one cell of each pixel that a leaf lights.
    fn for_each_lit(
        &mut self,
        square: Square,
        shown: Extent,
        mut visit: impl FnMut(&mut Self, i128, i128),
    ) {
        let (Leaf(leaf), mask) = (self.store.cells(square.id), shown.columns.mask(square.x));
        let (left, top) = (square.x as i64, square.y as i64);
        let (rows, mut cells) = (shown.rows.start as i64..shown.rows.end as i64, 0);
        for y in rows.clone() {
            cells |= leaf[(y - top) as usize] & mask;
            if self.canvas.rows_after(y, 1) > 0 && y + 1 < rows.end {
                continue;
            }
            while cells != 0 {
                let column = cells.trailing_zeros();
                let x = left + i64::from(column);
                visit(self, x.into(), y.into());
                cells &= (u32::MAX - 1).unbounded_shl(column + self.canvas.columns_after(x, 32));
            }
        }
    }
}
