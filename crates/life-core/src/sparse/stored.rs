//! [`SparseGrid`]'s serde form, which `docs/stored-forms.md` describes.

use alloc::format;
use core::{fmt, iter};

use serde::de::{self, SeqAccess, Visitor};
use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::SparseGrid;
use crate::stored::Version;
use crate::{Error, Rule, Topology};

/// `(x, y, bits)`: cell `(x + i, y)` lives for each set bit `i`. Unlike a run, an entry cannot ask
/// for much more memory than it takes itself.
type Entry = (i64, i64, u32);

#[derive(Serialize, Deserialize)]
#[serde(rename = "SparseGrid", deny_unknown_fields)]
struct Stored<C> {
    version: Version<1>,
    rule: Rule,
    generation: u64,
    cells: C,
}

/// A grid's cells as entries in reading order, which are never all held at once.
struct Entries<G>(G);

impl Serialize for SparseGrid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = Stored {
            version: Version::NEWEST,
            rule: self.rule(),
            generation: self.generation,
            cells: Entries(self),
        };
        stored.serialize(serializer)
    }
}

fn entries(grid: &SparseGrid) -> impl Iterator<Item = Entry> {
    let mut cells = grid.live_cells().peekable();
    iter::from_fn(move || {
        let ((left, row), mut bits) = (cells.next()?, 1);
        while let Some((x, _)) = cells.next_if(|(x, y)| *y == row && *x < left + 32) {
            bits |= 1 << (x - left);
        }
        Some((left, row, bits))
    })
}

impl Serialize for Entries<&SparseGrid> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(entries(self.0).count()))?;
        entries(self.0).try_for_each(|entry| list.serialize_element(&entry))?;
        list.end()
    }
}

impl<'de> Deserialize<'de> for SparseGrid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<SparseGrid, D::Error> {
        let stored = Stored::<Entries<SparseGrid>>::deserialize(deserializer)?;
        let Entries(mut grid) = stored.cells;
        grid.generation = stored.generation;
        grid.with_rule(stored.rule).map_err(de::Error::custom)
    }
}

impl<'de> Deserialize<'de> for Entries<SparseGrid> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Entries(SparseGrid::new()))
    }
}

impl<'de> Visitor<'de> for Entries<SparseGrid> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of (x, y, bits)")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        let mut last = None;
        while let Some(entry) = list.next_element()? {
            last = Some(add(&mut self.0, entry, last).map_err(de::Error::custom)?);
        }
        Ok(self)
    }
}

/// Adds an entry that must come after the cell `previous`, and gives its own last cell. Both are
/// `(y, x)`.
#[inline]
fn add(
    grid: &mut SparseGrid,
    (x, y, bits): Entry,
    previous: Option<(i64, i64)>,
) -> Result<(i64, i64), Error> {
    let invalid = |fault| Error::invalid(format!("the entry at ({x}, {y}) {fault}"));
    if bits & 1 == 0 {
        return Err(invalid("does not start with a live cell"));
    }
    if previous >= Some((y, x)) {
        return Err(invalid(
            "does not come after the one before it in reading order",
        ));
    }
    Topology::Unbounded.check_cell(x, y)?;
    let last = x + i64::from(bits.ilog2());
    Topology::Unbounded.check_cell(last, y)?;
    grid.store.add_word(x, y, bits.into())?;
    Ok((y, last))
}
