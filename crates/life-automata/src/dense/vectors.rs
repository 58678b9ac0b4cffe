//! Help for the loops that the compiler puts on vectors.

use std::ops::{Deref, DerefMut, Range};

use crate::memory::{Full, filled};

/// In bytes.
pub(super) const CACHE_LINE: usize = 64;

/// A slice that starts where a cache line does. A vector that lies across two cache lines takes
/// twice as long to load or store.
pub(super) struct Aligned<T> {
    /// [`CACHE_LINE`] items longer than the slice.
    memory: Vec<T>,
    used: Range<usize>,
}

impl<T: Copy + Default> Aligned<T> {
    pub(super) fn zeros(len: usize) -> Result<Aligned<T>, Full> {
        Ok(Aligned::within(filled(T::default(), len + CACHE_LINE)?))
    }

    fn within(memory: Vec<T>) -> Aligned<T> {
        let start = memory.as_ptr().align_offset(CACHE_LINE).min(CACHE_LINE);
        let used = start..start + memory.len() - CACHE_LINE;
        Aligned { memory, used }
    }
}

impl<T: Copy + Default> Clone for Aligned<T> {
    fn clone(&self) -> Aligned<T> {
        let mut copy = Aligned::within(vec![T::default(); self.memory.len()]);
        copy.copy_from_slice(self);
        copy
    }
}

impl<T> Deref for Aligned<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.memory[self.used.clone()]
    }
}

impl<T> DerefMut for Aligned<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.memory[self.used.clone()]
    }
}

/// The first `len` items, in a slice that the compiler cannot relate to any other.
///
/// If the compiler sees that a loop reads slices which overlap, it loads each item once and shuffles
/// it into the other vectors. That is several times slower than loading it again.
#[inline(always)]
pub(super) fn apart<T>(items: &[T], len: usize) -> &[T] {
    &items[std::hint::black_box(0)..][..len]
}

/// How many bytes at the start agree with `expected` in the bits of `mask`.
#[inline]
pub(super) fn leading(bytes: &[u8], expected: u8, mask: u8) -> usize {
    let (words, _) = bytes.as_chunks();
    let whole = 8 * words
        .iter()
        .take_while(|word| agree(word, expected, mask))
        .count();
    let rest = bytes[whole..].iter();
    whole
        + rest
            .take_while(|byte| (**byte ^ expected) & mask == 0)
            .count()
}

/// From the first to the last byte that differs from `expected` in the bits of `mask`.
pub(super) fn differing(bytes: &[u8], expected: u8, mask: u8) -> Option<Range<usize>> {
    let start = leading(bytes, expected, mask);
    let words = bytes[start..].as_rchunks().1.iter().rev();
    let whole = 8 * words.take_while(|word| agree(word, expected, mask)).count();
    let mut rest = bytes[start..bytes.len() - whole].iter();
    let last = rest.rposition(|byte| (byte ^ expected) & mask != 0)?;
    Some(start..start + last + 1)
}

#[inline(always)]
fn agree(word: &[u8; 8], expected: u8, mask: u8) -> bool {
    (u64::from_ne_bytes(*word) ^ u64::from_ne_bytes([expected; 8])) & u64::from_ne_bytes([mask; 8])
        == 0
}
