//! Backends, sources and sinks from outside the crate, which may break their contracts.

use std::ops::ControlFlow;

use life_core::{
    Blend, Error, Grid, HashLife, Placement, Rect, RowSink, RowSource, Rule, Run, SparseGrid,
    Stepper, Topology, Transform,
};

use crate::model::Model;

fn area() -> Rect {
    Rect::new(0, 0, 8, 8)
}

/// The required methods, less `for_each_run`.
macro_rules! read_only {
    () => {
        fn advance(&mut self, _: u64) -> Result<(), Error> {
            Err(Error::other("read-only"))
        }

        fn rule(&self) -> Rule {
            Rule::LIFE
        }

        fn topology(&self) -> Topology {
            Topology::Unbounded
        }

        fn generation(&self) -> u64 {
            0
        }

        fn population(&self) -> u128 {
            8
        }

        fn bounds(&self) -> Option<Rect> {
            Some(area())
        }

        fn set_cell(&mut self, _: i64, _: i64, _: bool) -> Result<(), Error> {
            Err(Error::other("read-only"))
        }

        fn set_rule(&mut self, _: Rule) -> Result<(), Error> {
            Err(Error::other("read-only"))
        }

        fn set_generation(&mut self, _: u64) -> Result<(), Error> {
            Err(Error::other("read-only"))
        }
    };
}

/// Gives these runs, as `(x, y, len)`, whatever the area, and goes on after a `Break`.
#[derive(Debug)]
struct Careless(&'static [(i64, i64, u64)]);

impl Stepper for Careless {
    read_only!();

    fn for_each_run(
        &self,
        _: Rect,
        visit: &mut dyn FnMut(Run) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        for &(x, y, len) in self.0 {
            let _ = visit(Run { x, y, len });
        }
        Ok(())
    }
}

/// Gives these rows whatever the area.
#[derive(Debug)]
struct CarelessRows(&'static [&'static [u64]]);

impl Stepper for CarelessRows {
    read_only!();

    fn for_each_run(
        &self,
        _: Rect,
        _: &mut dyn FnMut(Run) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        Err(Error::other("rows only"))
    }

    fn write_rows(&self, area: Rect, sink: &mut dyn RowSink) -> Result<(), Error> {
        sink.begin(area.width() as usize, Some(area.height()))?;
        self.0.iter().try_for_each(|row| sink.write_row(row))
    }
}

#[test]
fn a_window_takes_only_the_rows_that_it_asked_for() {
    let window = |rows| CarelessRows(rows).window(Rect::new(0, 0, 2, 2));
    assert_eq!(window(&[&[1], &[2]]).unwrap().to_string(), "#.\n.#\n");
    assert_refused(window(&[&[1]]));
    assert_refused(window(&[&[1], &[4]]));
    assert_refused(window(&[&[1], &[1], &[1]]));
    assert!(window(&[&[1], &[]]).is_err());
}

#[test]
fn too_few_rows_are_not_pasted() {
    let mut board = SparseGrid::new();
    assert_refused(board.paste(&CarelessRows(&[&[1]]), 0, 0));
    assert_eq!(board.population(), 0);
}

/// Each has a sound run first, so that a caller has something to do before it fails.
const FAULTY: [Careless; 7] = [
    Careless(&[(1, 1, 1), (6, 7, 100)]),
    Careless(&[(1, 1, 1), (-2, 2, 4)]),
    Careless(&[(1, 1, 1), (0, 8, 1)]),
    Careless(&[(1, 1, 1), (3, 1, 0)]),
    Careless(&[(1, 1, 1), (1, 0, 1)]),
    Careless(&[(1, 1, 3), (2, 1, 1)]),
    Careless(&[(1, 1, 1), (i64::MAX, 2, u64::MAX)]),
];

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, Error>) {
    assert!(matches!(result, Err(Error::Invalid { .. })), "{result:?}");
}

#[test]
fn faulty_runs_are_not_drawn() {
    for board in FAULTY {
        assert_refused(board.render(area(), 0, &mut [0; 64]));
    }
}

#[test]
fn faulty_runs_are_not_read_as_cells() {
    for board in FAULTY {
        assert_refused(board.window(area()));
        assert_refused(board.cell(5, 5));
    }
}

#[test]
fn faulty_runs_are_not_pasted_or_stamped() {
    for source in FAULTY {
        let boards: [Box<dyn Stepper>; 4] = [
            Box::new(Model::new(Topology::Unbounded)),
            Box::new(Grid::new(10, 10).unwrap()),
            Box::new(SparseGrid::new()),
            Box::new(HashLife::new()),
        ];
        for mut board in boards {
            assert_refused(board.paste(&source, 1, 1));
            assert_eq!(board.population(), 0);
            board.set_cell(2, 2, true).unwrap();
            for transform in Transform::ALL {
                let placement = Placement::at(1, 1).transform(transform);
                assert_refused(board.stamp(&source, placement.blend(Blend::Replace)));
                assert_eq!(board.bounds(), Some(Rect::new(2, 2, 1, 1)));
            }
        }
    }
}

/// Counts the rows that it is offered, and takes none.
struct Full(u32);

impl RowSink for Full {
    fn begin(&mut self, _: usize, _: Option<u64>) -> Result<(), Error> {
        Ok(())
    }

    fn write_row(&mut self, _: &[u64]) -> Result<(), Error> {
        self.0 += 1;
        Err(Error::other("full"))
    }
}

#[test]
fn a_sink_that_failed_gets_no_more_rows() {
    let mut sink = Full(0);
    let result = Careless(&[(0, 1, 1), (0, 2, 1)]).write_rows(area(), &mut sink);
    assert_eq!(
        (result.unwrap_err().to_string(), sink.0),
        ("full".into(), 1)
    );
}

#[test]
fn boxes_and_references_are_sources_and_sinks() {
    let grid = Grid::random(70, 3, 0.5, 1).unwrap();
    let mut boxed: Box<dyn RowSource> = Box::new(grid.rows());
    assert_eq!(Grid::from_source(&mut boxed).unwrap(), grid);

    let mut full = Full(0);
    let result = grid.write_rows(area(), &mut Box::new(&mut full));
    assert_eq!(
        (result.unwrap_err().to_string(), full.0),
        ("full".into(), 1)
    );
}
