//! Push-up four: moves, undo and redo, `perft`, and reading a stored game's moves.

// The plain model that the tests compare the game with.
#[allow(dead_code)]
#[path = "../../crates/pushup-four/tests/it/model.rs"]
mod model;

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use pushup_four::{Board, FullBoard, Game, Rules};

use model::Model;

/// A middle game in which no column is full.
const QUIET: &str = "21572713424664";

/// A middle game in which three of the seven columns are full, so moves there count repetitions.
const CROWDED: &str = "111111444444777777";

fn game_after(rows: usize, columns: usize, moves: &str) -> Game {
    let mut game = Game::new(rows, columns).unwrap();
    game.play_all(moves).unwrap();
    game
}

/// Plays and undoes each of the first seven columns.
fn play_and_undo(game: &mut Game) {
    for column in 0..7 {
        black_box(game.play(black_box(column)).unwrap());
        black_box(game.status());
        black_box(game.undo());
    }
}

fn beside_the_model(c: &mut Criterion) {
    let mut group = c.benchmark_group("play_undo");
    group.throughput(Throughput::Elements(7));
    for (name, moves) in [("quiet", QUIET), ("crowded", CROWDED)] {
        let mut game = game_after(6, 7, moves);
        let mut model = Model::new(6, 7, Rules::new());
        for played in game.moves() {
            model.play(played.player, played.column).unwrap();
        }
        group.bench_function(BenchmarkId::new("game", name), |b| {
            b.iter(|| play_and_undo(&mut game))
        });
        group.bench_function(BenchmarkId::new("model", name), |b| {
            b.iter(|| {
                for column in 0..7 {
                    black_box(model.play(model.position.1, black_box(column)).unwrap());
                    black_box(model.status);
                    black_box(model.undo());
                }
            });
        });
    }
    // The same discs on larger boards: the time must not grow with the size.
    let spaced: String = QUIET.chars().flat_map(|column| [column, ' ']).collect();
    for side in [8, 1000] {
        let mut game = game_after(side, side, &spaced);
        group.bench_function(BenchmarkId::new("side", side), |b| {
            b.iter(|| play_and_undo(&mut game))
        });
    }
    group.finish();
}

/// Undoes and redoes a whole game: the time a move must not grow with its length.
fn long_games(c: &mut Criterion) {
    let mut group = c.benchmark_group("undo_redo_all");
    group.sample_size(10);
    for moves in [10_000, 1_000_000] {
        let mut game = Game::with_rules(6, 7, Rules::new().with_repetition_limit(None)).unwrap();
        for ply in 0..moves {
            game.play(ply / 2 % 3).unwrap();
        }
        group.throughput(Throughput::Elements(moves as u64));
        group.bench_function(BenchmarkId::from_parameter(moves), |b| {
            b.iter(|| {
                while game.undo().is_some() {}
                while game.redo().is_some() {}
            });
        });
    }
    group.finish();
}

/// The throughput is of moves judged. The last ply is only counted, so it is left out.
fn perft(c: &mut Criterion) {
    const DEPTH: u32 = 9;
    let game = Game::default();
    let mut group = c.benchmark_group("perft");
    group.sample_size(10);
    group.throughput(Throughput::Elements(
        (1..DEPTH).map(|depth| game.perft(depth)).sum(),
    ));
    group.bench_function("depth_9", |b| b.iter(|| black_box(&game).perft(DEPTH)));
    group.finish();
}

/// The dearest kind of move list: full columns of the greatest height, in stripes of colour that
/// run sideways for one disc less than the longest line.
fn dearest_replay(c: &mut Criterion) {
    let (rows, length) = (Board::MAX_SIDE, Rules::MAX_LINE_LENGTH);
    let rules = Rules::new()
        .with_line_length(length)
        .with_full_board(FullBoard::PlayOn)
        .with_repetition_limit(Some(u32::MAX));
    let mut game = Game::with_rules(rows, length, rules).unwrap();
    for ply in 0..rows * (length - 1) {
        game.play(ply / rows).unwrap();
    }
    let moves = "1 ".repeat(500);
    let mut group = c.benchmark_group("replay");
    group.throughput(Throughput::Bytes(moves.len() as u64));
    group.bench_function("tallest_board", |b| {
        b.iter(|| game.play_all(&moves).unwrap())
    });
    group.finish();
}

criterion_group!(benches, beside_the_model, long_games, perft, dearest_replay);
criterion_main!(benches);
