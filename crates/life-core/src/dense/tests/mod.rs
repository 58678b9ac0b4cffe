//! Every kernel and every plan against the cell-by-cell model.

mod bulk;

use super::*;
use crate::model::{EDGES, Model, Random, assert_same, check};
use crate::{Blend, Placement, Rect, Transform};

/// A random board, with a few pins, as a grid and as the model.
fn pair(
    random: &mut Random,
    width: usize,
    height: usize,
    rule: Rule,
    edges: Edges,
) -> (Grid, Model) {
    let mut model = Model::bounded(width, height, edges);
    model.set_rule(rule).unwrap();
    let alive = |x, y| {
        let alive = random.below(2) == 0;
        model.set_cell(x as i64, y as i64, alive).unwrap();
        alive
    };
    let mut grid = Grid::from_fn(width, height, alive)
        .unwrap()
        .with_rule(rule)
        .with_edges(edges);
    for _ in 0..random.below(3) * 4 {
        let (x, y, alive) = (
            random.below(width),
            random.below(height),
            random.below(2) == 0,
        );
        grid.pin(x, y, alive).unwrap();
        model.pin(x as i64, y as i64, alive);
    }
    (grid, model)
}

fn any_pair(random: &mut Random, max_width: usize, max_height: usize) -> (Grid, Model) {
    let (width, height) = (1 + random.below(max_width), 1 + random.below(max_height));
    let rule = if random.below(2) == 0 {
        Rule::LIFE
    } else {
        random.rule()
    };
    let edges = random.edges();
    pair(random, width, height, rule, edges)
}

/// Steps the model once, and the board once with each kernel.
fn assert_every_kernel_agrees(grid: &Grid, mut model: Model, generations: u64) {
    model.advance(generations).unwrap();
    Kernel::each(|| {
        let copy = Grid::from_source(&mut grid.rows()).unwrap();
        let mut copy = Grid {
            pins: grid.pins.clone(),
            ..copy.with_rule(grid.rule()).with_edges(grid.edges)
        };
        copy.advance(generations);
        assert_same(&copy, &model);
    });
}

#[test]
fn every_kernel_agrees_on_random_boards() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let (max_width, max_height) = [(10, 10), (70, 30), (200, 20), (5, 200)][random.below(4)];
        let (grid, model) = any_pair(random, max_width, max_height);
        assert_every_kernel_agrees(&grid, model, random.below(5) as u64);
    }
    check(300, property as fn(u64));
}

#[test]
fn every_kernel_agrees_at_word_and_vector_boundaries() {
    let random = &mut Random::new(1);
    for width in [1, 2, 63, 64, 65, 511, 512, 513] {
        for height in [1, 2, 3, 101] {
            for edges in EDGES {
                for rule in [Rule::LIFE, "B0136/S0258".parse().unwrap()] {
                    let (grid, model) = pair(random, width, height, rule, edges);
                    assert_every_kernel_agrees(&grid, model, 2);
                }
            }
        }
    }
}

#[test]
fn every_kernel_reads_and_draws_the_same_cells() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let (grid, model) = any_pair(random, 200, 30);
        let (area, zoom) = (random.area(grid.area()), random.below(6) as u32);
        Kernel::each(|| crate::model::assert_same_views(&grid, &model, area, zoom));
    }
    check(100, property as fn(u64));
}

/// Thin, narrow, or past the 64 × 512 cells that are transposed together.
fn any_shape(random: &mut Random) -> Grid {
    let (width, height) =
        [(9, 9), (200, 7), (7, 200), (700, 80), (80, 700), (150, 150)][random.below(6)];
    let (width, height) = (
        width - random.below(width / 2),
        height - random.below(height / 2),
    );
    let mut grid = Grid::random(width, height, 0.5, random.word()).unwrap();
    for _ in 0..random.below(5) {
        let (x, y) = (random.below(width), random.below(height));
        grid.pin(x, y, random.below(2) == 0).unwrap();
    }
    grid.set_generation(7).unwrap();
    grid.with_rule(random.rule()).with_edges(random.edges())
}

/// A board of this size with the cells and pins that `moved` brings onto it, set one at a time.
fn moved_by_cell(grid: &Grid, size: Rect, moved: impl Fn(i64, i64) -> (i64, i64)) -> Grid {
    let blank = Grid::new(size.width() as usize, size.height() as usize).unwrap();
    let mut copy = blank.with_rule(grid.rule()).with_edges(grid.edges);
    copy.generation = grid.generation;
    for (x, y) in grid.live_cells() {
        let (x, y) = moved(x as i64, y as i64);
        let _ = copy.set_cell(x, y, true);
    }
    for (x, y, alive) in grid.pinned_cells() {
        let (x, y) = moved(x, y);
        let _ = copy.pin(x as usize, y as usize, alive);
    }
    copy
}

/// The same now, and after both planes have been stepped from.
#[track_caller]
fn assert_same_future(mut grid: Grid, mut expected: Grid) {
    let settings = |grid: &Grid| (grid.topology(), grid.generation, grid.pinned_cells());
    assert_eq!(settings(&grid), settings(&expected));
    assert_eq!(grid, expected);
    grid.advance(2);
    expected.advance(2);
    assert_eq!(grid, expected);
}

#[test]
fn every_kernel_transforms_and_resizes_cell_for_cell() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let (grid, transform) = (any_shape(random), Transform::ALL[random.below(8)]);
        let (x, y) = transform.apply(grid.width() as i64 - 1, grid.height() as i64 - 1);
        let frame = Rect::new(
            x.min(0),
            y.min(0),
            x.unsigned_abs() + 1,
            y.unsigned_abs() + 1,
        );
        let turned = moved_by_cell(&grid, frame, |x, y| {
            let (x, y) = transform.apply(x, y);
            (x - frame.left(), y - frame.top())
        });
        let area = random.area(grid.area());
        let resized = moved_by_cell(&grid, area, |x, y| (x - area.left(), y - area.top()));
        Kernel::each(|| {
            assert_same_future(grid.transformed(transform).unwrap(), turned.clone());
            assert_same_future(grid.resized(area).unwrap(), resized.clone());
        });
    }
    check(150, property as fn(u64));
}

#[test]
fn every_kernel_stamps_cell_for_cell() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let (mut grid, source) = (any_shape(random), any_shape(random));
        grid.advance(1);
        let transform = Transform::ALL[random.below(8)];
        let blend = [Blend::Or, Blend::Xor, Blend::Erase, Blend::Replace][random.below(4)];
        let corner = random.area(grid.area());
        let (turned, mut expected) = (source.transformed(transform).unwrap(), grid.clone());
        for (i, j) in (0..turned.height()).flat_map(|j| (0..turned.width()).map(move |i| (i, j))) {
            let (mut x, mut y) = (corner.left() + i as i64, corner.top() + j as i64);
            if grid.edges == Edges::Wrap && i < grid.width() && j < grid.height() {
                (x, y) = (
                    x.rem_euclid(grid.width() as i64),
                    y.rem_euclid(grid.height() as i64),
                );
            } else if grid.edges == Edges::Wrap {
                continue;
            }
            let (old, new) = (grid[(x as usize, y as usize)], turned[(i, j)]);
            let _ = expected.set(
                x as usize,
                y as usize,
                match blend {
                    Blend::Or => old | new,
                    Blend::Xor => old ^ new,
                    Blend::Erase => old & !new,
                    Blend::Replace => new,
                },
            );
        }
        let placement = Placement::at(corner.left(), corner.top()).clipped();
        Kernel::each(|| {
            let mut grid = grid.clone();
            grid.stamp(&source, placement.transform(transform).blend(blend))
                .unwrap();
            assert_same_future(grid, expected.clone());
        });
    }
    check(200, property as fn(u64));
}

#[test]
fn many_pins_come_and_go() {
    let random = &mut Random::new(2);
    let (mut grid, mut pins) = (
        Grid::new(300, 400).unwrap(),
        std::collections::BTreeMap::new(),
    );
    for _ in 0..20_000 {
        let (x, y, alive) = (random.below(300), random.below(400), random.below(2) == 0);
        grid.pin(x, y, alive).unwrap();
        pins.insert((y as i64, x as i64), alive);
        grid.unpin(y, x);
        pins.remove(&(x as i64, y as i64));
    }
    let listed = pins.iter().map(|(&(y, x), &alive)| (x, y, alive));
    assert!(listed.clone().eq(grid.pinned_cells()));
    grid.advance(3);
    assert!(
        listed
            .clone()
            .all(|(x, y, alive)| grid.cell(x, y).unwrap() == alive)
    );
    grid.clear();
    let live = grid.live_cells().map(|(x, y)| (x as i64, y as i64, true));
    assert!(listed.filter(|pin| pin.2).eq(live));
}

#[test]
fn a_ragged_row_is_found_before_a_huge_board_is_made() {
    let mut rows = std::vec![std::vec![]; 1 << 19];
    rows[0] = std::vec![0_u8; 1 << 22];
    let error = Grid::from_rows(&rows).unwrap_err();
    assert!(matches!(error, Error::RaggedRows { y: 1, .. }), "{error}");
}

#[test]
fn every_plan_agrees() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let (mut grid, _) = match random.below(4) {
            0 => any_pair(random, 3000, 150),
            _ => any_pair(random, 100, 600),
        };
        let mut plain = grid.clone();
        let plan = Plan {
            block: 1 + random.below(20),
            depth: 1 + random.below(12),
            slab_work: random.below(2000),
            shares: 1 + random.below(7),
            is_small: random.below(4) == 0,
        };
        let generations = random.below(30) as u64;
        grid.advance_by_plan(generations, plan);
        plain.advance_by_plan(
            generations,
            Plan {
                block: 1000,
                depth: 1,
                slab_work: usize::MAX,
                shares: 1,
                is_small: false,
            },
        );
        assert_eq!(grid, plain, "{plan:?}");
    }
    check(200, property as fn(u64));
}

#[cfg(feature = "parallel")]
#[test]
fn a_large_board_is_the_same_for_all_kernels_threads_and_strides() {
    let pool = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
    };
    for edges in EDGES {
        let mut start = Grid::random(4099, 4097, 0.5, 3).unwrap().with_edges(edges);
        start.pin_corners();
        // On each side of every seam between bands, and between the shares of 2 and 7 threads.
        let lines = start.layout.lines;
        for seam in (0..14).map(|i| lines * i / 14) {
            for line in [(seam + lines - 1) % lines + 1, seam + 1] {
                for band in start.layout.bands_of(line) {
                    let y = start.layout.row_at(line, band);
                    for x in [0, 2048, 4098] {
                        start.pin(x, y, !(x + y).is_multiple_of(3)).unwrap();
                    }
                }
            }
        }
        let mut expected = start.clone();
        pool(1).install(|| (0..37).for_each(|_| expected.step()));
        Kernel::each(|| {
            for threads in [1, 2, 7] {
                let mut grid = start.clone().with_rule(Rule::LIFE);
                pool(threads).install(|| grid.advance(37));
                assert_eq!(grid, expected, "{threads} threads");
            }
        });
    }
}
