//! Text to text beside `dd`, and `StreamGrid` beside `Grid`.
//!
//! The files go in the temporary folder, so `TMPDIR` chooses the disk.

use std::fs;
use std::path::Path;
use std::process::Command;

use benches::measure::{self, time};
use benches::{Result, table};
use life_core::{Grid, RowSink, RowSource, Rule, Stepper, StreamGrid, stream};
use life_io::{Format, RowReader, RowWriter};

/// With an argument, only that table: `text [MEGABYTES]` or `board [WIDTH HEIGHT]`.
pub(crate) fn print(arguments: &[String]) -> Result<()> {
    const MEGABYTES: u64 = 400;
    const SIDE: usize = 32_768;
    let square_and_narrow = || beside_grid(SIDE, SIDE).and_then(|()| beside_grid(100, 10_000_000));
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        // Text comes first: a child's peak memory is never less than its parent's.
        [] => beside_dd(MEGABYTES).and_then(|()| square_and_narrow()),
        ["text"] => beside_dd(MEGABYTES),
        ["text", megabytes] => beside_dd(megabytes.parse()?),
        ["board"] => square_and_narrow(),
        ["board", width, height] => beside_grid(width.parse()?, height.parse()?),
        ["step", input, output] => step(input, output),
        _ => Err("expected `text [MEGABYTES]` or `board [WIDTH HEIGHT]`".into()),
    }
}

/// One generation from file to file. It runs as a process of its own, to show its memory.
fn step(input: &str, output: &str) -> Result<()> {
    let mut reader = RowReader::open_all([input])?;
    let mut writer = RowWriter::create(output, Format::HashDot)?;
    stream::advance(&mut reader, &mut writer, Rule::LIFE, 1)?;
    Ok(writer.finish()?)
}

const TEXT_WIDTH: usize = 50_000;

/// Writes a half-full soup a band at a time, so that this process stays small.
fn write_soup(path: &Path, height: u64) -> Result<()> {
    const BAND: u64 = 16;
    let mut writer = RowWriter::create(path, Format::HashDot)?;
    writer.begin(TEXT_WIDTH, Some(height))?;
    let mut row = vec![0; TEXT_WIDTH.div_ceil(64)];
    for top in (0..height).step_by(BAND as usize) {
        let band = Grid::random(TEXT_WIDTH, BAND.min(height - top) as usize, 0.5, top)?;
        let mut rows = band.rows();
        while rows.read_row(&mut row)? {
            writer.write_row(&row)?;
        }
    }
    Ok(writer.finish()?)
}

fn beside_dd(megabytes: u64) -> Result<()> {
    table::header(
        &format!("One generation, `#`/`.` file to file, {TEXT_WIDTH} cells a row"),
        &[
            "file",
            "`stream::advance`",
            "`dd bs=1M conv=fsync`",
            "ratio",
            "peak memory",
        ],
    );
    let height = megabytes * 1_000_000 / TEXT_WIDTH as u64;
    for height in [height / 10, height] {
        let dir = tempfile::tempdir()?;
        let (input, output) = (dir.path().join("in.txt"), dir.path().join("out.txt"));
        write_soup(&input, height)?;
        let bytes = fs::metadata(&input)?.len();
        let copy = |command: &mut Command| -> Result<(f64, u64)> {
            let (took, finished) = time(|| measure::run(command.current_dir(&dir)));
            let peak_memory = finished?.peak_memory;
            if fs::metadata(&output)?.len() != bytes {
                return Err(format!("{command:?} wrote a file of another size").into());
            }
            fs::remove_file(&output)?;
            Ok((took.as_secs_f64(), peak_memory))
        };
        let (mut ours, mut dd) = (Command::new(std::env::current_exe()?), Command::new("dd"));
        ours.args(["stream", "step", "in.txt", "out.txt"]);
        dd.args([
            "if=in.txt",
            "of=out.txt",
            "bs=1M",
            "conv=fsync",
            "status=none",
        ]);

        // The first to run pays for memory that the system has never used, so each runs twice.
        let (mut our_best, mut dd_best, mut peak) = (f64::MAX, f64::MAX, 0);
        for _ in 0..2 {
            dd_best = dd_best.min(copy(&mut dd)?.0);
            let (seconds, memory) = copy(&mut ours)?;
            (our_best, peak) = (our_best.min(seconds), peak.max(memory));
        }
        table::row(&[
            format!("{} MB", bytes / 1_000_000),
            format!("{our_best:.2} s"),
            format!("{dd_best:.2} s"),
            format!("{:.2}", our_best / dd_best),
            format!("{:.1} MB", peak as f64 / 1e6),
        ]);
    }
    Ok(())
}

fn beside_grid(width: usize, height: usize) -> Result<()> {
    const GENERATIONS: u64 = 64;
    const ROUNDS: usize = 3;
    table::header(
        &format!("{GENERATIONS} generations of {width} × {height}: billions of cells a second"),
        &["threads", "`StreamGrid`", "`Grid`", "ratio"],
    );
    let (dir, mut grid) = (tempfile::tempdir()?, Grid::random(width, height, 0.5, 1)?);
    let mut board = StreamGrid::create(&dir, &mut grid.rows())?;
    let billions = width as f64 * height as f64 * GENERATIONS as f64 / 1e9;
    let mut thread_counts = vec![1, std::thread::available_parallelism()?.get()];
    thread_counts.dedup();
    for threads in thread_counts {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()?;
        let mut best = [0.0_f64; 2];
        for _ in 0..ROUNDS {
            let boards: [&mut (dyn Stepper + Send); 2] = [&mut board, &mut grid];
            for (best, board) in best.iter_mut().zip(boards) {
                let (took, result) = time(|| pool.install(|| board.advance(GENERATIONS)));
                result?;
                *best = best.max(billions / took.as_secs_f64());
            }
        }
        if board.population() != grid.population() {
            return Err("the two boards differ".into());
        }
        let [on_disk, in_memory] = best;
        table::row(&[
            threads.to_string(),
            format!("{on_disk:.0}"),
            format!("{in_memory:.0}"),
            format!("{:.2}", on_disk / in_memory),
        ]);
    }
    Ok(())
}
