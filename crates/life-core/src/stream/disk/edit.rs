//! Changing cells, by writing new copies of the shards that hold them.

use std::vec::Vec;

use super::StreamGrid;
use super::cursor::Cursor;
use super::folder::Folder;
use super::manifest::Manifest;
use super::name::Stamp;
use super::shard::ShardWriter;
use crate::edit::Piece;
use crate::stream::pins;
use crate::{Blend, Error, Rect, Stepper, Transform, rows};

impl StreamGrid {
    /// Commits `next`, with the cells that `change` alters for each of `parts`, all or nothing.
    /// Each part starts from the top again, and from the shards that the one before wrote.
    pub(super) fn edit<T>(
        &mut self,
        next: Manifest,
        parts: impl IntoIterator<Item = T>,
        change: impl Fn(&mut Editor<'_>, T) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.lock.check()?;
        let next = parts.into_iter().try_fold(next, |old, part| {
            let mut editor = Editor {
                folder: &self.folder,
                old: Cursor::new(&self.folder, &old),
                next: old.try_clone(self.path())?,
                stamp: Stamp::fresh(),
                open: None,
                row: rows::blank(old.width as u64, 1)?,
            };
            change(&mut editor, part)?;
            editor.close_shard()?;
            Ok(editor.next)
        });
        self.commit(next)
    }

    pub(super) fn stamp_pieces(
        &mut self,
        source: &dyn Stepper,
        pieces: &[Piece],
    ) -> Result<(), Error> {
        let limit = self.memory_limit as u64;
        self.edit(self.next_manifest()?, pieces, |editor, piece| {
            editor.stamp(source, *piece, limit)
        })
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
        for pin in pins::within(&self.next.pins, y..y + 1) {
            let (word, bit) = (&mut self.row[(pin.x / 64) as usize], pin.x % 64);
            *word = (*word & !(1 << bit)) | u64::from(pin.alive) << bit;
        }
        if self.row == old {
            return Ok(());
        }
        let (_, writer) = match &mut self.open {
            Some(open) => open,
            None => {
                let identity = self.next.identity(index, self.stamp);
                let old = Some(self.next.shards[index].stamp);
                (self.open).insert((index, ShardWriter::create(self.folder, identity, old)?))
            }
        };
        copy_up_to(y, &mut self.old, writer)?;
        writer.write_rows(1, &self.row)
    }

    /// Sets an area of the board that is not empty. Erasing reads only rows that may have life.
    pub(super) fn set_area(&mut self, area: Rect, alive: bool) -> Result<(), Error> {
        let (cells, blend) = (
            self.columns(area)?,
            [Blend::Erase, Blend::Or][usize::from(alive)],
        );
        let [first, last] = [area.top(), area.bottom() - 1].map(|y| self.next.shard_of(y as u64));
        for index in first..=last {
            let part = area.intersection(match alive {
                true => self.next.identity(index, self.stamp).area(),
                false => self.next.shards[index].census.bounds,
            });
            for y in (part.top()..part.bottom()).take_while(|_| !part.is_empty()) {
                self.alter(y as u64, |row| mix(row, &cells, blend))?;
            }
        }
        Ok(())
    }

    /// Applies a piece, with no more than about `limit` bytes of it in memory.
    fn stamp(&mut self, source: &dyn Stepper, piece: Piece, limit: u64) -> Result<(), Error> {
        let Piece {
            from,
            to,
            transform,
            blend,
        } = piece;
        if transform == Transform::Identity {
            return self.add_rows(source, from, to, blend);
        }
        // A strip is held in two grids of two planes each, whose lines are padded.
        let height = (limit / to.width().next_multiple_of(64)).max(1);
        for top in (to.top()..to.bottom()).step_by(height as usize) {
            let strip = Rect::new(to.left(), top, to.width(), height).intersection(to);
            let cells = source.window(piece.origin(strip))?.transformed(transform)?;
            self.add_rows(&cells, cells.topology().area(), strip, blend)?;
        }
        Ok(())
    }

    /// Blends the cells in `from` of another board into `to`, which is as large and not empty.
    fn add_rows(
        &mut self,
        source: &dyn Stepper,
        from: Rect,
        to: Rect,
        blend: Blend,
    ) -> Result<(), Error> {
        let (frame, mut cells) = (self.columns(to)?, rows::blank(self.next.width as u64, 1)?);
        rows::try_for_each_row(source, from, |y, found| {
            if blend != Blend::Replace && rows::extent(found).is_none() {
                return Ok(());
            }
            cells.fill(0);
            rows::overlay(&mut cells, found, to.left());
            self.alter(to.top() as u64 + y, |row| {
                if blend == Blend::Replace {
                    mix(row, &frame, Blend::Erase);
                }
                mix(row, &cells, blend);
            })
        })
    }

    /// A row of the board in which the columns of `area` are alive.
    fn columns(&self, area: Rect) -> Result<Vec<u64>, Error> {
        let mut row = rows::blank(self.next.width as u64, 1)?;
        rows::fill(&mut row, area.left() as usize..area.right() as usize);
        Ok(row)
    }

    fn close_shard(&mut self) -> Result<(), Error> {
        if let Some((index, mut writer)) = self.open.take() {
            copy_up_to(writer.remaining().end, &mut self.old, &mut writer)?;
            self.next.shards[index] = writer.finish()?;
        }
        Ok(())
    }
}

/// Does to `row` what the live `cells` do under this blend.
fn mix(row: &mut [u64], cells: &[u64], blend: Blend) {
    for (word, cells) in row.iter_mut().zip(cells) {
        match blend {
            Blend::Or | Blend::Replace => *word |= cells,
            Blend::Xor => *word ^= cells,
            Blend::Erase => *word &= !cells,
        }
    }
}

/// Copies the rows above row `end` that `writer` still lacks.
fn copy_up_to(end: u64, old: &mut Cursor<'_>, writer: &mut ShardWriter<'_>) -> Result<(), Error> {
    while writer.remaining().start < end {
        let (count, cells) = old.rows(writer.remaining().start..end)?;
        writer.write_rows(count, cells)?;
    }
    Ok(())
}
