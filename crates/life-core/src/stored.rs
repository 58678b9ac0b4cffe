//! Parts that the serde forms share.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use base64::Engine;
use base64::display::Base64Display;
use base64::engine::general_purpose::STANDARD;
use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};
use serde::{Serialize, Serializer};

/// A form's first field, from 1 to the newest version `N`. Any other is refused before the rest
/// is read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Version<const N: u32>(pub(crate) u32);

impl<const N: u32> Version<N> {
    pub(crate) const NEWEST: Self = Version(N);
}

impl<const N: u32> Serialize for Version<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(self.0)
    }
}

impl<'de, const N: u32> Deserialize<'de> for Version<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            found if (1..=N).contains(&found) => Ok(Version(found)),
            found => Err(de::Error::custom(format_args!(
                "unsupported format version {found}: this release of life-core reads version {N}{}",
                if N > 1 { " and earlier" } else { "" }
            ))),
        }
    }
}

/// Base64 in a text format, and raw bytes in a binary one.
#[derive(Debug)]
pub(crate) struct Bytes(pub(crate) Vec<u8>);

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(&Base64Display::new(&self.0, &STANDARD))
        } else {
            serializer.serialize_bytes(&self.0)
        }
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_str(BytesVisitor)
        } else {
            deserializer.deserialize_byte_buf(BytesVisitor)
        }
    }
}

struct BytesVisitor;

impl Visitor<'_> for BytesVisitor {
    type Value = Bytes;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("bytes or a base64 string")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Bytes, E> {
        let mut bytes = room_for(base64::decoded_len_estimate(text.len()))?;
        STANDARD
            .decode_vec(text, &mut bytes)
            .map_err(|error| E::custom(format_args!("invalid base64: {error}")))?;
        Ok(Bytes(bytes))
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Bytes, E> {
        let mut copy = room_for(bytes.len())?;
        copy.extend_from_slice(bytes);
        Ok(Bytes(copy))
    }

    fn visit_byte_buf<E: de::Error>(self, bytes: Vec<u8>) -> Result<Bytes, E> {
        Ok(Bytes(bytes))
    }
}

/// A `Vec` that reports a lack of memory as it is read.
#[derive(Serialize)]
#[serde(transparent)]
pub(crate) struct List<T>(pub(crate) Vec<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(ListVisitor(PhantomData))
    }
}

struct ListVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for ListVisitor<T> {
    type Value = List<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<List<T>, A::Error> {
        let mut list = Vec::new();
        while let Some(item) = items.next_element()? {
            let count = list.len() + 1;
            (list.try_reserve(1)).map_err(|_| {
                de::Error::custom(format_args!("no memory for {count} stored items"))
            })?;
            list.push(item);
        }
        Ok(List(list))
    }
}

fn room_for<E: de::Error>(length: usize) -> Result<Vec<u8>, E> {
    let mut bytes = Vec::new();
    (bytes.try_reserve_exact(length))
        .map_err(|_| E::custom(format_args!("no memory for {length} stored bytes")))?;
    Ok(bytes)
}

#[test]
fn every_version_up_to_the_newest_is_read() {
    use de::value::{Error, U32Deserializer};
    let read = |number| Version::<2>::deserialize(U32Deserializer::<Error>::new(number)).ok();
    let versions = [0, 1, 2, 3].map(|number| read(number).map(|version| version.0));
    assert_eq!(versions, [None, Some(1), Some(2), None]);
}
