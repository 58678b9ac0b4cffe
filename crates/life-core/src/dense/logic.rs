//! Combining and comparing two [`Grid`]s, cell by cell.
//!
//! Boards of one size have one layout, so their planes are combined byte by byte. A board of
//! another size is first copied into this one's layout.

use core::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub, SubAssign,
};

use super::pins::Pins;
use super::survey::Distance;
use super::{Grid, border};
use crate::kernel::Kernel;
use crate::{Blend, Rect};

/// What a cell of another board does to a cell of this one.
#[derive(Clone, Copy)]
pub(super) enum Logic {
    And,
    Blend(Blend),
}

impl Logic {
    /// Changes these bands of `cells` by the same bits of `other`.
    pub(super) fn apply(self, bands: u8, cells: &mut [u8], other: &[u8]) {
        // Bands that die under a dead cell, that die under a live one, and that then toggle there.
        let (under_dead, under_live, toggled) = match self {
            Logic::And => (bands, 0, 0),
            Logic::Blend(Blend::Or) => (0, bands, bands),
            Logic::Blend(Blend::Xor) => (0, 0, bands),
            Logic::Blend(Blend::Erase) => (0, bands, 0),
            Logic::Blend(Blend::Replace) => (bands, bands, bands),
        };
        for (byte, other) in cells.iter_mut().zip(other) {
            let killed = under_dead ^ (other & (under_dead ^ under_live));
            *byte = (*byte & !killed) ^ (other & toggled);
        }
    }
}

impl Grid {
    /// The number of this board's cells that differ from `other`'s: the population of
    /// `self ^ other`. The top-left cells are lined up, and `other` is dead where it has no cell.
    ///
    /// It allocates nothing. If the boards have the same size, it takes about as long as a
    /// generation.
    ///
    /// # Examples
    ///
    /// ```
    /// let before: life_core::Grid = "...\n###\n...".parse()?;
    /// let mut after = before.clone();
    /// after.step();
    /// assert_eq!(after.distance(&before), 4);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    #[doc(alias = "hamming", alias = "hamming_distance", alias = "count_changes")]
    #[inline]
    pub fn distance(&self, other: &Grid) -> u128 {
        const WORDS: usize = 32;
        if self.layout == other.layout {
            return Kernel::chosen().run(Distance(self, other)).into();
        }
        let (mut count, mut ours, mut theirs) = (0, [0; WORDS], [0; WORDS]);
        for left in (0..self.width()).step_by(64 * WORDS) {
            let width = (self.width() - left).min(64 * WORDS);
            let strip = Rect::new(left as i64, 0, width as u64, self.height() as u64);
            for y in 0..strip.bottom() {
                self.read_row(strip, y, &mut ours[..width.div_ceil(64)]);
                other.read_row(strip, y, &mut theirs[..width.div_ceil(64)]);
                for (ours, theirs) in ours.iter().zip(&theirs).take(width.div_ceil(64)) {
                    count += u128::from((ours ^ theirs).count_ones());
                }
            }
        }
        count
    }

    /// Changes every cell that is not pinned by the same cell of `other`.
    fn combine(&mut self, logic: Logic, other: &Grid) {
        let other_bytes = if self.layout == other.layout {
            other.cells.bytes()
        } else {
            self.copy_to_scratch(other);
            self.scratch.bytes()
        };
        let bytes = self.cells.bytes_mut();
        logic.apply(u8::MAX, bytes, other_bytes);
        if self.edges != other.edges {
            border::fill_sides(&self.layout, self.edges, bytes);
        }
        self.pins.apply(bytes, 0);
    }

    /// Fills the idle plane with those cells of `other` that this board has, and zeros elsewhere.
    pub(super) fn copy_to_scratch(&mut self, other: &Grid) {
        let layout = &self.layout;
        self.scratch.bytes_mut().fill(0);
        if *layout == other.layout {
            for (line, cells) in (1..).zip(other.lines()) {
                self.scratch.bytes_mut()[layout.cells_of(line)].copy_from_slice(cells);
            }
            return;
        }
        let width = layout.width.min(other.width());
        for y in (0..layout.height.min(other.height())).take_while(|_| width > 0) {
            if layout.turned {
                for (x, bit) in (0..width).zip(layout.rows_from(0)) {
                    let alive = u8::from(other.is_alive(x, y));
                    self.scratch.bytes_mut()[bit.byte + y] |= alive << bit.band;
                }
            } else {
                let bit = layout.bit(0, y);
                let bytes = &mut self.scratch.bytes_mut()[bit.byte..][..width];
                let band = 1 << bit.band;
                other.zip_row(y, bytes, |byte, alive| {
                    *byte |= if alive { band } else { 0 }
                });
            }
        }
    }

    /// The same cells and settings, with no pins.
    fn unpinned(self) -> Grid {
        Grid {
            pins: Pins::default(),
            ..self
        }
    }
}

macro_rules! operator {
    ($doc:literal, $logic:expr, $Op:ident::$op:ident, $OpAssign:ident::$op_assign:ident) => {
        #[doc = $doc]
        /// Pinned cells keep their states. See [the operators](Grid#operators).
        impl $OpAssign<&Grid> for Grid {
            fn $op_assign(&mut self, other: &Grid) {
                self.combine($logic, other);
            }
        }

        #[doc = $doc]
        /// The result reuses this board's memory. See [the operators](Grid#operators).
        impl $Op<&Grid> for Grid {
            type Output = Grid;

            #[inline]
            fn $op(self, other: &Grid) -> Grid {
                let mut result = self.unpinned();
                result.$op_assign(other);
                result
            }
        }

        #[doc = $doc]
        /// See [the operators](Grid#operators).
        impl $Op<&Grid> for &Grid {
            type Output = Grid;

            #[inline]
            fn $op(self, other: &Grid) -> Grid {
                self.clone().$op(other)
            }
        }
    };
}

operator!(
    "The cells that live on both boards.",
    Logic::And,
    BitAnd::bitand,
    BitAndAssign::bitand_assign
);
operator!(
    "The cells that live on either board.",
    Logic::Blend(Blend::Or),
    BitOr::bitor,
    BitOrAssign::bitor_assign
);
operator!(
    "The cells in which the boards differ.",
    Logic::Blend(Blend::Xor),
    BitXor::bitxor,
    BitXorAssign::bitxor_assign
);
operator!(
    "The cells that live on this board and not on the other.",
    Logic::Blend(Blend::Erase),
    Sub::sub,
    SubAssign::sub_assign
);

/// Every cell in its other state. The result reuses this board's memory. See
/// [the operators](Grid#operators).
impl Not for Grid {
    type Output = Grid;

    fn not(self) -> Grid {
        let mut result = self.unpinned();
        for line in 1..result.layout.lines + 1 {
            for byte in &mut result.cells.bytes_mut()[result.layout.cells_of(line)] {
                *byte = !*byte;
            }
        }
        border::clear_padding(&result.layout, result.cells.bytes_mut());
        result
    }
}

/// Every cell in its other state. See [the operators](Grid#operators).
impl Not for &Grid {
    type Output = Grid;

    #[inline]
    fn not(self) -> Grid {
        !self.clone()
    }
}
