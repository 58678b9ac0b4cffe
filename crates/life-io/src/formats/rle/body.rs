//! The runs of an RLE file.
//!
//! A dense pattern is almost all runs of one digit or none, in an order that no branch predictor
//! can learn. [`short_runs`] takes those without branching on them, [`usual_runs`] those of up
//! to two digits, and [`Body::step`] any byte at which both stop.

use std::ops::ControlFlow::{self, Break, Continue};

use memchr::memchr_iter;

use super::header::Header;
use crate::input::Text;
use crate::pattern::{Patches, Pen, States, Universe};
use crate::{Error, Limits};

/// The two spellings of runs.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    Rle,
    /// Each line starts `#L`, the first of two letters is `a` to `j`, and there is no `b`, `o` or `!`.
    MCell,
}

impl Dialect {
    /// What may come next, for a message.
    fn expected(self, count: Option<u64>) -> &'static str {
        match (self, count) {
            (Dialect::Rle, None) => "a count, `b`, `o`, `$` or `!`",
            (Dialect::Rle, Some(_)) => "`b`, `o` or `$` after the count",
            (Dialect::MCell, _) => "`.`, `$` or a state from `A`, on a line that starts `#L`",
        }
    }
}

/// Reads the runs up to `!` or the end, with their first cell at `(x, y)`.
pub(super) fn read(
    input: &mut Text<'_>,
    (x, y): (i64, i64),
    header: &mut Header,
    dialect: Dialect,
) -> Result<(Patches, States), Error> {
    let mut body = Body {
        dialect,
        pen: Pen::new(x, y, input.limits)?,
        states: States::default(),
        keeps_states: input.keeps_states && !header.universe.has_marked_cells(),
        limits: input.limits,
        left: x,
        universe: &header.universe,
        count: None,
        spaces: 0,
        rows_ended: 0,
        other_runs: 0,
    };
    let height = header.size.map_or(0, |(_, height)| height);
    loop {
        let text = input.peek(2)?;
        let (taken, stop) = body.take(text);
        let live_runs = body.live_runs_in(&text[..taken]);
        input.consume(taken);
        input.count_cells(live_runs);
        let (line, column) = input.place();
        match stop {
            Ok(Stop::More) => {}
            Ok(Stop::EndOfInput) if body.rows() < height => {
                return Err(input.blame(Error::invalid(format_args!(
                    "the file is cut short: it ends here with no `!`, after {} of its {height} rows",
                    body.rows()
                ))));
            }
            Ok(Stop::End | Stop::EndOfInput) => {
                let cells = body.pen.finish().map_err(|error| error.at(line, column))?;
                return Ok((cells, body.states));
            }
            Ok(Stop::Record(state)) => body.states.record(state, (line, column))?,
            Ok(Stop::Comment) if dialect == Dialect::MCell && column == 1 + body.spaces => {
                match input.peek(2)? {
                    [b'#', b'L', ..] => input.consume(2),
                    // A setting down here would come too late.
                    _ => return Err(input.expected("another line of cells, which starts `#L`")),
                }
                input.skip_while(|byte| byte == b' ')?;
                body.spaces = 0;
            }
            Ok(Stop::Comment) if column == 1 + body.spaces && body.count.is_none() => {
                if let Some(comment) = input.next_line()? {
                    header
                        .notes
                        .tagged(comment.text)
                        .map_err(|error| error.on_line(line))?;
                }
                body.spaces = 0;
            }
            Ok(Stop::Comment | Stop::Stray) => {
                return Err(input.expected(dialect.expected(body.count)));
            }
            Err(error) => return Err(error.at(line, column)),
        }
    }
}

/// Why [`Body::take`] stopped.
enum Stop {
    More,
    /// At the `!`.
    End,
    EndOfInput,
    Comment,
    Stray,
    /// At the tag of a state that is higher than any so far.
    Record(u64),
}

struct Body<'a> {
    dialect: Dialect,
    pen: Pen,
    states: States,
    /// Whether a state past 1 goes to `states`. If not, the rule must reduce it to dead or alive.
    keeps_states: bool,
    limits: Limits,
    left: i64,
    universe: &'a Universe,
    /// The digits so far. They may go on after a line break, as old programs wrapped anywhere.
    count: Option<u64>,
    /// The spaces and tabs just before the next byte.
    spaces: u64,
    /// The sum of the counts of `$`.
    rows_ended: u64,
    /// The runs that [`live_runs_in`](Self::live_runs_in) has yet to count, other than `o` and `A`.
    other_runs: usize,
}

impl Body<'_> {
    /// Takes bytes from `text`, which has fewer than two only at the end of the input.
    fn take(&mut self, text: &[u8]) -> (usize, Result<Stop, Error>) {
        if text.is_empty() {
            return (
                0,
                Ok(if self.count.is_some() {
                    Stop::Stray
                } else {
                    Stop::EndOfInput
                }),
            );
        }
        // The last byte waits, because a tag may have two.
        let (mut at, end) = (0, text.len().max(2) - 1);
        let has_usual_tags = self.dialect == Dialect::Rle && self.states.is_empty();
        while at < end {
            let is_short = LENGTHS[0][usize::from(text[at])] != HALT;
            if has_usual_tags && is_short && self.count.is_none() && self.spaces == 0 {
                match self
                    .pen
                    .draw_with(|cells| usual_runs(&text[at..end], cells))
                {
                    Ok(taken) => at += taken,
                    Err(error) => return (at, Err(error)),
                }
                if at == end {
                    break;
                }
            }
            match self.step(text[at], text.get(at + 1).copied()) {
                Ok(Continue(taken)) => at += taken,
                Ok(Break(stop)) => return (at, Ok(stop)),
                Err(error) => return (at, Err(error)),
            }
        }
        (at, Ok(Stop::More))
    }

    /// The runs in any state but 0, in the text that was just taken.
    fn live_runs_in(&mut self, text: &[u8]) -> usize {
        let usual = memchr_iter(b'o', text).count() + memchr_iter(b'A', text).count();
        usual + std::mem::take(&mut self.other_runs)
    }

    /// The rows that have been ended, or have a cell.
    fn rows(&self) -> u64 {
        let is_begun = self.pen.column() != self.left;
        self.rows_ended.saturating_add(is_begun.into())
    }

    /// Takes a digit, a tag or a space, and gives its length or the reason to stop.
    fn step(&mut self, byte: u8, next: Option<u8>) -> Result<ControlFlow<Stop, usize>, Error> {
        let letter = |capital: u8| u64::from(capital - b'A') + 1;
        let (state, length) = match (byte, next) {
            (b' ' | b'\t', _) => {
                self.spaces += 1;
                return Ok(Continue(1));
            }
            // A no-break space.
            (0xc2, Some(0xa0)) => {
                self.spaces += 1;
                return Ok(Continue(2));
            }
            (b'0'..=b'9', _) if self.spaces == 0 || self.count.is_none() => {
                let more = self
                    .count
                    .unwrap_or(0)
                    .checked_mul(10)
                    .and_then(|tens| tens.checked_add((byte - b'0').into()));
                self.count = Some(more.ok_or_else(|| {
                    Error::invalid("the count is larger than the plane, which is 2^63 cells across")
                })?);
                (None, 1)
            }
            (b'\n', _) => (None, 1),
            (b'$', _) => {
                let rows = self.take_count()?;
                self.pen.next_row(self.left, rows)?;
                self.rows_ended = self.rows_ended.saturating_add(rows);
                (None, 1)
            }
            (b'a'..=b'j', Some(capital @ b'A'..=b'X')) if self.dialect == Dialect::MCell => {
                (Some(24 * u64::from(byte - b'a' + 1) + letter(capital)), 2)
            }
            (b'a'..=b'z' | b'!', _) if self.dialect == Dialect::MCell => {
                return Ok(Break(Stop::Stray));
            }
            (b'b' | b'.', _) => (Some(0), 1),
            (b'p'..=b'y', Some(capital @ b'A'..=b'X')) => {
                (Some(24 * u64::from(byte - b'o') + letter(capital)), 2)
            }
            (b'o'..=b'z', _) => (Some(1), 1),
            (b'A'..=b'X', _) => (Some(letter(byte)), 1),
            (b'!', _) => return Ok(Break(Stop::End)),
            (b'#', _) => return Ok(Break(Stop::Comment)),
            _ => return Ok(Break(Stop::Stray)),
        };
        if let Some(state) = state {
            if self.keeps_states && self.states.is_record(state) {
                return Ok(Break(Stop::Record(state)));
            }
            let count = self.take_count()?;
            if self.keeps_states {
                self.pen.draw(count, state > 0)?;
                self.states.add_run(state as u8, count, &self.limits)?;
            } else {
                self.pen.draw(count, self.universe.is_alive(state)?)?;
            }
            if state > 0 && !matches!(byte, b'o' | b'A') {
                self.other_runs += 1;
            }
        }
        self.spaces = 0;
        Ok(Continue(length))
    }

    fn take_count(&mut self) -> Result<u64, Error> {
        match self.count.take() {
            Some(0) => Err(Error::invalid(
                "a count of 0 is ambiguous: some programs read it as 1",
            )),
            count => Ok(count.unwrap_or(1)),
        }
    }
}

/// In [`LENGTHS`]: a byte that [`short_runs`] leaves alone.
const HALT: u8 = u8::MAX;

/// The cells that a byte draws, by the digit before it, or 0 for none.
static LENGTHS: [[u8; 256]; 9] = {
    let mut lengths = [[HALT; 256]; 9];
    let mut digit = 0;
    while digit <= 8 {
        let length = if digit == 0 { 1 } else { digit as u8 };
        lengths[digit][b'b' as usize] = length;
        lengths[digit][b'.' as usize] = length;
        lengths[digit][b'o' as usize] = length;
        lengths[digit][b'A' as usize] = length;
        lengths[0][if digit == 0 {
            b'\n' as usize
        } else {
            b'0' as usize + digit
        }] = 0;
        digit += 1;
    }
    lengths
};

/// By byte: eight of the cells that it draws, and the row of [`LENGTHS`] for the next byte.
static EFFECTS: [([u8; 8], &[u8; 256]); 256] = {
    let mut effects = [([0; 8], &LENGTHS[0]); 256];
    effects[b'o' as usize].0 = [1; 8];
    effects[b'A' as usize].0 = [1; 8];
    let mut digit = 1;
    while digit <= 8 {
        effects[b'0' as usize + digit].1 = &LENGTHS[digit];
        digit += 1;
    }
    effects
};

/// Draws runs of up to 99 cells, a byte a cell, and gives the cells drawn and the bytes taken.
fn usual_runs(text: &[u8], cells: &mut [u8]) -> (usize, usize) {
    let (mut drawn, mut taken) = (0, 0);
    loop {
        let (more_cells, more_bytes) = short_runs(&text[taken..], &mut cells[drawn..]);
        (drawn, taken) = (drawn + more_cells, taken + more_bytes);
        let (count, tag, length) = match text[taken..] {
            [b'9', tag @ (b'b' | b'o'), ..] => (9, tag, 2),
            [
                tens @ b'1'..=b'9',
                ones @ b'0'..=b'9',
                tag @ (b'b' | b'o'),
                ..,
            ] => (usize::from(10 * (tens - b'0') + (ones - b'0')), tag, 3),
            _ => return (drawn, taken),
        };
        // The pen does better with a gap that comes first.
        let Some(target) = cells.get_mut(drawn..drawn + 112).filter(|_| drawn > 0) else {
            return (drawn, taken);
        };
        let (first, rest) = target.split_at_mut(32);
        first.fill(u8::from(tag == b'o'));
        if count > 32 {
            rest.fill(u8::from(tag == b'o'));
        }
        (drawn, taken) = (drawn + count, taken + length);
    }
}

/// The same for runs of up to eight cells.
///
/// Every byte stores eight cells and then moves on by its run's length, which for a digit is 0.
#[inline(never)]
fn short_runs(text: &[u8], cells: &mut [u8]) -> (usize, usize) {
    let (mut drawn, mut taken, mut lengths) = (0, 0, &LENGTHS[0]);
    for &byte in text {
        let length = lengths[usize::from(byte)];
        let Some(target) = cells.get_mut(drawn..drawn + 8).filter(|_| length != HALT) else {
            break;
        };
        let (eight, next_lengths) = &EFFECTS[usize::from(byte)];
        target.copy_from_slice(eight);
        (drawn, taken, lengths) = (drawn + usize::from(length), taken + 1, next_lengths);
    }
    // A last digit is left for its tag.
    (
        drawn,
        taken - usize::from(text[..taken].last().is_some_and(u8::is_ascii_digit)),
    )
}
