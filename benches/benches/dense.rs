//! `Grid` on half-full soups, on one thread. An element is one cell for one generation.

use criterion::{Criterion, Throughput};
use life_core::Grid;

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
    group.finish();
    criterion.final_summary();
    Ok(())
}
