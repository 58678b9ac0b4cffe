//! Move lists as text, with columns counted from 1.

use alloc::string::{String, ToString};
use core::iter;

use crate::{Error, Move, Player};

/// On a board no wider than this, each digit is a move.
const ONE_DIGIT_COLUMNS: usize = 9;

/// How many characters of bad text an error quotes.
const QUOTED: usize = 24;

/// Bad text, cut short for an error.
pub(crate) fn quote(text: &str) -> String {
    text.chars().take(QUOTED).collect()
}

/// Drops the invisible character with which some editors begin a file.
pub(crate) fn without_byte_order_mark(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

/// Each move of a list: the player, if one is named, and the column counted from 0.
pub(crate) fn parse(
    text: &str,
    columns: usize,
) -> impl Iterator<Item = Result<(Option<Player>, usize), Error>> + '_ {
    let most_digits = if columns <= ONE_DIGIT_COLUMNS {
        1
    } else {
        usize::MAX
    };
    let text = without_byte_order_mark(text);
    let mut rest = text;
    iter::from_fn(move || {
        let start = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        let first = start.chars().next()?;
        let player = Player::from_letter(first);
        let prefix = usize::from(player.is_some());
        let digits = start[prefix..]
            .bytes()
            .take(most_digits)
            .take_while(u8::is_ascii_digit);
        let written;
        (written, rest) = start.split_at((prefix + digits.count()).max(first.len_utf8()));
        Some(match written[prefix..].parse::<usize>() {
            Ok(column) if (1..=columns).contains(&column) => Ok((player, column - 1)),
            _ => Err(Error::BadNotation {
                text: quote(written),
                position: text[..text.len() - start.len()].chars().count() + 1,
                columns,
            }),
        })
    })
}

/// Writes moves that begin on `turn`'s turn, naming the player only where one moved out of turn.
pub(crate) fn write(moves: impl Iterator<Item = Move>, mut turn: Player, columns: usize) -> String {
    let mut text = String::new();
    for Move { player, column, .. } in moves {
        if columns > ONE_DIGIT_COLUMNS && !text.is_empty() {
            text.push(' ');
        }
        if player != turn {
            text.push(player.letter());
        }
        text.push_str(&(column + 1).to_string());
        turn = player.opponent();
    }
    text
}
