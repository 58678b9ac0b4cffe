//! Push-up four: the time to solve fixed positions, each with a new solver, and nodes a second.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use pushup_four::{Game, Limit, Solver, Value};

/// A name, the rows and columns, and the move lists.
const SETS: [(&str, usize, usize, &[&str]); 5] = [
    ("wins", 6, 7, &["23", "24", "335", "1772727727221517727"]),
    ("losses", 6, 7, &["453", "3355", "11227721211277171"]),
    ("empty_board", 6, 7, &[""]),
    ("hard_draw", 6, 7, &["21"]),
    ("many_words", 8, 8, &["24"]),
];

/// Solves each game, and returns the nodes that it took.
fn solve(games: &[Game]) -> u64 {
    let nodes = |game| {
        let found = Solver::new()
            .search(game, Limit::Nodes(100_000_000))
            .unwrap();
        assert_ne!(found.value, Value::Unknown);
        found.nodes
    };
    games.iter().map(nodes).sum()
}

fn solver(c: &mut Criterion) {
    let mut group = c.benchmark_group("solve");
    group.sample_size(10);
    for (name, rows, columns, move_lists) in SETS {
        let after = |moves: &&str| {
            let mut game = Game::new(rows, columns).unwrap();
            game.play_all(moves).unwrap();
            game
        };
        let games: Vec<Game> = move_lists.iter().map(after).collect();
        group.throughput(Throughput::Elements(solve(&games)));
        group.bench_function(name, |b| b.iter(|| solve(&games)));
    }
    group.finish();
}

criterion_group!(benches, solver);
criterion_main!(benches);
