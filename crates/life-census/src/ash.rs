//! What a pattern leaves, and how long it takes to get there.

use std::ops::ControlFlow;

use life_core::{Error, Progress, Rule, SparseGrid, Stepper};

use crate::cells::{self, Cell};
use crate::object::{Kind, Object};
use crate::rewind;
use crate::settler::{Budget, Settler, renumber};

/// The least memory that an [`Object`] takes: it holds a board, which allocates several tiles at once.
const BYTES_AN_OBJECT: u64 = 3 << 10;

/// The objects that a pattern has settled into, from [`settle`].
#[derive(Clone, Debug)]
pub struct Ash {
    objects: Vec<Object>,
    generation: u64,
    pattern: SparseGrid,
}

impl Ash {
    /// The objects, in the reading order of their first live cells. Together they are exactly
    /// the pattern at [`generation`](Self::generation).
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The rule of the pattern.
    pub fn rule(&self) -> Rule {
        self.pattern.rule()
    }

    /// The generation that the objects' cells are taken from, numbered as on the pattern's board. It
    /// is when they were shown to have settled, which may be well after [`settled_at`](Self::settled_at).
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The first generation from which the board is exactly these objects, numbered as on the
    /// pattern's board: the lifespan that LifeWiki gives. It is `None` if the pattern grows.
    ///
    /// Imagine each object run backwards, alone. From this generation on, the pattern always has
    /// exactly the cells of those objects.
    ///
    /// It runs the pattern twice more: once to find when the populations start to agree, and once to
    /// compare the cells from there on.
    ///
    /// # Errors
    ///
    /// [`Error::MemoryLimit`] at the pattern's [limit](SparseGrid::with_memory_limit), or
    /// [`Error::OutOfBounds`] if a ship, traced back, comes from beyond the plane.
    ///
    /// # Examples
    ///
    /// The thunderbird has its final population one generation before it has its final cells:
    ///
    /// ```
    /// let thunderbird = life_io::parse("3o2$bo$bo$bo!")?.to_sparse()?;
    /// let ash = life_census::settle(&thunderbird, 1000)?.expect("it settles");
    /// assert_eq!(ash.settled_at()?, Some(243));
    /// assert_eq!(life_census::lifespan(&thunderbird, 1000)?, Some(242));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn settled_at(&self) -> Result<Option<u64>, Error> {
        self.trace_back(rewind::same_cells_from)
    }

    /// The generation that one of [`rewind`]'s functions finds, unless an object grows.
    fn trace_back(
        &self,
        first_age: fn(&SparseGrid, &[Object], u64) -> Result<u64, Error>,
    ) -> Result<Option<u64>, Error> {
        if self.objects.iter().any(|it| it.kind() == Kind::Growing) {
            return Ok(None);
        }
        let start = self.pattern.generation();
        let age = first_age(&self.pattern, &self.objects, self.generation - start);
        Ok(Some(
            start + age.map_err(|error| renumber(error, &self.pattern))?,
        ))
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
/// part of it. So is a puffer's exhaust while it burns, but the debris behind is objects of its own.
///
/// # Cost
///
/// A pattern that settles early takes far less time than stepping it to the limit would, and one
/// that does not takes a few times as long. On top of that, each ship is tested against each object.
/// To split and name a new kind of object, every cell of every phase is read, which takes seconds
/// for thousands of cells with a period in the thousands.
///
/// The limit bounds the generation at which the pattern must have settled. To check that it has,
/// copies are stepped further. Each object takes about 3 KiB of the memory limit.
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
    settle_with(pattern, limit, &mut |_| ControlFlow::Continue(()))
}

/// As [`settle`], and calls `progress` every 60 generations with how many of the `limit` have run.
/// If that returns `Break`, it stops and gives `None`.
///
/// # Errors
///
/// As [`settle`].
///
/// # Examples
///
/// ```
/// use std::ops::ControlFlow;
///
/// let acorn = life_io::parse("bo$3bo$2o2b3o!")?.to_sparse()?;
/// let ash = life_census::settle_with(&acorn, 100_000, &mut |progress| match progress.done {
///     ..1000 => ControlFlow::Continue(()),
///     _ => ControlFlow::Break(()),
/// })?;
/// assert!(ash.is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn settle_with(
    pattern: &SparseGrid,
    limit: u64,
    progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
) -> Result<Option<Ash>, Error> {
    let mut settler = Settler::new(pattern)?;
    let budget = Budget {
        generations: limit,
        work: u64::MAX,
    };
    let findings = match settler.as_it_stands()? {
        None => (settler.run(budget, progress)).map_err(|error| renumber(error, pattern))?,
        findings => findings,
    };
    let Some(findings) = findings else {
        return Ok(None);
    };
    let Settler { board, table, .. } = settler;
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
        let watched_until = pattern.generation().saturating_add(findings.watched_until);
        let object = Object::growing(cells, grower.period, watched_until);
        objects.push((grower.cells[0], object));
    }
    objects.sort_by_cached_key(|(first, _)| *first);
    Ok(Some(Ash {
        objects: objects.into_iter().map(|(_, object)| object).collect(),
        generation,
        pattern: cells::copy(pattern)?,
    }))
}

/// The first generation from which the population of a settling pattern is periodic, numbered as
/// on the pattern's board. It gives `None` if the pattern grows, or does not [`settle`] within
/// `limit` generations.
///
/// The cells may take a few generations longer, and the lifespans that LifeWiki gives count those:
/// see [`Ash::settled_at`].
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
    match settle(pattern, limit)? {
        Some(ash) => ash.trace_back(rewind::same_population_from),
        None => Ok(None),
    }
}

fn generation_after(pattern: &SparseGrid, steps: u64) -> Result<u64, Error> {
    let generation = pattern.generation();
    (generation.checked_add(steps)).ok_or(Error::GenerationOverflow { generation, steps })
}
