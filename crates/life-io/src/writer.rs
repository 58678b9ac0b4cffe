//! Writing a whole board.

use std::io::Write;
use std::path::Path;

use life_core::{Rect, Stepper, Topology, rows};

use crate::formats::encoder::RowEncoder;
use crate::formats::{life10x, macrocell, rle};
use crate::{Error, Format, Hint, Limits, Metadata, output};

/// Saves a board in the format that the path's extension [names](Format::from_path), with
/// gzip if `.gz` follows that.
///
/// The file is written beside the path, synced and renamed, so a failure leaves any old file as
/// it was. [`Format`] lists what each format keeps.
///
/// - The new file has the old one's owner, group, mode and, on Linux, ACL. Where the system refuses
///   one of those, it allows less than the old file did, never more. Other hard links keep the old
///   contents.
/// - Saving also works on a file system that lacks `fsync` or `chmod`.
/// - A symbolic link stays, and the file that it names is replaced or made.
/// - A device, a pipe or an open descriptor such as `/dev/stdout` is written to directly.
/// - A process that dies while saving leaves a hidden `.life-*.tmp` file, which the next save to
///   that path removes.
///
/// # Errors
///
/// `Unsupported` for an unknown extension, and as [`Writer::write`].
///
/// # Examples
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("soup.csv");
/// let soup = life_io::life_core::Grid::random(40, 30, 0.5, 1)?;
/// life_io::save(&path, &soup)?;
/// assert_eq!(life_io::open(&path)?.to_grid()?, soup);
/// # Ok::<(), life_io::Error>(())
/// ```
pub fn save(path: impl AsRef<Path>, board: &dyn Stepper) -> Result<(), Error> {
    let path = path.as_ref();
    Writer::new(Format::for_saving(path)?).save(path, board)
}

/// A board as text. A string cannot hold binary data, so [`Format::Pbm`] is written as
/// [`Format::PbmPlain`], and [`Format::Npy`] as [`Format::Json`].
///
/// # Errors
///
/// As [`Writer::write`].
///
/// # Examples
///
/// ```
/// use life_io::Format;
///
/// let grid = life_io::parse("#.\n.#")?.to_grid()?;
/// assert_eq!(life_io::to_string(&grid, Format::Json)?, "[[1,0],\n [0,1]]\n");
/// # Ok::<(), life_io::Error>(())
/// ```
pub fn to_string(board: &dyn Stepper, format: Format) -> Result<String, Error> {
    Writer::new(format).to_string(board)
}

/// Writes boards in a format of your choice, with a name and comments.
///
/// A format that spells out every cell, such as CSV, holds the whole of a bounded board. For an
/// unbounded board it holds the box round the live cells, or one dead cell if none lives.
///
/// # Examples
///
/// ```
/// use life_io::{Format, Writer};
///
/// let grid = life_io::parse("#.#")?.to_grid()?;
/// let mut bytes = Vec::new();
/// Writer::new(Format::Pbm).write(&mut bytes, &grid)?;
/// assert_eq!(bytes, b"P4\n3 1\n\xa0");
/// # Ok::<(), life_io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Writer {
    format: Format,
    metadata: Metadata,
    limits: Limits,
}

impl Writer {
    /// A writer of this format, with no metadata and the default [`Limits`].
    pub fn new(format: Format) -> Writer {
        Writer {
            format,
            metadata: Metadata::default(),
            limits: Limits::default(),
        }
    }

    /// Adds a name, an author and comments, in the formats that can hold them.
    #[must_use]
    pub fn metadata(self, metadata: &Metadata) -> Writer {
        Writer {
            metadata: metadata.clone(),
            ..self
        }
    }

    /// Sets the limits. An unbounded board is refused if it would exceed [`Limits::area`] or
    /// [`Limits::cells`] when written out. For example, two gliders that are far apart would make a
    /// huge CSV file. A bounded board is always written.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Writer {
        Writer { limits, ..self }
    }

    /// Writes to any stream, which needs no buffering, and flushes it.
    ///
    /// # Errors
    ///
    /// By [`kind`](Error::kind):
    ///
    /// - `Unsupported` if the format is read only, or cannot hold a board with a side of 0.
    /// - `Limit` if the board passes the [limits](Self::limits), or the system refuses memory.
    /// - `Board` if the board fails, or gives runs or rows that break [`Stepper`]'s rules.
    /// - `Io` if the stream fails.
    pub fn write(&self, mut out: impl Write, board: &dyn Stepper) -> Result<(), Error> {
        self.write_as(self.format, &mut out, board)
    }

    /// Writes a file, whatever its extension, with gzip if its name ends in `.gz`. Like [`save`],
    /// it replaces a file whole or not at all.
    ///
    /// # Errors
    ///
    /// As [`write`](Self::write), with the path.
    pub fn save(&self, path: impl AsRef<Path>, board: &dyn Stepper) -> Result<(), Error> {
        output::save_with(path.as_ref(), |out| self.write_as(self.format, out, board))
    }

    /// Writes to a string, as [`to_string`] does.
    ///
    /// # Errors
    ///
    /// As [`write`](Self::write).
    pub fn to_string(&self, board: &dyn Stepper) -> Result<String, Error> {
        let format = match self.format {
            Format::Pbm => Format::PbmPlain,
            Format::Npy => Format::Json,
            text => text,
        };
        let mut text = output::Memory::default();
        self.write_as(format, &mut text, board)?;
        String::from_utf8(text.0).map_err(Error::invalid)
    }

    fn write_as(
        &self,
        format: Format,
        out: &mut dyn Write,
        board: &dyn Stepper,
    ) -> Result<(), Error> {
        let write = match format {
            Format::Rle => rle::write,
            Format::Life105 => life10x::write_105,
            Format::Life106 => life10x::write_106,
            Format::Macrocell => macrocell::write,
            _ if !format.is_writable() => {
                return Err(Error::unsupported(format_args!(
                    "{format} can be read, but not written"
                )));
            }
            _ => return self.write_rows(format, out, board),
        };
        if format != Format::Macrocell && board.topology() == Topology::Unbounded {
            let fits = self.limits.check_cells(board.population());
            fits.map_err(|error| error.with_hint(Hint::WriteMacrocell))?;
        }
        let mut out = output::Buffered(Default::default(), out);
        write(board, &self.metadata, &mut out)?;
        Ok(out.flush()?)
    }

    fn write_rows(
        &self,
        format: Format,
        out: &mut dyn Write,
        board: &dyn Stepper,
    ) -> Result<(), Error> {
        let area = match board.topology() {
            Topology::Unbounded => {
                let area = board.bounds().unwrap_or(Rect::new(0, 0, 1, 1));
                let fits = self.limits.check_area(area.width(), area.height());
                fits.map_err(|error| error.with_hint(Hint::WriteRleOrMacrocell))?;
                area
            }
            bounded => bounded.area(),
        };
        let (width, height) = (area.width(), area.height());
        let width =
            usize::try_from(width).map_err(|_| life_core::Error::TooLarge { width, height })?;
        let mut encoder = RowEncoder::new(format, width, Some(height), &self.metadata)?;
        rows::try_for_each_row(board, area, |_, row| Ok(encoder.write_row(row, out)?))?;
        encoder.finish(out)?;
        Ok(out.flush()?)
    }
}
