//! `Grid` on half-full soups, on one thread. An element is one cell, for one generation or edit.

use criterion::{Criterion, Throughput};
use life_core::{Blend, Edges, Grid, Placement, Stepper, Transform};

fn main() -> benches::Result<()> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .use_current_thread()
        .build_global()?;
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("dense");
    for side in [100, 1024, 4096] {
        let mut grid = Grid::random(side, side, 0.5, 1)?;
        let cells = (side * side) as u64;
        group.throughput(Throughput::Elements(cells));
        group.bench_function(format!("step/{side}"), |bencher| {
            bencher.iter(|| grid.step())
        });
        group.throughput(Throughput::Elements(100 * cells));
        group.bench_function(format!("advance_100/{side}"), |bencher| {
            bencher.iter(|| grid.advance(100))
        });
    }
    let soup = Grid::random(4096, 4096, 0.5, 1)?;
    let mut torus = soup.clone().with_edges(Edges::Wrap);
    group.throughput(Throughput::Elements(4096 * 4096));
    for transform in Transform::ALL {
        group.bench_function(format!("transformed/{transform:?}"), |bencher| {
            bencher.iter(|| soup.transformed(transform).unwrap())
        });
        let placement = Placement::at(37, 101)
            .transform(transform)
            .blend(Blend::Xor);
        group.bench_function(format!("stamp/{transform:?}"), |bencher| {
            bencher.iter(|| torus.stamp(&soup, placement).unwrap())
        });
    }
    group.finish();
    criterion.final_summary();
    Ok(())
}
