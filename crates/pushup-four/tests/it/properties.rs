//! Random plays, undos and redos, compared with the plain model.

use std::collections::BTreeSet;

use pushup_four::{Board, FullBoard, Game, Move, Player, Rules, Status, Turns};
use quickcheck::{Arbitrary, Gen, QuickCheck};

use crate::model::{Model, Played};
use crate::random::{self, below, pick, seeded};

/// Both layouts, at each edge of a word.
const SIZES: [(usize, usize); 19] = [
    (1, 1),
    (1, 4),
    (2, 2),
    (3, 3),
    (4, 4),
    (6, 7),
    (7, 8),
    (8, 8),
    (15, 4),
    (31, 2),
    (63, 1),
    (64, 1),
    (64, 2),
    (65, 5),
    (130, 9),
    (1, 32),
    (1, 33),
    (2, 70),
    (12, 15),
];

const PLAYERS: [Player; 2] = [Player::Red, Player::Yellow];

#[derive(Clone, Copy, Debug)]
enum Action {
    Play(usize),
    Drop(Player, usize),
    Undo,
    Redo,
}

#[derive(Clone, Debug)]
struct Script {
    size: (usize, usize),
    rules: Rules,
    actions: Vec<Action>,
}

impl Arbitrary for Script {
    fn arbitrary(g: &mut Gen) -> Script {
        let size @ (rows, columns) = pick(g, &SIZES);
        let turns = pick(g, &[Turns::Alternate, Turns::Free]);
        let rules = random::rules(g, &[1, 2, 3, 4, 4, 4, 5, 7, 12, 64]).with_turns(turns);
        // Staying in one column for a while fills tall boards and repeats positions.
        let stay = pick(g, &[1, 4, 2 * rows]);
        let mut column = 0;
        let actions = (0..below(g, 100 + 6 * rows)).map(|_| {
            if below(g, stay) == 0 {
                column = below(g, columns);
            }
            match below(g, 20) {
                0..=2 => Action::Undo,
                3..=4 => Action::Redo,
                5 => Action::Play(columns + below(g, 2)),
                6..=8 => Action::Drop(pick(g, &PLAYERS), column),
                _ => Action::Play(column),
            }
        });
        Script {
            size,
            rules,
            actions: actions.collect(),
        }
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Script>> {
        let script = self.clone();
        Box::new((0..self.actions.len()).map(move |index| {
            let mut shorter = script.clone();
            shorter.actions.remove(index);
            shorter
        }))
    }
}

impl Script {
    /// Runs the game beside the model, and calls `check` after each action.
    fn run(&self, mut check: impl FnMut(&Game, &Model)) -> (Game, Model) {
        let (rows, columns) = self.size;
        let mut game = Game::with_rules(rows, columns, self.rules).unwrap();
        let mut model = Model::new(rows, columns, self.rules);
        for &action in &self.actions {
            let (got, expected) = match action {
                Action::Play(column) => {
                    (game.play(column).ok(), model.play(model.position.1, column))
                }
                Action::Drop(player, column) => (
                    game.drop_disc(player, column).ok(),
                    model.play(player, column),
                ),
                Action::Undo => (game.undo(), model.undo()),
                Action::Redo => (game.redo(), model.redo()),
            };
            assert_eq!(got.map(plain), expected);
            check(&game, &model);
        }
        (game, model)
    }
}

fn plain(played: Move) -> Played {
    (played.player, played.column, played.ejected)
}

fn check(tests: u64, property: fn(Script)) {
    QuickCheck::new()
        .rng(seeded(tests))
        .tests(tests)
        .quickcheck(property);
}

fn assert_same_discs(board: &Board, model: &Model) {
    for (column, discs) in model.position.0.iter().enumerate() {
        assert_eq!(board.height(column), discs.len());
        assert!((0..=discs.len()).all(|row| board.get(row, column) == model.get(row, column)));
    }
}

#[test]
fn every_action_matches_the_model() {
    check(1200, |script| {
        let (game, model) = script.run(|game, model| {
            assert_same_discs(game.board(), model);
            assert_eq!(
                (game.status(), game.turn()),
                (model.status, model.position.1)
            );
            let counted = game
                .rules()
                .repetition_limit()
                .map(|_| model.seen[&model.position]);
            assert_eq!(game.occurrences(), counted);
            assert!(
                game.redo_moves()
                    .map(plain)
                    .eq(model.undone.iter().rev().copied())
            );
        });
        assert!(game.moves().map(plain).eq(model.played.iter().copied()));
        for player in PLAYERS {
            let lost = model
                .played
                .iter()
                .filter(|played| played.2 == Some(player))
                .count();
            assert_eq!(game.ejected(player), lost);
        }
    });
}

#[test]
fn text_and_stored_forms_round_trip() {
    check(300, |script| {
        let (game, _) = script.run(|_, _| ());
        assert_eq!(game.board().to_string().parse().as_ref(), Ok(game.board()));
        let copy = crate::game_after(script.size.0, script.size.1, script.rules, &game.notation());
        assert!(copy.moves().eq(game.moves()));
        #[cfg(feature = "serde")]
        crate::stored::assert_round_trips(&game);
    });
}

#[test]
fn perft_matches_the_model_from_any_history() {
    fn perft(model: &mut Model, depth: u32) -> u64 {
        let mut count = u64::from(depth == 0);
        for column in 0..model.position.0.len() {
            if depth > 0 && model.play(model.position.1, column).is_some() {
                count += perft(model, depth - 1);
                model.undo();
            }
        }
        count
    }
    check(250, |script| {
        let (mut game, mut model) = script.run(|_, _| ());
        if game.status().is_over() {
            assert_eq!((game.perft(0), game.perft(1), game.perft(2)), (1, 0, 0));
            game.undo();
            model.undo();
        }
        for depth in 0..=600_u32.ilog((script.size.1 as u32).max(2)) {
            assert_eq!(game.perft(depth), perft(&mut model, depth), "depth {depth}");
        }
    });
}

/// Random boards have lines in every direction and across every word boundary.
#[test]
fn lines_match_the_model_on_random_boards() {
    let g = &mut seeded(1);
    for (rows, columns) in SIZES.into_iter().chain([(70, 70)]).cycle().take(240) {
        let rules = Rules::new().with_line_length(64).with_turns(Turns::Free);
        let mut model = Model::new(rows, columns, rules);
        let mut board = Board::new(rows, columns).unwrap();
        let one_yellow_in = pick(g, &[2, 3, 40]);
        for column in 0..columns {
            for _ in 0..below(g, 3 * rows).min(rows) {
                let player = PLAYERS[usize::from(below(g, one_yellow_in) == 0)];
                model.position.0[column].insert(0, player);
                board.push(player, column).unwrap();
            }
        }
        for length in (1..=12).chain([31, 32, 33, 63, 64, 65, 131]) {
            for player in PLAYERS {
                assert_eq!(
                    board.has_line(player, length),
                    model.has_line(player, length)
                );
            }
        }
        assert_lines_are_listed(board, &model, pick(g, &[1, 2, 3, 4, 6]));
    }
}

/// The listed lines cover exactly the discs that lie on a line, and none is listed twice.
fn assert_lines_are_listed(board: Board, model: &Model, length: usize) {
    let mut expected = BTreeSet::new();
    for (row, column) in (0..board.rows()).flat_map(|r| (0..board.columns()).map(move |c| (r, c))) {
        let Some(player) = model.get(row, column) else {
            continue;
        };
        for (up, right) in [(0, 1), (1, 0), (1, 1), (-1, 1)] {
            let cells = (0..length).map(|step| {
                (
                    row.wrapping_add_signed(up * step as isize),
                    column + right * step,
                )
            });
            if cells
                .clone()
                .all(|(row, column)| model.get(row, column) == Some(player))
            {
                expected.extend(cells.map(|cell| (player, cell)));
            }
        }
    }
    let rules = Rules::new()
        .with_line_length(length)
        .with_full_board(FullBoard::PlayOn);
    let game = Game::from_position(board, Player::Red, rules).unwrap();
    assert_eq!(game.status() == Status::Ongoing, expected.is_empty());
    let lines: BTreeSet<(Player, Vec<_>)> = game
        .winning_lines()
        .map(|line| (line.player(), line.cells().collect()))
        .collect();
    assert_eq!(lines.len(), game.winning_lines().count());
    let covered = lines
        .iter()
        .flat_map(|(player, cells)| cells.iter().map(|&cell| (*player, cell)));
    assert_eq!(covered.collect::<BTreeSet<_>>(), expected);
}
