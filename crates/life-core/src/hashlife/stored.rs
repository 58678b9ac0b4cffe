//! [`HashLife`]'s serde form, which `docs/stored-forms.md` describes.

use alloc::format;
use alloc::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::memory::NoRoom;
use super::nodes::NODE_LEAF_LEVEL;
use super::{HashLife, Node};
use crate::stored::{Bytes, Version};
use crate::{Error, Rule};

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
        let stored = Stored::of(self).map_err(ser::Error::custom)?;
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
    #[inline]
    fn of(board: &HashLife) -> Result<Stored, Error> {
        const LONGEST_NODE: usize = 17;

        let nodes = board.try_nodes()?;
        let mut bytes = Vec::new();
        bytes
            .try_reserve_exact(nodes.len() * LONGEST_NODE)
            .map_err(|_| board.store.error(NoRoom::System))?;
        for node in nodes {
            match node {
                Node::Leaf(cells) => {
                    bytes.push(NODE_LEAF_LEVEL);
                    bytes.extend_from_slice(&cells.to_le_bytes());
                }
                Node::Branch { level, children } => {
                    bytes.push(level);
                    bytes.extend_from_slice(children.map(u32::to_le_bytes).as_flattened());
                }
            }
        }
        Ok(Stored {
            version: Version::NEWEST,
            rule: board.rule(),
            generation: board.generation,
            nodes: Bytes(bytes),
        })
    }

    #[inline]
    fn into_board(self) -> Result<HashLife, Error> {
        let mut rest = &self.nodes.0[..];
        let mut count = 0;
        let mut is_cut = false;
        let board = HashLife::from_nodes(core::iter::from_fn(|| {
            let has_more = !rest.is_empty();
            let node = take_node(&mut rest);
            count += 1;
            is_cut = has_more && node.is_none();
            node
        }));
        if is_cut {
            return Err(Error::invalid(format!("node {count} is cut short")));
        }
        let mut board = board?.with_rule(self.rule)?;
        board.generation = self.generation;
        Ok(board)
    }
}

#[inline]
fn take_node(bytes: &mut &[u8]) -> Option<Node> {
    let level = *bytes.split_off_first()?;
    if level == NODE_LEAF_LEVEL {
        return take(bytes).map(u64::from_le_bytes).map(Node::Leaf);
    }
    let children = [take(bytes)?, take(bytes)?, take(bytes)?, take(bytes)?].map(u32::from_le_bytes);
    Some(Node::Branch { level, children })
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}
