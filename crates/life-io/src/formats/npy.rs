//! numpy's `.npy`: a header that is a Python dictionary, and then the cells, a row at a time
//! or, in Fortran order, a column at a time.

use std::io::{self, Write};

use super::{Stack, number};
use crate::bits::{Row, Symbols};
use crate::error::quoted;
use crate::input::{HEAD, Text};
use crate::{Error, Format, Metadata, Pattern};

pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";

/// How a cell is stored. Its bytes are compared, as a little-endian number, and never converted.
#[derive(Clone, Copy, Debug)]
struct Dtype {
    size: usize,
    one: u64,
    /// A float's sign bit, which leaves a zero a zero.
    sign: u64,
    /// Any byte but 0 is `True`. An array made from a picture holds 255.
    is_boolean: bool,
}

impl Dtype {
    /// From numpy's name for it, such as `<f8`.
    fn named(name: &[u8]) -> Option<Dtype> {
        let (is_big_endian, kind) = match name {
            [b'>', kind @ ..] => (true, kind),
            [b'<', kind @ ..] => (false, kind),
            [b'|' | b'=', kind @ ..] | kind => (cfg!(target_endian = "big"), kind),
        };
        let (size, one, sign): (u8, u64, u64) = match kind {
            b"b1" | b"?" => (1, 1, 0),
            [b'i' | b'u', size @ (b'1' | b'2' | b'4' | b'8')] => (size - b'0', 1, 0),
            b"f2" => (2, 0x3c00, 1 << 15),
            b"f4" => (4, 1_f32.to_bits().into(), 1 << 31),
            b"f8" => (8, 1_f64.to_bits(), 1 << 63),
            _ => return None,
        };
        let stored = |bits: u64| match is_big_endian {
            true => bits.swap_bytes() >> (64 - 8 * size),
            false => bits,
        };
        Some(Dtype {
            size: size.into(),
            one: stored(one),
            sign: stored(sign),
            is_boolean: matches!(kind, b"b1" | b"?"),
        })
    }

    /// Adds cells to `row`, up to any that is neither 0 nor 1.
    fn push_cells<const SIZE: usize>(self, bytes: &[u8], row: &mut Row) {
        for cell in bytes.as_chunks::<SIZE>().0 {
            let mut bits = [0; 8];
            bits[..SIZE].copy_from_slice(cell);
            let mut bits = u64::from_le_bytes(bits);
            if SIZE == 1 && self.is_boolean {
                bits = bits.min(1);
            }
            if (bits & !self.sign).min(bits ^ self.one) != 0 {
                return;
            }
            row.push(bits == self.one);
        }
    }
}

/// Whether the array that comes next is stored by columns. It consumes nothing.
pub(crate) fn is_by_columns(input: &mut Text<'_>) -> Result<bool, Error> {
    NpyRows::peek(input).map(|(rows, _)| rows.is_by_columns)
}

/// Reads an array that is stored by columns. It holds them all, at a bit a cell, to make the rows.
pub(crate) fn read_by_columns(input: &mut Text<'_>) -> Result<Pattern, Error> {
    let mut columns = NpyRows::open(input)?;
    let (width, height) = (columns.height as usize, columns.width);
    let limits = input.limits;
    let mut words = Vec::new();
    let mut cells = Row::default();
    while columns.next(input, &mut cells)?.is_some() {
        limits.check_area(columns.done, height as u64)?;
        limits.reserve(&mut words, cells.words().len(), 0)?;
        words.extend_from_slice(cells.words());
    }

    let mut stack = Stack::new(width, limits);
    // One word of each column, side by side, so that 64 rows are made from consecutive memory.
    let mut strip: Vec<u64> = Vec::new();
    limits.reserve(&mut strip, width, size_of_val(&*words))?;
    for y in 0..height {
        if y % 64 == 0 {
            strip.clear();
            strip.extend(words[y / 64..].iter().step_by(height.div_ceil(64)));
        }
        cells.clear();
        cells.reserve(width)?;
        for word in &strip {
            cells.push(word >> (y % 64) & 1 == 1);
        }
        stack.add(0, &cells, Format::Npy)?;
    }
    Ok(stack.finish(Format::Npy, Metadata::default()))
}

/// Reads the cells as they are stored. If that is by columns, its rows are the board's columns.
#[derive(Debug)]
pub(crate) struct NpyRows {
    dtype: Dtype,
    pub(crate) width: usize,
    height: u64,
    done: u64,
    is_by_columns: bool,
}

impl NpyRows {
    /// Reads the header.
    pub(crate) fn open(input: &mut Text<'_>) -> Result<NpyRows, Error> {
        let (rows, header_length) = NpyRows::peek(input)?;
        input.consume(header_length);
        Ok(rows)
    }

    /// Looks at the header, and gives its length too.
    fn peek(input: &mut Text<'_>) -> Result<(NpyRows, usize), Error> {
        let is_raster = input.is_raster();
        let head = input.peek(12 + HEAD)?;
        let (length, rest) = match head.strip_prefix(MAGIC).filter(|_| is_raster) {
            None => return Err(input.expected("numpy's `\\x93NUMPY`")),
            Some([1, _, a, b, rest @ ..]) => (u32::from_le_bytes([*a, *b, 0, 0]), rest),
            Some([2 | 3, _, a, b, c, d, rest @ ..]) => (u32::from_le_bytes([*a, *b, *c, *d]), rest),
            Some([version @ (0 | 4..), ..]) => {
                return Err(Error::unsupported(format_args!(
                    "the array has version {version} of numpy's format, and only 1 to 3 can be read"
                )));
            }
            Some(_) => (1, &[][..]),
        };
        let header = rest[..rest.len().min(HEAD)].get(..length as usize);
        let header =
            header.ok_or_else(|| Error::invalid("the array's header is cut short or too long"))?;
        let (dtype, [height, width], is_fortran) = read_header(header)?;
        let taken = head.len() - rest.len() + header.len();
        input.limits.check_raster(width, height)?;
        // With one row or one column, the two orders are the same.
        let is_by_columns = is_fortran && width > 1 && height > 1;
        let (width, height) = if is_by_columns {
            (height, width)
        } else {
            (width, height)
        };
        let rows = NpyRows {
            dtype,
            width: usize::try_from(width)
                .map_err(|_| life_core::Error::TooLarge { width, height })?,
            height,
            done: 0,
            is_by_columns,
        };
        Ok((rows, taken))
    }

    /// Turns a stored row and column into numpy's, which are the other way round in Fortran order.
    fn in_array(&self, row: u64, column: u64) -> (u64, u64) {
        if self.is_by_columns {
            (column, row)
        } else {
            (row, column)
        }
    }

    /// See [`RowParser::next`](super::RowParser::next).
    pub(crate) fn next(
        &mut self,
        input: &mut Text<'_>,
        row: &mut Row,
    ) -> Result<Option<u64>, Error> {
        let NpyRows {
            dtype,
            width,
            height,
            done,
            ..
        } = *self;
        if done == height {
            let shape = self.in_array(height, width as u64);
            return match input.peek_byte()? {
                None => Ok(None),
                Some(_) => Err(Error::invalid(format_args!(
                    "more follows the array of shape {shape:?}; keep one board in each file"
                ))),
            };
        }
        self.done += 1;
        row.clear();
        while row.width() < width {
            let before = row.width();
            let chunk = input.peek(if dtype.size == 1 {
                width - before
            } else {
                dtype.size
            })?;
            let count = (chunk.len() / dtype.size).min(width - before);
            let bytes = &chunk[..count * dtype.size];
            row.reserve(count)?;
            match dtype.size {
                1 if before == 0 && row.pack(bytes, Symbols::BYTES, None) => {}
                1 => dtype.push_cells::<1>(bytes, row),
                2 => dtype.push_cells::<2>(bytes, row),
                4 => dtype.push_cells::<4>(bytes, row),
                _ => dtype.push_cells::<8>(bytes, row),
            }
            if count == 0 || row.width() < before + count {
                let fault = if count == 0 {
                    "is missing, as the file ends"
                } else {
                    "is neither 0 nor 1"
                };
                let (y, x) = self.in_array(done, row.width() as u64);
                return Err(Error::invalid(format_args!(
                    "the array's element [{y}, {x}] {fault}"
                )));
            }
            input.skip(count * dtype.size);
            input.count_cells(count);
        }
        Ok(Some(0))
    }
}

/// `{'descr': '<f8', 'fortran_order': False, 'shape': (3, 4), }`, in any order. Gives the type,
/// the shape, and whether the order is Fortran's.
fn read_header(header: &[u8]) -> Result<(Dtype, [u64; 2], bool), Error> {
    let value = |key: &str| {
        let at = memchr::memmem::find(header, key.as_bytes())?;
        let rest = header.get(at + key.len() + 1..)?.trim_ascii_start();
        let rest = rest.strip_prefix(b":")?.trim_ascii_start();
        let (start, ends): (_, &[u8]) = match rest.first()? {
            b'\'' | b'"' => (1, &rest[..1]),
            b'(' => (1, b")"),
            _ => (0, b",}"),
        };
        let length = rest[start..].iter().position(|byte| ends.contains(byte))?;
        Some(rest[start..][..length].trim_ascii())
    };
    let damaged = |key| Error::invalid(format_args!("the array's header has no sound `{key}`"));
    let name = value("descr").ok_or_else(|| damaged("descr"))?;
    let dtype = Dtype::named(name).ok_or_else(|| {
        Error::unsupported(format_args!(
            "the array's dtype is {}, and no boolean, integer or float; save it with astype('uint8')",
            quoted(name)
        ))
    })?;
    let shape = value("shape").ok_or_else(|| damaged("shape"))?;
    let sides = shape.split(|&byte| byte == b',').map(<[u8]>::trim_ascii);
    // Python 2 wrote `3L`.
    let mut sides = sides.filter(|side| !side.is_empty()).map(|side| {
        number(side.strip_suffix(b"L").unwrap_or(side)).ok_or_else(|| damaged("shape"))
    });
    let (Some(height), Some(width), None) = (sides.next(), sides.next(), sides.next()) else {
        return Err(Error::unsupported(format_args!(
            "a board has two dimensions, but the array's shape is {}",
            quoted(shape)
        )));
    };
    match value("fortran_order") {
        Some(b"False") => Ok((dtype, [height?, width?], false)),
        Some(b"True") => Ok((dtype, [height?, width?], true)),
        _ => Err(damaged("fortran_order")),
    }
}

/// Version 1, padded as numpy pads it, so that the cells start at byte 128.
pub(super) fn write_header(width: usize, height: u64, out: &mut dyn Write) -> io::Result<()> {
    let fields =
        format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({height}, {width}), }}");
    out.write_all(MAGIC)?;
    out.write_all(&[1, 0, 118, 0])?;
    writeln!(out, "{fields:117}")
}
