//! [`HashLife`]'s serde form, which `docs/hashlife.md` describes.

use alloc::format;
use alloc::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::nodes::EIGHT_LEVEL;
use super::{HashLife, Node};
use crate::stored::{Bytes, Version};
use crate::{Error, Rule, Stepper};

#[derive(Serialize, Deserialize)]
#[serde(rename = "HashLife", deny_unknown_fields)]
struct Stored {
    version: Version<1>,
    rule: Rule,
    generation: u64,
    /// Each node as its level in a byte, then a leaf's `u64` or a branch's four `u32`,
    /// little-endian.
    nodes: Bytes,
}

impl Serialize for HashLife {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut bytes = Vec::new();
        for node in self.nodes() {
            match node {
                Node::Leaf(cells) => {
                    bytes.push(EIGHT_LEVEL);
                    bytes.extend(cells.to_le_bytes());
                }
                Node::Branch { level, children } => {
                    bytes.push(level);
                    bytes.extend(children.map(u32::to_le_bytes).as_flattened());
                }
            }
        }
        let stored = Stored {
            version: Version::NEWEST,
            rule: self.rule(),
            generation: self.generation,
            nodes: Bytes(bytes),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for HashLife {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<HashLife, D::Error> {
        Stored::deserialize(deserializer)?
            .into_board()
            .map_err(de::Error::custom)
    }
}

impl Stored {
    fn into_board(self) -> Result<HashLife, Error> {
        let (mut rest, mut nodes) = (&self.nodes.0[..], Vec::new());
        while !rest.is_empty() {
            let node = take_node(&mut rest).ok_or_else(|| Error::Invalid {
                reason: format!("node {} is cut short", nodes.len() + 1),
            })?;
            nodes.push(node);
        }
        let mut board = HashLife::from_nodes(nodes)?;
        board.set_rule(self.rule)?;
        board.generation = self.generation;
        Ok(board)
    }
}

fn take_node(bytes: &mut &[u8]) -> Option<Node> {
    let level = *bytes.split_off_first()?;
    if level == EIGHT_LEVEL {
        return take(bytes).map(u64::from_le_bytes).map(Node::Leaf);
    }
    let children = [take(bytes)?, take(bytes)?, take(bytes)?, take(bytes)?].map(u32::from_le_bytes);
    Some(Node::Branch { level, children })
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}
