//! The streaming backends on a half-full soup, on one thread. An element is one cell for one
//! generation.

use criterion::{Criterion, Throughput};
use life_core::{Error, Grid, RowSink, Rule, StreamGrid, stream};

const SIDE: usize = 8192;

struct Discard;

impl RowSink for Discard {
    fn begin(&mut self, _: usize, _: Option<u64>) -> Result<(), Error> {
        Ok(())
    }

    fn write_row(&mut self, row: &[u64]) -> Result<(), Error> {
        std::hint::black_box(row);
        Ok(())
    }
}

fn main() -> benches::Result<()> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .use_current_thread()
        .build_global()?;
    let (dir, soup) = (tempfile::tempdir()?, Grid::random(SIDE, SIDE, 0.5, 1)?);
    let mut board = StreamGrid::create_sharded(&dir, &mut soup.rows(), 2048)?;

    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("stream");
    group.sample_size(20);
    for generations in [1, 8, 64] {
        group.throughput(Throughput::Elements((SIDE * SIDE) as u64 * generations));
        group.bench_function(format!("one_pass/{generations}"), |bencher| {
            bencher.iter(|| {
                stream::advance(&mut soup.rows(), &mut Discard, Rule::LIFE, generations)
                    .expect("the rows should fit the memory limit")
            })
        });
        group.bench_function(format!("on_disk/{generations}"), |bencher| {
            bencher.iter(|| {
                board
                    .advance(generations)
                    .expect("the disk should have room")
            })
        });
    }
    group.finish();
    criterion.final_summary();
    Ok(())
}
