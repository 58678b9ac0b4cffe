//! Writing RLE.

use std::io::{self, Write};

use life_core::Stepper;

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
    let area = life_core::frame(board);
    // Golly honours this line only if it is the first.
    match (area.left(), area.top(), board.generation()) {
        (0, 0, 0) => {}
        (x, y, 0) => writeln!(out, "#CXRLE Pos={x},{y}")?,
        (x, y, generation) => writeln!(out, "#CXRLE Pos={},{} Gen={generation}", x + dx, y + dy)?,
    }
    metadata.write(&Marks::RLE, out)?;
    writeln!(
        out,
        "x = {}, y = {}, rule = {rule}",
        area.width(),
        area.height()
    )?;

    let mut lines = Lines {
        line: [0; LINE_LENGTH + 1],
        length: 0,
        out,
    };
    let (mut x, mut y) = (area.left(), area.top());
    try_for_each_run(board, area, |run| {
        if run.y != y {
            lines.item(run.y.abs_diff(y), b'$')?;
            (x, y) = (area.left(), run.y);
        }
        if run.x != x {
            lines.item(run.x.abs_diff(x), b'b')?;
        }
        x = run.x.wrapping_add_unsigned(run.len);
        lines.item(run.len, b'o')
    })?;
    lines.item(1, b'!')?;
    Ok(lines.end_line()?)
}

/// Fills lines, and never splits an item.
struct Lines<'a> {
    line: [u8; LINE_LENGTH + 1],
    length: usize,
    out: &'a mut dyn Write,
}

impl Lines<'_> {
    #[inline]
    fn item(&mut self, mut count: u64, tag: u8) -> io::Result<()> {
        let digits = if count < 10 {
            usize::from(count > 1)
        } else {
            count.ilog10() as usize + 1
        };
        if self.length + digits >= LINE_LENGTH {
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
        self.line[self.length + digits] = tag;
        self.length += digits + 1;
        Ok(())
    }

    fn end_line(&mut self) -> io::Result<()> {
        self.line[self.length] = b'\n';
        self.out
            .write_all(&self.line[..=std::mem::take(&mut self.length)])
    }
}
