//! Counts positions visited, and stops a search at its limit.

#[cfg(feature = "std")]
use std::time::Instant;

use super::Limit;

/// How many nodes pass between looks at the clock. On the largest board they take about 1 ms.
const NODES_PER_POLL: u64 = 64;

/// The work was cut short, and says nothing about the position.
pub(super) struct Stopped;

pub(super) struct Budget {
    nodes: u64,
    /// Until `nodes` reaches this, there is nothing to check.
    next_check: u64,
    /// Where the present task must stop: `limit`, or sooner if it has a ration.
    task_end: u64,
    limit: u64,
    #[cfg(feature = "std")]
    deadline: Option<Instant>,
}

impl Budget {
    pub(super) fn new(limit: Limit) -> Budget {
        let most = if let Limit::Nodes(nodes) = limit {
            nodes
        } else {
            u64::MAX
        };
        Budget {
            nodes: 0,
            next_check: most.min(NODES_PER_POLL),
            task_end: most,
            limit: most,
            #[cfg(feature = "std")]
            deadline: match limit {
                Limit::Time(time) => Instant::now().checked_add(time),
                _ => None,
            },
        }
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

    /// Counts one node, if there is room for it.
    #[inline(always)]
    pub(super) fn spend(&mut self) -> Result<(), Stopped> {
        if self.nodes == self.next_check {
            self.check()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// Fails if the task must stop. Long work that visits no nodes calls this now and then.
    #[cold]
    pub(super) fn check(&mut self) -> Result<(), Stopped> {
        #[cfg(feature = "std")]
        if self
            .deadline
            .is_some_and(|deadline| Instant::now() >= deadline)
        {
            (self.limit, self.task_end) = (self.nodes, self.nodes);
        }
        self.next_check = self.task_end.min(self.nodes + NODES_PER_POLL);
        if self.nodes == self.task_end {
            Err(Stopped)
        } else {
            Ok(())
        }
    }
}
