//! `World` against the model, against itself in its other form, and against life-core.

use std::ops::ControlFlow;

use life_automata::life_core::{self, Edges, Grid, HashLife, Rect, Rule, Run, Stepper, Viewport};
use life_automata::{Automaton, Error, Node, Surface, World};

use crate::model::{self, Case, Model, Random, as_tree, soup};
use crate::rules;

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

fn empty(rule: &str, surface: &str) -> World {
    World::new(rule.parse().unwrap(), surface.parse().unwrap()).unwrap()
}

fn with_glider(mut world: World, x: i64, y: i64) -> World {
    for (dx, dy) in GLIDER {
        world.set(x + dx, y + dy, 1).unwrap();
    }
    world
}

/// Runs random rules on every surface, with edits between the steps.
fn follows_the_model(make: fn(&mut Random) -> Case) {
    for seed in 0..6 * model::SURFACES {
        let random = &mut Random(seed as u64);
        let case = make(random);
        let kinds = if case.reach == 1 {
            model::SURFACES
        } else {
            model::STRAIGHT_SURFACES
        };
        let (width, height) = (
            random.pick(&[1, 2, 7, 12, 62, 63, 64, 65]),
            random.pick(&[1, 2, 5, 8]),
        );
        let (surface, locate) = model::surface(seed % kinds, width, height);
        if surface.width().is_some() != surface.height().is_some()
            && (case.next)(&|_, _| 0, false) != 0
        {
            assert!(World::new(case.automaton, surface).is_err());
            continue;
        }
        let area = Rect::new(-3, -2, 7 + surface.width().unwrap_or(0), 10);
        let mut world = soup(&case.automaton, surface, area, random);
        let mut model = Model::of(&world);
        for _ in 0..3 {
            let state = random.state(case.automaton.states());
            match random.below(4) {
                0 => world = as_tree(&world),
                1 if surface == Surface::PLANE => {
                    world.set_background(state).unwrap();
                    model.background = state;
                    model.cells.retain(|_, cell| *cell != state);
                }
                _ => {}
            }
            let x = random.below(width as usize) as i64;
            let len = random.below((width - x + 1).min(9) as usize);
            world
                .set_run(
                    Run {
                        x,
                        y: 0,
                        len: len as u64,
                    },
                    state,
                )
                .unwrap();
            (x..x + len as i64).for_each(|x| model.set(x, 0, state));
            model.check(&world, random);

            let generations = 1 + random.below(2);
            world.advance(generations as u64).unwrap();
            (0..generations).for_each(|_| model.step(&case, surface, &locate));
            model.check(&world, random);
        }
    }
}

#[test]
fn generations_follow_the_model() {
    follows_the_model(rules::generations);
}

#[test]
fn larger_than_life_follows_the_model() {
    follows_the_model(rules::ranged);
}

#[test]
fn tables_follow_the_model() {
    follows_the_model(rules::table);
}

#[test]
fn trees_follow_the_model() {
    follows_the_model(rules::tree);
}

/// Counts pass 255 and 65,535, and the neighbourhood goes round the torus many times.
#[test]
fn wide_ranges_follow_the_model() {
    for (range, name) in [
        (7, "M"),
        (8, "M"),
        (127, "M"),
        (150, "M"),
        (12, "N"),
        (200, "N"),
    ] {
        let random = &mut Random(range as u64);
        let square = (-range..=range).flat_map(|y| (-range..=range).map(move |x| (x, y)));
        let has =
            |&(x, y): &(i64, i64)| (x, y) != (0, 0) && (name == "M" || x.abs() + y.abs() <= range);
        let case = rules::ranged_on(range, name, square.filter(has).collect(), 2, random);
        let (surface, locate) = model::surface(2, 4, 3);
        let mut world = soup(&case.automaton, surface, Rect::new(0, 0, 3, 1), random);
        for y in 1..3 {
            world.set_run(Run { x: 0, y, len: 4 }, 1).unwrap();
        }
        let mut model = Model::of(&world);
        world.step().unwrap();
        model.step(&case, surface, &locate);
        model.check(&world, random);
    }
}

/// Each size of square is added up in its own way, and these rows are several vectors long.
#[test]
fn middling_ranges_follow_the_model() {
    for (range, name) in (2..=9)
        .map(|range| (range, "M"))
        .chain([(5, "B"), (11, "D")])
    {
        let random = &mut Random(range as u64);
        let square = (-range..=range).flat_map(|y| (-range..=range).map(move |x| (x, y)));
        let has = |&(x, y): &(i64, i64)| {
            (x, y) != (0, 0) && (name == "M" || ((x + y) % 2 == 0) == (name == "D"))
        };
        let case = rules::ranged_on(range, name, square.filter(has).collect(), 3, random);
        step_follows_the_model(&case, 1 + range as usize % 2, (128 - 2 * range, 5), random);
    }
}

/// The bit planes are stepped in blocks, which these rows cross.
#[test]
fn long_rows_follow_the_model() {
    for seed in 0..16 {
        let random = &mut Random(seed);
        let case = rules::generations(random);
        let size = random.pick(&[(1022, 7), (1100, 6), (2100, 2), (30, 300)]);
        step_follows_the_model(&case, random.pick(&[1, 2, 9]), size, random);
    }
}

/// Steps a soup that fills a bounded surface of this kind.
fn step_follows_the_model(
    case: &Case,
    kind: usize,
    (width, height): (i64, i64),
    random: &mut Random,
) {
    let (surface, locate) = model::surface(kind, width, height);
    let mut world = soup(&case.automaton, surface, Rect::ALL, random);
    let mut model = Model::of(&world);
    world.step().unwrap();
    model.step(case, surface, &locate);
    model.check(&world, random);
}

/// The dense form's window starts small, reaches the edges, and must then take on their joins.
#[test]
fn a_pattern_that_spreads_to_the_edges_follows_the_model() {
    let automaton: Automaton = "B1357/S1357".parse().unwrap();
    let next = |around: model::Around, _| {
        (0..9)
            .filter(|at| *at != 4)
            .fold(0, |sum, at| sum ^ around(at % 3 - 1, at / 3 - 1))
    };
    let case = Case {
        automaton,
        reach: 1,
        next: Box::new(next),
    };
    for kind in 0..model::SURFACES {
        let (surface, locate) = model::surface(kind, 90, 70);
        let mut world = with_glider(World::new(case.automaton.clone(), surface).unwrap(), 48, 33);
        let mut model = Model::of(&world);
        world.advance(44).unwrap();
        (0..44).for_each(|_| model.step(&case, surface, &locate));
        model.check(&world, &mut Random(1));
    }
}

/// A far-off cell keeps a world in the tree form, and a box keeps one dense.
#[test]
fn the_two_forms_agree() {
    const FAR: i64 = 1 << 40;
    for seed in 0..30 {
        let random = &mut Random(seed);
        let case = random.pick(&[
            rules::generations as fn(&mut _) -> _,
            rules::table,
            rules::tree,
        ])(random);
        let generations = 5 + random.below(30) as u64;
        let mut tree = soup(
            &case.automaton,
            Surface::PLANE,
            Rect::new(72, 72, 6, 6),
            random,
        );
        let mut dense =
            World::new(case.automaton.clone(), Surface::torus(150, 150).unwrap()).unwrap();
        dense.set_runs(&model::runs(&tree, Rect::ALL)).unwrap();
        tree.set(FAR, -FAR, 1).unwrap();
        let mut tree = tree.with_memory_limit(random.pick(&[400_000, 1 << 30]));
        tree.advance(generations).unwrap();
        dense.advance(generations).unwrap();
        let [mut from_tree, mut from_dense] = [(); 2].map(|()| vec![0; 150 * 150]);
        tree.render(dense.surface().area(), 0, &mut from_tree)
            .unwrap();
        dense
            .render(dense.surface().area(), 0, &mut from_dense)
            .unwrap();
        assert!(from_tree == from_dense, "seed {seed}");
    }
}

#[test]
fn it_agrees_with_life_core() {
    for (seed, rule) in (0..).zip(["B3/S23", "B36/S23", "B2/S34H", "B3/S2-i34q", "B013/S02"]) {
        let rule: Rule = rule.parse().unwrap();
        let grid = Grid::random(130, 70, 0.4, seed).unwrap().with_rule(rule);
        let mut boards: Vec<(Box<dyn Stepper>, u64)> = vec![
            (Box::new(grid.clone()), 100),
            (Box::new(grid.clone().with_edges(Edges::Wrap)), 100),
        ];
        if let Ok(plane) = HashLife::from_stepper(&grid.window(Rect::new(0, 0, 20, 20)).unwrap()) {
            boards.push((Box::new(plane), 1_000_003));
        }
        for (mut board, generations) in boards {
            let mut world = World::from_stepper(&*board).unwrap();
            world.advance(generations).unwrap();
            board.advance(generations).unwrap();
            let copy = World::from_stepper(&*board).unwrap();
            assert_eq!(world.nodes().unwrap(), copy.nodes().unwrap(), "{rule}");
            assert_eq!(
                (copy.population(), copy.bounds()),
                (board.population(), board.bounds())
            );
            assert_eq!(
                (world.generation(), copy.generation()),
                (generations, generations)
            );
        }
    }
}

#[test]
fn boards_that_a_world_cannot_hold_are_refused() {
    let mut pinned = Grid::new(3, 3).unwrap();
    pinned.pin(1, 2, true).unwrap();
    let live_edges = Grid::new(3, 3).unwrap().with_edges(Edges::Alive);
    for (grid, cause) in [
        (pinned, "(1, 2) is pinned"),
        (live_edges, "alive"),
        (Grid::new(0, 3).unwrap(), "0 × 3"),
    ] {
        let message = World::from_stepper(&grid).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert!(World::new("Bosco".parse().unwrap(), "K40*,40".parse().unwrap()).is_err());
}

#[test]
fn a_failed_edit_changes_nothing() {
    let mut world = empty("WireWorld", "T8,8");
    let run = |x, len| Run { x, y: 1, len };
    let error = world
        .set_runs(&[(run(0, 2), 3), (run(5, 1), 4)])
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        "cell (5, 1) is in state 4, but the rule's last state is 3"
    );
    for run in [run(7, 2), run(-1, 2), run(1, u64::MAX), run(i64::MAX, 2)] {
        let error = world.set_run(run, 1).unwrap_err();
        assert!(matches!(
            error,
            Error::Board(life_core::Error::OutOfBounds { .. })
        ));
    }
    assert!(world.set_background(1).is_err());
    assert!(empty("WireWorld", "").set_background(4).is_err());
    assert_eq!((world.population(), world.get(i64::MIN, i64::MAX)), (0, 0));
}

#[test]
fn a_glider_stops_at_the_end_of_the_plane() {
    let end = Rect::ALL.right();
    for (rule, surface, start) in [
        ("Life", "", 0),
        ("Life", "", end - 10),
        ("Life", "T0,20", end - 10),
    ] {
        let y = if surface.is_empty() { start } else { 0 };
        let mut world = with_glider(empty(rule, surface), start, y);
        if start == 0 {
            world.set_generation(0);
            world.advance(1 << 63).unwrap();
            world.set_generation(0);
        }
        let error = world.advance(u64::MAX).unwrap_err();
        assert!(
            matches!(error, Error::Board(life_core::Error::LeftPlane { .. })),
            "{error}"
        );
        let bounds = world.bounds().unwrap();
        assert_eq!(
            (world.population(), bounds.right().max(bounds.bottom())),
            (5, end)
        );
    }
}

#[test]
fn the_generation_cannot_overflow() {
    let mut world = empty("B0/S", "");
    world.advance(u64::MAX).unwrap();
    assert_eq!(world.background(), 1);
    assert!(matches!(
        world.step(),
        Err(Error::Board(life_core::Error::GenerationOverflow { .. }))
    ));
}

#[test]
fn a_huge_torus_costs_only_its_pattern() {
    let mut world = with_glider(empty("Life", "T2000000000"), 1 << 29, 1 << 29);
    world.advance(400).unwrap();
    assert_eq!(
        world.bounds(),
        Some(Rect::new((1 << 29) + 100, (1 << 29) + 100, 3, 3))
    );
    world.set(0, 0, 1).unwrap();
    assert!(matches!(
        world.step(),
        Err(Error::Board(life_core::Error::MemoryLimit { .. }))
    ));
    assert_eq!((world.generation(), world.population()), (400, 6));
}

#[test]
fn the_memory_limit_leaves_a_whole_generation() {
    for rule in ["/234/3", "R2,C2,S,B1-2"] {
        let start = soup(
            &rule.parse().unwrap(),
            Surface::PLANE,
            Rect::new(0, 0, 16, 16),
            &mut Random(3),
        );
        for limit in [0, 5000, 20_000] {
            let mut world = start.clone().with_memory_limit(limit);
            let error = world.advance(100_000).unwrap_err();
            assert!(
                matches!(error, Error::Board(life_core::Error::MemoryLimit { .. })),
                "{error}"
            );
            let mut free = start.try_clone().unwrap();
            free.advance(world.generation()).unwrap();
            assert_eq!(Model::of(&world), Model::of(&free));
        }
    }
}

#[test]
fn a_run_can_be_stopped_in_either_form() {
    let start = soup(
        &"/2/3".parse().unwrap(),
        Surface::PLANE,
        Rect::new(0, 0, 40, 40),
        &mut Random(5),
    );
    for is_scattered in [false, true] {
        let mut world = start.clone();
        world.set(i64::from(is_scattered) << 40, 0, 2).unwrap();
        let mut plain = world.try_clone().unwrap();
        let mut reports = Vec::new();
        let mut progress = |progress: life_core::Progress| {
            reports.push(progress.done);
            if reports.len() < 6 {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        let done = world.advance_with(1 << 40, &mut progress).unwrap();
        assert!(reports.is_sorted() && reports.len() == 6 && reports[5] == done);
        plain.advance(done).unwrap();
        assert_eq!(
            (world.generation(), Model::of(&world)),
            (done, Model::of(&plain))
        );
    }
}

#[test]
fn a_wide_range_reports_progress_after_fewer_generations() {
    for (rule, most) in [("R500,C2,S1-9,B1-9,NC", 1), ("R500,C2,S1-9,B1-9", 30)] {
        let mut world = empty(rule, "T256,256");
        let corners = [(0, 0), (255, 255)].map(|(x, y)| (Run { x, y, len: 1 }, 1));
        world.set_runs(&corners).unwrap();
        let done = world.advance_with(1000, &mut |_| ControlFlow::Break(()));
        assert!(done.unwrap() <= most, "{rule}");
    }
}

/// Two far corners put the cells in a dense form of millions. Stepping all of those would take
/// many reports.
#[test]
fn a_sparse_pattern_soon_leaves_the_dense_form() {
    let mut world = empty("/2/3", "");
    let cell = |x, y, state| (Run { x, y, len: 1 }, state);
    let ship = |at| {
        [
            cell(at, at, 2),
            cell(at + 1, at, 1),
            cell(at, at + 1, 2),
            cell(at + 1, at + 1, 1),
        ]
    };
    world
        .set_runs([ship(0), ship(2000)].as_flattened())
        .unwrap();
    let mut reports = 0;
    let mut count = |_| {
        reports += 1;
        ControlFlow::Continue(())
    };
    world.advance_with(700, &mut count).unwrap();
    assert_eq!(world.bounds(), Some(Rect::new(700, 0, 2002, 2002)));
    assert!(reports < 20, "{reports}");
}

#[test]
fn long_runs_are_never_expanded() {
    let mut world = empty("WireWorld", "");
    let all = Rect::ALL;
    let lines = [all.top(), -5, all.bottom() - 1].map(|y| {
        (
            Run {
                x: all.left(),
                y,
                len: all.width(),
            },
            3,
        )
    });
    world.set_runs(&lines).unwrap();
    assert_eq!(model::runs(&as_tree(&world), all), lines);
    assert_eq!((world.population(), world.bounds()), (3 << 63, Some(all)));
    let mut pixels = [9; 4];
    world
        .render(
            Rect::new(-(1 << 50), -4 - (1 << 50), 1 << 51, 1 << 51),
            50,
            &mut pixels,
        )
        .unwrap();
    assert_eq!(pixels, [3, 3, 0, 0]);
}

#[test]
fn faulty_nodes_are_named() {
    let branch = |level, child| Node::Branch {
        level,
        children: [child, 0, 0, 0],
    };
    for (node, surface, message) in [
        (
            Node::Leaf([0, 4, 0, 0]),
            "",
            "node 2 has state 4, but the rule's last state is 3",
        ),
        (branch(65, 0), "", "node 2 has level 65"),
        (branch(1, 0), "", "node 2 has level 1"),
        (branch(2, 2), "", "node 2 refers to node 2"),
        (branch(3, 1), "", "node 2 refers to node 1"),
        (
            branch(2, 1),
            "T2,2",
            "node 2, the root, has cells off the board",
        ),
    ] {
        let nodes = [Node::Leaf([1; 4]), node];
        let world = World::from_nodes(
            "WireWorld".parse().unwrap(),
            surface.parse().unwrap(),
            0,
            nodes,
        );
        let error = world.unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn it_draws_as_a_viewport_does() {
    let random = &mut Random(9);
    let grid = Grid::random(37, 21, 0.1, 1).unwrap();
    let plane = HashLife::from_stepper(&grid).unwrap();
    for board in [&grid as &dyn Stepper, &plane] {
        let world = World::from_stepper(board).unwrap();
        for zoom in (-6..5).chain([-63, -62, 8]).cycle().take(140) {
            let mut view = Viewport::new(random.below(30) as u32, random.below(20) as u32);
            view.zoom_at(3, 3, zoom);
            view.pan(random.below(40) as i32 - 20, random.below(20) as i32 - 10);
            let mut expected = vec!['?'; (view.width() * view.height()) as usize];
            let mut drawn = expected.clone();
            view.draw(
                board,
                life_core::Palette::new('#', '.').off_board(' '),
                &mut expected,
            )
            .unwrap();
            world.draw(&view, &['.', '#'], ' ', &mut drawn).unwrap();
            assert_eq!(drawn, expected, "{view:?}");
        }
        assert!(world.draw(&Viewport::new(1, 1), &[0], 0, &mut [0]).is_err());
        assert!(
            world
                .draw(&Viewport::new(1, 2), &[0, 1], 0, &mut [0])
                .is_err()
        );
    }
}
