//! The neighbourhoods of Larger than Life.

use std::ops::Range;

use crate::Error;
use crate::cursor::Cursor;

/// Which cells round a cell are counted.
pub(crate) struct Neighbors {
    pub(crate) range: usize,
    /// What follows `N`, in upper case.
    pub(super) letter: char,
    /// After `@`, the value of each hexadecimal digit.
    drawing: Vec<u8>,
}

impl Neighbors {
    pub(super) fn square(range: usize) -> Neighbors {
        Neighbors {
            range,
            letter: 'M',
            drawing: Vec::new(),
        }
    }

    /// Reads what follows `N` in the rule `name`.
    pub(super) fn read(text: &mut Cursor, range: usize, name: &str) -> Result<Neighbors, Error> {
        let letter = text
            .rest()
            .chars()
            .next()
            .unwrap_or(' ')
            .to_ascii_uppercase();
        if matches!(letter, 'W' | 'G') {
            return Err(Error::UnsupportedRule {
                name: name.into(),
                family: if letter == 'W' {
                    "weighted (NW)"
                } else {
                    "Gaussian (NG)"
                },
            });
        }
        if !"MNC2BD+X*#HA3L@".contains([letter]) {
            return Err(text.expected("a neighbourhood: one of M N C 2 B D + X * # H A 3 L @"));
        }
        text.take(1);
        let mut drawing = Vec::new();
        if letter == '@' {
            let start = *text;
            let digits = text.take_while(|c| c.is_ascii_hexdigit()).chars();
            drawing.extend(
                digits
                    .filter_map(|c| c.to_digit(16))
                    .map(|digit| digit as u8),
            );
            let needed = range * (range + 1);
            if drawing.len() != needed {
                return Err(start.fault(format!(
                    "a neighbourhood of range {range} takes {needed} hexadecimal digits, not {}",
                    drawing.len()
                )));
            }
            // This names the grid that Golly draws, and changes no count.
            let _ = text.accept("H");
        }
        Ok(Neighbors {
            range,
            letter,
            drawing,
        })
    }

    /// What follows `N`.
    pub(super) fn write(&self) -> String {
        let digits = self.drawing.iter();
        let digits = digits.filter_map(|digit| char::from_digit((*digit).into(), 16));
        [self.letter].into_iter().chain(digits).collect()
    }

    pub(crate) fn is_square(&self) -> bool {
        self.letter == 'M'
    }

    /// Whether the neighbourhood is upside down for the cells at which `x + y` is odd.
    pub(crate) fn is_triangular(&self) -> bool {
        self.letter == 'L'
    }

    /// The rows that the neighbourhood spans.
    pub(crate) fn side(&self) -> usize {
        2 * self.range + 1
    }

    /// The most columns from a cell to a neighbour.
    pub(crate) fn reach(&self) -> usize {
        self.range << usize::from(self.is_triangular())
    }

    /// Whether the cell at this offset is counted. The cell itself always is.
    pub(crate) fn contains(&self, x: i64, y: i64) -> bool {
        let range = self.range as i64;
        if y.abs() > range || x.abs() > self.reach() as i64 {
            return false;
        }
        let is_on_cross = x == 0 || y == 0;
        let is_on_saltire = x.abs() == y.abs();
        (x, y) == (0, 0)
            || match self.letter {
                'M' => true,
                'N' => x.abs() + y.abs() <= range,
                'C' => x * x + y * y <= range * range + range,
                '2' => x * x + y * y <= range * range,
                'B' => (x + y) % 2 != 0,
                'D' => (x + y) % 2 == 0,
                '+' => is_on_cross,
                'X' => is_on_saltire,
                '*' => is_on_cross || is_on_saltire,
                '#' => x.abs() == 1 || y.abs() == 1,
                'H' => (x - y).abs() <= range,
                'A' => is_on_cross || x == y,
                '3' => x == 0 && y < 0 || y == 0 && x < 0 || x == y && x > 0,
                'L' => x.abs() <= 2 * range - y.max(-1 - y),
                _ => {
                    let index = (y + range) * (2 * range + 1) + x + range;
                    let bit = (index - i64::from((y, x) > (0, 0))) as usize;
                    self.drawing[bit / 4] >> (3 - bit % 4) & 1 == 1
                }
            }
    }

    /// The columns from one cell of a run to the next: 2 on a checkerboard, and otherwise 1.
    pub(crate) fn spacing(&self) -> usize {
        if matches!(self.letter, 'B' | 'D') {
            2
        } else {
            1
        }
    }

    /// The counted cells as runs, each a row and its columns, from the top left of their box. A run's
    /// end is one spacing past its last cell.
    pub(super) fn runs(&self) -> Vec<(usize, Range<usize>)> {
        let (range, reach, spacing) = (self.range as i64, self.reach() as i64, self.spacing());
        let mut runs = Vec::new();
        for row in 0..=2 * self.range {
            let has = |column: usize| self.contains(column as i64 - reach, row as i64 - range);
            for start in (0..=2 * self.reach()).filter(|column| has(*column)) {
                if start < spacing || !has(start - spacing) {
                    let len = (start..)
                        .step_by(spacing)
                        .take_while(|column| has(*column))
                        .count();
                    runs.push((row, start..start + len * spacing));
                }
            }
        }
        runs
    }

    /// The number of cells counted, with the cell itself.
    pub(super) fn size(&self) -> u32 {
        let reach = self.reach() as i64;
        let in_row = |y| (-reach..=reach).filter(|x| self.contains(*x, y)).count() as u32;
        (-reach..=reach).map(in_row).sum()
    }
}
