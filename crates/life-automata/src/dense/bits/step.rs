//! One generation of the bit planes, a block at a time, in loops that the compiler puts on vectors.

use multiversion::multiversion;

use super::circuit::{Circuit, Inputs};
use super::{BLOCK, Block, digits, mask};

/// A block's words, and the word on either side.
type Padded = [u64; BLOCK + 2];

/// `live` and `next` are laid out as [`Bits::live`](super::Bits::live).
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn step(
    live: &[u64],
    stride: usize,
    next: &mut [u64],
    ages: &mut [Block],
    last_age: u8,
    circuit: &mut Circuit,
) {
    let digits = digits(last_age);
    let (start, end) = (stride + 1, live.len() - stride - 1);
    for (index, next) in next[start..end].as_chunks_mut().0.iter_mut().enumerate() {
        let row = |rows_down: usize| -> &Padded {
            let words = &live[index * BLOCK + rows_down * stride..];
            words
                .first_chunk()
                .expect("the plane has room after its last block")
        };
        let (above, middle, below) = (row(0), row(1), row(2));
        match circuit.inputs {
            Inputs::Count => count(above, middle, below, circuit.inputs_mut()),
            Inputs::Cells => {
                let (inputs, _) = circuit.inputs_mut().as_chunks_mut();
                for (row, inputs) in [below, middle, above].into_iter().zip(inputs) {
                    shift(row, inputs);
                }
            }
        }
        let ages = &mut ages[index * digits..][..digits];
        fade(middle, circuit.run(), ages, last_age, next);
    }
}

/// For each cell of a word, the cell to the east, the cell itself, and the cell to the west.
#[inline(always)]
fn beside(row: &Padded, word: usize) -> [u64; 3] {
    let own = row[word + 1];
    [
        own >> 1 | row[word + 2] << 63,
        own,
        own << 1 | row[word] >> 63,
    ]
}

#[inline(always)]
fn shift(row: &Padded, [east, own, west]: &mut [Block; 3]) {
    for word in 0..BLOCK {
        [east[word], own[word], west[word]] = beside(row, word);
    }
}

/// The two binary digits of a sum of three bits.
#[inline(always)]
fn add([a, b, c]: [u64; 3]) -> (u64, u64) {
    (a ^ b ^ c, a & b | (a ^ b) & c)
}

/// Fills in [`Inputs::Count`].
#[inline(always)]
fn count(above: &Padded, middle: &Padded, below: &Padded, inputs: &mut [Block]) {
    let [own, ones, twos, fours, eights, ..] = inputs else {
        unreachable!("a circuit of counts has five inputs");
    };
    let (mut low, mut high) = ([0; BLOCK + 2], [0; BLOCK + 2]);
    for word in 0..BLOCK + 2 {
        (low[word], high[word]) = add([above[word], middle[word], below[word]]);
    }
    for word in 0..BLOCK {
        let (one, carry) = add(beside(&low, word));
        let (two, four) = add(beside(&high, word));
        own[word] = middle[word + 1];
        ones[word] = one;
        twos[word] = two ^ carry;
        fours[word] = four ^ two & carry;
        eights[word] = four & two & carry;
    }
}

/// Keeps the dying from being born, makes them older, and adds those that fail to survive.
#[inline(always)]
fn fade(live: &Padded, lives: &Block, ages: &mut [Block], last_age: u8, next: &mut Block) {
    // With few digits, the compiler keeps a word's whole age in registers.
    match ages {
        [] => *next = *lives,
        [_] => fade_digits(live, lives, &mut ages[..1], last_age, next),
        [_, _] => fade_digits(live, lives, &mut ages[..2], last_age, next),
        _ => fade_digits(live, lives, ages, last_age, next),
    }
}

#[inline(always)]
fn fade_digits(live: &Padded, lives: &Block, ages: &mut [Block], last_age: u8, next: &mut Block) {
    /// The words whose sums are held at once.
    const LANES: usize = 8;
    for first in (0..BLOCK).step_by(LANES) {
        let (mut dying, mut goes_on) = ([0; LANES], [0; LANES]);
        for (digit, age) in ages.iter().enumerate() {
            let last = mask(last_age >> digit & 1 == 1);
            for lane in 0..LANES {
                dying[lane] |= age[first + lane];
                goes_on[lane] |= age[first + lane] ^ last;
            }
        }
        let mut carry = [0; LANES];
        for (lane, word) in (first..first + LANES).enumerate() {
            next[word] = lives[word] & !dying[lane];
            carry[lane] = dying[lane] | live[word + 1] & !lives[word];
        }
        for age in ages.iter_mut() {
            for lane in 0..LANES {
                let old = age[first + lane];
                age[first + lane] = (old ^ carry[lane]) & goes_on[lane];
                carry[lane] &= old;
            }
        }
    }
}
