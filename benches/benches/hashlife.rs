//! `HashLife`: jumps from a cold start, single steps, collection, and reading the tree.
#![allow(missing_docs, reason = "criterion's macros define public functions")]

use std::ops::ControlFlow;

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use life_core::{Grid, HashLife, Rect, Stepper};

const ACORN: [(i64, i64); 7] = [(1, 0), (3, 1), (0, 2), (1, 2), (4, 2), (5, 2), (6, 2)];

fn soup(side: usize) -> Grid {
    Grid::random(side, side, 0.5, 1).unwrap()
}

fn stepping(criterion: &mut Criterion) {
    let acorn = HashLife::from_cells(ACORN).unwrap();
    let chaos = HashLife::from_stepper(&soup(512)).unwrap();
    let cramped = chaos.clone().with_memory_limit(1 << 20);
    let mut group = criterion.benchmark_group("hashlife/advance");
    for (name, board, calls, generations) in [
        ("acorn, 2^40", &acorn, 1, 1 << 40),
        ("acorn, 10^12", &acorn, 1, 1_000_000_000_000),
        ("acorn, 1000 single steps", &acorn, 1000, 1),
        ("soup, 4096", &chaos, 1, 4096),
        ("soup, 4096 in 1 MiB", &cramped, 1, 4096),
    ] {
        let run = |board: &mut HashLife| {
            (0..calls)
                .try_for_each(|_| board.advance(generations))
                .unwrap()
        };
        group.bench_function(name, |bencher| {
            bencher.iter_batched_ref(|| board.clone(), run, BatchSize::LargeInput);
        });
    }
}

fn cells(criterion: &mut Criterion) {
    let (grid, area) = (soup(1024), Rect::new(0, 0, 1024, 1024));
    let board = HashLife::from_stepper(&grid).unwrap();
    let nodes: Vec<_> = board.nodes().collect();
    let mut pixels = vec![0; 256 * 256];
    let mut group = criterion.benchmark_group("hashlife/1024 soup");
    group.bench_function("from_stepper", |b| {
        b.iter(|| HashLife::from_stepper(&grid).unwrap())
    });
    group.bench_function("from_nodes", |b| {
        b.iter(|| HashLife::from_nodes(nodes.iter().copied()).unwrap())
    });
    group.bench_function("nodes", |b| b.iter(|| board.nodes().len()));
    group.bench_function("population", |b| b.iter(|| board.population()));
    group.bench_function("bounds", |b| b.iter(|| board.bounds()));
    group.bench_function("window", |b| b.iter(|| board.window(area).unwrap()));
    group.bench_function("render", |b| {
        b.iter(|| board.render(area, 2, &mut pixels).unwrap())
    });
    group.bench_function("for_each_run", |b| {
        b.iter(|| {
            board
                .for_each_run(area, &mut |_| ControlFlow::Continue(()))
                .unwrap()
        });
    });
    group.bench_function("paste", |b| {
        b.iter(|| HashLife::new().paste(&board, 7, 9).unwrap())
    });
}

criterion_group!(benches, stepping, cells);
criterion_main!(benches);
