//! Undoing gzip and UTF-16, so that the parsers see only UTF-8 or raw bytes.

use std::io::{self, Chain, Cursor, Read};

use crate::Error;

/// A stream whose first bytes were looked at and put back.
type Peeked<R> = Chain<Cursor<Vec<u8>>, R>;

fn peek<R: Read>(mut source: R) -> io::Result<Peeked<R>> {
    let mut start = Vec::new();
    source.by_ref().take(4).read_to_end(&mut start)?;
    Ok(Cursor::new(start).chain(source))
}

fn start_of<R>(peeked: &Peeked<R>) -> &[u8] {
    peeked.get_ref().0.get_ref()
}

/// The bytes of a stream, less its compression and its byte-order mark.
pub(crate) struct Decoder<R> {
    source: Peeked<Unzipped<R>>,
    utf16: Option<Utf16>,
}

impl<R: Read> Decoder<R> {
    pub(super) fn new(source: R) -> Result<Decoder<R>, Error> {
        let mut source = peek(Unzipped::new(Counted { source, bytes: 0 })?)?;
        let (mark, order) = match start_of(&source) {
            [0xef, 0xbb, 0xbf, ..] => (3, None),
            [0xff, 0xfe, 0, 0] | [0, 0, 0xfe, 0xff] => {
                return Err(Error::unsupported(
                    "the text is UTF-32; save it as UTF-8 or UTF-16",
                ));
            }
            [0xff, 0xfe, ..] => (2, Some(Order::Little)),
            [0xfe, 0xff, ..] => (2, Some(Order::Big)),
            [1..=127, 0, 1..=127, 0] => (0, Some(Order::Little)),
            [0, 1..=127, 0, 1..=127] => (0, Some(Order::Big)),
            _ => (0, None),
        };
        source.get_mut().0.set_position(mark);
        let utf16 = order.map(|order| Utf16 {
            order,
            raw: Vec::new(),
            text: Cursor::default(),
        });
        Ok(Decoder { source, utf16 })
    }

    /// Whether it is a binary PBM or a numpy array, in which a carriage return ends no line.
    pub(super) fn is_raster(&self) -> bool {
        matches!(
            start_of(&self.source),
            [b'P', b'4', b' ' | b'\t'..=b'\r' | b'#', ..] | b"\x93NUM"
        )
    }

    pub(super) fn is_compressed(&self) -> bool {
        !matches!(self.source.get_ref().1, Unzipped::Plain(_))
    }

    /// The bytes taken from the stream so far, before any decoding.
    pub(super) fn raw_bytes(&self) -> u64 {
        match self.source.get_ref().1 {
            Unzipped::Plain(source) => source.get_ref().1.bytes,
            #[cfg(feature = "gzip")]
            Unzipped::Gzip(decoder) => decoder.taken(),
        }
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &mut self.utf16 {
            None => self.source.read(buffer),
            Some(utf16) => utf16.read(&mut self.source, buffer),
        }
    }
}

struct Counted<R> {
    source: R,
    bytes: u64,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.source.read(buffer) {
                Ok(count) => {
                    self.bytes += count as u64;
                    return Ok(count);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                // Wrapped, so that it is not taken for one of the decompressor's own.
                Err(error) => return Err(io::Error::other(Error::from(error))),
            }
        }
    }
}

enum Unzipped<R> {
    Plain(Peeked<Counted<R>>),
    #[cfg(feature = "gzip")]
    Gzip(Box<super::gzip::Members<Peeked<Counted<R>>>>),
}

impl<R: Read> Unzipped<R> {
    fn new(source: Counted<R>) -> Result<Unzipped<R>, Error> {
        let source = peek(source)?;
        if !start_of(&source).starts_with(&[0x1f, 0x8b]) {
            return Ok(Unzipped::Plain(source));
        }
        #[cfg(feature = "gzip")]
        return Ok(Unzipped::Gzip(Box::new(super::gzip::Members::new(source))));
        #[cfg(not(feature = "gzip"))]
        Err(Error::unsupported(
            "reading gzip needs life-io's `gzip` feature",
        ))
    }
}

impl<R: Read> Read for Unzipped<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Unzipped::Plain(source) => source.read(buffer),
            #[cfg(feature = "gzip")]
            Unzipped::Gzip(decoder) => decoder.read(buffer).map_err(|error| {
                io::Error::other(error.downcast::<Error>().unwrap_or_else(|fault| {
                    Error::invalid(format_args!(
                        "the gzip data is cut short or damaged: {fault}"
                    ))
                }))
            }),
        }
    }
}

/// Which byte of a UTF-16 code unit comes first.
enum Order {
    Little,
    Big,
}

struct Utf16 {
    order: Order,
    /// Bytes that do not yet make a whole character.
    raw: Vec<u8>,
    text: Cursor<Vec<u8>>,
}

impl Utf16 {
    fn read(&mut self, source: &mut dyn Read, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.text.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            if source.take(1 << 12).read_to_end(&mut self.raw)? == 0 {
                if self.raw.is_empty() {
                    return Ok(0);
                }
                let error = Error::invalid("the UTF-16 text ends in the middle of a character");
                return Err(io::Error::other(error));
            }
            let pairs = self.raw.as_chunks().0.iter().copied();
            let mut units: Vec<u16> = match self.order {
                Order::Little => pairs.map(u16::from_le_bytes).collect(),
                Order::Big => pairs.map(u16::from_be_bytes).collect(),
            };
            units.pop_if(|last| (0xd800..0xdc00).contains(last));
            self.raw.drain(..2 * units.len());
            let is_ascii = units.iter().fold(0, |all, unit| all | unit) < 0x80;
            self.text = Cursor::new(if is_ascii {
                units.iter().map(|&unit| unit as u8).collect()
            } else {
                String::from_utf16_lossy(&units).into_bytes()
            });
        }
    }
}
