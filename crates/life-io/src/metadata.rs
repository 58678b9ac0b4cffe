//! The words that a file holds beside its cells.

use std::io::{self, Write};

use crate::formats::typed::is_setting;
use crate::{Error, memory};

/// A pattern's name, author and comments.
///
/// Whatever the text holds, it is written as comments and never read back as cells. A line
/// break starts a new comment, or becomes a space in a name or an author. Text too long for a line
/// of the format is wrapped, with a tab after the comment mark, and is joined again when read.
///
/// # Examples
///
/// ```
/// use life_io::{Format, Metadata, Writer};
///
/// let mut metadata = Metadata::default();
/// metadata.name = Some("Block".into());
/// let block = life_io::parse("##\n##")?.to_grid()?;
/// let text = Writer::new(Format::Cells).metadata(&metadata).to_string(&block)?;
/// assert_eq!(text, "!Name: Block\nOO\nOO\n");
/// assert_eq!(life_io::parse(text)?.metadata(), &metadata);
/// # Ok::<(), life_io::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Metadata {
    /// What the pattern is called.
    pub name: Option<String>,
    /// Who found it, often with a date.
    pub author: Option<String>,
    /// The other comments and titles, a line each.
    pub comments: Vec<String>,
}

/// What a format puts before each kind of text.
pub(crate) struct Marks {
    pub(crate) name: &'static str,
    pub(crate) author: &'static str,
    pub(crate) comment: &'static str,
    /// The most bytes in a line.
    pub(crate) line: usize,
}

impl Marks {
    pub(crate) const RLE: Marks = Marks {
        name: "#N ",
        author: "#O ",
        comment: "#C ",
        line: 70,
    };

    /// For a format with no length of its own: Golly misreads a line past 10,000 bytes.
    pub(crate) const LONG_LINE: usize = 4000;
}

/// A wrapped line has at least this many bytes of text.
const LEAST_WRAPPED: usize = 30;

/// The text after a label such as `Name:`.
fn after<'a>(label: &str, text: &'a [u8]) -> Option<&'a [u8]> {
    text.trim_ascii_start().strip_prefix(label.as_bytes())
}

/// Whether it is one or more backslashes and a label. A backslash before a comment that looks
/// like a name, an author or a rule keeps it a comment.
fn is_escaped(text: &[u8]) -> bool {
    let rest = &text[text.iter().take_while(|&&byte| byte == b'\\').count()..];
    let has_label = || after("Name:", rest).or(after("Author:", rest)).is_some();
    rest.len() < text.len() && (has_label() || looks_like_rule(rest))
}

/// Whether a comment would set the rule if it were written to plaintext as it is.
fn looks_like_rule(comment: &[u8]) -> bool {
    let comment = comment.trim_ascii_end();
    let start = String::from_utf8_lossy(&comment[..comment.len().min(Marks::LONG_LINE)]);
    is_setting(&format!("! {}", start.replace(|c| !is_kept(c), " ")))
}

/// Whether a character is written as it is. The others become spaces.
fn is_kept(c: char) -> bool {
    !c.is_control() || c == '\t'
}

impl Metadata {
    pub(crate) fn write(&self, marks: &Marks, out: &mut dyn Write) -> io::Result<()> {
        for (mark, text) in [(marks.name, &self.name), (marks.author, &self.author)] {
            text.iter()
                .try_for_each(|text| write_wrapped([mark, ""], text, marks, out))?;
        }
        let lines = self.comments.iter().flat_map(|text| text.split("\r\n"));
        for line in lines.flat_map(|text| text.split(['\n', '\r'])) {
            let bare = line.trim_start_matches(|c: char| c == ' ' || c.is_control());
            let needs_escape = marks.name.contains("Name:")
                && (is_escaped(line.as_bytes())
                    || marks.comment.starts_with('!') && looks_like_rule(line.as_bytes())
                    || self.name.is_none() && bare.starts_with("Name:")
                    || self.author.is_none() && bare.starts_with("Author:"));
            let escape = if needs_escape { "\\" } else { "" };
            write_wrapped([marks.comment, escape], line, marks, out)?;
        }
        Ok(())
    }
}

/// Whether `text` starts with the last byte of a word, and a space.
fn is_gap(text: &[u8]) -> bool {
    matches!(text, [b'!'..=u8::MAX, b' ', ..])
}

/// The bytes after the mark of a comment's first line, or 0 for a tab, which no writer puts there.
fn start_length(text: &[u8]) -> usize {
    if text.starts_with(b"\t") {
        0
    } else {
        text.len()
    }
}

/// Breaks before a space where it can, so that joining the lines gives the text again.
fn write_wrapped<'a>(
    mut start: [&'a str; 2],
    text: &str,
    marks: &'a Marks,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut rest = text.trim_end();
    loop {
        let mut line = start.concat();
        let room = marks.line - line.len();
        let end = if rest.len() <= room {
            None
        } else {
            let gap = (LEAST_WRAPPED..=room).rfind(|&at| is_gap(&rest.as_bytes()[at - 1..]));
            gap.or((0..=room).rfind(|&at| rest.is_char_boundary(at)))
        };
        let piece;
        (piece, rest) = rest.split_at(end.unwrap_or(rest.len()));
        line.extend(piece.chars().map(|c| if is_kept(c) { c } else { ' ' }));
        writeln!(out, "{}", line.trim_ascii_end())?;
        if rest.is_empty() {
            return Ok(());
        }
        start = [marks.comment.trim_end(), "\t"];
    }
}

/// Collects [`Metadata`] from a file, in bounded memory.
#[derive(Debug, Default)]
pub(crate) struct Notes {
    pub(crate) metadata: Metadata,
    bytes: usize,
    /// What the last line went to.
    last: Field,
    /// The bytes after the last line's mark, or 0 if a writer would not have gone on from it.
    last_line: usize,
    /// Where the format wraps, if later than RLE.
    longest_line: usize,
}

#[derive(Clone, Copy, Debug, Default)]
enum Field {
    Name,
    Author,
    #[default]
    Comment,
}

impl Notes {
    pub(crate) const MOST_BYTES: usize = 16 << 20;
    const BYTES_A_LINE: usize = 2 * size_of::<String>();

    /// For a format whose comments wrap at this many bytes.
    pub(crate) fn wrapped_at(longest_line: usize) -> Notes {
        Notes {
            longest_line,
            ..Notes::default()
        }
    }

    /// The text after a comment mark.
    pub(crate) fn comment(&mut self, text: &[u8]) -> Result<(), Error> {
        let is_wrapped = self.is_wrapped(text);
        self.last_line = if is_wrapped {
            text.len()
        } else {
            start_length(text)
        };
        match text {
            [_, more @ ..] if is_wrapped => self.append(more),
            [b' ', text @ ..] | text => self.add(Field::Comment, text),
        }
    }

    /// A line that starts `#N`, `#O`, `#C` or `#D`, or any other that starts `#`. A second name
    /// or author is a comment.
    pub(crate) fn tagged(&mut self, line: &[u8]) -> Result<(), Error> {
        let Metadata { name, author, .. } = &self.metadata;
        let (field, text) = match line {
            [b'#', b'N', text @ ..] if name.is_none() => (Field::Name, text),
            [b'#', b'O', text @ ..] if author.is_none() => (Field::Author, text),
            _ => return self.comment(untagged(line)),
        };
        self.last_line = start_length(text);
        self.add(field, text)
    }

    /// A comment that may begin `Name:` or `Author:`.
    pub(crate) fn labelled(&mut self, text: &[u8]) -> Result<(), Error> {
        let bare = text.strip_prefix(b" ").unwrap_or(text);
        let (field, rest) = match (after("Name:", text), after("Author:", text)) {
            _ if self.is_wrapped(text) => return self.comment(text),
            _ if is_escaped(bare) => (Field::Comment, &bare[1..]),
            (Some(name), _) if self.metadata.name.is_none() => (Field::Name, name),
            (_, Some(author)) if self.metadata.author.is_none() => (Field::Author, author),
            _ => return self.comment(text),
        };
        self.last_line = start_length(text);
        self.add(field, rest)
    }

    /// Whether the bound on comments leaves room for this one.
    pub(crate) fn has_room_for(&self, text: &[u8]) -> bool {
        self.bytes + text.len() + Notes::BYTES_A_LINE <= Notes::MOST_BYTES
    }

    /// Whether a comment goes on from the line before: it starts with a tab, and that line had
    /// no room for its first word.
    fn is_wrapped(&self, text: &[u8]) -> bool {
        const MARK: usize = "#C".len();
        let [b'\t', more @ ..] = text else {
            return false;
        };
        let gap = more.windows(2).position(is_gap);
        let word = gap.map_or(more.len(), |at| at + 1);
        self.last_line >= LEAST_WRAPPED
            && MARK + self.last_line + word > self.longest_line.max(Marks::RLE.line)
    }

    fn last_text(&mut self) -> Option<&mut String> {
        match self.last {
            Field::Name => self.metadata.name.as_mut(),
            Field::Author => self.metadata.author.as_mut(),
            Field::Comment => self.metadata.comments.last_mut(),
        }
    }

    fn add(&mut self, field: Field, text: &[u8]) -> Result<(), Error> {
        self.last = field;
        match field {
            Field::Name => self.metadata.name = Some(String::new()),
            Field::Author => self.metadata.author = Some(String::new()),
            Field::Comment => memory::push(&mut self.metadata.comments, String::new())?,
        }
        self.append(match field {
            Field::Comment => text,
            _ => text.trim_ascii_start(),
        })?;
        self.bytes += Notes::BYTES_A_LINE - usize::from(text.is_empty());
        Ok(())
    }

    /// Adds to the last text. It is UTF-8, or else Latin-1, which older collections use.
    fn append(&mut self, text: &[u8]) -> Result<(), Error> {
        if !self.has_room_for(text) {
            let most = Notes::MOST_BYTES;
            return Err(Error::limit(format_args!(
                "the comments pass the limit of {most} bytes"
            )));
        }
        self.bytes += text.len().max(1);
        let text = text.trim_ascii_end();
        let utf8 = str::from_utf8(text);
        if let Some(last) = self.last_text() {
            let most = text.len() * if utf8.is_ok() { 1 } else { 2 };
            last.try_reserve(most).map_err(memory::refused)?;
            match utf8 {
                Ok(text) => last.push_str(text),
                Err(_) => last.extend(text.iter().copied().map(char::from)),
            }
        }
        Ok(())
    }
}

/// A line less its `#` and the letter of a tag.
pub(crate) fn untagged(line: &[u8]) -> &[u8] {
    match line {
        [b'#', b'C' | b'c' | b'D' | b'N' | b'O', text @ ..] | [b'#', text @ ..] | text => text,
    }
}
