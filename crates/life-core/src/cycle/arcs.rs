//! Comparing patterns on a torus, which has no corner to measure from.
//!
//! Each run is instead described by its surroundings, which a move does not change.

use alloc::vec::Vec;
use core::hash::BuildHasher;

use hashbrown::HashMap;

use super::{no_memory, push};
use crate::rows::try_for_each_run;
use crate::{Error, Grid, Stepper};

/// A maximal run, which may cross the right edge. One that fills its row has `x` 0.
#[derive(Clone, Copy)]
struct Arc {
    y: i64,
    x: i64,
    len: i64,
    /// A hash of its length, and of the way to the next arc in its row and in the next row.
    surroundings: u64,
}

pub(super) struct Arcs {
    width: i64,
    height: i64,
    /// In reading order.
    arcs: Vec<Arc>,
}

impl Arcs {
    pub(super) fn of(board: &Grid, hasher: &impl BuildHasher) -> Result<Arcs, Error> {
        let area = board.topology().area();
        let (width, height) = (area.right(), area.bottom());
        let mut arcs: Vec<Arc> = Vec::new();
        let mut row_start = 0;
        try_for_each_run(board, area, |run| {
            let mut arc = Arc {
                y: run.y,
                x: run.x,
                len: run.len as i64,
                surroundings: 0,
            };
            match arcs.get(row_start) {
                Some(first) if first.y != arc.y => row_start = arcs.len(),
                Some(first) if first.x == 0 && arc.x + arc.len == width => {
                    arc.len += arcs.remove(row_start).len
                }
                _ => {}
            }
            push(&mut arcs, arc)
        })?;
        let mut arcs = Arcs {
            width,
            height,
            arcs,
        };
        arcs.describe(hasher);
        Ok(arcs)
    }

    fn describe(&mut self, hasher: &impl BuildHasher) {
        let Arcs {
            width,
            height,
            arcs,
        } = self;
        let row_from = |arcs: &[Arc], start: usize| {
            start
                ..start
                    + arcs[start..]
                        .iter()
                        .take_while(|arc| arc.y == arcs[start].y)
                        .count()
        };
        let mut start = 0;
        while start < arcs.len() {
            let row = row_from(arcs, start);
            let below = row_from(arcs, row.end % arcs.len());
            let mut cursor = below.start;
            for i in row.clone() {
                let (arc, beside) = (
                    arcs[i],
                    arcs[if i + 1 == row.end { row.start } else { i + 1 }],
                );
                while cursor < below.end && arcs[cursor].x < arc.x {
                    cursor += 1;
                }
                let under = arcs[if cursor == below.end {
                    below.start
                } else {
                    cursor
                }];
                let across = across(&arc, &under, *width);
                let down = forward(arc.y, under.y, *height);
                arcs[i].surroundings =
                    hasher.hash_one((arc.len, forward(arc.x, beside.x, *width), across, down));
            }
            start = row.end;
        }
    }

    /// A hash that no move changes.
    pub(super) fn fingerprint(&self, hasher: &impl BuildHasher) -> u64 {
        self.hash_from_anchors(hasher)
            .unwrap_or_else(|| self.hash_of_surroundings(hasher))
    }

    /// Hashes the whole pattern as seen from each arc that has the least surroundings, unless
    /// those are too many. Only chance can make two patterns share this hash.
    fn hash_from_anchors(&self, hasher: &impl BuildHasher) -> Option<u64> {
        let rank = |arc: &Arc| (arc.len == self.width, arc.surroundings);
        let least = self.arcs.iter().map(rank).min()?;
        let anchors = self.arcs.iter().filter(|arc| rank(arc) == least);
        if anchors.clone().count() > (4096 / self.arcs.len()).max(4) {
            return None;
        }
        let seen_from = |anchor: &Arc| {
            let place = |arc: &Arc| {
                let down = forward(anchor.y, arc.y, self.height);
                hasher.hash_one((arc.len, across(anchor, arc, self.width), down))
            };
            hasher.hash_one(self.arcs.iter().map(place).fold(0, u64::wrapping_add))
        };
        Some(anchors.map(seen_from).fold(0, u64::wrapping_add))
    }

    /// Hashes each row with the two after it. That misses some changes of order, so it would
    /// not tell apart the generations of a small or thin torus.
    fn hash_of_surroundings(&self, hasher: &impl BuildHasher) -> u64 {
        let rows = self.arcs.chunk_by(|a, b| a.y == b.y);
        let sum = |row: &[Arc]| (row.iter().map(|arc| arc.surroundings)).fold(0, u64::wrapping_add);
        hash_of_ring(rows.map(sum), hasher)
    }

    /// The shortest move that turns these arcs into exactly `other`, made with the same hasher.
    #[inline]
    pub(super) fn shift_to(&self, other: &Arcs) -> Result<Option<(i64, i64)>, Error> {
        if self.arcs.len() != other.arcs.len() {
            return Ok(None);
        }
        // Few arcs can be the image of the one with the rarest surroundings.
        let mut counts = HashMap::<u64, usize>::new();
        for arc in &self.arcs {
            (counts.try_reserve(1)).map_err(|_| no_memory())?;
            *counts.entry(arc.surroundings).or_default() += 1;
        }
        let Some(anchor) = self
            .arcs
            .iter()
            .min_by_key(|arc| (arc.len == self.width, counts[&arc.surroundings]))
        else {
            return Ok(Some((0, 0)));
        };
        let shortest = |by: i64, side: i64| side / 2 - (side / 2 - by).rem_euclid(side);
        let images = other
            .arcs
            .iter()
            .filter(|arc| arc.surroundings == anchor.surroundings);
        let mut shifts = Vec::new();
        for image in images {
            let dx = shortest(image.x - anchor.x, self.width);
            push(&mut shifts, (dx, shortest(image.y - anchor.y, self.height)))?;
        }
        shifts.sort_unstable_by_key(|&(dx, dy)| (dx.abs() + dy.abs(), -dy, -dx));
        Ok(shifts.into_iter().find(|&(dx, dy)| {
            self.arcs.iter().all(|arc| {
                let x = if arc.len == self.width {
                    0
                } else {
                    (arc.x + dx).rem_euclid(self.width)
                };
                let moved = ((arc.y + dy).rem_euclid(self.height), x, arc.len);
                other
                    .arcs
                    .binary_search_by_key(&moved, |arc| (arc.y, arc.x, arc.len))
                    .is_ok()
            })
        }))
    }
}

/// Hashes each item with the two after it, in a ring, so that it does not matter which is first.
pub(super) fn hash_of_ring(mut items: impl Iterator<Item = u64>, hasher: &impl BuildHasher) -> u64 {
    let first = items.next().unwrap_or(0);
    let start = (first, items.next().unwrap_or(first));
    let add = |(sum, (a, b)): (u64, (u64, u64)), c| {
        (sum.wrapping_add(hasher.hash_one((a, b, c))), (b, c))
    };
    items.chain([start.0, start.1]).fold((0, start), add).0
}

/// The way from one place to another, going forward round a side.
#[inline]
fn forward(from: i64, to: i64, side: i64) -> i64 {
    if to < from {
        to + side - from
    } else {
        to - from
    }
}

/// The way to the right from one arc to another. A full row has no position across.
#[inline]
fn across(from: &Arc, to: &Arc, width: i64) -> i64 {
    if from.len == width || to.len == width {
        0
    } else {
        forward(from.x, to.x, width)
    }
}
