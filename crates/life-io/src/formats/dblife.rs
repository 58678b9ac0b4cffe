//! David Bell's format: plaintext with repeat counts, such as `23.O15.3O`.

use super::{Indent, number};
use crate::input::{Line, Text, first_character};
use crate::metadata::{Marks, Notes};
use crate::pattern::{Cells, Pen};
use crate::{Error, Format, Pattern};

pub(crate) fn read(input: &mut Text<'_>) -> Result<Pattern, Error> {
    let (mut pen, mut notes) = (
        Pen::new(0, 0, input.limits)?,
        Notes::wrapped_at(Marks::LONG_LINE),
    );
    let mut indent = Indent::default();
    loop {
        let dead_rows = input.skip_blank_lines()?;
        let Some(line) = input.next_line()? else {
            return Ok(Pattern::new(
                Format::Dblife,
                Cells::Patches(pen.finish()?),
                notes.metadata,
            ));
        };
        let mut live_runs = 0;
        let mut read_line = || {
            pen.next_row(0, dead_rows)?;
            match line.text.trim_ascii() {
                [b'!', comment @ ..] => return notes.labelled(comment),
                // A command, such as `6k@!`, which Golly counts as a dead row.
                [.., b'@', b'!'] => {}
                [] => {}
                row => {
                    indent.check(line)?;
                    read_row(line, row, &mut pen)?;
                    live_runs = memchr::memchr3_iter(b'O', b'o', b'*', row).count();
                }
            }
            pen.next_row(0, 1)
        };
        read_line().map_err(|error| error.on_line(line.number))?;
        input.count_cells(live_runs);
    }
}

fn read_row(line: Line<'_>, mut rest: &[u8], pen: &mut Pen) -> Result<(), Error> {
    while !rest.is_empty() {
        let (digits, after) =
            rest.split_at(rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
        let count = match digits {
            [] => 1,
            _ => number(digits)
                .filter(|&count| count > 0)
                .ok_or_else(|| line.expected("a count from 1 to 2^64 - 1", digits))?,
        };
        match after.first() {
            Some(b'.') => pen.draw(count, false)?,
            Some(b'O' | b'o' | b'*') => pen.draw(count, true)?,
            _ => return Err(line.expected("`O` or `.`", first_character(after))),
        }
        rest = &after[1..];
    }
    Ok(())
}
