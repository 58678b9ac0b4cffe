//! The program, run on scripted input.

use anstream::adapter::strip_str;
use clap::Parser;
use pushup_four::{Game, Limit, Player, Solver, Status};

use crate::computer::{Computer, Level, any_best};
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
    assert!(
        text.contains("Moves: 4\n\"undoo\" is not a command. Type"),
        "{text}"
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
fn undo_and_redo_step_over_the_computers_moves() {
    let text = output(
        "--computer red --rows 4 --columns 4",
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
fn every_level_above_the_first_stops_a_plain_threat() {
    let mut game = Game::default();
    game.play_all("17171").unwrap();
    for level in [Level::Easy, Level::Medium, Level::Hard, Level::Top] {
        assert_eq!(Computer::new(Player::Yellow, level, 1).choose(&game), Ok(0));
    }
}

/// Plays the top level, as each colour in turn, against a random player and ones that look up to
/// 12 plies ahead. It starts each game with an empty table. Returns how many it wins.
fn top_level_wins(games: u64) -> usize {
    let (mut solver, mut dice) = (Solver::new(), fastrand::Rng::with_seed(games));
    let is_won = |&number: &u64| {
        let side = if number % 2 == 0 {
            Player::Red
        } else {
            Player::Yellow
        };
        let depth = [0, 8, 2, 4, 12][number as usize / 2 % 5];
        let (mut game, mut computer) = (Game::default(), Computer::new(side, Level::Top, 0));
        while !game.status().is_over() {
            let column = match depth {
                _ if game.turn() == side => computer.choose(&game).unwrap(),
                0 => dice.usize(..7),
                _ => any_best(&mut solver, &game, Limit::Plies(depth), &mut dice).unwrap(),
            };
            game.play(column).unwrap();
        }
        assert_ne!(game.status(), Status::Won(side.opponent()), "{game:?}");
        game.status() == Status::Won(side)
    };
    (0..games).filter(is_won).count()
}

#[test]
fn the_top_level_loses_none_of_a_few_games() {
    assert!(top_level_wins(4) > 0);
}

#[test]
#[ignore = "takes minutes in a release build"]
fn the_top_level_loses_none_of_a_thousand_games() {
    let wins = top_level_wins(1000);
    println!("{wins} won, {} drawn", 1000 - wins);
    assert!(wins > 100);
}
