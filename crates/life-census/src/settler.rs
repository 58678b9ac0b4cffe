//! Running a board until it has settled, and choosing when to ask whether it has.

use std::ops::ControlFlow;

use life_core::{Blend, Error, Placement, Progress, SparseGrid, Stepper};

use crate::cells;
use crate::escape::Escapes;
use crate::growth;
use crate::rhythm::History;
use crate::survey::{self, Effort, Findings, Verdict};
use crate::table::Table;

/// The generations between two looks at the population. Most periods divide it, and the
/// glider's must.
const STRIDE: u64 = 60;
/// From this age on, which few soups reach, a board is examined now and then without a rhythm.
const OLD_AGE: u64 = 16_384;
/// The fewest generations in which a rhythm is looked for.
const SHORTEST_WINDOW: u64 = 128;
/// The most, when a run ends at its limit with no hint of one.
const LAST_WINDOW: u64 = 4096;
/// On a board of more cells, looking for gliders to take off costs more than stepping them.
const MOST_FOR_ESCAPES: u64 = 8192;

/// A copy of a pattern that counts generations from 0, if its rule is isotropic.
pub(crate) fn working_copy(pattern: &SparseGrid) -> Result<SparseGrid, Error> {
    let rule = pattern.rule();
    if !rule.is_isotropic() {
        return Err(Error::invalid(format!(
            "rule {rule} is not isotropic on a square grid: an apgcode needs a rule that is the same when turned or flipped"
        )));
    }
    let mut copy = cells::copy(pattern)?;
    copy.set_generation(0).map(|()| copy)
}

/// An error of a working copy, with its generation numbered as on the pattern's board.
pub(crate) fn renumber(error: Error, pattern: &SparseGrid) -> Error {
    match error {
        Error::LeftPlane { generation } => Error::LeftPlane {
            generation: generation.saturating_add(pattern.generation()),
        },
        error => error,
    }
}

/// As much of a window as is worth watching.
///
/// Stepping skips all that is still or has period 2, but watching counts every cell of every
/// generation, and a puffer's debris soon makes that a hundred times slower. So beyond a fixed
/// allowance, a watch may count a quarter as many cells as the run has stepped, which is estimated as
/// its age times the cells that are changing now.
pub(crate) fn affordable(board: &SparseGrid, window: u64) -> Result<u64, Error> {
    const FREE_CELLS: u64 = 1 << 27;

    let population = cells::population(board).max(1);
    let free = (FREE_CELLS / population).max(SHORTEST_WINDOW);
    if window <= free {
        return Ok(window);
    }
    let mut changes = cells::copy(board)?;
    changes.advance(2)?;
    changes.stamp(board, Placement::offset(0, 0).blend(Blend::Xor))?;
    let stepped = (board.generation()).saturating_mul(cells::population(&changes));
    Ok(window.min(free + stepped / 4 / population))
}

/// When to give up.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub(crate) generations: u64,
    /// The sum of the populations of the generations stepped.
    pub(crate) work: u64,
}

impl Budget {
    fn spend(&mut self, generations: u64, population: u64) -> bool {
        self.work = self
            .work
            .saturating_sub(generations.saturating_mul(population));
        self.work > 0
    }
}

/// A board, and what is worth keeping from one pattern on it to the next.
pub(crate) struct Settler {
    /// Its generation is the pattern's age.
    pub(crate) board: SparseGrid,
    pub(crate) table: Table,
    escapes: Escapes,
}

impl Settler {
    pub(crate) fn new(pattern: &SparseGrid) -> Result<Settler, Error> {
        Ok(Settler {
            board: working_copy(pattern)?,
            table: Table::new(pattern)?,
            escapes: Escapes::new(pattern.rule()),
        })
    }

    /// Steps until the board is shown to have settled, and gives what it then holds, with every
    /// cluster named. It gives `None` if the budget ends or `progress` breaks first.
    pub(crate) fn run(
        &mut self,
        budget: Budget,
        progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Option<Findings>, Error> {
        let findings = self.prove(budget, progress)?;
        self.named(findings)
    }

    /// As [`run`](Self::run), if the board is plainly settled as it stands.
    pub(crate) fn as_it_stands(&mut self) -> Result<Option<Findings>, Error> {
        let findings = self.glance()?.findings();
        self.named(findings)
    }

    fn named(&mut self, findings: Option<Findings>) -> Result<Option<Findings>, Error> {
        for &cluster in findings.iter().flat_map(|it| &it.clusters) {
            self.table.name(cluster)?;
        }
        Ok(findings)
    }

    fn glance(&mut self) -> Result<Verdict, Error> {
        survey::glance(&self.board, STRIDE, &mut self.table)
    }

    /// The population only tells when a proof is worth trying: a glance when it is the same as a
    /// stride ago, and an examination when it has had a rhythm for half of the run.
    fn prove(
        &mut self,
        mut budget: Budget,
        progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Option<Findings>, Error> {
        let limit = budget.generations;
        self.escapes.clear();
        let (mut history, mut before) = (History::default(), cells::population(&self.board));
        let (mut next_glance, mut misses) = (0, 0);
        let (mut next_review, mut next_blind) = (8 * STRIDE, OLD_AGE);
        let mut effort = Effort {
            window: 0,
            failures: 0,
            horizon: growth::horizon(&self.board),
        };
        while limit - self.board.generation() > STRIDE {
            self.board.advance(STRIDE)?;
            let age = self.board.generation();
            let population = cells::population(&self.board) + self.escapes.population();
            if !budget.spend(STRIDE, population) || progress(Progress::new(age, limit)).is_break() {
                return Ok(None);
            }
            history.push(population);
            if std::mem::replace(&mut before, population) == population && age >= next_glance {
                match self.glance()? {
                    Verdict::Settled(mut findings) => {
                        findings.clusters.extend(self.escapes.at(age, &self.table));
                        return Ok(Some(findings));
                    }
                    Verdict::Meeting(wait) if wait > limit - age => return Ok(None),
                    Verdict::Meeting(wait) => next_glance = age + wait,
                    Verdict::Unknown => {
                        misses += 1;
                        next_glance = age + misses * STRIDE;
                    }
                }
            }
            if age.is_multiple_of(2 * STRIDE) && population <= MOST_FOR_ESCAPES {
                self.escapes.take(&mut self.board, &mut self.table)?;
            }
            if age < next_review {
                continue;
            }
            next_review = age + age / 4;
            let window = match history.rhythm(4) {
                _ if next_glance >= next_review => continue,
                Some(rhythm) => (4 * STRIDE * rhythm.period)
                    .saturating_mul(1 << effort.failures.min(32))
                    .min(age),
                None if age >= next_blind => {
                    next_blind = age.saturating_mul(2);
                    age / 4
                }
                None => continue,
            };
            self.escapes.recall(&mut self.board, &self.table)?;
            effort.window = affordable(&self.board, window)?;
            if !budget.spend(effort.window, population) {
                return Ok(None);
            }
            if let Verdict::Settled(findings) =
                survey::examine(&self.board, effort, &mut self.table)?
            {
                return Ok(Some(findings));
            }
            effort.failures += 1;
            next_review = age + age / 2;
        }
        self.board.advance(limit - self.board.generation())?;
        self.escapes.recall(&mut self.board, &self.table)?;
        if let Verdict::Settled(findings) = self.glance()? {
            return Ok(Some(findings));
        }
        effort.window = affordable(&self.board, limit.clamp(SHORTEST_WINDOW, LAST_WINDOW))?;
        if !budget.spend(effort.window, before) {
            return Ok(None);
        }
        Ok(survey::examine(&self.board, effort, &mut self.table)?.findings())
    }
}
