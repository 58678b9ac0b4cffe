//! The lines above a typed board: its rule, its size, and pandas' header.

use life_io::life_core::{Edges, Rule};
use life_io::{ErrorKind, Hint, Reader, RowReader};

use crate::support::{assert_fails, parse, read};
use crate::typed::{BOARD, FORMS, draw};

fn high_life() -> Rule {
    "B36/S23".parse().unwrap()
}

#[test]
fn a_rule_is_honoured_above_every_form() {
    for line in [
        "Rule: B36/S23",
        "RULES:23/36",
        "B36/S23",
        "b36s23",
        "B36/S23 (HighLife)",
        "Rule B36/S23",
        "# Rule: HighLife",
        "// rule = \"B36/S23\";",
        "Rule,B36/S23,,",
        "Rule: my own rule (B36/S23)",
        "Title\nWidth: 4, Height: 3, Rule: B36/S23\nGeneration: 7",
        "!Rule: B36/S23",
    ] {
        for (form, _) in FORMS {
            let text = format!("{line}\n{form}");
            assert_eq!(read(&text).rule().unwrap(), high_life(), "{text}");
            let rows = RowReader::new(text.as_bytes()).unwrap();
            assert_eq!(rows.rule().unwrap(), high_life(), "{text}");
            assert_eq!(draw(&text).unwrap(), BOARD, "{text}");
        }
    }
    for text in [
        "Rule: B36/S23\n[code]\n#.\n.#\n[/code]",
        "Rule: B36/S23\nx = 1, y = 1\no!",
    ] {
        assert_eq!(read(text).rule().unwrap(), high_life(), "{text}");
    }
}

#[test]
fn a_rule_is_honoured_beside_other_fields_and_the_line_stays_a_comment() {
    for line in [
        "Generation: 4, Rule: B36/S23",
        "Rule: 23/36, Generation: 4",
        "Rule: 23/36 Generation: 1",
        "Rule: HighLife, gen 4",
        "Rule: HighLife - a replicator",
        "Rule: HighLife; 4 generations",
        "Title: my glider Rule: HighLife",
        "Step 4 | rule = 23/36 | t = 4",
        "Glider (rule: HighLife)",
        "Generation,1,Rule,B36/S23,Width,4,Height,3",
        "Generation: 4, B36/S23",
        "B36/S23, gen 4",
        "B36/S23:T4,3, gen 4",
        "Rule: B36/S23:T4,3, Generation: 4",
    ] {
        let text = format!("{line}\n{BOARD}");
        let grid = read(&text).to_grid().expect(line);
        assert_eq!(grid.rule(), high_life(), "{line}");
        assert_eq!(grid.to_string(), BOARD, "{line}");
        assert_eq!(read(&text).metadata().comments, [line]);
    }
}

#[test]
fn punctuation_after_a_rule_is_not_part_of_it() {
    for (line, rule) in [
        ("Rules: Conway's", Rule::LIFE),
        ("Rules: Conway’s.", Rule::LIFE),
        ("Rules: Life.", Rule::LIFE),
        ("Rule: B3/S23.", Rule::LIFE),
        ("# Rules: HighLife.", high_life()),
        ("B36/S23.", high_life()),
    ] {
        let pattern = read(&format!("{line}\n{BOARD}"));
        assert_eq!(pattern.rule().expect(line), rule, "{line}");
    }
}

#[test]
fn ordinary_titles_stay_titles() {
    for title in [
        "Rules of Life",
        "Rules: see the manual",
        "Rules: standard",
        "Rules:",
        "Rule 2",
        "HighLife",
        "Seeds",
        "Generation: 7",
        "Width: as you like",
        "width = 800",
        "Widths: 5",
        "Rules: standard.",
        "Rules: n/a",
        "Rules: https://en.wikipedia.org/wiki/Life",
        "Rules: birth, survival and death",
        "Works in B3/S23, B36/S23",
        "Maximum rule: B378/S23",
        "Generation: 4, cell width: 9",
    ] {
        let pattern = read(&format!("{title}\n{BOARD}"));
        assert_eq!(pattern.metadata().comments, [title]);
        assert_eq!((pattern.rule_text(), pattern.generation()), (None, 0));
    }
    for comment in [
        "# Rules: https://en.wikipedia.org/wiki/Life",
        "# rules: TODO",
        "// Rule: B39/S23",
        "# In HighLife, B36/S23, it dies",
    ] {
        let pattern = read(&format!("{comment}\n{BOARD}"));
        assert_eq!(pattern.rule_text(), None, "{comment}");
    }
    let repeated = read("!B36/S23\n!Rule: HighLife\nO");
    assert_eq!(repeated.metadata().comments, ["Rule: HighLife"]);
    let saved = read("!Width: 9\n!Rule: unknown\n.O\nO\n");
    assert_eq!((saved.is_bounded(), saved.rule_text()), (false, None));
}

#[test]
fn a_rule_that_cannot_be_run_is_an_error_when_a_board_is_made() {
    for (rule, kind) in [
        ("B39/S23", ErrorKind::Invalid),
        ("23/39", ErrorKind::Invalid),
        ("Stains", ErrorKind::Unsupported),
        ("Stains, gen 4", ErrorKind::Unsupported),
        ("23/39, Generation: 4", ErrorKind::Invalid),
        ("B3, S23", ErrorKind::Invalid),
        ("B3/S2,3", ErrorKind::Invalid),
        ("23/3/4", ErrorKind::Unsupported),
    ] {
        let pattern = read(&format!("Title\nRule: {rule}\n{BOARD}"));
        assert_fails(pattern.to_grid(), kind, "line 2: ");
        assert!(pattern.with_rule(Rule::LIFE).to_grid().is_ok());
    }
}

#[test]
fn a_suffix_puts_the_rows_in_the_middle_of_its_grid() {
    for (suffix, board) in [
        ("T4,3", BOARD),
        ("T6,5", "......\n..#...\n...#..\n.###..\n......\n"),
    ] {
        let rule = format!("B36/S23:{suffix}");
        let text = format!("Rule: {rule}\n{BOARD}");
        assert_eq!(read(&text).rule_text(), Some(&*rule));
        let grid = read(&text).to_grid().unwrap();
        assert_eq!((&*grid.to_string(), grid.edges()), (board, Edges::Wrap));
        let by_rows = RowReader::new(text.as_bytes()).unwrap().rule();
        assert_eq!(by_rows.unwrap_err().hint(), Some(Hint::ReadWhole));
    }
}

#[test]
#[cfg(feature = "automata")]
fn a_world_takes_any_rule_and_surface_from_above_the_rows() {
    let text = format!("Rule: /2/3:K6*,5\n{BOARD}");
    assert_fails(read(&text).to_grid(), ErrorKind::Unsupported, "line 1: ");
    let world = life_io::automata::parse(text).unwrap();
    assert_eq!(world.automaton().states(), 3);
    assert_eq!(world.surface().to_string(), "K6*,5");
    assert_eq!(
        world.bounds(),
        Some(life_io::life_core::Rect::new(1, 1, 3, 3))
    );
}

#[test]
fn a_size_makes_the_board_bounded_and_must_match() {
    assert!(read("Height: 1\nOOO").is_bounded());
    assert!(!read("Rule: B36/S23\nOOO").is_bounded());
    for (lines, message) in [
        (
            "Width: 3\nHeight: 4",
            "line 1: this line gives a width of 3",
        ),
        (
            "Width: 4\nHeight: 4",
            "line 2: this line gives a height of 4",
        ),
        ("Width: 9, Height: 9, Generation: 0", "a width of 9"),
        ("Generation: 0, Height: 9.", "a height of 9"),
        ("# height: 2", "but the board below has a height of 3"),
        ("Width: 4\nWidth: 5", "line 2: this width differs"),
        ("B3/S23\nRule: Seeds", "line 2: this rule differs"),
    ] {
        for board in [BOARD, "[[0,1,0,0],[0,0,1,0],[1,1,1,0]]"] {
            let outcome = draw(format!("{lines}\n{board}"));
            assert_fails(outcome, ErrorKind::Invalid, message);
        }
    }
}

#[test]
fn several_files_have_the_rule_of_the_first() {
    let folder = tempfile::tempdir().unwrap();
    let open = |texts: [&str; 2]| {
        let paths = ["a", "b"].map(|name| folder.path().join(name));
        for (path, text) in paths.iter().zip(texts) {
            std::fs::write(path, text).unwrap();
        }
        Reader::new().open_all(paths)?.rule()
    };
    assert_eq!(open(["B36/S23\n#.", ".#"]).unwrap(), high_life());
    assert_eq!(
        open(["B36/S23\n#.", "Rule: HighLife\n.#"]).unwrap(),
        high_life()
    );
    let mixed = open(["#.", "B36/S23\n.#"]);
    assert_fails(mixed, ErrorKind::Invalid, "b:1: this rule differs");
}

#[test]
fn a_lone_empty_corner_marks_a_header() {
    for (text, board) in [
        (",0,1\n0,1,1\n1,1,0", "##\n#.\n"),
        (";0;1\n0;True;True\n1;True;False", "##\n#.\n"),
        ("\t0\t1\n0\t1\t1\n1\t1\t0", "##\n#.\n"),
        (",0,1,,\n0,1,1,,\n1,1,0,,", "##\n#.\n"),
        ("   0  1\n0  1  1\n1  1  0", "##\n#.\n"),
        ("   a  b\n0  1  1\n1  1  0", "##\n#.\n"),
        ("Title\n,left,right\n0,1,1\n1,1,0", "##\n#.\n"),
        ("\"\",\"V1\",\"V2\"\n\"1\",1,1\n\"2\",1,0", "##\n#.\n"),
        (",1,2\n1,1,1\n2,1,0", "##\n#.\n"),
        (",0\n0,1\n1,0", "#\n.\n"),
        (",0,1\n0,0,1", ".#\n"),
        // These leave their dead cells empty, or have no index.
        (",1\n1,1", ".#\n##\n"),
        (",x\nx,x", ".#\n##\n"),
        (",0,1\n0,,1\n1,1,0", "..#\n..#\n##.\n"),
        (",Title\n1,1\n1,0", "##\n#.\n"),
        ("  My board\n0 1 1\n1 1 0", ".##\n##.\n"),
    ] {
        assert_eq!(draw(text).expect(text), board, "{text:?}");
    }
}

#[test]
fn an_index_with_no_header_is_named() {
    for (text, place) in [("0,1,0\n1,0,0\n2,1,1", "3:1"), ("1\t1\t0\n2\t0\t0", "2:1")] {
        let message = parse(text).unwrap_err().to_string();
        assert!(message.starts_with(place), "{message}");
        assert!(message.contains("first column is an index"), "{message}");
    }
}
