//! What a pattern is.

use life_core::{Error, SparseGrid};

use crate::cells::{self, Cell};
use crate::orbit::Motion;
use crate::rhythm::History;
use crate::settler::{affordable, renumber, working_copy};
use crate::statistics::Statistics;
use crate::survey::{self, Effort, Verdict};
use crate::table::Table;
use crate::{apgcode, growth, names};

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
#[derive(Clone, Debug)]
pub struct Object {
    kind: Kind,
    motion: Motion,
    apgcode: String,
    cells: SparseGrid,
    watched_until: Option<u64>,
}

impl PartialEq for Object {
    fn eq(&self, other: &Object) -> bool {
        (self.motion, &self.apgcode, &self.cells) == (other.motion, &other.apgcode, &other.cells)
    }
}

impl Eq for Object {}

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
            watched_until: None,
        }
    }

    pub(crate) fn growing(cells: SparseGrid, period: u64, watched_until: u64) -> Object {
        let shift = Cell::ORIGIN;
        Object {
            kind: Kind::Growing,
            motion: Motion { period, shift },
            apgcode: apgcode::growing(period),
            cells,
            watched_until: Some(watched_until),
        }
    }

    pub(crate) fn motion(&self) -> Motion {
        self.motion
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

    /// Its code, which is the same in every phase, place and orientation.
    ///
    /// | code | meaning |
    /// |---|---|
    /// | `xs4_33`, `xp2_7`, `xq4_153` | a still life with its population, an oscillator or a spaceship with its period, and then the cells, which `life_io::parse` reads back |
    /// | `yl30` | a growing object with its period |
    /// | `ov_s8`, `ov_p30`, `ov_q4` | the same three kinds, when the cells would take over 2^20 characters to spell |
    ///
    /// The first kind is Catagolue's, except for large objects: Catagolue turns to `ov_` at 1,280
    /// characters, or when the box is larger than about 200 × 200. Its codes for growing objects
    /// start as ours do, and go on with the debris and a hash.
    pub fn apgcode(&self) -> &str {
        &self.apgcode
    }

    /// What people call it, if the rule is Conway's and it is among the commonest or the best
    /// known there.
    pub fn name(&self) -> Option<&'static str> {
        names::name(self.cells.rule(), &self.apgcode)
    }

    /// Its cells where it was found, with the rule and the generation of that board.
    pub fn cells(&self) -> &SparseGrid {
        &self.cells
    }

    /// For a growing object, the last generation at which it was seen to keep growing steadily,
    /// numbered as on its board. Any other object is proved to repeat for ever, and gives `None`.
    pub fn watched_until(&self) -> Option<u64> {
        self.watched_until
    }

    /// Its heat, volatility and other [`Statistics`], or `None` if it grows. It reads every cell of
    /// every phase.
    ///
    /// # Errors
    ///
    /// [`Error::MemoryLimit`] at the [limit](SparseGrid::with_memory_limit) of the board that it was
    /// found on, or [`Error::LeftPlane`].
    pub fn statistics(&self) -> Result<Option<Statistics>, Error> {
        if self.kind == Kind::Growing {
            return Ok(None);
        }
        let statistics = Statistics::measure(&mut working_copy(&self.cells)?, self.motion);
        statistics
            .map(Some)
            .map_err(|error| renumber(error, &self.cells))
    }
}

/// Says what a pattern is, taking all its cells as one object. It gives `None` if the pattern is
/// empty, or neither comes back to its own start nor grows steadily within `limit` generations.
///
/// Growth is judged by evidence. The population must have gained as many cells in each period as in
/// the one before, through at least the later half of the run, three periods and 64 generations.
///
/// A large pattern, such as a burning fuse, may grow only until a signal has crossed it. So the growth
/// must also last 12 generations for each cell of the pattern's longer side, up to 32,768, even if
/// that is past `limit`. A pattern that stops growing [later](Object::watched_until) is misjudged.
///
/// It steps a copy for up to `limit` generations, and stops early once the outcome is certain. To
/// give a code to a pattern that repeats, it reads every cell of every phase.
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
    let mut history = History::default();
    let mut effort = Effort {
        window: 0,
        failures: 0,
        horizon: growth::horizon(pattern),
    };
    let growing = |period: u64, age: u64| {
        let generation = pattern.generation().saturating_add(age);
        Ok(Some(Object::growing(
            cells::copy(pattern)?,
            period,
            generation,
        )))
    };
    history.push(start.len() as u64);
    for age in 1..=limit {
        board.step()?;
        let population = cells::population(&board);
        if population == 0 {
            return Ok(None);
        } else if population == start.len() as u64
            && let Some(motion) = Motion::of(&start, &board, age)
        {
            let apgcode = apgcode::repeating(&mut board, motion)?;
            return Ok(Some(Object::repeating(
                cells::copy(pattern)?,
                motion,
                apgcode,
            )));
        }
        history.push(population);
        if age < FIRST_REVIEW || !age.is_power_of_two() || age == limit {
            continue;
        }
        let Some(rhythm) = history.rhythm(LEAST_EVIDENCE) else {
            continue;
        };
        let window = (4 * rhythm.period).max(FIRST_REVIEW / 4) << effort.failures.min(16);
        effort.window = affordable(&board, window.min(age))?;
        match survey::examine(&board, effort, &mut table)? {
            Verdict::Settled(findings) if rhythm.grows && !findings.growers.is_empty() => {
                return growing(rhythm.period, findings.watched_until);
            }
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
            _ => effort.failures += 1,
        }
    }
    match history.rhythm(LEAST_EVIDENCE) {
        Some(rhythm)
            if rhythm.grows && growth::lasts(&mut board, rhythm.period, effort.horizon)? =>
        {
            growing(rhythm.period, board.generation())
        }
        _ => Ok(None),
    }
}
