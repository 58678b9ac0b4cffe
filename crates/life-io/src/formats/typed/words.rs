//! The fast path for cells that are words, such as `1.0`, `TRUE` or `█`, or are unevenly spaced.
//!
//! A board nearly always spells each state in one way, so only its first spelling is parsed.

use crate::bits::Row;

/// The most bytes in a spelling that is remembered. numpy's `savetxt` takes 25.
const LONGEST_CELL: usize = 32;

#[derive(Clone, Copy, Debug)]
struct Word {
    bytes: [u8; LONGEST_CELL],
    len: usize,
    /// The bits that it has of its first eight bytes.
    mask: u64,
}

impl Word {
    /// Whether a text may start with it, by the text's first eight bytes.
    #[inline(always)]
    fn may_start(&self, head: u64) -> bool {
        head & self.mask == u64::from_le_bytes(self.bytes.as_chunks().0[0])
    }
}

/// No text starts with it.
impl Default for Word {
    fn default() -> Word {
        Word {
            bytes: [1; _],
            len: usize::MAX,
            mask: 0,
        }
    }
}

/// The first text that was read as a dead cell, and as a live one.
#[derive(Debug, Default)]
pub(super) struct Words([Word; 2]);

impl Words {
    #[inline]
    pub(super) fn learn(&mut self, text: &str, alive: bool) {
        let (word, len) = (&mut self.0[usize::from(alive)], text.len());
        if word.len == usize::MAX && len <= LONGEST_CELL {
            let mask = (1_u128 << (8 * len.min(8))) - 1;
            *word = Word {
                bytes: [0; _],
                len,
                mask: mask as u64,
            };
            word.bytes[..len].copy_from_slice(text.as_bytes());
        }
    }

    /// The state of the known word that `text` starts with, and what follows it.
    #[inline(always)]
    pub(super) fn strip<'a>(&self, text: &'a [u8]) -> Option<(bool, &'a [u8])> {
        let head = match text.first_chunk() {
            Some(head) => u64::from_le_bytes(*head),
            None => (text.iter().rev()).fold(0, |head, &byte| head << 8 | u64::from(byte)),
        };
        // No branch depends on the state, which no processor could predict.
        let alive = self.0[1].may_start(head);
        let word = &self.0[usize::from(alive)];
        let (start, rest) = text.split_at_checked(word.len)?;
        let is_same = word.may_start(head) && (word.len <= 8 || *start == word.bytes[..word.len]);
        is_same.then_some((alive, rest))
    }

    /// Adds cells for as long as `text` goes on with a known word and a gap, and gives the rest.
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
