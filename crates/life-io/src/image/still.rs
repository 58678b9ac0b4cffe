//! One generation as a PNG.

use std::io::Write;
use std::path::Path;

use life_core::Stepper;
use png::{BitDepth, ColorType, Encoder, EncodingError, Filter};

use super::View;
use super::view::{Board, Subject};
use crate::{Error, memory, output};

const LONGEST_SIDE: u64 = 1_000_000;
const MOST_PIXELS: u64 = 1 << 28;

/// Saves a view of a board as a PNG. Like [`save`](crate::save), it replaces a file whole or not at
/// all.
///
/// It takes the time of [`Stepper::render`], plus time in proportion to the pixels. Memory is one
/// bit a pixel, the compressed picture, and 5 MiB.
///
/// # Errors
///
/// As [`write_png`], with the path.
///
/// # Examples
///
/// ```
/// use life_io::image::{View, save_png};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("soup.png");
/// let soup = life_io::life_core::Grid::random(100, 100, 0.5, 1)?;
/// save_png(&path, &soup, View::of(&soup).cell_size(4))?;
/// assert!(std::fs::read(path)?.starts_with(b"\x89PNG"));
/// # Ok::<(), life_io::Error>(())
/// ```
pub fn save_png(path: impl AsRef<Path>, board: &dyn Stepper, view: View) -> Result<(), Error> {
    output::save_with(path.as_ref(), |out| write_png(out, board, view))
}

/// Writes a view of a board as a PNG to any stream, and flushes it. It costs what [`save_png`] does.
///
/// # Errors
///
/// By [`kind`](Error::kind): `Invalid` for a picture without pixels, `Limit` for one of more than
/// 1,000,000 pixels a side or 2^28 in all, the board's own failure, or `Io`. Only `Io` leaves
/// anything written.
///
/// # Examples
///
/// ```
/// use life_io::ErrorKind;
/// use life_io::image::{View, write_png};
/// use life_io::life_core::Rect;
///
/// let glider = life_io::parse("bo$2bo$3o!")?.to_sparse()?;
/// let (plane, mut png) = (View::new(Rect::ALL), Vec::new());
/// assert_eq!(write_png(&mut png, &glider, plane).unwrap_err().kind(), ErrorKind::Limit);
/// write_png(&mut png, &glider, plane.fit(256, 256))?;
/// # Ok::<(), life_io::Error>(())
/// ```
pub fn write_png(mut out: impl Write, board: &dyn Stepper, view: View) -> Result<(), Error> {
    write(&mut out, &Board(board), view)
}

pub(super) fn write(out: &mut dyn Write, subject: &dyn Subject, view: View) -> Result<(), Error> {
    view.check("PNG", LONGEST_SIDE, MOST_PIXELS)?;
    let palette = subject.palette(view);
    let (depth, pixels_a_byte) = match palette.len() / 3 {
        ..=2 => (BitDepth::One, 8),
        _ => (BitDepth::Eight, 1),
    };
    let stride = view.width().div_ceil(pixels_a_byte) as usize;
    let mut bits = Vec::new();
    memory::reserve(&mut bits, stride * view.height() as usize)?;
    view.scan(subject, |line, repeats| {
        let start = bits.len();
        match depth {
            BitDepth::One => bits.extend(line.chunks(8).map(pack)),
            _ => bits.extend_from_slice(line),
        }
        for _ in 1..repeats {
            bits.extend_from_within(start..start + stride);
        }
    })?;
    let mut encoder = Encoder::new(out, view.width() as u32, view.height() as u32);
    encoder.set_depth(depth);
    encoder.set_palette(palette);
    encode(encoder, &bits).map_err(|error| match error {
        EncodingError::IoError(error) => error.into(),
        other => Error::invalid(other),
    })
}

/// Up to eight pixels, the first in the highest bit.
fn pack(pixels: &[u8]) -> u8 {
    pixels.iter().fold(0, |byte, pixel| byte << 1 | pixel) << (8 - pixels.len())
}

fn encode(mut encoder: Encoder<'_, &mut dyn Write>, bits: &[u8]) -> Result<(), EncodingError> {
    encoder.set_color(ColorType::Indexed);
    // Filters predict shades, and only scramble packed bits.
    encoder.set_filter(Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(bits)?;
    writer.finish()
}
