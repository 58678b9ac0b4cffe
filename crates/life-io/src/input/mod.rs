//! The buffer that every parser reads from: by the line or by the chunk, in bounded memory.
//!
//! It hides compression, encodings and the kinds of line end, charges [`Limits::bytes`] and
//! [`Limits::line`], and knows the line and column.
//!
//! It also counts *filler*, so that endless junk is refused long before [`Limits::bytes`]. A parser
//! reports its cells with [`count_cells`](Input::count_cells), and each is allowed
//! [`BYTES_A_CELL`] of the text since the last report. The rest is filler. So 100 spaces and then a `1` are 21 bytes
//! of filler, and a file that some program wrote has none but its comments.

mod decode;
#[cfg(feature = "gzip")]
mod gzip;
#[cfg(test)]
mod tests;

use std::io::Read;

use memchr::{memchr, memchr_iter, memrchr};

pub(crate) use self::decode::Decoder;
use crate::{Error, Limits, memory};

/// How much of the input detection looks at.
pub(crate) const HEAD: usize = 64 << 10;
/// The least and the most that one read asks for. It grows, so that small inputs stay cheap.
const READ_SIZES: (usize, usize) = (4 << 10, 128 << 10);
/// The most text that a cell needs. The longest are a macrocell leaf, of 73 bytes, and a live run
/// of RLE with the largest counts before it.
const BYTES_A_CELL: u64 = 80;

/// An [`Input`] of any source, so that the parsers are compiled once.
pub(crate) type Text<'a> = Input<dyn Read + 'a>;

pub(crate) struct Input<R: ?Sized> {
    pub(crate) limits: Limits,
    /// Whether cells may have states past 1.
    pub(crate) keeps_states: bool,
    buffer: Vec<u8>,
    /// The bytes not yet consumed are `buffer[start..end]`.
    start: usize,
    end: usize,
    /// Carriage returns from the end of the last read, whose meaning depends on the next byte.
    held_returns: usize,
    ended: bool,
    raster: bool,
    compressed: bool,
    pub(crate) spent: Spent,
    /// The bytes of text before `buffer[0]`.
    discarded: u64,
    /// The bytes of text up to the last report of cells, and the filler among them.
    reported: u64,
    filler: u64,
    /// The place of `buffer[start]`.
    line: u64,
    column: u64,
    longest_line: LongestLine,
    source: R,
}

/// What has been charged to the limits.
#[derive(Clone, Copy, Default)]
pub(crate) struct Spent {
    bytes: u64,
    lines: u64,
}

#[derive(Clone, Copy, Default)]
struct LongestLine {
    bytes: u64,
    number: u64,
}

/// A line without its end.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub(crate) text: &'a [u8],
    pub(crate) number: u64,
}

impl Line<'_> {
    /// Places `error` at the start of `part`, which must be a slice of the line.
    pub(crate) fn blame(&self, part: &[u8], error: Error) -> Error {
        error.at(self.number, self.column_of(part))
    }

    pub(crate) fn column_of(&self, part: &[u8]) -> u64 {
        let offset = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        1 + characters(&self.text[..offset.min(self.text.len())])
    }

    /// An error at `part`, which is not `what` it should be.
    pub(crate) fn expected(&self, what: &str, part: &[u8]) -> Error {
        self.blame(part, Error::expected(what, part))
    }
}

pub(crate) fn characters(text: &[u8]) -> u64 {
    text.iter().filter(|&&byte| byte & 0xc0 != 0x80).count() as u64
}

/// What a line counts for against [`Limits::line`]. A row such as `0,1,0` counts its cells, so that
/// a board is too wide in every format or in none.
fn charged_length(line: &[u8]) -> u64 {
    match line {
        [b'0' | b'1', b',' | b';' | b'\t' | b' ', ..] => line.len().div_ceil(2) as u64,
        _ => line.len() as u64,
    }
}

/// The bytes of the character that `text` starts with.
pub(crate) fn first_character(text: &[u8]) -> &[u8] {
    let more = text
        .iter()
        .skip(1)
        .take(3)
        .take_while(|&&byte| byte & 0xc0 == 0x80);
    &text[..text.len().min(1 + more.count())]
}

impl<R: Read> Input<Decoder<R>> {
    pub(crate) fn new(source: R, limits: Limits, spent: Spent) -> Result<Self, Error> {
        let source = Decoder::new(source)?;
        Ok(Input {
            limits,
            keeps_states: false,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            held_returns: 0,
            ended: false,
            raster: source.is_raster,
            compressed: source.is_compressed,
            spent,
            discarded: 0,
            reported: 0,
            filler: 0,
            line: 1,
            column: 1,
            longest_line: LongestLine::default(),
            source,
        })
    }

    pub(crate) fn raw_bytes(&self) -> u64 {
        self.source.raw_bytes()
    }
}

impl Text<'_> {
    pub(crate) fn line_number(&self) -> u64 {
        self.line
    }

    /// Whether the bytes come as they are, with no line end rewritten.
    pub(crate) fn is_raster(&self) -> bool {
        self.raster
    }

    /// Reports that the text consumed since the last report spells this many cells.
    #[inline]
    pub(crate) fn count_cells(&mut self, cells: usize) {
        if cells > 0 {
            let length = self.unreported();
            self.filler += length.saturating_sub(BYTES_A_CELL.saturating_mul(cells as u64));
            self.reported += length;
        }
    }

    /// The bytes consumed since the last report of cells.
    fn unreported(&self) -> u64 {
        self.discarded + self.start as u64 - self.reported
    }

    /// Puts `text` in place of all that is left, which must have been peeked at.
    pub(crate) fn replace(&mut self, text: Vec<u8>) {
        (self.start, self.end, self.buffer) = (0, text.len(), text);
    }

    /// The line and column of the next byte.
    pub(crate) fn place(&self) -> (u64, u64) {
        (self.line, self.column)
    }

    /// Places `error` at the next byte.
    pub(crate) fn blame(&self, error: Error) -> Error {
        error.at(self.line, self.column)
    }

    /// An error at the next character, which is not `what` it should be.
    pub(crate) fn expected(&mut self, what: &str) -> Error {
        let error = match self.peek(4) {
            Ok([]) => Error::invalid(format_args!("expected {what}, found the end of the input")),
            Ok(rest) => Error::expected(what, first_character(rest)),
            Err(error) => error,
        };
        self.blame(error)
    }

    /// The bytes to come: at least `count`, unless the input ends sooner.
    #[inline]
    pub(crate) fn peek(&mut self, count: usize) -> Result<&[u8], Error> {
        while self.end - self.start < count && self.fill()? {}
        Ok(&self.buffer[self.start..self.end])
    }

    #[inline]
    pub(crate) fn peek_byte(&mut self) -> Result<Option<u8>, Error> {
        Ok(self.peek(1)?.first().copied())
    }

    /// The next [`HEAD`] bytes.
    pub(crate) fn head(&mut self) -> Result<&[u8], Error> {
        let head = self.peek(HEAD)?;
        Ok(&head[..head.len().min(HEAD)])
    }

    /// The whole lines that hold the next `count` bytes.
    pub(crate) fn peek_lines(&mut self, count: usize) -> Result<&[u8], Error> {
        let available = self.peek(count)?;
        let last_start =
            memrchr(b'\n', &available[..available.len().min(count)]).map_or(0, |at| at + 1);
        let length = self.line_end(last_start)?;
        Ok(&self.buffer[self.start..self.start + length])
    }

    /// Moves past bytes that have been peeked at.
    #[inline]
    pub(crate) fn consume(&mut self, count: usize) {
        let mut passed = &self.buffer[self.start..self.start + count];
        self.start += count;
        if let [byte] = *passed
            && byte != b'\n'
        {
            self.column += u64::from(byte & 0xc0 != 0x80);
            return;
        }
        if let Some(last) = memrchr(b'\n', passed) {
            self.line += memchr_iter(b'\n', passed).count() as u64;
            (self.column, passed) = (1, &passed[last + 1..]);
        }
        self.column += characters(passed);
    }

    /// [`consume`](Self::consume) for binary data, which has no lines or columns.
    pub(crate) fn skip(&mut self, count: usize) {
        self.start += count;
    }

    /// Moves past every byte that `skipped` holds for.
    pub(crate) fn skip_while(&mut self, skipped: impl Fn(u8) -> bool) -> Result<(), Error> {
        loop {
            let chunk = self.peek(1)?;
            let count = chunk.iter().take_while(|&&byte| skipped(byte)).count();
            let more = count > 0 && count == chunk.len();
            self.consume(count);
            if !more {
                return Ok(());
            }
        }
    }

    /// Moves past the lines that hold nothing but spaces, and counts them.
    pub(crate) fn skip_blank_lines(&mut self) -> Result<u64, Error> {
        let first = self.line;
        loop {
            let chunk = self.peek(READ_SIZES.0)?;
            let blank = chunk
                .iter()
                .take_while(|&&byte| byte == b' ' || byte == b'\n')
                .count();
            match memrchr(b'\n', &chunk[..blank]) {
                Some(last) => self.consume(last + 1),
                None => return Ok(self.line - first),
            }
        }
    }

    /// Takes the rest of the line.
    #[inline]
    pub(crate) fn next_line(&mut self) -> Result<Option<Line<'_>>, Error> {
        let length = self.line_end(0)?;
        if self.start == self.end {
            return Ok(None);
        }
        let (start, number) = (self.start, self.line);
        self.spent.lines += 1;
        self.limits.check_lines(self.spent.lines)?;
        let text = &self.buffer[start..start + length];
        if length as u64 > self.longest_line.bytes && charged_length(text) > self.longest_line.bytes
        {
            let bytes = charged_length(text);
            self.longest_line = LongestLine { bytes, number };
        }
        self.start = self.end.min(start + length + 1);
        (self.line, self.column) = (number + 1, 1);
        Ok(Some(Line {
            text: &self.buffer[start..start + length],
            number,
        }))
    }

    /// Takes the last line off the count for [`Limits::lines`].
    pub(crate) fn exempt_line(&mut self) {
        self.spent.lines -= 1;
    }

    /// Holds the lines already taken to the present limits.
    pub(crate) fn check_past_lines(&self) -> Result<(), Error> {
        let LongestLine { bytes, number } = self.longest_line;
        self.limits
            .check_line(bytes)
            .map_err(|error| error.on_line(number))
    }

    /// Reads compressed input to its end, where its checksum is.
    pub(crate) fn finish(&mut self) -> Result<(), Error> {
        // What follows the board is not parsed, so it is no filler and needs no line ends.
        self.raster = true;
        while self.compressed && self.fill()? {
            self.end = self.start;
        }
        Ok(())
    }

    /// Buffers the line that starts `from` bytes ahead, and gives the distance to its end.
    fn line_end(&mut self, from: usize) -> Result<usize, Error> {
        let mut searched = from;
        loop {
            let ahead = &self.buffer[self.start..self.end];
            let found = memchr(b'\n', &ahead[searched..]).map(|at| searched + at);
            searched = found.unwrap_or(ahead.len());
            self.limits
                .check_line(charged_length(&ahead[from..searched]))
                .map_err(|error| {
                    error.on_line(self.line + memchr_iter(b'\n', &ahead[..from]).count() as u64)
                })?;
            if found.is_some() || !self.fill()? {
                return Ok(searched);
            }
        }
    }

    /// Reads once more, or returns `false` at the end.
    fn fill(&mut self) -> Result<bool, Error> {
        if self.ended {
            return Ok(false);
        }
        let within_limit = self.limits.check_filler(self.filler + self.unreported());
        within_limit.map_err(|error| error.on_line(self.line))?;
        if self.start > 0 {
            self.discarded += self.start as u64;
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        let from = self.end + self.held_returns;
        let to = from
            + self
                .spent
                .bytes
                .clamp(READ_SIZES.0 as u64, READ_SIZES.1 as u64) as usize;
        if let Some(more) = to.checked_sub(self.buffer.len()) {
            memory::reserve(&mut self.buffer, more)?;
            self.buffer.resize(to, 0);
        }
        self.buffer[self.end..from].fill(b'\r');
        let count = self.source.read(&mut self.buffer[from..to])?;
        self.spent.bytes += count as u64;
        self.limits.check_bytes(self.spent.bytes)?;
        self.ended = count == 0;

        let mut fresh = &mut self.buffer[self.end..from + count];
        if self.raster {
            self.end += fresh.len();
            return Ok(!self.ended);
        }
        let trailing = fresh
            .iter()
            .rev()
            .take(2)
            .take_while(|&&byte| byte == b'\r');
        self.held_returns = if self.ended { 0 } else { trailing.count() };
        let settled = fresh.len() - self.held_returns;
        fresh = &mut fresh[..settled];
        self.end += unify_line_ends(fresh);
        Ok(settled > 0 || !self.ended)
    }
}

/// Turns CRLF and a lone CR into LF. So too CR CR LF, which is a CRLF that went through a Windows
/// text stream. Gives the new length.
fn unify_line_ends(text: &mut [u8]) -> usize {
    let (mut read, mut written) = (0, 0);
    loop {
        let length = memchr(b'\r', &text[read..]).unwrap_or(text.len() - read);
        if read != written {
            text.copy_within(read..read + length, written);
        }
        (read, written) = (read + length, written + length);
        read += match text[read..] {
            [] => return written,
            [_, b'\r', b'\n', ..] => 3,
            [_, b'\n', ..] => 2,
            _ => 1,
        };
        text[written] = b'\n';
        written += 1;
    }
}
