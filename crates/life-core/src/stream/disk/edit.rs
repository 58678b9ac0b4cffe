//! Changing cells, by writing new copies of the shards that hold them.

use std::vec::Vec;

use super::StreamGrid;
use super::cursor::{Cursor, word_at};
use super::folder::Folder;
use super::manifest::Manifest;
use super::name::Stamp;
use super::shard::ShardWriter;
use crate::rows::try_for_each_row;
use crate::{Error, Rect, Stepper, rows};

impl StreamGrid {
    /// Commits `next`, with the cells that `change` alters, all or nothing.
    pub(super) fn edit(
        &mut self,
        next: Manifest,
        change: impl FnOnce(&mut Editor<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.lock.check()?;
        let mut editor = Editor {
            folder: &self.folder,
            old: Cursor::new(&self.folder, &self.manifest),
            row: rows::blank(next.width as u64, 1)?,
            next,
            stamp: Stamp::fresh(),
            open: None,
        };
        let changed = change(&mut editor).and_then(|()| editor.close_shard());
        let next = editor.into_manifest();
        self.commit(changed.map(|()| next))
    }
}

/// Takes changes to rows from top to bottom. A shard in which nothing changes is not copied.
pub(super) struct Editor<'a> {
    folder: &'a Folder,
    old: Cursor<'a>,
    next: Manifest,
    stamp: Stamp,
    /// The shard that is being copied, and its index.
    open: Option<(usize, ShardWriter<'a>)>,
    row: Vec<u64>,
}

impl Editor<'_> {
    /// Alters a row below those altered so far. Pins have the last word.
    pub(super) fn alter(&mut self, y: u64, change: impl FnOnce(&mut [u64])) -> Result<(), Error> {
        let index = self.next.shard_of(y);
        if self.open.as_ref().is_some_and(|(open, _)| *open != index) {
            self.close_shard()?;
        }
        let old = self.old.row(y)?;
        self.row.copy_from_slice(old);
        change(&mut self.row);
        self.next.pins.apply(y, &mut self.row);
        if self.row == old {
            return Ok(());
        }
        let (_, writer) = match &mut self.open {
            Some(open) => open,
            None => {
                let band = self.next.band(index, self.stamp);
                self.open
                    .insert((index, ShardWriter::create(self.folder, band)?))
            }
        };
        for kept in writer.remaining().start..y {
            writer.write_row(self.old.row(kept)?)?;
        }
        writer.write_row(&self.row)
    }

    /// Adds the live cells in `from` of another board to `to`, which is as large and not empty.
    pub(super) fn paste(
        &mut self,
        source: &dyn Stepper,
        from: Rect,
        to: Rect,
    ) -> Result<(), Error> {
        try_for_each_row(source, from, |y, row| {
            if row.iter().all(|word| *word == 0) {
                return Ok(());
            }
            self.alter(to.top() as u64 + y, |words| {
                for index in to.left() / 64..=(to.right() - 1) / 64 {
                    words[index as usize] |= word_at(row, index * 64 - to.left());
                }
            })
        })
    }

    fn close_shard(&mut self) -> Result<(), Error> {
        if let Some((index, mut writer)) = self.open.take() {
            for kept in writer.remaining() {
                writer.write_row(self.old.row(kept)?)?;
            }
            self.next.shards[index] = writer.finish()?;
        }
        Ok(())
    }

    fn into_manifest(self) -> Manifest {
        self.next
    }
}
