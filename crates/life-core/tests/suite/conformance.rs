//! What every `Stepper` must do, checked through `dyn Stepper` alone.

use std::ops::ControlFlow;

use life_core::{Error, Grid, Rect, RowSink, Rule, Run, Stepper, Topology};

pub(crate) use crate::editing::{
    follows_the_model_through_stamps, stamps_at_the_planes_ends, steps_the_same_when_transformed,
};
use crate::model::{Model, Random, assert_same, assert_same_views, runs};

/// Makes an empty board at generation 0 with Conway's rule. A bounded one is at least 20 × 20.
pub(crate) type Make<'a> = &'a dyn Fn() -> Box<dyn Stepper>;

/// Defines a module with one test for each check, on the boards that an expression makes.
macro_rules! conformance {
    ($name:ident, $board:expr) => {
        conformance!(@ $name, $board, starts_empty follows_the_model_through_edits shows_any_area
            stops_visiting_on_break refuses_cells_off_the_board refuses_impossible_views
            refuses_generation_overflow takes_b0_only_if_bounded reports_progress_and_stops
            passes_on_a_sinks_error stops_whole_at_the_planes_end
            follows_the_model_through_stamps stamps_at_the_planes_ends
            steps_the_same_when_transformed);
    };
    (@ $name:ident, $board:expr, $($check:ident)*) => {
        mod $name {
            use super::*;
            $(#[test]
            fn $check() {
                crate::conformance::$check(&|| Box::new($board));
            })*
        }
    };
}

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

/// Where the checks put cells: the whole of a bounded board, else an area across the origin.
pub(crate) fn playground(board: &dyn Stepper) -> Rect {
    match board.topology() {
        Topology::Unbounded => Rect::new(-40, -12, 75, 25),
        bounded => bounded.area(),
    }
}

fn any_run(random: &mut Random, area: Rect) -> Run {
    let (x, y) = (
        random.below(area.width() as usize),
        random.below(area.height() as usize),
    );
    let len = random.below(area.width() as usize - x + 1) as u64;
    Run {
        x: area.left() + x as i64,
        y: area.top() + y as i64,
        len,
    }
}

/// A board and the model with the same soup on them.
pub(crate) fn soup(make: Make, seed: u64) -> (Box<dyn Stepper>, Model) {
    let mut board = make();
    let (mut model, area) = (Model::new(board.topology()), playground(&board));
    let cells = Grid::random(area.width() as usize, area.height() as usize, 0.35, seed).unwrap();
    board.paste(&cells, area.left(), area.top()).unwrap();
    for (x, y) in cells.live_cells() {
        model
            .set_cell(area.left() + x as i64, area.top() + y as i64, true)
            .unwrap();
    }
    (board, model)
}

pub(crate) fn starts_empty(make: Make) {
    let mut board = make();
    assert_eq!(
        (
            board.rule(),
            board.generation(),
            board.population(),
            board.bounds()
        ),
        (Rule::LIFE, 0, 0, None)
    );
    board.advance(0).unwrap();
    board.step().unwrap();
    assert_eq!((board.generation(), board.population()), (1, 0));
    assert_eq!(runs(&board, Rect::ALL), []);
}

pub(crate) fn follows_the_model_through_edits(make: Make) {
    for seed in 0..4 {
        let (mut board, mut model) = soup(make, seed);
        let (random, area) = (&mut Random::new(seed), playground(&board));
        let stamp = Grid::random(6, 5, 0.5, seed).unwrap();
        for _ in 0..16 {
            let (run, alive, steps) = (
                any_run(random, area),
                random.below(2) == 0,
                random.below(6) as u64,
            );
            let rule = if board.topology() == Topology::Unbounded {
                random.rule_without_b0()
            } else {
                random.rule()
            };
            let action = random.below(8);
            let act = |board: &mut dyn Stepper| match action {
                0 => board.set_cell(run.x, run.y, alive),
                1 => board.set_run(run, alive),
                2 => board.paste(&stamp, run.x, run.y),
                3 => board.set_rule(if alive { rule } else { Rule::LIFE }),
                4 => board.set_generation(run.len),
                5 => board.step(),
                _ => board.advance(steps),
            };
            assert_eq!(
                act(&mut board).is_ok(),
                act(&mut model).is_ok(),
                "action {action}"
            );
            assert_same(&board, &model);
            assert_eq!(
                board.cell(run.x, run.y).unwrap(),
                model.cell(run.x, run.y).unwrap()
            );
        }
    }
}

pub(crate) fn shows_any_area(make: Make) {
    let ((board, model), random) = (soup(make, 5), &mut Random::new(5));
    for _ in 0..40 {
        assert_same_views(
            &board,
            &model,
            random.area(playground(&board)),
            random.below(6) as u32,
        );
    }
    assert_same_views(&board, &model, Rect::new(i64::MAX, i64::MIN, 3, 3), 0);
    assert_same_views(
        &board,
        &model,
        Rect::new(Rect::ALL.right() - 2, Rect::ALL.top(), 2, 3),
        0,
    );
    for zoom in [63, 64, u32::MAX] {
        let mut pixel = [0];
        board.render(Rect::ALL, zoom, &mut pixel).unwrap();
        assert_eq!(pixel, [255]);
    }
}

pub(crate) fn stops_visiting_on_break(make: Make) {
    let (board, model) = soup(make, 6);
    let mut seen = Vec::new();
    let mut take_three = |run| {
        seen.push(run);
        if seen.len() == 3 {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    board.for_each_run(Rect::ALL, &mut take_three).unwrap();
    assert_eq!(seen, runs(&model, Rect::ALL)[..3]);
}

pub(crate) fn refuses_cells_off_the_board(make: Make) {
    let (mut board, model) = soup(make, 7);
    let all = board.topology().area();
    let refused = |result| {
        assert!(
            matches!(result, Err(Error::OutOfBounds { .. })),
            "{result:?}"
        )
    };
    let pair = Grid::from_rows([[1, 1]]).unwrap();
    for (x, y) in [
        (all.left() - 1, 0),
        (0, all.top() - 1),
        (all.right(), 0),
        (0, all.bottom()),
        (i64::MIN, i64::MAX),
        (i64::MAX, 0),
    ] {
        assert!(!board.cell(x, y).unwrap());
        refused(board.set_cell(x, y, true));
        refused(board.set_run(Run { x, y, len: 1 }, true));
        refused(board.paste(&pair, x, y));
        board.set_run(Run { x, y, len: 0 }, true).unwrap();
    }
    refused(board.set_run(
        Run {
            x: all.right() - 5,
            y: 0,
            len: 6,
        },
        true,
    ));
    refused(board.set_run(
        Run {
            x: 0,
            y: 0,
            len: u64::MAX,
        },
        false,
    ));
    refused(board.paste(&pair, all.right() - 1, 0));
    assert_same(&board, &model);
}

pub(crate) fn refuses_impossible_views(make: Make) {
    let (board, _) = soup(make, 8);
    assert!(matches!(
        board.window(Rect::ALL),
        Err(Error::TooLarge { .. })
    ));
    assert!(matches!(
        board.write_rows(Rect::ALL, &mut FailAfter(0)),
        Err(Error::TooLarge { .. })
    ));
    let mut pixels = [7; 5];
    for area in [Rect::new(0, 0, 2, 2), Rect::new(0, 0, 3, 2), Rect::ALL] {
        assert!(matches!(
            board.render(area, 0, &mut pixels),
            Err(Error::BufferSize { found: 5, .. })
        ));
    }
    assert_eq!(pixels, [7; 5]);
}

pub(crate) fn refuses_generation_overflow(make: Make) {
    let (mut board, mut model) = soup(make, 9);
    for board in [&mut *board, &mut model] {
        board.set_generation(u64::MAX - 1).unwrap();
        assert!(matches!(
            board.advance(2),
            Err(Error::GenerationOverflow { .. })
        ));
        assert!(
            board
                .advance_with(2, &mut |_| ControlFlow::Continue(()))
                .is_err()
        );
        board.step().unwrap();
        assert!(matches!(
            board.step(),
            Err(Error::GenerationOverflow { .. })
        ));
    }
    assert_same(&board, &model);
}

pub(crate) fn takes_b0_only_if_bounded(make: Make) {
    let (mut board, rule) = (make(), "B0/S".parse().unwrap());
    if let Topology::Bounded { width, height, .. } = board.topology() {
        board.set_rule(rule).unwrap();
        board.step().unwrap();
        assert_eq!(board.population(), u128::from(width * height));
        assert_eq!(board.bounds(), Some(Rect::new(0, 0, width, height)));
    } else {
        assert!(matches!(
            board.set_rule(rule),
            Err(Error::BirthOnZero { .. })
        ));
        assert_eq!(board.rule(), Rule::LIFE);
    }
}

pub(crate) fn reports_progress_and_stops(make: Make) {
    let (mut board, mut model) = soup(make, 10);
    let mut reports = Vec::new();
    let done = board.advance_with(21, &mut |progress| {
        reports.push(progress);
        ControlFlow::Continue(())
    });
    assert_eq!(done.unwrap(), 21);
    assert!(!reports.is_empty() && reports.iter().all(|report| report.done <= report.total));
    assert!(reports.is_sorted_by_key(|report| report.done));

    let done = board
        .advance_with(1 << 40, &mut |_| ControlFlow::Break(()))
        .unwrap();
    assert!(
        done < 2000,
        "ran {done} generations before it asked whether to stop"
    );
    model.advance(21 + done).unwrap();
    assert_same(&board, &model);
}

/// Takes this many rows, then fails.
struct FailAfter(u32);

impl RowSink for FailAfter {
    fn begin(&mut self, _: usize, _: Option<u64>) -> Result<(), Error> {
        Ok(())
    }

    fn write_row(&mut self, _: &[u64]) -> Result<(), Error> {
        self.0 = self.0.checked_sub(1).ok_or_else(|| Error::other("full"))?;
        Ok(())
    }
}

pub(crate) fn passes_on_a_sinks_error(make: Make) {
    let (board, _) = soup(make, 11);
    let area = Rect::new(0, -1, 9, 8);
    assert_eq!(
        board
            .write_rows(area, &mut FailAfter(7))
            .unwrap_err()
            .to_string(),
        "full"
    );
    let mut exact = FailAfter(8);
    board.write_rows(area, &mut exact).unwrap();
    assert_eq!(exact.0, 0);
}

/// A glider flies into each corner: of the plane, where that is an error, or of the board.
pub(crate) fn stops_whole_at_the_planes_end(make: Make) {
    for (dx, dy) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
        let mut board = make();
        let (mut model, all) = (Model::new(board.topology()), board.topology().area());
        let x = if dx == 1 {
            all.right() - 12
        } else {
            all.left() + 12
        };
        let y = if dy == 1 {
            all.bottom() - 12
        } else {
            all.top() + 12
        };
        for (i, j) in GLIDER {
            board.set_cell(x + i * dx, y + j * dy, true).unwrap();
            model.set_cell(x + i * dx, y + j * dy, true).unwrap();
        }
        let result = board.advance(100);
        if board.topology() == Topology::Unbounded {
            assert!(
                matches!(result, Err(Error::LeftPlane { generation }) if generation == board.generation()),
                "{result:?}"
            );
            assert_eq!(board.population(), 5);
        }
        model.advance(board.generation()).unwrap();
        assert_same(&board, &model);
    }
}
