//! Running a world, in whichever form is faster.
//!
//! Nothing tells in advance whether HashLife will be faster than stepping every cell, so a world
//! tries it from time to time, on a budget. Work is counted in *squares*. The unit is the time that
//! the tree takes to work out the future of one square of cells, when that is not in its cache.
//!
//! 1. The dense form adds a sixteenth of the work that it does to the budget, called *credit*.
//! 2. When there is enough, a *trial* starts: the cells move to the tree, which makes jumps of 1, 2,
//!    4, … generations.
//! 3. Each jump adds the work that the dense form would have done, and takes off its own. So while
//!    the tree is faster, the credit lasts.
//! 4. If it runs out, the cells move back, and the next trial needs twice as much to start.
//!
//! Chaos, on which every trial fails, therefore loses about a sixteenth of its speed.

use std::ops::ControlFlow;

use life_core::{Progress, Rect};

use super::World;
use super::form::Form;
use crate::area::Area;
use crate::automaton::Kind;
use crate::dense::{Dense, Window};
use crate::memory::Full;
use crate::tree::{Halt, Tree};
use crate::{Error, Surface};

/// The dense form's work for each square of credit.
const CREDIT_DIVISOR: u64 = 16;
/// A long run starts its first trial at once, on the credit that the whole run would earn, up to this.
const LARGEST_LOAN: u64 = 1 << 18;
/// The most credit that the tree keeps, unless 64 dense generations cost more. With no such limit, a
/// pattern that turns to chaos after a long quiet time would stay in the tree.
const LARGEST_SAVINGS: u64 = 1 << 22;
/// The work between two reports of progress: some milliseconds.
const STRETCH: u64 = 1 << 16;
const LONGEST_JUMP: u64 = 1 << 62;

/// How the race between the two forms stands.
#[derive(Clone, Default)]
pub(super) struct Race {
    credit: u64,
    /// The credit with which a trial was last begun or turned down, or 0 if none has been.
    last_trial: u64,
    /// The next jump is of up to `2^jump_log` generations.
    jump_log: u32,
    /// Whether the tree's garbage has been collected since its last jump.
    is_collected: bool,
}

/// What one turn of the loop in [`World::advance_with`] came to.
enum Turn {
    /// Generations were run.
    Ran,
    /// None were, but the next turn will try another form or a shorter jump.
    Changed,
    Stopped,
}

impl World {
    /// Runs one generation. For many, [`advance`](Self::advance) can be far faster.
    ///
    /// # Errors
    ///
    /// As [`advance`](Self::advance).
    pub fn step(&mut self) -> Result<(), Error> {
        self.advance(1)
    }

    /// Runs this many generations. On the plane, one long call can be far faster than many short ones,
    /// because HashLife never jumps past the end of a call.
    ///
    /// # Errors
    ///
    /// [`GenerationOverflow`](life_core::Error::GenerationOverflow) past generation `u64::MAX`,
    /// [`LeftPlane`](life_core::Error::LeftPlane) if a cell would pass ±2^62, or a lack of memory. The
    /// world is then left at a whole generation, which [`generation`](Self::generation) reports.
    pub fn advance(&mut self, generations: u64) -> Result<(), Error> {
        self.advance_with(generations, &mut |_| ControlFlow::Continue(()))?;
        Ok(())
    }

    /// Runs up to this many generations, and returns how many were run.
    ///
    /// `progress` is called every few milliseconds, or after each generation if one takes longer. If
    /// it returns `Break`, the run stops at a whole generation.
    ///
    /// # Errors
    ///
    /// As [`advance`](Self::advance).
    ///
    /// # Examples
    ///
    /// ```
    /// use life_automata::{Surface, World};
    /// use std::ops::ControlFlow;
    ///
    /// let mut world = World::new("B1/S/C9".parse()?, Surface::torus(99, 99)?)?;
    /// world.set(0, 0, 1)?;
    /// let done = world.advance_with(u64::MAX, &mut |_| ControlFlow::Break(()))?;
    /// assert_eq!(world.generation(), done);
    /// # Ok::<(), life_automata::Error>(())
    /// ```
    pub fn advance_with(
        &mut self,
        generations: u64,
        progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<u64, Error> {
        let start = self.generation;
        let end = start
            .checked_add(generations)
            .ok_or(life_core::Error::GenerationOverflow {
                generation: start,
                steps: generations,
            })?;
        self.race.is_collected = false;
        while self.generation < end {
            let mut report = |at: u64| progress(Progress::new(at - start, generations));
            let rest = end - self.generation;
            let turn = match self.form {
                Form::Tree(_) if self.can_jump() => self.jump(rest, &mut report)?,
                _ => self.step_dense(rest)?,
            };
            match turn {
                Turn::Ran if report(self.generation).is_break() => break,
                Turn::Stopped => break,
                _ => {}
            }
        }
        Ok(self.generation - start)
    }

    fn can_jump(&self) -> bool {
        self.surface == Surface::PLANE && self.automaton.reach() == 1
    }

    fn failure(&self, full: Full) -> Error {
        full.error(self.memory_limit)
    }

    fn left_plane(&self) -> Error {
        let generation = self.generation;
        life_core::Error::LeftPlane { generation }.into()
    }

    /// Notes that the cells have been run for this many generations.
    fn pass(&mut self, generations: u64) {
        self.generation += generations;
        if self.surface == Surface::PLANE {
            self.background = self
                .automaton
                .background_after(self.background, generations);
        }
    }

    /// The work of one dense generation, in squares.
    fn dense_cost(&self, window: Window) -> u64 {
        let cells = window.area.cells();
        let squares = match self.automaton.kind() {
            Kind::Generations(rule) if rule.counts().is_some() => cells / 2048,
            Kind::Generations(_) => cells / 512,
            Kind::Lookup(_) => cells / 128,
            Kind::Ranged(rule) => {
                // The cells within reach of the window are read once. Then each of the window's own
                // adds up the runs of its neighbourhood, unless that is a square.
                let margin = 2 * self.automaton.reach() as u128;
                let [width, height] = window.area.0.map(|span| span.len() + margin);
                let read = width * height;
                match rule.neighbors.is_square() {
                    true => read / 512,
                    false => read / 512 + cells / 1024 * rule.runs.len() as u128,
                }
            }
        };
        (squares + 2).min(u64::MAX.into()) as u64
    }

    /// The window with room for some generations round `cells`, or for just one if memory is short.
    fn window_to_step(&self, cells: Area) -> Window {
        let reach = self.automaton.reach();
        let roomy = Window::around(self.surface, cells, reach + 24, 16);
        match Dense::memory(&self.automaton, roomy) <= self.memory_limit as u128 {
            true => roomy,
            false => Window::around(self.surface, cells, reach, u128::MAX),
        }
    }

    /// Makes the form dense, in a window that suits `cells`, and works out how long that is safe.
    fn fit_window(&mut self, cells: Area) -> Result<(), Full> {
        let (wanted, reach) = (self.window_to_step(cells), self.automaton.reach() as u128);
        let gap = |window: Window| window.gap(self.surface, cells).unwrap_or(u128::MAX);
        // A window is kept until most of its margin is used up, or it is half as large again as needed.
        let is_good = |window: Window| {
            window == wanted
                || window.area.includes(cells)
                    && gap(window) >= reach.max(gap(wanted) / 4)
                    && window.area.cells() / 3 <= wanted.area.cells() / 2
        };
        let fits = |window| Dense::memory(&self.automaton, window) <= self.memory_limit as u128;
        let window = match &self.form {
            Form::Dense { cells, .. } if is_good(cells.window) && fits(cells.window) => {
                cells.window
            }
            _ => {
                self.form = Form::dense(self.to_dense(wanted, self.memory_limit)?);
                wanted
            }
        };
        let plane = Area::from(Rect::ALL).0[0];
        let to_plane_end = cells
            .0
            .map(|span| (span.start - plane.start).min(plane.end - span.end));
        let gap = match window.gap(self.surface, cells) {
            Some(gap) => gap.min(to_plane_end[0].min(to_plane_end[1]) as u128),
            None => u128::MAX,
        };
        if let Form::Dense { safe, .. } = &mut self.form {
            *safe = (gap / reach).min(u64::MAX.into()) as u64;
        }
        Ok(())
    }

    /// Runs up to `rest` generations in the dense form.
    fn step_dense(&mut self, rest: u64) -> Result<Turn, Error> {
        if !matches!(self.form, Form::Dense { safe: 1.., .. }) {
            let cells =
                match self.surface != Surface::PLANE && self.automaton.next_background(0) != 0 {
                    true => Some(self.surface.area().into()),
                    false => self.form.bounds(),
                };
            let Some(cells) = cells else {
                return self.pass_blank(rest);
            };
            match self.fit_window(cells) {
                Ok(()) => {}
                Err(full) if !self.can_jump() => return Err(self.failure(full)),
                Err(_) => {
                    let tree = self.to_tree(self.memory_limit);
                    self.form = Form::Tree(tree.map_err(|full| self.failure(full))?);
                    return Ok(Turn::Changed);
                }
            }
        }
        let Form::Dense { cells, safe } = &self.form else {
            unreachable!("the window has just been fitted");
        };
        let window = cells.window;
        let safe = *safe;
        let cost = self.dense_cost(window);
        if self.can_jump() && self.start_trial(window, rest) {
            return Ok(Turn::Changed);
        }
        let generations = rest.min(safe).min(STRETCH / cost).max(1);
        if safe == 0 {
            self.step_at_plane_end()?;
        } else {
            (0..generations).try_for_each(|_| self.step_window())?;
        }
        let earned = cost.saturating_mul(generations).div_ceil(CREDIT_DIVISOR);
        self.race.credit = self.race.credit.saturating_add(earned);
        Ok(Turn::Ran)
    }

    fn step_window(&mut self) -> Result<(), Error> {
        let next_background = match self.surface {
            Surface::PLANE => self.automaton.next_background(self.background),
            _ => 0,
        };
        if let Form::Dense { cells, safe } = &mut self.form {
            cells
                .step(next_background)
                .map_err(|full| full.error(self.memory_limit))?;
            *safe = safe.saturating_sub(1);
        }
        self.generation += 1;
        self.background = next_background;
        Ok(())
    }

    /// Steps a copy, and keeps it only if no cell has passed the end of the plane.
    fn step_at_plane_end(&mut self) -> Result<(), Error> {
        let mut copy = self.try_clone()?;
        copy.step_window()?;
        if copy
            .form
            .bounds()
            .is_some_and(|cells| !Area::from(Rect::ALL).includes(cells))
        {
            return Err(self.left_plane());
        }
        self.form = copy.form;
        self.pass(1);
        Ok(())
    }

    /// Runs a world in which every cell is in the background's state.
    fn pass_blank(&mut self, generations: u64) -> Result<Turn, Error> {
        let background = self
            .automaton
            .background_after(self.background, generations);
        let mut tree = Tree::new(self.surface, background).map_err(|full| self.failure(full))?;
        tree.set_limit(self.memory_limit);
        self.form = Form::Tree(tree);
        self.pass(generations);
        Ok(Turn::Ran)
    }

    /// The credit that a run of `rest` more generations, at this dense cost each, may borrow.
    fn loan(&self, cost: u64, rest: u64) -> u64 {
        match self.race.last_trial {
            0 => (cost.saturating_mul(rest) / CREDIT_DIVISOR).min(LARGEST_LOAN),
            _ => 0,
        }
    }

    /// Moves the cells to the tree if the credit covers the move there and back, and says whether it did.
    fn start_trial(&mut self, window: Window, rest: u64) -> bool {
        /// A move reads the whole window, and this many of its cells cost a square.
        const CELLS_READ_A_SQUARE: u128 = 64;
        const SMALLEST_TRIAL: u64 = 1 << 12;
        let loan = self.loan(self.dense_cost(window), rest);
        let credit = self.race.credit.saturating_add(loan);
        let needed = self.race.last_trial.saturating_mul(2).max(SMALLEST_TRIAL);
        if credit < needed || u128::from(credit) < window.area.cells() / CELLS_READ_A_SQUARE {
            return false;
        }
        // Each cell that is not background costs about a square more. Counting those is not free
        // either, so the next count also waits for twice the credit.
        if u128::from(credit) < self.population() {
            self.race.last_trial = credit;
            return false;
        }
        self.race = Race {
            last_trial: credit,
            ..Race::default()
        };
        if let Ok(tree) = self.to_tree(self.memory_limit) {
            self.form = Form::Tree(tree);
            self.race.credit = credit;
        }
        matches!(self.form, Form::Tree(_))
    }

    /// Tries one jump of up to `rest` generations in the tree. `report` takes a generation's number.
    fn jump(
        &mut self,
        rest: u64,
        report: &mut dyn FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Turn, Error> {
        let Some(bounds) = self.form.bounds() else {
            return self.pass_blank(rest);
        };
        let window = self.window_to_step(bounds);
        let cost = self.dense_cost(window);
        let dense_fits = Dense::memory(&self.automaton, window) <= self.memory_limit as u128;
        if self.race.last_trial == 0 {
            // The cells were loaded into the tree, so this is the first trial.
            self.race.credit = self.loan(cost, rest);
            self.race.last_trial = self.race.credit.max(1);
        }
        // The short jumps that an odd number needs come first, while a growing pattern is smallest.
        let generations = 1_u64 << self.race.jump_log.min(rest.trailing_zeros());
        let budget = self
            .race
            .credit
            .saturating_add(cost.saturating_mul(generations));

        let Form::Tree(tree) = &mut self.form else {
            unreachable!("only a tree jumps");
        };
        let (memory_before, mut is_stopped) = (tree.memory(), false);
        let outcome = tree.jump(&self.automaton, generations, &mut |squares| {
            is_stopped = squares.is_multiple_of(STRETCH) && report(self.generation).is_break();
            !is_stopped && (squares <= budget || !dense_fits)
        });
        let halt = match outcome {
            Ok(squares) => {
                // A jump that fills much of the memory would not fit if it were longer.
                let has_room = tree.memory() - memory_before <= self.memory_limit / 8;
                if has_room && generations == 1 << self.race.jump_log && generations < LONGEST_JUMP
                {
                    self.race.jump_log += 1;
                }
                let most = LARGEST_SAVINGS.max(cost.saturating_mul(64));
                self.race.credit = budget.saturating_sub(squares).min(most);
                self.race.is_collected = false;
                self.pass(generations);
                if squares > budget && dense_fits {
                    self.leave_tree();
                }
                return Ok(Turn::Ran);
            }
            Err(halt) => halt,
        };

        let shorter = generations.ilog2().saturating_sub(1);
        match halt {
            Halt::Stopped if is_stopped => return Ok(Turn::Stopped),
            Halt::LeftPlane if generations == 1 => return Err(self.left_plane()),
            Halt::LeftPlane => self.race.jump_log = shorter,
            Halt::Stopped => _ = self.leave_tree(),
            Halt::Full(full) => {
                tree.collect();
                // Only a jump that began with no garbage has shown that it does not fit.
                if std::mem::replace(&mut self.race.is_collected, true) {
                    self.race.jump_log = shorter;
                    if generations == 1 && !self.leave_tree() {
                        return Err(self.failure(full));
                    }
                }
            }
        }
        Ok(Turn::Changed)
    }

    /// Ends a trial, and says whether the cells could move to the dense form. If the system has no
    /// memory for that, the tree goes on with twice the credit.
    fn leave_tree(&mut self) -> bool {
        let has_moved = self
            .form
            .bounds()
            .is_some_and(|cells| self.fit_window(cells).is_ok());
        if has_moved {
            self.race.credit = 0;
        } else {
            self.race.last_trial = self.race.last_trial.saturating_mul(2);
            self.race.credit = self.race.last_trial;
        }
        has_moved
    }
}
