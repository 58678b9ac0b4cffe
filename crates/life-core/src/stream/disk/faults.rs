//! Making each change to the disk fail in turn.

use std::io;
use std::path::Path;
use std::sync::Mutex;
use std::vec::Vec;

use super::folder::{Change, Folder};
use super::name::Name;
use super::{StorageErrorKind, StreamGrid, run_job};
use crate::model::assert_same;
use crate::{Blend, Edges, Error, Grid, Placement, Rect, Run, Stepper, Transform};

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
    /// If it is like NFS, the files that were not found since this process last made one.
    absent: Option<Mutex<Vec<Name>>>,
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
        if let (Change::Create, Some(absent)) = (change, &self.absent) {
            absent.lock().unwrap().clear();
        }
        match self.planned {
            Some((at, Fault::Once)) if index == at => {}
            Some((at, Fault::Misreported)) if index == at => drop(act()),
            Some((at, Fault::ForGood)) if index >= at => {}
            _ => return act(),
        }
        Err(io::ErrorKind::StorageFull.into())
    }

    /// Whether a file seems to be there.
    pub(super) fn look_up(&self, name: Name, is_there: bool) -> bool {
        let Some(mut absent) = self.absent.as_ref().map(|absent| absent.lock().unwrap()) else {
            return is_there;
        };
        absent.extend((!is_there).then_some(name));
        !absent.contains(&name)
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
    Grid::random(70, 9, 0.4, 1).unwrap().with_edges(Edges::Wrap)
}

/// [`soup`] in three shards, with nothing in its log.
fn board(dir: &Path) -> StreamGrid {
    let mut board = StreamGrid::create_sharded(dir, &mut soup().rows(), 3).unwrap();
    board.set_edges(Edges::Wrap).unwrap();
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
    type Edit<'a> = &'a dyn Fn(&mut dyn Stepper) -> Result<(), Error>;
    let stamp = Grid::random(7, 7, 0.5, 2).unwrap();
    let run = Run {
        x: 1,
        y: 4,
        len: 68,
    };
    // In four pieces, which share shards.
    let corner = Placement::at(66, 5).transform(Transform::RotateLeft);
    let edits: [Edit<'_>; 5] = [
        &|board| board.set_run(run, true),
        &|board| board.set_area(Rect::new(-3, 2, 50, 5), false),
        &|board| board.paste(&stamp, 50, 1),
        &|board| board.stamp(&stamp, Placement::at(3, 1).blend(Blend::Xor)),
        &|board| board.stamp(&stamp, corner.blend(Blend::Replace)),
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
    survives_every_fault(&soup().with_edges(Edges::Dead), |board| {
        board.set_edges(Edges::Dead)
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
                assert_same(&board.unwrap(), &soup().with_edges(Edges::Dead));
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

#[test]
fn finished_jobs_count_though_their_shards_were_once_not_found() {
    let dir = scratch();
    let mut board = board(dir.path());
    board.folder.faults.absent = Some(Mutex::default());
    let pass = board.begin_pass(5).unwrap();
    for job in 0..3 {
        assert_eq!(pass.unfinished_jobs(), [0, 1, 2][job..]);
        run_job(&dir, pass.id(), job).unwrap();
    }
    // As if another program on this machine had looked too early.
    let (grid, order) = pass.parts();
    assert!(
        !grid
            .folder
            .faults
            .look_up(Name::Shard(order.stamp, 1), false)
    );
    pass.commit().unwrap();
    let mut after = soup();
    after.advance(5);
    assert_same(&board, &after);
    assert_eq!(files(dir.path()), 5);
}
