//! More states, wider ranges and other surfaces.

use std::fs;

use life_core::Rect;
use life_io::image::{GifWriter, View};
use life_io::{Format, automata};
use serde_json::json;

use crate::support::{Desk, GLIDER, soup};

const WIRE: &str = "#N Wire\nx = 5, y = 1, rule = WireWorld\nBA3C!";
const SHIP: &str = "x = 2, y = 2, rule = /2/3\n2A$2B!";
/// A cell with no neighbour to its left or right turns from state 1 to 2, and back.
const BLINK: &str = "@RULE Blink\n@TABLE\nn_states:3\nneighborhood:oneDimensional\n\
                     symmetries:none\n1002\n2001\n";

#[test]
fn a_file_runs_with_no_flag_and_reports_each_state() {
    let desk = Desk::with(&[("wire", WIRE)]);
    let outcome = desk.run("wire -n 2");
    assert_eq!(
        outcome.text(),
        "CCBAC\ncells: 1 in state 1, 1 in state 2, 3 in state 3\ngeneration 2, population 5\n"
    );
    assert_eq!(outcome.errors, "backend: world\n");
    assert_eq!(
        desk.pipe(SHIP, "- --until 2^40 --json").json(),
        json!({
            "backend": "world", "background": 0, "counts": [0, 2, 2],
            "generation": 1_u64 << 40, "population": 4,
            "bounds": { "left": 0, "top": -1_i64 << 40, "width": 2, "height": 2 },
        })
    );
    let typed = desk.pipe("Rule: /2/3:K5*,3\n###\n", "- -n 0");
    assert!(typed.text().starts_with(".....\n.AAA.\n.....\n"));
    let empty = desk.pipe("x = 0, y = 0, rule = /2/3:T0,3\n!", "-");
    assert_eq!(empty.last_line(), "generation 1, population 0");
}

#[test]
fn every_family_and_surface_gives_what_the_library_does() {
    let desk = Desk::with(&[("soup", &soup(20, 20).1)]);
    for rule in [
        "345/2/4",
        "StarWars:K30*+1,24",
        "B36/S23:S25",
        "B3/S23:T0,20",
        "B026/S1:T0,0",
        "Bosco:T30,30",
        "R2,C3,S2-5,B4,N+:T0,0",
    ] {
        let (automaton, surface) = automata::Reader::new().parse_rule(rule).unwrap();
        let mut reader = automata::Reader::new().with_automaton(automaton);
        if let Some(surface) = surface {
            reader = reader.with_surface(surface);
        }
        let (mut world, _) = reader.open(desk.path("soup")).unwrap();
        world.advance(7).unwrap();
        desk.run(&format!("soup -r {rule} -n 3 -o a.mc.gz")).text();
        let outcome = desk.run("a.mc.gz --until 7 -o - --format rle");
        assert_eq!(
            outcome.text(),
            automata::to_string(&world, Format::Rle).unwrap()
        );
    }
}

#[test]
fn two_state_files_keep_their_backends() {
    let desk = Desk::with(&[
        ("glider", GLIDER),
        ("history", "x = 3, y = 1, rule = LifeHistory\nACE!"),
        ("bottle", "x = 3, y = 1, rule = B3/S23:K9,9\n3o!"),
        ("mcell", "#MCell 4.00\n#RULE 23/3\n#BOARD 9x9\n#L 3A"),
    ]);
    for (command, backend) in [
        ("glider --rules .", "sparse"),
        ("history", "sparse"),
        ("mcell", "dense"),
        ("glider -r B03/S23 --size 9x9", "dense"),
        ("glider -r B03/S23 --wrap", "dense"),
        ("bottle -r Life:T9,9", "dense"),
        ("bottle -r HighLife", "world"),
        ("glider -r B03/S23", "world"),
    ] {
        let report = desk.run(&format!("{command} --json")).json();
        assert_eq!(report["backend"], backend, "{command}");
    }
}

#[test]
fn b0_on_the_plane_draws_the_true_cells_and_names_the_background() {
    let outcome = Desk::with(&[]).pipe("o3bo!", "- -r B0/S");
    assert_eq!(
        outcome.text(),
        "...#...\n...#...\n...#...\n\
         the background is in state 1, and only the other cells are counted\n\
         generation 1, population 18\n"
    );
}

#[test]
fn rule_files_are_found_by_name_or_by_path() {
    let desk = Desk::with(&[("a", "x = 1, y = 1, rule = Blink\nA!"), ("cell", "o!")]);
    fs::create_dir(desk.path("rules")).unwrap();
    fs::write(desk.path("rules/Blink.rule"), BLINK).unwrap();
    fs::write(desk.path("rules/b"), "o!").unwrap();
    let missing = "a:1: unknown rule `Blink`: it is no notation or built-in name, \
                   and `Blink.rule` is not in `.`; --rules DIR adds a folder";
    desk.run("a").assert_error(missing);
    desk.run("a --info").assert_note(missing);
    for command in [
        "a --rules . --rules rules",
        "cell -r Blink --rules rules",
        "cell -r rules/Blink.rule",
        "cell -r rules/Blink.rule:P1,1",
        "rules/b -r Blink",
    ] {
        assert!(desk.run(command).text().starts_with("B\n"), "{command}");
    }

    desk.run("a --rules rules -o whole.rle").text();
    assert!(desk.run("whole.rle").text().starts_with("A\n"));
    desk.run("whole.rle -o named.mc")
        .assert_note("needs Blink.rule");

    fs::write(desk.path("rules/Blink.rule"), BLINK.replace("2001", "2009")).unwrap();
    for command in ["a --rules rules", "cell -r rules/Blink.rule"] {
        desk.run(command).assert_error("Blink.rule:7:4: ");
    }
}

#[test]
fn info_gives_the_states_the_surface_and_the_counts() {
    let desk = Desk::with(&[("wire", &WIRE.replace("World", "World:K9*,4"))]);
    assert_eq!(
        desk.run("wire --info").text(),
        "format: RLE\nrule: WireWorld\nname: Wire\nstates: 4\nrange: 1\nsize: 9 × 4\nedges: K9*,4\n\
         cells: 1 in state 1, 1 in state 2, 3 in state 3\ngeneration 0, population 5\n"
    );
    let report = desk.run("wire --info --json -r WireWorld:T9,4").json();
    assert_eq!(
        (&report["edges"], &report["counts"]),
        (&json!("wrap"), &json!([0, 1, 1, 3]))
    );
}

#[test]
fn info_describes_a_file_whatever_stops_it_from_running() {
    let desk = Desk::with(&[("Bad.rule", "@RULE Bad\n@TABLE\n?")]);
    let file = |rule| format!("x = 3, y = 1, rule = {rule}\n3o!");
    for (rule, flags, note) in [
        ("/2/3", "-n 5", "--steps with --info needs"),
        ("WireWorld", "-n 0", "--steps with --info needs"),
        ("B03/S23", "-n 5", "needs edges under B0"),
        ("B3/S23:K9,9", "-b dense", "--backend needs"),
        ("/2/3", "--corners", "--corners needs"),
        ("Lost", "-n 5", "unknown rule"),
        ("Bad", "", "Bad.rule:"),
        ("R2,C2,S99,B3", "", "invalid rule"),
        ("B3/S23:K2,2", "", "note: "),
    ] {
        fs::write(desk.path("a"), file(rule)).unwrap();
        let outcome = desk.run(&format!("a --info --json {flags}"));
        assert_eq!(outcome.json()["population"], 3, "{rule} {flags}");
        outcome.assert_note(note);
    }
    desk.pipe(&file("B9/S23"), "- --info").assert_error("B9");
}

#[test]
fn a_two_state_rule_in_any_notation_runs_on_the_two_state_boards() {
    let desk = Desk::with(&[]);
    for (suffix, flags) in [
        ("", "--cycle"),
        ("", "--objects"),
        ("", "--info -n 9"),
        ("", "-b hashlife -n 9"),
        (":T8,8", "-n 9 --json"),
    ] {
        let run = |rule| {
            let file = format!("x = 3, y = 3, rule = {rule}{suffix}\nbo$2bo$3o!");
            desk.pipe(&file, &format!("- {flags}")).text().to_owned()
        };
        let expected = run("B3/S23");
        assert_eq!(run("B3/S23/2"), expected, "{flags}");
        assert_eq!(run("R1,C0,M0,S2..3,B3..3,NM"), expected, "{flags}");
    }
}

#[test]
fn an_attached_rule_runs_or_gets_a_note() {
    let desk = Desk::with(&[]);
    let run = |header: &str, attached: &str, flags| {
        desk.pipe(&format!("x = 1, y = 1{header}\no!\n{attached}"), flags)
    };
    let own_wires = BLINK.replace("Blink", "WireWorld");
    for (header, attached) in [(", rule = wireworld", &*own_wires), ("", BLINK)] {
        let outcome = run(header, attached, "- -n 2");
        assert!(outcome.text().starts_with("A\n"), "{header}");
        assert_eq!(outcome.errors, "backend: world\n");
    }
    let colours = "@RULE Blink\n@COLORS\n1 9 8 7\n";
    for (header, attached, flags, population) in [
        (", rule = B3/S23", colours, "- --json", 0),
        (", rule = B3/S23", BLINK, "- --json", 0),
        ("", colours, "- --json", 0),
        ("", BLINK, "- --json -r Life", 0),
        (", rule = WireWorld", BLINK, "- --json", 1),
    ] {
        let outcome = run(header, attached, flags);
        assert_eq!(outcome.json()["population"], population, "{header}");
        outcome.assert_note("`@RULE Blink` is not used");
    }
}

#[test]
fn a_random_board_is_seeded_and_has_the_states_that_suit_its_rule() {
    let desk = Desk::with(&[]);
    let counts = |flags: &str| {
        let report = desk
            .run(&format!("--random 40x30 -n 0 --json {flags}"))
            .json();
        let counts = report["counts"].as_array().unwrap().iter();
        Vec::from_iter(counts.map(|count| count.as_u64().unwrap()))
    };
    let live = life_core::Grid::random(40, 30, 0.5, 0)
        .unwrap()
        .population() as u64;
    assert_eq!(counts("-r /2/3"), [0, live, 0]);
    assert_eq!(counts("-r B03/S23:T0,0"), [0, live]);
    let wires = counts("-r WireWorld --wrap");
    assert!(wires.iter().sum::<u64>() == live && wires[1..].iter().all(|&it| it > live / 4));
    assert_eq!(counts("-r WireWorld"), wires);
    assert_ne!(counts("-r WireWorld --seed 1"), wires);
}

#[test]
fn a_world_is_reshaped_as_a_two_state_board_is() {
    let text = "#CXRLE Pos=-3,4\nx = 7, y = 5, rule = RULE\nb3o$2bo$3o2bo!";
    let file = |rule| text.replace("RULE", rule);
    let desk = Desk::with(&[("two", &file("B3/S23")), ("more", &file("23/3/3"))]);
    for flags in [
        "--transform rotate-right",
        "--transform flip-x --size 9x8",
        "--transform anti-transpose --wrap",
        "--crop -2,4,3,9",
        "--crop -2,4,3,9 --wrap",
        "--crop -2,4,3,9 --size 11x11 --wrap",
        "--size 9x8 --transform rotate-half",
    ] {
        let run = |name| {
            desk.run(&format!("{name} {flags} -n 0 -o -"))
                .text()
                .to_owned()
        };
        let more = run("more").replace("23/3/3", "B3/S23");
        assert_eq!(
            more.replace('.', "b").replace('A', "o"),
            run("two"),
            "{flags}"
        );
    }
    let turned = desk.pipe(WIRE, "- --transform rotate-left -n 0");
    assert!(turned.text().starts_with("C\nC\nC\nA\nB\n"));
    let bottle = WIRE.replace("World", "World:K9*,4");
    desk.pipe(&bottle, "- --wrap")
        .assert_note("the surface K9*,4 becomes T9,4");
    // With edges, a file holds the true cells, even under B0 with S8.
    let boxed = desk.pipe("o!", "- -r R2,C2,S24,B0,24 --size 3x1 -n 0");
    assert!(boxed.text().starts_with(".#.\n"));
}

#[test]
fn other_formats_take_a_world_of_two_states() {
    let desk = Desk::with(&[("a", "....\n.###\n....\n....\n")]);
    let outcome = desk.run("a -r B3/S23:S4 -n 0 -o -");
    assert_eq!(outcome.text(), desk.read("a"));
    outcome.assert_note("cannot hold the rule B3/S23:S4");
    let outcome = desk.run("a -r /2/3 -n 0 -o -");
    assert_eq!(outcome.text(), "x = 4, y = 4, rule = /2/3:P4,4\n$.3A!\n");
}

#[test]
fn pictures_and_series_follow_a_world() {
    let desk = Desk::with(&[("ship", SHIP)]);
    let mut ship = automata::parse(SHIP).unwrap();
    let mut expected = Vec::new();
    let view = View::new(Rect::new(-1, -5, 4, 8)).cell_size(16);
    let mut gif = GifWriter::new(&mut expected, view).unwrap();
    for stride in [0, 2, 2] {
        ship.advance(stride).unwrap();
        gif.add_world(&ship).unwrap();
    }
    gif.finish().unwrap();
    desk.run("ship -n 4 --every 2 -o a.gif --series a.csv")
        .text();
    assert!(fs::read(desk.path("a.gif")).unwrap() == expected);
    assert_eq!(
        desk.read("a.csv"),
        "generation,population,left,top,width,height,state_1,state_2\n\
         0,4,0,0,2,2,2,2\n2,4,0,-2,2,2,2,2\n4,4,0,-4,2,2,2,2\n"
    );

    let mut expected = Vec::new();
    automata::write_png(&mut expected, &ship, View::of_world(&ship).cell_size(16)).unwrap();
    desk.run("ship -n 4 -o a.png").text();
    assert!(fs::read(desk.path("a.png")).unwrap() == expected);
}

#[test]
fn what_needs_two_states_says_so_before_any_work() {
    let desk = Desk::with(&[("wire", WIRE), ("glider", GLIDER)]);
    desk.run("--random 9x9 -o dir --format shards").text();
    for (command, cause) in [
        (
            "wire --cycle",
            "--cycle needs a rule of two states, and the rule is WireWorld",
        ),
        ("wire --objects", "--objects needs"),
        ("wire --corners", "--corners needs"),
        ("wire --find glider", "--find needs"),
        ("wire -b hashlife", "--backend needs"),
        ("wire -o new --format shards", "--format shards needs"),
        (
            "wire -n 2^60 -o a.csv",
            "CSV holds two states, and rule WireWorld has 4",
        ),
        ("wire -r Life", "wire:3:1: a cell has state 2"),
        ("glider -r B03/S23 -o a.txt", "has B0"),
        ("glider -r Bosco -b stream", "on the 3 × 3 block"),
        (
            "glider -r Life:K9,9 --cycle",
            "the plane, a box or a torus, and the rule is B3/S23:K9,9*",
        ),
        (
            "glider -r Life:K9,9 --transform flip-x",
            "--transform needs",
        ),
        ("--soups 1 -r /2/3", "--soups needs"),
        ("dir -r /2/3", "a folder of shards needs"),
        ("glider --rules wire", "wire: --rules needs a folder"),
        ("glider -r Lost", "--rule: unknown rule `Lost`"),
        ("glider -r lost.rule", "--rule: lost.rule: "),
        ("glider -r ../x", "invalid rule"),
        ("glider -r Bosco:S9", "reaches past the 3 × 3 block"),
    ] {
        desk.run(command).assert_error(cause);
        assert_eq!(desk.file_count(), 3, "{command}");
    }
}
