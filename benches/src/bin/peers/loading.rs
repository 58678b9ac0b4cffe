//! The loading section: RLE beside `bgolly`, and text beside `memcpy`.
//!
//! `peers loading save FILE` writes the soup, and `peers loading open FILE` loads a file into a
//! `Grid`. The RLE row runs each as a process, so that its peak memory is the load's alone.

use std::hint::black_box;
use std::process::Command;
use std::time::Duration;

use benches::golly::{self, Algorithm};
use benches::{Result, measure, table};
use life_core::{Grid, SparseGrid};
use life_io::Format;

const SIDE: usize = 8192;

pub(crate) fn print(arguments: &[String]) -> Result<()> {
    match arguments {
        [] => return print_rle().and_then(|()| print_text(&soup()?)),
        [verb, file] if verb == "save" => {
            // No bounded-grid suffix, which would only add to Golly's work.
            let board = SparseGrid::from_stepper(&soup()?)?;
            life_io::save(file, &board)?;
            println!("{}", board.population());
        }
        [verb, file] if verb == "open" => {
            println!("{}", life_io::open(file)?.to_grid()?.population())
        }
        _ => return Err("expected no argument, `save FILE` or `open FILE`".into()),
    }
    Ok(())
}

fn soup() -> Result<Grid> {
    Ok(Grid::random(SIDE, SIDE, 0.5, 1)?)
}

fn print_rle() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("soup.rle");
    let program = std::env::current_exe()?;
    let run = |verb: &str| measure::run(Command::new(&program).args(["loading", verb]).arg(&file));
    let saved: u128 = run("save")?.stdout.trim().parse()?;
    let megabytes = |bytes: u64| format!("{:.0} MB", bytes as f64 / 1e6);
    let title = format!(
        "Loading the RLE of an {SIDE}² soup, {}",
        megabytes(file.metadata()?.len())
    );
    table::header(
        &title,
        &[
            "program",
            "processor time",
            "peak memory",
            "speed against bgolly",
        ],
    );

    let ours = run("open")?;
    let theirs = golly::run(Algorithm::QuickLife, &file, 0)?;
    let populations = [
        Some(ours.stdout.trim().parse()?),
        theirs.as_ref().map(|run| run.population),
    ];
    if populations
        .iter()
        .flatten()
        .any(|&population| population != saved)
    {
        return Err(format!("the populations differ: {populations:?}").into());
    }
    let row = |name: &str, time: Duration, memory: u64| {
        let ratio = theirs.as_ref().map_or("".into(), |run| {
            format!("{:.1}×", run.load.div_duration_f64(time))
        });
        table::row(&[
            name.into(),
            format!("{:.3} s", time.as_secs_f64()),
            megabytes(memory),
            ratio,
        ]);
    };
    row("life-io, into a `Grid`", ours.cpu, ours.peak_memory);
    match &theirs {
        Some(run) => row("bgolly", run.load, run.peak_memory),
        None => table::row(&["bgolly", golly::SKIPPED, "", ""]),
    }
    Ok(())
}

fn print_text(soup: &Grid) -> Result<()> {
    let text = life_io::to_string(soup, Format::HashDot)?.into_bytes();
    if life_io::parse(&text)?.to_grid()? != *soup {
        return Err("the text does not give the board back".into());
    }
    let rate = |work: &mut dyn FnMut() -> Result<()>| -> Result<f64> {
        let mut best = Duration::MAX;
        for _ in 0..9 {
            let (time, outcome) = measure::time(&mut *work);
            outcome?;
            best = best.min(time);
        }
        Ok(text.len() as f64 / best.as_secs_f64() / 1e9)
    };
    let mut copy = text.clone();
    let memcpy = rate(&mut || {
        black_box(&mut copy).copy_from_slice(&text);
        Ok(())
    })?;
    let parse = rate(&mut || Ok(black_box(life_io::parse(&text)).map(drop)?))?;
    let to_grid = rate(&mut || Ok(black_box(life_io::parse(&text)?.to_grid()).map(drop)?))?;

    let title = format!(
        "Parsing the same soup as `#`/`.` text, {:.0} MB",
        text.len() as f64 / 1e6
    );
    table::header(&title, &["work", "GB/s", "against memcpy"]);
    for (name, rate) in [
        ("`memcpy`", memcpy),
        ("`parse`", parse),
        ("`parse` and `to_grid`", to_grid),
    ] {
        table::row(&[
            name.into(),
            format!("{rate:.1}"),
            format!("{:.2}×", rate / memcpy),
        ]);
    }
    Ok(())
}
