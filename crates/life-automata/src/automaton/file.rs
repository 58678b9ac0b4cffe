//! The sections of a `.rule` file.

use super::colors;
use super::lookup::{Lookup, Source};
use super::rule_tree::RuleTree;
use super::table::Table;
use crate::Error;
use crate::cursor::{self, Cursor};

/// Not counting blank lines and comments. It bounds the memory that a file can take.
const MOST_LINES: usize = 500_000;

pub(super) struct RuleFile {
    pub(super) name: String,
    pub(super) lookup: Lookup,
    /// One for each state.
    pub(super) colors: Vec<[u8; 3]>,
}

pub(super) fn read(text: &str) -> Result<RuleFile, Error> {
    // A comment runs from `#` to the end of its line.
    let lines: Vec<Cursor> = cursor::lines(text)
        .map(|(number, line)| Cursor::new(line.split('#').next().unwrap_or(line), number))
        .filter(|line| !line.is_at_end())
        .take(MOST_LINES + 1)
        .collect();
    if let Some(line) = lines.get(MOST_LINES) {
        return Err(line.fault(format!("a rule file may have at most {MOST_LINES} lines")));
    }
    let sections = lines.chunk_by(|_, line| !line.rest().starts_with('@'));
    let first_of = |titles: &[&'static str]| {
        sections.clone().find_map(|section| {
            let mut heading = section[0];
            let title = heading.take_while(|c| !c.is_whitespace());
            (titles.contains(&title)).then_some((title, heading, &section[1..]))
        })
    };

    let start = lines.first().copied().unwrap_or(Cursor::new("", 1));
    let (_, heading, _) =
        first_of(&["@RULE"]).ok_or_else(|| start.expected("`@RULE` and a name"))?;
    let name = read_name(heading)?;
    let (source, states) = match first_of(&["@TABLE", "@TREE"]) {
        Some(("@TABLE", heading, lines)) => {
            let table = Table::read(heading, lines)?;
            let states = table.states;
            (Source::Table(table), states)
        }
        Some((_, heading, lines)) => {
            let tree = RuleTree::read(heading, lines)?;
            let states = tree.states;
            (Source::Tree(tree), states)
        }
        None => return Err(heading.fault("the file has neither a @TABLE nor a @TREE")),
    };
    let mut colors = colors::distinct(states);
    for line in first_of(&["@COLORS"]).map_or(&[][..], |(.., lines)| lines) {
        read_color(*line, &mut colors)?;
    }
    Ok(RuleFile {
        name,
        lookup: Lookup::new(source),
        colors,
    })
}

/// The name goes into pattern files and is looked for as a file, so it must be one plain word.
fn read_name(mut heading: Cursor) -> Result<String, Error> {
    let start = heading;
    let name = heading.take_while(|c| !c.is_whitespace());
    if name.is_empty() || name.contains(|c: char| c.is_control() || matches!(c, '/' | '\\' | ':')) {
        return Err(start.expected("the rule's name, without `/`, `\\` or `:`"));
    }
    Ok(name.into())
}

/// Reads a state and its colour, or the two ends of a gradient. A line of words is a comment, and
/// so are words after the numbers.
fn read_color(mut line: Cursor, colors: &mut [[u8; 3]]) -> Result<(), Error> {
    let start = line;
    let mut numbers = Vec::new();
    while line.is_at_digit() && numbers.len() < 6 {
        let mut ahead = line;
        let word = ahead.take_while(|c| !c.is_whitespace() && c != ',');
        if numbers.len() >= 4 && word.parse::<u8>().is_err() {
            break;
        }
        numbers.push(line.number("a number", 0..=255)? as u8);
        line.accept(",");
    }
    match numbers[..] {
        [] => {}
        [r1, g1, b1, r2, g2, b2] => {
            let live = colors.len() - 1;
            for (index, color) in colors[1..].iter_mut().enumerate() {
                *color = colors::gradient([r1, g1, b1], [r2, g2, b2], index, live);
            }
        }
        // Related rules share their colours, so a state past the last is no fault.
        [state, r, g, b, ..] => {
            if let Some(color) = colors.get_mut(usize::from(state)) {
                *color = [r, g, b];
            }
        }
        _ => return Err(start.expected("a state and its red, green and blue, or two colours")),
    }
    Ok(())
}
