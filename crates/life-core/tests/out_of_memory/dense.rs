//! `Grid` and `find_cycle`.

use std::fmt::Debug;
use std::ops::ControlFlow;

use life_core::{Batch, Blend, Edges, Grid, Placement, Rect, Rule, Stepper, Transform, find_cycle};

use crate::allocator::{LARGE, at_every_refusal};

/// A torus whose every row, and whose list of pins, is a large allocation.
fn wide() -> Grid {
    let mut grid = Grid::random(9 * LARGE, 9, 0.01, 1).unwrap();
    (0..5000).for_each(|x| grid.pin(x, 0, x % 2 == 0).unwrap());
    grid.with_edges(Edges::Wrap)
}

/// `call` meets a refusal, leaves the board as it was if it fails, and otherwise does what it
/// does with memory to spare.
#[track_caller]
fn survives<T: PartialEq, E: Debug>(start: &Grid, call: impl Fn(&mut Grid) -> Result<T, E>) {
    let mut end = start.clone();
    let expected = call(&mut end).unwrap();
    let check = |grid: Grid, result| match result {
        Ok(found) => assert!(found == expected && grid == end),
        Err(_) => assert!(grid == *start && grid.pinned_cells() == start.pinned_cells()),
    };
    assert!(at_every_refusal(|| start.clone(), &call, check) > 0);
}

#[test]
fn a_grid_is_made_or_refused() {
    let grid = wide();
    let (width, rows, text) = (grid.width(), grid.to_rows::<u8>(), grid.to_string());
    survives(&grid, |_| Grid::new(width, 9));
    survives(&grid, |_| Grid::random(width, 3, 0.5, 1));
    survives(&grid, |_| Grid::from_cells(width, 9, [(1, 2)]));
    survives(&grid, |_| Grid::from_rows(&rows));
    survives(&grid, |_| Grid::from_slice(width, 1, &rows[0]));
    survives(&grid, |_| text.parse::<Grid>());
    survives(&grid, |grid| Grid::from_source(&mut grid.rows()));
    survives(&grid, |grid| grid.window(grid.topology().area()));
    survives(&grid, |grid| {
        grid.resized(Rect::new(-1, 0, width as u64, 5))
    });
    survives(&grid, |grid| grid.transformed(Transform::RotateHalf));
    survives(&grid, |grid| grid.transformed(Transform::Transpose));
    survives(&grid, |grid| grid.try_clone().map(|copy| copy.population()));
}

#[test]
fn a_refused_edit_changes_nothing() {
    let (grid, tall) = (wide(), wide().transformed(Transform::Transpose).unwrap());
    let (source, across_the_edges) = (wide(), Placement::at(1, 4).blend(Blend::Xor));
    survives(&grid, |grid| {
        grid.stamp(&source, across_the_edges.transform(Transform::FlipX))
    });
    survives(&tall, |grid| {
        grid.stamp(&source, across_the_edges.transform(Transform::RotateLeft))
    });
    let full = Grid::random(grid.width(), 2, 1.0, 0).unwrap();
    survives(&grid, |grid| grid.paste(&full, 0, 3));
    let walls = Grid::random(3 * LARGE / 4, 2, 1.0, 0).unwrap();
    survives(&grid, |grid| grid.pin_all(&walls, true));
    survives(&Grid::new(4000, 6000).unwrap(), |grid| {
        grid.pin(0, 5999, true)
    });
}

#[test]
fn a_grid_is_read_or_refused() {
    let grid = wide();
    survives(&grid, |grid| {
        grid.for_each_run(Rect::ALL, &mut |_| ControlFlow::Continue(()))
    });
    survives(&grid, |grid| {
        grid.render(grid.topology().area(), 20, &mut [0])
    });
    let counts = std::cell::RefCell::new(grid.to_vec());
    survives(&grid, |grid| grid.neighbor_counts(&mut counts.borrow_mut()));
}

#[cfg(feature = "serde")]
#[test]
fn a_grid_is_stored_and_opened_or_refused() {
    let grid = wide();
    let (text, bytes) = (
        serde_json::to_string(&grid).unwrap(),
        postcard::to_allocvec(&grid).unwrap(),
    );
    survives(&grid, |grid| serde_json::to_writer(std::io::sink(), grid));
    survives(&grid, |_| serde_json::from_str::<Grid>(&text));
    survives(&grid, |_| postcard::from_bytes::<Grid>(&bytes));
}

#[test]
fn a_batch_is_stepped_or_left_as_it_was() {
    for (width, height, boards) in [(25, 25, 200), (1000, 100, 2)] {
        let start = Grid::random(width, height * boards, 0.5, 1).unwrap();
        let start = start.to_vec::<u8>();
        let refusals = at_every_refusal(
            || start.clone(),
            |cells| Batch::new(width, height).advance(cells, 1),
            |cells, result| assert_eq!(cells == start, result.is_err()),
        );
        assert!(refusals > 0);
    }
}

#[test]
fn a_search_for_a_cycle_ends_or_is_refused() {
    let drift = Rule::from_fn(|block| block & 1 == 1);
    let torus = Grid::random(400, 400, 0.1, 1).unwrap().with_rule(drift);
    let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
    let gliders = glider.into_iter().flat_map(|(x, y)| [(x, y), (-9 - x, y)]);
    let boards: [(Box<dyn Stepper>, _); 2] = [
        (Box::new(torus.with_edges(Edges::Wrap)), Some(1)),
        (
            Box::new(life_core::SparseGrid::from_cells(gliders).unwrap()),
            None,
        ),
    ];
    for (board, period) in boards {
        let refusals = at_every_refusal(
            || board.try_clone().unwrap(),
            |board| find_cycle(board, 3000),
            |end, cycle| {
                assert_eq!(end.population(), board.population());
                assert!(
                    cycle
                        .ok()
                        .is_none_or(|cycle| cycle.map(|cycle| cycle.period) == period)
                );
            },
        );
        assert!(refusals > 0);
    }
}
