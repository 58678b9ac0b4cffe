//! Catagolue's canonical codes, such as `xq4_153` for the glider.
//!
//! After its prefix a code is one phase in one orientation, cut into strips five rows high, with
//! a character for each column of a strip. Of all phases and orientations the shortest text is
//! taken, and of those the first in ASCII order.

use life_core::{Error, SparseGrid};

use crate::cells::{self, Cell};
use crate::groups::Piles;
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
        try_phase(board, &mut best)?;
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
fn try_phase(board: &SparseGrid, best: &mut Option<String>) -> Result<(), Error> {
    cells::check_room(board, cells::population(board))?;
    let bounds = board.bounds().unwrap_or_default();
    let corner = Cell::new(bounds.left(), bounds.top());
    let mut cells = Vec::new();
    for tile in board.tiles() {
        cells::for_each_in_tile(&tile, |cell| cells.push(cell - corner));
    }
    let (width, height) = (bounds.width(), bounds.height());
    try_flips(&by_column(&cells, width), width, height, best);
    cells.iter_mut().for_each(|it| *it = Cell::new(it.y, it.x));
    try_flips(&by_column(&cells, height), height, width, best);
    Ok(())
}

/// The cells of a box that starts at the origin, sorted by `x`.
fn by_column(cells: &[Cell], width: u64) -> Vec<Cell> {
    if width > 4 * cells.len() as u64 {
        let mut cells = cells.to_vec();
        cells.sort_unstable_by_key(|cell| cell.x);
        return cells;
    }
    // With so few columns, a counting sort is the quickest.
    let columns: Vec<_> = cells.iter().map(|cell| cell.x as usize).collect();
    Piles::new(cells, &columns, width as usize).into_items()
}

/// Tries cells that come column by column: as they lie, and flipped in either way or in both.
fn try_flips(cells: &[Cell], width: u64, height: u64, best: &mut Option<String>) {
    let strips = height.div_ceil(STRIP);
    if strips > LONGEST_TEXT as u64 {
        return;
    }
    let mut text = String::new();
    for flips_rows in [false, true] {
        let dots = cells.iter().map(|cell| {
            let (x, y) = (cell.x as u64, cell.y as u64);
            let row = if flips_rows { height - 1 - y } else { y };
            (row / STRIP, x, 1 << (row % STRIP))
        });
        let lengths = lengths(dots.clone(), strips, width);
        for (flips_columns, length) in [false, true].into_iter().zip(lengths) {
            let most = best.as_ref().map_or(LONGEST_TEXT, String::len);
            if length > most as u64 {
                continue;
            }
            let mut dots: Vec<Dot> = dots.clone().collect();
            if flips_columns {
                dots.iter_mut().for_each(|dot| dot.1 = width - 1 - dot.1);
            }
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

/// The characters that [`write`] takes for cells that come column by column, and for the same cells
/// with the columns in reverse order. Those differ only in the gap with which each strip starts.
fn lengths(dots: impl Iterator<Item = Dot>, strips: u64, width: u64) -> [u64; 2] {
    const EMPTY: (u64, u64) = (u64::MAX, u64::MAX);

    // For each strip, its first live column and the column after its last.
    let mut spans = vec![EMPTY; strips as usize];
    let mut inner = strips - 1;
    for (strip, column, _) in dots {
        let (first, next) = spans[strip as usize];
        let length = gap_length(column.saturating_sub(next)) + u64::from(column + 1 != next);
        inner = inner.saturating_add(length);
        spans[strip as usize] = (first.min(column), column + 1);
    }
    let [mut forwards, mut backwards] = [inner; 2];
    for (first, next) in spans.into_iter().filter(|span| *span != EMPTY) {
        forwards = forwards.saturating_add(gap_length(first));
        backwards = backwards.saturating_add(gap_length(width - next));
    }
    [forwards, backwards]
}

/// The characters that stand for this many empty columns.
#[inline]
fn gap_length(columns: u64) -> u64 {
    let rest = columns % LONGEST_GAP;
    2 * (columns / LONGEST_GAP) + u64::from(rest > 0) + u64::from(rest > 3)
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

#[cfg(test)]
mod tests {
    use life_core::{Grid, Transform};

    use super::*;

    /// Thin boards have gaps of every length, and the thinnest have more columns than cells.
    #[test]
    fn measuring_first_gives_the_best_of_all_eight_texts() {
        for seed in 0..200 {
            let density = [0.3, 0.03, 0.004][seed % 3];
            let grid = Grid::random(90 + seed, 9 + seed % 7, density, seed as u64).unwrap();
            let board = SparseGrid::from_stepper(&grid).unwrap();
            let cells = cells::list(&board).unwrap();
            let texts = Transform::ALL.map(|transform| {
                let dot = |it: Cell| (it.y as u64 / STRIP, it.x as u64, 1 << (it.y as u64 % STRIP));
                let mut dots: Vec<Dot> = cells::turned(&cells, transform)
                    .into_iter()
                    .map(dot)
                    .collect();
                dots.sort_unstable();
                let mut text = String::new();
                write(&dots, &mut text);
                (text.len(), text)
            });
            if !cells.is_empty() {
                let mut best = None;
                try_phase(&board, &mut best).unwrap();
                assert_eq!(best, texts.into_iter().min().map(|(_, text)| text));
            }
        }
    }
}
