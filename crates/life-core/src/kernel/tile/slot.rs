//! An index that costs no arithmetic.

/// A tile's place in the arrays that hold its parts.
///
/// It is kept as four times the index, which one x86 address scales to an item of 4, 16 or 32
/// bytes. Plain indices would make the sparse sweep a fifth longer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub(crate) struct Slot(u32);

impl Slot {
    /// Its index is more than any tile's.
    pub(crate) const NONE: Slot = Slot(!3);

    /// `index` is less than that of [`Slot::NONE`].
    #[inline(always)]
    pub(crate) const fn at(index: usize) -> Slot {
        Slot((index as u32) << 2)
    }

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize >> 2
    }

    /// Whether an array of this length has the place.
    #[inline(always)]
    pub(crate) const fn is_below(self, len: usize) -> bool {
        (self.0 as usize) < len.wrapping_mul(4)
    }

    /// `&items[self.index()]`.
    #[inline(always)]
    pub(crate) fn of<T>(self, items: &[T]) -> &T {
        // SAFETY: see `offset`.
        unsafe { &*items.as_ptr().byte_add(self.offset(items)) }
    }

    /// `&mut items[self.index()]`.
    #[inline(always)]
    pub(crate) fn of_mut<T>(self, items: &mut [T]) -> &mut T {
        let offset = self.offset(items);
        // SAFETY: see `offset`.
        unsafe { &mut *items.as_mut_ptr().byte_add(offset) }
    }

    /// The distance in bytes to an item that the slice has: the assertions see to that, since every
    /// `Slot` holds a multiple of four.
    #[inline(always)]
    fn offset<T>(self, items: &[T]) -> usize {
        const { assert!(size_of::<T>().is_multiple_of(4)) };
        assert!(self.is_below(items.len()));
        self.0 as usize * (size_of::<T>() / 4)
    }
}
