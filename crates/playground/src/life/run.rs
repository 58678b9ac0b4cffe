//! Running a board in slices of time, so that its worker keeps answering.

use std::ops::ControlFlow;

use life_automata::Surface;
use wasm_bindgen::prelude::*;

use super::Life;
use crate::{Result, counted};

#[wasm_bindgen]
extern "C" {
    /// Milliseconds. `std::time` has no clock in a browser.
    #[wasm_bindgen(js_namespace = performance)]
    pub(super) fn now() -> f64;
}

const SLOWEST: i32 = -5;
const FASTEST: i32 = 40;
/// From this many generations a step, the plane runs on HashLife.
const LONG_STRIDE: u64 = 256;
/// The milliseconds of a slice. HashLife needs longer, since its jumps start short in each one.
const SLICE: f64 = 10.0;
const LONG_SLICE: f64 = 200.0;

/// How fast the board is meant to run, and how fast it does.
#[derive(Default)]
pub(super) struct Pace {
    /// A frame of play is `2^speed` generations. Below 0, most frames therefore run none.
    speed: i32,
    is_playing: bool,
    /// The frames since the last generation, at such a speed.
    idle_frames: u32,
    /// The generations left of a step.
    owed: u64,
    /// The generations run since the time `since`, and the rate before that.
    counted: f64,
    since: f64,
    rate: f64,
}

impl Pace {
    pub(super) fn speed(&self) -> i32 {
        self.speed
    }

    pub(super) fn is_playing(&self) -> bool {
        self.is_playing
    }

    pub(super) fn play(&mut self) {
        self.is_playing = true;
        self.rate = 0.0;
        self.restart_count();
    }

    pub(super) fn stop(&mut self) {
        self.is_playing = false;
        self.owed = 0;
    }

    /// Generations a second.
    pub(super) fn rate(&self) -> f64 {
        if self.is_running() { self.rate } else { 0.0 }
    }

    /// The speed in words.
    pub(super) fn describe(&self) -> String {
        match self.speed {
            0.. => format!("{} a step", counted(self.stride(), "generation")),
            slow => format!("1 generation every {} frames", 1 << -slow),
        }
    }

    fn is_running(&self) -> bool {
        self.is_playing || self.owed > 0
    }

    /// The generations in a step.
    fn stride(&self) -> u64 {
        1 << self.speed.max(0)
    }

    /// The generations to run in this frame.
    fn next_frame(&mut self) -> u64 {
        if !self.is_playing {
            return self.owed;
        }
        self.idle_frames += 1;
        if self.idle_frames < 1 << (-self.speed).max(0) {
            return 0;
        }
        self.idle_frames = 0;
        self.stride()
    }

    fn restart_count(&mut self) {
        self.counted = 0.0;
        self.since = now();
    }

    fn count(&mut self, generations: u64) {
        self.counted += generations as f64;
        let seconds = (now() - self.since) / 1000.0;
        if seconds >= 0.5 && generations > 0 {
            self.rate = self.counted / seconds;
            self.restart_count();
        }
    }
}

#[wasm_bindgen]
impl Life {
    /// Makes a frame of play `2^speed` generations, and a step as many, but at least one.
    pub fn set_speed(&mut self, speed: i32) {
        self.pace.speed = speed.clamp(SLOWEST, FASTEST);
    }

    /// Whether the board is playing, or in the middle of a step.
    pub fn is_running(&self) -> bool {
        self.pace.is_running()
    }

    /// Plays, or stops whatever is running.
    pub fn toggle(&mut self) -> Result {
        if self.is_running() {
            self.pace.stop();
        } else {
            self.checkpoint()?;
            self.pace.play();
        }
        Ok(())
    }

    /// Pauses, and asks for one step, which may take many slices.
    pub fn step(&mut self) -> Result {
        self.checkpoint()?;
        self.pace.is_playing = false;
        self.pace.owed = self.pace.owed.saturating_add(self.pace.stride());
        self.pace.restart_count();
        Ok(())
    }

    /// Runs one slice. An error stops the run at a whole generation.
    pub fn slice(&mut self) -> Result {
        let wanted = self.pace.next_frame();
        let done = self.advance(wanted).inspect_err(|_| self.pace.stop())?;
        self.pace.owed = self.pace.owed.saturating_sub(done);
        self.pace.count(done);
        Ok(())
    }
}

impl Life {
    fn advance(&mut self, generations: u64) -> Result<u64> {
        let is_long = generations >= LONG_STRIDE && self.board.surface() == Surface::PLANE;
        if is_long {
            self.board.prepare_to_jump()?;
        }
        let end = now() + if is_long { LONG_SLICE } else { SLICE };
        self.board.advance_with(generations, &mut |progress| {
            if progress.done > 0 && now() > end {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })
    }
}
