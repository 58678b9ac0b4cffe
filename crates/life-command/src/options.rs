//! The command line.

use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Parser, ValueEnum};
use life_io::life_core::{Rect, Rule};
use life_io::{Limits, Reader};

use super::Result;
use super::output::{Kind, Output};

/// Steps, converts, draws and plays Game of Life boards.
#[derive(Parser)]
#[command(name = "life", version)]
pub(super) struct Options {
    /// A board in any format, or `-` for standard input. Several are one board, top to bottom
    #[arg(required = true, value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,

    /// Generations to run, such as 100, 1e6 or 2^40; 0 only converts [default: 1; 100 for a GIF,
    /// 10000 with --cycle, no end with --watch]
    #[arg(short = 'n', long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    pub(super) steps: Option<u64>,

    /// A rule such as B36/S23 or HighLife, in place of the file's
    #[arg(short, long)]
    pub(super) rule: Option<Rule>,

    /// Join opposite edges, to make a torus
    #[arg(long)]
    pub(super) wrap: bool,

    /// Hold the four corners alive
    #[arg(long)]
    pub(super) corners: bool,

    /// Write the result in the format of this file's extension, or `-` for standard output
    #[arg(short, long, value_name = "OUT")]
    pub(super) output: Option<PathBuf>,

    /// The format to write, whatever the extension
    #[arg(long, requires = "output", ignore_case = true, value_parser = Kind::parser())]
    pub(super) format: Option<Kind>,

    /// How to hold the board
    #[arg(short, long, value_enum, ignore_case = true, default_value_t = Backend::Auto)]
    pub(super) backend: Backend,

    /// Stop when the pattern repeats, and print its period and displacement
    #[arg(long, conflicts_with = "watch")]
    pub(super) cycle: bool,

    /// Play in the terminal
    #[arg(long)]
    pub(super) watch: bool,

    /// Lift the limits on the size of what is read and written
    #[arg(long)]
    no_limits: bool,

    /// Generations a frame, for a GIF or --watch [default: 1, or what keeps a GIF to 500 frames]
    #[arg(long, value_name = "N", value_parser = positive_count, help_heading = "Pictures")]
    every: Option<NonZeroU64>,

    /// Milliseconds a frame, for a GIF or --watch [default: 100]
    #[arg(long, value_name = "MS", help_heading = "Pictures")]
    delay: Option<u16>,

    /// Pixels a cell, such as 8, or 1/16 to zoom out [default: what fits 800 × 800]
    #[arg(long, value_parser = scale, help_heading = "Pictures")]
    pub(super) scale: Option<Scale>,

    /// The cells that a PNG or GIF shows [default: all]
    #[arg(
        long,
        value_name = "X,Y,WIDTH,HEIGHT",
        value_parser = window,
        allow_hyphen_values = true,
        help_heading = "Pictures"
    )]
    pub(super) window: Option<Rect>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Backend {
    Auto,
    Dense,
    Sparse,
    Hashlife,
    Stream,
}

#[derive(Clone, Copy)]
pub(super) enum Scale {
    PixelsACell(u32),
    ZoomedOut(u32),
}

/// What to do with the board.
#[derive(Clone, Copy)]
pub(super) enum Task {
    Advance(u64),
    FindCycle { limit: u64 },
    Watch(Film),
    Record(Film),
}

/// A run that is seen in frames.
#[derive(Clone, Copy)]
pub(super) struct Film {
    pub(super) steps: u64,
    pub(super) every: u64,
    pub(super) delay: Duration,
}

impl Options {
    /// Refuses any flag that would have no effect, before the work starts.
    pub(super) fn check(&self, output: Option<&Output>) -> Result {
        let records = output.is_some_and(Output::is_gif);
        let is_film = records || self.watch;
        let refusal = if self.files.len() > 1 && self.files.iter().any(|file| is_standard(file)) {
            "standard input, `-`, cannot be one of several files"
        } else if self.needs_edges() && matches!(self.backend, Backend::Sparse | Backend::Hashlife)
        {
            "--wrap and --corners need a board with edges; use --backend dense or stream"
        } else if self.cycle && self.backend == Backend::Stream {
            "--cycle keeps copies of the board in memory, unlike --backend stream; use dense"
        } else if records && (self.cycle || self.watch) {
            "a GIF cannot be recorded with --cycle or --watch"
        } else if self.watch && output.is_some_and(Output::is_standard) {
            "--watch and `-o -` cannot both have standard output"
        } else if !is_film && (self.every.is_some() || self.delay.is_some()) {
            "--every and --delay apply only to a GIF or --watch"
        } else if !output.is_some_and(Output::is_picture)
            && (self.scale.is_some() || self.window.is_some())
        {
            "--scale and --window apply only to a PNG or GIF, such as `-o board.png`"
        } else {
            return Ok(());
        };
        Err(refusal.into())
    }

    pub(super) fn task(&self, output: Option<&Output>) -> Task {
        const MOST_FRAMES: u64 = 500;
        let film = |steps, every| Film {
            steps,
            every: self.every.map_or(every, NonZeroU64::get),
            delay: Duration::from_millis(self.delay.unwrap_or(100).into()),
        };
        if self.cycle {
            let limit = self.steps.unwrap_or(10_000);
            Task::FindCycle { limit }
        } else if self.watch {
            Task::Watch(film(self.steps.unwrap_or(u64::MAX), 1))
        } else if output.is_some_and(Output::is_gif) {
            let steps = self.steps.unwrap_or(100);
            Task::Record(film(steps, steps.div_ceil(MOST_FRAMES).max(1)))
        } else {
            Task::Advance(self.steps.unwrap_or(1))
        }
    }

    pub(super) fn needs_edges(&self) -> bool {
        self.wrap || self.corners
    }

    pub(super) fn reads_standard_input(&self) -> bool {
        is_standard(&self.files[0])
    }

    pub(super) fn limits(&self) -> Limits {
        if self.no_limits {
            Limits::NONE
        } else {
            Limits::default()
        }
    }

    pub(super) fn reader(&self) -> Reader {
        Reader::new().limits(self.limits())
    }
}

/// Whether the path stands for standard input or output.
pub(super) fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// `1000`, `1_000`, `1e3` or `10^3`.
fn count(text: &str) -> std::result::Result<u64, &'static str> {
    let number = |digits: &str| digits.replace('_', "").parse::<u64>().ok();
    let power = |base: u64, exponent: &str| base.checked_pow(exponent.parse().ok()?);
    let value = || match (text.split_once('^'), text.split_once(['e', 'E'])) {
        (Some((base, exponent)), _) => power(number(base)?, exponent),
        (_, Some((factor, exponent))) => number(factor)?.checked_mul(power(10, exponent)?),
        _ => number(text),
    };
    value().ok_or("expected a whole number below 2^64, such as 100, 1e6 or 2^40")
}

fn positive_count(text: &str) -> std::result::Result<NonZeroU64, &'static str> {
    NonZeroU64::new(count(text)?).ok_or("expected at least 1")
}

fn scale(text: &str) -> std::result::Result<Scale, &'static str> {
    match (text.parse(), text.strip_prefix("1/").map(count)) {
        (Ok(pixels @ 1..), _) => Ok(Scale::PixelsACell(pixels)),
        (_, Some(Ok(cells))) if cells.is_power_of_two() => Ok(Scale::ZoomedOut(cells.ilog2())),
        _ => Err("expected pixels a cell, such as 8, or one over a power of two, such as 1/16"),
    }
}

fn window(text: &str) -> std::result::Result<Rect, &'static str> {
    let numbers = text.split(',').map(|number| number.trim().parse().ok());
    match numbers.collect::<Option<Vec<i64>>>().as_deref() {
        Some(&[x, y, width @ (1..), height @ (1..)]) => {
            Ok(Rect::new(x, y, width as u64, height as u64))
        }
        _ => Err("expected the top-left cell and a size, such as -10,-10,80,60"),
    }
}
