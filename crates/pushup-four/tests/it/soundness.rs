//! The solver's claims, compared with two plain references.

use pushup_four::{Analysis, Game, Limit, Rules, Solver, Status, Value};
use quickcheck::Gen;

use crate::random::{self, below, pick, seeded};
use crate::retrograde::{Retrograde, one_ply_earlier, score};

const AMPLE: Limit = Limit::Nodes(50_000_000);

/// Tries `moves` random moves, and keeps those that do not end the game.
fn random_game(g: &mut Gen, (rows, columns): (usize, usize), rules: Rules, moves: usize) -> Game {
    let mut game = Game::with_rules(rows, columns, rules).unwrap();
    // Staying in one column fills it, and then repeats positions.
    let stay = pick(g, &[1, 2, 5]);
    let mut column = 0;
    for _ in 0..moves {
        if below(g, stay) == 0 {
            column = below(g, columns);
        }
        game.play(column).unwrap();
        if game.status().is_over() {
            game.undo();
        }
    }
    game
}

fn without_history(game: &Game) -> Game {
    Game::from_position(game.board().clone(), game.turn(), game.rules()).unwrap()
}

/// Each column's value by plain minimax over the game itself, so with the whole repetition rule.
/// `Draw` stands for any line that nobody wins within `depth`.
fn plain_search(game: &mut Game, depth: u32) -> Vec<Value> {
    let mover = game.turn();
    let values = game.legal_moves().map(|column| {
        game.play(column).unwrap();
        let value = match game.status() {
            Status::Won(winner) if winner == mover => Value::Win { plies: 1 },
            Status::Won(_) => Value::Loss { plies: 1 },
            Status::Ongoing if depth > 1 => one_ply_earlier(best(&plain_search(game, depth - 1))),
            _ => Value::Draw,
        };
        game.undo();
        value
    });
    values.collect()
}

fn best(values: &[Value]) -> Value {
    *values.iter().max_by_key(|&&value| score(value)).unwrap()
}

/// `search` and `rank` give `expected`, each column's value, once `read` has been applied to them.
fn assert_solves(
    solver: &mut Solver,
    game: &Game,
    limit: Limit,
    expected: &[Value],
    read: fn(Value) -> Value,
) {
    let Analysis { column, value, .. } = solver.search(game, limit).unwrap();
    assert_eq!(
        (read(value), expected[column]),
        (best(expected), best(expected)),
        "{game:?}"
    );

    let mut ranking = solver.rank(game, limit).unwrap();
    assert!(ranking.is_sorted_by_key(|analysis| -score(analysis.value)));
    ranking.sort_by_key(|analysis| analysis.column);
    let values: Vec<Value> = ranking
        .iter()
        .map(|analysis| read(analysis.value))
        .collect();
    assert_eq!(values, expected, "{game:?}");
}

fn unknown_as_draw(value: Value) -> Value {
    if value == Value::Unknown {
        Value::Draw
    } else {
        value
    }
}

#[test]
fn retrograde_analysis_of_4_by_4_agrees() {
    let truth = Retrograde::new(&Game::new(4, 4).unwrap());
    let (g, solver) = (&mut seeded(44), &mut Solver::new());
    let mut draws = 0;
    for sample in 0..1000 {
        let game = without_history(&random_game(g, (4, 4), Rules::new(), sample % 30));
        let expected = truth.columns(&game);
        assert_solves(solver, &game, AMPLE, &expected, |value| value);
        draws += usize::from(best(&expected) == Value::Draw);
    }
    assert!((100..900).contains(&draws), "{draws}");
}

/// One solver meets each position with and without its history, under ever-changing rules, so a
/// fact that outlived its context would show.
#[test]
fn retrograde_analysis_agrees_under_any_rules_and_history() {
    let (g, solver) = (
        &mut seeded(33),
        &mut Solver::with_table_size(1 << 20).unwrap(),
    );
    let mut swayed = 0;
    for sample in 0..600 {
        let (size, length) = pick(
            g,
            &[
                ((3, 3), 3),
                ((2, 4), 3),
                ((2, 4), 4),
                ((4, 2), 3),
                ((2, 3), 3),
                ((1, 5), 3),
            ],
        );
        let rules = random::rules(g, &[length]);
        let game = random_game(g, size, rules, sample % 60);
        let fresh = without_history(&game);
        let [expected, forgetful] = [&game, &fresh].map(|game| Retrograde::new(game).columns(game));
        for (game, expected) in [
            (&fresh, &forgetful),
            (&game, &expected),
            (&fresh, &forgetful),
        ] {
            assert_solves(solver, game, AMPLE, expected, |value| value);
        }
        swayed += usize::from(expected != forgetful);
    }
    assert!(swayed > 40, "{swayed}");
}

#[test]
fn plain_search_with_the_whole_repetition_rule_agrees() {
    let (g, solver) = (&mut seeded(7), &mut Solver::new());
    let (mut games, mut swayed) = (0, 0);
    while games < 240 {
        let (size, rules, depth) = match games % 3 {
            0 => ((4, 4), Rules::new(), 7),
            1 => ((3, 3), random::rules(g, &[3]), 8),
            _ => ((4, 2), random::rules(g, &[3, 4]), 12),
        };
        let mut game = random_game(g, size, rules, 40);
        if game.last_move().is_none_or(|last| last.ejected.is_none()) {
            continue;
        }
        let mut fresh = without_history(&game);
        let [expected, forgetful] = [&mut game, &mut fresh].map(|game| plain_search(game, depth));
        assert_solves(
            solver,
            &fresh,
            Limit::Plies(depth),
            &forgetful,
            unknown_as_draw,
        );
        assert_solves(
            solver,
            &game,
            Limit::Plies(depth),
            &expected,
            unknown_as_draw,
        );
        games += 1;
        swayed += usize::from(expected != forgetful);
    }
    assert!(swayed > 20, "{swayed}");
}

#[test]
fn plain_search_agrees_on_boards_of_both_layouts() {
    let (g, solver) = (&mut seeded(8), &mut Solver::new());
    let sizes = [
        (1, 1),
        (6, 7),
        (7, 8),
        (15, 4),
        (1, 32),
        (63, 1),
        (8, 8),
        (64, 2),
        (66, 4),
        (2, 22),
    ];
    for (sample, size) in sizes.into_iter().cycle().take(200).enumerate() {
        let rules = random::rules(g, &[3, 4, 4, 4, 5]);
        let mut game = random_game(g, size, rules, sample * size.0.max(size.1) / 25);
        let depth = 2500_u32.ilog((size.1 as u32).max(2));
        let expected = plain_search(&mut game, depth);
        assert_solves(
            solver,
            &game,
            Limit::Plies(depth),
            &expected,
            unknown_as_draw,
        );
    }
}

/// Searches are cut short at every kind of moment, and the table is far too small.
#[test]
fn whatever_is_claimed_under_pressure_is_true() {
    let g = &mut seeded(9);
    let (mut claims, mut unknown) = (0, 0);
    for (size, length) in [((3, 4), 4), ((3, 3), 3), ((2, 4), 4)].repeat(4) {
        let rules = random::rules(g, &[length]).with_repetition_limit(None);
        let truth = Retrograde::new(&Game::with_rules(size.0, size.1, rules).unwrap());
        let mut solver = Solver::with_table_size(pick(g, &[0, 1 << 14])).unwrap();
        for sample in 0..150 {
            let game = random_game(g, size, rules, sample % 20);
            let expected = truth.columns(&game);
            let nodes = below(g, 1 << (4 + sample % 12)) as u64;
            let found = solver.search(&game, Limit::Nodes(nodes)).unwrap();
            assert!(found.nodes <= nodes);
            if found.value != Value::Unknown {
                assert_eq!(
                    [found.value, expected[found.column]],
                    [best(&expected); 2],
                    "{game:?}"
                );
            }
            for Analysis { column, value, .. } in solver.rank(&game, Limit::Nodes(nodes)).unwrap() {
                assert!(
                    value == Value::Unknown || value == expected[column],
                    "{game:?}"
                );
                *if value == Value::Unknown {
                    &mut unknown
                } else {
                    &mut claims
                } += 1;
            }
        }
    }
    assert!(claims > 500 && unknown > 500, "{claims} {unknown}");
}
