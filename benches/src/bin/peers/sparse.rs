//! `SparseGrid` beside Golly's QuickLife, with load time left out on both sides.

use std::path::Path;
use std::time::{Duration, Instant};

use benches::golly::{self, Algorithm};
use benches::measure::time;
use benches::{Result, table};
use life_core::{Grid, SparseGrid, kernel_name};

const ACORN: &str = "bo$3bo$2o2b3o!";
pub(crate) const LIDKA: &str = "bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!";
const GOSPER_GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
    2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

/// Golly's `Methuselahs`, and the generations at which they settle. The two arks take 736,692 and
/// 8,120,878, which would keep QuickLife busy for hours. The acorn is above.
const METHUSELAHS: [(&str, u64); 11] = [
    ("ark1.rle", 100_000),
    ("ark2.rle", 100_000),
    ("blom.rle", 23_314),
    ("iwona.rle", 28_786),
    ("justyna.rle", 26_458),
    ("lidka-predecessor.rle", 29_055),
    ("natural-LWSS.rle", 23_334),
    ("rabbits.lif", 17_331),
    ("rabbits-relation-17423.rle", 17_423),
    ("rabbits-relation-17465.rle", 17_465),
    ("temp-pulsars-big-s.rle", 21_035),
];

/// The arguments pick between `quicklife` and `methuselahs`.
pub(crate) fn print(parts: &[String]) -> Result<()> {
    type Part = fn() -> Result<()>;
    const PARTS: [(&str, Part); 2] = [
        ("quicklife", beside_quicklife),
        ("methuselahs", methuselahs),
    ];
    if let Some(part) = parts
        .iter()
        .find(|part| PARTS.iter().all(|(name, _)| name != part))
    {
        return Err(format!(
            "no part {part:?}; choose from {:?}",
            PARTS.map(|(name, _)| name)
        )
        .into());
    }
    let mut chosen = PARTS
        .iter()
        .filter(|(name, _)| parts.is_empty() || parts.iter().any(|part| part == name));
    chosen.try_for_each(|(_, print)| print())
}

fn header(patterns: &str) {
    let title = format!(
        "SparseGrid beside QuickLife{patterns}, one core, {}",
        kernel_name()
    );
    let columns = [
        "pattern",
        "generations",
        "final population",
        "`SparseGrid`",
        "QuickLife",
        "ratio",
    ];
    table::header(&title, &columns);
}

fn beside_quicklife() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("pattern.rle");
    let rle = |text: &str| life_io::parse(text)?.to_sparse();
    let soup = SparseGrid::from_stepper(&Grid::random(1024, 1024, 0.5, 1)?)?;

    header("");
    for (name, start, generations) in [
        ("acorn", rle(ACORN)?, 5206),
        ("Lidka", rle(LIDKA)?, 30_000),
        ("Gosper gun", rle(GOSPER_GUN)?, 100_000),
        ("1024² half-full soup", soup, 10_000),
    ] {
        life_io::save(&file, &start)?;
        compare(name, &file, generations)?;
    }
    compare_on_gollys("Breeders", "breeder.lif", 10_000)
}

fn methuselahs() -> Result<()> {
    header(" on Golly's Methuselahs");
    (METHUSELAHS.iter()).try_for_each(|(name, last)| compare_on_gollys("Methuselahs", name, *last))
}

fn compare_on_gollys(folder: &str, name: &str, generations: u64) -> Result<()> {
    let shown = format!("`{name}`");
    match golly::pattern(&format!("Life/{folder}/{name}")) {
        Some(file) => compare(&shown, &file, generations),
        None => {
            table::row(&[&shown, "", "", "", golly::SKIPPED, ""]);
            Ok(())
        }
    }
}

/// The two take at least three turns each, over at least a second. Each counts its best,
/// so that a noisy neighbour slows neither more than the other.
fn compare(name: &str, file: &Path, generations: u64) -> Result<()> {
    let start = life_io::open(file)?.to_sparse()?;
    let (mut ours, mut theirs, mut population) = (Vec::new(), Vec::new(), 0);
    let began = Instant::now();
    while ours.len() < 3 || began.elapsed() < Duration::from_secs(1) {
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
