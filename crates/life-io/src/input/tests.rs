//! No board is refused for its filler, because what writers write has none beyond its header.

use life_core::{Grid, SparseGrid, Stepper};

use super::*;
use crate::detect::detect;
use crate::metadata::Notes;
use crate::{Format, Metadata, Writer};

/// More than a header's filler, and less than one for each row of any board here.
const HEADER: u64 = 10_000;
const ROWS: usize = 12_000;

/// Gives a few bytes a read, as a pipe may.
struct Pipe<'a>(&'a [u8]);

impl Read for Pipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        (&mut self.0).take(29).read(buffer)
    }
}

fn filler(text: &[u8]) -> u64 {
    let input: &mut Text<'_> =
        &mut Input::new(Pipe(text), Limits::default(), Spent::default()).unwrap();
    let found = detect(input, None, None, None).unwrap();
    found.into_pattern(input).unwrap();
    input.filler + input.unreported()
}

fn written(writer: &Writer, board: &dyn Stepper) -> Vec<u8> {
    let mut text = Vec::new();
    writer.write(&mut text, board).unwrap();
    text
}

fn writable() -> impl Iterator<Item = Format> {
    Format::ALL
        .iter()
        .copied()
        .filter(|format| format.is_writable())
}

#[test]
fn a_written_board_has_no_filler() {
    for (width, density) in [(1, 0.5), (2, 1.0), (9, 0.0), (70, 0.5), (130, 0.001)] {
        let grid = Grid::random(width, ROWS, density, 1).unwrap();
        for format in writable() {
            let filler = filler(&written(&Writer::new(format), &grid));
            assert!(filler < HEADER, "{format}, {width} wide: {filler}");
        }
    }
    let mut far_apart = SparseGrid::new();
    for i in 0..ROWS as i64 {
        let (x, y) = (((i % 2) << 62) - (1 << 61), (i << 48) - (1 << 61));
        far_apart.set_cell(x, y, true).unwrap();
    }
    for format in [
        Format::Rle,
        Format::Life105,
        Format::Life106,
        Format::Macrocell,
    ] {
        let filler = filler(&written(&Writer::new(format), &far_apart));
        assert!(filler < HEADER, "{format}: {filler}");
    }
}

#[test]
fn what_golly_numpy_and_pandas_write_has_no_filler() {
    let rows = |start: &str, row: &str, end: &str| format!("{start}{}{end}", row.repeat(ROWS));
    let indexed = |header: &str, row: &str| {
        let rows = (0..ROWS).map(|index| format!("{index}{row}"));
        header.to_owned() + &rows.collect::<String>()
    };
    for text in [
        rows("x = 0, y = 0, rule = LifeHistory\n", "300.300B.D2$\n", "A!"),
        rows("x = 0, y = 0, rule = LifeSuper\n", "99.pA$\n", "!"),
        rows(
            "",
            "0.000000000000000000e+00, 1.000000000000000000e+00\n",
            "",
        ),
        rows("", "# . #\n", ""),
        rows("", "1\n", ""),
        rows("array([", "[False,  True],\n       ", "[ True,  True]])"),
        rows("[", "[0. 1.\n  1.]\n ", "[0. 1. 1.]]"),
        rows("[\n", "  [\n    0,\n    1\n  ],\n", "  [0, 1]\n]"),
        indexed(",0,1,2\n", ",True,False,True\n"),
        indexed(",0,1,2\n", ",1.0,,1.0\n"),
        indexed("       0  1  2\n", "      1  0  1\n"),
    ] {
        let windows = text.replace('\n', "\r\n");
        let marked = "\u{feff}".encode_utf16().chain(windows.encode_utf16());
        let utf16: Vec<u8> = marked.flat_map(u16::to_le_bytes).collect();
        for bytes in [text.as_bytes(), windows.as_bytes(), &utf16] {
            let filler = filler(bytes);
            assert!(filler < HEADER, "{:?}: {filler}", &text[..60]);
        }
    }
}

#[test]
fn the_most_comments_stay_within_the_limit() {
    let metadata = Metadata {
        comments: vec!["c".into(); Notes::MOST_BYTES / (2 * size_of::<String>() + 2)],
        ..Metadata::default()
    };
    let grid = Grid::random(9, 9, 0.5, 1).unwrap();
    for format in writable() {
        let filler = filler(&written(&Writer::new(format).metadata(&metadata), &grid));
        assert!(filler < Limits::default().bytes / 64, "{format}: {filler}");
    }
}

#[test]
fn text_that_adds_nothing_is_filler() {
    let padded = format!("0,{}1\n", " ".repeat(200));
    for (start, unit, end) in [
        ("x = 1, y = 1\n", "b$", "!"),
        ("x = 1, y = 1\n", "99b", "!"),
        ("x = 1, y = 1\n", "0", "1o"),
        ("!\n2.O\n", "9.9.\n", ""),
        ("#Life 1.05\n", "#R 23/3\n", ""),
        ("#.\n", "```\n", ""),
        ("#.\n", "\r", ""),
        ("0,1\n", &padded, ""),
        ("[[0],", "/**/", "]"),
    ] {
        let filler = filler(format!("{start}{}{end}", unit.repeat(ROWS)).as_bytes());
        assert!(filler > ROWS as u64 / 2, "{unit:?}: {filler}");
    }
}

#[test]
fn filler_meets_the_limit_on_bytes_sooner() {
    let read = |limits| {
        let text = format!("x = 1, y = 1\n{}o!", "b$".repeat(HEAD));
        let input: &mut Text<'_> = &mut Input::new(text.as_bytes(), limits, Spent::default())?;
        input.filler = (128 << 20) - 1000;
        detect(input, None, None, None)?.into_pattern(input)
    };
    let error = read(Limits::default()).unwrap_err();
    assert_eq!(error.limit_name(), Some("bytes"), "{error}");
    assert_eq!(read(Limits::NONE).unwrap().population(), 1);
}
