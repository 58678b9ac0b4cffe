//! The tree form of a world: a quadtree in which equal squares are held once.
//!
//! It can hold any world, however far apart its cells. It can step only a rule of range 1 on the
//! plane, which it does by HashLife.

mod edit;
mod jump;
mod nodes;
mod read;
mod store;

pub(crate) use self::jump::Halt;
pub use self::nodes::Node;
pub(crate) use self::nodes::exchanged;
use self::store::{Id, Quarters, Store};
use crate::Surface;
use crate::area::{Area, Span};
use crate::memory::Full;

/// The least level of a root, which is also the least that a two-state macrocell file takes.
const LOWEST_ROOT: u8 = 4;

#[derive(Clone)]
pub(crate) struct Tree {
    store: Store,
    root: Root,
    /// The first cell of the root's south-east quarter. It is where a macrocell file has it.
    middle: [i64; 2],
    /// The squares that edits have added since the last collection. Most are soon garbage.
    edited: usize,
}

/// The square that holds everything but the background.
#[derive(Clone)]
struct Root {
    id: Id,
    /// For each level up to the root's, the square that is all background.
    blanks: Vec<Id>,
}

impl Root {
    fn blank(store: &mut Store, level: u8, background: u8) -> Result<Root, Full> {
        let mut blanks = vec![Id::from(background)];
        let mut id = blanks[0];
        for level in 1..=level {
            id = store.join(level, [id; 4])?;
            blanks.push(id);
        }
        Ok(Root { id, blanks })
    }

    fn level(&self) -> u8 {
        self.blanks.len() as u8 - 1
    }

    /// Doubles the root's side about its middle.
    fn grow(&mut self, store: &mut Store) -> Result<(), Full> {
        let level = self.level();
        let mut quarters = store.quarters(level, self.id);
        for (corner, quarter) in quarters.iter_mut().enumerate() {
            let mut padded = [self.blanks[usize::from(level) - 1]; 4];
            padded[3 - corner] = *quarter;
            *quarter = store.join(level, padded)?;
        }
        let blank = store.join(level + 1, [self.blanks[usize::from(level)]; 4])?;
        self.id = store.join(level + 1, quarters)?;
        self.blanks.push(blank);
        Ok(())
    }

    /// Makes the root the smallest that holds the cells.
    fn fit(&mut self, store: &mut Store) -> Result<(), Full> {
        while self.level() < LOWEST_ROOT {
            self.grow(store)?;
        }
        while let level = self.level()
            && level > LOWEST_ROOT
        {
            let blank = self.blanks[usize::from(level) - 2];
            let mut inner: Quarters = store.quarters(level, self.id);
            for (corner, quarter) in inner.iter_mut().enumerate() {
                let mut parts = store.quarters(level - 1, *quarter);
                *quarter = std::mem::replace(&mut parts[3 - corner], blank);
                if parts != [blank; 4] {
                    return Ok(());
                }
            }
            self.id = store.join(level - 1, inner)?;
            self.blanks.pop();
        }
        Ok(())
    }
}

/// A square, and where its top-left cell is.
#[derive(Clone, Copy)]
struct Place {
    level: u8,
    id: Id,
    corner: [i128; 2],
}

impl Place {
    fn area(self) -> Area {
        let ([x, y], side) = (self.corner, 1_i128 << self.level);
        Area([Span::new(x, side), Span::new(y, side)])
    }

    /// In the order of [`Quarters`].
    fn quarters(self, store: &Store) -> [Place; 4] {
        let [nw, ne, sw, se] = store.quarters(self.level, self.id);
        let level = self.level - 1;
        let [x, y] = self.corner;
        let half = 1 << level;
        let place = |id, corner| Place { level, id, corner };
        [
            place(nw, [x, y]),
            place(ne, [x + half, y]),
            place(sw, [x, y + half]),
            place(se, [x + half, y + half]),
        ]
    }
}

impl Tree {
    /// A tree that is all background, with no limit yet.
    pub(crate) fn new(surface: Surface, background: u8) -> Result<Tree, Full> {
        let mut store = Store::new();
        let [width, height] = surface.sides.map(i64::from);
        Ok(Tree {
            root: Root::blank(&mut store, LOWEST_ROOT, background)?,
            store,
            middle: [width / 2, height / 2 + 1],
            edited: 0,
        })
    }

    pub(crate) fn set_limit(&mut self, bytes: usize) {
        self.store.limit = bytes;
    }

    /// In bytes.
    pub(crate) fn memory(&self) -> usize {
        self.store.memory()
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.root.blanks.last() == Some(&self.root.id)
    }

    fn place_of(&self, root: &Root) -> Place {
        let level = root.level();
        let corner = |axis: usize| i128::from(self.middle[axis]) - (1 << (level - 1));
        Place {
            level,
            id: root.id,
            corner: [corner(0), corner(1)],
        }
    }

    /// Frees all but the present generation's squares.
    pub(crate) fn collect(&mut self) {
        let level = self.root.level();
        let mut kept: Vec<_> = (0..).zip(&mut self.root.blanks).collect();
        kept.push((level, &mut self.root.id));
        self.store.collect(&mut kept);
        self.edited = 0;
    }
}
