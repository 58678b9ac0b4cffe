//! A tile's index, in a form that costs the sweep no arithmetic.

/// A tile's place in the arrays that hold its parts.
///
/// Each part is four of something: a tile has four links, its mark has four bytes, and its cells
/// fill four words. So a slot is kept as four times the index, which is where the tile starts in
/// any of those arrays once it is flattened. x86 can then address each part with no shift. Plain
/// indices would make the sweep a fifth longer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Slot(u32);

impl Slot {
    /// No tile. Its index is more than any tile's.
    pub(super) const NONE: Slot = Slot(!3);

    /// `index` must be less than that of [`Slot::NONE`].
    #[inline(always)]
    pub(super) const fn at(index: usize) -> Slot {
        Slot((index as u32) << 2)
    }

    #[inline(always)]
    pub(super) const fn index(self) -> usize {
        self.0 as usize >> 2
    }

    /// The tile that starts here in a flattened array.
    #[inline(always)]
    pub(super) const fn at_offset(offset: u32) -> Slot {
        Slot(offset)
    }

    /// Where the tile starts in a flattened array.
    #[inline(always)]
    pub(super) const fn offset(self) -> usize {
        self.0 as usize
    }

    /// The tile's four items in a flattened array.
    #[inline(always)]
    pub(super) fn of<T>(self, items: &[T]) -> &[T; 4] {
        items[self.offset()..].first_chunk().expect("no such tile")
    }

    #[inline(always)]
    pub(super) fn of_mut<T>(self, items: &mut [T]) -> &mut [T; 4] {
        let rest = &mut items[self.offset()..];
        rest.first_chunk_mut().expect("no such tile")
    }
}
