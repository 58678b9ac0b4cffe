//! `HashLife`: jumps from a cold start, single steps, collection, and reading and editing the tree.
#![allow(missing_docs, reason = "criterion's macros define public functions")]

use std::ops::ControlFlow;

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use life_core::{Blend, Grid, HashLife, Placement, Rect, Stepper, Transform};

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

fn areas(criterion: &mut Criterion) {
    // What the R-pentomino leaves: 116 cells, with gliders far apart.
    let mut ash = HashLife::from_cells([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)]).unwrap();
    ash.advance(1 << 60).unwrap();
    let ash = ash.transformed(Transform::Identity).unwrap();
    let mut group = criterion.benchmark_group("hashlife/set_area");
    for (name, area, alive) in [
        ("erase the plane", Rect::ALL, false),
        (
            "erase a tall strip",
            Rect::new(-9, -1 << 61, 21, 1 << 62),
            false,
        ),
        (
            "fill 2^40 across",
            Rect::new(-12_345, 777, 1 << 40, 1 << 40),
            true,
        ),
    ] {
        let run = |board: &mut HashLife| board.set_area(area, alive).unwrap();
        group.bench_function(name, |b| {
            b.iter_batched_ref(|| ash.clone(), run, BatchSize::LargeInput)
        });
    }
}

fn galaxy(criterion: &mut Criterion) {
    let Some(file) = benches::golly::pattern("HashLife/metapixel-galaxy.mc.gz") else {
        return println!("metapixel-galaxy is skipped: Golly's patterns are not installed");
    };
    let galaxy = life_io::open(file).unwrap().to_hashlife().unwrap();
    let mut group = criterion.benchmark_group("hashlife/galaxy");
    group.bench_function("transformed", |b| {
        b.iter(|| galaxy.transformed(Transform::RotateRight).unwrap())
    });
    for blend in [Blend::Or, Blend::Xor, Blend::Erase, Blend::Replace] {
        let placement = Placement::offset(1001, -77)
            .transform(Transform::RotateRight)
            .blend(blend);
        let run = |board: &mut HashLife| board.stamp(&galaxy, placement).unwrap();
        group.bench_function(format!("stamp on itself, {blend:?}"), |b| {
            b.iter_batched_ref(|| galaxy.clone(), run, BatchSize::LargeInput);
        });
    }
    let mut pixels = vec![0; 1920 * 1080];
    for zoom in [0, 2, 3, 5] {
        let area = Rect::new(-960 << zoom, -540 << zoom, 1920 << zoom, 1080 << zoom);
        group.bench_function(format!("render 1920 × 1080, zoom {zoom}"), |b| {
            b.iter(|| galaxy.render(area, zoom, &mut pixels).unwrap());
        });
    }
}

criterion_group!(benches, stepping, cells, areas, galaxy);
criterion_main!(benches);
