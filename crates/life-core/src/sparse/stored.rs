//! [`SparseGrid`]'s serde form, which `docs/sparse.md` describes.

use alloc::format;
use alloc::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::SparseGrid;
use crate::stored::Version;
use crate::{Error, Rule, Topology};

#[derive(Serialize, Deserialize)]
#[serde(rename = "SparseGrid", deny_unknown_fields)]
struct Stored {
    version: Version<1>,
    rule: Rule,
    generation: u64,
    /// `(x, y, bits)` in reading order: cell `(x + i, y)` lives for each set bit `i`. Unlike
    /// a run, an entry cannot ask for much more memory than it takes itself.
    cells: Vec<(i64, i64, u32)>,
}

impl Serialize for SparseGrid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut cells: Vec<(i64, i64, u32)> = Vec::new();
        for (x, y) in self.live_cells() {
            match cells.last_mut() {
                Some((left, row, bits)) if *row == y && x < *left + 32 => *bits |= 1 << (x - *left),
                _ => cells.push((x, y, 1)),
            }
        }
        let stored = Stored {
            version: Version::NEWEST,
            rule: self.rule(),
            generation: self.generation,
            cells,
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for SparseGrid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<SparseGrid, D::Error> {
        Stored::deserialize(deserializer)?
            .into_grid()
            .map_err(de::Error::custom)
    }
}

impl Stored {
    fn into_grid(self) -> Result<SparseGrid, Error> {
        let mut grid = SparseGrid::new().with_rule(self.rule)?;
        grid.generation = self.generation;
        let mut previous = None;
        for (x, y, bits) in self.cells {
            let invalid = |fault| Error::Invalid {
                reason: format!("the entry at ({x}, {y}) {fault}"),
            };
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
            previous = Some((y, last));
        }
        Ok(grid)
    }
}
