//! The one file that says what the board is. `docs/stream-format.md` gives its bytes.

use core::ops::Range;
use std::vec::Vec;

use super::error::damaged;
use super::folder::{Folder, Input};
use super::name::{Name, Stamp};
use super::pins::Pins;
use super::record::{self, Kind};
use super::shard::Band;
use crate::stream::census::Census;
use crate::{Edges, Error, Rule, Topology, rows};

const KIND: Kind = Kind {
    signature: *b"LIFEGRID",
    noun: "manifest",
};

// These bound the memory that a manifest takes, and keep every count within 63 bits.
pub(super) const MAX_SHARDS: u64 = 1 << 22;
pub(super) const MAX_SHARD_ROWS: u64 = 1 << 31;
pub(super) const MAX_PINS: u64 = 1 << 20;

/// Which file holds a band of rows, and what lives there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) stamp: Stamp,
    pub(super) census: Census,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Manifest {
    pub(super) width: usize,
    pub(super) height: u64,
    pub(super) rows_per_shard: u64,
    pub(super) generation: u64,
    pub(super) rule: Rule,
    pub(super) edges: Edges,
    pub(super) shards: Vec<Entry>,
    pub(super) pins: Pins,
}

impl Manifest {
    pub(super) fn topology(&self) -> Topology {
        Topology::Bounded {
            width: self.width as u64,
            height: self.height,
            edges: self.edges,
        }
    }

    pub(super) fn census(&self) -> Census {
        let shards = self.shards.iter().map(|entry| entry.census);
        shards.fold(Census::default(), Census::plus)
    }

    /// The index of the shard that holds row `y`.
    pub(super) fn shard_of(&self, y: u64) -> usize {
        (y / self.rows_per_shard) as usize
    }

    pub(super) fn rows_of(&self, index: usize) -> Range<u64> {
        let top = index as u64 * self.rows_per_shard;
        top..self.height.min(top + self.rows_per_shard)
    }

    /// Shard `index` as the pass or edit with this stamp writes it.
    pub(super) fn band(&self, index: usize, stamp: Stamp) -> Band {
        Band {
            stamp,
            index,
            width: self.width,
            rows: self.rows_of(index),
        }
    }

    /// Whether this stamped file is part of the board.
    pub(super) fn lists(&self, name: Name) -> bool {
        matches!(name, Name::Shard(stamp, index)
            if self.shards.get(index).is_some_and(|entry| entry.stamp == stamp))
    }

    /// Makes this the board in `folder`. Its shards must be there.
    pub(super) fn store(&self, folder: &Folder) -> Result<(), Error> {
        folder.sync()?;
        folder.put(Name::Manifest, &self.to_words())?;
        folder.sync()
    }

    pub(super) fn load(folder: &Folder) -> Result<Manifest, Error> {
        Manifest::read(&mut folder.open(Name::Manifest)?, 0)
    }

    pub(super) fn to_words(&self) -> Vec<u64> {
        let (birth, survival) = self.rule.masks().expect("`set_rule` takes no other rule");
        let edges = match self.edges {
            Edges::Dead => 0,
            Edges::Wrap => 1,
        };
        let mut words = KIND.opening();
        words.extend([self.width as u64, self.height, self.rows_per_shard]);
        words.extend([self.generation, birth.into(), survival.into(), edges]);
        words.push(self.pins.iter().len() as u64);
        for entry in &self.shards {
            words.push(entry.stamp.0);
            words.extend(record::census_words(entry.census));
        }
        for (x, y, alive) in self.pins.iter() {
            words.extend([x, y, alive.into()]);
        }
        record::sealed(words)
    }

    /// Reads the manifest that runs from word `at` to the end of a file, and trusts none of it.
    pub(super) fn read(input: &mut Input, at: u64) -> Result<Manifest, Error> {
        let head: [u64; 8] = KIND.read_head(input, at)?;
        let [
            width,
            height,
            rows_per_shard,
            generation,
            birth,
            survival,
            edges,
            pins,
        ] = head;
        let path = input.path.clone();
        let impossible = |what: &str, value: u64| {
            damaged(&path, format_args!("{value} is impossible as the {what}"))
        };
        let shards = height.div_ceil(rows_per_shard.max(1));
        for (what, value, allowed) in [
            ("width", width, 0..=rows::MAX_SIDE),
            ("rows in a shard", rows_per_shard, 1..=MAX_SHARD_ROWS),
            ("number of shards", shards, 0..=MAX_SHARDS),
            ("birth mask", birth, 0..=0x1ff),
            ("survival mask", survival, 0..=0x1ff),
            ("kind of edges", edges, 0..=1),
            ("number of pins", pins, 0..=MAX_PINS),
        ] {
            if !allowed.contains(&value) {
                return Err(impossible(what, value));
            }
        }

        let (start, length) = (at + 2 + head.len() as u64, 6 * shards + 3 * pins);
        input.check_length(start + length + 1)?;
        let mut body = std::vec![0; length as usize + 1];
        input.read_at(start, &mut body)?;
        let (body, sum) = body.split_at(length as usize);
        KIND.verify(input, &[&head, body], sum[0])?;

        let mut manifest = Manifest {
            width: width as usize,
            height,
            rows_per_shard,
            generation,
            rule: Rule::from_masks(birth as u16, survival as u16),
            edges: [Edges::Dead, Edges::Wrap][edges as usize],
            shards: Vec::with_capacity(shards as usize),
            pins: Pins::default(),
        };
        let (entries, pins) = body.split_at(6 * shards as usize);
        for (index, &[stamp, ref census @ ..]) in entries.as_chunks::<6>().0.iter().enumerate() {
            let stamp = Stamp(stamp);
            let census = record::parse_census(*census, manifest.band(index, stamp).area());
            let census = census.ok_or_else(|| {
                let reason = format_args!("shard {index} cannot have the live cells listed for it");
                damaged(&path, reason)
            })?;
            manifest.shards.push(Entry { stamp, census });
        }
        let mut last = None;
        for &[x, y, state] in pins.as_chunks().0 {
            if x >= width || y >= height || state > 1 || last.replace((y, x)) >= Some((y, x)) {
                let reason = format_args!(
                    "the pin at ({x}, {y}) is off the board, out of order or neither 0 nor 1"
                );
                return Err(damaged(&path, reason));
            }
            manifest.pins.insert(x, y, state == 1);
        }
        Ok(manifest)
    }
}
