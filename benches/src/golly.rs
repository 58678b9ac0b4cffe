//! Golly's command-line program, run as a separate process.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use crate::{Result, measure};

/// What a table shows in place of a figure when `bgolly` is missing.
pub const SKIPPED: &str = "skipped: bgolly is not installed";

/// One of Golly's engines.
#[derive(Clone, Copy, Debug)]
pub enum Algorithm {
    /// Its engine for chaotic patterns, asked to jump to the last generation.
    QuickLife,
    /// The same on a bounded grid, where it can only take one generation at a time.
    BoundedQuickLife,
    /// Its memoised quadtree.
    HashLife,
    /// Its quadtree for rules with dying states.
    Generations,
    /// Its dense engine for wide neighbourhoods.
    LargerThanLife,
    /// Its quadtree for the rule files in [`rule_folder`].
    RuleLoader,
}

impl Algorithm {
    fn name(self) -> &'static str {
        match self {
            Algorithm::QuickLife | Algorithm::BoundedQuickLife => "QuickLife",
            Algorithm::HashLife => "HashLife",
            Algorithm::Generations => "Generations",
            Algorithm::LargerThanLife => "Larger than Life",
            Algorithm::RuleLoader => "RuleLoader",
        }
    }
}

/// One run of `bgolly`.
#[derive(Debug)]
pub struct Outcome {
    /// The processor time of a run that only loads the file.
    pub load: Duration,
    /// The processor time of the full run, less `load`.
    pub stepping: Duration,
    /// The full run's peak, in bytes.
    pub peak_memory: u64,
    /// Live cells in the last generation.
    pub population: u128,
}

/// Whether `bgolly` is on the path.
pub fn is_installed() -> bool {
    Command::new("bgolly").output().is_ok()
}

/// Golly's pattern collection. `GOLLY_PATTERNS` names another folder.
fn pattern_folder() -> PathBuf {
    std::env::var_os("GOLLY_PATTERNS").map_or("/usr/share/golly/Patterns".into(), PathBuf::from)
}

/// A file of Golly's pattern collection, if it is installed.
pub fn pattern(relative: &str) -> Option<PathBuf> {
    Some(pattern_folder().join(relative)).filter(|path| path.exists())
}

/// Golly's rule files, which lie beside its patterns. `bgolly` needs the last `/`.
pub fn rule_folder() -> PathBuf {
    pattern_folder().with_file_name("Rules/")
}

/// Runs a pattern to a generation, in one step if the engine can. Gives `None` if `bgolly` is not
/// installed.
///
/// # Errors
///
/// If `bgolly` fails or prints no population.
pub fn run(algorithm: Algorithm, file: &Path, generations: u64) -> Result<Option<Outcome>> {
    let step = match algorithm {
        Algorithm::BoundedQuickLife => 1,
        _ => generations,
    };
    run_in_steps(algorithm, file, generations, step)
}

/// The same, with `step` generations at a time. On a bounded grid that must be 1.
///
/// # Errors
///
/// As [`run`].
pub fn run_in_steps(
    algorithm: Algorithm,
    file: &Path,
    generations: u64,
    step: u64,
) -> Result<Option<Outcome>> {
    if !is_installed() {
        return Ok(None);
    }
    let run_to = |last: u64| {
        let mut command = Command::new("bgolly");
        command.args([
            "-a",
            algorithm.name(),
            "-b",
            "-M",
            "4000",
            "-m",
            &last.to_string(),
        ]);
        command.arg("-s").arg(rule_folder());
        if last > 0 && step > 1 {
            command.args(["-i", &step.to_string()]);
        }
        measure::run(command.arg(file))
    };
    let loaded = run_to(0)?;
    let load = loaded.cpu;
    let full = if generations == 0 {
        loaded
    } else {
        run_to(generations)?
    };
    // The last line ends "generation: population", with commas between the thousands.
    let last = full
        .stdout
        .trim_end()
        .rsplit([' ', '\n'])
        .next()
        .unwrap_or_default();
    let population = last
        .replace(',', "")
        .parse()
        .map_err(|_| format!("bgolly printed no population: {}", full.stdout))?;
    Ok(Some(Outcome {
        load,
        stepping: full.cpu.saturating_sub(load),
        peak_memory: full.peak_memory,
        population,
    }))
}
