//! Errors in words for a visitor, who has the page's controls and not the libraries' API.

use life_io::Hint;
use wasm_bindgen::{JsError, JsValue};

/// A message for the page to show.
#[derive(Debug)]
pub struct Error(String);

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Error {
        Error(message.into())
    }

    /// The same error, after words that say what was being done.
    pub(crate) fn during(self, task: &str) -> Error {
        Error(format!("{task}: {}", self.0))
    }
}

impl From<Error> for JsValue {
    fn from(error: Error) -> JsValue {
        JsError::new(&error.0).into()
    }
}

impl From<life_io::Error> for Error {
    fn from(error: life_io::Error) -> Error {
        let place = match (error.line(), error.column()) {
            (Some(line), Some(column)) => format!("line {line}, column {column}: "),
            (Some(line), None) => format!("line {line}: "),
            _ => String::new(),
        };
        let message = error.message();
        Error(match error.hint() {
            Some(Hint::ReadAsPlaintext) => {
                format!("{place}{message}; fill the short rows with `.`")
            }
            Some(Hint::NameLiveSymbols) => {
                format!("{place}{message}; write live cells as `#` and dead ones as `.`")
            }
            // After the rule's name, this message speaks of folders, which a page does not have.
            Some(Hint::AddRuleFolder) => format!(
                "{place}{}; use a notation such as B3/S23, or open the rule's .rule file first",
                message.split(':').next().unwrap_or(message)
            ),
            _ => format!("{place}{message}"),
        })
    }
}

/// life-io parts a board's error from its advice to programmers.
impl From<life_core::Error> for Error {
    fn from(error: life_core::Error) -> Error {
        life_io::Error::from(error).into()
    }
}

impl From<life_automata::Error> for Error {
    fn from(error: life_automata::Error) -> Error {
        match error {
            life_automata::Error::Board(error) => error.into(),
            other => Error(other.to_string()),
        }
    }
}

impl From<pushup_four::Error> for Error {
    fn from(error: pushup_four::Error) -> Error {
        Error(error.to_string())
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Error {
        Error(error.to_string())
    }
}
