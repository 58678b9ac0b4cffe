//! `SparseGrid`: stepping, loading and viewing. `SparseGridNd` and `find_cycle` too.

use criterion::{BatchSize, Criterion};
use life_core::{Edges, Grid, Rect, SparseGrid, SparseGridNd, Stepper, find_cycle};

const ACORN: [(i64, i64); 7] = [(1, 0), (3, 1), (0, 2), (1, 2), (4, 2), (5, 2), (6, 2)];
const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

/// Times `work` on a fresh copy of `start`.
fn bench<B: Clone, T>(
    criterion: &mut Criterion,
    name: &str,
    start: &B,
    work: impl Fn(&mut B) -> T,
) {
    criterion.bench_function(&format!("sparse/{name}"), |bencher| {
        bencher.iter_batched_ref(|| start.clone(), &work, BatchSize::LargeInput)
    });
}

fn main() -> benches::Result<()> {
    let criterion = &mut Criterion::default().configure_from_args();

    let acorn = SparseGrid::from_cells(ACORN)?;
    bench(criterion, "acorn/tiles", &acorn, |grid| {
        grid.advance(5206).unwrap()
    });
    let acorn = SparseGridNd::from_cells(ACORN.map(<[i64; 2]>::from))?;
    bench(criterion, "acorn/hash_set", &acorn, |grid| {
        grid.advance(5206).unwrap()
    });

    for (name, distance) in [("two_gliders/100", 100), ("two_gliders/2^60", 1 << 60)] {
        let pair = SparseGrid::from_cells(
            GLIDER
                .into_iter()
                .chain(GLIDER.map(|(x, y)| (x + distance, y))),
        )?;
        bench(criterion, name, &pair, |grid| grid.advance(10_000).unwrap());
    }

    let torus = Grid::random(100, 100, 0.4, 1)?.with_edges(Edges::Wrap);
    bench(criterion, "find_cycle", &torus, |grid| {
        find_cycle(grid, 100_000).unwrap()
    });

    let soup = Grid::random(4096, 4096, 0.5, 1)?;
    criterion.bench_function("sparse/from_stepper", |bencher| {
        bencher.iter(|| SparseGrid::from_stepper(&soup).unwrap())
    });
    let mut ash = SparseGrid::from_stepper(&soup)?;
    ash.advance(1000)?;
    let (view, mut pixels) = (Rect::new(1000, 1000, 200, 100), vec![0; 200 * 100]);
    criterion.bench_function("sparse/render", |bencher| {
        bencher.iter(|| ash.render(view, 0, &mut pixels).unwrap())
    });
    criterion.bench_function("sparse/window", |bencher| {
        bencher.iter(|| ash.window(view).unwrap())
    });

    criterion.final_summary();
    Ok(())
}
