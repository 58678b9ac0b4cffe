//! Reads commands and carries them out.

use std::error::Error;
use std::io::{BufRead, Write};

use pushup_four::{Analysis, Game, Limit, Opponent, Player, Solver};

#[cfg(feature = "serde")]
use crate::files;
use crate::interrupt::Interrupt;
use crate::view;

const HELP: &str =
    "Type a column, undo, redo, hint, review, moves, new, save FILE, load FILE, help or quit.";

/// Enough to decide any two-move opening.
const HINT_LIMIT: Limit = Limit::Nodes(20_000_000);

/// For each position of a game. It is enough to decide any three-move opening.
const REVIEW_LIMIT: Limit = Limit::Nodes(8_000_000);

type Outcome = Result<(), Box<dyn Error>>;

pub(crate) struct Computer {
    pub(crate) side: Player,
    pub(crate) opponent: Opponent,
}

pub(crate) struct Session<W> {
    game: Game,
    computer: Option<Computer>,
    adviser: Solver,
    interrupt: Interrupt,
    out: W,
}

impl<W: Write> Session<W> {
    pub(crate) fn new(
        game: Game,
        computer: Option<Computer>,
        interrupt: Interrupt,
        out: W,
    ) -> Self {
        Session {
            game,
            computer,
            adviser: Solver::new(),
            interrupt,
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
            let typed = typed.trim();
            let (word, rest) = typed.split_once(char::is_whitespace).unwrap_or((typed, ""));
            match (word.to_lowercase().as_str(), rest.trim_start()) {
                ("", _) => {}
                (word, _) if begins_with_a_move(word) => self.play(typed)?,
                ("q" | "quit", "") => break,
                ("?" | "help", "") => self.say(HELP)?,
                ("m" | "moves", "") => writeln!(self.out, "Moves: {}", self.game.notation())?,
                ("u" | "undo", "") => self.undo()?,
                ("r" | "redo", "") => self.redo()?,
                ("h" | "hint", "") => self.hint()?,
                ("review", "") => self.review()?,
                ("n" | "new", "") => self.start_again()?,
                (word @ ("save" | "load"), "") => {
                    self.say(&format!("Name a file, as in \"{word} game.json\"."))?;
                }
                #[cfg(feature = "serde")]
                ("save", path) => match files::save(&self.game, path) {
                    Ok(()) => self.say(&format!("Saved {path}."))?,
                    Err(error) => self.say(&format!("Not saved: {path}: {error}."))?,
                },
                #[cfg(feature = "serde")]
                ("load", path) => match files::load(path) {
                    Ok(game) => self.go_to(game)?,
                    Err(error) => self.say(&format!("Not loaded: {path}: {error}."))?,
                },
                #[cfg(not(feature = "serde"))]
                ("save" | "load", _) => self.say("That needs a build with --features serde.")?,
                _ => self.say(&format!("{typed:?} is not a command. {HELP}"))?,
            }
        }
        Ok(())
    }

    /// Keeps the present game's size and rules.
    fn start_again(&mut self) -> Outcome {
        let (board, rules) = (self.game.board(), self.game.rules());
        self.go_to(Game::with_rules(board.rows(), board.columns(), rules)?)
    }

    fn go_to(&mut self, game: Game) -> Outcome {
        self.game = game;
        self.show_and_answer()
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
        self.go_to(next)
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
        let (adviser, game) = (&mut self.adviser, &self.game);
        match self
            .interrupt
            .during(|progress| adviser.search_with(game, HINT_LIMIT, progress))
        {
            Ok(Analysis { column, value, .. }) => {
                self.say(&format!("Hint: column {} ({value}).", column + 1))
            }
            Err(error) => self.say(&format!("No hint: {error}.")),
        }
    }

    fn review(&mut self) -> Outcome {
        match self.adviser.review(&self.game, REVIEW_LIMIT) {
            Ok(reviews) if reviews.is_empty() => self.say("No review: no move has been played."),
            Ok(reviews) => Ok(view::list_reviews(&reviews, &mut self.out)?),
            Err(error) => self.say(&format!("No review: {error}.")),
        }
    }

    /// Draws the game and then, if it is the computer's turn, its move.
    fn show_and_answer(&mut self) -> Outcome {
        view::draw(&self.game, &mut self.out)?;
        if let Some(computer) = &mut self.computer
            && computer.side == self.game.turn()
            && !self.game.status().is_over()
        {
            let (opponent, game) = (&mut computer.opponent, &self.game);
            let column = self
                .interrupt
                .during(|progress| opponent.choose_with(game, progress))?;
            let played = self.game.play(column)?;
            writeln!(self.out, "{} plays {}.", played.player, played.column + 1)?;
            view::draw(&self.game, &mut self.out)?;
        }
        Ok(())
    }

    fn say(&mut self, message: &str) -> Outcome {
        Ok(writeln!(self.out, "{message}")?)
    }
}

/// Whether a word in lower case is meant as moves, well formed or not, rather than as a command.
fn begins_with_a_move(word: &str) -> bool {
    let column = word.strip_prefix(['r', 'y']).unwrap_or(word);
    column.starts_with(|first: char| !first.is_alphabetic() && first != '?')
}
