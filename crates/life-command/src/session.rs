//! One run of the program: a board, a task, the output and the report.

use std::io::{self, IsTerminal};

use life_automata::Automaton;
use life_io::ErrorKind;

use crate::board::any::AnyBoard;
use crate::board::build::build;
use crate::board::input::{self, Cells, Origin};
use crate::board::kinds::Board;
use crate::board::settings::Settings;
use crate::error::{self, Result};
use crate::meter::Meter;
use crate::options::plan::Plan;
use crate::output::report::Report;
use crate::output::{draw, save};
use crate::run::auto::{self, Course};
use crate::run::{census, find, frames, info, one_pass, watch};
use crate::signals;

pub(crate) fn run(plan: &Plan) -> Result {
    // A bar would be drawn over the board.
    let shares_screen = plan.is_piped() && io::stdout().is_terminal();
    let meter = Meter::new(io::stderr().is_terminal() && !shares_screen);
    let report = work(plan, &meter)?;
    drop(meter);
    Ok(report.print(plan)?)
}

fn work(plan: &Plan, meter: &Meter) -> Result<Report> {
    if let Some(count) = plan.flags.soups {
        meter.begin("settling");
        return census::soups(count, plan, meter);
    }
    meter.begin("reading");
    let (cells, origin) = input::open(plan, meter)?;
    // Ctrl-C may have cut a named pipe short.
    signals::obey();
    let settings = match &cells {
        Cells::Board(Board::Disk(grid, _)) if plan.is_in_place() => Some(Settings::of(grid, plan)?),
        _ => None,
    };
    let outcome = do_task(cells, &origin, plan, meter);
    let mut report = outcome.map_err(|error| match settings.map(Settings::restore) {
        Some(Err(_)) => {
            let line = error::line(&*error);
            format!("{line}; the folder may keep a new rule, edges or pins").into()
        }
        _ => error,
    })?;
    report.notes.extend(origin.note().map(String::from));
    Ok(report)
}

fn do_task(mut cells: Cells, origin: &Origin, plan: &Plan, meter: &Meter) -> Result<Report> {
    // `--info` says what it can of a file that cannot be run, unless its rule's text is no rule.
    let (mut of_file, mut has_sound_rule) = (None, false);
    match &mut cells {
        Cells::Rows(rows) => {
            if let Some(report) = one_pass::run(rows, origin, plan, meter)? {
                return Ok(report);
            }
        }
        Cells::Pattern(pattern) if plan.flags.info && !plan.is_reshaped() => {
            of_file = Some(info::describe_file(pattern, origin, plan));
        }
        Cells::World(contents) if plan.flags.info && !plan.is_reshaped() => {
            of_file = (contents.pattern()).map(|it| info::describe_file(it, origin, plan));
            let fault = contents.pattern().and_then(|it| it.rule().err());
            has_sound_rule = plan.automaton.is_some() || fault.as_ref().is_none_or(is_unsupported);
        }
        _ => {}
    }

    let mut report = Report::default();
    let board = match (build(cells, origin, plan, &mut report.notes), of_file) {
        (Err(error), Some(mut report))
            if has_sound_rule || error::of_file(&*error).is_some_and(is_unsupported) =>
        {
            report.notes.push(error::line(&*error));
            return Ok(report);
        }
        (board, _) => board?,
    };
    report.notes.extend(unused_rule(&board, origin, plan));
    match board {
        AnyBoard::World(world) if plan.flags.info => {
            info::describe_world(&world, origin, plan, &mut report);
        }
        AnyBoard::TwoState(board) if plan.flags.info => {
            meter.begin("identifying");
            info::describe_board(&board, origin, plan, &mut report)?;
        }
        AnyBoard::TwoState(board) if plan.flags.objects => {
            meter.begin("settling");
            census::objects(&board, plan.steps(board.generation())?, meter, &mut report)?;
        }
        board => step(board, origin, plan, meter, &mut report)?,
    }
    Ok(report)
}

fn is_unsupported(error: &life_io::Error) -> bool {
    error.kind() == ErrorKind::Unsupported
}

/// A warning if the pattern's file holds an `@RULE`, and the board runs under another rule.
fn unused_rule(board: &AnyBoard, origin: &Origin, plan: &Plan) -> Option<String> {
    let name = origin.attached_rule.as_deref()?;
    let is_attached = |rule: &Automaton| rule.rule_file().is_some() && rule.to_string() == name;
    let why = match board.world() {
        _ if plan.automaton.is_some() => "--rule replaces it",
        Some(world) if is_attached(world.automaton()) => return None,
        _ => "the header means another rule",
    };
    // A file's text must not steer the terminal, or fill it.
    let name = String::from_iter(name.chars().take(80).flat_map(char::escape_debug));
    Some(format!("the file's `@RULE {name}` is not used, as {why}"))
}

/// Runs the board, and writes or draws the result.
fn step(
    mut board: AnyBoard,
    origin: &Origin,
    plan: &Plan,
    meter: &Meter,
    report: &mut Report,
) -> Result {
    let (flags, steps) = (&plan.flags, plan.steps(board.generation())?);
    let sought = (flags.find.as_deref()).map(|path| find::open(path, plan));
    let sought = sought.transpose()?;
    let mut cycle = None;
    // Building a world has refused --cycle and --find.
    if flags.cycle
        && let AnyBoard::TwoState(board) = &mut board
    {
        meter.begin("looking for a cycle");
        cycle = Some(census::cycle(&mut **board, steps, report)?);
    } else {
        meter.begin("stepping");
        auto::prepare(&mut board, steps, plan)?;
        if flags.watch {
            meter.hide(|| watch::play(&mut board, steps, plan))?;
        } else if plan.has_frames() {
            frames::run(&mut board, steps, plan, meter)?;
        } else {
            let course = Course::new(&board, steps, plan, meter)?;
            course.advance(&mut board, course.end)?;
        }
    }

    if let (Some(pattern), AnyBoard::TwoState(board)) = (&sought, &board) {
        meter.begin("finding");
        find::list(pattern, &**board, report)?;
    } else if plan.target.is_none() && flags.series.is_none() && !flags.json {
        draw::sketch(&board, report)?;
    }
    cycle.into_iter().for_each(|line| report.line(line));
    report.backend(board.backend(), plan);
    if let Some(world) = board.world() {
        report.counts(world);
    }
    report.state(board.generation(), board.population(), board.bounds());
    if let Some(target) = &plan.target {
        meter.begin("writing");
        save::board((board, origin), target, plan, meter, report)?;
    }
    Ok(())
}
