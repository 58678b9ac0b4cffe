//! Patterns pasted from a forum or a mail.

use life_io::ErrorKind;

use crate::support::{GLIDER, assert_fails, cells, parse, read};
use crate::typed::{BOARD, FORMS, draw};

fn quoted(mark: &str, text: &str) -> String {
    text.lines().map(|line| format!("{mark}{line}\n")).collect()
}

fn pastings(text: &str) -> [String; 10] {
    let bare = text.trim_end_matches('\n');
    let deeper = |(depth, line)| format!("{}{line}\n", "> ".repeat(1 + depth));
    [
        format!("[code]{bare}[/code]"),
        format!("Try this: [CODE=text]{bare}[/CODE] and tell me\nThanks"),
        format!("Look here:\n[code]\n{text}[/code]\nGood luck!\n"),
        format!("Look here:\nCode: Select all\n\n{text}"),
        quoted("> ", text),
        quoted(if bare.contains('\n') { ">>" } else { ">>> " }, text),
        format!(
            "On Monday, Bob wrote:\n{}>\nThanks\n-- \nAl\n",
            quoted("> > ", text)
        ),
        quoted("> ", &format!("[code]{bare}[/code]")),
        quoted("> ", text).replace('\n', "\r\n"),
        text.lines().enumerate().map(deeper).collect(),
    ]
}

#[test]
fn a_life_file_reads_the_same_however_it_is_pasted() {
    for text in [
        "#N Glider\nx = 3, y = 3, rule = B36/S23\nbo$2bo$\n3o!\n",
        "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n",
        "bo$2bo$3o!\n",
        "!Name: Glider\n.O\n..O\nOOO\n",
        "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
        "[M2]\n$$$....$.....*$......*$....***$\n",
        "P1\n3 3\n010\n001\n111\n",
        "xq4_456\n",
    ] {
        let plain = read(text);
        for pasted in pastings(text) {
            let pattern = read(&pasted);
            assert_eq!(cells(&pattern), cells(&plain), "{pasted:?}");
            assert_eq!(pattern.rule_text(), plain.rule_text(), "{pasted:?}");
        }
    }
    assert_eq!(cells(&read(".O\n> ..O\n> OOO")), GLIDER);
}

#[test]
fn a_typed_board_reads_the_same_however_it_is_pasted() {
    for (text, _) in FORMS {
        for pasted in pastings(text) {
            let drawn = draw(&pasted).map_err(|error| error.to_string());
            assert_eq!(drawn.as_deref(), Ok(BOARD), "{pasted:?}");
        }
    }
}

#[test]
fn marks_stay_where_they_are_titles() {
    assert_eq!(read("> a quote\n#.\n.#").metadata().comments, ["> a quote"]);
}

#[test]
fn faults_are_placed_in_the_text_as_it_was_pasted() {
    for (text, message) in [
        (
            "Bob wrote:\n> > #.#\n> > #?#",
            "3:6: expected `#` or `.`, found `?`",
        ),
        (">O.\n..O\nOOO", "1:1: "),
        ("[code].O[/code] or [code]OO[/code]", "1:"),
        ("[code]3o$o?o![/code]", "1:11: "),
        ("> a quote\n#.#\nabc", "3:1: "),
        ("[code].O[/code]\nor\n[code]OO[/code]", "3:1: "),
    ] {
        assert_fails(parse(text), ErrorKind::Invalid, message);
    }
}

#[test]
fn runs_outside_the_quotes_are_kept_up_to_their_end() {
    for (text, population) in [
        ("> .A$2.A$\n3C!\nOK", 5),
        (".C\n> $2.A$\n2C\nC! Nice", 5),
        ("> .A$2.A$3C!\n3C!", 5),
        ("> .A$2.A\nThanks", 2),
    ] {
        let pattern = read(&format!("> x = 3, y = 2, rule = LifeHistory\n{text}"));
        assert_eq!(pattern.population(), population, "{text:?}");
    }
}
