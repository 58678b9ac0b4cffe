//! Cutting a board into clusters by where its cells go.

use life_core::{Error, SparseGrid};

use crate::cells::{self, Cell, NEAR};
use crate::envelope::Envelope;
use crate::groups::{Groups, Piles};

/// A fleet of ships sweeps over ever more cells. The span is cut short when it has gathered this
/// many, and 16 more for each cell that it started with.
const MOST_CELLS: u64 = 1 << 21;

/// The `cells` of a board, grouped by the clusters of all cells that live within `span` generations.
/// That keeps a shuttle or a gun in one piece. It steps the board.
///
/// A ship may have left a spark that none of its later generations comes near. So a cluster that
/// dies out within the span is joined to the nearest one that does not.
pub(crate) fn by_envelope(
    board: &mut SparseGrid,
    cells: &[Cell],
    span: u64,
) -> Result<Piles<Cell>, Error> {
    let mut envelope = Envelope::default();
    envelope.add(board)?;
    for age in 1..=span {
        board.step()?;
        envelope.add(board)?;
        if age.is_multiple_of(128) && envelope.size() > MOST_CELLS + 16 * cells.len() as u64 {
            break;
        }
    }
    let envelope = envelope.into_cells(board)?;
    let (labels, count) = Groups::within::<{ NEAR as usize }>(&envelope).into_labels();
    let label_of = |cell: Cell| labels[cells::index_in(&envelope, cell)];

    let mut survives = vec![false; count];
    cells::of(board).for_each(|cell| survives[label_of(cell)] = true);
    let mut labels: Vec<usize> = cells.iter().copied().map(label_of).collect();
    // For each spark, the least distance from a cell that survives, and that cell's label.
    let mut hosts = vec![None; count];
    for (index, &label) in labels.iter().enumerate() {
        if !survives[label]
            && let Some((distance, host)) = nearest(cells, index, |other| survives[labels[other]])
            && hosts[label].is_none_or(|(least, _)| distance < least)
        {
            hosts[label] = Some((distance, labels[host]));
        }
    }
    for label in &mut labels {
        *label = hosts[*label].map_or(*label, |(_, host)| host);
    }
    Ok(Piles::new(cells, &labels, count))
}

/// The distance and the index of the cell nearest to `cells[index]`, of those that are wanted.
fn nearest(
    cells: &[Cell],
    index: usize,
    is_wanted: impl Fn(usize) -> bool,
) -> Option<(u64, usize)> {
    /// Sparks lie close behind their ships, and a bound keeps the search short.
    const FARTHEST: u64 = 64;

    let from = cells[index];
    let mut best = None;
    for y in from.y - FARTHEST as i64..=from.y + FARTHEST as i64 {
        let first = cells::index_in(cells, Cell::new(from.x - FARTHEST as i64, y));
        let end = cells::index_in(cells, Cell::new(from.x + FARTHEST as i64 + 1, y));
        for other in (first..end).filter(|other| is_wanted(*other)) {
            let distance = cells[other].x.abs_diff(from.x).max(y.abs_diff(from.y));
            if best.is_none_or(|(least, _)| distance < least) {
                best = Some((distance, other));
            }
        }
    }
    best
}
