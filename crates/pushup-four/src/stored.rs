//! The serde forms of [`Game`], [`Board`] and [`Rules`].
//!
//! Each is a struct whose first field is its version. Reading one goes through the public
//! constructors and replays every move, so it cannot yield a value that they would refuse. The
//! names and the order of the fields are both part of the form.

use alloc::string::String;
use alloc::vec::Vec;

use serde::de::Error as _;
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::board::{Discs, with_discs};
use crate::{Board, BothLines, FullBoard, Game, Player, Rules, Turns, notation};

/// The version in which a form is stored, from 1 to that form's `NEWEST`. Any other number is
/// refused before the fields that follow it are read.
#[derive(Serialize)]
#[serde(transparent)]
struct Version<const NEWEST: u32>(u32);

impl<const NEWEST: u32> Version<NEWEST> {
    const WRITTEN: Self = Version(NEWEST);
}

impl<'de, const NEWEST: u32> Deserialize<'de> for Version<NEWEST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            found if (1..=NEWEST).contains(&found) => Ok(Version(found)),
            found => Err(D::Error::custom(format_args!(
                "unknown version {found}: this release of pushup-four reads up to version {NEWEST}"
            ))),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(
    rename = "Rules",
    expecting = "push-up four rules",
    deny_unknown_fields
)]
struct StoredRules {
    version: Version<1>,
    line_length: usize,
    both_lines: BothLines,
    full_board: FullBoard,
    /// Required, so that leaving it out does not quietly switch the rule off.
    #[serde(deserialize_with = "Option::deserialize")]
    repetition_limit: Option<u32>,
    turns: Turns,
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Rules that could not be read back are not written.
        self.check().map_err(S::Error::custom)?;
        StoredRules {
            version: Version::WRITTEN,
            line_length: self.line_length(),
            both_lines: self.both_lines(),
            full_board: self.full_board(),
            repetition_limit: self.repetition_limit(),
            turns: self.turns(),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Rules, D::Error> {
        let stored = StoredRules::deserialize(deserializer)?;
        let rules = Rules::new()
            .with_line_length(stored.line_length)
            .with_both_lines(stored.both_lines)
            .with_full_board(stored.full_board)
            .with_repetition_limit(stored.repetition_limit)
            .with_turns(stored.turns);
        rules.check().map_err(D::Error::custom)?;
        Ok(rules)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(
    rename = "Board",
    expecting = "a push-up four board",
    deny_unknown_fields
)]
struct StoredBoard {
    version: Version<1>,
    /// Top row first.
    rows: Vec<String>,
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredBoard {
            version: Version::WRITTEN,
            rows: self.row_texts().collect(),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Board, D::Error> {
        let stored = StoredBoard::deserialize(deserializer)?;
        // Text that people type may have gaps. Here one would silently change the board's shape.
        let has_gap = |row: &String| row.is_empty() || row.contains(char::is_whitespace);
        if let Some(index) = stored.rows.iter().position(has_gap) {
            return Err(D::Error::custom(format_args!(
                "line {} of the board is empty or holds white space",
                index + 1
            )));
        }
        Board::from_row_texts(stored.rows.iter().map(String::as_str)).map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(
    rename = "Game",
    expecting = "a push-up four game",
    deny_unknown_fields
)]
struct StoredGame {
    version: Version<1>,
    rows: usize,
    columns: usize,
    rules: Rules,
    /// The board before the first move, unless it was empty.
    #[serde(deserialize_with = "Option::deserialize")]
    start: Option<Board>,
    first_turn: Player,
    moves: String,
    redo: String,
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (rows, columns) = (self.board().rows(), self.board().columns());
        let mut start = self.board().clone();
        for played in self.moves().rev() {
            with_discs!(&mut start.layout, discs => discs.pull(played.column, played.ejected));
        }
        StoredGame {
            version: Version::WRITTEN,
            rows,
            columns,
            rules: self.rules(),
            start: (0..columns)
                .any(|column| start.height(column) > 0)
                .then_some(start),
            first_turn: self.first_turn(),
            moves: self.notation(),
            redo: notation::write(self.redo_moves(), self.turn(), columns),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Game, D::Error> {
        let StoredGame {
            rows,
            columns,
            rules,
            start,
            first_turn,
            moves,
            redo,
            ..
        } = StoredGame::deserialize(deserializer)?;
        let board = match start {
            None => Board::new(rows, columns).map_err(D::Error::custom)?,
            Some(board) if (board.rows(), board.columns()) == (rows, columns) => board,
            Some(board) => {
                return Err(D::Error::custom(format_args!(
                    "`start` has {} rows and {} columns, but the game has {rows} and {columns}",
                    board.rows(),
                    board.columns()
                )));
            }
        };
        let within = |field, error| D::Error::custom(format_args!("in `{field}`: {error}"));
        let mut game = Game::from_position(board, first_turn, rules).map_err(D::Error::custom)?;
        game.play_all(&moves)
            .map_err(|error| within("moves", error))?;
        let played = game.moves().len();
        game.play_all(&redo)
            .map_err(|error| within("redo", error))?;
        game.rewind_to(played);
        Ok(game)
    }
}

#[cfg(test)]
mod tests {
    use super::Version;

    #[test]
    fn a_form_with_a_second_version_writes_it_and_still_reads_the_first() {
        let read = |text| serde_json::from_str::<Version<2>>(text).ok().map(|v| v.0);
        assert_eq!(
            ["0", "1", "2", "3"].map(read),
            [None, Some(1), Some(2), None]
        );
        assert_eq!(serde_json::to_string(&Version::<2>::WRITTEN).unwrap(), "2");
    }
}
