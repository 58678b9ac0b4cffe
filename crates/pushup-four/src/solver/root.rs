//! Shares the work between the columns and the two searches, and reads off the result.

use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::budget::Stopped;
use super::safety::{self, Role, Verdict};
use super::search::{DEEPEST, Search};
use super::table::Plies;
use super::{Analysis, Value};
use crate::Status;
use crate::board::Discs;

/// How much less deeply a column is searched for losses when a better one has none.
const RESERVE_LAG: Plies = 6;

/// The fewest nodes worth giving to a proof with no depth limit.
const LEAST_RATION: u64 = 512;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// The position's value, and one move that keeps it.
    BestColumn,
    EveryColumn,
}

/// What a search is to find out.
pub(super) struct Plan {
    pub(super) goal: Goal,
    /// The depth limit, if there is one.
    pub(super) horizon: Option<u32>,
    pub(super) proves_draws: bool,
    /// Every column, in order of preference when nothing else tells them apart.
    pub(super) columns: Vec<usize>,
}

/// The player to move at the root, or the other.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Mover,
    Opponent,
}

/// Whether one side can force a win after a move from the root.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Prospect {
    Open,
    Never,
    /// Within this many plies of the root, and perhaps sooner.
    Within(Plies),
    Exactly(Plies),
}

/// A move from the root, and what is proven about it so far.
struct Candidate {
    column: usize,
    /// Indexed by [`Side`].
    prospects: [Prospect; 2],
    /// For each [`Side`], a depth within which it has no win.
    cleared: [Plies; 2],
    nodes: u64,
}

/// How much a move is to be preferred, best first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Merit {
    Wins(Plies),
    WinsSomeTime(Plies),
    CannotLose,
    Open,
    LosesSomeTime(Reverse<Plies>),
    Loses(Reverse<Plies>),
}

impl Candidate {
    fn prospect(&self, side: Side) -> Prospect {
        self.prospects[side as usize]
    }

    fn set(&mut self, side: Side, prospect: Prospect) {
        if matches!(prospect, Prospect::Within(_) | Prospect::Exactly(_)) {
            self.prospects = [Prospect::Never; 2];
        }
        self.prospects[side as usize] = prospect;
    }

    fn value(&self) -> Value {
        match self.prospects {
            [Prospect::Exactly(plies), _] => Value::Win {
                plies: plies.into(),
            },
            [_, Prospect::Exactly(plies)] => Value::Loss {
                plies: plies.into(),
            },
            [Prospect::Never, Prospect::Never] => Value::Draw,
            _ => Value::Unknown,
        }
    }

    fn merit(&self) -> Merit {
        match self.prospects {
            [Prospect::Exactly(plies), _] => Merit::Wins(plies),
            [Prospect::Within(plies), _] => Merit::WinsSomeTime(plies),
            [_, Prospect::Never] => Merit::CannotLose,
            [_, Prospect::Open] => Merit::Open,
            [_, Prospect::Within(plies)] => Merit::LosesSomeTime(Reverse(plies)),
            [_, Prospect::Exactly(plies)] => Merit::Loses(Reverse(plies)),
        }
    }
}

pub(super) struct Root<'a, D> {
    search: Search<'a, D>,
    goal: Goal,
    horizon: Option<u32>,
    proves_draws: bool,
    /// In the plan's order.
    candidates: Vec<Candidate>,
}

impl<'a, D: Discs> Root<'a, D> {
    /// Looks one move ahead, whatever the limit.
    pub(super) fn new(mut search: Search<'a, D>, plan: Plan) -> Self {
        let mover = search.cursor.turn();
        let candidates = (plan.columns.into_iter())
            .map(|column| {
                let step = search.step(column);
                search.cursor.undo(step);
                let prospects = match step.status {
                    Status::Ongoing => [Prospect::Open; 2],
                    Status::Draw(_) => [Prospect::Never; 2],
                    Status::Won(winner) if winner == mover => {
                        [Prospect::Exactly(1), Prospect::Never]
                    }
                    Status::Won(_) => [Prospect::Never, Prospect::Exactly(1)],
                };
                Candidate {
                    column,
                    prospects,
                    cleared: [1; 2],
                    nodes: search.budget.spend_anyway(),
                }
            })
            .collect();
        Root {
            search,
            goal: plan.goal,
            horizon: plan.horizon,
            proves_draws: plan.proves_draws,
            candidates,
        }
    }

    /// The answer to the goal: one analysis, or one for each column.
    pub(super) fn solve(mut self) -> Vec<Analysis> {
        self.search.budget.best = self.best();
        // Whatever stopped the work, the candidates hold all that it proved.
        let _: Result<(), Stopped> = self.work();
        if self.goal == Goal::BestColumn {
            return vec![self.best()];
        }
        let merit = self.visible_merit();
        self.candidates.sort_by_key(|candidate| {
            let class = match candidate.value() {
                Value::Win { .. } => 0,
                Value::Draw => 1,
                Value::Unknown => 2,
                Value::Loss { .. } => 3,
            };
            (class, merit(candidate))
        });
        (self.candidates.iter())
            .map(|c| Analysis {
                column: c.column,
                value: c.value(),
                nodes: c.nodes,
            })
            .collect()
    }

    /// The best move so far, and the position's value if that is proven.
    fn best(&self) -> Analysis {
        let merit = self.visible_merit();
        let best = self.candidates.iter().min_by_key(|&c| merit(c));
        Analysis {
            column: best.map_or(0, |best| best.column),
            value: (best.filter(|_| self.is_done())).map_or(Value::Unknown, Candidate::value),
            nodes: self.search.budget.nodes(),
        }
    }

    /// Under a depth limit, what lies beyond it must not sway a choice that stays unproven.
    fn visible_merit(&self) -> impl Fn(&Candidate) -> Merit + use<D> {
        let is_blinkered = self.horizon.is_some() && !self.is_done();
        move |candidate| match candidate.merit() {
            merit @ (Merit::Wins(_) | Merit::Loses(_)) => merit,
            _ if is_blinkered => Merit::Open,
            merit => merit,
        }
    }

    /// Notes what has been proven about a candidate, and what to report from now on.
    fn record(&mut self, index: usize, side: Side, prospect: Prospect) {
        self.candidates[index].set(side, prospect);
        self.search.budget.best = self.best();
    }

    /// Deepens a ply at a time, and gives the proofs with no depth limit up to half the nodes.
    fn work(&mut self) -> Result<(), Stopped> {
        let deepest = self
            .horizon
            .map_or(DEEPEST, |plies| plies.min(DEEPEST.into()) as Plies);
        let mut on_proofs = 0;
        for depth in 2..=deepest {
            // A win nearly always ends on the winner's own move, so each side is searched at every
            // other depth, which covers the one before.
            if depth % 2 == 1 || depth == deepest {
                self.seek_wins(depth)?;
            }
            // A depth limit promises every loss within it, whatever else has been proven.
            let wants_losses = self.horizon.is_some() || self.matters(Side::Opponent);
            if (depth % 2 == 0 || depth == deepest) && wants_losses && !self.is_done() {
                self.seek_losses(depth)?;
            }
            if self.is_done() {
                return Ok(());
            }
            let before = self.search.budget.nodes();
            let share = (before - on_proofs).saturating_sub(on_proofs);
            if share >= LEAST_RATION.max(on_proofs / 2) {
                self.prove(share)?;
                on_proofs += self.search.budget.nodes() - before;
            }
        }
        match self.horizon {
            Some(plies) if plies <= DEEPEST.into() => self.prove(LEAST_RATION),
            _ => self.prove(u64::MAX),
        }
    }

    fn is_done(&self) -> bool {
        let mut all = self.candidates.iter();
        let is_known = |candidate: &Candidate| candidate.value() != Value::Unknown;
        // Every column has been searched to one ply less than a win, so no other wins sooner.
        let is_won = || self.any(|merit| matches!(merit, Merit::Wins(_)));
        let is_drawn = self.any(|merit| merit == Merit::CannotLose)
            && all
                .clone()
                .all(|candidate| candidate.prospect(Side::Mover) == Prospect::Never);
        all.all(is_known) || self.goal == Goal::BestColumn && (is_won() || is_drawn)
    }

    fn any(&self, test: impl Fn(Merit) -> bool) -> bool {
        self.candidates
            .iter()
            .any(|candidate| test(candidate.merit()))
    }

    /// Whether the goal still needs to know if this side can win at all.
    fn matters(&self, side: Side) -> bool {
        let settles_it = |merit| match side {
            Side::Mover => merit < Merit::CannotLose,
            Side::Opponent => merit <= Merit::CannotLose,
        };
        self.goal == Goal::EveryColumn || !self.any(settles_it)
    }

    /// Looks for the mover's wins within `depth` plies.
    fn seek_wins(&mut self, mut depth: Plies) -> Result<(), Stopped> {
        let mut soonest = None;
        for index in 0..self.candidates.len() {
            let Some(plies) = self.fastest_win(index, Side::Mover, depth)? else {
                continue;
            };
            match self.goal {
                Goal::EveryColumn => self.record(index, Side::Mover, Prospect::Exactly(plies)),
                // From here on, only a sooner win matters.
                Goal::BestColumn => (soonest, depth) = (Some((index, plies)), plies - 1),
            }
        }
        if let Some((index, plies)) = soonest {
            self.record(index, Side::Mover, Prospect::Exactly(plies));
        }
        Ok(())
    }

    /// Looks for the mover's losses within `depth` plies.
    fn seek_losses(&mut self, depth: Plies) -> Result<(), Stopped> {
        let mut has_survivor = false;
        for index in 0..self.candidates.len() {
            // One column that holds is enough. The rest are kept fit to stand in for it.
            let is_reserve = has_survivor && self.goal == Goal::BestColumn;
            let depth = if is_reserve {
                depth.saturating_sub(RESERVE_LAG)
            } else {
                depth
            };
            if let Some(plies) = self.fastest_win(index, Side::Opponent, depth)? {
                self.record(index, Side::Opponent, Prospect::Exactly(plies));
            }
            has_survivor |= self.candidates[index].merit() <= Merit::Open;
        }
        Ok(())
    }

    /// The exact length of one side's fastest win after a candidate, if it is news and within `depth`.
    fn fastest_win(
        &mut self,
        index: usize,
        side: Side,
        mut depth: Plies,
    ) -> Result<Option<Plies>, Stopped> {
        if let Prospect::Never | Prospect::Exactly(_) = self.candidates[index].prospect(side) {
            return Ok(None);
        }
        self.search.budget.ration(u64::MAX);
        let mut fastest = None;
        while depth > self.candidates[index].cleared[side as usize] {
            let rest = self.charge(index, |search, column| {
                search.after(column, |search, _| match side {
                    Side::Mover => search.loses_within(depth - 1, column),
                    Side::Opponent => search.wins_within(depth - 1),
                })
            })?;
            match rest {
                Some(rest) => {
                    self.record(index, side, Prospect::Within(rest + 1));
                    (fastest, depth) = (Some(rest + 1), rest);
                }
                None => self.candidates[index].cleared[side as usize] = depth,
            }
        }
        Ok(fastest)
    }

    /// Spends up to `nodes` on deciding open prospects for good, the mover's safety first.
    fn prove(&mut self, nodes: u64) -> Result<(), Stopped> {
        if !self.proves_draws {
            return Ok(());
        }
        let end = self.search.budget.nodes().saturating_add(nodes);
        for (side, next) in [
            (Side::Opponent, Role::Attacker),
            (Side::Mover, Role::Defender),
        ] {
            let mut matters = self.matters(side);
            for index in 0..self.candidates.len() {
                if !matters || self.candidates[index].prospect(side) != Prospect::Open {
                    continue;
                }
                // Half of what is left, so that one hard proof cannot starve the rest.
                let ration = (end - self.search.budget.nodes()) / 2;
                if ration == 0 {
                    return Ok(());
                }
                self.search.budget.ration(ration);
                let prospect = match self.charge(index, |s, column| safety::decide(s, column, next))
                {
                    Ok(Verdict::Never) => Prospect::Never,
                    Ok(Verdict::Wins(plies)) => Prospect::Within(plies + 1),
                    Err(stopped) if self.search.budget.is_spent() => return Err(stopped),
                    Err(Stopped) => continue,
                };
                self.record(index, side, prospect);
                matters = self.matters(side);
            }
        }
        Ok(())
    }

    /// Runs a task on one candidate's column, and puts its nodes down to that candidate.
    fn charge<T>(&mut self, index: usize, task: impl FnOnce(&mut Search<'a, D>, usize) -> T) -> T {
        let before = self.search.budget.nodes();
        let result = task(&mut self.search, self.candidates[index].column);
        self.candidates[index].nodes += self.search.budget.nodes() - before;
        result
    }
}
