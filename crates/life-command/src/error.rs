//! Errors, as one line in the terms of the command line.

use std::error::Error;
use std::{io, iter};

pub(crate) type Result<T = (), E = Box<dyn Error>> = std::result::Result<T, E>;

/// The libraries' advice, and what it comes to here.
const ADVICE: [(&str, &str); 6] = [
    (
        "use a bounded one such as Grid",
        "it needs edges: --size WxH, under --backend auto, dense or stream",
    ),
    // `auto` finds it alone, and in place of a bounded backend it would drop the edges.
    ("; HashLife holds a large pattern without expanding it", ""),
    ("give the format `cells`", "give --input-format cells"),
    ("write macrocell instead", "-o FILE.mc holds any pattern"),
    (
        "write RLE or macrocell instead",
        "-o FILE.rle or FILE.mc holds it",
    ),
    (
        "zoom out or show fewer cells",
        "give a smaller --scale or --window",
    ),
];

pub(crate) fn line(error: &(dyn Error + 'static)) -> String {
    let mut line = error.to_string().replace(char::is_control, " ");
    for (theirs, ours) in ADVICE {
        line = line.replace(theirs, ours);
    }
    match of_file(error).and_then(life_io::Error::limit_name) {
        Some(name) => {
            line.replace(&format!(" (Limits::{name})"), "") + "; --no-limits lifts the limit"
        }
        None => line,
    }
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
