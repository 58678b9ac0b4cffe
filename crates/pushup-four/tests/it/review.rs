//! Best lines, reviews of games, and the order of values.

use std::cmp::Ordering;

use pushup_four::{
    BothLines, Error, FullBoard, Game, Limit, Player, Rules, Solver, Status, Turns, Value,
};

use crate::{after, game_after, number, table};

const AMPLE: Limit = Limit::Nodes(200_000_000);

/// Checks that a line ends the game with its last move and no sooner, and as `value` says.
#[track_caller]
fn check_line(game: &Game, line: &[usize], value: Value) {
    let (winner, plies) = match value {
        Value::Win { plies } => (game.turn(), plies),
        Value::Loss { plies } => (game.turn().opponent(), plies),
        _ => return assert!(line.is_empty(), "{game:?}"),
    };
    let mut end = game.clone();
    let movers = line.iter().map(|&column| end.play(column).unwrap().player);
    let own_moves = movers.filter(|&player| player == winner).count();
    assert_eq!(
        (end.status(), line.len(), value.moves()),
        (Status::Won(winner), plies as usize, Some(own_moves as u32)),
        "{game:?}"
    );
}

#[test]
fn every_decided_position_plays_out_to_its_result_in_exactly_its_plies() {
    let mut solver = Solver::new();
    let mut decided = 0;
    for [rows, columns, moves, value, plies, best] in table(include_str!("../data/solved.tsv")) {
        let value = match (value, plies.parse()) {
            ("win", Ok(plies)) => Value::Win { plies },
            ("loss", Ok(plies)) => Value::Loss { plies },
            _ => continue,
        };
        let game = game_after(number(rows), number(columns), Rules::new(), moves);
        let line = solver.line(&game, AMPLE).unwrap();
        check_line(&game, &line, value);
        assert!(best.contains(&(line[0] + 1).to_string()), "{game:?}");
        decided += 1;
    }
    assert_eq!(decided, 376);
}

#[test]
fn a_line_is_empty_without_a_proven_win_and_whole_with_one() {
    let mut solver = Solver::new();
    assert_eq!(solver.line(&Game::new(4, 4).unwrap(), AMPLE), Ok(vec![]));
    assert_eq!(solver.line(&after("24"), Limit::Plies(14)), Ok(vec![]));

    // The least table forgets the first proof, and the limit is just enough for that one.
    let (game, small) = (after("13232116"), Solver::with_table_size(0).unwrap());
    let proof = small.clone().search(&game, AMPLE).unwrap();
    let line = small.clone().line(&game, Limit::Nodes(proof.nodes));
    check_line(&game, &line.unwrap(), Value::Win { plies: 9 });
}

/// Random games on boards so small that discs are ejected and positions repeat.
fn small_games() -> impl Iterator<Item = Game> {
    let mut random = fastrand::Rng::with_seed(30);
    (0..150).map(move |_| {
        let both_lines = [
            BothLines::MoverWins,
            BothLines::OpponentWins,
            BothLines::Draw,
        ];
        let rules = Rules::new()
            .with_line_length(3)
            .with_both_lines(both_lines[random.usize(..3)])
            .with_full_board([FullBoard::Draw, FullBoard::PlayOn][random.usize(..2)])
            .with_repetition_limit(Some(random.u32(2..=3)));
        let mut game = Game::with_rules(random.usize(2..=3), 3, rules).unwrap();
        for _ in 0..random.usize(..20) {
            if !game.status().is_over() {
                game.play(random.usize(..3)).unwrap();
            }
        }
        game
    })
}

#[test]
fn reviews_and_lines_agree_with_a_ranking_of_each_position() {
    let mut solver = Solver::with_table_size(1 << 16).unwrap();
    let mut judge = solver.clone();
    let outcome = |value: Value| value.partial_cmp(&Value::Draw).unwrap();
    let mut blunders = 0;
    for mut game in small_games() {
        let reviews = [AMPLE, Limit::Plies(3), Limit::Nodes(20)].map(|limit| {
            solver.clear();
            solver.review(&game, limit).unwrap()
        });
        assert!(reviews.iter().all(|all| all.len() == game.moves().len()));
        while let Some(undone) = game.undo() {
            let [whole, shallow, brief] = reviews.each_ref().map(|all| all[game.moves().len()]);
            let ranking = judge.rank(&game, AMPLE).unwrap();
            let value_of = |column| ranking.iter().find(|it| it.column == column).unwrap().value;
            let (played, best) = (value_of(undone.column), ranking[0].value);
            assert_eq!((whole.played().value, whole.best().value), (played, best));
            assert_eq!(value_of(whole.best().column), best);
            assert_eq!(whole.best().column == undone.column, played == best);
            assert_eq!(whole.is_blunder(), outcome(played) < outcome(best));
            blunders += usize::from(whole.is_blunder());

            for review in [whole, shallow, brief] {
                assert_eq!(review.player(), undone.player);
                assert_eq!(review.played().column, undone.column);
                assert!([played, Value::Unknown].contains(&review.played().value));
                assert!([best, Value::Unknown].contains(&review.best().value));
                assert!(whole.is_blunder() || !review.is_blunder());
            }
            if let Value::Win { plies } | Value::Loss { plies } = played {
                assert_eq!(shallow.played().value == played, plies <= 3, "{game:?}");
            }
            check_line(&game, &solver.line(&game, AMPLE).unwrap(), best);
        }
    }
    assert!(blunders > 100, "{blunders}");
}

#[test]
fn a_review_takes_a_game_with_no_moves_but_not_one_with_free_turns() {
    let mut solver = Solver::new();
    let won = Game::from_position("RRRR".parse().unwrap(), Player::Yellow, Rules::new()).unwrap();
    assert_eq!(solver.review(&won, AMPLE), Ok(vec![]));
    assert!(matches!(
        solver.line(&won, AMPLE),
        Err(Error::GameOver { .. })
    ));
    for moves in ["", "R1 R1 R1 R1"] {
        let free = game_after(6, 7, Rules::new().with_turns(Turns::Free), moves);
        assert_eq!(solver.review(&free, AMPLE), Err(Error::FreeTurns));
    }
}

#[test]
fn values_are_ordered_for_the_mover_and_unknown_only_with_itself() {
    let rising = [
        Value::Loss { plies: 1 },
        Value::Loss { plies: u32::MAX },
        Value::Draw,
        Value::Win { plies: u32::MAX },
        Value::Win { plies: 1 },
    ];
    for (i, a) in rising.iter().enumerate() {
        for (j, b) in rising.iter().enumerate() {
            assert_eq!(a.partial_cmp(b), Some(i.cmp(&j)));
        }
        assert_eq!(a.partial_cmp(&Value::Unknown), None);
        assert_eq!(Value::Unknown.partial_cmp(a), None);
    }
    let unknown = Value::Unknown;
    assert_eq!(unknown.partial_cmp(&unknown), Some(Ordering::Equal));
    assert_eq!(unknown.moves(), None);
    assert_eq!(
        rising.map(Value::moves),
        [Some(0), Some(u32::MAX / 2), None, Some(1 << 31), Some(1)]
    );
}
