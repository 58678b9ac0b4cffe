//! What only the inside can show: every kernel, collections, and what is remembered.

use super::HashLife;
use crate::kernel::Kernel;
use crate::model::{Model, Random, assert_same, assert_same_views, check};
use crate::{Grid, Rule, Stepper, Topology};

const R_PENTOMINO: [(i64, i64); 5] = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)];

fn entries(board: &HashLife) -> usize {
    let levels = board.store.levels.iter();
    levels
        .map(|level| level.squares.len() + level.short_steps.len())
        .sum()
}

#[test]
fn every_kernel_steps_as_a_grid_does() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let rule = [Rule::LIFE, random.rule_without_b0()][random.below(2)];
        let soup = Grid::random(1 + random.below(150), 1 + random.below(150), 0.4, seed).unwrap();
        let mut grid = Grid::new(350, 350).unwrap().with_rule(rule);
        grid.paste(&soup, 100, 100).unwrap();
        let mut board = HashLife::from_stepper(&grid).unwrap();
        for generations in [random.below(17), random.below(84)] {
            board.advance(generations as u64).unwrap();
            grid.advance(generations as u64);
            assert_same(&board, &grid);
        }
    }
    Kernel::each(|| check(16, property as fn(u64)));
}

/// A block of leaves skips its rows that are empty or repeat, so these boards have many of each.
#[test]
fn rows_that_are_skipped_were_right_already() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let rules = [
            "B3/S23",
            "B36/S23",
            "B2/S34H",
            "tlife",
            "Just Friends",
            "Snowflakes",
            "B2i/S",
        ];
        let rule = rules[random.below(rules.len())].parse().unwrap();
        let mut grid = Grid::new(300, 300).unwrap().with_rule(rule);
        for patch in 0..12 {
            let soup = Grid::random(1 + random.below(9), 1 + random.below(9), 0.5, seed ^ patch);
            let [x, y] = [(); 2].map(|()| 100 + random.below(90) as i64);
            grid.paste(&soup.unwrap(), x, y).unwrap();
        }
        let mut board = HashLife::from_stepper(&grid).unwrap();
        for generations in [1, 2, 3, 64, random.below(17)] {
            board.advance(generations as u64).unwrap();
            grid.advance(generations as u64);
            assert_same(&board, &grid);
        }
    }
    Kernel::each(|| check(16, property as fn(u64)));
}

/// Stripes are abridged early in unit tests, so this follows rows through the tree.
#[test]
fn abridged_stripes_show_the_same_cells() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let density = [0.002, 0.5, 0.998, 1.0][random.below(4)];
        let soup = Grid::random(400, 40, density, seed).unwrap();
        let (mut board, mut model) = (HashLife::new(), Model::new(Topology::Unbounded));
        board.paste(&soup, -170, -9).unwrap();
        model.paste(&soup, -170, -9).unwrap();
        let area = random.area(model.bounds().unwrap());
        assert_same_views(&board, &model, area, random.below(9) as u32);
        let cells = soup
            .live_cells()
            .map(|(x, y)| (x as i64 - 170, y as i64 - 9));
        assert!(board.live_cells().eq(cells));
    }
    check(24, property as fn(u64));
}

#[test]
fn collects_many_times_within_one_jump() {
    let mut roomy = HashLife::from_cells(R_PENTOMINO).unwrap();
    let mut tight = roomy.clone().with_memory_limit(24 << 10);
    roomy.advance(1103).unwrap();
    tight.advance(1103).unwrap();
    assert_eq!(tight.population(), 116);
    assert_same(&tight, &roomy);
    assert_eq!(roomy.store.collections, 0);
    assert!(tight.store.collections >= 10, "{tight:?}");
}

#[test]
fn a_change_of_step_keeps_every_result() {
    let mut board = HashLife::from_cells(R_PENTOMINO).unwrap();
    let start = board.store.root;
    let replay = |board: &mut HashLife| {
        for generations in [1024, 1, 1000, 64] {
            board.store.root = start;
            board.advance(generations).unwrap();
        }
    };
    replay(&mut board);
    let known = entries(&board);
    // Any result that is worked out again will now differ, and make new squares.
    board.engine = crate::kernel::Engine::new("B2/S".parse().unwrap());
    replay(&mut board);
    assert_eq!(entries(&board), known);
}

#[test]
fn edits_do_not_pile_up_garbage() {
    let mut board = HashLife::new();
    let soup = Grid::random(600, 600, 0.5, 1).unwrap();
    for (x, y) in soup.live_cells() {
        board.set_cell(x as i64, y as i64, true).unwrap();
    }
    assert_same(&board, &soup);
    assert!(board.memory_used() < 8 << 20, "{board:?}");
}
