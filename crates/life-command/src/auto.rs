//! The choice of a backend under `--backend auto`.
//!
//! HashLife wins by orders of magnitude on a pattern that repeats itself and loses on chaos, and
//! only running a pattern tells which it is. So between the clear cases, both get a trial.

use std::fs;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use life_io::Format;
use life_io::life_core::{Error, HashLife, Progress, Stepper};

use super::Result;
use super::meter::Meter;
use super::options::Options;

/// A run this short is over before HashLife has learnt anything.
const SHORT_RUN: u64 = 256;
/// A run this long is out of reach a generation at a time.
const LONG_RUN: u64 = 1 << 32;
/// HashLife's trial may take this part of the time that the sparse grid is expected to need.
const TRIAL: f64 = 0.2;

/// Whether the input is a matrix so large that it is better not read into memory.
pub(super) fn prefers_stream(options: &Options) -> bool {
    const LARGE: u64 = 1 << 30;
    let size = |path| fs::metadata(path).ok().filter(fs::Metadata::is_file);
    let sizes = options.files.iter().map(|path| Some(size(path)?.len()));
    !(options.cycle || options.watch || options.reads_standard_input())
        && sizes.sum::<Option<u64>>() > Some(LARGE)
        && (options.reader().open_rows(&options.files))
            .is_ok_and(|rows| rows.format() != Format::Cells)
}

/// Moves a sparse board to HashLife if frames are far apart.
pub(super) fn prepare_frames(board: &mut Box<dyn Stepper>, every: u64) -> Result {
    if every > SHORT_RUN {
        *board = Box::new(HashLife::from_stepper(board)?);
    }
    Ok(())
}

/// Runs a sparse board, and leaves in its place whichever backend got there.
pub(super) fn advance(board: &mut Box<dyn Stepper>, steps: u64, meter: &Meter) -> Result {
    if steps >= LONG_RUN {
        *board = Box::new(HashLife::from_stepper(board)?);
    }
    let end = board.generation().checked_add(steps);
    let Some(end) = end.filter(|_| (SHORT_RUN + 1..LONG_RUN).contains(&steps)) else {
        return meter.advance(board, steps);
    };
    meter.begin("stepping");
    let course = Course { end, steps, meter };
    let mut rival: Option<HashLife> = None;
    let (mut turn, mut sparse_time, mut rival_time) = (0.02, 0.0, 0.0);
    loop {
        let from = board.generation();
        let (time, outcome) = course.run(board, |_, time| time < turn);
        if is_out_of_memory(&outcome) {
            *board = Box::new(HashLife::from_stepper(board)?);
            let left = end - board.generation();
            return meter.advance(board, left);
        }
        outcome?;
        if board.generation() == end {
            return Ok(());
        }
        let rate = (board.generation() - from) as f64 / time;
        sparse_time += time;
        turn *= 2.0;

        let expected = sparse_time + (end - board.generation()) as f64 / rate;
        let allowance = TRIAL * expected - rival_time;
        // Building the tree takes about this long, and cannot be stopped.
        if allowance < board.population() as f64 * 50e-9 {
            continue;
        }
        let started = Instant::now();
        let mut tree = match rival
            .take()
            .map_or_else(|| HashLife::from_stepper(board), Ok)
        {
            Ok(tree) => tree,
            Err(_) => break,
        };
        // It carries on past its allowance while it is ahead of where the sparse grid would be.
        let lead = board.generation() as f64;
        let (_, outcome) = course.run(&mut tree, |at, time| {
            time < allowance || at as f64 > lead + rate * time
        });
        if is_out_of_memory(&outcome) {
            break;
        }
        outcome?;
        if tree.generation() == end {
            *board = Box::new(tree);
            return Ok(());
        }
        rival_time += started.elapsed().as_secs_f64();
        rival = Some(tree);
    }
    course.run(board, |_, _| true).1
}

/// The `steps` generations up to `end`, which both backends run under one progress bar.
struct Course<'a> {
    end: u64,
    steps: u64,
    meter: &'a Meter,
}

impl Course<'_> {
    /// Runs while `goes_on` likes the generation and the seconds taken. Returns those seconds.
    fn run(&self, board: &mut dyn Stepper, goes_on: impl Fn(u64, f64) -> bool) -> (f64, Result) {
        let (started, left) = (Instant::now(), self.end - board.generation());
        let seconds = || started.elapsed().max(Duration::from_nanos(1)).as_secs_f64();
        let outcome = self.meter.advance_with(board, left, |progress| {
            let part = progress.done as f64 / progress.total as f64;
            let to_go = left.saturating_sub((part * left as f64) as u64);
            self.meter
                .show(Progress::new(self.steps - to_go, self.steps));
            if goes_on(self.end - to_go, seconds()) {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        (seconds(), outcome)
    }
}

fn is_out_of_memory(outcome: &Result) -> bool {
    let error = outcome.as_ref().err();
    let error = error.and_then(|error| error.downcast_ref());
    matches!(error, Some(Error::MemoryLimit { .. }))
}
