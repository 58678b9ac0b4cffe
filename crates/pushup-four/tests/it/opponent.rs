//! The opponent's moves, and searches that report and stop.

use std::ops::ControlFlow;

use pushup_four::{
    Analysis, Error, Game, Level, Limit, Opponent, Player, Rules, Solver, Status, Turns,
};

use crate::{after, game_after};

/// The moves of a game that an opponent plays against itself.
fn self_play(level: Level, seed: u64) -> String {
    let (mut game, mut opponent) = (Game::default(), Opponent::new(level, seed));
    while !game.status().is_over() {
        game.play(opponent.choose(&game).unwrap()).unwrap();
    }
    game.notation()
}

#[test]
fn every_level_takes_a_win_and_all_but_the_first_stop_a_threat() {
    for (rows, columns) in [(6, 7), (9, 9), (70, 7)] {
        let [win, threat] = ["171717", "17171"].map(|m| game_after(rows, columns, Rules::new(), m));
        for level in Level::ALL {
            assert_eq!(Opponent::new(level, 1).choose(&win), Ok(0), "{level}");
        }
        for level in [Level::Easy, Level::Medium] {
            assert_eq!(Opponent::new(level, 1).choose(&threat), Ok(0), "{level}");
        }
    }
    for level in [Level::Hard, Level::Top] {
        assert_eq!(Opponent::new(level, 1).choose(&after("17171")), Ok(0));
    }
}

#[test]
fn a_beginner_left_alone_soon_builds_a_line() {
    for seed in 0..50 {
        let mut game = game_after(6, 7, Rules::new().with_turns(Turns::Free), "");
        let mut beginner = Opponent::new(Level::Beginner, seed);
        // Moves alone pass the turn, so each is chosen from the board with Red to move.
        while !game.status().is_over() {
            let alone = Game::from_position(game.board().clone(), Player::Red, game.rules());
            let column = beginner.choose(&alone.unwrap()).unwrap();
            game.drop_disc(Player::Red, column).unwrap();
        }
        assert!(game.moves().len() <= 6, "{game:?}");
    }
}

#[test]
fn under_free_turns_an_opponent_plays_for_the_player_to_move() {
    let free = Rules::new().with_turns(Turns::Free);
    for (moves, column) in [("R1 R1 R1 Y7 Y7 Y7", 0), ("Y7 Y7 Y7 R1 R1 R1", 6)] {
        for level in Level::ALL {
            let game = game_after(6, 7, free, moves);
            assert_eq!(Opponent::new(level, 0).choose(&game), Ok(column));
        }
    }
}

#[test]
fn the_seed_decides_the_game() {
    for level in [Level::Beginner, Level::Easy, Level::Medium] {
        assert_eq!(self_play(level, 1), self_play(level, 1));
        assert!((2..6).any(|seed| self_play(level, seed) != self_play(level, 1)));
    }
}

#[test]
fn an_opponent_moves_on_the_smallest_and_largest_boards_but_not_after_the_end() {
    for level in Level::ALL {
        let mut opponent = Opponent::new(level, 0);
        for side in [1, 1024] {
            let game = Game::new(side, side).unwrap();
            let column = opponent.choose_with(&game, &mut |_| ControlFlow::Break(()));
            assert!(column.unwrap() < side);
        }
        let over = opponent.choose(&after("1212121"));
        assert!(matches!(over, Err(Error::GameOver { .. })));
    }
}

#[test]
fn reports_are_frequent_and_break_returns_the_last_without_another_node() {
    for game in [after("147"), game_after(9, 9, Rules::new(), "45")] {
        for count in [1, 2, 9] {
            let mut reports: Vec<Analysis> = Vec::new();
            let found = Solver::new().search_with(&game, Limit::Nodes(u64::MAX), &mut |best| {
                reports.push(*best);
                if reports.len() < count {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
            assert_eq!((reports.len(), found), (count, Ok(reports[count - 1])));
            assert!(reports.is_sorted_by(|a, b| b.nodes - a.nodes <= 1 << 15));
        }
    }
}

#[test]
fn reporting_does_not_change_the_answer() {
    let (game, limit) = (after("24"), Limit::Plies(15));
    let heard = Solver::new().search_with(&game, limit, &mut |_| ControlFlow::Continue(()));
    assert_eq!(heard, Solver::new().search(&game, limit));
}

#[test]
fn levels_and_players_parse_and_a_game_prints() {
    for (rank, level) in (1..).zip(Level::ALL) {
        assert_eq!(level.to_string().to_uppercase().parse(), Ok(level));
        assert_eq!(format!("{rank}").parse(), Ok(level));
    }
    assert_eq!(" R".parse(), Ok(Player::Red));
    let messages = [
        "6".parse::<Level>().unwrap_err().to_string(),
        "blue".parse::<Player>().unwrap_err().to_string(),
    ];
    assert!(messages[0].starts_with("\"6\" is not a level"));
    assert!(messages[1].starts_with("\"blue\" is not a player"));

    let game = game_after(2, 2, Rules::new(), "1122");
    assert!(matches!(game.status(), Status::Draw(_)));
    assert_eq!(game.to_string(), format!("RR\nYY\n{}", game.status()));
}
