//! The flags that make and shape a board.

use life_core::{Edges, Grid, Rect, Stepper, Transform};
use serde_json::json;

use crate::support::{Desk, GLIDER, drawn, soup};

#[test]
fn a_random_board_needs_no_file() {
    let desk = Desk::with(&[]);
    for (flags, density, seed) in [("", 0.5, 0), ("--density 0.2 --seed 7 -b stream", 0.2, 7)] {
        let mut grid = Grid::random(30, 20, density, seed).unwrap();
        grid.advance(3);
        let outcome = desk.run(&format!("--random 30x20 -n 3 {flags}"));
        assert_eq!(outcome.text(), drawn(&grid));
    }
}

#[test]
fn a_size_or_a_suffix_puts_the_pattern_in_the_middle() {
    let desk = Desk::with(&[("glider", GLIDER), ("matrix", ".#.\n..#\n###")]);
    let in_file = desk.pipe(
        "#CXRLE Pos=-1,-1\nx = 3, y = 3, rule = B3/S23:T20,9\nbo$2bo$3o!",
        "- -n 50",
    );
    assert_eq!(in_file.last_line(), "generation 50, population 5");
    for file in ["glider", "matrix"] {
        for flags in ["--size 20x9 --wrap", "-r B3/S23:T20,9"] {
            for backend in ["auto", "stream"] {
                let outcome = desk.run(&format!("{file} {flags} -b {backend} -n 50"));
                assert_eq!((outcome.text(), &*outcome.errors), (in_file.text(), ""));
            }
        }
    }
    let far = "#CXRLE Pos=900,-70\nx = 1, y = 1\no!";
    let flash = desk.pipe(far, "- --size 5x3 -r B0/S");
    assert!(flash.text().starts_with("#...#\n#...#\n#...#\n"));
    let torus = desk.run("--random 1x1 --density 1 -r B3/S23:T3,1 -n 0 -o -");
    assert!(torus.text().contains("B3/S23:T3,1"));
}

#[test]
fn a_transform_comes_before_the_crop_and_the_size() {
    let (start, text) = soup(70, 20);
    let desk = Desk::with(&[("soup", &text)]);
    let names =
        "identity rotate-right rotate-half rotate-left flip-x flip-y transpose anti-transpose";
    for (name, transform) in names.split(' ').zip(Transform::ALL) {
        let turned = start.transformed(transform).unwrap();
        let cropped = turned.window(Rect::new(3, 2, 10, 8)).unwrap();
        let mut grid = cropped.window(Rect::new(-1, -2, 12, 12)).unwrap();
        grid = grid.with_edges(Edges::Wrap);
        grid.advance(5);
        let flags = format!("--size 12x12 --wrap --crop 3,2,10,8 --transform {name} -n 5");
        for backend in ["auto", "stream"] {
            let outcome = desk.run(&format!("soup {flags} -b {backend}"));
            assert_eq!(outcome.text(), drawn(&grid), "{name} on {backend}");
        }
    }
}

#[test]
fn an_unbounded_pattern_is_turned_in_place_and_cropped_without_edges() {
    let desk = Desk::with(&[("glider", &format!("#CXRLE Pos=10,20\n{GLIDER}"))]);
    for backend in ["auto", "hashlife"] {
        let run = |flags| {
            desk.run(&format!(
                "glider --transform rotate-right {flags} -b {backend}"
            ))
        };
        assert!(run("-n 0").text().starts_with("#..\n#.#\n##.\n"));
        let blinker = json!({ "left": 9, "top": 21, "width": 3, "height": 1 });
        assert_eq!(run("--crop 5,20,6,3 --json").json()["bounds"], blinker);
    }
    let torus = desk.run("glider --crop 9,20,4,2 --wrap -n 0");
    assert!(torus.text().starts_with("..#.\n...#\ngeneration"));
}

#[test]
fn until_counts_from_the_generation_in_the_file() {
    let desk = Desk::with(&[("glider.rle", GLIDER)]);
    for end in [8, 8, 20] {
        let outcome = desk.run(&format!("glider.rle -o glider.rle --until {end}"));
        assert_eq!(outcome.text(), format!("generation {end}, population 5\n"));
    }
    assert!(desk.read("glider.rle").contains("Pos=5,5"));
}

#[test]
fn json_is_all_of_standard_output() {
    let desk = Desk::with(&[("a", ".....\n.###.\n....."), ("glider", GLIDER)]);
    let bounds = json!({ "left": 2, "top": 0, "width": 1, "height": 3 });
    for backend in ["dense", "stream"] {
        assert_eq!(
            desk.run(&format!("a --json -b {backend}")).json(),
            json!({ "backend": backend, "generation": 1, "population": 3, "bounds": bounds })
        );
    }
    assert_eq!(
        desk.run("glider --cycle --json").json()["cycle"],
        json!({ "period": 4, "displacement": [1, 1], "start": 0 })
    );
}
