//! Errors, as one line in the terms of the command line.

use std::error::Error;
use std::{io, iter};

use life_io::Hint;

pub(crate) type Result<T = (), E = Box<dyn Error>> = std::result::Result<T, E>;

/// The error, with advice that names flags where the libraries' names their API.
pub(crate) fn line(error: &(dyn Error + 'static)) -> String {
    let line = match (error.downcast_ref(), of_file(error)) {
        (Some(&life_core::Error::BirthOnZero { rule }), _) => {
            with_advice(&life_core::Error::BirthOnZero { rule }.into())
        }
        (_, Some(error)) => with_advice(error),
        _ => error.to_string(),
    };
    line.replace(char::is_control, " ")
}

fn with_advice(error: &life_io::Error) -> String {
    let cause = error.without_advice();
    let limit = error.limit_name().map(|_| "--no-limits lifts the limit");
    let clauses = [Some(&*cause), error.hint().and_then(advice), limit];
    clauses.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

fn advice(hint: Hint) -> Option<&'static str> {
    Some(match hint {
        Hint::ReadAsPlaintext => {
            "if the dead cells at the ends of rows are left out, read it as plaintext, \
             which has no edges: name the file `.cells`, or give --input-format cells"
        }
        Hint::NameLiveSymbols => "name the live one with --alive",
        Hint::ReadWhole => "read it without --backend stream, and not as one of several files",
        Hint::UseBoundedBoard => "this backend cannot run it, so leave out --backend",
        Hint::WriteMacrocell => "-o FILE.mc holds any pattern",
        Hint::WriteRleOrMacrocell => "-o FILE.rle or FILE.mc holds it",
        Hint::ShrinkPicture => "give a smaller --scale or --window",
        Hint::AddRuleFolder => "--rules DIR adds a folder",
        // `auto` finds HashLife alone, and in place of a bounded backend it would drop the edges.
        _ => return None,
    })
}

/// life-io's error, which may have come through a board's.
pub(crate) fn of_file<'a>(error: &'a (dyn Error + 'static)) -> Option<&'a life_io::Error> {
    match error.downcast_ref() {
        Some(life_core::Error::Other(inner)) => of_file(&**inner),
        _ => error.downcast_ref(),
    }
}

/// Clap's message, without the usage below it.
pub(crate) fn of_usage(error: &clap::Error) -> String {
    let text = error.to_string();
    let lines = text.trim_start_matches("error: ").lines().map(str::trim);
    let lines: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    format!("{}; see --help", lines.join(" "))
}

/// Whether the reader of our output has seen enough, as `head` does.
pub(crate) fn is_closed_pipe(error: &(dyn Error + 'static)) -> bool {
    iter::successors(Some(error), |&error| error.source())
        .any(|error| error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe))
}
