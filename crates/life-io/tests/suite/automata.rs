//! Files of more states, wider ranges and other surfaces.

use std::fs;
use std::ops::ControlFlow;

use life_io::automata::life_automata::{Automaton, Surface, World};
use life_io::automata::{self, Contents, Reader, Writer};
use life_io::life_core::{Rect, Rule, Run};
use life_io::{ErrorKind, Format, Hint, Limits};

use crate::support::{Trickle, assert_fails, check};

/// Each cell of state 1 turns to 2, and then back.
const BLINK: &str = "@RULE Blink\n@TABLE\nn_states:3\nneighborhood:oneDimensional\n\
                     symmetries:none\n1002\n2001\n@COLORS\n1 9 8 7\n";

pub(crate) fn runs(world: &World) -> Vec<(Run, u8)> {
    let mut runs = Vec::new();
    world.for_each_run(Rect::ALL, &mut |run, state| {
        runs.push((run, state));
        ControlFlow::Continue(())
    });
    runs
}

/// Each cell's `x`, `y` and state.
fn cells(world: &World) -> Vec<(i64, i64, u8)> {
    let of_run =
        |(run, state): (Run, u8)| (0..run.len as i64).map(move |i| (run.x + i, run.y, state));
    runs(world).into_iter().flat_map(of_run).collect()
}

#[track_caller]
pub(crate) fn assert_same(found: &World, expected: &World, context: &str) {
    let summary = |world: &World| {
        let rule = world.automaton().to_string();
        (
            rule,
            world.surface(),
            world.generation(),
            world.background(),
        )
    };
    assert_eq!(summary(found), summary(expected), "{context}");
    assert!(runs(found) == runs(expected), "{context}");
}

/// Reads whole and a byte at a time, which must agree.
#[track_caller]
fn read(text: &str) -> World {
    let world = automata::parse(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    let slow = Reader::new().read(Trickle(text.as_bytes())).unwrap().0;
    assert_same(&slow, &world, text);
    world
}

#[test]
fn rle_has_every_state_up_to_255() {
    let world = read("x = 9, y = 2, rule = /2/256\noA.2X$bpA2\nyO!");
    let first_row = [(0, 0, 1), (1, 0, 1), (3, 0, 24), (4, 0, 24)];
    let second_row = [(1, 1, 25), (2, 1, 255), (3, 1, 255)];
    assert_eq!(cells(&world), [&first_row[..], &second_row].concat());
}

#[test]
fn a_world_comes_back_from_both_formats() {
    fn property(cells: Vec<(u8, u8, u8, u8)>, rule: u8, surface: u8, steps: u8) {
        let rules = [
            "B3/S23",
            "B026/S1",
            "AntiLife",
            "/2/3",
            "12/3/256",
            "WireWorld",
            "Bosco",
        ];
        let surfaces = [
            "",
            "",
            "P21,16",
            "T20,17",
            "K20*+1,16",
            "S21",
            "T0,16",
            "P21,0",
        ];
        let automaton = match rules.get(usize::from(rule) % 8) {
            Some(rule) => rule.parse().unwrap(),
            None => Automaton::from_rule_file(BLINK).unwrap(),
        };
        let surface: Surface = surfaces[usize::from(surface) % 8].parse().unwrap();
        let Ok(mut world) = World::new(automaton.clone(), surface) else {
            return;
        };
        if surface == Surface::PLANE && rule % 8 == 2 {
            world.set_background(1).unwrap();
        }
        for (x, y, len, state) in cells {
            let x = i64::from(x % 16) - if surface.width().is_none() { 40 } else { 0 };
            let (y, len) = ((y % 16).into(), (len % 5).into());
            let state = (usize::from(state) % automaton.states()) as u8;
            world.set_run(Run { x, y, len }, state).unwrap();
        }
        world.advance((steps % 3).into()).unwrap();
        for format in [Format::Rle, Format::Macrocell] {
            let text = automata::to_string(&world, format).unwrap();
            let is_wrapped = text.lines().all(|line| line.len() <= 70);
            assert!(is_wrapped || format == Format::Macrocell, "{text}");
            // Macrocell holds only the name of a rule file.
            let reader = match format == Format::Macrocell && automaton.rule_file().is_some() {
                true => Reader::new().with_automaton(automaton.clone()),
                false => Reader::new(),
            };
            assert_same(&reader.read(text.as_bytes()).unwrap().0, &world, &text);
        }
    }
    check(300, 60, property as fn(_, _, _, _));
}

/// These texts are what 0.1.2 wrote. They must always open, so never rewrite them.
#[test]
fn stored_files_open_and_are_written_alike() {
    let rle =
        format!("#CXRLE Pos=-3,-2 Gen=7\nx = 6, y = 4, rule = Blink:K6*,4\n.A$3.2B!\n{BLINK}");
    let world = read(&rle);
    assert_eq!(cells(&world), [(1, 0, 1), (3, 1, 2), (4, 1, 2)]);
    assert_eq!(automata::to_string(&world, Format::Rle).unwrap(), rle);

    let macrocell = "[M2] (life-io)\n#R /2/3\n#G 5\n1 1 2 0 0\n2 1 0 0 0\n3 2 0 0 0\n4 0 0 0 3\n";
    let world = read(macrocell);
    assert_eq!(cells(&world), [(0, 1, 1), (1, 1, 2)]);
    assert_eq!(
        automata::to_string(&world, Format::Macrocell).unwrap(),
        macrocell
    );
}

#[test]
fn every_two_state_file_gives_the_board_that_it_always_has() {
    for text in [
        "#.#\n.##\n...",
        "[[0,1],[1,1]]",
        ".O\n..O\nOOO",
        "xq4_153",
        "#Life 1.06\n-7 12\n5 5",
        "#CXRLE Pos=5,-9 Gen=4\nx = 3, y = 1, rule = B36/S23\n3o!",
        "x = 3, y = 1, rule = B3/S23:T9,6\n3o!",
        "x = 3, y = 1, rule = B03/S23:P9+0,6\n3o!",
        "x = 5, y = 1, rule = LifeHistory\nABCDE!",
        "[M2]\n#R B3/S23:T40,30\n.*$..*$***$\n4 0 0 0 1",
        "[M2]\n#R LifeHistory\n1 1 2 3 4\n2 1 0 0 1",
        "> x = 3, y = 1\n> 3o!",
        "Rule: B36/S23:T7,5\n##.\n.##",
        "#MCell 4.20\n#GAME Life\n#RULE 23/36\n#BOARD 9x6\n#WRAP 1\n#L 3A",
    ] {
        let board = life_io::parse(text).unwrap().to_stepper().unwrap();
        assert_same(&read(text), &World::from_stepper(&*board).unwrap(), text);
    }
}

#[test]
fn small_macrocell_roots_are_centred_as_with_two_states() {
    for nodes in [
        "1 0 0 0 S",
        "1 0 S 0 0\n2 0 0 1 0",
        "1 S 0 0 0\n2 1 0 0 0\n3 0 2 0 0",
    ] {
        let text = |state| format!("[M2]\n#R /2/3\n{}", nodes.replace('S', state));
        assert_eq!(
            read(&text("2")).bounds(),
            read(&text("1")).bounds(),
            "{nodes}"
        );
    }
}

#[test]
fn macrocell_is_never_expanded() {
    let line = |level: u32| format!("{level} {0} {0} {0} {0}\n", level - 1);
    let text = format!(
        "[M2]\n#R WireWorld\n1 3 3 3 2\n{}",
        String::from_iter((2..=60).map(line))
    );
    let world = automata::parse(&text).unwrap();
    assert_eq!(world.counts(), [0, 0, 1 << 118, 3 << 118]);
    let written = automata::to_string(&world, Format::Macrocell).unwrap();
    assert_eq!(written.lines().count(), 62);
    assert_fails(
        automata::to_string(&world, Format::Rle),
        ErrorKind::Limit,
        "macrocell",
    );
}

#[test]
fn mcell_gives_a_rule_a_board_and_comments() {
    let text = "#MCell 4.20\n#GAME Generations\n#RULE 345/2/60\n#BOARD 9x6\n#WRAP 1\n#SPEED 5\n\
                #D A ship\n#L A.B$2\n#L aAbC";
    let (world, metadata) = Reader::new().read(text.as_bytes()).unwrap();
    assert_eq!(world.surface(), Surface::torus(9, 6).unwrap());
    let expected = [(3, 2, 1), (5, 2, 2), (3, 3, 25), (4, 3, 25), (5, 3, 51)];
    assert_eq!(cells(&world), expected);
    assert_eq!(metadata.comments, ["A ship"]);

    let table = "#MCell 4.00\n#GAME Rules table\n#RULE 1,0,0\n#RULE 2,2\n#L BAC";
    assert_fails(
        automata::parse(table),
        ErrorKind::Unsupported,
        "Rules table",
    );
    let named = table.replace("#RULE 1", "#GOLLY WireWorld\n#RULE 1");
    assert_eq!(read(&named).counts(), [0, 1, 1, 1]);
}

#[test]
fn under_b0_a_file_on_the_plane_holds_what_differs_from_the_background() {
    for (rule, generation, background) in [
        ("B03/S23", 0, 0),
        ("B03/S23", 1, 1),
        ("B03/S238", 0, 1),
        ("B03/S238", 1, 1),
        ("B03/S238:T1,1", 0, 0),
    ] {
        let world = read(&format!(
            "#CXRLE Gen={generation}\nx = 1, y = 1, rule = {rule}\no!"
        ));
        assert_eq!(world.background(), background, "{rule}");
        assert_eq!(cells(&world), [(0, 0, 1 - background)], "{rule}");
    }
    let mut world = read("o!");
    world.set_background(1).unwrap();
    assert_fails(
        automata::to_string(&world, Format::Rle),
        ErrorKind::Unsupported,
        "background",
    );
}

#[test]
fn a_rule_is_looked_for_in_the_file_beside_it_in_folders_and_among_the_built_in() {
    let (home, folder) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let path = home.path().join("a.rle");
    let rule = |states: u8| {
        BLINK
            .replace("Blink", "WireWorld")
            .replace(":3", &format!(":{states}"))
    };
    let states = || {
        let (world, _) = Reader::new().rule_folder(&folder).open(&path).unwrap();
        world.automaton().states()
    };
    let pattern = "x = 1, y = 1, rule = WireWorld\nB!\n";
    fs::write(&path, pattern).unwrap();
    assert_eq!(states(), 4);
    fs::write(folder.path().join("WireWorld.rule"), rule(5)).unwrap();
    assert_eq!(states(), 5);
    fs::write(home.path().join("WireWorld.rule"), rule(6)).unwrap();
    assert_eq!(states(), 6);
    fs::write(&path, format!("{pattern}{BLINK}")).unwrap();
    assert_eq!(states(), 6, "the rule after the `!` has another name");
    fs::write(&path, format!("{pattern}{}", rule(7))).unwrap();
    assert_eq!(states(), 7);

    fs::write(home.path().join("Life.rule"), BLINK).unwrap();
    fs::write(&path, "x = 1, y = 1, rule = Life\no!").unwrap();
    assert_eq!(states(), 2, "a notation comes before any file");
}

#[test]
fn a_missing_or_faulty_rule_file_is_named() {
    let home = tempfile::tempdir().unwrap();
    let (path, rule) = (home.path().join("a.rle"), home.path().join("Blink.rule"));
    let pattern = "#C\nx = 1, y = 1, rule = Blink\nB!\n";
    fs::write(&path, pattern).unwrap();
    let open = || {
        Reader::new()
            .rule_folder("elsewhere")
            .open(&path)
            .unwrap_err()
    };
    let error = open();
    assert_eq!(
        (error.line(), error.hint()),
        (Some(2), Some(Hint::AddRuleFolder))
    );
    let places = format!(
        "`Blink.rule` is not in `{}` or `elsewhere`",
        home.path().display()
    );
    assert!(error.message().contains(&places), "{error}");

    let faulty = BLINK.replace("2001", "2007");
    fs::write(&rule, &faulty).unwrap();
    let error = open();
    assert_eq!((error.path(), error.line()), (Some(&*rule), Some(7)));
    fs::write(&path, format!("{pattern}{faulty}")).unwrap();
    let error = open();
    assert_eq!((error.path(), error.line()), (Some(&*path), Some(10)));
}

#[test]
fn a_rules_name_is_never_a_path() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("in")).unwrap();
    fs::write(home.path().join("x.rule"), BLINK).unwrap();
    let (path, absolute) = (home.path().join("in/a.rle"), home.path().join("x"));
    for name in ["../x", "..\\x", absolute.to_str().unwrap()] {
        fs::write(&path, format!("x = 1, y = 1, rule = {name}\nB!")).unwrap();
        let error = automata::open(&path).unwrap_err();
        assert_eq!(
            (error.kind(), error.line()),
            (ErrorKind::Invalid, Some(1)),
            "{error}"
        );
    }
}

#[test]
fn bad_input_gets_its_place_and_its_cause() {
    for (text, words) in [
        (
            "x = 3, y = 2, rule = /2/3\nAB$\n2CD!",
            "3:2: a cell has state 3, but the last of rule `/2/3` is 2",
        ),
        ("x = 3, y = 1\nAB!", "2:2: a cell has state 2"),
        (
            "x = 1, y = 1, rule = /2/256\nyP!",
            "2:1: a cell has state 256",
        ),
        (
            "[M2]\n#R /2/3\n1 0 2 0 0\n1 0 0 9 0\n2 1 2 0 0",
            "4:7: a cell has state 9",
        ),
        (
            "[M2]\n#R /2/3\n1 0 2 0 0\n2 1 0 0 0\n3 2 0 0 0\n*$\n4 3 4 0 0",
            "line 6: the file has both",
        ),
        (
            "x = 1, y = 1, rule = /2/400\nB!",
            "line 1: invalid rule `/2/400` at character 4",
        ),
        ("x = 1, y = 1, rule = JvN29\nB!", "JvN"),
        ("x = 1, y = 1, rule = LifeHistory\nF!", "state 6"),
        ("x = 9, y = 1, rule = /2/3:K4*,4\n9B!", "do not fit"),
        (
            "x = 1, y = 1, rule = B03/S23:T0,5\no!",
            "line 1: rule B03/S23",
        ),
        ("x = 2, y = 3, rule = /2/3\nAB", "cut short"),
        ("#MCell\n#BOARD 9\n#L A", "2:8: expected a size"),
        (
            "#MCell\n#L A\n#WRAP 1",
            "3:1: expected another line of cells",
        ),
        ("#MCell\n#L Ao", "2:5: expected `.`"),
    ] {
        let error = automata::parse(text).expect_err(text).to_string();
        assert!(error.contains(words), "{error} lacks {words:?}");
    }
}

#[test]
fn two_state_calls_still_refuse_more_states_and_point_here() {
    let error = life_io::parse("x = 2, y = 1, rule = /2/3\nAB!").unwrap_err();
    assert_eq!(
        (error.kind(), error.hint()),
        (ErrorKind::Unsupported, Some(Hint::UseAutomata))
    );
}

#[test]
fn limits_hold_for_worlds() {
    let text = format!("x = 0, y = 0, rule = /2/3\n{}!", "AB".repeat(5000));
    let mut few_cells = Limits::default();
    few_cells.cells = 9999;
    let mut little_memory = Limits::default();
    little_memory.memory = 9999;
    for (limits, name) in [(few_cells, "cells"), (little_memory, "memory")] {
        let error = Reader::new()
            .limits(limits)
            .read(text.as_bytes())
            .unwrap_err();
        assert_eq!(error.limit_name(), Some(name));
    }
}

#[test]
fn the_caller_may_replace_the_rule_and_the_surface() {
    let reader = Reader::new().with_surface("K5*,3".parse().unwrap());
    let reader = reader.with_automaton("/2/4".parse().unwrap());
    let text = "x = 3, y = 1, rule = Missing\nABC!";
    let (world, _) = reader.read(text.as_bytes()).unwrap();
    assert_eq!(cells(&world), [(1, 1, 1), (2, 1, 2), (3, 1, 3)]);

    let seeds: Rule = "B2/S".parse().unwrap();
    let contents = Contents::from(
        life_io::parse("x = 4, y = 2\n3o!")
            .unwrap()
            .with_rule(seeds),
    );
    assert_eq!(contents.area(), Rect::new(0, 0, 4, 2));
    assert_eq!(contents.surface().unwrap(), Surface::PLANE);
    let world = Reader::new().to_world(&contents).unwrap();
    assert_eq!(world.automaton().rule(), Some(seeds));
}

#[test]
fn a_refused_save_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.rle");
    fs::write(&path, "old").unwrap();
    let misnamed = Automaton::from_rule_file(&BLINK.replace("Blink", "B2")).unwrap();
    let world = World::new(misnamed, Surface::PLANE).unwrap();
    assert_fails(
        automata::save(&path, &world),
        ErrorKind::Unsupported,
        "change the name",
    );
    let as_csv = Writer::new(Format::Csv).save(&path, &read("o!"));
    assert_fails(as_csv, ErrorKind::Unsupported, "RLE or macrocell");
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(feature = "image")]
#[test]
fn pictures_are_in_the_rules_colours() {
    use life_io::image::{GifWriter, View};

    let mut world = read(&format!("x = 5, y = 1, rule = Blink:P5,1\nA3.B!\n{BLINK}"));
    let view = View::of_world(&world);
    let colors = |world: &World| -> Vec<u8> {
        (0..5)
            .flat_map(|x| world.automaton().color(world.get(x, 0)))
            .collect()
    };
    assert_eq!(colors(&world)[..3], [9, 8, 7]);

    let mut bytes = Vec::new();
    automata::write_png(&mut bytes, &world, view).unwrap();
    let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut pixels = [0; 15];
    decoder
        .read_info()
        .unwrap()
        .next_frame(&mut pixels)
        .unwrap();
    assert_eq!(pixels[..], colors(&world));

    let (mut bytes, mut expected) = (Vec::new(), Vec::new());
    let mut gif = GifWriter::new(&mut bytes, view).unwrap();
    for _ in 0..3 {
        gif.add_world(&world).unwrap();
        expected.push(colors(&world));
        world.step().unwrap();
    }
    gif.finish().unwrap();
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    // Both ends of the row change each time, so every frame is whole.
    let frames = options.read_info(&bytes[..]).unwrap().into_iter();
    let opaque = |frame: gif::Frame| {
        frame
            .buffer
            .chunks(4)
            .flat_map(|it| it[..3].to_vec())
            .collect()
    };
    let frames: Vec<Vec<u8>> = frames.map(|frame| opaque(frame.unwrap())).collect();
    assert_eq!(frames, expected);
}
