//! Faults that users reported in other Life programs.

use std::path::Path;

use life_io::ErrorKind;

use crate::support::{assert_fails, cells_of};

#[test]
fn every_reported_case_gives_its_value() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reported");
    let listed = |cells: Vec<(i64, i64)>| {
        let pairs: Vec<String> = cells.iter().map(|(x, y)| format!("{x},{y}")).collect();
        if pairs.is_empty() {
            "-".into()
        } else {
            pairs.join(" ")
        }
    };
    let cases = std::fs::read_to_string(folder.join("cases.tsv")).unwrap();
    assert_eq!(cases.lines().count(), 37);
    for case in cases.lines().skip(1) {
        let [file, _, population, before, steps, population_after, after] =
            case.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("{case:?} has not seven fields");
        };
        if file.ends_with(".gz") && !cfg!(feature = "gzip") {
            continue;
        }
        let opened = life_io::open(folder.join(file));
        if population == "-" {
            let error = opened.unwrap_err();
            assert_eq!(
                (error.path(), error.line(), error.column()),
                (Some(&*folder.join(file)), Some(2), Some(5))
            );
            continue;
        }
        let mut board = opened.expect(file).to_stepper().unwrap();
        assert_eq!(
            [board.population().to_string(), listed(cells_of(&*board))],
            [population, before],
            "{file}"
        );
        board.advance(steps.parse().unwrap()).unwrap();
        assert_eq!(
            [board.population().to_string(), listed(cells_of(&*board))],
            [population_after, after],
            "{file}"
        );
    }

    let cut = life_io::open(folder.join("62-cut-short.rle"));
    assert_fails(cut, ErrorKind::Invalid, "3:1: the file is cut short");
    let wide = life_io::open(folder.join("46-double-width.txt")).unwrap();
    assert_eq!((wide.population(), wide.may_be_double_width()), (8, true));
}
