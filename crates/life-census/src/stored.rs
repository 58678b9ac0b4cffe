//! [`Census`]'s serde form, which `docs/stored-forms.md` describes.

use std::fmt;
use std::num::NonZeroU64;

use life_core::Rule;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::census::{SAMPLES, Tally, UNSETTLED_SAMPLES, rank};
use crate::{Census, Symmetry};

/// The version for plain soups, which earlier releases read too.
const PLAIN: u32 = 1;
/// The version that has a symmetry.
const SYMMETRIC: u32 = 2;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Census", deny_unknown_fields)]
struct Stored {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    rule: Rule,
    /// Empty, and left out, in version 1.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    symmetry: String,
    soups: u64,
    /// `(count, seeds)`.
    unsettled: (u64, Vec<String>),
    /// `(apgcode, count, seeds)`, the most common first.
    objects: Vec<(String, u64, Vec<String>)>,
}

/// Refuses another version before the rest is read.
fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    check_version(u32::deserialize(deserializer)?)
}

fn check_version<E: de::Error>(version: u32) -> Result<u32, E> {
    match version {
        PLAIN | SYMMETRIC => Ok(version),
        _ => Err(E::custom(format_args!(
            "unsupported format version {version}: this release of life-census reads versions {PLAIN} and {SYMMETRIC}"
        ))),
    }
}

/// Reads either version. In a format without field names, only the version tells which fields follow.
struct EitherVersion;

impl<'de> Visitor<'de> for EitherVersion {
    type Value = Stored;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a census")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Stored, A::Error> {
        Stored::deserialize(MapAccessDeserializer::new(fields))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Stored, A::Error> {
        let version = check_version(next(&mut fields, "version")?)?;
        Ok(Stored {
            version,
            rule: next(&mut fields, "rule")?,
            symmetry: match version {
                PLAIN => String::new(),
                _ => next(&mut fields, "symmetry")?,
            },
            soups: next(&mut fields, "soups")?,
            unsettled: next(&mut fields, "unsettled")?,
            objects: next(&mut fields, "objects")?,
        })
    }
}

fn next<'de, A: SeqAccess<'de>, T: Deserialize<'de>>(
    fields: &mut A,
    name: &'static str,
) -> Result<T, A::Error> {
    (fields.next_element()?).ok_or_else(|| de::Error::missing_field(name))
}

impl Serialize for Census {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let objects = (self.iter())
            .map(|(apgcode, count)| (apgcode.into(), count, self.samples(apgcode).to_vec()));
        let (version, symmetry) = match self.symmetry {
            Symmetry::C1 => (PLAIN, String::new()),
            other => (SYMMETRIC, other.to_string()),
        };
        let stored = Stored {
            version,
            rule: self.rule,
            symmetry,
            soups: self.soups,
            unsettled: (self.unsettled.count, self.unsettled.seeds.clone()),
            objects: objects.collect(),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Census {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Census, D::Error> {
        const FIELDS: &[&str] = &[
            "version",
            "rule",
            "symmetry",
            "soups",
            "unsettled",
            "objects",
        ];

        let stored = deserializer.deserialize_struct("Census", FIELDS, EitherVersion)?;
        stored.into_census().map_err(de::Error::custom)
    }
}

impl Stored {
    fn into_census(self) -> Result<Census, String> {
        let (soups, (unsettled, seeds)) = (self.soups, self.unsettled);
        let settled = (soups.checked_sub(unsettled))
            .ok_or_else(|| format!("{unsettled} soups are unsettled, of only {soups}"))?;
        let mut census = Census::new(self.rule);
        census.symmetry = match (self.version, self.symmetry.as_str()) {
            (PLAIN, "") => Symmetry::C1,
            (PLAIN, _) => return Err("a census of version 1 has no field `symmetry`".into()),
            (_, "") => return Err("a census of version 2 needs the field `symmetry`".into()),
            (_, name) => name.parse().map_err(|error| format!("{error}"))?,
        };
        census.soups = soups;
        census.unsettled = tally(unsettled, seeds, UNSETTLED_SAMPLES as u64)
            .map_err(|fault| format!("the entry for unsettled soups {fault}"))?;
        for (apgcode, count, seeds) in self.objects {
            let blame = |fault: &str| format!("the entry for {apgcode:?} {fault}");
            if !is_apgcode(&apgcode) {
                return Err(blame("has no apgcode"));
            } else if count == 0 {
                return Err(blame("has a count of 0"));
            }
            let tally = tally(count, seeds, settled.min(SAMPLES as u64)).map_err(blame)?;
            census.total = (census.total.checked_add(count))
                .ok_or_else(|| blame("takes the objects past 2^64 - 1"))?;
            if census.objects.insert(apgcode.clone(), tally).is_some() {
                return Err(blame("comes twice"));
            }
        }
        Ok(census)
    }
}

fn tally(count: u64, seeds: Vec<String>, most: u64) -> Result<Tally, &'static str> {
    if seeds.len() as u64 > count.min(most) {
        Err("has too many seeds")
    } else if seeds.is_empty() && count > 0 {
        Err("has no seed")
    } else if !seeds.is_sorted_by(|a, b| rank(a) < rank(b)) {
        Err("has seeds out of order")
    } else {
        Ok(Tally { count, seeds })
    }
}

/// Whether a text has the form of a code. Its cells are not read.
fn is_apgcode(text: &str) -> bool {
    let is_number = |text: &str| {
        text.parse::<NonZeroU64>()
            .is_ok_and(|number| number.to_string() == text)
    };
    let has_head = |text: &str, prefixes: &[&str]| {
        (prefixes.iter()).any(|prefix| text.strip_prefix(prefix).is_some_and(is_number))
    };
    has_head(text, &["yl", "ov_s", "ov_p", "ov_q"])
        || text.split_once('_').is_some_and(|(head, cells)| {
            has_head(head, &["xs", "xp", "xq"])
                && !cells.is_empty()
                && cells
                    .bytes()
                    .all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'z'))
        })
}
