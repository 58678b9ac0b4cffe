//! Guns and puffers. Nothing here is a proof: it is what was seen over some periods.

use life_core::{Error, SparseGrid};

use crate::cells::{self, Cell, NEAR};
use crate::rhythm::Rhythm;
use crate::table::{Patience, Placed, Table};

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
        let series = watch(
            &mut alone(board, cells)?,
            patience.generations,
            patience.population,
        )?;
        let rhythm = Rhythm::of(&series).filter(|rhythm| rhythm.grows);
        Ok(rhythm.map(|rhythm| Grower {
            cells: cells.to_vec(),
            period: rhythm.period,
        }))
    }
}

/// The populations from now to `generations` on, or none at all if one is above `most`.
pub(crate) fn watch(
    board: &mut SparseGrid,
    generations: u64,
    most: u64,
) -> Result<Vec<u64>, Error> {
    let mut series = vec![cells::population(board)];
    for _ in 0..generations {
        board.step()?;
        match cells::population(board) {
            population if population > most => return Ok(Vec::new()),
            population => series.push(population),
        }
    }
    Ok(series)
}

/// A board like this one, with only these cells.
fn alone(board: &SparseGrid, cells: &[Cell]) -> Result<SparseGrid, Error> {
    let mut alone = cells::blank(board)?;
    cells::draw(&mut alone, cells.iter().copied())?;
    Ok(alone)
}

/// Whether the growers seem to leave each other and the clusters alone for ever.
///
/// For many periods the board must be the sum of them all. And what is then outside the octagon
/// round a grower must stay outside it, if the octagon's sides keep their speeds.
pub(crate) fn stay_apart(
    board: &SparseGrid,
    growers: &[Grower],
    clusters: &[Placed],
    period: u64,
    table: &Table,
) -> Result<bool, Error> {
    // A shape's period may be a small multiple of its population's.
    let stretch = 12 * period;
    let (mut sum, mut hulls) = (Vec::new(), Vec::new());
    for grower in growers {
        let mut alone = alone(board, &grower.cells)?;
        alone.advance(stretch)?;
        let mut phases = Vec::new();
        for age in 0..4 * period {
            phases.push((
                i128::from(age) - i128::from(stretch),
                reach(cells::of(&alone)),
            ));
            alone.step()?;
        }
        alone.advance(stretch - 4 * period)?;
        let (before, after) = (phases[0].1, reach(cells::of(&alone)));
        let moves: [i128; 8] = std::array::from_fn(|side| after[side] - before[side]);
        // What fills a space of fixed size, as a burning fuse may, has to stop.
        if (0..4).all(|side| moves[side] + moves[side + 4] <= 0) {
            return Ok(false);
        }
        hulls.push(Hull::new(phases, moves, stretch));
        sum.extend(cells::of(&alone));
    }
    for &placed in clusters {
        let motion = table[placed].motion;
        let phases = (0..motion.period)
            .map(|age| (age.into(), reach(table.cells_at(placed, 2 * stretch + age))));
        hulls.push(Hull::new(
            phases,
            reach([motion.shift].into_iter()),
            motion.period,
        ));
        sum.extend(table.cells_at(placed, 2 * stretch));
    }
    sum.sort_unstable();
    let mut whole = cells::copy(board)?;
    whole.advance(2 * stretch)?;
    let is_clear =
        |grower: usize| !(hulls[grower + 1..].iter()).any(|other| hulls[grower].will_reach(other));
    Ok(cells::of(&whole).eq(sum) && (0..growers.len()).all(is_clear))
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
