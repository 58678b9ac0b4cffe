//! `--series`: population and bounds by generation.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::{Duration, Instant};

use life_core::Stepper;

use super::plot::Plot;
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
    pub(crate) fn create(path: &'a Path, generations: RangeInclusive<u64>) -> Result<Self> {
        let form = if is_plot(path) {
            // It is saved last, so a folder that cannot take it is found out now.
            if let Some(folder) = resolved(path).as_deref().and_then(Path::parent)
                && (path.is_file() || !path.exists())
            {
                tempfile::tempfile_in(folder).map_err(blame(path))?;
            }
            Form::Plot(Plot::new(generations))
        } else {
            let mut file = BufWriter::new(File::create(path).map_err(blame(path))?);
            writeln!(file, "generation,population,left,top,width,height")?;
            Form::Table(file, Instant::now())
        };
        Ok(Series { path, form })
    }

    pub(crate) fn add(&mut self, board: &dyn Stepper) -> Result {
        let (generation, population) = (board.generation(), board.population());
        let live = board.bounds().unwrap_or_default();
        let (left, top, width, height) = (live.left(), live.top(), live.width(), live.height());
        match &mut self.form {
            Form::Table(file, flushed) => {
                let line = format!("{generation},{population},{left},{top},{width},{height}\n");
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

fn blame(path: &Path) -> impl Fn(io::Error) -> String {
    move |error| format!("{}: {error}", path.display())
}
