//! A run that is seen in frames, by a GIF, a series or both.

use std::io::{self, Write};

use life_io::image::{GifWriter, View};

use super::auto::Course;
use crate::board::any::AnyBoard;
use crate::error::Result;
use crate::meter::Meter;
use crate::options::plan::Plan;
use crate::output::picture;
use crate::output::series::Series;

pub(crate) fn run(board: &mut AnyBoard, steps: u64, plan: &Plan, meter: &Meter) -> Result {
    let (course, every) = (Course::new(board, steps, plan, meter)?, plan.every(steps));
    let mut view = board.view();
    if plan.records() && !board.is_bounded() && plan.flags.window.is_none() {
        // A copy runs first, to find the window that holds every frame.
        meter.begin("framing");
        let mut copy = board.try_clone()?;
        for_each_frame(&mut copy, &course, every, &mut |frame| {
            if frame.bounds().is_some() {
                view = View::new(view.area().union(frame.view().area()));
            }
            Ok(())
        })?;
    }
    let view = picture::view(view, &plan.flags);

    meter.begin("recording");
    let series = plan.flags.series.as_deref();
    let series = series.map(|path| Series::create(path, board, course.end));
    let mut series = series.transpose()?;
    let mut film = |visit: Visit| {
        for_each_frame(board, &course, every, &mut |frame| {
            series.as_mut().map_or(Ok(()), |series| series.add(frame))?;
            visit(frame)
        })
    };
    match plan.target.as_ref().map(|target| &target.path) {
        _ if !plan.records() => film(&mut |_| Ok(()))?,
        Some(Some(path)) => record(GifWriter::create(path, view)?, plan, film)?,
        _ => record(GifWriter::new(io::stdout(), view)?, plan, film)?,
    }
    series.map_or(Ok(()), Series::finish)
}

type Visit<'a> = &'a mut dyn FnMut(&AnyBoard) -> Result;

fn record(gif: GifWriter<impl Write>, plan: &Plan, film: impl FnOnce(Visit) -> Result) -> Result {
    let mut gif = gif.delay(plan.delay());
    film(&mut |frame| match frame {
        AnyBoard::TwoState(board) => Ok(gif.add_frame(&**board)?),
        AnyBoard::World(world) => Ok(gif.add_world(world)?),
    })?;
    Ok(gif.finish()?)
}

/// Visits the board as it is, after each stride, and at the end.
fn for_each_frame(board: &mut AnyBoard, course: &Course, every: u64, visit: Visit) -> Result {
    visit(board)?;
    while board.generation() < course.end {
        let goal = board.generation().saturating_add(every).min(course.end);
        course.advance(board, goal)?;
        visit(board)?;
    }
    Ok(())
}
