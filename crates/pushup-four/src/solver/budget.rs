//! Counts positions visited, reports progress, and stops a search at its limit.

use core::ops::ControlFlow;
#[cfg(feature = "std")]
use std::time::Instant;

use super::{Analysis, Limit, Value};
use crate::Error;

/// How many nodes of a one-word board pass between two polls: about a millisecond's worth.
const NODES_PER_POLL: u64 = 1 << 15;

/// Hears the best move so far, and may stop the search.
pub(crate) type Progress<'a> = &'a mut dyn FnMut(&Analysis) -> ControlFlow<()>;

/// The work was cut short, and says nothing about the position.
pub(super) struct Stopped;

pub(super) struct Budget<'a> {
    nodes: u64,
    /// Until `nodes` reaches this, there is nothing to check.
    next_check: u64,
    /// When to read the clock and report next.
    next_poll: u64,
    nodes_per_poll: u64,
    /// Where the present task must stop: `limit`, or sooner if it has a ration.
    task_end: u64,
    limit: u64,
    #[cfg(feature = "std")]
    deadline: Option<Instant>,
    progress: Option<Progress<'a>>,
    /// What to report, but for its count of nodes.
    pub(super) best: Analysis,
}

impl<'a> Budget<'a> {
    /// A node takes `node_cost` times as long as one of a one-word board.
    pub(super) fn new(
        limit: Limit,
        node_cost: u64,
        progress: Option<Progress<'a>>,
    ) -> Result<Self, Error> {
        let most = if let Limit::Nodes(nodes) = limit {
            nodes
        } else {
            u64::MAX
        };
        let nodes_per_poll = NODES_PER_POLL.div_ceil(node_cost);
        Ok(Budget {
            nodes: 0,
            next_check: 0,
            // The first poll comes early, so that a search with no time, or no wish, to run is brief.
            next_poll: nodes_per_poll / 64,
            nodes_per_poll,
            task_end: most,
            limit: most,
            #[cfg(feature = "std")]
            deadline: match limit {
                // `Instant::now` panics there.
                Limit::Time(_) if cfg!(all(target_family = "wasm", target_os = "unknown")) => {
                    return Err(Error::NoClock);
                }
                Limit::Time(time) => Instant::now().checked_add(time),
                _ => None,
            },
            progress,
            best: Analysis {
                column: 0,
                value: Value::Unknown,
                nodes: 0,
            },
        })
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Whether the search's own limit has come, rather than the end of a ration.
    pub(super) fn is_spent(&self) -> bool {
        self.nodes == self.limit
    }

    /// Allows the next task this many nodes, within the search's own limit.
    pub(super) fn ration(&mut self, nodes: u64) {
        self.task_end = self.nodes.saturating_add(nodes).min(self.limit);
        self.next_check = self.next_check.min(self.task_end);
    }

    /// Counts a node that is visited whatever the limit, before there is a move to report. Returns
    /// how many were counted: none beyond the limit.
    pub(super) fn spend_anyway(&mut self) -> u64 {
        let counted = u64::from(!self.is_spent());
        self.nodes += counted;
        self.next_check = self.nodes;
        counted
    }

    /// Counts one node, if there is room for it.
    #[inline(always)]
    pub(super) fn spend(&mut self) -> Result<(), Stopped> {
        if self.nodes == self.next_check {
            self.check()?;
        }
        self.nodes += 1;
        Ok(())
    }

    #[cold]
    fn check(&mut self) -> Result<(), Stopped> {
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        self.next_check = self.task_end.min(self.next_poll);
        if self.nodes == self.task_end {
            Err(Stopped)
        } else {
            Ok(())
        }
    }

    /// Reports, and fails if the search must stop. Long work that visits no nodes calls this too.
    pub(super) fn poll(&mut self) -> Result<(), Stopped> {
        if self.is_spent() {
            return Err(Stopped);
        }
        self.next_poll = self.nodes + self.nodes_per_poll;
        self.best.nodes = self.nodes;
        let must_stop = (self.progress.as_mut()).is_some_and(|tell| tell(&self.best).is_break());
        #[cfg(feature = "std")]
        let must_stop = must_stop || self.deadline.is_some_and(|end| Instant::now() >= end);
        if must_stop {
            self.limit = self.nodes;
            self.ration(0);
            return Err(Stopped);
        }
        Ok(())
    }
}
