//! The proof that a board has settled.
//!
//! The cells are cut into clusters, and each cluster must repeat when it is stepped alone. Two
//! that keep pace and lie near each other are joined, and must repeat as one. Any other two must
//! never have cells near enough to share a neighbour. Then no cell ever has neighbours in two
//! clusters, so the board is their sum for ever.
//!
//! A *cluster* is any set of cells that is tested as a unit, and two *keep pace* if they have the
//! same velocity. The proof holds however the cells were cut: a poor cut can only make it fail. A
//! [`glance`] cuts the present generation, which is quick and suits small objects. An [`examine`]
//! first steps ahead, and cuts by where the cells go.

use life_core::{Error, SparseGrid};

use crate::cells::{self, Cell, NEAR};
use crate::cut;
use crate::groups::{Groups, Piles};
use crate::growth::{self, Grower};
use crate::rhythm::Rhythm;
use crate::table::{Placed, Table};
use crate::watch::{Patience, watch};

/// What a settled board holds.
#[derive(Default)]
pub(crate) struct Findings {
    pub(crate) clusters: Vec<Placed>,
    pub(crate) growers: Vec<Grower>,
    /// The age up to which the growers, if there are any, were seen to grow.
    pub(crate) watched_until: u64,
}

pub(crate) enum Verdict {
    Settled(Findings),
    /// Every cluster repeats, but two come near each other after this many generations.
    Meeting(u64),
    Unknown,
}

impl Verdict {
    pub(crate) fn findings(self) -> Option<Findings> {
        match self {
            Verdict::Settled(findings) => Some(findings),
            _ => None,
        }
    }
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

/// How hard an examination tries.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// The generations in which periods must show.
    pub(crate) window: u64,
    /// The examinations of this run that have failed. A true period may be a multiple of the
    /// population's, so each doubles the time over which a growing board's cells are gathered.
    pub(crate) failures: u32,
    /// The pattern's [`growth::horizon`].
    pub(crate) horizon: u64,
}

/// Looks for any objects.
pub(crate) fn examine(
    board: &SparseGrid,
    effort: Effort,
    table: &mut Table,
) -> Result<Verdict, Error> {
    let window = effort.window;
    let cells = cells::list(board)?;
    let patience = Patience {
        generations: window,
        // Steady growth cannot do much more than double in a window no longer than the run so far.
        population: 4 * cells.len() as u64 + window,
    };
    let Some(course) = watch(&mut cells::copy(board)?, &cells, patience)? else {
        return Ok(Verdict::Unknown);
    };
    let mut patience = Patience {
        generations: window,
        population: course.peak(),
    };
    // Cells are gathered for as long as any period that is accepted, so no phase is luckier than
    // another.
    let span = match (course.motion, Rhythm::of(&course.populations)) {
        // The parts of a ship lie on each other's tracks, so a cut by where they go would be no use.
        (Some(motion), _) if motion.is_moving() => return as_a_whole(&cells, patience, table),
        (Some(motion), _) => motion.period,
        (None, Some(rhythm)) if rhythm.grows => {
            return examine_growth(board, &cells, rhythm, patience, effort, table);
        }
        // Many periods together may have no rhythm that fits, but they do not grow.
        _ if course.is_level() => window / 2,
        _ => return Ok(Verdict::Unknown),
    };
    patience.generations = span;
    let mut clusters = Vec::new();
    if find_clusters(board, &cells, span, patience, table, &mut clusters)? {
        judge(clusters, patience, table)
    } else if course.motion.is_some() {
        as_a_whole(&cells, patience, table)
    } else {
        Ok(Verdict::Unknown)
    }
}

/// Takes all the cells as one cluster. It is split into objects when it is named.
fn as_a_whole(cells: &[Cell], patience: Patience, table: &mut Table) -> Result<Verdict, Error> {
    match table.find(cells, patience)? {
        Some(whole) => judge(vec![whole], patience, table),
        None => Ok(Verdict::Unknown),
    }
}

/// Cuts some cells of a board into clusters that each repeat alone, and tells whether it could.
///
/// A long span joins a ship to whatever crosses its track at another time. So a piece that does not
/// repeat is cut again with a shorter one.
fn find_clusters(
    board: &SparseGrid,
    cells: &[Cell],
    span: u64,
    patience: Patience,
    table: &mut Table,
    clusters: &mut Vec<Placed>,
) -> Result<bool, Error> {
    let pieces = cut::by_envelope(&mut cells::alone(board, cells)?, cells, span)?;
    for piece in pieces.iter() {
        if let Some(placed) = table.find(piece, patience)? {
            clusters.push(placed);
        } else if span == 0 || !find_clusters(board, piece, span / 8, patience, table, clusters)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Looks for guns and puffers among the cells of a board whose population grows with this rhythm.
fn examine_growth(
    board: &SparseGrid,
    cells: &[Cell],
    rhythm: Rhythm,
    patience: Patience,
    effort: Effort,
    table: &mut Table,
) -> Result<Verdict, Error> {
    let span = (2 * rhythm.period).max(32);
    let span = span.saturating_mul(1 << effort.failures.min(32));
    let pieces = cut::by_envelope(&mut cells::copy(board)?, cells, span.min(effort.window))?;
    let (mut clusters, mut restless) = (Vec::new(), Vec::new());
    for piece in pieces.iter() {
        match table.find(piece, patience)? {
            Some(placed) => clusters.push(placed),
            None => restless.push(piece),
        }
    }
    let growers = (restless.iter()).map(|piece| Grower::new(board, piece, patience));
    let growers = match growers.collect::<Result<Option<Vec<_>>, _>>()? {
        Some(growers) => growers,
        None => {
            let cells = growth::with_exhaust(restless.concat(), &mut clusters, table);
            Vec::from_iter(Grower::new(board, &cells, patience)?)
        }
    };
    if growers.is_empty() {
        return Ok(Verdict::Unknown);
    }
    let clusters = match judge(clusters, patience, table)? {
        Verdict::Settled(findings) => findings.clusters,
        verdict => return Ok(verdict),
    };
    let mut ahead = cells::copy(board)?;
    if !growth::stay_apart(&mut ahead, &growers, &clusters, rhythm.period, table)?
        || !growth::lasts(&mut ahead, rhythm.period, effort.horizon)?
    {
        return Ok(Verdict::Unknown);
    }
    Ok(Verdict::Settled(Findings {
        clusters,
        growers,
        watched_until: ahead.generation(),
    }))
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
            let findings = Findings {
                clusters,
                ..Findings::default()
            };
            return Ok(meeting.map_or(Verdict::Settled(findings), Verdict::Meeting));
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
/// first, and are paired with everything. The rest are listed in each strip of rows that they
/// reach, and paired with those that are level with them there.
fn for_each_pair(clusters: &[Placed], table: &Table, mut visit: impl FnMut(usize, usize)) {
    const STRIP: i64 = 32;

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
        let strips = least.y.div_euclid(STRIP)..=most.y.div_euclid(STRIP);
        entries.extend(
            strips.map(|strip| (Cell::new(least.x, strip), Cell::new(most.x, strip), index)),
        );
    }
    entries.sort_unstable_by_key(|entry| entry.0);
    for (at, &(_, end, index)) in entries.iter().enumerate() {
        let level = entries[at + 1..].iter().take_while(|other| other.0 <= end);
        level.for_each(|other| visit(index, other.2));
    }
}
