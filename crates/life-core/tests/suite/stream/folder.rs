//! Creating, opening and locking a board's folder.

use std::fs;
use std::path::Path;

use life_core::stream::StorageErrorKind::{AlreadyExists, Locked, Missing};
#[cfg(unix)]
use life_core::stream::run_job;
use life_core::{Error, Grid, RowSource, Stepper, StreamGrid};

use super::support::{contents, refusal, scratch, soup};
use crate::model::assert_same;

#[test]
fn never_creates_over_a_board() {
    let (dir, _, board) = soup(9, 9, 3);
    let (before, other) = (contents(&dir), Grid::new(2, 2).unwrap());
    refusal(StreamGrid::create(&dir, &mut other.rows()), AlreadyExists);
    drop(board);
    refusal(StreamGrid::create(&dir, &mut other.rows()), AlreadyExists);
    assert_eq!(contents(&dir), before);
}

#[test]
fn a_second_writer_is_refused_until_the_first_is_gone() {
    let (dir, grid, board) = soup(9, 9, 3);
    refusal(StreamGrid::open(&dir), Locked);
    drop(board);
    assert_same(&StreamGrid::open(&dir).unwrap(), &grid);
}

#[test]
fn opening_an_empty_folder_leaves_it_empty() {
    let dir = scratch();
    refusal(StreamGrid::open(&dir), Missing);
    assert!(contents(&dir).is_empty());
}

#[test]
fn other_files_are_left_alone() {
    let dir = scratch();
    for name in [
        "notes.txt",
        "life.manifest.old",
        "life-0123456789abcdef-0000000.shard.bak",
        "life-0123456789ABCDEF-0000000.shard",
        "life-0123456789abcdef-0.shard",
        "life-+123456789abcdef.draft",
        "life-0123456789abcdeé.pass",
    ] {
        fs::write(dir.path().join(name), name).unwrap();
    }
    let theirs = contents(&dir);
    let mut board = StreamGrid::create(&dir, &mut Grid::new(9, 9).unwrap().rows()).unwrap();
    board.advance(2).unwrap();
    drop(board);
    StreamGrid::open(&dir).unwrap();
    let now = contents(&dir);
    assert!(
        theirs
            .iter()
            .all(|(path, bytes)| now.get(path) == Some(bytes))
    );
    assert_eq!(now.len(), theirs.len() + 3);
}

/// Gives this word as ten rows, and then fails.
struct Failing {
    width: usize,
    word: u64,
    given: u32,
}

impl RowSource for Failing {
    fn width(&self) -> usize {
        self.width
    }

    fn read_row(&mut self, row: &mut [u64]) -> Result<bool, Error> {
        row[0] = self.word;
        self.given += 1;
        (self.given <= 10)
            .then_some(true)
            .ok_or_else(|| Error::other("unreadable"))
    }
}

#[test]
fn a_failed_creation_leaves_nothing() {
    let dir = scratch();
    for (width, word, rows_per_shard, message) in [
        (8, 1, 3, "unreadable"),
        (8, 256, 3, "past its width"),
        (8, 1, 0, "at least one row"),
        #[cfg(target_pointer_width = "64")]
        (usize::MAX, 1, 3, "too large"),
    ] {
        for path in [dir.path(), &dir.path().join(Path::new("a/b"))] {
            let mut rows = Failing {
                width,
                word,
                given: 0,
            };
            let error = StreamGrid::create_sharded(path, &mut rows, rows_per_shard).unwrap_err();
            assert!(error.to_string().contains(message), "{error}");
            assert!(contents(&dir).is_empty());
        }
    }
}

#[test]
fn a_failed_creation_keeps_a_lock_file_that_it_did_not_make() {
    let dir = scratch();
    fs::write(dir.path().join("life.lock"), "theirs").unwrap();
    let before = contents(&dir);
    let mut rows = Failing {
        width: 8,
        word: 1,
        given: 0,
    };
    StreamGrid::create(&dir, &mut rows).unwrap_err();
    assert_eq!(contents(&dir), before);
}

/// As when a board is still being copied, and its manifest comes last.
#[test]
fn never_creates_over_shards_that_lack_their_manifest() {
    for generations in [0, 1] {
        let (dir, mut grid, mut board) = soup(9, 9, 3);
        board.advance(generations).unwrap();
        grid.advance(generations);
        drop(board);
        let (manifest, aside) = (dir.path().join("life.manifest"), dir.path().join("aside"));
        fs::rename(&manifest, &aside).unwrap();
        fs::remove_file(dir.path().join("life.lock")).unwrap();

        let before = contents(&dir);
        refusal(StreamGrid::create(&dir, &mut grid.rows()), AlreadyExists);
        assert_eq!(contents(&dir), before);
        fs::rename(aside, manifest).unwrap();
        assert_same(&StreamGrid::open(&dir).unwrap(), &grid);
    }
}

/// Every way to change `stale` fails, and leaves its folder as it is.
#[cfg(unix)]
fn assert_powerless(stale: &mut StreamGrid) {
    let before = contents(stale.path());
    refusal(stale.set_generation(7), Locked);
    refusal(stale.pin_corners(), Locked);
    refusal(stale.step(), Locked);
    refusal(stale.begin_pass(1), Locked);
    assert_eq!(contents(stale.path()), before);
}

#[test]
#[cfg(unix)]
fn a_board_whose_lock_file_was_deleted_cannot_harm_the_next_writer() {
    let (dir, mut grid, mut first) = soup(9, 9, 3);
    let given_up = first.begin_pass(1).unwrap();
    fs::remove_file(dir.path().join("life.lock")).unwrap();
    let mut second = StreamGrid::open(&dir).unwrap();
    let pass = second.begin_pass(1).unwrap();
    drop(given_up);
    (0..3).for_each(|job| run_job(&dir, pass.id(), job).unwrap());
    pass.commit().unwrap();

    assert_powerless(&mut first);
    grid.step();
    assert_same(&second, &grid);
}

#[test]
#[cfg(unix)]
fn a_board_whose_folder_was_moved_cannot_harm_another_in_its_place() {
    let (dir, grid) = (scratch(), Grid::random(9, 9, 0.5, 1).unwrap());
    let path = dir.path().join("board");
    let mut moved = StreamGrid::create(&path, &mut Grid::new(4, 4).unwrap().rows()).unwrap();
    fs::rename(&path, dir.path().join("backup")).unwrap();
    drop(StreamGrid::create(&path, &mut grid.rows()).unwrap());

    assert_powerless(&mut moved);
    assert_same(&StreamGrid::open(&path).unwrap(), &grid);
}

#[test]
#[cfg(unix)]
fn files_keep_their_mode_and_owner() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

    let (dir, _, mut board) = soup(9, 9, 5);
    let shard = |index| super::support::shard(&dir, index);
    let files = || [dir.path().join("life.manifest"), shard(0), shard(1)];
    let access = |path: std::path::PathBuf| {
        let file = path.metadata().unwrap();
        (file.mode() & 0o777, file.uid(), file.gid())
    };
    for (path, mode) in files().iter().zip([0o640, 0o600, 0o666]) {
        fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
        // Only root may do this.
        let _ = chown(path, Some(1234), Some(mode));
    }
    let before = files().map(access);
    board.step().unwrap();
    board.pin_corners().unwrap();
    let pass = board.begin_pass(1).unwrap();
    assert_eq!(
        access(dir.path().join(format!("life-{}.pass", pass.id()))),
        before[0]
    );
    (0..2).for_each(|job| run_job(&dir, pass.id(), job).unwrap());
    pass.commit().unwrap();
    assert_eq!(files().map(access), before);
}
