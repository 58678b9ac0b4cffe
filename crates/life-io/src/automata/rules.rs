//! From a rule's text to its automaton, by way of a rule file if need be.

use std::fs::File;
use std::path::{Path, PathBuf};

use life_automata::Error::{InvalidRule, UnknownRule};
use life_automata::{Automaton, Surface};

use crate::error::quoted;
use crate::input::{Input, Spent, Text};
use crate::pattern::RuleFile;
use crate::{Error, Limits, memory, parse_rule};

/// Reads one of Golly's `.rule` files, of up to 16 MiB.
///
/// # Errors
///
/// `Invalid` with the line and column of a fault, `Limit`, or `Io`, each with the path.
///
/// # Examples
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("Blink.rule");
/// let table = "@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1002\n2001";
/// std::fs::write(&path, format!("@RULE Blink\n{table}"))?;
/// assert_eq!(life_io::automata::open_rule(path)?.states(), 3);
/// # Ok::<(), life_io::Error>(())
/// ```
pub fn open_rule(path: impl AsRef<Path>) -> Result<Automaton, Error> {
    fn read(path: &Path) -> Result<Automaton, Error> {
        let file = File::open(path)?;
        let input: &mut Text<'_> = &mut Input::new(file, Limits::default(), Spent::default())?;
        let text = input.peek(RuleFile::MOST_BYTES + 1)?;
        of_rule_file(text, text.len() > RuleFile::MOST_BYTES, 1)
    }
    read(path.as_ref()).map_err(|error| error.in_file(path.as_ref()))
}

/// `text` starts on `first_line` of its file.
fn of_rule_file(text: &[u8], is_too_long: bool, first_line: u64) -> Result<Automaton, Error> {
    if is_too_long {
        let most = RuleFile::MOST_BYTES;
        let message = format!("the rule is longer than the limit of {most} bytes");
        return Err(Error::limit(message).on_line(first_line));
    }
    Automaton::from_rule_file(&memory::lossy(text)?).map_err(|error| match error {
        InvalidRule {
            line,
            column,
            reason,
            ..
        } => Error::invalid(reason).at(first_line - 1 + line as u64, column as u64),
        other => other.into(),
    })
}

/// The automaton that `text` spells out, if it needs no rule file and is no built-in name.
pub(super) fn of_notation(text: &str) -> Option<Automaton> {
    match parse_rule(text) {
        Ok((rule, _)) => Some(rule.into()),
        Err(_) => Automaton::from_notation(text).ok(),
    }
}

/// The automaton of a rule's text, less its suffix. `attached` is what follows a pattern's `!`.
pub(super) fn find(
    text: &str,
    attached: Option<&RuleFile>,
    folders: &[PathBuf],
) -> Result<Automaton, Error> {
    if let Some(automaton) = of_notation(text) {
        return Ok(automaton);
    }
    if let Some(file) = attached.filter(|file| file.name().eq_ignore_ascii_case(text.as_bytes())) {
        return of_rule_file(&file.text, file.is_cut, file.first_line);
    }
    let is_name = !text.contains(|c: char| c.is_control() || "/\\:".contains(c));
    let mut paths = folders.iter().map(|it| it.join(format!("{text}.rule")));
    // Opening a pipe would wait for ever.
    if is_name && let Some(path) = paths.find(|path| path.is_file()) {
        return open_rule(path);
    }
    text.parse().map_err(|error| match error {
        UnknownRule { .. } if is_name => missing(text, folders),
        other => in_text("rule", text, other),
    })
}

/// The surface of a rule's suffix.
pub(super) fn surface(suffix: &str) -> Result<Surface, Error> {
    match parse_rule(&format!("B3/S23:{suffix}")) {
        // Two-state files may spell a box or a torus in a few more ways, such as `P30+0,20`.
        Ok((_, Some(topology))) => Ok(topology.try_into()?),
        _ => (suffix.parse()).map_err(|error| in_text("surface", suffix, error)),
    }
}

fn missing(name: &str, folders: &[PathBuf]) -> Error {
    let shown = |folder: &PathBuf| match folder.as_os_str().is_empty() {
        true => "`.`".into(),
        false => format!("`{}`", folder.display()),
    };
    let places = match folders {
        [] => "no folder was given to look for its rule file in".into(),
        _ => {
            let folders: Vec<_> = folders.iter().map(shown).collect();
            let file = quoted(format!("{name}.rule"));
            format!("{file} is not in {}", folders.join(" or "))
        }
    };
    let name = quoted(name);
    let message = format!("unknown rule {name}: it is no notation or built-in name, and {places}");
    Error::unsupported(message).with_hint(crate::Hint::AddRuleFolder)
}

/// An error in a text of one line, which may be long or hold anything.
fn in_text(what: &str, text: &str, error: life_automata::Error) -> Error {
    let text = quoted(text);
    match error {
        InvalidRule { column, reason, .. } => Error::invalid(format!(
            "invalid {what} {text} at character {column}: {reason}"
        )),
        UnknownRule { .. } => Error::invalid(format!(
            "invalid rule {text}: a rule's name cannot be a path"
        )),
        other => other.into(),
    }
}
