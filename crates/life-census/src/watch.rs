//! Stepping a pattern one generation at a time, to see whether it comes back.

use life_core::{Error, SparseGrid};

use crate::cells::{self, Cell};
use crate::orbit::Motion;

/// How far a pattern is watched.
#[derive(Clone, Copy)]
pub(crate) struct Patience {
    pub(crate) generations: u64,
    pub(crate) population: u64,
}

/// What a pattern was seen to do.
pub(crate) struct Course {
    /// Of each generation, from the start.
    pub(crate) populations: Vec<u64>,
    /// If it came back, which ends the watch.
    pub(crate) motion: Option<Motion>,
}

impl Course {
    pub(crate) fn peak(&self) -> u64 {
        self.populations.iter().copied().max().unwrap_or(0)
    }

    /// Whether the populations could be those of objects that all repeat within half of the watch.
    ///
    /// Both halves then have about the same peak, and their means differ by a third of the swing at
    /// most. The means show slow growth in a large pattern, which hardly moves the peak.
    pub(crate) fn is_level(&self) -> bool {
        let (early, late) = self.populations.split_at(self.populations.len() / 2);
        let peak = |half: &[u64]| half.iter().copied().max().unwrap_or(0);
        let mean = |half: &[u64]| half.iter().map(|it| *it as f64).sum::<f64>() / half.len() as f64;
        let swing = peak(early) - early.iter().copied().min().unwrap_or(0);
        peak(late) <= peak(early) + peak(early) / 8
            && mean(late) - mean(early) <= swing as f64 / 2.0
    }
}

/// Steps a board that holds just the cells `start`. It gives `None` if they die or pass the
/// patience's population.
pub(crate) fn watch(
    board: &mut SparseGrid,
    start: &[Cell],
    patience: Patience,
) -> Result<Option<Course>, Error> {
    let mut populations = vec![start.len() as u64];
    let mut motion = None;
    for age in 1..=patience.generations {
        board.step()?;
        let population = cells::population(board);
        if population == 0 || population > patience.population {
            return Ok(None);
        }
        populations.push(population);
        if population == populations[0] {
            motion = Motion::of(start, board, age);
        }
        if motion.is_some() {
            break;
        }
    }
    Ok(Some(Course {
        populations,
        motion,
    }))
}
