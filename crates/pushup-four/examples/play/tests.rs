//! The program, run on scripted input.

use anstream::adapter::strip_str;
use clap::Parser;

use crate::{Options, run};

fn coloured_output(arguments: &str, input: &str) -> String {
    let options = Options::parse_from(["play"].into_iter().chain(arguments.split_whitespace()));
    let mut output = Vec::new();
    run(&options, input.as_bytes(), &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

fn output(arguments: &str, input: &str) -> String {
    strip_str(&coloured_output(arguments, input)).to_string()
}

#[test]
fn the_winning_line_and_the_ejected_disc_are_shown() {
    let end = "
 (R) ejected
| Y  .  .  .  .  .  . |
| R  .  .  .  .  .  . |
|[Y] .  .  .  .  .  . |
|[Y] R  .  .  .  .  . |
|[Y] R  .  .  .  .  . |
|[Y] R  .  .  .  .  . |
  1  2  3  4  5  6  7
Lost off the top: Red 1, Yellow 0.
Yellow wins.
";
    let text = output("", "1111212121");
    assert!(text.ends_with(end), "{text}");
    assert!(coloured_output("", "1").contains("\x1b[91mR"));
}

#[test]
fn undo_and_redo_walk_the_game_and_mistakes_do_not_end_it() {
    let text = output("", "undo\n45\n8\nu\nu\nredo\nmoves\n3\nredo\nquit\nmoves\n");
    let said: Vec<&str> = text
        .lines()
        .filter(|line| line.starts_with(['N', 'M']))
        .collect();
    let refusal = "Not played: \"8\" at character 1 of the move list is not a column from 1 to 7.";
    assert_eq!(
        said,
        ["Nothing to undo.", refusal, "Moves: 4", "Nothing to redo."]
    );
}

#[test]
fn wide_boards_keep_their_columns_in_line() {
    let end = "
|  .   .   .   .   .   .   .   .   .   R |
   1   2   3   4   5   6   7   8   9  10
Yellow to move.
";
    let text = output("--rows 1 --columns 10", "10");
    assert!(text.ends_with(end), "{text}");
}
