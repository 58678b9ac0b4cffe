//! Making a board from rows.

use std::format;
use std::path::Path;
use std::vec::Vec;

use super::StreamGrid;
use super::error::{StorageErrorKind, reserve};
use super::folder::Folder;
use super::lock::Lock;
use super::manifest::{MAX_SHARD_ROWS, MAX_SHARDS, Manifest};
use super::name::{Name, Stamp};
use super::shard::{Identity, ShardWriter};
use crate::stream::one_pass::read_checked;
use crate::{Edges, Error, RowSource, Rule, rows};

impl StreamGrid {
    /// Stores every row of a source as a new board in the folder `dir`, which is made if need be.
    ///
    /// The board is at generation 0, with Conway's rule and dead edges. Each shard gets about 8 MiB
    /// of cells, and at least 1,024 rows.
    ///
    /// If an interrupted creation has left shards in the folder, they are deleted. Any other shards
    /// are taken for an existing board, even if its manifest is missing, and the call fails. Other
    /// files are left alone.
    ///
    /// # Errors
    ///
    /// The source's own error; [`Error::Invalid`] if a row has a spare bit set;
    /// [`Error::TooLarge`] for rows of 2^32 cells or more; or [`Error::Storage`], for instance
    /// if the folder already holds a board. Nothing new is left on disk then.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{Grid, StreamGrid};
    ///
    /// let dir = tempfile::tempdir()?;
    /// let soup = Grid::random(300, 200, 0.5, 1)?;
    /// let board = StreamGrid::create(&dir, &mut soup.rows())?;
    /// assert_eq!(board.population(), soup.population());
    /// assert!(StreamGrid::create(&dir, &mut soup.rows()).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn create(dir: impl AsRef<Path>, rows: &mut dyn RowSource) -> Result<StreamGrid, Error> {
        const SHARD_WORDS: usize = 1 << 20;
        /// A job also steps rows of its neighbours, which should be few beside its own.
        const LEAST_ROWS: usize = 1024;
        let rows_per_shard = (SHARD_WORDS / rows.width().div_ceil(64).max(1)).max(LEAST_ROWS);
        StreamGrid::create_sharded(dir, rows, rows_per_shard as u64)
    }

    /// As [`create`](Self::create), with this many rows in each shard but the last. A number
    /// above 2^31 counts as 2^31.
    ///
    /// Threads share the work a shard at a time, and an edit rewrites whole shards. But small
    /// shards waste work, because stepping one also steps the nearest rows of its neighbours. In a
    /// pass of `n` generations, the fraction `n / rows_per_shard` of the work is done twice.
    ///
    /// # Errors
    ///
    /// As [`create`](Self::create), and [`Error::Invalid`] if `rows_per_shard` is 0 or gives
    /// more than 2^22 shards.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{Grid, StreamGrid};
    ///
    /// let dir = tempfile::tempdir()?;
    /// let mut board = StreamGrid::create_sharded(&dir, &mut Grid::new(8, 25)?.rows(), 10)?;
    /// assert_eq!(board.begin_pass(1)?.jobs(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn create_sharded(
        dir: impl AsRef<Path>,
        rows: &mut dyn RowSource,
        rows_per_shard: u64,
    ) -> Result<StreamGrid, Error> {
        StreamGrid::create_in(Folder::new(dir.as_ref())?, rows, rows_per_shard)
    }

    pub(super) fn create_in(
        folder: Folder,
        rows: &mut dyn RowSource,
        rows_per_shard: u64,
    ) -> Result<StreamGrid, Error> {
        if rows_per_shard == 0 {
            let reason = "rows_per_shard is 0, but a shard must have at least one row".into();
            return Err(Error::Invalid { reason });
        }
        let mut made = Vec::new();
        let created = folder.make(&mut made).and_then(|()| {
            // The first look spares an open board the less helpful error about its lock.
            refuse_existing(&folder)?;
            let lock = Lock::take(&folder)?;
            refuse_existing(&folder)?;
            // A creation that was killed may have left shards.
            folder.clear(|_| false);
            let manifest = fill(&folder, &lock, rows, rows_per_shard.min(MAX_SHARD_ROWS));
            Ok((manifest.inspect_err(|_| undo(&folder, &lock))?, lock))
        });
        if created.is_err() {
            for path in made.iter().rev() {
                let _ = std::fs::remove_dir(path);
            }
        }
        let (manifest, lock) = created?;
        Ok(StreamGrid::new(folder, manifest, lock))
    }
}

fn refuse_existing(folder: &Folder) -> Result<(), Error> {
    if folder.has(Name::Manifest) {
        let reason = "the folder already holds a board";
        return Err(StorageErrorKind::AlreadyExists.at(folder.path(), reason));
    }
    let mut orphan = None;
    folder.list(|name| {
        if matches!(name, Name::Shard(stamp, _) if !folder.has(Name::Draft(stamp))) {
            orphan = Some(name);
        }
    })?;
    orphan.map_or(Ok(()), |name| {
        let reason = "this is a shard of a board whose manifest is missing; \
                      restore the manifest, or delete the shards";
        Err(StorageErrorKind::AlreadyExists.at(&folder.path_of(name), reason))
    })
}

/// Writes the shards and then the manifest. Until then, an empty draft with the shards' stamp shows
/// that they belong to no board yet.
fn fill(
    folder: &Folder,
    lock: &Lock,
    source: &mut dyn RowSource,
    rows_per_shard: u64,
) -> Result<Manifest, Error> {
    let (width, stamp) = (source.width(), Stamp::fresh());
    let (mut row, mut shards) = (rows::blank(width as u64, 1)?, Vec::new());
    let (mut height, mut more) = (0, read_checked(source, width, 0, &mut row)?);
    folder.touch(Name::Draft(stamp))?;
    while more {
        if shards.len() as u64 == MAX_SHARDS {
            let reason = format!(
                "the board needs more than {MAX_SHARDS} shards of {rows_per_shard} rows; \
                 give each more rows"
            );
            return Err(Error::Invalid { reason });
        }
        let identity = Identity {
            stamp,
            index: shards.len(),
            width,
            rows: height..height + rows_per_shard,
        };
        let mut writer = ShardWriter::create(folder, identity, None)?;
        while more && !writer.remaining().is_empty() {
            writer.write_rows(1, &row)?;
            height += 1;
            more = read_checked(source, width, height, &mut row)?;
        }
        reserve(&mut shards, 1, folder.path())?;
        shards.push(writer.finish()?);
    }
    let manifest = Manifest {
        width,
        height,
        rows_per_shard,
        generation: 0,
        rule: Rule::LIFE,
        edges: Edges::Dead,
        shards,
        pins: Vec::new(),
    };
    lock.check()?;
    manifest.store(folder)?;
    folder.remove(&folder.path_of(Name::Draft(stamp)));
    Ok(manifest)
}

/// Removes what a failed creation wrote, but never the shards from under a manifest.
fn undo(folder: &Folder, lock: &Lock) {
    if lock.check().is_err() {
        return;
    }
    folder.remove(&folder.path_of(Name::Manifest));
    if !folder.has(Name::Manifest) {
        folder.clear(|_| false);
        if lock.is_new {
            folder.remove(&folder.path_of(Name::Lock));
        }
    }
}
