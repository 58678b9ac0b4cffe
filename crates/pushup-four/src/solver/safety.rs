//! The search with no depth limit, which proves that a player can never force a win.
//!
//! Positions repeat, so no depth is enough for that. The proof is instead a set of positions, each
//! with the attacker to move, that is *closed*: to every move from one of them the defender has a
//! reply that ends the game without losing, or leads back into the set.
//!
//! The set is built depth first. A position is *assumed* safe from the moment that it is entered,
//! which is what closes a cycle. If it turns out to be a win for the attacker, that is a fact, since
//! assumptions only ever favour the defender; but every assumption made since is withdrawn, for it
//! may have leant on this one. Cycles stay within a layer, so when the position by which a layer was
//! entered holds, all that was assumed since is proven, and moves to the table. A proof that is cut
//! short therefore picks up about where it stopped.

use alloc::vec::Vec;

use hashbrown::HashSet;

use super::budget::Stopped;
use super::copying;
use super::search::Search;
use super::table::{Bounds, NEVER, Plies};
use crate::Status;
use crate::board::{Discs, Key};
use crate::cursor::Step;

/// How far ahead each position is searched for a quick win for the attacker before it is opened.
const GLANCE: Plies = 3;

/// How far ahead the attacker is searched after a reply in another column. Most such replies lose,
/// and a search shows that far more cheaply than a set that has to be withdrawn.
const SCRUTINY: Plies = 9;

/// A proof may assume one position for this many bytes of table, which bounds its own memory.
const TABLE_BYTES_PER_ASSUMPTION: usize = 256;

/// However small the table, a proof may assume this many positions.
const LEAST_ASSUMPTIONS: usize = 1 << 12;

/// However large the table, no more than this: growing a larger set would overrun a time limit.
const MOST_ASSUMPTIONS: usize = 1 << 17;

/// Whether the attacker can force a win at all.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Never,
    /// Within this many plies, and perhaps sooner.
    Wins(Plies),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Attacker,
    Defender,
}

/// A position on the path whose moves are still being tried.
#[derive(Clone, Copy)]
struct Frame<Saved> {
    /// Who is to move here.
    role: Role,
    /// The move that led here.
    step: Step<Saved>,
    tried: usize,
    /// The verdict if no move that is left changes it.
    verdict: Verdict,
    /// How many positions were assumed before this one.
    mark: usize,
}

struct Proof<'s, 'a, D: Discs> {
    search: &'s mut Search<'a, D>,
    path: Vec<Frame<D::Saved>>,
    /// The positions assumed safe, each with its layer, oldest first.
    trail: Vec<(Key, usize)>,
    assumed: HashSet<Key>,
    most_assumed: usize,
}

/// Plays `column` and decides whether the attacker can then force a win. `next` is the role of
/// the player who moves after it.
pub(super) fn decide<D: Discs>(
    search: &mut Search<'_, D>,
    column: usize,
    next: Role,
) -> Result<Verdict, Stopped> {
    let mut proof = Proof {
        most_assumed: (search.table_bytes() / TABLE_BYTES_PER_ASSUMPTION)
            .clamp(LEAST_ASSUMPTIONS, MOST_ASSUMPTIONS),
        search,
        path: Vec::new(),
        trail: Vec::new(),
        assumed: HashSet::new(),
    };
    let verdict = proof.run(column, next);
    for frame in proof.path.iter().rev() {
        proof.search.cursor.undo(frame.step);
    }
    verdict
}

impl<D: Discs> Proof<'_, '_, D> {
    fn run(&mut self, column: usize, next: Role) -> Result<Verdict, Stopped> {
        let columns = self.search.cursor.columns();
        let mut last_verdict = Verdict::Never;
        self.enter(column, next)?;
        while let Some(&frame) = self.path.last() {
            if frame.tried < columns {
                let (first, next) = match frame.role {
                    Role::Attacker => (self.search.centre(), Role::Defender),
                    Role::Defender => (frame.step.column, Role::Attacker),
                };
                self.enter(self.search.nth_column(frame.tried, first), next)?;
                continue;
            }
            self.conclude(frame)?;
            self.path.pop();
            self.search.cursor.undo(frame.step);
            if let Some(parent) = self.path.last_mut() {
                parent.hear(frame.verdict, columns);
            }
            last_verdict = frame.verdict;
        }
        Ok(last_verdict)
    }

    /// Makes a move and puts the new position on the path, with no moves to try if it is settled.
    fn enter(&mut self, column: usize, role: Role) -> Result<(), Stopped> {
        self.search.budget.spend()?;
        let step = self.search.step(column);
        let (depth, mark) = (self.path.len(), self.trail.len());
        let verdict = if role == Role::Attacker {
            Verdict::Never
        } else {
            Verdict::Wins(0)
        };
        self.path.push(Frame {
            role,
            step,
            tried: 0,
            verdict,
            mark,
        });
        if let Some(verdict) = self.settle(step, role)? {
            self.path[depth].verdict = verdict;
            self.path[depth].tried = self.search.cursor.columns();
        } else if role == Role::Attacker {
            if mark == self.most_assumed {
                return Err(Stopped);
            }
            let position = self.search.key();
            self.trail.push((position, self.search.cursor.layer()));
            self.assumed.insert(position);
        }
        Ok(())
    }

    /// The verdict on the position just entered, if it can be had cheaply.
    fn settle(&mut self, step: Step<D::Saved>, role: Role) -> Result<Option<Verdict>, Stopped> {
        let turn = self.search.cursor.turn();
        Ok(match (step.status, role) {
            (Status::Ongoing, Role::Attacker) => {
                let known = self.search.known(self.search.key());
                if known.within != NEVER {
                    Some(Verdict::Wins(known.within))
                } else if is_safe(self.search, &self.assumed) {
                    Some(Verdict::Never)
                } else {
                    let is_first_reply = self.path.iter().nth_back(1).is_none_or(|f| f.tried == 0);
                    let depth = if is_first_reply { GLANCE } else { SCRUTINY };
                    self.search.wins_within(depth)?.map(Verdict::Wins)
                }
            }
            (Status::Ongoing, Role::Defender) => {
                self.has_safe_reply(step.column)?.then_some(Verdict::Never)
            }
            (Status::Won(winner), _) if (winner == turn) == (role == Role::Attacker) => {
                Some(Verdict::Wins(0))
            }
            _ => Some(Verdict::Never),
        })
    }

    /// Whether the defender has a reply that adds nothing to the set: one that leads back into it,
    /// or failing that, one after which it is enough to copy.
    fn has_safe_reply(&mut self, attack: usize) -> Result<bool, Stopped> {
        let assumed = &self.assumed;
        Ok(
            any_reply(self.search, attack, |search| Ok(is_safe(search, assumed)))?
                || any_reply(self.search, attack, copying::holds)?,
        )
    }

    /// Keeps what the verdict on the present position proves, if the position was assumed safe.
    fn conclude(
        &mut self,
        Frame {
            role,
            verdict,
            mark,
            ..
        }: Frame<D::Saved>,
    ) -> Result<(), Stopped> {
        let (Role::Attacker, Some(&(position, layer))) = (role, self.trail.get(mark)) else {
            return Ok(());
        };
        let entered_layer = self.trail[..mark]
            .last()
            .is_none_or(|before| before.1 < layer);
        match verdict {
            Verdict::Wins(plies) => {
                self.search.learn(position, Bounds::within(plies));
                self.unwind(mark, |_, _| ())
            }
            Verdict::Never if entered_layer => self.unwind(mark, |search, safe| {
                search.learn(safe, Bounds::not_within(NEVER))
            }),
            Verdict::Never => Ok(()),
        }
    }

    /// Drops the assumptions from `mark` on, which are all in the present layer.
    fn unwind(
        &mut self,
        mark: usize,
        mut each: impl FnMut(&mut Search<'_, D>, Key),
    ) -> Result<(), Stopped> {
        for (count, (position, _)) in (1_usize..).zip(self.trail.drain(mark..)) {
            self.assumed.remove(&position);
            each(self.search, position);
            if count % 8192 == 0 {
                self.search.budget.poll()?;
            }
        }
        Ok(())
    }
}

/// Whether some reply to `attack` ends the game without losing, or leaves a position that `holds`.
fn any_reply<'a, D: Discs>(
    search: &mut Search<'a, D>,
    attack: usize,
    holds: impl Fn(&mut Search<'a, D>) -> Result<bool, Stopped>,
) -> Result<bool, Stopped> {
    let loss = Status::Won(search.cursor.turn().opponent());
    for tried in 0..search.cursor.columns() {
        let reply = search.nth_column(tried, attack);
        if search.after(reply, |search, status| match status {
            Status::Ongoing => holds(search),
            over => Ok(over != loss),
        })? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether the present position, with the attacker to move, is proven or assumed safe.
fn is_safe<D: Discs>(search: &Search<'_, D>, assumed: &HashSet<Key>) -> bool {
    let position = search.key();
    search.known(position).not_within == NEVER || assumed.contains(&position)
}

impl<Saved> Frame<Saved> {
    /// Takes in the verdict on the move last tried.
    fn hear(&mut self, verdict: Verdict, columns: usize) {
        // A win too long to count stays just short of `NEVER`, beyond any depth that is searched.
        let longer = |plies: Plies| (plies + 1).min(NEVER - 1);
        match (self.role, verdict, self.verdict) {
            (Role::Attacker, Verdict::Never, _) => self.tried += 1,
            (Role::Attacker, Verdict::Wins(plies), _) => {
                (self.verdict, self.tried) = (Verdict::Wins(longer(plies)), columns);
            }
            (Role::Defender, Verdict::Wins(plies), Verdict::Wins(longest)) => {
                self.verdict = Verdict::Wins(longest.max(longer(plies)));
                self.tried += 1;
            }
            (Role::Defender, ..) => (self.verdict, self.tried) = (Verdict::Never, columns),
        }
    }
}
