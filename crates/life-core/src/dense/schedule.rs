//! The order in which lines and generations are stepped.
//!
//! Two planes take turns: generation `t` of a line is in plane `t % 2`. A board that fits
//! the cache is stepped one whole generation after another. A larger one is stepped in
//! passes of several generations, each in two phases that repeat no work:
//!
//! ```text
//! generation 3   B B B A A A A A B B B B B B A A A A A B B B
//! generation 2   B B A A A A A A A B B B B A A A A A A A B B
//! generation 1   B A A A A A A A A A B B A A A A A A A A A B
//!                |---- one share ----|---- another share ---|   lines
//! ```
//!
//! A: a thread takes a share of the lines and steps what it can without its neighbours.
//! It moves down its share once, taking a few lines through every generation while they
//! are in the cache. B: the wedges between the shares are filled in. The two at the ends
//! are one wedge, because the last line of one band touches the first line of the next.
//!
//! Where even a few lines are too long for the cache, a pass is made over one
//! [slab](crate::slab) of columns after another.

use core::ops::Range;

use super::border::{self, JoinBands};
use super::layout::Layout;
use super::pins::Pins;
use crate::Edges;
use crate::kernel::{Conway, Engine, Isa, Job, Kernel, ShortLines, StepJob, Strips, Vector};
use crate::slab::Slab;

/// How a run is cut up. Every plan gives the same cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    /// Lines in one sweep.
    pub(super) block: usize,
    /// The most generations in one pass.
    pub(super) depth: usize,
    /// The columns of a slab, times the generations in a pass.
    pub(super) slab_work: usize,
    /// Parts of the lines that threads can step at the same time.
    pub(super) shares: usize,
    /// Whether to step every line at once, if the rule is Conway's.
    pub(super) is_small: bool,
}

impl Plan {
    pub(super) fn new(layout: &Layout, generations: u64) -> Plan {
        /// Two planes of this size fit a first-level cache.
        const SMALL_BYTES: usize = 12 << 10;
        /// Two of this size fit a second-level cache.
        const NEAR_BYTES: usize = 192 << 10;
        /// Two of this size can be expected to stay in the last cache.
        const FAR_BYTES: usize = 4 << 20;
        /// Longer lines are cut into slabs.
        const LONGEST_WHOLE: usize = 24 << 10;
        let bytes = layout.plane_bytes();
        let has_slabs = layout.stride > LONGEST_WHOLE && generations >= 4;
        let depth = if bytes <= NEAR_BYTES {
            1
        } else if has_slabs {
            32
        } else {
            (FAR_BYTES / layout.stride).clamp(8, 32)
        };
        // With a taller block, fewer lines are summed twice. But each line of a block is one more
        // stream of reads that memory has to serve.
        let block = match layout.stride {
            stride if layout.is_narrow() => 8192 / stride,
            stride if generations < 4 && (stride > FAR_BYTES / 64 || bytes > FAR_BYTES) => 6,
            ..4096 => 32,
            _ => 16,
        };
        Plan {
            block,
            depth,
            slab_work: if has_slabs { 128 << 10 } else { usize::MAX },
            shares: shares(bytes, generations),
            is_small: bytes <= SMALL_BYTES,
        }
    }
}

/// Two a thread, so that a thread that is slowed down can lose some work to another.
#[cfg(feature = "parallel")]
fn shares(plane_bytes: usize, generations: u64) -> usize {
    /// The threads wait for each other after each pass. That pays only if a share has this many
    /// bytes.
    const BYTES_A_SHARE: usize = 128 << 10;
    /// Waking a thread pays only if its share has this many bytes, added up over the whole run.
    const BYTES_A_WAKING: u64 = 512 << 10;
    let in_run = (plane_bytes as u64).saturating_mul(generations) / BYTES_A_WAKING;
    let worthwhile = in_run.min((plane_bytes / BYTES_A_SHARE) as u64) as usize;
    // Asking for the number of threads starts the pool, so a small board must not ask.
    if worthwhile < 4 || crate::threads::count() == 1 {
        return 1;
    }
    worthwhile.min(2 * crate::threads::count())
}

#[cfg(not(feature = "parallel"))]
fn shares(_: usize, _: u64) -> usize {
    1
}

/// Runs both, at the same time if a thread is free. With `dyn`, rayon's code is compiled only once.
fn join(first: &mut (dyn FnMut() + Send), second: &mut (dyn FnMut() + Send)) {
    #[cfg(feature = "parallel")]
    rayon::join(first, second);
    #[cfg(not(feature = "parallel"))]
    {
        first();
        second();
    }
}

/// The same consecutive lines of both planes.
struct Lines<'a> {
    first: usize,
    planes: [&'a mut [u8]; 2],
}

impl Lines<'_> {
    /// Those before `line`, and the rest.
    fn split(&mut self, line: usize, stride: usize) -> (Lines<'_>, Lines<'_>) {
        let [even, odd] = self
            .planes
            .each_mut()
            .map(|plane| plane.split_at_mut((line - self.first) * stride));
        (
            Lines {
                first: self.first,
                planes: [even.0, odd.0],
            },
            Lines {
                first: line,
                planes: [even.1, odd.1],
            },
        )
    }
}

/// All that stays the same while a slab is stepped.
#[derive(Clone, Copy)]
pub(super) struct Schedule<'a> {
    pub(super) layout: &'a Layout,
    pub(super) engine: &'a Engine,
    pub(super) edges: Edges,
    pub(super) pins: &'a Pins,
    pub(super) plan: Plan,
    /// The whole board, at the start.
    pub(super) slab: Slab,
}

impl Schedule<'_> {
    /// Steps `planes[0]`, and leaves the result in `planes[generations % 2]`. Each plane must have
    /// a vector's room past its end.
    #[inline(always)]
    pub(super) fn run(self, planes: [&mut [u8]; 2], generations: u64) {
        let bytes = self.layout.plane_bytes();
        if self.edges != Edges::Dead {
            border::fill_sides(self.layout, self.edges, &mut planes[0][..bytes]);
        }
        if self.plan.is_small && self.engine.is_conway() {
            return Kernel::chosen().run(SmallRun(&self, planes, generations));
        }
        self.run_in_passes(planes, generations);
    }

    fn run_in_passes(mut self, planes: [&mut [u8]; 2], generations: u64) {
        // A share needs room for the wedge at each end, and those should be small beside it.
        self.plan.shares = self.plan.shares.min(self.layout.lines / 8).max(1);
        // A small board has a depth of 1 already, and the division would show in its step.
        if self.plan.depth > 1 {
            let deepest = self.layout.lines / self.plan.shares / 4;
            self.plan.depth = self.plan.depth.min(deepest).max(1);
        }
        let planes = planes.map(|plane| &mut plane[..self.layout.plane_bytes()]);
        let all = Lines { first: 0, planes };
        #[cfg(feature = "parallel")]
        if self.plan.shares > 1 {
            // Entering the pool once spares each pass the hand-over.
            return rayon::scope(|_| self.passes(all, generations));
        }
        self.passes(all, generations);
    }

    fn passes(&self, mut all: Lines<'_>, mut generations: u64) {
        while generations > 0 {
            let depth = generations.min(self.plan.depth as u64) as usize;
            // Each range of columns is built where it is used. Cloning one that has just been written
            // stalls the processor, which shows in the step of a small board.
            let columns = self.layout.columns;
            Kernel::chosen().run(self.joining(all.planes[0], None, 0..columns));
            if depth == 1 && self.plan.shares == 1 {
                self.step_columns(&mut all, 1..self.layout.lines + 1, 0..columns, 1);
            } else {
                for slab in Slab::cut(columns, self.plan.slab_work / depth, depth) {
                    let schedule = Schedule { slab, ..*self };
                    schedule.shares(&mut all, 0..self.plan.shares, depth);
                    schedule.wedges(&mut all, depth);
                }
            }
            if depth % 2 == 1 {
                all.planes.swap(0, 1);
            }
            generations -= depth as u64;
        }
        border::clear_padding(self.layout, all.planes[0]);
    }

    /// The first line of a share.
    fn start(&self, share: usize) -> usize {
        1 + (self.layout.lines as u64 * share as u64 / self.plan.shares as u64) as usize
    }

    fn middle(&self, share: usize) -> usize {
        self.start(share).midpoint(self.start(share + 1))
    }

    /// Phase A.
    fn shares(&self, lines: &mut Lines<'_>, shares: Range<usize>, depth: usize) {
        if shares.len() > 1 {
            let half = shares.start.midpoint(shares.end);
            let (mut upper, mut lower) = lines.split(self.start(half), self.layout.stride);
            join(
                &mut || self.shares(&mut upper, shares.start..half, depth),
                &mut || self.shares(&mut lower, half..shares.end, depth),
            );
            return;
        }
        let (start, end) = (self.start(shares.start), self.start(shares.end));
        for front in (start..end).step_by(self.plan.block) {
            // Each generation trails the one before by a line.
            for t in 1..=depth {
                let from = front.saturating_sub(t).max(start + t);
                let to = (front + self.plan.block).min(end).saturating_sub(t);
                self.step(lines, from..to, t);
            }
        }
    }

    /// Phase B.
    fn wedges(&self, all: &mut Lines<'_>, depth: usize) {
        let (shares, stride) = (self.plan.shares, self.layout.stride);
        let (mut head, mut rest) = all.split(self.middle(0), stride);
        let (mut inner, mut tail) = rest.split(self.middle(shares - 1), stride);
        let mut outer = || {
            let end = self.layout.lines + 1;
            for t in 1..=depth {
                self.step(&mut head, 1..1 + t, t);
                self.step(&mut tail, end - t..end, t);
                if t < depth {
                    for columns in self.slab.columns(t) {
                        let (head, tail) = (&mut *head.planes[t % 2], &mut *tail.planes[t % 2]);
                        Kernel::chosen().run(self.joining(head, Some(tail), columns));
                    }
                }
            }
        };
        if shares == 1 {
            return outer();
        }
        join(&mut outer, &mut || {
            self.inner_wedges(&mut inner, 1..shares, depth)
        });
    }

    /// The wedge at the start of each of these shares.
    fn inner_wedges(&self, lines: &mut Lines<'_>, shares: Range<usize>, depth: usize) {
        if shares.len() > 1 {
            let half = shares.start.midpoint(shares.end);
            let (mut upper, mut lower) = lines.split(self.middle(half - 1), self.layout.stride);
            join(
                &mut || self.inner_wedges(&mut upper, shares.start..half, depth),
                &mut || self.inner_wedges(&mut lower, half..shares.end, depth),
            );
            return;
        }
        let seam = self.start(shares.start);
        for t in 1..=depth {
            self.step(lines, seam - t..seam + t, t);
        }
    }

    /// Makes generation `t` of the slab's part of some lines from generation `t - 1`.
    fn step(&self, lines: &mut Lines<'_>, range: Range<usize>, t: usize) {
        for columns in self.slab.columns(t) {
            self.step_columns(lines, range.clone(), columns, t);
        }
    }

    fn step_columns(
        &self,
        lines: &mut Lines<'_>,
        range: Range<usize>,
        Range { start, end }: Range<usize>,
        t: usize,
    ) {
        let (layout, stride) = (self.layout, self.layout.stride);
        let [even, odd] = &mut lines.planes;
        let (source, target) = if t % 2 == 1 { (even, odd) } else { (odd, even) };
        let mut from = range.start;
        while from < range.end {
            let to = range.end.min(from + self.plan.block);
            let bytes = (from - lines.first) * stride..(to - lines.first) * stride;
            let source = &source[bytes.start - stride..bytes.end + stride];
            let target = &mut target[bytes];
            if layout.is_narrow() {
                self.engine.run(self.short_lines(source, target));
            } else {
                self.engine.run(self.strips(source, target, start..end));
            }
            if end - start == layout.columns {
                self.finish(target, from);
            } else {
                self.finish_columns(target, from, start..end);
            }
            from = to;
        }
    }

    /// As [`finish`](Self::finish), when only some columns have been swept.
    fn finish_columns(&self, lines: &mut [u8], first: usize, columns: Range<usize>) {
        let layout = self.layout;
        for (line, bytes) in (first..).zip(lines.chunks_exact_mut(layout.stride)) {
            let start = layout.cells_of(line).start + columns.start;
            self.pins.apply(&mut bytes[1..][columns.clone()], start);
        }
        if columns.end == layout.columns {
            border::fill_sides(layout, self.edges, lines);
        }
    }

    /// Puts the pins and the spare bytes back in lines that have just been swept.
    #[inline(always)]
    fn finish(&self, lines: &mut [u8], first: usize) {
        self.pins.apply(lines, first * self.layout.stride);
        if self.edges != Edges::Dead || self.layout.is_narrow() {
            border::fill_sides(self.layout, self.edges, lines);
        }
    }

    #[inline(always)]
    fn short_lines<'a>(&self, source: &'a [u8], target: &'a mut [u8]) -> ShortLines<'a> {
        ShortLines {
            source,
            target,
            stride: self.layout.stride,
            // A board on its side is always narrow.
            is_transposed: self.layout.turned,
        }
    }

    #[inline(always)]
    fn strips<'a>(
        &self,
        source: &'a [u8],
        target: &'a mut [u8],
        columns: Range<usize>,
    ) -> Strips<'a> {
        Strips {
            source,
            target,
            stride: self.layout.stride,
            columns,
        }
    }

    #[inline(always)]
    fn joining<'a>(
        &'a self,
        head: &'a mut [u8],
        tail: Option<&'a mut [u8]>,
        columns: Range<usize>,
    ) -> JoinBands<'a> {
        JoinBands {
            layout: self.layout,
            edges: self.edges,
            head,
            tail,
            columns,
        }
    }
}

/// A whole run in one job. On a small board, entering the kernel twice a generation would add a
/// third to the time. Other circuits take longer, and are not worth a second copy of their code.
struct SmallRun<'a>(&'a Schedule<'a>, [&'a mut [u8]; 2], u64);

impl Job for SmallRun<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        let SmallRun(schedule, [mut source, mut next], generations) = self;
        if I::IS_LAST_RESORT {
            return schedule.run_in_passes([source, next], generations);
        }
        // The compiler can see that copies do not change, and checks them once.
        let (layout, bytes) = (&{ *schedule.layout }, schedule.layout.plane_bytes());
        let schedule = Schedule {
            layout,
            ..*schedule
        };
        for _ in 0..generations {
            schedule
                .joining(&mut source[..bytes], None, 0..layout.columns)
                .run(isa);
            let lines = layout.stride..bytes - layout.stride;
            if layout.is_narrow() {
                // A vector may run on into the spare line and the room past it, which saves a copy.
                let end = lines.end.max(lines.start + I::Vector::BYTES + 2);
                let source = &source[..end + layout.stride];
                let job = schedule.short_lines(source, &mut next[lines.start..end]);
                job.run(isa, Conway);
            } else {
                let target = &mut next[lines.clone()];
                let job = schedule.strips(&source[..bytes], target, 0..layout.columns);
                job.step::<false, I, _>(isa, Conway);
            }
            schedule.finish(&mut next[lines], 1);
            (source, next) = (next, source);
        }
        border::clear_padding(layout, source);
    }
}
