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

/// A file of Golly's pattern collection, if it is installed. `GOLLY_PATTERNS` names another folder.
pub fn pattern(relative: &str) -> Option<PathBuf> {
    let folder = std::env::var_os("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into());
    Some(Path::new(&folder).join(relative)).filter(|path| path.exists())
}

/// Runs a pattern to a generation, or gives `None` if `bgolly` is not installed.
///
/// # Errors
///
/// If `bgolly` fails or prints no population.
pub fn run(algorithm: Algorithm, file: &Path, generations: u64) -> Result<Option<Outcome>> {
    if !is_installed() {
        return Ok(None);
    }
    let run_to = |last: u64| {
        let name = if matches!(algorithm, Algorithm::HashLife) {
            "HashLife"
        } else {
            "QuickLife"
        };
        let mut command = Command::new("bgolly");
        command.args(["-a", name, "-b", "-M", "4000", "-m", &last.to_string()]);
        if last > 0 && !matches!(algorithm, Algorithm::BoundedQuickLife) {
            command.args(["-i", &last.to_string()]);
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
