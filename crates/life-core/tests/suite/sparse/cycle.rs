//! `find_cycle`.

use life_core::{
    Edges, Error, Grid, Rect, SparseGrid, SparseGridNd, Stepper, Topology, find_cycle,
};

use super::{GLIDER, drawn};
use crate::model::Model;

/// `(start, period, dx, dy)`.
fn cycle(board: &mut dyn Stepper, limit: u64) -> Option<(u64, u64, i64, i64)> {
    let cycle = find_cycle(board, limit).unwrap()?;
    assert_eq!(board.generation(), cycle.start + cycle.period);
    Some((cycle.start, cycle.period, cycle.dx, cycle.dy))
}

fn with(mut board: impl Stepper + 'static, picture: &str, x: i64, y: i64) -> Box<dyn Stepper> {
    board.paste(&drawn(picture), x, y).unwrap();
    Box::new(board)
}

fn torus(width: usize, height: usize) -> Grid {
    Grid::new(width, height).unwrap().with_edges(Edges::Wrap)
}

#[test]
fn known_patterns_have_their_periods_on_every_backend() {
    for (picture, expected) in [
        ("", (0, 1, 0, 0)),
        ("#", (1, 1, 0, 0)),
        ("## ##", (0, 1, 0, 0)),
        ("###", (0, 2, 0, 0)),
        ("..#....#.. ##.####.## ..#....#..", (0, 15, 0, 0)),
        ("##########", (2, 15, 0, 0)),
        (GLIDER, (0, 4, 1, 1)),
        (".#..# #.... #...# ####.", (0, 4, -2, 0)),
    ] {
        for mut board in [
            with(SparseGrid::new(), picture, -5, -1),
            with(
                SparseGridNd::<2>::from_cells([]).unwrap(),
                picture,
                1 << 60,
                0,
            ),
            with(torus(30, 20), picture, 0, 16),
            with(Model::bounded(30, 20, Edges::Wrap), picture, 20, 0),
        ] {
            assert_eq!(
                cycle(&mut board, 100),
                Some(expected),
                "{picture} on {:?}",
                board.topology()
            );
        }
    }
}

#[test]
fn the_limit_counts_generations_from_the_present_one() {
    let mut glider = drawn(GLIDER);
    assert_eq!((cycle(&mut glider, 0), glider.generation()), (None, 0));
    assert_eq!((cycle(&mut glider, 3), glider.generation()), (None, 3));
    assert_eq!(cycle(&mut glider, 4), Some((3, 4, 1, 1)));
    assert_eq!(cycle(&mut glider, u64::MAX), Some((7, 4, 1, 1)));
}

#[test]
fn between_dead_edges_a_glider_ends_as_a_block() {
    let mut board = with(Grid::new(12, 12).unwrap(), GLIDER, 0, 0);
    assert_eq!(cycle(&mut board, 100), Some((39, 1, 0, 0)));
    assert_eq!(board.bounds(), Some(Rect::new(10, 10, 2, 2)));
}

#[test]
fn on_a_torus_with_a_pin_only_a_repeat_in_place_counts() {
    let pinned_at = |x, y| {
        let mut grid = torus(20, 20);
        grid.pin(x, y, false).unwrap();
        cycle(&mut with(grid, GLIDER, 0, 0), 1000)
    };
    assert_eq!(pinned_at(15, 5), Some((0, 80, 0, 0)));
    let (start, period, dx, dy) = pinned_at(12, 12).unwrap();
    assert!(
        start > 30 && period <= 2 && (dx, dy) == (0, 0),
        "the pin stops the glider"
    );
}

#[test]
fn a_glider_that_passes_a_block_on_a_torus_must_come_all_the_way_round() {
    let mut board = with(with(torus(24, 24), GLIDER, 0, 0), "## ##", 12, 0);
    assert_eq!(cycle(&mut board, 1000), Some((0, 96, 0, 0)));
}

#[test]
fn a_failed_step_is_passed_on() {
    let mut glider = with(SparseGrid::new(), GLIDER, Rect::ALL.right() - 3, 0);
    assert!(matches!(
        find_cycle(&mut glider, 10),
        Err(Error::LeftPlane { .. })
    ));
    assert_eq!(glider.population(), 5);
}

#[test]
fn a_fleet_of_equal_gliders_on_a_torus_moves_as_one() {
    let mut board = torus(120, 120);
    for i in 0..400 {
        board.paste(&drawn(GLIDER), i % 20 * 6, i / 20 * 6).unwrap();
    }
    assert_eq!(cycle(&mut board, 100), Some((0, 4, 1, 1)));
}

#[test]
fn the_last_generation_can_close_a_cycle() {
    let mut glider = drawn(GLIDER);
    glider.set_generation(u64::MAX - 4).unwrap();
    assert_eq!(cycle(&mut glider, u64::MAX), Some((u64::MAX - 4, 4, 1, 1)));
    assert!(matches!(
        find_cycle(&mut glider, 1),
        Err(Error::GenerationOverflow { .. })
    ));
}

#[test]
fn pins_on_an_unbounded_board_are_refused() {
    let mut board = Model::new(Topology::Unbounded);
    board.pin(0, 0, true);
    let error = find_cycle(&mut board, 10).unwrap_err();
    assert!(error.to_string().contains("pinned cells"));
}
