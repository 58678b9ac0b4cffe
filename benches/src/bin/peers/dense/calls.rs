//! The calls around stepping, each beside a yardstick.

use std::hint::black_box;
use std::time::Duration;

use benches::measure::time;
use benches::{Result, table};
use life_core::{
    Blend, Cell, Edges, Error, Grid, IntCell, Placement, RowSink, Stepper, Transform, find_cycle,
    step_in_place,
};

use super::{best_of, plain, soup};

pub(super) fn print() -> Result<()> {
    header("Calls");
    for side in [3, 25, 100, 1024] {
        in_place::<u8>(side)?;
        in_place::<i32>(side)?;
    }
    rows::<u8>(700, 500)?;
    rows::<u8>(1024, 1024)?;
    rows::<bool>(1024, 1024)?;
    views()?;
    edits()?;
    cycles()
}

pub(super) fn header(title: &str) {
    table::header(
        &format!("{title}, one core, {} kernel", life_core::kernel_name()),
        &["call", "yardstick", "µs", "time, against the yardstick"],
    );
}

/// Prints a row. Each side times itself, so that it can prepare first.
pub(super) fn compare(
    (call, mut ours): (&str, impl FnMut() -> Duration),
    (name, mut yardstick): (&str, impl FnMut() -> Duration),
) {
    let [ours, yardstick] = best_of([&mut || ours().as_secs_f64().recip(), &mut || {
        yardstick().as_secs_f64().recip()
    }]);
    let (micros, ratio) = (1e6 / ours, yardstick / ours);
    table::row(&[call, name, &format!("{micros:.2}"), &format!("{ratio:.3}")]);
}

pub(super) fn timed<T>(mut work: impl FnMut() -> T) -> impl FnMut() -> Duration {
    move || time(&mut work).0
}

fn in_place<C: IntCell + From<u8> + Into<i64> + PartialEq>(side: usize) -> Result<()> {
    let start = soup(side, side)?.to_rows::<C>();
    let (mut ours, mut theirs) = (start.clone(), start);
    step_in_place(&mut ours)?;
    plain::step_in_place(&mut theirs);
    assert!(ours == theirs);
    // A small board is stepped faster than the clock is read.
    let turns = 10_000_usize.div_ceil(side * side) as u32;
    let repeat = |step: &mut dyn FnMut()| time(|| (0..turns).for_each(|_| step())).0 / turns;
    compare(
        (
            &format!("`step_in_place`, {side}² `{}`", std::any::type_name::<C>()),
            || repeat(&mut || step_in_place(black_box(&mut ours)).unwrap()),
        ),
        ("the textbook loop", || {
            repeat(&mut || plain::step_in_place(black_box(&mut theirs)))
        }),
    );
    Ok(())
}

fn rows<C: Cell>(width: usize, height: usize) -> Result<()> {
    let (grid, name) = (soup(width, height)?, std::any::type_name::<C>());
    let (rows, mut copies) = (grid.to_rows::<C>(), grid.to_rows::<C>());
    let copy = || {
        for (copy, row) in black_box(&mut copies).iter_mut().zip(&rows) {
            copy.copy_from_slice(row);
        }
    };
    compare(
        (
            &format!("`from_rows`, {width} × {height} `{name}`"),
            timed(|| Grid::from_rows(&rows).unwrap()),
        ),
        ("copying the rows", timed(copy)),
    );
    compare(
        (
            &format!("`to_rows`, {width} × {height} `{name}`"),
            timed(|| grid.to_rows::<C>()),
        ),
        ("cloning the rows", timed(|| rows.clone())),
    );
    Ok(())
}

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

/// One call to measure, given a byte for each cell.
type View<'a> = &'a dyn Fn(&mut [u8]) -> std::result::Result<(), Error>;

fn views() -> Result<()> {
    let grid = soup(1024, 1024)?;
    let area = grid.topology().area();
    let calls: [(&str, View); 4] = [
        ("`render`", &|pixels| grid.render(area, 0, pixels)),
        ("`render` at zoom 1", &|pixels| {
            grid.render(area, 1, &mut pixels[..512 * 512])
        }),
        ("`write_rows`", &|_| grid.write_rows(area, &mut Discard)),
        ("`from_source(rows())`", &|_| {
            Grid::from_source(&mut grid.rows()).map(drop)
        }),
    ];
    let pixels = std::cell::RefCell::new(vec![0; 1024 * 1024]);
    let fill = || {
        (
            "filling a byte a cell",
            timed(|| black_box(&mut pixels.borrow_mut()).fill(255)),
        )
    };
    for (name, call) in calls {
        let call = timed(|| call(black_box(&mut pixels.borrow_mut())).unwrap());
        compare((&format!("{name}, 1024²"), call), fill());
    }
    compare(("`population`, 1024²", timed(|| grid.population())), fill());
    Ok(())
}

fn edits() -> Result<()> {
    let source = soup(4096, 4096)?;
    let (mut stepped, mut torus) = (source.clone(), source.clone().with_edges(Edges::Wrap));
    let mut generation = || time(|| stepped.advance(40)).0 / 40;
    for transform in Transform::ALL {
        let copy = timed(|| source.transformed(transform).unwrap());
        compare(
            (&format!("`transformed`, 4096², {transform:?}"), copy),
            ("a generation", &mut generation),
        );
        let placement = Placement::at(37, 101)
            .transform(transform)
            .blend(Blend::Xor);
        let stamp = timed(|| torus.stamp(&source, placement).unwrap());
        compare(
            (&format!("`stamp`, 4096², {transform:?}"), stamp),
            ("a generation", &mut generation),
        );
    }
    Ok(())
}

fn cycles() -> Result<()> {
    for side in [100, 1024] {
        for edges in [Edges::Wrap, Edges::Dead] {
            let start = soup(side, side)?.with_edges(edges);
            let cycle = find_cycle(&mut start.clone(), 1 << 20)?.ok_or("no cycle")?;
            let end = cycle.start + cycle.period;
            let on_a_copy = |work: &dyn Fn(&mut Grid)| {
                let mut grid = start.clone();
                time(|| work(&mut grid)).0
            };
            compare(
                (&format!("`find_cycle`, {side}², {edges:?}"), || {
                    on_a_copy(&|grid| assert_eq!(find_cycle(grid, 1 << 20).unwrap(), Some(cycle)))
                }),
                (&format!("`advance({end})`"), || {
                    on_a_copy(&|grid| grid.advance(end))
                }),
            );
        }
    }
    Ok(())
}
