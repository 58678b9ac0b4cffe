//! One interface to life-core's boards, which are faster, and to a `World`, which runs any rule.

use std::ops::ControlFlow;

use life_automata::{Automaton, Surface, World};
use life_core::{
    Grid, HashLife, Palette, Progress, Rect, Run, SparseGrid, Stepper, Topology, Viewport,
};
use life_io::{Format, Limits, Metadata, Pattern, automata};

use crate::{Error, Result, grouped};

/// The most bytes that a board may take.
const MEMORY: usize = 256 << 20;
/// The most cells in a `Grid`. A larger board is a `World`, which only holds the part in use.
const LARGEST_GRID: u64 = 1 << 26;
/// The most live cells that are read, written or moved one run at a time.
pub(super) const MOST_CELLS: u64 = 1 << 24;
/// From this many live cells, a pattern on the plane is opened as a `HashLife`.
const LARGE_PATTERN: u128 = 1 << 20;
const RUNS_A_BATCH: usize = 1 << 14;

/// Cells, with their rule and surface. Those that the board does not list are in state 0.
pub(super) struct Board {
    automaton: Automaton,
    surface: Surface,
    cells: Cells,
}

enum Cells {
    TwoState(Box<dyn Stepper + Send + Sync>),
    World(Box<World>),
}

/// What a page can hold, and read or write in a second or so.
pub(super) fn limits() -> Limits {
    let mut limits = Limits::default();
    limits.bytes = 64 << 20;
    limits.memory = MEMORY as u64;
    limits.area = LARGEST_GRID;
    limits.cells = MOST_CELLS;
    limits
}

/// Refuses a rule under which the whole of an endless board would light up or flash.
fn check_background(automaton: &Automaton, surface: Surface) -> Result {
    let is_endless = surface.width().is_none() || surface.height().is_none();
    if is_endless && automaton.background_after(0, 1) != 0 {
        return Err(Error::new(format!(
            "rule {automaton} would fill an endless board; give it a size, as in {automaton}:T64,64"
        )));
    }
    Ok(())
}

impl Board {
    pub(super) fn blank(automaton: Automaton, surface: Surface) -> Result<Board> {
        check_background(&automaton, surface)?;
        let cells = match (automaton.rule(), surface.topology()) {
            (Some(rule), Some(Topology::Unbounded)) => {
                let plane = SparseGrid::new().with_rule(rule)?;
                Cells::TwoState(Box::new(plane.with_memory_limit(MEMORY)))
            }
            (
                Some(rule),
                Some(Topology::Bounded {
                    width,
                    height,
                    edges,
                }),
            ) if width * height <= LARGEST_GRID => {
                let grid = Grid::new(width as usize, height as usize)?;
                Cells::TwoState(Box::new(grid.with_rule(rule).with_edges(edges)))
            }
            _ => return Board::from_world(World::new(automaton, surface)?),
        };
        Ok(Board {
            automaton,
            surface,
            cells,
        })
    }

    /// Fails if the pattern needs a `World`.
    pub(super) fn from_pattern(pattern: &Pattern) -> Result<Board> {
        let board: Box<dyn Stepper + Send + Sync> = if pattern.is_bounded() {
            Box::new(pattern.to_grid()?)
        } else if pattern.population() < LARGE_PATTERN {
            Box::new(pattern.to_sparse()?.with_memory_limit(MEMORY))
        } else {
            Box::new(pattern.to_hashlife()?.with_memory_limit(MEMORY))
        };
        Ok(Board {
            automaton: board.rule().into(),
            surface: board.topology().try_into()?,
            cells: Cells::TwoState(board),
        })
    }

    pub(super) fn from_world(world: World) -> Result<Board> {
        check_background(world.automaton(), world.surface())?;
        Ok(Board {
            automaton: world.automaton().clone(),
            surface: world.surface(),
            cells: Cells::World(Box::new(world.with_memory_limit(MEMORY))),
        })
    }

    /// A blank board with the same rule and surface.
    pub(super) fn emptied(&self) -> Result<Board> {
        Board::blank(self.automaton.clone(), self.surface)
    }

    pub(super) fn try_clone(&self) -> Result<Board> {
        Ok(Board {
            automaton: self.automaton.clone(),
            surface: self.surface,
            cells: match &self.cells {
                Cells::TwoState(board) => Cells::TwoState(board.try_clone()?),
                Cells::World(world) => Cells::World(Box::new(world.try_clone()?)),
            },
        })
    }

    /// A copy under another rule and on another surface, where cell `origin` becomes `(0, 0)`. It
    /// leaves out the cells that are off that surface, or in a state that the rule lacks.
    pub(super) fn moved(
        &self,
        automaton: Automaton,
        surface: Surface,
        origin: (i64, i64),
    ) -> Result<Board> {
        let mut moved = Board::blank(automaton, surface)?;
        if let (Some(board), Some(rule)) = (self.two_state(), moved.automaton.rule())
            && surface == self.surface
        {
            // This never spells the cells out, so it takes a pattern of any size.
            let mut copy = board.try_clone()?;
            copy.set_rule(rule)?;
            moved.cells = Cells::TwoState(copy);
            return Ok(moved);
        }
        let all = surface.area();
        let (left, top) = (all.left() + origin.0, all.top() + origin.1);
        let kept = Rect::new(left, top, all.width(), all.height());
        let states = moved.automaton.states();
        self.for_each_batch(kept, &mut |runs| {
            runs.retain(|&(_, state)| usize::from(state) < states);
            for (run, _) in runs.iter_mut() {
                (run.x, run.y) = (run.x - origin.0, run.y - origin.1);
            }
            moved.set_runs(runs)
        })?;
        match &mut moved.cells {
            Cells::TwoState(board) => board.set_generation(self.generation())?,
            Cells::World(world) => world.set_generation(self.generation()),
        }
        Ok(moved)
    }

    pub(super) fn automaton(&self) -> &Automaton {
        &self.automaton
    }

    pub(super) fn surface(&self) -> Surface {
        self.surface
    }

    /// life-core's board, if the cells are on one.
    pub(super) fn two_state(&self) -> Option<&dyn Stepper> {
        match &self.cells {
            Cells::TwoState(board) => Some(board),
            Cells::World(_) => None,
        }
    }

    pub(super) fn generation(&self) -> u64 {
        match &self.cells {
            Cells::TwoState(board) => board.generation(),
            Cells::World(world) => world.generation(),
        }
    }

    pub(super) fn population(&self) -> u128 {
        match &self.cells {
            Cells::TwoState(board) => board.population(),
            Cells::World(world) => world.population(),
        }
    }

    pub(super) fn bounds(&self) -> Option<Rect> {
        match &self.cells {
            Cells::TwoState(board) => board.bounds(),
            Cells::World(world) => world.bounds(),
        }
    }

    pub(super) fn get(&self, x: i64, y: i64) -> Result<u8> {
        match &self.cells {
            Cells::TwoState(board) => Ok(board.cell(x, y)?.into()),
            Cells::World(world) => Ok(world.get(x, y)),
        }
    }

    /// Does nothing off the board.
    pub(super) fn set(&mut self, x: i64, y: i64, state: u8) -> Result {
        if self.surface.area().contains(x, y) {
            self.set_runs(&[(Run { x, y, len: 1 }, state)])?;
        }
        Ok(())
    }

    pub(super) fn erase(&mut self, area: Rect) -> Result {
        if let Cells::TwoState(board) = &mut self.cells {
            return Ok(board.set_area(area, false)?);
        }
        let mut erased = Vec::new();
        self.for_each_batch(area, &mut |runs| {
            erased.extend(runs.iter().map(|&(run, _)| (run, 0)));
            Ok(())
        })?;
        self.set_runs(&erased)
    }

    /// Puts the live cells of `source`, moved by `(dx, dy)`, in a state. Those off the board are left out.
    pub(super) fn paste(
        &mut self,
        source: &dyn Stepper,
        (dx, dy): (i64, i64),
        state: u8,
    ) -> Result {
        let all = self.surface.area();
        let on_board = Rect::new(all.left() - dx, all.top() - dy, all.width(), all.height());
        let mut paste_runs = |runs: &mut Vec<(Run, u8)>| {
            for (run, _) in runs.iter_mut() {
                (run.x, run.y) = (run.x + dx, run.y + dy);
            }
            self.set_runs(runs)
        };
        let mut batches = Batches::new(&mut paste_runs);
        source.for_each_run(on_board, &mut |run| batches.push(run, state))?;
        batches.finish()
    }

    /// Moves a two-state plane to HashLife, which pays when many generations are run at once.
    pub(super) fn prepare_to_jump(&mut self) -> Result {
        if let Cells::TwoState(board) = &mut self.cells
            && self.surface == Surface::PLANE
            && board.as_hashlife().is_none()
        {
            *board = Box::new(HashLife::from_stepper(board)?.with_memory_limit(MEMORY));
        }
        Ok(())
    }

    pub(super) fn advance_with(
        &mut self,
        generations: u64,
        progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<u64> {
        match &mut self.cells {
            Cells::TwoState(board) => Ok(board.advance_with(generations, progress)?),
            Cells::World(world) => Ok(world.advance_with(generations, progress)?),
        }
    }

    /// `colours` has one for each state.
    pub(super) fn draw<P: Copy>(
        &self,
        view: &Viewport,
        colours: &[P],
        off_board: P,
        pixels: &mut [P],
    ) -> Result {
        match &self.cells {
            Cells::TwoState(board) => {
                let palette = Palette::new(colours[1], colours[0]).off_board(off_board);
                Ok(view.draw(board, palette, pixels)?)
            }
            Cells::World(world) => Ok(world.draw(view, colours, off_board, pixels)?),
        }
    }

    pub(super) fn to_text(&self, format: Format, metadata: &Metadata) -> Result<String> {
        Ok(match &self.cells {
            Cells::TwoState(board) => {
                let writer = life_io::Writer::new(format).metadata(metadata);
                writer.limits(limits()).to_string(board)?
            }
            Cells::World(world) => {
                let writer = automata::Writer::new(format).metadata(metadata);
                writer.limits(limits()).to_string(world)?
            }
        })
    }

    fn set_runs(&mut self, runs: &[(Run, u8)]) -> Result {
        match &mut self.cells {
            Cells::TwoState(board) => {
                for &(run, state) in runs {
                    board.set_run(run, state != 0)?;
                }
            }
            Cells::World(world) => world.set_runs(runs)?,
        }
        Ok(())
    }

    fn for_each_batch(&self, area: Rect, visit: VisitBatch<'_>) -> Result {
        let mut batches = Batches::new(visit);
        match &self.cells {
            Cells::TwoState(board) => board.for_each_run(area, &mut |run| batches.push(run, 1))?,
            Cells::World(world) => {
                world.for_each_run(area, &mut |run, state| batches.push(run, state))
            }
        }
        batches.finish()
    }
}

type VisitBatch<'a> = &'a mut dyn FnMut(&mut Vec<(Run, u8)>) -> Result;

/// Gathers runs with their states, and hands them on some thousands at a time, as a `World` likes
/// them. It fails after [`MOST_CELLS`].
struct Batches<'a> {
    runs: Vec<(Run, u8)>,
    cells: u64,
    outcome: Result,
    visit: VisitBatch<'a>,
}

impl<'a> Batches<'a> {
    fn new(visit: VisitBatch<'a>) -> Batches<'a> {
        Batches {
            runs: Vec::new(),
            cells: 0,
            outcome: Ok(()),
            visit,
        }
    }

    fn push(&mut self, run: Run, state: u8) -> ControlFlow<()> {
        self.runs.push((run, state));
        self.cells = self.cells.saturating_add(run.len);
        if self.cells > MOST_CELLS {
            let most = grouped(MOST_CELLS);
            self.outcome = Err(Error::new(format!(
                "the page cannot change more than {most} cells at once"
            )));
        } else if self.runs.len() == RUNS_A_BATCH {
            self.outcome = (self.visit)(&mut self.runs);
            self.runs.clear();
        }
        match self.outcome {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    }

    fn finish(mut self) -> Result {
        self.outcome?;
        (self.visit)(&mut self.runs)
    }
}
