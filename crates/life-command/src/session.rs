//! One run of the program: load, step, write, report.

use std::io::Write;

use life_io::Writer;
use life_io::life_core::{Cycle, Stepper, Topology, find_cycle};

use super::load::{self, Loaded};
use super::meter::Meter;
use super::options::{Backend, Options, Task};
use super::output::{Kind, Output};
use super::picture;
use super::rows::{self, Metered};
use super::{Console, Result, Screen, auto, draw, stream, watch};

/// What the user asked for.
pub(super) struct Job<'a> {
    pub(super) options: &'a Options,
    pub(super) output: Option<Output>,
    pub(super) task: Task,
    pub(super) screen: Option<Screen>,
}

/// What the user is told once all has gone well, so that an error stands alone.
#[derive(Default)]
pub(super) struct Report {
    pub(super) notes: Vec<String>,
    pub(super) drawing: String,
    pub(super) cycle: Option<String>,
    pub(super) generation: u64,
    pub(super) population: u128,
}

pub(super) fn run(options: &Options, console: &mut Console) -> Result {
    let output = Output::of(options)?;
    options.check(output.as_ref())?;
    if options.watch && console.screen.is_none() {
        return Err("--watch needs a terminal as standard output".into());
    }
    if let (Some(output), Some(_)) = (&output, console.screen)
        && output.is_standard()
    {
        if output.is_binary() {
            return Err("that format is binary, and standard output is a terminal".into());
        }
        // A bar would be drawn over the board.
        console.shows_progress = false;
    }
    let job = Job {
        options,
        task: options.task(output.as_ref()),
        output,
        screen: console.screen,
    };
    let report = match options.backend {
        Backend::Stream => stream::run(&job, console)?,
        Backend::Auto if auto::prefers_stream(options) => {
            let mut report = stream::run(&job, console)?;
            report.notes.push("backend: stream".into());
            report
        }
        _ => {
            let meter = Meter::new(console);
            meter.begin("reading");
            let loaded = load::load(options, console.input)?;
            drop(meter);
            job.perform(loaded, console)?
        }
    };

    report.notes.iter().for_each(|note| console.note(note));
    let out = match job.output {
        Some(output) if output.is_standard() => &mut *console.errors,
        _ => &mut *console.output,
    };
    Ok(report.write(out)?)
}

impl Job<'_> {
    /// Does the task on a board of any backend, and writes or draws the result.
    pub(super) fn perform(&self, mut loaded: Loaded, console: &mut Console) -> Result<Report> {
        let mut report = Report::default();
        report.notes.extend(loaded.remark());
        let board = &mut loaded.board;
        let is_auto =
            self.options.backend == Backend::Auto && board.topology() == Topology::Unbounded;
        let may_switch = is_auto && board.as_hashlife().is_none();
        if let (Task::Watch(film) | Task::Record(film), true) = (self.task, may_switch) {
            auto::prepare_frames(board, film.every)?;
        }
        match self.task {
            Task::Advance(steps) if may_switch => {
                auto::advance(board, steps, &Meter::new(console))?
            }
            Task::Advance(steps) => Meter::new(console).advance(board, steps)?,
            Task::FindCycle { limit } => {
                let meter = Meter::new(console);
                meter.begin("looking for a cycle");
                report.cycle = Some(describe(find_cycle(board, limit)?, limit));
            }
            Task::Watch(film) => watch::play(board, film, console)?,
            // The GIF is the output, and is written as the board runs.
            Task::Record(_) => {}
        }
        match &self.output {
            Some(output) => self.write(output, &mut loaded, console)?,
            None => draw::sketch(&loaded.board, self.screen, &mut report)?,
        }

        let board = loaded.board;
        if is_auto {
            let name = board.as_hashlife().map_or("sparse", |_| "hashlife");
            report.notes.push(format!("backend: {name}"));
        }
        (report.generation, report.population) = (board.generation(), board.population());
        Ok(report)
    }

    fn write(&self, output: &Output, loaded: &mut Loaded, console: &mut Console) -> Result {
        let meter = Meter::new(console);
        meter.begin("writing");
        let topology = loaded.board.topology();
        match output.kind(loaded.format) {
            // These may be larger than memory, so they get a bar and can be interrupted.
            Kind::Board(format) if format.is_row_by_row() && topology != Topology::Unbounded => {
                rows::write(output, (format, &loaded.metadata), console.output, |sink| {
                    let mut sink = Metered::new(sink, &meter);
                    loaded.board.write_rows(topology.area(), &mut sink)
                })
            }
            Kind::Board(format) => {
                let writer = Writer::new(format).metadata(&loaded.metadata);
                let writer = writer.limits(self.options.limits());
                Ok(match &output.path {
                    Some(path) => writer.save(path, &loaded.board),
                    None => writer.write(&mut *console.output, &loaded.board),
                }?)
            }
            _ => picture::write(self, output, &mut loaded.board, console.output, &meter),
        }
    }
}

impl Report {
    fn write(&self, out: &mut dyn Write) -> std::io::Result<()> {
        out.write_all(self.drawing.as_bytes())?;
        if let Some(cycle) = &self.cycle {
            writeln!(out, "{cycle}")?;
        }
        let (generation, population) = (self.generation, self.population);
        writeln!(out, "generation {generation}, population {population}")
    }
}

fn describe(cycle: Option<Cycle>, limit: u64) -> String {
    match cycle {
        Some(cycle) => format!(
            "period {}, displacement ({}, {}), from generation {}",
            cycle.period, cycle.dx, cycle.dy, cycle.start
        ),
        None => format!("no cycle within {limit} generations; --steps sets how far to look"),
    }
}
