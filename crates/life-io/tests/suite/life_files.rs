//! RLE, plaintext, dblife, Life 1.05 and 1.06, PBM and apgcodes.

use life_io::life_core::{Edges, Rect, Rule, Stepper, Topology};
use life_io::{ErrorKind, Format};

use crate::support::{GLIDER, assert_fails, cells, cells_of, check, moved, parse, read};

#[test]
fn a_glider_reads_from_every_spelling() {
    use Format::*;
    for (text, format) in [
        ("x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n", Rle),
        ("x=3y=3\nbob$2bo$3o2!\n", Rle),
        (
            "  X = 3 Y = 3, Rule = b3 / s23, colour = red\n  bo $ 2bo $ 3o\n",
            Rle,
        ),
        (
            "y = 0, x = 0, rule = 23/3,\nbo$2\nbo$03o!\nOld comment, 3o$\n",
            Rle,
        ),
        (
            "Glider\nby R. K. Guy\nx = 3, y = 3\nbo$\n\n #C mid\n2 bo$3o!\n",
            Rle,
        ),
        ("#\n#####\n#Cno space\nx = 3, y = 3\nbx$2bz$yoo!\n", Rle),
        ("#C no header\nbo$2bo$3o!\n", Rle),
        ("bo$\n2bo$3o!\n", Rle),
        (".A$2.A$3A!\n", Rle),
        ("x = 3, y = 3, rule = LifeHistory\nBAD$2.C$EAC!\n", Rle),
        ("```\nx = 3, y = 3\nbo$2bo$3o!\n```\n", Rle),
        ("!Name: Glider\n.O\n..O\n!late comment\nOOO\n\n", Cells),
        ("!\n.*\n..o\n*O*\n", Cells),
        (".O\n..O\nOOO\n", Cells),
        ("! dblife\n.O\n2.O\n3O\n", Dblife),
        (
            "#Life 1.05\n#D text\n#N\n#P 0 1\n..*\n\n***\n#P 1 0\n*\n",
            Life105,
        ),
        ("#Life 1.05\n.*\n#P\n..*\n***\n", Life105),
        ("#P 0 0\n.*\n..*\n***\n", Life105),
        ("#Life 1.06\n2 2\n1\t0\n 2 +1\n0,2\n1 2\n1 2\n", Life106),
        (
            "P1\n# a comment\n3 # wide\n3\n0 1 0 0\n01111\nthe end\n",
            PbmPlain,
        ),
        ("P1\n#...\n#.#.\n3 3\n010001111\n", PbmPlain),
        ("P1\x0b3\x0b3\x0b010\x0b001111\n", PbmPlain),
        ("x = 3, y = 3, rule = LifeSuper\nHGX$JBpA$IKW!\n", Rle),
        ("xq4_456\n", Apgcode),
    ] {
        let utf16: Vec<u8> = format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        let texts = [
            text.into(),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace('\n', " \n"),
            format!("\u{feff}\n\n{text}"),
            text.trim_end().into(),
        ];
        for variant in texts.map(String::into_bytes).into_iter().chain([utf16]) {
            let shown = String::from_utf8_lossy(&variant);
            let pattern = parse(&variant).unwrap_or_else(|error| panic!("{shown:?}: {error}"));
            assert_eq!(
                (pattern.format(), &*cells(&pattern)),
                (format, &GLIDER[..]),
                "{shown:?}"
            );
            assert_eq!(pattern.rule().unwrap(), Rule::LIFE, "{shown:?}");
        }
    }
}

#[test]
fn faults_are_named_and_placed() {
    for (text, message) in [
        (
            "x = 3, y = 2\n3o$o?o!",
            "2:5: expected a count, `b`, `o`, `$` or `!`, found `?`",
        ),
        ("3o$o?o!", "1:5: "),
        ("x = 3, y = 2\n3o$o*o!", "2:5: "),
        ("x = 3, y = 2\n3o #o!", "2:4: "),
        ("x = 3, y = 2\n1 2o!", "2:3: "),
        ("x = 3, y = 2\no0bo!", "2:3: a count of 0"),
        (
            "x = 3, y = 2\n3o$2",
            "2:5: expected `b`, `o` or `$` after the count, found the end",
        ),
        ("x = 3, y = 2\n3o\nSome prose", "3:1: a cell has state 19"),
        ("x = 3, y = 2\n3O!", "2:2: a cell has state 15"),
        ("x = 3, y = 2\n3o\nx = 3, y = 2\n3o!", "3:3: "),
        ("x = 3, y = 2, rule =\n3o!", "expected a rule"),
        (
            "x = 3, y = 2, rule = B3/S23 3o$3o!",
            "1:29: expected a line break",
        ),
        ("x = -3, y = 2\n3o!", "1:5: "),
        (
            "x = 3, y = 2, rule = B3/S23:T10x6\n3o!",
            "1:22: expected a bounded grid",
        ),
        (
            "x = 3, y = 2, rule = B3/S23:S5,5\n3o!",
            "expected a bounded grid",
        ),
        ("#CXRLE Pos=1\nx = 3, y = 2\n3o!", "1:12: "),
        ("#CXRLE Gen=-1\nx = 3, y = 2\n3o!", "1:12: "),
        ("#CXRLE Pos=4611686018427387903,0\n2o!", "off the plane"),
        ("!Name: x\n.O\n.0.", "3:2: expected `O` or `.`, found `0`"),
        ("!\n3.O\n2.?", "3:3: "),
        ("#Life 1.05\n.*x", "2:3: expected `*` or `.`"),
        ("#Life 1.05\n#P 1\n*", "2:4: "),
        ("#Life 1.06\n1 2\n3\n", "3:1: expected two whole numbers"),
        ("#Life 1.06\n1 2 3\n", "2:1: "),
        (
            "#Life 1.06\n9223372036854775807 0\n",
            "line 2: a live cell lies off the plane",
        ),
        ("P1 2 2\n0 1 2 0", "2:5: "),
        ("P1 2 2\n0 1 1", "ends in row 2 of 2"),
        ("P1 2 1\n0 1\n1 0\n", "3:1: the bitmap has more pixels"),
        ("P4 8 2\na", "ends in row 2 of 2"),
        ("xs5_33", "says 5 live cells, but holds 4"),
        ("xq4_1?3", "1:6: "),
        ("xq4_1y", "1:7: "),
        ("xs4_33\nxp2_7", "2:1: "),
    ] {
        let error = parse(text).expect_err(text);
        assert!(error.to_string().contains(message), "{text:?}: {error}");
        assert_eq!(error.kind(), ErrorKind::Invalid, "{text:?}");
    }
}

#[test]
fn rle_keeps_position_generation_and_words() {
    let pattern = parse(b"#CXRLE Pos=-5,7 Gen=1234\n#N Glider\n#O Ekstr\xf6m\n#C one\n#c two\nx = 3, y = 3\nbo$2bo$3o!").unwrap();
    let board = pattern.to_stepper().unwrap();
    assert_eq!(
        (cells_of(&*board), board.generation()),
        (moved(&GLIDER, -5, 7), 1234)
    );
    let words = pattern.metadata();
    assert_eq!(
        (words.name.as_deref(), words.author.as_deref()),
        (Some("Glider"), Some("Ekström"))
    );
    assert_eq!(words.comments, ["one", "two"]);
    assert_eq!(
        cells(&read("#P -2 3\nx = 3, y = 3\nbo$2bo$3o!")),
        moved(&GLIDER, -2, 3)
    );
    assert_fails(
        parse("#CXRLE Gen=99999999999999999999\no!"),
        ErrorKind::Unsupported,
        "generation",
    );
}

#[test]
fn comments_of_any_length_stay_comments() {
    for comments in [
        format!("#C {}\n", "3o$".repeat(40_000)),
        "#C 3o$\n".repeat(20_000),
    ] {
        let pattern = life_io::parse(format!("{comments}x = 3, y = 3\nbo$2bo$3o!")).unwrap();
        assert_eq!(cells(&pattern), GLIDER);
    }
}

#[test]
fn rules_are_read_wherever_a_format_has_them() {
    for text in [
        "x = 1, y = 1, rule = HighLife\no!",
        "#r 23/36\nx = 1, y = 1\no!",
        "#r 23/3\nx = 1, y = 1, RULE = B36/S23History\no!",
        "#Life 1.05\n#R 23/36\n*",
        "#Life 1.06\n#R B36/S23\n0 0",
        "[M2]\n#R B36/S23\n*$",
        "xp2_7/b36s23",
    ] {
        assert_eq!(
            read(text).to_stepper().unwrap().rule().to_string(),
            "B36/S23",
            "{text:?}"
        );
    }
}

#[test]
fn bounded_grids_place_the_pattern_as_golly_does() {
    for (header, (dx, dy)) in [
        ("x = 3, y = 3, rule = B3/S23:T10,7", (4, 2)),
        ("x = 4, y = 4, rule = B3/S23:t10,7", (3, 1)),
        ("x = 0, y = 0, rule = B3/S23:T10,7", (0, 0)),
        ("x = 11, y = 3, rule = B3/S23:T10+10,7", (0, 0)),
        ("#CXRLE Pos=2,-3\nx = 3, y = 3, rule = B3/S23:T10,7", (7, 0)),
    ] {
        let board = read(&format!("{header}\nbo$2bo$3o!")).to_stepper().unwrap();
        assert_eq!(
            board.topology(),
            Topology::Bounded {
                width: 10,
                height: 7,
                edges: Edges::Wrap
            }
        );
        assert_eq!(cells_of(&*board), moved(&GLIDER, dx, dy), "{header}");
    }
    let square = read("x = 3, y = 3, rule = Life:P5\nbo$2bo$3o!");
    assert_eq!(
        square.to_stepper().unwrap().topology(),
        Topology::Bounded {
            width: 5,
            height: 5,
            edges: Edges::Dead
        }
    );
    assert_eq!(
        cells_of(&square.to_sparse().unwrap()),
        moved(&GLIDER, -1, -1)
    );
    for unbounded in ["B3/S23:", "B3/S23:T0,0"] {
        assert!(!read(&format!("x = 1, y = 1, rule = {unbounded}\no!")).is_bounded());
    }
    assert_fails(
        read("x = 3, y = 1, rule = B3/S23:P2,2\n3o!").to_stepper(),
        ErrorKind::Invalid,
        "do not fit",
    );
}

#[test]
fn what_life_core_cannot_run_opens_but_never_becomes_a_board() {
    for (rule, name) in [
        ("23/3/4", "Generations"),
        ("R2,C2,M1,S6..11,B7..9,NM", "Larger than Life"),
        ("Langtons-Loops", "rule table"),
        ("History", "History"),
        ("B3/S23:K10*,8", "a Klein bottle"),
        ("B3/S23:T0,8", "a cylinder"),
        ("B3/S23:T10+1,8", "a shifted torus"),
        ("B3/S23:S9", "a sphere"),
        ("B3/S23:C9,9", "a cross-surface"),
    ] {
        let pattern = read(&format!("x = 3, y = 3, rule = {rule}\nbo$2bo$3o!"));
        assert_eq!((pattern.population(), pattern.rule_text()), (5, Some(rule)));
        assert_fails(pattern.to_stepper(), ErrorKind::Unsupported, name);
        assert_fails(pattern.to_grid(), ErrorKind::Unsupported, name);
        assert_fails(pattern.to_sparse(), ErrorKind::Unsupported, name);
        assert_fails(pattern.to_hashlife(), ErrorKind::Unsupported, name);
    }
    assert_fails(
        read("x = 1, y = 1, rule = B9/S23\no!").to_grid(),
        ErrorKind::Invalid,
        "line 1: invalid rule",
    );
    assert_fails(
        read("x = 1, y = 1, rule = :T5,5\no!").to_grid(),
        ErrorKind::Invalid,
        "line 1: invalid rule",
    );
    assert_fails(
        read("x = 1, y = 1, rule = B0/S\no!").to_stepper(),
        ErrorKind::Unsupported,
        "B0",
    );
    assert_fails(
        parse("x = 2, y = 1, rule = LifeHistory\nAF!"),
        ErrorKind::Unsupported,
        "2:2: state 6",
    );
    assert_fails(
        parse("x = 2, y = 1, rule = 23/3/4\nAB!"),
        ErrorKind::Unsupported,
        "Generations",
    );
    assert_fails(
        parse("yl144_1_16_afb5f3db909e60548f086e22ee3353ac"),
        ErrorKind::Unsupported,
        "hold cells",
    );
}

#[test]
fn a_grid_is_the_declared_size_grown_to_the_cells() {
    let size = |text| read(text).to_grid().unwrap().topology().area();
    assert_eq!(size("x = 5, y = 1\no$7bo!"), Rect::new(0, 0, 8, 2));
    assert_eq!(size("x = 0, y = 0\n!"), Rect::new(0, 0, 0, 0));
    assert_eq!(size("#Life 1.06\n-5 -5\n-3 -4"), Rect::new(0, 0, 3, 2));
    assert_eq!(size("!\n\n.O..\n\n.\n\n"), Rect::new(0, 0, 4, 4));
}

#[test]
fn dead_rows_count_as_each_format_says() {
    assert_eq!(cells(&read("!\n\nO\n\n\nO")), [(0, 1), (0, 4)]);
    assert_eq!(cells(&read("\n\nO\r\n\nO")), [(0, 0), (0, 2)]);
    assert_eq!(cells(&read("!\n6k@!\n12.O\n\nO")), [(12, 1), (0, 3)]);
    assert_eq!(cells(&read("#Life 1.05\n*\n\n.\n*")), [(0, 0), (0, 2)]);
    assert_eq!(cells(&read("o$$o2$o!")), [(0, 0), (0, 2), (0, 4)]);
    assert_eq!(
        cells(&read("xp2_1w1y01yz1zz2")),
        [(0, 0), (3, 0), (8, 0), (48, 0), (0, 11)]
    );
}

#[test]
fn raster_bytes_may_look_like_text() {
    let grid = parse(b"P4 #c\n7 4\n\r\n#\xffP4 1 1\n\0")
        .unwrap()
        .to_grid()
        .unwrap();
    assert_eq!(grid.to_string(), "....##.\n....#.#\n..#...#\n#######\n");
}

#[test]
fn a_life_file_is_known_below_titles_and_banners() {
    for above in ["Glider\n", "#C hi\n\n", "# Day 1\nGlider\n"] {
        for signature in ["#Life 1.06", "#Life1.06", "# life 1.06", "Life 1.06"] {
            let pattern = read(&format!("{above}{signature}\n0 1\n1 1"));
            assert_eq!(cells(&pattern), [(0, 1), (1, 1)]);
        }
        let pattern = read(&format!("{above}#Life 1.05\n#R 23/36\n.*"));
        assert_eq!(
            (pattern.format(), pattern.rule_text()),
            (Format::Life105, Some("23/36"))
        );
    }
    for above in [
        "-----\n",
        "#.......\n",
        "!Name: Glider\n!\n",
        "# Life 1.06 copy\n",
    ] {
        assert_eq!(
            cells(&read(&format!("{above}x = 3, y = 3\nbo$2bo$3o!"))),
            GLIDER
        );
    }
    let past_the_head = format!("#N\n#O\n{}x = 3, y = 3\nbo$2bo$3o!", "#C\n".repeat(30_000));
    assert_eq!(cells(&life_io::parse(past_the_head).unwrap()), GLIDER);
}

#[test]
fn a_rule_line_needs_no_slash() {
    for rule in ["B36S23", "HighLife"] {
        let pattern = read(&format!("#R {rule}\nx = 1, y = 1\no!"));
        assert_eq!(pattern.rule().unwrap().to_string(), "B36/S23");
    }
}

#[test]
fn spaces_never_shift_a_row() {
    for text in ["#Life 1.05\n *\n***", "!\n O\n3O"] {
        assert_fails(
            parse(text),
            ErrorKind::Invalid,
            "3:1: this row is indented differently",
        );
    }
    assert_eq!(cells(&read("  #Life 1.05\n  .*\n  ..*\n  ***")), GLIDER);
}

#[test]
fn a_raster_is_never_read_as_text() {
    assert_fails(
        parse("\nP4\n8 1\n\r"),
        ErrorKind::Invalid,
        "2:1: a binary bitmap must start",
    );
}

#[test]
fn a_topology_given_later_acts_as_a_suffix_in_the_file() {
    for file in [
        "x = 3, y = 3, rule = @\nbo$2bo$3o!",
        "x = 4, y = 6, rule = @\nbo$2bo$3o!",
        "#CXRLE Pos=2,-3\nx = 3, y = 3, rule = @\nbo$2bo$3o!",
        "#Life 1.06\n#R @\n1 2",
        "[M2]\n#R @\n$.*$",
    ] {
        for text in ["B36/S23:T10,7", "B3/S23:P11", "Life:T0,0"] {
            let (rule, topology) = life_io::parse_rule(text).unwrap();
            let later = read(&file.replace('@', "B2/S")).with_rule(rule);
            let [later, within] = [
                later.with_topology(topology.unwrap()),
                read(&file.replace('@', text)),
            ]
            .map(|pattern| pattern.to_stepper().unwrap())
            .map(|board| (cells_of(&*board), board.topology(), board.rule()));
            assert_eq!(later, within, "{file:?} {text}");
        }
    }
    let error = life_io::parse_rule("B3/S23:K4,4").unwrap_err();
    assert_eq!((error.kind(), error.line()), (ErrorKind::Unsupported, None));
    assert!(!read("#.").with_topology(Topology::Unbounded).is_bounded());
}

#[test]
fn a_pattern_without_a_position_lies_in_the_middle_of_a_new_grid() {
    let topology = life_io::parse_rule("Life:P5,3").unwrap().1.unwrap();
    for file in [
        "x = 99, y = 1\n3o!",
        "x = 3, y = 1, rule = Life:S9\n3o!",
        "###",
    ] {
        let grid = read(file).with_topology(topology).to_grid();
        assert_eq!(
            grid.unwrap().to_string(),
            ".....\n.###.\n.....\n",
            "{file:?}"
        );
    }
    let too_wide = read("6o!").with_topology(topology);
    assert_fails(too_wide.to_grid(), ErrorKind::Invalid, "do not fit");
}

#[test]
fn a_binary_bitmap_may_have_any_comment_and_any_space() {
    for header in ["P4\n#..#\n8 1\n", "P4\x0b8\x0b1\x0b"] {
        assert_eq!(
            cells(&read(&format!("{header}\x0b"))),
            [(4, 0), (6, 0), (7, 0)]
        );
    }
}

#[test]
fn marked_states_count_by_their_parity_under_any_rule() {
    let table = Rule::from_fn(|block| block % 7 == 3).to_string();
    for base in [
        "B3/S2-i34q",
        "B2/S34H",
        "MAPxSuper",
        &table,
        &format!("{table}=="),
    ] {
        for suffix in ["", "Super", "History"] {
            let pattern = read(&format!("x = 1, y = 1, rule = {base}{suffix}:T9,8\no!"));
            let grid = pattern.to_grid().unwrap();
            assert_eq!((grid.rule(), grid.width()), (base.parse().unwrap(), 9));
        }
    }
    for state in (0..=26).filter(|&state| state != 6) {
        let pattern = parse(format!("[M2]\n#R B2-a/S12Super\n1 {state} 0 0 0"));
        assert_eq!(
            pattern.ok().map(|pattern| pattern.population()),
            (state < 26).then_some(state % 2)
        );
    }
    for (file, words) in [("LifeSuper\nF!", "state 6"), ("LifeHistory\nG!", "state 7")] {
        assert_fails(
            parse(format!("x = 1, y = 1, rule = {file}")),
            ErrorKind::Unsupported,
            words,
        );
    }
}

#[test]
fn a_no_break_space_is_a_space_but_in_a_comment() {
    for text in [
        "#CXRLE Pos=4,5\n#C_a b\n x = 3, y = 3, rule = B36/S23 \nbo$2bo$ \n 3o!",
        "#P 4 5\n#r 23/36\n#C_a b\nx_=_3,_y_=_3\nbo$2bo$3o!",
        "#Life_1.05\n#D_a b\n#R 23/36\n#P 4 5\n.* \n..*\n***",
        "[M2]\n#C_a b\n#R B36/S23\n$$$$.....*$......*$....***$\n4 0 0 0 1",
    ] {
        let pattern = read(&text.replace(' ', "\u{a0}").replace('_', " "));
        assert_eq!(cells(&pattern), moved(&GLIDER, 4, 5), "{text:?}");
        assert_eq!(pattern.rule().unwrap().to_string(), "B36/S23", "{text:?}");
        assert_eq!(pattern.metadata().comments, ["a\u{a0}b"], "{text:?}");
    }
}

#[test]
fn utf16_needs_no_byte_order_mark() {
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let units = "#N Glïder 🚀\nbo$2bo$3o!".encode_utf16();
        let pattern = parse(units.flat_map(bytes).collect::<Vec<_>>()).unwrap();
        assert_eq!(cells(&pattern), GLIDER);
        assert_eq!(pattern.metadata().name.as_deref(), Some("Glïder 🚀"));
    }
}

#[test]
fn blocks_may_come_in_any_order_and_overlap() {
    fn property(runs: Vec<(u8, u8, u8)>) {
        let mut text = String::from("#Life 1.05\n");
        let mut expected = std::collections::BTreeSet::new();
        for (x, y, len) in runs {
            let (x, y) = (i64::from(x) - 100, i64::from(y % 3));
            let len = len >> (len % 8);
            text += &format!("#P {x} {y}\n{}\n", "*".repeat(len.into()));
            expected.extend((x..x + i64::from(len)).map(|x| (y, x)));
        }
        let expected: Vec<_> = expected.into_iter().map(|(y, x)| (x, y)).collect();
        assert_eq!(cells(&life_io::parse(text).unwrap()), expected);
    }
    check(500, 20, property as fn(_));
}
