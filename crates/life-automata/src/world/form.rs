//! The two forms of a world's cells, and copying from one to the other.

use std::ops::ControlFlow;

use life_core::{Rect, Run};

use super::World;
use crate::area::Area;
use crate::dense::{Dense, Window};
use crate::memory::Full;
use crate::tree::Tree;

/// The runs that are set in a tree at once.
const BATCH: usize = 1 << 14;

#[derive(Clone)]
pub(super) enum Form {
    Dense {
        cells: Dense,
        /// The generations for which the window is known to be large enough.
        safe: u64,
    },
    Tree(Tree),
}

impl Form {
    pub(super) fn dense(cells: Dense) -> Form {
        Form::Dense { cells, safe: 0 }
    }

    pub(super) fn bounds(&self) -> Option<Area> {
        match self {
            Form::Dense { cells, .. } => cells.bounds(),
            Form::Tree(tree) => tree.bounds(),
        }
    }
}

/// Gathers runs, and hands them on some thousands at a time.
pub(super) struct Batches<'a, E> {
    runs: Vec<(Run, u8)>,
    outcome: Result<(), E>,
    set_runs: SetRuns<'a, E>,
}

type SetRuns<'a, E> = &'a mut dyn FnMut(&[(Run, u8)]) -> Result<(), E>;

impl<'a, E> Batches<'a, E> {
    pub(super) fn new(set_runs: SetRuns<'a, E>) -> Batches<'a, E> {
        Batches {
            runs: Vec::new(),
            outcome: Ok(()),
            set_runs,
        }
    }

    pub(super) fn push(&mut self, run: Run, state: u8) -> ControlFlow<()> {
        self.runs.push((run, state));
        if self.runs.len() == BATCH {
            self.outcome = (self.set_runs)(&self.runs);
            self.runs.clear();
        }
        match self.outcome {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    }

    pub(super) fn finish(self) -> Result<(), E> {
        self.outcome?;
        (self.set_runs)(&self.runs)
    }
}

/// The box round some runs, or `None` if they have no cell.
pub(super) fn bounds_of(runs: &[(Run, u8)]) -> Option<Area> {
    let runs = runs.iter().filter(|(run, _)| run.len > 0);
    runs.map(|(run, _)| Area::from(*run)).reduce(Area::union)
}

impl World {
    /// A copy of the cells in a window that holds them all.
    pub(super) fn to_dense(&self, window: Window, limit: usize) -> Result<Dense, Full> {
        let mut copy = Dense::new(&self.automaton, window, self.background, limit)?;
        match &self.form {
            Form::Dense { cells, .. } => cells.copy_to(&mut copy),
            Form::Tree(_) => self.for_each_run(Rect::ALL, &mut |run, state| {
                copy.set_run(run, state);
                ControlFlow::Continue(())
            }),
        }
        Ok(copy)
    }

    /// A copy of the cells in a tree, by way of their runs.
    pub(super) fn to_tree(&self, limit: usize) -> Result<Tree, Full> {
        let mut tree = Tree::new(self.surface, self.background)?;
        tree.set_limit(limit);
        let mut set_runs = |runs: &[(Run, u8)]| match bounds_of(runs) {
            Some(bounds) => tree.set_runs(runs, bounds),
            None => Ok(()),
        };
        let mut batches = Batches::new(&mut set_runs);
        self.for_each_run(Rect::ALL, &mut |run, state| batches.push(run, state));
        batches.finish()?;
        Ok(tree)
    }
}
