//! Draws a game.

use std::collections::HashSet;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use pushup_four::{Analysis, Game, Move, Player, Review, Status};

/// Draws the board with winning lines in brackets, and a disc just ejected above its column.
pub(crate) fn draw(game: &Game, out: &mut impl Write) -> io::Result<()> {
    let board = game.board();
    let winning: HashSet<_> = game.winning_lines().flat_map(|line| line.cells()).collect();
    // Cells widen to fit the column numbers.
    let digits = board.columns().to_string().len();
    let pad = " ".repeat(digits - 1);

    writeln!(out)?;
    if let Some(Move {
        column,
        ejected: Some(owner),
        ..
    }) = game.last_move()
    {
        let indent = " ".repeat(1 + column * (digits + 2));
        writeln!(out, "{indent}{pad}({}) ejected", disc(owner))?;
    }
    for row in (0..board.rows()).rev() {
        write!(out, "|")?;
        for column in 0..board.columns() {
            match board.get(row, column) {
                None => write!(out, "{pad} . ")?,
                Some(owner) if winning.contains(&(row, column)) => {
                    write!(out, "{pad}[{}]", disc(owner))?;
                }
                Some(owner) => write!(out, "{pad} {} ", disc(owner))?,
            }
        }
        writeln!(out, "|")?;
    }
    for column in 1..=board.columns() {
        write!(out, "  {column:>digits$}")?;
    }
    writeln!(out)?;

    let (red, yellow) = (game.ejected(Player::Red), game.ejected(Player::Yellow));
    if red + yellow > 0 {
        writeln!(out, "Lost off the top: Red {red}, Yellow {yellow}.")?;
    }
    match game.status() {
        Status::Ongoing => writeln!(out, "{} to move.", game.turn()),
        Status::Won(winner) => writeln!(out, "{winner} wins."),
        drawn @ Status::Draw(_) => writeln!(out, "The game is {drawn}."),
    }
}

/// Lists each column's value for the player to move, from left to right.
pub(crate) fn list_values(mut ranking: Vec<Analysis>, out: &mut impl Write) -> io::Result<()> {
    ranking.sort_by_key(|analysis| analysis.column);
    writeln!(out)?;
    for Analysis { column, value, .. } in ranking {
        writeln!(out, "Column {}: {value}", column + 1)?;
    }
    Ok(())
}

/// Lists each move with its value for the player who made it, and any move that was better.
pub(crate) fn list_reviews(reviews: &[Review], out: &mut impl Write) -> io::Result<()> {
    let describe = |it: Analysis| format!("column {} ({})", it.column + 1, it.value);
    for (number, review) in (1..).zip(reviews) {
        let (played, best) = (review.played(), review.best());
        write!(out, "{number}. {}: {}.", review.player(), describe(played))?;
        if review.is_blunder() {
            write!(out, " A blunder.")?;
        }
        if played.value < best.value {
            write!(out, " Better was {}.", describe(best))?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn disc(owner: Player) -> String {
    let (letter, colour) = match owner {
        Player::Red => ('R', AnsiColor::BrightRed),
        Player::Yellow => ('Y', AnsiColor::BrightYellow),
    };
    let style = Style::new().bold().fg_color(Some(colour.into()));
    format!("{style}{letter}{style:#}")
}
