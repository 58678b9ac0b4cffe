//! Cutting runs of live cells into *patches*: sets of cells that touch, diagonals included.

use life_core::Run;

use crate::groups::Groups;

#[derive(Clone, Copy)]
pub(super) struct Patch {
    /// The index of its first run.
    pub(super) first: usize,
    /// How many runs it has.
    pub(super) runs: usize,
    /// Of its shape, wherever it lies.
    pub(super) hash: u64,
}

pub(super) struct Patches {
    /// In the order of their first runs.
    pub(super) all: Vec<Patch>,
    /// For each run, the index of its patch.
    labels: Vec<usize>,
}

impl Patches {
    /// The runs are in reading order, and none could be longer.
    pub(super) fn of(runs: &[Run]) -> Patches {
        let mut groups = Groups::new(runs.len());
        // The first run that is not too high or too far left to touch the present one.
        let mut above = 0;
        for (index, run) in runs.iter().enumerate() {
            while (runs[above].y, end(runs[above])) < (run.y - 1, run.x) {
                above += 1;
            }
            let touches = |other: &usize| runs[*other].y < run.y && runs[*other].x <= end(*run);
            for other in (above..).take_while(touches) {
                groups.join(other, index);
            }
        }
        let (labels, count) = groups.into_labels();
        let mut all = Vec::with_capacity(count);
        for (index, (run, &label)) in runs.iter().zip(&labels).enumerate() {
            if label == all.len() {
                all.push(Patch {
                    first: index,
                    runs: 0,
                    hash: 0,
                });
            }
            let patch = &mut all[label];
            let offset = run.x.wrapping_sub(runs[patch.first].x) as u64;
            let depth = run.y.wrapping_sub(runs[patch.first].y) as u64;
            let mixed = patch.hash ^ offset ^ depth.rotate_left(24) ^ run.len.rotate_left(44);
            patch.hash = mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
            patch.runs += 1;
        }
        Patches { all, labels }
    }

    /// How many runs the patch of this run has.
    pub(super) fn size_at(&self, run: usize) -> usize {
        self.all[self.labels[run]].runs
    }
}

/// The column just past a run.
pub(super) fn end(run: Run) -> i64 {
    run.x.saturating_add_unsigned(run.len)
}

/// Adds a run that comes after all the others, and makes it one with the last if they meet.
pub(super) fn append(runs: &mut Vec<Run>, run: Run) {
    match runs.last_mut() {
        Some(last) if (last.y, end(*last)) == (run.y, run.x) => last.len += run.len,
        _ => runs.push(run),
    }
}
