//! The circuit for a Hensel rule that differs from a B/S rule in a few letters, as most of
//! those in use do: the B/S rule's result, flipped wherever such a letter is found.
//!
//! The count is known by then, so a letter is found by its live neighbours alone, or above a
//! count of four by its dead ones. That takes from 3 to 19 operations.

use super::polynomial::{Functions, Polynomial, ZEROS_IN_NEIGHBOURS, sum_of};
use super::row::{Count, RowCells};
use super::{Circuit, Vector};
use crate::Rule;
use crate::rule::{CENTRE, hensel};

/// With more flips than this, looking each block up in the table is faster.
const MOST_FLIPS: usize = 4;

/// A letter of one count, at which the rule differs from the B/S rule.
#[derive(Clone, Copy, Debug, Default)]
struct Flip {
    /// The letter's place in [`is_found`].
    shape: u8,
    /// Whether it is the first flip that looks at dead neighbours.
    inverts: bool,
    /// Bit 0 is set if it applies to dead cells, and bit 1 if to live ones.
    states: u8,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Amended {
    /// In the number of live neighbours.
    base: Polynomial,
    /// The first `len`, in order of their counts.
    flips: [Flip; MOST_FLIPS],
    len: usize,
}

impl Amended {
    /// `None` unless the rule is isotropic and needs few flips.
    pub(super) fn new(rule: Rule) -> Option<Self> {
        let outcomes =
            |block| u8::from(rule.next(block)) | u8::from(rule.next(block | CENTRE)) << 1;
        let mut base = [outcomes(0); 9];
        base[8] = outcomes(!CENTRE);
        let (mut flips, mut len, mut is_inverted) = ([Flip::default(); MOST_FLIPS], 0, false);
        for count in 1..8 {
            let letters = hensel::letters(count).map(|(_, block)| outcomes(block));
            let votes = |usual: &u8| letters.clone().filter(|other| other == usual).count();
            let usual = letters.clone().max_by_key(votes)?;
            base[count as usize] = usual;
            let first_shape = (1..count.min(8 - count)).flat_map(hensel::letters).count();
            for (shape, outcomes) in (first_shape as u8..).zip(letters) {
                if outcomes != usual {
                    *flips.get_mut(len)? = Flip {
                        shape,
                        inverts: count > 4 && !core::mem::replace(&mut is_inverted, true),
                        states: outcomes ^ usual,
                    };
                    len += 1;
                }
            }
        }
        let base = Polynomial::through(base);
        rule.is_isotropic().then_some(Amended { base, flips, len })
    }

    #[inline]
    pub(super) fn flipped(&self) -> Flipped<'_> {
        Flipped(self.base, &self.flips[..self.len])
    }
}

/// Holds the polynomial by value, so that a loop can keep it in registers.
#[derive(Clone, Copy)]
pub(super) struct Flipped<'a>(Polynomial, &'a [Flip]);

impl Circuit for (Flipped<'_>, &Functions) {
    const IS_SHORT: bool = false;

    /// Keeping the rows' sums as well as their cells would take more registers than there are.
    type Row<V: Vector> = RowCells<V>;

    #[inline(always)]
    fn next<V: Vector>(self, above: RowCells<V>, row: RowCells<V>, below: RowCells<V>) -> V {
        let (Flipped(base, flips), functions) = self;
        let pick = functions.of(row.centre);
        let upper = Count::of_three(above.left, above.right, above.centre);
        let lower = Count::of_three(below.left, below.right, below.centre);
        let count = sum_of([upper, lower], Count::of_two(row.left, row.right));
        let mut next = base.at::<ZEROS_IN_NEIGHBOURS, V>(&pick, count);
        #[rustfmt::skip]
        let mut ring = [
            above.centre, above.right, row.right, below.right,
            below.centre, below.left, row.left, above.left,
        ];
        let [one, mut two, mut four, _] = count;
        for flip in flips {
            if flip.inverts {
                for cells in &mut ring {
                    *cells = *cells ^ next.filled(u64::MAX);
                }
                // The dead neighbours number 8 less the count.
                (two, four) = (two ^ one, four ^ (two | one));
            }
            next = next ^ (pick(flip.states) & is_found(flip.shape, ring, [one, two, four]));
        }
        next
    }
}

/// Whether the cells of `ring`, clockwise from north, have an arrangement, given the binary digits
/// of how many are set. Shapes are numbered through [`hensel::letters`] of counts 1 to 4.
#[inline(always)]
fn is_found<V: Vector>(shape: u8, ring: [V; 8], [one, two, four]: [V; 3]) -> V {
    let [mut n, mut ne, mut e, mut se, mut s, mut sw, mut w, mut nw] = ring;
    /// The formula in any of four quarter turns. The compiler drops those that repeat.
    macro_rules! turned {
        ($formula:expr) => {{
            let mut found = n.filled(0);
            for _ in 0..4 {
                found = found | $formula;
                (n, ne, e, se, s, sw, w, nw) = (e, se, s, sw, w, nw, n, ne);
            }
            found
        }};
    }
    let found = match shape {
        0 => turned!(ne),                               // 1c
        1 => turned!(n),                                // 1e
        2 => turned!(n & (ne | nw)),                    // 2a
        3 => turned!((ne | sw) & (nw | se)),            // 2c
        4 => turned!((n | s) & (e | w)),                // 2e
        5 => turned!(n & s),                            // 2i
        6 => turned!(n & (se | sw)),                    // 2k
        7 => turned!(ne & sw),                          // 2n
        8 => turned!(n & e & ne),                       // 3a
        9 => turned!(ne & sw & (nw | se)),              // 3c
        10 => turned!(n & s & (e | w)),                 // 3e
        11 => turned!(n & ne & nw),                     // 3i
        12 => turned!(n & e & (nw | se)),               // 3j
        13 => turned!(n & e & sw),                      // 3k
        14 => turned!(ne & se & (n | s)),               // 3n
        15 => turned!(ne & sw & ((n | s) | (e | w))),   // 3q
        16 => turned!(n & s & ((ne | sw) | (nw | se))), // 3r
        17 => turned!(n & se & sw),                     // 3y
        18 => turned!(n & e & ne & (nw | se)),          // 4a
        19 => turned!((ne & sw) & (nw & se)),           // 4c
        20 => turned!((n & s) & (e & w)),               // 4e
        21 => turned!((n & s) & (ne & se)),             // 4i
        22 => turned!(n & s & e & (nw | sw)),           // 4j
        23 => turned!(n & e & sw & (nw | se)),          // 4k
        24 => turned!(ne & sw & se & (e | s)),          // 4n
        25 => turned!((ne & sw) & (n & e)),             // 4q
        26 => turned!(n & s & e & (ne | se)),           // 4r
        27 => turned!((n & s) & (se & sw)),             // 4t
        28 => turned!((ne & sw) & (e & s)),             // 4w
        29 => turned!(ne & sw & se & (n | w)),          // 4y
        _ => turned!(n & s & (ne & sw | nw & se)),      // 4z
    };
    match shape {
        0..2 => (found & one).and_not(two | four),
        2..8 => (found & two).and_not(one | four),
        8..18 => (found & one & two).and_not(four),
        _ => (found & four).and_not(one | two),
    }
}
