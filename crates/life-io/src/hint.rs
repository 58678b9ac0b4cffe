//! What a caller can do about an error.

use std::fmt;

/// What the calling program could do differently to avoid an [`Error`](crate::Error).
///
/// It displays as advice to a programmer, and the error's own text ends with that advice. A program
/// with flags or buttons can instead match on the hint, and add its own words to
/// [`Error::without_advice`](crate::Error::without_advice).
///
/// # Examples
///
/// ```
/// use life_io::Hint;
///
/// let error = life_io::parse(".#\n..#").unwrap_err();
/// let advice = match error.hint() {
///     Some(Hint::ReadAsPlaintext) => "; try --plaintext",
///     _ => "",
/// };
/// assert_eq!(
///     format!("{}{advice}", error.without_advice()),
///     "line 2: row 2 has 3 cells, but row 1 has 2; try --plaintext"
/// );
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Hint {
    /// The drawn rows differ in length, which [`Format::Cells`](crate::Format::Cells) allows.
    ReadAsPlaintext,
    /// The board has two symbols, and [`Reader::alive`](crate::Reader::alive) must tell which lives.
    NameLiveSymbols,
    /// The file cannot be read row by row, but [`open`](crate::open) reads it.
    ReadWhole,
    /// The pattern is too large for this board, but not for
    /// [`Pattern::to_hashlife`](crate::Pattern::to_hashlife).
    UseHashLife,
    /// The rule has B0, under which a cell with no live neighbours is born, so the board needs
    /// edges.
    UseBoundedBoard,
    /// The board has too many live cells for any format but macrocell.
    WriteMacrocell,
    /// The box round the live cells is too large to write cell by cell. RLE and macrocell do not
    /// need to.
    WriteRleOrMacrocell,
    /// The picture has too many pixels for its format.
    ShrinkPicture,
    /// life-core's boards cannot run this rule or surface, but a `World`, which the `automata`
    /// module reads, may be able to.
    UseAutomata,
    /// The rule may be in a `.rule` file, in a folder that the reader was not given.
    AddRuleFolder,
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Hint::ReadAsPlaintext => {
                "if the dead cells at the ends of rows are left out, read it as plaintext, \
                 which has no edges: name the file `.cells`, or give the format `cells`"
            }
            Hint::NameLiveSymbols => "name the live one with Reader::alive",
            Hint::ReadWhole => "open it as a whole pattern",
            Hint::UseHashLife => "HashLife holds a large pattern without expanding it",
            Hint::UseBoundedBoard => "use a bounded one such as Grid",
            Hint::WriteMacrocell => "write macrocell instead",
            Hint::WriteRleOrMacrocell => "write RLE or macrocell instead",
            Hint::ShrinkPicture => "zoom out or show fewer cells",
            Hint::UseAutomata => "try life_io::automata, with the feature `automata`",
            Hint::AddRuleFolder => "Reader::rule_folder adds a folder",
        })
    }
}
