//! `Viewport::draw` on a 1920 × 1080 RGBA screen, beside a plain fill of its buffer.

use std::hint::black_box;

use criterion::Criterion;
use life_core::{Grid, Palette, Stepper, Viewport};

fn main() -> benches::Result<()> {
    let (white, black) = ([255_u8; 4], [0, 0, 0, 255]);
    let mut pixels = vec![black; 1920 * 1080];
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("viewport");
    group.bench_function("fill", |bencher| {
        bencher.iter(|| black_box(&mut pixels).fill(black_box(black)))
    });
    let mut draw = |name: &str, mut view: Viewport, board: &dyn Stepper| {
        let (palette, mut frame) = (Palette::new(white, black), 0);
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                frame += 1;
                let drag = if frame & 32 == 0 { 1 } else { -1 };
                view.pan(3 * drag, drag);
                view.draw(board, black_box(palette), black_box(&mut pixels))
            })
        });
    };

    let (soup, mut view) = (Grid::random(4096, 4096, 0.5, 1)?, Viewport::new(1920, 1080));
    view.pan(-1001, -1001);
    draw("soup, 1 pixel a cell", view, &soup);
    view.zoom_at(0, 0, 3);
    draw("soup, 8 pixels a cell", view, &soup);
    if let Some(path) = benches::golly::pattern("HashLife/metapixel-galaxy.mc.gz") {
        let galaxy = life_io::open(path)?.to_hashlife()?;
        view.fit(galaxy.bounds().unwrap_or_default());
        draw("metapixel-galaxy, whole", view, &galaxy);
    }
    group.finish();
    criterion.final_summary();
    Ok(())
}
