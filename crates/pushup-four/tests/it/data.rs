//! Games and move counts worked out by other programs.

use std::ops::RangeBounds;

use pushup_four::{Board, Draw, Game, Player, Rules, Status};

use crate::{game_after, number, table};

#[test]
fn recorded_games_replay_undo_and_redo() {
    let mut games = 0;
    for [
        rows,
        columns,
        moves,
        outcome,
        both,
        red_lost,
        yellow_lost,
        board,
    ] in table(include_str!("../data/games.tsv"))
    {
        let mut game = game_after(number(rows), number(columns), Rules::new(), moves);
        let status = match outcome {
            "ongoing" => Status::Ongoing,
            "red" => Status::Won(Player::Red),
            "yellow" => Status::Won(Player::Yellow),
            "draw-full" => Status::Draw(Draw::BoardFull),
            "draw-repetition" => Status::Draw(Draw::Repetition),
            other => panic!("unknown outcome {other}"),
        };
        assert_eq!(game.status(), status, "{moves}");
        assert_eq!(game.board().to_string().replace('\n', "/"), board);
        assert_eq!(game.ejected(Player::Red), number::<usize>(red_lost));
        assert_eq!(game.ejected(Player::Yellow), number::<usize>(yellow_lost));
        let has_line = |player| game.winning_lines().any(|line| line.player() == player);
        assert_eq!(
            has_line(Player::Red) && has_line(Player::Yellow),
            both == "true"
        );

        let end = game.clone();
        while game.undo().is_some() {}
        assert_eq!(
            game.board(),
            &Board::new(number(rows), number(columns)).unwrap()
        );
        assert_eq!((game.status(), game.turn()), (Status::Ongoing, Player::Red));
        assert_eq!(game.ejected(Player::Red) + game.ejected(Player::Yellow), 0);
        while game.redo().is_some() {}
        assert_eq!(game, end);
        games += 1;
    }
    assert_eq!(games, 299);
}

/// Checks the rows whose count of sequences is in range, and says how many those are.
fn check_perft(sizes: impl RangeBounds<u64>) -> usize {
    let rows = table::<9>(include_str!("../data/perft.tsv"));
    rows.filter(|row| sizes.contains(&number(row[3])))
        .inspect(|&[rows, columns, depth, sequences, ..]| {
            let game = Game::new(number(rows), number(columns)).unwrap();
            assert_eq!(
                game.perft(number(depth)),
                number::<u64>(sequences),
                "depth {depth}"
            );
        })
        .count()
}

#[test]
fn shallow_perft_counts_match() {
    assert_eq!(check_perft(..20_000_000), 30);
}

#[test]
#[ignore = "takes a minute in a release build"]
fn deep_perft_counts_match() {
    assert_eq!(check_perft(20_000_000..), 13);
}

#[test]
fn shallow_counts_of_each_ending_match() {
    /// Red's wins, Yellow's, draws on a full board and draws by repetition.
    fn count(game: &mut Game, depth: u32, endings: &mut [u64; 4]) {
        match (depth, game.status()) {
            (0, Status::Ongoing) => {}
            (0, Status::Won(player)) => endings[usize::from(player == Player::Yellow)] += 1,
            (0, Status::Draw(draw)) => endings[2 + usize::from(draw == Draw::Repetition)] += 1,
            _ => game.legal_moves().for_each(|column| {
                game.play(column).unwrap();
                count(game, depth - 1, endings);
                game.undo();
            }),
        }
    }
    for [
        rows,
        columns,
        depth,
        sequences,
        red,
        yellow,
        _,
        full,
        repeated,
    ] in table(include_str!("../data/perft.tsv"))
    {
        if number::<u64>(sequences) < 1_000_000 {
            let mut endings = [0; 4];
            let mut game = Game::new(number(rows), number(columns)).unwrap();
            count(&mut game, number(depth), &mut endings);
            assert_eq!(endings, [red, yellow, full, repeated].map(number::<u64>));
        }
    }
}
