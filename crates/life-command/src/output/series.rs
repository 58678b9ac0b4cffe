//! `--series`: population and bounds by generation.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::ops::Range;
use std::path::Path;
use std::time::{Duration, Instant};

use super::plot::Plot;
use crate::board::any::AnyBoard;
use crate::error::Result;
use crate::options::target::{is_plot, resolved};

pub(crate) struct Series<'a> {
    path: &'a Path,
    form: Form,
}

enum Form {
    /// It grows by whole lines as the run goes, like a log, and was last flushed at this time.
    Table(BufWriter<File>, Instant),
    Plot(Plot),
}

impl<'a> Series<'a> {
    /// For a run of `board` to generation `end`.
    pub(crate) fn create(path: &'a Path, board: &AnyBoard, end: u64) -> Result<Self> {
        let form = if is_plot(path) {
            // It is saved last, so a folder that cannot take it is found out now.
            if let Some(folder) = resolved(path).as_deref().and_then(Path::parent)
                && (path.is_file() || !path.exists())
            {
                tempfile::tempfile_in(folder).map_err(blame(path))?;
            }
            Form::Plot(Plot::new(board.generation()..=end))
        } else {
            let mut file = BufWriter::new(File::create(path).map_err(blame(path))?);
            let states = counted_states(board).map(|state| format!(",state_{state}"));
            let states = String::from_iter(states);
            writeln!(file, "generation,population,left,top,width,height{states}")?;
            Form::Table(file, Instant::now())
        };
        Ok(Series { path, form })
    }

    pub(crate) fn add(&mut self, board: &AnyBoard) -> Result {
        let (generation, counts) = (board.generation(), board.counts());
        let population: u128 = counts.iter().sum();
        let live = board.bounds().unwrap_or_default();
        let (left, top, width, height) = (live.left(), live.top(), live.width(), live.height());
        match &mut self.form {
            Form::Table(file, flushed) => {
                let mut line = format!("{generation},{population},{left},{top},{width},{height}");
                line.extend(counted_states(board).map(|state| format!(",{}", counts[state])));
                line.push('\n');
                file.write_all(line.as_bytes()).map_err(blame(self.path))?;
                if flushed.elapsed() > Duration::from_millis(100) {
                    *flushed = Instant::now();
                    file.flush().map_err(blame(self.path))?;
                }
            }
            Form::Plot(plot) => {
                plot.add(generation, [population as f64, width as f64, height as f64]);
            }
        }
        Ok(())
    }

    pub(crate) fn finish(self) -> Result {
        match self.form {
            Form::Table(mut file, _) => Ok(file.flush().map_err(blame(self.path))?),
            Form::Plot(plot) => plot.save(self.path),
        }
    }
}

/// The states that have a column of their own in a table. With two, the population says it all.
fn counted_states(board: &AnyBoard) -> Range<usize> {
    match board.states() {
        2 => 0..0,
        states => 1..states,
    }
}

fn blame(path: &Path) -> impl Fn(io::Error) -> String {
    move |error| format!("{}: {error}", path.display())
}
