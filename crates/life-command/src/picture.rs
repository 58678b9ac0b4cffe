//! PNG and GIF output.

use std::io::Write;
use std::ops::ControlFlow;

use life_io::image::{self, GifWriter, View};
use life_io::life_core::{HashLife, Progress, SparseGrid, Stepper, Topology};

use super::Result;
use super::meter::Meter;
use super::options::{Film, Options, Scale, Task};
use super::output::Output;
use super::session::Job;

/// Without `--scale`, a picture fits this many pixels a side, and a cell takes at most that many.
const SIDE: u64 = 800;
const LARGEST_CELL: u64 = 16;

pub(super) fn write(
    job: &Job,
    output: &Output,
    board: &mut dyn Stepper,
    standard: &mut dyn Write,
    meter: &Meter,
) -> Result {
    let Task::Record(film) = job.task else {
        let view = scaled(window(job.options, board), job.options);
        return Ok(match &output.path {
            Some(path) => image::save_png(path, board, view),
            None => image::write_png(standard, board, view),
        }?);
    };
    let view = match (job.options.window, board.topology()) {
        (None, Topology::Unbounded) => rehearse(board, film, meter)?,
        _ => window(job.options, board),
    };
    let view = scaled(view, job.options);
    meter.interrupt.defer();
    match &output.path {
        Some(path) => record(GifWriter::create(path, view)?, board, film, meter),
        None => record(GifWriter::new(standard, view)?, board, film, meter),
    }
}

fn window(options: &Options, board: &dyn Stepper) -> View {
    options.window.map_or_else(|| View::of(board), View::new)
}

fn scaled(view: View, options: &Options) -> View {
    match options.scale {
        Some(Scale::PixelsACell(pixels)) => view.cell_size(pixels),
        Some(Scale::ZoomedOut(zoom)) => view.zoom_out(zoom),
        None => {
            let cells = view.area().width().max(view.area().height());
            let side = cells.saturating_mul(LARGEST_CELL).min(SIDE) as u32;
            view.fit(side, side)
        }
    }
}

/// Runs a copy of an unbounded board, to find the window that holds every frame.
fn rehearse(board: &dyn Stepper, film: Film, meter: &Meter) -> Result<View> {
    let mut copy: Box<dyn Stepper> = match board.as_hashlife() {
        Some(_) => Box::new(HashLife::from_stepper(board)?),
        None => Box::new(SparseGrid::from_stepper(board)?),
    };
    let mut area = View::of(board).area();
    meter.begin("framing");
    for_each_frame(&mut copy, film, meter, |frame| {
        if frame.bounds().is_some() {
            area = area.union(View::of(frame).area());
        }
        Ok(())
    })?;
    Ok(View::new(area))
}

fn record(
    gif: GifWriter<impl Write>,
    board: &mut dyn Stepper,
    film: Film,
    meter: &Meter,
) -> Result {
    let mut gif = gif.delay(film.delay);
    meter.begin("recording");
    for_each_frame(board, film, meter, |frame| Ok(gif.add_frame(frame)?))?;
    Ok(gif.finish()?)
}

/// Visits the board as it is, after each stride, and at the end.
fn for_each_frame(
    board: &mut dyn Stepper,
    film: Film,
    meter: &Meter,
    mut visit: impl FnMut(&dyn Stepper) -> Result,
) -> Result {
    visit(board)?;
    let mut done = 0;
    while done < film.steps {
        let stride = film.every.min(film.steps - done);
        meter.advance_with(board, stride, |_| ControlFlow::Continue(()))?;
        visit(board)?;
        done += stride;
        meter.show(Progress::new(done, film.steps));
    }
    Ok(())
}
