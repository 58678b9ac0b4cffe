//! Files appear whole or not at all, and errors carry their causes.

use std::fs;
use std::ops::ControlFlow;
use std::path::Path;

use life_io::life_core::{self, Grid, Rect, RowSink, Rule, Run, SparseGrid, Stepper, Topology};
use life_io::{Error, ErrorKind, Format, Pattern, Reader, RowReader, RowWriter, Writer};

use crate::support::assert_fails;

#[test]
fn the_extension_picks_the_format() {
    let (folder, grid) = (
        tempfile::tempdir().unwrap(),
        Grid::random(9, 7, 0.5, 1).unwrap(),
    );
    for extension in [
        "txt", "CSV", "tsv", "json", "cells", "rle", "lif", "mc", "pbm", "npy",
    ] {
        for suffix in ["", ".gz"]
            .iter()
            .take(1 + usize::from(cfg!(feature = "gzip")))
        {
            let path = folder.path().join(format!("a.{extension}{suffix}"));
            life_io::save(&path, &grid).unwrap();
            let pattern = life_io::open(&path).unwrap();
            assert_eq!(
                (Some(pattern.format()), pattern.population()),
                (Format::from_path(&path), grid.population())
            );
        }
    }
    assert_fails(
        life_io::save(folder.path().join("a.doc"), &grid),
        ErrorKind::Unsupported,
        "a.doc: the extension",
    );
}

#[test]
fn a_failed_save_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.txt");
    fs::write(&path, "#").unwrap();
    let far_apart = SparseGrid::from_cells([(0, 0), (1 << 40, 1 << 40)]).unwrap();
    assert_fails(
        life_io::save(&path, &far_apart),
        ErrorKind::Limit,
        "write RLE",
    );
    assert_fails(
        Writer::new(Format::Apgcode).save(&path, &far_apart),
        ErrorKind::Unsupported,
        "not written",
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), "#");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
#[cfg(unix)]
fn saving_keeps_a_link_and_the_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("a.txt"), folder.path().join("link.txt"));
    fs::write(&file, "#").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    life_io::save(&link, &Grid::new(2, 1).unwrap()).unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&file).unwrap(), "..\n");
    assert_eq!(
        fs::metadata(&file).unwrap().permissions().mode() & 0o777,
        0o640
    );
}

#[test]
#[cfg(unix)]
fn saving_makes_the_file_that_a_dangling_link_names() {
    use std::os::unix::fs::symlink;

    let folder = tempfile::tempdir().unwrap();
    let [first, second, circle] = ["a.txt", "b.txt", "c.txt"].map(|name| folder.path().join(name));
    fs::create_dir(folder.path().join("sub")).unwrap();
    symlink("b.txt", &first).unwrap();
    symlink("sub/new.txt", &second).unwrap();
    symlink("c.txt", &circle).unwrap();
    let grid = Grid::new(2, 1).unwrap();
    life_io::save(&first, &grid).unwrap();
    assert_eq!(
        fs::read(folder.path().join("sub/new.txt")).unwrap(),
        b"..\n"
    );
    assert_fails(life_io::save(&circle, &grid), ErrorKind::Io, "c.txt");
    assert!(first.is_symlink() && second.is_symlink() && circle.is_symlink());
}

#[test]
#[cfg(unix)]
fn saving_writes_through_an_open_descriptor() {
    use std::io::Write;
    use std::os::fd::AsRawFd;

    let save = |path: &str| Writer::new(Format::HashDot).save(path, &Grid::new(2, 1).unwrap());
    if std::env::var_os("LIFE_TEST_SAVE_TO_STDOUT").is_some() {
        save("/dev/stdout").unwrap();
        std::process::exit(0);
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("log");
    let mut log = fs::File::create(&path).unwrap();
    log.write_all(b"first\n").unwrap();
    std::process::Command::new(std::env::current_exe().unwrap())
        .arg("saving_writes_through_an_open_descriptor")
        .env("LIFE_TEST_SAVE_TO_STDOUT", "1")
        .stdout(log.try_clone().unwrap())
        .status()
        .unwrap();
    log.write_all(b"later\n").unwrap();
    save(&format!("/dev/fd/{}", log.as_raw_fd())).unwrap();
    let text = fs::read_to_string(path).unwrap();
    assert!(
        text.starts_with("first\n") && text.ends_with("..\nlater\n..\n"),
        "{text}"
    );
}

#[test]
fn a_save_clears_the_hidden_files_of_the_dead_and_spares_those_of_the_living() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.txt");
    let files = |folder: &Path| -> Vec<_> {
        let entries = fs::read_dir(folder).unwrap();
        entries.map(|entry| entry.unwrap().path()).collect()
    };
    let start = || RowWriter::create(&path, Format::HashDot).unwrap();
    // A process that dies leaves its file, and no lock on it.
    let dying = [start(), start(), start()];
    let abandoned = files(folder.path());
    drop(dying);
    let mut living = start();
    for name in abandoned.iter().filter(|name| !name.exists()) {
        fs::write(name, "#.#").unwrap();
    }
    assert_eq!(files(folder.path()).len(), 3);
    life_io::save(&path, &Grid::new(2, 1).unwrap()).unwrap();
    assert_eq!(files(folder.path()).len(), 2);

    living.begin(1, None).unwrap();
    living.write_row(&[1]).unwrap();
    living.finish().unwrap();
    assert_eq!(
        (fs::read(&path).unwrap(), files(folder.path())),
        (b"#\n".into(), vec![path])
    );
}

#[test]
fn saves_to_one_path_at_once_all_succeed() {
    let folder = tempfile::tempdir().unwrap();
    let (path, grid) = (
        folder.path().join("a.txt"),
        Grid::random(9, 9, 0.5, 1).unwrap(),
    );
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| (0..25).for_each(|_| life_io::save(&path, &grid).unwrap()));
        }
    });
    assert_eq!(life_io::open(&path).unwrap().to_grid().unwrap(), grid);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

/// An outside backend of 8 × 8 cells that gives these runs, whatever it is asked for.
#[derive(Debug)]
struct Careless([(i64, i64, u64); 2]);

impl Stepper for Careless {
    fn for_each_run(
        &self,
        _: Rect,
        visit: &mut dyn FnMut(Run) -> ControlFlow<()>,
    ) -> Result<(), life_core::Error> {
        let _ = self
            .0
            .iter()
            .try_for_each(|&(x, y, len)| visit(Run { x, y, len }));
        Ok(())
    }
    fn bounds(&self) -> Option<Rect> {
        Some(Rect::new(0, 0, 8, 8))
    }
    fn topology(&self) -> Topology {
        Grid::new(8, 8).unwrap().topology()
    }
    fn rule(&self) -> Rule {
        Rule::LIFE
    }
    fn generation(&self) -> u64 {
        0
    }
    fn population(&self) -> u128 {
        2
    }
    fn advance(&mut self, _: u64) -> Result<(), life_core::Error> {
        unreachable!()
    }
    fn set_cell(&mut self, _: i64, _: i64, _: bool) -> Result<(), life_core::Error> {
        unreachable!()
    }
    fn set_rule(&mut self, _: Rule) -> Result<(), life_core::Error> {
        unreachable!()
    }
    fn set_generation(&mut self, _: u64) -> Result<(), life_core::Error> {
        unreachable!()
    }
}

#[test]
fn no_writer_trusts_an_outside_backends_runs() {
    for &format in Format::ALL.iter().filter(|format| format.is_writable()) {
        let write = |second| Writer::new(format).to_string(&Careless([(2, 2, 2), second]));
        assert!(write((4, 2, 1)).is_ok());
        for second in [
            (5, 2, 0),
            (0, 2, 1),
            (3, 2, 1),
            (5, 1, 1),
            (7, 2, 2),
            (-1, 3, 1),
            (0, 8, 1),
            (0, 3, u64::MAX),
        ] {
            assert_fails(write(second), ErrorKind::Board, "a board gave");
        }
    }
}

#[test]
fn a_full_stream_is_an_error_in_every_format() {
    let grid = Grid::random(20, 20, 0.5, 1).unwrap();
    for format in [
        Format::HashDot,
        Format::Pbm,
        Format::Rle,
        Format::Life105,
        Format::Macrocell,
    ] {
        let error = Writer::new(format)
            .write(&mut [0; 10][..], &grid)
            .unwrap_err();
        assert_eq!(
            error.io_error().map(std::io::Error::kind),
            Some(std::io::ErrorKind::WriteZero)
        );
    }
}

#[test]
fn errors_cross_to_life_core_and_back() {
    let error = Error::from(life_core::Error::from(
        life_io::parse("#.#\n#x#").unwrap_err(),
    ));
    assert_eq!(
        (error.kind(), error.line(), error.column()),
        (ErrorKind::Invalid, Some(2), Some(2))
    );
    let error = life_core::Error::from(Error::from(Grid::new(usize::MAX, 2).unwrap_err()));
    assert!(matches!(error, life_core::Error::TooLarge { .. }));
}

const _: () = {
    const fn is_shareable<T: Send + Sync + std::fmt::Debug>() {}
    is_shareable::<(Error, Pattern, Reader, Writer, RowReader, RowWriter)>();
};

#[test]
fn every_format_has_a_name_and_says_whether_it_is_written() {
    let grid = life_io::life_core::Grid::new(2, 2).unwrap();
    for &format in Format::ALL {
        assert_eq!(
            Format::from_name(&format.name().to_uppercase()),
            Some(format)
        );
        assert_eq!(format.name().parse::<Format>().unwrap(), format);
        assert_eq!(
            life_io::to_string(&grid, format).is_ok(),
            format.is_writable()
        );
    }
}
