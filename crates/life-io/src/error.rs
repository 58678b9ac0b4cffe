//! The crate's error type.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use crate::Hint;

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file or stream could not be read or written. See [`Error::io_error`].
    Io,
    /// The input is empty, damaged, ambiguous or against its format, or an argument is wrong.
    Invalid,
    /// The input has no fault, but needs a format, rule or surface that is not supported.
    Unsupported,
    /// The work would pass one of the [`Limits`](crate::Limits), or the system refused memory.
    /// [`Error::limit_name`] and [`Error::is_out_of_memory`] tell which.
    Limit,
    /// A board failed for a reason of its own. The error's `source` is the
    /// [`life_core::Error`].
    Board,
}

/// Why reading or writing failed, and where.
///
/// It displays as one line with the path, line and column, as far as they are known, and any
/// [`Hint`].
///
/// `From` converts it to and from [`life_core::Error`], and a round trip loses nothing.
///
/// # Examples
///
/// ```
/// use life_io::ErrorKind;
///
/// let error = life_io::parse("#.#\n#x#").unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Invalid);
/// assert_eq!((error.line(), error.column()), (Some(2), Some(2)));
/// assert_eq!(error.to_string(), "2:2: expected `#` or `.`, found `x`");
/// ```
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<Details>);

#[derive(Debug, thiserror::Error)]
struct Details {
    kind: ErrorKind,
    place: Location,
    message: String,
    limit_name: Option<&'static str>,
    is_out_of_memory: bool,
    hint: Option<Hint>,
    source: Option<Box<dyn std::error::Error + Send + Sync>>,
}

impl fmt::Display for Details {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.place, self.message)?;
        if let Some(name) = self.limit_name {
            write!(f, " (Limits::{name})")?;
        }
        self.hint.map_or(Ok(()), |hint| write!(f, "; {hint}"))
    }
}

#[derive(Clone, Debug, Default)]
struct Location {
    path: Option<PathBuf>,
    line: Option<u64>,
    column: Option<u64>,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.path, self.line, self.column) {
            (None, None, _) => Ok(()),
            (None, Some(line), None) => write!(f, "line {line}: "),
            (None, Some(line), Some(column)) => write!(f, "{line}:{column}: "),
            (Some(path), None, _) => write!(f, "{}: ", path.display()),
            (Some(path), Some(line), None) => write!(f, "{}:{line}: ", path.display()),
            (Some(path), Some(line), Some(column)) => {
                write!(f, "{}:{line}:{column}: ", path.display())
            }
        }
    }
}

impl Error {
    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The file at fault, if the call was given a path.
    pub fn path(&self) -> Option<&Path> {
        self.0.place.path.as_deref()
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.place.line
    }

    /// The column at fault, in characters from 1.
    pub fn column(&self) -> Option<u64> {
        self.0.place.column
    }

    /// The failure behind [`ErrorKind::Io`].
    pub fn io_error(&self) -> Option<&io::Error> {
        self.0.source.as_ref()?.downcast_ref()
    }

    /// The name of the field of [`Limits`](crate::Limits) that was exceeded, if raising one would
    /// help.
    ///
    /// Other errors of the kind [`Limit`](ErrorKind::Limit), such as refused memory, give `None`.
    ///
    /// # Examples
    ///
    /// ```
    /// let glider = life_io::parse("x = 1000000, y = 1000000\nbo$2bo$3o!")?;
    /// assert_eq!(glider.to_grid().unwrap_err().limit_name(), Some("area"));
    /// # Ok::<(), life_io::Error>(())
    /// ```
    pub fn limit_name(&self) -> Option<&'static str> {
        self.0.limit_name
    }

    /// Whether the system refused memory. Raising a limit would not help.
    ///
    /// # Examples
    ///
    /// ```
    /// let error = life_io::parse("999999999999o!").unwrap_err();
    /// assert_eq!((error.is_out_of_memory(), error.limit_name()), (false, Some("cells")));
    /// ```
    pub fn is_out_of_memory(&self) -> bool {
        self.0.is_out_of_memory
    }

    /// What the calling program could do differently, other than raising a
    /// [limit](Self::limit_name). [`Hint`] has an example.
    pub fn hint(&self) -> Option<Hint> {
        self.0.hint
    }

    /// What went wrong, with no place, no [`hint`](Self::hint) and no
    /// [`limit_name`](Self::limit_name). It may say how to mend the file.
    ///
    /// # Examples
    ///
    /// ```
    /// let error = life_io::parse("#.#\n#x#").unwrap_err();
    /// assert_eq!(error.message(), "expected `#` or `.`, found `x`");
    /// ```
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The place and the [`message`](Self::message), for a program that gives advice in its own
    /// terms. [`Hint`] has an example.
    pub fn without_advice(&self) -> String {
        format!("{}{}", self.0.place, self.0.message)
    }

    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Error {
        Error(Box::new(Details {
            kind,
            place: Location::default(),
            message: message.to_string(),
            limit_name: None,
            is_out_of_memory: false,
            hint: None,
            source: None,
        }))
    }

    pub(crate) fn invalid(message: impl fmt::Display) -> Error {
        Error::new(ErrorKind::Invalid, message)
    }

    pub(crate) fn unsupported(message: impl fmt::Display) -> Error {
        Error::new(ErrorKind::Unsupported, message)
    }

    pub(crate) fn limit(message: impl fmt::Display) -> Error {
        Error::new(ErrorKind::Limit, message)
    }

    pub(crate) fn out_of_memory() -> Error {
        let mut error = Error::limit("the system is out of memory");
        error.0.is_out_of_memory = true;
        error
    }

    /// "expected …, found …", with `found` shortened and made printable.
    pub(crate) fn expected(what: impl fmt::Display, found: impl AsRef<[u8]>) -> Error {
        Error::invalid(format_args!("expected {what}, found {}", quoted(found)))
    }

    /// Names the file, unless one is named already.
    pub(crate) fn in_file<'a>(mut self, path: impl Into<Option<&'a Path>>) -> Error {
        let place = &mut self.0.place;
        place.path = place.path.take().or(path.into().map(Path::to_owned));
        self
    }

    /// Names the line, unless one is named already.
    pub(crate) fn on_line(mut self, line: u64) -> Error {
        self.0.place.line.get_or_insert(line);
        self
    }

    pub(crate) fn at(mut self, line: u64, column: u64) -> Error {
        (self.0.place.line, self.0.place.column) = (Some(line), Some(column));
        self
    }

    /// Forgets the line and column, for a text that is no file.
    pub(crate) fn unplaced(mut self) -> Error {
        self.0.place = Location::default();
        self
    }

    /// Names the field of [`Limits`](crate::Limits) that was passed, unless it was the system that
    /// refused memory.
    pub(crate) fn past_limit(mut self, name: &'static str) -> Error {
        self.0.limit_name = (!self.is_out_of_memory()).then_some(name);
        self
    }

    pub(crate) fn with_hint(mut self, hint: Hint) -> Error {
        self.0.hint = Some(hint);
        self
    }

    /// Adds a clause to the message. Advice that names this crate's API is a [`Hint`] instead.
    pub(crate) fn adding(mut self, clause: &str) -> Error {
        self.0.message = format!("{}; {clause}", self.0.message);
        self
    }

    /// The same error, without the source.
    pub(crate) fn duplicate(&self) -> Error {
        Error(Box::new(Details {
            place: self.0.place.clone(),
            message: self.0.message.clone(),
            source: None,
            ..*self.0
        }))
    }
}

/// A piece of the input as a message shows it.
pub(crate) fn quoted(text: impl AsRef<[u8]>) -> String {
    const LONGEST: usize = 32;
    let text = text.as_ref();
    let text = String::from_utf8_lossy(&text[..text.len().min(4 * (LONGEST + 1))]);
    match &*text {
        "" => return "nothing".into(),
        " " => return "a space".into(),
        "\n" => return "the end of the line".into(),
        _ => {}
    }
    let mut shown = String::from("`");
    for (count, c) in text.chars().take(LONGEST + 1).enumerate() {
        match c {
            _ if count == LONGEST => shown.push('…'),
            '"' | '\'' | '\\' => shown.push(c),
            _ => shown.extend(c.escape_debug()),
        }
    }
    shown + "`"
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        error.downcast().unwrap_or_else(|error| {
            let mut ours = Error::new(ErrorKind::Io, &error);
            ours.0.is_out_of_memory = error.kind() == io::ErrorKind::OutOfMemory;
            ours.0.source = Some(Box::new(error));
            ours
        })
    }
}

impl From<life_core::Error> for Error {
    fn from(error: life_core::Error) -> Error {
        use life_core::Error as Core;
        let error = match error {
            Core::Other(inner) => match inner.downcast::<Error>() {
                Ok(ours) => return *ours,
                Err(foreign) => Core::Other(foreign),
            },
            other => other,
        };
        let kind = match error {
            Core::TooLarge { .. } | Core::MemoryLimit { .. } => ErrorKind::Limit,
            Core::UnsupportedRule { .. } | Core::BirthOnZero { .. } => ErrorKind::Unsupported,
            Core::InvalidRule { .. } => ErrorKind::Invalid,
            _ => ErrorKind::Board,
        };
        let mut ours = match error {
            // Its own text ends in advice.
            Core::BirthOnZero { rule } => {
                let message = format!("rule {rule} has B0, which would fill an unbounded board");
                Error::new(kind, message).with_hint(Hint::UseBoundedBoard)
            }
            _ => Error::new(kind, &error),
        };
        ours.0.is_out_of_memory = error.is_out_of_memory();
        ours.0.source = Some(Box::new(error));
        ours
    }
}

impl From<Error> for life_core::Error {
    fn from(mut error: Error) -> life_core::Error {
        // A board's own error comes back as itself, unless that would lose a place or a hint.
        let text = error.to_string();
        let source = &mut error.0.source;
        let plain =
            source.take_if(|source| source.is::<life_core::Error>() && source.to_string() == text);
        match plain.and_then(|source| source.downcast().ok()) {
            Some(original) => *original,
            None => life_core::Error::other(error),
        }
    }
}
