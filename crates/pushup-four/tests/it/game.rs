//! Endings, errors and long games.

use pushup_four::Player::{Red, Yellow};
use pushup_four::{
    Board, BothLines, Draw, Error, FullBoard, Game, Line, Rules, Solver, Status, Turns,
};

use crate::{after, game_after};

#[test]
fn the_rules_decide_who_wins_when_both_have_a_line() {
    for (both_lines, status) in [
        (BothLines::MoverWins, Status::Won(Yellow)),
        (BothLines::OpponentWins, Status::Won(Red)),
        (BothLines::Draw, Status::Draw(Draw::BothLines)),
    ] {
        let game = game_after(6, 7, Rules::new().with_both_lines(both_lines), "11223344");
        assert_eq!(game.status(), status);
        assert!(
            game.winning_lines()
                .map(|line| line.player())
                .eq([Yellow, Red])
        );
    }
    assert_eq!(after("11223344").status(), Status::Won(Yellow));
}

#[test]
fn a_move_can_win_for_the_opponent() {
    let game = after("1121213243");
    assert_eq!(
        (game.last_move().unwrap().player, game.status()),
        (Yellow, Status::Won(Red))
    );
}

#[test]
fn an_ejecting_move_can_win() {
    let game = after("1111212121");
    assert_eq!(
        (game.last_move().unwrap().ejected, game.status()),
        (Some(Red), Status::Won(Yellow))
    );
}

#[test]
fn the_third_occurrence_draws() {
    assert_eq!(after("111111111").status(), Status::Ongoing);
    let game = after("1111111111");
    assert_eq!(
        (game.occurrences(), game.status()),
        (Some(3), Status::Draw(Draw::Repetition))
    );
}

#[test]
fn a_given_position_is_judged_and_counts_as_an_occurrence() {
    let start = |text: &str| Game::from_position(text.parse().unwrap(), Red, Rules::new()).unwrap();
    assert_eq!(start("RRRR/YYYY").status(), Status::Won(Yellow));
    assert_eq!(start("RY/YR").status(), Status::Draw(Draw::BoardFull));
    let mut game = start("R./Y.");
    game.play_all("1111").unwrap();
    assert_eq!(game.status(), Status::Draw(Draw::Repetition));
}

#[test]
fn a_refused_call_says_why_and_changes_nothing() {
    let mut game = after("121212345");
    (0..3).for_each(|_| assert!(game.undo().is_some()));
    let before = game.clone();
    let mut refuse = |call: &dyn Fn(&mut Game) -> Option<Error>, message: &str| {
        assert_eq!(call(&mut game).unwrap().to_string(), message);
        assert_eq!(game, before);
    };
    refuse(
        &|game| game.play(9).err(),
        "there is no column 9: the board has 7, counted from 0",
    );
    refuse(
        &|game| game.drop_disc(Yellow, 0).err(),
        "Yellow cannot play move 7: it is Red's turn",
    );
    refuse(
        &|game| game.play_all("7R7").err(),
        "Red cannot play move 8: it is Yellow's turn",
    );
    refuse(
        &|game| game.play_all("11").err(),
        "the game is over: it was won by Red at move 7",
    );
    for (moves, text, place) in [
        ("78", "8", 2),
        ("7 0", "0", 3),
        ("7\u{a0}é", "é", 3),
        ("-1", "-", 1),
        ("7R", "R", 2),
    ] {
        let message =
            format!("{text:?} at character {place} of the move list is not a column from 1 to 7");
        refuse(&|game| game.play_all(moves).err(), &message);
    }
    game.play_all(" ").unwrap();
    assert_eq!(game, before);
}

#[test]
fn past_nine_columns_digits_make_one_number() {
    assert_eq!(game_after(6, 9, Rules::new(), "19,1 2").notation(), "1912");
    let mut game = game_after(6, 10, Rules::new().with_turns(Turns::Free), "10,1 Y2 R3");
    assert_eq!(game.notation(), "10 1 Y2 3");
    for bad in ["11", "+1", &"9".repeat(1000)] {
        let error = game.play_all(bad).unwrap_err();
        assert!(matches!(error, Error::BadNotation { text, .. } if text.len() < 30));
    }
}

#[test]
fn a_move_list_may_begin_with_a_byte_order_mark() {
    assert_eq!(after("\u{feff}44\r\n53"), after("4453"));
}

#[test]
fn rules_out_of_range_are_refused() {
    let error = |rules| Game::with_rules(6, 7, rules).unwrap_err();
    for length in [0, 65, usize::MAX] {
        assert!(matches!(
            error(Rules::new().with_line_length(length)),
            Error::BadLineLength { .. }
        ));
    }
    for limit in [0, 1] {
        let rules = Rules::new().with_repetition_limit(Some(limit));
        assert!(matches!(error(rules), Error::BadRepetitionLimit { .. }));
    }
}

#[test]
fn a_million_moves_undo_and_redo() {
    for limit in [None, Some(u32::MAX)] {
        let mut game = Game::with_rules(6, 7, Rules::new().with_repetition_limit(limit)).unwrap();
        for ply in 0..1_000_000 {
            game.play(ply / 2 % 3).unwrap();
        }
        let end = game.clone();
        assert_eq!(std::iter::from_fn(|| game.undo()).count(), 1_000_000);
        assert_eq!(game.board(), &Board::default());
        assert_eq!(std::iter::from_fn(|| game.redo()).count(), 1_000_000);
        assert!(game == end);
        assert_eq!(game.ejected(Red), 500_000 - 9);
    }
}

#[test]
fn a_line_is_found_at_the_top_of_a_huge_board() {
    let mut game = Game::with_rules(1000, 1000, Rules::new().with_turns(Turns::Free)).unwrap();
    // Columns of RRYY that alternate in phase hold no line, and each has a red disc on top.
    for column in 996..1000 {
        game.drop_disc(Red, column).unwrap();
        for count in 1..if column == 999 { 999 } else { 1000 } {
            let player = if (count / 2 + column) % 2 == 0 {
                Red
            } else {
                Yellow
            };
            game.drop_disc(player, column).unwrap();
        }
    }
    game.drop_disc(Red, 999).unwrap();
    let lines: Vec<Line> = game.winning_lines().collect();
    assert!(lines[0].cells().eq((996..1000).map(|column| (999, column))));
    assert_eq!((lines.len(), game.status()), (1, Status::Won(Red)));
}

#[test]
fn perft_takes_any_depth() {
    assert_eq!(Game::new(1, 2).unwrap().perft(u32::MAX), 0);
    let endless = Rules::new()
        .with_full_board(FullBoard::PlayOn)
        .with_repetition_limit(None);
    assert_eq!(Game::with_rules(2, 1, endless).unwrap().perft(500_000), 1);
}

#[test]
fn the_main_types_can_be_shared_between_threads() {
    fn shared<T: Send + Sync + std::fmt::Debug + Clone + 'static>() {}
    shared::<(Board, Game, Line, Rules, Error, Solver)>();
    let boxed: Box<dyn std::error::Error + Send + Sync> = Game::new(0, 0).unwrap_err().into();
    assert!(boxed.to_string().contains("0 rows"));
}
