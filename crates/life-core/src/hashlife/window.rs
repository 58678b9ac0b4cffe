//! Dense rows, copied from the leaves a word at a time.

use alloc::vec::Vec;

use super::leaf::{LEAF_LEVEL, SIDE};
use super::memory::{Full, push};
use super::square::{Extent, Span, Square};
use super::store::Store;
use super::table::{EMPTY, Id};
use crate::{Error, Rect, RowSink, rows};

pub(super) fn write_rows(store: &Store, area: Rect, sink: &mut dyn RowSink) -> Result<(), Error> {
    let (width, height) = (area.width(), area.height());
    let mut row = rows::blank(width, height)?;
    sink.begin(width as usize, Some(height))?;
    let (mut band, mut leaves) = (Extent::from(area), Vec::new());
    for y in area.top()..area.bottom() {
        let within = (y - 1).rem_euclid(SIDE as i64) as usize;
        if within == 0 || y == area.top() {
            band.rows = Span::new(y.into(), 1);
            leaves.clear();
            find_leaves(store, Square::root(store.root), band, &mut leaves)
                .map_err(|_| Error::TooLarge { width, height })?;
        }
        row.fill(0);
        for &(x, id) in &leaves {
            rows::overlay(&mut row, &[store.leaves[id].word(within).into()], x);
        }
        rows::clear_spare_bits(&mut row, width as usize);
        sink.write_row(&row)?;
    }
    Ok(())
}

/// Lists the leaves that meet `band`, each with its distance from the band's left edge.
fn find_leaves(
    store: &Store,
    square: Square,
    band: Extent,
    leaves: &mut Vec<(i64, Id)>,
) -> Result<(), Full> {
    if square.id == EMPTY || band.intersection(square.extent()).is_empty() {
        return Ok(());
    }
    if square.level == LEAF_LEVEL {
        return push(leaves, ((square.x - band.columns.start) as i64, square.id));
    }
    let mut quarters = square.quarters(store).into_iter();
    quarters.try_for_each(|quarter| find_leaves(store, quarter, band, leaves))
}
