//! `Grid` beside the processor's limit, Golly and a plain loop, and what its options cost.
//!
//! Things that are compared take turns, and each counts its best turn, so that a noisy
//! neighbour slows neither more than the other.

mod bitboard;
mod bulk;
mod calls;
mod limit;
mod options;
mod plain;

use std::time::{Duration, Instant};

use benches::golly::{self, Algorithm};
use benches::measure::time;
use benches::{Result, table};
use life_core::Grid;

/// Sides and generations.
const BOARDS: [(usize, u64); 4] = [(100, 100), (1024, 100), (4096, 64), (16384, 32)];

/// With an argument (`limit`, `others`, `options`, `kernels`, `calls` or `bulk`), only that table.
pub(crate) fn print(arguments: &[String]) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    pool.install(|| match arguments.first().map(String::as_str) {
        None => [
            beside_others,
            options::print,
            options::print_kernels,
            calls::print,
            bulk::print,
        ]
        .iter()
        .try_for_each(|print| print()),
        Some("limit") => beside_limit(),
        Some("others") => beside_others(),
        Some("options") => options::print(),
        Some("kernels") => options::print_kernels(),
        Some("one-kernel") => options::print_own_rate(),
        Some("calls") => calls::print(),
        Some("bulk") => bulk::print(),
        Some(other) => Err(format!("no table {other:?}").into()),
    })
}

fn soup(width: usize, height: usize) -> Result<Grid> {
    Ok(Grid::random(width, height, 0.5, 1)?)
}

/// Cells a second for `run`, which takes `grid` through this many generations.
fn rate(grid: &mut Grid, generations: u64, run: impl FnOnce(&mut Grid)) -> f64 {
    let cells = (grid.width() * grid.height()) as f64 * generations as f64;
    cells / time(|| run(grid)).0.as_secs_f64()
}

/// The highest score of each, over at least five rounds and half a second.
fn best_of<const N: usize>(mut contestants: [&mut dyn FnMut() -> f64; N]) -> [f64; N] {
    let (start, mut best) = (Instant::now(), [0.0_f64; N]);
    for round in 0.. {
        if round >= 5 && start.elapsed() > Duration::from_millis(500) {
            break;
        }
        for (best, score) in best.iter_mut().zip(&mut contestants) {
            *best = best.max(score());
        }
    }
    best
}

fn billions(rate: f64) -> String {
    format!("{:.*}", if rate < 1e9 { 2 } else { 1 }, rate / 1e9)
}

/// The first cells of a row: the board, its rate, the limit, and the share of that.
fn against_limit(start: &Grid, generations: u64) -> Vec<String> {
    let ours = &mut || {
        rate(&mut start.clone(), generations, |grid| {
            grid.advance(generations)
        })
    };
    let [ours, limit] = best_of([ours, &mut || limit::sample().unwrap_or(0.0)]);
    let mut cells = vec![
        format!("{}²", start.width()),
        generations.to_string(),
        billions(ours),
    ];
    if limit > 0.0 {
        cells.extend([billions(limit), format!("{:.0}%", 100.0 * ours / limit)]);
    } else {
        cells.extend(["skipped: no AVX2".into(), "-".into()]);
    }
    cells
}

const COLUMNS: [&str; 8] = [
    "board",
    "generations",
    "`Grid`",
    "limit",
    "share",
    "bgolly",
    "byte loop",
    "population",
];

fn title() -> String {
    format!(
        "Dense boards, one core, {} kernel: billions of cells a second",
        life_core::kernel_name()
    )
}

fn beside_limit() -> Result<()> {
    table::header(&title(), &COLUMNS[..5]);
    for (side, generations) in BOARDS {
        table::row(&against_limit(&soup(side, side)?, generations));
    }
    Ok(())
}

fn beside_others() -> Result<()> {
    table::header(&title(), &COLUMNS);
    let folder = tempfile::tempdir()?;
    for (side, generations) in BOARDS {
        let start = soup(side, side)?;
        let mut row = against_limit(&start, generations);
        let mut end = start.clone();
        end.advance(generations);
        let cells = (side * side) as f64 * generations as f64;
        let checked = |peer: &str, elapsed: Duration, population: u128| {
            if population == end.population() {
                Ok(billions(cells / elapsed.as_secs_f64()))
            } else {
                Err(format!(
                    "{peer} ends with {population} cells on {side}², and Grid with {}",
                    end.population()
                ))
            }
        };

        let file = folder.path().join("soup.rle");
        life_io::save(&file, &start)?;
        row.push(
            match golly::run(Algorithm::BoundedQuickLife, &file, generations)? {
                Some(outcome) => checked("bgolly", outcome.stepping, outcome.population)?,
                None => golly::SKIPPED.into(),
            },
        );

        let mut plain = plain::Plain::new(&start);
        let (elapsed, ()) = time(|| (0..generations).for_each(|_| plain.step()));
        row.push(checked("the byte loop", elapsed, plain.population())?);
        row.push(end.population().to_string());
        table::row(&row);
    }
    Ok(())
}
