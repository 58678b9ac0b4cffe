//! Matches between each level and the one below it.

use pushup_four::{BothLines, FullBoard, Game, Level, Opponent, Player, Rules, Status};

use crate::game_after;

const OPPONENT_WINS: Rules = Rules::new().with_both_lines(BothLines::OpponentWins);

/// Plays `level`, as each colour in turn, against the level below it, or the lowest against dice.
/// Returns its wins, draws and losses.
fn play_match(start: &Game, level: Level, games: u64) -> [u64; 3] {
    let below = Level::ALL.into_iter().rfind(|&other| other < level);
    let mut results = [0; 3];
    for number in 0..games {
        let side = [Player::Red, Player::Yellow][number as usize % 2];
        let mut higher = Opponent::new(level, 2 * number);
        let mut lower = below.map(|level| Opponent::new(level, 2 * number + 1));
        let (mut game, mut dice) = (start.clone(), fastrand::Rng::with_seed(number));
        while !game.status().is_over() {
            let column = match &mut lower {
                _ if game.turn() == side => higher.choose(&game).unwrap(),
                Some(lower) => lower.choose(&game).unwrap(),
                None => dice.usize(..game.board().columns()),
            };
            game.play(column).unwrap();
        }
        results[match game.status() {
            Status::Won(winner) if winner == side => 0,
            Status::Won(_) => 2,
            _ => 1,
        }] += 1;
    }
    results
}

/// Each of `levels` scores at least `percent`, with a draw as half a win.
fn assert_ladder(start: &Game, levels: &[Level], games: u64, percent: u64) {
    let (rows, columns) = (start.board().rows(), start.board().columns());
    let both_lines = start.rules().both_lines();
    for &level in levels {
        let results @ [won, drawn, lost] = play_match(start, level, games);
        let score = (100 * won + 50 * drawn) / games;
        let report = format!("{rows} × {columns}, {both_lines:?}, {level}: {score}% {results:?}");
        println!("{report}");
        assert!(score >= percent, "{report}");
        if level == Level::Top && start.rules() == Rules::new() {
            assert_eq!(lost, 0, "{report}");
        }
    }
}

#[test]
fn each_level_beats_the_one_below_in_a_short_match() {
    assert_ladder(&Game::default(), &Level::ALL[..4], 60, 55);
    assert_ladder(&Game::default(), &[Level::Top], 2, 50);
    assert_ladder(&game_after(4, 4, OPPONENT_WINS, ""), &Level::ALL, 60, 55);
}

#[test]
#[ignore = "takes a minute in a release build"]
fn the_levels_make_a_ladder_on_the_standard_board() {
    assert_ladder(&Game::default(), &Level::ALL, 200, 55);
    assert_ladder(&game_after(6, 7, OPPONENT_WINS, ""), &Level::ALL, 200, 65);
}

#[test]
#[ignore = "takes half a minute in a release build"]
fn the_levels_make_a_ladder_on_other_boards() {
    let lenient = Rules::new()
        .with_both_lines(BothLines::Draw)
        .with_full_board(FullBoard::PlayOn);
    for (rows, columns, rules, games) in [
        (5, 5, OPPONENT_WINS, 100),
        (7, 6, lenient, 100),
        (8, 8, Rules::new(), 30),
    ] {
        let start = game_after(rows, columns, rules, "");
        assert_ladder(&start, &Level::ALL, games, 55);
    }
}
