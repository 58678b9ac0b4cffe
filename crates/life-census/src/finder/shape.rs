//! The shapes that are sought: each phase of the pattern under each transform.

use hashbrown::{HashMap, HashSet};
use life_core::{Run, Transform};

use super::patches::{self, Patch, Patches};
use crate::cells::{self, Cell};

#[derive(Clone, Debug)]
pub(super) struct Shape {
    /// The top-left corner of their box is the origin.
    pub(super) runs: Vec<Run>,
    /// For each run, how many runs its patch has.
    patch_sizes: Vec<usize>,
    pub(super) width: u64,
    pub(super) height: u64,
    pub(super) transform: Transform,
    pub(super) phase: u64,
}

impl Shape {
    /// Its top-left corner, if it stands on the board with its first run at `runs[first]`.
    ///
    /// Each of its runs must be one of the board's. Then its patches lie within the board's, and
    /// nothing else touches them if they are as large.
    pub(super) fn corner(&self, runs: &[Run], patches: &Patches, first: usize) -> Option<Cell> {
        let corner = Cell::new(runs[first].x.checked_sub(self.runs[0].x)?, runs[first].y);
        let mut at = first;
        for (run, &patch_size) in self.runs.iter().zip(&self.patch_sizes) {
            let (x, y) = (corner.x.checked_add(run.x)?, corner.y.checked_add(run.y)?);
            at += runs[at..].partition_point(|other| (other.y, other.x) < (y, x));
            if *runs.get(at)? != (Run { x, y, ..*run }) || patches.size_at(at) != patch_size {
                return None;
            }
        }
        Some(corner)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Shapes {
    /// No two are the same.
    pub(super) all: Vec<Shape>,
    /// Their indices, by the hash of their first patch.
    by_hash: HashMap<u64, Vec<usize>>,
    /// The most columns, and the most rows, that any has.
    pub(super) width: u64,
    pub(super) height: u64,
}

impl Shapes {
    pub(super) fn new(phases: &[Vec<Cell>], transforms: &[Transform]) -> Shapes {
        let mut shapes = Shapes::default();
        let mut seen = HashSet::new();
        for (phase, cells) in (0..).zip(phases) {
            for &transform in transforms {
                let turned = cells::turned(cells, transform);
                if !seen.contains(&turned) {
                    shapes.add(&turned, transform, phase);
                    seen.insert(turned);
                }
            }
        }
        shapes
    }

    fn add(&mut self, cells: &[Cell], transform: Transform, phase: u64) {
        let mut runs = Vec::new();
        let (mut width, mut height) = (0, 0);
        for &Cell { x, y } in cells {
            patches::append(&mut runs, Run { x, y, len: 1 });
            width = width.max(x as u64 + 1);
            height = y as u64 + 1;
        }
        let patches = Patches::of(&runs);
        let indices = self.by_hash.entry(patches.all[0].hash).or_default();
        indices.push(self.all.len());
        self.width = self.width.max(width);
        self.height = self.height.max(height);
        self.all.push(Shape {
            patch_sizes: (0..runs.len()).map(|run| patches.size_at(run)).collect(),
            runs,
            width,
            height,
            transform,
            phase,
        });
    }

    /// The indices of those whose first patch may be this one.
    pub(super) fn starting_with(&self, patch: Patch) -> &[usize] {
        self.by_hash.get(&patch.hash).map_or(&[], Vec::as_slice)
    }
}
