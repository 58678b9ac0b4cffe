//! Stepping, and what is printed.

use std::fs;
use std::path::Path;

use life_core::{Edges, stream};

use crate::support::{Desk, GLIDER, GUN, drawn, soup, summary};

#[test]
fn one_step_is_drawn_by_default() {
    let outcome = Desk::with(&[]).pipe("[[1,1,0],[0,1,1],[1,0,1],[0,1,0]]", "-");
    assert_eq!(
        outcome.text(),
        "###\n..#\n#.#\n.#.\ngeneration 1, population 7\n"
    );
    assert_eq!(outcome.errors, "");
}

#[test]
fn bounded_backends_honour_every_mix_of_flags_and_files() {
    let (start, text) = soup(70, 20);
    let (top, bottom) = text.split_at(71 * 7);
    let desk = Desk::with(&[("all", &text), ("top", top), ("bottom", bottom)]);
    for mix in 0..8 {
        let (mut grid, mut flags) = (start.clone(), String::new());
        if mix & 1 != 0 {
            grid = grid.with_edges(Edges::Wrap);
            flags += " --wrap";
        }
        if mix & 2 != 0 {
            grid.pin_corners();
            flags += " --corners";
        }
        if mix & 4 != 0 {
            grid = grid.with_rule("B36/S23".parse().unwrap());
            flags += " --rule HighLife";
        }
        grid.advance(9);
        for (backend, files) in [
            ("auto", "top bottom"),
            ("dense", "all"),
            ("stream", "top bottom"),
            ("stream", "-"),
        ] {
            let command = format!("{files} --steps 9 --backend {backend}{flags}");
            let expected = drawn(&grid);
            assert_eq!(desk.pipe(&text, &command).text(), expected, "{command}");
        }
    }
}

#[test]
fn a_stream_runs_more_generations_than_one_pass_holds() {
    let (mut grid, text) = soup(400_000, 3);
    let steps = stream::max_generations(grid.width()) + 1;
    let desk = Desk::with(&[("wide.txt", &text)]);
    let outcome = desk.run(&format!("wide.txt -b stream -n {steps} -o wide.txt"));
    grid.advance(steps);
    assert_eq!(outcome.last_line(), summary(&grid));
    assert!(desk.read("wide.txt") == grid.to_string());
    assert_eq!(desk.file_count(), 1);
}

#[test]
fn unbounded_backends_agree_with_known_populations() {
    let desk = Desk::with(&[("r", "b2o$2o$bo!"), ("gun", GUN)]);
    for backend in ["auto", "sparse", "hashlife"] {
        let outcome = desk.run(&format!("r --steps 1103 --backend {backend}"));
        assert_eq!(outcome.last_line(), "generation 1103, population 116");
    }
    // Far enough that `auto` gives both backends a turn.
    let outcome = desk.run("gun --steps 1e8");
    assert_eq!(
        outcome.text(),
        desk.run("gun -n 100_000_000 -b hashlife").text()
    );
}

#[test]
fn auto_says_what_it_chose() {
    let desk = Desk::with(&[("gun", GUN)]);
    assert_eq!(
        desk.run("gun --steps 100 -o gun.mc").errors,
        "backend: sparse\n"
    );
    assert_eq!(desk.run("gun.mc").errors, "backend: hashlife\n");
    assert_eq!(
        desk.pipe("2000000o!", "- -o a.mc").errors,
        "backend: hashlife\n"
    );
    let far = desk.run("gun --steps 2^40");
    assert_eq!(
        far.text(),
        "generation 1099511627776, population 183251938004\n"
    );
    assert!(far.errors.ends_with("backend: hashlife\n"));
}

#[test]
fn a_change_of_edges_is_pointed_out() {
    let desk = Desk::with(&[("row", "###"), ("glider", GLIDER), ("row.cells", "OOO")]);
    let freed = desk.run("row --backend sparse");
    assert_eq!(freed.text(), "#\n#\n#\ngeneration 1, population 3\n");
    assert!(freed.errors.contains("edges are dropped"));
    assert!(
        desk.run("glider --wrap")
            .errors
            .contains("its own 3 × 3 cells; --size")
    );
    assert!(
        desk.run("row.cells -b stream")
            .errors
            .contains("its own 3 × 1 cells")
    );
}

#[test]
fn the_rule_flag_replaces_a_rule_that_is_not_found() {
    let desk = Desk::with(&[("brain", "x = 3, y = 1, rule = Lost:T5,5\n3o!")]);
    desk.run("brain").assert_error("`Lost.rule`");
    let outcome = desk.run("brain --rule Life -o -");
    assert!(outcome.text().contains("rule = B3/S23:T5,5"));
    assert_eq!(outcome.errors, "generation 1, population 3\n");
}

#[test]
fn cycles_give_their_period_and_displacement() {
    let desk = Desk::with(&[("glider", GLIDER), ("r", "b2o$2o$bo!")]);
    for backend in ["auto", "sparse", "hashlife"] {
        assert_eq!(
            desk.run(&format!("glider --cycle -b {backend}")).text(),
            ".#.\n..#\n###\nperiod 4, displacement (1, 1), from generation 0\n\
             generation 4, population 5\n"
        );
    }
    let blinker = desk.pipe("...\n###\n...", "- --cycle");
    assert!(blinker.text().contains("period 2, displacement (0, 0)"));
    let endless = desk.run("r --cycle --steps 50");
    assert!(endless.text().contains("no cycle within 50 generations"));
}

#[test]
#[ignore = "needs ../shared/data/aoc"]
fn advent_of_code_answers() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/aoc");
    let answers = fs::read_to_string(data.join("answers.tsv")).unwrap();
    let mut checked = 0;
    for line in answers.lines().skip(1) {
        let fields: Vec<_> = line.split('\t').collect();
        let desk = Desk::with(&[("input", &fs::read_to_string(data.join(fields[0])).unwrap())]);
        for (flag, answer) in [("", fields[1]), ("--corners", fields[2])] {
            for backend in ["dense", "stream"] {
                let outcome = desk.run(&format!("input --steps 100 -b {backend} {flag}"));
                assert_eq!(
                    outcome.last_line(),
                    format!("generation 100, population {answer}")
                );
            }
            checked += 1;
        }
    }
    assert_eq!(checked, 8);
}
