//! A pass whose jobs the caller runs, in any processes that share the folder.

use core::fmt;
use core::ops::ControlFlow;
use core::str::FromStr;
use std::format;
use std::path::Path;
use std::vec::Vec;

use super::StreamGrid;
use super::error::StorageErrorKind;
use super::folder::Folder;
use super::job::Order;
use super::manifest::Manifest;
use super::name::{Name, Stamp};
use super::shard::{Entry, ShardFile};
use crate::Error;
use crate::stepper::generation_after;

/// Names a [`Pass`] to the processes that run its jobs.
///
/// It travels as a `u64`, or as the 16 hexadecimal digits that it displays.
///
/// # Examples
///
/// ```
/// use life_core::stream::PassId;
///
/// let id = PassId::from(0xc0ffee);
/// assert_eq!(id.to_string(), "0000000000c0ffee");
/// assert_eq!(u64::from("0000000000c0ffee".parse::<PassId>()?), 0xc0ffee);
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PassId(u64);

impl From<u64> for PassId {
    fn from(number: u64) -> PassId {
        PassId(number)
    }
}

impl From<PassId> for u64 {
    fn from(id: PassId) -> u64 {
        id.0
    }
}

impl fmt::Display for PassId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl fmt::Debug for PassId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PassId({self})")
    }
}

impl FromStr for PassId {
    type Err = Error;

    fn from_str(text: &str) -> Result<PassId, Error> {
        match u64::from_str_radix(text, 16) {
            Ok(number) if text.len() == 16 && !text.starts_with('+') => Ok(PassId(number)),
            _ => Err(Error::Invalid {
                reason: format!("invalid pass id {text:?}: expected 16 hexadecimal digits"),
            }),
        }
    }
}

/// A run of some generations on a [`StreamGrid`], cut into one independent job for each shard.
///
/// Give the [`id`](Self::id) to any processes that share the folder, have them call
/// [`run_job`] for each number below [`jobs`](Self::jobs), and then [`commit`](Self::commit).
/// Until then the board stays as it was. Dropping the pass gives it up and clears its files.
///
/// # Examples
///
/// ```
/// use life_core::{Grid, Stepper, StreamGrid, stream};
///
/// let dir = tempfile::tempdir()?;
/// let mut soup = Grid::random(100, 100, 0.5, 1)?;
/// let mut board = StreamGrid::create_sharded(&dir, &mut soup.rows(), 30)?;
///
/// while board.generation() < 100 {
///     let pass = board.begin_pass(100 - board.generation())?;
///     for job in 0..pass.jobs() {
///         stream::run_job(&dir, pass.id(), job)?; // here, or on any other machine
///     }
///     pass.commit()?;
/// }
///
/// soup.advance(100);
/// assert_eq!(board.window(board.topology().area())?, soup);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "a pass changes nothing until it is committed"]
pub struct Pass<'a> {
    grid: &'a mut StreamGrid,
    order: Order,
    /// The board after the pass, but for its shards. It is made first, so that no finished work
    /// is lost for want of memory.
    next: Manifest,
    /// Whether a commit has dealt with the pass's files.
    settled: bool,
}

impl StreamGrid {
    /// Begins a pass of up to this many generations, whose jobs the caller will run.
    /// [`Pass`] has an example.
    ///
    /// The pass may run fewer generations than you ask for, and [`Pass::generations`] tells how
    /// many. It is cut short if one job's rows would not fit the memory limit, or if the jobs would
    /// repeat too much of each other's work.
    ///
    /// # Errors
    ///
    /// [`Error::GenerationOverflow`], [`Error::MemoryLimit`] if not even one generation fits,
    /// or [`Error::Storage`] if the pass's file cannot be written.
    pub fn begin_pass(&mut self, generations: u64) -> Result<Pass<'_>, Error> {
        generation_after(self.manifest.generation, generations)?;
        let generations = generations.min(self.depth(1)?);
        let pass = Pass::new(self, generations)?;
        pass.order.store(&pass.grid.folder, &pass.grid.manifest)?;
        Ok(pass)
    }
}

impl<'a> Pass<'a> {
    /// A pass that no other process knows of yet.
    pub(super) fn new(grid: &'a mut StreamGrid, generations: u64) -> Result<Self, Error> {
        grid.lock.check()?;
        let stamp = Stamp::fresh();
        Ok(Pass {
            next: grid.next_manifest()?,
            grid,
            order: Order { stamp, generations },
            settled: false,
        })
    }

    pub(super) fn parts(&self) -> (&StreamGrid, Order) {
        (self.grid, self.order)
    }

    /// The id that [`run_job`] needs to find this pass. Every pass has a different one.
    pub fn id(&self) -> PassId {
        PassId(self.order.stamp.0)
    }

    /// The number of jobs. They are numbered from 0.
    pub fn jobs(&self) -> usize {
        self.grid.manifest.shards.len()
    }

    /// The generations that it runs.
    pub fn generations(&self) -> u64 {
        self.order.generations
    }

    /// The jobs that are not complete, in rising order. It lists the folder, and reads the header
    /// of each new shard.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{Grid, StreamGrid, stream};
    ///
    /// let dir = tempfile::tempdir()?;
    /// let mut board = StreamGrid::create_sharded(&dir, &mut Grid::new(9, 9)?.rows(), 3)?;
    /// let pass = board.begin_pass(1)?;
    /// stream::run_job(&dir, pass.id(), 1)?;
    /// assert_eq!(pass.unfinished_jobs(), [0, 2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn unfinished_jobs(&self) -> Vec<usize> {
        // Asking for each file by name would make NFS remember that it is missing.
        let mut is_done = std::vec![false; self.jobs()];
        let _ = self.grid.folder.list(|name| {
            if let Name::Shard(stamp, job) = name
                && stamp == self.order.stamp
                && let Some(is_done) = is_done.get_mut(job)
            {
                *is_done = self.result_of(job).is_ok();
            }
        });
        (0..self.jobs()).filter(|job| !is_done[*job]).collect()
    }

    /// Makes the jobs' results the board, at one stroke, and deletes the old shards.
    ///
    /// It reads the header of each new shard, but no cells.
    ///
    /// # Errors
    ///
    /// [`Error::Storage`], of kind [`Unfinished`](StorageErrorKind::Unfinished) unless every
    /// job is complete. The pass is given up then, so ask
    /// [`unfinished_jobs`](Self::unfinished_jobs) first if you would rather run those again.
    pub fn commit(mut self) -> Result<(), Error> {
        let mut next = core::mem::take(&mut self.next);
        for (job, entry) in next.shards.iter_mut().enumerate() {
            *entry = self.result_of(job)?;
        }
        next.generation += self.order.generations;
        // A pass without jobs or generations commits nothing, and so clears nothing.
        self.settled = next != self.grid.manifest;
        self.grid.commit(Ok(next))
    }

    fn result_of(&self, job: usize) -> Result<Entry, Error> {
        let (folder, stamp) = (&self.grid.folder, self.order.stamp);
        let name = Name::Shard(stamp, job);
        if !folder.really_has(name)? {
            let reason = format_args!("job {job} of pass {} is not complete", self.id());
            return Err(StorageErrorKind::Unfinished.at(&folder.path_of(name), reason));
        }
        let census = ShardFile::open(folder, self.grid.manifest.identity(job, stamp))?.census;
        Ok(Entry { stamp, census })
    }
}

impl fmt::Debug for Pass<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pass")
            .field("grid", self.grid)
            .field("order", &self.order)
            .finish_non_exhaustive()
    }
}

impl Drop for Pass<'_> {
    fn drop(&mut self) {
        if !self.settled {
            self.grid.tidy();
        }
    }
}

/// Runs one job of a [`Pass`] on the board in `dir`, on this thread. [`Pass`] has an example.
///
/// It takes no lock and deletes none of the board's files, so any process that shares the folder
/// may call it. Jobs may run in any order, at the same time, and more than once. One that fails or
/// is killed does no harm.
///
/// # Cost
///
/// It reads the list of shards and its own shard. From each neighbouring shard it reads as many
/// rows as the pass has generations. It writes and syncs one shard. Its memory is within the limit
/// of the board that began the pass.
///
/// # Errors
///
/// [`Error::Invalid`] if the pass has no such job, or [`Error::Storage`]: of kind
/// [`Missing`](StorageErrorKind::Missing) if the pass was committed or given up.
pub fn run_job(dir: impl AsRef<Path>, pass: PassId, job: usize) -> Result<(), Error> {
    let folder = Folder::new(dir.as_ref())?;
    let (order, manifest) = Order::load(&folder, Stamp(pass.0))?;
    let jobs = manifest.shards.len();
    if job >= jobs {
        let reason = format!("pass {pass} has no job {job}: its jobs are 0..{jobs}");
        return Err(Error::Invalid { reason });
    }
    order
        .step_shard(&folder, &manifest, job, &mut |_| ControlFlow::Continue(()))
        .and_then(|shard| shard.map_or(Ok(()), |shard| shard.finish().map(drop)))
        // A pass that ends takes away the files that a late job is using.
        .map_err(|error| folder.open(Name::Pass(order.stamp)).err().unwrap_or(error))
}
