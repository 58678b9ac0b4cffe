//! Files that appear whole or not at all.

mod draft;
mod path;

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use self::draft::Draft;
pub use self::draft::abandon_saves;
use crate::format::is_gzip;
use crate::{Error, memory};

/// Runs `write` on a [`StagedFile`] and commits it. Every error names `path`.
pub(crate) fn save_with(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut file = StagedFile::create(path)?;
    write(&mut file).map_err(|error| error.in_file(path))?;
    file.commit()
}

/// An unbuffered file, written beside its path and renamed over it by [`commit`](Self::commit).
/// Dropping it sooner leaves nothing behind. A name that ends in `.gz` is compressed.
pub(crate) struct StagedFile {
    encoder: Encoder,
    /// A device, a pipe or an open descriptor has none, and is written directly.
    draft: Option<Draft>,
    path: PathBuf,
}

enum Encoder {
    Plain(File),
    #[cfg(feature = "gzip")]
    Gzip(Box<flate2::write::GzEncoder<File>>),
}

impl StagedFile {
    pub(crate) fn create(path: &Path) -> Result<StagedFile, Error> {
        if is_gzip(path) && !cfg!(feature = "gzip") {
            return Err(
                Error::unsupported("writing gzip needs life-io's `gzip` feature").in_file(path),
            );
        }
        let (file, draft) = path::open(path).map_err(|error| Error::from(error).in_file(path))?;
        let encoder = match file {
            #[cfg(feature = "gzip")]
            file if is_gzip(path) => Encoder::Gzip(Box::new(flate2::write::GzEncoder::new(
                file,
                Default::default(),
            ))),
            file => Encoder::Plain(file),
        };
        Ok(StagedFile {
            encoder,
            draft,
            path: path.into(),
        })
    }

    /// Syncs the data, then gives the file its name.
    pub(crate) fn commit(self) -> Result<(), Error> {
        let commit = || {
            self.encoder.finish()?;
            self.draft.map_or(Ok(()), Draft::commit)
        };
        commit().map_err(|error: io::Error| Error::from(error).in_file(&*self.path))
    }
}

impl Encoder {
    fn finish(self) -> io::Result<()> {
        match self {
            Encoder::Plain(_) => Ok(()),
            #[cfg(feature = "gzip")]
            Encoder::Gzip(encoder) => encoder.finish().map(drop),
        }
    }
}

impl Write for StagedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.encoder {
            Encoder::Plain(file) => file.write(bytes),
            #[cfg(feature = "gzip")]
            Encoder::Gzip(encoder) => encoder.write(bytes),
        }
    }

    /// Nothing can be seen before the commit, which writes all that is held.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The caller's stream, or a file that appears when it is committed.
pub(crate) enum Target<W> {
    Stream(W),
    File(StagedFile),
}

impl<W: Write> Target<W> {
    pub(crate) fn out(&mut self) -> &mut dyn Write {
        match self {
            Target::Stream(out) => out,
            Target::File(file) => file,
        }
    }

    pub(crate) fn blame(&self, error: Error) -> Error {
        match self {
            Target::Stream(_) => error,
            Target::File(file) => error.in_file(&*file.path),
        }
    }

    /// Flushes a stream, or gives a file its name.
    pub(crate) fn commit(self) -> Result<(), Error> {
        match self {
            Target::Stream(mut out) => Ok(out.flush()?),
            Target::File(file) => file.commit(),
        }
    }
}

/// Bytes in memory, where a refused allocation is an error and not an abort.
#[derive(Default)]
pub(crate) struct Memory(pub(crate) Vec<u8>);

impl Write for Memory {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        memory::reserve(&mut self.0, bytes.len()).map_err(io::Error::other)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Output is passed on in pieces of about this many bytes.
pub(crate) const PIECE: usize = 128 << 10;

/// Like `BufWriter`, whose allocation cannot fail but by an abort. Only `flush` writes the last piece.
pub(crate) struct Buffered<'a>(pub(crate) Memory, pub(crate) &'a mut dyn Write);

impl Buffered<'_> {
    fn pass_on(&mut self) -> io::Result<()> {
        let Buffered(Memory(pending), out) = self;
        out.write_all(pending).map(|()| pending.clear())
    }
}

impl Write for Buffered<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.0.len() + bytes.len() > PIECE {
            self.pass_on()?;
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.pass_on()?;
        self.1.flush()
    }
}
