//! Rules other than Conway's: `Grid` beside its own rate for that, and the unbounded boards beside
//! Golly on its `Non-Totalistic` patterns.
//!
//! `peers rules grid`, `sparse` or `hashlife` prints one table.

use std::time::Duration;

use benches::golly::{self, Algorithm};
use benches::measure::time;
use benches::{Result, table};
use life_core::{Grid, Rule, Stepper};
use life_io::Pattern;

/// Each pattern runs for `2^n` generations, in which Golly takes about a second.
const QUICKLIFE: &[(&str, u32)] = &[
    ("JustFriends/oscillators", 17),
    ("JustFriends/p137loop", 19),
    ("JustFriends/p384drifter", 23),
    ("JustFriends/p8256c4dirtyrake", 18),
    ("JustFriends/spaceships", 18),
    ("Sierpinski-builder", 13),
    ("horiship-guns", 14),
    ("infinite-binary-ruler-generator", 14),
    ("intergalactic-cruise-ship-factory", 15),
    ("limited-spacefiller", 19),
    ("p42-knightship", 21),
    ("pondpuffer-spaceship", 17),
    ("reflectorless-rotating-oscillator-puffer", 16),
    ("rr14gun", 15),
];

/// Golly's HashLife takes the others to generation 2^60 in less than a second.
const HASHLIFE: &[(&str, u32)] = &[
    ("JustFriends/oscillators", 20),
    ("pondpuffer-spaceship", 14),
];

pub(crate) fn print(arguments: &[String]) -> Result<()> {
    let is_wanted = |name: &str| arguments.is_empty() || arguments.iter().any(|own| own == name);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    pool.install(|| {
        if is_wanted("grid") {
            beside_conway()?;
        }
        if is_wanted("sparse") {
            beside_golly(Algorithm::QuickLife, QUICKLIFE, Pattern::to_sparse)?;
        }
        if is_wanted("hashlife") {
            beside_golly(Algorithm::HashLife, HASHLIFE, Pattern::to_hashlife)?;
        }
        Ok(())
    })
}

/// The rules take turns, and each counts its best.
fn beside_conway() -> Result<()> {
    const GENERATIONS: u64 = 32;
    let soup = Grid::random(1024, 1024, 0.5, 1)?;
    let mut rules = Vec::new();
    for name in [
        "Life",
        "Day and Night",
        "B2/S34H",
        "B12/S1V",
        "Just Friends",
        "tlife",
    ] {
        rules.push((name, name.parse()?));
    }
    rules.push((
        "a random table",
        Rule::from_fn(|block| soup.is_alive(block.into(), 0)),
    ));
    let mut best = vec![Duration::MAX; rules.len()];
    for _ in 0..50 {
        for ((_, rule), best) in rules.iter().zip(&mut best) {
            let mut grid = soup.clone().with_rule(*rule);
            grid.step();
            *best = time(|| grid.advance(GENERATIONS)).0.min(*best);
        }
    }
    table::header(
        &format!(
            "Rules on Grid, 1024², one core, {}",
            life_core::kernel_name()
        ),
        &["rule", "billions of cells a second", "of Conway's rate"],
    );
    for ((name, _), elapsed) in rules.iter().zip(&best) {
        let rate = (GENERATIONS << 20) as f64 / elapsed.as_nanos() as f64;
        let share = best[0].div_duration_f64(*elapsed);
        table::row(&[*name, &format!("{rate:.1}"), &format!("{share:.3}")]);
    }
    Ok(())
}

fn beside_golly<B: Stepper>(
    algorithm: Algorithm,
    cases: &[(&str, u32)],
    load: fn(&Pattern) -> std::result::Result<B, life_io::Error>,
) -> Result<()> {
    table::header(
        &format!("Hensel rules beside Golly's {algorithm:?}, one core"),
        &[
            "pattern",
            "rule",
            "generations",
            "life-core",
            "Golly",
            "times as fast",
        ],
    );
    let mut product = 1.0;
    for (name, doublings) in cases {
        let file = golly::pattern(&format!("Non-Totalistic/{name}.rle"));
        let theirs = file
            .as_ref()
            .map(|file| golly::run(algorithm, file, 1 << doublings));
        let Some((file, theirs)) = file.zip(theirs.transpose()?.flatten()) else {
            table::row(&[name, golly::SKIPPED]);
            return Ok(());
        };
        let mut board = load(&life_io::open(file)?)?;
        let (ours, population) =
            time(|| board.advance(1 << doublings).map(|()| board.population()));
        if population? != theirs.population {
            return Err(format!(
                "{name} does not end with Golly's {} cells",
                theirs.population
            )
            .into());
        }
        let ratio = theirs.stepping.div_duration_f64(ours);
        product *= ratio;
        table::row(&[
            name.to_string(),
            board.rule().to_string(),
            format!("2^{doublings}"),
            format!("{ours:.2?}"),
            format!("{:.2?}", theirs.stepping),
            format!("{ratio:.1}"),
        ]);
    }
    let mean = product.powf(1.0 / cases.len() as f64);
    table::row(&["geometric mean", "", "", "", "", &format!("{mean:.1}")]);
    Ok(())
}
