//! What a pattern leaves, and how long it takes to get there.

use std::collections::BTreeMap;

use life_core::{Error, Rule, SparseGrid, Stepper};

use crate::Object;
use crate::cells::{self, Cell};
use crate::settler::{Budget, Settler, renumber, working_copy};
use crate::survey::{Findings, Verdict};

/// Each holds a board, which makes room for several tiles at once.
const BYTES_AN_OBJECT: u64 = 3 << 10;

/// The objects that a pattern has settled into, from [`settle`].
#[derive(Clone, Debug)]
pub struct Ash {
    objects: Vec<Object>,
    generation: u64,
    rule: Rule,
}

impl Ash {
    /// The objects, in the reading order of their first live cells. Together they are exactly
    /// the pattern at [`generation`](Self::generation).
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The rule of the pattern.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The generation at which the objects stand, numbered as on the pattern's board. It is when
    /// they were shown to have settled, which may be well after the [`lifespan`].
    pub fn generation(&self) -> u64 {
        self.generation
    }
}

/// Runs a copy of the pattern until only objects that will never disturb one another are left,
/// and splits them apart. It gives `None` if that cannot be shown within `limit` generations.
///
/// Each object repeats when it is alone, and no ship will ever come near enough to another object
/// to share a neighbour with it. Objects that lie together are split into the smallest parts that
/// evolve alone as they do together: a traffic light is four blinkers, but a pulsar is one object.
///
/// A gun or a puffer is judged by evidence, as in [`identify`](crate::identify). It must also have
/// left all else alone for 24 periods, and not be spreading towards anything. A gun's stream is
/// part of it, while the debris behind a puffer is objects of its own.
///
/// It costs little more than stepping the pattern, and a test of each ship against each object.
/// The proof steps copies beyond the limit. Each object takes about 3 KiB of the memory limit.
///
/// # Errors
///
/// [`Error::Invalid`] if the rule is not isotropic, [`Error::MemoryLimit`] at the pattern's
/// [limit](SparseGrid::with_memory_limit), [`Error::LeftPlane`] or [`Error::GenerationOverflow`].
///
/// # Examples
///
/// ```
/// use life_census::life_core::SparseGrid;
///
/// let r_pentomino = SparseGrid::from_cells([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)])?;
/// let ash = life_census::settle(&r_pentomino, 10_000)?.expect("it settles");
/// let gliders = ash.objects().iter().filter(|object| object.name() == Some("glider"));
/// assert_eq!((ash.objects().len(), gliders.count()), (25, 6));
/// assert!(life_census::settle(&r_pentomino, 1000)?.is_none());
/// # Ok::<(), life_census::Error>(())
/// ```
pub fn settle(pattern: &SparseGrid, limit: u64) -> Result<Option<Ash>, Error> {
    let Some((Settler { board, table, .. }, findings)) = run(pattern, limit)? else {
        return Ok(None);
    };
    let generation = generation_after(pattern, board.generation())?;
    let mut blank = cells::blank(pattern)?;
    blank.set_generation(generation)?;
    let found = |cells: &mut dyn Iterator<Item = Cell>| {
        let mut found = blank.clone();
        cells::draw(&mut found, cells).map(|()| found)
    };
    let (mut repeating, mut objects) = (Vec::new(), Vec::new());
    for &cluster in &findings.clusters {
        table.for_each_object(cluster, &mut |placed, apgcode| {
            repeating.push((placed, apgcode))
        });
    }
    cells::check_list(pattern, repeating.len() as u64, "objects", BYTES_AN_OBJECT)?;
    for (placed, apgcode) in repeating {
        let cells = found(&mut table.cells_at(placed, 0))?;
        let object = Object::repeating(cells, table[placed].motion, apgcode.into());
        objects.push((placed.origin, object));
    }
    for grower in &findings.growers {
        let cells = found(&mut grower.cells.iter().copied())?;
        objects.push((grower.cells[0], Object::growing(cells, grower.period)));
    }
    objects.sort_by_cached_key(|(first, _)| *first);
    Ok(Some(Ash {
        objects: objects.into_iter().map(|(_, object)| object).collect(),
        generation,
        rule: pattern.rule(),
    }))
}

/// The first generation from which the population of a settling pattern is periodic, numbered as
/// on the pattern's board. It gives `None` if the pattern grows, or does not [`settle`] within
/// `limit` generations.
///
/// It settles the pattern, and then runs it again and counts the cells of every generation.
///
/// # Errors
///
/// As [`settle`].
///
/// # Examples
///
/// ```
/// use life_census::life_core::SparseGrid;
///
/// let r_pentomino = SparseGrid::from_cells([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)])?;
/// assert_eq!(life_census::lifespan(&r_pentomino, 10_000)?, Some(1103));
/// # Ok::<(), life_census::Error>(())
/// ```
pub fn lifespan(pattern: &SparseGrid, limit: u64) -> Result<Option<u64>, Error> {
    let Some((settler, findings)) = run(pattern, limit)?.filter(|(_, all)| all.growers.is_empty())
    else {
        return Ok(None);
    };
    // For each period, the population of all clusters that have it, in each phase.
    let mut cycles = BTreeMap::new();
    for &placed in &findings.clusters {
        let phases = &settler.table[placed].phases;
        let sums = (cycles.entry(phases.len() as u64)).or_insert_with(|| vec![0; phases.len()]);
        (sums.iter_mut().zip(phases)).for_each(|(sum, phase)| *sum += phase.len() as u64);
    }
    let (end, mut board, mut first) = (settler.board.generation(), working_copy(pattern)?, 0);
    for age in 0..end {
        let periodic = (cycles.iter())
            .map(|(period, sums)| sums[((period - (end - age) % period) % period) as usize]);
        if cells::population(&board) != periodic.sum::<u64>() {
            first = age + 1;
        }
        board.step()?;
    }
    generation_after(pattern, first).map(Some)
}

fn run(pattern: &SparseGrid, generations: u64) -> Result<Option<(Settler, Findings)>, Error> {
    let mut settler = Settler::new(pattern)?;
    let findings = match settler.glance()? {
        Verdict::Settled(findings) => Some(findings),
        _ => settler
            .run(Budget {
                generations,
                work: u64::MAX,
            })
            .map_err(|error| renumber(error, pattern))?,
    };
    Ok(findings.map(|findings| (settler, findings)))
}

fn generation_after(pattern: &SparseGrid, steps: u64) -> Result<u64, Error> {
    let generation = pattern.generation();
    (generation.checked_add(steps)).ok_or(Error::GenerationOverflow { generation, steps })
}
