//! Files that are damaged, or made to exhaust the reader.

use std::io::Read;

use life_io::life_core::{Grid, Stepper};
use life_io::{ErrorKind, Format, Hint, Limits, Reader, RowReader};

use crate::support::{Endless, GLIDER, assert_fails, cells_of, check, parse, read};

#[test]
fn huge_counts_are_refused_or_never_expanded() {
    assert_fails(
        parse("99999999999999999999o!"),
        ErrorKind::Invalid,
        "the count is larger than the plane",
    );
    assert_fails(
        parse("9999999999999999999o!"),
        ErrorKind::Invalid,
        "off the plane",
    );
    assert_fails(
        parse("9999999999999999999$o!"),
        ErrorKind::Invalid,
        "off the plane",
    );
    assert_fails(parse("999999999999o!"), ErrorKind::Limit, "Limits::cells");

    let line = read("4000000000o!");
    assert_fails(line.to_sparse(), ErrorKind::Limit, "HashLife");
    assert_eq!(line.to_stepper().unwrap().population(), 4_000_000_000);
}

#[test]
fn a_declared_size_is_never_trusted() {
    let glider = read("x = 1000000000, y = 1000000000\nbo$2bo$3o!");
    assert_eq!(cells_of(&*glider.to_stepper().unwrap()), GLIDER);
    assert_fails(glider.to_grid(), ErrorKind::Limit, "Limits::area");
    assert_fails(
        read("x = 1, y = 1, rule = Life:T1000000000\no!").to_stepper(),
        ErrorKind::Limit,
        "Limits::area",
    );
    assert_fails(
        parse("P4 1000000000 1000000000\n\x01"),
        ErrorKind::Limit,
        "row is longer",
    );
    assert_fails(
        parse("P4 1000000 1000000000\n\x01"),
        ErrorKind::Invalid,
        "ends in row 1",
    );
    assert_fails(
        parse("P4 0 1000000000000\n"),
        ErrorKind::Invalid,
        "no columns",
    );
    assert_fails(
        parse("1000000000 1000000000\n#.\n"),
        ErrorKind::Invalid,
        "size line",
    );
}

#[test]
fn an_error_names_the_limit_that_was_passed() {
    let mut limits = Limits::default();
    limits.memory = 20_000;
    let far_apart = format!("{}!", "o999b".repeat(200));
    let pattern = Reader::new()
        .limits(limits)
        .read(far_apart.as_bytes())
        .unwrap();
    let error = pattern.to_sparse().unwrap_err();
    assert_eq!(error.limit_name(), Some("memory"), "{error}");
    let back = life_io::Error::from(life_io::life_core::Error::from(error));
    assert_eq!(back.limit_name(), Some("memory"));

    limits.line = 1;
    let mut rows = RowReader::new(&b"##\n##"[..]).unwrap().limits(limits);
    let error = life_io::Error::from(Grid::from_source(&mut rows).unwrap_err());
    assert_eq!(error.limit_name(), Some("line"));
    assert_eq!(parse("#x\n#.").unwrap_err().limit_name(), None);
}

#[test]
fn advice_is_a_hint_and_no_part_of_the_message() {
    let far_apart = read("o999999$999999bo!").to_sparse().unwrap();
    let long = read("4000000000o!");
    let b0 = read("x = 1, y = 1, rule = B0/S\no!");
    for (error, hint) in [
        (parse(".#\n..#").err(), Hint::ReadAsPlaintext),
        (RowReader::new(&b"3o!"[..]).err(), Hint::ReadWhole),
        (long.to_sparse().err(), Hint::UseHashLife),
        (b0.to_sparse().err(), Hint::UseBoundedBoard),
        (
            life_io::to_string(&far_apart, Format::Csv).err(),
            Hint::WriteRleOrMacrocell,
        ),
    ] {
        let error = life_io::Error::from(life_io::life_core::Error::from(error.unwrap()));
        assert_eq!(error.hint(), Some(hint), "{error}");
        let limit = error.limit_name().map(|name| format!(" (Limits::{name})"));
        let advice = format!("{}; {hint}", limit.unwrap_or_default());
        assert_eq!(error.to_string(), error.without_advice() + &advice);
        assert!(!error.message().contains(';'), "{error}");
    }
}

#[test]
fn other_files_are_named() {
    assert_fails(
        parse(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"),
        ErrorKind::Unsupported,
        "a PNG image",
    );
    assert_fails(
        parse(b"P5 1 1 255\n\x07"),
        ErrorKind::Unsupported,
        "grey or colour",
    );
    assert_fails(
        parse(b"\x7fELF\x02\x01\x01\0\0\0"),
        ErrorKind::Unsupported,
        "binary data",
    );
    assert_fails(
        parse(b"\xff\xfe#\0."),
        ErrorKind::Invalid,
        "1:2: expected `#` or `.`",
    );
}

/// The start of a file, and what it then repeats for ever: text that adds nothing.
const JUNK: &[(&str, &str)] = &[
    ("", "\r"),
    ("", "\n"),
    ("", "#"),
    ("", "#C\n"),
    ("", "!\n"),
    ("0,1\n", ",,,,,,,,\n"),
    ("#.\n", "```\n"),
    ("O\n", "\n"),
    ("[", " "),
    ("!\n2.O\n", "9.9.\n"),
    ("x = 1, y = 1\n", "b"),
    ("x = 1, y = 1\n", "b$"),
    ("x = 1, y = 1\n", "99b"),
    ("x = 1, y = 1\n", "#R Life\n"),
    ("#Life 1.05\n", "#R 23/3\n"),
    ("#Life 1.06\n", "0 0\n"),
];

/// The same for text that adds cells, which only the size of a board can end.
const PRODUCTIVE: &[(&str, &str)] = &[
    ("", "0, 1\n"),
    ("", "# .  #\n"),
    ("", "#.\n"),
    ("O\n", "O\n.O\n"),
    ("[", "[1],"),
    ("[", "[0, 1, 1, 0],"),
    ("x = 1, y = 1\n", "ob"),
    ("x = 1, y = 1\n", "o b "),
    ("x = 1, y = 1\n", "o$"),
    ("x = 1, y = 1\n", "o9b"),
    ("x = 1, y = 1\n", "o999b"),
    ("#Life 1.05\n", "*.*\n"),
    ("[M2]\n", "*\n"),
    ("P1 999 999999999999\n", "0"),
    ("P4 8 999999999999\n", "a"),
];

#[test]
fn input_without_end_meets_a_limit() {
    let mut limits = Limits::default();
    (limits.bytes, limits.memory) = (1 << 19, 1 << 18);
    for &(start, unit) in JUNK.iter().chain(PRODUCTIVE) {
        let source = start.as_bytes().chain(Endless::new(unit.as_bytes()));
        assert_fails(
            Reader::new().limits(limits).read(source),
            ErrorKind::Limit,
            "limit",
        );
    }
}

#[test]
fn a_literal_without_end_or_cells_is_refused_soon() {
    for (start, unit) in [
        ("[[0],", "vec! "),
        ("[[0],", "//\n"),
        ("[[0],", "/**/"),
        ("[0", ";"),
        ("[]", " []"),
        ("[[0]]", ") "),
        ("[[0", " \u{a0}"),
    ] {
        let source = start.as_bytes().chain(Endless::new(unit.as_bytes()));
        assert_fails(
            Reader::new().read(source.take(1 << 20)),
            ErrorKind::Invalid,
            "without a cell",
        );
    }
}

#[test]
fn short_lines_without_cells_meet_a_limit_of_their_own() {
    let mut limits = Limits::NONE;
    limits.lines = 1000;
    for (start, unit) in [
        ("", ".\n"),
        ("O\n", ".\n"),
        ("[", "[0],"),
        ("#Life 1.05\n", ".\n"),
        ("#Life 1.06\n", "0 0\n"),
    ] {
        let source = start.as_bytes().chain(Endless::new(unit.as_bytes()));
        assert_fails(
            Reader::new().limits(limits).read(source),
            ErrorKind::Limit,
            "Limits::lines",
        );
    }
}

/// The default limits and a soup of 10^8 cells, both scaled down a thousand times.
#[test]
fn a_large_soup_is_read_back_from_every_format() {
    let mut limits = Limits::default();
    limits.bytes /= 1000;
    limits.lines /= 1000;
    limits.memory /= 1000;
    let grid = Grid::random(320, 320, 0.5, 1).unwrap();
    for &format in Format::ALL.iter().filter(|format| format.is_writable()) {
        let mut file = Vec::new();
        life_io::Writer::new(format)
            .write(&mut file, &grid)
            .unwrap();
        let read = Reader::new().limits(limits).read(&*file);
        let population = read.map(|pattern| pattern.population());
        assert_eq!(population.ok(), Some(grid.population()), "{format}");
    }
}

#[test]
fn each_limit_holds_in_each_format() {
    let grid = Grid::random(70, 70, 0.5, 1).unwrap();
    let (none, all) = (Limits::NONE, crate::rows::ROW_FORMATS.into_iter());
    for format in all.chain([
        Format::Rle,
        Format::Life105,
        Format::Life106,
        Format::Macrocell,
    ]) {
        let mut text = Vec::new();
        life_io::Writer::new(format)
            .write(&mut text, &grid)
            .unwrap();
        let mut tight = [
            ("bytes", none),
            ("line", none),
            ("cells", none),
            ("area", none),
            ("memory", none),
        ];
        (
            tight[0].1.bytes,
            tight[1].1.line,
            tight[2].1.cells,
            tight[3].1.area,
            tight[4].1.memory,
        ) = (99, 9, 99, 99, 99);
        for (field, limits) in tight {
            let pattern = Reader::new().limits(limits).read(&*text);
            let boards =
                pattern.and_then(|pattern| pattern.to_grid().and_then(|_| pattern.to_sparse()));
            assert_fails(boards, ErrorKind::Limit, &format!("Limits::{field}"));
        }
    }
}

#[test]
#[cfg(feature = "gzip")]
fn cut_or_damaged_gzip_is_always_an_error() {
    for text in [
        "x = 3, y = 3\nbo$2bo$3o!\n",
        "#.\n.#\n",
        "P1 1 1 1\nthe end",
    ] {
        let mut zipped = crate::support::gzip(text.as_bytes());
        assert_eq!(
            parse(&zipped).unwrap().population(),
            read(text).population()
        );
        for length in 2..zipped.len() {
            assert_fails(
                parse(&zipped[..length]),
                ErrorKind::Invalid,
                "gzip data is cut short or damaged",
            );
        }
        let checksum = zipped.len() - 8;
        zipped[checksum] ^= 1;
        assert_fails(parse(&zipped), ErrorKind::Invalid, "gzip");
    }
    let long = crate::support::gzip(format!("bo$2bo$3o!{}", "text\n".repeat(100_000)).as_bytes());
    assert_fails(
        life_io::parse(&long[..long.len() - 1]),
        ErrorKind::Invalid,
        "gzip",
    );
}

/// Best run in a release build, and under a cap such as `ulimit -v 1000000`.
#[test]
#[cfg(feature = "gzip")]
#[ignore = "decompresses gigabytes"]
fn gzip_that_expands_without_end_meets_a_default_limit() {
    use crate::support::gzip;

    for &(start, unit) in JUNK {
        let member = gzip(unit.repeat((1 << 20) / unit.len()).as_bytes());
        let outcome = Reader::new().read(
            gzip(start.as_bytes())
                .as_slice()
                .chain(Endless::new(&member)),
        );
        assert_fails(outcome, ErrorKind::Limit, "limit");
    }
}

#[test]
#[cfg(feature = "gzip")]
fn gzip_may_end_in_zeros_but_never_goes_on_without_contents() {
    use crate::support::gzip;

    let members = [gzip(b"#.\n"), gzip(b""), gzip(b".#\n")].concat();
    for zeros in [1, 7, 512, 40_000] {
        let mut padded = [members.clone(), vec![0; zeros]].concat();
        assert_eq!(parse(&padded).unwrap().population(), 2);
        padded.extend(gzip(b"##\n"));
        assert_fails(parse(&padded), ErrorKind::Invalid, "more follows the zeros");
    }
    let endless = members.as_slice().chain(std::io::repeat(0));
    assert_fails(Reader::new().read(endless), ErrorKind::Limit, "outgrows");
}

#[test]
fn a_rule_of_any_length_opens() {
    let with_rule = |rule: String| read(&format!("x = 1, y = 1, rule = {rule}\no!"));
    let spaces = " ".repeat(5000);
    let spaced = with_rule(format!("B36/{spaces}S23:T4,{spaces}5"));
    let grid = spaced.to_grid().unwrap();
    assert_eq!(
        (grid.rule().to_string(), grid.height()),
        ("B36/S23".into(), 5)
    );
    let unknown = with_rule("Name".repeat(5000));
    assert_eq!(unknown.population(), 1);
    assert_fails(unknown.to_sparse(), ErrorKind::Invalid, "a rule such as");
}

#[test]
fn a_board_is_too_wide_in_every_format_or_in_none() {
    let mut limits = Limits::default();
    limits.line = 1000;
    for format in crate::rows::ROW_FORMATS {
        for width in [1000, 1001] {
            let (grid, mut bytes) = (Grid::random(width, 2, 0.5, 1).unwrap(), Vec::new());
            life_io::Writer::new(format)
                .write(&mut bytes, &grid)
                .unwrap();
            let read = Reader::new().limits(limits).read(&*bytes);
            match read.and_then(|pattern| pattern.to_grid()) {
                Ok(back) => assert_eq!((width, back), (1000, grid), "{format}"),
                Err(error) => assert_eq!(
                    (width, error.limit_name()),
                    (1001, Some("line")),
                    "{format}"
                ),
            }
        }
    }
}

#[test]
fn damaged_files_never_panic_and_both_readers_agree() {
    const SAMPLES: [&str; 16] = [
        ",0,1,2\n0,1,0,1\n1,0,0,1\n",
        "2\n3\n#.#\n.#.\n",
        "Hi\n> [code].O\n> OOO[/code]\nBye",
        "Title\n3 2\n#.#\n.#.\n",
        "0,1,\n\"1\",0.0,\n,,\n",
        "0\t1\n\t1\n",
        "b = [[0, 1], // c\n [1, 0]];",
        "[\"#.\", '.#']",
        "!Name: a\n.O\n\nOO*\n",
        "!\n2.O\n3O\n",
        "#CXRLE Pos=-1,2 Gen=3\nx = 3, y = 3, rule = B3/S23:T9+0,8\nbo$2bo$\n#C\n3o!",
        "#Life 1.05\n#R 23/3\n#P -1 2\n.*\n3 4\n",
        "[M2]\n#G 1\n.*$*$\n1 0 1 1 0\n2 2 0 0 2\n3 3 0 0 0\n4 1 4 0 1\n",
        "P1 #c\n2 2\n0110",
        "P4\n9 2\nabcd",
        "xs4_33/b3s23",
    ];
    const PIECES: [&str; 16] = [
        "",
        "\n",
        "\r",
        " ",
        "\t",
        ",",
        "=",
        "\"",
        "#",
        "0",
        "1",
        "é",
        "[",
        "9223372036854775807",
        "-9223372036854775808",
        "4611686018427387904",
    ];
    fn property(sample: u8, edits: Vec<(u8, u8, u8)>) {
        let mut text = SAMPLES[usize::from(sample) % SAMPLES.len()]
            .as_bytes()
            .to_vec();
        for (at, piece, byte) in edits {
            let at = usize::from(at) % (text.len() + 1);
            let end = text.len().min(at + usize::from(byte % 3));
            let piece = PIECES
                .get(usize::from(piece % 20))
                .map_or(vec![byte], |piece| piece.as_bytes().into());
            text.splice(at..end, piece);
        }
        let mut limits = Limits::default();
        (limits.area, limits.cells) = (1 << 16, 1 << 16);
        let Ok(pattern) = Reader::new().limits(limits).read(&*text) else {
            return;
        };
        let (grid, tree) = (pattern.to_grid(), pattern.to_hashlife());
        assert!(
            grid.iter()
                .all(|grid| grid.population() == pattern.population())
        );
        assert!(tree.iter().all(|tree| tree.bounds() == pattern.bounds()));
        if let (true, Ok(grid)) = (pattern.format().is_row_by_row(), grid) {
            assert_eq!(
                Grid::from_source(&mut RowReader::new(&*text).unwrap()).unwrap(),
                grid
            );
        }
    }
    check(20_000, 5, property as fn(_, _));
}
