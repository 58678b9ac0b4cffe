//! [`Grid`]'s serde form, which `docs/stored-forms.md` describes.

use alloc::format;
use alloc::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Grid;
use super::layout::Layout;
use crate::stored::{Bytes, Version};
use crate::{Edges, Error, Rule, Stepper};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Grid", deny_unknown_fields)]
struct Stored {
    version: Version<1>,
    width: u64,
    height: u64,
    rule: Rule,
    edges: Edges,
    generation: u64,
    /// `(x, y, alive)`, in reading order.
    pins: Vec<(u64, u64, bool)>,
    /// Rows from the top, each padded to whole bytes. Cell `x` is bit `x % 8` of byte `x / 8`.
    cells: Bytes,
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let row_bytes = self.width().div_ceil(8);
        let mut cells = Vec::with_capacity(row_bytes * self.height());
        for y in (0..self.height()).take_while(|_| row_bytes > 0) {
            for (left, word) in self.words_of(y) {
                cells.extend_from_slice(&word.to_le_bytes()[..8.min(row_bytes - left / 8)]);
            }
        }
        let stored = Stored {
            version: Version::NEWEST,
            width: self.width() as u64,
            height: self.height() as u64,
            rule: self.rule(),
            edges: self.edges,
            generation: self.generation,
            pins: self
                .pinned_cells()
                .into_iter()
                .map(|(x, y, alive)| (x as u64, y as u64, alive))
                .collect(),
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
        let word = |left: usize, y: usize| {
            let row = &bytes[y * row_bytes..][..row_bytes];
            row[left / 8..]
                .iter()
                .take(8)
                .rev()
                .fold(0, |word, byte| word << 8 | u64::from(*byte))
        };
        for y in (0..height).take_while(|_| !width.is_multiple_of(8)) {
            if word(width / 8 * 8, y) >> (width % 8) != 0 {
                return Err(Error::invalid(alloc::format!(
                    "row {y} has a live cell past its width of {width}"
                )));
            }
        }
        let mut grid = Grid::from_words(width, height, word)?
            .with_rule(self.rule)
            .with_edges(self.edges);
        grid.generation = self.generation;
        for (x, y, alive) in self.pins {
            let place = grid.place(x, y)?;
            if grid.cells.get(place) != alive {
                return Err(Error::Invalid {
                    reason: format!("cell ({x}, {y}) is stored in another state than its pin"),
                });
            }
            grid.pins.insert(place, alive);
        }
        Ok(grid)
    }
}
