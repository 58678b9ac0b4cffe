//! Files that end too soon, in each format that can tell.

use life_io::life_core::Grid;
use life_io::{ErrorKind, Format, Writer};

use crate::support::{GLIDER, assert_fails, cells, parse, read};

const GUN: &str = "#N Gosper glider gun\nx = 36, y = 9, rule = B3/S23\n\
    24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4b\n\
    obo$10bo5bo7bo$11bo3bo$12b2o!";

/// The lengths at which a file reads as fewer or other cells, with no error.
fn silent_cuts(file: &[u8]) -> Vec<usize> {
    let whole = cells(&life_io::parse(file).unwrap());
    let is_misread = |&length: &usize| {
        life_io::parse(&file[..length]).is_ok_and(|pattern| cells(&pattern) != whole)
    };
    // A lone `#` is a board of its own.
    (2..file.len()).filter(is_misread).collect()
}

#[test]
fn rle_needs_its_last_row_or_its_end_mark() {
    let silent = silent_cuts(GUN.as_bytes());
    assert_eq!(
        silent,
        [GUN.len() - "2o!".len()],
        "only within the last row"
    );
    assert_fails(
        parse("x = 3, y = 3\nbo$2bo$"),
        ErrorKind::Invalid,
        "2:8: the file is cut short: it ends here with no `!`, after 2 of its 3 rows",
    );
    for whole in [
        "x = 3, y = 3\nbo$2bo$3o",
        "x = 3, y = 3\nbo$2bo$3o$\n",
        "x = 3, y = 5\nbo$2bo$3o3$",
        "x = 3, y = 9\nbo$2bo$3o!",
        "x = 0, y = 0\nbo$2bo$3o",
        "bo$2bo$3o",
    ] {
        assert_eq!(cells(&read(whole)), GLIDER, "{whole:?}");
    }
}

#[test]
fn macrocell_needs_a_root_above_its_other_nodes() {
    for (nodes, line) in [("*$\n.*$\n", 3), ("*$\n4 1 0 0 0\n.*$\n4 0 3 0 0\n", 5)] {
        let words = format!("line {line}: the file is cut short");
        assert_fails(parse(format!("[M2]\n{nodes}")), ErrorKind::Invalid, &words);
    }
    assert_eq!(read("[M2]\n*$\n**$\n4 2 0 0 0\n").population(), 2);
}

#[test]
fn a_format_that_gives_its_size_or_its_end_is_never_misread() {
    let grid = Grid::random(11, 12, 0.5, 1).unwrap();
    for format in [Format::Json, Format::Pbm, Format::PbmPlain, Format::Npy] {
        let mut file = Vec::new();
        Writer::new(format).write(&mut file, &grid).unwrap();
        assert_eq!(silent_cuts(&file), [], "{format}");
    }
    for file in ["3 4\n.#..\n..#.\n###.\n", "xs8_6996"] {
        assert_eq!(silent_cuts(file.as_bytes()), [], "{file:?}");
    }
}
