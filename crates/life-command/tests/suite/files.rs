//! Converting, pipes, and writing over the input.

use std::io;

use life_io::Format;

use crate::support::{Desk, GLIDER, GUN, Outcome, soup, summary};

#[test]
fn every_format_is_written_by_both_bounded_backends() {
    let (mut grid, text) = soup(30, 12);
    grid.advance(2);
    let desk = Desk::with(&[("soup", &text)]);
    for (output, flag, format) in [
        ("a.txt", "", Format::HashDot),
        ("a.CSV", "", Format::Csv),
        ("a.tsv", "", Format::Tsv),
        ("a.json", "", Format::Json),
        ("a.cells", "", Format::Cells),
        ("a.rle", "", Format::Rle),
        ("a.lif", "", Format::Life105),
        ("a.mc", "", Format::Macrocell),
        ("a.pbm", "", Format::Pbm),
        ("a.life106", "", Format::Life106),
        ("a.npy", "", Format::Npy),
        ("a.rle.gz", "", Format::Rle),
        ("a.txt", "--format 01", Format::ZeroOne),
        ("a.txt", "--format spaced", Format::Spaced),
        ("a.csv", "--format semicolons", Format::CsvSemicolon),
        ("a.lif", "--format life106", Format::Life106),
        ("a", "--format plain-pbm", Format::PbmPlain),
    ] {
        let expected = desk.path(&format!("expected-{output}"));
        life_io::Writer::new(format).save(&expected, &grid).unwrap();
        let expected = life_io::open(expected).unwrap().to_grid().unwrap();
        for backend in ["dense", "stream"] {
            let outcome = desk.run(&format!("soup -n 2 -b {backend} -o {output} {flag}"));
            assert_eq!(outcome.text(), summary(&grid) + "\n");
            let written = life_io::open(desk.path(output)).unwrap();
            assert_eq!(
                (written.format(), written.population()),
                (format, grid.population())
            );
            assert_eq!(
                written.to_grid().unwrap(),
                expected,
                "{output} by {backend}"
            );
            std::fs::remove_file(desk.path(output)).unwrap();
        }
    }
}

#[test]
fn names_and_comments_survive_a_chain_of_conversions() {
    let text = format!("#N Glider\n#O Someone\n#C It moves.\n{GLIDER}");
    let desk = Desk::with(&[("0.rle", &text)]);
    let metadata = life_io::parse(&text).unwrap().metadata().clone();
    assert_eq!(metadata.name.as_deref(), Some("Glider"));
    for (from, to, backend) in [
        ("0.rle", "1.mc", "auto"),
        ("1.mc", "2.lif", "auto"),
        ("2.lif", "3.cells", "auto"),
        ("3.cells", "4.pbm", "stream"),
        ("4.pbm", "5.rle", "stream"),
    ] {
        let outcome = desk.run(&format!("{from} --steps 0 -b {backend} -o {to}"));
        assert_eq!(outcome.last_line(), "generation 0, population 5");
        assert_eq!(
            life_io::open(desk.path(to)).unwrap().metadata(),
            &metadata,
            "{to}"
        );
    }
}

#[test]
fn a_pipe_carries_the_board_alone_in_the_format_that_came() {
    let desk = Desk::with(&[]);
    for flags in ["", "-b stream", "-b stream --corners"] {
        let outcome = desk.pipe("1;1\n1;0\n", &format!("- -o - {flags}"));
        assert_eq!(outcome.text(), "1;1\n1;1\n");
        assert_eq!(outcome.errors, "generation 1, population 4\n");
    }
    let block = desk.pipe("xs4_33", "- -n 0 -o -");
    assert!(block.text().ends_with("rule = B3/S23\n2o$2o!\n"));
}

#[test]
fn the_output_may_be_the_input_and_keeps_its_format() {
    for flags in ["", "-b stream", "-b stream --corners"] {
        let desk = Desk::with(&[("board.txt", "11\n10\n")]);
        desk.run(&format!("board.txt -o board.txt {flags}")).text();
        assert_eq!(
            (&*desk.read("board.txt"), desk.file_count()),
            ("11\n11\n", 1)
        );
    }
}

#[test]
fn a_fault_in_a_later_file_names_it_and_leaves_the_output_alone() {
    let desk = Desk::with(&[
        ("a", "#..\n.#.\n"),
        ("bad", "...\n...\n.?.\n"),
        ("wide", "#...\n"),
        ("out.txt", "old"),
    ]);
    for flags in ["", "-b stream", "-b stream --wrap"] {
        desk.run(&format!("a a bad -o out.txt {flags}"))
            .assert_error("bad:3:2:");
        desk.run(&format!("a wide -o out.txt {flags}"))
            .assert_error("wide:1");
        assert_eq!((&*desk.read("out.txt"), desk.file_count()), ("old", 4));
    }
}

#[test]
fn a_closed_pipe_is_a_quiet_success() {
    let desk = Desk::with(&[("soup", &soup(50, 50).1)]);
    for command in [
        "--help",
        "--completions bash",
        "soup",
        "soup -o -",
        "soup -o - --format rle",
        "soup -o - -b stream",
        "soup -o - -b stream --wrap",
        "soup -o - --format png",
        "soup -o - --format gif",
    ] {
        let (_, closed) = io::pipe().unwrap();
        let outcome = Outcome::of(desk.life(command).stdout(closed).spawn().unwrap());
        assert_eq!((outcome.text(), &*outcome.errors), ("", ""), "{command}");
    }
}

#[test]
fn what_a_format_drops_is_pointed_out() {
    let desk = Desk::with(&[("gun", GUN), ("a", "#.\n.#")]);
    for (command, note) in [
        ("gun -n 0 -o gun.txt", "gets dead edges"),
        ("gun -r HighLife -o gun.cells", "the rule becomes B3/S23"),
        (
            "a -r HighLife -b stream -o b.txt",
            "the rule becomes B3/S23",
        ),
        ("a --wrap -o b.csv", "no longer wrap"),
        ("a -o b.lif", "loses its edges"),
        ("a -b stream --until 2 -o b.txt", "the generation becomes 0"),
    ] {
        desk.run(command).assert_note(note);
    }
    for command in ["a -o b.txt", "a --wrap -r HighLife -o b.rle"] {
        assert_eq!(desk.run(command).errors, "");
    }
}

#[test]
fn the_input_format_can_be_named() {
    let desk = Desk::with(&[("ragged", ".x\n..x\nxxx"), ("row", "OOO")]);
    desk.run("ragged").assert_error("--input-format cells");
    let outcome = desk.run("ragged --input-format cells -n 4");
    assert_eq!(outcome.last_line(), "generation 4, population 5");
    let outcome = desk.run("row --input-format txt");
    assert_eq!(outcome.text(), ".#.\ngeneration 1, population 1\n");
}

#[test]
fn the_limits_hold_for_several_files_together() {
    // Text that adds no cell is the quickest way to a limit that streamed rows do not have.
    let comment = format!("#{}\n", "x".repeat(1 << 20));
    let padded = format!("P1\n{}1 1\n0\n", comment.repeat(130));
    let desk = Desk::with(&[("a.pbm", "P1\n1 1\n0\n"), ("b.pbm", &padded)]);
    let outcome = desk.run("a.pbm b.pbm -n 0");
    outcome.assert_error("adds no cell than the limit of 134217728 bytes; --no-limits");
}

#[test]
fn the_lines_above_a_board_give_its_rule_on_every_backend() {
    let board = "Rule: B36/S23\n###..\n#.#..\n#....\n.....\n";
    let desk = Desk::with(&[("a", board), ("torus", "Rule: B3/S23:T5,3\n###\n")]);
    for flags in [
        "",
        "-b stream",
        "-b stream --corners -n 1 --crop 0,0,5,4",
        "-b sparse",
    ] {
        let run = |rule| desk.run(&format!("a {rule} {flags}")).text().to_owned();
        assert_eq!(run(""), run("-r HighLife"), "{flags}");
        assert_ne!(run(""), run("-r Life"), "{flags}");
    }
    assert!(
        desk.run("torus")
            .text()
            .starts_with("..#..\n..#..\n..#..\n")
    );
    let streamed = desk.run("torus -b stream -r HighLife");
    streamed.assert_error("without --backend stream");
}

#[test]
fn alive_names_the_live_symbol() {
    let desk = Desk::with(&[("a", "+-+\n---\n+-+\n")]);
    desk.run("a")
        .assert_error("`+` and `-`, and either could be alive; name the live one with --alive");
    for backend in ["auto", "stream"] {
        let run = |symbol| desk.run(&format!("a --alive {symbol} -n 0 -b {backend}"));
        assert!(run('+').text().starts_with("#.#\n...\n#.#\n"));
        assert!(run('-').text().starts_with(".#.\n###\n.#.\n"));
    }
    desk.run("--random 3x3 --alive +").assert_error("--alive");
}

#[test]
fn alive_is_refused_where_the_symbols_are_fixed() {
    let desk = Desk::with(&[
        ("rle", "x = 2, y = 1\n2o!"),
        ("pbm", "P1 2 1 1 0\n"),
        ("drawn", "+-\n"),
    ]);
    for input in ["rle", "pbm", "pbm -b stream", "pbm pbm"] {
        desk.run(&format!("{input} --alive +"))
            .assert_error("--alive applies only to drawn boards");
    }
    let mixed = desk.run("pbm drawn --alive + -n 0");
    assert!(mixed.text().starts_with("#.\n#.\n"));
}

#[test]
fn cells_that_may_be_two_characters_wide_get_a_note() {
    let desk = Desk::with(&[
        ("wide", "██░░\n░░██\n████\n"),
        ("plain", "██░░\n░░██\n███░\n"),
    ]);
    for flags in ["", "-b stream", "-b stream --wrap", "--info"] {
        desk.run(&format!("wide {flags}"))
            .assert_note("two characters wide");
        assert_eq!(desk.run(&format!("plain {flags}")).errors, "");
    }
    assert_eq!(
        desk.run("wide -n 0").last_line(),
        "generation 0, population 8"
    );
}
