//! A folder to run the program in.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use life_core::Grid;
use life_io::Format;
use tempfile::TempDir;

pub(crate) const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";
pub(crate) const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
                              2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

#[derive(Debug)]
pub(crate) struct Outcome {
    pub(crate) status: ExitStatus,
    pub(crate) output: Vec<u8>,
    pub(crate) errors: String,
}

impl Outcome {
    pub(crate) fn of(child: Child) -> Outcome {
        let output = child.wait_with_output().unwrap();
        Outcome {
            status: output.status,
            output: output.stdout,
            errors: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Standard output, of a run that must have succeeded.
    #[track_caller]
    pub(crate) fn text(&self) -> &str {
        assert!(self.status.success(), "{}: {}", self.status, self.errors);
        str::from_utf8(&self.output).unwrap()
    }

    #[track_caller]
    pub(crate) fn last_line(&self) -> &str {
        self.text().lines().last().unwrap()
    }

    #[track_caller]
    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::from_str(self.text()).unwrap()
    }

    #[track_caller]
    pub(crate) fn assert_note(&self, note: &str) {
        let is_noted = self.status.success() && self.errors.contains(note);
        assert!(is_noted, "expected {note:?} in {}", self.errors);
    }

    #[track_caller]
    pub(crate) fn assert_error(&self, cause: &str) {
        assert_eq!(self.status.code(), Some(1), "{cause}: {self:?}");
        assert_eq!(self.errors.lines().count(), 1, "{}", self.errors);
        let is_clear = self.errors.starts_with("error: ") && self.errors.contains(cause);
        assert!(is_clear, "expected {cause:?} in {}", self.errors);
        for rust in ["Grid", "HashLife", "Limits", "::"] {
            assert!(!self.errors.contains(rust), "{}", self.errors);
        }
    }
}

/// The program's working folder, and its `TMPDIR`.
pub(crate) struct Desk(TempDir);

impl Desk {
    pub(crate) fn with(files: &[(&str, &str)]) -> Desk {
        let desk = Desk(tempfile::tempdir().unwrap());
        for (name, text) in files {
            fs::write(desk.path(name), text).unwrap();
        }
        desk
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn file_count(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }

    /// Any program, with pipes for its three streams.
    pub(crate) fn program(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.current_dir(&self.0).env("TMPDIR", self.0.path());
        (command.stdin(Stdio::piped()).stdout(Stdio::piped())).stderr(Stdio::piped());
        command
    }

    pub(crate) fn life(&self, flags: &str) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_life"));
        command.args(flags.split(' ').filter(|word| !word.is_empty()));
        command
    }

    pub(crate) fn run(&self, flags: &str) -> Outcome {
        self.pipe("", flags)
    }

    pub(crate) fn pipe(&self, input: &str, flags: &str) -> Outcome {
        let mut child = self.life(flags).spawn().unwrap();
        let mut pipe = child.stdin.take().unwrap();
        thread::scope(|scope| {
            scope.spawn(move || pipe.write_all(input.as_bytes()));
            Outcome::of(child)
        })
    }
}

/// A long run, which is killed when this is dropped.
pub(crate) struct Running(pub(crate) Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[track_caller]
pub(crate) fn wait_until(mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed().as_secs() < 120, "it never came to pass");
        thread::sleep(Duration::from_millis(5));
    }
}

/// A soup, and its text.
pub(crate) fn soup(width: usize, height: usize) -> (Grid, String) {
    let grid = Grid::random(width, height, 0.4, 9).unwrap();
    let text = life_io::to_string(&grid, Format::HashDot).unwrap();
    (grid, text)
}

pub(crate) fn summary(grid: &Grid) -> String {
    let (generation, population) = (grid.generation(), grid.population());
    format!("generation {generation}, population {population}")
}

/// What the program prints of a small board.
pub(crate) fn drawn(grid: &Grid) -> String {
    format!("{grid}{}\n", summary(grid))
}
