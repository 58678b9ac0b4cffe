//! A shard: the file that holds some consecutive rows. `docs/stream-format.md` gives its bytes.
//!
//! The rows are in blocks with a checksum each, so that a job can read and trust the first or last
//! rows of a neighbouring shard without reading the rest.

use core::ops::Range;
use std::vec::Vec;

use super::error::damaged;
use super::folder::{Draft, Folder, Input};
use super::name::{Name, Stamp};
use super::record::{self, Kind};
use crate::stream::census::Census;
use crate::{Error, Rect, rows};

const KIND: Kind = Kind {
    signature: *b"LIFEBAND",
    noun: "shard",
    newest: 1,
};
const HEADER_WORDS: u64 = 12;
/// A block has as many rows as fit in this, and at least one.
const BLOCK_WORDS: usize = 16 << 10;

/// A shard as the manifest lists it: the stamp in its file's name, and what lives in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) stamp: Stamp,
    pub(super) census: Census,
}

/// Which shard a file is meant to be.
#[derive(Clone, Debug)]
pub(super) struct Identity {
    pub(super) stamp: Stamp,
    pub(super) index: usize,
    pub(super) width: usize,
    pub(super) rows: Range<u64>,
}

impl Identity {
    pub(super) fn name(&self) -> Name {
        Name::Shard(self.stamp, self.index)
    }

    pub(super) fn area(&self) -> Rect {
        Rect::new(0, self.rows.start as i64, self.width as u64, self.height())
    }

    fn height(&self) -> u64 {
        self.rows.end - self.rows.start
    }

    fn row_words(&self) -> usize {
        self.width.div_ceil(64)
    }

    fn block_rows(&self) -> u64 {
        (BLOCK_WORDS / self.row_words().max(1)).max(1) as u64
    }

    /// The rows of the block that holds row `y`.
    fn block_of(&self, y: u64) -> Range<u64> {
        let top = y - (y - self.rows.start) % self.block_rows();
        top..self.rows.end.min(top + self.block_rows())
    }

    /// The word at which the block from row `y` begins, or the file ends.
    fn offset(&self, y: u64) -> u64 {
        let rows = y - self.rows.start;
        HEADER_WORDS + rows * self.row_words() as u64 + rows.div_ceil(self.block_rows())
    }

    /// Makes room in `buffer` for a block and its checksum.
    fn reserve(&self, buffer: &mut Vec<u64>) -> Result<(), Error> {
        let height = self.block_rows().min(self.height());
        let words = (height as usize * self.row_words() + 1).saturating_sub(buffer.len());
        let width = self.width as u64;
        let reserved = buffer.try_reserve_exact(words);
        reserved.map_err(|_| Error::TooLarge { width, height })
    }

    fn checksum(&self, top: u64, cells: &[u64]) -> u64 {
        record::checksum(&[&[self.stamp.0, top], cells])
    }
}

/// Writes a shard's rows in order. Nothing is left behind unless it is finished.
pub(super) struct ShardWriter<'a> {
    draft: Draft<'a>,
    identity: Identity,
    census: Census,
    /// The rows in `block`.
    waiting: Range<u64>,
    block: Vec<u64>,
}

impl<'a> ShardWriter<'a> {
    /// Begins the successor of the shard with the stamp `old`, if there is one.
    pub(super) fn create(
        folder: &'a Folder,
        identity: Identity,
        old: Option<Stamp>,
    ) -> Result<Self, Error> {
        let mut block = Vec::new();
        identity.reserve(&mut block)?;
        Ok(ShardWriter {
            draft: folder.draft(
                identity.name(),
                old.map(|old| Name::Shard(old, identity.index)),
            )?,
            census: Census::default(),
            waiting: identity.rows.start..identity.rows.start,
            identity,
            block,
        })
    }

    /// The rows that are still to be written.
    pub(super) fn remaining(&self) -> Range<u64> {
        self.waiting.end..self.identity.rows.end
    }

    /// Takes this many rows, end to end.
    pub(super) fn write_rows(&mut self, mut count: u64, mut cells: &[u64]) -> Result<(), Error> {
        while count > 0 {
            let room = self.waiting.start + self.identity.block_rows() - self.waiting.end;
            let taken = count.min(room);
            let (now, later) = cells.split_at(taken as usize * self.identity.row_words());
            self.block.extend_from_slice(now);
            self.waiting.end += taken;
            if taken == room {
                self.flush()?;
            }
            (count, cells) = (count - taken, later);
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Error> {
        let top = self.waiting.start;
        self.block.push(self.identity.checksum(top, &self.block));
        self.draft
            .write_at(self.identity.offset(top), &self.block)?;
        self.block.pop();
        let census = Census::take(top, &mut self.block, self.identity.row_words());
        self.census = self.census.plus(census);
        self.block.clear();
        self.waiting.start = self.waiting.end;
        Ok(())
    }

    /// Ends the shard at the rows written so far, and gives the file its name.
    pub(super) fn finish(mut self) -> Result<Entry, Error> {
        if !self.waiting.is_empty() {
            self.flush()?;
        }
        let (stamp, top, census) = (self.identity.stamp, self.identity.rows.start, self.census);
        let place = [
            stamp.0,
            self.identity.width as u64,
            top,
            self.waiting.end - top,
        ];
        let header = KIND.opening(1).into_iter().chain(place);
        record::write(
            &mut self.draft,
            0,
            header.chain(record::census_words(census)),
        )?;
        self.draft.publish()?;
        Ok(Entry { stamp, census })
    }
}

/// An open shard, whose header and length have been checked.
pub(super) struct ShardFile {
    input: Input,
    identity: Identity,
    pub(super) census: Census,
}

impl ShardFile {
    pub(super) fn open(folder: &Folder, identity: Identity) -> Result<ShardFile, Error> {
        let mut input = folder.open(identity.name())?;
        let (_, mut header) = KIND.open(&mut input, 0)?;
        let [stamp, width, top, height, census @ ..] = header.read::<9>()?;
        header.verify()?;
        if stamp != identity.stamp.0 {
            let reason = "the shard belongs to another generation or board";
            return Err(damaged(&input.path, reason));
        }
        let expected = (
            identity.width as u64,
            identity.rows.start,
            identity.height(),
        );
        if (width, top, height) != expected {
            let reason = format_args!(
                "the shard holds {width} × {height} cells from row {top}, \
                 but should hold {} × {} from row {}",
                expected.0, expected.2, expected.1
            );
            return Err(damaged(&input.path, reason));
        }
        input.check_length(identity.offset(identity.rows.end))?;
        let census = record::parse_census(census, identity.area())
            .ok_or_else(|| damaged(&input.path, "the shard cannot have the live cells it lists"))?;
        Ok(ShardFile {
            input,
            identity,
            census,
        })
    }

    /// Opens a shard that a manifest lists with this census.
    pub(super) fn open_listed(
        folder: &Folder,
        identity: Identity,
        census: Census,
    ) -> Result<Self, Error> {
        let file = ShardFile::open(folder, identity)?;
        if file.census != census {
            let reason = "the shard and the manifest disagree about its live cells";
            return Err(damaged(&file.input.path, reason));
        }
        Ok(file)
    }

    pub(super) fn holds(&self, y: u64) -> bool {
        self.identity.rows.contains(&y)
    }

    /// Reads and checks the block that holds row `y`, and returns its rows.
    pub(super) fn read_block(&mut self, y: u64, block: &mut Vec<u64>) -> Result<Range<u64>, Error> {
        let (identity, rows) = (&self.identity, self.identity.block_of(y));
        let words = (rows.end - rows.start) as usize * identity.row_words();
        identity.reserve(block)?;
        block.resize(words + 1, 0);
        self.input.read_at(identity.offset(rows.start), block)?;
        let (cells, path) = (&block[..words], &self.input.path);
        if block[words] != identity.checksum(rows.start, cells) {
            return Err(damaged(
                path,
                format_args!("rows {rows:?} fail their checksum"),
            ));
        }
        for (y, row) in rows.clone().zip(cells.chunks(identity.row_words().max(1))) {
            rows::check(row, identity.width, y).map_err(|error| damaged(path, error))?;
        }
        Ok(rows)
    }
}
