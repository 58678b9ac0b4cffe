//! Catagolue's canonical codes, such as `xq4_153` for the glider.
//!
//! After its prefix a code is one phase in one orientation, cut into strips five rows high, with
//! a character for each column of a strip. Of all phases and orientations the shortest text is
//! taken, and of those the first in ASCII order.

use life_core::Transform;

use crate::cells::Cell;
use crate::orbit::Motion;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
const STRIP: u64 = 5;
/// The most empty columns that one `y` stands for.
const LONGEST_GAP: u64 = 39;
/// A text grows with the distance between cells, so without a bound it might never be written.
const LONGEST_TEXT: usize = 1 << 20;

/// The best text of the phases so far.
#[derive(Default)]
pub(crate) struct Encoder {
    best: Option<String>,
    population: usize,
}

impl Encoder {
    pub(crate) fn add_phase(&mut self, cells: &[Cell]) {
        self.population = cells.len();
        let (mut columns, mut text) = (Vec::with_capacity(cells.len()), String::new());
        for transform in Transform::ALL {
            let turned = || cells.iter().map(|cell| transform.apply(cell.x, cell.y));
            let (left, top) = turned().fold((i64::MAX, i64::MAX), |(left, top), (x, y)| {
                (left.min(x), top.min(y))
            });
            columns.clear();
            columns.extend(turned().map(|(x, y)| {
                let y = y.abs_diff(top);
                (y / STRIP, x.abs_diff(left), 1 << (y % STRIP))
            }));
            columns.sort_unstable();
            let most = self.best.as_ref().map_or(LONGEST_TEXT, String::len);
            if write(&columns, most, &mut text).is_some()
                && (self.best.as_ref()).is_none_or(|best| (text.len(), &text) < (most, best))
            {
                self.best = Some(text.clone());
            }
        }
    }

    pub(crate) fn finish(self, motion: Motion) -> String {
        let (letter, number) = match motion.period {
            period if motion.is_moving() => ('q', period),
            1 => ('s', self.population as u64),
            period => ('p', period),
        };
        match self.best {
            Some(text) => format!("x{letter}{number}_{text}"),
            None => format!("ov_{letter}{number}"),
        }
    }
}

/// The code of an object whose population grows with this period.
pub(crate) fn growing(period: u64) -> String {
    format!("yl{period}")
}

/// Writes cells given as `(strip, column, bit)` in order, unless that takes over `most` characters.
fn write(cells: &[(u64, u64, u8)], most: usize, text: &mut String) -> Option<()> {
    text.clear();
    let mut push = |character: u8| (text.len() < most).then(|| text.push(character.into()));
    let (mut strip, mut next) = (0, 0);
    for column in cells.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        while strip < column[0].0 {
            push(b'z')?;
            (strip, next) = (strip + 1, 0);
        }
        while next < column[0].1 {
            let gap = (column[0].1 - next).min(LONGEST_GAP);
            match gap {
                1 => push(b'0')?,
                2 => push(b'w')?,
                3 => push(b'x')?,
                _ => push(b'y').and_then(|()| push(DIGITS[gap as usize - 4]))?,
            }
            next += gap;
        }
        push(DIGITS[column.iter().map(|cell| usize::from(cell.2)).sum::<usize>()])?;
        next += 1;
    }
    Some(())
}
