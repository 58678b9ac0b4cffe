//! Boards drawn in any two symbols, in brackets, or two characters wide.

use life_io::life_core::Grid;
use life_io::{Error, ErrorKind, Format, Hint, Reader};

use crate::support::{assert_fails, parse, read};
use crate::typed::draw;

fn draw_with(alive: &str, text: &str) -> Result<String, Error> {
    let reader = Reader::new().alive(alive);
    let grid = reader.read(text.as_bytes())?.to_grid()?;
    let mut rows = reader.read_rows(text.as_bytes())?;
    assert_eq!(Grid::from_source(&mut rows)?, grid);
    Ok(grid.to_string())
}

/// What starts a row, parts its cells, and ends it.
const LAYOUTS: [[&str; 3]; 5] = [
    ["", "", "\n"],
    ["", " ", "\n"],
    ["", ",", "\n"],
    ["[", "][", "]\n"],
    ["[\"", "\", \"", "\"],\n"],
];

#[test]
fn any_two_symbols_are_read_once_the_live_one_is_named() {
    const SYMBOLS: &str = "#.Oob012!%=$⬛🐟";
    let mut faults = Vec::new();
    for (alive, dead) in SYMBOLS
        .chars()
        .flat_map(|alive| SYMBOLS.chars().map(move |dead| (alive, dead)))
        .filter(|(alive, dead)| alive != dead)
    {
        for [start, gap, end] in LAYOUTS {
            for (title, board) in [
                ("", "####\n#..#\n.#..\n"),
                ("Data from a book\n", "....\n#.##\n....\n"),
            ] {
                let row = |row: &str| {
                    let symbol = |c| String::from(if c == '#' { alive } else { dead });
                    let cells: Vec<_> = row.chars().map(symbol).collect();
                    format!("{start}{}{end}", cells.join(gap))
                };
                let text = title.to_owned() + &board.lines().map(row).collect::<String>();
                let named = draw_with(&alive.to_string(), &text);
                if named.as_deref().ok() != Some(board) {
                    faults.push(format!("{text:?} with {alive} alive: {named:?}"));
                }

                // Some of these boards are valid RLE, or have the number `0.00` for a row.
                let is_within = |symbols: &str| symbols.contains(alive) && symbols.contains(dead);
                if is_within("b$!") || is_within("0.") {
                    continue;
                }
                // With no name, it is the board or its complement, or the error asks for one.
                let is_handled = match life_io::parse(&text).and_then(|it| it.to_grid()) {
                    Ok(grid) => [grid.to_string(), (!&grid).to_string()].contains(&board.into()),
                    Err(error) => {
                        let names = |symbol| error.message().contains(&format!("`{symbol}`"));
                        error.hint() == Some(Hint::NameLiveSymbols) && names(alive) && names(dead)
                    }
                };
                if !is_handled {
                    faults.push(format!(
                        "{text:?}: {:?}",
                        life_io::parse(&text).map_err(|it| it.to_string())
                    ));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn named_symbols_go_with_sizes_comments_and_words() {
    for (alive, text, board) in [
        ("ab", "a-b\n-b-", "#.#\n.#.\n"),
        ("a, b", "a-b\n-b-", "#.#\n.#.\n"),
        ("a", "2 3\nabb\n# a note\nbab", "#..\n.#.\n"),
        ("i", "Width: 3\nHeight: 1\nidd", "#..\n"),
        ("a", ",a,\na,,a", ".#.\n#.#\n"),
        ("a", "[\"abb\", \"bab\"]", "#..\n.#.\n"),
        ("a", "bb\nbb", "..\n..\n"),
        ("2", "[[0,2],[2,2]]", ".#\n##\n"),
        ("0", "TRUE,FALSE\nFALSE,FALSE", ".#\n##\n"),
        ("1", "1.0 0.0\n0.0 0.0", "#.\n..\n"),
        ("O", ".O\nO", ".#\n#.\n"),
    ] {
        assert_eq!(draw_with(alive, text).expect(text), board, "{text:?}");
    }
    let third = draw_with("a", "abb\nbac\nbba");
    assert_fails(
        third,
        ErrorKind::Invalid,
        "2:3: expected `a` or `b`, found `c`",
    );
    assert_fails(draw_with(" ", "#."), ErrorKind::Invalid, "no symbol");

    let with = |alive, text: &str| Reader::new().alive(alive).read(text.as_bytes()).unwrap();
    assert_eq!(with("b", "bo$2bo$3o!").population(), 5);
    assert_eq!(with("X", "XOO\nOOX").format(), Format::HashDot);
    assert_eq!(with("O", "XOO\nOOX").format(), Format::HashDot);
    assert_eq!(with("O", ".OO\nOO.").format(), Format::Cells);
}

#[test]
fn cells_in_brackets_are_never_one_column() {
    assert_eq!(draw("[ ][ ]\n[X][ ]").unwrap(), "..\n#.\n");
    assert_eq!(draw("[1][0][1]").unwrap(), "#.#\n");
    assert_eq!(draw("[1]\n[0]").unwrap(), "#\n.\n");
    for (text, message) in [
        ("[*][.]\n[*]", "row 2 has 1 cell"),
        ("[*][.]\n[*][.", "2:4: expected a cell in brackets"),
        ("[*][.]\n[*][?]", "2:5: "),
        ("[1]\n[0][1]", "2:4: if each cell has brackets"),
    ] {
        assert_fails(parse(text), ErrorKind::Invalid, message);
    }
}

#[test]
fn only_a_drawn_board_of_pairs_may_be_double_width() {
    assert!(read("##..\n####").may_be_double_width());
    assert!(read(&format!("{}##", "..".repeat(70))).may_be_double_width());
    for text in [
        "##..\n.##.",
        "##.\n##.",
        "##\n##",
        "..\n..",
        "1100",
        "# # . .",
        "OO..",
        "2o2b!",
    ] {
        assert!(!read(text).may_be_double_width(), "{text:?}");
    }
}
