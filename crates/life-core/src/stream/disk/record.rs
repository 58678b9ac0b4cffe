//! What the three kinds of file share: a signature, a version, and checksummed words.

use std::vec::Vec;

use super::error::{StorageErrorKind, damaged};
use super::folder::{Input, with_bytes};
use crate::stream::census::Census;
use crate::{Error, Rect};

/// The version of the format that this release writes.
const VERSION: u64 = 1;

/// A kind of file.
#[derive(Clone, Copy)]
pub(super) struct Kind {
    pub(super) signature: [u8; 8],
    pub(super) noun: &'static str,
}

impl Kind {
    /// The two words that such a file starts with.
    pub(super) fn opening(self) -> Vec<u64> {
        std::vec![u64::from_le_bytes(self.signature), VERSION]
    }

    /// Checks the opening at word `at`, and then reads the `N` words after it.
    pub(super) fn read_head<const N: usize>(
        self,
        input: &mut Input,
        at: u64,
    ) -> Result<[u64; N], Error> {
        let (mut opening, mut head) = ([0; 2], [0; N]);
        input.read_at(at, &mut opening)?;
        let [signature, version] = opening;
        if signature.to_le_bytes() != self.signature || version == 0 {
            return Err(damaged(
                &input.path,
                format_args!("it is not a {}", self.noun),
            ));
        }
        if version > VERSION {
            let reason = format_args!(
                "format version {version} is newer than this release of life-core, \
                 which reads version {VERSION}"
            );
            return Err(StorageErrorKind::NewerVersion.at(&input.path, reason));
        }
        input.read_at(at + 2, &mut head)?;
        Ok(head)
    }

    /// Fails unless `found` is the checksum of the opening and then `parts`.
    pub(super) fn verify(self, input: &Input, parts: &[&[u64]], found: u64) -> Result<(), Error> {
        if checksum(&[&[&self.opening()[..]], parts].concat()) == found {
            return Ok(());
        }
        let reason = format_args!("the {} fails its checksum", self.noun);
        Err(damaged(&input.path, reason))
    }
}

/// The CRC-32 of some words, one part after another.
pub(super) fn checksum(parts: &[&[u64]]) -> u64 {
    let mut hasher = crc32fast::Hasher::new();
    for part in parts {
        with_bytes(part, |bytes| hasher.update(bytes));
    }
    hasher.finalize().into()
}

/// `words`, and then their checksum.
pub(super) fn sealed(mut words: Vec<u64>) -> Vec<u64> {
    words.push(checksum(&[&words]));
    words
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
