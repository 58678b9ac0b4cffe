//! `stream::advance`.

use std::cell::Cell;

use life_core::{Error, Grid, RowSink, RowSource, Rule, Stepper, stream};

use crate::model::{Random, check};

#[derive(Debug, Default, PartialEq)]
struct Kept {
    width: Option<usize>,
    rows: Vec<Vec<u64>>,
}

impl RowSink for Kept {
    fn begin(&mut self, width: usize, _: Option<u64>) -> Result<(), Error> {
        assert_eq!(self.width.replace(width), None);
        Ok(())
    }

    fn write_row(&mut self, row: &[u64]) -> Result<(), Error> {
        self.rows.push(row.to_vec());
        Ok(())
    }
}

/// A source or a sink made of a function of the row.
struct Rows<F>(usize, F);

impl<F: FnMut(&mut [u64]) -> Result<bool, Error>> RowSource for Rows<F> {
    fn width(&self) -> usize {
        self.0
    }

    fn read_row(&mut self, row: &mut [u64]) -> Result<bool, Error> {
        self.1(row)
    }
}

impl<F: FnMut(&[u64]) -> Result<(), Error>> RowSink for Rows<F> {
    fn begin(&mut self, _: usize, _: Option<u64>) -> Result<(), Error> {
        Ok(())
    }

    fn write_row(&mut self, row: &[u64]) -> Result<(), Error> {
        self.1(row)
    }
}

#[track_caller]
fn assert_agrees(grid: Grid, generations: u64) {
    let (mut found, mut expected) = (Kept::default(), Kept::default());
    let population = stream::advance(&mut grid.rows(), &mut found, grid.rule(), generations);
    let mut grid = grid;
    grid.advance(generations);
    grid.write_rows(grid.topology().area(), &mut expected)
        .unwrap();
    assert!(
        found == expected,
        "{:?} after {generations}",
        grid.topology()
    );
    assert_eq!(population.unwrap(), grid.population());
}

#[test]
fn agrees_with_grid() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let grid = Grid::random(random.below(700), random.below(150), 0.4, seed).unwrap();
        let rule = [Rule::LIFE, random.rule()][random.below(2)];
        assert_agrees(grid.with_rule(rule), random.below(100) as u64);
    }
    check(200, property as fn(u64));
}

#[test]
fn agrees_with_grid_at_the_extremes() {
    for (width, height, generations) in [
        (0, 0, 3),
        (0, 5, 3),
        (5, 0, 3),
        (1, 1, 1),
        (70, 9, 0),
        (9, 9, 50_000),
        (300_000, 30, 5),
        (2_200_000, 9, 3),
    ] {
        assert_agrees(Grid::random(width, height, 0.4, 1).unwrap(), generations);
    }
}

#[test]
fn writes_as_it_reads_and_never_reads_past_the_end() {
    let (read, mut written) = (Cell::new(0), 0);
    let mut source = Rows(8, |row: &mut [u64]| {
        assert!(read.replace(read.get() + 1) <= 10_000);
        row[0] = 0b0110;
        Ok(read.get() <= 10_000)
    });
    let mut sink = Rows(8, |_: &[u64]| {
        written += 1;
        assert!(read.get() - written < 5 + 1024);
        Ok(())
    });
    stream::advance(&mut source, &mut sink, Rule::LIFE, 5).unwrap();
    assert_eq!(written, 10_000);
}

#[test]
fn refuses_too_many_generations_before_it_touches_anything() {
    let most = stream::max_generations(1_000_000);
    for (width, generations) in [(1_000_000, most + 1), (1, u64::MAX), (usize::MAX, 0)] {
        let mut source = Rows(width, |_: &mut [u64]| panic!("read a row"));
        let mut sink = Kept::default();
        let error = stream::advance(&mut source, &mut sink, Rule::LIFE, generations).unwrap_err();
        assert!(
            matches!(
                error,
                Error::MemoryLimit {
                    limit: 268_435_456,
                    ..
                }
            ),
            "{error}"
        );
        assert_eq!(sink, Kept::default());
    }
}

#[test]
fn passes_on_errors_and_refuses_spare_bits() {
    let run = |source: &mut dyn RowSource, sink: &mut dyn RowSink| {
        stream::advance(source, sink, Rule::LIFE, 2)
            .unwrap_err()
            .to_string()
    };
    let mut broken = Rows(8, |_: &mut [u64]| Err(Error::other("unreadable")));
    assert_eq!(run(&mut broken, &mut Kept::default()), "unreadable");

    let mut full = Rows(8, |_: &[u64]| Err(Error::other("full")));
    assert_eq!(run(&mut Grid::new(8, 8).unwrap().rows(), &mut full), "full");

    let mut sloppy = Rows(8, |row: &mut [u64]| {
        row[0] = 1 << 8;
        Ok(true)
    });
    let message = run(&mut sloppy, &mut Kept::default());
    assert_eq!(message, "row 0 has a live cell past its width of 8");
}
