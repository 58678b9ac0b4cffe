//! The plain reference that every backend is held to, and seeded inputs for it.
//!
//! The unit tests include this file too.
#![allow(dead_code, reason = "each test program uses a part")]

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::vec::Vec;
use std::{format, vec};

use life_core::{Edges, Error, Rect, Rule, Run, Stepper, Topology};
use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};

pub(crate) const EDGES: [Edges; 3] = [Edges::Dead, Edges::Wrap, Edges::Alive];

/// Runs a property on `cases` inputs, the same ones every time.
pub(crate) fn check(cases: u64, property: impl Testable) {
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(100, 0x11fe))
        .tests(cases)
        .quickcheck(property);
}

/// The inputs of one case, drawn from its seed.
pub(crate) struct Random(Gen);

impl Random {
    pub(crate) fn new(seed: u64) -> Random {
        Random(Gen::from_size_and_seed(100, seed))
    }

    pub(crate) fn word(&mut self) -> u64 {
        // One draw favours 0, 1 and the maximum.
        u64::arbitrary(&mut self.0)
            ^ u64::arbitrary(&mut self.0).rotate_left(7)
            ^ u64::arbitrary(&mut self.0).rotate_left(31)
    }

    pub(crate) fn below(&mut self, limit: usize) -> usize {
        (self.word() % limit as u64) as usize
    }

    pub(crate) fn edges(&mut self) -> Edges {
        EDGES[self.below(3)]
    }

    /// A rule of any family, B0 included. Half are tables with no symmetry.
    pub(crate) fn rule(&mut self) -> Rule {
        self.rule_from(0)
    }

    pub(crate) fn rule_without_b0(&mut self) -> Rule {
        self.rule_from(1)
    }

    fn rule_from(&mut self, least_birth: usize) -> Rule {
        const LETTERS: [&str; 5] = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"];
        // The most neighbours, the suffix, and the chance in nine that a count has letters.
        let (most, suffix, lettered) = match self.below(12) {
            0 | 1 => (8, "", 0),
            2 => (6, "H", 0),
            3 => (4, "V", 0),
            4 => (8, "", 2),
            5 => (8, "", 9),
            _ => {
                let table = [(); 8].map(|()| self.word());
                return Rule::from_fn(|block| {
                    let block = usize::from(block);
                    block >= least_birth && table[block / 64] >> (block % 64) & 1 == 1
                });
            }
        };
        let mut text = std::string::String::new();
        for (label, least) in [("B", least_birth), ("/S", 0)] {
            text += label;
            for count in least..=most {
                if self.below(2) == 0 {
                    text += &format!("{count}");
                    if self.below(9) < lettered {
                        let letters = LETTERS[count.min(8 - count)].chars();
                        text.extend(letters.filter(|_| self.below(9) <= lettered / 2));
                    }
                }
            }
        }
        (text + suffix).parse().unwrap()
    }

    /// A rectangle, perhaps empty, that may reach a little past each side of `near`.
    pub(crate) fn area(&mut self, near: Rect) -> Rect {
        let (width, height) = (near.width() as usize + 10, near.height() as usize + 10);
        let (left, top) = (
            self.below(width) as i64 / 2 - 5,
            self.below(height) as i64 / 2 - 5,
        );
        Rect::new(
            near.left() + left,
            near.top() + top,
            self.below(width) as u64,
            self.below(height) as u64,
        )
    }
}

/// Life one cell at a time. It leaves `Stepper`'s provided methods alone, as an outside backend might.
#[derive(Clone, Debug)]
pub(crate) struct Model {
    /// `(y, x)`, so that the set is in reading order.
    live: BTreeSet<(i64, i64)>,
    pins: BTreeMap<(i64, i64), bool>,
    topology: Topology,
    rule: Rule,
    generation: u64,
}

impl Model {
    pub(crate) fn new(topology: Topology) -> Model {
        Model {
            live: BTreeSet::new(),
            pins: BTreeMap::new(),
            topology,
            rule: Rule::LIFE,
            generation: 0,
        }
    }

    pub(crate) fn bounded(width: usize, height: usize, edges: Edges) -> Model {
        Model::new(Topology::Bounded {
            width: width as u64,
            height: height as u64,
            edges,
        })
    }

    pub(crate) fn pin(&mut self, x: i64, y: i64, alive: bool) {
        self.pins.insert((y, x), alive);
        self.set_cell(x, y, alive).unwrap();
    }

    fn next(&self) -> BTreeSet<(i64, i64)> {
        const BLOCK: [(i64, i64); 9] = [
            (-1, -1),
            (-1, 0),
            (-1, 1),
            (0, -1),
            (0, 0),
            (0, 1),
            (1, -1),
            (1, 0),
            (1, 1),
        ];
        let lives = |(y, x): (i64, i64), is_alive: &dyn Fn(i64, i64) -> bool| {
            let block = BLOCK.iter().fold(0, |bits, (dy, dx)| {
                bits << 1 | u16::from(is_alive(y + dy, x + dx))
            });
            self.pins
                .get(&(y, x))
                .copied()
                .unwrap_or(self.rule.next(block))
        };
        if let Topology::Bounded {
            width,
            height,
            edges,
        } = self.topology
        {
            let (width, height) = (width as i64, height as i64);
            let mut table = vec![false; (width * height) as usize];
            self.live
                .iter()
                .for_each(|(y, x)| table[(y * width + x) as usize] = true);
            let is_alive = |y: i64, x: i64| {
                let inside = (0..height).contains(&y) && (0..width).contains(&x);
                if inside || edges == Edges::Wrap {
                    table[(y.rem_euclid(height) * width + x.rem_euclid(width)) as usize]
                } else {
                    edges == Edges::Alive
                }
            };
            let cells = (0..height).flat_map(|y| (0..width).map(move |x| (y, x)));
            cells.filter(|cell| lives(*cell, &is_alive)).collect()
        } else {
            let near: BTreeSet<_> = self
                .live
                .iter()
                .flat_map(|(y, x)| BLOCK.map(|(dy, dx)| (y + dy, x + dx)))
                .collect();
            near.into_iter()
                .filter(|cell| lives(*cell, &|y, x| self.live.contains(&(y, x))))
                .collect()
        }
    }
}

impl Stepper for Model {
    fn advance(&mut self, steps: u64) -> Result<(), Error> {
        let generation = self.generation;
        generation
            .checked_add(steps)
            .ok_or(Error::GenerationOverflow { generation, steps })?;
        for _ in 0..steps {
            let next = self.next();
            if !next.iter().all(|(y, x)| Rect::ALL.contains(*x, *y)) {
                return Err(Error::LeftPlane {
                    generation: self.generation,
                });
            }
            (self.live, self.generation) = (next, self.generation + 1);
        }
        Ok(())
    }

    fn rule(&self) -> Rule {
        self.rule
    }

    fn topology(&self) -> Topology {
        self.topology
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn population(&self) -> u128 {
        self.live.len() as u128
    }

    fn bounds(&self) -> Option<Rect> {
        self.live
            .iter()
            .map(|(y, x)| Rect::new(*x, *y, 1, 1))
            .reduce(Rect::union)
    }

    fn for_each_run(
        &self,
        area: Rect,
        visit: &mut dyn FnMut(Run) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let cells: Vec<_> = self
            .live
            .iter()
            .filter(|(y, x)| area.contains(*x, *y))
            .collect();
        let mut runs = cells.chunk_by(|a, b| (a.0, a.1 + 1) == **b);
        let _ = runs.try_for_each(|run| {
            visit(Run {
                x: run[0].1,
                y: run[0].0,
                len: run.len() as u64,
            })
        });
        Ok(())
    }

    fn set_cell(&mut self, x: i64, y: i64, alive: bool) -> Result<(), Error> {
        let board = self.topology.area();
        if !board.contains(x, y) {
            return Err(Error::OutOfBounds { x, y, board });
        }
        if self.pins.get(&(y, x)).copied().unwrap_or(alive) {
            self.live.insert((y, x));
        } else {
            self.live.remove(&(y, x));
        }
        Ok(())
    }

    fn pinned_cells(&self) -> Vec<(i64, i64, bool)> {
        self.pins
            .iter()
            .map(|((y, x), alive)| (*x, *y, *alive))
            .collect()
    }

    fn set_rule(&mut self, rule: Rule) -> Result<(), Error> {
        if self.topology == Topology::Unbounded && rule.next(0) {
            return Err(Error::BirthOnZero { rule });
        }
        self.rule = rule;
        Ok(())
    }

    fn set_generation(&mut self, generation: u64) -> Result<(), Error> {
        self.generation = generation;
        Ok(())
    }
}

pub(crate) fn runs(board: &dyn Stepper, area: Rect) -> Vec<Run> {
    let mut runs = Vec::new();
    let mut keep = |run| {
        runs.push(run);
        ControlFlow::Continue(())
    };
    board.for_each_run(area, &mut keep).unwrap();
    runs
}

/// The same cells, rule and generation.
#[track_caller]
pub(crate) fn assert_same(board: &dyn Stepper, reference: &dyn Stepper) {
    let summary = |board: &dyn Stepper| {
        (
            board.rule(),
            board.generation(),
            board.population(),
            board.bounds(),
        )
    };
    assert_eq!(summary(board), summary(reference), "{:?}", board.topology());
    assert!(
        runs(board, Rect::ALL) == runs(reference, Rect::ALL),
        "cells differ: {:?} {}",
        board.topology(),
        board.rule()
    );
}

/// The runs, window and picture of a small `area` show the model's cells.
#[track_caller]
pub(crate) fn assert_same_views(board: &dyn Stepper, model: &Model, area: Rect, zoom: u32) {
    assert_eq!(runs(board, area), runs(model, area), "runs of {area:?}");

    let inside = model.live.iter().filter(|(y, x)| area.contains(*x, *y));
    let cells: Vec<_> = inside
        .map(|(y, x)| ((x - area.left()) as usize, (y - area.top()) as usize))
        .collect();
    let window = board.window(area).unwrap();
    assert_eq!(
        (window.width() as u64, window.height() as u64),
        (area.width(), area.height())
    );
    assert_eq!(
        (window.rule(), window.generation()),
        (model.rule, model.generation)
    );
    assert_eq!(
        window.live_cells().collect::<Vec<_>>(),
        cells,
        "window of {area:?}"
    );

    let [width, height] = [window.width(), window.height()].map(|side| side.div_ceil(1 << zoom));
    let (mut pixels, mut expected) = (vec![7; width * height], vec![0; width * height]);
    cells
        .iter()
        .for_each(|(x, y)| expected[(y >> zoom) * width + (x >> zoom)] = 255);
    board.render(area, zoom, &mut pixels).unwrap();
    assert_eq!(pixels, expected, "picture of {area:?} at zoom {zoom}");
}
