//! Files that are missing, cut, altered, swapped or stale.

use std::fs;
use std::path::Path;

use life_core::stream::StorageErrorKind::{self, Damaged, Missing, NewerVersion};
use life_core::{Error, Rect, Stepper, StreamGrid};

use super::support::{contents, refusal, shard, soup};

/// Stepping the board fails on this file, and changes nothing.
#[track_caller]
fn assert_blames(dir: &Path, file: &Path, kind: StorageErrorKind) -> String {
    let before = contents(dir);
    let error = refusal(
        StreamGrid::open(dir).and_then(|mut board| board.step()),
        kind,
    );
    assert_eq!(error.path(), file);
    assert!(contents(dir) == before);
    error.to_string()
}

#[test]
fn every_flipped_bit_and_every_cut_is_found() {
    let (dir, _, mut board) = soup(70, 6, 2);
    board.pin(3, 3, true).unwrap();
    drop(board);
    for (file, newest) in [(shard(&dir, 1), 1), (dir.path().join("life.manifest"), 3)] {
        let whole = fs::read(&file).unwrap();
        for bit in 0..whole.len() * 8 {
            let mut bytes = whole.clone();
            bytes[bit / 8] ^= 1 << (bit % 8);
            let raises_version = u64::from_le_bytes(bytes.as_chunks().0[1]) > newest;
            fs::write(&file, bytes).unwrap();
            assert_blames(
                dir.path(),
                &file,
                if raises_version {
                    NewerVersion
                } else {
                    Damaged
                },
            );
        }
        for length in (0..whole.len()).chain([whole.len() + 1, whole.len() + 8]) {
            let mut bytes = whole.clone();
            bytes.resize(length, 0);
            fs::write(&file, bytes).unwrap();
            assert_blames(dir.path(), &file, Damaged);
        }
        fs::remove_file(&file).unwrap();
        assert_blames(dir.path(), &file, Missing);
        fs::write(&file, whole).unwrap();
    }
}

#[test]
fn a_swapped_stale_or_foreign_shard_is_found() {
    let (dir, _, mut board) = soup(70, 6, 2);
    let stale = fs::read(shard(&dir, 1)).unwrap();
    board.step().unwrap();
    drop(board);
    let (other, ..) = soup(70, 6, 2);
    let (file, read) = (shard(&dir, 1), |path| fs::read(path).unwrap());
    let header = &read(file.clone())[..96];
    for (bytes, reason) in [
        (
            read(shard(&dir, 2)),
            "from row 4, but should hold 70 × 2 from row 2",
        ),
        (stale, "another generation or board"),
        (read(shard(&other, 1)), "another generation or board"),
    ] {
        fs::write(&file, &bytes).unwrap();
        let message = assert_blames(dir.path(), &file, Damaged);
        assert!(message.contains(reason), "{message}");

        // The right header does not excuse the wrong cells.
        fs::write(&file, [header, &bytes[96..]].concat()).unwrap();
        let message = assert_blames(dir.path(), &file, Damaged);
        assert!(
            message.ends_with("rows 2..4 fail their checksum"),
            "{message}"
        );
    }
}

#[test]
fn a_stale_manifest_does_not_cost_the_newer_shards() {
    let (dir, _, mut board) = soup(70, 6, 2);
    let (manifest, first) = (dir.path().join("life.manifest"), shard(&dir, 0));
    let stale = fs::read(&manifest).unwrap();
    board.step().unwrap();
    drop(board);
    fs::write(manifest, stale).unwrap();
    assert_blames(dir.path(), &first, Missing);
}

#[test]
fn a_call_that_meets_a_bad_shard_changes_nothing() {
    let (dir, grid, board) = soup(70, 6, 2);
    let file = shard(&dir, 2);
    let mut bytes = fs::read(&file).unwrap();
    bytes[100] ^= 1;
    fs::write(&file, bytes).unwrap();

    let mut pixels = [7; 70 * 6];
    let error = refusal(
        board.render(Rect::new(0, 0, 70, 6), 0, &mut pixels),
        Damaged,
    );
    assert_eq!((error.path(), pixels), (&*file, [7; 70 * 6]));
    refusal(board.cell(0, 5), Damaged);
    refusal(board.window(Rect::new(0, 0, 9, 9)), Damaged);
    assert_eq!(board.cell(0, 0).unwrap(), grid.is_alive(0, 0));

    // As the source of a paste, and as its target.
    let (healthy_dir, _, mut healthy) = soup(80, 9, 2);
    let (mut board, before) = (board, [&dir, &healthy_dir].map(contents));
    refusal(healthy.paste(&board, 1, 1), Damaged);
    refusal(
        board.paste(&grid.window(Rect::new(0, 0, 9, 6)).unwrap(), 1, 0),
        Damaged,
    );
    assert!(matches!(board.pin_corners(), Err(Error::Storage(_))));
    assert_eq!([&dir, &healthy_dir].map(contents), before);
    assert_eq!(
        (board.population(), board.pinned_cells().len()),
        (grid.population(), 0)
    );
}
