//! The one file that says what the board is. `docs/stream-format.md` gives its bytes.

use core::ops::{Range, RangeInclusive};
use std::path::Path;
use std::vec::Vec;

use super::error::{damaged, reserve};
use super::folder::{Folder, Input};
use super::name::{Name, Stamp};
use super::record::{self, Kind};
use super::shard::{Entry, Identity};
use crate::stream::census::Census;
use crate::stream::pins::Pin;
use crate::{Edges, Error, Rule, Topology, rows};

const KIND: Kind = Kind {
    signature: *b"LIFEGRID",
    noun: "manifest",
    newest: 3,
};

// These bound the memory that a manifest takes, and keep every count within 63 bits.
pub(super) const MAX_SHARDS: u64 = 1 << 22;
pub(super) const MAX_SHARD_ROWS: u64 = 1 << 31;
pub(super) const MAX_PINS: u64 = 1 << 20;

#[derive(Default, PartialEq, Eq)]
pub(super) struct Manifest {
    pub(super) width: usize,
    pub(super) height: u64,
    pub(super) rows_per_shard: u64,
    pub(super) generation: u64,
    pub(super) rule: Rule,
    pub(super) edges: Edges,
    pub(super) shards: Vec<Entry>,
    /// In reading order.
    pub(super) pins: Vec<Pin>,
}

impl Manifest {
    /// A copy, for the board at `path`.
    pub(super) fn try_clone(&self, path: &Path) -> Result<Manifest, Error> {
        let (mut shards, mut pins) = (Vec::new(), Vec::new());
        reserve(&mut shards, self.shards.len(), path)?;
        reserve(&mut pins, self.pins.len(), path)?;
        shards.extend(&self.shards);
        pins.extend(&self.pins);
        Ok(Manifest {
            shards,
            pins,
            ..*self
        })
    }

    /// Where in `pins` a cell's pin is, or else would be.
    pub(super) fn find_pin(&self, x: u64, y: u64) -> Result<usize, usize> {
        self.pins
            .binary_search_by_key(&(y, x), |pin| (pin.y, pin.x))
    }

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
    pub(super) fn identity(&self, index: usize, stamp: Stamp) -> Identity {
        Identity {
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
        let mut draft = folder.draft(Name::Manifest, Some(Name::Manifest))?;
        record::write(&mut draft, 0, self.words())?;
        draft.publish()?;
        folder.sync()
    }

    /// Whether this is surely the board in `folder`.
    pub(super) fn is_stored(&self, folder: &Folder) -> bool {
        let input = folder.open(Name::Manifest);
        input.is_ok_and(|mut input| record::is_all_of(&mut input, self.words()))
    }

    pub(super) fn load(folder: &Folder) -> Result<Manifest, Error> {
        Manifest::read(&mut folder.open(Name::Manifest)?, 0)
    }

    /// Its file, less the checksum.
    pub(super) fn words(&self) -> impl Iterator<Item = u64> {
        // The first version that can hold the board is written, so that older releases can read it.
        let (version, rule) = match self.rule.masks() {
            _ if self.edges == Edges::Alive => (3, self.rule.to_words().to_vec()),
            Some((birth, survival)) => (1, std::vec![birth.into(), survival.into()]),
            None => (2, self.rule.to_words().to_vec()),
        };
        let edges = match self.edges {
            Edges::Dead => 0,
            Edges::Wrap => 1,
            Edges::Alive => 2,
        };
        let mut head = KIND.opening(version).to_vec();
        head.extend([
            self.width as u64,
            self.height,
            self.rows_per_shard,
            self.generation,
        ]);
        head.extend(rule);
        head.extend([edges, self.pins.len() as u64]);
        let shards = self.shards.iter().flat_map(|entry| {
            let census = record::census_words(entry.census);
            [entry.stamp.0].into_iter().chain(census)
        });
        let pins = (self.pins.iter()).flat_map(|pin| [pin.x, pin.y, pin.alive.into()]);
        head.into_iter().chain(shards).chain(pins)
    }

    /// Reads the manifest that runs from word `at` to the end of a file, and trusts none of it.
    pub(super) fn read(input: &mut Input, at: u64) -> Result<Manifest, Error> {
        let path = input.path.clone();
        let check = |what: &str, value: u64, allowed: RangeInclusive<u64>| {
            let impossible = || damaged(&path, format_args!("{value} is impossible as the {what}"));
            allowed
                .contains(&value)
                .then_some(value)
                .ok_or_else(impossible)
        };
        let (version, mut file) = KIND.open(input, at)?;
        let [width, height, rows_per_shard, generation] = file.read()?;
        check("width", width, 0..=rows::MAX_SIDE)?;
        check("rows in a shard", rows_per_shard, 1..=MAX_SHARD_ROWS)?;
        let shards = check(
            "number of shards",
            height.div_ceil(rows_per_shard),
            0..=MAX_SHARDS,
        )?;
        let rule = if version == 1 {
            let [birth, survival] = file.read()?;
            let mask = |what, value| check(what, value, 0..=0x1ff).map(|mask| mask as u16);
            Rule::from_masks(mask("birth mask", birth)?, mask("survival mask", survival)?)
        } else {
            let table: [u64; 8] = file.read()?;
            Rule::from_fn(|block| table[usize::from(block / 64)] >> (block % 64) & 1 == 1)
        };
        let [edges, pins] = file.read()?;
        check("kind of edges", edges, 0..=if version < 3 { 1 } else { 2 })?;
        check("number of pins", pins, 0..=MAX_PINS)?;

        let (mut body, length) = (Vec::new(), 6 * shards + 3 * pins);
        file.check_rest(length)?;
        reserve(&mut body, length as usize, &path)?;
        body.resize(length as usize, 0);
        file.read_into(&mut body)?;
        file.verify()?;

        let mut manifest = Manifest {
            width: width as usize,
            height,
            rows_per_shard,
            generation,
            rule,
            edges: [Edges::Dead, Edges::Wrap, Edges::Alive][edges as usize],
            shards: Vec::new(),
            pins: Vec::new(),
        };
        reserve(&mut manifest.shards, shards as usize, &path)?;
        reserve(&mut manifest.pins, pins as usize, &path)?;
        let (entries, pins) = body.split_at(6 * shards as usize);
        for (index, &[stamp, ref census @ ..]) in entries.as_chunks::<6>().0.iter().enumerate() {
            let stamp = Stamp(stamp);
            let census = record::parse_census(*census, manifest.identity(index, stamp).area());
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
            let alive = state == 1;
            manifest.pins.push(Pin { x, y, alive });
        }
        Ok(manifest)
    }
}
