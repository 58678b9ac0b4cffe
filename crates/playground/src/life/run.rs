//! Running a board in slices of time, so that its worker keeps answering.

use std::ops::ControlFlow;

use life_core::{HashLife, Stepper, Topology};
use wasm_bindgen::prelude::*;

use super::{Life, MEMORY};
use crate::Result;

#[wasm_bindgen]
extern "C" {
    /// Milliseconds. `std::time` has no clock in a browser.
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// From this many generations a step, the plane runs on HashLife.
const LONG_STRIDE: u64 = 256;
/// The milliseconds of a slice. HashLife needs longer, since its jumps start short in each one.
const SLICE: f64 = 10.0;
const LONG_SLICE: f64 = 200.0;

/// How fast the board is meant to run, and how fast it does.
#[derive(Default)]
pub(super) struct Pace {
    /// A step, or a frame of play, is `2^speed` generations.
    speed: u32,
    is_playing: bool,
    /// The generations left of a step.
    owed: u64,
    /// The generations run since the time `since`, and the rate before that.
    counted: f64,
    since: f64,
    rate: f64,
}

impl Pace {
    pub(super) fn is_running(&self) -> bool {
        self.is_playing || self.owed > 0
    }

    pub(super) fn stop(&mut self) {
        (self.is_playing, self.owed) = (false, 0);
    }

    /// Generations a second.
    pub(super) fn rate(&self) -> f64 {
        if self.is_running() { self.rate } else { 0.0 }
    }

    fn count(&mut self, generations: u64) {
        self.counted += generations as f64;
        let seconds = (now() - self.since) / 1000.0;
        if seconds >= 0.5 {
            (self.rate, self.counted, self.since) = (self.counted / seconds, 0.0, now());
        }
    }
}

#[wasm_bindgen]
impl Life {
    /// Makes a step, and a frame of play, `2^speed` generations.
    pub fn set_speed(&mut self, speed: u32) {
        self.pace.speed = speed.min(40);
    }

    /// Plays, or stops whatever is running.
    pub fn toggle(&mut self) -> Result {
        if self.pace.is_running() {
            self.pace.stop();
            return Ok(());
        }
        self.pace.is_playing = true;
        self.begin_run()
    }

    /// Pauses, and asks for one step, which may take many slices.
    pub fn step(&mut self) -> Result {
        self.pace.is_playing = false;
        self.pace.owed = self.pace.owed.saturating_add(1 << self.pace.speed);
        self.begin_run()
    }

    /// Runs one slice. An error stops the run at a whole generation.
    pub fn slice(&mut self) -> Result {
        let wanted = match self.pace.is_playing {
            true => 1 << self.pace.speed,
            false => self.pace.owed,
        };
        let done = self.advance(wanted).inspect_err(|_| self.pace.stop())?;
        self.pace.owed = self.pace.owed.saturating_sub(done);
        self.pace.count(done);
        Ok(())
    }
}

impl Life {
    fn begin_run(&mut self) -> Result {
        (self.pace.counted, self.pace.since) = (0.0, now());
        self.edit(|_| Ok(()))
    }

    fn advance(&mut self, generations: u64) -> Result<u64> {
        let is_long = generations >= LONG_STRIDE && self.board.topology() == Topology::Unbounded;
        if is_long && self.board.as_hashlife().is_none() {
            self.board = Box::new(HashLife::from_stepper(&self.board)?.with_memory_limit(MEMORY));
        }
        let end = now() + if is_long { LONG_SLICE } else { SLICE };
        Ok(self.board.advance_with(generations, &mut |progress| {
            if progress.done > 0 && now() > end {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?)
    }
}
