//! Patterns that come in and go out, as files and as links.

use life_automata::Automaton;
use life_io::automata::{self, Contents};
use life_io::{Format, Hint, Metadata};
use wasm_bindgen::prelude::*;

use super::board::{Board, MOST_CELLS, limits};
use super::{Life, Note};
use crate::{Error, Result};

/// Longer links are often cut by the programs that carry them.
const LONGEST_LINK: usize = 8000;

/// Whether the first line that is not blank or a comment is a rule file's heading.
fn is_rule_file(file: &[u8]) -> bool {
    let file = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file);
    let mut lines = file.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let first = lines.find(|line| !line.is_empty() && !line.starts_with(b"#"));
    first.is_some_and(|line| line.starts_with(b"@RULE"))
}

#[wasm_bindgen]
impl Life {
    /// Opens a pattern in any format, paused. One of Golly's `.rule` files changes the rule instead.
    pub fn open(&mut self, file: &[u8]) -> Result<Note> {
        if is_rule_file(file) {
            let automaton = Automaton::from_rule_file(&String::from_utf8_lossy(file))?;
            let loaded = format!("Loaded the rule {automaton}.");
            let note = self.move_to(automaton, self.board.surface())?;
            return Ok(note.or(Some(loaded)));
        }
        let (board, metadata) = self.read(file)?;
        let loaded = format!(
            "Loaded {}.",
            metadata.name.as_deref().unwrap_or("the pattern")
        );
        self.pace.stop();
        Ok(self.start_on(board, metadata, &loaded))
    }

    /// The name and the text of the file to save, and a note about it.
    pub fn file(&self) -> Result<Vec<String>> {
        let (format, extension, reason) = match self.board.population() <= MOST_CELLS.into() {
            true => (Format::Rle, "rle", ""),
            false => (
                Format::Macrocell,
                "mc",
                " It is macrocell, as there are too many cells for RLE.",
            ),
        };
        let words = self
            .metadata
            .name
            .as_deref()
            .unwrap_or_default()
            .split(|c: char| !c.is_alphanumeric());
        let stem = Vec::from_iter(words.filter(|word| !word.is_empty()).take(8)).join("-");
        let name = format!(
            "{}.{extension}",
            if stem.is_empty() { "pattern" } else { &stem }
        );
        let note = format!("Saved {name}.{reason}");
        Ok(vec![
            name,
            self.board.to_text(format, &self.metadata)?,
            note,
        ])
    }

    /// What follows the `#` in a link to this board. It has the pattern's name, but not its comments.
    /// The length comes first, so that a link which has lost its end can be told.
    pub fn link(&self) -> Result<String> {
        let too_large = || Error::new("the pattern is too large for a link; save it as a file");
        if self.board.population() > MOST_CELLS.into() {
            return Err(too_large());
        }
        let mut metadata = Metadata::default();
        metadata.name.clone_from(&self.metadata.name);
        let rle = self.board.to_text(Format::Rle, &metadata)?;
        let fragment = form_urlencoded::Serializer::new(String::new())
            .append_pair("length", &rle.trim_end().len().to_string())
            .append_pair("rle", rle.trim_end())
            .finish();
        match fragment.len() <= LONGEST_LINK {
            true => Ok(fragment),
            false => Err(too_large()),
        }
    }

    /// Opens what follows the `#` in a [`link`](Self::link).
    pub fn open_link(&mut self, fragment: &str) -> Result<Note> {
        let field = |name| {
            let mut fields = form_urlencoded::parse(fragment.as_bytes());
            fields.find(|(key, _)| key == name).map(|(_, value)| value)
        };
        let rle = field("rle").unwrap_or_default();
        let is_whole = match field("length") {
            Some(length) => length
                .parse()
                .is_ok_and(|length: usize| rle.len() == length),
            // The links of version 0.1.1 have no length, but nothing follows their RLE.
            None => rle.trim_end().ends_with('!'),
        };
        let opened = match is_whole {
            true => self.open(rle.as_bytes()),
            false => Err(Error::new(
                "it has been cut short or changed; ask for the whole link",
            )),
        };
        opened.map_err(|error| error.during("the link cannot be opened"))
    }
}

impl Life {
    pub(super) fn read(&self, file: &[u8]) -> Result<(Board, Metadata)> {
        let contents = Contents::read(&life_io::Reader::new().limits(limits()), file)?;
        let metadata = contents.metadata().clone();
        if let Some(Ok(board)) = contents.pattern().map(Board::from_pattern) {
            return Ok((board, metadata));
        }
        let reader = automata::Reader::new().limits(limits());
        let present = self.board.automaton();
        let world = reader.to_world(&contents).or_else(|error| {
            // The rule that was not found may be the one whose file was opened before.
            let is_present = error.hint() == Some(Hint::AddRuleFolder)
                && error.message().contains(&format!("`{present}`"));
            match is_present {
                true => reader.with_automaton(present.clone()).to_world(&contents),
                false => Err(error),
            }
        })?;
        Ok((Board::from_world(world)?, metadata))
    }
}
