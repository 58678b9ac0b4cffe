//! The tree as a list of macrocell nodes, out and in.

use hashbrown::HashMap;

use super::store::Id;
use super::{Root, Tree};
use crate::Error;
use crate::memory::Full;

/// A root is centred on `(0, 1)`, so one of level 63 would miss the plane's top row.
const HIGHEST_LEVEL: u8 = 64;

/// One square of a quadtree, as a line of a multi-state macrocell file has it.
///
/// In a list, nodes are numbered from 1 and refer only to earlier ones. The last is the root, and an
/// empty list is an empty pattern. A root's south-east quarter starts at `(0, 1)`. Along a bounded
/// side, half that side, rounded down, is added, because Golly centres such a board.
///
/// If the world's [background](crate::World::background) is not state 0, the two exchange their numbers
/// in a leaf. So 0 is always the background, and a list holds only the cells that differ from it.
///
/// # Examples
///
/// ```
/// use life_automata::{Node, Surface, World};
///
/// let leaf = Node::Leaf([1, 2, 0, 0]);
/// let root = Node::Branch { level: 2, children: [0, 0, 0, 1] };
/// let world = World::from_nodes("WireWorld".parse()?, Surface::PLANE, 0, [leaf, root])?;
/// assert_eq!((world.get(0, 1), world.get(1, 1)), (1, 2));
/// # Ok::<(), life_automata::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// The states of 2 × 2 cells in reading order, which is level 1.
    Leaf([u8; 4]),
    /// Four squares of the level below.
    Branch {
        /// The square is `2^level` cells across. From 2 to 64.
        level: u8,
        /// The numbers of its north-west, north-east, south-west and south-east quarters, with 0 for
        /// an empty one.
        children: [u32; 4],
    },
}

/// Turns a node's state into a cell's, and back.
pub(crate) fn exchanged(state: u8, background: u8) -> u8 {
    match state {
        0 => background,
        _ if state == background => 0,
        _ => state,
    }
}

/// The nodes listed so far, and the number of each square among them.
#[derive(Default)]
struct Listing {
    nodes: Vec<Node>,
    numbers: HashMap<(u8, Id), u32>,
}

impl Tree {
    pub(crate) fn nodes(&self) -> Result<Vec<Node>, Full> {
        let mut listing = Listing::default();
        self.list(self.root.level(), self.root.id, &mut listing)?;
        Ok(listing.nodes)
    }

    /// Lists a square after its quarters, and gives its number.
    fn list(&self, level: u8, id: Id, listing: &mut Listing) -> Result<u32, Full> {
        if id == self.root.blanks[usize::from(level)] {
            return Ok(0);
        } else if let Some(number) = listing.numbers.get(&(level, id)) {
            return Ok(*number);
        }
        let node = if level == 1 {
            let background = self.root.blanks[0] as u8;
            Node::Leaf(id.to_le_bytes().map(|state| exchanged(state, background)))
        } else {
            let mut children = self.store.quarters(level, id);
            for child in &mut children {
                *child = self.list(level - 1, *child, listing)?;
            }
            Node::Branch { level, children }
        };
        listing.nodes.try_reserve(1)?;
        listing.numbers.try_reserve(1)?;
        listing.nodes.push(node);
        let number = u32::try_from(listing.nodes.len()).or(Err(Full::System))?;
        listing.numbers.insert((level, id), number);
        Ok(number)
    }

    /// Replaces a new tree's cells by those of a list. `states` has the state that each number in a
    /// leaf stands for, and the first is the tree's background.
    pub(crate) fn load(
        &mut self,
        nodes: &mut dyn Iterator<Item = Node>,
        states: &[u8],
    ) -> Result<(), Error> {
        let failed = |full: Full| full.error(usize::MAX);
        let mut root = Root::blank(&mut self.store, HIGHEST_LEVEL, states[0]).map_err(failed)?;
        // The level and the square of each node.
        let mut squares: Vec<(u8, Id)> = Vec::new();
        for node in nodes {
            let fault = |reason| Error::invalid(format!("node {} {reason}", squares.len() + 1));
            let (level, mut quarters) = match node {
                Node::Leaf(cells) => (1, cells.map(Id::from)),
                Node::Branch {
                    level: level @ 2..=HIGHEST_LEVEL,
                    children,
                } => (level, children),
                Node::Branch { level, .. } => {
                    return Err(fault(format!(
                        "has level {level}, but must have one from 2 to 64"
                    )));
                }
            };
            for quarter in &mut quarters {
                let (number, below) = (*quarter as usize, level - 1);
                *quarter = match number.checked_sub(1).map(|index| squares.get(index)) {
                    _ if level == 1 => Id::from(*states.get(number).ok_or_else(|| {
                        let last = states.len() - 1;
                        fault(format!(
                            "has state {number}, but the rule's last state is {last}"
                        ))
                    })?),
                    None => root.blanks[usize::from(below)],
                    Some(Some((level, id))) if *level == below => *id,
                    Some(_) => {
                        return Err(fault(format!(
                            "refers to node {number}, which is no earlier node of level {below}"
                        )));
                    }
                };
            }
            squares
                .try_reserve(1)
                .map_err(|error| failed(error.into()))?;
            squares.push((level, self.store.join(level, quarters).map_err(failed)?));
        }
        if let Some(&(level, id)) = squares.last() {
            root.blanks.truncate(usize::from(level) + 1);
            root.id = id;
            root.fit(&mut self.store).map_err(failed)?;
            self.root = root;
        }
        Ok(())
    }
}
