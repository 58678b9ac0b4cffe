//! The operations that the circuits and the backends need from a processor.

use core::ops::{BitAnd, BitOr, BitXor};

use super::table::{Entries, RowIndex};

/// The size of the widest vector, for buffers that must suit every kernel.
pub(crate) const MAX_BYTES: usize = 64;

/// A register of 64-bit lanes, and nothing else: any bits must be a valid value.
///
/// A vector can only come from an [`Isa`], so holding one proves that the
/// processor has its instructions. That is why every method is safe.
pub(crate) trait Vector:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// The number of 64-bit lanes.
    const WORDS: usize;
    /// The size in bytes.
    const BYTES: usize = Self::WORDS * 8;
    /// Whether [`Vector::ternary`] is one instruction.
    const TERNARY: bool = false;
    /// Whether [`Vector::select`] is one instruction, and the only one with three inputs.
    /// WebAssembly's is not: an x86 host takes three for it.
    const SELECT: bool = false;

    /// A vector of the same kind with `word` in every lane.
    fn filled(self, word: u64) -> Self;
    /// `self & !other`.
    fn and_not(self, other: Self) -> Self;
    /// Shifts each lane towards its high bit by `bits`, which is below 64.
    fn shift_up(self, bits: u32) -> Self;
    /// Shifts each lane towards its low bit by `bits`, which is below 64.
    fn shift_down(self, bits: u32) -> Self;
    /// Writes to the start of `bytes`, which must be long enough.
    fn store_bytes(self, bytes: &mut [u8]);
    /// For each bit position, the table's entry for the block that three rows make there.
    fn look_up(table: &Entries, rows: [RowIndex<Self>; 3]) -> Self;

    /// Writes to the start of `words`, which must be long enough.
    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        self.store_bytes(bytemuck::cast_slice_mut(&mut words[..Self::WORDS]));
    }

    /// The bit of `set` where `self` has a 1, and else that of `clear`.
    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        (self & set) | clear.and_not(self)
    }

    /// Any function of three bits: bit `4 * self + 2 * b + c` of `TABLE`.
    #[inline(always)]
    fn ternary<const TABLE: i32>(self, b: Self, c: Self) -> Self {
        let mut result = self.filled(0);
        for entry in (0..8).filter(|entry| TABLE >> entry & 1 == 1) {
            let flip = |bit: i32| self.filled(if entry & bit == 0 { u64::MAX } else { 0 });
            result = result | ((self ^ flip(4)) & (b ^ flip(2)) & (c ^ flip(1)));
        }
        result
    }

    /// Bit `i` of the result is set unless lane `i` is zero.
    #[inline(always)]
    fn nonzero_words(self) -> u64 {
        let mut words = [0; MAX_BYTES / 8];
        self.store(&mut words);
        let words = words[..Self::WORDS].iter().enumerate();
        words.fold(0, |bits, (i, word)| bits | u64::from(*word != 0) << i)
    }

    /// Bit `i` of the result is bit `plane` of byte `i`.
    #[inline(always)]
    fn gather(self, plane: u32) -> u64 {
        let mut bytes = [0; MAX_BYTES];
        self.store_bytes(&mut bytes);
        let mut bits = 0;
        for (i, lane) in bytes[..Self::BYTES].as_chunks().0.iter().enumerate() {
            let low_bits = u64::from_le_bytes(*lane) >> plane & every_byte(1);
            bits |= low_bits.wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * i);
        }
        bits
    }
}

/// Work to compile once for each instruction set.
pub(crate) trait Job {
    type Output;

    /// Implementations must be `#[inline(always)]`.
    fn run<I: Isa>(self, isa: I) -> Self::Output;
}

/// Proof that the processor has an instruction set, and the source of its vectors.
pub(crate) trait Isa: Copy + super::tile::TileOps {
    /// Its register.
    type Vector: Vector;

    /// Whether nearly every processor that runs this build has something faster.
    const IS_LAST_RESORT: bool = false;

    /// Runs a job in a function of its own, which is compiled with these instructions.
    #[inline(never)]
    fn enter<J: Job>(self, job: J) -> J::Output {
        job.run(self)
    }

    /// `word` in every lane.
    fn splat(self, word: u64) -> Self::Vector;
    /// Reads the start of `bytes`, which must be long enough but need not be aligned.
    fn load_bytes(self, bytes: &[u8]) -> Self::Vector;

    /// Reads the start of `words`, which must be long enough.
    #[inline(always)]
    fn load(self, words: &[u64]) -> Self::Vector {
        self.load_bytes(bytemuck::cast_slice(&words[..Self::Vector::WORDS]))
    }

    /// Byte `i` of the result is 255 if bit `i` of `bits` is set, else 0.
    #[inline(always)]
    fn spread(self, bits: u64) -> Self::Vector {
        let mut bytes = [0; MAX_BYTES];
        let lanes = bytes[..Self::Vector::BYTES].as_chunks_mut().0;
        for (i, lane) in lanes.iter_mut().enumerate() {
            let own_bit = every_byte((bits >> (8 * i)) as u8) & 0x8040_2010_0804_0201;
            let is_set = (own_bit + every_byte(0x7f)) >> 7 & every_byte(1);
            *lane = (is_set * 255).to_le_bytes();
        }
        self.load_bytes(&bytes)
    }
}

/// A word with `byte` in each of its eight bytes.
#[inline(always)]
pub(crate) const fn every_byte(byte: u8) -> u64 {
    u64::from_ne_bytes([byte; 8])
}

/// Implements `&`, `|` and `^` for a register's wrapper, from three intrinsics.
#[allow(unused_macros, reason = "some targets have only the portable kernel")]
macro_rules! operators {
    ($vector:ident: $and:ident, $or:ident, $xor:ident) => {
        operators!($vector, BitAnd, bitand, $and);
        operators!($vector, BitOr, bitor, $or);
        operators!($vector, BitXor, bitxor, $xor);
    };
    ($vector:ident, $operator:ident, $method:ident, $intrinsic:ident) => {
        impl core::ops::$operator for $vector {
            type Output = Self;

            #[inline(always)]
            #[allow(unused_unsafe, reason = "wasm's intrinsics are safe")]
            fn $method(self, other: Self) -> Self {
                // SAFETY: `self` exists, so the processor has the instruction.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    };
}
