//! Folders of shards, as input and output.

use std::fs;

use life_core::{Edges, Rect, Stepper, StreamGrid};

use crate::support::{Desk, GLIDER, Running, drawn, soup, summary, wait_until};

#[test]
fn a_folder_keeps_all_and_only_stepping_in_place_changes_it() {
    let (start, text) = soup(70, 20);
    for backend in ["dense", "stream"] {
        let desk = Desk::with(&[("soup", &text)]);
        let mut grid = start.clone().with_edges(Edges::Wrap);
        grid.set_rule("B36/S23".parse().unwrap()).unwrap();
        grid.pin_corners();
        grid.advance(2);
        let flags = "--wrap --corners -r HighLife -n 2 -o dir --format shards";
        desk.run(&format!("soup {flags} -b {backend}")).text();

        let manifest = || fs::read(desk.path("dir/life.manifest")).unwrap();
        let (before, part) = (manifest(), grid.window(Rect::new(1, 1, 9, 4)).unwrap());
        assert_eq!(desk.run("dir -n 0").text(), drawn(&grid));
        assert_eq!(desk.run("dir -n 0 --crop 1,1,9,4").text(), drawn(&part));
        assert!(desk.run("dir --info").text().contains("format: shards"));
        desk.run("dir -n 0 -r Life -o a.rle").assert_note("pinned");
        desk.run("dir -o dir --crop 0,0,2,2")
            .assert_error("new folder");
        desk.run("dir -o dir -r Life --until 1")
            .assert_error("past --until");
        desk.run("soup -o dir --format shards")
            .assert_error("new or empty");
        grid.advance(7);
        for flags in ["dir", "dir -b dense", "dir -b stream"] {
            assert_eq!(desk.run(&format!("{flags} --until 9")).text(), drawn(&grid));
        }
        desk.run("dir --until 9 -o copy --format shards").text();
        assert_eq!(manifest(), before);

        for command in ["dir -o dir/ --until 9", "dir -o dir --until 9"] {
            assert_eq!(desk.run(command).last_line(), summary(&grid));
        }
        for folder in ["dir", "copy"] {
            assert_eq!(desk.run(&format!("{folder} -n 0")).text(), drawn(&grid));
        }
        assert_eq!(desk.file_count(), 4);
    }
}

#[test]
fn an_unbounded_pattern_gets_edges_in_an_empty_folder() {
    let desk = Desk::with(&[("glider", GLIDER)]);
    fs::create_dir(desk.path("dir")).unwrap();
    let outcome = desk.run("glider -n 40 -o dir --format shards");
    outcome.assert_note("--size");
    let board = StreamGrid::open(desk.path("dir")).unwrap();
    assert_eq!(
        (board.width(), board.generation(), board.population()),
        (3, 40, 5)
    );
}

#[test]
fn a_run_in_place_carries_on_after_a_kill() {
    let (mut grid, text) = soup(400_000, 8);
    let desk = Desk::with(&[("soup", &text)]);
    desk.run("soup -n 0 -o dir --format shards").text();
    let manifest = || fs::read(desk.path("dir/life.manifest")).unwrap();
    let before = manifest();
    let run = Running(desk.life("dir -o dir --until 1e9").spawn().unwrap());
    wait_until(|| manifest() != before);
    drop(run);

    let reached = StreamGrid::open(desk.path("dir")).unwrap().generation();
    assert!(reached > 0);
    grid.advance(reached + 3);
    let outcome = desk.run(&format!("dir -o dir --until {}", reached + 3));
    assert_eq!(outcome.last_line(), summary(&grid));
}

#[test]
fn an_empty_folder_is_filled_and_never_replaced() {
    let (grid, text) = soup(70, 20);
    for backend in ["dense", "stream"] {
        let desk = Desk::with(&[("soup", &text)]);
        // What a killed run leaves behind.
        fs::create_dir_all(desk.path("dir/.life-old.board/part")).unwrap();
        #[cfg(unix)]
        let identity =
            || std::os::unix::fs::MetadataExt::ino(&desk.path("dir").metadata().unwrap());
        #[cfg(unix)]
        let before = identity();
        let mut life = desk.life(&format!("../soup -n 0 -o . --format shards -b {backend}"));
        assert!(
            life.current_dir(desk.path("dir"))
                .output()
                .unwrap()
                .status
                .success()
        );
        #[cfg(unix)]
        {
            assert_eq!(identity(), before);
            let mut files = fs::read_dir(desk.path("dir")).unwrap();
            assert!(files.all(|file| file.unwrap().path().is_file()));
        }
        assert_eq!(desk.run("dir -n 0").text(), drawn(&grid));
    }
}

#[test]
fn a_refused_run_in_place_changes_no_setting() {
    let desk = Desk::with(&[("soup", &soup(70, 20).1)]);
    desk.run("soup -o dir --format shards").text();
    let manifest = || fs::read(desk.path("dir/life.manifest")).unwrap();
    let before = manifest();
    #[cfg(unix)]
    std::os::unix::fs::symlink("missing/a.csv", desk.path("link.csv")).unwrap();
    for (flags, error) in [
        ("-n 18446744073709551615", "generation"),
        #[cfg(unix)]
        ("--series link.csv", "link.csv"),
        ("--series missing/a.png", "missing"),
    ] {
        desk.run(&format!("dir -o dir -r B2/S --wrap {flags}"))
            .assert_error(error);
        assert_eq!(manifest(), before, "{flags}");
    }
}

#[test]
fn a_failed_run_in_place_frees_the_corners_again() {
    let desk = Desk::with(&[("a", "#...\n.##.\n....")]);
    desk.run("a -n 0 -o dir --format shards").text();
    let mut board = StreamGrid::open(desk.path("dir")).unwrap();
    board.pin(3, 2, false).unwrap();
    board.step().unwrap();
    let state = |it: StreamGrid| (it.window(it.topology().area()).unwrap(), it.pinned_cells());
    let before = state(board);
    desk.run("dir -o dir --corners -n 18446744073709551615")
        .assert_error("generation");
    assert_eq!(state(StreamGrid::open(desk.path("dir")).unwrap()), before);
}

#[test]
fn the_advice_for_a_cycle_in_place_can_be_followed() {
    let desk = Desk::with(&[("a", "...\n###\n...")]);
    desk.run("a -o dir --format shards").text();
    for backend in ["auto", "dense", "sparse", "stream"] {
        desk.run(&format!("dir -o dir --cycle -b {backend}"))
            .assert_error("leave out -o, or give it a new name");
    }
    for command in ["dir --cycle", "dir --cycle -o new --format shards"] {
        assert!(desk.run(command).text().contains("period 2"));
    }
}
