//! The crate's error type.

use alloc::boxed::Box;
use alloc::string::String;
use core::fmt;

use crate::{Rect, Rule};

/// Why a call failed.
///
/// A call that fails changes nothing, with these exceptions:
///
/// - A failed [`advance`](crate::Stepper::advance) may have run some of its generations, but never
///   part of one.
/// - Output that was already given to a sink, or drawn in a buffer, stays there.
/// - If a `StreamGrid`'s disk fails for good just as a change is committed, the call gives an error
///   although the whole change has been made.
///
/// # Examples
///
/// ```
/// use life_core::{Error, Grid};
///
/// let error = Grid::from_rows([[0, 1], [2, 0]]).unwrap_err();
/// assert!(matches!(error, Error::InvalidCell { x: 0, y: 1, .. }));
/// assert_eq!(error.to_string(), "cell (0, 1) is 2, but must be 0 or 1");
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A `Grid`, or another rectangle of cells, is past the size limit, or there is no memory for it.
    #[error("a rectangle of {width} × {height} cells is too large to hold in memory")]
    TooLarge {
        /// The columns asked for.
        width: u64,
        /// The rows asked for.
        height: u64,
    },
    /// The board has no such cell.
    #[error(
        "cell ({x}, {y}) is off the board, which spans x {}..{} and y {}..{}",
        .board.left(), .board.right(), .board.top(), .board.bottom()
    )]
    OutOfBounds {
        /// The cell's column.
        x: i64,
        /// The cell's row.
        y: i64,
        /// The cells that the board has.
        board: Rect,
    },
    /// A live cell would pass the end of the plane.
    #[error(
        "the pattern would leave the plane, -2^62..2^62; it stopped at generation {generation}"
    )]
    LeftPlane {
        /// The generation that the board was left at.
        generation: u64,
    },
    /// The generation count would pass `u64::MAX`.
    #[error("advancing by {steps} from generation {generation} would pass generation 2^64 - 1")]
    GenerationOverflow {
        /// The board's generation.
        generation: u64,
        /// The generations asked for.
        steps: u64,
    },
    /// A cell is neither 0 nor 1.
    #[error("cell ({x}, {y}) is {value}, but must be 0 or 1")]
    #[non_exhaustive]
    InvalidCell {
        /// The cell's column.
        x: usize,
        /// The cell's row.
        y: usize,
        /// Its value, written out.
        value: String,
    },
    /// A row's length differs from the first row's.
    #[error("row {y} has {found} cells, but row 0 has {expected}")]
    #[non_exhaustive]
    RaggedRows {
        /// The row, counted from 0.
        y: usize,
        /// The first row's length.
        expected: usize,
        /// This row's length.
        found: usize,
    },
    /// A density is not a number from 0 to 1.
    #[error("density {density} is not between 0 and 1")]
    #[non_exhaustive]
    InvalidDensity {
        /// The value given.
        density: f64,
    },
    /// A text is no rule at all.
    #[error("invalid rule {text:?} at character {column}: expected {expected}")]
    #[non_exhaustive]
    InvalidRule {
        /// The text given.
        text: String,
        /// Where it goes wrong, in characters from 1.
        column: usize,
        /// What could have stood there.
        expected: &'static str,
    },
    /// A text is a rule of a family that this crate does not run.
    #[error(fmt = describe_unsupported_rule)]
    #[non_exhaustive]
    UnsupportedRule {
        /// The text given.
        text: String,
        /// The family's name, such as `"Generations"`.
        family: &'static str,
    },
    /// An unbounded board was given a rule with B0, under which a cell with no live neighbours is
    /// born.
    #[error(
        "rule {rule} has B0, which would fill an unbounded board; use a bounded one such as Grid"
    )]
    BirthOnZero {
        /// The rule given.
        rule: Rule,
    },
    /// A buffer of cells, of pixels or of a row's words has the wrong length.
    #[error("the buffer has length {found}, but must have length {expected}")]
    BufferSize {
        /// The length needed.
        expected: u128,
        /// The length given.
        found: usize,
    },
    /// The work does not fit in the memory that it may use: it has met a limit, or the system has
    /// refused. [`is_out_of_memory`](Error::is_out_of_memory) tells which.
    #[error(fmt = describe_memory_limit)]
    #[non_exhaustive]
    MemoryLimit {
        /// What did not fit.
        what: String,
        /// The limit in bytes, or `u64::MAX` if it was the system that refused.
        limit: u64,
    },
    /// An argument or a stored value breaks a condition that no other variant covers.
    #[error("{reason}")]
    #[non_exhaustive]
    Invalid {
        /// The condition, and the value that breaks it.
        reason: String,
    },
    /// A board on disk could not be read or written.
    #[cfg(feature = "std")]
    #[error(transparent)]
    Storage(#[from] crate::stream::StorageError),
    /// An error from outside this crate, such as from a [`RowSource`](crate::RowSource).
    #[error(transparent)]
    Other(Box<dyn core::error::Error + Send + Sync>),
    /// A board is wider than the integers that should hold its rows.
    #[error("a row of {width} cells does not fit an integer of {bits} bits")]
    #[non_exhaustive]
    TooWide {
        /// The board's columns.
        width: usize,
        /// The integer's bits.
        bits: usize,
    },
}

/// The `family` of an [`Error::UnsupportedRule`] whose only fault is a suffix such as `:T20,20`.
pub(crate) const SUFFIXED: &str = "bounded-grid (suffixed)";

fn describe_unsupported_rule(text: &str, family: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    write!(f, "unsupported rule {text:?}: ")?;
    match family {
        SUFFIXED => f.write_str(
            "a Rule cannot hold the bounded-grid suffix after the colon; life_io::parse_rule reads both",
        ),
        _ => write!(
            f,
            "this board runs two-state rules on the 3 × 3 block, not {family} rules"
        ),
    }
}

/// The `limit` of an [`Error::MemoryLimit`] when it was the system that refused.
const NO_LIMIT: u64 = u64::MAX;

fn describe_memory_limit(what: &str, limit: &u64, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match *limit {
        NO_LIMIT => write!(f, "the system is out of memory: {what} does not fit"),
        limit => write!(
            f,
            "{what} would need more than the memory limit of {limit} bytes"
        ),
    }
}

impl Error {
    /// Makes an [`Error::Invalid`], for use in a backend, source or sink of your own.
    ///
    /// # Examples
    ///
    /// ```
    /// let error = life_core::Error::invalid("the width must be even, but is 7");
    /// assert_eq!(error.to_string(), "the width must be even, but is 7");
    /// ```
    pub fn invalid(reason: impl Into<String>) -> Error {
        Error::Invalid {
            reason: reason.into(),
        }
    }

    /// Makes an [`Error::MemoryLimit`], for use in a backend of your own. `limit` is in bytes.
    ///
    /// # Examples
    ///
    /// ```
    /// let error = life_core::Error::memory_limit("the cache", 64);
    /// assert_eq!(error.to_string(), "the cache would need more than the memory limit of 64 bytes");
    /// ```
    pub fn memory_limit(what: impl Into<String>, limit: u64) -> Error {
        Error::MemoryLimit {
            what: what.into(),
            limit,
        }
    }

    /// Makes an [`Error::MemoryLimit`] that says that the system refused memory, for use in a
    /// backend of your own.
    ///
    /// # Examples
    ///
    /// ```
    /// let error = life_core::Error::out_of_memory("the cache");
    /// assert_eq!(error.to_string(), "the system is out of memory: the cache does not fit");
    /// ```
    pub fn out_of_memory(what: impl Into<String>) -> Error {
        Error::memory_limit(what, NO_LIMIT)
    }

    /// Whether the system cannot give the memory, so that raising a limit would not help.
    ///
    /// It is true for an [`Error::MemoryLimit`] that the system caused and not a limit, for every
    /// [`Error::TooLarge`], and for a storage error that was caused by a lack of memory.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{Error, HashLife};
    ///
    /// let at_the_limit = HashLife::new().with_memory_limit(0).set(99, 99, true).unwrap_err();
    /// assert!(matches!(at_the_limit, Error::MemoryLimit { limit: 0, .. }));
    /// assert!(!at_the_limit.is_out_of_memory());
    /// assert!(Error::out_of_memory("the cache").is_out_of_memory());
    /// ```
    pub fn is_out_of_memory(&self) -> bool {
        match self {
            Error::MemoryLimit { limit, .. } => *limit == NO_LIMIT,
            Error::TooLarge { .. } => true,
            #[cfg(feature = "std")]
            Error::Storage(error) => {
                error.kind() == crate::stream::StorageErrorKind::Io(std::io::ErrorKind::OutOfMemory)
            }
            _ => false,
        }
    }

    /// Wraps an error of another type, for use in a backend, source or sink of your own.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::Error;
    ///
    /// let error = Error::other(std::fmt::Error);
    /// assert!(matches!(error, Error::Other(inner) if inner.is::<std::fmt::Error>()));
    /// ```
    pub fn other(error: impl Into<Box<dyn core::error::Error + Send + Sync>>) -> Error {
        Error::Other(error.into())
    }
}
