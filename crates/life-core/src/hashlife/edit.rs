//! Changing cells. An edit builds a new root, which keeps every square that it has not touched.

use super::collect::Keep;
use super::leaf::{LEAF_LEVEL, Leaf, SIDE};
use super::memo::Memo;
use super::memory::NoRoom;
use super::place::{Placed, WideRect};
use super::store::{Square, Store};
use super::table::{EMPTY, Id};
use crate::{Blend, Rect};

/// Fewer bytes of garbage than this are not worth a collection before the limit forces one.
const LEAST_GARBAGE: usize = 2 << 20;

impl Store {
    /// Pads the root to at least `level`, and replaces it by what `change` makes of that. `change`
    /// is called again if it finds no room and garbage can be collected.
    #[inline(never)]
    pub(super) fn edit(
        &mut self,
        level: u8,
        change: &mut dyn FnMut(&mut Store, Placed) -> Result<Id, NoRoom>,
    ) -> Result<(), NoRoom> {
        self.root = self.with_room(&mut [], |store, _| {
            let old = store.padded(store.root, level)?;
            let id = change(store, Placed::root(old))?;
            store.trimmed(Square { id, ..old })
        })?;
        // An edit leaves at least a leaf and the branches above it behind, each of five ids. That
        // would otherwise pile up to the limit.
        let depth = usize::from(self.root.level - LEAF_LEVEL);
        self.garbage_from_edits += size_of::<Leaf>() + depth * size_of::<[Id; 5]>();
        if self.garbage_from_edits > LEAST_GARBAGE && self.garbage_from_edits > self.bytes() / 4 {
            self.collect(Keep::Useful, &mut []);
        }
        Ok(())
    }

    /// Stamps a solid rectangle on the pattern.
    #[inline(never)]
    pub(super) fn fill(&mut self, area: Rect, blend: Blend) -> Result<(), NoRoom> {
        if area.is_empty() {
            return Ok(());
        }
        let area = WideRect::from(area);
        let level = match blend {
            // There is nothing to erase outside the root.
            Blend::Erase => self.root.level,
            _ => area.level_of_root(),
        };
        self.edit(level, &mut |store, root| store.filled(root, area, blend))
    }

    /// A square with a solid rectangle stamped on it.
    #[inline(never)]
    pub(super) fn filled(
        &mut self,
        square: Placed,
        area: WideRect,
        blend: Blend,
    ) -> Result<Id, NoRoom> {
        let mut filler = Filler {
            store: self,
            area,
            blend,
            known: Memo::new(),
        };
        filler.fill(square)
    }

    /// A leaf with `cells` stamped on it. For [`Blend::Replace`], the caller has erased the area.
    #[inline(never)]
    pub(super) fn blended(&mut self, leaf: Id, cells: &Leaf, blend: Blend) -> Result<Id, NoRoom> {
        let mut blended = self.cells(leaf);
        for (row, new) in blended.0.iter_mut().zip(&cells.0) {
            match blend {
                Blend::Or | Blend::Replace => *row |= new,
                Blend::Xor => *row ^= new,
                Blend::Erase => *row &= !new,
            }
        }
        self.intern_leaf(&blended)
    }
}

struct Filler<'a> {
    store: &'a mut Store,
    area: WideRect,
    blend: Blend,
    /// What squares have become. Equal squares that are cut alike become equal squares.
    known: Memo<1, Id>,
}

impl Filler<'_> {
    #[inline(never)]
    fn fill(&mut self, mut placed: Placed) -> Result<Id, NoRoom> {
        if !self.area.meets(placed.area()) {
            return Ok(placed.id);
        }
        let cuts = self.area.cuts(placed);
        // What a square had does not matter once it is covered, unless its cells are flipped.
        if cuts.is_none() && self.blend != Blend::Xor {
            placed.id = EMPTY;
        }
        if placed.id == EMPTY && self.blend == Blend::Erase {
            return Ok(EMPTY);
        }
        let key = [cuts.key(placed)];
        if let Some(known) = self.known.get(key) {
            return Ok(known);
        }
        let filled = if placed.level == LEAF_LEVEL {
            let (columns, rows) = self.area.masks(placed);
            let mut solid = Leaf::EMPTY;
            let top = rows.trailing_zeros() as usize;
            let bottom = SIDE - rows.leading_zeros() as usize;
            solid.0[top..bottom].fill(columns);
            self.store.blended(placed.id, &solid, self.blend)?
        } else {
            let mut quarters = [EMPTY; 4];
            for (new, old) in quarters.iter_mut().zip(&placed.quarters(self.store)) {
                *new = self.fill(*old)?;
            }
            self.store.intern_branch(placed.level, quarters)?
        };
        if !cuts.is_corner() {
            self.known.insert(key, filled)?;
        }
        Ok(filled)
    }
}
