//! A folder to run the example in.

use std::ffi::OsString;
use std::fs;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use life_io::Format;
use life_io::life_core::Grid;
use tempfile::TempDir;

use crate::life::{self, Console, Interrupt, Screen};

pub(crate) const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";

#[derive(Debug)]
pub(crate) struct Outcome {
    pub(crate) status: ExitCode,
    pub(crate) output: Vec<u8>,
    pub(crate) errors: String,
}

impl Outcome {
    /// Standard output, of a run that must have succeeded.
    #[track_caller]
    pub(crate) fn text(&self) -> &str {
        assert_eq!(self.status, ExitCode::SUCCESS, "{}", self.errors);
        str::from_utf8(&self.output).unwrap()
    }

    #[track_caller]
    pub(crate) fn last_line(&self) -> &str {
        self.text().lines().last().unwrap()
    }

    #[track_caller]
    pub(crate) fn assert_error(&self, cause: &str) {
        assert_eq!(self.status, ExitCode::FAILURE, "{self:?}");
        assert_eq!(self.errors.lines().count(), 1, "{}", self.errors);
        let is_clear = self.errors.starts_with("error: ") && self.errors.contains(cause);
        assert!(is_clear, "expected {cause:?} in {}", self.errors);
    }
}

/// In a command, `@name` is the path of a file in the folder.
pub(crate) struct Desk {
    folder: TempDir,
    pub(crate) screen: Option<Screen>,
    pub(crate) interrupt: Interrupt,
}

impl Desk {
    pub(crate) fn with(files: &[(&str, &str)]) -> Desk {
        let desk = Desk {
            folder: tempfile::tempdir().unwrap(),
            screen: None,
            interrupt: Interrupt::default(),
        };
        for (name, text) in files {
            fs::write(desk.path(name), text).unwrap();
        }
        desk
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn file_count(&self) -> usize {
        fs::read_dir(&self.folder).unwrap().count()
    }

    pub(crate) fn run(&self, command: &str) -> Outcome {
        self.pipe("", command)
    }

    pub(crate) fn pipe(&self, input: &str, command: &str) -> Outcome {
        let mut output = Vec::new();
        let outcome = self.connect(&mut input.as_bytes(), command, &mut output);
        Outcome { output, ..outcome }
    }

    pub(crate) fn connect(
        &self,
        input: &mut dyn Read,
        command: &str,
        output: &mut dyn Write,
    ) -> Outcome {
        let argument = |word: &str| match word.strip_prefix('@') {
            Some(name) => self.path(name).into(),
            None => OsString::from(word),
        };
        let words = command.split(' ').filter(|word| !word.is_empty());
        let mut errors = Vec::new();
        let mut console = Console {
            input,
            output,
            errors: &mut errors,
            screen: self.screen,
            shows_progress: false,
            interrupt: self.interrupt.clone(),
        };
        let arguments = ["life"].into_iter().chain(words).map(argument);
        Outcome {
            status: life::run(arguments, &mut console),
            output: Vec::new(),
            errors: String::from_utf8(errors).unwrap(),
        }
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
