//! What the tests of boards on disk share.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::fs;
use std::path::{Path, PathBuf};

use life_core::stream::{StorageError, StorageErrorKind};
use life_core::{Error, Grid, StreamGrid};
use tempfile::TempDir;

/// In memory where the system allows, because these tests sync thousands of times.
pub(super) fn scratch() -> TempDir {
    let in_memory = tempfile::tempdir_in("/dev/shm");
    in_memory.or_else(|_| tempfile::tempdir()).unwrap()
}

/// A soup in memory, and the same on disk in shards of `rows_per_shard`.
pub(super) fn soup(
    width: usize,
    height: usize,
    rows_per_shard: u64,
) -> (TempDir, Grid, StreamGrid) {
    let (dir, grid) = (scratch(), Grid::random(width, height, 0.4, 1).unwrap());
    let board = StreamGrid::create_sharded(&dir, &mut grid.rows(), rows_per_shard).unwrap();
    (dir, grid, board)
}

/// Every file of a folder, with its bytes.
pub(super) fn contents(dir: impl AsRef<Path>) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(dir)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .map(|path| (path.clone(), fs::read(path).unwrap()))
        .collect()
}

/// The one file that holds this shard.
pub(super) fn shard(dir: impl AsRef<Path>, index: usize) -> PathBuf {
    let ending = format!("-{index:07}.shard");
    let paths = contents(dir).into_keys();
    let mut found = paths.filter(|path| path.to_str().unwrap().ends_with(&ending));
    let path = found.next().unwrap();
    assert_eq!(found.next(), None);
    path
}

/// The error, which must be of this kind and show its path.
#[track_caller]
pub(super) fn refusal<T: Debug>(result: Result<T, Error>, kind: StorageErrorKind) -> StorageError {
    let Err(Error::Storage(error)) = result else {
        panic!("expected {kind:?}, but got {result:?}");
    };
    assert_eq!(error.kind(), kind, "{error}");
    assert!(error.to_string().contains(error.path().to_str().unwrap()));
    error
}
