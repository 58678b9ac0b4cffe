//! A boxed board is a board, with the backend's own fast methods.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use crate::{
    Error, Grid, HashLife, Placement, Progress, Rect, RowSink, Rule, Run, Stepper, Topology,
};

macro_rules! forward {
    ($(fn $name:ident($this:ty $(, $argument:ident: $kind:ty)*) -> $output:ty;)*) => {$(
        fn $name(self: $this $(, $argument: $kind)*) -> $output {
            S::$name(self $(, $argument)*)
        }
    )*};
}

#[warn(clippy::missing_trait_methods)]
impl<S: Stepper + ?Sized> Stepper for Box<S> {
    forward! {
        fn advance(&mut Self, generations: u64) -> Result<(), Error>;
        fn rule(&Self) -> Rule;
        fn topology(&Self) -> Topology;
        fn generation(&Self) -> u64;
        fn population(&Self) -> u128;
        fn bounds(&Self) -> Option<Rect>;
        fn for_each_run(&Self, area: Rect, visit: &mut dyn FnMut(Run) -> ControlFlow<()>) -> Result<(), Error>;
        fn set_cell(&mut Self, x: i64, y: i64, alive: bool) -> Result<(), Error>;
        fn set_rule(&mut Self, rule: Rule) -> Result<(), Error>;
        fn set_generation(&mut Self, generation: u64) -> Result<(), Error>;
        fn step(&mut Self) -> Result<(), Error>;
        fn advance_with(&mut Self, generations: u64, progress: &mut dyn FnMut(Progress) -> ControlFlow<()>) -> Result<u64, Error>;
        fn cell(&Self, x: i64, y: i64) -> Result<bool, Error>;
        fn pinned_cells(&Self) -> Vec<(i64, i64, bool)>;
        fn set_run(&mut Self, run: Run, alive: bool) -> Result<(), Error>;
        fn paste(&mut Self, source: &dyn Stepper, dx: i64, dy: i64) -> Result<(), Error>;
        fn stamp(&mut Self, source: &dyn Stepper, placement: Placement) -> Result<(), Error>;
        fn set_area(&mut Self, area: Rect, alive: bool) -> Result<(), Error>;
        fn try_clone(&Self) -> Result<Box<dyn Stepper + Send + Sync>, Error>;
        fn write_rows(&Self, area: Rect, sink: &mut dyn RowSink) -> Result<(), Error>;
        fn window(&Self, area: Rect) -> Result<Grid, Error>;
        fn render(&Self, area: Rect, zoom: u32, pixels: &mut [u8]) -> Result<(), Error>;
        fn as_hashlife(&Self) -> Option<&HashLife>;
    }
}
