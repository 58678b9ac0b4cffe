//! Making each change to the disk fail in turn.

use std::boxed::Box;
use std::io;
use std::path::Path;
use std::sync::Mutex;
use std::vec::Vec;

use super::folder::{Change, Folder};
use super::{StorageErrorKind, StreamGrid};
use crate::model::assert_same;
use crate::{Edges, Error, Grid, Run, Stepper};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    /// One change fails.
    Once,
    /// One change happens but is reported to have failed, as over a network.
    Misreported,
    /// That change and all later ones fail, as if the process had died.
    ForGood,
}

/// The changes so far, and which is to fail.
#[derive(Debug, Default)]
pub(super) struct Faults {
    log: Mutex<Vec<Change>>,
    planned: Option<(usize, Fault)>,
}

impl Faults {
    fn at(index: usize, fault: Fault) -> Faults {
        Faults {
            planned: Some((index, fault)),
            ..Faults::default()
        }
    }

    pub(super) fn around<T>(
        &self,
        change: Change,
        act: impl FnOnce() -> io::Result<T>,
    ) -> io::Result<T> {
        let index = {
            let mut log = self.log.lock().unwrap();
            log.push(change);
            log.len() - 1
        };
        match self.planned {
            Some((at, Fault::Once)) if index == at => {}
            Some((at, Fault::Misreported)) if index == at => drop(act()),
            Some((at, Fault::ForGood)) if index >= at => {}
            _ => return act(),
        }
        Err(io::ErrorKind::StorageFull.into())
    }

    fn log(&self) -> Vec<Change> {
        self.log.lock().unwrap().clone()
    }
}

const FAULTS: [Fault; 3] = [Fault::Once, Fault::Misreported, Fault::ForGood];

/// In memory where the system allows, because these tests sync thousands of times.
fn scratch() -> tempfile::TempDir {
    tempfile::tempdir_in("/dev/shm")
        .or_else(|_| tempfile::tempdir())
        .unwrap()
}

fn soup() -> Grid {
    Grid::random(70, 9, 0.4, 1).unwrap()
}

/// [`soup`] in three shards, with nothing in its log.
fn board(dir: &Path) -> StreamGrid {
    let mut board = StreamGrid::create_sharded(dir, &mut soup().rows(), 3).unwrap();
    board.folder.faults = Faults::default();
    board
}

fn files(dir: &Path) -> usize {
    std::fs::read_dir(dir).unwrap().count()
}

/// Fails each change that `act` makes, in each way, and reopens. `after` is what it should give.
fn survives_every_fault(after: &Grid, act: impl Fn(&mut StreamGrid) -> Result<(), Error>) {
    let changes = {
        let dir = scratch();
        let mut board = board(dir.path());
        act(&mut board).unwrap();
        assert_same(&board, after);
        board.folder.faults.log().len()
    };
    for (index, fault) in (0..changes).flat_map(|index| FAULTS.map(|fault| (index, fault))) {
        let dir = scratch();
        let mut board = board(dir.path());
        board.folder.faults = Faults::at(index, fault);
        let result = act(&mut board);
        let log = board.folder.faults.log();
        let is_last_sync = log[..=index]
            .iter()
            .filter(|it| **it == Change::SyncFolder)
            .count()
            == 2;
        let expected = match result {
            Ok(()) => {
                assert_eq!(log[index], Change::Remove, "a failure went unreported");
                after
            }
            Err(Error::Storage(error)) => {
                assert_eq!(
                    error.kind(),
                    StorageErrorKind::Io(io::ErrorKind::StorageFull)
                );
                assert!(error.path().starts_with(&dir));
                if fault != Fault::ForGood {
                    assert_eq!(files(dir.path()), 5, "{fault:?} at {index} of {log:?}");
                }
                // A disk that dies just after the rename cannot take it back.
                if fault == Fault::ForGood && is_last_sync {
                    after
                } else {
                    &soup()
                }
            }
            Err(error) => panic!("{error}"),
        };
        assert_same(&board, expected);
        drop(board);
        let board = StreamGrid::open(&dir).unwrap();
        assert_same(&board, expected);
        assert_eq!(board.topology(), expected.topology());
        assert_eq!(board.pinned_cells(), expected.pinned_cells());
        assert_eq!(
            files(dir.path()),
            5,
            "three shards, the manifest and the lock"
        );
    }
}

#[test]
fn a_pass_survives_every_fault() {
    let mut after = soup();
    after.advance(5);
    survives_every_fault(&after, |board| board.advance(5));
}

#[test]
fn an_edit_survives_every_fault() {
    type Edit = Box<dyn Fn(&mut dyn Stepper) -> Result<(), Error>>;
    let stamp = Grid::random(20, 7, 0.5, 2).unwrap();
    let edits: [Edit; 2] = [
        Box::new(|board| {
            board.set_run(
                Run {
                    x: 1,
                    y: 4,
                    len: 68,
                },
                true,
            )
        }),
        Box::new(move |board| board.paste(&stamp, 50, 1)),
    ];
    for edit in edits {
        let mut after = soup();
        edit(&mut after).unwrap();
        survives_every_fault(&after, |board| edit(board));
    }
}

#[test]
fn pins_and_edges_survive_every_fault() {
    let mut after = soup();
    after.pin_corners();
    survives_every_fault(&after, StreamGrid::pin_corners);
    survives_every_fault(&soup().with_edges(Edges::Wrap), |board| {
        board.set_edges(Edges::Wrap)
    });
}

#[test]
fn a_failed_creation_leaves_nothing_or_a_whole_board() {
    for fault in FAULTS {
        for index in 0.. {
            let dir = scratch();
            let path = dir.path().join("new/board");
            let mut folder = Folder::new(&path).unwrap();
            folder.faults = Faults::at(index, fault);
            if StreamGrid::create_in(folder, &mut soup().rows(), 5).is_ok() {
                assert!(index > 15);
                break;
            }
            if fault == Fault::ForGood {
                let board = StreamGrid::open(&path)
                    .or_else(|_| StreamGrid::create_sharded(&path, &mut soup().rows(), 5));
                assert_same(&board.unwrap(), &soup());
                assert_eq!(files(&path), 4);
            } else {
                assert_eq!(files(dir.path()), 0, "{fault:?} at {index}");
            }
        }
    }
}

/// No kill shows a missing sync, but a loss of power would.
#[test]
fn everything_is_synced_before_it_is_relied_on() {
    use Change::*;
    let dir = scratch();
    let mut board = StreamGrid::create(&dir, &mut soup().rows()).unwrap();
    board.folder.faults = Faults::default();
    board.step().unwrap();
    let shard = [Create, Write, Write, Sync, Rename, SyncFolder];
    let manifest = [Create, Write, Sync, Rename, SyncFolder, Remove];
    assert_eq!(board.folder.faults.log(), [shard, manifest].concat());
}
