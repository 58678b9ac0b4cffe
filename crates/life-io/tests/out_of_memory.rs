//! Readers and writers report a refused allocation. This is a program of its own because it
//! replaces the allocator.

#[path = "../../life-core/tests/out_of_memory/allocator.rs"]
mod allocator;

use std::io;

use allocator::at_every_refusal;
use life_io::life_core::{Grid, HashLife, RowSink, RowSource, SparseGrid, Stepper};
use life_io::{Error, ErrorKind, Format, Metadata, RowReader, RowWriter, Writer};

/// Wide enough for one row to be a large allocation.
const WIDTH: usize = 140_000;

/// Holds `call` to one result, or a `Limit` error, at every refusal. Returns the refusals.
#[track_caller]
fn survives<T: PartialEq>(
    what: impl std::fmt::Debug,
    mut call: impl FnMut() -> Result<T, Error>,
) -> u64 {
    println!("{what:?}");
    let expected = call().unwrap();
    at_every_refusal(
        || (),
        |()| call(),
        |(), result| match result {
            Ok(found) => assert!(found == expected),
            Err(error) => {
                let found = (error.kind(), error.is_out_of_memory(), error.limit_name());
                assert_eq!(found, (ErrorKind::Limit, true, None), "{error}");
            }
        },
    )
}

fn writers() -> impl Iterator<Item = (Format, Writer)> {
    let mut metadata = Metadata::default();
    metadata.name = Some("n".repeat(20_000));
    metadata.comments = vec!["c\r\n".repeat(6000)];
    let formats = Format::ALL.iter().filter(|format| format.is_writable());
    formats.map(move |&format| (format, Writer::new(format).metadata(&metadata)))
}

fn soup() -> Grid {
    Grid::random(WIDTH, 2, 0.02, 1).unwrap()
}

#[test]
fn every_writer_of_every_backend() {
    let (grid, folder) = (soup(), tempfile::tempdir().unwrap());
    let sparse = SparseGrid::from_stepper(&grid).unwrap();
    let tree = HashLife::from_stepper(&grid).unwrap();
    for (format, writer) in writers() {
        for board in [&grid as &dyn Stepper, &sparse, &tree] {
            assert!(survives(format, || writer.to_string(board)) > 0);
        }
        survives(format, || writer.save(folder.path().join("a"), &grid));
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}

#[test]
fn rows_of_unannounced_number() {
    let row = vec![1; WIDTH.div_ceil(64)];
    for &format in Format::ALL.iter().filter(|format| format.is_row_by_row()) {
        let refusals = survives(format, || {
            let mut sink = RowWriter::new(io::sink(), format)?;
            sink.begin(WIDTH, None)?;
            (0..9).try_for_each(|_| sink.write_row(&row))?;
            sink.finish()
        });
        assert!(refusals > 0);
    }
}

#[test]
fn every_reader() {
    let written = writers().map(|(_, writer)| {
        let mut bytes = Vec::new();
        writer.write(&mut bytes, &soup()).unwrap();
        bytes
    });
    let wide = |unit: &str| unit.repeat(WIDTH);
    let typed = [
        format!("{WIDTH} 1\n{}", wide("0, ")),
        format!("[[{}]]", wide("1, ")),
        format!("[\"{}\"]", wide("#")),
        format!("!\n{}", wide("*")),
        format!("!\n{}", wide("2O.")),
        format!("xp2_{}", "1".repeat(20_000)),
        format!("3o!{}", "more\n".repeat(2000)),
        "> .O\n".repeat(5000),
        "#.\n".repeat(9000),
    ];
    let utf16 = wide("#")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let latin = [b"# title ", &[0xe9; 20_000][..], b"\n#."].concat();
    for bytes in written
        .chain(typed.map(String::into_bytes))
        .chain([utf16, latin])
    {
        let start = String::from_utf8_lossy(&bytes[..12]);
        assert!(survives(&start, || Ok(life_io::parse(&bytes)?.population())) > 0);
        if life_io::parse(&bytes).unwrap().format().is_row_by_row() {
            survives(&start, || {
                let mut rows = RowReader::new(&*bytes)?;
                let mut row = life_io::life_core::rows::blank(rows.width() as u64, 1)?;
                while rows.read_row(&mut row)? {}
                Ok(row)
            });
        }
    }
}

#[test]
fn every_board_from_a_pattern() {
    let grids = [soup(), Grid::random(500, 500, 0.5, 1).unwrap()];
    for (grid, format) in grids
        .iter()
        .flat_map(|grid| [(grid, Format::Rle), (grid, Format::Macrocell)])
    {
        let pattern = life_io::parse(life_io::to_string(grid, format).unwrap()).unwrap();
        assert!(survives(format, || Ok(pattern.to_grid()?.population())) > 0);
        assert!(survives(format, || Ok(pattern.to_sparse()?.population())) > 0);
        assert!(survives(format, || Ok(pattern.to_hashlife()?.population())) > 0);
    }
}
