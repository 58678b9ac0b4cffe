//! Getting cells into and out of a `Grid`.

use std::hint::black_box;

use benches::measure::time;
use benches::{Result, table};
use life_core::{Error, Grid, RowSink, Stepper};

use super::{best_of, billions, soup};

const SIDE: usize = 1024;

struct Discard;

impl RowSink for Discard {
    fn begin(&mut self, _: usize, _: Option<u64>) -> std::result::Result<(), Error> {
        Ok(())
    }

    fn write_row(&mut self, row: &[u64]) -> std::result::Result<(), Error> {
        black_box(row);
        Ok(())
    }
}

/// One call to measure, given the pixel buffer. It says whether it succeeded.
type Call<'a> = &'a dyn Fn(&mut [u8]) -> bool;

pub(super) fn print() -> Result<()> {
    let grid = soup(SIDE, SIDE)?;
    let area = grid.topology().area();
    let calls: [(&str, Call); 5] = [
        ("`render`", &|pixels| grid.render(area, 0, pixels).is_ok()),
        ("`render`, zoom 1", &|pixels| {
            grid.render(area, 1, &mut pixels[..SIDE * SIDE / 4]).is_ok()
        }),
        ("`population`", &|_| black_box(grid.population()) > 0),
        ("`write_rows`", &|_| {
            grid.write_rows(area, &mut Discard).is_ok()
        }),
        ("`from_source(rows())`", &|_| {
            Grid::from_source(&mut grid.rows()).is_ok()
        }),
    ];
    table::header(
        "In and out, 1024²",
        &[
            "call",
            "billions of cells a second",
            "time, against filling a byte a cell",
        ],
    );
    let pixels = std::cell::RefCell::new(vec![0; SIDE * SIDE]);
    let rate = |call: Call| {
        let pixels = &mut pixels.borrow_mut();
        let (elapsed, succeeded) = time(|| call(black_box(pixels)));
        assert!(succeeded);
        (SIDE * SIDE) as f64 / elapsed.as_secs_f64()
    };
    let fill: Call = &|pixels| {
        pixels.fill(255);
        black_box(pixels)[0] == 255
    };
    for (name, call) in calls {
        let [fill, ours] = best_of([&mut || rate(fill), &mut || rate(call)]);
        table::row(&[name, &billions(ours), &format!("{:.2}", fill / ours)]);
    }
    Ok(())
}
