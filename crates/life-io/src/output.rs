//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::Error;
use crate::format::is_gzip;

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
    /// The temporary name and the final one. A device or a pipe is written directly.
    rename: Option<(TempPath, PathBuf)>,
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
        let (file, rename) = stage(path).map_err(|error| Error::from(error).in_file(path))?;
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
            rename,
            path: path.into(),
        })
    }

    /// Syncs the data, then gives the file its name.
    pub(crate) fn commit(self) -> Result<(), Error> {
        let commit = || {
            let file = self.encoder.finish()?;
            let Some((temporary, target)) = self.rename else {
                return Ok(());
            };
            file.sync_all()?;
            drop(file);
            temporary.persist(target).map_err(|failure| failure.error)
        };
        commit().map_err(|error: io::Error| Error::from(error).in_file(&*self.path))
    }
}

fn stage(path: &Path) -> io::Result<(File, Option<(TempPath, PathBuf)>)> {
    let existing = fs::metadata(path).ok();
    if let Some(existing) = &existing {
        // A rename would replace even a file that may not be written.
        let file = File::options().write(true).open(path)?;
        if !existing.is_file() {
            return Ok((file, None));
        }
    }
    // A symbolic link stays, and the file that it points to is replaced.
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().unwrap_or(Path::new("."));
    let (file, temporary) = tempfile::Builder::new()
        .prefix(".life-")
        .suffix(".tmp")
        .make_in(folder, |name| File::create_new(name))?
        .into_parts();
    if let Some(existing) = existing {
        file.set_permissions(existing.permissions())?;
    }
    Ok((file, Some((temporary, target))))
}

impl Encoder {
    fn finish(self) -> io::Result<File> {
        match self {
            Encoder::Plain(file) => Ok(file),
            #[cfg(feature = "gzip")]
            Encoder::Gzip(encoder) => encoder.finish(),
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
        let refused = |_| io::Error::other(Error::limit("there is not enough memory for the text"));
        self.0.try_reserve(bytes.len()).map_err(refused)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
