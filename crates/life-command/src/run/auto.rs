//! Stepping under the progress bar, with the choice of a backend under `--backend auto`.
//!
//! HashLife wins by orders of magnitude on a pattern that repeats itself and loses on chaos, and
//! only running a pattern tells which it is. So between the clear cases, both get a trial.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use life_core::{Error, HashLife, Progress, Stepper};

use crate::board::any::AnyBoard;
use crate::board::kinds::Board;
use crate::error::Result;
use crate::meter::Meter;
use crate::options::flags::Backend;
use crate::options::plan::Plan;

/// A run this short is over before HashLife has learnt anything, unless the pattern is large.
const SHORT_RUN: u64 = 256;
const LARGE_PATTERN: u128 = 1 << 20;
/// A run this long is out of reach a generation at a time.
const LONG_RUN: u64 = 1 << 32;
/// HashLife's trial may take this part of the time that the sparse grid is expected to need.
const TRIAL: f64 = 0.2;

/// Moves a sparse board to HashLife if that is sure to be better.
pub(crate) fn prepare(board: &mut AnyBoard, steps: u64, plan: &Plan) -> Result {
    let is_far = match plan.has_frames() || plan.flags.watch {
        true => plan.every(steps) > SHORT_RUN,
        false => steps >= LONG_RUN,
    };
    if let AnyBoard::TwoState(board) = board
        && is_far
        && may_switch(board, plan)
    {
        switch(board)?;
    }
    Ok(())
}

fn may_switch(board: &Board, plan: &Plan) -> bool {
    plan.flags.backend == Backend::Auto && !board.is_bounded() && board.as_hashlife().is_none()
}

/// Address space that is set aside and never touched. A sparse grid that is refused memory may
/// have taken all the rest, and keeps it until the tree that replaces it is built.
fn room_for_a_tree() -> Vec<u8> {
    let mut room = Vec::new();
    let sizes = [40 << 20, 20 << 20, 10 << 20];
    let _ = sizes
        .iter()
        .any(|&bytes| room.try_reserve_exact(bytes).is_ok());
    std::hint::black_box(room)
}

fn switch(board: &mut Board) -> Result {
    *board = Board::Boxed(Box::new(HashLife::from_stepper(&**board)?));
    Ok(())
}

/// The `steps` generations up to `end`, which any backends run under one progress bar.
pub(crate) struct Course<'a> {
    pub(crate) end: u64,
    steps: u64,
    plan: &'a Plan,
    meter: &'a Meter,
}

impl<'a> Course<'a> {
    pub(crate) fn new(
        board: &AnyBoard,
        steps: u64,
        plan: &'a Plan,
        meter: &'a Meter,
    ) -> Result<Self> {
        let generation = board.generation();
        let end = generation.checked_add(steps);
        Ok(Course {
            end: end.ok_or(Error::GenerationOverflow { generation, steps })?,
            steps,
            plan,
            meter,
        })
    }

    /// Runs to generation `goal`, and leaves in the board's place whichever backend got there.
    pub(crate) fn advance(&self, board: &mut AnyBoard, goal: u64) -> Result {
        // A world chooses between its forms by itself.
        if let AnyBoard::TwoState(board) = board
            && may_switch(board, self.plan)
        {
            let room = room_for_a_tree();
            let outcome = self.race(board, goal);
            drop(room);
            match outcome {
                Err(Error::MemoryLimit { .. }) => switch(board)?,
                outcome => return Ok(outcome?),
            }
        }
        let left = goal - board.generation();
        board.advance_with(left, &mut |progress| {
            self.show(goal, to_go(left, progress));
            ControlFlow::Continue(())
        })?;
        Ok(())
    }

    fn race(&self, board: &mut Board, goal: u64) -> Result<(), Error> {
        let is_short = goal - board.generation() <= SHORT_RUN;
        let is_clear = is_short && board.population() < LARGE_PATTERN;
        let mut turn = if is_clear { f64::INFINITY } else { 0.02 };
        let (mut rival, mut sparse_time, mut rival_time) = (None, 0.0, 0.0);
        loop {
            let from = board.generation();
            let time = self.run(&mut **board, goal, |_, time| time < turn)?;
            if board.generation() == goal {
                return Ok(());
            }
            let rate = (board.generation() - from) as f64 / time;
            sparse_time += time;
            turn *= 2.0;

            let expected = sparse_time + (goal - board.generation()) as f64 / rate;
            let allowance = TRIAL * expected - rival_time;
            // Building the tree takes about this long, and cannot be stopped.
            if allowance < board.population() as f64 * 50e-9 {
                continue;
            }
            let (started, lead) = (Instant::now(), board.generation() as f64);
            let tree = (rival.take()).map_or_else(|| HashLife::from_stepper(&**board), Ok);
            // It carries on past its allowance while it is ahead of where the sparse grid would be.
            let goes_on = |at, time| time < allowance || at as f64 > lead + rate * time;
            match tree.and_then(|mut tree| self.run(&mut tree, goal, goes_on).map(|_| tree)) {
                Ok(tree) if tree.generation() == goal => {
                    *board = Board::Boxed(Box::new(tree));
                    return Ok(());
                }
                Ok(tree) => rival = Some(tree),
                Err(Error::MemoryLimit { .. }) => turn = f64::INFINITY,
                Err(error) => return Err(error),
            }
            rival_time += started.elapsed().as_secs_f64();
        }
    }

    /// Runs while `goes_on` likes the generation and the seconds taken. Returns those seconds.
    fn run(
        &self,
        board: &mut dyn Stepper,
        goal: u64,
        goes_on: impl Fn(u64, f64) -> bool,
    ) -> Result<f64, Error> {
        let (started, left) = (Instant::now(), goal - board.generation());
        let seconds = || started.elapsed().max(Duration::from_nanos(1)).as_secs_f64();
        board.advance_with(left, &mut |progress| {
            let to_go = to_go(left, progress);
            self.show(goal, to_go);
            match goes_on(goal.saturating_sub(to_go as u64), seconds()) {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            }
        })?;
        Ok(seconds())
    }

    /// Moves the bar to `to_go` generations before `goal`.
    fn show(&self, goal: u64, to_go: f64) {
        // A pass over a board on disk may be long, so the bar shows parts of a generation.
        const WHOLE: u64 = 1 << 20;
        let part = 1.0 - ((self.end - goal) as f64 + to_go) / self.steps as f64;
        let _ = (self.meter).show(Progress::new((part * WHOLE as f64) as u64, WHOLE));
    }
}

/// The generations that remain of a call that runs `steps`.
fn to_go(steps: u64, progress: Progress) -> f64 {
    steps as f64 * (1.0 - progress.done as f64 / progress.total as f64)
}
