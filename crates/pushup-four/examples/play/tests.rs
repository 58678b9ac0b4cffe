//! The program, run on scripted input.

use anstream::adapter::strip_str;
use clap::Parser;
use pushup_four::{BothLines, FullBoard, Rules, Turns};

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
fn commands_may_have_capitals_and_a_mistyped_one_is_named() {
    let text = output("", "R4 Y5\nUndo\nMOVES\nundoo\n");
    assert!(text.contains("Moves: 4\n\"undoo\" is not a command. Type"));
    for typed in ["store g.json", "x4", "y", "undo 2"] {
        let refusal = format!("{typed:?} is not a command.");
        assert!(output("", typed).contains(&refusal), "{typed}");
    }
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

#[test]
fn analyse_prints_each_columns_value() {
    let text = output("--rows 4 --columns 4 --seconds 600 --analyse 1", "");
    let values = text.split_once("Yellow to move.\n\n").unwrap().1;
    assert!(
        values.starts_with("Column 1: draw\nColumn 2: loss in "),
        "{text}"
    );
    assert!(values.ends_with("Column 4: loss in 18\n"), "{text}");
}

#[test]
fn a_hint_names_the_column_and_its_value() {
    let text = output("", "171717\nhint\n1\nhint\n");
    assert!(text.contains("Hint: column 1 (win in 1).\n"));
    assert!(text.ends_with("No hint: the game is over: it was won by Red at move 7.\n"));
}

#[test]
fn a_review_names_each_blunder_and_the_better_move() {
    let text = output("--rows 4 --columns 4", "review\n14\nreview\n");
    assert!(text.contains("No review: no move has been played.\n"));
    let end = "1. Red: column 1 (draw).\n\
               2. Yellow: column 4 (loss in 18). A blunder. Better was column 1 (draw).\n";
    assert!(text.ends_with(end), "{text}");
    assert!(output("--turns free", "1\nreview\n").contains("No review: "));
}

#[test]
fn undo_and_redo_step_over_the_computers_moves() {
    let text = output(
        "--computer red --rows 4 --columns 4 --seed 1",
        "u\n11\n2\nm\nu\nm\nr\nm\n",
    );
    let said: Vec<&str> = text
        .lines()
        .filter(|line| line.starts_with(['N', 'M']))
        .collect();
    let refusal = "Not played: the computer makes its own moves, so type one column.";
    assert_eq!(
        said,
        [
            "Nothing to undo.",
            refusal,
            "Moves: 222",
            "Moves: 2",
            "Moves: 222"
        ]
    );
}

#[test]
fn each_rule_has_a_flag_and_the_default_is_the_standard_game() {
    let rules = |flags: &str| {
        Options::parse_from(flags.split(' '))
            .game()
            .unwrap()
            .rules()
    };
    assert_eq!(rules("play"), Rules::new());
    assert_eq!(
        rules("play --repetition-limit 2").repetition_limit(),
        Some(2)
    );
    let flags = "play --line 5 --both-lines opponent-wins --full-board play-on \
                 --repetition-limit none --turns free";
    let unusual = Rules::new()
        .with_line_length(5)
        .with_both_lines(BothLines::OpponentWins)
        .with_full_board(FullBoard::PlayOn)
        .with_repetition_limit(None)
        .with_turns(Turns::Free);
    assert_eq!(rules(flags), unusual);
}

#[test]
fn new_empties_the_board_and_keeps_its_size() {
    let text = output("--rows 1 --columns 3", "12\nnew\nredo\n");
    let end = "| .  .  . |\n  1  2  3\nRed to move.\nNothing to redo.\n";
    assert!(text.ends_with(end), "{text}");
}

#[cfg(feature = "serde")]
#[test]
fn a_saved_game_loads_with_its_rules_and_a_failure_keeps_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let [path, missing] = ["My Game.json", "no/such"].map(|name| folder.path().join(name));
    let (file, missing) = (path.display(), missing.display());
    let input = format!("save {file}\nR1 R9 Y2\nundo\nsave {file}\nsave {missing}\nsave\n");
    let text = output("--columns 9 --turns free", &input);
    assert!(text.contains(&format!("Saved {file}.\nNot saved: {missing}: ")));
    assert!(text.ends_with("Name a file, as in \"save game.json\".\n"));
    let text = output("", &format!("LOAD {file}\nredo\nmoves\n"));
    assert!(text.ends_with("Moves: 1R92\n"), "{text}");

    std::fs::write(&path, "{\"version\": 9}").unwrap();
    let text = output("", &format!("4\nload {file}\nload {missing}\nmoves\n"));
    assert!(text.contains(&format!("Not loaded: {file}: unknown version 9")));
    assert!(text.contains(&format!("Not loaded: {missing}: ")));
    assert!(text.ends_with("Moves: 4\n"), "{text}");
}
