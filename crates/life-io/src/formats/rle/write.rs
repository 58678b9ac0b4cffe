//! Writing RLE.

use std::io::{self, Write};

use life_core::{Rect, Run, Stepper};

use crate::formats::try_for_each_run;
use crate::metadata::Marks;
use crate::pattern::Universe;
use crate::{Error, Metadata};

const LINE_LENGTH: usize = Marks::RLE.line;

pub(crate) fn write(
    board: &dyn Stepper,
    metadata: &Metadata,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let (rule, dx, dy) = Universe::describe(board)?;
    let heading = Heading {
        rule,
        generation: board.generation(),
        area: life_core::frame(board),
        shift: (dx, dy),
        needs_position: false,
    };
    let mut runs = RunWriter::begin(&heading, metadata, out)?;
    try_for_each_run(board, heading.area, |run| runs.add(run, b'b', [b'o']))?;
    Ok(runs.finish()?)
}

/// What the lines above the runs say.
pub(crate) struct Heading {
    pub(crate) rule: String,
    pub(crate) generation: u64,
    /// The cells that are written, and the move that takes them to Golly's coordinates.
    pub(crate) area: Rect,
    pub(crate) shift: (i64, i64),
    /// Whether to give the position even of an area at `(0, 0)` and generation 0.
    pub(crate) needs_position: bool,
}

/// Writes the live runs of an area, with the gaps between them.
pub(crate) struct RunWriter<'a> {
    lines: Lines<'a>,
    left: i64,
    /// The cell after the last run.
    x: i64,
    y: i64,
}

impl<'a> RunWriter<'a> {
    pub(crate) fn begin(
        heading: &Heading,
        metadata: &Metadata,
        out: &'a mut dyn Write,
    ) -> io::Result<Self> {
        let Heading {
            rule,
            generation,
            area,
            shift,
            ..
        } = heading;
        let (left, top) = (area.left(), area.top());
        let (x, y) = (left + shift.0, top + shift.1);
        // Golly honours this line only if it is the first.
        if *generation > 0 {
            writeln!(out, "#CXRLE Pos={x},{y} Gen={generation}")?;
        } else if (left, top) != (0, 0) || heading.needs_position {
            writeln!(out, "#CXRLE Pos={x},{y}")?;
        }
        metadata.write(&Marks::RLE, out)?;
        let (width, height) = (area.width(), area.height());
        writeln!(out, "x = {width}, y = {height}, rule = {rule}")?;
        let lines = Lines {
            line: [0; LINE_LENGTH + 1],
            length: 0,
            out,
        };
        Ok(RunWriter {
            lines,
            left,
            x: left,
            y: top,
        })
    }

    /// Adds the next run in reading order. `dead` is the tag of the gap before it.
    #[inline(always)]
    pub(crate) fn add<const N: usize>(
        &mut self,
        run: Run,
        dead: u8,
        tag: [u8; N],
    ) -> io::Result<()> {
        if run.y != self.y {
            self.lines.item(run.y.abs_diff(self.y), [b'$'])?;
            (self.x, self.y) = (self.left, run.y);
        }
        if run.x != self.x {
            self.lines.item(run.x.abs_diff(self.x), [dead])?;
        }
        self.x = run.x.wrapping_add_unsigned(run.len);
        self.lines.item(run.len, tag)
    }

    pub(crate) fn finish(mut self) -> io::Result<()> {
        self.lines.item(1, [b'!'])?;
        self.lines.end_line()
    }
}

/// Fills lines, and never splits an item.
struct Lines<'a> {
    line: [u8; LINE_LENGTH + 1],
    length: usize,
    out: &'a mut dyn Write,
}

impl Lines<'_> {
    #[inline]
    fn item<const N: usize>(&mut self, mut count: u64, tag: [u8; N]) -> io::Result<()> {
        let digits = if count < 10 {
            usize::from(count > 1)
        } else {
            count.ilog10() as usize + 1
        };
        if self.length + digits + N > LINE_LENGTH {
            self.end_line()?;
        }
        // The last digit is always stored, to save a branch. Where it is 1, the tag replaces it.
        let mut at = self.length + digits.max(1);
        loop {
            at -= 1;
            self.line[at] = b'0' + (count % 10) as u8;
            count /= 10;
            if count == 0 {
                break;
            }
        }
        self.line[self.length + digits..][..N].copy_from_slice(&tag);
        self.length += digits + N;
        Ok(())
    }

    fn end_line(&mut self) -> io::Result<()> {
        self.line[self.length] = b'\n';
        self.out
            .write_all(&self.line[..=std::mem::take(&mut self.length)])
    }
}
