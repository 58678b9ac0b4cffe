//! Working out a value for the whole pattern, from the leaves up.

use super::leaf::{LEAF_LEVEL, Leaf};
use super::memo::Memo;
use super::memory::NoRoom;
use super::store::{Square, Store};
use super::table::EMPTY;

/// A value of a square that follows from the values of its quarters, such as its population.
/// An empty square's value is `V::default()`.
pub(super) trait Fold<V> {
    fn leaf(&mut self, cells: &Leaf) -> Result<V, NoRoom>;
    fn branch(&mut self, level: u8, quarters: [V; 4]) -> Result<V, NoRoom>;

    /// Whether it does no harm to visit a square twice. If so, a lack of memory only costs time.
    fn may_repeat(&self) -> bool {
        false
    }
}

impl Store {
    /// The value of the root. Each distinct square is visited once.
    pub(super) fn fold<V: Copy + Default>(&self, fold: &mut dyn Fold<V>) -> Result<V, NoRoom> {
        self.fold_square(self.root, fold, &mut Memo::new())
    }

    fn fold_square<V: Copy + Default>(
        &self,
        square: Square,
        fold: &mut dyn Fold<V>,
        known: &mut Memo<1, V>,
    ) -> Result<V, NoRoom> {
        if square.id == EMPTY {
            return Ok(V::default());
        }
        if let Some(value) = known.get([square.key()]) {
            return Ok(value);
        }
        let value = if square.level == LEAF_LEVEL {
            fold.leaf(&self.cells(square.id))?
        } else {
            let level = square.level - 1;
            let mut values = [V::default(); 4];
            for (value, id) in values
                .iter_mut()
                .zip(self.quarters(square.level, square.id))
            {
                *value = self.fold_square(Square { level, id }, fold, known)?;
            }
            fold.branch(square.level, values)?
        };
        match known.insert([square.key()], value) {
            Ok(()) => {}
            Err(_) if fold.may_repeat() => known.clear(),
            Err(no_room) => return Err(no_room),
        }
        Ok(value)
    }
}
