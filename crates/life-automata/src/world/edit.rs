//! Changing a world's cells.

use life_core::Run;

use super::World;
use super::form::{Form, bounds_of};
use crate::area::Area;
use crate::dense::{Dense, Window};
use crate::memory::Full;
use crate::tree::{Tree, exchanged};
use crate::{Error, Surface};

/// Edits that spread over more cells than this, where a side is endless, go into a tree.
const MOST_DENSE_CELLS: u128 = 1 << 26;

impl World {
    /// Puts one cell in a state.
    ///
    /// # Errors
    ///
    /// As [`set_runs`](Self::set_runs).
    pub fn set(&mut self, x: i64, y: i64, state: u8) -> Result<(), Error> {
        self.set_run(Run { x, y, len: 1 }, state)
    }

    /// Puts a run of cells in a state.
    ///
    /// # Errors
    ///
    /// As [`set_runs`](Self::set_runs).
    pub fn set_run(&mut self, run: Run, state: u8) -> Result<(), Error> {
        self.set_runs(&[(run, state)])
    }

    /// Sets runs, one after another. This is the fast way to load a large or scattered pattern: give
    /// it some thousands at a time. Nothing wraps round.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidState`], [`OutOfBounds`](life_core::Error::OutOfBounds) for a cell that the
    /// surface lacks, or a lack of memory. Then no run is set.
    ///
    /// # Examples
    ///
    /// ```
    /// use life_automata::life_core::Run;
    /// use life_automata::{Surface, World};
    ///
    /// let mut world = World::new("WireWorld".parse()?, Surface::PLANE)?;
    /// let wire = Run { x: 0, y: 0, len: 1 << 50 };
    /// world.set_runs(&[(wire, 3), (Run { len: 1, ..wire }, 1)])?;
    /// world.advance(1 << 40)?;
    /// assert_eq!(world.get(1 << 40, 0), 1);
    /// # Ok::<(), life_automata::Error>(())
    /// ```
    pub fn set_runs(&mut self, runs: &[(Run, u8)]) -> Result<(), Error> {
        let (board, states) = (self.surface.area(), self.automaton.states());
        for &(Run { x, y, len }, state) in runs.iter().filter(|(run, _)| run.len > 0) {
            if usize::from(state) >= states {
                return Err(Error::InvalidState {
                    x,
                    y,
                    state,
                    states,
                });
            }
            for x in [x, x.saturating_add_unsigned(len - 1)] {
                if !board.contains(x, y) {
                    return Err(life_core::Error::OutOfBounds { x, y, board }.into());
                }
            }
        }
        let Some(bounds) = bounds_of(runs) else {
            return Ok(());
        };
        let limit = self.memory_limit;
        self.make_room(bounds).map_err(|full| full.error(limit))?;
        match &mut self.form {
            Form::Tree(tree) => tree
                .set_runs(runs, bounds)
                .map_err(|full| full.error(limit))?,
            Form::Dense { cells, safe } => {
                for (run, state) in runs.iter().filter(|(run, _)| run.len > 0) {
                    cells.set_run(*run, *state);
                }
                *safe = 0;
            }
        }
        Ok(())
    }

    /// Moves the cells, if need be, to a form that can take an edit of `area`.
    fn make_room(&mut self, area: Area) -> Result<(), Full> {
        let needed = match &self.form {
            Form::Dense { cells, .. } if cells.window.area.includes(area) => return Ok(()),
            Form::Dense { cells, .. } => cells.bounds().map_or(area, |bounds| bounds.union(area)),
            Form::Tree(tree) if tree.is_blank() => area,
            Form::Tree(_) => return Ok(()),
        };
        // A wide margin keeps a series of edits from copying the cells often.
        let window = Window::around(self.surface, needed, 32, 4);
        let is_bounded = !self.surface.sides.contains(&0);
        if (is_bounded || window.area.cells() <= MOST_DENSE_CELLS)
            && let Ok(cells) = self.to_dense(window, self.memory_limit)
        {
            self.form = Form::dense(cells);
        } else {
            self.form = Form::Tree(self.to_tree(self.memory_limit)?);
        }
        Ok(())
    }

    /// Changes the state of the endless rest of the plane. Every cell in the old background's state
    /// takes the new one. It costs a copy of the cells.
    ///
    /// # Errors
    ///
    /// For a state past the last, a surface other than the plane, or a lack of memory.
    ///
    /// # Examples
    ///
    /// A glider of dead cells flies through the live plane of AntiLife:
    ///
    /// ```
    /// use life_automata::{Surface, World};
    ///
    /// let mut world = World::new("AntiLife".parse()?, Surface::PLANE)?;
    /// world.set_background(1)?;
    /// for (x, y) in [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)] {
    ///     world.set(x, y, 0)?;
    /// }
    /// world.advance(400)?;
    /// assert_eq!((world.get(101, 100), world.population()), (0, 5));
    /// # Ok::<(), life_automata::Error>(())
    /// ```
    pub fn set_background(&mut self, state: u8) -> Result<(), Error> {
        let last = self.automaton.last_state();
        if self.surface != Surface::PLANE {
            return Err(Error::invalid(format!(
                "only the plane has a background to set, and this surface is {}",
                self.surface
            )));
        } else if state > last {
            return Err(Error::invalid(format!(
                "the background cannot be state {state}, as the rule's last state is {last}"
            )));
        }
        if state != self.background {
            self.form = self.copy_of_form(state)?;
            self.background = state;
        }
        Ok(())
    }

    /// A copy of the cells without any remembered results, on this background in place of their own.
    pub(super) fn copy_of_form(&self, background: u8) -> Result<Form, Error> {
        let failed = |full: Full| full.error(self.memory_limit);
        match &self.form {
            Form::Dense { cells, .. } => {
                let copy = Dense::new(&self.automaton, cells.window, background, usize::MAX);
                let mut copy = copy.map_err(failed)?;
                cells.copy_to(&mut copy);
                Ok(Form::dense(copy))
            }
            Form::Tree(tree) => {
                let numbers = 0..=self.automaton.last_state();
                let mut states: Vec<_> = numbers.map(|it| exchanged(it, self.background)).collect();
                states[0] = background;
                let mut copy = Tree::new(self.surface, background).map_err(failed)?;
                copy.load(&mut tree.nodes().map_err(failed)?.into_iter(), &states)?;
                copy.set_limit(self.memory_limit);
                Ok(Form::Tree(copy))
            }
        }
    }
}
