//! `--rule` and `--rules`.

use std::path::Path;

use life_automata::{Automaton, Surface};
use life_io::automata::{Reader, open_rule};

use super::flags::Flags;
use crate::error::{self, Result};

/// A reader that looks for rule files beside the input, and then in the folders of `--rules`.
fn reader(flags: &Flags) -> Reader {
    let beside = flags.files.first().filter(|path| path.is_file());
    let beside = beside.and_then(|path| path.parent());
    let folders = beside.into_iter().chain(flags.rules.iter().map(|it| &**it));
    folders.fold(Reader::new(), Reader::rule_folder)
}

/// The rule that `--rule` gives, and the surface that its suffix gives.
pub(super) fn chosen(flags: &Flags) -> Result<(Option<Automaton>, Option<Surface>)> {
    if let Some(folder) = flags.rules.iter().find(|folder| !folder.is_dir()) {
        return Err(format!("{}: --rules needs a folder", folder.display()).into());
    }
    let Some(text) = &flags.rule else {
        return Ok((None, None));
    };
    let read = || -> Result<_> {
        // A path may have a colon of its own, so a suffix is looked for only after its end.
        let (path, suffix) = match text.rfind(".rule:") {
            Some(at) => text.split_at(at + ".rule".len()),
            None if text.ends_with(".rule") => (&**text, ""),
            None => return Ok(reader(flags).parse_rule(text)?),
        };
        let surface = (!suffix.is_empty()).then(|| suffix.parse()).transpose()?;
        Ok((open_rule(Path::new(path))?, surface))
    };
    match read() {
        Ok((automaton, surface)) => Ok((Some(automaton), surface)),
        Err(error) => Err(format!("--rule: {}", error::line(&*error)).into()),
    }
}

/// A rule with its suffix, as a file or `--rule` spells it.
pub(crate) fn spelling(automaton: &Automaton, surface: Surface) -> String {
    match surface {
        Surface::PLANE => automaton.to_string(),
        _ => format!("{automaton}:{surface}"),
    }
}

/// The refusal of something that only life-core's boards can do.
pub(crate) fn needs_two_states(what: &str, automaton: &Automaton, surface: Surface) -> String {
    let need = match automaton.rule() {
        None if automaton.states() > 2 => "a rule of two states",
        None => "a rule of two states on the 3 × 3 block, in a notation such as B3/S23",
        Some(rule) if rule.next(0) && surface == Surface::PLANE => {
            "edges under B0, which --size WxH gives"
        }
        Some(_) => "the plane, a box or a torus",
    };
    let rule = spelling(automaton, surface);
    format!("{what} needs {need}, and the rule is {rule}")
}
