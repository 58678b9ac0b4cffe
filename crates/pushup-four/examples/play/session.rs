//! Reads commands and carries them out.

use std::error::Error;
use std::io::{BufRead, Write};

use pushup_four::{Analysis, Game, Limit, Solver};

use crate::computer::Computer;
use crate::view;

const HELP: &str = "Type a column, undo, redo, hint, moves, help or quit.";

/// Enough to decide any two-move opening.
const HINT_LIMIT: Limit = Limit::Nodes(20_000_000);

type Outcome = Result<(), Box<dyn Error>>;

pub(crate) struct Session<W> {
    game: Game,
    computer: Option<Computer>,
    adviser: Solver,
    out: W,
}

impl<W: Write> Session<W> {
    pub(crate) fn new(game: Game, computer: Option<Computer>, out: W) -> Self {
        Session {
            game,
            computer,
            adviser: Solver::new(),
            out,
        }
    }

    /// Runs until `quit` or the end of the input. A finished game can still be undone.
    pub(crate) fn run(&mut self, input: impl BufRead) -> Outcome {
        writeln!(self.out, "{HELP}")?;
        self.show_and_answer()?;
        for line in input.split(b'\n') {
            let line = line?;
            let typed = String::from_utf8_lossy(&line);
            match typed.trim().to_lowercase().as_str() {
                "" => {}
                "q" | "quit" => break,
                "?" | "help" => self.say(HELP)?,
                "m" | "moves" => writeln!(self.out, "Moves: {}", self.game.notation())?,
                "u" | "undo" => self.undo()?,
                "r" | "redo" => self.redo()?,
                "h" | "hint" => self.hint()?,
                word if word.chars().all(char::is_alphabetic) => {
                    self.say(&format!("{word:?} is not a command. {HELP}"))?;
                }
                _ => self.play(typed.trim())?,
            }
        }
        Ok(())
    }

    /// Between two people, a line may hold any number of moves.
    fn play(&mut self, moves: &str) -> Outcome {
        let mut next = self.game.clone();
        if let Err(error) = next.play_all(moves) {
            return self.say(&format!("Not played: {error}."));
        }
        if self.computer.is_some() && next.moves().len() > self.game.moves().len() + 1 {
            return self.say("Not played: the computer makes its own moves, so type one column.");
        }
        self.game = next;
        self.show_and_answer()
    }

    /// Goes back to the last move that a person made.
    fn undo(&mut self) -> Outcome {
        let computer = self.computer.as_ref().map(|computer| computer.side);
        if self
            .game
            .moves()
            .all(|played| Some(played.player) == computer)
        {
            return self.say("Nothing to undo.");
        }
        while self
            .game
            .undo()
            .is_some_and(|undone| Some(undone.player) == computer)
        {}
        self.show_and_answer()
    }

    fn redo(&mut self) -> Outcome {
        if self.game.redo().is_none() {
            return self.say("Nothing to redo.");
        }
        if self.computer.is_some() {
            self.game.redo();
        }
        self.show_and_answer()
    }

    fn hint(&mut self) -> Outcome {
        match self.adviser.search(&self.game, HINT_LIMIT) {
            Ok(Analysis { column, value, .. }) => {
                self.say(&format!("Hint: column {} ({value}).", column + 1))
            }
            Err(error) => self.say(&format!("No hint: {error}.")),
        }
    }

    /// Draws the game and then, if it is the computer's turn, its move.
    fn show_and_answer(&mut self) -> Outcome {
        view::draw(&self.game, &mut self.out)?;
        if let Some(computer) = &mut self.computer
            && computer.side == self.game.turn()
            && !self.game.status().is_over()
        {
            let played = self.game.play(computer.choose(&self.game)?)?;
            writeln!(self.out, "{} plays {}.", played.player, played.column + 1)?;
            view::draw(&self.game, &mut self.out)?;
        }
        Ok(())
    }

    fn say(&mut self, message: &str) -> Outcome {
        Ok(writeln!(self.out, "{message}")?)
    }
}
