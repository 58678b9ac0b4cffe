//! The programs in `examples`.
#![expect(dead_code, reason = "each `main` only reads its arguments")]

#[path = "../examples/jump.rs"]
mod jump;
#[path = "../examples/lights.rs"]
mod lights;
#[path = "../examples/pipe.rs"]
mod pipe;

use std::fs;

#[test]
fn lights_solves_the_puzzles_own_example() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, ".#.#.#\n...##.\n#....#\n..#...\n#.#..#\n####..\n").unwrap();
    let answers = |steps| lights::answers(file.path().to_str().unwrap(), steps).unwrap();
    assert_eq!((answers(4)[0], answers(5)[1]), (4, 17));
}

#[test]
fn jump_saves_a_far_generation() {
    let folder = tempfile::tempdir().unwrap();
    let [input, output] =
        ["r.rle", "r.mc"].map(|name| format!("{}/{name}", folder.path().display()));
    fs::write(&input, "b2o$2o$bo!").unwrap();
    assert_eq!(jump::jump(&input, 1 << 40, &output).unwrap(), 116);
    assert_eq!(life_io::open(output).unwrap().generation(), 1 << 40);
}

#[test]
fn pipe_keeps_the_format() {
    let mut output = Vec::new();
    pipe::step(&b"0,0,0\n1,1,1\n0,0,0\n"[..], &mut output, 3).unwrap();
    assert_eq!(output, b"0,1,0\n0,1,0\n0,1,0\n");
}

#[test]
fn the_shipped_soup_runs() {
    let soup = life_io::parse(include_str!("../examples/boards/soup.txt")).unwrap();
    let mut grid = soup.to_grid().unwrap();
    grid.advance(100);
    assert_eq!((grid.width(), grid.height()), (100, 100));
    assert_eq!(grid.population(), 1051);
}
