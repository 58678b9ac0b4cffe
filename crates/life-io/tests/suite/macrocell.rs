//! Macrocell, read and written as a tree.

use life_io::life_core::{Rect, Stepper};
use life_io::{ErrorKind, Format};

use crate::support::{GLIDER, assert_fails, cells, moved, parse, read};

/// A square of this level, with a block in each of its leaves.
pub(crate) fn blocks(level: u32) -> String {
    let branches = (4..=level).map(|k| format!("{k} {0} {0} {0} {0}\n", k - 3));
    format!(
        "[M2] (life-io)\n#R B3/S23\n#G 77\n$.**$.**$\n{}",
        branches.collect::<String>()
    )
}

#[test]
fn the_root_is_placed_as_golly_places_it() {
    assert_eq!(
        cells(&read("[M2] (golly 4.0)\n.*$..*$***$\n4 0 0 0 1\n")),
        moved(&GLIDER, 0, 1)
    );
    assert_eq!(
        cells(&read("[M2]\r\n\r\n.*$..*$***\r\n4 1 0 0 0")),
        moved(&GLIDER, -8, -7)
    );
    assert_eq!(cells(&read("[M2]\n.*$..*$***$")), moved(&GLIDER, -4, -3));
    assert_eq!(read("[M2]\n").population(), 0);
}

#[test]
fn multi_state_nodes_are_read_where_two_states_suffice() {
    let quarters = "1 0 1 0 0\n1 0 0 1 0\n1 1 1 0 0\n1 1 0 0 0\n2 1 2 3 4\n";
    assert_eq!(
        cells(&read(&format!("[M2]\n{quarters}"))),
        moved(&GLIDER, -2, -1)
    );
    assert_eq!(
        cells(&read(&format!("[M2]\n{quarters}3 0 5 0 0\n4 0 0 6 0"))),
        moved(&GLIDER, -4, 1)
    );
    assert_eq!(cells(&read("[M2]\n#R LifeHistory\n1 2 3 4 0")), [(0, 0)]);
    assert_fails(
        parse("[M2]\n#R WireWorld\n1 0 3 0 0"),
        ErrorKind::Unsupported,
        "3:5: ",
    );
}

#[test]
fn a_level_60_file_round_trips_without_expanding() {
    let text = blocks(60);
    let pattern = read(&text);
    assert_eq!(
        (pattern.population(), pattern.generation()),
        (4 << (2 * 57), 77)
    );
    let board = pattern.to_stepper().unwrap();
    assert!(board.as_hashlife().is_some());
    assert_eq!(
        life_io::to_string(&*board, Format::Macrocell).unwrap(),
        text
    );
    assert_eq!(
        crate::support::cells_in(&pattern, Rect::new(0, 0, 8, 8)),
        [(1, 2), (2, 2), (1, 3), (2, 3)]
    );

    assert_fails(pattern.to_grid(), ErrorKind::Limit, "HashLife");
    assert_fails(pattern.to_sparse(), ErrorKind::Limit, "HashLife");
    assert_fails(read(&blocks(17)).to_sparse(), ErrorKind::Limit, "HashLife");
    for format in [Format::Rle, Format::Life106, Format::Cells] {
        assert_fails(
            life_io::to_string(&*board, format),
            ErrorKind::Limit,
            "macrocell",
        );
    }
}

#[test]
fn faults_are_named_and_placed() {
    for (body, message) in [
        (
            "*$\n4 1 2 0 0",
            "3:5: node 2 refers to node 2, which is not an earlier one",
        ),
        (
            "*$\n5 1 0 0 0",
            "3:3: node 2 has level 5, so its children must have level 4",
        ),
        (
            "*$\n65 0 0 0 0",
            "3:1: expected a leaf, or a level from 1 to 64",
        ),
        ("*$\n4 1 0 0", "3:8: expected the number of a node"),
        ("*$\n4 1 0 0 0 0", "3:11: "),
        ("........*$", "2:9: a leaf has more than 8"),
        ("$$$$$$$$*", "2:9: "),
        (".*o$", "2:3: "),
        ("#G soon", "line 2: "),
    ] {
        assert_fails(parse(format!("[M2]\n{body}")), ErrorKind::Invalid, message);
    }
    assert_fails(
        parse(blocks(64)),
        ErrorKind::Invalid,
        "line 65: node 62 has a live cell off the plane",
    );
    assert_fails(
        parse("[M2]\n#FRAMES 2 0 2^0\n"),
        ErrorKind::Unsupported,
        "timeline",
    );
}
