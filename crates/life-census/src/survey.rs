//! The proof that a board has settled.
//!
//! The cells are cut into clusters, and each cluster must repeat when it is stepped alone. Two
//! that keep pace and lie near each other are joined, and must repeat as one. Any other two must
//! never have cells near enough to share a neighbour. Then no cell ever has neighbours in two
//! clusters, so the board is their sum for ever.
//!
//! That holds however the cells were cut, and a poor cut can only fail. A [`glance`] cuts the
//! present generation, which is quick and suits small objects. An [`examine`] first steps ahead and
//! cuts the cells that live at any time, which keeps a shuttle or a gun in one piece.

use life_core::{Error, SparseGrid, Stepper};

use crate::cells::{self, Cell, Groups, NEAR, Piles};
use crate::growth::{self, Grower};
use crate::rhythm::Rhythm;
use crate::table::{Patience, Placed, Table};

/// What a settled board holds.
#[derive(Default)]
pub(crate) struct Findings {
    pub(crate) clusters: Vec<Placed>,
    pub(crate) growers: Vec<Grower>,
}

pub(crate) enum Verdict {
    Settled(Findings),
    /// Every cluster repeats, but two come near each other after this many generations.
    Meeting(u64),
    Unknown,
}

/// Looks for objects that are in one piece now, and have at most this period.
pub(crate) fn glance(board: &SparseGrid, period: u64, table: &mut Table) -> Result<Verdict, Error> {
    let patience = Patience {
        generations: period,
        population: u64::MAX,
    };
    let cells = cells::list(board)?;
    let mut clusters = Vec::with_capacity(cells.len() / 3);
    for cluster in Piles::of(&cells, Groups::within::<{ NEAR as usize }>(&cells)).iter() {
        match table.find(cluster, patience)? {
            Some(placed) => clusters.push(placed),
            None => return Ok(Verdict::Unknown),
        }
    }
    judge(clusters, patience, table)
}

/// Looks for any objects with periods that show in the next `window` generations.
///
/// A true period may be a multiple of the population's, so each of the `failures` before this try
/// doubles the time over which cells are gathered.
pub(crate) fn examine(
    board: &SparseGrid,
    window: u64,
    failures: u32,
    table: &mut Table,
) -> Result<Verdict, Error> {
    let now = cells::population(board);
    // Steady growth cannot do much more than double in a window no longer than the run so far.
    let series = growth::watch(&mut cells::copy(board)?, window, 4 * now + window)?;
    let rhythm = Rhythm::of(&series);
    let (early, late) = series.split_at(series.len() / 2);
    let [early, late] = [early, late].map(|half| half.iter().copied().max().unwrap_or(0));
    let span = match rhythm {
        Some(rhythm) => (2 * rhythm.period)
            .max(32)
            .saturating_mul(1 << failures.min(32)),
        // Many periods together may have no rhythm that fits, but they do not grow.
        None if early > 0 && late <= early + early / 8 => window / 4,
        None => return Ok(Verdict::Unknown),
    };
    let growth = rhythm.filter(|rhythm| rhythm.grows);
    let patience = Patience {
        generations: window,
        population: early.max(late),
    };
    let (mut clusters, mut growers) = (Vec::new(), Vec::new());
    for cluster in cut_by_envelope(board, span.min(window))?.iter() {
        if let Some(placed) = table.find(cluster, patience)? {
            clusters.push(placed);
        } else if growth.is_some()
            && let Some(grower) = Grower::new(board, cluster, patience)?
        {
            growers.push(grower);
        } else {
            return Ok(Verdict::Unknown);
        }
    }
    Ok(match (judge(clusters, patience, table)?, growth) {
        (Verdict::Settled(Findings { clusters, .. }), Some(rhythm)) => {
            match growth::stay_apart(board, &growers, &clusters, rhythm.period, table)? {
                true => Verdict::Settled(Findings { clusters, growers }),
                false => Verdict::Unknown,
            }
        }
        (verdict, _) => verdict,
    })
}

/// The board's cells, grouped by the clusters of all cells that live within `span` generations.
fn cut_by_envelope(board: &SparseGrid, span: u64) -> Result<Piles<Cell>, Error> {
    let (mut ahead, mut envelope) = (cells::copy(board)?, cells::copy(board)?);
    for _ in 0..span {
        ahead.step()?;
        envelope.paste(&ahead, 0, 0)?;
    }
    let (cells, envelope) = (cells::list(board)?, cells::list(&envelope)?);
    let (labels, count) = Groups::within::<{ NEAR as usize }>(&envelope).into_labels();
    let labels: Vec<usize> = (cells.iter())
        .map(|cell| labels[cells::index_in(&envelope, *cell)])
        .collect();
    Ok(Piles::new(&cells, &labels, count))
}

/// Whether clusters that each repeat alone leave one another alone.
fn judge(
    mut clusters: Vec<Placed>,
    patience: Patience,
    table: &mut Table,
) -> Result<Verdict, Error> {
    loop {
        let (mut joined, mut meeting) = (None, None::<u64>);
        clusters.sort_unstable_by_key(|placed| !table[*placed].motion.is_moving());
        for_each_pair(&clusters, table, |index, other| {
            let (a, b) = (clusters[index], clusters[other]);
            let (ours, theirs, offset) = (&table[a], &table[b], b.origin - a.origin);
            if !ours.motion.keeps_pace_with(theirs.motion) {
                meeting = meeting.into_iter().chain(ours.meets(theirs, offset)).min();
            } else if ours.adjoins(theirs, offset) {
                (joined.get_or_insert_with(|| Groups::new(clusters.len()))).join(index, other);
            }
        });
        let Some(joined) = joined else {
            let growers = Vec::new();
            return Ok(meeting.map_or(
                Verdict::Settled(Findings { clusters, growers }),
                Verdict::Meeting,
            ));
        };
        let piles = Piles::of(&clusters, joined);
        clusters.clear();
        for pile in piles.iter() {
            if let [alone] = pile {
                clusters.push(*alone);
                continue;
            }
            let mut cells: Vec<Cell> = (pile.iter())
                .flat_map(|placed| table.cells_at(*placed, 0))
                .collect();
            cells.sort_unstable();
            match table.find(&cells, patience)? {
                Some(placed) => clusters.push(placed),
                None => return Ok(Verdict::Unknown),
            }
        }
    }
}

/// Visits every pair of clusters that could ever be near, some more than once. Ships must come
/// first, and are paired with everything. The rest are listed in each band of rows that they
/// reach, and paired with those that are level with them there.
fn for_each_pair(clusters: &[Placed], table: &Table, mut visit: impl FnMut(usize, usize)) {
    const BAND: i64 = 32;

    let mut entries = Vec::with_capacity(2 * clusters.len());
    for (index, &placed) in clusters.iter().enumerate() {
        let orbit = &table[placed];
        if orbit.motion.is_moving() {
            (index + 1..clusters.len()).for_each(|other| visit(index, other));
            continue;
        }
        let (least, most) = (
            placed.origin + orbit.least,
            placed.origin + orbit.most + Cell::new(NEAR, NEAR),
        );
        let bands = least.y.div_euclid(BAND)..=most.y.div_euclid(BAND);
        entries
            .extend(bands.map(|band| (Cell::new(least.x, band), Cell::new(most.x, band), index)));
    }
    entries.sort_unstable_by_key(|entry| entry.0);
    for (at, &(_, end, index)) in entries.iter().enumerate() {
        let level = entries[at + 1..].iter().take_while(|other| other.0 <= end);
        level.for_each(|other| visit(index, other.2));
    }
}
