//! The plain reference: a map of cells, stepped one cell at a time.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use life_automata::life_core::{Rect, Run};
use life_automata::{Automaton, Surface, World};

/// A seeded source of numbers: SplitMix64.
pub(crate) struct Random(pub(crate) u64);

impl Random {
    pub(crate) fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % end as u64) as usize
    }

    pub(crate) fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// A state, which is more often 0 or 1 than not.
    pub(crate) fn state(&mut self, states: usize) -> u8 {
        let end = self.pick(&[2, 2, states]);
        self.below(end) as u8
    }
}

/// The state at an offset from a cell.
pub(crate) type Around<'a> = &'a dyn Fn(i64, i64) -> u8;

/// A cell's next state, given its surroundings and whether its `x + y` is odd.
pub(crate) type Next = Box<dyn Fn(Around, bool) -> u8>;

/// An automaton, and the same rule written plainly.
pub(crate) struct Case {
    pub(crate) automaton: Automaton,
    pub(crate) reach: i64,
    pub(crate) next: Next,
}

/// The cell that a position stands for, or `None` past a dead edge.
pub(crate) type Locate = Box<dyn Fn(i64, i64) -> Option<(i64, i64)>>;

/// The kinds of surface whose joins are straight come first.
pub(crate) const STRAIGHT_SURFACES: usize = 7;
pub(crate) const SURFACES: usize = 15;

/// A surface of each kind, and its joins written plainly.
pub(crate) fn surface(kind: usize, w: i64, h: i64) -> (Surface, Locate) {
    let h = if kind == 14 { w } else { h };
    let suffix = match kind {
        0 => String::new(),
        1 => format!("P{w},{h}"),
        2 => format!("T{w},{h}"),
        3 => format!("T0,{h}"),
        4 => format!("T{w},0"),
        5 => format!("P0,{h}"),
        6 => format!("P{w},0"),
        7 => format!("T{w}+3,{h}"),
        8 => format!("T{w},{h}-2"),
        9 => format!("K{w}*,{h}"),
        10 => format!("K{w},{h}*"),
        11 => format!("K{w}*+1,{h}"),
        12 => format!("K{w},{h}*+1"),
        13 => format!("C{w},{h}"),
        _ => format!("S{w}"),
    };
    let locate = move |x: i64, y: i64| {
        let (has_x, has_y) = ((0..w).contains(&x), (0..h).contains(&y));
        let (x, y) = match kind {
            0 => return Some((x, y)),
            1 => return (has_x && has_y).then_some((x, y)),
            3 => return Some((x, y.rem_euclid(h))),
            4 => return Some((x.rem_euclid(w), y)),
            5 => return has_y.then_some((x, y)),
            6 => return has_x.then_some((x, y)),
            7 => (x + 3 * y.div_euclid(h), y),
            8 => (x, y - 2 * x.div_euclid(w)),
            13 | 14 if !has_x && !has_y => (x.clamp(0, w - 1), y.clamp(0, h - 1)),
            11 if !has_y && w % 2 == 0 => (w - 2 - x, y),
            12 if !has_x && h % 2 == 0 => (x, h - 2 - y),
            9 | 11 | 13 if !has_y => (w - 1 - x, y),
            10 | 12 | 13 if !has_x => (x, h - 1 - y),
            14 if y < 0 => (0, x),
            14 if x < 0 => (y, 0),
            14 if y == h => (w - 1, x),
            14 if x == w => (y, h - 1),
            _ => (x, y),
        };
        Some((x.rem_euclid(w), y.rem_euclid(h)))
    };
    (suffix.parse().unwrap(), Box::new(locate))
}

/// The cells that differ from the background, by `(y, x)`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Model {
    pub(crate) cells: BTreeMap<(i64, i64), u8>,
    pub(crate) background: u8,
}

impl Model {
    pub(crate) fn of(world: &World) -> Model {
        let mut cells = BTreeMap::new();
        for (run, state) in runs(world, Rect::ALL) {
            cells.extend((0..run.len as i64).map(|index| ((run.y, run.x + index), state)));
        }
        let background = world.background();
        Model { cells, background }
    }

    pub(crate) fn get(&self, x: i64, y: i64) -> u8 {
        *self.cells.get(&(y, x)).unwrap_or(&self.background)
    }

    pub(crate) fn set(&mut self, x: i64, y: i64, state: u8) {
        self.cells.remove(&(y, x));
        if state != self.background {
            self.cells.insert((y, x), state);
        }
    }

    pub(crate) fn step(&mut self, case: &Case, surface: Surface, locate: &Locate) {
        let mut places = BTreeSet::new();
        if let (Some(width), Some(height)) = (surface.width(), surface.height())
            && (case.next)(&|_, _| 0, false) != 0
        {
            places.extend((0..width * height).map(|at| ((at % width) as i64, (at / width) as i64)));
        } else {
            for (y, x) in self.cells.keys() {
                for dy in -case.reach..=case.reach {
                    places
                        .extend((-case.reach..=case.reach).filter_map(|dx| locate(x + dx, y + dy)));
                }
            }
        }
        let mut next = Model::default();
        if surface == Surface::PLANE {
            next.background = (case.next)(&|_, _| self.background, false);
        }
        for (x, y) in places {
            let around = |dx, dy| locate(x + dx, y + dy).map_or(0, |(x, y)| self.get(x, y));
            next.set(x, y, (case.next)(&around, (x ^ y) & 1 == 1));
        }
        *self = next;
    }

    /// Holds every way of reading `world` to these cells.
    pub(crate) fn check(&self, world: &World, random: &mut Random) {
        assert_eq!(Model::of(world), *self, "{world:?}");
        let mut counts = vec![0; world.automaton().states()];
        self.cells
            .values()
            .for_each(|state| counts[usize::from(*state)] += 1);
        assert_eq!(world.counts(), counts);
        assert_eq!(world.population(), self.cells.len() as u128);
        let squares = self.cells.keys().map(|(y, x)| Rect::new(*x, *y, 1, 1));
        let bounds = squares.reduce(Rect::union);
        assert_eq!(world.bounds(), bounds);

        let corner = bounds.unwrap_or_default();
        let [left, top] = [corner.left(), corner.top()].map(|at| at + random.below(12) as i64 - 4);
        let area = Rect::new(left, top, random.below(80) as u64, random.below(20) as u64);
        let zoom = random.below(4) as u32;
        let [width, height] =
            [area.width(), area.height()].map(|it| it.div_ceil(1 << zoom) as usize);
        let mut highest = vec![None; width * height];
        let mut expected: Vec<(Run, u8)> = Vec::new();
        for (&(y, x), &state) in self
            .cells
            .iter()
            .filter(|((y, x), _)| area.contains(*x, *y))
        {
            assert_eq!(
                (world.get(x, y), world.get(x - 1, y)),
                (state, self.get(x - 1, y))
            );
            let pixel =
                ((y - area.top()) >> zoom) as usize * width + ((x - area.left()) >> zoom) as usize;
            highest[pixel] = highest[pixel].max(Some(state));
            match expected.last_mut() {
                Some((run, same)) if (run.x + run.len as i64, run.y, *same) == (x, y, state) => {
                    run.len += 1
                }
                _ => expected.push((Run { x, y, len: 1 }, state)),
            }
        }
        assert_eq!(runs(world, area), expected);
        let mut pixels = vec![99; highest.len()];
        world.render(area, zoom, &mut pixels).unwrap();
        assert!(
            pixels
                .into_iter()
                .eq(highest.iter().map(|it| it.unwrap_or(self.background)))
        );
    }
}

pub(crate) fn runs(world: &World, area: Rect) -> Vec<(Run, u8)> {
    let mut runs = Vec::new();
    world.for_each_run(area, &mut |run, state| {
        runs.push((run, state));
        ControlFlow::Continue(())
    });
    runs
}

/// A world with random cells in the part of `area` that the surface has.
pub(crate) fn soup(
    automaton: &Automaton,
    surface: Surface,
    area: Rect,
    random: &mut Random,
) -> World {
    let mut world = World::new(automaton.clone(), surface).unwrap();
    let area = area.intersection(surface.area());
    for y in area.top()..area.bottom() {
        let cell = |x| (Run { x, y, len: 1 }, random.state(automaton.states()));
        world
            .set_runs(&(area.left()..area.right()).map(cell).collect::<Vec<_>>())
            .unwrap();
    }
    world
}

/// The same cells, made from their nodes, so that they start in the tree form.
pub(crate) fn as_tree(world: &World) -> World {
    let (automaton, nodes) = (world.automaton().clone(), world.nodes().unwrap());
    World::from_nodes(automaton, world.surface(), world.background(), nodes).unwrap()
}
