//! The search against one that keeps every generation and tries every move.

use core::hash::{BuildHasherDefault, Hasher};
use std::collections::BTreeSet;
use std::vec::Vec;

use hashbrown::DefaultHashBuilder;

use super::motion::Motion;
use super::{Cycle, REMEMBERED, search};
use crate::model::{Random, check, runs};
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

fn agrees_with_the_plain_search(mut board: impl Stepper + Clone) {
    board.set_generation(1000).unwrap();
    let (expected, hasher) = (
        plain_search(&mut board.clone()),
        DefaultHashBuilder::default(),
    );
    let blind = BuildHasherDefault::<Blind>::default();
    assert_eq!(
        search(&mut board.clone(), LIMIT, &blind, REMEMBERED).unwrap(),
        expected,
        "{board:?}"
    );
    if expected.is_some() {
        assert_eq!(
            search(&mut board.clone(), 3 * LIMIT, &hasher, 4).unwrap(),
            expected,
            "{board:?}"
        );
    }
    assert_eq!(
        search(&mut board, LIMIT, &hasher, REMEMBERED).unwrap(),
        expected,
        "{board:?}"
    );
    assert_eq!(
        board.generation(),
        expected.map_or(1000 + LIMIT, |cycle| cycle.start + cycle.period)
    );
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
        let edges = if random.below(4) == 0 {
            Edges::Dead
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
        agrees_with_the_plain_search(
            SparseGrid::from_stepper(&Grid::random(4, 4, 0.4, seed).unwrap()).unwrap(),
        );
    }
    check(150, property as fn(u64));
}

/// Each false match costs a replay from the first generation.
#[test]
fn a_thin_torus_has_one_fingerprint_for_each_pattern() {
    const SIDE: usize = 13;
    let hasher = DefaultHashBuilder::default();
    for (width, height) in [(SIDE, 1), (1, SIDE), (SIDE, 3)] {
        let fingerprint = |bits: usize| {
            let along = |x, y| if width == 1 { y } else { x };
            let grid = Grid::from_fn(width, height, |x, y| bits >> along(x, y) & 1 == 1).unwrap();
            Motion::Torus
                .fingerprint(&grid.with_edges(Edges::Wrap), &hasher)
                .unwrap()
        };
        let distinct: BTreeSet<u64> = (0..1 << SIDE).map(fingerprint).collect();
        // The side is prime, so all but the empty and the full pattern have 13 positions.
        assert_eq!(distinct.len(), ((1 << SIDE) - 2) / SIDE + 2);
    }
}
