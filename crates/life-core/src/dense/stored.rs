//! [`Grid`]'s serde form, which `docs/stored-forms.md` describes.

use alloc::format;
use alloc::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::Grid;
use super::layout::Layout;
use crate::stored::{Bytes, List, Version};
use crate::{Edges, Error, Rule};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Grid", deny_unknown_fields)]
struct Stored {
    version: Version<2>,
    width: u64,
    height: u64,
    rule: Rule,
    edges: Edges,
    generation: u64,
    /// `(x, y, alive)`, in reading order.
    pins: List<(u64, u64, bool)>,
    /// Rows from the top, each padded to whole bytes. Cell `x` is bit `x % 8` of byte `x / 8`.
    cells: Bytes,
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let row_bytes = self.width().div_ceil(8);
        let (mut cells, mut pins) = (Vec::new(), Vec::new());
        (cells.try_reserve_exact(row_bytes * self.height()))
            .and_then(|()| pins.try_reserve_exact(self.pins.iter().count()))
            .map_err(|_| ser::Error::custom(self.layout.too_large()))?;
        pins.extend(self.pins().map(|(x, y, alive)| (x as u64, y as u64, alive)));
        pins.sort_unstable_by_key(|&(x, y, _)| (y, x));
        for y in (0..self.height()).take_while(|_| row_bytes > 0) {
            for (left, word) in self.words_of(y) {
                cells.extend_from_slice(&word.to_le_bytes()[..8.min(row_bytes - left / 8)]);
            }
        }
        let stored = Stored {
            // Version 2 only adds live edges, so older releases can read every other board.
            version: match self.edges {
                Edges::Dead | Edges::Wrap => Version(1),
                Edges::Alive => Version(2),
            },
            width: self.width() as u64,
            height: self.height() as u64,
            rule: self.rule(),
            edges: self.edges,
            generation: self.generation,
            pins: List(pins),
            cells: Bytes(cells),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Grid, D::Error> {
        Stored::deserialize(deserializer)?
            .into_grid()
            .map_err(de::Error::custom)
    }
}

impl Stored {
    fn into_grid(self) -> Result<Grid, Error> {
        // The declared size is checked against the data before anything is allocated for it.
        let Layout { width, height, .. } = Layout::new(self.width, self.height)?;
        let (bytes, row_bytes) = (self.cells.0, width.div_ceil(8));
        let expected = row_bytes as u64 * self.height;
        if bytes.len() as u64 != expected {
            let reason = format!(
                "a {width} × {height} grid has {expected} bytes of cells, but {} are stored",
                bytes.len()
            );
            return Err(Error::Invalid { reason });
        }
        let read = |y: usize, row: &mut [u64]| {
            for (word, cells) in row
                .iter_mut()
                .zip(bytes[y * row_bytes..][..row_bytes].chunks(8))
            {
                *word = (cells.iter()).rfold(0, |word, byte| word << 8 | u64::from(*byte));
            }
        };
        let mut grid = Grid::from_row_fn(width, height, read)?
            .with_rule(self.rule)
            .with_edges(self.edges);
        grid.generation = self.generation;
        for (x, y, alive) in self.pins.0 {
            if grid.cells.get(grid.bit(x, y)?) != alive {
                return Err(Error::Invalid {
                    reason: format!("cell ({x}, {y}) is stored in another state than its pin"),
                });
            }
            grid.pin(x as usize, y as usize, alive)?;
        }
        Ok(grid)
    }
}
