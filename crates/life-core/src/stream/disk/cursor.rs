//! Reading a board's rows, whichever shards they are in.

use core::ops::Range;
use std::vec::Vec;

use super::folder::Folder;
use super::manifest::Manifest;
use super::shard::{Entry, ShardFile};
use crate::Error;

/// Gives any row, checked. It keeps one shard open and one block in memory.
pub(super) struct Cursor<'a> {
    folder: &'a Folder,
    manifest: &'a Manifest,
    shard: Option<ShardFile>,
    /// The rows in `block`.
    loaded: Range<u64>,
    block: Vec<u64>,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(folder: &'a Folder, manifest: &'a Manifest) -> Self {
        Cursor {
            folder,
            manifest,
            shard: None,
            loaded: 0..0,
            block: Vec::new(),
        }
    }

    /// Opens a shard, and checks all but its cells.
    pub(super) fn open_shard(&self, index: usize) -> Result<ShardFile, Error> {
        let Entry { stamp, census } = self.manifest.shards[index];
        ShardFile::open_listed(self.folder, self.manifest.identity(index, stamp), census)
    }

    /// A row that the board has.
    pub(super) fn row(&mut self, y: u64) -> Result<&[u64], Error> {
        self.rows(y..y + 1).map(|(_, cells)| cells)
    }

    /// As many of these rows as share a block with the first, which the board has: their number,
    /// and their cells.
    pub(super) fn rows(&mut self, rows: Range<u64>) -> Result<(u64, &[u64]), Error> {
        let y = rows.start;
        if !self.loaded.contains(&y) {
            self.loaded = 0..0;
            let shard = match self.shard.take() {
                Some(shard) if shard.holds(y) => shard,
                _ => self.open_shard(self.manifest.shard_of(y))?,
            };
            self.loaded = self.shard.insert(shard).read_block(y, &mut self.block)?;
        }
        let words = self.manifest.width.div_ceil(64);
        let count = rows.end.min(self.loaded.end) - y;
        let cells = &self.block[(y - self.loaded.start) as usize * words..];
        Ok((count, &cells[..count as usize * words]))
    }
}
