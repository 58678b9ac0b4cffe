//! Dense rows, copied from the leaves a word at a time.

use alloc::vec::Vec;

use super::leaf::LEAF_LEVEL;
use super::memory::{NoRoom, try_push};
use super::place::{Placed, Span, WideRect, row_in_leaf};
use super::store::Store;
use super::table::{EMPTY, Id};
use crate::{Error, Rect, RowSink, rows};

pub(super) fn write_rows(store: &Store, area: Rect, sink: &mut dyn RowSink) -> Result<(), Error> {
    let (width, height) = (area.width(), area.height());
    let mut row = rows::blank(width, height)?;
    sink.begin(width as usize, Some(height))?;
    let mut leaves = Vec::new();
    for y in area.top()..area.bottom() {
        // The same leaves serve until the row passes their lower edge.
        if row_in_leaf(y) == 0 || y == area.top() {
            let this_row = WideRect {
                rows: Span::new(y.into(), 1),
                ..area.into()
            };
            leaves.clear();
            list_leaves(store, Placed::root(store.root), this_row, &mut leaves)
                .map_err(|_| Error::TooLarge { width, height })?;
        }
        row.fill(0);
        for &(x, leaf) in &leaves {
            let cells = store.leaves[leaf].word(row_in_leaf(y));
            rows::overlay(&mut row, &[cells.into()], x);
        }
        rows::clear_spare_bits(&mut row, width as usize);
        sink.write_row(&row)?;
    }
    Ok(())
}

/// Lists the leaves that meet `area` and are not empty, each with its distance from the area's left
/// side.
fn list_leaves(
    store: &Store,
    placed: Placed,
    area: WideRect,
    leaves: &mut Vec<(i64, Id)>,
) -> Result<(), NoRoom> {
    if placed.id == EMPTY || !area.meets(placed.area()) {
        return Ok(());
    }
    if placed.level == LEAF_LEVEL {
        return try_push(leaves, ((placed.x - area.columns.start) as i64, placed.id));
    }
    for &quarter in &placed.quarters(store) {
        list_leaves(store, quarter, area, leaves)?;
    }
    Ok(())
}
