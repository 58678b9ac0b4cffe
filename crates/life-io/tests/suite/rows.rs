//! `RowReader` and `RowWriter`.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use life_io::life_core::{Grid, RowSink, RowSource};
use life_io::{Error, ErrorKind, Format, Limits, Reader, RowReader, RowWriter};

use crate::support::{Endless, assert_fails, check};

pub(crate) const ROW_FORMATS: [Format; 11] = {
    use Format::*;
    [
        HashDot,
        ZeroOne,
        Spaced,
        Csv,
        CsvSemicolon,
        Tsv,
        Json,
        Cells,
        Pbm,
        PbmPlain,
        Npy,
    ]
};

fn pour(source: &mut dyn RowSource, sink: &mut dyn RowSink) -> Result<(), Error> {
    let mut row = vec![0; source.width().div_ceil(64)];
    sink.begin(source.width(), None)?;
    while source.read_row(&mut row)? {
        sink.write_row(&row)?;
    }
    Ok(())
}

fn convert(paths: &[PathBuf], out: &Path) -> Result<(), Error> {
    let mut sink = RowWriter::create(out, Format::HashDot)?;
    pour(&mut RowReader::open_all(paths)?, &mut sink)?;
    sink.finish()
}

fn files(folder: &Path, texts: &[&str]) -> Vec<PathBuf> {
    let write = |(index, text)| {
        let path = folder.join(format!("{index}.txt"));
        fs::write(&path, text).unwrap();
        path
    };
    texts.iter().enumerate().map(write).collect()
}

#[test]
fn rows_of_unannounced_number_round_trip_in_every_format() {
    fn property(width: u8, height: u8, seed: u64) {
        let grid = Grid::random(
            usize::from(width) + 1,
            usize::from(height % 9) + 1,
            0.5,
            seed,
        )
        .unwrap();
        for format in ROW_FORMATS {
            let mut bytes = Vec::new();
            let mut sink = RowWriter::new(&mut bytes, format).unwrap();
            pour(&mut grid.rows(), &mut sink).unwrap();
            sink.finish().unwrap();
            assert_eq!(
                Grid::from_source(&mut RowReader::new(&*bytes).unwrap()).unwrap(),
                grid,
                "{format}"
            );
        }
    }
    check(60, 255, property as fn(_, _, _));
}

#[test]
fn rows_longer_than_any_buffer_round_trip() {
    let grid = Grid::random(200_001, 3, 0.5, 1).unwrap();
    for format in ROW_FORMATS {
        let mut bytes = Vec::new();
        life_io::Writer::new(format)
            .write(&mut bytes, &grid)
            .unwrap();
        assert!(
            Grid::from_source(&mut RowReader::new(&*bytes).unwrap()).unwrap() == grid,
            "{format}"
        );
    }
}

#[test]
fn several_files_are_one_board_and_the_output_may_be_one_of_them() {
    let folder = tempfile::tempdir().unwrap();
    let paths = files(
        folder.path(),
        &[
            "Top\n#..\n.#.",
            "0,0,1\r\n",
            "[[1,1,1]]",
            "!Name: end\n\nO\n",
        ],
    );
    let mut rows = RowReader::open_all(&paths).unwrap();
    Grid::from_source(&mut rows).unwrap();
    assert_eq!(
        rows.progress()
            .map(|progress| (progress.done, progress.total)),
        Some((41, 41))
    );
    convert(&paths, &paths[0]).unwrap();
    assert_eq!(
        fs::read_to_string(&paths[0]).unwrap(),
        "#..\n.#.\n..#\n###\n...\n#..\n"
    );
}

#[test]
fn a_fault_in_a_later_file_is_placed_and_leaves_no_output() {
    let good = "#.#\n".repeat(50_000);
    for (third, line, column, words) in [
        (format!("{good}#?#\n{good}"), 50_001, Some(2), "found `?`"),
        (
            "Title\n#.\n".into(),
            2,
            None,
            "2 cells, but the rows before it have 3",
        ),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let paths = files(folder.path(), &[&good, &good, &third]);
        let error = convert(&paths, &folder.path().join("out.txt")).unwrap_err();
        assert_eq!(
            (error.path(), error.line(), error.column()),
            (Some(&*paths[2]), Some(line), column)
        );
        assert!(error.to_string().contains(words), "{error}");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    }
}

#[test]
fn a_missing_file_is_found_before_any_work() {
    let folder = tempfile::tempdir().unwrap();
    let mut paths = files(folder.path(), &["#"]);
    paths.push(folder.path().join("missing.txt"));
    assert_fails(RowReader::open_all(&paths), ErrorKind::Io, "missing.txt");
    assert_fails(
        RowReader::open_all(&paths[..0]),
        ErrorKind::Invalid,
        "no file",
    );
}

#[test]
fn plaintext_is_as_wide_as_its_longest_row() {
    let text = format!("{}..O\n", "O\n".repeat(100_000));
    let folder = tempfile::tempdir().unwrap();
    let grid = Grid::from_source(&mut RowReader::open_all(files(folder.path(), &[&text])).unwrap())
        .unwrap();
    assert!(grid == life_io::parse(&text).unwrap().to_grid().unwrap());
    assert_eq!(RowReader::new(&b"O\n\n..O"[..]).unwrap().width(), 3);

    let piped = Grid::from_source(&mut RowReader::new(text.as_bytes()).unwrap());
    assert_fails(
        piped.map_err(Error::from),
        ErrorKind::Invalid,
        "line 100001: this row has 3 cells",
    );
}

#[test]
fn a_line_without_end_is_refused() {
    assert_fails(
        RowReader::new(io::repeat(b'#')),
        ErrorKind::Limit,
        "line 1: the line is longer",
    );
    let mut limits = Limits::default();
    limits.line = 1000;
    for (start, unit) in [("#.\n", "#"), ("[[0],[", "0,"), ("[[0],[", "0")] {
        let rows = Reader::new()
            .limits(limits)
            .read_rows(start.as_bytes().chain(Endless::new(unit.as_bytes())));
        assert_fails(
            rows.and_then(|mut rows| Ok(Grid::from_source(&mut rows)?)),
            ErrorKind::Limit,
            "Limits::line",
        );
    }
}

#[test]
fn limits_bound_a_line_and_never_the_total() {
    let mut limits = Limits::default();
    (limits.line, limits.bytes, limits.area, limits.cells) = (3, 1, 1, 1);
    let read = |text: &str| {
        Ok(Grid::from_source(&mut RowReader::new(text.as_bytes())?.limits(limits))?.height())
    };
    assert_eq!(read(&"#.#\n".repeat(50_000)).unwrap(), 50_000);
    assert_fails(read("#.#.\n"), ErrorKind::Limit, "line 1: ");
}

#[test]
fn words_go_from_reader_to_writer() {
    let (mut source, mut bytes) = (RowReader::new(&b"!Name: Dot\nO"[..]).unwrap(), Vec::new());
    let mut sink = RowWriter::new(&mut bytes, Format::PbmPlain)
        .unwrap()
        .metadata(source.metadata());
    pour(&mut source, &mut sink).unwrap();
    sink.finish().unwrap();
    assert_eq!(bytes, b"P1\n# Name: Dot\n1 1\n1\n");
}

#[test]
fn an_error_sticks() {
    let mut rows = RowReader::new(&b"#.\n#?\n#.\n"[..]).unwrap();
    assert!(rows.read_row(&mut [0, 0]).is_err());
    assert!(rows.read_row(&mut [0]).unwrap());
    for _ in 0..2 {
        assert_fails(
            rows.read_row(&mut [0]).map_err(Error::from),
            ErrorKind::Invalid,
            "2:2: ",
        );
    }
}

#[test]
fn a_writer_refuses_rows_that_do_not_fit() {
    let write = |height, rows: &[&[u64]]| {
        let mut sink = RowWriter::new(io::sink(), Format::HashDot)?;
        sink.begin(3, height)?;
        for row in rows {
            let _ = sink.write_row(row);
        }
        sink.finish()
    };
    assert_fails(
        write(None, &[&[8], &[1]]),
        ErrorKind::Invalid,
        "past its width",
    );
    assert_fails(write(None, &[&[1, 0]]), ErrorKind::Board, "length");
    assert_fails(
        write(Some(2), &[&[1]]),
        ErrorKind::Invalid,
        "only 1 of the board's 2 rows",
    );
    assert_fails(
        write(Some(1), &[&[1], &[1]]),
        ErrorKind::Invalid,
        "after the last",
    );
    assert_fails(write(None, &[]), ErrorKind::Unsupported, "3 × 0");
}

#[test]
fn other_formats_are_refused() {
    assert_fails(
        RowReader::new(&b"x = 1, y = 1\no!"[..]),
        ErrorKind::Unsupported,
        "RLE",
    );
    assert_fails(
        RowWriter::new(io::sink(), Format::Rle),
        ErrorKind::Unsupported,
        "RLE",
    );
}

#[test]
#[cfg(feature = "gzip")]
fn rows_go_through_gzip_both_ways() {
    let folder = tempfile::tempdir().unwrap();
    let (zipped, plain) = (folder.path().join("a.txt.gz"), folder.path().join("b.txt"));
    convert(&files(folder.path(), &["#.\n.#\n"]), &zipped).unwrap();
    assert_eq!(fs::read(&zipped).unwrap()[..2], [0x1f, 0x8b]);
    convert(&[zipped.clone(), zipped], &plain).unwrap();
    assert_eq!(fs::read_to_string(plain).unwrap(), "#.\n.#\n#.\n.#\n");
}

#[test]
fn files_read_into_memory_share_the_limits() {
    let folder = tempfile::tempdir().unwrap();
    let paths = files(folder.path(), &["#..\n.#.\n", "..#\n###\n"]);
    let grid = Reader::new().open_all(&paths).unwrap().to_grid().unwrap();
    assert_eq!(grid.to_string(), "#..\n.#.\n..#\n###\n");
    for name in ["bytes", "lines", "area", "cells"] {
        let mut limits = Limits::default();
        match name {
            "bytes" => limits.bytes = 15,
            "lines" => limits.lines = 3,
            "area" => limits.area = 11,
            _ => limits.cells = 5,
        }
        let reader = Reader::new().limits(limits);
        assert!(paths.iter().all(|path| reader.open(path).is_ok()));
        let error = reader.open_all(&paths).unwrap_err();
        assert_eq!(
            (error.limit_name(), error.path()),
            (Some(name), Some(&*paths[1]))
        );
    }
}
