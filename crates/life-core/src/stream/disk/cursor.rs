//! Reading a board's rows, whichever shards they are in.

use core::ops::Range;
use std::vec::Vec;

use super::folder::Folder;
use super::manifest::{Entry, Manifest};
use super::shard::ShardFile;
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
        ShardFile::open_listed(self.folder, self.manifest.band(index, stamp), census)
    }

    /// A row that the board has.
    pub(super) fn row(&mut self, y: u64) -> Result<&[u64], Error> {
        if !self.loaded.contains(&y) {
            self.loaded = 0..0;
            let shard = match self.shard.take() {
                Some(shard) if shard.holds(y) => shard,
                _ => self.open_shard(self.manifest.shard_of(y))?,
            };
            self.loaded = self.shard.insert(shard).read_block(y, &mut self.block)?;
        }
        let words = self.manifest.width.div_ceil(64);
        Ok(&self.block[(y - self.loaded.start) as usize * words..][..words])
    }
}

/// The 64 cells of `row` from column `x`, dead where it has none.
pub(super) fn word_at(row: &[u64], x: i64) -> u64 {
    let word = |index: i64| {
        let word = usize::try_from(index).ok().and_then(|index| row.get(index));
        u128::from(word.copied().unwrap_or(0))
    };
    let index = x.div_euclid(64);
    ((word(index + 1) << 64 | word(index)) >> x.rem_euclid(64)) as u64
}
