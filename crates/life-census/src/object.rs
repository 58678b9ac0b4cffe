//! What a pattern is.

use life_core::{Error, SparseGrid};

use crate::apgcode::{self, Encoder};
use crate::cells::{self, Cell};
use crate::names;
use crate::orbit::Motion;
use crate::rhythm::History;
use crate::settler::{renumber, working_copy};
use crate::survey::{self, Verdict};
use crate::table::Table;

/// How an [`Object`] behaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// It never changes.
    StillLife,
    /// It comes back in the same place.
    Oscillator,
    /// It comes back in another place.
    Spaceship,
    /// Its population grows by the same amount in every period, as a gun's or a puffer's does.
    /// This alone is judged by evidence and not proved: see [`identify`].
    Growing,
}

/// A pattern that repeats or grows steadily, from [`identify`] or an [`Ash`](crate::Ash).
///
/// Two are equal if they have the same cells in the same place, and the same code.
///
/// # Examples
///
/// ```
/// use life_census::life_core::SparseGrid;
/// use life_census::{Kind, identify};
///
/// let cells = SparseGrid::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])?;
/// let glider = identify(&cells, 100)?.expect("it repeats");
/// assert_eq!((glider.kind(), glider.period()), (Kind::Spaceship, 4));
/// assert_eq!(glider.displacement(), (1, 1));
/// assert_eq!((glider.apgcode(), glider.name()), ("xq4_153", Some("glider")));
/// # Ok::<(), life_census::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Object {
    kind: Kind,
    motion: Motion,
    apgcode: String,
    cells: SparseGrid,
}

impl Object {
    pub(crate) fn repeating(cells: SparseGrid, motion: Motion, apgcode: String) -> Object {
        let kind = match motion.period {
            _ if motion.is_moving() => Kind::Spaceship,
            1 => Kind::StillLife,
            _ => Kind::Oscillator,
        };
        Object {
            kind,
            motion,
            apgcode,
            cells,
        }
    }

    pub(crate) fn growing(cells: SparseGrid, period: u64) -> Object {
        let shift = Cell::ORIGIN;
        Object {
            kind: Kind::Growing,
            motion: Motion { period, shift },
            apgcode: apgcode::growing(period),
            cells,
        }
    }

    /// How it behaves.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The fewest generations after which it is back. For a growing object, the period of its
    /// population's growth.
    pub fn period(&self) -> u64 {
        self.motion.period
    }

    /// How far it moves in one period, as `(dx, dy)`. It is `(0, 0)` unless this is a spaceship.
    pub fn displacement(&self) -> (i64, i64) {
        (self.motion.shift.x, self.motion.shift.y)
    }

    /// Its code in Catagolue, which is the same in every phase, place and orientation.
    ///
    /// | code | meaning |
    /// |---|---|
    /// | `xs4_33`, `xp2_7`, `xq4_153` | a still life with its population, an oscillator or a spaceship with its period, and then the cells, which `life_io::parse` reads back |
    /// | `yl30` | a growing object with its period |
    /// | `ov_s8`, `ov_p30`, `ov_q4` | as `x`, where the cells would take over 2^20 characters |
    pub fn apgcode(&self) -> &str {
        &self.apgcode
    }

    /// What people call it, if the rule is Conway's and it is among the most common there.
    pub fn name(&self) -> Option<&'static str> {
        names::name(self.cells.rule(), &self.apgcode)
    }

    /// Its cells where it was found, with the rule and the generation of that board.
    pub fn cells(&self) -> &SparseGrid {
        &self.cells
    }
}

/// The whole pattern as one object, unsplit, if it comes back to its own start or grows steadily
/// within `limit` generations. An empty pattern is no object.
///
/// Growth is judged by evidence: the population must have risen by the same amount in every
/// period, through the later half of the run at least, and for no fewer than three periods and 64
/// generations. A pattern that only stops growing after that is misjudged.
///
/// It steps a copy for up to `limit` generations, and stops early once the outcome is plain. The
/// code of a pattern that repeats takes eight sorts of the cells of each phase.
///
/// # Errors
///
/// [`Error::Invalid`] if the rule is not isotropic, [`Error::MemoryLimit`] at the pattern's
/// [limit](SparseGrid::with_memory_limit), or [`Error::LeftPlane`].
///
/// # Examples
///
/// ```
/// use life_census::{Kind, identify};
///
/// let gun = life_io::parse(
///     "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$\
///      10bo5bo7bo$11bo3bo$12b2o!",
/// )?;
/// let gun = identify(&gun.to_sparse()?, 1000)?.expect("it grows");
/// assert_eq!((gun.kind(), gun.apgcode()), (Kind::Growing, "yl30"));
///
/// let r_pentomino = life_io::parse("b2o$2o$bo!")?.to_sparse()?;
/// assert_eq!(identify(&r_pentomino, 10_000)?, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn identify(pattern: &SparseGrid, limit: u64) -> Result<Option<Object>, Error> {
    follow(pattern, limit).map_err(|error| renumber(error, pattern))
}

fn follow(pattern: &SparseGrid, limit: u64) -> Result<Option<Object>, Error> {
    const FIRST_REVIEW: u64 = 1024;
    const LEAST_EVIDENCE: usize = 64;

    let (mut board, mut table) = (working_copy(pattern)?, Table::new(pattern)?);
    let start = cells::list(pattern)?;
    let (mut history, mut failures) = (History::default(), 0);
    history.push(start.len() as u64);
    for age in 1..=limit {
        board.step()?;
        let population = cells::population(&board);
        if population == 0 {
            return Ok(None);
        } else if population == start.len() as u64
            && let Some(motion) = Motion::of(&start, &board, age)
        {
            let mut encoder = Encoder::default();
            encoder.add_phase(&start);
            for _ in 1..age {
                board.step()?;
                encoder.add_phase(&cells::list(&board)?);
            }
            return Ok(Some(Object::repeating(
                cells::copy(pattern)?,
                motion,
                encoder.finish(motion),
            )));
        }
        history.push(population);
        if age < FIRST_REVIEW || !age.is_power_of_two() || age == limit {
            continue;
        }
        let Some(rhythm) = history.rhythm(LEAST_EVIDENCE) else {
            continue;
        };
        let window = (4 * rhythm.period).max(FIRST_REVIEW / 4) << failures.min(16);
        match survey::examine(&board, window.min(age), failures, &mut table)? {
            Verdict::Settled(findings) if rhythm.grows && !findings.growers.is_empty() => break,
            Verdict::Settled(findings) if findings.growers.is_empty() => {
                // Parts that drift apart never come back. If all keep pace, and the start were
                // in their cycle, it would have come back within the cycle's period.
                let motions = || findings.clusters.iter().map(|placed| table[*placed].motion);
                let drifts = motions()
                    .zip(motions().skip(1))
                    .any(|(a, b)| !a.keeps_pace_with(b));
                if drifts || (1..=age).any(|all| motions().all(|one| all % one.period == 0)) {
                    return Ok(None);
                }
            }
            _ => failures += 1,
        }
    }
    match history.rhythm(LEAST_EVIDENCE) {
        Some(rhythm) if rhythm.grows => {
            Ok(Some(Object::growing(cells::copy(pattern)?, rhythm.period)))
        }
        _ => Ok(None),
    }
}
