//! The solver on known positions, and its limits and errors.

use std::collections::HashSet;

use pushup_four::{
    Board, BothLines, Error, Game, Limit, Player, Rules, Solver, Status, Turns, Value,
};

use crate::{after, game_after, number, table};

const AMPLE: Limit = Limit::Nodes(200_000_000);

#[test]
fn solved_positions_get_their_value_distance_and_column() {
    let mut solver = Solver::new();
    let mut positions = 0;
    for [rows, columns, moves, value, plies, best] in table(include_str!("../data/solved.tsv")) {
        let expected = match value {
            "win" => Value::Win {
                plies: number(plies),
            },
            "loss" => Value::Loss {
                plies: number(plies),
            },
            _ => Value::Draw,
        };
        let game = game_after(number(rows), number(columns), Rules::new(), moves);
        let found = solver.search(&game, AMPLE).unwrap();
        assert_eq!(found.value, expected, "{game:?}");
        assert!(best.contains(&(found.column + 1).to_string()), "{game:?}");
        positions += 1;
    }
    assert_eq!(positions, 396);
}

#[test]
#[ignore = "takes three seconds in a release build"]
fn ranking_finds_every_best_column_of_the_solved_positions() {
    let mut solver = Solver::new();
    for [rows, columns, moves, _, plies, best] in table(include_str!("../data/solved.tsv")) {
        let game = game_after(number(rows), number(columns), Rules::new(), moves);
        let ranking = solver
            .rank(&game, plies.parse().map_or(AMPLE, Limit::Plies))
            .unwrap();
        let equals = ranking
            .iter()
            .filter(|analysis| analysis.value == ranking[0].value);
        let mut columns: Vec<String> = equals.map(|best| (best.column + 1).to_string()).collect();
        columns.sort();
        assert_eq!(columns.concat(), best, "{game:?}");
    }
}

#[test]
#[ignore = "takes three seconds in a release build"]
fn every_two_move_opening_is_decided() {
    let wins_in_15 = [24, 64];
    let wins_in_17 = [23, 32, 34, 35, 42, 43, 45, 46, 53, 54, 56, 65];
    for opening in (1..=7).flat_map(|red| (1..=7).map(move |yellow| 10 * red + yellow)) {
        let expected = match opening {
            _ if wins_in_15.contains(&opening) => Value::Win { plies: 15 },
            _ if wins_in_17.contains(&opening) => Value::Win { plies: 17 },
            _ => Value::Draw,
        };
        let found = Solver::new()
            .search(&after(&opening.to_string()), AMPLE)
            .unwrap();
        assert_eq!(found.value, expected, "{opening}");
    }
}

#[test]
#[ignore = "takes fifteen seconds in a release build"]
fn every_three_move_opening_is_decided_within_eight_million_nodes() {
    for number in 0..343 {
        let moves = [number / 49, number / 7 % 7, number % 7].map(|c| (c + 1).to_string());
        let found = Solver::new().search(&after(&moves.concat()), Limit::Nodes(8_000_000));
        assert_ne!(found.unwrap().value, Value::Unknown, "{moves:?}");
    }
}

#[test]
fn the_hardest_known_draws_are_proven_within_their_nodes() {
    let wide = Game::new(8, 8).unwrap();
    for (game, nodes) in [
        (after("147"), 8_000_000),
        (after("747"), 8_000_000),
        (wide, 10_000_000),
    ] {
        let found = Solver::new().search(&game, Limit::Nodes(nodes)).unwrap();
        assert_eq!(found.value, Value::Draw, "{game:?}");
    }
}

#[test]
#[ignore = "takes fifteen seconds in a release build"]
fn every_empty_board_from_4_by_4_to_8_by_8_is_decided() {
    for (rows, columns) in (4..=8).flat_map(|rows| (4..=8).map(move |columns| (rows, columns))) {
        let plies = if columns == 4 { 19 } else { 21 };
        for (both_lines, expected) in [
            (BothLines::MoverWins, Value::Draw),
            (BothLines::Draw, Value::Draw),
            (BothLines::OpponentWins, Value::Win { plies }),
        ] {
            let game = game_after(rows, columns, Rules::new().with_both_lines(both_lines), "");
            let found = Solver::new().search(&game, AMPLE).unwrap();
            println!("{rows} × {columns}, {both_lines:?}: {found:?}");
            assert_eq!(found.value, expected);
        }
    }
}

#[test]
fn a_mirror_image_is_answered_from_the_table_on_both_layouts() {
    for rows in [6, 9] {
        let mut solver = Solver::new();
        let [first, second] = ["24", "64"].map(|moves| {
            let game = game_after(rows, 7, Rules::new(), moves);
            solver.search(&game, Limit::Plies(15)).unwrap()
        });
        assert_eq!([first.value, second.value], [Value::Win { plies: 15 }; 2]);
        assert!(second.nodes < first.nodes / 4, "{first:?} {second:?}");
    }
}

/// Walks every game in which the opponent of `attacker` answers in the column just played, and
/// counts the positions in which the attacker is to move. The attacker wins none.
fn same_column_walk(start: &Board, attacker: Player) -> usize {
    let mut seen = HashSet::from([start.clone()]);
    let mut to_visit = vec![start.clone()];
    while let Some(board) = to_visit.pop() {
        for column in 0..board.columns() {
            let mut game = Game::from_position(board.clone(), attacker, Rules::new()).unwrap();
            game.play(column).unwrap();
            if !game.status().is_over() {
                game.play(column).unwrap();
            }
            assert_ne!(game.status(), Status::Won(attacker), "{game:?}");
            if !game.status().is_over() && seen.insert(game.board().clone()) {
                to_visit.push(game.board().clone());
            }
        }
    }
    seen.len()
}

#[test]
fn answering_in_the_same_column_proves_the_standard_game_drawn() {
    assert_eq!(same_column_walk(&Board::default(), Player::Red), 7312);
    for first in 1..=7 {
        assert!(same_column_walk(after(&first.to_string()).board(), Player::Yellow) > 1000);
    }
}

#[test]
fn a_draw_is_proven_on_a_board_of_many_words() {
    let found = Solver::new()
        .search(&Game::new(70, 2).unwrap(), AMPLE)
        .unwrap();
    assert_eq!(found.value, Value::Draw);
}

#[test]
fn a_depth_limit_sees_no_further_with_a_warm_table() {
    let (game, mut solver) = (after("24"), Solver::new());
    let cold = solver.search(&game, Limit::Plies(14)).unwrap();
    let deeper = solver.search(&game, Limit::Plies(15)).unwrap();
    let warm = solver.search(&game, Limit::Plies(14)).unwrap();
    assert_eq!(
        (cold.value, deeper.value),
        (Value::Unknown, Value::Win { plies: 15 })
    );
    assert_eq!((warm.value, warm.column), (cold.value, cold.column));
    assert!(warm.nodes < cold.nodes / 10);
}

#[test]
fn plies_and_nodes_give_the_same_answer_every_run() {
    for limit in [Limit::Plies(9), Limit::Nodes(30_000)] {
        for game in [
            after("4"),
            after("111111125"),
            game_after(8, 9, Rules::new(), "45"),
        ] {
            let mut solver = Solver::with_table_size(1 << 16).unwrap();
            let mut twin = solver.clone();
            let first = solver.rank(&game, limit).unwrap();
            assert_eq!(twin.rank(&game, limit).unwrap(), first);
            solver.clear();
            assert_eq!(solver.rank(&game, limit).unwrap(), first);
        }
    }
}

#[test]
fn the_smallest_limits_still_give_a_sensible_move() {
    let mut limits = vec![Limit::Plies(0), Limit::Nodes(0)];
    #[cfg(feature = "std")]
    limits.push(Limit::Time(std::time::Duration::ZERO));
    for limit in limits.drain(..) {
        let answer = |game: &Game| {
            let found = Solver::new().search(game, limit).unwrap();
            (found.column, found.value)
        };
        assert_eq!(answer(&after("")), (3, Value::Unknown));
        assert_eq!(answer(&after("2")), (1, Value::Unknown));
        assert_eq!(answer(&after("171717")), (0, Value::Win { plies: 1 }));
        assert_eq!(
            answer(&Game::new(1000, 1000).unwrap()),
            (499, Value::Unknown)
        );
    }
}

#[test]
fn the_largest_limits_end_once_the_value_is_proven() {
    let mut limits = vec![Limit::Plies(u32::MAX), Limit::Nodes(u64::MAX)];
    #[cfg(feature = "std")]
    limits.push(Limit::Time(std::time::Duration::MAX));
    for limit in limits.drain(..) {
        let found = Solver::new()
            .search(&Game::new(4, 4).unwrap(), limit)
            .unwrap();
        assert_eq!(found.value, Value::Draw);
    }
}

#[test]
fn what_cannot_be_searched_is_an_error() {
    let mut solver = Solver::new();
    let over = solver.search(&after("1212121"), AMPLE);
    assert!(matches!(
        over,
        Err(Error::GameOver {
            status: Status::Won(Player::Red),
            ..
        })
    ));
    let free = Game::with_rules(6, 7, Rules::new().with_turns(Turns::Free)).unwrap();
    assert_eq!(solver.rank(&free, AMPLE), Err(Error::FreeTurns));
    assert!(matches!(
        Solver::with_table_size(usize::MAX),
        Err(Error::TableTooLarge { .. })
    ));
}
