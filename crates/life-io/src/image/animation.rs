//! A run as an animated GIF.

use std::fs::File;
use std::io::Write;
use std::ops::Range;
use std::path::Path;
use std::time::Duration;
use std::{fmt, mem};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use life_core::Stepper;

use super::View;
use super::view::{Board, Subject};
use crate::output::{StagedFile, Target};
use crate::{Error, memory};

const LONGEST_SIDE: u64 = u16::MAX as u64;
const MOST_PIXELS: u64 = 1 << 24;

/// Steps a board and saves the run as a GIF that loops. It has one frame of the board as it is, and
/// one after each generation, at ten frames a second. For another speed, or several generations a
/// frame, use a [`GifWriter`].
///
/// Like [`save`](crate::save), it replaces a file whole or not at all. Memory does not grow with
/// the number of frames.
///
/// # Errors
///
/// As [`GifWriter::create`], [`GifWriter::add_frame`] and [`Stepper::advance`]. The file is then as
/// it was, but **the board stays advanced**, at the last generation that it completed. To keep the
/// start, pass a [`try_clone`](Stepper::try_clone) of it.
///
/// # Examples
///
/// ```
/// use life_io::image::{View, save_gif};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("soup.gif");
/// let mut soup = life_io::life_core::Grid::random(64, 48, 0.4, 1)?;
/// let view = View::of(&soup).cell_size(4);
/// save_gif(&path, &mut soup, view, 30)?;
/// assert_eq!(soup.generation(), 30);
/// # Ok::<(), life_io::Error>(())
/// ```
pub fn save_gif(
    path: impl AsRef<Path>,
    board: &mut dyn Stepper,
    view: View,
    generations: u64,
) -> Result<(), Error> {
    let mut gif = GifWriter::create(path, view)?;
    gif.add_frame(board)?;
    for _ in 0..generations {
        board.step()?;
        gif.add_frame(board)?;
    }
    gif.finish()
}

/// Writes a GIF that loops, a frame at a time.
///
/// Each frame is written as soon as it is added, and holds only the box that has changed. Memory is
/// about three bytes for each pixel of one frame. Call [`finish`](Self::finish) after the last.
///
/// # Examples
///
/// ```
/// use life_io::image::{GifWriter, View};
/// use life_io::life_core::{Rect, Stepper};
/// use std::time::Duration;
///
/// let mut glider = life_io::parse("bo$2bo$3o!")?.to_sparse()?;
/// let view = View::new(Rect::new(0, 0, 20, 20)).cell_size(10);
/// let mut bytes = Vec::new();
/// let mut gif = GifWriter::new(&mut bytes, view)?.delay(Duration::from_millis(250));
/// for _ in 0..18 {
///     gif.add_frame(&glider)?;
///     glider.advance(4)?;
/// }
/// gif.finish()?;
/// assert!(bytes.starts_with(b"GIF89a"));
/// # Ok::<(), life_io::Error>(())
/// ```
#[must_use = "nothing is complete until `finish` is called"]
pub struct GifWriter<W = File> {
    output: Result<Target<W>, Error>,
    /// It writes to memory, because when it is dropped it would make a cut run look complete.
    encoder: Encoder<Vec<u8>>,
    view: View,
    centiseconds: u16,
    /// The pixels of the last frame; none before the first.
    shown: Vec<u8>,
    /// The colours of those pixels.
    palette: Vec<u8>,
}

/// Passes encoded bytes on. After a failure it holds the error in place of the target.
fn send<W: Write>(
    output: &mut Result<Target<W>, Error>,
    bytes: Result<Vec<u8>, EncodingError>,
) -> Result<(), Error> {
    let target = output.as_mut().map_err(|error| error.duplicate())?;
    let sent = bytes
        .map_err(Error::limit)
        .and_then(|bytes| Ok(target.out().write_all(&bytes)?));
    sent.map_err(|error| target.blame(error))
        .inspect_err(|error| *output = Err(error.duplicate()))
}

impl GifWriter<File> {
    /// Writes to a file, which appears only at [`finish`](Self::finish). Until then, and after
    /// any failure, an old file stays as it was.
    ///
    /// # Errors
    ///
    /// As [`GifWriter::new`], or `Io`, with the path.
    pub fn create(path: impl AsRef<Path>, view: View) -> Result<GifWriter, Error> {
        let path = path.as_ref();
        GifWriter::to(Target::File(StagedFile::create(path)?), view)
            .map_err(|error| error.in_file(path))
    }
}

impl<W: Write> GifWriter<W> {
    /// Writes to any stream, which needs no buffering.
    ///
    /// # Errors
    ///
    /// By [`kind`](Error::kind): `Invalid` for a picture without pixels, or `Limit` for one of
    /// more than 65,535 pixels a side or 2^24 in all.
    pub fn new(out: W, view: View) -> Result<GifWriter<W>, Error> {
        GifWriter::to(Target::Stream(out), view)
    }

    /// Sets how long each frame added from now on is shown. The default is 100 ms.
    ///
    /// It is rounded to hundredths of a second. The shortest is 20 ms, because browsers slow down a
    /// GIF that is any faster. The longest is 655.35 s, which is the most that the format can hold.
    pub fn delay(self, delay: Duration) -> GifWriter<W> {
        GifWriter {
            centiseconds: ((delay.as_millis() + 5) / 10).clamp(2, u16::MAX.into()) as u16,
            ..self
        }
    }

    /// Adds a frame that shows the board as it is. It takes the time of [`Stepper::render`], plus
    /// time in proportion to the pixels.
    ///
    /// # Errors
    ///
    /// If the board fails or memory is refused, nothing has changed, and you may try again. After
    /// an `Io` error, every later call fails.
    pub fn add_frame(&mut self, board: &dyn Stepper) -> Result<(), Error> {
        self.add(&Board(board))
    }

    pub(super) fn add(&mut self, subject: &dyn Subject) -> Result<(), Error> {
        let palette = subject.palette(self.view);
        let (width, height) = (self.view.width() as usize, self.view.height() as usize);
        let mut pixels = Vec::new();
        memory::reserve(&mut pixels, width * height)?;
        self.view.scan(subject, |line, repeats| {
            (0..repeats).for_each(|_| pixels.extend_from_slice(line));
        })?;
        let (columns, rows) = if palette != self.palette {
            (0..width, 0..height)
        } else {
            // A frame must have a pixel, even if it only passes the time.
            changed(&self.shown, &pixels, width).unwrap_or((0..1, 0..1))
        };
        let lines = pixels.chunks_exact(width).take(rows.end).skip(rows.start);
        let mut patch = Vec::new();
        memory::reserve(&mut patch, columns.len() * rows.len())?;
        lines.for_each(|line| patch.extend_from_slice(&line[columns.clone()]));
        let encoded = self.encoder.write_frame(&Frame {
            delay: self.centiseconds,
            dispose: DisposalMethod::Keep,
            left: columns.start as u16,
            top: rows.start as u16,
            width: columns.len() as u16,
            height: rows.len() as u16,
            palette: (palette != self.view.palette()).then(|| palette.clone()),
            buffer: patch.into(),
            ..Frame::default()
        });
        self.shown = pixels;
        self.palette = palette;
        send(
            &mut self.output,
            encoded.map(|()| mem::take(self.encoder.get_mut())),
        )
    }

    /// Writes the last bytes and flushes them. A file is synced, and appears only now.
    ///
    /// # Errors
    ///
    /// `Invalid` if no frame was added, `Io`, or an earlier failure to write.
    pub fn finish(mut self) -> Result<(), Error> {
        if self.shown.is_empty() {
            return Err(Error::invalid("a GIF needs a frame, but none was added"));
        }
        send(&mut self.output, self.encoder.into_inner())?;
        self.output?.commit()
    }

    fn to(target: Target<W>, view: View) -> Result<GifWriter<W>, Error> {
        view.check("GIF", LONGEST_SIDE, MOST_PIXELS)?;
        let (width, height) = (view.width() as u16, view.height() as u16);
        let mut encoder =
            Encoder::new(Vec::new(), width, height, &view.palette()).map_err(Error::limit)?;
        encoder.set_repeat(Repeat::Infinite).map_err(Error::limit)?;
        Ok(GifWriter {
            output: Ok(target),
            encoder,
            view,
            centiseconds: 10,
            shown: Vec::new(),
            palette: Vec::new(),
        })
    }
}

/// The columns and rows of the tightest box round the pixels that differ.
fn changed(old: &[u8], new: &[u8], width: usize) -> Option<(Range<usize>, Range<usize>)> {
    let lines = old.chunks_exact(width).zip(new.chunks_exact(width));
    let spans = lines.enumerate().filter_map(|(y, (old, new))| {
        let differs = |&x: &usize| old[x] != new[x];
        let span = (0..width).find(differs)?..(0..width).rfind(differs)? + 1;
        Some((span, y..y + 1))
    });
    spans.reduce(|(columns, rows), (span, row)| {
        let columns = columns.start.min(span.start)..columns.end.max(span.end);
        (columns, rows.start..row.end)
    })
}

impl<W> fmt::Debug for GifWriter<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GifWriter")
            .field("view", &self.view)
            .field("centiseconds", &self.centiseconds)
            .finish_non_exhaustive()
    }
}
