//! Chaos: random soups under Generations and Larger than Life, and on a Klein bottle.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use benches::golly::{self, Algorithm};
use benches::measure::time;
use benches::{Result, table};
use life_automata::World;
use life_core::{Grid, Rect, Stepper};

use super::{BESIDE_GRID, GollyTimes, SIDE, best_of, grid_contestant, pool, rate};

struct Case {
    name: &'static str,
    rule: &'static str,
    suffix: &'static str,
    algorithm: Algorithm,
    /// The generations of the run beside Golly, which is too slow for more.
    generations: u64,
    soup: fn(usize) -> Result<Grid>,
}

const BOUNDED: [Case; 5] = [
    Case {
        name: "Brian's Brain, torus",
        rule: "/2/3",
        suffix: "T1024",
        algorithm: Algorithm::Generations,
        generations: 5,
        soup: half_full,
    },
    Case {
        name: "Star Wars, torus",
        rule: "345/2/4",
        suffix: "T1024",
        algorithm: Algorithm::Generations,
        generations: 5,
        soup: half_full,
    },
    Case {
        name: "Bosco's rule, torus",
        rule: "Bosco",
        suffix: "T1024",
        algorithm: Algorithm::LargerThanLife,
        generations: 30,
        soup: half_full,
    },
    Case {
        name: "range 100, torus",
        rule: "R100,C2,S10349-15739,B9350-12360",
        suffix: "T1024",
        algorithm: Algorithm::LargerThanLife,
        generations: 20,
        soup: patchy,
    },
    Case {
        name: "Conway's rule, Klein bottle",
        rule: "B3/S23",
        suffix: "K1024*,1024",
        algorithm: Algorithm::BoundedQuickLife,
        generations: 100,
        soup: half_full,
    },
];

fn half_full(side: usize) -> Result<Grid> {
    Ok(Grid::random(side, side, 0.5, 1)?)
}

/// Patches of 128 × 128 cells, from empty to 60% full. Under a wide range every cell of an even soup
/// has about the same count, so that all of them soon die together.
fn patchy(side: usize) -> Result<Grid> {
    const PATCH: usize = 128;
    let across = side / PATCH;
    let patch = |index: usize| {
        Grid::random(
            PATCH,
            PATCH,
            (index * index * 37 % 61) as f64 / 100.0,
            index as u64,
        )
    };
    let patches = (0..across * across)
        .map(patch)
        .collect::<std::result::Result<Vec<_>, _>>()?;
    let cell =
        |x: usize, y: usize| patches[y / PATCH * across + x / PATCH].is_alive(x % PATCH, y % PATCH);
    Ok(Grid::from_fn(side, side, cell)?)
}

/// A world in which the soup's live cells are in state 1.
fn world(rule: &str, suffix: &str, soup: &Grid) -> Result<World> {
    let mut runs = Vec::new();
    Stepper::for_each_run(soup, Rect::ALL, &mut |run| {
        runs.push((run, 1));
        ControlFlow::Continue(())
    })?;
    let mut world = World::new(rule.parse()?, suffix.parse()?)?;
    world.set_runs(&runs)?;
    Ok(world)
}

/// The seconds that each generation of a copy takes, and the population at the end.
fn run_ours(start: &World, generations: u64) -> Result<(f64, u128)> {
    let mut world = start.clone();
    let (elapsed, outcome) = time(|| world.advance(generations));
    outcome?;
    Ok((
        elapsed.as_secs_f64() / generations as f64,
        world.population(),
    ))
}

pub(super) fn print_bounded() -> Result<()> {
    table::header(
        &format!(
            "Soups of {SIDE}², one core: billions of cells a second (`Grid` on {})",
            life_core::kernel_name()
        ),
        &[
            "rule",
            "generations",
            "population",
            "`World`",
            "share of `Grid`'s rate",
            "bgolly",
            "times as fast",
        ],
    );
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("soup.rle");
    for case in BOUNDED {
        let start = world(case.rule, case.suffix, &(case.soup)(SIDE)?)?;
        let (_, population) = run_ours(&start, case.generations)?;
        let mut long_run = || Ok(run_ours(&start, BESIDE_GRID)?.0);
        let [ours, grid] = best_of(
            Duration::from_secs(1),
            [&mut long_run, &mut grid_contestant()?],
        )?;
        let mut row = vec![
            case.name.to_string(),
            case.generations.to_string(),
            population.to_string(),
            rate(SIDE, ours),
            format!("{:.3}", grid / ours),
        ];
        if golly::is_installed() {
            life_io::automata::save(&file, &start)?;
            let (mut golly, mut ours) = (GollyTimes::NONE, f64::INFINITY);
            let began = Instant::now();
            while began.elapsed() < Duration::from_secs(3) {
                golly.add(
                    golly::run_in_steps(case.algorithm, &file, case.generations, 1)?,
                    population,
                )?;
                ours = ours.min(run_ours(&start, case.generations)?.0);
            }
            let theirs = golly.stepping().as_secs_f64() / case.generations as f64;
            row.extend([rate(SIDE, theirs), format!("{:.1}", theirs / ours)]);
        } else {
            row.push(golly::SKIPPED.into());
        }
        table::row(&row);
    }
    Ok(())
}

/// Golly takes about a minute, so it runs once. Its step makes little difference to chaos.
pub(super) fn print_plane() -> Result<()> {
    const GENERATIONS: u64 = 2000;
    table::header(
        "Brian's Brain on the plane, from a 256² soup, one core",
        &[
            "generations",
            "population",
            "`World`",
            "bgolly",
            "times as fast",
        ],
    );
    let start = world("/2/3", "", &half_full(256)?)?;
    let mut population = 0;
    let [ours] = best_of(
        Duration::ZERO,
        [&mut || {
            let seconds;
            (seconds, population) = run_ours(&start, GENERATIONS)?;
            Ok(seconds)
        }],
    )?;
    let total = |seconds: f64| format!("{:.2} s", seconds * GENERATIONS as f64);
    let mut row = vec![GENERATIONS.to_string(), population.to_string(), total(ours)];
    if golly::is_installed() {
        let folder = tempfile::tempdir()?;
        let file = folder.path().join("soup.rle");
        life_io::automata::save(&file, &start)?;
        let mut golly = GollyTimes::NONE;
        golly.add(
            golly::run_in_steps(Algorithm::Generations, &file, GENERATIONS, 16)?,
            population,
        )?;
        let theirs = golly.stepping().as_secs_f64() / GENERATIONS as f64;
        row.extend([total(theirs), format!("{:.0}", theirs / ours)]);
    } else {
        row.push(golly::SKIPPED.into());
    }
    table::row(&row);
    Ok(())
}

pub(super) fn print_threads() -> Result<()> {
    const LARGE: usize = 4096;
    table::header(
        &format!("Bosco's rule on a {LARGE}² torus: billions of cells a second"),
        &["one thread", "two threads", "times as fast"],
    );
    let start = world("Bosco", &format!("T{LARGE}"), &half_full(LARGE)?)?;
    let mut populations = Vec::new();
    let mut best = [f64::INFINITY; 2];
    let pools = [pool(1)?, pool(2)?];
    for _ in 0..5 {
        for (pool, best) in pools.iter().zip(&mut best) {
            let (seconds, population) = pool.install(|| run_ours(&start, 20))?;
            *best = best.min(seconds);
            populations.push(population);
        }
    }
    if populations.iter().any(|other| *other != populations[0]) {
        return Err("the population depends on the threads".into());
    }
    let [one, two] = best;
    table::row(&[
        rate(LARGE, one),
        rate(LARGE, two),
        format!("{:.2}", one / two),
    ]);
    Ok(())
}
