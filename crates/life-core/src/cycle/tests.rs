//! The search against one that keeps every generation and tries every move.

use core::hash::{BuildHasher, BuildHasherDefault, Hasher};
use std::collections::BTreeSet;
use std::vec::Vec;

use hashbrown::DefaultHashBuilder;

use super::arcs::Arcs;
use super::{Cycle, bounded, find_cycle, plane};
use crate::model::{Random, assert_same, check, runs};
use crate::{Edges, Grid, Rect, Rule, SparseGrid, Stepper, Topology};

const LIMIT: u64 = 40;

/// Makes every fingerprint collide.
#[derive(Default)]
struct Blind;

impl Hasher for Blind {
    fn write(&mut self, _: &[u8]) {}

    fn finish(&self) -> u64 {
        0
    }
}

fn plain_search(board: &mut dyn Stepper) -> Option<Cycle> {
    let (topology, first) = (board.topology(), board.generation());
    let (width, height) = (topology.area().right(), topology.area().bottom());
    let is_plane = topology == Topology::Unbounded;
    let is_torus = matches!(
        topology,
        Topology::Bounded {
            edges: Edges::Wrap,
            ..
        }
    ) && board.pinned_cells().is_empty();
    let reach = |side: i64| match (is_plane, is_torus) {
        (true, _) => -4..=4,
        (_, true) => -(side - 1) / 2..=side / 2,
        _ => 0..=0,
    };
    let mut moves: Vec<_> = reach(width)
        .flat_map(|dx| reach(height).map(move |dy| (dx, dy)))
        .collect();
    moves.sort_by_key(|&(dx, dy)| (dx.abs() + dy.abs(), -dy, -dx));
    let wrap = |at: i64, side| if is_torus { at.rem_euclid(side) } else { at };

    let mut history: Vec<BTreeSet<(i64, i64)>> = Vec::new();
    for age in 0..=LIMIT {
        let cells = runs(board, Rect::ALL).into_iter();
        let now: BTreeSet<_> = cells
            .flat_map(|run| (0..run.len as i64).map(move |i| (run.x + i, run.y)))
            .collect();
        for (earlier, then) in (0..)
            .zip(&history)
            .filter(|(_, then)| then.len() == now.len())
        {
            let fits = |(dx, dy): &&(i64, i64)| {
                then.iter()
                    .all(|(x, y)| now.contains(&(wrap(x + dx, width), wrap(y + dy, height))))
            };
            if let Some(&(dx, dy)) = moves.iter().find(fits) {
                return Some(Cycle {
                    start: first + earlier,
                    period: age - earlier,
                    dx,
                    dy,
                });
            }
        }
        history.push(now);
        board.step().unwrap();
    }
    None
}

/// The search, made to skip generations as soon as `small` lets it.
fn search(
    board: &mut dyn Stepper,
    limit: u64,
    hasher: &impl BuildHasher,
    small: u64,
) -> Option<Cycle> {
    match board.topology() {
        Topology::Unbounded => plane::search(board, limit, hasher, small as usize),
        Topology::Bounded { edges, .. } => bounded::search(board, edges, limit, hasher, small),
    }
    .unwrap()
}

fn agrees_with_the_plain_search(mut board: impl Stepper + Clone) {
    board.set_generation(1000).unwrap();
    let expected = plain_search(&mut board.clone());
    let blind = BuildHasherDefault::<Blind>::default();
    assert_eq!(
        search(&mut board.clone(), LIMIT, &blind, 100),
        expected,
        "{board:?}"
    );
    let mut limits = std::vec![(LIMIT, expected)];
    if let Some(cycle) = expected {
        let found = search(
            &mut board.clone(),
            3 * LIMIT,
            &DefaultHashBuilder::default(),
            4,
        );
        assert_eq!(found, expected, "{board:?}");
        let end = cycle.start + cycle.period - 1000;
        limits.extend([(end - 1, None), (end, expected), (u64::MAX, expected)]);
    }
    for (limit, expected) in limits {
        let mut copy = board.clone();
        assert_eq!(
            find_cycle(&mut copy, limit).unwrap(),
            expected,
            "{board:?} within {limit}"
        );
        let mut reference = board.clone();
        let age = expected.map_or(limit, |cycle| cycle.start + cycle.period - 1000);
        reference.advance(age).unwrap();
        assert_same(&copy, &reference);
    }
}

#[test]
fn bounded_boards_agree_with_the_plain_search() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let (width, height) = (1 + random.below(7), 1 + random.below(7));
        let rule = if random.below(2) == 0 {
            Rule::LIFE
        } else {
            random.rule()
        };
        let edges = if random.below(2) == 0 {
            random.edges()
        } else {
            Edges::Wrap
        };
        let mut grid = Grid::random(width, height, 0.4, seed)
            .unwrap()
            .with_rule(rule)
            .with_edges(edges);
        if random.below(4) == 0 {
            grid.pin(
                random.below(width),
                random.below(height),
                random.below(2) == 0,
            )
            .unwrap();
        }
        agrees_with_the_plain_search(grid);
    }
    check(600, property as fn(u64));
}

#[test]
fn the_plane_agrees_with_the_plain_search() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        // A table that is near Conway's, so that many patterns settle, but has no symmetry.
        let flips = [(); 12].map(|()| random.below(512) as u16);
        let is_flipped =
            |block: u16| seed % 2 == 1 && block.count_ones() > 2 && flips.contains(&block);
        let rule = Rule::from_fn(|block| Rule::LIFE.next(block) != is_flipped(block));
        let soup = Grid::random(4, 4, 0.4, seed).unwrap().with_rule(rule);
        agrees_with_the_plain_search(SparseGrid::from_stepper(&soup).unwrap());
    }
    check(150, property as fn(u64));
}

/// Each cell takes the state of one neighbour, or its opposite, which is B0.
#[test]
fn a_rule_that_only_moves_the_cells_is_found_in_every_direction() {
    for bit in 0..9 {
        let shift = (1 - (8 - bit) % 3, 1 - (8 - bit) / 3);
        let rule = |opposite| Rule::from_fn(|block| (block >> bit & 1 == 1) != opposite);
        let found = |board: &mut dyn Stepper| {
            let cycle = find_cycle(board, 100).unwrap().unwrap();
            (cycle.start, cycle.period, (cycle.dx, cycle.dy))
        };
        for (width, height) in [(20, 17), (70, 5)] {
            let soup = Grid::random(width, height, 0.3, 1)
                .unwrap()
                .with_edges(Edges::Wrap);
            let mut torus = soup.clone().with_rule(rule(false));
            let mut plane = SparseGrid::from_stepper(&torus).unwrap();
            assert_eq!([found(&mut torus), found(&mut plane)], [(0, 1, shift); 2]);
            let twice = (2 * shift.0, 2 * shift.1);
            assert_eq!(found(&mut soup.with_rule(rule(true))), (0, 2, twice));
        }
    }
}

/// These run for long enough to be sampled sparsely.
#[test]
fn soups_first_repeat_where_a_table_of_every_generation_says() {
    for seed in 0..16 {
        let mut soup = Grid::random(40, 30, 0.4, seed).unwrap();
        if seed % 2 == 1 {
            soup.set_edges(Edges::Wrap);
            soup.pin(0, 0, false).unwrap();
        }
        let (mut plain, mut history) = (soup.clone(), std::collections::HashMap::new());
        let start = loop {
            if let Some(start) = history.insert(plain.clone(), plain.generation()) {
                break start;
            }
            plain.step();
        };
        let cycle = find_cycle(&mut soup, u64::MAX).unwrap().unwrap();
        assert_eq!(
            (cycle.start, soup.generation()),
            (start, plain.generation())
        );
    }
}

/// Each false match costs as many generations as lie between the two.
#[test]
fn a_thin_torus_has_one_fingerprint_for_each_pattern() {
    const SIDE: usize = 13;
    let hasher = DefaultHashBuilder::default();
    for (width, height) in [(SIDE, 1), (1, SIDE), (SIDE, 3)] {
        let fingerprint = |bits: usize| {
            let along = |x, y| if width == 1 { y } else { x };
            let grid = Grid::from_fn(width, height, |x, y| bits >> along(x, y) & 1 == 1).unwrap();
            Arcs::of(&grid, &hasher).unwrap().fingerprint(&hasher)
        };
        let distinct: BTreeSet<u64> = (0..1 << SIDE).map(fingerprint).collect();
        // The side is prime, so all but the empty and the full pattern have 13 positions.
        assert_eq!(distinct.len(), ((1 << SIDE) - 2) / SIDE + 2);
    }
}
