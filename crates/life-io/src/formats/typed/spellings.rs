//! The fast path for cells of several bytes, such as `1.0`, `TRUE` or `█`, and for uneven spacing.
//!
//! A board nearly always spells each state in one way. So the first spelling of each is parsed and
//! remembered, and later cells are only compared with those two.

use crate::bits::Row;

/// The most bytes in a spelling that is remembered. numpy's `savetxt` takes 25.
const LONGEST_SPELLING: usize = 32;

#[derive(Clone, Copy, Debug)]
struct Spelling {
    bytes: [u8; LONGEST_SPELLING],
    len: usize,
    /// All ones in each of the first eight bytes that it has, so 0xffff for a length of 2.
    mask: u64,
}

impl Spelling {
    /// Whether a text may start with it, by the text's first eight bytes.
    #[inline(always)]
    fn may_start(&self, first_bytes: u64) -> bool {
        first_bytes & self.mask == u64::from_le_bytes(self.bytes.as_chunks().0[0])
    }
}

/// A spelling that is not yet known. It is longer than any text, so it matches none.
impl Default for Spelling {
    fn default() -> Spelling {
        Spelling {
            bytes: [1; _],
            len: usize::MAX,
            mask: 0,
        }
    }
}

/// The first text that was read as a dead cell, and as a live one.
#[derive(Debug, Default)]
pub(super) struct Spellings([Spelling; 2]);

impl Spellings {
    /// Remembers `text`, if it is the first spelling of its state.
    #[inline]
    pub(super) fn learn(&mut self, text: &str, alive: bool) {
        let spelling = &mut self.0[usize::from(alive)];
        let len = text.len();
        if spelling.len == usize::MAX && len <= LONGEST_SPELLING {
            let mask = (1_u128 << (8 * len.min(8))) - 1;
            *spelling = Spelling {
                bytes: [0; _],
                len,
                mask: mask as u64,
            };
            spelling.bytes[..len].copy_from_slice(text.as_bytes());
        }
    }

    /// The state of the known spelling that `text` starts with, and what follows it.
    #[inline(always)]
    pub(super) fn strip<'a>(&self, text: &'a [u8]) -> Option<(bool, &'a [u8])> {
        let first_bytes = match text.first_chunk() {
            Some(first_bytes) => u64::from_le_bytes(*first_bytes),
            None => {
                (text.iter().rev()).fold(0, |first_bytes, &byte| first_bytes << 8 | u64::from(byte))
            }
        };
        // No branch depends on the state, which no processor could predict.
        let alive = self.0[1].may_start(first_bytes);
        let spelling = &self.0[usize::from(alive)];
        let (start, rest) = text.split_at_checked(spelling.len)?;
        let is_same = spelling.may_start(first_bytes)
            && (spelling.len <= 8 || *start == spelling.bytes[..spelling.len]);
        is_same.then_some((alive, rest))
    }

    /// Adds cells for as long as `text` goes on with a known spelling and a gap, and gives the rest.
    /// `past_gap` gives what follows the gap that its text starts with, if there is one.
    #[inline(always)]
    pub(super) fn read<'a>(
        &self,
        mut text: &'a [u8],
        past_gap: impl Fn(&'a [u8]) -> Option<&'a [u8]>,
        row: &mut Row,
    ) -> &'a [u8] {
        while let Some((alive, after)) = self.strip(text)
            && let Some(rest) = past_gap(after)
        {
            row.push(alive);
            text = rest;
        }
        text
    }
}

/// What follows the spaces that `text` starts with.
#[inline(always)]
pub(super) fn past_spaces(mut text: &[u8]) -> &[u8] {
    while let [b' ', rest @ ..] = text {
        text = rest;
    }
    text
}
