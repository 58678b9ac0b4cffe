//! Changing cells. An edit builds a new root and shares all the rest with the old one.

use hashbrown::HashMap;

use super::collect::Keep;
use super::leaf::{LEAF_LEVEL, Leaf};
use super::memory::{Full, note};
use super::square::{Cuts, Extent, Square, level_to_hold};
use super::store::{Store, Tree};
use super::table::{EMPTY, Id};
use crate::{Blend, Rect};

/// Fewer bytes than this are not worth an early collection.
const LEAST_GARBAGE: usize = 2 << 20;

impl Leaf {
    /// These cells with `other` stamped on them. [`Blend::Replace`] takes them to be erased.
    pub(super) fn blended(&self, other: &Leaf, blend: Blend) -> Leaf {
        Leaf(core::array::from_fn(|y| match blend {
            Blend::Or | Blend::Replace => self.0[y] | other.0[y],
            Blend::Xor => self.0[y] ^ other.0[y],
            Blend::Erase => self.0[y] & !other.0[y],
        }))
    }
}

impl Store {
    /// Replaces the root by what `change` makes of it, once it is padded to `level`.
    pub(super) fn edit(
        &mut self,
        level: u8,
        mut change: impl FnMut(&mut Store, Square) -> Result<Id, Full>,
    ) -> Result<(), Full> {
        self.root = self.with_room(|store| {
            let old = store.padded(store.root, level)?;
            let id = change(store, Square::root(old))?;
            store.trimmed(Tree { id, ..old })
        })?;
        // Each edit leaves its old path behind, which would otherwise pile up to the limit.
        let depth = usize::from(self.root.level - LEAF_LEVEL);
        self.edited += size_of::<Leaf>() + depth * size_of::<[Id; 5]>();
        if self.edited > LEAST_GARBAGE && self.edited > self.bytes() / 4 {
            self.collect(Keep::Useful, &mut ());
        }
        Ok(())
    }

    /// Stamps a solid rectangle on the pattern.
    pub(super) fn fill(&mut self, area: Rect, blend: Blend) -> Result<(), Full> {
        if area.is_empty() {
            return Ok(());
        }
        let level = match blend {
            Blend::Erase => 0,
            _ => level_to_hold(area.into()),
        };
        self.edit(level, |store, root| store.filled(root, area.into(), blend))
    }

    /// A square with a solid rectangle stamped on it.
    pub(super) fn filled(&mut self, root: Square, area: Extent, blend: Blend) -> Result<Id, Full> {
        let (store, known) = (self, HashMap::new());
        let mut filler = Filler {
            store,
            area,
            blend,
            known,
        };
        filler.fill(root)
    }
}

struct Filler<'a> {
    store: &'a mut Store,
    area: Extent,
    blend: Blend,
    known: HashMap<(Tree, Cuts), Id>,
}

impl Filler<'_> {
    fn fill(&mut self, mut square: Square) -> Result<Id, Full> {
        if self.area.intersection(square.extent()).is_empty() {
            return Ok(square.id);
        }
        let cuts = self.area.cuts(square);
        if cuts.is_none() && self.blend != Blend::Xor {
            square.id = EMPTY;
        }
        if square.id == EMPTY && self.blend == Blend::Erase {
            return Ok(EMPTY);
        }
        let key = (square.tree(), cuts);
        if let Some(&known) = self.known.get(&key) {
            return Ok(known);
        }
        let new = if square.level == LEAF_LEVEL {
            let (columns, rows) = self.area.masks(square);
            let solid = Leaf(core::array::from_fn(|y| columns * (rows >> y & 1)));
            let leaf = self.store.cells(square.id).blended(&solid, self.blend);
            self.store.leaf(&leaf)?
        } else {
            let mut quarters = [EMPTY; 4];
            for (new, old) in quarters.iter_mut().zip(square.quarters(self.store)) {
                *new = self.fill(old)?;
            }
            self.store.join(square.level, quarters)?
        };
        if cuts.is_corner() {
            return Ok(new);
        }
        note(&mut self.known, key, new)
    }
}
