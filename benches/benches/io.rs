//! Reading and writing boards, in bytes of text a second, beside a plain copy of the same bytes.

use std::hint::black_box;
use std::io;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use life_core::{Grid, RowSource};
use life_io::{Format, RowReader, Writer};

const SIDE: usize = 4096;

fn formats(criterion: &mut Criterion) {
    let soup = Grid::random(SIDE, SIDE, 0.5, 1).unwrap();
    for (name, format) in [
        ("hash_dot", Format::HashDot),
        ("csv", Format::Csv),
        ("json", Format::Json),
        ("pbm", Format::Pbm),
        ("rle", Format::Rle),
    ] {
        let (writer, mut text) = (Writer::new(format), Vec::new());
        writer.write(&mut text, &soup).unwrap();
        let mut group = criterion.benchmark_group(format!("io/{name}"));
        group
            .sample_size(20)
            .throughput(Throughput::Bytes(text.len() as u64));

        if format == Format::HashDot {
            let mut copy = text.clone();
            group.bench_function("memcpy", |b| {
                b.iter(|| black_box(&mut copy).copy_from_slice(&text))
            });
        }
        group.bench_function("parse", |b| b.iter(|| life_io::parse(&text).unwrap()));
        group.bench_function("parse_to_grid", |b| {
            b.iter(|| life_io::parse(&text).unwrap().to_grid().unwrap())
        });
        if format.is_row_by_row() {
            group.bench_function("read_rows", |b| {
                b.iter(|| {
                    let (mut rows, mut row) = (RowReader::new(&*text).unwrap(), [0; SIDE / 64]);
                    while rows.read_row(black_box(&mut row)).unwrap() {}
                });
            });
        }
        group.bench_function("write", |b| {
            b.iter(|| writer.write(io::sink(), &soup).unwrap())
        });
        group.finish();
    }
}

criterion_group!(benches, formats);
criterion_main!(benches);
