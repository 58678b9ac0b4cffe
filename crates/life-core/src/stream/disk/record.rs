//! What the three kinds of file share: a signature, a version, and checksummed words.

use crc32fast::Hasher;

use super::error::{StorageErrorKind, damaged};
use super::folder::{Draft, Input, with_bytes};
use crate::stream::census::Census;
use crate::{Error, Rect};

/// A kind of file.
#[derive(Clone, Copy)]
pub(super) struct Kind {
    pub(super) signature: [u8; 8],
    pub(super) noun: &'static str,
    /// This release reads the versions from 1 to this.
    pub(super) newest: u64,
}

impl Kind {
    /// The two words that such a file starts with.
    pub(super) fn opening(self, version: u64) -> [u64; 2] {
        [u64::from_le_bytes(self.signature), version]
    }

    /// Checks the opening at word `at`, and returns the version and a reader of what follows.
    pub(super) fn open(self, input: &mut Input, at: u64) -> Result<(u64, Record<'_>), Error> {
        let mut record = Record {
            input,
            at,
            noun: self.noun,
            hasher: Hasher::new(),
        };
        let ([signature, version], newest) = (record.read()?, self.newest);
        let path = &record.input.path;
        if signature.to_le_bytes() != self.signature || version == 0 {
            return Err(damaged(path, format_args!("it is not a {}", self.noun)));
        }
        if version > newest {
            let reason = format_args!(
                "format version {version} is newer than this release of life-core, \
                 which reads up to version {newest}"
            );
            return Err(StorageErrorKind::NewerVersion.at(path, reason));
        }
        Ok((version, record))
    }
}

/// Reads words in order, up to their checksum.
pub(super) struct Record<'a> {
    input: &'a mut Input,
    at: u64,
    noun: &'static str,
    hasher: Hasher,
}

impl Record<'_> {
    pub(super) fn read<const N: usize>(&mut self) -> Result<[u64; N], Error> {
        let mut words = [0; N];
        self.read_into(&mut words).map(|()| words)
    }

    pub(super) fn read_into(&mut self, words: &mut [u64]) -> Result<(), Error> {
        self.input.read_at(self.at, words)?;
        self.at += words.len() as u64;
        hash(&mut self.hasher, words);
        Ok(())
    }

    /// Fails unless the file ends with this many more words and the checksum.
    pub(super) fn check_rest(&self, words: u64) -> Result<(), Error> {
        self.input.check_length(self.at + words + 1)
    }

    /// Fails unless the next word is the checksum of all that were read.
    pub(super) fn verify(mut self) -> Result<(), Error> {
        let expected = u64::from(self.hasher.clone().finalize());
        if self.read()? == [expected] {
            return Ok(());
        }
        let reason = format_args!("the {} fails its checksum", self.noun);
        Err(damaged(&self.input.path, reason))
    }
}

fn hash(hasher: &mut Hasher, words: &[u64]) {
    with_bytes(words, |bytes| hasher.update(bytes));
}

/// The CRC-32 of some words, one part after another.
pub(super) fn checksum(parts: &[&[u64]]) -> u64 {
    let mut hasher = Hasher::new();
    parts.iter().for_each(|part| hash(&mut hasher, part));
    hasher.finalize().into()
}

/// The words in a batch of [`seal`]. A manifest may have millions, which are never held whole.
const BATCH: usize = 1024;

/// Gives `take` the words and then their checksum, a batch at a time, each with its place in a
/// file where they begin at word `at`. Returns where they end.
fn seal<E>(
    mut at: u64,
    mut words: impl Iterator<Item = u64>,
    mut take: impl FnMut(u64, &[u64]) -> Result<(), E>,
) -> Result<u64, E> {
    let (mut batch, mut hasher) = ([0; BATCH], Hasher::new());
    loop {
        let filled = batch.iter_mut().zip(&mut words);
        let count = filled.fold(0, |count, (slot, word)| {
            *slot = word;
            count + 1
        });
        hash(&mut hasher, &batch[..count]);
        if count < BATCH {
            batch[count] = hasher.finalize().into();
            return take(at, &batch[..=count]).map(|()| at + count as u64 + 1);
        }
        take(at, &batch)?;
        at += BATCH as u64;
    }
}

/// Writes the words and their checksum from word `at` on, and returns where they end.
pub(super) fn write(
    draft: &mut Draft<'_>,
    at: u64,
    words: impl Iterator<Item = u64>,
) -> Result<u64, Error> {
    seal(at, words, |at, batch| draft.write_at(at, batch))
}

/// Whether the file can be read, and is just these words and their checksum.
pub(super) fn is_all_of(input: &mut Input, words: impl Iterator<Item = u64>) -> bool {
    let end = seal(0, words, |at, batch| {
        let found = &mut [0; BATCH][..batch.len()];
        let is_same = input.read_at(at, found).is_ok() && found == batch;
        is_same.then_some(()).ok_or(())
    });
    end == Ok(input.bytes / 8) && input.bytes.is_multiple_of(8)
}

/// A shard's census as it is stored.
pub(super) fn census_words(Census { population, bounds }: Census) -> [u64; 5] {
    let (left, top) = (bounds.left() as u64, bounds.top() as u64);
    [
        population as u64,
        left,
        top,
        bounds.width(),
        bounds.height(),
    ]
}

/// The census that these words hold, if the cells of `area` could have it.
pub(super) fn parse_census(words: [u64; 5], area: Rect) -> Option<Census> {
    let [population, left, top, width, height] = words;
    let census = Census {
        population: population.into(),
        bounds: Rect::new(left as i64, top as i64, width, height).intersection(area),
    };
    if population == 0 {
        return (words == [0; 5]).then(Census::default);
    }
    let fits = census.population <= u128::from(width) * u128::from(height);
    (fits && census_words(census) == words).then_some(census)
}
