//! The board that stays on disk.
//!
//! No file is ever changed in place. Every change writes new shards beside the old ones, and
//! [`StreamGrid::commit`] then replaces the manifest, which alone says which shards count.

mod create;
mod cursor;
mod edit;
mod error;
#[cfg(test)]
mod faults;
mod folder;
mod job;
mod lock;
mod manifest;
mod name;
mod pass;
mod pinning;
mod record;
mod schedule;
mod shard;
mod stepper;

use core::fmt;
use core::ops::ControlFlow;
use std::path::Path;

pub use self::error::{StorageError, StorageErrorKind};
pub use self::pass::{Pass, PassId, run_job};

use self::cursor::Cursor;
use self::folder::Folder;
use self::lock::Lock;
use self::manifest::Manifest;
use super::pipeline::MEMORY_LIMIT;
use crate::{Edges, Error, Rect, Rule};

/// A bounded board that stays on disk, for boards larger than memory.
///
/// It is a folder of files. Each *shard* is a file that holds some consecutive rows, at one bit a
/// cell. One more file, the *manifest*, lists the shards and holds the board's settings. The board
/// is stepped in *passes*, each of which reads every row once, takes it through many generations,
/// and writes it once.
///
/// Like [`Grid`](crate::Grid) it runs any rule, with any [`Edges`] and pinned cells. Most of its
/// methods come from [`Stepper`](crate::Stepper). To share the work among machines, see [`Pass`].
///
/// # Guarantees
///
/// - Each edit and each pass is all or nothing, and is on disk when the call returns. After a
///   kill, a full disk or a failed write, [`open`](Self::open) gives the last whole generation.
/// - A shard that is missing, cut, altered, swapped or stale is an error that names the file.
/// - A file that replaces another keeps its owner, group, mode and, on Linux, ACL. Where the
///   system refuses one of those, the new file allows less than the old, never more.
/// - Only one `StreamGrid` has a folder open at a time. Its lock ends with it or its process.
///   If the lock file is deleted or the folder moved meanwhile, it refuses every change.
///
/// # Cost
///
/// A pass reads and writes the board once and runs many generations, so one long `advance` is
/// far faster than many steps. It needs room on disk for a second copy. With the `parallel`
/// feature, shards are stepped on the current rayon pool. An edit rewrites each shard that it
/// changes, so set many cells with one `stamp` or `set_area`. Population and bounds read no file.
///
/// # Examples
///
/// ```
/// use life_core::{Edges, Grid, StreamGrid};
///
/// let dir = tempfile::tempdir()?;
/// let soup = Grid::random(500, 500, 0.5, 1)?;
/// let mut board = StreamGrid::create(&dir, &mut soup.rows())?;
/// board.set_edges(Edges::Wrap)?;
/// board.advance(100)?;
/// drop(board);
///
/// let board = StreamGrid::open(&dir)?;
/// let mut expected = soup.with_edges(Edges::Wrap);
/// expected.advance(100);
/// assert_eq!((board.generation(), board.population()), (100, expected.population()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct StreamGrid {
    folder: Folder,
    manifest: Manifest,
    memory_limit: usize,
    lock: Lock,
}

impl StreamGrid {
    fn new(folder: Folder, manifest: Manifest, lock: Lock) -> StreamGrid {
        StreamGrid {
            folder,
            manifest,
            memory_limit: MEMORY_LIMIT as usize,
            lock,
        }
    }

    /// Opens the board in the folder `dir` at its last committed generation, and deletes any files
    /// that an interrupted pass or edit left behind. [`StreamGrid`] has an example.
    ///
    /// It checks the manifest, and each shard's header and length. Cells are checked whenever
    /// they are read.
    ///
    /// # Errors
    ///
    /// [`Error::Storage`] if there is no board, or it is open elsewhere, damaged or in a newer
    /// format. Nothing is cleared then.
    pub fn open(dir: impl AsRef<Path>) -> Result<StreamGrid, Error> {
        let folder = Folder::new(dir.as_ref())?;
        // Look first, so that no lock file is made in a folder that has no board.
        folder.open(name::Name::Manifest)?;
        let lock = Lock::take(&folder)?;
        let manifest = Manifest::load(&folder)?;
        let cursor = Cursor::new(&folder, &manifest);
        (0..manifest.shards.len()).try_for_each(|index| cursor.open_shard(index).map(drop))?;
        let grid = StreamGrid::new(folder, manifest, lock);
        grid.tidy();
        Ok(grid)
    }

    /// The same board with another limit on the rows that a pass keeps in memory, on all its
    /// threads together. The default is 256 MiB, and the limit is not stored.
    ///
    /// Each thread keeps three rows for each generation of the pass, and seven more. So a lower
    /// limit means more passes and fewer threads. If it is too low for a single generation,
    /// stepping fails with [`Error::MemoryLimit`]. Each thread also has under 1 MiB of buffers, or
    /// three rows if those are larger.
    ///
    /// A `stamp` that turns or flips its source keeps to the limit too, by reading the source in
    /// strips.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{Grid, StreamGrid};
    ///
    /// let dir = tempfile::tempdir()?;
    /// let rows = Grid::new(80_000, 10)?; // 10 kB a row
    /// let mut board = StreamGrid::create(&dir, &mut rows.rows())?.with_memory_limit(390_000);
    /// assert_eq!(board.begin_pass(1000)?.generations(), 10);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_memory_limit(self, bytes: usize) -> StreamGrid {
        StreamGrid {
            memory_limit: bytes,
            ..self
        }
    }

    /// The folder, as an absolute path.
    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// The number of columns.
    pub fn width(&self) -> u64 {
        self.manifest.width as u64
    }

    /// The number of rows.
    pub fn height(&self) -> u64 {
        self.manifest.height
    }

    /// What lies past its edges.
    pub fn edges(&self) -> Edges {
        self.manifest.edges
    }

    /// Changes what lies past its edges. They are [`Edges::Dead`] at first.
    ///
    /// # Errors
    ///
    /// [`Error::Storage`] if the manifest cannot be written.
    pub fn set_edges(&mut self, edges: Edges) -> Result<(), Error> {
        self.amend(|next| next.edges = edges)
    }

    /// Runs one generation.
    ///
    /// # Errors
    ///
    /// As [`advance`](Self::advance).
    pub fn step(&mut self) -> Result<(), Error> {
        self.advance(1)
    }

    /// Runs this many generations, in as few passes over the files as the memory limit allows.
    ///
    /// # Errors
    ///
    /// [`Error::GenerationOverflow`], [`Error::MemoryLimit`], [`Error::TooLarge`] if the system
    /// refuses the memory for the rows, or [`Error::Storage`]. Some of the generations may have been
    /// run, but never part of one: [`generation`](Self::generation) tells how far the board came.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{Grid, Rect, StreamGrid};
    ///
    /// let dir = tempfile::tempdir()?;
    /// let blinker = Grid::from_rows([[0, 1, 0], [0, 1, 0], [0, 1, 0]])?;
    /// let mut board = StreamGrid::create(&dir, &mut blinker.rows())?;
    /// board.advance(101)?;
    /// assert_eq!((board.generation(), board.population()), (101, 3));
    /// assert_eq!(board.bounds(), Some(Rect::new(0, 1, 3, 1)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn advance(&mut self, generations: u64) -> Result<(), Error> {
        let done = self.run(generations, &mut |_| ControlFlow::Continue(()));
        done.map(drop)
    }

    /// The rule that it steps by.
    pub fn rule(&self) -> Rule {
        self.manifest.rule
    }

    /// The number of the present generation.
    pub fn generation(&self) -> u64 {
        self.manifest.generation
    }

    /// The number of live cells. It reads no file.
    pub fn population(&self) -> u128 {
        self.manifest.census().population
    }

    /// The tightest box round the live cells, or `None` if there are none. It reads no file.
    pub fn bounds(&self) -> Option<Rect> {
        Some(self.manifest.census().bounds).filter(|bounds| !bounds.is_empty())
    }

    /// Commits a change that touches no cell.
    fn amend(&mut self, change: impl FnOnce(&mut Manifest)) -> Result<(), Error> {
        let mut next = self.next_manifest()?;
        change(&mut next);
        self.commit(Ok(next))
    }

    /// A copy of the manifest, to change and commit.
    fn next_manifest(&self) -> Result<Manifest, Error> {
        self.manifest.try_clone(self.path())
    }

    /// Makes `next` the board. If `next` is an error, or cannot be stored, it deletes the new
    /// files.
    fn commit(&mut self, next: Result<Manifest, Error>) -> Result<(), Error> {
        let next = next.inspect_err(|_| self.tidy())?;
        if next != self.manifest {
            self.lock.check()?;
            if let Err(error) = next.store(&self.folder) {
                // The failure may have come after the rename. Take that back if the disk
                // allows, and in any case agree with the disk.
                if next.is_stored(&self.folder) {
                    let _ = self.manifest.store(&self.folder);
                }
                if next.is_stored(&self.folder) {
                    self.manifest = next;
                }
                self.tidy();
                return Err(error);
            }
            self.manifest = next;
            self.folder.clear(|name| self.manifest.lists(name));
        }
        Ok(())
    }

    /// Clears leftovers, once it is certain that no manifest on the disk can need them.
    fn tidy(&self) {
        if self.lock.check().is_ok()
            && self.manifest.is_stored(&self.folder)
            && self.folder.sync().is_ok()
        {
            self.folder.clear(|name| self.manifest.lists(name));
        }
    }
}

impl fmt::Debug for StreamGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StreamGrid")
            .field("path", &self.path())
            .field("topology", &self.manifest.topology())
            .field("rule", &self.manifest.rule)
            .field("generation", &self.manifest.generation)
            .field("shards", &self.manifest.shards.len())
            .finish_non_exhaustive()
    }
}
