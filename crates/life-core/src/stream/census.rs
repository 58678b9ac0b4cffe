//! Counting live cells as rows go by.

use crate::kernel::{Isa, Job, Kernel};
#[cfg(feature = "std")]
use crate::{Rect, rows};

/// The live cells of some rows.
#[cfg(feature = "std")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Census {
    pub(super) population: u128,
    /// The tightest box round them; the default one if there are none.
    pub(super) bounds: Rect,
}

#[cfg(feature = "std")]
impl Census {
    /// Of the rows from row `top`, each of so many `words`. It leaves junk in `cells`.
    pub(super) fn take(top: u64, cells: &mut [u64], words: usize) -> Census {
        let is_live = |word: &u64| *word != 0;
        let ends = (cells.iter().position(is_live)).zip(cells.iter().rposition(is_live));
        let Some((first, last)) = ends.map(|(first, last)| (first / words, last / words)) else {
            return Census::default();
        };
        let mut cells = &mut cells[first * words..(last + 1) * words];
        let population = population(cells).into();
        // Laying one half of the rows over the other, again and again, leaves the live columns.
        while cells.len() > words {
            let (upper, lower) = cells.split_at_mut((cells.len() / words).div_ceil(2) * words);
            rows::overlay(upper, lower, 0);
            cells = upper;
        }
        let (columns, top) = (rows::extent(cells).unwrap_or_default(), top + first as u64);
        let (width, height) = (columns.len() as u64, (last - first + 1) as u64);
        let bounds = Rect::new(columns.start as i64, top as i64, width, height);
        Census { population, bounds }
    }

    /// The census of both sets of rows.
    pub(super) fn plus(self, other: Census) -> Census {
        Census {
            population: self.population + other.population,
            bounds: self.bounds.union(other.bounds),
        }
    }
}

pub(super) fn population(cells: &[u64]) -> u64 {
    Kernel::chosen().run(Population(cells))
}

/// A job only so that it is compiled with the processor's counting instructions.
struct Population<'a>(&'a [u64]);

impl Job for Population<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<I: Isa>(self, _: I) -> u64 {
        let mut count = 0;
        for word in self.0 {
            count += u64::from(word.count_ones());
        }
        count
    }
}
