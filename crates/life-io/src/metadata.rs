//! The words that a file holds beside its cells.

use std::io::{self, Write};

use crate::Error;

/// A pattern's name, author and comments.
///
/// Whatever the text holds, it is written as comments and never read back as cells. A line
/// break starts a new comment, or becomes a space in a name or an author.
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
}

impl Marks {
    /// Those of RLE and macrocell.
    pub(crate) const TAGS: Marks = Marks {
        name: "#N ",
        author: "#O ",
        comment: "#C ",
    };
}

impl Metadata {
    pub(crate) fn write(&self, marks: &Marks, out: &mut dyn Write) -> io::Result<()> {
        /// Golly reads the tail of a line past 20,000 bytes as cells.
        const LONGEST: usize = 4000;
        let mut write_line = |mut mark: &str, line: &str| {
            let clean = line
                .chars()
                .map(|c| if c.is_control() && c != '\t' { ' ' } else { c });
            let mut clean = clean.peekable();
            loop {
                let piece: String = clean.by_ref().take(LONGEST).collect();
                writeln!(out, "{}", format!("{mark}{piece}").trim_end())?;
                if clean.peek().is_none() {
                    return io::Result::Ok(());
                }
                mark = marks.comment;
            }
        };
        for (mark, text) in [(marks.name, &self.name), (marks.author, &self.author)] {
            text.iter().try_for_each(|text| write_line(mark, text))?;
        }
        for comment in &self.comments {
            let comment = comment.replace("\r\n", "\n");
            comment
                .split(['\n', '\r'])
                .try_for_each(|line| write_line(marks.comment, line))?;
        }
        Ok(())
    }
}

/// Collects [`Metadata`] from a file, in bounded memory.
#[derive(Debug, Default)]
pub(crate) struct Notes {
    pub(crate) metadata: Metadata,
    bytes: usize,
}

impl Notes {
    const MOST_BYTES: usize = 16 << 20;

    pub(crate) fn comment(&mut self, text: &[u8]) -> Result<(), Error> {
        let text = self.decode(text.strip_prefix(b" ").unwrap_or(text))?;
        self.metadata.comments.push(text);
        Ok(())
    }

    /// A second name is a comment.
    pub(crate) fn name(&mut self, text: &[u8]) -> Result<(), Error> {
        if self.metadata.name.is_some() {
            return self.comment(text);
        }
        self.metadata.name = Some(self.decode(text.trim_ascii())?);
        Ok(())
    }

    /// A second author is a comment.
    pub(crate) fn author(&mut self, text: &[u8]) -> Result<(), Error> {
        if self.metadata.author.is_some() {
            return self.comment(text);
        }
        self.metadata.author = Some(self.decode(text.trim_ascii())?);
        Ok(())
    }

    /// A line that starts `#N`, `#O`, `#C` or `#D`, or any other that starts `#`.
    pub(crate) fn tagged(&mut self, line: &[u8]) -> Result<(), Error> {
        match line {
            [b'#', b'N', name @ ..] => self.name(name),
            [b'#', b'O', author @ ..] => self.author(author),
            [b'#', b'C' | b'c' | b'D', text @ ..] | [b'#', text @ ..] | text => self.comment(text),
        }
    }

    /// A comment that may begin `Name:` or `Author:`.
    pub(crate) fn labelled(&mut self, text: &[u8]) -> Result<(), Error> {
        let after = |label: &str| text.trim_ascii_start().strip_prefix(label.as_bytes());
        match (after("Name:"), after("Author:")) {
            (Some(name), _) if self.metadata.name.is_none() => self.name(name),
            (_, Some(author)) if self.metadata.author.is_none() => self.author(author),
            _ => self.comment(text),
        }
    }

    /// UTF-8, or else Latin-1, which older collections use.
    fn decode(&mut self, text: &[u8]) -> Result<String, Error> {
        self.bytes += text.len() + 2 * size_of::<String>();
        if self.bytes > Notes::MOST_BYTES {
            let most = Notes::MOST_BYTES;
            return Err(Error::limit(format_args!(
                "the comments pass the limit of {most} bytes"
            )));
        }
        let text = text.trim_ascii_end();
        Ok(match str::from_utf8(text) {
            Ok(text) => text.into(),
            Err(_) => text.iter().copied().map(char::from).collect(),
        })
    }
}
