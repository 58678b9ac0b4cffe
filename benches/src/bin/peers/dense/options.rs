//! What each of `Grid`'s options costs, against the same board without it.

use std::process::Command;

use benches::{Result, measure, table};
use life_core::{Edges, Grid};

use super::{best_of, billions, rate, soup};

const GENERATIONS: u64 = 32;

fn advance(grid: &mut Grid) -> f64 {
    rate(grid, GENERATIONS, |grid| grid.advance(GENERATIONS))
}

fn step(grid: &mut Grid) -> f64 {
    rate(grid, GENERATIONS, |grid| {
        (0..GENERATIONS).for_each(|_| grid.step())
    })
}

fn compare(name: &str, side: usize, variant: &mut dyn FnMut() -> f64) -> Result<()> {
    let mut plain = soup(side, side)?;
    let [plain, variant] = best_of([&mut || advance(&mut plain), variant]);
    table::row(&[
        name,
        &format!("{side}²"),
        &billions(variant),
        &format!("{:.2}", variant / plain),
    ]);
    Ok(())
}

pub(super) fn print() -> Result<()> {
    table::header(
        "Options, against `advance(32)` on one core",
        &["option", "against", "billions of cells a second", "ratio"],
    );
    for (side, odd_side) in [(1024, 1000), (4096, 4099)] {
        let mut plain = soup(side, side)?;
        let mut pinned = plain.clone();
        pinned.pin_corners();
        let boards = [
            (
                "wrapped edges".into(),
                plain.clone().with_edges(Edges::Wrap),
            ),
            ("four pins".into(), pinned),
            (format!("{odd_side}²"), soup(odd_side, odd_side)?),
            (
                "B3678/S34678".into(),
                plain.clone().with_rule("B3678/S34678".parse()?),
            ),
        ];
        compare("`step()` 32 times", side, &mut || step(&mut plain))?;
        for (name, mut grid) in boards {
            compare(&name, side, &mut || advance(&mut grid))?;
        }
    }
    for (width, height) in [(1, 10_000_000), (10_000_000, 1), (32, 32_768)] {
        let mut thin = soup(width, height)?;
        compare(&format!("{width} × {height}"), 1024, &mut || {
            advance(&mut thin)
        })?;
    }
    let two = rayon::ThreadPoolBuilder::new().num_threads(2).build()?;
    for side in [100, 1024, 2048, 4096, 16384] {
        let mut grid = soup(side, side)?;
        compare("two threads", side, &mut || {
            two.install(|| advance(&mut grid))
        })?;
    }
    Ok(())
}

/// A process keeps one kernel, so each runs in a process of its own.
pub(super) fn print_kernels() -> Result<()> {
    table::header(
        "Kernels, 1024², one core",
        &["kernel", "billions of cells a second"],
    );
    for kernel in ["avx512", "avx2", "neon", "portable"] {
        let mut command = Command::new(std::env::current_exe()?);
        let output = measure::run(
            command
                .args(["dense", "one-kernel"])
                .env("LIFE_KERNEL", kernel),
        )?
        .stdout;
        table::row(&[
            kernel,
            output
                .strip_prefix(kernel)
                .map_or("skipped: not on this processor", str::trim),
        ]);
    }
    Ok(())
}

pub(super) fn print_own_rate() -> Result<()> {
    let mut grid = soup(1024, 1024)?;
    let [rate] = best_of([&mut || advance(&mut grid)]);
    println!("{} {}", life_core::kernel_name(), billions(rate));
    Ok(())
}
