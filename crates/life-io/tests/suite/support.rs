//! What the tests share.

use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::Path;
use std::process::Command;

use life_io::life_core::{Rect, Run, Stepper};
use life_io::{Error, ErrorKind, Pattern};
use quickcheck::{Gen, QuickCheck, Testable};
use tempfile::TempDir;

pub(crate) type Cells = Vec<(i64, i64)>;

pub(crate) const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

fn collect(walk: impl FnOnce(&mut dyn FnMut(Run) -> ControlFlow<()>)) -> Cells {
    let mut cells = Vec::new();
    walk(&mut |run| {
        assert_ne!(
            cells.last(),
            Some(&(run.x - 1, run.y)),
            "runs must be maximal"
        );
        cells.extend((0..run.len as i64).map(|i| (run.x + i, run.y)));
        ControlFlow::Continue(())
    });
    cells
}

pub(crate) fn cells_of(board: &dyn Stepper) -> Cells {
    collect(|visit| board.for_each_run(Rect::ALL, visit).unwrap())
}

pub(crate) fn cells_in(pattern: &Pattern, area: Rect) -> Cells {
    collect(|visit| pattern.for_each_run(area, visit))
}

pub(crate) fn cells(pattern: &Pattern) -> Cells {
    cells_in(pattern, Rect::ALL)
}

pub(crate) fn moved(cells: &[(i64, i64)], dx: i64, dy: i64) -> Cells {
    cells.iter().map(|(x, y)| (x + dx, y + dy)).collect()
}

/// Parses whole and a byte at a time, which must agree.
#[track_caller]
pub(crate) fn parse(text: impl AsRef<[u8]>) -> Result<Pattern, Error> {
    let (whole, slow) = (
        life_io::parse(&text),
        life_io::Reader::new().read(Trickle(text.as_ref())),
    );
    let outcome = |result: &Result<Pattern, Error>| {
        format!("{:?}", result.as_ref().map_err(Error::to_string))
    };
    assert_eq!(outcome(&whole), outcome(&slow));
    whole
}

#[track_caller]
pub(crate) fn read(text: &str) -> Pattern {
    match parse(text) {
        Ok(pattern) => pattern,
        Err(error) => panic!("{text:?}: {error}"),
    }
}

/// Asserts the kind of an error, and that its text holds `words`.
#[track_caller]
pub(crate) fn assert_fails<T>(result: Result<T, Error>, kind: ErrorKind, words: &str) {
    let Err(error) = result else {
        panic!("no error, but expected {words:?}")
    };
    assert!(error.to_string().contains(words), "{error} lacks {words:?}");
    assert_eq!(error.kind(), kind, "{error}");
}

pub(crate) fn check(tests: u64, size: usize, property: impl Testable) {
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(size, 7))
        .tests(tests)
        .quickcheck(property);
}

/// Unpacks one of the archives of other people's patterns, which stay outside the project.
pub(crate) fn unpack(name: &str) -> TempDir {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data");
    let folder = tempfile::tempdir().unwrap();
    let mut tar = Command::new("tar");
    tar.arg("-xf").arg(data.join(name)).current_dir(&folder);
    assert!(tar.status().unwrap().success());
    folder
}

/// Gives one byte a read.
pub(crate) struct Trickle<'a>(pub(crate) &'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(1);
        self.0.read(&mut buffer[..length])
    }
}

/// Gives the same bytes for ever.
pub(crate) struct Endless(io::Cursor<Vec<u8>>);

impl Endless {
    pub(crate) fn new(unit: &[u8]) -> Endless {
        Endless(io::Cursor::new(unit.repeat(1 + 4096 / unit.len())))
    }
}

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.0.position() == self.0.get_ref().len() as u64 {
            self.0.set_position(0);
        }
        self.0.read(buffer)
    }
}

#[cfg(feature = "gzip")]
pub(crate) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut zipped = Vec::new();
    flate2::read::GzEncoder::new(bytes, Default::default())
        .read_to_end(&mut zipped)
        .unwrap();
    zipped
}
