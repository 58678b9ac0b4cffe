//! The tree as a list of macrocell nodes, out and in.
//!
//! A macrocell leaf is 8 × 8 cells, so one of the store's leaves is three levels of nodes. Those
//! below its own level are its *parts*.
//!
//! The functions are `#[inline]`, so that they are compiled only in a program that uses them.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::{array, mem};

use super::HashLife;
use super::fold::Fold;
use super::leaf::{LEAF_LEVEL, Leaf, SIDE};
use super::memo::{Memo, key_with_ids};
use super::memory::{NoRoom, or_panic, try_push};
use super::store::{BLOCK_LEVEL, Square, Store};
use super::table::{EMPTY, Id};
use crate::Error;

/// The level of [`Node::Leaf`].
pub(super) const NODE_LEAF_LEVEL: u8 = 3;
/// The plane's top row is just outside a root of level 63, which lies one row lower.
const HIGHEST_LEVEL: u8 = 64;

/// One square of a quadtree. It corresponds to one line of a macrocell (`.mc`) file.
///
/// The nodes in a list are numbered from 1, and each refers only to earlier ones. The last is
/// the *root*, which holds the whole pattern. An empty list is an empty pattern.
///
/// A node of *level* `k` is `2^k` cells a side. A root of level `k` has its top-left cell at
/// `(-2^(k-1), 1 - 2^(k-1))`, so its south-east quarter starts at `(0, 1)`.
///
/// # Examples
///
/// ```
/// use life_core::{HashLife, Node, Rect, Stepper};
///
/// let blinker = Node::Leaf(0b111);
/// let root = Node::Branch { level: 4, children: [0, 0, 0, 1] };
/// let board = HashLife::from_nodes([blinker, root])?;
/// assert_eq!(board.bounds(), Some(Rect::new(0, 1, 3, 1)));
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// 8 × 8 cells, which is level 3. Cell `(x, y)` is bit `8 * y + x`.
    Leaf(u64),
    /// Four squares of the level below.
    Branch {
        /// The square is `2^level` cells across. From 4 to 64.
        level: u8,
        /// The numbers of its north-west, north-east, south-west and south-east quarters,
        /// with 0 for an empty one.
        children: [u32; 4],
    },
}

impl HashLife {
    /// The pattern's distinct squares, children first and the root last.
    ///
    /// Two boards with the same cells give the same list. Its root is the smallest [`Node::Branch`]
    /// that holds the cells, and an empty board gives an empty list. Time and memory are in
    /// proportion to the list's length.
    ///
    /// # Panics
    ///
    /// If the system has no memory for the list. [`try_nodes`](Self::try_nodes) reports that.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{HashLife, Node};
    ///
    /// let board = HashLife::from_cells([(0, 1), (1, 1), (2, 1)])?;
    /// let root = Node::Branch { level: 4, children: [0, 0, 0, 1] };
    /// assert!(board.nodes().eq([Node::Leaf(0b111), root]));
    /// # Ok::<(), life_core::Error>(())
    /// ```
    #[inline]
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Node> + '_ {
        or_panic(list(&self.store)).into_iter()
    }

    /// The same as [`nodes`](Self::nodes), but it gives an error where that would panic.
    ///
    /// # Errors
    ///
    /// [`Error::MemoryLimit`] if the system has no memory for the list. The board's own limit
    /// does not apply.
    ///
    /// # Examples
    ///
    /// ```
    /// let board = life_core::HashLife::from_cells([(0, 1), (1, 1), (2, 1)])?;
    /// assert!(board.try_nodes()?.eq(board.nodes()));
    /// # Ok::<(), life_core::Error>(())
    /// ```
    #[inline]
    pub fn try_nodes(&self) -> Result<impl ExactSizeIterator<Item = Node> + '_, Error> {
        let nodes = list(&self.store).map_err(|no_room| self.store.error(no_room))?;
        Ok(nodes.into_iter())
    }

    /// The board that a list of nodes describes, at generation 0 under Conway's rule.
    ///
    /// Time and memory are in proportion to the list's length, however many cells it stands for.
    /// No memory limit applies until the board is made; it then has the default one.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`], with the node's number, if its level is not from 4 to 64, a
    /// child is not an earlier node of the level below, or the root has a live cell off
    /// the plane. The node at fault is always the last one taken from `nodes`.
    /// [`Error::MemoryLimit`] if the system has too little memory.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_core::{HashLife, Node, Stepper};
    ///
    /// let full = (4..=60).map(|level| Node::Branch { level, children: [u32::from(level) - 3; 4] });
    /// let board = HashLife::from_nodes([Node::Leaf(u64::MAX)].into_iter().chain(full))?;
    /// assert_eq!(board.population(), 1 << 120);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn from_nodes(nodes: impl IntoIterator<Item = Node>) -> Result<HashLife, Error> {
        load(&mut nodes.into_iter())
    }
}

#[inline]
fn load(nodes: &mut dyn Iterator<Item = Node>) -> Result<HashLife, Error> {
    let mut board = HashLife::new();
    let limit = mem::replace(&mut board.store.limit, usize::MAX);
    let mut loader = Loader {
        store: &mut board.store,
        loaded: Vec::new(),
    };
    for node in nodes {
        loader.check(node)?;
        let added = loader.add(node);
        added.map_err(|no_room| loader.store.error(no_room))?;
    }
    let count = loader.loaded.len();
    let root = loader.root();
    board.store.root = root.map_err(|no_room| board.store.error(no_room))?;
    board.store.limit = limit;
    if !board.store.is_on_plane(board.store.root) {
        let fault = "has a live cell off the plane, -2^62..2^62";
        return Err(invalid(count, fault.into()));
    }
    Ok(board)
}

#[inline]
fn invalid(number: usize, fault: String) -> Error {
    Error::invalid(format!("node {number} {fault}"))
}

#[inline]
fn list(store: &Store) -> Result<Vec<Node>, NoRoom> {
    let mut list = List {
        nodes: Vec::new(),
        parts: Memo::new(),
    };
    match small_root(store) {
        Some((leaf, level)) => {
            let corner = (SIDE - (1 << level)) / 2;
            list.add_part(&leaf, level, corner, corner)?
        }
        None => store.fold(&mut list)?,
    };
    Ok(list.nodes)
}

/// If the pattern fits in one leaf round the origin: that leaf, and the level that it needs.
#[inline]
fn small_root(store: &Store) -> Option<(Leaf, u8)> {
    let block = (store.root.level == BLOCK_LEVEL).then_some(store.root.id)?;
    let leaves = store.quarters(BLOCK_LEVEL, block);
    let centre = Leaf::centre_of(&store.leaves, &leaves);
    let live = centre.live_columns() | centre.live_rows(u32::MAX);
    let fits_middle_half = live & 0xff00_00ff == 0;
    let level = LEAF_LEVEL - u8::from(fits_middle_half);
    let population: u32 = leaves.iter().map(|&id| store.cells(id).population()).sum();
    (centre.population() == population).then_some((centre, level))
}

struct List {
    nodes: Vec<Node>,
    /// The numbers of the parts. The store has made all larger squares distinct already.
    parts: Memo<3, u32>,
}

impl List {
    #[inline]
    fn add(&mut self, node: Node) -> Result<u32, NoRoom> {
        try_push(&mut self.nodes, node)?;
        Ok(self.nodes.len() as u32)
    }

    /// Lists a leaf, or its part whose top-left cell is `(x, y)`. Returns its number, or 0 if it is
    /// empty.
    #[inline]
    fn add_part(&mut self, leaf: &Leaf, level: u8, x: usize, y: usize) -> Result<u32, NoRoom> {
        let node = if level == NODE_LEAF_LEVEL {
            let rows = array::from_fn(|row| (leaf.0[y + row] >> x) as u8);
            Node::Leaf(u64::from_le_bytes(rows))
        } else {
            let half = 1 << (level - 1);
            let mut children = [0; 4];
            for (corner, child) in children.iter_mut().enumerate() {
                let (x, y) = (x + corner % 2 * half, y + corner / 2 * half);
                *child = self.add_part(leaf, level - 1, x, y)?;
            }
            Node::Branch { level, children }
        };
        let key = match node {
            Node::Leaf(cells) => [level.into(), cells, 0],
            Node::Branch { children, .. } => key_with_ids(level.into(), children),
        };
        if matches!(key, [_, 0, 0]) {
            Ok(0)
        } else if level == LEAF_LEVEL {
            self.add(node)
        } else if let Some(number) = self.parts.get(key) {
            Ok(number)
        } else {
            let number = self.add(node)?;
            self.parts.insert(key, number)?;
            Ok(number)
        }
    }
}

impl Fold<u32> for List {
    #[inline]
    fn leaf(&mut self, leaf: &Leaf) -> Result<u32, NoRoom> {
        self.add_part(leaf, LEAF_LEVEL, 0, 0)
    }

    #[inline]
    fn branch(&mut self, level: u8, children: [u32; 4]) -> Result<u32, NoRoom> {
        self.add(Node::Branch { level, children })
    }
}

/// A node that has been read.
#[derive(Clone, Copy)]
enum Loaded {
    /// It is kept as it came, until the leaf that it is part of is drawn.
    Part(Node),
    Stored(Square),
}

impl Loaded {
    #[inline]
    fn level(self) -> u8 {
        match self {
            Loaded::Part(Node::Leaf(_)) => NODE_LEAF_LEVEL,
            Loaded::Part(Node::Branch { level, .. }) | Loaded::Stored(Square { level, .. }) => {
                level
            }
        }
    }
}

struct Loader<'a> {
    store: &'a mut Store,
    /// Node `n` is at `n - 1`.
    loaded: Vec<Loaded>,
}

impl Loader<'_> {
    #[inline]
    fn get(&self, number: u32) -> Option<Loaded> {
        self.loaded.get((number as usize).checked_sub(1)?).copied()
    }

    /// Fails unless the node may come next.
    #[inline]
    fn check(&self, node: Node) -> Result<(), Error> {
        let Node::Branch { level, children } = node else {
            return Ok(());
        };
        let refuse = |fault| Err(invalid(self.loaded.len() + 1, fault));
        if !(NODE_LEAF_LEVEL + 1..=HIGHEST_LEVEL).contains(&level) {
            return refuse(format!(
                "has level {level}, but a branch on the plane has a level from 4 to {HIGHEST_LEVEL}"
            ));
        }
        for child in children.into_iter().filter(|child| *child != 0) {
            match self.get(child).map(Loaded::level) {
                None => return refuse(format!("refers to node {child}, which is not before it")),
                Some(found) if found != level - 1 => {
                    return refuse(format!(
                        "has level {level}, but its child, node {child}, has level {found}"
                    ));
                }
                Some(_) => {}
            }
        }
        Ok(())
    }

    #[inline]
    fn add(&mut self, node: Node) -> Result<(), NoRoom> {
        let loaded = match node {
            Node::Branch { level, children } if level > LEAF_LEVEL => {
                let id = self
                    .store
                    .intern_branch(level, children.map(|child| self.id(child)))?;
                Loaded::Stored(Square { level, id })
            }
            Node::Branch { level, .. } if level == LEAF_LEVEL => {
                let mut leaf = Leaf::EMPTY;
                self.draw(node, &mut leaf, 0, 0);
                let id = self.store.intern_leaf(&leaf)?;
                Loaded::Stored(Square { level, id })
            }
            _ => Loaded::Part(node),
        };
        try_push(&mut self.loaded, loaded)
    }

    #[inline]
    fn id(&self, number: u32) -> Id {
        match self.get(number) {
            Some(Loaded::Stored(square)) => square.id,
            _ => EMPTY,
        }
    }

    /// Draws a node no larger than a leaf with its top-left cell at `(x, y)`.
    #[inline]
    fn draw(&self, node: Node, leaf: &mut Leaf, x: usize, y: usize) {
        match node {
            Node::Leaf(cells) => {
                for (row, byte) in leaf.0[y..].iter_mut().zip(cells.to_le_bytes()) {
                    *row |= u32::from(byte) << x;
                }
            }
            Node::Branch { level, children } => {
                let half = 1 << (level - 1);
                for (corner, child) in children.into_iter().enumerate() {
                    if let Some(Loaded::Part(part)) = self.get(child) {
                        self.draw(part, leaf, x + corner % 2 * half, y + corner / 2 * half);
                    }
                }
            }
        }
    }

    /// The last node, as a root.
    #[inline]
    fn root(&mut self) -> Result<Square, NoRoom> {
        let mut centre = Leaf::EMPTY;
        match self.loaded.last().copied() {
            None => {}
            Some(Loaded::Stored(square)) if square.level > LEAF_LEVEL => {
                return self.store.trimmed(square);
            }
            Some(Loaded::Stored(square)) => centre = self.store.cells(square.id),
            Some(part @ Loaded::Part(node)) => {
                let corner = (SIDE - (1 << part.level())) / 2;
                self.draw(node, &mut centre, corner, corner);
            }
        }
        // A root is at least a block of leaves, each of which gets a quarter of the centre.
        let centre = self.store.intern_leaf(&centre)?;
        let mut quarters = [EMPTY; 4];
        for (corner, quarter) in quarters.iter_mut().enumerate() {
            let mut block = [EMPTY; 4];
            block[3 - corner] = centre;
            let cells = Leaf::centre_of(&self.store.leaves, &block);
            *quarter = self.store.intern_leaf(&cells)?;
        }
        let id = self.store.intern_branch(BLOCK_LEVEL, quarters)?;
        Ok(Square {
            id,
            level: BLOCK_LEVEL,
        })
    }
}
