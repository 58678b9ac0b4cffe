//! `SparseGrid`.

use std::collections::HashSet;
use std::ops::ControlFlow;

use life_core::{Error, Grid, Rect, Rule, Run, SparseGrid, SparseGridNd, Stepper, Topology};

use super::{GLIDER, cells, drawn};
use crate::model::{Model, Random, assert_same, assert_same_views, check};

const GOSPER_GUN: &str = "
    ........................#...........
    ......................#.#...........
    ............##......##............##
    ...........#...#....##............##
    ##........#.....#...##..............
    ##........#...#.##....#.#...........
    ..........#.....#.......#...........
    ...........#...#....................
    ............##......................";

fn model_of(board: &dyn Stepper) -> Model {
    let mut model = Model::new(Topology::Unbounded);
    model.paste(board, 0, 0).unwrap();
    model.set_rule(board.rule()).unwrap();
    model.set_generation(board.generation()).unwrap();
    model
}

fn population_at(picture: &str, generation: u64) -> u128 {
    let mut grid = drawn(picture);
    grid.advance(generation).unwrap();
    grid.population()
}

#[test]
fn methuselahs_reach_their_known_populations() {
    assert_eq!(population_at(".## ##. .#.", 1103), 116);
    assert_eq!(population_at(".#..... ...#... ##..###", 5206), 633);
}

#[test]
fn the_gosper_gun_reaches_its_known_population() {
    assert_eq!(population_at(GOSPER_GUN, 10_000), 1713);
}

#[test]
fn a_long_soup_agrees_with_a_dense_grid() {
    let soup = Grid::random(150, 150, 0.4, 1).unwrap();
    let (mut sparse, mut dense) = (SparseGrid::new(), Grid::new(1000, 1000).unwrap());
    sparse.paste(&soup, -75, -75).unwrap();
    dense.paste(&soup, 425, 425).unwrap();
    for steps in [1, 300, 499] {
        sparse.advance(steps).unwrap();
        dense.advance(steps);
        assert!(sparse.window(Rect::new(-500, -500, 1000, 1000)).unwrap() == dense);
        assert_eq!(sparse.population(), dense.population());
    }
}

#[test]
fn an_edit_anywhere_wakes_a_sleeping_block() {
    for (i, rest) in (0..16 * 14).flat_map(|i| [(i, 4), (i, 5)]) {
        let (x, y) = (i % 14 - 7, i / 14 - 8);
        let mut grid = SparseGrid::from_cells(cells("## ##").map(|(i, j)| (x + i, y + j))).unwrap();
        grid.advance(rest).unwrap();
        let mut model = model_of(&grid);
        for board in [&mut grid as &mut dyn Stepper, &mut model] {
            board
                .set_cell(
                    x + [-1, 2, 0][i as usize % 3],
                    y + [-1, 2][i as usize / 3 % 2],
                    true,
                )
                .unwrap();
            board.advance(6).unwrap();
        }
        assert_same(&grid, &model);
    }
}

#[test]
fn a_new_rule_wakes_everything() {
    for (rule, rest) in ["B1/S012345678", "B2/S", "B/S3", "B23/S23"]
        .into_iter()
        .flat_map(|rule| [(rule, 6), (rule, 7)])
    {
        let blocks =
            (0..30).flat_map(|i| cells("## ##").map(move |(x, y)| (x + 45 * i - 600, y + i - 15)));
        let mut grid = SparseGrid::from_cells(blocks).unwrap();
        grid.advance(rest).unwrap();
        grid.set_rule(rule.parse().unwrap()).unwrap();
        let mut model = model_of(&grid);
        grid.advance(4).unwrap();
        model.advance(4).unwrap();
        assert_same(&grid, &model);
    }
}

#[test]
fn a_sleeping_pattern_jumps_to_any_generation() {
    let mut blinker = drawn("... ### ...");
    blinker.advance(u64::MAX - 1).unwrap();
    assert_eq!(blinker, drawn("... ### ..."));
    blinker.step().unwrap();
    assert_eq!(
        (blinker.generation(), blinker),
        (u64::MAX, drawn(".#. .#. .#."))
    );
}

#[test]
fn a_settled_pattern_needs_few_reports_to_reach_any_generation() {
    for last in [u64::MAX - 1, u64::MAX] {
        let (mut tiles, mut cells) = (SparseGrid::new(), SparseGridNd::<2>::new().unwrap());
        for board in [&mut tiles as &mut dyn Stepper, &mut cells] {
            // It becomes four blinkers at generation 9.
            board.paste(&drawn("### .#."), 0, 0).unwrap();
            let mut near = model_of(board);
            let mut reports = 0;
            let done = board.advance_with(last, &mut |_| {
                reports += 1;
                assert!(reports < 20);
                ControlFlow::Continue(())
            });
            assert_eq!(done.unwrap(), last);
            near.advance(20 + last % 2).unwrap();
            near.set_generation(last).unwrap();
            assert_same(board, &near);
        }
    }
}

#[test]
fn small_areas_of_a_large_pattern_show_the_right_cells() {
    let mut grid = SparseGrid::new();
    grid.paste(&Grid::random(200, 200, 0.3, 2).unwrap(), -100, -100)
        .unwrap();
    let random = &mut Random::new(2);
    for _ in 0..2 {
        grid.step().unwrap();
        let model = model_of(&grid);
        for side in [20, 20, 60, 200].repeat(10) {
            let area = random.area(Rect::new(-side / 2, -side / 2, side as u64, side as u64));
            assert_same_views(&grid, &model, area, random.below(7) as u32);
        }
    }
}

#[test]
fn soups_at_the_planes_end_stop_where_the_model_does_and_can_go_on() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let [x, y] =
            [(); 2].map(|()| [Rect::ALL.left() + 2, 0, Rect::ALL.right() - 10][random.below(3)]);
        let mut grid = SparseGrid::new();
        grid.paste(&Grid::random(8, 8, 0.5, seed).unwrap(), x, y)
            .unwrap();
        let mut model = model_of(&grid);
        for rule in ["B3/S23", "B2/S", "B/S234"] {
            let run = |board: &mut dyn Stepper| {
                board.set_rule(rule.parse().unwrap()).unwrap();
                [9, 2].map(|steps| board.advance(steps).map_err(|error| error.to_string()))
            };
            assert_eq!(run(&mut grid), run(&mut model));
            assert_same(&grid, &model);
        }
    }
    check(30, property as fn(u64));
}

#[test]
fn a_run_as_long_as_the_plane_is_refused_but_can_be_cleared() {
    let mut grid = drawn(GLIDER);
    let row = Run {
        x: Rect::ALL.left(),
        y: 2,
        len: Rect::ALL.width(),
    };
    assert!(matches!(
        grid.set_run(row, true),
        Err(Error::MemoryLimit { .. })
    ));
    assert_eq!(grid, drawn(GLIDER));
    grid.set_run(row, false).unwrap();
    assert_eq!(grid, drawn(".#. ..#"));
}

/// A square of live cells, this many across, which fails to give its third row.
#[derive(Debug)]
struct Flaky(u64);

impl Stepper for Flaky {
    fn advance(&mut self, _: u64) -> Result<(), Error> {
        Err(Error::other("read only"))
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
        u128::from(self.0).pow(2)
    }

    fn bounds(&self) -> Option<Rect> {
        Some(Rect::new(0, 0, self.0, self.0))
    }

    fn for_each_run(
        &self,
        _: Rect,
        visit: &mut dyn FnMut(Run) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let _ = (0..2).try_for_each(|y| {
            visit(Run {
                x: 0,
                y,
                len: self.0,
            })
        });
        Err(Error::other("unreadable"))
    }

    fn set_cell(&mut self, _: i64, _: i64, _: bool) -> Result<(), Error> {
        Err(Error::other("read only"))
    }

    fn set_rule(&mut self, _: Rule) -> Result<(), Error> {
        Err(Error::other("read only"))
    }

    fn set_generation(&mut self, _: u64) -> Result<(), Error> {
        Err(Error::other("read only"))
    }
}

#[test]
fn a_source_that_fails_or_cannot_fit_changes_nothing() {
    let mut grid = drawn(GLIDER);
    assert_eq!(
        grid.paste(&Flaky(20), 0, 0).unwrap_err().to_string(),
        "unreadable"
    );
    assert!(matches!(
        grid.paste(&Flaky(1 << 24), 0, 0),
        Err(Error::MemoryLimit { .. })
    ));
    assert_eq!(grid, drawn(GLIDER));
}

#[test]
fn a_copy_takes_cells_rule_and_generation_but_not_b0() {
    let mut dense = Grid::random(130, 40, 0.5, 4)
        .unwrap()
        .with_rule("B36/S23".parse().unwrap());
    dense.advance(3);
    assert_same(&SparseGrid::from_stepper(&dense).unwrap(), &dense);
    let filling = dense.with_rule("B0/S".parse().unwrap());
    assert!(matches!(
        SparseGrid::from_stepper(&filling),
        Err(Error::BirthOnZero { .. })
    ));
}

#[test]
fn equality_looks_at_cells_alone() {
    let mut block = drawn("## ##");
    block.step().unwrap();
    block.set_rule("B2/S".parse().unwrap()).unwrap();
    assert_eq!(block, drawn("## ##"));
    assert_ne!(block, drawn(".## .##"));
    assert_eq!(
        HashSet::from([block, drawn("## ##"), drawn(".## .##")]).len(),
        2
    );
}

#[test]
fn it_can_be_shared_between_threads() {
    let grid = drawn(GLIDER);
    let copy = std::thread::scope(|scope| scope.spawn(|| grid.clone()).join().unwrap());
    assert_eq!(copy, grid);
}
