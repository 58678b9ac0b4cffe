//! Generations and two-state rules, at a few bits a cell.
//!
//! One plane of bits says which cells live. The others are the binary digits of a dying cell's
//! *age*, which is its state less one; the age of a dead or a live cell is 0.
//!
//! Cell `x` of a row is bit `x % 64` of its word `x / 64`. The rows lie end to end, with at least two
//! spare bits between them, and a spare row above and below. Before a step the live plane's spare
//! bits are given the cells past the edges, so the step can treat the whole plane as one long row.
//! At other times the spare bits of all planes mean nothing.

mod circuit;
mod step;

use std::ops::Range;

use life_core::Rule;

use self::circuit::Circuit;
use crate::frame::{Frame, Joins};
use crate::memory::{Full, filled};

/// The words that are stepped together.
const BLOCK: usize = 64;
type Block = [u64; BLOCK];

#[derive(Clone)]
pub(super) struct Bits {
    frame: Frame,
    /// The words in a row.
    stride: usize,
    /// A word, the spare row, the rows, the other spare row, and room for the last block's end.
    live: Vec<u64>,
    /// Where a step writes the live plane.
    spare: Vec<u64>,
    /// For each block of the rows, one block for each digit of the age.
    ages: Vec<Block>,
    last_age: u8,
    circuit: Circuit,
}

fn digits(last_age: u8) -> usize {
    (u8::BITS - last_age.leading_zeros()) as usize
}

/// All ones or all zeros.
#[inline(always)]
fn mask(is_set: bool) -> u64 {
    u64::from(is_set).wrapping_neg()
}

/// The lowest bit of each byte.
const LOW_BITS: u64 = u64::from_le_bytes([1; 8]);

/// Turns the low eight bits into eight bytes of 0 or 1.
#[inline]
fn spread(bits: u64) -> u64 {
    let own_bits = (bits & 0xff).wrapping_mul(LOW_BITS) & 0x8040_2010_0804_0201;
    own_bits.wrapping_add(0x7f * LOW_BITS) >> 7 & LOW_BITS
}

/// Turns the lowest bit of each of 64 bytes, after a shift to the right, into one word.
#[inline]
fn gather(bytes: &[u8; 64], shift: usize) -> u64 {
    bytes.as_chunks().0.iter().rev().fold(0, |word, eight| {
        let low = u64::from_le_bytes(*eight) >> shift & LOW_BITS;
        word << 8 | low.wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}

/// Cuts columns where words end. Gives each piece's word, counted in its row, and its bits there.
#[inline]
fn pieces(columns: Range<usize>) -> impl Iterator<Item = (usize, Range<usize>)> {
    (columns.start / 64..columns.end.div_ceil(64)).map(move |word| {
        let bits = columns.start.saturating_sub(64 * word)..(columns.end - 64 * word).min(64);
        (word, bits)
    })
}

/// These bits of a word, of which there is at least one.
#[inline]
fn mask_of(bits: &Range<usize>) -> u64 {
    u64::MAX >> (64 - bits.len()) << bits.start
}

impl Bits {
    pub(super) fn memory(width: u128, height: u128, last_state: u8) -> u128 {
        let words = (width + 2).div_ceil(64) * (height + 2) + BLOCK as u128;
        8 * words * (2 + digits(last_state - 1) as u128)
    }

    pub(super) fn new(frame: Frame, rule: Rule, last_state: u8, state: u8) -> Result<Bits, Full> {
        let stride = (frame.width + 2).div_ceil(64);
        let blocks = (stride * frame.height).div_ceil(BLOCK);
        let words = blocks * BLOCK + 2 * (stride + 1);
        let last_age = last_state - 1;
        let mut bits = Bits {
            frame,
            stride,
            live: filled(0, words)?,
            spare: filled(0, words)?,
            ages: filled([0; BLOCK], blocks * digits(last_age))?,
            last_age,
            circuit: Circuit::new(rule),
        };
        if state != 0 {
            (0..frame.height).for_each(|y| bits.fill(0..frame.width, y, state));
        }
        Ok(bits)
    }

    /// A word of the live plane, counted from the first row's start.
    fn live_word(&self, word: usize) -> u64 {
        self.live[1 + self.stride + word]
    }

    /// That word of each digit of the age.
    fn age_words(&self, word: usize) -> impl Iterator<Item = u64> {
        let digits = digits(self.last_age);
        let blocks = &self.ages[word / BLOCK * digits..][..digits];
        blocks.iter().map(move |block| block[word % BLOCK])
    }

    /// Replaces the `chosen` bits of that word in every plane. `age` gives a digit's bits.
    #[inline]
    fn replace(&mut self, word: usize, chosen: u64, live: u64, age: impl Fn(usize) -> u64) {
        let blend = |old: &mut u64, new: u64| *old ^= (*old ^ new) & chosen;
        blend(&mut self.live[1 + self.stride + word], live);
        let digits = digits(self.last_age);
        for (digit, block) in self.ages[word / BLOCK * digits..][..digits]
            .iter_mut()
            .enumerate()
        {
            blend(&mut block[word % BLOCK], age(digit));
        }
    }

    pub(super) fn read(&self, x: usize, y: usize, mut cells: &mut [u8]) {
        for (word, bits) in pieces(x..x + cells.len()) {
            let word = y * self.stride + word;
            let not_dead = self
                .age_words(word)
                .fold(self.live_word(word), |all, bits| all | bits);
            let mut states: [u64; 8] = std::array::from_fn(|byte| spread(not_dead >> (8 * byte)));
            for (digit, age) in self
                .age_words(word)
                .enumerate()
                .filter(|(_, age)| *age != 0)
            {
                for (byte, states) in states.iter_mut().enumerate() {
                    *states = states.wrapping_add(spread(age >> (8 * byte)) << digit);
                }
            }
            let piece;
            (piece, cells) = cells.split_at_mut(bits.len());
            piece.copy_from_slice(&states.map(u64::to_le_bytes).as_flattened()[bits]);
        }
    }

    pub(super) fn write(&mut self, x: usize, y: usize, mut cells: &[u8]) {
        for (word, bits) in pieces(x..x + cells.len()) {
            let mut states = [0; 64];
            let piece;
            (piece, cells) = cells.split_at(bits.len());
            states[bits.clone()].copy_from_slice(piece);
            let live = gather(&states.map(|state| u8::from(state == 1)), 0);
            let ages = states.map(|state| state.saturating_sub(1));
            let word = y * self.stride + word;
            self.replace(word, mask_of(&bits), live, |digit| gather(&ages, digit));
        }
    }

    pub(super) fn fill(&mut self, columns: Range<usize>, y: usize, state: u8) {
        let age = |digit| mask(state.saturating_sub(1) >> digit & 1 == 1);
        for (word, bits) in pieces(columns) {
            self.replace(
                y * self.stride + word,
                mask_of(&bits),
                mask(state == 1),
                age,
            );
        }
    }

    /// From the first to the last cell of a row that is not in `state`.
    pub(super) fn extent(&self, y: usize, state: u8) -> Option<Range<usize>> {
        let width = self.frame.width;
        let differing = |index: usize| {
            let word = y * self.stride + index;
            let mut bits = self.live_word(word) ^ mask(state == 1);
            for (digit, age) in self.age_words(word).enumerate() {
                bits |= age ^ mask(state.saturating_sub(1) >> digit & 1 == 1);
            }
            bits &= mask_of(&(0..(width - 64 * index).min(64)));
            (bits != 0).then_some((64 * index, bits))
        };
        let (first, low) = (0..width.div_ceil(64)).find_map(differing)?;
        let (last, high) = (0..width.div_ceil(64)).rev().find_map(differing)?;
        Some(first + low.trailing_zeros() as usize..last + high.ilog2() as usize + 1)
    }

    /// Runs one generation, with cells in state `outside` past the edges that are joined to none.
    pub(super) fn step(&mut self, outside: u8) {
        self.fill_border(outside == 1);
        step::step(
            &self.live,
            self.stride,
            &mut self.spare,
            &mut self.ages,
            self.last_age,
            &mut self.circuit,
        );
        std::mem::swap(&mut self.live, &mut self.spare);
    }

    /// Gives the spare bits round the live plane the cells that they stand for.
    fn fill_border(&mut self, is_outside_alive: bool) {
        let (frame, stride, live) = (self.frame, self.stride, &mut self.live[..]);
        let (width, height) = (frame.width as i64, frame.height as i64);
        let Joins::Straight([wraps_x, wraps_y]) = frame.joins else {
            let bit = |x: i64, y: i64| (64 * (1 + (y + 1) * stride as i64) + x) as usize;
            let sides = (0..height).map(|y| [(-1, y), (width, y)]);
            for (x, y) in sides
                .chain((-1..=width).map(|x| [(x, -1), (x, height)]))
                .flatten()
            {
                let is_alive = frame.locate(x, y).is_some_and(|(x, y)| {
                    let from = bit(x as i64, y as i64);
                    live[from / 64] >> (from % 64) & 1 == 1
                });
                let (word, shift) = (&mut live[bit(x, y) / 64], bit(x, y) % 64);
                *word = *word & !(1 << shift) | u64::from(is_alive) << shift;
            }
            return;
        };

        let row = |index: usize| 1 + index * stride..1 + (index + 1) * stride;
        for (spare, source) in [(0, frame.height), (frame.height + 1, 1)] {
            match wraps_y {
                true => live.copy_within(row(source), row(spare).start),
                false => live[row(spare)].fill(mask(is_outside_alive)),
            }
        }
        let (last, past) = (frame.width - 1, frame.width);
        for start in (0..frame.height + 2).map(|index| row(index).start) {
            let (left, right) = match wraps_x {
                true => (live[start + last / 64] >> (last % 64) & 1, live[start] & 1),
                false => (is_outside_alive.into(), is_outside_alive.into()),
            };
            live[start - 1] = live[start - 1] & u64::MAX >> 1 | left << 63;
            let word = &mut live[start + past / 64];
            *word = *word & !(1 << (past % 64)) | right << (past % 64);
        }
    }
}
