//! Counting live cells as rows go by.

use crate::Rect;
use crate::kernel::{Isa, Job, Kernel};

/// The live cells of some rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Census {
    pub(super) population: u128,
    /// The tightest box round them; the default one if there are none.
    pub(super) bounds: Rect,
}

impl Census {
    pub(super) fn add_row(&mut self, y: u64, row: &[u64]) {
        let is_live = |word: &u64| *word != 0;
        let Some((first, last)) = row
            .iter()
            .position(is_live)
            .zip(row.iter().rposition(is_live))
        else {
            return;
        };
        let left = first as i64 * 64 + i64::from(row[first].trailing_zeros());
        let right = (last as i64 + 1) * 64 - i64::from(row[last].leading_zeros());
        *self = self.plus(Census {
            population: Kernel::chosen().run(Population(&row[first..=last])).into(),
            bounds: Rect::between(left, y as i64, right, y as i64 + 1),
        });
    }

    /// The census of both sets of rows.
    pub(super) fn plus(self, other: Census) -> Census {
        Census {
            population: self.population + other.population,
            bounds: self.bounds.union(other.bounds),
        }
    }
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
