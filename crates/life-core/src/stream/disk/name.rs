//! The names of a board's files. They are made from numbers alone, so none leads elsewhere.

use core::fmt;
use std::hash::{BuildHasher, RandomState};
use std::string::ToString;

/// A random number that marks the files of one pass or edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stamp(pub(super) u64);

impl Stamp {
    pub(super) fn fresh() -> Stamp {
        Stamp(RandomState::new().hash_one(0))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Name {
    Lock,
    Manifest,
    Pass(Stamp),
    Shard(Stamp, usize),
    /// A file that is still being written, or the mark of a creation that is under way.
    Draft(Stamp),
}

impl Name {
    /// The stamped name that is spelt exactly so.
    pub(super) fn parse_stamped(text: &str) -> Option<Name> {
        let (stamp, rest) = text.strip_prefix("life-")?.split_at_checked(16)?;
        let stamp = Stamp(u64::from_str_radix(stamp, 16).ok()?);
        let name = match rest {
            ".pass" => Name::Pass(stamp),
            ".draft" => Name::Draft(stamp),
            _ => {
                let index = rest.strip_prefix('-')?.strip_suffix(".shard")?;
                Name::Shard(stamp, index.parse().ok()?)
            }
        };
        (name.to_string() == text).then_some(name)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Name::Lock => f.write_str("life.lock"),
            Name::Manifest => f.write_str("life.manifest"),
            Name::Shard(Stamp(stamp), index) => write!(f, "life-{stamp:016x}-{index:07}.shard"),
            Name::Pass(Stamp(stamp)) => write!(f, "life-{stamp:016x}.pass"),
            Name::Draft(Stamp(stamp)) => write!(f, "life-{stamp:016x}.draft"),
        }
    }
}
