//! `SparseGrid`: stepping, loading, editing and viewing. `SparseGridNd` and `find_cycle` too.

use criterion::{BatchSize, Criterion};
use life_core::{
    Blend, Edges, Grid, Placement, Rect, SparseGrid, SparseGridNd, Stepper, Transform, find_cycle,
};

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
    bench(criterion, "acorn/single_cells", &acorn, |grid| {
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

    criterion.bench_function("sparse/transformed", |bencher| {
        bencher.iter(|| ash.transformed(Transform::RotateRight).unwrap())
    });
    criterion.bench_function("sparse/try_clone", |bencher| {
        bencher.iter(|| ash.try_clone().unwrap())
    });
    let turned = Placement::at(3, 5).transform(Transform::RotateRight);
    bench(criterion, "stamp", &ash, |grid| {
        grid.stamp(&ash, turned.blend(Blend::Xor)).unwrap()
    });

    let mut few = SparseGrid::from_cells([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)])?;
    few.advance(1103)?;
    for (name, area) in [
        ("erase/all", Rect::ALL),
        ("erase/tall", Rect::new(0, -1 << 40, 20, 1 << 41)),
    ] {
        bench(criterion, name, &few, |grid| {
            grid.set_area(area, false).unwrap()
        });
    }

    // Ten times the cells and ten times the calls should take little over ten times as long.
    for count in [10_000, 100_000] {
        let cells = || (0..count).map(|i| i * 7919 % count * 20).map(|at| (at, at));
        let tiles = SparseGrid::from_cells(cells())?;
        bench(
            criterion,
            &format!("erase/long_runs/{count}"),
            &tiles,
            |grid| {
                cells()
                    .for_each(|(_, y)| grid.set_area(Rect::new(0, y, 1 << 40, 1), false).unwrap())
            },
        );
        let single = SparseGridNd::from_cells(cells().map(<[i64; 2]>::from))?;
        bench(
            criterion,
            &format!("windows/single_cells/{count}"),
            &single,
            |grid| cells().for_each(|(x, y)| drop(grid.window(Rect::new(x, y, 8, 8)).unwrap())),
        );
    }

    criterion.final_summary();
    Ok(())
}
