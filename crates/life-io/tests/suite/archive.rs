//! Two snapshots of LifeWiki's pattern collection, against Golly's results. They are other
//! people's work, so they stay outside the project, in `../shared/data`.

use std::path::Path;

use life_io::life_core::Rect;
use life_io::{Error, ErrorKind};

use crate::support::{Cells, assert_fails, cells, cells_of, unpack};

/// The files that life-core's boards cannot run, and words from the error that each must give.
pub(crate) const UNSUPPORTED: [(&str, &str); 11] = [
    ("crosssurface.rle", "a cross-surface"),
    ("cylinder.rle", "a cylinder"),
    ("kleinbottle.rle", "a Klein bottle"),
    ("life35c200replicator.rle", "an endless strip"),
    ("life35c200replicatorstrength.rle", "an endless strip"),
    ("lifelightspeedreplicator.rle", "a cylinder"),
    ("lifelightspeedreplicatorstrength.rle", "a cylinder"),
    ("shifted-cylinder.rle", "a shifted torus"),
    ("sphere.rle", "a sphere"),
    ("uniquefatherproblemsolved.rle", "state 6"),
    ("waltz.rle", "a shifted torus"),
];

/// The file with live cells outside its grid, which Golly drops without a word.
pub(crate) const DOES_NOT_FIT: &str = "samplelightspeedbubble.rle";

pub(crate) fn crc(cells: Cells, bounds: Option<Rect>) -> String {
    let (mut crc, bounds) = (crc32fast::Hasher::new(), bounds.unwrap_or_default());
    for (x, y) in cells {
        crc.update(&((x - bounds.left()) as u32).to_le_bytes());
        crc.update(&((y - bounds.top()) as u32).to_le_bytes());
    }
    format!("{:08x}", crc.finalize())
}

/// Compares one file with its row of a table, whose columns are named by `header`.
fn compare(folder: &Path, header: &str, row: &str) -> Result<(), Error> {
    let expect = |columns: &[&str], found: String| {
        let mut fields = header.split('\t').zip(row.split('\t'));
        if let Some((column, value)) =
            fields.find(|(column, value)| columns.contains(column) && *value != "-")
        {
            assert_eq!(found, value, "{column} of {row}");
        }
    };
    let pattern = life_io::open(folder.join(row.split('\t').next().unwrap()))?;
    if row.contains(DOES_NOT_FIT) {
        assert_fails(pattern.to_stepper(), ErrorKind::Invalid, "do not fit");
        return Ok(());
    }
    let bounds = pattern.bounds().unwrap_or_default();
    expect(&["format"], pattern.format().to_string());
    expect(&["population", "pop0"], pattern.population().to_string());
    expect(&["left"], bounds.left().to_string());
    expect(&["top"], bounds.top().to_string());
    expect(&["width"], bounds.width().to_string());
    expect(&["height"], bounds.height().to_string());
    expect(&["crc"], crc(cells(&pattern), Some(bounds)));

    let mut board = pattern.to_stepper()?;
    expect(&["crc"], crc(cells_of(&*board), board.bounds()));
    board.advance(100)?;
    expect(
        &["population_100", "pop100"],
        board.population().to_string(),
    );
    expect(&["crc_100"], crc(cells_of(&*board), board.bounds()));
    Ok(())
}

#[test]
#[ignore = "needs ../shared/data/patterns.tar.xz, tar and xz"]
fn every_public_pattern_matches_golly() {
    let unpacked = unpack("patterns.tar.xz");
    let folder = unpacked.path().join("patterns");

    let (mut passed, mut refused) = (0, 0);
    for table in ["expected.tsv", "expected-history.tsv"] {
        let table = std::fs::read_to_string(folder.join(table)).unwrap();
        let (header, rows) = table.split_once('\n').unwrap();
        for row in rows.lines() {
            let Err(error) = compare(&folder, header, row) else {
                passed += 1;
                continue;
            };
            let known = UNSUPPORTED
                .iter()
                .find(|(name, _)| error.path().is_some_and(|path| path.ends_with(name)));
            assert!(
                known.is_some_and(|(_, words)| error.to_string().contains(words)),
                "{row}: {error}"
            );
            assert_eq!(error.kind(), ErrorKind::Unsupported);
            refused += 1;
        }
    }
    assert_eq!((passed, refused), (11_802, UNSUPPORTED.len()));
}
