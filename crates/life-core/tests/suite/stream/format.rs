//! The bytes on disk, as `docs/stream-format.md` gives them.

use std::fs;
use std::ops::ControlFlow;
use std::path::Path;

use life_core::stream::StorageErrorKind::{Damaged, NewerVersion};
use life_core::{Edges, Error, Grid, Rect, Rule, Stepper, StreamGrid, stream};

use super::support::{contents, refusal, scratch, shard, soup};
use crate::model::assert_same;

fn read(path: &Path) -> Vec<u64> {
    let bytes = fs::read(path).unwrap();
    bytes
        .as_chunks()
        .0
        .iter()
        .map(|word| u64::from_le_bytes(*word))
        .collect()
}

fn bytes(words: &[u64]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn crc(words: &[u64]) -> u64 {
    crc32fast::hash(&bytes(words)).into()
}

/// Makes the last word the checksum of the others.
fn seal(words: &mut [u64]) {
    let (sum, rest) = words.split_last_mut().unwrap();
    *sum = crc(rest);
}

/// Unlike any of its turns and flips.
fn lopsided() -> Rule {
    Rule::from_fn(|block| Rule::LIFE.next(block) != (block & 0b111_000_001 == 0b110_000_000))
}

#[test]
fn a_board_of_each_version_still_opens() {
    assert_opens("stream-v1", "B36/S23".parse().unwrap(), Edges::Wrap);
    assert_opens("stream-v2", lopsided(), Edges::Wrap);
    assert_opens("stream-v3", Rule::LIFE, Edges::Alive);
}

fn assert_opens(sample: &str, rule: Rule, edges: Edges) {
    let dir = scratch();
    let sample = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures")
        .join(sample);
    for (path, bytes) in contents(sample) {
        fs::write(dir.path().join(path.file_name().unwrap()), bytes).unwrap();
    }
    let grid = Grid::random(70, 8, 0.4, 1).unwrap();
    let mut grid = grid.with_rule(rule).with_edges(edges);
    grid.advance(5);
    grid.pin(69, 3, true).unwrap();
    grid.pin(2, 5, false).unwrap();

    let mut board = StreamGrid::open(&dir).unwrap();
    assert_same(&board, &grid);
    board.advance(9).unwrap();
    grid.advance(9);
    assert_same(&board, &grid);
}

#[test]
fn the_files_are_as_documented() {
    // A row of 6,000 words makes blocks of two rows.
    let (dir, width) = (scratch(), 6000 * 64);
    let grid = Grid::from_fn(width, 4, |x, y| (x, y) == (65, 2)).unwrap();
    let mut board = StreamGrid::create_sharded(&dir, &mut grid.rows(), 3).unwrap();
    board.pin(7, 3, false).unwrap();
    board.set_generation(42).unwrap();

    let (manifest, width) = (read(&dir.path().join("life.manifest")), width as u64);
    let stamp = manifest[10];
    let mut expected = vec![
        u64::from_le_bytes(*b"LIFEGRID"),
        1,
        width,
        4,
        3,
        42,
        8,
        12,
        0,
        1,
    ];
    expected.extend([stamp, 1, 65, 2, 1, 1, stamp, 0, 0, 0, 0, 0, 7, 3, 0, 0]);
    seal(&mut expected);
    assert_eq!(manifest, expected);

    let mut expected = vec![u64::from_le_bytes(*b"LIFEBAND"), 1, stamp, width, 0, 3];
    expected.extend([1, 65, 2, 1, 1, 0]);
    seal(&mut expected);
    let mut last_row = vec![0; 6000];
    last_row[1] = 0b10;
    for (top, cells) in [(0, vec![0; 12_000]), (2, last_row)] {
        expected.extend(&cells);
        expected.push(crc(&[&[stamp, top], &cells[..]].concat()));
    }
    assert!(read(&dir.path().join(format!("life-{stamp:016x}-0000000.shard"))) == expected);

    let pass = board.begin_pass(7).unwrap();
    let mut expected = vec![u64::from_le_bytes(*b"LIFEPASS"), 1, pass.id().into(), 7, 0];
    seal(&mut expected);
    expected.extend(manifest);
    assert_eq!(
        read(&dir.path().join(format!("life-{}.pass", pass.id()))),
        expected
    );
}

#[test]
fn a_later_version_is_written_only_for_a_board_that_needs_it() {
    let (dir, _, mut board) = soup(9, 9, 3);
    let manifest = || read(&dir.path().join("life.manifest"));
    let before = manifest();
    board
        .set_rule(Rule::from_fn(|block| [1, 130].contains(&block)))
        .unwrap();
    let mut expected = [&before[..6], &[2, 0, 4, 0, 0, 0, 0, 0], &before[8..]].concat();
    expected[1] = 2;
    seal(&mut expected);
    assert_eq!(manifest(), expected);
    board.set_edges(Edges::Alive).unwrap();
    (expected[1], expected[14]) = (3, 2);
    seal(&mut expected);
    assert_eq!(manifest(), expected);
    board.set_edges(Edges::Dead).unwrap();
    board.set_rule(Rule::LIFE).unwrap();
    assert_eq!(manifest(), before);
}

/// It is written and compared 1,024 words at a time.
#[test]
fn a_manifest_of_any_length_is_whole() {
    for shards in [168, 169, 170, 340] {
        let (dir, grid, mut board) = soup(3, shards, 1);
        let before = contents(&dir);
        drop(board.begin_pass(1).unwrap());
        assert!(contents(&dir) == before);
        drop(board);
        assert_same(&StreamGrid::open(&dir).unwrap(), &grid);
    }
}

#[test]
fn a_newer_version_is_refused_whatever_follows() {
    let (dir, ..) = soup(9, 9, 3);
    fs::write(
        dir.path().join("life.manifest"),
        b"LIFEGRID\x04\0\0\0\0\0\0\0",
    )
    .unwrap();
    let message = refusal(StreamGrid::open(&dir), NewerVersion).to_string();
    assert!(message.contains("format version 4 is newer"), "{message}");
}

const HOSTILE: [u64; 12] = [
    0,
    1,
    2,
    65,
    1 << 20,
    1 << 22,
    1 << 31,
    (1 << 32) - 1,
    1 << 32,
    1 << 62,
    1 << 63,
    u64::MAX,
];

/// Calls `try_out` with each hostile value in each word of one checksummed part of a file.
fn forge(path: &Path, part: std::ops::Range<usize>, mut try_out: impl FnMut()) {
    let whole = read(path);
    let others = contents(path.parent().unwrap());
    for (at, value) in part.clone().flat_map(|at| HOSTILE.map(|value| (at, value))) {
        let mut words = whole.clone();
        words[at] = value;
        seal(&mut words[part.clone()]);
        fs::write(path, bytes(&words)).unwrap();
        try_out();
        for (path, bytes) in &others {
            fs::write(path, bytes).unwrap();
        }
    }
}

#[test]
fn forged_files_with_right_checksums_are_refused_or_harmless() {
    [Rule::LIFE, lopsided()]
        .into_iter()
        .for_each(forge_each_file);
}

fn forge_each_file(rule: Rule) {
    let (dir, _, mut board) = soup(70, 5, 3);
    board.set_rule(rule).unwrap();
    board.set_edges(Edges::Wrap).unwrap();
    board.pin_corners().unwrap();
    drop(board);
    let (manifest, last) = (dir.path().join("life.manifest"), shard(&dir, 1));
    let mut outcomes = [0, 0];
    let mut try_out = || {
        let used = StreamGrid::open(&dir).and_then(|mut board| {
            assert!(board.population() <= 70 * 5);
            board.for_each_run(Rect::ALL, &mut |_| ControlFlow::Continue(()))?;
            board.set_generation(0)?;
            board.advance(2)
        });
        assert!(matches!(used, Ok(()) | Err(Error::Storage(_))), "{used:?}");
        outcomes[usize::from(used.is_ok())] += 1;
    };
    forge(&manifest, 0..read(&manifest).len(), &mut try_out);
    forge(&last, 0..12, &mut try_out);
    assert!(outcomes[0] > 400 && outcomes[1] > 20, "{outcomes:?}");

    let mut board = StreamGrid::open(&dir).unwrap();
    let pass = board.begin_pass(1).unwrap();
    let file = dir.path().join(format!("life-{}.pass", pass.id()));
    for part in [0..5, 5..read(&file).len()] {
        forge(&file, part, || {
            let ran = stream::run_job(&dir, pass.id(), 1);
            assert!(matches!(ran, Ok(()) | Err(Error::Storage(_))), "{ran:?}");
        });
    }
}

#[test]
fn a_forged_cell_past_the_width_is_refused() {
    let (dir, _, board) = soup(9, 1, 1);
    let (file, mut words) = (shard(&dir, 0), read(&shard(&dir, 0)));
    words[12] |= 1 << 9;
    words[13] = crc(&[words[2], 0, words[12]]);
    fs::write(file, bytes(&words)).unwrap();
    let message = refusal(board.cell(0, 0), Damaged).to_string();
    assert!(message.ends_with("row 0 has a live cell past its width of 9"));
}
