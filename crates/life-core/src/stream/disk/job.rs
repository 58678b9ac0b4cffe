//! One job of a pass: one shard, some generations later.

use core::ops::ControlFlow;

use super::cursor::Cursor;
use super::error::damaged;
use super::folder::Folder;
use super::manifest::Manifest;
use super::name::{Name, Stamp};
use super::record::{self, Kind};
use super::shard::ShardWriter;
use crate::Error;
use crate::stream::board::Board;
use crate::stream::pipeline::Pipeline;

const KIND: Kind = Kind {
    signature: *b"LIFEPASS",
    noun: "pass file",
    newest: 1,
};

/// The most generations in a pass, whatever the memory. It also keeps a forged pass file from
/// taking memory out of proportion to its shards.
pub(super) fn most_generations(manifest: &Manifest) -> u64 {
    // From about 64 generations on, stepping takes longer than the disk does. So a deeper pass is
    // worth while only if it repeats little work.
    (manifest.rows_per_shard.min(manifest.height) / 8).clamp(64, 4096)
}

/// What a pass is to do.
#[derive(Clone, Copy, Debug)]
pub(super) struct Order {
    pub(super) stamp: Stamp,
    pub(super) generations: u64,
}

impl Order {
    /// Writes the pass file. It has its own copy of the manifest, so that a job that runs late
    /// can never start from a newer generation than the others.
    pub(super) fn store(self, folder: &Folder, manifest: &Manifest) -> Result<(), Error> {
        let mut draft = folder.draft(Name::Pass(self.stamp), Some(Name::Manifest))?;
        let head = [KIND.opening(1), [self.stamp.0, self.generations]];
        let end = record::write(&mut draft, 0, head.into_iter().flatten())?;
        record::write(&mut draft, end, manifest.words())?;
        draft.publish()
    }

    pub(super) fn load(folder: &Folder, stamp: Stamp) -> Result<(Order, Manifest), Error> {
        let mut input = folder.open(Name::Pass(stamp))?;
        let (_, mut head) = KIND.open(&mut input, 0)?;
        let [found, generations] = head.read()?;
        head.verify()?;
        if found != stamp.0 {
            return Err(damaged(&input.path, "the file belongs to another pass"));
        }
        let manifest = Manifest::read(&mut input, 5)?;
        if generations > most_generations(&manifest) {
            let reason = format_args!("{generations} generations are too many for a pass");
            return Err(damaged(&input.path, reason));
        }
        Ok((Order { stamp, generations }, manifest))
    }

    /// Steps shard `index`, and returns its new file unfinished. From time to time it calls
    /// `after_rows` with the number of rows done since the last call. If that breaks, it returns
    /// `None`.
    pub(super) fn step_shard<'a>(
        self,
        folder: &'a Folder,
        manifest: &Manifest,
        index: usize,
        after_rows: &mut dyn FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Option<ShardWriter<'a>>, Error> {
        let mut cursor = Cursor::new(folder, manifest);
        // Check the manifest's width against a real file before taking memory for such rows.
        cursor.open_shard(index)?;

        let board = Board {
            width: manifest.width,
            height: Some(manifest.height),
            edges: manifest.edges,
            rule: manifest.rule,
            pins: &manifest.pins,
        };
        let pipeline = Pipeline::new(board, self.generations)?;
        let identity = manifest.identity(index, self.stamp);
        let wanted = identity.rows.start as i64..identity.rows.end as i64;
        let mut writer = ShardWriter::create(folder, identity, Some(manifest.shards[index].stamp))?;
        let ended: Result<(), Option<Error>> = pipeline.run(
            wanted,
            |rows, cells| {
                let (mut y, mut filled) = (rows.start, 0);
                while y < rows.end {
                    let top = y.rem_euclid(manifest.height as i64) as u64;
                    let (count, stored) = cursor.rows(top..top + (rows.end - y) as u64)?;
                    cells[filled..][..stored.len()].copy_from_slice(stored);
                    (y, filled) = (y + count as i64, filled + stored.len());
                }
                Ok(y)
            },
            |rows, cells| {
                let count = (rows.end - rows.start) as u64;
                writer.write_rows(count, cells)?;
                after_rows(count).continue_value().ok_or(None)
            },
        );
        match ended {
            Ok(()) => Ok(Some(writer)),
            Err(None) => Ok(None),
            Err(Some(error)) => Err(error),
        }
    }
}
