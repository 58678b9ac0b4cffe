//! Boards as people type them. Each goes through `parse` and `RowReader`, which must agree.

use life_io::life_core::Grid;
use life_io::{Error, ErrorKind, Format, Reader, RowReader};

use crate::support::{GLIDER, assert_fails, cells, check, parse, read};

pub(crate) const BOARD: &str = ".#..\n..#.\n###.\n";

#[track_caller]
pub(crate) fn draw(text: impl AsRef<[u8]>) -> Result<String, Error> {
    let whole = parse(&text)
        .and_then(|pattern| pattern.to_grid())
        .map(|grid| grid.to_string());
    let by_rows = RowReader::new(text.as_ref())
        .and_then(|mut rows| Ok(Grid::from_source(&mut rows)?.to_string()));
    assert_eq!(
        whole.as_ref().map_err(Error::to_string),
        by_rows.as_ref().map_err(Error::to_string)
    );
    whole
}

pub(crate) const FORMS: &[(&str, Format)] = &[
    (BOARD, Format::HashDot),
    ("-X--\n--X-\nXXX-\n", Format::HashDot),
    (".x..\n..x.\nxxx.\n", Format::HashDot),
    (".o..\n..o.\nooo.\n", Format::HashDot),
    (". * . .\n. . * .\n* * * .\n", Format::HashDot),
    (". # . .\n. . # .\n# # # .\n", Format::HashDot),
    ("□■□□\n□□■□\n■■■□\n", Format::HashDot),
    ("◻◼◻◻\n◻◻◼◻\n◼◼◼◻\n", Format::HashDot),
    ("░▓░░\n░░▓░\n▓▓▓░\n", Format::HashDot),
    ("0X00\n00X0\nXXX0\n", Format::HashDot),
    ("⬛🟩⬛⬛\n⬛⬛🟩⬛\n🟩🟩🟩⬛\n", Format::HashDot),
    ("⬜ 🟥 ⬜ ⬜\n⬜ ⬜ 🟥 ⬜\n🟥 🟥 🟥 ⬜\n", Format::HashDot),
    (
        "◼\u{fe0f}🟦◼\u{fe0f}◼\u{fe0f}\n◼◼🟦◼\n🟦🟦🟦◼\n",
        Format::HashDot,
    ),
    (
        "[.][*][.][.]\n[.][.][*][.]\n[*][*][*][.]\n",
        Format::HashDot,
    ),
    (
        "[ ][X][ ][ ]\n[ ][ ][X][ ]\n[X][X][X][ ]\n",
        Format::HashDot,
    ),
    (
        "[0] [1] [0] [0]\n[0] [0] [1] [0]\n[1] [1] [1] [0]\n",
        Format::ZeroOne,
    ),
    ("Width: 4\nHeight: 3\n.O..\n..O.\nOOO.\n", Format::HashDot),
    (",a,b,c,d\n0,0,1,0,0\n1,0,0,1,0\n2,1,1,1,0\n", Format::Csv),
    (
        "[[np.int64(0), np.uint8(1), 0, 0], [np.False_, 0, np.True_, 0], [np.float64(1.0), 1, 1, 0]]\n",
        Format::Json,
    ),
    ("Generation 1:\n3 4\n.*..\n..*.\n***.\n", Format::HashDot),
    ("4,3\n.*..\n..*.\n***.\n", Format::HashDot),
    ("4x3\n\n.O..\n..O.\nOOO.\n", Format::HashDot),
    ("3\n4\n.*..\n..*.\n***.\n", Format::HashDot),
    ("4\n\n3\n0 1 0 0\n0 0 1 0\n1 1 1 0\n", Format::Spaced),
    (",0,1,2,3\n0,0,1,0,0\n1,0,0,1,0\n2,1,1,1,0\n", Format::Csv),
    ("0,1,2,3\n0,1,0,0\n0,0,1,0\n1,1,1,0\n", Format::Csv),
    ("0,1,2,3\n0,0,1,0,0\n1,0,0,1,0\n2,1,1,1,0\n", Format::Csv),
    (
        "id,0,1,2,3\n7,,1.0,,\n8,,,1.0,\n9,1.0,1.0,1.0,\n",
        Format::Csv,
    ),
    (
        "\t0\t1\t2\t3\n0\t0\t1\t0\t0\n1\t0\t0\t1\t0\n2\t1\t1\t1\t0\n",
        Format::Tsv,
    ),
    (
        "   0  1  2  3\n0  0  1  0  0\n1  0  0  1  0\n2  1  1  1  0\n",
        Format::Spaced,
    ),
    (
        "Report,,,,\n,,,,\n,0.0,1.0,2.0,3e0\n0.0,0,1,0,0\n1.0,0,0,1,0\n2.0,1,1,1,0\n",
        Format::Csv,
    ),
    (".O..\n..O.\nOOO.\n", Format::Cells),
    ("0100\n0010\n1110\n", Format::ZeroOne),
    ("3 4\n0100\n0010\n1110\n", Format::ZeroOne),
    ("0 1 0 0\n0 0 1 0\n1 1 1 0\n", Format::Spaced),
    ("4 3\n0  1 0 0\n0 0 1  0\n1 1 1 0\n", Format::Spaced),
    (
        "0.000e+00 1.000e+00 0.000e+00 0.000e+00\n0. 0. 1. 0.\n1.0 1.0 1.0 -0.0\n",
        Format::Spaced,
    ),
    ("0,1,0,0\n0,0,1,0\n1,1,1,0\n", Format::Csv),
    ("0, 1, 0, 0,\n0, 0, 1, 0,\n1, 1, 1, 0,\n", Format::Csv),
    (
        "\"0\",\"1\",\"0\",\"0\"\n\"0\",\"0\",\"1\",\"0\"\n\"1\",\"1\",\"1\",\"0\"\n",
        Format::Csv,
    ),
    (
        "FALSE,TRUE,FALSE,FALSE\nFALSE,FALSE,TRUE,FALSE\nTRUE,TRUE,TRUE,FALSE\n",
        Format::Csv,
    ),
    (",1,,\n,,1,\n1,1,1,\n", Format::Csv),
    (",x,,\n,,x,\nx,x,x,\n", Format::Csv),
    (
        "sep=,\nReport,,,\n,,,\n0,1,0,0\n\n0,0,1,0\n1,1,1,0\n,,,\n",
        Format::Csv,
    ),
    ("a,b,c,d\n0,1,0,0\n0,0,1,0\n1,1,1,0\n", Format::Csv),
    ("0;1;0;0\n0;0;1;0\n1,0;1,0;1,0;0,0\n", Format::CsvSemicolon),
    ("0\t1\t0\t0\n0\t0\t1\t0\n1\t1\t1\t0\n", Format::Tsv),
    ("\t1\t\t\n\t\t1\t\n1\t1\t1\t\n", Format::Tsv),
    ("[[0,1,0,0],[0,0,1,0],[1,1,1,0]]\n", Format::Json),
    (
        "Input: board = [[0,1,0,0],[0,0,1,0],[1,1,1,0]]\n",
        Format::Json,
    ),
    (
        "[\n  [0, 1, 0, 0], // top\n  [0, 0, 1, 0],\n  [1, 1, 1, 0,],\n]\n",
        Format::Json,
    ),
    ("[0,1,0,0]\n[0,0,1,0]\n[1,1,1,0]\n", Format::Json),
    (
        "{\"board\": [[0,1,0,0],[0,0,1,0],[1,1,1,0]]}\n",
        Format::Json,
    ),
    ("[\".#..\", \"..#.\", \"###.\"]\n", Format::Json),
    (
        "[['.','#','.','.'],['.','.','#','.'],['#','#','#','.']]\n",
        Format::Json,
    ),
    ("((0,1,0,0),(0,0,1,0),(1,1,1,0))\n", Format::Json),
    (
        "let b: Vec<Vec<i32>> = vec![vec![0,1,0,0], vec![0,0,1,0], vec![1,1,1,0]];\n",
        Format::Json,
    ),
    (
        "const B: [[u8; 4]; 3] = [[0u8,1,0,0], [0,0,1,0], [1,1,1,0]];\n",
        Format::Json,
    ),
    (
        "int board[3][4] = {\n{0,1,0,0},\n{0,0,1,0},\n{1,1,1,0}\n};\n",
        Format::Json,
    ),
    (
        "int[][] board = new int[][]{{0,1,0,0},{0,0,1,0},{1,1,1,0}};\n",
        Format::Json,
    ),
    (
        "const B: &[&[u8]] = &[&[0,1,0,0], &[0,0,1,0], &[1,1,1,0]];\n",
        Format::Json,
    ),
    (
        "b := [][]int{{0,1,0,0}, {0,0,1,0}, {1,1,1,0}}\n",
        Format::Json,
    ),
    (
        "b = { /* a\n[1] */\n{0,1,0,0}, /**/\n{0,0,1,0},\n{1,1,1,0}};\n",
        Format::Json,
    ),
    (
        "np.array([[0,1,0,0], # 1st\n[0,0,1,0], #next\n[1,1,1,0]], dtype = int)\n",
        Format::Json,
    ),
    ("x = [0 1 0 0; 0 0 1 0; 1 1 1 0];\n", Format::Json),
    ("glider = [0 1 0 0\n0 0 1 0;\n1 1 1 0];\n", Format::Json),
    (
        "[[0 1 0\n  0]\n [0 0 1\n  0]\n [1 1 1\n  0]]\n",
        Format::Json,
    ),
    (
        "[[0. 1. 0. 0.]\n [0. 0. 1. 0.]\n [1. 1. 1. 0.]]\n",
        Format::Json,
    ),
    (
        "[[False  True False False]\n [False False  True False]\n [ True  True  True False]]\n",
        Format::Json,
    ),
    (
        "array([[0, 1, 0, 0],\n       [0, 0, 1, 0],\n       [1, 1, 1, 0]], dtype=uint8)\n",
        Format::Json,
    ),
];

#[test]
fn every_form_gives_the_same_board_however_it_is_saved() {
    for &(text, format) in FORMS {
        assert_eq!(read(text).format(), format, "{text:?}");
        let indented: String = text.lines().map(|line| format!("   {line}\n")).collect();
        let texts = [
            text.into(),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace('\n', "\r\r\n"),
            text.replace('\n', "  \n"),
            text.replace('\n', "\u{a0}\n"),
            text.trim_end_matches('\n').into(),
            indented,
            format!("\u{feff}{text}"),
            format!("\n \n{text}\n  \n\n"),
            format!("My glider (small)\n\n{text}"),
            format!("# my board\n#C hi\n# Exported: 2015-05-12\n{text}"),
            format!("# Day 1\n# Generation 100\n--- Part 1 ---\n### Board ###\n{text}"),
            format!("#R 23/3\n{text}"),
            format!("Fox\n2024-01-01\n{text}"),
            format!("```text\n{text}```\n"),
        ];
        let units = || {
            format!("\u{feff}{text}")
                .encode_utf16()
                .collect::<Vec<_>>()
                .into_iter()
        };
        let utf16: [Vec<u8>; 2] = [
            units().flat_map(u16::to_le_bytes).collect(),
            units().flat_map(u16::to_be_bytes).collect(),
        ];
        for variant in texts.map(String::into_bytes).into_iter().chain(utf16) {
            let drawn = draw(&variant).map_err(|error| error.to_string());
            assert_eq!(
                drawn.as_deref(),
                Ok(BOARD),
                "{:?}",
                String::from_utf8_lossy(&variant)
            );
        }
    }
}

#[test]
fn small_boards_are_told_from_sizes_and_comments() {
    for (text, board) in [
        ("2 3\n010\n111", ".#.\n###\n"),
        ("1 1\n1 0", "##\n#.\n"),
        ("1 1\n1", "#\n"),
        ("1 1", "##\n"),
        ("1,1\n1,0", "##\n#.\n"),
        ("10\n01", "#.\n.#\n"),
        ("2\n10\n01", "#.\n.#\n"),
        ("2 1\n1 0", "#.\n"),
        ("1\n3\n010", ".#.\n"),
        ("3\n1\n1\n0\n1", "#\n.\n#\n"),
        ("1\n10\n0101010101", ".#.#.#.#.#\n"),
        ("1\n1\n1", "#\n#\n#\n"),
        ("0,1\n1,1", ".#\n##\n"),
        (",0,1\n0,1,", "..#\n.#.\n"),
        ("#", "#\n"),
        ("#\n#\n.", "#\n#\n.\n"),
        ("###\n###", "###\n###\n"),
        ("...\n...", "...\n...\n"),
        ("TRUE\nFALSE", "#\n.\n"),
        (",,\n,1,\n,,", "...\n.#.\n...\n"),
        ("\t\t\n\t1\t\n\t\t\n", "...\n.#.\n...\n"),
        ("0,1\n,\n1,0", ".#\n..\n#.\n"),
        ("\t0\t1\t\n\t1\t0\t\n", ".#\n#.\n"),
        ("\t.#\n\t#.\n", ".#\n#.\n"),
        ("\t##\n\t##\n", "##\n##\n"),
        ("\t0 1\n\t1 0\t\n", ".#\n#.\n"),
        ("[0,1,1]", ".##\n"),
        ("&[&[0,0], &[0,0]]", "..\n..\n"),
        ("P1 board\n#.\n.#", "#.\n.#\n"),
        ("#.\n# Step 1\n.#", "#.\n.#\n"),
        ("#N Name\n!\n.O\nO.", ".#\n#.\n"),
        ("! note\n01\n10", ".#\n#.\n"),
        ("#.\n# the second row\n.#", "#.\n.#\n"),
    ] {
        assert_eq!(
            draw(text).map_err(|error| error.to_string()).as_deref(),
            Ok(board),
            "{text:?}"
        );
    }
}

#[test]
fn faults_are_named_and_placed() {
    for (text, message) in [
        ("#.#\n#x#", "2:2: expected `#` or `.`, found `x`"),
        ("#x#\n#.#", "1:2: expected `#` or `.`, found `x`"),
        ("x##\n#.#", "1:1: expected `#` or `.`, found `x`"),
        ("#?#\n#.#", "1:2: "),
        ("+++\n...\n...", "1:1: "),
        ("AAA\n...\n...", "1:1: "),
        ("n/a,n/a,1\n0,1,0", "1:1: "),
        ("NaN,NaN\n0,1", "1:1: "),
        ("0.5 0.75 0.25\n0 1 0", "1:1: "),
        ("stop\nbo$2bo$3o!", "1:1: "),
        (".$.\n.o.", "1:2: "),
        ("# nan .\n# . .", "1:3: "),
        ("[a,1]\n[1,0]", "1:2: "),
        ("[null,null]\n[1,0]", "1:2: "),
        ("[[0,1], /* open", "1:9: this comment does not end"),
        (".o!\no.o", "1:3: "),
        ("!10\n101", "1:1: expected a cell, found `!`"),
        ("!,1\n1,0", "1:1: "),
        ("[0,1]\n[]\n[1,0]", "line 2: row 2 has 0 cells"),
        ("OOa\n.O.", "1:3: "),
        ("■□■\n■é■", "2:2: "),
        ("#.#\n#,#\n...", "2:2: "),
        ("#.#\n# #\n...", "2:2: expected `#` or `.`, found a space"),
        ("012\n010", "1:3: expected `0` or `1`, found `2`"),
        ("210\n010", "1:1: expected `0` or `1`, found `2`"),
        ("1o1\n010", "1:2: "),
        ("2 2 2\n0 1 0", "1:1: "),
        ("0,1\n1,2", "2:3: "),
        ("n/a,1\n1,0", "1:1: expected `0` or `1`, found `n/a`"),
        ("0,0.5\n1,0", "1:3: "),
        ("001 000\n001 001", "1:"),
        ("#.#\n#.\n###", "line 2: row 2 has 2 cells, but row 1 has 3"),
        (
            "Title\n[[0,1],\n[1]]",
            "line 3: row 2 has 1 cell, but row 1 has 2",
        ),
        ("#.\n\n.#", "line 2: a blank line splits the rows"),
        ("#.\n.#\nThe end", "3:1: "),
        ("# #\n# #", "spaces are ambiguous"),
        (" #\n# ", "spaces are ambiguous"),
        (".O\n O", "indented differently"),
        ("", "the input is empty"),
        (" \n\t\n", "the input is empty"),
        ("hello", "1:1: expected rows of cells"),
        (
            "3 3\n010\n111",
            "line 1: the size line says 3 by 3, but 2 rows of 3 cells",
        ),
        (
            "2\n4\n010\n111",
            "line 1: the size line says 2 by 4, but rows of 3",
        ),
        (
            "0,1,2\n0,1\n1,0",
            "line 1: the header has 3 columns, but rows of 2",
        ),
        ("0,1,3\n0,1,0", "1:5: "),
        (
            ",0,1,2\n0,0,1,0\n1,0,2,0",
            "3:5: expected `0` or `1`, found `2`",
        ),
        (
            ",0,1,2\n0,0,1,0\n2,0,1,0",
            "line 3: the first column numbers the rows",
        ),
        (
            ".x\n..x\nxxx",
            "name the file `.cells`, or give the format `cells`",
        ),
        (".O.\n.x.", "2:2: expected `O` or `.`, found `x`"),
        ("5 5\n1 2\n2 3", "Life 1.06"),
        ("5 5\n1 0\n0 1", "Life 1.06"),
        ("5,5\n10,12\n2,3", "Life 1.06"),
        ("-1 0\n0 0\n1 0", "Life 1.06"),
        (
            "[[0 1 ... 1]\n [0 0 ... 1]]",
            "1:7: `...` stands for cells that were left out",
        ),
        (
            "[[0 1]\n ...\n [0 0]]",
            "2:2: `...` stands for cells that were left out",
        ),
        (
            "[[0,1],[1,0]",
            "1:13: expected `]`, found the end of the input",
        ),
        ("[[0,1},[1,0]]", "1:6: expected a cell or `]`"),
        ("[[0,,1]]", "1:5: "),
        ("[[null,1]]", "1:3: "),
        ("[[[0,1]]]", "two dimensions"),
        ("[[0,1],1]", "1:8: expected a row in brackets"),
        ("vec![vec![0; 5]; 5]", "1:12: "),
        (
            "Input: [[0,1]]\nOutput: [[1,0]]",
            "2:1: expected nothing after the board",
        ),
        ("[[0,1]]\n[[1,0]]", "2:1: a second board"),
        ("[\"#.\", \"#x\"]", "1:10: "),
    ] {
        let error = draw(text).expect_err(text);
        assert!(error.to_string().contains(message), "{text:?}: {error}");
        assert_eq!(error.kind(), ErrorKind::Invalid, "{text:?}");
    }
}

#[test]
fn a_rule_beside_the_rows_is_never_dropped() {
    for (text, message) in [
        (
            "{\"rule\": \"B36/S23\", \"cells\": [[0,1]]}",
            "keys beside the board",
        ),
        (
            "b = {'rule': 'B36/S23', 'cells': [[0,1]]}",
            "keys beside the board",
        ),
        ("#R 23/36\n.*.\n***", "line 1: rows of cells have no rule"),
        (
            "Title\n#r HighLife\n[[0,1]]",
            "line 2: rows of cells have no rule",
        ),
    ] {
        assert_fails(draw(text), ErrorKind::Unsupported, message);
    }
}

#[test]
fn dots_and_stars_are_plaintext_only_in_a_cells_file() {
    let folder = tempfile::tempdir().unwrap();
    for (name, format) in [("a.txt", Format::HashDot), ("a.CELLS", Format::Cells)] {
        let path = folder.path().join(name);
        std::fs::write(&path, ".*.\n***\n").unwrap();
        assert_eq!(life_io::open(path).unwrap().format(), format);
    }
    assert!(!read(".O.\nOOO").is_bounded());
    assert!(
        Reader::new()
            .format(Format::HashDot)
            .read(&b".O.\nOOO"[..])
            .unwrap()
            .is_bounded()
    );
}

#[test]
fn the_live_symbol_may_first_appear_far_down() {
    let dead = format!("{}\n", ".".repeat(99)).repeat(1000);
    for (symbol, format) in [('#', Format::HashDot), ('O', Format::Cells)] {
        let pattern = life_io::parse(format!("{dead}{}{symbol}\n", ".".repeat(98))).unwrap();
        assert_eq!(
            (pattern.format(), cells(&pattern)),
            (format, vec![(98, 1000)])
        );
    }
}

/// Only the first spelling of each state is known by sight, so another one above forces parsing.
#[test]
fn known_words_read_as_parsed_ones_do() {
    const WORDS: [[&str; 2]; 6] = [
        ["0.000000000000000000e+00", "1.000000000000000000e+00"],
        ["0", "1"],
        ["0.0", "1.0"],
        ["False", "True"],
        ["\"0\"", "\"1\""],
        ["", "1"],
    ];
    // What starts the board, starts a row, parts its cells, ends it, and ends the board.
    const LAYOUTS: [[&str; 5]; 7] = [
        ["", "", ", ", "\n", ""],
        ["", "", ";", "\n", ""],
        ["", "", "\t", "\n", ""],
        ["", " ", "  ", "\n", ""],
        ["[", "[", ",\n  ", "],\n", "]"],
        ["[", "[", " ", "]\n", "]"],
        ["[", "", ", ", "\n", "]"],
    ];
    const STRAYS: [&str; 10] = ["", " ", "\t", "\n", ",", "0", ".5", "x", "/**/", "/**/,"];

    fn property(words: usize, layout: usize, bits: u16, strays: Vec<(usize, usize)>) {
        let words = WORDS[words % WORDS.len()];
        let [start, open, gap, close, end] = LAYOUTS[layout % LAYOUTS.len()];
        let row = |cells: [&str; 4]| format!("{open}{}{close}", cells.join(gap));
        let cell = |index: usize| words[usize::from(bits >> index & 1)];
        let mut body: String = [0, 4, 8, 12]
            .map(|first| row([0, 1, 2, 3].map(|x| cell(first + x))))
            .concat();
        for (place, stray) in strays {
            body.insert_str(place % body.len(), STRAYS[stray % STRAYS.len()]);
        }
        let below = |[dead, alive]: [&str; 2]| {
            let above = row([alive, dead, dead, alive]).repeat(8);
            draw(format!("{start}{above}{body}{end}")).map_err(|error| error.to_string())
        };
        // An empty field is no word outside a sheet, and in one it bears on the margins.
        match (words[0], start, gap) {
            ("", "", ", " | ";" | "\t") => {
                assert_eq!(below(words), below(["''", "1e0"]), "{body:?}")
            }
            ("", ..) => {}
            _ => assert_eq!(below(words), below(["0e0", "1e0"]), "{body:?}"),
        }
    }
    check(3000, 3, property as fn(_, _, _, _));
}

#[test]
fn known_words_hide_no_comment_fault_or_limit() {
    assert_eq!(draw("[[#,.,#],\n[.,# note\n#,.]]").unwrap(), "#.#\n.#.\n");
    assert_fails(draw("□■□\n■■□\n■□ ■"), ErrorKind::Invalid, "3:3: ");
    assert_fails(draw("□■□\n■■□\n■□▢"), ErrorKind::Invalid, "3:3: ");
    let mut limits = life_io::Limits::default();
    limits.line = 100;
    let row = format!("[[{}?]]", "true, ".repeat(101));
    let outcome = Reader::new().limits(limits).read(row.as_bytes());
    assert_fails(outcome, ErrorKind::Limit, "100 cells");
}

#[test]
fn titles_become_comments() {
    for board in ["#.\n.#", "b = [[1,0],\n[0,1]]", "{\n\"b\": [[1,0]]}"] {
        let pattern = read(&format!("Day 18\n# my board\n{board}"));
        assert_eq!(pattern.metadata().comments, ["Day 18", "my board"]);
    }
}

#[test]
fn short_rows_are_plaintext_by_the_name_of_the_file_or_of_the_format() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.cells");
    let open = |text: &str| {
        std::fs::write(&path, text).unwrap();
        life_io::open(&path)
    };
    for symbol in ["#", "x", "X", "@", "■", "o"] {
        let text = ".x\n..x\nxxx\n".replace('x', symbol);
        let named = Reader::new().format(Format::Cells).read(text.as_bytes());
        for pattern in [named.unwrap(), open(&text).unwrap()] {
            assert_eq!(
                (pattern.is_bounded(), &*cells(&pattern)),
                (false, &GLIDER[..])
            );
        }
        let mut rows = RowReader::open_all([&path]).unwrap();
        assert_eq!(rows.format(), Format::Cells);
        assert_eq!(
            Grid::from_source(&mut rows).unwrap().to_string(),
            ".#.\n..#\n###\n"
        );
    }
    assert_eq!(cells(&open("x.\n\n\n.x").unwrap()), [(0, 0), (1, 3)]);
    assert!(open(".x.\n..x\nxxx").unwrap().is_bounded());
    assert_fails(open(".x\n..x\nx?x"), ErrorKind::Invalid, "3:2: ");
    assert_fails(open("x.\n .x\nx"), ErrorKind::Invalid, "row 3 has 1 cell");
}
