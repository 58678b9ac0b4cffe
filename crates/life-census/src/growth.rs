//! Guns and puffers. Nothing here is a proof: it is what was seen over some periods.

use life_core::{Error, SparseGrid};

use crate::cells::{self, Cell};
use crate::rhythm::Rhythm;
use crate::survey::Findings;
use crate::table::{Patience, Table};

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
    let mut alone = board.clone();
    cells::draw(&mut alone, cells.iter().copied())?;
    Ok(alone)
}

/// Whether the growers seem to leave each other and the clusters alone for ever.
///
/// For many periods the board must be the sum of them all. And what is then outside the octagon
/// round a grower must stay outside it, if the octagon's sides keep their speeds.
pub(crate) fn stay_apart(
    board: &SparseGrid,
    findings: &Findings,
    period: u64,
    table: &Table,
) -> Result<bool, Error> {
    // A shape's period may be a small multiple of its population's.
    let stretch = 12 * period;
    let (mut sum, mut hulls) = (Vec::new(), Vec::new());
    for grower in &findings.growers {
        let mut alone = alone(board, &grower.cells)?;
        alone.advance(stretch)?;
        let before = reach(cells::of(&alone));
        alone.advance(stretch)?;
        let sides = reach(cells::of(&alone));
        let moves = std::array::from_fn(|side| sides[side] - before[side]);
        // What fills a space of fixed size, as a burning fuse may, has to stop.
        if (0..4).all(|side| sides[side] + sides[side + 4] <= before[side] + before[side + 4]) {
            return Ok(false);
        }
        hulls.push(Hull {
            sides,
            moves,
            period: stretch.into(),
        });
        sum.extend(cells::of(&alone));
    }
    for &placed in &findings.clusters {
        let motion = table[placed].motion;
        hulls.push(Hull {
            sides: reach(table.cells_at(placed, 2 * stretch)),
            moves: reach([motion.shift].into_iter()),
            period: motion.period.into(),
        });
        sum.extend(table.cells_at(placed, 2 * stretch));
    }
    sum.sort_unstable();
    let mut whole = board.clone();
    whole.advance(2 * stretch)?;
    let is_clear =
        |grower: usize| !(hulls[grower + 1..].iter()).any(|other| hulls[grower].will_reach(other));
    Ok(cells::of(&whole).eq(sum) && (0..findings.growers.len()).all(is_clear))
}

/// Opposite directions are four apart.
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
    /// Whether the two are apart now, but only by gaps that are closing.
    fn will_reach(&self, other: &Hull) -> bool {
        let mut gaps = (0..8)
            .map(|side| (side, (side + 4) % 8))
            .filter(|&(ours, theirs)| self.sides[ours] + other.sides[theirs] < 0)
            .peekable();
        gaps.peek().is_some()
            && gaps.all(|(ours, theirs)| {
                self.moves[ours] * other.period + other.moves[theirs] * self.period > 0
            })
    }
}
