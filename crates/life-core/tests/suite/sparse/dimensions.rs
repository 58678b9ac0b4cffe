//! `SparseGridNd`.

use std::collections::HashSet;

use life_core::{Error, Grid, Rect, Run, SparseGrid, SparseGridNd, Stepper};

use super::{GLIDER, cells};
use crate::model::{Random, assert_same, runs};

fn glider<const D: usize>() -> SparseGridNd<D> {
    let lift = |(x, y)| std::array::from_fn(|axis| [x, y].get(axis).copied().unwrap_or(0));
    SparseGridNd::from_cells(cells(GLIDER).map(lift)).unwrap()
}

#[test]
fn a_flat_glider_grows_in_three_and_four_dimensions() {
    let (mut three, mut four) = (glider::<3>(), glider::<4>());
    three.advance(6).unwrap();
    four.advance(6).unwrap();
    assert_eq!((three.population(), four.population()), (112, 848));
}

#[test]
fn every_neighbour_is_counted_once() {
    let mut grid = SparseGridNd::from_cells([[7; 5]])
        .unwrap()
        .with_counts([1], [])
        .unwrap();
    grid.advance(1).unwrap();
    assert_eq!(grid.population(), 242);
    assert!(grid.live_cells().flatten().all(|at| (6..=8).contains(&at)) && !grid.is_alive([7; 5]));

    let mut grid = grid.with_counts([242], []).unwrap();
    grid.advance(1).unwrap();
    assert!(grid.live_cells().eq([[7; 5]]));
}

#[test]
fn cells_come_sorted_by_their_last_coordinate() {
    let sorted = [[9, 9, -1], [5, -2, 0], [-4, 3, 0], [2, 3, 0]];
    assert!(
        SparseGridNd::from_cells(sorted)
            .unwrap()
            .live_cells()
            .eq(sorted)
    );
}

#[test]
fn bad_dimensions_counts_and_cells_are_refused() {
    let message = |error: Error| error.to_string();
    assert!(
        message(SparseGridNd::<0>::from_cells([]).unwrap_err())
            .contains("1 to 10 dimensions, not 0")
    );
    assert!(message(SparseGridNd::<11>::from_cells([]).unwrap_err()).contains("not 11"));
    assert!(message(SparseGridNd::from_cells([[0, i64::MAX, 0]]).unwrap_err()).contains("outside"));
    assert!(message(glider::<3>().with_counts([3], [27]).unwrap_err()).contains("count 27"));
    assert!(message(glider::<3>().with_counts([0], [2]).unwrap_err()).contains("B0"));
}

#[test]
fn it_stops_whole_at_the_end_of_any_axis() {
    let start = SparseGridNd::from_cells([[0, 0, Rect::ALL.top()]])
        .unwrap()
        .with_counts([1], [])
        .unwrap();
    let mut grid = start.clone();
    assert!(matches!(
        grid.advance(1),
        Err(Error::LeftPlane { generation: 0 })
    ));
    assert_eq!(grid, start);
}

#[test]
fn a_huge_run_is_refused_but_can_be_cleared() {
    let (mut grid, row) = (
        glider::<2>(),
        Run {
            x: 0,
            y: 2,
            len: 1 << 60,
        },
    );
    assert!(matches!(
        grid.set_run(row, true),
        Err(Error::MemoryLimit { .. })
    ));
    grid.set_run(row, false).unwrap();
    assert!(grid.live_cells().eq([[1, 0], [2, 1]]));
}

#[test]
fn equality_and_hashing_look_at_cells_alone() {
    let recounted = glider::<3>().with_counts([1], []).unwrap();
    let empty = SparseGridNd::from_cells([]).unwrap();
    assert_eq!(HashSet::from([glider(), recounted, empty]).len(), 2);
}

#[test]
fn thousands_of_cells_follow_tiles_through_edits() {
    let (mut cells, mut tiles) = (SparseGridNd::<2>::new().unwrap(), SparseGrid::new());
    let random = &mut Random::new(1);
    for round in 0..40 {
        let area = random.area(Rect::new(0, 0, 120, 120));
        let soup = Grid::random(80, 80, 0.4, round).unwrap();
        for board in [&mut cells as &mut dyn Stepper, &mut tiles] {
            match round % 4 {
                0 => board.paste(&soup, area.left(), area.top()),
                1 => board.step(),
                _ => board.set_area(area, round % 8 == 2),
            }
            .unwrap();
        }
        assert_same(&cells, &tiles);
        assert_eq!(runs(&cells, area), runs(&tiles, area));
    }
}

#[test]
fn counts_replace_a_rule() {
    let mut grid = glider::<2>();
    grid.set_rule("B2/S".parse().unwrap()).unwrap();
    let grid = grid.with_counts([3, 6], [2, 3]).unwrap();
    assert_eq!(grid.rule().to_string(), "B36/S23");
}
