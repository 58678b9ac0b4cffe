//! Undoing gzip and UTF-16, so that the parsers see only UTF-8 or raw bytes.

use std::io::{self, Chain, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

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
    text: DecodeReaderBytes<Peeked<Unzipped<R>>, Vec<u8>>,
    /// Whether it is a binary PBM or a numpy array, in which a carriage return ends no line.
    pub(super) is_raster: bool,
    pub(super) is_compressed: bool,
    /// Shared with the [`Counted`] inside `text`, which cannot be reached from here.
    raw_bytes: Arc<AtomicU64>,
}

impl<R: Read> Decoder<R> {
    pub(super) fn new(source: R) -> Result<Decoder<R>, Error> {
        let raw_bytes = Arc::default();
        let bytes = Arc::clone(&raw_bytes);
        let unzipped = Unzipped::new(Counted { source, bytes })?;
        let is_compressed = !matches!(unzipped, Unzipped::Plain(_));
        let source = peek(unzipped)?;
        let start = start_of(&source);
        Ok(Decoder {
            is_raster: matches!(
                start,
                [b'P', b'4', b' ' | b'\t'..=b'\r' | b'#', ..] | b"\x93NUM"
            ),
            is_compressed,
            raw_bytes,
            text: DecodeReaderBytesBuilder::new()
                .encoding(unmarked_encoding(start)?)
                .utf8_passthru(true)
                .strip_bom(true)
                .build(source),
        })
    }

    /// The bytes taken from the stream so far, before any decoding.
    pub(super) fn raw_bytes(&self) -> u64 {
        self.raw_bytes.load(Ordering::Relaxed)
    }
}

/// What the first four bytes tell that the decoder does not see: UTF-16 with no byte-order mark,
/// and UTF-32, whose mark starts like UTF-16's.
fn unmarked_encoding(start: &[u8]) -> Result<Option<&'static encoding_rs::Encoding>, Error> {
    match start {
        [1..=127, 0, 1..=127, 0] => Ok(Some(encoding_rs::UTF_16LE)),
        [0, 1..=127, 0, 1..=127] => Ok(Some(encoding_rs::UTF_16BE)),
        [0xff, 0xfe, 0, 0] | [0, 0, 0xfe, 0xff] => Err(Error::unsupported(
            "the text is UTF-32; save it as UTF-8 or UTF-16",
        )),
        _ => Ok(None),
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.text.read(buffer)
    }
}

struct Counted<R> {
    source: R,
    bytes: Arc<AtomicU64>,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.source.read(buffer) {
                Ok(count) => {
                    self.bytes.fetch_add(count as u64, Ordering::Relaxed);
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
