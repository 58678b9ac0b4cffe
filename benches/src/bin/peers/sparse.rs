//! `SparseGrid` beside Golly's QuickLife, with load time left out on both sides.

use std::path::Path;
use std::time::{Duration, Instant};

use benches::golly::{self, Algorithm};
use benches::measure::time;
use benches::{Result, table};
use life_core::{Grid, SparseGrid};

const ACORN: &str = "bo$3bo$2o2b3o!";
const LIDKA: &str = "bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!";
const GOSPER_GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
    2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

pub(crate) fn print(_: &[String]) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("pattern.rle");
    let rle = |text: &str| life_io::parse(text)?.to_sparse();
    let soup = SparseGrid::from_stepper(&Grid::random(1024, 1024, 0.5, 1)?)?;

    table::header(
        "SparseGrid beside QuickLife, one core",
        &[
            "pattern",
            "generations",
            "final population",
            "`SparseGrid`",
            "QuickLife",
            "ratio",
        ],
    );
    for (name, start, generations) in [
        ("acorn", rle(ACORN)?, 5206),
        ("Lidka", rle(LIDKA)?, 30_000),
        ("Gosper gun", rle(GOSPER_GUN)?, 100_000),
        ("1024² half-full soup", soup, 10_000),
    ] {
        life_io::save(&file, &start)?;
        compare(name, &file, generations)?;
    }
    match golly::pattern("Life/Breeders/breeder.lif") {
        Some(breeder) => compare("Golly's `breeder.lif`", &breeder, 10_000),
        None => {
            table::row(&["Golly's `breeder.lif`", "", "", "", golly::SKIPPED, ""]);
            Ok(())
        }
    }
}

/// The two take at least three turns each, over at least three seconds. Each counts its best,
/// so that a noisy neighbour slows neither more than the other.
fn compare(name: &str, file: &Path, generations: u64) -> Result<()> {
    let start = life_io::open(file)?.to_sparse()?;
    let (mut ours, mut theirs, mut population) = (Vec::new(), Vec::new(), 0);
    let began = Instant::now();
    while ours.len() < 3 || began.elapsed() < Duration::from_secs(3) {
        let mut grid = start.clone();
        let (elapsed, result) = time(|| grid.advance(generations));
        result?;
        ours.push(elapsed);
        population = grid.population();
        theirs.extend(golly::run(Algorithm::QuickLife, file, generations)?);
    }
    if let Some(other) = theirs.iter().find(|run| run.population != population) {
        return Err(format!(
            "{name}: {population} cells, but Golly has {}",
            other.population
        )
        .into());
    }
    // The least difference of two timings would be a matter of luck.
    let total = theirs.iter().map(|run| run.load + run.stepping).min();
    let load = theirs.iter().map(|run| run.load).min();
    let [ours, theirs] = [
        ours.into_iter().min(),
        total.zip(load).map(|(total, load)| total - load),
    ]
    .map(|time| time.map(|time| time.as_secs_f64() * 1e3));
    let show =
        |time: Option<f64>| time.map_or(golly::SKIPPED.into(), |time| format!("{time:.1} ms"));
    let ratio = ours
        .zip(theirs)
        .map(|(ours, theirs)| format!("{:.1}×", theirs / ours));
    table::row(&[
        name.into(),
        generations.to_string(),
        population.to_string(),
        show(ours),
        show(theirs),
        ratio.unwrap_or_default(),
    ]);
    Ok(())
}
