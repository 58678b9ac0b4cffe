//! The peer table: this workspace beside other programs, on the same boards in one run.
//!
//! `peers` prints every section. `peers SECTION [ARGUMENT...]` prints one.

mod automata;
mod census;
mod dense;
mod hashlife;
mod loading;
mod rules;
mod sparse;
mod stream;

use benches::Result;

/// Prints one part of the table, given the arguments after its name.
type Section = fn(&[String]) -> Result<()>;

const SECTIONS: [(&str, Section); 8] = [
    ("dense", dense::print),
    ("sparse", sparse::print),
    ("hashlife", hashlife::print),
    ("rules", rules::print),
    ("loading", loading::print),
    ("stream", stream::print),
    ("census", census::print),
    ("automata", automata::print),
];

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let Some((name, rest)) = arguments.split_first() else {
        // A process each, so that one section's memory does not count against the next.
        for (name, _) in SECTIONS {
            if !std::process::Command::new(std::env::current_exe()?)
                .arg(name)
                .status()?
                .success()
            {
                return Err(format!("section {name} failed").into());
            }
        }
        return Ok(());
    };
    match SECTIONS.iter().find(|(known, _)| known == name) {
        Some((_, print)) => print(rest),
        None => Err(format!(
            "no section {name:?}; choose from {:?}",
            SECTIONS.map(|(name, _)| name)
        )
        .into()),
    }
}
