//! One generation of the bit planes, a block at a time, in loops that the compiler puts on vectors.

use multiversion::multiversion;

use super::circuit::Inputs;
use super::{BLOCK, Bits, Block, VECTOR, all, digits};
use crate::dense::vectors::apart;

/// A block's bytes, and a vector more on either side.
const PADDED: usize = BLOCK + 2 * VECTOR;
type Padded = [u8; PADDED];

/// The two binary digits of the live cells in each column of three.
#[repr(align(64))]
struct ColumnSums {
    ones: Padded,
    twos: Padded,
}

/// Writes [`Bits::next`], and makes the dying older. The border and the spare lines are filled.
pub(super) fn step(bits: &mut Bits) {
    let (stride, last_age) = (bits.stride, bits.last_age);
    let mut sums = ColumnSums {
        ones: [0; PADDED],
        twos: [0; PADDED],
    };
    let (ages, _) = bits.ages.as_chunks_mut();
    let margin = VECTOR + stride;
    let (blocks, _) = bits.next[margin..bits.live.len() - margin].as_chunks_mut();
    for (index, next) in blocks.iter_mut().enumerate() {
        let line = |lines_down: usize| -> &Padded {
            let bytes = &bits.live[index * BLOCK + lines_down * stride..];
            bytes.first_chunk().expect("the plane is padded")
        };
        let (above, middle, below) = (line(0), line(1), line(2));
        let live = &middle[VECTOR..][..BLOCK];
        let kind = bits.circuit.inputs;
        let inputs = bits.circuit.inputs_mut();
        match kind {
            Inputs::Count => {
                add_columns(above, middle, below, &mut sums);
                inputs[0].copy_from_slice(live);
                add_across(&sums, &mut inputs[1..]);
            }
            // Input 0 is the south-east cell, and input 8 the north-west one.
            Inputs::Cells => {
                for (index, input) in inputs[..9].iter_mut().enumerate() {
                    let line = [below, middle, above][index / 3];
                    input.copy_from_slice(&line[VECTOR + 1 - index % 3..][..BLOCK]);
                }
            }
        }
        let lives = bits.circuit.run();
        match digits(last_age) {
            0 => *next = *lives,
            1 => fade::<1>(
                live,
                lives,
                &mut ages.as_chunks_mut().0[index],
                last_age,
                next,
            ),
            2 => fade::<2>(
                live,
                lives,
                &mut ages.as_chunks_mut().0[index],
                last_age,
                next,
            ),
            4 => fade::<4>(
                live,
                lives,
                &mut ages.as_chunks_mut().0[index],
                last_age,
                next,
            ),
            _ => fade::<8>(
                live,
                lives,
                &mut ages.as_chunks_mut().0[index],
                last_age,
                next,
            ),
        }
    }
}

/// The two binary digits of a sum of three bits.
#[inline(always)]
fn add(a: u8, b: u8, c: u8) -> (u8, u8) {
    (a ^ b ^ c, a & b | (a ^ b) & c)
}

#[multiversion(targets("x86_64+avx2"))]
fn add_columns(above: &Padded, middle: &Padded, below: &Padded, sums: &mut ColumnSums) {
    for x in 0..PADDED {
        (sums.ones[x], sums.twos[x]) = add(above[x], middle[x], below[x]);
    }
}

/// Adds each column's sum to those on either side, which gives the four digits of a cell's count.
#[multiversion(targets("x86_64+avx2"))]
fn add_across(sums: &ColumnSums, count: &mut [Block]) {
    let [ones, twos, fours, eights, ..] = count else {
        unreachable!("a circuit of counts has four digits among its inputs");
    };
    let west_ones = apart(&sums.ones[VECTOR - 1..], BLOCK);
    let west_twos = apart(&sums.twos[VECTOR - 1..], BLOCK);
    let east_ones = apart(&sums.ones[VECTOR + 1..], BLOCK);
    let east_twos = apart(&sums.twos[VECTOR + 1..], BLOCK);
    for x in 0..BLOCK {
        let (one, carry) = add(west_ones[x], sums.ones[VECTOR + x], east_ones[x]);
        let (two, four) = add(west_twos[x], sums.twos[VECTOR + x], east_twos[x]);
        ones[x] = one;
        twos[x] = two ^ carry;
        fours[x] = four ^ two & carry;
        eights[x] = four & two & carry;
    }
}

/// Keeps the dying from being born, makes them older, and adds the cells that fail to survive.
/// `live` has the cells that are alive now, and `lives` those that the two-state rule makes alive.
#[multiversion(targets("x86_64+avx2"))]
fn fade<const DIGITS: usize>(
    live: &[u8],
    lives: &Block,
    ages: &mut [Block; DIGITS],
    last_age: u8,
    next: &mut Block,
) {
    let live = &live[..BLOCK];
    for x in 0..BLOCK {
        let (mut is_dying, mut is_not_last) = (0, 0);
        for (digit, age) in ages.iter().enumerate() {
            is_dying |= age[x];
            is_not_last |= age[x] ^ all(last_age >> digit & 1 == 1);
        }
        next[x] = lives[x] & !is_dying;
        // Add one to the age. After the last it becomes 0.
        let mut carry = is_dying | live[x] & !lives[x];
        for age in ages.iter_mut() {
            let old = age[x];
            age[x] = (old ^ carry) & is_not_last;
            carry &= old;
        }
    }
}
