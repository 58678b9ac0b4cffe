//! Long runs of Golly's patterns under rule files, each in a process of its own on one core.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use benches::golly::{self, Algorithm};
use benches::{Result, measure, table};
use life_io::automata::Reader;

use super::GollyTimes;

/// The first argument of the process that runs our side of a row.
pub(super) const ALONE: &str = "--alone";

const GENERATIONS: u64 = 1 << 20;

/// Golly runs with each of these steps, and its best counts. Smaller ones are slower.
const STEPS: [u64; 3] = [1 << 16, 1 << 18, 1 << 20];

const PATTERNS: [&str; 3] = [
    "WireWorld/primes.mc",
    "Loops/Langtons-Loops.rle",
    "Self-Rep/Codd/repeater-emitter-demo.rle",
];

/// Prints the seconds that the run and the count take, and the count.
pub(super) fn run_alone(file: &str) -> Result<()> {
    let (mut world, _) = Reader::new().rule_folder(golly::rule_folder()).open(file)?;
    let (time, population) =
        measure::time(|| world.advance(GENERATIONS).map(|()| world.population()));
    println!("{} {}", time.as_secs_f64(), population?);
    Ok(())
}

/// The time, the peak memory and the population of one run of ours.
fn run_ours(file: &Path) -> Result<(Duration, u64, u128)> {
    let mut command = Command::new(std::env::current_exe()?);
    let ours = measure::run(command.args(["automata", ALONE]).arg(file))?;
    let (seconds, population) = ours.stdout.trim().split_once(' ').ok_or("no figures")?;
    Ok((
        Duration::from_secs_f64(seconds.parse()?),
        ours.peak_memory,
        population.parse()?,
    ))
}

pub(super) fn print() -> Result<()> {
    table::header(
        "Rule files to generation 2^20, one core",
        &[
            "pattern",
            "population",
            "`World`",
            "bgolly's best step",
            "times as fast",
            "`World` peak",
            "bgolly peak",
        ],
    );
    let megabytes = |bytes: u64| format!("{:.1} MB", bytes as f64 / 1e6);
    let mut product = 1.0;
    for name in PATTERNS {
        let Some(file) = golly::pattern(name).filter(|_| golly::is_installed()) else {
            table::row(&[name, golly::SKIPPED]);
            return Ok(());
        };
        // We run as often as Golly does, by turns.
        let mut ours = (Duration::MAX, 0, 0);
        let mut theirs = GollyTimes::NONE;
        let mut their_peak = u64::MAX;
        for step in STEPS {
            ours = ours.min(run_ours(&file)?);
            let run = golly::run_in_steps(Algorithm::RuleLoader, &file, GENERATIONS, step)?;
            their_peak = run
                .as_ref()
                .map_or(0, |run| run.peak_memory)
                .min(their_peak);
            theirs.add(run, ours.2)?;
        }
        let (our_time, our_peak, population) = ours;
        let their_time = theirs.stepping();
        let ratio = their_time.div_duration_f64(our_time);
        product *= ratio;
        table::row(&[
            name.to_string(),
            population.to_string(),
            format!("{our_time:.2?}"),
            format!("{their_time:.2?}"),
            format!("{ratio:.1}"),
            megabytes(our_peak),
            megabytes(their_peak),
        ]);
    }
    let mean = product.powf(1.0 / PATTERNS.len() as f64);
    table::row(&["geometric mean", "", "", "", &format!("{mean:.1}"), "", ""]);
    Ok(())
}
