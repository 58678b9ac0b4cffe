//! life-automata beside Golly, beside `Grid`, and beside a loop written by hand.
//!
//! `peers automata NAME` prints one table: `soups`, `plane`, `field`, `jumps` or `threads`.

mod field;
mod jumps;
mod soups;

use std::time::{Duration, Instant};

use benches::Result;
use benches::golly::{self, Outcome};
use benches::measure::time;
use life_core::{Edges, Grid};

/// The width and height of most boards.
const SIDE: usize = 1024;

/// The generations of a run of `Grid`, and of a `World` that is compared with it.
const BESIDE_GRID: u64 = 100;

/// Prints one table.
type Table = fn() -> Result<()>;

const TABLES: [(&str, Table); 5] = [
    // It comes first because a child's peak memory is at least its parent's.
    ("jumps", jumps::print),
    ("soups", soups::print_bounded),
    ("plane", soups::print_plane),
    ("field", field::print),
    ("threads", soups::print_threads),
];

pub(crate) fn print(arguments: &[String]) -> Result<()> {
    let on_one_core = |print: Table| pool(1)?.install(print);
    match arguments {
        [] => TABLES.iter().try_for_each(|(_, print)| on_one_core(*print)),
        [first, file] if first == jumps::ALONE => pool(1)?.install(|| jumps::run_alone(file)),
        [name, ..] => match TABLES.iter().find(|(known, _)| known == name) {
            Some((_, print)) => on_one_core(*print),
            None => Err(format!("no table {name:?}").into()),
        },
    }
}

fn pool(threads: usize) -> Result<rayon::ThreadPool> {
    Ok(rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()?)
}

/// Runs something once, and gives the seconds that a generation took.
type Contestant<'a> = &'a mut dyn FnMut() -> Result<f64>;

/// The least time of each. They take turns, for at least three rounds and this long, so that a noisy
/// neighbour slows none of them more than the others.
fn best_of<const N: usize>(least: Duration, mut contestants: [Contestant; N]) -> Result<[f64; N]> {
    let start = Instant::now();
    let mut best = [f64::INFINITY; N];
    for round in 0.. {
        if round >= 3 && start.elapsed() > least {
            break;
        }
        for (best, run) in best.iter_mut().zip(&mut contestants) {
            *best = best.min(run()?);
        }
    }
    Ok(best)
}

/// Golly's best times over several runs. Its load is a separate run, so the best of each is kept: the
/// best difference would be that of a load which happened to be slow.
struct GollyTimes {
    load: Duration,
    whole: Duration,
}

impl GollyTimes {
    const NONE: GollyTimes = GollyTimes {
        load: Duration::MAX,
        whole: Duration::MAX,
    };

    /// Adds a run, which must have ended with our population.
    fn add(&mut self, run: Option<Outcome>, population: u128) -> Result<()> {
        let run = run.ok_or(golly::SKIPPED)?;
        if run.population != population {
            return Err(format!(
                "Golly ends with {} cells, and World with {population}",
                run.population
            )
            .into());
        }
        self.load = self.load.min(run.load);
        self.whole = self.whole.min(run.load + run.stepping);
        Ok(())
    }

    fn stepping(&self) -> Duration {
        self.whole - self.load
    }
}

/// The yardstick: a generation of Conway's rule on a `Grid` that is a torus.
fn grid_contestant() -> Result<impl FnMut() -> Result<f64>> {
    let mut grid = Grid::random(SIDE, SIDE, 0.5, 1)?.with_edges(Edges::Wrap);
    Ok(move || Ok(time(|| grid.advance(BESIDE_GRID)).0.as_secs_f64() / BESIDE_GRID as f64))
}

/// Billions of cells a second, given the seconds that a generation of a square board takes.
fn rate(side: usize, seconds: f64) -> String {
    let rate = (side * side) as f64 / seconds / 1e9;
    format!("{rate:.*}", if rate < 1.0 { 3 } else { 1 })
}
