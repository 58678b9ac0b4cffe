//! Rows of cells as words, and the fast ways between them and text.

use crate::{Error, memory};

/// A row in the form that [`life_core::RowSource`] describes.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Row {
    words: Vec<u64>,
    width: usize,
}

impl Row {
    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    pub(crate) fn width(&self) -> usize {
        self.width
    }

    pub(crate) fn clear(&mut self) {
        self.words.clear();
        self.width = 0;
    }

    /// Makes room for this many more cells, so that adding them cannot abort.
    #[inline]
    pub(crate) fn reserve(&mut self, cells: usize) -> Result<(), Error> {
        memory::reserve(&mut self.words, cells / 64 + 1)
    }

    #[inline]
    pub(crate) fn push(&mut self, alive: bool) {
        self.push_bits(alive.into(), 1);
    }

    /// Adds the low `count` bits, which must not straddle a word.
    #[inline]
    pub(crate) fn push_bits(&mut self, bits: u64, count: usize) {
        match self.words.last_mut() {
            Some(last) if !self.width.is_multiple_of(64) => *last |= bits << (self.width % 64),
            _ => self.words.push(bits),
        }
        self.width += count;
    }

    /// Becomes the cells of `text`, if it holds nothing but `symbols`, with `separator`
    /// between them if there is one. Otherwise it returns `false` and is left empty.
    pub(crate) fn pack(&mut self, text: &[u8], symbols: Symbols, separator: Option<u8>) -> bool {
        self.clear();
        let clean = match separator {
            None => self.pack_lanes::<1>(text, symbols, 0),
            Some(separator) => {
                text.len() % 2 == 1 && self.pack_lanes::<2>(text, symbols, separator)
            }
        };
        if !clean {
            self.clear();
        }
        clean
    }

    fn pack_lanes<const STRIDE: usize>(
        &mut self,
        text: &[u8],
        symbols: Symbols,
        separator: u8,
    ) -> bool {
        let lanes = Lanes::<STRIDE>::new(symbols, separator);
        self.width = text.len().div_ceil(STRIDE);
        self.words.resize(self.width.div_ceil(64), 0);
        let (whole, rest) = text.split_at(text.len() - text.len() % (64 * STRIDE));
        let mut strays = 0;
        for (word, groups) in self
            .words
            .iter_mut()
            .zip(whole.as_chunks().0.chunks_exact(8 * STRIDE))
        {
            *word = lanes.word(groups, &mut strays);
        }
        if let Some(last) = self.words.get_mut(whole.len() / (64 * STRIDE)) {
            let mut padded = [lanes.blank.to_le_bytes(); 16];
            padded.as_flattened_mut()[..rest.len()].copy_from_slice(rest);
            *last = lanes.word(&padded[..8 * STRIDE], &mut strays);
        }
        strays == 0
    }
}

/// Reads text eight bytes at a time, as lanes of `STRIDE` bytes with a cell in each.
///
/// After an XOR with an all-dead row, a sound lane is either 0 or `dead ^ alive`. One bit of
/// that is the cell, and one multiplication gathers those bits at the top of the word.
#[derive(Clone, Copy)]
struct Lanes<const STRIDE: usize> {
    blank: u64,
    change: u64,
    shift: u32,
}

impl<const STRIDE: usize> Lanes<STRIDE> {
    const COUNT: usize = 8 / STRIDE;
    /// The lowest bit of each lane.
    const ONES: u64 = [0x0101_0101_0101_0101, 0x0001_0001_0001_0001][STRIDE - 1];
    const GATHER: u64 = [0x0102_0408_1020_4080, 0x1000_2000_4000_8000][STRIDE - 1];

    fn new(symbols: Symbols, separator: u8) -> Self {
        let change = symbols.dead ^ symbols.alive;
        Lanes {
            blank: Self::ONES * u64::from(u16::from_le_bytes([symbols.dead, separator])),
            change: change.into(),
            shift: change.trailing_zeros(),
        }
    }

    /// The 64 cells in `groups`. Any other byte leaves bits in `strays`.
    #[inline(always)]
    fn word(self, groups: &[[u8; 8]], strays: &mut u64) -> u64 {
        let mut word = 0;
        for (index, group) in groups[..8 * STRIDE].iter().enumerate() {
            let changed = u64::from_le_bytes(*group) ^ self.blank;
            let cells = changed >> self.shift & Self::ONES;
            *strays |= changed ^ (cells * self.change);
            word |= cells.wrapping_mul(Self::GATHER) >> (64 - Self::COUNT) << (index * Self::COUNT);
        }
        word
    }
}

/// The two different bytes that stand for cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Symbols {
    pub(crate) dead: u8,
    pub(crate) alive: u8,
}

impl Symbols {
    pub(crate) const BYTES: Symbols = Symbols { dead: 0, alive: 1 };
    pub(crate) const DIGITS: Symbols = Symbols {
        dead: b'0',
        alive: b'1',
    };
}

/// Turns rows into text, eight cells at a time.
pub(crate) struct Speller {
    /// The text of each byte of cells.
    table: Box<[[u8; 16]; 256]>,
    separated: bool,
}

impl Speller {
    pub(crate) fn new(symbols: Symbols, separator: Option<u8>) -> Speller {
        let stride = 1 + usize::from(separator.is_some());
        let mut table = Box::new([[separator.unwrap_or(0); 16]; 256]);
        for (cells, text) in table.iter_mut().enumerate() {
            for x in 0..8 {
                text[x * stride] = if cells >> x & 1 == 1 {
                    symbols.alive
                } else {
                    symbols.dead
                };
            }
        }
        Speller {
            table,
            separated: separator.is_some(),
        }
    }

    /// Appends the first `width` cells of `words`.
    pub(crate) fn spell(&self, words: &[u64], width: usize, text: &mut Vec<u8>) {
        let start = text.len();
        let length = if self.separated {
            self.spell_words::<16>(words, text);
            (2 * width).saturating_sub(1)
        } else {
            self.spell_words::<8>(words, text);
            width
        };
        text.truncate(start + length);
    }

    fn spell_words<const BYTES: usize>(&self, words: &[u64], text: &mut Vec<u8>) {
        for word in words {
            let mut groups = [[0; BYTES]; 8];
            for (group, cells) in groups.iter_mut().zip(word.to_le_bytes()) {
                group.copy_from_slice(&self.table[usize::from(cells)][..BYTES]);
            }
            text.extend_from_slice(groups.as_flattened());
        }
    }
}

#[cfg(test)]
mod tests {
    use quickcheck::{Gen, QuickCheck};

    use super::*;

    fn plain_row(cells: &[bool]) -> Row {
        let mut row = Row::default();
        cells.iter().for_each(|&alive| row.push(alive));
        row
    }

    fn plain_text(cells: &[bool], symbols: Symbols, separator: Option<u8>) -> Vec<u8> {
        let symbol = |&alive: &bool| vec![if alive { symbols.alive } else { symbols.dead }];
        cells
            .iter()
            .map(symbol)
            .collect::<Vec<_>>()
            .join(separator.as_slice())
    }

    #[test]
    fn packing_and_spelling_agree_with_a_cell_at_a_time() {
        fn property(
            mut cells: Vec<bool>,
            dead: u8,
            alive: u8,
            separator: Option<u8>,
            stray: (usize, u8),
        ) {
            cells.push(true);
            let alive = if alive == dead { !dead } else { alive };
            let symbols = Symbols { dead, alive };
            let (mut text, expected) = (plain_text(&cells, symbols, separator), plain_row(&cells));

            let mut spelled = Vec::new();
            Speller::new(symbols, separator).spell(expected.words(), cells.len(), &mut spelled);
            assert_eq!(spelled, text);

            let mut row = Row::default();
            assert!(row.pack(&text, symbols, separator));
            assert_eq!(row, expected);

            let (at, byte) = (stray.0 % text.len(), stray.1);
            text[at] = byte;
            let sound = match separator {
                Some(separator) if at % 2 == 1 => byte == separator,
                _ => byte == dead || byte == alive,
            };
            assert_eq!(row.pack(&text, symbols, separator), sound);
        }
        QuickCheck::new()
            .rng(Gen::from_size_and_seed(300, 1))
            .tests(3000)
            .quickcheck(property as fn(_, _, _, _, _));
    }
}
