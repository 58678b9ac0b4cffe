//! Files appear whole or not at all, and errors carry their causes.

use std::fs;

use life_io::life_core::{self, Grid, SparseGrid};
use life_io::{Error, ErrorKind, Format, Pattern, Reader, RowReader, RowWriter, Writer};

use crate::support::assert_fails;

#[test]
fn the_extension_picks_the_format() {
    let (folder, grid) = (
        tempfile::tempdir().unwrap(),
        Grid::random(9, 7, 0.5, 1).unwrap(),
    );
    for extension in [
        "txt", "CSV", "tsv", "json", "cells", "rle", "lif", "mc", "pbm",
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
