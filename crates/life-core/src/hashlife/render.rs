//! Pictures, in time that follows the pixels and not the cells.

use super::leaf::LEAF_LEVEL;
use super::search::Search;
use super::square::{Extent, Span, Square};
use super::store::{EMPTY, Store};
use crate::canvas::Canvas;
use crate::{Error, Rect};

pub(super) fn render(store: &Store, area: Rect, zoom: u32, pixels: &mut [u8]) -> Result<(), Error> {
    let mut painter = Painter {
        canvas: Canvas::new(area, zoom, pixels)?,
        store,
        area: area.into(),
        zoom: zoom.min(63) as u8,
        search: Search::new(store),
    };
    painter.canvas.clear();
    painter.paint(Square::root(store.root));
    Ok(())
}

struct Painter<'a> {
    canvas: Canvas<'a>,
    store: &'a Store,
    area: Extent,
    zoom: u8,
    search: Search<'a>,
}

impl Painter<'_> {
    fn paint(&mut self, square: Square) {
        let shown = self.area.intersection(square.extent());
        if square.id == EMPTY || shown.is_empty() {
            return;
        }
        if square.level <= self.zoom {
            for rows in self.cut(shown.rows, self.area.rows) {
                for columns in self.cut(shown.columns, self.area.columns) {
                    self.paint_pixel(square, Extent { columns, rows });
                }
            }
        } else if square.level == LEAF_LEVEL {
            self.paint_leaf(square, shown);
        } else {
            for quarter in square.quarters(self.store) {
                self.paint(quarter);
            }
        }
    }

    /// Cuts a span no longer than a pixel where the next pixel starts.
    fn cut(&self, Span { start, end }: Span, area: Span) -> [Span; 2] {
        let pixel = (start - area.start) >> self.zoom;
        let next = end.min(area.start + ((pixel + 1) << self.zoom));
        [Span { start, end: next }, Span { start: next, end }]
    }

    fn paint_pixel(&mut self, square: Square, part: Extent) {
        if part.is_empty() {
            return;
        }
        let (x, y) = (part.columns.start as i64, part.rows.start as i64);
        let index = self.canvas.index(x, y);
        if self.canvas.pixels()[index] == 0 && self.search.has_life(square, part) {
            self.canvas.pixels()[index] = 255;
        }
    }

    fn paint_leaf(&mut self, square: Square, shown: Extent) {
        let (leaf, mask) = (&self.store.leaves[square.id], shown.columns.mask(square.x));
        let (left, top) = (square.x as i64, square.y as i64);
        let (rows, mut cells) = (shown.rows.start as i64..shown.rows.end as i64, 0);
        for y in rows.clone() {
            cells |= leaf.0[(y - top) as usize] & mask;
            if self.canvas.rows_after(y, 1) > 0 && y + 1 < rows.end {
                continue;
            }
            while cells != 0 {
                let column = cells.trailing_zeros();
                let x = left + i64::from(column);
                let index = self.canvas.index(x, y);
                self.canvas.pixels()[index] = 255;
                cells &= (u32::MAX - 1).unbounded_shl(column + self.canvas.columns_after(x, 32));
            }
        }
    }
}
