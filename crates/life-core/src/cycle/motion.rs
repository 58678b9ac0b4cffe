//! Telling whether two generations are the same but for a move.

use core::hash::{BuildHasher, Hash, Hasher};
use core::ops::ControlFlow;

use super::torus::Arcs;
use crate::{Edges, Error, Rect, RowSink, SparseGrid, Stepper, Topology};

/// The moves that leave a pattern's future the same.
#[derive(Clone, Copy)]
pub(super) enum Motion {
    /// None, because of dead edges or pins.
    Fixed,
    Plane,
    Torus,
}

impl Motion {
    pub(super) fn of(board: &dyn Stepper) -> Motion {
        match board.topology() {
            Topology::Unbounded => Motion::Plane,
            Topology::Bounded {
                edges: Edges::Wrap, ..
            } if board.pinned_cells().is_empty() => Motion::Torus,
            Topology::Bounded { .. } => Motion::Fixed,
        }
    }

    /// A hash of the cells that no move changes.
    pub(super) fn fingerprint(
        self,
        board: &dyn Stepper,
        hasher: &impl BuildHasher,
    ) -> Result<u64, Error> {
        let mut state = hasher.build_hasher();
        match self {
            Motion::Fixed => {
                board.write_rows(board.topology().area(), &mut RowHasher(&mut state))?
            }
            Motion::Plane => {
                let mut first = None;
                board.for_each_run(Rect::ALL, &mut |run| {
                    let (x, y) = *first.get_or_insert((run.x, run.y));
                    (run.x.wrapping_sub(x), run.y.wrapping_sub(y), run.len).hash(&mut state);
                    ControlFlow::Continue(())
                })?;
            }
            Motion::Torus => return Ok(Arcs::of(board, hasher)?.fingerprint(hasher)),
        }
        Ok(state.finish())
    }

    /// The move that turns `from` into exactly `to`, if there is one.
    pub(super) fn shift(
        self,
        from: &dyn Stepper,
        to: &dyn Stepper,
    ) -> Result<Option<(i64, i64)>, Error> {
        match self {
            Motion::Fixed => {
                let area = to.topology().area();
                Ok((from.window(area)? == to.window(area)?).then_some((0, 0)))
            }
            Motion::Plane => {
                let [old, new] = [from, to].map(|board| board.bounds().unwrap_or_default());
                if (old.width(), old.height()) != (new.width(), new.height()) {
                    return Ok(None);
                }
                let (dx, dy) = (new.left() - old.left(), new.top() - old.top());
                let mut moved = SparseGrid::new();
                moved.paste(from, dx, dy)?;
                Ok((moved == SparseGrid::from_stepper(to)?).then_some((dx, dy)))
            }
            Motion::Torus => {
                let hasher = &hashbrown::DefaultHashBuilder::default();
                Ok(Arcs::of(from, hasher)?.shift_to(&Arcs::of(to, hasher)?))
            }
        }
    }
}

struct RowHasher<'a, H>(&'a mut H);

impl<H: Hasher> RowSink for RowHasher<'_, H> {
    fn begin(&mut self, _: usize, _: Option<u64>) -> Result<(), Error> {
        Ok(())
    }

    fn write_row(&mut self, row: &[u64]) -> Result<(), Error> {
        row.hash(self.0);
        Ok(())
    }
}
