//! What the user is told once all has gone well, so that an error stands alone.

use std::fmt::{self, Display};
use std::io::{self, Write};

use life_automata::World;
use life_core::Rect;
use serde_json::json;

use crate::options::flags::Backend;
use crate::options::plan::Plan;

/// The same facts as text and as JSON. Notes go to standard error with either.
#[derive(Default)]
pub(crate) struct Report {
    pub(crate) notes: Vec<String>,
    pub(crate) json: Json,
    text: String,
    /// What `auto` chose, where it had a choice.
    choice: Option<&'static str>,
}

impl Report {
    pub(crate) fn line(&mut self, line: impl AsRef<str>) {
        self.text.extend([&printable(line.as_ref()), "\n"]);
    }

    pub(crate) fn backend(&mut self, name: &'static str, plan: &Plan) {
        self.json.put("backend", json!(name));
        self.choice = (plan.flags.backend == Backend::Auto && name != "dense").then_some(name);
    }

    /// The number of cells in each state, and the background that is not counted.
    pub(crate) fn counts(&mut self, world: &World) {
        let (counts, background) = (world.counts(), world.background());
        if background != 0 {
            self.line(format!(
                "the background is in state {background}, and only the other cells are counted"
            ));
        }
        let present = counts.iter().enumerate().filter(|&(_, &count)| count > 0);
        let present =
            Vec::from_iter(present.map(|(state, count)| format!("{count} in state {state}")));
        if counts.len() > 2 && !present.is_empty() {
            self.line(format!("cells: {}", present.join(", ")));
        }
        self.json.put("background", background);
        self.json.put("counts", format_args!("{counts:?}"));
    }

    pub(crate) fn state(&mut self, generation: u64, population: u128, bounds: Option<Rect>) {
        self.line(format!("generation {generation}, population {population}"));
        self.json.put("generation", generation);
        self.json.put("population", population);
        let bounds = bounds.map(|it| {
            json!({ "left": it.left(), "top": it.top(), "width": it.width(), "height": it.height() })
        });
        self.json.put("bounds", json!(bounds));
    }

    pub(crate) fn print(&self, plan: &Plan) -> io::Result<()> {
        let notes = self
            .notes
            .iter()
            .map(|note| format!("note: {}\n", printable(note)));
        let choice = self.choice.map(|name| format!("backend: {name}\n"));
        // If standard error is closed, there is nobody left to tell.
        let _ = io::stderr().write_all(String::from_iter(notes.chain(choice)).as_bytes());
        if plan.flags.json {
            writeln!(io::stdout(), "{}", self.json)
        } else if plan.is_piped() {
            io::stderr().write_all(self.text.as_bytes())
        } else {
            io::stdout().write_all(self.text.as_bytes())
        }
    }
}

/// Lines of text, which may be a user's, without the characters that steer a terminal.
fn printable(lines: &str) -> String {
    lines.replace(|c: char| c.is_control() && c != '\n', " ")
}

/// An object that keeps its order, and numbers past 2^64, as `serde_json`'s does not.
#[derive(Default)]
pub(crate) struct Json(Vec<String>);

impl Json {
    pub(crate) fn of<'a>(members: impl Iterator<Item = (&'a str, impl Display)>) -> Json {
        let mut object = Json::default();
        members.for_each(|(key, value)| object.put(key, value));
        object
    }

    /// `value` must display as JSON.
    pub(crate) fn put(&mut self, key: &str, value: impl Display) {
        self.0.push(format!("{}: {value}", json!(key)));
    }
}

impl Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // `serde_json` leaves DEL and the C1 controls as they are, and some terminals obey those.
        let object = format!("{{{}}}", self.0.join(", "));
        object.chars().try_for_each(|c| match c.is_control() {
            true => write!(f, "\\u{:04x}", u32::from(c)),
            false => write!(f, "{c}"),
        })
    }
}
