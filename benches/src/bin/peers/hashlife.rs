//! `HashLife` beside Golly's, each in a process of its own on one core.
//!
//! `peers hashlife NAME...` prints only the rows whose names contain one of these.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use benches::golly::{self, Algorithm};
use benches::{Result, measure, table};

/// The first argument of the process that runs our side of a row.
const ALONE: &str = "--alone";

/// Where a pattern comes from.
enum Source {
    /// A file in Golly's collection.
    Golly(&'static str),
    Rle(&'static str),
}

struct Case {
    name: &'static str,
    source: Source,
    /// It runs for `2^doublings` generations.
    doublings: u32,
    population: u128,
}

const CASES: [Case; 6] = [
    Case {
        name: "metacatacryst",
        source: Source::Golly("HashLife/metacatacryst.mc"),
        doublings: 34,
        population: 1_459_969_370_579,
    },
    Case {
        name: "unlimited-novelty",
        source: Source::Golly("HashLife/unlimited-novelty.mc"),
        doublings: 19,
        population: 2_130_658,
    },
    Case {
        name: "metapixel-p216-gun",
        source: Source::Golly("HashLife/metapixel-p216-gun.mc.gz"),
        doublings: 22,
        population: 120_809_723,
    },
    Case {
        name: "demonoid-c512-hashlife-friendly",
        source: Source::Golly("HashLife/demonoid-c512-hashlife-friendly.mc.gz"),
        doublings: 20,
        population: 106_639,
    },
    Case {
        name: "Lidka",
        source: Source::Rle("x = 9, y = 15\nbo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!\n"),
        doublings: 20,
        population: 1623,
    },
    Case {
        name: "Gosper gun",
        source: Source::Rle(
            "x = 36, y = 9\n24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\n\
             2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!\n",
        ),
        doublings: 40,
        population: 183_251_938_004,
    },
];

pub(crate) fn print(arguments: &[String]) -> Result<()> {
    if let [first, file, generations] = arguments
        && first == ALONE
    {
        return run_alone(file, generations.parse()?);
    }
    table::header(
        "HashLife",
        &[
            "pattern",
            "generations",
            "population",
            "life-core",
            "Golly",
            "times as fast",
            "life-core peak",
            "Golly peak",
        ],
    );
    let folder = tempfile::tempdir()?;
    let is_wanted = |case: &&Case| {
        arguments.is_empty() || arguments.iter().any(|part| case.name.contains(part))
    };
    for case in CASES.iter().filter(is_wanted) {
        let file = match case.source {
            Source::Golly(relative) => golly::pattern(relative),
            Source::Rle(text) => {
                let file = folder.path().join("pattern.rle");
                std::fs::write(&file, text)?;
                Some(file)
            }
        };
        match file {
            Some(file) => table::row(&compare(case, &file)?),
            None => table::row(&[case.name, "skipped: Golly's patterns are not installed"]),
        }
    }
    Ok(())
}

/// Prints the seconds that the jump and the count take, and the count.
fn run_alone(file: &str, generations: u64) -> Result<()> {
    let mut board = life_io::open(file)?.to_hashlife()?;
    let (time, population) =
        measure::time(|| board.advance(generations).map(|()| board.population()));
    println!("{} {}", time.as_secs_f64(), population?);
    Ok(())
}

fn compare(case: &Case, file: &Path) -> Result<Vec<String>> {
    let check = |who: &str, population: u128| -> Result<()> {
        if population == case.population {
            return Ok(());
        }
        let (name, expected) = (case.name, case.population);
        Err(format!("{who} gave {population} cells for {name}, not {expected}").into())
    };
    let megabytes = |bytes: u64| format!("{} MB", bytes / 1_000_000);
    let generations = 1_u64 << case.doublings;

    let run_ours = || -> Result<(Duration, u64)> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["hashlife", ALONE]).arg(file);
        let ours = measure::run(command.arg(generations.to_string()))?;
        let (seconds, population) = ours.stdout.trim().split_once(' ').ok_or("no figures")?;
        check("life-core", population.parse()?)?;
        Ok((Duration::from_secs_f64(seconds.parse()?), ours.peak_memory))
    };
    // Our runs are short, so each figure is the median of three.
    let mut runs = [run_ours()?, run_ours()?, run_ours()?];
    runs.sort();
    let (time, peak) = runs[1];

    let mut row = vec![
        case.name.to_string(),
        format!("2^{}", case.doublings),
        case.population.to_string(),
        format!("{time:.2?}"),
    ];
    match golly::run(Algorithm::HashLife, file, generations)? {
        Some(theirs) => {
            check("Golly", theirs.population)?;
            row.extend([
                format!("{:.2?}", theirs.stepping),
                format!("{:.1}", theirs.stepping.div_duration_f64(time)),
                megabytes(peak),
                megabytes(theirs.peak_memory),
            ]);
        }
        None => row.extend([golly::SKIPPED.into(), String::new(), megabytes(peak)]),
    }
    Ok(row)
}
