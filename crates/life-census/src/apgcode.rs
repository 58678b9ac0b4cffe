//! Catagolue's canonical codes, such as `xq4_153` for the glider.
//!
//! After its prefix a code is one phase in one orientation, cut into strips five rows high, with
//! a character for each column of a strip. Of all phases and orientations the shortest text is
//! taken, and of those the first in ASCII order.

use life_core::{Error, SparseGrid, Transform};

use crate::cells::{self, Cell};
use crate::orbit::Motion;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
const STRIP: u64 = 5;
/// The most empty columns that one `y` stands for.
const LONGEST_GAP: u64 = 39;
/// A text grows with the distance between cells, so without a bound it might never be written.
const LONGEST_TEXT: usize = 1 << 20;

/// The code of a board that repeats. It steps the board to the last phase.
pub(crate) fn repeating(board: &mut SparseGrid, motion: Motion) -> Result<String, Error> {
    let mut best = None;
    for age in 0..motion.period {
        if age > 0 {
            board.step()?;
        }
        try_phase(&cells::list(board)?, &mut best);
    }
    let (letter, number) = match motion.period {
        period if motion.is_moving() => ('q', period),
        1 => ('s', cells::population(board)),
        period => ('p', period),
    };
    Ok(match best {
        Some(text) => format!("x{letter}{number}_{text}"),
        None => format!("ov_{letter}{number}"),
    })
}

/// Replaces the best text so far by any better one of this phase.
///
/// Few are as short as the best, so each is measured before it is written.
fn try_phase(cells: &[Cell], best: &mut Option<String>) {
    let mut text = String::new();
    for transform in [Transform::Identity, Transform::Transpose] {
        // A text's columns are the rows of this list, so its cells come column by column.
        let cells = cells::turned(cells, transform);
        let last = cells.iter().fold(Cell::ORIGIN, |a, b| a.max_each(*b));
        let strips = last.x as u64 / STRIP + 1;
        if strips > LONGEST_TEXT as u64 {
            continue;
        }
        for (flips_rows, flips_columns) in
            [(false, false), (false, true), (true, false), (true, true)]
        {
            let dot = |index: usize| {
                let cell = cells[if flips_columns {
                    cells.len() - 1 - index
                } else {
                    index
                }];
                let row = if flips_rows { last.x - cell.x } else { cell.x } as u64;
                let column = if flips_columns {
                    last.y - cell.y
                } else {
                    cell.y
                } as u64;
                (row / STRIP, column, 1 << (row % STRIP))
            };
            let dots = || (0..cells.len()).map(dot);
            let most = best.as_ref().map_or(LONGEST_TEXT, String::len);
            if length(dots(), strips) > most as u64 {
                continue;
            }
            let mut dots: Vec<Dot> = dots().collect();
            dots.sort_unstable();
            write(&dots, &mut text);
            if (best.as_ref()).is_none_or(|best| (text.len(), &text) < (most, best)) {
                *best = Some(text.clone());
            }
        }
    }
}

/// A live cell as its strip, its column, and its bit of that column's character.
type Dot = (u64, u64, u8);

/// The characters that [`write`] takes for cells that come column by column.
fn length(dots: impl Iterator<Item = Dot>, strips: u64) -> u64 {
    // For each strip, the column after its last live one.
    let mut nexts = vec![0; strips as usize];
    let mut length = strips - 1;
    for (strip, column, _) in dots {
        let next = std::mem::replace(&mut nexts[strip as usize], column + 1);
        let gap = column.saturating_sub(next);
        let rest = gap % LONGEST_GAP;
        let for_gap = 2 * (gap / LONGEST_GAP) + u64::from(rest > 0) + u64::from(rest > 3);
        length = length.saturating_add(for_gap + u64::from(column >= next));
    }
    length
}

/// The code of an object whose population grows with this period.
pub(crate) fn growing(period: u64) -> String {
    format!("yl{period}")
}

/// Writes cells that come strip by strip.
fn write(dots: &[Dot], text: &mut String) {
    text.clear();
    let (mut strip, mut next) = (0, 0);
    for column in dots.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        while strip < column[0].0 {
            text.push('z');
            (strip, next) = (strip + 1, 0);
        }
        while next < column[0].1 {
            let gap = (column[0].1 - next).min(LONGEST_GAP);
            match gap {
                1 => text.push('0'),
                2 => text.push('w'),
                3 => text.push('x'),
                _ => text.extend(['y', DIGITS[gap as usize - 4].into()]),
            }
            next += gap;
        }
        let bits: usize = column.iter().map(|dot| usize::from(dot.2)).sum();
        text.push(DIGITS[bits].into());
        next += 1;
    }
}
