//! A `StreamGrid`'s manifest and shards: a stored sample of either version, with edits that the input dictates.
#![no_main]

use std::fs;
use std::path::Path;

use life_core::{Rect, Stepper, StreamGrid};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../life-core/tests/fixtures");
/// A shard's header, less its checksum.
const HEADER_BYTES: usize = 88;

/// Puts the checksum of `bytes[..end]` after them, so that an edit gets past that check.
fn reseal(bytes: &mut [u8], end: usize) {
    if bytes.len() >= end + 8 {
        let sum = u64::from(crc32fast::hash(&bytes[..end]));
        bytes[end..end + 8].copy_from_slice(&sum.to_le_bytes());
    }
}

/// A file, a word, a kind and a value.
type Damage = (u8, u8, u8, u64);

libfuzzer_sys::fuzz_target!(|input: (bool, bool, Vec<Damage>)| {
    let (is_newer, keep_sealed, edits) = input;
    let sample = Path::new(SAMPLES).join(if is_newer { "stream-v2" } else { "stream-v1" });
    let mut paths: Vec<_> = fs::read_dir(sample)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.sort();
    let folder = tempfile::tempdir().unwrap();
    for (index, path) in paths.iter().enumerate() {
        let mut bytes = fs::read(path).unwrap();
        for &(_, word, kind, value) in edits
            .iter()
            .filter(|edit| usize::from(edit.0) % paths.len() == index)
        {
            let at = usize::from(word) * 8 % (bytes.len() + 1);
            match (kind % 8, bytes[at..].first_chunk_mut::<8>()) {
                (0, _) => bytes.truncate(at),
                (1..=3, Some(word)) => *word = value.to_le_bytes(),
                (_, Some(word)) => {
                    *word = u64::from_le_bytes(*word)
                        .wrapping_add(value as i8 as u64)
                        .to_le_bytes()
                }
                (_, None) => bytes.extend(value.to_le_bytes()),
            }
        }
        if keep_sealed {
            let is_shard = path
                .extension()
                .is_some_and(|extension| extension == "shard");
            let end = if is_shard {
                HEADER_BYTES
            } else {
                bytes.len().saturating_sub(8)
            };
            reseal(&mut bytes, end);
        }
        fs::write(folder.path().join(path.file_name().unwrap()), bytes).unwrap();
    }
    try_out(folder.path());
});

fn try_out(folder: &Path) {
    let Ok(mut board) = StreamGrid::open(folder) else {
        return;
    };
    let _ = board.window(Rect::new(-1, -1, 100, 20));
    let _ = board.set_cell(1, 1, true);
    let before = board.generation();
    let expected = if board.advance(2).is_ok() {
        before + 2
    } else {
        board.generation()
    };
    drop(board);
    assert_eq!(StreamGrid::open(folder).unwrap().generation(), expected);
}
