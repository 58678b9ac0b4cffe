//! Reads commands and carries them out.

use std::error::Error;
use std::io::{BufRead, Write};

use pushup_four::Game;

use crate::view;

const HELP: &str = "Type a column or several, undo, redo, moves, help or quit.";

pub(crate) struct Session<W> {
    game: Game,
    out: W,
}

impl<W: Write> Session<W> {
    pub(crate) fn new(game: Game, out: W) -> Self {
        Session { game, out }
    }

    /// Runs until `quit` or the end of the input. A finished game can still be undone.
    pub(crate) fn run(&mut self, input: impl BufRead) -> Result<(), Box<dyn Error>> {
        writeln!(self.out, "{HELP}")?;
        self.show()?;
        for line in input.split(b'\n') {
            match String::from_utf8_lossy(&line?).trim() {
                "" => {}
                "q" | "quit" => break,
                "?" | "help" => writeln!(self.out, "{HELP}")?,
                "m" | "moves" => writeln!(self.out, "Moves: {}", self.game.notation())?,
                "u" | "undo" => match self.game.undo() {
                    Some(_) => self.show()?,
                    None => writeln!(self.out, "Nothing to undo.")?,
                },
                "r" | "redo" => match self.game.redo() {
                    Some(_) => self.show()?,
                    None => writeln!(self.out, "Nothing to redo.")?,
                },
                moves => match self.game.play_all(moves) {
                    Ok(()) => self.show()?,
                    Err(error) => writeln!(self.out, "Not played: {error}.")?,
                },
            }
        }
        Ok(())
    }

    fn show(&mut self) -> Result<(), Box<dyn Error>> {
        Ok(view::draw(&self.game, &mut self.out)?)
    }
}
