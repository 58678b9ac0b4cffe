//! Guns and puffers. Nothing here is a proof: it is what was seen over some periods.

use life_core::{Error, SparseGrid, Stepper};

use crate::cells::{self, Cell, NEAR};
use crate::rhythm::Rhythm;
use crate::table::{Placed, Table};
use crate::watch::{Patience, watch};

/// A cluster whose population, when it is alone, grows by the same amount in every period.
pub(crate) struct Grower {
    pub(crate) cells: Vec<Cell>,
    pub(crate) period: u64,
}

impl Grower {
    pub(crate) fn new(
        board: &SparseGrid,
        cells: &[Cell],
        patience: Patience,
    ) -> Result<Option<Grower>, Error> {
        let course = watch(&mut cells::alone(board, cells)?, cells, patience)?;
        let rhythm = (course.and_then(|course| Rhythm::of(&course.populations)))
            .filter(|rhythm| rhythm.grows);
        Ok(rhythm.map(|rhythm| Grower {
            cells: cells.to_vec(),
            period: rhythm.period,
        }))
    }
}

/// The restless cells of a board, and with them the clusters that lie among them, which are taken
/// from the list.
///
/// A puffer's exhaust may burn for thousands of generations, and stir up what had settled beside it.
/// All of that is part of the puffer.
pub(crate) fn with_exhaust(
    mut restless: Vec<Cell>,
    clusters: &mut Vec<Placed>,
    table: &Table,
) -> Vec<Cell> {
    /// How far the last of the exhaust may still spread.
    const MARGIN: i128 = 64;

    let sides = reach(restless.iter().copied());
    clusters.retain(|placed| {
        let origin = reach([placed.origin].into_iter());
        let is_outside = (0..8).any(|side| origin[side] > sides[side] + (MARGIN << (side % 2)));
        if !is_outside {
            restless.extend(table.cells_at(*placed, 0));
        }
        is_outside
    });
    restless.sort_unstable();
    restless
}

/// The age up to which a pattern's growth must last to be believed.
///
/// A large pattern may grow steadily only until a signal has crossed it, as a burning fuse does. The
/// slowest common signal, the switch engine, takes 12 generations a cell.
pub(crate) fn horizon(pattern: &SparseGrid) -> u64 {
    const FARTHEST: u64 = 1 << 15;

    let bounds = pattern.bounds().unwrap_or_default();
    let side = bounds.width().max(bounds.height());
    side.saturating_mul(12).min(FARTHEST)
}

/// Steps on by whole periods to the horizon, and tells whether each of them gains as many cells as
/// the first.
pub(crate) fn lasts(board: &mut SparseGrid, period: u64, horizon: u64) -> Result<bool, Error> {
    if board.generation() >= horizon {
        return Ok(true);
    }
    let before = cells::population(board);
    board.advance(period)?;
    let mut expected = cells::population(board);
    if expected <= before {
        return Ok(false);
    }
    let gain = expected - before;
    while board.generation() < horizon {
        // In a few stages, so that what has begun to explode is not followed far.
        let stage = (horizon - board.generation()).min(board.generation() / 4 + 1);
        let periods = stage.div_ceil(period);
        board.advance(periods * period)?;
        expected += periods * gain;
        if cells::population(board) != expected {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether the growers seem to leave each other and the clusters alone for ever.
///
/// For many periods the board must be the sum of them all. And what is then outside the octagon
/// round a grower must stay outside it, if the octagon's sides keep their speeds. The board is left
/// where the comparison ended.
pub(crate) fn stay_apart(
    board: &mut SparseGrid,
    growers: &[Grower],
    clusters: &[Placed],
    period: u64,
    table: &Table,
) -> Result<bool, Error> {
    // A shape's period may be a small multiple of its population's.
    let stretch = 12 * period;
    // The phases in which a grower's octagon is measured.
    let (count, spacing) = ((4 * period).min(256), (4 * period).div_ceil(256));
    let mut hulls = Vec::new();
    let mut sum = cells::blank(board)?;
    let cluster_cells = clusters.iter().flat_map(|it| table.cells_at(*it, 0));
    cells::draw(&mut sum, cluster_cells)?;
    sum.advance(2 * stretch)?;
    let mut population = sum.population();
    for grower in growers {
        let mut alone = cells::alone(board, &grower.cells)?;
        alone.advance(stretch)?;
        let mut phases = Vec::new();
        for age in (0..count).map(|phase| phase * spacing) {
            phases.push((
                i128::from(age) - i128::from(stretch),
                reach(cells::of(&alone)),
            ));
            alone.advance(spacing)?;
        }
        alone.advance(stretch - count * spacing)?;
        let (before, after) = (phases[0].1, reach(cells::of(&alone)));
        let moves: [i128; 8] = std::array::from_fn(|side| after[side] - before[side]);
        // What fills a space of fixed size, as a burning fuse may, has to stop.
        if (0..4).all(|side| moves[side] + moves[side + 4] <= 0) {
            return Ok(false);
        }
        hulls.push(Hull::new(phases, moves, stretch));
        sum.paste(&alone, 0, 0)?;
        population += alone.population();
    }
    for (index, hull) in hulls.iter().enumerate() {
        let others = (clusters.iter()).map(|placed| Hull::of_cluster(*placed, 2 * stretch, table));
        let mut others = hulls[index + 1..].iter().copied().chain(others);
        if others.any(|other| hull.will_reach(&other)) {
            return Ok(false);
        }
    }
    board.advance(2 * stretch)?;
    Ok(board.population() == population && *board == sum)
}

/// Opposite directions are four apart, and the odd ones are diagonal.
const DIRECTIONS: [(i128, i128); 8] = [
    (1, 0),
    (1, 1),
    (0, 1),
    (-1, 1),
    (-1, 0),
    (-1, -1),
    (0, -1),
    (1, -1),
];

/// How far some cells reach in each direction.
fn reach(cells: impl Iterator<Item = Cell>) -> [i128; 8] {
    cells.fold([i64::MIN.into(); 8], |sides, cell| {
        std::array::from_fn(|side| {
            let (x, y) = DIRECTIONS[side];
            sides[side].max(x * i128::from(cell.x) + y * i128::from(cell.y))
        })
    })
}

/// An octagon whose sides move outwards by `moves` in each `period`.
#[derive(Clone, Copy)]
struct Hull {
    sides: [i128; 8],
    moves: [i128; 8],
    period: i128,
}

impl Hull {
    /// The octagon that holds every phase, each given with its generations from now and its reach.
    fn new(
        phases: impl IntoIterator<Item = (i128, [i128; 8])>,
        moves: [i128; 8],
        period: u64,
    ) -> Hull {
        let period = i128::from(period);
        let sides = phases
            .into_iter()
            .fold([i128::MIN; 8], |sides, (age, reach)| {
                std::array::from_fn(|side| {
                    sides[side].max(reach[side] - (moves[side] * age).div_euclid(period))
                })
            });
        Hull {
            sides,
            moves,
            period,
        }
    }

    /// The octagon of a cluster that is `now` generations old.
    fn of_cluster(placed: Placed, now: u64, table: &Table) -> Hull {
        let orbit = &table[placed];
        let period = orbit.motion.period;
        let moves = reach([orbit.motion.shift].into_iter());
        if orbit.has_every_phase() {
            let phases =
                (0..period).map(|age| (age.into(), reach(table.cells_at(placed, now + age))));
            return Hull::new(phases, moves, period);
        }
        let (least, most) = (placed.origin + orbit.least, placed.origin + orbit.most);
        let corners = [
            least,
            Cell::new(least.x, most.y),
            Cell::new(most.x, least.y),
            most,
        ];
        Hull::new(
            [(-i128::from(now), reach(corners.into_iter()))],
            moves,
            period,
        )
    }

    /// Whether the two are too far apart to share a neighbour, but only by gaps that are closing.
    fn will_reach(&self, other: &Hull) -> bool {
        let near = |side: usize| i128::from(NEAR) << (side % 2);
        let mut gaps = (0..8)
            .map(|side| (side, (side + 4) % 8))
            .filter(|&(ours, theirs)| self.sides[ours] + other.sides[theirs] < -near(ours))
            .peekable();
        gaps.peek().is_some()
            && gaps.all(|(ours, theirs)| {
                self.moves[ours] * other.period + other.moves[theirs] * self.period > 0
            })
    }
}
