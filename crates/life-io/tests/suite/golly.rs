//! Golly reads what this crate writes.

use std::path::Path;
use std::process::Command;

use life_io::life_core::{Edges, Grid, Stepper};
use life_io::{Format, Metadata, Pattern, Writer};

use crate::round_trip::scattered;
use crate::support::{cells, cells_of, check, moved, read};

/// What `bgolly` prints last on the way to a generation: the population there.
fn run(file: &Path, generation: u64, out: Option<&Path>) -> String {
    let mut command = Command::new("bgolly");
    command.args(["-a", "HashLife", "-m", &generation.to_string()]);
    command.args(out.iter().flat_map(|out| [Path::new("-o"), out]));
    let output = command.arg(file).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let printed = String::from_utf8(output.stdout).unwrap();
    printed
        .lines()
        .rev()
        .find_map(|line| line.split_once(": "))
        .unwrap()
        .1
        .replace(',', "")
}

/// The board as Golly has it, some generations on. Macrocell shows where its cells are.
fn via_golly(board: &dyn Stepper, format: Format, generation: u64) -> Pattern {
    let folder = tempfile::tempdir().unwrap();
    let (ours, theirs) = (folder.path().join("ours"), folder.path().join("theirs.mc"));
    let mut metadata = Metadata::default();
    (metadata.name, metadata.comments) = (Some("A\n3o!".into()), vec!["*o$".repeat(9000)]);
    Writer::new(format)
        .metadata(&metadata)
        .save(&ours, board)
        .unwrap();
    run(&ours, generation, Some(&theirs));
    life_io::open(theirs).unwrap()
}

#[test]
#[ignore = "needs bgolly"]
fn golly_reads_unbounded_boards_to_the_same_cells() {
    fn property(mut runs: Vec<(i16, i8, u16)>, place: (i16, i16), is_conway: bool) {
        runs.push((0, 0, 5));
        let mut board = scattered(&runs, (place.0.into(), place.1.into()));
        board
            .set_rule(if is_conway { "Life" } else { "HighLife" }.parse().unwrap())
            .unwrap();
        for format in [
            Format::Rle,
            Format::Life105,
            Format::Life106,
            Format::Macrocell,
        ] {
            let back = via_golly(&board, format, 0);
            assert_eq!(
                (cells(&back), back.rule().unwrap()),
                (cells_of(&board), board.rule()),
                "{format}"
            );
        }
    }
    check(12, 40, property as fn(_, _, _));
}

#[test]
#[ignore = "needs bgolly"]
fn golly_runs_bounded_boards_to_the_same_cells() {
    for (width, height, edges, start) in [
        (10, 7, Edges::Wrap, 0),
        (33, 20, Edges::Dead, 5),
        (9, 9, Edges::Wrap, 50),
    ] {
        for format in [Format::Rle, Format::Macrocell] {
            let mut grid = Grid::random(width, height, 0.4, 1)
                .unwrap()
                .with_edges(edges);
            grid.set_generation(start).unwrap();
            let back = via_golly(&grid, format, start + 6);
            grid.advance(6);
            assert_eq!(
                moved(&cells(&back), width as i64 / 2, height as i64 / 2),
                cells_of(&grid),
                "{format}"
            );
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn golly_reads_a_huge_tree_to_the_same_population() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("blocks.mc");
    let board = read(&crate::macrocell::blocks(60)).to_hashlife().unwrap();
    life_io::save(&file, &board).unwrap();
    assert_eq!(run(&file, 0, None), board.population().to_string());
}
